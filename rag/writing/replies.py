"""Reads a model's streamed reply as claims, each with the passage numbers that it marked."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from langchain_core.messages import BaseMessage

from citewell.rag.answers import Draft
from citewell.rag.text.sentences import sentence_spans

_NUMBERS = r"\d{1,4}(?:\s*[-–,，;、]\s*\d{1,4})*"
_MARKER = re.compile(
    rf"\s*(?:\[\^?({_NUMBERS})\](?:\([^\s()]*\))?|[【［]({_NUMBERS})(?:†[^】]*)?[】］])"
)
_MARKERS_AFTER_STOP = re.compile(
    rf"([.!?。！？])((?:[ \t]*(?:\[{_NUMBERS}\]|[【［]{_NUMBERS}[】］]))+)"
)
_THINKING = re.compile(r"^.*</think>|<think>.*$", re.DOTALL)
_DECORATION = re.compile(r"^\s*(?:#{1,6}|[-*•]|\d{1,2}[.)])\s+|\*\*|`")
_HEADING = re.compile(r"\s*(?:#{1,6} .*|\*\*[^*]+\*\*:?)\s*")
_FINISHED = re.compile(r"""[.!?。！？]["'”’)]*$""")
_COUNTERPART = "||"
_LONGEST_RANGE = 20
_LONGEST_REPLY = 20_000  # characters


@dataclass(frozen=True, slots=True)
class Claim:
    text: str  # without its markers
    marked: tuple[int, ...] = ()  # the passages that it cites, counted from 1
    english: str | None = None  # what a Chinese sentence is checked through
    heading: bool = False
    cut_off: bool = False


def read_reply(pieces: Iterable[BaseMessage], bilingual: bool = False) -> Iterator[Draft | Claim]:
    """A claim as each sentence ends, and drafts of the sentence under way."""
    raw, given, finish = "", 0, None
    for piece in pieces:
        raw += piece.text
        finish = piece.response_metadata.get("finish_reason") or finish
        if raw.count("</think>") > raw[: -len(piece.text) or None].count("</think>"):
            given = 0  # some templates send no opening tag, so all before this was thinking
        units = _units(raw, bilingual)
        # A marker may still arrive for the last sentence, until words of the next one do.
        waiting = 1 if units and re.search(r"[^\W\d]{2}", units[-1]) else 2
        for unit in units[given : max(len(units) - waiting, 0)]:
            given += 1
            yield parse_claim(unit)
        if piece.text and given < len(units):
            yield Draft(parse_claim(" ".join(units[given:])).text)
        if len(raw) > _LONGEST_REPLY:
            break
    units = _units(raw, bilingual)[given:]
    for place, unit in enumerate(units, 1):
        yield parse_claim(unit, maybe_cut=place == len(units) and finish != "stop")


def parse_claim(unit: str, maybe_cut: bool = False) -> Claim:
    marked = [number for marker in _MARKER.finditer(unit) for number in _marked(marker)]
    plain = _DECORATION.sub("", _MARKER.sub("", unit))
    shown, _, english = (" ".join(part.split()) for part in plain.partition(_COUNTERPART))
    return Claim(
        text=shown,
        marked=tuple(dict.fromkeys(marked)),
        english=english or None,
        heading=bool(_HEADING.fullmatch(unit)),
        cut_off=maybe_cut and not _FINISHED.search(english or shown),
    )


def without_thinking(reply: str) -> str:
    return _THINKING.sub("", reply).strip()


def _units(raw: str, bilingual: bool) -> list[str]:
    text = _MARKERS_AFTER_STOP.sub(r"\2\1", without_thinking(raw))
    if "<think>".startswith(text):
        return []
    units = []
    for line in text.splitlines():
        if (bilingual and _COUNTERPART in line) or _HEADING.fullmatch(line):
            units.append(line)
        else:
            units += [line[start:end] for start, end in sentence_spans(line)]
    return [unit for unit in units if unit.strip()]


def _marked(marker: re.Match[str]) -> Iterator[int]:
    for first, last in re.findall(r"(\d+)(?:\s*[-–]\s*(\d+))?", marker[1] or marker[2]):
        yield from range(int(first), max(int(first), int(last or 0)) + 1)[:_LONGEST_RANGE]
