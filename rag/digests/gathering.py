"""Finds every paper on a topic, not the top few, and keeps the doubtful ones apart."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from citewell.rag.answering.selection import on_topic
from citewell.rag.answering.turn import Turn
from citewell.rag.answers import Step
from citewell.rag.records import Paper
from citewell.rag.retrieval.search import Candidate
from citewell.rag.text.words import terms

_ENOUGH_TITLES = 8  # papers with the topic in their title, to learn from them what it looks like
_NEIGHBOURS = 300  # papers judged by the reranker, beyond those that use the topic's own words
_PAGE = 50


@dataclass(frozen=True, slots=True)
class Gathered:
    papers: tuple[Paper, ...]
    borderline: tuple[Paper, ...]


def gather(turn: Turn) -> Generator[Step, None, Gathered]:
    shelf, plan = turn.shelf, turn.plan
    if not plan.search_text:  # a survey of all that the filters select
        pages = shelf.store.in_pages(shelf.selector.entries(plan.filters))
        return Gathered(tuple(paper for page in pages for paper in page.values()), ())
    phrase = tuple(terms(plan.search_text))
    allowed = set(shelf.selector.entries(plan.filters))
    titled = shelf.keywords.holding([phrase], "title")
    if len(titled) >= _ENOUGH_TITLES:
        return (yield from _named_topic(turn, titled, shelf.keywords.holding([phrase]), allowed))
    candidates = yield from _judged(
        turn, turn.searcher.search(plan.query, _NEIGHBOURS, rerank=False)
    )
    return Gathered(*on_topic(turn.searcher, plan.query, candidates))


def _named_topic(
    turn: Turn, titled: list[int], mentioning: list[int], allowed: set[int]
) -> Generator[Step, None, Gathered]:
    """Papers with the topic in their title are in, and set the bar for how close others must be."""
    shelf, query = turn.shelf, turn.plan.query
    among = list(allowed) if query.filters else None
    cosines = turn.searcher.similarities(query, _NEIGHBOURS, among, mentioning)
    low, middle = np.quantile([cosines.get(entry, 0) for entry in titled], [0.1, 0.5])
    closest_first = sorted(allowed & cosines.keys(), key=lambda entry: -cosines[entry])
    papers = {e: p for page in shelf.store.in_pages(closest_first) for e, p in page.items()}
    in_title, in_text = set(titled), set(mentioning)
    phrase = f" {' '.join(terms(query.text))} "
    relevant: list[Paper] = []
    borderline: list[Paper] = []
    strangers = []
    for entry, paper in papers.items():
        if entry in in_text:
            repeated = f" {' '.join(terms(paper.abstract))} ".count(phrase) > 1
            is_about = entry in in_title or repeated or cosines[entry] >= low
            (relevant if is_about else borderline).append(paper)
        elif cosines[entry] >= middle:
            strangers.append(Candidate(paper, cosines[entry], cosines[entry]))
    # A paper that never uses the topic's words gets in only if the reranker is sure as well.
    judged = yield from _judged(turn, strangers)
    sure = [each.paper for each in judged if (each.relevance or 0) > 3][: len(relevant) // 2]
    doubtful = [
        each.paper for each in judged if (each.relevance or 0) > 0 and each.paper not in sure
    ]
    return Gathered((*relevant, *sure), (*borderline, *doubtful))


def _judged(turn: Turn, candidates: list[Candidate]) -> Generator[Step, None, list[Candidate]]:
    judged: list[Candidate] = []
    for start in range(0, len(candidates), _PAGE):
        yield Step(turn.say("gathering"), start, len(candidates))
        page = candidates[start : start + _PAGE]
        logits = turn.searcher.relevance(turn.plan.query, [each.paper for each in page])
        judged += [replace(each, relevance=logit) for each, logit in zip(page, logits, strict=True)]
        if max(logits) < -5:
            break  # they come best first, so none of the rest will pass either
    yield Step(turn.say("gathering"), len(candidates), len(candidates))
    return judged
