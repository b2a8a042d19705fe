"""Finds a model's files by name or folder, and downloads them only when they are missing."""

import hashlib
import os
from functools import cache
from pathlib import Path

from citewell.rag.errors import ModelError
from citewell.rag.privacy import disable_telemetry
from citewell.rag.progress import SILENT, Progress

# The revisions that Citewell was measured with, and the size of each download in MB.
_KNOWN = {
    "sentence-transformers/all-MiniLM-L6-v2": ("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 90),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        480,
    ),
    "cross-encoder/ms-marco-MiniLM-L6-v2": ("233902d25c440f23af6f7d6e94d2946bac0bee0a", 90),
    "cross-encoder/nli-deberta-v3-base": ("6c749ce3425cd33b46d187e45b92bbf96ee12ec7", 740),
    "deepset/roberta-base-squad2": ("adc3b06f79f797d1c575d5479d6f5efe54a9e3b4", 500),
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": ("31b70e2e869a7173562077fd711b654946d38674", 3400),
}
_WANTED = ["*.json", "*.txt", "*.model", "*.jinja", "*.safetensors"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "runs/*"]


def model_folder(name: str, progress: Progress = SILENT) -> Path:
    """The folder that holds the model, after downloading it if need be."""
    return cached_folder(name) or _download(name, progress)


def cached_folder(name: str) -> Path | None:
    """The model's folder if all of it is on this machine. Never touches the network."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    disable_telemetry()
    from huggingface_hub import snapshot_download

    try:
        found = snapshot_download(
            name,
            revision=_pinned(name),
            allow_patterns=_WANTED,
            ignore_patterns=_OTHER_RUNTIMES,
            local_files_only=True,
        )
    except (OSError, ValueError):
        return None
    return Path(found) if _has_weights(Path(found)) else None


def model_identity(name: str, progress: Progress = SILENT) -> str:
    """Text that changes when the model's weights do, even if its name stays."""
    if Path(name).expanduser().is_dir():
        return f"folder@{_content_hash(Path(name).expanduser().resolve())}"
    return f"{name}@{_pinned(name) or model_folder(name, progress).name}"


def _pinned(name: str) -> str | None:
    return _KNOWN[name][0] if name in _KNOWN else None


def _has_weights(folder: Path) -> bool:
    return any(folder.rglob("*.safetensors")) or any(folder.rglob("pytorch_model*.bin"))


def _download(name: str, progress: Progress) -> Path:
    from huggingface_hub import snapshot_download

    size = f" ({_KNOWN[name][1]:,} MB)" if name in _KNOWN else ""
    progress.note(f"Downloading {name}{size} from Hugging Face. This happens once.")
    try:
        # Pickled weights are fetched only for a model that has no others.
        for wanted in (_WANTED, ["*pytorch_model*.bin"]):
            found = snapshot_download(
                name, revision=_pinned(name), allow_patterns=wanted, ignore_patterns=_OTHER_RUNTIMES
            )
            if _has_weights(Path(found)):
                return Path(found)
    except Exception as error:  # the Hub client raises its HTTP library's errors as well as its own
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"Could not download the model {name}: check its name and the connection ({cause})."
        ) from error
    raise ModelError(f"The model {name} has no weights that Citewell can load.")


def _content_hash(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    visible = [path for path in files if f"{os.sep}." not in str(path).removeprefix(str(folder))]
    hashes = "".join(_file_hash(path, path.stat().st_mtime_ns) for path in visible)
    return hashlib.sha256(hashes.encode()).hexdigest()[:16]


@cache
def _file_hash(path: Path, modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
