"""JSON Lines, which is streamed, and JSON documents that hold a list of records."""

import json
from collections.abc import Iterator
from typing import Any

from citewell.ingest import limits
from citewell.ingest.documents import Document
from citewell.ingest.readers.fields import match_fields
from citewell.ingest.readers.json_shapes import json_record
from citewell.ingest.records import Record, Skipped
from citewell.rag.errors import InputError

_LIST_KEYS = ("results", "data", "items", "papers", "records", "references", "articles")
_KEYS_IN_MESSAGE = 30


def read(document: Document, abstract_key: str | None = None) -> Iterator[Record | Skipped]:
    """The records of a JSON or JSON Lines file, whatever its name says."""
    items = _lines(document) if _is_line_based(document) else _whole(document)
    keys: list[str] = []
    faults: list[Skipped] = []
    has_papers = False
    for source, item in items:
        if not isinstance(item, dict):
            reason = str(item) if isinstance(item, InputError) else "not a JSON object"
            faults = faults or [Skipped(source, reason)]
            yield Skipped(source, reason)
            continue
        record = json_record(source, item, abstract_key)
        keys = keys or list(item)
        has_papers = has_papers or bool(record.abstract) or _has_abstract_key(item)
        yield record
    if keys and not has_papers:
        raise InputError(
            f"no record has an abstract. The keys are: {', '.join(keys[:_KEYS_IN_MESSAGE])}. "
            "If one holds the abstract, name it with --abstract-column"
        )
    if faults and not keys:
        raise InputError(f"it holds no JSON record ({faults[0].reason})")


def parse_json(text: str) -> Any:
    """`json.loads` within the limits, failing with a message for the user."""
    if len(text) > limits.JSON_VALUES and sum(map(text.count, "[{,")) > limits.JSON_VALUES:
        raise limits.too_large("the JSON document", limits.JSON_VALUES, "values")
    too_deep = limits.too_large("the nesting of the JSON", limits.NESTING, "levels")
    try:
        value = json.loads(text, strict=False)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        cause = error.msg.removesuffix(" at").lower()
        message = f"not valid JSON, or cut short: {cause} at {line}column {error.colno}"
        raise InputError(message) from error
    except ValueError as error:
        raise InputError("not valid JSON: a number is too long") from error
    if text.count("[") + text.count("{") > limits.NESTING and _is_too_deep(value):
        raise too_deep
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    return bool(level)


def _has_abstract_key(item: dict[str, Any]) -> bool:
    return "abstract_inverted_index" in item or "abstract" in match_fields(tuple(item))


def _is_line_based(document: Document) -> bool:
    """Two lines that each open an object, or a name that says so and no layout against it."""
    lines = [line for line in document.head.split("\n") if line.strip()]
    if lines[0].strip() in ("{", "[") or lines[0].lstrip().startswith("[{"):
        return False
    objects = sum(line.lstrip().startswith("{") and line.rstrip().endswith("}") for line in lines)
    opened = sum(line.startswith("{") for line in lines)
    return max(objects, opened) > 1 or document.suffix in (".jsonl", ".ndjson")


def _lines(document: Document) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(document.lines(), 1):
        if line.strip():
            source = f"{document.name}, line {number}"
            try:
                value = parse_json(line)
            except InputError as error:
                yield source, error
                continue
            listed = _listed(value)
            yield from ((source, item) for item in ([value] if listed is None else listed))


def _whole(document: Document) -> Iterator[tuple[str, Any]]:
    value = parse_json(document.text())
    items = _listed(value)
    if items is None:
        keyed = isinstance(value, dict) and all(isinstance(item, dict) for item in value.values())
        items = list(value.values()) if keyed else [value]
    for number, item in enumerate(items, 1):
        yield f"{document.name}, record {number}", item


def _listed(value: Any) -> list[Any] | None:
    """The records of a list, or of a service's reply that wraps one."""
    if isinstance(value, list):
        return value if all(isinstance(item, dict) for item in value[:1]) else None
    if not isinstance(value, dict) or "title" in value or _has_abstract_key(value):
        return None
    if isinstance(message := value.get("message"), dict):  # Crossref
        return _listed(message) or [message]
    return next((value[key] for key in _LIST_KEYS if isinstance(value.get(key), list)), None)
