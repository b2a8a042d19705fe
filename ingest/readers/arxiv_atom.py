"""A reply of arXiv's API."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from citewell.ingest.identifiers import find_arxiv_id
from citewell.ingest.records import Record
from citewell.rag.errors import InputError

_NAMESPACES = {
    "": "http://www.w3.org/2005/Atom",
    "arxiv": "http://arxiv.org/schemas/atom",
    "search": "http://a9.com/-/spec/opensearch/1.1/",
}
FEED = f"{{{_NAMESPACES['']}}}feed"


def records(name: str, feed: Element) -> Iterator[Record]:
    """The feed's papers. arXiv sends an error as an entry, which is raised here."""
    for number, entry in enumerate(feed.findall("entry", _NAMESPACES), 1):
        address = _text(entry, "id")
        if "/api/errors" in address:
            raise InputError(f"arXiv answered with an error: {_text(entry, 'summary')}")
        arxiv_id = find_arxiv_id(address) or ""
        yield Record(
            source=f"{name}, entry {arxiv_id or number}",
            title=_text(entry, "title"),
            abstract=_text(entry, "summary"),
            authors=tuple(_text(author, "name") for author in entry.findall("author", _NAMESPACES)),
            venue="arXiv" if arxiv_id else "",
            date=_text(entry, "published"),
            doi=_text(entry, "arxiv:doi"),
            arxiv_id=arxiv_id,
            url=f"https://arxiv.org/abs/{arxiv_id}" if arxiv_id else address,
        )


def total_results(feed: Element) -> int:
    total = _text(feed, "search:totalResults")
    return int(total) if total.isdecimal() else 0


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "", _NAMESPACES).strip()
