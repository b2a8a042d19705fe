"""Loads a model in sentence-transformers itself, for a GPU or for full precision."""

import platform
import shutil
import threading
from functools import cache
from typing import Any

from citewell.rag.errors import ModelError
from citewell.rag.models.hub import model_folder

TUNED = ("auto", "int8")
TORCH_TURN = threading.Lock()  # a transformers tokenizer fails if two threads use it at once


@cache
def gpu() -> str | None:
    """`cuda` or `mps` if torch can use one. Torch is imported only where that is likely."""
    apple_silicon = (platform.system(), platform.machine()) == ("Darwin", "arm64")
    if not apple_silicon and not shutil.which("nvidia-smi"):
        return None
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else None


@cache
def load_in_torch(class_name: str, name: str, device: str) -> Any:
    """A `SentenceTransformer` or a `CrossEncoder`."""
    import sentence_transformers
    import torch

    try:
        return getattr(sentence_transformers, class_name)(
            str(model_folder(name)),
            device="cpu" if device in TUNED else device,
            model_kwargs={"dtype": torch.float32},
        )
    except (AssertionError, RuntimeError) as error:  # torch asserts that it was built with CUDA
        raise ModelError(f"Could not load {name} on the device {device!r}: {error}") from error
