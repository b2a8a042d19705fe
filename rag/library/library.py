"""A folder of papers that can be searched."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Self

from citewell.rag.errors import InputError
from citewell.rag.library.batch import Batch
from citewell.rag.library.holdings import Holdings
from citewell.rag.library.shelf import Shelf
from citewell.rag.progress import SILENT, Progress
from citewell.rag.records import Filters, Paper
from citewell.rag.settings import Settings, default_library


class Library:
    """Opens or creates the library in `path`. Threads and processes may share one.

    `progress` hears of work that nobody asked for: a model's download, an index's repair.
    """

    def __init__(
        self,
        path: str | PathLike[str] | None = None,
        settings: Settings | None = None,
        progress: Progress = SILENT,
    ) -> None:
        self.path = Path(path or default_library()).expanduser().resolve()
        self.settings = settings or Settings.load(self.path)
        self._shelf = Shelf(self.path, self.settings, progress)

    def __len__(self) -> int:
        return self._shelf.store.count()

    def __bool__(self) -> bool:
        return True  # an empty library is still a library

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def get(self, paper_id: str) -> Paper | None:
        return self._shelf.store.get(paper_id)

    def papers(
        self, filters: Filters | None = None, *, offset: int = 0, limit: int | None = None
    ) -> Iterator[Paper]:
        """The papers that match, in the order in which they were added."""
        entries = self._shelf.selector.entries(filters or Filters())[offset:][:limit]
        for page in self._shelf.store.in_pages(entries):
            yield from page.values()

    def holdings(self, filters: Filters | None = None) -> Holdings:
        """Exact counts of the papers that match, in all and by venue, year, area and subarea."""
        return self._shelf.selector.holdings(filters)

    @contextmanager
    def writing(self, progress: Progress = SILENT) -> Iterator[Batch]:
        """Waits for any other writer. What was put is kept even if the block fails."""
        with self._shelf.sole_writer(progress):
            self._shelf.spaces()
            self._shelf.keywords.update(progress)
            if len(self) or self.settings.chroma_url:
                self._shelf.vectors.update(progress)
            batch = Batch(self._shelf)
            try:
                yield batch
            finally:
                batch._finish()

    def remove(self, paper_ids: Iterable[str], progress: Progress = SILENT) -> list[Paper]:
        """Removes the papers and returns them. If one id is unknown, none is removed."""
        with self._shelf.sole_writer(progress):
            found = {paper_id: self.get(paper_id) for paper_id in paper_ids}
            if unknown := [paper_id for paper_id, paper in found.items() if not paper]:
                raise InputError(f"No paper has the id {unknown[0]!r}. Nothing was removed.")
            papers = {paper.id: paper for paper in found.values() if paper}
            self._shelf.store.remove(papers)
            self._shelf.update_indexes(progress)
        return list(papers.values())

    def reindex(self, progress: Progress = SILENT) -> int:
        """Rebuilds both indexes. Returns how many papers a changed embedder made it embed again."""
        shelf = self._shelf
        with shelf.sole_writer(progress):
            stale = [
                entry for old in shelf.stale_embedders() for entry in shelf.store.embedded_by(old)
            ]
            if stale:
                batch = Batch(shelf)
                papers = (paper for page in shelf.store.in_pages(stale) for paper in page.values())
                try:
                    for done, paper in enumerate(papers, 1):
                        batch._queue(paper, (), embed=True)
                        progress.advance("Embedding papers", done, len(stale))
                finally:
                    batch._finish()
            shelf.update_indexes(progress, rebuild=True)
        return len(stale)

    def close(self) -> None:
        self._shelf.keywords.close()
        self._shelf.vectors.close()
        self._shelf.store.database.close()
