import pytest

from citewell.rag import CitewellError, Settings


def test_a_url_gets_only_the_key_that_was_given_the_same_way(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "from-environment")
    assert Settings.load(tmp_path).api_key.get_secret_value() == "from-environment"
    assert Settings.load(tmp_path, base_url="http://127.0.0.1:1/v1").api_key is None
    Settings.save(tmp_path, base_url="http://127.0.0.1:2/v1")
    assert Settings.load(tmp_path).api_key is None
    Settings.save(tmp_path, api_key="from-file")
    assert Settings.load(tmp_path).api_key.get_secret_value() == "from-file"
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:3/v1")
    assert Settings.load(tmp_path).api_key.get_secret_value() == "from-environment"


def test_the_file_is_private_and_the_key_is_never_printed(tmp_path):
    Settings.save(tmp_path, api_key="sk-secret")
    assert (tmp_path / "settings.toml").stat().st_mode & 0o077 == 0
    assert "sk-secret" not in repr(Settings.load(tmp_path))


@pytest.mark.parametrize(("text", "cause"), [('wrter = "local"', "wrter"), ("writer =", "TOML")])
def test_a_wrong_setting_is_named(tmp_path, text, cause):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(CitewellError, match=cause):
        Settings.load(tmp_path)
