"""Reads a question into a plan: filters first, then the request, then the papers that it means."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import cache

from citewell.rag.answers import Answer, Language
from citewell.rag.errors import InputError
from citewell.rag.records import Filters, Paper
from citewell.rag.retrieval.filler import asks_for_papers, subject_of
from citewell.rag.retrieval.search import Searcher
from citewell.rag.text.asking import subject_terms
from citewell.rag.text.words import has_chinese, words
from citewell.rag.understanding import intents, references
from citewell.rag.understanding.filters import FilterReader
from citewell.rag.understanding.plan import Intent, Plan

LONGEST_QUESTION = 5000  # characters: room for a pasted abstract
_PASTED = 400  # characters; anything longer is an abstract, and its words are not requests
_COLUMNS = re.compile(
    r"\b(?:on|by|in terms of|regarding|with columns?) (?P<columns>[^\[\]]+?)\W*$", re.I
)
_CHINESE_SEARCH = re.compile(
    r"有没有|有哪些(?:论文|工作|研究|方法)|哪些论文|是否有|推荐|找|[有吗].*(?:论文|工作|研究)|有什么.*[法究]"
)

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
    def __init__(self, searcher: Searcher, rewrite: Rewriter | None) -> None:
        self._vocabulary, self._rewrite = searcher.vocabulary, rewrite
        self._selector = searcher.shelf.selector
        self._filters = FilterReader(self._selector, self._vocabulary)

    def plan(
        self, question: str, history: Sequence[Answer] = (), given: Filters | None = None
    ) -> Plan:
        question = checked_text(question)
        plan = Plan(question=question, language=language_of(question), intent="chat")
        if intents.is_small_talk(question):
            return plan
        if len(question) < _PASTED and (titled := self._titled(question)):
            return replace(
                plan,
                intent="find",
                english=question,
                search_text=question,
                filters=given or Filters(),
                papers=titled,
            )
        request, rest = intents.request_in(question)
        if request == "similar" and len(rest) > _PASTED / 2:
            return replace(
                plan, intent=request, search_text=self.english(rest), filters=given or Filters()
            )
        plan, text = self._with_filters(plan, given)
        if history and (repeated := self._repeated(plan, text, history, given)):
            return repeated
        return self._with_intent(plan, text, history)

    def search(self, question: str, history: Sequence[Answer], given: Filters | None) -> Plan:
        """A search takes the whole question as its subject, whatever the wording requests."""
        if history and (plan := self.plan(question, history, given)).refers_back:
            return replace(plan, search_text=plan.search_text or plan.papers[0].label)
        plan = self.topic(checked_text(question), "find", given)
        if self._titled(plan.question):
            return replace(plan, search_text=plan.question, filters=given or Filters())
        is_listing = plan.filters != (given or Filters()) and not intents.has_topic(plan.english)
        return replace(plan, search_text="" if is_listing else plan.search_text or plan.question)

    def topic(self, text: str, intent: Intent, given: Filters | None) -> Plan:
        """The plan for a command whose argument is a topic."""
        text = checked_text(text, "topic")
        plan, _ = self._with_filters(
            Plan(question=text, language=language_of(text), intent=intent), given
        )
        return plan

    def _titled(self, question: str) -> tuple[Paper, ...]:
        return tuple(self._vocabulary.papers_called(question)) if len(words(question)) > 3 else ()

    def _with_filters(self, plan: Plan, given: Filters | None) -> tuple[Plan, str]:
        """The plan with its filters and English text, and the rest of the question as typed."""
        filters, text = self._filters.read(plan.question)
        filters, english = self._filters.read_areas(self.english(text), plan.question, filters)
        if not has_chinese(text):
            text = english
        elif self._rewrite and intents.has_topic(english) and not filters.areas:
            english = self._rewrite(text, ()) or english
        filters = _overlaid(filters, given or Filters())
        return replace(
            plan, filters=filters, english=english, search_text=subject_of(english)
        ), text

    def english(self, text: str) -> str:
        if not has_chinese(text):
            return text
        from citewell.rag.chinese.translation import translate

        return translate(text, cache(self._vocabulary.frequency))

    def _repeated(
        self, plan: Plan, text: str, history: Sequence[Answer], given: Filters | None
    ) -> Plan | None:
        """For "and in 2023?" or "what about EvoPress?": the last question, with that changed."""
        if not references.ELLIPSIS.search(plan.question):
            return None
        named = self._vocabulary.names_in(text)
        rest = plan.english
        for name in named:
            rest = rest.replace(name, "")
        papers = tuple(own[0] for own in named.values())
        if intents.has_topic(rest) or intents.request_in(text)[0] or not (papers or plan.filters):
            return None
        if papers and set(papers) <= set(references.last_papers(history)):
            return None
        last = self.plan(history[-1].question, history[-8:-1], given)
        asked_anew = replace(last, question=plan.question, language=plan.language)
        if not papers:
            return replace(asked_anew, filters=_overlaid(last.filters, plan.filters))
        if last.intent not in ("fact", "summarize"):
            return None
        english = last.english
        for old in self._vocabulary.names_in(english):
            english = english.replace(old, next(iter(named)))
        return replace(
            asked_anew, english=english, search_text=english, papers=papers, refers_back=True
        )

    def _with_intent(self, plan: Plan, text: str, history: Sequence[Answer]) -> Plan:
        numbered, text = references.numbered_papers(text, history)
        request, rest = intents.request_in(text)
        topic = subject_of(self.english(rest)) if request else plan.search_text
        names = self._vocabulary.names_in(rest)
        earlier = references.last_papers(history)
        if catalogued := self._about_the_library(
            plan, request, topic, bool(numbered or names), text, earlier
        ):
            return catalogued
        if (
            request in ("survey", "trend", "count")
            and not numbered
            and not (request == "count" and names and not asks_for_papers(text))
        ):
            if intents.has_topic(topic) or request != "count":
                return replace(
                    plan, intent="topic_count" if request == "count" else request, search_text=topic
                )  # type: ignore[arg-type]
        named = [
            paper for own in names.values() for paper in own[: 1 if request == "compare" else 3]
        ]
        follows = bool(earlier) and not numbered and not named
        follows = follows and references.continues(rest if request else text, topic, earlier)
        if (
            request == "compare"
            and earlier
            and references.means_all(text)
            and not numbered
            and not named
        ):
            numbered = list(earlier)
        elif earlier and named and not numbered and self._keeps_subject(text, names, earlier):
            follows, named = True, named if request == "compare" else []
        papers = tuple(dict.fromkeys([*numbered, *(earlier if follows else ()), *named]))
        plan = replace(plan, papers=papers, refers_back=bool(numbered or follows))
        if numbered and not has_chinese(text):
            plan = replace(plan, english=" ".join(text.split()))
        return self._resolved(plan, request, rest, topic, list(names), history)

    def _keeps_subject(
        self, text: str, names: dict[str, list[Paper]], earlier: Sequence[Paper]
    ) -> bool:
        """In "is it faster than BERT?" and "and on SQuAD?", the name is not the subject."""
        before = text[: min(text.find(name) for name in names)]
        return bool(references.PRONOUN.search(before)) or (
            bool(references.ELLIPSIS.search(text))
            and all(name in earlier[0].text for name in names)
        )

    def _about_the_library(
        self,
        plan: Plan,
        request: Intent | None,
        topic: str,
        names_papers: bool,
        text: str,
        earlier: Sequence[Paper],
    ) -> Plan | None:
        if request == "authors":
            return replace(plan, intent="authors", search_text="")
        if names_papers or intents.has_topic(topic) or request not in (None, "count", "summarize"):
            return None
        if earlier and (references.PRONOUN.search(text) or (request == "summarize" and not topic)):
            return None
        facets = () if plan.filters.areas and request else intents.facets_in(text)
        if facets and not (
            plan.filters
            and re.search(r"papers|论文|文章", text)
            and not re.search(
                r"(?i)(?:which|what) (?:venue|year|area|conf)|哪些(?:会议|年|领域)", text
            )
        ):
            return replace(plan, intent="holdings", facets=facets, search_text="")
        if request == "count" or plan.filters:
            return replace(plan, intent="count" if request == "count" else "list", search_text="")
        about_papers = re.search(r"papers|library|have|论文|文章|收录", text, re.I)
        return replace(plan, intent="list", search_text="") if about_papers else None

    def _resolved(
        self,
        plan: Plan,
        request: Intent | None,
        rest: str,
        topic: str,
        names: list[str],
        history: Sequence[Answer],
    ) -> Plan:
        """Settles the intent, now that the papers are known."""
        papers = plan.papers
        if request == "compare" and len(papers) > 1:
            wanted = _COLUMNS.search(rest)
            columns = re.split(r",? and |, ?", wanted["columns"]) if wanted else []
            return replace(
                plan, intent="compare", columns=tuple(c for c in columns if c not in names)
            )
        if request == "similar" and not papers and not intents.has_topic(topic):
            return replace(plan, intent="unclear", search_text="")
        if request == "similar":
            return replace(plan, intent="similar", papers=papers[:1], search_text=topic)
        beyond_names = subject_terms(topic) - subject_terms(" ".join(names))
        if not request and names and words(topic) == words(" ".join(names)):
            request = "summarize"  # the question is just a name
        if request == "summarize" and papers and (not beyond_names or not intents.has_topic(topic)):
            is_question = re.match(r"(?i)what", plan.question) and set(words(topic)) - set(
                words(" ".join(names))
            ) - {"it", "this", "that", "the", "paper", "one", "method"}
            if not is_question and len(names) > 1:
                return replace(plan, intent="compare")
            if not is_question and (plan.refers_back or len(papers) == 1):
                return replace(plan, intent="summarize", papers=papers[:1])
            if not is_question:
                return replace(plan, intent="unclear", search_text=names[0])
        if request in ("compare", "summarize") and not re.match(r"(?i)what", plan.question):
            plan = replace(plan, search_text=topic)
        chinese = has_chinese(plan.question)
        seeks_papers = (
            bool(_CHINESE_SEARCH.search(plan.question))
            if chinese
            else asks_for_papers(plan.question)
        )
        opener = self._opener(plan) if chinese else None
        if opener and not intents.asks_a_fact(plan.english):
            plan = replace(plan, english=f"{opener} {plan.english}?")
        if plan.refers_back or (
            papers
            and not seeks_papers
            and request != "compare"
            and not intents.is_open(plan.english)
        ):
            return replace(plan, intent="fact")
        if history and self._rewrite and references.PRONOUN.search(plan.question) and not chinese:
            english = self._rewrite(plan.question, [answer.question for answer in history])
            plan = (
                replace(plan, english=english, search_text=subject_of(english)) if english else plan
            )
        is_fact = (
            not seeks_papers
            and request != "compare"
            and intents.asks_a_fact(subject_of(plan.english))
        )
        return replace(plan, intent="fact" if is_fact else "find")

    def _opener(self, plan: Plan) -> str | None:
        from citewell.rag.chinese.translation import question_word

        return question_word(plan.question) or ("what" if plan.refers_back else None)


def _overlaid(under: Filters, over: Filters) -> Filters:
    return replace(under, **{name: value for name, value in asdict(over).items() if value})
