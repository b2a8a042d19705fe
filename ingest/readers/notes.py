"""Fields that a format has no place for, carried as `Label: value` lines in its note."""

import re

LABELS = {"id": "Citewell ID", "area": "Area", "subarea": "Subarea", "arxiv_id": "arXiv"}


def fields_in_note(note: str) -> dict[str, str]:
    """The labelled fields in a note. Zotero writes an arXiv id in the same way."""
    matches = {
        field: re.search(rf"^{label}: *(\S.*)", note, re.MULTILINE)
        for field, label in LABELS.items()
    }
    return {field: match[1].strip() for field, match in matches.items() if match}
