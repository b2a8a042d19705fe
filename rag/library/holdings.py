"""What a library holds, counted exactly, and which papers a set of filters selects."""

import json
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from citewell.rag.library.store import IN_LIST, Store
from citewell.rag.records import Filters
from citewell.rag.text.people import name_orders, person_key
from citewell.rag.text.venues import venue_key
from citewell.rag.text.words import words


@dataclass(frozen=True, slots=True)
class Holdings:
    """How many papers have each value, commonest first. Papers that lack a field are left out."""

    papers: int
    venues: dict[str, int]
    years: dict[int, int]
    areas: dict[str, int]
    subareas: dict[str, int]


class Selector:
    """Answers are cached until any process changes the library."""

    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database
        self._cached_entries = lru_cache(maxsize=16)(self._entries)
        self._cached_holdings = lru_cache(maxsize=16)(self._holdings)

    def entries(self, filters: Filters) -> list[int]:
        """The matching papers, in the order in which they were added."""
        return self._cached_entries(filters, self._store.generation())

    def holdings(self, filters: Filters | None = None) -> Holdings:
        return self._cached_holdings(filters or Filters(), self._store.generation())

    def author_name(self, name: str) -> str | None:
        """The library's spelling of this full name, in either order, if it has one."""
        for key in name_orders(person_key(name)):
            if found := self._database.value(
                "SELECT name FROM authors WHERE key = ? LIMIT 1", [key]
            ):
                return str(found)
        return None

    def author_keys(self, name: str) -> list[str]:
        """The author of that full name or, failing that, all whose names hold its words."""
        if exact := self.author_name(name):
            return [person_key(exact)]
        parts = person_key(name).split()
        # An initial stands for any name that it begins.
        patterns = [f"* {part}{'' if len(part) == 1 else ' '}*" for part in parts]
        tests = " AND ".join("' ' || key || ' ' GLOB ?" for _ in parts)
        sql = f"SELECT DISTINCT key FROM authors WHERE instr(key, ?) AND {tests}"
        return self._database.column(sql, [max(parts, key=len), *patterns]) if parts else []

    def authors(self, filters: Filters) -> tuple[list[tuple[str, int]], int]:
        """Each author with their number of papers, most first, and the papers with no full list."""
        condition, parameters = self._condition(filters)
        ranking = self._database.rows(
            "SELECT max(name), count(*) AS papers FROM authors WHERE paper IN "
            f"(SELECT position FROM papers WHERE {condition}) "
            "GROUP BY key ORDER BY papers DESC, key",
            parameters,
        )
        anonymous = f"{condition} AND (more_authors OR authors = '[]')"
        return ranking, self._database.value(
            f"SELECT count(*) FROM papers WHERE {anonymous}", parameters
        )

    def _entries(self, filters: Filters, generation: int) -> list[int]:
        condition, parameters = self._condition(filters)
        # The plus keeps SQLite on the narrow index, away from the table with its abstracts.
        sql = f"SELECT entry FROM papers WHERE {condition} ORDER BY +position"
        return self._database.column(sql, parameters)

    def _holdings(self, filters: Filters, generation: int) -> Holdings:
        condition, parameters = self._condition(filters)
        facets = "venue, year, area, subarea"
        groups = self._database.rows(
            f"SELECT {facets}, count(*) FROM papers WHERE {condition} GROUP BY {facets}", parameters
        )
        counters: list[Counter[Any]] = [Counter() for _ in range(4)]
        for *values, count in groups:
            for counter, value in zip(counters, values, strict=True):
                if value is not None:
                    counter[value] += count
        total = sum(group[-1] for group in groups)
        return Holdings(total, *(dict(counter.most_common()) for counter in counters))

    def _condition(self, filters: Filters) -> tuple[str, list[Any]]:
        tests = ["1"]
        parameters: list[Any] = []
        if filters.venues:
            wanted = {venue_key(venue) for venue in filters.venues}
            tests.append(f"venue {IN_LIST}")
            parameters.append(
                [name for name in self.holdings().venues if venue_key(name) in wanted]
            )
        if filters.years:
            tests.append(f"({' OR '.join('year BETWEEN ? AND ?' for _ in filters.years)})")
            parameters += [year for span in filters.years for year in span]
        if filters.areas:
            everything = self.holdings()
            pairs = [f"{a} · {s}" for a in everything.areas for s in everything.subareas]
            wanted_areas = [words(area) for area in filters.areas]
            names = [*everything.areas, *everything.subareas]
            names += pairs if any("·" in area for area in filters.areas) else []
            tests.append(f"(area {IN_LIST} OR subarea {IN_LIST} OR area||' · '||subarea {IN_LIST})")
            parameters += [[name for name in names if words(name) in wanted_areas]] * 3
        if filters.authors:
            tests.append(f"position IN (SELECT paper FROM authors WHERE key {IN_LIST})")
            parameters.append([key for name in filters.authors for key in self.author_keys(name)])
        values = [json.dumps(value) if isinstance(value, list) else value for value in parameters]
        return " AND ".join(tests), values
