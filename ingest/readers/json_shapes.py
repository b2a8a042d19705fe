"""One JSON object becomes a record: plain, BEIR, CSL, arXiv's snapshot, OpenAlex and others."""

import re
from dataclasses import replace
from typing import Any

from citewell.ingest.authors import ET_AL, given_first, split_authors
from citewell.ingest.identifiers import find_year
from citewell.ingest.readers.fields import match_fields
from citewell.ingest.readers.notes import with_note
from citewell.ingest.records import Record

_Object = dict[str, Any]
_POSITION = re.compile(r"[0-9]{1,9}(?:\.0)?")
_CSL_KEYS = frozenset({"issued", "container-title", "citation-key", "DOI", "URL"})
_NAME_PARTS = (
    "given", "first", "firstName", "first_name", "middle", "dropping-particle",
    "non-dropping-particle", "family", "last", "lastName", "last_name", "suffix",
)  # fmt: skip


def json_record(source: str, item: _Object, abstract_key: str | None = None) -> Record:
    """The record in `item`, whichever service or program wrote it."""
    # BEIR keeps the details under "metadata", Zotero's API under "data".
    item = _object(item.get("metadata")) | _object(item.get("data")) | item
    item.pop("source", None)  # in JSON this is where the data came from, not a journal
    record = _plain(source, item, abstract_key)
    if "abstract_inverted_index" in item or "authorships" in item:
        return _openalex(record, item)
    if "paperId" in item or "externalIds" in item:
        ids = _object(item.get("externalIds"))
        doi, arxiv_id = _text(ids.get("DOI")), _text(ids.get("ArXiv"))
        return replace(record, doi=record.doi or doi, arxiv_id=arxiv_id)
    if "authors_parsed" in item or "journal-ref" in item:
        return _arxiv_snapshot(record, item)
    has_csl_names = any(isinstance(name, dict) for name in _list(item.get("author")))
    if "type" in item and (has_csl_names or _CSL_KEYS & item.keys()):
        # A CSL id is a citation key, which names the paper in one bibliography only.
        return with_note(record, _text(item.get("note")))
    return replace(record, id=_text(item.get("id", item.get("_id"))))


def _plain(source: str, item: _Object, abstract_key: str | None) -> Record:
    values = list(item.values())
    found = {
        field: next((values[place] for place in places if values[place]), None)
        for field, places in match_fields(tuple(item), abstract_key).items()
    }
    authors = _authors(found.pop("authors", None))
    if item.get("more_authors") is True:
        authors += (ET_AL,)
    if isinstance(date := found.get("date"), dict):
        found["date"] = str(date.get("date-parts") or date.get("raw") or date.get("literal"))
    if not isinstance(found.get("abstract"), str | list | dict):
        found["abstract"] = None
    texts = {field: _text(value) for field, value in found.items()}
    return Record(source=source, authors=authors, tex=False, **texts)


def _openalex(record: Record, work: _Object) -> Record:
    placed = [
        (float(position), word)
        for word, positions in _object(work.get("abstract_inverted_index")).items()
        for position in _list(positions)
        if _POSITION.fullmatch(_text(position))
    ]
    location = _object(work.get("primary_location"))
    authorships = map(_object, _list(work.get("authorships")))
    names = [
        _name(entry.get("author")) or _text(entry.get("raw_author_name")) for entry in authorships
    ]
    return replace(
        record,
        abstract=" ".join(word for _, word in sorted(placed)) or record.abstract,
        authors=tuple(filter(None, names)),
        venue=_text(location.get("source") or work.get("host_venue")),
        url=_text(location.get("landing_page_url") or work.get("id")),
    )


def _arxiv_snapshot(record: Record, item: _Object) -> Record:
    arxiv_id = _text(item.get("id"))
    parsed = [_list(parts) for parts in _list(item.get("authors_parsed"))]
    names = tuple(_text([*parts[1:2], *parts[:1], *parts[2:3]]) for parts in parsed)
    dates = [_text(_object(version).get("created")) for version in _list(item.get("versions"))]
    return replace(
        record,
        authors=names or record.authors,
        date=next(filter(find_year, dates), _text(item.get("update_date"))),
        venue="arXiv",
        arxiv_id=arxiv_id,
        url=f"https://arxiv.org/abs/{arxiv_id}" if arxiv_id else "",
    )


def _authors(value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        return split_authors(value)
    return tuple(filter(None, map(_name, value if isinstance(value, list) else [value])))


def _name(person: Any) -> str:
    if isinstance(person, str):
        return given_first(person)
    person = _object(person)
    if parts := _text([person.get(part) for part in _NAME_PARTS]):
        return parts
    return _text(person.get("literal")) or given_first(_text(person))


def _text(value: Any) -> str:
    """A string, a number, a list of sentences, or an object that names something."""
    if isinstance(value, dict):
        value = value.get("name") or value.get("display_name") or value.get("value")
    if isinstance(value, list):
        return " ".join(part for part in value if part and isinstance(part, str))
    return str(value) if type(value) in (str, int, float) else ""


def _object(value: Any) -> _Object:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
