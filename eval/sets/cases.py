"""The labelled cases of a set: questions to answer and claims to check."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

from citewell.rag.answers import Language
from citewell.rag.text.words import has_chinese

QuestionKind = Literal[
    "fact",
    "find",
    "multi",
    "filter",
    "metadata",
    "followup",
    "unanswerable",
    "summary",
    "survey",
    "search",
]
KINDS: tuple[str, ...] = (*get_args(QuestionKind), "claim")
RANKED_KINDS = ("fact", "find", "multi", "filter", "followup", "search")
SURVEYED_KINDS = ("multi", "survey")
Why = Literal["off_topic", "no_paper", "not_stated", "not_covered"]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_SCIFACT_LABELS = {"SUPPORT": True, "CONTRADICT": False, "NEI": False}


class _Case(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    id: Text
    lang: Language

    @model_validator(mode="before")
    @classmethod
    def _default_language(cls, given: dict[str, Any]) -> dict[str, Any]:
        text = str(given.get("question") or given.get("claim"))
        return {"lang": "zh" if has_chinese(text) else "en"} | given


class Question(_Case):
    kind: QuestionKind = "fact"
    question: Text
    history: tuple[Text, ...] = ()
    papers: tuple[Text, ...] = ()
    grades: tuple[int, ...] = ()  # how relevant each of `papers` is; 1 unless given
    facts: tuple[tuple[Text, ...], ...] = ()  # the accepted spellings of each fact
    count: int | None = None
    answerable: bool = True
    why: Why | None = None

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, given: dict[str, Any]) -> dict[str, Any]:
        given = dict(given)
        if isinstance(facts := given.get("facts"), list):
            given["facts"] = [fact if isinstance(fact, list | tuple) else [fact] for fact in facts]
        refusal = given.get("why") or given.get("kind") == "unanswerable"
        if refusal or given.get("answerable") is False:
            given |= {"kind": "unanswerable", "answerable": False}
        return given

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if self.grades and len(self.grades) != len(self.papers):
            raise ValueError("grades needs one number for each of papers")
        if not all(self.facts):
            raise ValueError("each of facts needs a spelling")
        return self

    @property
    def text(self) -> str:
        return self.question

    @property
    def labelled(self) -> bool:
        return bool(self.papers or self.facts or self.count is not None or not self.answerable)

    @property
    def relevance(self) -> dict[str, int]:
        return dict(zip(self.papers, self.grades or [1] * len(self.papers), strict=True))


class Claim(_Case):
    """A sentence about a library's `paper`, or about the `abstract` that it brings along."""

    claim: Text
    supported: bool
    paper: Text | None = None
    title: str | None = None
    abstract: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _accept_scifact(cls, given: dict[str, Any]) -> dict[str, Any]:
        implied: dict[str, Any] = {}
        if (label := str(given.get("label"))) in _SCIFACT_LABELS:
            implied["supported"] = _SCIFACT_LABELS[label]
        if isinstance(sentences := given.get("sentences"), list):
            implied["abstract"] = " ".join(str(sentence).strip() for sentence in sentences)
        return implied | given

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if not (self.paper or self.abstract):
            raise ValueError("a claim needs a paper or an abstract")
        return self

    @property
    def kind(self) -> str:
        return "claim"

    @property
    def text(self) -> str:
        return self.claim


Case = Question | Claim
