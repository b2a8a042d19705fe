"""`summarize`, `compare`, `similar` and `survey`."""

import sys
from pathlib import Path

import click

from citewell.rag import Filters
from citewell.rag.settings import WriterName
from citewell.ui.cli.answers import open_assistant, output_option, print_answer
from citewell.ui.cli.common import filter_options, json_option, writer_option

_LONGEST_PASTE = 100_000  # characters read; the assistant then refuses what is over its own limit


@click.command()
@click.argument("paper")
@writer_option
@output_option
@json_option
def summarize(paper: str, writer: WriterName | None, output: Path | None, as_json: bool) -> None:
    """Summarise a paper, named by id, title or method name."""
    print_answer(open_assistant(writer).summarize(paper), as_json, output)


@click.command()
@click.argument("papers", nargs=-1, required=True)
@click.option("--column", "columns", multiple=True, help="A column of your own. Repeat for more.")
@writer_option
@output_option
@json_option
def compare(
    papers: tuple[str, ...],
    columns: tuple[str, ...],
    writer: WriterName | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Compare two to eight papers by problem, method, data and results."""
    if not 2 <= len(papers) <= 8:
        raise click.UsageError("Name two to eight papers.")
    print_answer(open_assistant(writer).compare(papers, columns), as_json, output)


@click.command()
@click.argument("paper")
@click.option("-k", default=5, type=click.IntRange(1, 50), help="How many papers. Default: 5.")
@filter_options
@output_option
@json_option
def similar(paper: str, k: int, filters: Filters, output: Path | None, as_json: bool) -> None:
    """Find the papers closest to a paper, or to an abstract (- reads standard input)."""
    text = sys.stdin.read(_LONGEST_PASTE) if paper == "-" else paper
    print_answer(open_assistant().similar(text, k, filters), as_json, output)


@click.command()
@click.argument("topic")
@writer_option
@filter_options
@output_option
@json_option
def survey(
    topic: str, writer: WriterName | None, filters: Filters, output: Path | None, as_json: bool
) -> None:
    """Gather every paper on a topic, and group them into themes."""
    print_answer(open_assistant(writer).survey(topic, filters), as_json, output)
