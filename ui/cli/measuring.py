"""The commands that measure quality and speed."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any, get_args

import click

from citewell.eval import report
from citewell.eval.bench import Race, Scale, choose_papers, choose_queries, measure_scale, run_race
from citewell.eval.evaluation import evaluate as evaluate_set
from citewell.eval.runs import Run
from citewell.eval.scoring.requirements import Requirement
from citewell.eval.sets.cases import KINDS
from citewell.eval.sets.selection import Selection
from citewell.rag.answers import Language
from citewell.rag.errors import InputError
from citewell.rag.settings import cache_folder
from citewell.ui.cli.common import (
    json_option,
    open_library,
    print_json,
    print_notice,
    print_text,
    progress_bars,
    writer_option,
)

_ANY_PATH = click.Path(path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)
_POSITIVE = click.IntRange(min=1)


def _requirement(text: str) -> Requirement:
    try:
        return Requirement.parse(text)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


@click.command("eval")
@click.argument("path", metavar="[SET]", type=_ANY_PATH, required=False)
@click.option("--kind", multiple=True, type=click.Choice(KINDS), help="Only this kind. Repeatable.")
@click.option("--lang", type=click.Choice(get_args(Language)), help="Only this language.")
@click.option("--limit", type=_POSITIVE, metavar="N", help="A sample of N questions and N claims.")
@click.option("--baseline/--no-baseline", default=True, help="Also run the tutorial baseline.")
@click.option("--split", metavar="NAME", help="BEIR: the judgments to use. Default: test.")
@click.option("--queries", type=_ANY_PATH, metavar="FILE", help="BEIR: another query file.")
@click.option("--index", type=_FOLDER, metavar="DIR", help="BEIR: where to index the corpus.")
@click.option("--output", type=_FOLDER, metavar="DIR", help="Where to write results and report.")
@click.option("--compare", type=_FOLDER, metavar="RUN", help="An earlier run's output folder.")
@click.option(
    "--require",
    multiple=True,
    type=_requirement,
    metavar="METRIC=VALUE",
    help="Exit 1 if the metric is worse than this. Repeatable.",
)
@writer_option
@json_option
def evaluate(
    path: Path | None,
    kind: tuple[str, ...],
    lang: str | None,
    limit: int | None,
    output: Path | None,
    compare: Path | None,
    require: tuple[Requirement, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Measure quality beside a tutorial baseline.

    SET is a question file or its folder, which runs on your library; a BEIR folder, which is
    indexed apart; or an earlier run's output, which is shown again. Without it, the shipped
    model-labelled set runs on the sample.
    """
    # A wrong folder should fail now, not after an hour's run.
    earlier = Run.load(compare) if compare else None
    if output:
        output.mkdir(parents=True, exist_ok=True)
    selection = Selection(kinds=kind, language=lang, limit=limit)
    if path and Run.is_saved(path):
        run = Run.load(path).narrowed(selection)
    else:
        if path and output and output.resolve() == path.resolve():
            raise click.UsageError("--output needs a folder of its own, not the set's.")
        library, bars = open_library(), progress_bars()
        run = evaluate_set(library, path, selection=selection, progress=bars, **options)
        output = output or cache_folder() / "runs" / f"{datetime.now():%Y%m%d-%H%M%S-%f}"
    _present(run, earlier, output, as_json)
    estimates = run.estimates()
    if shortfalls := [miss for each in require if (miss := each.shortfall(estimates))]:
        raise click.ClickException(" ".join(shortfalls))


def _present(run: Run, earlier: Run | None, output: Path | None, as_json: bool) -> None:
    changes = run.changes_since(earlier) if earlier else {}
    if as_json:
        compared = {"changes": {name: asdict(change) for name, change in changes.items()}}
        print_json({**run.to_json(), **(compared if changes else {})})
    else:
        print_text(report.metric_table(run))
        if changes:
            print_text(f"\n{report.change_table(changes)}")
    for notice in report.notices(run):
        print_notice(notice)
    if earlier and not changes:
        print_notice("The earlier run has no question or claim in common with this one.")
    if output:
        run.save(output)
        (output / "report.html").write_text(report.report_page(run, changes), encoding="utf-8")
        print_notice(f"The report is {output / 'report.html'}")


@click.command()
@click.argument("paths", metavar="[PAPERS]...", type=_ANY_PATH, nargs=-1)
@click.option("--papers", type=_POSITIVE, default=3000, metavar="N", help="Default: 3000.")
@click.option("--searches", type=_POSITIVE, default=60, metavar="N", help="Default: 60.")
@click.option("--queries", type=_ANY_PATH, metavar="FILE", help="BEIR queries or a question file.")
@click.option("--repeat", type=_POSITIVE, default=1, metavar="N", help="The median of N rounds.")
@click.option("--scale", is_flag=True, help="Instead, time filtered searches in your library.")
@json_option
def bench(
    paths: tuple[Path, ...],
    papers: int,
    searches: int,
    queries: Path | None,
    repeat: int,
    scale: bool,
    as_json: bool,
) -> None:
    """Measure speed and memory beside the default stack.

    Citewell, and sentence-transformers with Chroma, each add the same papers to a temporary
    folder and search them. The papers come from PAPERS, else your library, else the sample.
    """
    if scale and paths:
        raise click.UsageError("--scale measures your library as it is, and takes no PAPERS.")
    library = open_library()
    if scale and not len(library):
        raise InputError("--scale measures your library, which is empty. Run `citewell add` first.")
    chosen = choose_papers(paths, library, len(library) if scale else papers)
    texts = choose_queries(queries, chosen, searches)
    measured: Race | Scale
    if scale:
        measured = measure_scale(library, texts, progress_bars())
    else:
        if len(chosen) < papers:
            print_notice(f"There are only {len(chosen):,} papers, so start-up weighs more.")
        measured = run_race(chosen, texts, library.settings, repeat, progress_bars())
    if as_json:
        print_json(measured.to_json())
    else:
        print_text(measured.table())
