"""The parts of an answer that every richer format lays out alike."""

from collections.abc import Iterable

from citewell.rag import Answer, Sentence
from citewell.rag.answering.layout import describe_filters
from citewell.rag.messages import say

_SEARCH_TEXT_SHOWN = 200  # characters


def paragraphs(sentences: Iterable[Sentence]) -> list[list[Sentence]]:
    """A sentence with a heading starts a new paragraph."""
    found: list[list[Sentence]] = []
    for sentence in sentences:
        if sentence.heading or not found:
            found.append([])
        found[-1].append(sentence)
    return found


def scope(answer: Answer) -> list[str]:
    """How the answer came about: its filters, its search text where that is news, its writer."""
    language, filters = answer.language, describe_filters(answer.filters, answer.language)
    searched = say("search_terms", language, text=answer.search_text[:_SEARCH_TEXT_SHOWN])
    known = answer.search_text.lower() in answer.question.lower() or searched in answer.notices
    parts = [
        say("filters_used", language, filters=filters) if filters else "",
        "" if known else searched,
        say("writer_used", language, writer=answer.writer) if answer.sentences else "",
    ]
    return [part for part in parts if part]
