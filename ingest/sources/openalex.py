"""OpenAlex's search of works, paged by cursor."""

import math
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from citewell.ingest.readers.json_files import parse_json
from citewell.ingest.readers.json_shapes import json_record
from citewell.ingest.sources.search import Page, Search, Source
from citewell.rag.errors import InputError

if TYPE_CHECKING:
    from citewell.ingest.sources.service import Reply, Service

_PAGE_SIZE = 100
_FIELDS = "id,doi,title,publication_year,authorships,primary_location,abstract_inverted_index"
_KEY = "OPENALEX_API_KEY"


def _checked(search: Search) -> Search:
    if not search.query:
        raise InputError("Give OpenAlex some words to search for.")
    if search.category:
        raise InputError("--category is for arXiv only.")
    return search.limited()


def _pages(service: "Service", search: Search) -> Iterator[Page]:
    filters = ["has_abstract:true"]
    if search.since:
        filters.append(f"from_publication_date:{search.since:%Y-%m-%d}")
    if search.until:
        filters.append(f"to_publication_date:{search.until:%Y-%m-%d}")
    parameters: dict[str, str | int] = {
        # OpenAlex takes these two for wildcards, and refuses them in a search.
        "search": search.query.replace("?", " ").replace("*", " ").strip(),
        "filter": ",".join(filters),
        "select": _FIELDS,
        "per_page": min(_PAGE_SIZE, search.limit or _PAGE_SIZE),
    }
    key = os.environ.get(_KEY, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{_KEY} holds a character that no key has")
    headers = {"Authorization": f"Bearer {key}"} if key else None
    cursor, followed = "*", set()
    while cursor and cursor not in followed:
        followed.add(cursor)
        body = _body(service.get("/works", parameters | {"cursor": cursor}, headers))
        works = [work for work in body["results"] if isinstance(work, dict)]
        count = body["meta"].get("count")
        records = [json_record(f"OpenAlex, {work.get('id')}", work) for work in works]
        yield Page(records, count if isinstance(count, int) else 0)
        cursor = str(body["meta"].get("next_cursor") or "") if works else ""


def _body(reply: "Reply") -> Any:
    if reply.status == 429:
        seconds = reply.headers.get("x-ratelimit-reset", "")
        hours = f", in about {math.ceil(int(seconds) / 3600)} h" if seconds.isdecimal() else ""
        raise InputError(
            f"today's budget is spent. It resets at midnight UTC{hours}; a free key in {_KEY} "
            "gives ten times as much"
        )
    if reply.status == 401:
        raise InputError(f"it wants a valid key (HTTP 401); set or correct {_KEY}")
    body = parse_json(reply.text) if reply.text.lstrip().startswith("{") else {}
    if reply.status != 200:
        detail = f": {str(body['message'])[:300]}" if body.get("message") else ""
        raise InputError(f"it refused the request (HTTP {reply.status}){detail}")
    if not isinstance(body.get("results"), list) or not isinstance(body.get("meta"), dict):
        raise InputError("the reply is not a list of works; a proxy may be in the way")
    return body


SOURCE = Source(
    name="OpenAlex",
    base_url="https://api.openalex.org",
    seconds_between=0.1,
    checked=_checked,
    pages=_pages,
)
