"""Rows of cells become records, wherever the header is and whatever the columns are called."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from citewell.ingest.authors import split_authors
from citewell.ingest.identifiers import find_year
from citewell.ingest.readers.fields import match_fields
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError

HEADER_ROWS = 50  # how far down the header is looked for
_LONGEST_NAME = 100
_COLUMNS_IN_MESSAGE = 60
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_FORMULA_GUARD = re.compile(r"^'(?='*[=+@-])")

Row = tuple[str, Sequence[str]]  # where it is, and its cells


class NoAbstractColumn(InputError):
    """The table is readable, but none of its columns is known to hold the abstract."""


def header_score(cells: Sequence[str], abstract_column: str | None) -> int:
    """How many of a paper's fields these cells name."""
    names = tuple(cell if len(cell) <= _LONGEST_NAME else "" for cell in cells)
    return len(match_fields(names, abstract_column))


def read_rows(rows: Iterable[Row], abstract_column: str | None) -> Iterator[Record | Skipped]:
    filled = (row for row in rows if any(map(str.strip, row[1])))
    top = _down_to_header(filled, abstract_column)
    if not top:
        raise NoAbstractColumn("the table is empty")

    def likeness(index: int) -> tuple[int, int]:
        return header_score(top[index][1], abstract_column), sum(map(bool, top[index][1]))

    at = max(range(len(top)), key=likeness)
    header = top[at][1]
    columns = match_fields(tuple(header), abstract_column)
    if "abstract" not in columns:
        raise NoAbstractColumn(_no_abstract_column(header, abstract_column))
    for source, cells in chain(top[at + 1 :], filled):
        if any(map(str.strip, cells[len(header) :])):
            reason = "the row has more cells than the header; a separator in a cell needs quotes"
            yield Skipped(source, reason)
        elif cells != header:
            yield _record(source, cells, columns)


def _down_to_header(rows: Iterator[Row], abstract_column: str | None) -> list[Row]:
    """The first rows. No more are read once one is plainly the header."""
    top = []
    for row in islice(rows, HEADER_ROWS):
        top.append(row)
        if header_score(row[1], abstract_column) > 2:
            break
    return top


def _no_abstract_column(header: Sequence[str], asked: str | None) -> str:
    names = [name.strip()[:_LONGEST_NAME] for name in header if name.strip()]
    listed = ", ".join(names[:_COLUMNS_IN_MESSAGE]) + (", …" * (len(names) > _COLUMNS_IN_MESSAGE))
    problem = f'no column is named "{asked}"' if asked else "no column is named like an abstract"
    return (
        f"{problem}. The columns are: {listed}. Name the right one with --abstract-column, or "
        "export again with abstracts"
    )


def _record(source: str, cells: Sequence[str], columns: dict[str, list[int]]) -> Record:
    values = {}
    for field, positions in columns.items():
        texts = (cells[position].strip() for position in positions if position < len(cells))
        text = next(filter(find_year if field == "date" else None, texts), "")
        values[field] = _FORMULA_GUARD.sub("", text)
    authors = split_authors(values.pop("authors", ""))
    return Record(source=source, authors=authors, tex=False, **values)
