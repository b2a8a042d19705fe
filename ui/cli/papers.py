"""The commands that bring papers in and take them out: add, fetch, export."""

import calendar
import re
import sys
from collections.abc import Iterable
from datetime import date
from pathlib import Path

import click

from citewell import ingest
from citewell.ingest.sources.search import SEARCH_LIMIT
from citewell.rag import Filters, Paper
from citewell.rag.errors import InputError
from citewell.ui.bibliography import FORMATS, format_for, write_papers
from citewell.ui.cli.common import (
    filter_options,
    json_option,
    open_library,
    print_json,
    print_notice,
    print_text,
    progress_bars,
)

_SKIPS_SHOWN = 30


def _day(text: str, *, last: bool) -> date:
    """A year or a month stands for its first day, or its last."""
    match = re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", text.strip())
    if not match:
        raise ValueError(f"{text!r} is not a date such as 2024, 2024-03 or 2024-03-15")
    year, month = int(match[1]), int(match[2] or (12 if last else 1))
    return date(year, month, int(match[3] or (calendar.monthrange(year, month)[1] if last else 1)))


def _first_day(text: str) -> date:
    return _day(text, last=False)


def _last_day(text: str) -> date:
    return _day(text, last=True)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False, allow_dash=True))
@click.option("--venue", help="The venue of papers that name none.")
@click.option(
    "--year", type=click.IntRange(1500, 2099), metavar="YEAR", help="The year of papers with none."
)
@click.option("--abstract-column", metavar="NAME", help="The column or JSON key of the abstract.")
@json_option
def add(
    paths: tuple[str, ...],
    venue: str | None,
    year: int | None,
    abstract_column: str | None,
    as_json: bool,
) -> None:
    """Add papers from files and folders, or from standard input with "-".

    Reads listings, BibTeX, RIS, PubMed, Web of Science, EndNote, CNKI, CSV, Excel, JSON, ACL and
    arXiv XML, and PDF. A paper that is already in the library is merged, not repeated.
    """
    report = ingest.add(
        open_library(),
        paths,
        venue=venue,
        year=year,
        abstract_column=abstract_column,
        progress=progress_bars(),
    )
    _finish(report, as_json, "Cannot read")


@click.command()
@click.argument("source", type=click.Choice(ingest.SOURCES, case_sensitive=False))
@click.argument("query", nargs=-1)
@click.option("--category", help="An arXiv category, such as cs.CL.")
@click.option(
    "--since", type=_first_day, metavar="DATE", help="From 2024, 2024-03 or 2024-03-15 on."
)
@click.option("--until", type=_last_day, metavar="DATE", help="Up to and including this date.")
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help=f"At most this many papers. Default: {SEARCH_LIMIT} of a search, all of a volume.",
)
@json_option
def fetch(
    source: str,
    query: tuple[str, ...],
    category: str | None,
    since: date | None,
    until: date | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """Add papers from arXiv, the ACL Anthology, PMLR or OpenAlex.

    QUERY is words or ids for arxiv, a collection (2024.acl) for acl, a volume (v267) for pmlr, and
    words for openalex.
    """
    library = open_library()
    try:
        report = ingest.fetch(
            library,
            source,
            " ".join(query),
            category=category,
            since=since,
            until=until,
            limit=limit,
            progress=progress_bars(),
        )
    except InputError as error:
        raise click.UsageError(str(error)) from error
    _finish(report, as_json, "Cannot fetch from")


@click.command()
@click.option(
    "--format",
    "chosen",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="Default: by the suffix of --output, else bibtex.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="The file to write. Default: standard output.",
)
@filter_options
@json_option
def export(chosen: str | None, output: Path | None, filters: Filters, as_json: bool) -> None:
    """Write the library, or a filtered part of it, as a bibliography."""
    if output is None or str(output) == "-":
        if as_json and chosen not in (None, "jsonl"):
            raise click.UsageError(f"--json prints JSON Lines; for {chosen}, add --output FILE.")
        default = "jsonl" if as_json else "bibtex"
        write_papers(open_library().papers(filters), chosen or default, sys.stdout)
        return
    chosen = chosen or format_for(output)
    if chosen is None:
        raise click.UsageError(f"The name {output.name} does not tell the format; give --format.")
    papers = list(open_library().papers(filters))
    _write_file(papers, chosen, output)
    if as_json:
        print_json({"exported": len(papers), "format": chosen, "output": str(output)})
    else:
        print_text(f"Wrote {_papers(len(papers))} to {output}.")


def _write_file(papers: Iterable[Paper], chosen: str, output: Path) -> None:
    try:
        with output.open("w", encoding="utf-8") as stream:
            write_papers(papers, chosen, stream)
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from error


def _finish(report: ingest.AddReport, as_json: bool, failure: str) -> None:
    """Prints the report. Skipped records leave the work done; an unreadable input fails it."""
    progress_bars().close()
    if not as_json:
        for entry in report.skipped[:_SKIPS_SHOWN]:
            print_notice(f"Skipped {entry.source}: {entry.reason}")
        if len(report.skipped) > _SKIPS_SHOWN:
            print_notice(f"And {len(report.skipped) - _SKIPS_SHOWN:,} more; --json lists them all.")
    for entry in report.unreadable:
        print_notice(f"{failure} {entry.source}: {entry.reason}.")
    if as_json:
        print_json(report.to_json())
    else:
        print_text(
            f"Added {_papers(report.added)}; {report.updated:,} updated, "
            f"{report.unchanged:,} unchanged, {len(report.skipped):,} skipped."
        )
    if report.unreadable:
        click.get_current_context().exit(1)


def _papers(count: int) -> str:
    return f"{count:,} paper{'s' * (count != 1)}"
