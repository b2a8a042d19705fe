"""Tells a document's format from its content, and hands it to that reader."""

import re
from collections.abc import Callable, Iterator

from citewell.ingest.documents import Document
from citewell.ingest.readers import (
    bibtex,
    delimited,
    html_table,
    json_files,
    listing,
    pdf,
    tagged,
    workbook,
    xml_files,
)
from citewell.ingest.readers.dialects import DIALECTS
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError

_SUFFIXES = """
.txt .bib .bibtex .ris .nbib .medline .ciw .enw .enl .net .refworks .csv .tsv .tab .xlsx .xls
.json .jsonl .ndjson .xml .atom .pdf
"""
SUFFIXES = frozenset(_SUFFIXES.split())

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(r'\A\s*\[\s*[{\]]|\A\s*\{\s*["}]|^\{ ?"', re.MULTILINE)
_HTML = re.compile(r"<(?:!doctype html|html|table|body)\b", re.IGNORECASE)
_XML = re.compile(r"\s*<(?:\?xml|!|[\w:]+[\s>])")

_Records = Iterator[Record | Skipped]


def read_document(document: Document, abstract_column: str | None = None) -> _Records:
    """The records of a document in any known format."""
    start = document.start(1024)
    if not start:
        raise InputError("it is empty")
    if start.startswith((_ZIP, _OLD_EXCEL)):
        yield from workbook.read(document, abstract_column)
    elif start.startswith(b"%PDF-") or (b"%PDF-" in start and document.suffix == ".pdf"):
        yield from pdf.read(document)
    else:
        yield from _read_text(document, abstract_column)


def _read_text(document: Document, abstract_column: str | None) -> _Records:
    head = document.head
    if not head.strip():
        raise InputError("it is empty")
    if _XML.match(head):
        if _HTML.search(head[:2000]):
            return html_table.read(document, abstract_column)
        return xml_files.read(document)

    # The sign that comes first wins: an abstract or a cell can quote another format.
    signs: list[tuple[int, Callable[[], _Records]]] = []
    if found := _JSON.search(head):
        signs.append((found.start(), lambda: json_files.read(document, abstract_column)))
    if found := bibtex.ENTRY_START.search(head):
        signs.append((found.start(), lambda: bibtex.read(document)))
    openings = [(sign.start(), one) for one in DIALECTS if (sign := one.sign.search(head))]
    if openings:
        position, dialect = min(openings, key=lambda opening: opening[0])
        signs.append((position, lambda: tagged.read(document, dialect)))
    if header := delimited.find_header(head, abstract_column):
        signs.append((header.position, lambda: delimited.read(document, abstract_column)))
    if signs:
        return min(signs, key=lambda sign: sign[0])[1]()

    if document.suffix in (".json", ".jsonl", ".ndjson"):
        return json_files.read(document, abstract_column)
    if document.suffix in (".csv", ".tsv", ".tab") or delimited.has_tab_columns(head):
        return delimited.read(document, abstract_column)
    return listing.read(document)
