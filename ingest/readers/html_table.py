"""A table in a web page, which is what CNKI saves under an Excel name."""

from collections.abc import Iterator
from html.parser import HTMLParser

from citewell.ingest import limits
from citewell.ingest.documents import Document
from citewell.ingest.readers.table import read_rows
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError


class _Rows(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self._cell: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th") and self.rows:
            self._cell = []
            self.rows[-1].append(self._cell)
        elif tag in ("br", "p"):
            self._cell.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(data)


def read(document: Document, abstract_column: str | None = None) -> Iterator[Record | Skipped]:
    text = document.text()
    if text.count("<") > limits.XML_TAGS:
        raise limits.too_large("the page", limits.XML_TAGS, "tags")
    parser = _Rows()
    parser.feed(text)
    if not parser.rows:
        raise InputError("it is a web page with no table of papers; save the page as text")
    rows = (
        (f"{document.name}, row {number}", ["".join(cell) for cell in row])
        for number, row in enumerate(parser.rows, 1)
    )
    return read_rows(rows, abstract_column)
