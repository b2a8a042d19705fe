"""XML, parsed without entities and within the limits, then read by its root element."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from citewell.ingest import limits
from citewell.ingest.documents import Document
from citewell.ingest.readers import acl_xml, arxiv_atom
from citewell.ingest.records import Record
from citewell.rag.errors import InputError


def read(document: Document) -> Iterator[Record]:
    root = parse_xml(document.text())
    if root.tag == "collection":
        return acl_xml.records(document.name, root)
    if root.tag == arxiv_atom.FEED:
        return arxiv_atom.records(document.name, root)
    raise InputError(
        f"it is XML of another kind (<{root.tag.rpartition('}')[2][:40]}>) than the ACL "
        "Anthology's or arXiv's; export RIS, BibTeX or PubMed format instead"
    )


def parse_xml(text: str) -> Element:
    """The root element, or an InputError that says what is wrong."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    if text.count("<") > limits.XML_TAGS:
        raise limits.too_large("the XML", limits.XML_TAGS, "tags")
    depth = 0
    try:
        events = iterparse(io.StringIO(text.lstrip()), ("start", "end"))
        for event, _ in events:
            depth += 1 if event == "start" else -1
            if depth > limits.NESTING:
                raise limits.too_large("the nesting of the XML", limits.NESTING, "levels")
    except DefusedXmlException as error:
        raise InputError("the XML declares entities, which are refused as unsafe") from error
    except ParseError as error:
        raise InputError(f"not valid XML, or cut short: {error}") from error
    root: Element = events.root
    return root
