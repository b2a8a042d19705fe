"""The figures in a text, read so that `71-fold`, `71 ×` and `71 times` are one."""

import re
from dataclasses import dataclass
from typing import Literal

Unit = Literal["percent", "times", "plain"]
Hedge = Literal["about", "over", "under"]

_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_WORDS = {word: value for value, word in enumerate(_COUNTING.split())}
_WORDS |= {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "b": 1e9, "billion": 1e9}
_SCALES |= {"hundred": 1e2, "t": 1e12, "trillion": 1e12, "万": 1e4, "亿": 1e8}
_QUANTITY = re.compile(
    rf"""(?<![A-Za-z0-9_.^/])(?:(?<![A-Za-z][-‑])|(?<=\d[xX]-))(?<!\d,)
    (?:(?P<digits>\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)
      |(?i:(?P<word>{"|".join(_WORDS)}|a(?=\ (?:hundred|thousand|[mb]illion)))|(?P<twice>twice)))
    (?:[\ -]?(?P<scale>hundred|thousand|million|billion|trillion|[kKMBT](?![A-Za-z])|[万亿]))?
    (?:(?P<percent>\ ?(?:%|％|per\ ?cent(?:age)?))|(?P<times>[\ -]?(?:×|[xX]\b|fold|times|倍))
      |(?:(?<=\d)(?:st|nd|rd|th|ms|[KMGT]B|s|pp))?(?![A-Za-z0-9_]|\.\d|-[A-Z]{{2}}))""",
    re.VERBOSE,
)
_HEDGES: dict[Hedge, re.Pattern[str]] = {
    "about": re.compile(r"(?:about|around|roughly|approximately|nearly|almost|close to|[~≈∼]) ?$"),
    "over": re.compile(r"(?:over|above|more than|at least|exceed\w*|greater than|[>≥]) ?$"),
    "under": re.compile(r"(?:under|below|less than|fewer than|at most|within|[<≤]) ?$"),
}
_NOT_A_FIGURE = re.compile(r"https?://\S+|\(\d\)|(?<=\s)\d\)(?=\s)")
_RANGE = re.compile(r"\s*(?:[-–—~]+|to|and)\s*")
_LEEWAY = 0.12  # how far a hedged figure may lie from the real one


@dataclass(frozen=True, slots=True)
class Quantity:
    text: str
    start: int
    end: int
    value: float
    step: float  # the size of its last digit
    unit: Unit
    hedge: Hedge | None

    def fits(self, source: "Quantity") -> bool:
        """Whether this is an honest way to report the figure `source`."""
        if {self.unit, source.unit} == {"percent", "times"}:
            return False
        value = source.value
        if (self.unit, source.unit) == ("percent", "plain") and 0 < value < 1 < self.value:
            value *= 100
        gap = value - self.value
        if abs(gap) < 1e-9 * max(1, value):
            return {self.hedge, source.hedge} != {"over", "under"}
        near = abs(gap) <= _LEEWAY * value
        if self.hedge == "over":
            return near and gap > 0
        if self.hedge == "under":
            return near and gap < 0
        if self.hedge == "about":
            zeros = len(str(round(self.value))) - len(str(round(self.value)).rstrip("0"))
            step = self.step if self.step < 1 else max(self.step, 10**zeros)
            return near and abs(gap) <= step / 2 + 1e-9
        return False


def quantities(text: str) -> list[Quantity]:
    """The figures in order. Digits inside a name (`GPT-2`), a link or a list marker are none."""
    masked = _NOT_A_FIGURE.sub(lambda match: " " * len(match.group()), text)
    matches = list(_QUANTITY.finditer(masked))
    found = []
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        unit = _unit(match)
        if unit == "plain" and following and _RANGE.fullmatch(text, match.end(), following.start()):
            unit = _unit(following)  # the 18 of "18-24%"
        digits = (match["digits"] or "").replace(",", "")
        spelt = 2 if match["twice"] else _WORDS.get((match["word"] or "").lower(), 1)
        scale = _SCALES.get((match["scale"] or "").lower(), 1)
        before = text[max(0, match.start() - 16) : match.start()].lower()
        found.append(
            Quantity(
                text=match.group().strip(),
                start=match.start(),
                end=match.end(),
                value=(float(digits) if digits else spelt) * scale,
                step=10 ** -len(digits.partition(".")[2]) * scale,
                unit=unit,
                hedge=next((name for name, words in _HEDGES.items() if words.search(before)), None),
            )
        )
    return found


def figures(text: str) -> list[Quantity]:
    """The quantities that claim something: "one of" and "zero-shot" do not."""
    return [found for found in quantities(text) if found.text.lower() not in ("one", "zero")]


def _unit(match: re.Match[str]) -> Unit:
    return (
        "percent" if match["percent"] else "times" if match["times"] or match["twice"] else "plain"
    )
