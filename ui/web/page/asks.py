"""What the chat can be asked: a typed question, or a card's button."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, Self, get_args

from pydantic import BaseModel, Field

from citewell.rag import Answer, Assistant, Filters, Library, Paper
from citewell.rag.answers import Event, Language
from citewell.rag.errors import InputError
from citewell.rag.messages import say
from citewell.ui.web.strings import text

Command = Literal["summarize", "similar", "compare"]
_USUAL_COLUMNS = 4


class Ask(BaseModel):
    """Small enough to sit in a button, so that the server remembers nothing between clicks."""

    question: str = ""
    command: Command | None = None
    papers: tuple[str, ...] = Field(default=(), max_length=8)
    columns: str = ""
    again: bool = False  # its answer takes the place of the chat's last

    @classmethod
    def behind(cls, answer: Answer) -> Self:
        """What would ask for `answer` again."""
        ids = tuple(paper.id for paper in answer.papers)
        if answer.table:
            columns = ", ".join(answer.table.columns[_USUAL_COLUMNS:])
            return cls(command="compare", papers=ids, columns=columns, again=True)
        for command in get_args(Command):
            if answer.question == _wording(command, answer.papers, answer.language):
                return cls(command=command, papers=ids, again=True)
        return cls(question=answer.question, again=True)

    def wording(self, library: Library, language: Language) -> str:
        if not self.command:
            return self.question
        return _wording(self.command, self._papers(library, language), language)

    def events(
        self, assistant: Assistant, history: Sequence[Answer], filters: Filters, language: Language
    ) -> Iterator[Event]:
        if not self.command:
            yield from assistant.stream(self.question, history, filters)
            return
        # As "summarise [1]" after a list of the papers: unlike `summarize`, that streams and stops.
        papers = self._papers(assistant.library, language)
        listing = Answer(question="", status="answered", writer="", text="", papers=papers)
        numbers = " ".join(f"[{number}]" for number in range(1, len(papers) + 1))
        columns = f" on {self.columns}" if self.columns.strip() else ""
        request = f"{say(f'request_{self.command}', language)} {numbers}{columns}"
        within = filters if self.command == "similar" else None
        for event in assistant.stream(request, [listing], within):
            if isinstance(event, Answer):
                searched = say("search_terms", language, text=event.search_text)
                notices = tuple(notice for notice in event.notices if notice != searched)
                question = _wording(self.command, papers, language)
                event = replace(event, question=question, search_text="", notices=notices)
            yield event

    def _papers(self, library: Library, language: Language) -> tuple[Paper, ...]:
        papers = tuple(filter(None, map(library.get, self.papers)))
        if len(papers) < len(self.papers):
            raise InputError(text(language, "paper_gone"))
        return papers


def _wording(command: Command, papers: Sequence[Paper], language: Language) -> str:
    return f"{say(f'request_{command}', language)} {'; '.join(paper.label for paper in papers)}"
