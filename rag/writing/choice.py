"""Picks the writer, and gets its model ready."""

import threading
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from citewell.rag.errors import ModelError
from citewell.rag.models.conversion import converted_folder
from citewell.rag.progress import Progress
from citewell.rag.settings import Settings, WriterName

if TYPE_CHECKING:
    from citewell.rag.models.endpoint import Endpoint
    from citewell.rag.models.local import LocalChatModel
    from citewell.rag.writing.briefs import Writer


class StillPreparing(ModelError):
    """The local model is being downloaded, converted or loaded in the background."""


@dataclass
class WriterChoice:
    settings: Settings
    asked: WriterName
    progress: Progress
    _preparing: threading.Thread | None = None
    _failure: ModelError | None = None

    @property
    def name(self) -> str:
        if self.asked == "auto":
            return "openai" if self.settings.has_endpoint else "local"
        return self.asked

    def writer(self) -> "Writer":
        """Raises `ModelError` where the chosen writer cannot write now."""
        from citewell.rag.writing.briefs import QuotesWriter

        if self.name == "openai":
            from citewell.rag.writing.endpoint_writer import EndpointWriter

            return EndpointWriter(self.endpoint, self.settings.prompt_tokens)
        if self.name == "quotes":
            return QuotesWriter()
        from citewell.rag.writing.local_writer import LocalWriter

        if self._preparing and self._preparing.is_alive():
            raise StillPreparing
        if self._failure:
            raise self._failure
        return LocalWriter(self.local_model)

    def prepare_in_background(self) -> None:
        if self.name != "quotes" and not self._preparing:
            self._preparing = threading.Thread(target=self._prepare, daemon=True)
            self._preparing.start()

    @cached_property
    def endpoint(self) -> "Endpoint":
        from citewell.rag.models.endpoint import Endpoint

        return Endpoint(self.settings)

    @cached_property
    def local_model(self) -> "LocalChatModel":
        from citewell.rag.models.local import LocalChatModel

        try:
            folder = converted_folder("writer", self.settings.local_model, self.progress)
            model = LocalChatModel(folder=folder)
            model.load()
        except ModelError as error:
            self._failure = error  # so that each question of a batch does not try again
            raise
        return model

    def _prepare(self) -> None:
        try:
            _ = self.endpoint if self.name == "openai" else self.local_model
        except ModelError as error:
            self.progress.note(str(error))
