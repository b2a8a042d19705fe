"""Examines a library and its surroundings, and names the mend for each fault."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from citewell.prompts import render
from citewell.rag.errors import CitewellError, LibraryError, ModelError
from citewell.rag.library.library import Library
from citewell.rag.library.shelf import Shelf
from citewell.rag.library.store import Mark
from citewell.rag.models.conversion import Role, conversion_path
from citewell.rag.models.hub import cached_folder
from citewell.rag.models.network import Network
from citewell.rag.progress import SILENT
from citewell.rag.settings import Settings

_LEAST_FREE_MB = 200
_REINDEX = "Run `citewell reindex`."


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    ok: bool
    detail: str


def examine(library: Library) -> Iterator[Finding]:
    shelf, settings = library._shelf, library.settings
    yield from examine_storage(library)
    models: dict[Role, str] = {
        "embedder": settings.embedder,
        "reranker": settings.reranker,
        "checker": settings.checker,
        "reader": settings.reader,
        "writer": settings.local_model,
    }
    for role, name in models.items():
        yield _finding(role, partial(_model, role, name))
    yield _finding("endpoint", lambda: try_endpoint(settings))
    yield _finding("disk", lambda: _disk(shelf))


def examine_storage(library: Library) -> list[Finding]:
    """Changes nothing: an index that the next search would rebuild is still reported."""
    shelf = library._shelf
    with shelf.sole_writer(shelf.progress):
        return [
            _finding("store", lambda: _store(shelf)),
            _finding("keyword index", lambda: _keywords(shelf)),
            _finding("vector index", lambda: _vectors(shelf)),
        ]


def try_endpoint(settings: Settings) -> str:
    """Sends one short prompt. Raises `ModelError` with the cause if no answer comes."""
    if not settings.has_endpoint:
        return "none is set, so answers are written on this machine"
    from langchain_core.messages import HumanMessage

    from citewell.rag.models.endpoint import Endpoint

    list(Endpoint(settings).stream([HumanMessage(render("connection_test"))]))
    return f"{settings.model} answers"


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except CitewellError as error:
        return Finding(subject, False, str(error))


def _store(shelf: Shelf) -> str:
    database = shelf.store.database
    unembedded = "SELECT count(*) FROM papers WHERE entry NOT IN (SELECT entry FROM vectors)"
    if database.value("PRAGMA quick_check") != "ok" or database.value(unembedded):
        raise LibraryError(f"{database.path} is damaged. Restore it from a backup.")
    return f"{shelf.store.count():,} papers in {shelf.path}"


def _keywords(shelf: Shelf) -> str:
    stored = set(shelf.store.entries_between(Mark(), shelf.store.mark()))
    if stored and not shelf.keywords.holds_exactly(stored):
        raise LibraryError(f"It is missing, damaged or behind the stored papers. {_REINDEX}")
    return "holds every paper"


def _vectors(shelf: Shelf) -> str:
    if shelf.spaces() and not shelf.vectors.is_whole():
        raise LibraryError(f"It is missing, damaged or behind the stored papers. {_REINDEX}")
    return "holds every paper"


def _model(role: Role, name: str) -> str:
    if not cached_folder(name):
        return f"{name} is not downloaded yet; its first use does that"
    folder = conversion_path(role, name, SILENT)
    if not folder.is_dir():
        return f"{name} is downloaded; its first use prepares it"
    if role != "writer":
        Network(folder)
    elif not all((folder / part).exists() for part in ("genai_config.json", "model.onnx.data")):
        raise ModelError(f"Its files are incomplete. Delete {folder}, and it is prepared again.")
    return f"{name} is ready"


def _disk(shelf: Shelf) -> str:
    free = shutil.disk_usage(shelf.path).free // 1_000_000
    if free < _LEAST_FREE_MB:
        raise LibraryError(f"Only {free} MB are free. Free some space before adding papers.")
    return f"{free / 1000:,.1f} GB free"
