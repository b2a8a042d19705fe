"""What a writer is given, and the interface that all writers share."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from citewell.rag.answers import Draft, Language
from citewell.rag.records import Paper
from citewell.rag.writing.replies import Claim


@dataclass(frozen=True, slots=True)
class Passage:
    """The sentences of one paper that bear on a question."""

    paper: Paper
    quotes: tuple[str, ...]  # in the abstract's order; they are shown if nothing written passes
    question: str = ""  # what a sentence written from them should answer
    answer: str | None = None  # the words that hold the asked fact, if they were found
    heading: str | None = None


@dataclass(frozen=True, slots=True)
class Brief:
    passages: tuple[Passage, ...]
    language: Language
    question: str | None = None  # to answer in prose; with None, each passage gets one sentence


class Writer(Protocol):
    def calls(self, brief: Brief) -> int:
        """How many times `write` will call a language model."""

    def write(self, brief: Brief) -> Iterator[Draft | Claim]:
        """Claims marked with the numbers of passages. A passage that gets none is quoted."""


class QuotesWriter:
    """Writes nothing, which leaves every passage to be quoted."""

    def calls(self, brief: Brief) -> int:
        return 0

    def write(self, brief: Brief) -> Iterator[Draft | Claim]:
        return iter(())
