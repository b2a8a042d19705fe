"""One paper from the first page of a PDF."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from citewell.ingest import limits
from citewell.ingest.documents import Document
from citewell.ingest.readers.first_page import Line, page_record
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError

_FEWEST_CHARACTERS = 100  # a scan may carry a line of text, such as a download stamp


def read(document: Document) -> Iterator[Record | Skipped]:
    lines = _first_page(document.content(limits.PDF_BYTES))
    text = "".join(line.text for line in lines)
    if len(text) < _FEWEST_CHARACTERS or text.count("(cid:") > len(text) // 20:
        raise InputError("its first page has no text, as in a scan; run OCR on it first")
    record = page_record(f"{document.name}, page 1", lines)
    yield record if record.abstract else Skipped(record.source, "no abstract on the first page")


def _first_page(content: bytes) -> list[Line]:
    program = Path(__file__).with_name("pdf_lines.py")
    command = [sys.executable, "-P", str(program), str(limits.PDF_MEMORY_BYTES)]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=limits.PDF_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise limits.too_large("reading the first page", limits.PDF_SECONDS, "seconds") from None
    if done.returncode:
        raise InputError("the PDF is cut short or damaged")
    found = json.loads(done.stdout)
    if found == "locked":
        raise InputError("the PDF is locked with a password")
    if found == "memory":
        raise limits.too_large("the unpacked first page", limits.PDF_MEMORY_BYTES, "bytes")
    return [Line(**line) for line in found]
