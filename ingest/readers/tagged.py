"""RIS, MEDLINE, Web of Science, EndNote, RefWorks, NoteExpress and CNKI text, streamed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from citewell.ingest import limits
from citewell.ingest.authors import listed_authors, split_authors
from citewell.ingest.documents import Document
from citewell.ingest.identifiers import find_doi, find_year
from citewell.ingest.readers.dialects import Dialect
from citewell.ingest.readers.notes import with_note
from citewell.ingest.records import Record
from citewell.rag.errors import InputError
from citewell.rag.text.words import has_chinese

_DOI_LABEL = re.compile(r"\s*\[doi\].*|.*\[pii\]")


@dataclass(slots=True)
class _Entry:
    line: int
    size: int = 0
    # For each tag, the lines of each time that it occurs.
    values: defaultdict[str, list[list[str]]] = field(default_factory=lambda: defaultdict(list))


def read(document: Document, dialect: Dialect) -> Iterator[Record]:
    for entry in _entries(document, dialect):
        yield _record(f"{document.name}, line {entry.line}", entry, dialect)


def _entries(document: Document, dialect: Dialect) -> Iterator[_Entry]:
    entry: _Entry | None = None
    lines: list[str] = []
    opener = None
    after_blank = has_ends = False
    for number, raw in enumerate(document.lines(), 1):
        text = raw.replace("\xa0", " ").rstrip()
        if match := dialect.line.fullmatch(text):
            tag = match[1].strip().upper()
            if opener is None and tag in dialect.starts:
                opener = tag
            if entry and (tag == dialect.end or _opens(tag, opener, entry, dialect, after_blank)):
                yield entry
                entry, has_ends = None, has_ends or tag == dialect.end
            if entry is None and (tag in dialect.starts or not dialect.end):
                entry = _Entry(number)
            lines = [match[2].strip()]
            if entry:
                entry.values[tag].append(lines)
        elif text and entry:
            lines.append(text.strip())
        if entry:
            entry.size += len(text)
            if entry.size > limits.RECORD_CHARACTERS:
                what = f"the record at line {entry.line}"
                raise limits.too_large(what, limits.RECORD_CHARACTERS, "characters")
        after_blank = not text
    if entry and dialect.end and (has_ends or not raw.endswith("\n")):
        raise InputError(
            f"it is cut short: the record at line {entry.line} has no {dialect.end} line"
        )
    if entry:
        yield entry


def _opens(
    tag: str, opener: str | None, entry: _Entry, dialect: Dialect, after_blank: bool
) -> bool:
    """A record has one opening tag, and no blank line inside it before that tag."""
    if tag not in (opener, dialect.starts[0]):
        return False
    return tag in entry.values or (after_blank and len(entry.values) > 2)


def _record(source: str, entry: _Entry, dialect: Dialect) -> Record:
    def by_tag(name: str, joint: str = " ") -> Iterator[list[str]]:
        for tag in dialect.tags.get(name, "").split(","):
            texts = (joint.join(lines).strip() for lines in entry.values.get(tag, ()))
            if found := [text.replace("(#br)", " ") for text in texts if text]:
                yield found

    def every(name: str) -> list[str]:
        return [text for texts in by_tag(name) for text in texts]

    def first(name: str) -> str:
        return next(iter(every(name)), "")

    pmid = first("pmid")
    record = Record(
        source=source,
        title=first("title"),
        abstract="\n".join(next(by_tag("abstract"), [])),
        authors=_authors(next(by_tag("authors", ";" if dialect.name_per_line else " "), [])),
        venue=first("venue"),
        date=next(filter(find_year, every("date")), ""),
        doi=next(filter(find_doi, (_DOI_LABEL.sub("", text[:500]) for text in every("doi"))), ""),
        url=f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid.isdigit() else first("url"),
    )
    return with_note(record, "\n".join(next(by_tag("note", "\n"), [])))


def _authors(values: list[str]) -> tuple[str, ...]:
    """Most exporters repeat the tag for each name; some put all the names after one."""
    names: list[str] = []
    for value in values:
        crowded = value.count(",") > 2 or has_chinese(value)
        if re.search(r"[;；]|%A ", value) or (crowded and len(values) == 1):
            names += split_authors(value.replace("%A ", ";"))
        else:
            names.append(value)
    return listed_authors(names)
