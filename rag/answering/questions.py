"""Answers a question that asks for a fact, or for papers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from citewell.rag.answering.catalogue import Catalogue
from citewell.rag.answering.composer import with_headings
from citewell.rag.answering.evidence import Evidence
from citewell.rag.answering.layout import cited_papers, describe_filters
from citewell.rag.answering.selection import Selection
from citewell.rag.answering.turn import Turn
from citewell.rag.answers import Answer, Event, Found
from citewell.rag.records import Paper
from citewell.rag.writing.briefs import Brief


def answer_question(turn: Turn, selection: Selection) -> Iterator[Event]:
    plan, papers = turn.plan, selection.papers
    if not papers:
        yield no_match(turn, selection)
        return
    catalogue = Catalogue(turn.shelf, plan, turn.choice.name)
    if selection.named and (recorded := catalogue.from_record(papers[0])):
        yield recorded
        return
    yield Found(papers, plan.search_text, plan.filters)
    evidence = Evidence(turn.shelf, plan)
    # A question that names no paper gets its fact from the best, and a line from each other one.
    asked = papers if selection.named else papers[: plan.intent == "fact"]
    found = [
        evidence.for_fact(paper, plan.english, selection.named)
        if paper in asked
        else evidence.for_topic(paper)
        for paper in papers
    ]
    if len(papers) > len(asked) == 1:
        found[0] = found[0] or evidence.for_topic(papers[0])
    passages = tuple(passage for passage in found if passage)
    if not passages:
        yield _not_stated(turn, papers, evidence.notices)
        return
    composer = turn.composer()
    # A model that takes one paper at a time writes nothing that joins them, so each is headed.
    if composer.writer_name != "openai" and (len(passages) > 1 or plan.intent == "find"):
        passages = tuple(replace(each, heading=each.paper.label) for each in passages)
    brief = Brief(passages, plan.language, plan.question)
    yield from composer.compose(brief)
    if composer.declined:
        nearest = Selection(nearest=papers)
        yield _not_stated(turn, papers, ()) if plan.intent == "fact" else no_match(turn, nearest)
        return
    sentences = with_headings(composer.shown, brief)
    yield turn.written(
        composer,
        lead="" if composer.writer_name == "openai" else turn.say("found_in_english"),
        sentences=sentences,
        papers=cited_papers(sentences, papers),
        notices=evidence.notices,
    )


def no_match(turn: Turn, selection: Selection) -> Answer:
    filters = describe_filters(turn.plan.filters, turn.plan.language)
    key = (
        "no_such_name" if selection.unknown_name else "no_match_filtered" if filters else "no_match"
    )
    lead = turn.say(key, name=selection.unknown_name, filters=filters)
    return turn.reply("no_match", lead=lead, nearest=selection.nearest)


def _not_stated(turn: Turn, papers: tuple[Paper, ...], notices: Sequence[str]) -> Answer:
    lead = turn.say("not_stated", paper=papers[0].label)
    return turn.reply("not_stated", lead=lead, nearest=papers, notices=notices)
