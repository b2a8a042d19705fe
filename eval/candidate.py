"""Citewell itself under test, driven through the same calls that a user's program would make."""

import time

from citewell.eval.outcomes import RANKING_DEPTH, Outcome, Reply
from citewell.eval.sets.cases import RANKED_KINDS, SURVEYED_KINDS, Case, Claim, Question
from citewell.rag import Assistant
from citewell.rag.answers import Answer, Draft, Found, Sentence
from citewell.rag.records import Paper


class Candidate:
    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant

    def blank(self, case: Case) -> Outcome:
        """The outcome of failing at `case`."""
        if isinstance(case, Claim):
            return Outcome()
        return Outcome(
            ranking=[] if case.kind in RANKED_KINDS else None,
            gathered=[] if case.kind in SURVEYED_KINDS else None,
            reply=None if case.kind in ("search", "survey") else Reply.failed(),
        )

    def attempt(self, case: Case, outcome: Outcome) -> None:
        """Fills in the parts that `outcome` has."""
        if isinstance(case, Claim):
            self._check(case, outcome)
            return
        history: list[Answer] = []
        for earlier in case.history:
            history.append(self._assistant.ask(earlier, history=tuple(history)))
        # The answer comes first, so that no cache warmed by the other calls flatters its times.
        if outcome.reply:
            self._answer(case, tuple(history), outcome)
        if outcome.ranking is not None:
            start = time.perf_counter()
            hits = self._assistant.search(case.question, k=RANKING_DEPTH, history=tuple(history))
            if case.kind == "search":
                outcome.seconds["seconds_to_search"] = time.perf_counter() - start
            outcome.ranking = [hit.paper.id for hit in hits]
        if outcome.gathered is not None:
            start = time.perf_counter()
            survey = self._assistant.survey(case.question)
            outcome.seconds["seconds_to_survey"] = time.perf_counter() - start
            outcome.gathered = [paper.id for paper in survey.papers]

    def _answer(self, case: Question, history: tuple[Answer, ...], outcome: Outcome) -> None:
        start = time.perf_counter()
        for event in self._assistant.stream(case.question, history=history):
            elapsed = time.perf_counter() - start
            if isinstance(event, Found):
                outcome.seconds.setdefault("seconds_to_papers", elapsed)
            elif isinstance(event, Draft | Sentence) and event.text.strip():
                outcome.seconds.setdefault("seconds_to_first_words", elapsed)
            elif isinstance(event, Answer):
                outcome.seconds["seconds_to_answer"] = elapsed
                outcome.reply = _reply(event)

    def _check(self, claim: Claim, outcome: Outcome) -> None:
        paper: Paper | str = claim.paper or claim.id
        if claim.abstract:
            paper = Paper(id=claim.paper or claim.id, title=claim.title, abstract=claim.abstract)
        start = time.perf_counter()
        verdict = self._assistant.check(claim.claim, paper)
        outcome.seconds["seconds_per_claim"] = time.perf_counter() - start
        outcome.supported, outcome.reason = verdict.supported, verdict.reason


def _reply(answer: Answer) -> Reply:
    abstracts = {paper.id: paper.abstract for paper in answer.papers}
    citations = [citation for sentence in answer.sentences for citation in sentence.citations]
    return Reply(
        status=answer.status,
        text=answer.text,
        writer=answer.writer,
        papers=list(abstracts),
        count=answer.count,
        quotes=len(citations),
        exact_quotes=sum(
            bool(c.quote) and c.quote in abstracts.get(c.paper, "") for c in citations
        ),
        shown=len(answer.sentences),
        withheld=[f"{sentence.text} ({sentence.reason})" for sentence in answer.withheld],
    )
