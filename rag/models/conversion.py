"""The cache of models converted for fast CPU inference."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

from filelock import FileLock

from citewell.rag.errors import ModelError
from citewell.rag.models.hub import model_folder, model_identity
from citewell.rag.privacy import disable_telemetry
from citewell.rag.progress import Progress
from citewell.rag.settings import cache_folder

Role = Literal["embedder", "reranker", "checker", "reader", "writer"]
_RECIPE = 1  # raise it when an export script writes something else


def converted_folder(role: Role, name: str, progress: Progress) -> Path:
    """Where the converted model is, after downloading and converting it on its first use."""
    target = conversion_path(role, name, progress)
    if target.is_dir():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if not target.is_dir():
            source = model_folder(name, progress)
            wait = "a few minutes" if role == "writer" else "under a minute"
            progress.note(f"Preparing {name} for this processor. This happens once, in {wait}.")
            _convert(role, name, source, target)
    return target


def conversion_path(role: Role, name: str, progress: Progress) -> Path:
    digest = hashlib.sha256(f"{_RECIPE} {model_identity(name, progress)}".encode()).hexdigest()
    return cache_folder() / "models" / f"{role}-{digest[:12]}"


def _convert(role: Role, name: str, source: Path, target: Path) -> None:
    draft = target.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    disable_telemetry()
    # A process of its own keeps torch, and the memory that conversion needs, out of this one.
    script = ["export_writer"] if role == "writer" else ["export_encoder", role]
    command = [sys.executable, "-P", "-m", f"citewell.rag.models.{script[0]}", *script[1:]]
    result = subprocess.run(
        [*command, str(source.resolve()), str(draft.resolve())],
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | {"HF_HUB_OFFLINE": "1"},
    )
    if result.returncode:
        shutil.rmtree(draft, ignore_errors=True)
        last_line = result.stderr.strip().rpartition("\n")[2][:300]
        cause = "it was killed, probably for lack of memory" if result.returncode < 0 else last_line
        raise ModelError(f"Could not prepare {name} as the {role}: {cause}")
    draft.rename(target)
