"""The ACL Anthology: one XML file for each collection, in its repository."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from citewell.ingest.readers import xml_files
from citewell.ingest.sources.search import Page, Search, Source
from citewell.ingest.sources.volume import download
from citewell.rag.errors import InputError

if TYPE_CHECKING:
    from citewell.ingest.sources.service import Service


def _checked(search: Search) -> Search:
    search.refuse_filters("The ACL Anthology")
    name = search.query.lower().removesuffix(".xml")
    if re.fullmatch(r"[a-z]\d\d", name):  # until 2019
        return replace(search, query=name.upper())
    if re.fullmatch(r"\d{4}\.[a-z0-9]+", name):
        return replace(search, query=name)
    raise InputError(
        f'"{search.query}" is not an ACL Anthology collection, such as 2024.acl or P19.'
    )


def _pages(service: "Service", search: Search) -> Iterator[Page]:
    name = f"ACL Anthology collection {search.query}"
    records = list(xml_files.read(download(service, f"/data/xml/{search.query}.xml", name)))
    yield Page(records, len(records))


SOURCE = Source(
    name="ACL Anthology",
    base_url="https://raw.githubusercontent.com/acl-org/acl-anthology/master",
    checked=_checked,
    pages=_pages,
)
