"""Search by meaning: Chroma proposes papers, and their stored vectors score them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from filelock import Timeout

from citewell.rag.library.chroma import Chroma
from citewell.rag.library.derived import DerivedIndex
from citewell.rag.library.store import Mark, Store
from citewell.rag.models.network import Floats
from citewell.rag.progress import Progress
from citewell.rag.settings import Settings

_FEW_ENTRIES = 4000  # up to this many, scoring them all beats asking Chroma for enough to sift
_PATIENCE = 2.0  # seconds to wait for another process to finish with Chroma
_PAGE = 2000
_DEEPEST = 5000


class VectorIndex(DerivedIndex[Chroma]):
    name = "vectors"

    def __init__(
        self, folder: Path, store: Store, settings: Settings, writer_is_busy: Callable[[], bool]
    ) -> None:
        # Each embedder's fingerprint names its own collection, so only the place is left to note.
        place = f"{settings.chroma_url} {settings.chroma_tenant} {settings.chroma_database}"
        super().__init__(folder, store, place, writer_is_busy)
        self._settings = settings

    def nearest(
        self,
        embedder: str,
        query: Floats,
        limit: int,
        among: Sequence[int] | None,
        progress: Progress,
    ) -> list[int]:
        """About `limit` entries with a chunk close to the query."""
        if among is None or len(among) > _FEW_ENTRIES:
            share = 1 if among is None else len(among) / self._store.count()
            depth = min(int(2 * limit / share), _DEEPEST)
            with suppress(Timeout):
                ids = self.read(
                    lambda chroma: chroma.call(
                        embedder, "query", query_embeddings=query[None], n_results=depth, include=[]
                    )["ids"][0],
                    progress,
                    _PATIENCE,
                )
                found = list(dict.fromkeys(int(name.partition(":")[0]) for name in ids))
                if among is None:
                    return found[:limit]
                wanted = set(among)
                # A filter that shuts out the query's whole neighbourhood is scored exactly.
                if kept := [entry for entry in found if entry in wanted]:
                    return kept[:limit]
        entries = self._store.embedded_by(embedder) if among is None else among
        scores = self.similarities(embedder, query, entries)
        return sorted(scores, key=scores.__getitem__, reverse=True)[:limit]

    def similarities(
        self, embedder: str, query: Floats, entries: Sequence[int]
    ) -> dict[int, float]:
        """The cosine between the query and each paper."""
        scores: dict[int, float] = {}
        for start in range(0, len(entries), _PAGE):
            found, centres = self.centres(embedder, entries[start : start + _PAGE])
            if found:
                scores |= zip(found, np.einsum("ij,j", centres, query).tolist(), strict=True)
        return scores

    def centres(self, embedder: str, entries: Sequence[int]) -> tuple[list[int], Floats]:
        """The mean of each paper's chunks, which ranks papers better than its best chunk does."""
        found, counts, rows = self._store.vectors(embedder, entries)
        sums = np.add.reduceat(rows, _firsts(counts)) if found else rows
        return found, sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def is_whole(self) -> bool:
        """Whether Chroma holds exactly the stored vectors. Its count alone hides losses."""

        def compare(chroma: Chroma) -> bool:
            expected = 0
            for embedder in self._store.embedders():
                for ids, _ in self._batches(chroma, embedder, self._store.embedded_by(embedder)):
                    expected += len(ids)
                    held = chroma.call(embedder, "get", ids=ids, include=["embeddings"])
                    if len(held["embeddings"]) != len(ids):
                        return False
            return chroma.count() == expected

        return self.passes(compare)

    def _open(self, build: str) -> Chroma:
        return Chroma(self._settings, self._folder / build, build)

    def _close(self, handle: Chroma) -> None:
        handle.close()

    def _discard(self, build: str) -> None:
        if self._settings.chroma_url:
            self._open(build).drop()

    def _apply(self, handle: Chroma, since: Mark, until: Mark, progress: Progress) -> None:
        retired: dict[str, list[str]] = {}
        for entry, embedder, chunks in self._store.retired_between(since, until):
            retired.setdefault(embedder, []).extend(_chunk_ids([entry], [chunks]))
        for embedder, ids in retired.items():
            for start in range(0, len(ids), handle.batch_size):
                handle.call(embedder, "delete", ids=ids[start : start + handle.batch_size])
        entries = self._store.entries_between(since, until)
        for start in range(0, len(entries), _PAGE):
            page = entries[start : start + _PAGE]
            for embedder in self._store.embedders():
                for ids, rows in self._batches(handle, embedder, page):
                    handle.call(embedder, "upsert", ids=ids, embeddings=rows)
            progress.advance("Indexing vectors", start + len(page), len(entries))

    def _batches(
        self, chroma: Chroma, embedder: str, entries: Sequence[int]
    ) -> Iterable[tuple[list[str], Floats]]:
        for start in range(0, len(entries), _PAGE):
            found, counts, rows = self._store.vectors(embedder, entries[start : start + _PAGE])
            ids = _chunk_ids(found, counts)
            for first in range(0, len(ids), chroma.batch_size):
                batch = slice(first, first + chroma.batch_size)
                yield ids[batch], rows[batch]

    def _signature(self, handle: Chroma) -> str:
        return str(handle.count())

    def _files(self, build: str) -> Iterable[Path]:
        # Until Chroma first saves a segment, it rewrites that segment's files at every opening.
        saved = (self._folder / build).glob("*/index_metadata.pickle")
        return [path for marker in saved for path in marker.parent.iterdir()]


def _firsts(counts: list[int]) -> list[int]:
    return [0, *np.cumsum(counts[:-1]).tolist()]


def _chunk_ids(entries: Sequence[int], counts: Sequence[int]) -> list[str]:
    pairs = zip(entries, counts, strict=True)
    return [f"{entry}:{chunk}" for entry, count in pairs for chunk in range(count)]
