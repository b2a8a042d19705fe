"""Text becomes unit vectors."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from tokenizers import Tokenizer

from citewell.rag.models.devices import TORCH_TURN, TUNED, gpu, load_in_torch
from citewell.rag.models.network import Floats, Network

_WORTH_A_GPU = 64  # texts; fewer are done on the CPU before torch has been imported


class Embedder:
    def __init__(
        self,
        name: str,
        network: Network,
        device: str,
        query_prompt: str | None = None,
        document_prompt: str | None = None,
    ) -> None:
        self._name, self._network, self._device = name, network, device
        saved = network.card["prompts"]
        saved_document = saved.get("document") or saved.get("passage") or ""
        self._query_prompt: str = saved.get("query") or "" if query_prompt is None else query_prompt
        self._document_prompt: str = saved_document if document_prompt is None else document_prompt

    @cached_property
    def window(self) -> int:
        """How many tokens of a document are read, after the prompt and the special tokens."""
        return int(self._network.card["window"]) - len(self._network.encode(self._document_prompt))

    def token_starts(self, text: str) -> list[int]:
        """The offset in `text` at which each of its tokens starts."""
        return [start for start, _ in self._counter.encode(text, add_special_tokens=False).offsets]

    def embed_query(self, text: str) -> Floats:
        return np.asarray(self._embed([self._query_prompt + text])[0])

    def embed_documents(self, texts: Sequence[str]) -> Floats:
        return self._embed([self._document_prompt + text for text in texts])

    @cached_property
    def _counter(self) -> Tokenizer:
        return self._network.new_tokenizer()

    def _embed(self, texts: list[str]) -> Floats:
        device = self._device
        if device == "auto" and len(texts) >= _WORTH_A_GPU:
            device = gpu() or device
        if device in TUNED and self._network.quantised:
            vectors = self._network.run_all(texts)
        else:
            with TORCH_TURN:
                model = load_in_torch("SentenceTransformer", self._name, device)
                vectors = model.encode(texts, prompt="", show_progress_bar=False)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)
