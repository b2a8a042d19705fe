"""Puts the translated terms of one clause into an order that reads as English."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

_PREPOSITIONS = frozenset({"for", "in", "using", "via", "based on", "from", "without"})
_LINKS = _PREPOSITIONS | {"and", "or", "as", "to", "with"}


class Term(NamedTuple):
    chinese: str
    """Empty for what was typed in Latin letters."""
    english: str
    """Empty for filler."""


def english_order(clause: Sequence[Term]) -> str:
    """The clause as text. 用于检索的模型, "for retrieval 的 model", is "model for retrieval"."""
    terms = [term for term in _heads_first(list(clause)) if term.english]
    while terms and _is_link(terms[-1]):
        terms.pop()
    # Of links left side by side by dropped filler, the last governs what follows.
    kept = [
        term.english
        for term, following in zip(terms, [*terms[1:], Term("", "")], strict=False)
        if not (term.english in _PREPOSITIONS and _is_link(term) and _is_link(following))
    ]
    return " ".join(english for english, _ in groupby(kept))


def _is_link(term: Term) -> bool:
    return bool(term.chinese) and term.english in _LINKS


def _heads_first(terms: list[Term]) -> list[Term]:
    """Moves each noun that follows a preposition's phrase and 的 to before that phrase."""
    start = None
    for position, term in enumerate(terms):
        if _is_link(term) and term.english in _PREPOSITIONS:
            start = position
        elif term.chinese == "的" and start is not None:
            end = position + 1
            while end < len(terms) and not _is_link(terms[end]):
                end += 1
            head, phrase = terms[position + 1 : end], terms[start:position]
            return [*terms[:start], *head, *phrase, *_heads_first(terms[end:])]
    return terms
