"""The way from files into a library: read, clean, identify, merge, put."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from citewell.ingest.backlog import Backlog
from citewell.ingest.files import display_name, files_under, read_file, read_text
from citewell.ingest.intake import Intake
from citewell.ingest.papers import to_paper
from citewell.ingest.records import Record, Skipped
from citewell.ingest.report import AddReport
from citewell.rag import Library
from citewell.rag.errors import InputError
from citewell.rag.progress import SILENT, Progress
from citewell.rag.records import Paper

AnyPath = str | os.PathLike[str]
_Input = tuple[str, Iterator[Record | Skipped]]


def add(
    library: Library,
    paths: AnyPath | Iterable[AnyPath],
    *,
    venue: str | None = None,
    year: int | None = None,
    abstract_column: str | None = None,
    progress: Progress = SILENT,
) -> AddReport:
    """Adds the papers in files and folders; "-" is standard input.

    A bad record or an unreadable file is named in the report, and the rest go in. `venue` and
    `year` fill those in where the input lacks them.
    """
    report = AddReport()
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    files = [file for path in given for file in files_under(Path(path), report)]
    inputs = [(display_name(file), read_file(file, abstract_column)) for file in files]
    return _add(library, inputs, report, venue, year, progress)


def add_text(
    library: Library,
    text: str,
    *,
    name: str = "pasted text",
    venue: str | None = None,
    year: int | None = None,
    progress: Progress = SILENT,
) -> AddReport:
    """Adds a pasted listing, or text in any other format that `add` reads."""
    return _add(library, [(name, read_text(name, text))], AddReport(), venue, year, progress)


def read_papers(path: AnyPath, *, abstract_column: str | None = None) -> Iterator[Paper | Skipped]:
    """Each record of one file, cleaned but not merged. Raises InputError if it is unreadable."""
    try:
        for record in read_file(Path(path), abstract_column):
            yield to_paper(record) if isinstance(record, Record) else record
    except InputError as error:
        raise InputError(f"Cannot read {display_name(Path(path))}: {error}") from error


def _add(
    library: Library,
    inputs: list[_Input],
    report: AddReport,
    venue: str | None,
    year: int | None,
    progress: Progress,
) -> AddReport:
    with tempfile.TemporaryFile() as scratch:
        backlog = Backlog(scratch)
        for name, records in inputs:
            for record in _readable(name, records, report, progress):
                backlog.append(record)
                progress.advance("Reading records", len(backlog), None)
        if not backlog:
            return report
        progress.advance("Reading records", len(backlog), len(backlog))
        with library.writing(progress) as batch:
            intake = Intake(batch, report, venue, year)
            progress.advance("Adding papers", 0, len(backlog))
            # Only the last record with an id revises its paper, or two would undo each other.
            for done, (record, is_last) in enumerate(backlog.drain(), 1):
                intake.take(record, may_revise=is_last)
                progress.advance("Adding papers", done, len(backlog))
    return report


def _readable(
    name: str, records: Iterator[Record | Skipped], report: AddReport, progress: Progress
) -> Iterator[Record]:
    record = None
    try:
        for record in records:
            if isinstance(record, Skipped):
                report.skipped.append(record)
            else:
                yield record
    except InputError as error:
        report.unreadable.append(Skipped(name, str(error)))
    else:
        if record is None:
            progress.note(f"There are no records in {name}.")
