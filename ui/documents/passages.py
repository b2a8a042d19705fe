"""Where in an abstract each citation points."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from citewell.rag import Answer, Paper, Sentence

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Marker:
    """A citation number after a sentence, and the passages of that paper behind it."""

    number: int
    quote: str
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of an abstract that lies wholly inside or outside each quote."""

    text: str
    start: int
    cited: bool


class Passages:
    def __init__(self, answer: Answer) -> None:
        self._papers, self.numbers = answer.papers, answer.numbers()
        self._quotes: dict[str, list[str]] = {}
        for sentence in answer.sentences:
            for citation in sentence.citations:
                self._quotes.setdefault(citation.paper, []).append(citation.quote)

    def paper(self, paper_id: str) -> Paper:
        return self._papers[self.numbers[paper_id] - 1]

    def markers(self, sentence: Sentence) -> list[Marker]:
        quotes: dict[str, list[str]] = {}
        for citation in sentence.citations:
            if citation.paper in self.numbers:  # mid-stream, a survey has not listed every paper
                quotes.setdefault(citation.paper, []).append(citation.quote)
        markers = (
            Marker(self.numbers[paper_id], " … ".join(own), _spans(self.paper(paper_id), own))
            for paper_id, own in quotes.items()
        )
        return sorted(markers, key=lambda marker: marker.number)

    def pieces(self, paper: Paper) -> list[Piece]:
        spans = _spans(paper, self._quotes.get(paper.id, ()))
        cuts = sorted({0, len(paper.abstract), *(edge for span in spans for edge in span)})
        return [
            Piece(paper.abstract[start:end], start, any(a <= start < b for a, b in spans))
            for start, end in pairwise(cuts)
        ]


def _spans(paper: Paper, quotes: Iterable[str]) -> tuple[Span, ...]:
    starts = ((paper.abstract.find(quote), quote) for quote in quotes)
    return tuple((start, start + len(quote)) for start, quote in starts if start >= 0)
