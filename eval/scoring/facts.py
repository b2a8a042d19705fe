"""Whether a text states a fact. No model judges this, so the checker never marks its own work."""

import re
from collections.abc import Iterable

from citewell.rag.text.words import fold

_MARKER = re.compile(r"\s*[\[【]\d+(?:\s*[,，–-]\s*\d+)*[\]】]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_MULTIPLE = re.compile(r"(?<=\d)[\s-]*(?:x\b|times\b|fold\b|倍)", re.ASCII)
_PERCENT = re.compile(r"(?<=\d)\s*(?:%|per ?cent\b)")
_SEPARATORS = re.compile(r"[\s_-]+")


def without_markers(text: str) -> str:
    return _MARKER.sub("", text)


def states(text: str, spellings: Iterable[str]) -> bool:
    """Whether one spelling occurs. `5%` is not found in `95%`, nor `71` in `71.4`."""
    plain = _normalized(without_markers(text))
    return any(re.search(_pattern(_normalized(spelling)), plain) for spelling in spellings)


def _normalized(text: str) -> str:
    text = _THOUSANDS.sub("", fold(text.replace("×", "x")))
    text = _PERCENT.sub("%", _MULTIPLE.sub("x", text))
    return _SEPARATORS.sub(" ", text)


def _pattern(spelling: str) -> str:
    before = after = ""
    if spelling[:1].isdigit():
        before = r"(?<!\d)(?<!\d\.)"
    elif spelling[:1].isascii():
        before = r"(?<![a-z])"
    if spelling[-1:].isdigit():
        after = r"(?!\.?\d)"
    elif spelling[-1:].isalpha() and spelling[-1:].isascii():
        after = r"(?:e?s|e?d|ing)?(?![a-z])"
    return before + re.escape(spelling) + after
