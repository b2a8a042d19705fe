"""The words of the interface, in English and Chinese."""

import tomllib
from functools import cache
from importlib.resources import files

from citewell.rag.answers import Language


def text(language: Language, key: str, /, **values: object) -> str:
    """The text under `key` in `strings.toml`. A `count` of 1 picks the singular, if it has one."""
    texts = _strings()[key]
    singular = texts.get(f"{language}_one") if values.get("count") == 1 else None
    return (singular or texts[language]).format(**values)


@cache
def _strings() -> dict[str, dict[str, str]]:
    return tomllib.loads(files("citewell.ui.web").joinpath("strings.toml").read_text("utf-8"))
