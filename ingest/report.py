"""What an `add` or a `fetch` did."""

from dataclasses import dataclass, field
from typing import Any

from citewell.ingest.records import Skipped


@dataclass(slots=True)
class AddReport:
    """Each record read is counted once: as added, updated, unchanged or skipped."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    unreadable: list[Skipped] = field(default_factory=list)  # files or services, wholly or in part

    def to_json(self) -> dict[str, Any]:
        """The report as `--json` prints it. `skipped` also lists what was unreadable."""
        return {
            "added": self.added,
            "updated": self.updated,
            "unchanged": self.unchanged,
            "skipped": [entry.to_json() for entry in (*self.skipped, *self.unreadable)],
            "unreadable": [entry.source for entry in self.unreadable],
        }
