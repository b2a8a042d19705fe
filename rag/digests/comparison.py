"""Several papers side by side, a quote behind every cell."""

from collections.abc import Iterator

from citewell.prompts import render
from citewell.rag.answering.aspects import aspects_of
from citewell.rag.answering.evidence import Evidence
from citewell.rag.answering.turn import Turn
from citewell.rag.answers import Event, Found, Row, Sentence, Table
from citewell.rag.errors import InputError
from citewell.rag.records import Paper
from citewell.rag.writing.briefs import Brief, Passage

_MOST_PAPERS = 8
_MOST_COLUMNS = 6
_USUAL = ("problem", "method", "data", "results")


def compare(turn: Turn) -> Iterator[Event]:
    plan = turn.plan
    if not 2 <= len(plan.papers) <= _MOST_PAPERS:
        raise InputError(
            f"A comparison takes two to eight different papers, not {len(plan.papers)}."
        )
    extra = [column for column in dict.fromkeys(plan.columns) if column.lower() not in _USUAL]
    if len(extra) > _MOST_COLUMNS:
        raise InputError(f"A comparison takes at most {_MOST_COLUMNS} columns of your own.")
    yield Found(plan.papers, plan.search_text, plan.filters)
    evidence = Evidence(turn.shelf, plan)
    grid = [
        [*_usual_cells(p), *(evidence.for_column(p, column) for column in extra)]
        for p in plan.papers
    ]
    stated = [(row, at) for row, cells in enumerate(grid) for at, cell in enumerate(cells) if cell]
    composer = turn.composer()
    yield from composer.compose(
        Brief(tuple(cell for cells in grid for cell in cells if cell), plan.language)
    )
    filled: dict[tuple[int, int], Sentence] = {}
    for place, sentence in composer.shown:
        filled.setdefault(stated[place or 0], sentence)
    columns = (*(turn.say(aspect) for aspect in _USUAL), *extra)
    rows = tuple(
        Row(paper.id, tuple(filled.get((row, at)) for at in range(len(columns))))
        for row, paper in enumerate(plan.papers)
    )
    yield turn.written(
        composer,
        lead=turn.say("comparison_of", count=len(rows)),
        sentences=tuple(filled.values()),
        papers=plan.papers,
        table=Table(columns, rows),
        notices=evidence.notices,
    )


def _usual_cells(paper: Paper) -> list[Passage | None]:
    if not (found := aspects_of(paper)):
        return [None] * len(_USUAL)
    # Where one sentence gives both the data and a result, another result is shown if there is one.
    results = sorted(found.results, key=lambda result: result == found.data)
    quotes = (found.problem, found.contribution, found.data, next(iter(results), None))
    return [
        Passage(paper, (quote,), render(f"ask_{aspect}")) if quote else None
        for aspect, quote in zip(_USUAL, quotes, strict=True)
    ]
