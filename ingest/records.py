"""What a reader finds in a file, before any cleaning."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One entry of a file or service. Text is as it arrived, and empty where it is missing."""

    source: str  # the file and the place in it
    abstract: str = ""
    title: str = ""
    authors: tuple[str, ...] = ()  # given names first; a last "et al." marks a list cut short
    id: str = ""  # set only where the input's own id should become the paper's
    area: str = ""
    subarea: str = ""
    venue: str = ""
    date: str = ""  # any text that holds the year
    doi: str = ""
    arxiv_id: str = ""
    url: str = ""
    tex: bool = False  # bare braces are TeX grouping, as in BibTeX


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record or file that did not go in, and why."""

    source: str
    reason: str

    def to_json(self) -> dict[str, str]:
        return {"source": self.source, "reason": self.reason}
