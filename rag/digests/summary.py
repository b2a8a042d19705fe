"""One paper: its gist, problem, method and results."""

from collections.abc import Iterator

from citewell.prompts import render
from citewell.rag.answering.aspects import aspects_of
from citewell.rag.answering.composer import with_headings
from citewell.rag.answering.turn import Turn
from citewell.rag.answers import Event, Found
from citewell.rag.writing.briefs import Brief, Passage


def summarize(turn: Turn) -> Iterator[Event]:
    [paper] = turn.plan.papers
    if not (aspects := aspects_of(paper)):
        yield turn.reply(
            "not_stated", lead=turn.say("not_stated", paper=paper.label), nearest=(paper,)
        )
        return
    yield Found((paper,), turn.plan.search_text, turn.plan.filters)
    quotes = {
        "gist": (aspects.contribution,),
        "problem": (aspects.problem,) if aspects.problem else (),
        "method": (aspects.method,) if aspects.method else (),
        "results": aspects.results,
    }
    passages = tuple(
        Passage(paper, own, render(f"ask_{aspect}"), heading=turn.say(aspect))
        for aspect, own in quotes.items()
        if own
    )
    brief, composer = Brief(passages, turn.plan.language), turn.composer()
    yield from composer.compose(brief)
    missing = ", ".join(turn.say(aspect).lower() for aspect, own in quotes.items() if not own)
    yield turn.written(
        composer,
        lead=turn.say("summary_of", paper=paper.label),
        sentences=with_headings(composer.shown, brief),
        papers=(paper,),
        notices=[turn.say("aspects_not_stated", aspects=missing)] if missing else [],
    )
