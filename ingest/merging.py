"""Two records of one paper become the fuller one. The stored id never changes."""

import re
from dataclasses import replace

from citewell.rag.records import Paper

_DETAILS = ("area", "subarea", "venue", "year", "doi", "arxiv_id", "url")
_ELLIPSIS = re.compile(r"\s*(?:\.\.\.|…)$")
_CUT_SHARE = 0.7  # a text that lacks less than this may only lack a copyright line


def merge(stored: Paper, incoming: Paper, *, revise: bool = False) -> Paper:
    """Fills the gaps in `stored`. With `revise`, `incoming` also wins where neither is fuller."""
    first, second = (incoming, stored) if revise else (stored, incoming)
    with_abstract = second if _is_cut_from(first.abstract, second.abstract) else first
    if with_abstract.abstract == stored.abstract:
        with_abstract = stored
    with_authors = max(first, second, key=_author_detail)
    return replace(
        stored,
        abstract=with_abstract.abstract,
        original=with_abstract.original,
        title=second.title if _is_cut_from(first.title or "", second.title or "") else first.title,
        authors=with_authors.authors,
        more_authors=with_authors.more_authors,
        **{name: getattr(first, name) or getattr(second, name) for name in _DETAILS},
    )


def _is_cut_from(part: str, whole: str) -> bool:
    opening, marked = _ELLIPSIS.subn("", part)
    much_shorter = len(part) < len(whole) * (1 if marked else _CUT_SHARE)
    return much_shorter and whole.startswith(opening)


def _author_detail(paper: Paper) -> tuple[int, int]:
    """More names are fuller, and then given names in place of initials."""
    spelt_out = sum(not name.split()[0].isupper() and " " in name for name in paper.authors)
    return len(paper.authors), spelt_out
