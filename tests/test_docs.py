"""The manual's commands and examples run, and its links and references are current."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from command_reference import command_reference

from citewell.rag import Settings
from citewell.ui.cli.entry import citewell

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SELF_CONTAINED = ("README.md", "usage.md", "library.md")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(pages):
    lines = (line for page in pages for block in blocks(page, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("citewell ")]


@pytest.mark.parametrize(
    "arguments", commands(p for p in PAGES if p.name in SELF_CONTAINED), ids=" ".join
)
def test_a_command_that_needs_no_file_or_service_runs(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"CITEWELL_WRITER": "quotes", "CITEWELL_LIBRARY": str(tmp_path / "library")}
    result = CliRunner().invoke(citewell, arguments, env=variables)
    assert result.exit_code == 0, result.output
    assert "No paper" not in result.stdout and "Not supported" not in result.stdout


def test_every_other_command_uses_options_that_exist():
    for arguments in commands(PAGES):
        name = next(argument for argument in arguments if argument in citewell.list_commands(None))
        parameters = [*citewell.params, *citewell.get_command(None, name).params]
        known = {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)}
        assert {argument for argument in arguments if re.match(r"--?\w", argument)} <= known


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    [example] = blocks(ROOT / "docs" / "python-api.md", "python")
    exec(example, {})
    assert "9x faster" in capsys.readouterr().out


def test_the_command_reference_is_current():
    written = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert written == command_reference(), "run `make docs`"


def test_every_setting_is_documented():
    page = (ROOT / "docs" / "models.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
