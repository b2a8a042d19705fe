"""What Citewell says in its own voice, in the language of the question."""

import tomllib
from functools import cache
from importlib.resources import files

from citewell.rag.answers import Language


def say(key: str, language: Language, /, **values: object) -> str:
    """The text under `key` in `messages.toml`. A `count` of 1 picks the singular, if it has one."""
    texts = _messages()[key]
    singular = texts.get(f"{language}_one") if values.get("count") == 1 else None
    return (singular or texts[language]).format(**values)


@cache
def _messages() -> dict[str, dict[str, str]]:
    return tomllib.loads(files("citewell.rag").joinpath("messages.toml").read_text("utf-8"))
