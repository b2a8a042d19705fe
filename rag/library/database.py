"""Connections to the library's SQLite file, with its failures put in plain words."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from citewell.rag.errors import LibraryError
from citewell.rag.library.migrations import migrate

DISK_FULL = "The disk is full. Free some space and run the command again; nothing stored is lost."
_BUSY_SECONDS = 60


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            migrate(self._connection)
            if self.value("PRAGMA journal_mode") != "wal":
                # Readers go on while a writer commits. The switch itself does not wait its turn.
                with FileLock(path.with_suffix(".lock")):
                    self.value("PRAGMA journal_mode = WAL")

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def column(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        return [row[0] for row in self.rows(sql, parameters)]

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        return next(iter(self.column(sql, parameters)), None)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        """Closes this thread's connection. Another thread's closes when that thread ends."""
        if connection := vars(self._local).pop("connection", None):
            connection.close()

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            opened = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
            opened.execute("PRAGMA foreign_keys = ON")
            self._local.connection = opened
        connection: sqlite3.Connection = self._local.connection
        return connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorname", "")
            if "full" in str(error) or "No space" in str(error):
                raise LibraryError(DISK_FULL) from error
            advice = ""
            if code in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                advice = " Restore that file from a backup."
            elif code.startswith("SQLITE_IOERR"):
                advice = " The disk may be full; nothing stored is lost."
            raise LibraryError(f"Cannot use the library {self.path}: {error}.{advice}") from error
