"""The small models that a library's settings name, each loaded once and on first use."""

import threading
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

from citewell.rag.models.conversion import Role, converted_folder
from citewell.rag.models.cross_encoders import Entailment, Reranker
from citewell.rag.models.embedder import Embedder
from citewell.rag.models.network import Network, cores
from citewell.rag.models.reader import Reader
from citewell.rag.progress import Progress
from citewell.rag.settings import Settings

_loading: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


class Models:
    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings, self._progress = settings, progress

    @cached_property
    def embedder(self) -> Embedder:
        settings = self._settings
        network = self._network("embedder", settings.embedder)
        prompts = (settings.query_prompt, settings.document_prompt)
        return Embedder(settings.embedder, network, settings.device, *prompts)

    @cached_property
    def chinese_embedder(self) -> Embedder:
        name = self._settings.chinese_embedder
        return Embedder(name, self._network("embedder", name), self._settings.device)

    @cached_property
    def reranker(self) -> Reranker:
        name = self._settings.reranker
        return Reranker(name, self._network("reranker", name), self._settings.device)

    @cached_property
    def entailment(self) -> Entailment:
        name = self._settings.checker
        return Entailment(
            name, self._network("checker", name, threads=cores()), self._settings.device
        )

    @cached_property
    def reader(self) -> Reader:
        name = self._settings.reader
        return Reader(name, self._network("reader", name, threads=cores()))

    def _network(self, role: Role, name: str, threads: int = 1) -> Network:
        """A model that reads one text at a time gives that one call every core."""
        folder = converted_folder(role, name, self._progress)
        with _loading[folder]:
            return _shared_network(folder, threads)


@cache
def _shared_network(folder: Path, threads: int) -> Network:
    return Network(folder, threads)
