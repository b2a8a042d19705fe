"""Reads the prompt files. Their `$placeholders` leave braces free for JSON."""

import hashlib
from functools import cache
from importlib.resources import files
from string import Template


def render(name: str, /, **values: object) -> str:
    """The prompt in `<name>.txt`. The values must be exactly the ones that it asks for."""
    template = _templates()[name]
    if mismatched := set(template.get_identifiers()) ^ set(values):
        raise KeyError(f"prompt {name!r}: missing or unused {sorted(mismatched)}")
    return template.substitute(values)


def hashes() -> dict[str, str]:
    """A short hash of each prompt, for the record of an evaluation run."""
    return {
        name: hashlib.sha256(template.template.encode()).hexdigest()[:12]
        for name, template in sorted(_templates().items())
    }


@cache
def _templates() -> dict[str, Template]:
    return {
        file.name.removesuffix(".txt"): Template(file.read_text(encoding="utf-8").strip())
        for file in files("citewell.prompts").iterdir()
        if file.name.endswith(".txt")
    }
