"""The four things that a program can ask for, over HTTP or MCP, in the command line's JSON."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from citewell.rag import Answer, Filters
from citewell.ui.web.desk import Desk

Json = dict[str, Any]
_MOST_VALUES = 100
_Names = Annotated[
    tuple[Annotated[str, Field(max_length=300)], ...], Field(max_length=_MOST_VALUES)
]
_Year = Annotated[int, Field(ge=0, le=9999)]


class Narrowing(BaseModel):
    """A paper must match one value of every field that is given."""

    model_config = ConfigDict(extra="forbid")

    venues: _Names = ()
    years: tuple[tuple[_Year, _Year], ...] = Field(
        default=(), max_length=_MOST_VALUES, description="Inclusive ranges: [[2021, 2023]]."
    )
    authors: _Names = ()
    areas: _Names = ()

    def filters(self) -> Filters:
        return Filters(**self.model_dump())


Question = Annotated[str, Field(description="In English or Chinese; up to 5,000 characters.")]
PaperName = Annotated[str, Field(description="A paper's id, title or method name.")]
HitCount = Annotated[int, Field(ge=1, le=1000, description="How many papers.")]
History = Annotated[
    tuple[str, ...], Field(max_length=20, description="The chat's earlier questions, in order.")
]


class Operations:
    """Each docstring is also what the API's schema and an MCP client are told."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def search(
        self, question: Question, k: HitCount = 10, filters: Narrowing | None = None
    ) -> Json:
        """Find the papers in the library that best match a question, best first."""
        hits = self._desk.assistant().search(question, k, filters.filters() if filters else None)
        return {"hits": [hit.to_json() for hit in hits]}

    def ask(
        self, question: Question, history: History = (), filters: Narrowing | None = None
    ) -> Json:
        """Answer from the library's abstracts, with every sentence checked and cited."""
        assistant, narrowed = self._desk.assistant(), filters.filters() if filters else None
        answers: list[Answer] = []
        for asked in (*history, question):
            answers.append(assistant.ask(asked, answers, narrowed))
        return self._desk.labelled(answers[-1], assistant).to_json()

    def summarize(self, paper: PaperName) -> Json:
        """Summarise a paper's problem, method and results, each with its quote."""
        assistant = self._desk.assistant()
        return self._desk.labelled(assistant.summarize(paper), assistant).to_json()

    def check(self, claim: str, paper: PaperName) -> Json:
        """Say whether a paper's abstract supports a claim, and quote the closest passage."""
        return self._desk.assistant().check(claim, paper).to_json()

    def all(self) -> list[Any]:
        return [self.search, self.ask, self.summarize, self.check]
