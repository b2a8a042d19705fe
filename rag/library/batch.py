"""Writes papers. The caller reads, and this thread stores, while earlier groups are embedded."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from citewell.rag.library.shelf import Shelf
from citewell.rag.library.store import Change
from citewell.rag.progress import SILENT
from citewell.rag.records import Paper

_GROUP = 64  # papers embedded and committed together
_GROUPS_AHEAD = 2
_INDEX_EVERY = 2000  # papers; each time, a page that is open elsewhere must reopen Chroma


class Batch:
    """Papers on their way into a library. Get one from `Library.writing`."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        # Two, so that one group is being chunked while the last keeps every core busy.
        self._embedding = ThreadPoolExecutor(2, thread_name_prefix="embedding")
        self._group: list[tuple[Change, bool]] = []
        self._in_flight: deque[Future[list[Change]]] = deque()
        self._pending: dict[str, Paper] = {}
        self._pending_keys: dict[str, list[str]] = {}
        self._unindexed = 0
        self._failed = False

    def get(self, paper_id: str) -> Paper | None:
        """The paper of that id, or the one stored under the key `id:<that id>`."""
        if found := self._pending.get(paper_id) or self._shelf.store.get(paper_id):
            return self._pending.get(found.id, found)
        aliased = self._pending_keys.get(f"id:{paper_id}")
        return self.get(aliased[0]) if aliased else None

    def find(self, keys: Iterable[str]) -> list[Paper]:
        """The papers stored under any of these identity keys, oldest first."""
        keys = list(keys)
        found = {paper.id: paper for paper in self._shelf.store.find(keys)}
        for paper_id in (holder for key in keys for holder in self._pending_keys.get(key, ())):
            found.setdefault(paper_id, self._pending[paper_id])
        return [self._pending.get(paper.id, paper) for paper in found.values()]

    def put(self, paper: Paper, keys: Iterable[str] = ()) -> None:
        """Inserts the paper or replaces the one of its id. Only new text is embedded."""
        old = self.get(paper.id)
        self._queue(paper, tuple(keys), not old or (old.id, old.text) != (paper.id, paper.text))

    def _queue(self, paper: Paper, keys: tuple[str, ...], embed: bool) -> None:
        paper = self._pending[paper.id] = replace(paper)  # a copy, so that `is` tells puts apart
        for key in keys:
            self._pending_keys.setdefault(key, []).append(paper.id)
        self._group.append((Change(paper, keys, None), embed))
        if len(self._group) >= _GROUP:
            self._flush(_GROUPS_AHEAD)

    def _flush(self, ahead: int) -> None:
        self._failed = True  # until this returns: a later group may depend on one that was lost
        if self._group:
            self._in_flight.append(self._embedding.submit(self._embedded, self._group))
            self._group = []
        while len(self._in_flight) > ahead:
            self._commit(self._in_flight.popleft().result())
        self._failed = False

    def _embedded(self, group: list[tuple[Change, bool]]) -> list[Change]:
        changes = [change for change, _ in group]
        spaces = {
            at: self._shelf.space_for(change.paper) for at, (change, new) in enumerate(group) if new
        }
        for space in set(spaces.values()):
            places = [at for at in spaces if spaces[at] is space]
            embeddings = space.embed([changes[at].paper for at in places])
            for at, embedding in zip(places, embeddings, strict=True):
                changes[at] = replace(changes[at], embedding=embedding)
        return changes

    def _commit(self, changes: list[Change]) -> None:
        self._shelf.store.save(changes)
        for change in changes:
            for key in change.keys:
                self._pending_keys[key].remove(change.paper.id)
                if not self._pending_keys[key]:
                    del self._pending_keys[key]
            if self._pending.get(change.paper.id) is change.paper:
                del self._pending[change.paper.id]
        self._unindexed += sum(change.embedding is not None for change in changes)
        if self._unindexed >= _INDEX_EVERY:
            self._shelf.update_indexes(SILENT)
            self._unindexed = 0

    def _finish(self) -> None:
        """Stores and indexes all that was put, unless storing is what went wrong."""
        try:
            if not self._failed:
                self._flush(0)
                self._shelf.update_indexes(SILENT)
        finally:
            self._embedding.shutdown(wait=False, cancel_futures=True)
