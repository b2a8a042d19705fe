"""Finds the title, authors and abstract among the lines of a paper's first page."""

import re
import unicodedata
from dataclasses import dataclass, replace

from citewell.ingest.authors import PARTICLES
from citewell.ingest.identifiers import find_doi
from citewell.ingest.records import Record
from citewell.rag.text.words import has_chinese

_HEADING = re.compile(
    r"(?:A ?(?i:b ?s ?t ?r ?a ?c ?t)|a b s t r a c t|(?:Summary|SUMMARY)(?=$|[:.])|\[?摘\s*要\]?)"
    r"(?:\s*[:：.—–-]\s*|\s+(?=[A-Z\u3400-\u9fff])|$)"
)
_AFTER_ABSTRACT = re.compile(
    r"(?:(?:1|I)\.?\s*)?I ?ntroduction$|Key ?words?(?: and phrases)?\s*(?:[:：.—–]|$)|Index Terms"
    r"|(?-i:Keywords )|CCS Concepts|ACM Reference|Categories and Subject|关键词|©|Copyright ",
    re.IGNORECASE,
)
_INSTITUTION = re.compile(
    r"(?i:univers|institut|college|school|department|dept\b|laborator|\blabs?\b|research|cent(?:er|re)"
    r"|academy|faculty|hospital|corporation|\binc\b|\bltd\b|google|microsoft|deepmind|facebook|amazon"
    r"|science|technolog|engineering|intelligence|editors?:|received|accepted|united states"
    r"|anonymous|correspond|contribution)|\bAI\b|\bUSA\b|\d{3}|大学|学院|研究"
)
_NAME_SEPARATOR = re.compile(r"[,，;·•|&]|\band\b|\s{2,}|[\d*∗†‡§¶⋆♠♣♦♢♡]+")
_PUBLISHED = re.compile(r"Proceedings|Conference|Published|©|Copyright|Journal|Workshop|Vol\b")
# TeX's fonts draw an accent as a character of its own, before its letter.
_ACCENTS = dict(
    zip("´`ˆ˜¨˘ˇ˚˝¸", "\u0301\u0300\u0302\u0303\u0308\u0306\u030c\u030a\u030b\u0327", strict=True)
)
_LOOSE_ACCENT = re.compile(rf"([{''.join(_ACCENTS)}]) ?([A-Za-zı])")
_SHORTEST_UNHEADED = 400


@dataclass(frozen=True, slots=True)
class Line:
    """A run of text. Lengths are in points, and `top` is measured from the top of the page."""

    text: str
    unmarked: str  # without raised footnote marks
    left: float
    right: float
    top: float
    size: float
    largest: float
    font: str


def page_record(source: str, lines: list[Line]) -> Record:
    """The paper on a page in one or two columns. Its abstract is empty if none is found."""
    lines = sorted(lines, key=lambda line: (round(line.top / 3), line.left))
    heading = next((line for line in lines if _HEADING.match(line.text)), None)
    body = _under_heading(heading, lines) if heading else _unheaded(lines)
    if not body:
        return Record(source=source)
    above = [line for line in lines if line.top < (heading or body[0]).top - 3]
    title = _title(above)
    byline = [line for line in above if title and line.top > title[-1].top + 3]
    # A DOI or year in the running text belongs to some other paper.
    margins = [line.text for line in lines if line.size < body[0].size or line in above]
    stamps = " ".join(text for text in margins if _PUBLISHED.search(text))
    years = re.findall(r"(?<![\d–-])(?:19|20)\d\d(?![\d–-])", stamps)
    return Record(
        source=source,
        title=_joined([line.unmarked.rstrip("*∗†") for line in title], lines),
        authors=_authors(byline),
        abstract=_joined([line.text for line in body], lines),
        date=years[0] if years else "",
        doi=next((text for text in margins if "doi" in text.lower() and find_doi(text)), ""),
    )


def _under_heading(heading: Line, lines: list[Line]) -> list[Line]:
    rest = _HEADING.sub("", heading.text, count=1)
    if rest:
        return _paragraphs(replace(heading, text=rest), lines)
    beside = [
        line
        for line in lines
        if abs(line.top - heading.top) < 4 and 0 < line.left - heading.right < 1.5 * heading.size
    ]
    below = [line for line in lines if line.top > heading.top + 3 and _overlaps(line, heading)]
    return _paragraphs((beside or below)[0], lines) if beside or below else []


def _unheaded(lines: list[Line]) -> list[Line]:
    """A long paragraph in the upper half, set apart from the running text by its type."""
    prose = [line for line in lines if sum(map(str.islower, line.text.split())) > 6]
    first = next((line for line in prose if not _INSTITUTION.match(line.text)), None)
    if first is None or first.top > lines[-1].top / 2 or not _authors(lines[: lines.index(first)]):
        return []
    body = _paragraphs(first, lines)
    later = [line for line in prose if line.top > body[-1].top]
    set_apart = later and (later[0].font != first.font or abs(later[0].size - first.size) > 0.4)
    return body if set_apart and sum(len(line.text) for line in body) > _SHORTEST_UNHEADED else []


def _paragraphs(first: Line, lines: list[Line]) -> list[Line]:
    """`first` and what follows it in its column, up to a heading, a gap or another size."""
    body, column = [first], first
    for line in lines:
        drop = line.top - body[-1].top
        same_row = abs(drop) < 0.6 * first.size
        if same_row and 0 <= line.left - body[-1].right < 1.4 * first.size:
            body.append(line)  # a line that wide spacing broke in two
        elif drop > 0 and not same_row and _overlaps(line, column):
            ended = body[-1].text.endswith((".", "。")) or drop > 1.6 * first.size
            other_type = abs(line.size - first.size) > 0.6
            if (
                _AFTER_ABSTRACT.match(line.text)
                or drop > 2.6 * first.size
                or (ended and other_type)
            ):
                break
            if ended and line.font != first.font and re.fullmatch(r"(?:1|I)\.?(?: .*)?", line.text):
                break
            body.append(line)
        else:
            continue
        column = replace(
            column, left=min(column.left, line.left), right=max(column.right, line.right)
        )
    return body


def _overlaps(one: Line, other: Line) -> bool:
    return one.left < other.right and other.left < one.right


def _title(above: list[Line]) -> list[Line]:
    """The first run of lines in the largest type, passing over a journal's masthead."""
    wordy = [line for line in above if len(line.text) > 3]
    wordy = [line for line in wordy if not re.match(r"Journal of|Proceedings|arXiv:", line.text)]
    if not wordy:
        return []
    size = max(line.largest for line in wordy if len(line.text) > 10 or line is wordy[0])
    title: list[Line] = []
    for line in wordy:
        if abs(line.largest - size) < 0.6 and (not title or line.top - title[-1].top < 2 * size):
            title.append(line)
    return title


def _authors(byline: list[Line]) -> tuple[str, ...]:
    """The names in the type of the first line of names; affiliations are set in another."""
    names: list[str] = []
    first = None
    carried = ""
    for line in byline:
        text = re.sub(r"\{[^}]*\}\S*|\S*@\S*", "", _composed(line.unmarked))
        if _INSTITUTION.search(text):
            continue
        if first and (line.font != first.font or abs(line.size - first.size) > 0.4):
            continue
        parts = [part.strip() for part in _NAME_SEPARATOR.split(f"{carried} {text}")]
        found = [part for part in parts if _is_name(part)]
        # A name can be wrapped after its first word.
        carried = parts[-1] if found and " " not in parts[-1] and parts[-1] not in found else ""
        first = first or (line if found else None)
        names += found
    return tuple(dict.fromkeys(names))


def _is_name(text: str) -> bool:
    if has_chinese(text):
        return 2 <= len(text.replace(" ", "")) <= 4
    words = text.split()
    return 2 <= len(words) <= 5 and all(word[0].isupper() or word in PARTICLES for word in words)


def _joined(texts: list[str], page: list[Line]) -> str:
    """Joins lines. A hyphen at a line's end stays only where the page spells the word with it."""
    whole = unicodedata.normalize("NFKC", " ".join(line.text for line in page)).lower()
    joined = ""
    for text in texts:
        head, tail = re.search(r"([\w-]*\w)-$", joined[-80:]), re.match(r"\w+", text)
        if head and tail:
            hyphenated = unicodedata.normalize("NFKC", f"{head[1]}-{tail[0]}").lower()
            is_compound = hyphenated in whole or "-" in head[1] or head[1].isupper()
            joined = joined if is_compound or not tail[0].islower() else joined[:-1]
        elif joined and not (has_chinese(joined[-1]) and has_chinese(text[:1])):
            joined += " "
        joined += text
    return _composed(re.sub(r"\(cid:\d+\)", "", joined))


def _composed(text: str) -> str:
    text = _LOOSE_ACCENT.sub(lambda loose: loose[2].replace("ı", "i") + _ACCENTS[loose[1]], text)
    return unicodedata.normalize("NFC", text)
