"""Decides which papers a question is answered from, or that the library has none."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from citewell.rag.answering.silence import asks_about_the_set_up
from citewell.rag.checking.naming import mentions
from citewell.rag.records import Paper
from citewell.rag.retrieval.search import Candidate, Query, Searcher
from citewell.rag.retrieval.vocabulary import WIDELY_USED
from citewell.rag.text.asking import subject_terms
from citewell.rag.text.names import capitalised_words, distinctive_names
from citewell.rag.text.words import terms
from citewell.rag.understanding.plan import Plan
from citewell.rag.understanding.references import means_all
from citewell.rag.understanding.wording import asks_a_fact

_MOST_PAPERS = 4
_NEAREST = 3
_SHORT_QUERY = 3  # subject terms; a longer one is a description, and may share few words

# All on the scale of `closeness`.
_ANSWERABLE = -7.5  # in a library of 100; chance matches get better as it grows
_RISE_PER_TENFOLD = 2.0
_WITHOUT_ITS_WORDS = -1.0
_EASED_PER_TERM = 1.5
_EASED_FOR_DESCRIPTIONS = 2.0
_NEAR = -11.0
_PLAINLY_RELEVANT = 7.0
_AS_GOOD = 5.0
_BORDERLINE = 3.0


@dataclass(frozen=True, slots=True)
class Selection:
    papers: tuple[Paper, ...] = ()
    nearest: tuple[Paper, ...] = ()
    unknown_name: str | None = None
    named: bool = False


def closeness(candidate: Candidate) -> float:
    """The reranker's logit, moved by the embedder's view: about 0 for a fair match."""
    relevance = -12 if candidate.relevance is None else candidate.relevance
    return relevance + 20 * (candidate.similarity - 0.4)


def select(searcher: Searcher, plan: Plan, candidates: Sequence[Candidate]) -> Selection:
    if named := named_papers(searcher, plan):
        return Selection(named, named=True)
    nearest = tuple(each.paper for each in candidates[:_NEAREST] if closeness(each) > _NEAR)
    if name := _unknown_name(searcher, plan, candidates):
        return Selection(nearest=nearest, unknown_name=name)
    papers, _ = on_topic(searcher, plan.query, candidates)
    return Selection(papers[:_MOST_PAPERS]) if papers else Selection(nearest=nearest)


def named_papers(searcher: Searcher, plan: Plan) -> tuple[Paper, ...]:
    """The papers that a question of fact is plainly about, so that no search is needed."""
    papers = list(plan.papers) if plan.intent == "fact" else []
    if papers and not plan.refers_back and _is_about_a_topic(searcher, plan):
        return ()
    if len(papers) > 1 and not means_all(plan.question):
        # "What does BERT score on GLUE?" is for the paper that mentions both.
        names = distinctive_names(plan.english)
        papers = [p for p in papers if all(mentions(p.text, name) for name in names)] or papers
        logits = searcher.relevance(Query(plan.english), papers[: 2 * _MOST_PAPERS])
        logits[0] += 4  # the first one named or shown, unless another fits plainly better
        return (papers[logits.index(max(logits))],)
    return tuple(papers[:_MOST_PAPERS])


def _is_about_a_topic(searcher: Searcher, plan: Plan) -> bool:
    """ "How does BERT handle negation?" is for the papers that study BERT, not for BERT's own."""
    vocabulary = searcher.vocabulary
    held = {term for paper in plan.papers for term in terms(paper.text)}
    subject = subject_terms(plan.english)
    if subject <= held or asks_about_the_set_up(plan.english):
        return False
    if len(subject - held) >= max(2, len(subject) / 2) and "?" not in plan.english:
        # "CRISPR in wheat" is a topic, even if some method is called CRISPR.
        return not asks_a_fact(plan.english)
    names = vocabulary.names_in(plan.english)
    return bool(names) and all(vocabulary.phrase_frequency(name) > WIDELY_USED for name in names)


def on_topic(
    searcher: Searcher, query: Query, candidates: Sequence[Candidate]
) -> tuple[tuple[Paper, ...], tuple[Paper, ...]]:
    """The candidates that are about as good as the best, in order, and those just below them."""
    bar = _bar(searcher, query)
    passing = [each for each in candidates if closeness(each) >= bar]
    if not passing:
        return (), tuple(each.paper for each in candidates[:_NEAREST] if closeness(each) > _NEAR)
    best = max(passing, key=closeness)
    cut = min(closeness(best) - _AS_GOOD, _PLAINLY_RELEVANT)
    phrase = " ".join(terms(query.text))
    relevant, borderline = [], []
    for each in candidates:
        has_phrase = " " in phrase and f" {phrase} " in f" {' '.join(terms(each.paper.text))} "
        leads = each is best or each is passing[0] is candidates[0]
        if leads or closeness(each) >= max(cut, _ANSWERABLE) - _BORDERLINE * has_phrase:
            relevant.append(each.paper)
        elif has_phrase or closeness(each) >= max(cut - _BORDERLINE, _ANSWERABLE):
            borderline.append(each.paper)
    return tuple(relevant), tuple(borderline)


def _bar(searcher: Searcher, query: Query) -> float:
    selector = searcher.shelf.selector
    size = len(selector.entries(query.filters)) if query.filters else selector.holdings().papers
    bar = _ANSWERABLE + _RISE_PER_TENFOLD * max(0, math.log10(max(size, 1) / 100))
    subject = subject_terms(query.text)
    beyond_short = max(0, len(subject) - _SHORT_QUERY)
    bar -= min(_EASED_FOR_DESCRIPTIONS, beyond_short / 2)
    # "Speculative decoding" is not answered by decoding, where no paper says "speculative".
    if 1 in searcher.vocabulary.rarity(subject).values():
        return max(bar, _WITHOUT_ITS_WORDS - _EASED_PER_TERM * beyond_short)
    return bar


def _unknown_name(searcher: Searcher, plan: Plan, candidates: Sequence[Candidate]) -> str | None:
    """A method that the question is about and that no paper mentions."""
    question = plan.english
    if plan.intent != "fact" and len(subject_terms(plan.search_text)) > 3:
        return None
    best = max((closeness(each) for each in candidates), default=-math.inf)
    coined = distinctive_names(question)
    for name in [*coined, *capitalised_words(question)]:
        # A bare acronym or a capital may be another way to say what a close paper says.
        doubtful = name not in coined or re.fullmatch(r"[A-Z]{2,4}s?", name)
        if doubtful and not _NEAR < best < _WITHOUT_ITS_WORDS:
            continue
        spellings = (name, "".join(terms(name)))
        if not any(searcher.vocabulary.phrase_frequency(spelling) for spelling in spellings):
            return name
    return None
