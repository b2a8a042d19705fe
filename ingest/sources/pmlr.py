"""Proceedings of Machine Learning Research: one BibTeX file for each volume."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from citewell.ingest.readers import bibtex
from citewell.ingest.sources.search import Page, Search, Source
from citewell.ingest.sources.volume import download
from citewell.rag.errors import InputError

if TYPE_CHECKING:
    from citewell.ingest.sources.service import Service


def _checked(search: Search) -> Search:
    search.refuse_filters("PMLR")
    match = re.fullmatch(r"([vr]?)(\d{1,4})", search.query.lower())  # "r" is the reissue series
    if not match:
        raise InputError(f'"{search.query}" is not a PMLR volume, such as v267 (ICML 2025).')
    return replace(search, query=f"{match[1] or 'v'}{match[2]}")


def _pages(service: "Service", search: Search) -> Iterator[Page]:
    path = f"/{search.query}/assets/bib/bibliography.bib"
    records = list(bibtex.read(download(service, path, f"PMLR volume {search.query}")))
    yield Page(records, len(records))


SOURCE = Source(
    name="PMLR", base_url="https://proceedings.mlr.press", checked=_checked, pages=_pages
)
