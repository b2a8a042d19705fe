"""A collection of the ACL Anthology."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from citewell.ingest.records import Record

_SITE = "https://aclanthology.org"


def records(name: str, collection: Element) -> Iterator[Record]:
    for volume in collection.iter("volume"):
        # "ws" only says that the volume is a workshop's.
        venues = [_text(venue).upper() for venue in volume.findall("meta/venue")]
        venue = next((one for one in venues if one != "WS"), _text(volume.find("meta/booktitle")))
        for paper in volume.iter("paper"):
            paper_id = f"{collection.get('id')}-{volume.get('id')}.{paper.get('id')}"
            # Before 2020 ids had another form, which only <url> gives.
            address = _text(paper.find("url")) or (paper_id if paper_id[:4].isdigit() else "")
            yield Record(
                source=f"{name}, paper {paper_id}",
                title=_text(paper.find("title")),
                abstract=_text(paper.find("abstract")),
                authors=tuple(map(_name, paper.findall("author"))),
                venue=venue,
                date=_text(paper.find("year")) or _text(volume.find("meta/year")),
                doi=_text(paper.find("doi")),
                url=f"{_SITE}/{address}/" if address and "://" not in address else address,
            )


def _name(author: Element) -> str:
    return f"{_text(author.find('first'))} {_text(author.find('last'))}".strip()


def _text(element: Element | None) -> str:
    return "" if element is None else _inner(element).strip()


def _inner(element: Element) -> str:
    text = (element.text or "") + "".join(_inner(child) + (child.tail or "") for child in element)
    if element.tag == "tex-math":
        return f"\\({text}\\)"
    return f" {text} " if element.tag in ("par", "br") else text
