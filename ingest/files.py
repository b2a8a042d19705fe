"""Paths become records: folders are walked, and each failure to read gets its cause."""

import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from citewell.ingest.documents import Document
from citewell.ingest.readers.formats import SUFFIXES, read_document
from citewell.ingest.records import Record, Skipped
from citewell.ingest.report import AddReport
from citewell.rag.errors import InputError

STANDARD_INPUT = "-"


def files_under(path: Path, report: AddReport) -> Iterator[Path]:
    """A file itself, or the files in a folder's tree that are named like papers, in order."""
    if str(path) == STANDARD_INPUT or not os.path.isdir(path):  # noqa: PTH112 (never raises)
        yield path
        return

    def refuse(error: OSError) -> None:
        report.unreadable.append(Skipped(display_name(error.filename), _system_cause(error)))

    found = False
    for folder, folders, names in os.walk(path, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        for name in sorted(name for name in names if not name.startswith((".", "~$"))):
            file = Path(folder, name)
            if Path(name.lower().removesuffix(".gz")).suffix in SUFFIXES and file.is_file():
                found = True
                yield file
            else:
                reason = "not named like a file of papers; to read it anyway, add it by name"
                report.skipped.append(Skipped(display_name(file), reason))
    if not found:
        report.unreadable.append(Skipped(display_name(path), "the folder holds no file of papers"))


def display_name(path: str | Path) -> str:
    """The path as text that can be printed and stored, whatever bytes its name holds."""
    name = os.fsencode(path).decode(errors="replace")
    return "standard input" if name == STANDARD_INPUT else name


def read_file(path: Path, abstract_column: str | None = None) -> Iterator[Record | Skipped]:
    """The records of one file. Raises InputError at the point where it cannot be read on."""
    try:
        with _open(path) as stream:
            yield from read_document(Document(display_name(path), stream), abstract_column)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError("the gzip file is cut short or damaged") from error
    except UnicodeError as error:
        raise InputError("its text is damaged or mixes encodings; save it as UTF-8") from error
    except OSError as error:
        raise InputError(_system_cause(error)) from error


def read_text(name: str, text: str) -> Iterator[Record | Skipped]:
    """The records of pasted text, in any text format."""
    return read_document(Document(name, io.BytesIO(text.encode("utf-8-sig", "replace"))))


def _open(path: Path) -> IO[bytes]:
    if str(path) == STANDARD_INPUT:
        return _seekable_copy(sys.stdin.buffer)
    if path.is_fifo():
        with path.open("rb") as pipe:
            return _seekable_copy(pipe)
    return path.open("rb")


def _seekable_copy(pipe: IO[bytes]) -> IO[bytes]:
    copy = tempfile.TemporaryFile()  # noqa: SIM115 (the caller closes it)
    shutil.copyfileobj(pipe, copy)
    return copy


def _system_cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
