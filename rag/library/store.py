"""Papers and their vectors in SQLite: the truth from which every index can be rebuilt."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np

from citewell.rag.library.database import Database
from citewell.rag.models.network import Floats
from citewell.rag.records import Paper
from citewell.rag.text.people import person_key

_FIELDS = [field.name for field in fields(Paper)]
_COLUMNS = ", ".join(_FIELDS)
_PAGE = 2000
IN_LIST = "IN (SELECT value FROM json_each(?))"  # one parameter, however long the list


class Mark(NamedTuple):
    """How far the store's history has got."""

    entry: int = 0
    retired: int = 0


@dataclass(frozen=True, slots=True)
class Embedding:
    embedder: str
    embedder_name: str
    vectors: Floats


@dataclass(frozen=True, slots=True)
class Change:
    paper: Paper
    keys: tuple[str, ...]
    embedding: Embedding | None  # None keeps the paper's vectors


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.identity: str = database.value("SELECT identity FROM meta")

    def generation(self) -> int:
        """A number that rises with every change to the papers, by any process."""
        return int(self.database.value("SELECT generation FROM meta"))

    def mark(self) -> Mark:
        last = dict(self.database.rows("SELECT name, seq FROM sqlite_sequence"))
        return Mark(last.get("vectors", 0), last.get("retired", 0))

    def count(self) -> int:
        return int(self.database.value("SELECT count(*) FROM papers"))

    def get(self, paper_id: str) -> Paper | None:
        """The paper of that id, or the one that a record of that id was merged into."""
        found = self._papers("id = ?", [paper_id]) or self.find([f"id:{paper_id}"])
        return found[0] if found else None

    def find(self, keys: Sequence[str]) -> list[Paper]:
        holders = f"position IN (SELECT paper FROM identities WHERE key {IN_LIST})"
        return self._papers(holders, [json.dumps(keys)])

    def by_entry(self, entries: Iterable[int]) -> dict[int, Paper]:
        sql = f"SELECT entry, {_COLUMNS} FROM papers WHERE entry {IN_LIST}"
        return {row[0]: _paper(row[1:]) for row in self.database.rows(sql, [_listed(entries)])}

    def entries_of(self, paper_ids: Iterable[str]) -> list[int]:
        sql = f"SELECT entry FROM papers WHERE id {IN_LIST}"
        return self.database.column(sql, [json.dumps(list(paper_ids))])

    def in_pages(self, entries: Sequence[int]) -> Iterator[dict[int, Paper]]:
        """The papers of `entries`, in that order, a page at a time."""
        for start in range(0, len(entries), _PAGE):
            page = entries[start : start + _PAGE]
            papers = self.by_entry(page)
            yield {entry: papers[entry] for entry in page if entry in papers}

    def entries_between(self, since: Mark, until: Mark) -> list[int]:
        sql = "SELECT entry FROM papers WHERE entry > ? AND entry <= ? ORDER BY entry"
        return self.database.column(sql, [since.entry, until.entry])

    def retired_between(self, since: Mark, until: Mark) -> list[tuple[int, str, int]]:
        """The entry, embedder and number of chunks of each that an index at `since` holds."""
        return self.database.rows(
            "SELECT entry, embedder, chunks FROM retired "
            "WHERE serial > ? AND serial <= ? AND entry <= ?",
            [since.retired, until.retired, since.entry],
        )

    def embedders(self) -> dict[str, str]:
        """The id and name of each embedder that has vectors here."""
        used = "EXISTS (SELECT 1 FROM vectors WHERE embedder = id)"
        return dict(self.database.rows(f"SELECT id, name FROM embedders WHERE {used}"))

    def embedded_by(self, embedder: str) -> list[int]:
        return self.database.column("SELECT entry FROM vectors WHERE embedder = ?", [embedder])

    def vectors(self, embedder: str, entries: Iterable[int]) -> tuple[list[int], list[int], Floats]:
        """Those of `entries` that `embedder` embedded, their chunk counts, and all their rows."""
        rows = self.database.rows(
            f"SELECT entry, chunks, data FROM vectors WHERE entry {IN_LIST} AND +embedder = ?",
            [_listed(entries), embedder],
        )
        found, counts = [row[0] for row in rows], [row[1] for row in rows]
        flat = np.frombuffer(b"".join(row[2] for row in rows), "<f2").astype(np.float32)
        return found, counts, flat.reshape(sum(counts), -1 if rows else 0)

    def save(self, changes: Iterable[Change]) -> None:
        with self.database.transaction() as connection:
            for change in changes:
                _save(connection, change)
            connection.execute("UPDATE meta SET generation = generation + 1")

    def remove(self, paper_ids: Iterable[str]) -> None:
        with self.database.transaction() as connection:
            for paper_id in paper_ids:
                _retire(connection, paper_id)
                connection.execute("DELETE FROM papers WHERE id = ?", [paper_id])
            connection.execute("UPDATE meta SET generation = generation + 1")

    def _papers(self, condition: str, parameters: Sequence[Any]) -> list[Paper]:
        sql = f"SELECT {_COLUMNS} FROM papers WHERE {condition} ORDER BY position"
        return [_paper(row) for row in self.database.rows(sql, parameters)]


def _listed(entries: Iterable[int]) -> str:
    return json.dumps([int(entry) for entry in entries])


def _paper(row: Sequence[Any]) -> Paper:
    values = dict(zip(_FIELDS, row, strict=True))
    values["authors"] = tuple(json.loads(values["authors"]))
    for flag in ("more_authors", "model_summary"):
        values[flag] = bool(values[flag])
    return Paper(**values)


def _save(connection: sqlite3.Connection, change: Change) -> None:
    paper = change.paper
    if embedding := change.embedding:
        _retire(connection, paper.id)
        chunks, dimension = embedding.vectors.shape
        connection.execute(
            "INSERT OR IGNORE INTO embedders VALUES (?, ?, ?)",
            [embedding.embedder, embedding.embedder_name, dimension],
        )
        entry = connection.execute(
            "INSERT INTO vectors (embedder, chunks, data) VALUES (?, ?, ?)",
            [embedding.embedder, chunks, embedding.vectors.astype("<f2").tobytes()],
        ).lastrowid
    else:
        [entry] = connection.execute("SELECT entry FROM papers WHERE id = ?", [paper.id]).fetchone()
    values = {name: getattr(paper, name) for name in _FIELDS}
    values |= {"entry": entry, "authors": json.dumps(paper.authors, ensure_ascii=False)}
    [(position,)] = connection.execute(
        f"INSERT INTO papers ({', '.join(values)}) VALUES (:{', :'.join(values)}) ON CONFLICT (id) "
        f"DO UPDATE SET {', '.join(f'{name} = :{name}' for name in values)} RETURNING position",
        values,
    ).fetchall()
    connection.execute("DELETE FROM authors WHERE paper = ?", [position])
    connection.executemany(
        "INSERT OR IGNORE INTO authors VALUES (?, ?, ?)",
        [(person_key(name), position, name) for name in paper.authors],
    )
    connection.executemany(
        "INSERT OR IGNORE INTO identities VALUES (?, ?)", [(key, position) for key in change.keys]
    )


def _retire(connection: sqlite3.Connection, paper_id: str) -> None:
    its_vectors = "FROM vectors WHERE entry = (SELECT entry FROM papers WHERE id = ?)"
    columns = "entry, embedder, chunks"
    connection.execute(
        f"INSERT INTO retired ({columns}) SELECT {columns} {its_vectors}", [paper_id]
    )
    connection.execute(f"DELETE {its_vectors}", [paper_id])
