"""Libraries that Citewell makes for itself, apart from the user's."""

import hashlib
from pathlib import Path

from citewell.rag import Library, Progress, Settings
from citewell.rag.library import chunking
from citewell.rag.models.hub import model_identity
from citewell.rag.settings import cache_folder


def apart_folder(kind: str, content_hash: str, settings: Settings, progress: Progress) -> Path:
    """A cache folder whose name changes with its vectors, so that nobody has to reindex it."""
    embedder = model_identity(settings.embedder, progress)
    recipe = (embedder, settings.query_prompt, settings.document_prompt, chunking.SCHEME)
    digest = hashlib.sha256(repr((content_hash, recipe)).encode()).hexdigest()
    return cache_folder() / f"{kind}-{digest[:12]}"


def open_apart(folder: Path, settings: Settings, progress: Progress) -> Library:
    """The library in `folder` with the user's models and writer, but never their Chroma server."""
    return Library(folder, settings.model_copy(update={"chroma_url": None}), progress)
