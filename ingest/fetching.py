"""The way from a service into a library, a page at a time."""

import os
from collections.abc import Iterator
from datetime import date
from itertools import chain

from citewell.ingest.intake import Intake
from citewell.ingest.records import Skipped
from citewell.ingest.report import AddReport
from citewell.ingest.sources import acl, arxiv, openalex, pmlr
from citewell.ingest.sources.search import Page, Search
from citewell.rag import Library
from citewell.rag.errors import InputError
from citewell.rag.progress import SILENT, Progress

_SOURCES = {
    "arxiv": arxiv.SOURCE,
    "acl": acl.SOURCE,
    "pmlr": pmlr.SOURCE,
    "openalex": openalex.SOURCE,
}
SOURCES = tuple(_SOURCES)


def fetch(
    library: Library,
    source: str,
    query: str = "",
    *,
    category: str | None = None,
    since: date | None = None,
    until: date | None = None,
    limit: int | None = None,
    base_url: str | None = None,
    progress: Progress = SILENT,
) -> AddReport:
    """Adds papers from one of `SOURCES`.

    A request that makes no sense raises InputError. A service that fails is named in the report's
    `unreadable`, and what it gave before is kept. `base_url`, or else a variable such as
    CITEWELL_ARXIV_URL, replaces the service's address.
    """
    from citewell.ingest.sources.service import Service  # httpx would slow the start of `add`

    if source.lower() not in _SOURCES:
        raise InputError(f'There is no source "{source}". Choose from: {", ".join(SOURCES)}.')
    chosen = _SOURCES[source.lower()]
    search = chosen.checked(Search(query.strip(), category, since, until, limit))
    address = base_url or os.environ.get(f"CITEWELL_{source.upper()}_URL") or chosen.base_url
    report = AddReport()
    with Service(chosen.name, address, chosen.seconds_between, progress) as service:
        pages = _until_failure(chosen.pages(service, search), chosen.name, report)
        # The library is locked only once there is something to put in it.
        if first := next(pages, None):
            with library.writing(progress) as batch:
                intake = Intake(batch, report)
                _take(chain([first], pages), intake, search.limit, progress)
    return report


def _until_failure(pages: Iterator[Page], name: str, report: AddReport) -> Iterator[Page]:
    try:
        yield from (page for page in pages if page.records)
    except InputError as error:
        report.unreadable.append(Skipped(name, str(error)))


def _take(pages: Iterator[Page], intake: Intake, limit: int | None, progress: Progress) -> None:
    done = 0
    for page in pages:
        total = max(page.total, done + len(page.records))
        wanted = min(total, limit or total)
        for record in page.records[: wanted - done]:
            intake.take(record)
            done += 1
            progress.advance("Fetching papers", done, wanted)
        if done == limit:
            if total > limit:
                progress.note(f"Took the first {limit:,} of {total:,} papers; --limit takes more.")
            return
