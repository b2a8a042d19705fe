"""One question on its way to an answer: its plan, and the parts that can act on it."""

from dataclasses import dataclass
from typing import Any

from citewell.rag.answering.composer import Composer
from citewell.rag.answering.layout import reply
from citewell.rag.answers import Answer, Status
from citewell.rag.library.shelf import Shelf
from citewell.rag.messages import say
from citewell.rag.retrieval.search import Searcher
from citewell.rag.understanding.plan import Plan
from citewell.rag.writing.choice import WriterChoice


@dataclass(frozen=True, slots=True)
class Turn:
    plan: Plan
    searcher: Searcher
    choice: WriterChoice

    @property
    def shelf(self) -> Shelf:
        return self.searcher.shelf

    def say(self, key: str, **values: object) -> str:
        return say(key, self.plan.language, **values)

    def composer(self) -> Composer:
        return Composer(self.choice, self.shelf.models, self.plan.language)

    def reply(self, status: Status, **parts: Any) -> Answer:
        """A reply in which no writer had a hand."""
        return reply(self.plan, self.choice.name, status, **parts)

    def written(self, composer: Composer, **parts: Any) -> Answer:
        parts["notices"] = [*parts.get("notices", ()), *composer.notices]
        withheld = tuple(composer.withheld)
        return reply(self.plan, composer.writer_name, "answered", withheld=withheld, **parts)
