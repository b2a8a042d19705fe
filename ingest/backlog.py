"""Records that have been read and wait to be added, kept on disk so that memory stays flat."""

import pickle
from collections import Counter
from collections.abc import Iterator
from typing import IO

from citewell.ingest.records import Record


class Backlog:
    """Reading everything first gives the progress bar a true total, for pipes and PDFs too."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch  # a private temporary file: no one else's bytes are unpickled
        self._size = 0
        self._ids: Counter[str] = Counter()

    def __len__(self) -> int:
        return self._size

    def append(self, record: Record) -> None:
        pickle.dump(record, self._scratch)
        self._size += 1
        self._ids[record.id] += 1

    def drain(self) -> Iterator[tuple[Record, bool]]:
        """Each record in order, and whether it is the last to carry its id."""
        self._scratch.seek(0)
        for _ in range(self._size):
            record = pickle.load(self._scratch)
            self._ids[record.id] -= 1
            yield record, self._ids[record.id] == 0
