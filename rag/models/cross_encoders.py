"""Models that read two texts together: the reranker and the entailment model."""

from collections.abc import Sequence

import numpy as np

from citewell.rag.errors import ModelError
from citewell.rag.models.devices import TORCH_TURN, TUNED, load_in_torch
from citewell.rag.models.network import Floats, Network


class _CrossEncoder:
    def __init__(self, name: str, network: Network, device: str) -> None:
        self._name, self._network, self._device = name, network, device

    def _logits(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        if not pairs:
            return np.empty((0, len(self._network.card["labels"])), np.float32)
        if self._device in TUNED and self._network.quantised:
            return self._network.run_all(pairs)
        with TORCH_TURN:
            model = load_in_torch("CrossEncoder", self._name, self._device)
            # Raw logits, whichever activation the model's own configuration asks for.
            logits = model.predict(list(pairs), activation_fn=lambda x: x, show_progress_bar=False)
        return np.asarray(logits, np.float32).reshape(len(pairs), -1)


class Reranker(_CrossEncoder):
    def relevance(self, question: str, passages: Sequence[str]) -> Floats:
        """A logit for each passage: about 0 or more where it answers, near -11 where unrelated."""
        return self._logits([(question, passage) for passage in passages])[:, -1]


class Entailment(_CrossEncoder):
    def support(self, premise: str, claim: str) -> float:
        """The log odds that the claim follows from the premise."""
        labels = self._network.card["labels"]
        if "entailment" not in labels:
            raise ModelError(f"{self._name} cannot be the checker: it has no `entailment` label.")
        logits, entailment = self._logits([(premise, claim)])[0], labels.index("entailment")
        return float(logits[entailment] - np.logaddexp.reduce(np.delete(logits, entailment)))
