"""Reads the text files of a set, gzipped or not, and says where one is wrong."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citewell.rag.errors import InputError


def find_file(folder: Path, name: str) -> Path | None:
    """The file of that name in `folder`, or its gzipped form."""
    return next((path for path in (folder / name, folder / f"{name}.gz") if path.is_file()), None)


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                if line.strip():
                    yield number, line.strip()
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text.") from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {path}: {cause}.") from None


def read_objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object of a JSON Lines file, with its line number."""
    for number, line in read_lines(path):
        try:
            record = json.loads(line)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise InputError(f"{path}, line {number}: each line must be one JSON object.")
        yield number, record


def read_queries(path: Path) -> dict[str, str]:
    """Query texts by id, from BEIR's `queries.jsonl` or from a question file."""
    queries = {}
    for number, record in read_objects(path):
        text = record.get("text") or record.get("question")
        if not isinstance(text, str) or not text.strip():
            raise InputError(f'{path}, line {number}: a query needs a "text" or a "question".')
        queries[str(record.get("_id", record.get("id", number)))] = text
    if not queries:
        raise InputError(f"{path} holds no queries.")
    return queries
