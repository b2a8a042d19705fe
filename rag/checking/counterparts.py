"""A Chinese sentence is checked through its English counterpart, so the two must agree."""

import re

from citewell.rag.text.quantities import figures, quantities
from citewell.rag.text.words import terms

_DIGITS = {char: value for value, char in enumerate("零一二三四五六七八九")} | {"两": 2}
_SPELT = re.compile(
    r"百分之([一二三四五六七八九十]+)|([一两二三四五六七八九十]+)(?=[倍个种项组类层])"
)
_NEGATED = re.compile(
    r"\b(?:not|no|never|without|cannot|fail\w*|lack\w*|un\w+|non\w*|\w+less|free|in[ev]\w+|im\w+|avoid\w*|only)\b|n't",
    re.I,
)
_NEGATED_IN_CHINESE = re.compile(r"没有|未能|无法|不能|并不|并非|不会|不如")
_LEAST_SHARED = 0.25  # of the Chinese sentence's terms, once put into English word by word


def agrees_with(chinese: str, english: str) -> bool:
    """The same figures and Latin words, no added denial, and recognisably the same words."""
    from citewell.rag.chinese.translation import translate

    in_digits = _SPELT.sub(
        lambda match: f" {_value(match[1] or match[2])}{'%' if match[1] else ''}", chinese
    )
    stated = {figure.value for figure in quantities(english)}
    if {figure.value for figure in figures(in_digits)} - stated - {1}:
        return False
    if _NEGATED_IN_CHINESE.search(chinese) and not _NEGATED.search(english):
        return False
    counterpart = set(terms(english))
    if {term for term in terms(chinese) if term.isascii() and not term[0].isdigit()} - counterpart:
        return False
    glossed = set(terms(translate(chinese, lambda phrase: int(set(terms(phrase)) <= counterpart))))
    return len(glossed & counterpart) >= _LEAST_SHARED * len(glossed)


def _value(numeral: str) -> int:
    tens, ten, ones = numeral.rpartition("十")
    return (_DIGITS.get(tens, 1) * 10 if ten else 0) + _DIGITS.get(ones[:1], 0)
