"""Runs a set: finds its library, tries Citewell and the baseline on it, and gathers the results."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

from citewell.eval.baseline import open_baseline
from citewell.eval.candidate import Candidate
from citewell.eval.conditions import describe_conditions
from citewell.eval.outcomes import Outcome, Result
from citewell.eval.runs import Run
from citewell.eval.sets.beir import BeirSet, is_beir
from citewell.eval.sets.cases import Case, Claim, Question
from citewell.eval.sets.gold import resolve_gold
from citewell.eval.sets.question_file import SHIPPED_SET, read_cases
from citewell.eval.sets.selection import EVERYTHING, Selection
from citewell.eval.trials import run_trials, warm_up
from citewell.ingest.sample import sample_library
from citewell.rag import Assistant, Library
from citewell.rag.errors import InputError
from citewell.rag.progress import SILENT, Progress
from citewell.rag.settings import WriterName


def evaluate(
    library: Library,
    path: Path | None = None,
    *,
    writer: WriterName | None = None,
    selection: Selection = EVERYTHING,
    baseline: bool = True,
    split: str | None = None,
    queries: Path | None = None,
    index: Path | None = None,
    progress: Progress = SILENT,
) -> Run:
    """Scores the shipped set on the sample, a question file on `library`, or a BEIR folder.

    `split`, `queries` and `index` are for a BEIR folder. The settings are always the library's.
    """
    started = datetime.now(UTC)
    name = path.resolve().name if path else "the shipped set"
    with ExitStack() as opened:
        if path and is_beir(path):
            if index and index.resolve() == library.path.resolve():
                raise InputError("A BEIR corpus is kept apart: --index cannot be your library.")
            beir, split = BeirSet(path), split or "test"
            cases = selection.apply(beir.questions(split, queries))
            library = opened.enter_context(closing(beir.library(library.settings, index, progress)))
            name += f", {split} split" + (f", {queries.name}" if queries else "")
            corpus = beir.digest
        else:
            if split or queries or index:
                raise InputError("--split, --queries and --index are for a BEIR folder only.")
            source = path or SHIPPED_SET
            cases = selection.apply(read_cases(source))
            if not path or (not len(library) and any(map(_needs_library, cases))):
                if path:
                    progress.note("Your library is empty, so the set runs on the sample.")
                library = opened.enter_context(closing(sample_library(library.settings, progress)))
            cases = resolve_gold(cases, library, source if source.is_dir() else source.parent)
            corpus = str(library.path.resolve())
        assistant = Assistant(library, writer=writer)
        results = _try_systems(assistant, cases, corpus if baseline else None, progress)
        conditions = describe_conditions(name, library, started)
        conditions.settings["writer"] = assistant.writer
        return Run(conditions, results, _labels(results, library))


def _needs_library(case: Case) -> bool:
    return not (isinstance(case, Claim) and case.abstract)


def _try_systems(
    assistant: Assistant,
    cases: Sequence[Case],
    baseline_corpus: str | None,
    progress: Progress,
) -> tuple[Result, ...]:
    candidate = Candidate(assistant)
    warm_up(candidate, cases)
    outcomes = {"citewell": run_trials(candidate, cases, "Evaluating Citewell", progress)}
    kinds = {case.kind for case in cases} - {"claim"}
    if baseline_corpus and kinds:
        # A set that is only searched must not load, or download, a language model.
        model = assistant.language_model() if kinds - {"search", "survey"} else None
        with open_baseline(assistant.library, baseline_corpus, model, progress) as baseline:
            outcomes["baseline"] = run_trials(baseline, cases, "Evaluating the baseline", progress)
    return tuple(
        Result(
            case=case,
            outcomes={name: found for name, each in outcomes.items() if (found := each[place])},
        )
        for place, case in enumerate(cases)
    )


def _labels(results: Sequence[Result], library: Library) -> dict[str, str]:
    named: set[str] = set()
    for result in results:
        case, outcome = result.case, result.outcomes["citewell"]
        named.update(case.papers if isinstance(case, Question) else [case.paper or ""])
        named.update(_papers_shown(outcome))
    return {name: paper.label for name in sorted(named) if (paper := library.get(name))}


def _papers_shown(outcome: Outcome) -> list[str]:
    cited = outcome.reply.papers if outcome.reply else []
    return [*(outcome.ranking or ()), *(outcome.gathered or ()), *cited]
