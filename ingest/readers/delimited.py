"""CSV and TSV with any common separator, streamed."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from citewell.ingest import limits
from citewell.ingest.documents import Document
from citewell.ingest.readers.table import HEADER_ROWS, Row, header_score, read_rows
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError

_SEPARATORS = ",\t;|"
_LONGEST_HEADER = 50_000
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')


class Header(NamedTuple):
    position: int
    separator: str
    width: int


def find_header(head: str, abstract_column: str | None) -> Header | None:
    """The early line that names most of a paper's fields, if it names two or more."""
    best, found = 1, None
    for line in list(re.finditer(r".*\S.*", head))[:HEADER_ROWS]:
        for separator in _SEPARATORS:
            if separator in line[0] and len(line[0]) < _LONGEST_HEADER:
                cells = next(csv.reader([line[0]], delimiter=separator, skipinitialspace=True))
                if (score := header_score(cells, abstract_column)) > best:
                    best, found = score, Header(line.start(), separator, len(cells))
    return found


def has_tab_columns(head: str) -> bool:
    return all("\t" in line.strip() for line in head.strip().split("\n")[:3])


def read(document: Document, abstract_column: str | None = None) -> Iterator[Record | Skipped]:
    header = find_header(document.head, abstract_column) or _widest_line(document.head)
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    return read_rows(_rows(document, header), abstract_column)


def _widest_line(head: str) -> Header:
    """With no known names to go by, the separator is the commonest one of the first short line."""
    lines = [line for line in head.split("\n")[:HEADER_ROWS] if len(line) < 300]
    line = next((line for line in lines if any(mark in line for mark in _SEPARATORS)), "")
    if header_score([head.strip().partition("\n")[0]], None):
        return Header(0, "\x1f", 1)  # one column, whose commas are its own
    separator = max(_SEPARATORS, key=line.count)
    return Header(0, separator, line.count(separator) + 1)


def _rows(document: Document, header: Header) -> Iterator[Row]:
    numbered = enumerate(document.lines(), 1)
    title_lines = document.head.count("\n", 0, header.position)

    def following(start: int) -> Iterator[str]:
        """The further lines of a row, which the parser asks for only inside quotes."""
        size = 0
        for _, line in numbered:
            size += len(line)
            if size > limits.RECORD_CHARACTERS:
                break
            yield line
        raise InputError(f"it is cut short, or a quote that opens on line {start} never closes")

    for number, line in numbered:
        if number <= title_lines:
            continue
        cells = _unquoted_tabs(line, header.width) if header.separator == "\t" else None
        if cells is None:
            lines = chain([line], following(number))
            try:
                cells = next(csv.reader(lines, delimiter=header.separator, skipinitialspace=True))
            except csv.Error as error:
                raise InputError(f"line {number} is not a table row: {error}") from error
        if 1 < len(cells) < header.width and not line.endswith("\n"):
            raise InputError(f"it is cut short: the last row, on line {number}, lacks cells")
        yield f"{document.name}, line {number}", cells


def _unquoted_tabs(line: str, width: int) -> list[str] | None:
    """The cells of a full row in which quotes are only text, as Web of Science writes them."""
    cells = line.rstrip("\n").split("\t")
    stray = [cell for cell in cells if cell.startswith('"') and not _QUOTED.fullmatch(cell)]
    is_full = len(cells) == width or (len(cells) == width + 1 and not cells[-1])
    # A quote that opens the last cell may close on a later line.
    return cells if stray and is_full and not _QUOTED.fullmatch(f'{cells[-1]}"') else None
