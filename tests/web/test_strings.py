import re
import tomllib
from importlib.resources import files


def test_every_string_has_both_languages_with_the_same_blanks():
    strings = tomllib.loads((files("citewell.ui.web") / "strings.toml").read_text("utf-8"))
    for key, texts in strings.items():
        english, chinese = (set(re.findall(r"\{(\w+)", texts[name])) for name in ("en", "zh"))
        assert english == chinese, key
