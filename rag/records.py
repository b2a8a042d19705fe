"""Papers, and the ways to pick them out of a library."""

import re
from dataclasses import asdict, dataclass
from typing import Any

from citewell.rag.text.names import method_name

_CONTRACT_FIELDS = ("id", "title", "authors", "abstract", "area", "subarea", "venue", "year")
_OPENING_WORDS = 8
_OPENING_CHARACTERS = 60


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    """One paper. What its source did not give is None, never guessed."""

    id: str
    abstract: str
    title: str | None = None
    authors: tuple[str, ...] = ()
    more_authors: bool = False  # the source cut the list short with "et al."
    area: str | None = None
    subarea: str | None = None
    venue: str | None = None
    year: int | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    url: str | None = None
    original: str | None = None  # the abstract as it arrived, where cleaning changed it
    source: str | None = None  # the file and place, or the service, that it first came from
    model_summary: bool = False  # `abstract` is a model-written summary, as in the sample

    @property
    def label(self) -> str:
        """The title or, without one, the first author with the method's name or opening words."""
        if self.title:
            return self.title
        opening = " ".join(self.abstract.split()[:_OPENING_WORDS])
        if len(opening) > _OPENING_CHARACTERS:
            opening = opening[:_OPENING_CHARACTERS].rsplit(" ", 1)[0]
        subject = method_name(self.abstract) or f"{opening}…"
        if not self.authors:
            return subject
        others = " et al." if len(self.authors) > 1 or self.more_authors else ""
        return f"{self.authors[0]}{others}: {subject}"

    @property
    def link(self) -> str | None:
        """A web address that is safe to link to, from stored fields only."""
        candidates = (
            self.url,
            self.doi and f"https://doi.org/{self.doi}",
            self.arxiv_id and f"https://arxiv.org/abs/{self.arxiv_id}",
        )
        return next((url for url in candidates if url and re.fullmatch(r"https?://\S+", url)), None)

    @property
    def text(self) -> str:
        """The title and abstract, as the models read them."""
        return f"{self.title}. {self.abstract}" if self.title else self.abstract

    def to_json(self) -> dict[str, Any]:
        """The paper as `--json` prints it."""
        names = (*_CONTRACT_FIELDS, "doi", "url", "more_authors", "model_summary")
        return {name: getattr(self, name) for name in names} | {"authors": list(self.authors)}


@dataclass(frozen=True, slots=True)
class Hit:
    """A paper that a search found. Scores order one search's hits and mean nothing across two."""

    paper: Paper
    score: float

    def to_json(self) -> dict[str, Any]:
        return {"paper": self.paper.to_json(), "score": round(self.score, 4)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    """A paper must match one value of every field that is set. Case and accents are ignored."""

    venues: tuple[str, ...] = ()
    years: tuple[tuple[int, int], ...] = ()  # inclusive ranges
    authors: tuple[str, ...] = ()
    areas: tuple[str, ...] = ()  # each matches an area or a subarea

    def __bool__(self) -> bool:
        return bool(self.venues or self.years or self.authors or self.areas)

    def to_json(self) -> dict[str, Any]:
        return {name: values for name, values in asdict(self).items() if values}
