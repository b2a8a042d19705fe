"""What a system did with one case, in a form that Citewell and the baseline share."""

from typing import Annotated, Self

from pydantic import BaseModel, Discriminator, Tag

from citewell.eval.sets.cases import Claim, Question

RANKING_DEPTH = 20


class Reply(BaseModel):
    status: str  # an answer's status, or the baseline's "refused", which gives no reason
    text: str
    writer: str
    papers: list[str]  # cited or listed, in order
    count: int | None = None
    quotes: int = 0
    exact_quotes: int = 0
    shown: int = 0
    withheld: list[str] = []

    @classmethod
    def failed(cls) -> Self:
        return cls(status="failed", text="", writer="", papers=[])


class Outcome(BaseModel):
    """A part is None where the system was not asked for it, and empty where it failed."""

    ranking: list[str] | None = None
    reply: Reply | None = None
    gathered: list[str] | None = None  # a survey's papers
    supported: bool | None = None  # the checker's verdict
    reason: str | None = None
    error: str | None = None
    seconds: dict[str, float] = {}
    scores: dict[str, float] = {}


def _case_tag(case: object) -> str | None:
    if isinstance(case, dict):
        return "Claim" if "claim" in case else "Question"
    return type(case).__name__


class Result(BaseModel):
    """One line of a run's `results.jsonl`."""

    case: Annotated[
        Annotated[Question, Tag("Question")] | Annotated[Claim, Tag("Claim")],
        Discriminator(_case_tag),
    ]
    outcomes: dict[str, Outcome]  # by system
