"""Turns the names that a set gives its gold papers into a library's ids."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from citewell.eval.sets.cases import Case, Question
from citewell.eval.sets.lines import find_file, read_objects
from citewell.rag import Library
from citewell.rag.errors import InputError
from citewell.rag.text.words import words


def resolve_gold(cases: Sequence[Case], library: Library, folder: Path) -> list[Case]:
    """The cases with library ids for their papers. `folder` may hold a `papers.jsonl`."""
    finder = _PaperFinder(library, find_file(folder, "papers.jsonl"))
    resolved: list[Case] = []
    for case in cases:
        if isinstance(case, Question):
            papers = tuple(finder.find(name, case) for name in case.papers)
            case = case.model_copy(update={"papers": papers})
        elif case.paper and not case.abstract:
            case = case.model_copy(update={"paper": finder.find(case.paper, case)})
        resolved.append(case)
    return resolved


class _PaperFinder:
    def __init__(self, library: Library, roster_file: Path | None) -> None:
        self._library = library
        self._roster_file = roster_file

    def find(self, name: str, case: Case) -> str:
        if self._library.get(name):
            return name
        matches = self._index.get(_title_key(name)) or self._find_in_roster(name)
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise InputError(
                f'"{name}", a gold paper of {case.id}, could be any of {", ".join(matches)}. '
                "Name it by its id."
            )
        raise InputError(
            f'"{name}", a gold paper of {case.id}, is not in the library. Add it with '
            "`citewell add`, or name it by its id or exact title, as `citewell list` shows them."
        )

    def _find_in_roster(self, name: str) -> list[str]:
        record = self._roster.get(name, {})
        title, authors = record.get("title"), record.get("authors")
        by_title = self._index.get(_title_key(title)) if isinstance(title, str) else None
        by_authors = self._index.get(_authors_key(authors)) if isinstance(authors, list) else None
        # Authors identify a paper only where no title can: they write more than one.
        return (by_title if title else by_authors) or []

    @cached_property
    def _roster(self) -> dict[str, dict[str, Any]]:
        records = read_objects(self._roster_file) if self._roster_file else ()
        return {str(record.get("id")): record for _, record in records}

    @cached_property
    def _index(self) -> dict[tuple[str, ...], list[str]]:
        index = defaultdict(list)
        for paper in self._library.papers():
            if paper.title:
                index[_title_key(paper.title)].append(paper.id)
            if paper.authors:
                index[_authors_key(paper.authors)].append(paper.id)
        return index


def _title_key(title: str) -> tuple[str, ...]:
    return ("title", *words(title))


def _authors_key(authors: Iterable[object]) -> tuple[str, ...]:
    return ("authors", *(" ".join(words(str(author))) for author in authors))
