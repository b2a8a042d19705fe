"""Which embedder a paper's vectors come from, and the fingerprint that they are stored under."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from citewell.rag.library import chunking
from citewell.rag.library.store import Embedding
from citewell.rag.models.embedder import Embedder
from citewell.rag.models.hub import model_identity
from citewell.rag.progress import Progress
from citewell.rag.records import Paper


class Space:
    """Vectors that can be compared with each other. Its model is loaded only to embed."""

    def __init__(
        self,
        name: str,
        prompts: Sequence[str | None],
        load: Callable[[], Embedder],
        notes: Progress,
    ) -> None:
        self.name, self._prompts, self._load, self._notes = name, prompts, load, notes

    @cached_property
    def id(self) -> str:
        recipe = [model_identity(self.name, self._notes), *self._prompts, chunking.SCHEME]
        return hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]

    @property
    def embedder(self) -> Embedder:
        return self._load()

    def embed(self, papers: Sequence[Paper]) -> list[Embedding]:
        chunks = [chunking.chunk(paper, self.embedder) for paper in papers]
        rows = self.embedder.embed_documents([text for texts in chunks for text in texts])
        ends = np.cumsum([len(texts) for texts in chunks])
        return [Embedding(self.id, self.name, own) for own in np.split(rows, ends[:-1])]
