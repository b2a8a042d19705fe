"""The parts of one library, put together: what `Library` and the retrieval code work on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from citewell.rag.errors import LibraryError
from citewell.rag.library import keywords
from citewell.rag.library.database import Database
from citewell.rag.library.holdings import Selector
from citewell.rag.library.spaces import Space
from citewell.rag.library.store import Store
from citewell.rag.library.vectors import VectorIndex
from citewell.rag.models.catalogue import Models
from citewell.rag.progress import Progress
from citewell.rag.records import Paper
from citewell.rag.settings import Settings
from citewell.rag.text.words import is_chinese


class Shelf:
    def __init__(self, path: Path, settings: Settings, progress: Progress) -> None:
        self.path, self.settings, self.progress = path, settings, progress
        self.store = Store(Database(path / "library.sqlite"))
        self.selector = Selector(self.store)
        self.models = models = Models(settings, progress)
        prompts = (settings.query_prompt, settings.document_prompt)
        self.main_space = Space(settings.embedder, prompts, lambda: models.embedder, progress)
        self.chinese_space = Space(
            settings.chinese_embedder, (None, None), lambda: models.chinese_embedder, progress
        )
        indexes, busy = path / "indexes", self._writer_is_busy
        self.keywords = keywords.KeywordIndex(indexes, self.store, keywords.SCHEME, busy)
        self.vectors = VectorIndex(indexes, self.store, settings, busy)

    def space_for(self, paper: Paper) -> Space:
        return self.chinese_space if is_chinese(paper.abstract) else self.main_space

    def spaces(self) -> list[Space]:
        """The spaces that hold papers. Fails if the settings no longer describe one of them."""
        held = self.store.embedders()
        if stale := self.stale_embedders():
            raise LibraryError(
                f"The library's vectors come from another embedding model, revision or prompt "
                f"({held[stale[0]]}) than the settings now give ({self.settings.embedder}). "
                "Run `citewell reindex` to embed the papers again, or change the setting back."
            )
        if self.main_space.id in held and len(held) == 1:
            return [self.main_space]
        both = {space.id: space for space in (self.chinese_space, self.main_space) if held}
        return [space for space in both.values() if space.id in held]

    def stale_embedders(self) -> list[str]:
        others = [held for held in self.store.embedders() if held != self.main_space.id]
        return [held for held in others if held != self.chinese_space.id]

    def update_indexes(self, progress: Progress, rebuild: bool = False) -> None:
        self.keywords.update(progress, rebuild)
        self.vectors.update(progress, rebuild)

    @contextmanager
    def sole_writer(self, progress: Progress) -> Iterator[None]:
        """The lock is the operating system's, so it goes with a process that is killed."""
        lock = self._write_lock()
        try:
            lock.acquire(timeout=0.5)  # a reader holds it for an instant, to see if it is free
        except Timeout:
            progress.note("Another process is changing this library. Waiting for it to finish.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _write_lock(self) -> FileLock:
        return FileLock(self.path / "write.lock")

    def _writer_is_busy(self) -> bool:
        try:
            with self._write_lock().acquire(blocking=False):
                return False
        except (Timeout, RuntimeError):  # the second is how filelock says that this thread has it
            return True
