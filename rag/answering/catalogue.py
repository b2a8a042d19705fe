"""Counts and lists, computed from the whole library and never by a model."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from citewell.rag.answering.layout import MOST_LISTED, describe_filters, describe_years, reply
from citewell.rag.answers import Answer
from citewell.rag.library.shelf import Shelf
from citewell.rag.messages import say
from citewell.rag.records import Filters, Paper
from citewell.rag.text.patterns import any_of
from citewell.rag.understanding.plan import Facet, Plan

_MOST_VALUES = 25
_RUNNERS_UP = 5
_MOST_PAPERS = 1000  # attached to one answer; its count is always of them all
_RECORD_QUESTIONS = {
    "venue": any_of(
        "(?:which|what) (?:conference|venue|journal|workshop)|where was .* published",
        "哪个?(?:会议|期刊)|发表在哪",
    ),
    "year": any_of(
        "(?:which|what) year|when was .* (?:published|written|released|proposed)",
        "哪一?年|什么时候发表",
    ),
    "authors": any_of(
        "who (?:wrote|authored|proposed|introduced|(?:is|are) (?:the|its) (?:first )?authors?)",
        "作者(?:是谁|有哪些)|谁(?:写|提出)的",
    ),
}


class Catalogue:
    def __init__(self, shelf: Shelf, plan: Plan, writer: str) -> None:
        self._shelf, self._selector, self._plan, self._writer = shelf, shelf.selector, plan, writer

    def not_covered(self) -> Answer | None:
        """The refusal for filters that select nothing, with what the library does hold."""
        filters = self._plan.filters
        if not filters or self._selector.entries(filters):
            return None
        lead, facets = self._say("no_combination", value=self._described()), self._filtered_facets()
        for facet, value in self._absent_values():
            lead, facets = self._say(f"no_{facet.removesuffix('s')}", value=value), [facet]
            break
        # Each field's values are given within the first filter that does select something.
        within = Filters(venues=filters.venues, authors=filters.authors)
        within = within if len(facets) > 1 and self._selector.entries(within) else Filters()
        held = [self._values(facet, within) for facet in facets if not getattr(within, facet)]
        scope = f"{describe_filters(within, self._plan.language)} —" if within else ""
        return self._reply("not_covered", " ".join(filter(None, [lead, scope, *held])))

    def partly_covered(self) -> list[str]:
        """A notice for each filter value that the library lacks, where others still select."""
        absent = self._absent_values()
        return [self._say(f"no_{facet.removesuffix('s')}", value=value) for facet, value in absent]

    def answer(self) -> Answer:
        plan = self._plan
        if plan.intent == "holdings":
            counts = self._counts(plan.facets[0], plan.filters)[0]
            lead = " ".join(self._values(facet, plan.filters) for facet in plan.facets)
            count = len(counts) if len(plan.facets) == 1 else None
            return self._reply("answered", f"{self._total()} {lead}", count=count)
        if plan.intent == "authors":
            return self._top_authors()
        entries = self._selector.entries(plan.filters)
        lacking = [self._lacking(facet, Filters()) for facet in self._filtered_facets()]
        shown = (
            entries[:_MOST_PAPERS] if plan.intent == "list" or len(entries) <= MOST_LISTED else []
        )
        more = self._say("first_listed", count=MOST_LISTED) if len(shown) > MOST_LISTED else ""
        papers = tuple(p for page in self._shelf.store.in_pages(shown) for p in page.values())
        lead = " ".join(filter(None, [self._total(), *lacking, more]))
        return self._reply("answered", lead, count=len(entries), papers=papers)

    def from_record(self, paper: Paper) -> Answer | None:
        """For "who wrote it" and "where was it published", which no abstract says."""
        asked = [
            name for name, words in _RECORD_QUESTIONS.items() if words.search(self._plan.question)
        ]
        if not asked:
            return None
        if not any(getattr(paper, name) for name in asked):
            return self._reply(
                "not_stated", self._say("no_record", paper=paper.label), nearest=(paper,)
            )
        authors = ", ".join(paper.authors) + (" et al." if paper.more_authors else "")
        values = [authors if "authors" in asked else "", paper.venue, paper.year]
        lead = self._say("record", paper=paper.label, values=", ".join(str(v) for v in values if v))
        return self._reply("answered", lead, papers=(paper,))

    def _top_authors(self) -> Answer:
        counts, _ = self._counts("authors", self._plan.filters)
        most = max(counts.values(), default=0)
        leaders = [name for name, count in counts.items() if count == most]
        following = list(counts.items())[len(leaders) :][:_RUNNERS_UP]
        parts = [
            counts and self._say("most_papers", count=most, names=self._listed(leaders)),
            following
            and self._say("runners_up", names=", ".join(f"{n} ({c})" for n, c in following)),
            self._lacking("authors", self._plan.filters),
        ]
        theirs = Filters(**asdict(self._plan.filters) | {"authors": tuple(leaders[:_MOST_VALUES])})
        entries = self._selector.entries(theirs)[:MOST_LISTED] if leaders else []
        papers = tuple(p for page in self._shelf.store.in_pages(entries) for p in page.values())
        lead = " ".join(str(part) for part in parts if part)
        return self._reply("answered", lead, count=most, papers=papers)

    def _absent_values(self) -> list[tuple[Facet, str]]:
        return [
            (facet, describe_years(value, self._plan.language) if facet == "years" else value)
            for facet in self._filtered_facets()
            for value in getattr(self._plan.filters, facet)
            if not self._selector.entries(Filters(**{facet: (value,)}))
        ]

    def _filtered_facets(self) -> list[Facet]:
        facets: tuple[Facet, ...] = ("venues", "years", "authors", "areas")
        return [facet for facet in facets if getattr(self._plan.filters, facet)]

    def _counts(self, facet: Facet, within: Filters) -> tuple[Mapping[Any, int], int]:
        """The papers for each value of the field, and how many papers lack it."""
        if facet == "authors":
            ranking, lacking = self._selector.authors(within)
            return dict(ranking), lacking
        holdings = self._selector.holdings(within)
        counts = getattr(holdings, facet)
        ordered = dict(sorted(counts.items())) if facet == "years" else counts
        return ordered, holdings.papers - sum(counts.values())

    def _values(self, facet: Facet, within: Filters) -> str:
        counts, _ = self._counts(facet, within)
        values = self._listed([f"{value} ({count:,})" for value, count in counts.items()])
        held = self._say("facet_values", facet=self._say(facet), count=len(counts), values=values)
        return f"{held if counts else ''} {self._lacking(facet, within)}".strip()

    def _lacking(self, facet: Facet, within: Filters) -> str:
        lacking, total = self._counts(facet, within)[1], self._selector.holdings(within).papers
        return self._say(f"lacking_{facet}", count=lacking, total=total) if lacking else ""

    def _listed(self, values: list[str]) -> str:
        more = len(values) - _MOST_VALUES
        return ", ".join(values[:_MOST_VALUES] + [self._say("and_more", count=more)] * (more > 0))

    def _total(self) -> str:
        count = len(self._selector.entries(self._plan.filters))
        key = "count_filtered" if self._plan.filters else "count_all"
        return self._say(key, count=count, filters=self._described())

    def _described(self) -> str:
        return describe_filters(self._plan.filters, self._plan.language)

    def _say(self, key: str, **values: object) -> str:
        return say(key, self._plan.language, **values)

    def _reply(self, status: Any, lead: str, **parts: Any) -> Answer:
        return reply(self._plan, self._writer, status, lead=lead, **parts)
