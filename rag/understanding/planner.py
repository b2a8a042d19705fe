"""Reads a question into a plan: filters first, then the request, then the papers that it means."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import cache

from citewell.rag.answers import Answer, Language
from citewell.rag.errors import InputError
from citewell.rag.records import Filters
from citewell.rag.retrieval.filler import subject_of
from citewell.rag.retrieval.search import Searcher
from citewell.rag.text.words import has_chinese, words
from citewell.rag.understanding import references, wording
from citewell.rag.understanding.filters.reader import FilterReader
from citewell.rag.understanding.intents import Reading, settle
from citewell.rag.understanding.plan import Intent, Plan

LONGEST_QUESTION = 5000  # characters: room for a pasted abstract
_PASTED = 200  # characters beside "has anyone done this?" that make it an abstract
_SHORTEST_TITLE = 4  # words; a shorter title is more likely meant as a topic
_REMEMBERED = 8  # turns that "and in 2023?" may reach back over

Rewriter = Callable[[str, Sequence[str]], str | None]


def checked_text(text: str, what: str = "question") -> str:
    if len(text) > LONGEST_QUESTION:
        raise InputError(f"The {what} is over the limit of {LONGEST_QUESTION:,} characters.")
    tidy = " ".join(text.encode(errors="replace").decode().replace("\0", " ").split())
    if not tidy:
        raise InputError(f"The {what} is empty.")
    return tidy


def language_of(text: str) -> Language:
    return "zh" if has_chinese(text) else "en"


class Planner:
    """`given` filters come from flags or the page, and override the question's own."""

    def __init__(self, searcher: Searcher, rewrite: Rewriter | None) -> None:
        self._vocabulary, self._rewrite = searcher.vocabulary, rewrite
        self._filters = FilterReader(searcher.shelf.selector, self._vocabulary)

    def plan(self, question: str, history: Sequence[Answer], given: Filters | None) -> Plan:
        blank = _blank_plan(question, "find", given)
        if wording.is_small_talk(blank.question):
            return replace(blank, intent="chat", filters=Filters())
        if self._is_a_title(blank.question):
            return replace(blank, english=blank.question, search_text=blank.question)
        request, rest = wording.request_in(blank.question)
        if request in ("summarize", "similar") and self._is_a_title(rest):
            titled = self._vocabulary.papers_called(rest)
            intent: Intent = request if len(titled) == 1 else "unclear"
            return replace(blank, intent=intent, papers=tuple(titled), search_text=rest)
        if request == "similar" and len(rest) > _PASTED:
            return replace(blank, intent="similar", search_text=self.english(rest))
        plan, text = self._with_filters(blank)
        if history and (repeated := self._repeated(plan, text, history, given)):
            return repeated
        plan = settle(plan, self._reading(plan, text, history))
        return self._standalone(plan, history)

    def search(self, question: str, history: Sequence[Answer], given: Filters | None) -> Plan:
        """A search takes the whole question as its subject, whatever the wording requests."""
        if history and (plan := self.plan(question, history, given)).refers_back:
            return replace(plan, search_text=plan.search_text or plan.papers[0].label)
        blank = _blank_plan(question, "find", given)
        if self._is_a_title(blank.question):
            return replace(blank, search_text=blank.question)
        plan, _ = self._with_filters(blank)
        is_listing = plan.filters != blank.filters and not wording.has_topic(plan.english)
        return replace(plan, search_text="" if is_listing else plan.search_text or plan.question)

    def survey(self, topic: str, given: Filters | None) -> Plan:
        plan, _ = self._with_filters(_blank_plan(topic, "survey", given))
        whole = plan.filters and not wording.has_topic(plan.english)  # "ICML 2023 papers"
        return replace(plan, search_text="" if whole else plan.search_text or plan.question)

    def english(self, text: str) -> str:
        if not has_chinese(text):
            return text
        from citewell.rag.chinese.translation import translate

        return translate(text, cache(self._vocabulary.frequency))

    def _is_a_title(self, text: str) -> bool:
        return len(words(text)) >= _SHORTEST_TITLE and bool(self._vocabulary.papers_called(text))

    def _with_filters(self, plan: Plan) -> tuple[Plan, str]:
        """The plan with its filters and English text, and the rest of the question as typed."""
        filters, text = self._filters.read(plan.question)
        areas, english = self._filters.read_areas(self.english(text), plan.question)
        if not has_chinese(text):
            text = english
        elif self._rewrite and wording.has_topic(english) and not areas:
            english = self._rewrite(text, ()) or english
        filters = _overlaid(replace(filters, areas=areas), plan.filters)
        return replace(
            plan, filters=filters, english=english, search_text=subject_of(english)
        ), text

    def _reading(self, plan: Plan, text: str, history: Sequence[Answer]) -> Reading:
        numbered, text = references.numbered_papers(text, history)
        request, rest = wording.request_in(text)
        topic = plan.search_text
        if request:
            topic = subject_of(self._filters.read_areas(self.english(rest), plan.question)[1])
        names = self._vocabulary.names_in(rest)
        return Reading(text, request, rest, topic, numbered, names, references.last_papers(history))

    def _repeated(
        self, plan: Plan, text: str, history: Sequence[Answer], given: Filters | None
    ) -> Plan | None:
        """For "and in 2023?" or "what about EvoPress?": the last question, with that changed."""
        if not references.ELLIPSIS.search(plan.question) or wording.request_in(text)[0]:
            return None
        named, earlier = self._vocabulary.names_in(text), references.last_papers(history)
        rest = plan.english
        for name in named:
            rest = rest.replace(name, "")
        if wording.has_topic(rest) or not (named or plan.filters != (given or Filters())):
            return None
        if named and earlier and references.keeps_subject(text, list(named), earlier):
            return None
        last = self.plan(history[-1].question, history[-_REMEMBERED:-1], given)
        again = replace(last, question=plan.question, language=plan.language)
        if not named:
            return replace(again, filters=_overlaid(last.filters, plan.filters))
        if last.intent not in ("fact", "summarize"):
            return None
        name, english = next(iter(named)), last.english
        for old in list(self._vocabulary.names_in(english))[:1]:
            english = english.replace(old, name)
        papers = tuple(named[name][:1])
        return replace(again, english=english, search_text=english, papers=papers, refers_back=True)

    def _standalone(self, plan: Plan, history: Sequence[Answer]) -> Plan:
        """Where a question leans on the chat but not on its papers, the endpoint's model helps."""
        leans = references.PRONOUN.search(plan.question) or references.ELLIPSIS.search(
            plan.question
        )
        if (
            self._rewrite
            and history
            and leans
            and not plan.papers
            and plan.intent in ("fact", "find")
        ):
            english = self._rewrite(plan.question, [answer.question for answer in history])
            return (
                replace(plan, english=english, search_text=subject_of(english)) if english else plan
            )
        return plan


def _blank_plan(question: str, intent: Intent, given: Filters | None) -> Plan:
    question = checked_text(question)
    filters = given or Filters()
    return Plan(question=question, language=language_of(question), intent=intent, filters=filters)


def _overlaid(under: Filters, over: Filters) -> Filters:
    return replace(under, **{name: value for name, value in asdict(over).items() if value})
