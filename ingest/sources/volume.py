"""A volume that is published as one file."""

import io
from typing import TYPE_CHECKING

from citewell.ingest.documents import Document
from citewell.rag.errors import InputError

if TYPE_CHECKING:
    from citewell.ingest.sources.service import Service


def download(service: "Service", path: str, name: str) -> Document:
    service.progress.note(f"Downloading {name}.")
    reply = service.get(path)
    if reply.status == 404:
        raise InputError(f"there is no {name}")
    if reply.status != 200:
        raise InputError(f"it refused the request (HTTP {reply.status})")
    return Document(name, io.BytesIO(reply.content))
