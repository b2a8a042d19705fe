"""Long work in a thread of its own, so that the page can show it, and stop it at any moment."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import gradio as gr

from citewell.rag import Progress
from citewell.rag.answers import Step

_REDRAW_SECONDS = 0.08
_QUIET_SECONDS = 1  # Gradio learns that a page has closed only between two updates


class Stopped(Exception):
    """Raised inside the work, at its first report after a stop."""


class Job(Progress):
    def __init__(self) -> None:
        self.step: Step | None = None
        self.notes: list[str] = []
        self.failure: Exception | None = None
        self.finished = self.stopped = False
        self.abandoned = False  # the page has moved on, and wants no word of the end
        self._changed = threading.Event()

    def watch(self, work: Callable[[], object]) -> Iterator[None]:
        """Runs `work`, and yields whenever there may be something new to draw."""
        threading.Thread(target=self._run, args=[work], daemon=True).start()
        while not (self.finished or self.stopped):
            yield
            time.sleep(_REDRAW_SECONDS)
            self._changed.wait(_QUIET_SECONDS)
            self._changed.clear()

    def report(self) -> None:
        """The work calls this when it has something new to show."""
        if self.stopped:
            raise Stopped
        self._changed.set()

    def advance(self, stage: str, done: int, total: int | None) -> None:
        self.step = Step(stage, done, total or 0)
        self.report()

    def note(self, message: str) -> None:
        self.notes.append(message)
        self._changed.set()

    def stop(self, *, abandon: bool = False) -> None:
        self.abandoned |= abandon
        self.stopped = True
        self._changed.set()

    def _run(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Stopped:
            pass
        except Exception as error:
            self.failure = error
        finally:
            self.finished = True
            self._changed.set()


class Jobs:
    """The job, if any, that each open page is running in one tab."""

    def __init__(self) -> None:
        self._running: dict[tuple[str | None, str | None], Job] = {}

    def of(self, request: gr.Request) -> Job | None:
        job = self._running.get((request.username, request.session_hash))
        return job if job and not job.stopped else None

    @contextmanager
    def start(self, request: gr.Request) -> Iterator[Job]:
        key, job = (request.username, request.session_hash), Job()
        self._running[key] = job
        try:
            yield job
        finally:
            job.stop()  # where the page was closed half-way
            if self._running.get(key) is job:
                del self._running[key]

    def stop(self, request: gr.Request, *, abandon: bool = False) -> bool:
        job = self.of(request)
        if job:
            job.stop(abandon=abandon)
        return job is not None
