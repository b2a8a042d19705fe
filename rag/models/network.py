"""Runs a converted encoder on the CPU, one unpadded text a call and one call a core."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from citewell.rag.errors import ModelError
from citewell.rag.privacy import disable_telemetry

Floats = NDArray[np.float32]


@cache
def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Network:
    """A converted model with its tokenizer. `card` holds its window, prompts and labels."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._folder = folder
        # A model whose conversion did not agree with the original has no graph.
        self.quantised = (folder / "model.onnx").exists()
        try:
            self.card: dict[str, Any] = json.loads((folder / "card.json").read_text("utf-8"))
            self._session: Any = self.quantised and _open_session(folder / "model.onnx", threads)
            self._tokenizer = self.new_tokenizer()
        except Exception as error:  # both runtimes raise bare exceptions for a damaged file
            raise ModelError(
                f"A prepared model is damaged. Delete {folder}, and it is prepared again."
            ) from error
        self._tokenizer.enable_truncation(self.card["window"])
        # Single-threaded calls side by side keep the cores busier than one call on all of them.
        self._workers = ThreadPoolExecutor(cores(), thread_name_prefix="inference")

    def new_tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer

    def encode(self, text: str | tuple[str, str]) -> Encoding:
        parts = (text,) if isinstance(text, str) else text
        return self._tokenizer.encode(*parts)

    def run(self, encoding: Encoding) -> Floats:
        arrays = {"input_ids": encoding.ids, "token_type_ids": encoding.type_ids}
        feed = {
            node.name: np.array([arrays[node.name]], dtype=np.int64)
            for node in self._session.get_inputs()
        }
        return np.asarray(self._session.run(None, feed)[0], dtype=np.float32)

    def run_all(self, texts: Sequence[str | tuple[str, str]]) -> Floats:
        """One row for each text or pair."""
        if len(texts) == 1:  # a lone query does not queue behind a batch of abstracts
            return self.run(self.encode(texts[0]))[None]
        return np.stack(list(self._workers.map(lambda text: self.run(self.encode(text)), texts)))


def _open_session(path: Path, threads: int) -> Any:
    disable_telemetry()
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
