"""What is asked of a source, and what it gives."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError

if TYPE_CHECKING:
    from citewell.ingest.sources.service import Service

SEARCH_LIMIT = 200  # a loose search matches millions, which would take weeks to embed


@dataclass(frozen=True, slots=True)
class Search:
    query: str
    category: str | None = None
    since: date | None = None
    until: date | None = None
    limit: int | None = None

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 1:
            raise InputError("The limit must be 1 or more.")
        if self.since and self.until and self.since > self.until:
            raise InputError("--since is later than --until.")

    def limited(self) -> "Search":
        return replace(self, limit=self.limit or SEARCH_LIMIT)

    def refuse_filters(self, source: str) -> None:
        if self.category or self.since or self.until:
            raise InputError(f"{source} gives whole volumes: leave out the category and the dates.")


@dataclass(frozen=True, slots=True)
class Page:
    records: Sequence[Record | Skipped]
    total: int  # how many match, on all pages


@dataclass(frozen=True, slots=True, kw_only=True)
class Source:
    name: str
    base_url: str
    seconds_between: float = 0  # the pause between requests that the service asks for
    checked: Callable[[Search], Search]  # refuses a bad search, and puts a good one in normal form
    pages: Callable[["Service", Search], Iterator[Page]]
