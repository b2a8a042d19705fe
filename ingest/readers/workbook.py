"""Excel workbooks: every sheet that has an abstract column."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from citewell.ingest import limits
from citewell.ingest.documents import Document
from citewell.ingest.readers.table import NoAbstractColumn, Row, read_rows
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_DAMAGED = "the workbook is cut short, damaged or locked with a password"
_CELL_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]{1,3})(\d{1,10})["']""")


def read(document: Document, abstract_column: str | None = None) -> Iterator[Record | Skipped]:
    from python_calamine import CalamineError, CalamineWorkbook

    content = document.content()
    if content.startswith(b"PK"):
        _check_archive(content)
    refusals = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in book.sheet_names:
            try:
                yield from read_rows(_rows(document, book, name), abstract_column)
            except NoAbstractColumn as refusal:
                refusals.append(refusal)
    except CalamineError as error:
        raise InputError(_DAMAGED) from error
    if len(refusals) == len(book.sheet_names):
        raise max(refusals, key=lambda refusal: len(str(refusal)), default=InputError(_DAMAGED))


def _rows(document: Document, book: "CalamineWorkbook", name: str) -> Iterator[Row]:
    sheet = book.get_sheet_by_name(name)
    first_row = sheet.start[0] + 1 if sheet.start else 1
    for number, cells in enumerate(sheet.to_python(), first_row):
        texts = [
            str(cell).removesuffix(".0") if type(cell) is float else str(cell) for cell in cells
        ]
        yield f"{document.name}, sheet {name}, row {number}", texts


def _check_archive(content: bytes) -> None:
    """Refuses what would not fit in memory, before the parser lays it out."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if "xl/workbook.xml" not in archive.namelist():
                raise InputError(
                    "it is a zip archive but no Excel workbook; unpack it, or save CSV"
                )
            if sum(member.file_size for member in members) > limits.UNPACKED_WORKBOOK_BYTES:
                raise limits.too_large(
                    "the unpacked size of the workbook", limits.UNPACKED_WORKBOOK_BYTES, "bytes"
                )
            for member in members:
                if member.filename.startswith("xl/worksheets/"):
                    with archive.open(member) as sheet:
                        _check_extent(sheet.read(member.file_size))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(_DAMAGED) from error


def _check_extent(sheet: bytes) -> None:
    """A sheet is held as a full grid, so one far cell costs as much as all before it."""
    rows, widest = 0, b""
    for address in _CELL_ADDRESS.finditer(sheet):
        rows = max(rows, int(address[2]))
        widest = max(widest, address[1].upper(), key=lambda letters: (len(letters), letters))
    columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(widest)))
    if rows * columns > limits.SHEET_CELLS:
        raise limits.too_large("a sheet", limits.SHEET_CELLS, "cells")
