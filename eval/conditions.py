"""Records what a measurement depends on, so that it can be repeated."""

import os
import platform
import re
from datetime import UTC, datetime
from importlib.metadata import version

import psutil

from citewell import prompts
from citewell.eval.runs import Conditions
from citewell.rag import Library
from citewell.rag.models.hub import cached_folder, model_identity

_MODEL_SETTINGS = ("embedder", "chinese_embedder", "reranker", "checker", "reader", "local_model")
_SECRETS = {"api_key", "chroma_token"}


def describe_conditions(set_name: str, library: Library, started: datetime) -> Conditions:
    settings = library.settings.model_dump(mode="json", exclude=_SECRETS)
    for name in ("base_url", "chroma_url"):
        # A report gets passed around, and a URL can carry a password or a key.
        settings[name] = settings[name] and re.sub(r"(?<=://)[^/]*@|\?.*", "", settings[name])
    names = {role: settings[role] for role in _MODEL_SETTINGS if settings.get(role)}
    return Conditions(
        set_name=set_name,
        started=started.astimezone(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        papers=len(library),
        version=version("citewell"),
        hardware=describe_hardware(),
        models={role: model_identity(name) for role, name in names.items() if cached_folder(name)},
        prompts=prompts.hashes(),
        settings=settings,
    )


def describe_hardware() -> str:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{platform.system()} {platform.machine()}, {cores} cores, {memory:.0f} GiB, "
        f"Python {platform.python_version()}"
    )
