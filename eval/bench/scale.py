"""Warm search times in an existing library, with filters that match few papers, some and most."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from citewell.eval.conditions import describe_hardware
from citewell.eval.report.tables import align
from citewell.rag import Assistant, Library
from citewell.rag.progress import SILENT, Progress
from citewell.rag.records import Filters, Paper

_NARROW_PAPERS = 10
_MIDDLING_SHARE = 0.1
_BROAD_VALUES = 50
_WARM_UP_SEARCHES = 3
# Each field of a filter, and a paper's values for it.
_FIELDS: dict[str, Callable[[Paper], Sequence[Any]]] = {
    "venues": lambda paper: [paper.venue],
    "years": lambda paper: [(paper.year, paper.year) if paper.year else None],
    "authors": lambda paper: paper.authors,
    "areas": lambda paper: [paper.area, paper.subarea],
}


@dataclass(frozen=True, slots=True)
class Timing:
    name: str
    papers: int  # how many the filter matches
    median_ms: float
    p95_ms: float


@dataclass(frozen=True, slots=True)
class Scale:
    searches: int
    timings: tuple[Timing, ...]

    def to_json(self) -> dict[str, Any]:
        timings = [asdict(timing) for timing in self.timings]
        return {"queries": self.searches, "hardware": describe_hardware(), "filters": timings}

    def table(self) -> str:
        rows = [["Filter", "Papers", "Median", "p95"]]
        for t in self.timings:
            rows.append([t.name, f"{t.papers:,}", f"{t.median_ms:.1f} ms", f"{t.p95_ms:.1f} ms"])
        title = f"{self.searches:,} warm searches a row, before reranking"
        return f"{describe_hardware()}\n{title}\n\n{align(rows)}"


def measure_scale(library: Library, queries: Sequence[str], progress: Progress = SILENT) -> Scale:
    assistant = Assistant(library, writer="quotes")
    plans = [("none", Filters(), len(library)), *choose_filters(list(library.papers()))]
    for query in queries[:_WARM_UP_SEARCHES]:
        assistant.search(query, rerank=False)
    timings = []
    for done, (name, filters, matched) in enumerate(plans, 1):
        times = []
        for query in queries:
            start = time.perf_counter()
            assistant.search(query, filters=filters or None, rerank=False)
            times.append(1000 * (time.perf_counter() - start))
        median, p95 = np.percentile(times, [50, 95])
        timings.append(Timing(name, matched, round(float(median), 1), round(float(p95), 1)))
        progress.advance("Timing searches", done, len(plans))
    return Scale(len(queries), tuple(timings))


def choose_filters(papers: Sequence[Paper]) -> Iterator[tuple[str, Filters, int]]:
    """A named narrow, middling and broad filter on each field, with the papers that it matches."""
    for field, values_of in _FIELDS.items():
        held = [dict.fromkeys(filter(None, values_of(paper))) for paper in papers]
        counts = Counter(value for values in held for value in values)
        if not counts:
            continue
        choices = {
            "narrow": [_nearest(counts, _NARROW_PAPERS)],
            "middling": [_nearest(counts, _MIDDLING_SHARE * len(papers))],
            "broad": [value for value, _ in counts.most_common(_BROAD_VALUES)],
        }
        for breadth, chosen in choices.items():
            wanted = set(chosen)
            matched = sum(not wanted.isdisjoint(values) for values in held)
            yield (
                f"{field.removesuffix('s')}, {breadth}",
                Filters(**{field: tuple(chosen)}),
                matched,
            )


def _nearest(counts: Counter[Any], papers: float) -> Any:
    return min(counts, key=lambda value: abs(counts[value] - papers))
