"""`list`, `show`, `remove`, `reindex` and `doctor`."""

from dataclasses import asdict

import click

from citewell.rag import Assistant, Filters
from citewell.ui.cli.common import (
    filter_options,
    json_option,
    open_library,
    print_json,
    print_notice,
    print_text,
    progress_bars,
)
from citewell.ui.credits import byline


@click.command("list")
@filter_options
@json_option
def list_papers(filters: Filters, as_json: bool) -> None:
    """List every paper, or those that match the filters."""
    library = open_library()
    for paper in library.papers(filters):
        if as_json:
            print_json(paper.to_json())
        else:
            print_text(f"{paper.id}\t{paper.label}\t{byline(paper)}")
    if not len(library):
        print_notice("The library is empty. Add papers with `citewell add`.")


@click.command()
@click.argument("name", metavar="PAPER")
@json_option
def show(name: str, as_json: bool) -> None:
    """Show one paper, named by id, title or method name."""
    from citewell.ingest.sample import library_to_ask

    paper = Assistant(library_to_ask(open_library(), progress_bars())).paper(name)
    if as_json:
        origin = {"arxiv_id": paper.arxiv_id, "source": paper.source}
        print_json(paper.to_json() | origin | {"original": paper.original or paper.abstract})
        return
    mark = "(Model-written summary) " if paper.model_summary else ""
    heading = [paper.label, byline(paper, most_authors=None), paper.link, f"id: {paper.id}"]
    print_text("\n".join(filter(None, heading)) + f"\n\n{mark}{paper.abstract}")


@click.command()
@click.argument("ids", nargs=-1, required=True)
@json_option
def remove(ids: tuple[str, ...], as_json: bool) -> None:
    """Remove papers, by id, from the library and its indexes."""
    removed = open_library().remove(ids, progress_bars())
    if as_json:
        print_json({"removed": len(removed)})
    else:
        print_text("\n".join(f"Removed {paper.id}: {paper.label}" for paper in removed))


@click.command()
@json_option
def reindex(as_json: bool) -> None:
    """Rebuild the indexes, embedding again only if the embedder has changed."""
    library = open_library()
    embedded = library.reindex(progress_bars())
    if as_json:
        print_json({"papers": len(library), "embedded": embedded})
    else:
        print_text(f"Indexed {len(library):,} papers, of which {embedded:,} were embedded again.")


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the library, its indexes, the models, the endpoint and the disk."""
    from citewell.rag.health import examine

    findings = list(examine(open_library()))
    healthy = all(finding.ok for finding in findings)
    if as_json:
        print_json({"ok": healthy, "checks": [asdict(finding) for finding in findings]})
    else:
        for finding in findings:
            print_text(f"{'ok   ' if finding.ok else 'FAULT'} {finding.subject}: {finding.detail}")
    if not healthy:
        click.get_current_context().exit(1)
