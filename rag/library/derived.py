"""Keeps an index in step with the store, across crashes and between processes.

Chroma loses vectors silently when two processes write to one folder, and a kill while it rewrites
its files ruins them. So an index is only touched under a file lock, is reopened whenever another
process has changed it, is marked unfinished while it changes, and is rebuilt on any doubt.
"""

import json
import shutil
import threading
import uuid
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from filelock import FileLock, Timeout

from citewell.rag.errors import CitewellError, LibraryError
from citewell.rag.library.database import DISK_FULL
from citewell.rag.library.store import Mark, Store
from citewell.rag.progress import Progress

Handle = TypeVar("Handle")
Result = TypeVar("Result")
_NEARLY_FULL = 20_000_000  # bytes


@dataclass(frozen=True, slots=True)
class _State:
    fingerprint: str
    build: str  # names the folder or the collections; each rebuild gets a new one
    mark: Mark
    signature: str | None  # None while the index is being changed


# One for the whole process, because Chroma shares one system between all clients of a folder.
_handles: dict[Path, tuple[_State, Any]] = {}


class DerivedIndex(ABC, Generic[Handle]):
    name: str

    def __init__(
        self, folder: Path, store: Store, fingerprint: str, writer_is_busy: Callable[[], bool]
    ) -> None:
        self._folder = folder / self.name
        self._state_file = self._folder / "state.json"
        self._store = store
        self._fingerprint = f"{store.identity} {fingerprint}"
        self._writer_is_busy = writer_is_busy
        self._threads = threading.Lock()
        self._processes = FileLock(folder.parent / f"{self.name}.lock")

    def update(self, progress: Progress, rebuild: bool = False) -> None:
        """Brings the index up to date with the store."""
        with self._locked(None):
            self._current(progress, rebuild=rebuild, catch_up=True)

    def read(
        self, query: Callable[[Handle], Result], progress: Progress, patience: float | None = None
    ) -> Result:
        """Runs `query` on a sound index. Raises `Timeout` after `patience` seconds of waiting."""
        with self._locked(patience):
            # A writer indexes its own papers; one that was killed left that to the next reader.
            handle = self._current(progress, rebuild=False, catch_up=not self._writer_is_busy())
            with _tolerating_damage():
                return query(handle)
            return query(self._current(progress, rebuild=True, catch_up=True))

    def passes(self, test: Callable[[Handle], bool]) -> bool:
        """Whether the index, as it is and with no repair, is current and passes `test`."""
        with self._locked(None):
            state, now = self._read_state(), self._store.mark()
            if state and self._is_usable(state, now) and state.mark == now:
                with _tolerating_damage():
                    return test(self._verified(state))
            return False

    def close(self) -> None:
        if self._state_file in _handles:
            with self._locked(None):
                self._release()

    @abstractmethod
    def _open(self, build: str) -> Handle: ...

    @abstractmethod
    def _apply(self, handle: Handle, since: Mark, until: Mark, progress: Progress) -> None:
        """Adds the entries, and takes out the retirements, between the two marks."""

    @abstractmethod
    def _signature(self, handle: Handle) -> str:
        """Text that changes if the index loses anything."""

    @abstractmethod
    def _files(self, build: str) -> Iterable[Path]:
        """The files that reading the index leaves as they are."""

    def _close(self, handle: Handle) -> None:  # noqa: B027 - not every index holds something open
        pass

    def _discard(self, build: str) -> None:  # noqa: B027
        """Deletes what a build keeps outside its folder."""

    def _current(self, progress: Progress, rebuild: bool, catch_up: bool) -> Handle:
        state, now = self._read_state(), self._store.mark()
        if state and not rebuild and self._is_usable(state, now):
            with _tolerating_damage():
                handle = self._verified(state)
                if catch_up and state.mark != now:
                    self._advance(handle, state, now, progress)
                return handle
        if not rebuild and self._store.count():
            progress.note(f"Rebuilding the {self.name} index from the stored papers.")
        try:
            return self._rebuild(state, now, progress)
        except CitewellError:
            raise
        except Exception as error:
            if shutil.disk_usage(self._folder.parent.parent).free < _NEARLY_FULL:
                raise LibraryError(DISK_FULL) from error
            raise LibraryError(f"Cannot write the {self.name} index: {error}") from error

    def _is_usable(self, state: _State, now: Mark) -> bool:
        ahead = (
            state.mark.entry > now.entry or state.mark.retired > now.retired
        )  # a restored backup
        return state.fingerprint == self._fingerprint and bool(state.signature) and not ahead

    def _verified(self, state: _State) -> Handle:
        opened_at, handle = _handles.get(self._state_file, (None, None))
        if opened_at != state:
            self._release()
            checksum, _, signature = str(state.signature).partition(" ")
            # Files are compared before they are opened: native code may crash on damaged ones.
            if self._checksum(state.build) != checksum:
                raise ValueError("the index's files have changed")
            handle = self._open(state.build)
            _handles[self._state_file] = (replace(state, signature=None), handle)
            if self._signature(handle) != signature:
                raise ValueError("the index has lost entries")
            _handles[self._state_file] = (state, handle)
        return handle  # type: ignore[return-value]

    def _rebuild(self, old: _State | None, now: Mark, progress: Progress) -> Handle:
        self._release()
        if old:
            self._discard(old.build)
        shutil.rmtree(self._folder, ignore_errors=True)
        state = _State(self._fingerprint, uuid.uuid4().hex[:16], Mark(), None)
        (self._folder / state.build).mkdir(parents=True)
        handle = self._open(state.build)
        self._advance(handle, state, now, progress)
        return handle

    def _advance(self, handle: Handle, state: _State, now: Mark, progress: Progress) -> None:
        self._record(replace(state, signature=None), handle)
        self._apply(handle, state.mark, now, progress)
        signature = f"{self._checksum(state.build)} {self._signature(handle)}"
        self._record(replace(state, mark=now, signature=signature), handle)

    def _checksum(self, build: str) -> str:
        checksum = 0
        for path in sorted(self._files(build)):
            with path.open("rb") as file:
                while block := file.read(1 << 20):
                    checksum = zlib.crc32(block, checksum)
        return f"{checksum:08x}"

    def _record(self, state: _State, handle: Handle) -> None:
        _handles[self._state_file] = (state, handle)
        draft = self._state_file.with_suffix(".new")
        draft.write_text(json.dumps(asdict(state)), encoding="utf-8")
        draft.replace(self._state_file)

    def _read_state(self) -> _State | None:
        try:
            saved = json.loads(self._state_file.read_text(encoding="utf-8"))
            return _State(**saved | {"mark": Mark(*saved["mark"])})
        except (OSError, ValueError, TypeError, KeyError):
            return None

    def _release(self) -> None:
        if opened := _handles.pop(self._state_file, None):
            self._close(opened[1])

    @contextmanager
    def _locked(self, patience: float | None) -> Iterator[None]:
        timeout = -1 if patience is None else patience
        if not self._threads.acquire(timeout=timeout):
            raise Timeout(self._processes.lock_file)
        try:
            with self._processes.acquire(timeout=timeout, poll_interval=0.01):
                yield
        finally:
            self._threads.release()


@contextmanager
def _tolerating_damage() -> Iterator[None]:
    """Swallows whatever a damaged index raises, a Rust panic included, but not our own errors."""
    try:
        yield
    except CitewellError:
        raise
    except BaseException as error:
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
