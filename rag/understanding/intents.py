"""Settles what a question wants, from its wording, the papers that it names, and the chat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from citewell.rag.records import Paper
from citewell.rag.retrieval.filler import asks_for_papers, subject_of
from citewell.rag.text.asking import subject_terms
from citewell.rag.text.patterns import any_of
from citewell.rag.text.words import has_chinese, terms, words
from citewell.rag.understanding import references, wording
from citewell.rag.understanding.plan import Plan

_COLUMNS = any_of(r"\b(?:on|by|in terms of|regarding|with columns?) (?P<columns>[^\[\]]+?)\W*$")
_OF_THE_LIBRARY = any_of(r"\b(?:papers|library|have)\b|论文|文章|收录")
_WHAT = any_of(r"^what\b")
_POINTING = frozenset(terms("paper one method model approach work main idea propose"))
_MOST_NAMESAKES = 3


@dataclass(frozen=True, slots=True)
class Reading:
    """A question taken apart, after its filters have been taken out."""

    text: str
    request: wording.Request | None
    rest: str  # the text without the words of the request
    topic: str  # that in English, without filler
    numbered: Sequence[Paper]  # referred to as "[2]" or "the second one"
    names: dict[str, list[Paper]]
    earlier: Sequence[Paper]  # shown by the last answer


def settle(plan: Plan, reading: Reading) -> Plan:
    if whole := _about_the_library(plan, reading) or _about_a_topic(plan, reading):
        return whole
    plan = _with_papers(plan, reading)
    return _about_papers(plan, reading) or _question(plan, reading)


def _about_the_library(plan: Plan, reading: Reading) -> Plan | None:
    request, text = reading.request, reading.text
    if request == "authors":
        return replace(plan, intent="authors", search_text="")
    if reading.numbered or reading.names or wording.has_topic(reading.topic):
        return None
    if request not in (None, "count", "summarize", "survey"):
        return None
    if reading.earlier and request != "count" and references.PRONOUN.search(text):
        return None
    if facets := wording.facets_in(text, bool(plan.filters)):
        return replace(plan, intent="holdings", facets=facets, search_text="")
    if request == "count":
        return replace(plan, intent="count", search_text="")
    if request == "survey" and plan.filters:
        return replace(plan, intent="survey", search_text="")
    if plan.filters or _OF_THE_LIBRARY.search(text):
        return replace(plan, intent="list", search_text="")
    return None


def _about_a_topic(plan: Plan, reading: Reading) -> Plan | None:
    # "How many papers did LitBot read?" asks a fact of one paper.
    of_one_paper = reading.numbered or (
        reading.names and re.search(r"\b(?:did|does)\b", reading.text)
    )
    if reading.request == "count" and not of_one_paper:
        return replace(plan, intent="topic_count", search_text=reading.topic)
    if reading.request in ("survey", "trend") and not reading.numbered:
        return replace(plan, intent=reading.request, search_text=reading.topic)
    return None


def _with_papers(plan: Plan, reading: Reading) -> Plan:
    comparing, earlier = reading.request == "compare", reading.earlier
    most = 1 if comparing else _MOST_NAMESAKES
    named = [paper for namesakes in reading.names.values() for paper in namesakes[:most]]
    back: Sequence[Paper] = reading.numbered
    if earlier and not back and named:
        if references.keeps_subject(reading.text, list(reading.names), earlier):
            back, named = earlier[:1], named if comparing else []
    elif earlier and not back:
        all_of_them = comparing and references.means_all(reading.text)
        back = (
            earlier
            if all_of_them or references.continues(reading.rest, reading.topic, earlier)
            else ()
        )
    english = reading.text if reading.numbered and not has_chinese(reading.text) else plan.english
    return replace(
        plan, papers=tuple(dict.fromkeys([*back, *named])), refers_back=bool(back), english=english
    )


def _about_papers(plan: Plan, reading: Reading) -> Plan | None:
    """A comparison, a search for similar papers, or a summary."""
    request, papers, names = reading.request, plan.papers, list(reading.names)
    if request == "compare" and len(papers) > 1:
        wanted = _COLUMNS.search(reading.rest)
        columns = re.split(r",? and |, ?", wanted["columns"]) if wanted else []
        own = tuple(column for column in columns if column not in names)
        return replace(plan, intent="compare", columns=own, search_text="")
    if request == "similar" and (papers or wording.has_topic(reading.topic)):
        pasted = "" if papers else reading.topic
        return replace(plan, intent="similar", papers=papers[:1], search_text=pasted)
    beyond_names = set(terms(reading.topic)) - set(terms(" ".join(names))) - _POINTING
    if not _WHAT.match(reading.text):
        beyond_names &= subject_terms(reading.topic)
    just_a_name = bool(names) and words(reading.text) == words(" ".join(names))
    if request in ("summarize", "similar", "compare") and not papers and not beyond_names:
        return replace(plan, intent="unclear", search_text="")
    if not papers or not (just_a_name or (request == "summarize" and not beyond_names)):
        return None
    if len(papers) > 1 and (len(names) > 1 or references.means_all(reading.text)):
        return replace(plan, intent="compare", search_text="")
    if len(papers) > 1 and not plan.refers_back:
        return replace(plan, intent="unclear", search_text=names[0])
    return replace(plan, intent="summarize", papers=papers[:1], search_text="")


def _question(plan: Plan, reading: Reading) -> Plan:
    if reading.request in ("compare", "summarize") and not _WHAT.match(reading.text):
        plan = replace(plan, search_text=reading.topic)
    if has_chinese(plan.question) and not wording.asks_a_fact(plan.english):
        from citewell.rag.chinese.translation import question_word

        if opener := question_word(plan.question) or ("what" if plan.refers_back else None):
            plan = replace(plan, english=f"{opener} {plan.english}?")
    wants_several = asks_for_papers(plan.question) or reading.request == "compare"
    if plan.papers:
        is_fact = plan.refers_back or not (wants_several or wording.is_open(plan.english))
    else:
        defines = reading.request == "summarize"
        is_fact = not (wants_several or defines) and wording.asks_a_fact(subject_of(plan.english))
    return replace(plan, intent="fact" if is_fact else "find")
