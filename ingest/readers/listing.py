"""Result pages of paper-search sites, saved as text.

Each paper is an optional area line and title line, an author line, then the abstract.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from citewell.ingest.authors import ET_AL, PARTICLES, given_first
from citewell.ingest.documents import Document
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError
from citewell.rag.text.words import STOPWORDS, has_chinese

_PAGE_HEADING = "论文检索"
_AREA_MARK = re.compile(r"\s[·•・]\s")
_SEPARATOR = re.compile(r"\s*[,，、;；]\s*(?:and )?| and | & ")
_MORE = re.compile(r"[\s,，]{0,3}(?:等|et al\.?)$")
_SENTENCE_END = re.compile(r"[.!?。！？…][\"'”’)*]*$")
_LABEL = re.compile(r"(title|标题|题目|authors?|作者|abstract|摘要)\s*[:：]\s*", re.IGNORECASE)
_NAME_WORDS = frozenset(
    {"a", "an", "do", "he", "i", "s", "t", "so", "to", "you", "no", "may", "will"}
)
_TITLE_WORDS = (STOPWORDS - _NAME_WORDS - PARTICLES) | {"using", "towards", "learning", "models"}
# An area with no subarea looks like a short title, so the conferences' own areas are listed.
_AREAS = frozenset(
    {"applications", "deep learning", "general machine learning", "optimization", "theory"}
    | {"probabilistic methods", "reinforcement learning", "social aspects"}
)
_LONGEST_TITLE = 250
_LONGEST_AREA_WORDS = 4
_WRAPPED_WIDTHS = range(50, 140)


class _Kind(Enum):
    AREA = auto()
    AUTHORS = auto()
    HEADING = auto()  # a title, or an area that is not known
    PROSE = auto()


@dataclass(slots=True)
class _Line:
    number: int
    text: str
    kind: _Kind


def read(document: Document) -> Iterator[Record | Skipped]:
    # The opening is tried first, so that a large file of other text is refused at once.
    opening = _parse(document.head)
    if not any({_Kind.AUTHORS, _Kind.PROSE} <= {line.kind for line in entry} for entry in opening):
        raise InputError(
            "it is in no format that Citewell reads. In a plain listing, each paper is a line of "
            "authors and then its abstract"
        )
    entries = _parse(document.text())
    titled = sum(any(line.kind is _Kind.HEADING for line in entry) for entry in entries)
    has_areas = any(line.kind is _Kind.AREA for entry in entries for line in entry)
    for entry in entries:
        source = f"{document.name}, line {entry[0].number}"
        yield _record(source, entry, short_is_area=has_areas and titled * 2 < len(entries))


def _parse(text: str) -> list[list[_Line]]:
    lines = _unwrapped(text)
    areas = _AREAS | {_area(line.text)[0].lower() for line in lines if line.kind is _Kind.AREA}
    _settle(lines, areas)
    return _entries(lines)


def _unwrapped(text: str) -> list[_Line]:
    """The lines that hold something, with those that were wrapped joined again."""
    lines: list[_Line] = []
    previous = ""
    for number, raw in enumerate(text.split("\n"), 1):
        # Pages that were joined without a line end have the next heading on the last line.
        content = raw.strip().strip("\ufeff").removesuffix(_PAGE_HEADING).strip()
        if any(map(str.isalnum, content)):
            line = _Line(number, content, _kind(content))
            if previous and _continues(previous, lines[-1], line):
                lines[-1].text += f" {content}"
                if lines[-1].kind is not _Kind.PROSE:
                    lines[-1].kind = _kind(lines[-1].text)
            else:
                lines.append(line)
            previous = content
        else:
            previous = ""
    return lines


def _continues(previous: str, above: _Line, line: _Line) -> bool:
    if len(previous) not in _WRAPPED_WIDTHS or _LABEL.match(line.text) or line.kind is _Kind.AREA:
        return False
    if len(line.text) >= _WRAPPED_WIDTHS.stop:
        return False
    if above.kind is _Kind.AUTHORS:
        return line.kind is _Kind.AUTHORS and previous.count(",") > 2
    if above.kind is _Kind.AREA or _SENTENCE_END.search(previous):
        return False
    return above.kind is _Kind.PROSE or line.kind is not _Kind.AUTHORS


def _kind(text: str) -> _Kind:
    if label := _LABEL.match(text):
        name = label[1].lower()
        if name in ("abstract", "摘要"):
            return _Kind.PROSE
        return _Kind.AUTHORS if name in ("author", "authors", "作者") else _Kind.HEADING
    if len(text) <= _LONGEST_TITLE and _AREA_MARK.search(text) and not _SENTENCE_END.search(text):
        return _Kind.AREA
    if text.lower() in _AREAS:
        return _Kind.AREA
    if _is_byline(text):
        return _Kind.AUTHORS
    is_prose = len(text) > _LONGEST_TITLE or _SENTENCE_END.search(text)
    return _Kind.PROSE if is_prose else _Kind.HEADING


def _is_byline(text: str) -> bool:
    if len(text) > _LONGEST_TITLE and _SENTENCE_END.search(text) and not _MORE.search(text):
        return False
    names = _SEPARATOR.split(_MORE.sub("", text).rstrip(",，"))
    if len(names) == 1:
        return _is_name(names[0]) and _is_one_name(names[0])
    # Some names read like words ("Or", "In", "Can"), so a list of the right shape needs fewer.
    well_shaped = all(2 <= len(name.split()) <= 4 and name[0].isupper() for name in names)
    share = 0.5 if well_shaped and "," in text and not re.search(r"[:?]|[a-z]{3}\.$", text) else 0.8
    return sum(map(_is_name, names)) >= share * len(names)


def _is_name(text: str) -> bool:
    if has_chinese(text) and not re.search("[A-Za-z]", text):
        return len(text.replace(" ", "")) <= 4 or "·" in text
    words = text.split()
    if not 0 < len(words) <= 6 or re.search(r"[:：?!=$。]|[a-z]{3}\.|\d", text):
        return False
    lower = sum(word.islower() and word not in PARTICLES for word in words)
    return (lower == 0 or len(words) <= 3) and not _TITLE_WORDS.intersection(map(str.lower, words))


def _is_one_name(text: str) -> bool:
    return " " in text or has_chinese(text)


def _settle(lines: list[_Line], areas: frozenset[str]) -> None:
    """Decides by their neighbours the lines that could be two things."""
    for line in lines:
        if line.text.lower() in areas:
            line.kind = _Kind.AREA
    for above, line, below in _neighbours(lines):
        is_last = below is None or below.kind is not _Kind.AUTHORS
        if line.kind is _Kind.HEADING and above and above.kind is _Kind.AUTHORS and is_last:
            line.kind = _Kind.PROSE  # an abstract without its last full stop, or a placeholder

    # A title can read like names or like a sentence. Its place is above a paper's authors.
    rest = [line for line in lines if line.kind is not _Kind.AREA]
    bylines = {
        line.number
        for _, line, below in _neighbours(rest)
        if line.kind is _Kind.AUTHORS and below and below.kind is _Kind.PROSE
    }
    candidates = [
        (above, line)
        for above, line, below in _neighbours(rest)
        if below and below.number in bylines
        if line.kind is _Kind.AUTHORS or len(line.text) <= _LONGEST_TITLE
        if not (line.kind is _Kind.PROSE and above and above.kind is _Kind.AUTHORS)
    ]
    page_has_titles = len(candidates) > max(1, len(bylines) / 2)
    for above, line in candidates:
        if line.kind is _Kind.AUTHORS:
            names = _SEPARATOR.split(line.text)
            like_title = len(names) == 1 or not all(map(_is_one_name, names))
        else:
            like_title = above is None or line.text.endswith(("?", "？", "!"))
        if page_has_titles or like_title:
            line.kind = _Kind.HEADING


def _neighbours(lines: list[_Line]) -> Iterator[tuple[_Line | None, _Line, _Line | None]]:
    return zip([None, *lines], lines, [*lines[1:], None], strict=False)


def _entries(lines: list[_Line]) -> list[list[_Line]]:
    entries: list[list[_Line]] = []
    seen: set[_Kind] = set()
    for line in lines:
        repeats = line.kind in seen and line.kind is not _Kind.HEADING
        past_header = _Kind.AUTHORS in seen or _Kind.PROSE in seen
        opens = line.kind is not _Kind.PROSE and (past_header or repeats)
        if opens or not entries:
            entries.append([])
            seen = set()
        entries[-1].append(line)
        seen.add(line.kind)
    # Headings with nothing under them are the page's own: a footer, or a count of results.
    return [entry for entry in entries if any(line.kind is not _Kind.HEADING for line in entry)]


def _record(source: str, entry: list[_Line], *, short_is_area: bool) -> Record:
    def texts(kind: _Kind) -> list[str]:
        lines = (line.text for line in entry if line.kind is kind)
        return [text[label.end() :] if (label := _LABEL.match(text)) else text for text in lines]

    area, subarea = _area("".join(texts(_Kind.AREA)))
    headings = texts(_Kind.HEADING)
    title = headings.pop() if headings else ""
    if not area and headings and _could_be_area(headings[-1]) and entry[0].number > 1:
        area = headings[-1]
    elif not area and short_is_area and _could_be_area(title):
        area, title = title, ""
    names, cut_short = _MORE.subn("", "".join(texts(_Kind.AUTHORS)))
    authors = [given_first(name) for name in _SEPARATOR.split(names) if name]
    return Record(
        source=source,
        title=title,
        area=area,
        subarea=subarea,
        authors=(*authors, ET_AL) if cut_short else tuple(authors),
        abstract="\n".join(texts(_Kind.PROSE)),
    )


def _area(text: str) -> tuple[str, str]:
    area, *rest = _AREA_MARK.split(text, maxsplit=1)
    return area, "".join(rest)


def _could_be_area(text: str) -> bool:
    return len(text.split()) <= _LONGEST_AREA_WORDS and not re.search(r"[:：?\d]", text)
