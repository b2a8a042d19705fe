"""An answer as a file, in the format that the file's suffix names."""

from collections.abc import Callable
from pathlib import Path

from citewell.rag import Answer
from citewell.rag.errors import InputError
from citewell.ui.bibliography import bibtex
from citewell.ui.documents.markdown import markdown_text
from citewell.ui.documents.spreadsheet import csv_text
from citewell.ui.documents.standalone import html_page

_WRITERS: dict[str, Callable[[Answer], str]] = {
    ".md": markdown_text,
    ".html": html_page,
    ".bib": lambda answer: bibtex(answer.papers),
    ".csv": csv_text,
}


def document_text(answer: Answer, suffix: str) -> str:
    if suffix.lower() not in _WRITERS:
        raise InputError(f"The name must end in one of: {', '.join(_WRITERS)}.")
    return _WRITERS[suffix.lower()](answer)


def save_document(answer: Answer, path: Path) -> None:
    text = document_text(answer, path.suffix)
    try:
        path.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
