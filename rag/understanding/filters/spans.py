"""Stretches of a question that may name something, and how one is taken out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from citewell.rag.retrieval.filler import PAPERS
from citewell.rag.text.patterns import any_of
from citewell.rag.text.words import HAN

TAKEN = "\ufff9"  # stands where a venue or author was, so that what is beside it can tell
YEAR = r"(?<![\dA-Za-z.-])(?:19[5-9]\d|20[0-4]\d)(?![\dA-Za-z%]|\.\d)"
FROM = any_of(r"\b(?:in|from)(?: the)? $", "[在从] ?$")
CONJUNCTION = any_of("(?:,? (?:or|and) |, ?| ?[/、和或] ?)$")
THEN_PAPERS = any_of(
    rf" ?(?:{YEAR})?年? ?(?:(?:{PAPERS}|conference|workshop)\b|[的上中]|会议|论文)"
)
_AFTER_ANOTHER = re.compile(rf"{TAKEN}(?: ?{YEAR})?{CONJUNCTION.pattern}")
_WORD = re.compile(r"[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ0-9]*(?:[-'’](?!s\b)[A-Za-zÀ-ɏ]+)*")
_LIGHT_GAP = re.compile(r"[.,]? |[./]| & ")
_CONTEXT = 60  # characters on either side that cues are looked for in


@dataclass(frozen=True, slots=True)
class Stretch:
    text: str
    start: int
    end: int

    @property
    def typed(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.text[max(0, self.start - _CONTEXT) : self.start]

    @property
    def after(self) -> str:
        return self.text[self.end : self.end + _CONTEXT]

    @property
    def follows_another(self) -> bool:
        """Whether it is the "ACL" of "ICML or ACL"."""
        return _AFTER_ANOTHER.search(self.before) is not None

    def with_cues(
        self, before: re.Match[str] | None, after: re.Match[str] | None = None
    ) -> "Stretch":
        """Widened over the words that were matched in `before` and `after`."""
        start = self.start - (len(before[0]) if before else 0)
        return Stretch(self.text, start, self.end + (len(after[0]) if after else 0))

    def removed(self, mark: str = TAKEN) -> str:
        return self.text[: self.start] + mark + self.text[self.end :]


def word_runs(text: str, longest: int) -> Iterator[Stretch]:
    """Every run of up to `longest` words that only light punctuation parts, longest first."""
    found = list(_WORD.finditer(text))
    pairs = zip(found, found[1:], strict=False)
    joined = [bool(_LIGHT_GAP.fullmatch(text, a.end(), b.start())) for a, b in pairs]
    for size in range(longest, 0, -1):
        for at in range(len(found) - size + 1):
            if all(joined[at : at + size - 1]):
                yield Stretch(text, found[at].start(), found[at + size - 1].end())


def chinese_runs(text: str) -> Iterator[Stretch]:
    """Every run of characters that is as long as a Chinese name."""
    for run in HAN.finditer(text):
        for size in (4, 3, 2):
            yield from (
                Stretch(text, at, at + size) for at in range(run.start(), run.end() - size + 1)
            )
