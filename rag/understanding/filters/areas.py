"""Areas in a question. They are topics too, so one filters only if it is spoken of as an area."""

import re
from collections.abc import Iterator

from citewell.rag.library.holdings import Holdings
from citewell.rag.text.patterns import any_of
from citewell.rag.text.words import STOPWORDS, terms, words
from citewell.rag.understanding.filters.spans import FROM, TAKEN, THEN_PAPERS, Stretch, word_runs

_AREA = r"(?:sub-?areas?|areas?|categor(?:y|ies)|tracks?|fields?|domains?|directions?)"
_FILED_UNDER = any_of(
    r"\b(?:(?:filed|listed|classified) )?under(?: the)? $", rf"\b(?:in the )?{_AREA}:?(?: of)? $"
)
_AREA_AFTER = any_of(rf" {_AREA}\b")
_WITHIN = re.compile(r"[·/>] ?$")
_CHINESE_CUE = re.compile("领域|方向|类别|分类下|类的?论文|子?类下")
_COUNTS = any_of(r"^(?:how many|list|number of|count)\b")
_LONGEST_NAME = 7  # words


def area_mentions(
    english: str, question: str, holdings: Holdings, after_another: bool
) -> Iterator[tuple[Stretch, str]]:
    known = {tuple(terms(name)): name for name in [*holdings.subareas, *holdings.areas]}
    for run in word_runs(english, _LONGEST_NAME) if known else ():
        name = known.get(tuple(terms(run.typed)))
        if not name or not _has_its_ends(run.typed, name):
            continue
        under, area_after = _FILED_UNDER.search(run.before), _AREA_AFTER.match(run.after)
        inside = FROM.search(run.before) or _WITHIN.search(run.before)
        placed = inside or THEN_PAPERS.match(run.after) or run.after.startswith((" ·", f" {TAKEN}"))
        listed = after_another and run.follows_another
        as_an_area = placed and (run.typed == name or _COUNTS.match(english))
        if under or area_after or as_an_area or listed or _CHINESE_CUE.search(question):
            yield run.with_cues(under or inside, area_after), name


def paired(names: list[str], english: str, holdings: Holdings) -> tuple[str, ...]:
    """An area with a subarea means that part of it, as in "Theory · Learning Theory"."""
    areas = [name for name in names if name in holdings.areas]
    subareas = [name for name in names if name not in holdings.areas]
    if len(areas) == len(subareas) == 1 and " or " not in english:
        return (f"{areas[0]} · {subareas[0]}",)
    return tuple(names)


def _has_its_ends(typed: str, name: str) -> bool:
    """ "in the Theory" has the index terms of "Theory", but is not its name."""
    ends = [(words(typed)[end], words(name)[end]) for end in (0, -1)]
    return all(word not in STOPWORDS or word == own for word, own in ends)
