"""A whole topic: how many papers, how that is changing, and what they do, theme by theme."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from citewell.prompts import render
from citewell.rag.answering.aspects import Aspects, aspects_of, states_a_problem
from citewell.rag.answering.layout import MOST_LISTED, describe_years
from citewell.rag.answering.questions import no_match
from citewell.rag.answering.selection import Selection
from citewell.rag.answering.turn import Turn
from citewell.rag.answers import Citation, Event, Found, Sentence, Step, Survey, Theme, YearShare
from citewell.rag.digests.gathering import gather
from citewell.rag.digests.themes import group, name_groups
from citewell.rag.records import Paper
from citewell.rag.text.patterns import any_of
from citewell.rag.text.words import terms
from citewell.rag.writing.briefs import Brief, Passage

_LEANS_ON_CONTEXT = any_of(
    r"^(?:but|however|yet|thus|hence|therefore|moreover|also|unfortunately|nevertheless|in)\b",
    r"^(?:\w+,? ){0,5}(?:this|these|those|such|it|its|they|their|them)\b",
)
_TYPICAL = 15  # the papers of a theme that its overview may draw on
_CLEAR_CHANGE = 2.0  # standard errors
_WORTH_TELLING = 0.25  # of the share itself; the mix of venues moves it by less


def survey(turn: Turn) -> Iterator[Event]:
    plan = turn.plan
    gathered = yield from gather(turn)
    described = {paper.id: found for paper in gathered.papers if (found := aspects_of(paper))}
    papers = tuple(paper for paper in gathered.papers if paper.id in described)
    holdings = turn.shelf.selector.holdings(plan.filters)
    years = _year_shares(papers, holdings.years)
    facts = (plan.search_text, holdings.papers, gathered.borderline)
    if not papers:
        refusal = no_match(turn, Selection(nearest=gathered.borderline[:3]))
        parts = {"lead": refusal.lead, "nearest": refusal.nearest, "survey": Survey(*facts, (), ())}
        yield turn.reply("no_match", count=0, **parts)
        return
    lead = [
        turn.say(
            "survey_count", count=len(papers), searched=holdings.papers, topic=plan.search_text
        )
    ]
    if gathered.borderline:
        lead.append(turn.say("survey_borderline", count=len(gathered.borderline)))
    if plan.intent == "trend" or len(years) > 1:
        lead.append(_trend(turn, years))
    if plan.intent != "survey":
        parts = {"papers": papers, "survey": Survey(*facts, (), years), "count": len(papers)}
        yield turn.reply("answered", lead=" ".join(lead), **parts)
        return
    groups = group(turn.shelf, papers)
    papers = tuple(paper for members in groups for paper in members)
    yield Found(papers[:MOST_LISTED], plan.search_text, plan.filters)
    names = [name or turn.say("other_theme") for name in name_groups(groups, plan.search_text)]
    if len(groups) == 1:
        names = [plan.search_text[:1].upper() + plan.search_text[1:]]
    overviews = [_overview(name, own, described) for name, own in zip(names, groups, strict=True)]
    brief, composer = Brief(tuple(overviews), plan.language), turn.composer()
    yield Step(turn.say("planned_calls", themes=len(groups), count=composer.calls(brief)))
    yield from composer.compose(brief)
    themes = tuple(
        Theme(
            name=names[at],
            overview=tuple(sentence for place, sentence in composer.shown if place == at),
            lines=tuple(_line(paper, described[paper.id]) for paper in members),
        )
        for at, members in enumerate(groups)
    )
    yield turn.written(
        composer,
        lead=" ".join(lead),
        sentences=tuple(each for theme in themes for each in (*theme.overview, *theme.lines)),
        papers=papers,
        count=len(papers),
        survey=Survey(*facts, themes, years),
    )


def _line(paper: Paper, aspects: Aspects) -> Sentence:
    return Sentence(aspects.contribution, "quoted", (Citation(paper.id, aspects.contribution),))


def _overview(name: str, members: Sequence[Paper], described: dict[str, Aspects]) -> Passage:
    """The problem that the theme addresses, in a typical paper's sentence that stands alone."""
    named = set(terms(name))
    stated = [
        (
            len(named & set(terms(sentence))) + states_a_problem(sentence) - rank / _TYPICAL,
            paper,
            sentence,
        )
        for rank, paper in enumerate(members[:_TYPICAL])
        for sentence in described[paper.id].background
        if not _LEANS_ON_CONTEXT.search(sentence)
    ]
    if not stated:
        return Passage(members[0], (described[members[0].id].contribution,), render("ask_gist"))
    _, paper, sentence = max(stated, key=lambda scored: scored[0])
    return Passage(paper, (sentence,), render("ask_problem"))


def _year_shares(papers: Sequence[Paper], totals: dict[int, int]) -> tuple[YearShare, ...]:
    counts = Counter(paper.year for paper in papers)
    return tuple(YearShare(year, counts[year], total) for year, total in sorted(totals.items()))


def _trend(turn: Turn, years: Sequence[YearShare]) -> str:
    """Compares the latest years, up to three, with as many before them."""
    if len(years) < 2:
        return turn.say("no_trend")
    width = min(3, len(years) // 2)
    periods = (years[-2 * width : -width], years[-width:])
    found = [sum(year.papers for year in period) for period in periods]
    totals = [sum(year.total for year in period) for period in periods]
    early, late, pooled = found[0] / totals[0], found[1] / totals[1], sum(found) / sum(totals)
    error = math.sqrt(pooled * (1 - pooled) * (1 / totals[0] + 1 / totals[1]))
    clear = abs(late - early) > max(_CLEAR_CHANGE * error, _WORTH_TELLING * pooled)
    spans = [describe_years((own[0].year, own[-1].year), turn.plan.language) for own in periods]
    direction = turn.say("steady" if not clear else "rising" if late > early else "falling")
    return turn.say(
        "trend",
        direction=direction,
        early=early,
        late=late,
        early_years=spans[0],
        late_years=spans[1],
    )
