"""The library and the assistant that all of a server's requests share."""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from citewell.ingest.sample import library_to_ask
from citewell.rag import Answer, Assistant, CitewellError, Library, Progress, Settings
from citewell.rag.library.chats import Chats
from citewell.rag.messages import say
from citewell.rag.progress import SILENT
from citewell.rag.settings import WriterName


class Desk:
    def __init__(
        self, path: Path, writer: WriterName | None = None, progress: Progress = SILENT
    ) -> None:
        self._progress, self._lock = progress, threading.Lock()
        self.library = Library(path, Settings.load(path, writer=writer), progress)
        # One at a time, for the sample or the user's papers: each may hold a language model.
        self._assistant: Assistant | None = None
        self._serving = False

    def assistant(self) -> Assistant:
        """On the user's papers, whichever process added them, or the sample while there is none."""
        with self._lock:
            current = self._assistant
            if current and (current.library is self.library) == bool(len(self.library)):
                return current
            self._assistant = Assistant(library_to_ask(self.library, self._progress))
            if self._serving:
                threading.Thread(target=_warm_up, args=[self._assistant], daemon=True).start()
            return self._assistant

    def warm_up(self) -> None:
        """Waits for the small models. An assistant made later warms up in the background."""
        try:
            self.assistant().warm_up()
        finally:
            self._serving = True

    def is_sample(self, library: Library) -> bool:
        return library.path != self.library.path

    def labelled(self, answer: Answer, assistant: Assistant) -> Answer:
        """The answer, which says so if it comes from the sample."""
        if not self.is_sample(assistant.library):
            return answer
        return replace(answer, notices=(say("from_sample", answer.language), *answer.notices))

    def chats(self, user: str) -> Chats:
        return Chats(self.library, user)

    def reload_settings(self, writer: WriterName | None = None) -> None:
        """Answers under way finish on the old settings."""
        path = self.library.path
        with self._lock:
            self.library = Library(path, Settings.load(path, writer=writer), self._progress)
            self._assistant = None
        self.assistant()


def _warm_up(assistant: Assistant) -> None:
    with suppress(CitewellError):  # the next question meets the same fault, and shows it
        assistant.warm_up()
