"""A Chroma client, in a folder or on a server, with one collection for each embedder."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from citewell.rag.errors import LibraryError
from citewell.rag.privacy import disable_telemetry
from citewell.rag.settings import Settings

Result = TypeVar("Result")


class Chroma:
    def __init__(self, settings: Settings, folder: Path, build: str) -> None:
        self._settings = settings
        self._prefix = f"citewell-{build}-"
        self._collections: dict[str, Any] = {}
        disable_telemetry()
        import chromadb

        # Chroma would otherwise take settings from any .env file in the working directory.
        options = chromadb.config.Settings(anonymized_telemetry=False, _env_file=None)  # type: ignore[call-arg]
        self._client: Any
        if url := settings.chroma_url:
            token = settings.chroma_token and settings.chroma_token.get_secret_value()
            headers = {"Authorization": f"Bearer {token}", "X-Chroma-Token": str(token)}
            self._client = self._guarded(
                lambda: chromadb.HttpClient(
                    host=url,
                    ssl=url.startswith("https"),
                    headers=headers if token else None,
                    settings=options,
                    tenant=settings.chroma_tenant,
                    database=settings.chroma_database,
                )
            )
        else:
            self._client = chromadb.PersistentClient(folder, settings=options)
        self.batch_size: int = self._guarded(self._client.get_max_batch_size)

    def call(self, embedder: str, method: str, **arguments: Any) -> Any:
        """Calls a method of the embedder's collection."""
        return self._guarded(lambda: getattr(self._collection(embedder), method)(**arguments))

    def count(self) -> int:
        return self._guarded(lambda: sum(collection.count() for collection in self._own()))

    def drop(self) -> None:
        self._guarded(lambda: [self._client.delete_collection(own.name) for own in self._own()])

    def close(self) -> None:
        self._client.close()

    def _own(self) -> list[Any]:
        return [
            each for each in self._client.list_collections() if each.name.startswith(self._prefix)
        ]

    def _collection(self, embedder: str) -> Any:
        if embedder not in self._collections:
            # Without both arguments Chroma attaches a model of its own, and may download it.
            self._collections[embedder] = self._client.get_or_create_collection(
                self._prefix + embedder,
                embedding_function=None,
                configuration={"hnsw": {"space": "cosine"}},
            )
        return self._collections[embedder]

    def _guarded(self, request: Callable[[], Result]) -> Result:
        """Gives a request to a server the deadline that Chroma's HTTP client lacks."""
        url, timeout = self._settings.chroma_url, self._settings.chroma_timeout
        if not url:
            return request()
        from chromadb.errors import NotFoundError

        outcome: Future[Result] = Future()

        def run() -> None:
            try:
                outcome.set_result(request())
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            return outcome.result(timeout)
        except Exception as error:
            if isinstance(error, NotFoundError) and self._collections:
                raise  # the server has lost our collection, which a rebuild mends
            cause = str(error).strip()[:200] or f"no reply in {timeout:g} s"
            raise LibraryError(
                f"The Chroma server at {url} is down or refused the request ({cause}). Start it "
                "and check `chroma_token`, or unset `chroma_url` to keep vectors in the library."
            ) from error
