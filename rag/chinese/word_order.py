"""Joins the translated terms of one clause into text that reads as English."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

_PREPOSITIONS = frozenset({"for", "in", "using", "via", "based on", "from", "without"})
_LINKS = _PREPOSITIONS | {"and", "or", "as", "to", "with"}
# "Using" is left out: in 用扩散模型生成的图像 the phrase holds a verb, and its end is unknown.
_MODIFIER_OPENERS = frozenset({"for", "based on", "with", "without"})
# With more terms on either side of 的 there is likely a verb, and moving them garbles the clause.
_LONGEST_PHRASE = 3
_PREFIXES = frozenset({"non", "cross", "sub", "re", "self", "meta", "pseudo"})
_SUFFIXES = frozenset({"级", "驱动", "导向"})


class Term(NamedTuple):
    """A piece of a question. Latin text has no `chinese`, and filler has no `english`."""

    chinese: str
    english: str


def english_order(clause: Sequence[Term]) -> str:
    """The clause as text. 用于检索的模型, "for retrieval 的 model", is "model for retrieval"."""
    terms = [term for term in _head_first(clause) if term.english]
    while terms and _is_link(terms[-1]):
        terms.pop()
    # Dropped filler can leave two prepositions together, and the second governs what follows.
    terms = [
        term
        for term, following in zip(terms, [*terms[1:], Term("", "")], strict=False)
        if not (_is_link(term, _PREPOSITIONS) and _is_link(following))
    ]
    return _joined([next(repeats) for _, repeats in groupby(terms, lambda term: term.english)])


def _is_link(term: Term, links: frozenset[str] = _LINKS) -> bool:
    return bool(term.chinese) and term.english in links


def _head_first(clause: Sequence[Term]) -> Sequence[Term]:
    """Moves the noun that ends a clause to before the short prepositional phrase describing it."""
    terms = [term for term in clause if term.english or term.chinese == "的"]
    while terms and not terms[-1].english:
        terms.pop()
    links = [position for position, term in enumerate(terms) if _is_link(term)]
    if not links or not _is_link(terms[links[-1]], _MODIFIER_OPENERS):
        return terms
    before, (preposition, *rest) = terms[: links[-1]], terms[links[-1] :]
    particles = [position for position, term in enumerate(rest) if not term.english]
    if len(particles) != 1:
        return terms
    phrase, head = rest[: particles[0]], rest[particles[0] + 1 :]
    if max(len(phrase), len(head)) > _LONGEST_PHRASE:
        return terms
    return [*before, *head, preposition, *phrase]


def _joined(terms: Sequence[Term]) -> str:
    text = ""
    after_prefix = False
    for term in terms:
        if text:
            text += "-" if after_prefix or term.chinese in _SUFFIXES else " "
        text += term.english
        after_prefix = _is_link(term, _PREFIXES)
    return text.replace("( ", "(").replace(" )", ")")
