"""Finds the words of an abstract that answer a question, or finds that none do."""

from dataclasses import dataclass

import numpy as np

from citewell.rag.errors import ModelError
from citewell.rag.models.network import Network

_LONGEST_ANSWER = 40  # tokens


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    margin: float  # its logit less that of "no answer"; below 0 the model prefers no answer


class Reader:
    """An extractive question-answering model trained with unanswerable questions (SQuAD 2.0)."""

    def __init__(self, name: str, network: Network) -> None:
        if not network.quantised:
            raise ModelError(f"{name} cannot be the reader: it does not convert to ONNX.")
        self._network = network

    def best_span(self, question: str, passage: str) -> Span:
        encoding = self._network.encode((question, passage))
        starts, ends = self._network.run(encoding)
        inside = np.flatnonzero([sequence == 1 for sequence in encoding.sequence_ids])
        lengths = inside[None, :] - inside[:, None]
        scores = np.where(
            (lengths >= 0) & (lengths < _LONGEST_ANSWER),
            starts[inside, None] + ends[None, inside],
            -np.inf,
        )
        first, last = np.unravel_index(scores.argmax(), scores.shape)
        return Span(
            start=encoding.offsets[inside[first]][0],
            end=encoding.offsets[inside[last]][1],
            margin=float(scores[first, last] - starts[0] - ends[0]),
        )
