"""Tells a document's format from its content, and hands it to that reader."""

from collections.abc import Iterator

from citewell.ingest.documents import Document
from citewell.ingest.readers import json_files, listing
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError

SUFFIXES = frozenset({".txt", ".json", ".jsonl", ".ndjson"})


def read_document(
    document: Document, abstract_column: str | None = None
) -> Iterator[Record | Skipped]:
    """The records of a document in any known format."""
    if not document.head.strip():
        raise InputError("it is empty")
    if document.head.lstrip().startswith("{") or document.suffix == ".jsonl":
        yield from json_files.read(document, abstract_column)
    else:
        yield from listing.read(document)
