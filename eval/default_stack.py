"""sentence-transformers and Chroma as they come: what Citewell is measured against.

The benchmark runs this file as a script. It imports nothing of Citewell, so that it pays only for
its own imports.
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sentence_transformers import CrossEncoder, SentenceTransformer

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
RERANK_DEPTH = 30
_HITS = 10


class DefaultStack:
    """One vector a text in a Chroma collection. The models are given as folders."""

    def __init__(self, folder: Path, embedder: Path, reranker: Path | None = None) -> None:
        import chromadb
        from chromadb.config import Settings

        self._embedder_folder, self._reranker_folder = embedder, reranker
        self._client = chromadb.PersistentClient(
            folder, settings=Settings(anonymized_telemetry=False)
        )
        self._collection = self._client.get_or_create_collection("papers", embedding_function=None)
        self._page = self._client.get_max_batch_size()

    def ids(self) -> set[str]:
        starts = range(0, self._collection.count(), self._page)
        pages = (self._collection.get(limit=self._page, offset=at, include=[]) for at in starts)
        return {name for page in pages for name in page["ids"]}

    def add(self, texts: Mapping[str, str]) -> None:
        ids, documents = list(texts), list(texts.values())
        vectors = self._embedder.encode(documents, show_progress_bar=False)
        for start in range(0, len(ids), self._page):
            page = slice(start, start + self._page)
            self._collection.add(ids[page], embeddings=vectors[page], documents=documents[page])

    def remove(self, ids: Sequence[str]) -> None:
        for start in range(0, len(ids), self._page):
            self._collection.delete(list(ids[start : start + self._page]))

    def search(self, query: str, k: int) -> list[str]:
        """The ids of the best texts. With a reranker, it orders the nearest thirty."""
        vectors = self._embedder.encode([query], show_progress_bar=False)
        depth = max(k, RERANK_DEPTH) if self._reranker_folder else k
        found = self._collection.query(vectors, n_results=depth, include=["documents"])
        ids = found["ids"][0]
        if not (self._reranker_folder and ids and found["documents"]):
            return ids
        ranked = self._reranker.rank(query, found["documents"][0], k, show_progress_bar=False)
        return [ids[int(hit["corpus_id"])] for hit in ranked]

    def close(self) -> None:
        self._client.close()  # type: ignore[attr-defined]  # missing from Chroma's interface

    @cached_property
    def _embedder(self) -> "SentenceTransformer":
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(str(self._embedder_folder), local_files_only=True)

    @cached_property
    def _reranker(self) -> "CrossEncoder":
        from sentence_transformers import CrossEncoder

        model: CrossEncoder = CrossEncoder(str(self._reranker_folder), local_files_only=True)
        return model


def main(arguments: Sequence[str] | None = None) -> None:
    """Adds the papers of a JSON Lines file, or searches for each of its questions."""
    parser = argparse.ArgumentParser(description=main.__doc__)
    parser.add_argument("task", choices=["add", "search"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--embedder", type=Path, required=True)
    parser.add_argument("--reranker", type=Path)
    given = parser.parse_args(arguments)
    with given.file.open(encoding="utf-8") as file:
        records = [json.loads(line) for line in file]
    stack = DefaultStack(given.folder, given.embedder, given.reranker)
    if given.task == "add":
        stack.add({r["id"]: f"{r['title'] or ''} {r['abstract']}".strip() for r in records})
    else:
        for record in records:
            print(json.dumps({"id": record["id"], "hits": stack.search(record["question"], _HITS)}))
    stack.close()


if __name__ == "__main__":
    main()
