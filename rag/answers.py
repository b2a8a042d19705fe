"""What an assistant gives back, and the events that it streams on the way."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from citewell.rag.records import Filters, Paper

Status = Literal["answered", "no_match", "not_stated", "not_covered", "chat"]
Check = Literal["supported", "quoted", "unchecked"]
Language = Literal["en", "zh"]


@dataclass(frozen=True, slots=True)
class Citation:
    paper: str
    quote: str  # an exact substring of that paper's abstract


@dataclass(frozen=True, slots=True)
class Sentence:
    """One shown sentence. Its text holds no citation markers: those come from `citations`."""

    text: str
    check: Check
    citations: tuple[Citation, ...] = ()
    heading: str | None = None  # starts a new paragraph: "Method", a paper's label, a theme


@dataclass(frozen=True, slots=True)
class Withheld:
    text: str
    reason: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether an abstract supports a claim, with the passage that comes closest."""

    supported: bool
    quote: str | None
    reason: str | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Row:
    paper: str
    cells: tuple[Sentence | None, ...]  # None where the abstract does not state it


@dataclass(frozen=True, slots=True)
class Table:
    """A comparison: a row for each paper, a cell for each column."""

    columns: tuple[str, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    overview: tuple[Sentence, ...]
    lines: tuple[Sentence, ...]  # one for each paper of the theme, citing it


@dataclass(frozen=True, slots=True)
class YearShare:
    year: int
    papers: int
    total: int  # all the papers of that year that were searched


@dataclass(frozen=True, slots=True)
class Survey:
    """What a survey adds to its answer, whose `papers` are the ones judged relevant."""

    topic: str
    searched: int
    borderline: tuple[Paper, ...]
    themes: tuple[Theme, ...]  # empty where only a count or a trend was asked for
    years: tuple[YearShare, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """A finished reply. Earlier answers are also the history that a follow-up is read against.

    `text` is the whole reply as plain text. A richer view draws `lead`, then the first that is
    present of `survey`, `table` and `sentences`; with none of them, `papers` is a plain list.
    """

    question: str
    status: Status
    writer: str
    text: str
    lead: str = ""  # written by code, not by a model: a refusal, a count, an opening line
    sentences: tuple[Sentence, ...] = ()  # every shown sentence, a table's or survey's too
    withheld: tuple[Withheld, ...] = ()
    papers: tuple[Paper, ...] = ()  # papers[0] is [1]
    nearest: tuple[Paper, ...] = ()
    count: int | None = None
    notices: tuple[str, ...] = ()
    language: Language = "en"
    search_text: str = ""
    filters: Filters = field(default_factory=Filters)
    table: Table | None = None
    survey: Survey | None = None

    def numbers(self) -> dict[str, int]:
        """Each paper's citation number, by paper id."""
        return {paper.id: number for number, paper in enumerate(self.papers, 1)}

    def to_json(self) -> dict[str, Any]:
        """The answer as `--json` prints it."""
        result = {
            "status": self.status,
            "writer": self.writer,
            "text": self.text,
            "sentences": [asdict(sentence) for sentence in self.sentences],
            "withheld": [asdict(sentence) for sentence in self.withheld],
            "papers": [paper.to_json() for paper in self.papers],
            "nearest": [paper.to_json() for paper in self.nearest],
            "count": self.count,
            "notices": list(self.notices),
            "language": self.language,
            "search_text": self.search_text,
            "filters": self.filters.to_json(),
        }
        if self.table:
            result["table"] = asdict(self.table)
        if self.survey:
            result |= {
                "searched": self.survey.searched,
                "borderline": [paper.to_json() for paper in self.survey.borderline],
                "themes": [_theme_json(theme) for theme in self.survey.themes],
                "years": [asdict(share) for share in self.survey.years],
            }
        return result


def _theme_json(theme: Theme) -> dict[str, Any]:
    return asdict(theme) | {"papers": [line.citations[0].paper for line in theme.lines]}


@dataclass(frozen=True, slots=True)
class Found:
    """Event: the papers that the answer will draw on."""

    papers: tuple[Paper, ...]
    search_text: str
    filters: Filters


@dataclass(frozen=True, slots=True)
class Draft:
    """Event: the sentence being written, so far. It is unchecked, and replaces the last draft."""

    text: str


@dataclass(frozen=True, slots=True)
class Step:
    """Event: how far long work has got, or what it is about to do."""

    message: str
    done: int = 0
    total: int = 0


# A Sentence or a Withheld is the verdict that ends a draft. An Answer always comes last.
Event = Found | Draft | Step | Sentence | Withheld | Answer
