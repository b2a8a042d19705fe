"""arXiv's query API: a search, a category, dates, or a list of ids."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from citewell.ingest.identifiers import find_arxiv_id
from citewell.ingest.readers import arxiv_atom
from citewell.ingest.readers.xml_files import parse_xml
from citewell.ingest.records import Record, Skipped
from citewell.ingest.sources.search import Page, Search, Source
from citewell.rag.errors import InputError
from citewell.rag.text.words import STOPWORDS

if TYPE_CHECKING:
    from citewell.ingest.sources.service import Service

DEEPEST = 10_000  # arXiv refuses pages beyond this many results
_PAGE_SIZE = 100
_EMPTY_PAGE_TRIES = 4
_OWN_SYNTAX = re.compile(
    r"\b(?:ti|au|abs|co|jr|cat|rn|id|all|submittedDate):|\b(?:AND|OR|ANDNOT)\b"
)
_CATEGORY = re.compile(r"[A-Za-z-]+(?:\.(?:[A-Za-z-]+|\*))?\*?")


def _checked(search: Search) -> Search:
    if not (search.query or search.category):
        raise InputError("Give arXiv something to search for: words, ids, or --category cs.CL.")
    if search.category and not _CATEGORY.fullmatch(search.category):
        raise InputError(f'"{search.category}" is not an arXiv category, such as cs.CL.')
    if not _ids(search.query):
        return search.limited()
    if search.category or search.since or search.until:
        raise InputError("With arXiv ids, leave out the category and the dates.")
    return search


def _pages(service: "Service", search: Search) -> Iterator[Page]:
    ids = _ids(search.query)
    return _by_id(service, ids) if ids else _by_search(service, search)


def _ids(query: str) -> list[str]:
    found = [find_arxiv_id(word) for word in re.split(r"[\s,]+", query) if word]
    return list(dict.fromkeys(filter(None, found))) if all(found) else []


def _by_id(service: "Service", ids: list[str]) -> Iterator[Page]:
    for start in range(0, len(ids), _PAGE_SIZE):
        asked = ids[start : start + _PAGE_SIZE]
        parameters = {"id_list": ",".join(asked), "max_results": str(len(asked))}
        found: list[Record] = []
        total = 1
        while len(found) < total:
            records, total = _request(service, parameters, len(found))
            found += records
            total = min(total, len(asked))
        given = {record.arxiv_id for record in found}
        missing = [Skipped(f"arXiv {one}", "no such paper") for one in asked if one not in given]
        yield Page([*found, *missing], len(ids))


def _by_search(service: "Service", search: Search) -> Iterator[Page]:
    limit = search.limit or DEEPEST
    by_date = not search.query or limit > DEEPEST
    until = f"{search.until:%Y%m%d}2359" if search.until else None
    seen: set[str] = set()
    start, total, matching = 0, 1, None
    while start < total:
        parameters = {
            "search_query": _search_query(search, until),
            "sortBy": "submittedDate" if by_date else "relevance",
            "sortOrder": "descending",
            "max_results": str(min(_PAGE_SIZE, limit, DEEPEST - start)),
        }
        records, total = _request(service, parameters, start, expected=total if start else 0)
        matching = matching or total
        yield Page([record for record in records if record.url not in seen], matching)
        seen.update(record.url for record in records)
        start += len(records)  # a page can be short without being the last
        if DEEPEST <= start < total:
            # Start again from the minute reached.
            reached = re.sub(r"\D", "", records[-1].date)[:12]
            if not by_date or reached == until:
                return
            start, until = 0, reached


def _search_query(search: Search, until: str | None) -> str:
    parts = []
    if _OWN_SYNTAX.search(search.query):
        parts.append(f"({search.query})")
    else:
        # Left bare, the words would be joined with OR.
        terms = re.findall(r'"[^"]+"|[^\s"():]+', search.query)
        telling = [term for term in terms if term.lower() not in STOPWORDS]
        parts += [f"all:{term}" for term in telling or terms]
    if search.category:
        parts.append(f"cat:{search.category}")
    if search.since or until:
        since = f"{search.since:%Y%m%d}0000" if search.since else "199101010000"
        parts.append(f"submittedDate:[{since} TO {until or '299912312359'}]")
    return " AND ".join(parts)


def _request(
    service: "Service", parameters: dict[str, str], start: int, expected: int = 0
) -> tuple[list[Record], int]:
    """One page, and how many match. A page in the middle is sometimes empty, and is asked again."""
    for _ in range(_EMPTY_PAGE_TRIES):
        reply = service.get("/api/query", parameters | {"start": str(start)})
        if reply.status != 200 and "<entry" not in reply.text:
            raise InputError(f"it refused the request (HTTP {reply.status})")
        feed = parse_xml(reply.text)
        if feed.tag != arxiv_atom.FEED:
            raise InputError("the reply is not an Atom feed; a proxy may be in the way")
        records, total = list(arxiv_atom.records("arXiv", feed)), arxiv_atom.total_results(feed)
        if records or start >= (total or expected):
            return records, total
    raise InputError(f"it kept sending an empty page after {start:,} papers; try again later")


SOURCE = Source(
    name="arXiv",
    base_url="https://export.arxiv.org",
    seconds_between=3,
    checked=_checked,
    pages=_pages,
)
