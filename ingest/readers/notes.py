"""Fields that a format has no place for, carried as `Label: value` lines in its note."""

import re
from dataclasses import replace
from typing import Any

from citewell.ingest.records import Record
from citewell.rag.records import Paper

# Zotero writes an arXiv id in the same way.
_LABELS = {"id": "Citewell ID", "area": "Area", "subarea": "Subarea", "arxiv_id": "arXiv"}


def note_lines(paper: Paper) -> list[str]:
    values = {label: getattr(paper, field) for field, label in _LABELS.items()}
    return [f"{label}: {value}" for label, value in values.items() if value]


def with_note(record: Record, note: str) -> Record:
    """`record` with the fields that `note` labels."""
    found: dict[str, Any] = {
        field: match[1].strip()
        for field, label in _LABELS.items()
        if (match := re.search(rf"^{label}: *(\S.*)", note, re.MULTILINE))
    }
    return replace(record, **found)
