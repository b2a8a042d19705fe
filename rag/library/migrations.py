"""The library's format. Its version is the number of migrations applied, and they only go on."""

import sqlite3

from citewell.rag.errors import LibraryError

MIGRATIONS = [
    """
    CREATE TABLE meta (identity TEXT NOT NULL, generation INTEGER NOT NULL);
    INSERT INTO meta VALUES (lower(hex(randomblob(16))), 0);

    CREATE TABLE embedders (id TEXT PRIMARY KEY, name TEXT NOT NULL, dimension INTEGER NOT NULL);

    -- A paper gets a new entry whenever its text or embedder changes, and its old one is retired.
    -- So an index catches up from two numbers: the last entry and the last retirement it has seen.
    CREATE TABLE vectors (
        entry INTEGER PRIMARY KEY AUTOINCREMENT,
        embedder TEXT NOT NULL,
        chunks INTEGER NOT NULL,
        data BLOB NOT NULL  -- a row of little-endian float16 for each chunk
    );
    CREATE INDEX vectors_by_embedder ON vectors (embedder);
    CREATE TABLE retired (
        serial INTEGER PRIMARY KEY AUTOINCREMENT,
        entry INTEGER NOT NULL,
        embedder TEXT NOT NULL,
        chunks INTEGER NOT NULL
    );

    CREATE TABLE papers (
        position INTEGER PRIMARY KEY,
        entry INTEGER NOT NULL UNIQUE,
        id TEXT NOT NULL UNIQUE,
        venue TEXT, year INTEGER, area TEXT, subarea TEXT,
        title TEXT,
        authors TEXT NOT NULL,  -- a JSON list
        more_authors INTEGER NOT NULL,
        doi TEXT, arxiv_id TEXT, url TEXT, source TEXT,
        model_summary INTEGER NOT NULL,
        abstract TEXT NOT NULL,
        original TEXT
    );
    CREATE INDEX papers_by_facets ON papers (venue, year, area, subarea, entry);

    CREATE TABLE authors (
        key TEXT NOT NULL,
        paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
        name TEXT NOT NULL,
        PRIMARY KEY (key, paper)
    ) WITHOUT ROWID;
    CREATE INDEX authors_by_paper ON authors (paper);

    CREATE TABLE identities (
        key TEXT NOT NULL,
        paper INTEGER NOT NULL REFERENCES papers ON DELETE CASCADE,
        PRIMARY KEY (key, paper)
    ) WITHOUT ROWID;
    CREATE INDEX identities_by_paper ON identities (paper);

    CREATE TABLE chats (
        id TEXT PRIMARY KEY, owner TEXT NOT NULL, title TEXT NOT NULL, updated REAL
    );
    CREATE TABLE turns (
        number INTEGER PRIMARY KEY,
        chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
        answer TEXT NOT NULL  -- an Answer as JSON
    );
    CREATE INDEX turns_by_chat ON turns (chat);
    """,
]


def migrate(connection: sqlite3.Connection) -> None:
    """Brings the database to this release's format. One from a later release is not touched."""
    if _version(connection) == len(MIGRATIONS):
        return
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        # Asked again: another process may have migrated while this one waited.
        for script in MIGRATIONS[_version(connection) :]:
            statement = ""
            for line in script.splitlines(keepends=True):
                statement += line
                if sqlite3.complete_statement(statement):
                    connection.execute(statement)  # executescript would commit half-way
                    statement = ""
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise LibraryError(
            f"This library has format {version}, from a newer Citewell; this one reads up to "
            f"format {len(MIGRATIONS)}. Upgrade Citewell to open it."
        )
    return version
