"""Citewell beside the default stack, each task a fresh process with its imports and loading."""

import json
import os
import statistics
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from citewell.eval import default_stack
from citewell.eval.bench.processes import Usage, measure_process
from citewell.eval.conditions import describe_hardware
from citewell.eval.report.tables import align
from citewell.rag import Settings
from citewell.rag.models.hub import model_folder
from citewell.rag.privacy import disable_telemetry
from citewell.rag.progress import SILENT, Progress
from citewell.rag.records import Paper

# The user's models carry over. Their endpoint and Chroma server do not.
_CARRIED = ("embedder", "query_prompt", "document_prompt", "chinese_embedder", "reranker", "device")
_DROPPED = ("OPENAI_API_KEY", "OPENAI_BASE_URL", "CITEWELL_CHROMA_URL")
_WARM_UP_PAPERS = 4


@dataclass(frozen=True, slots=True)
class Lap:
    """One task, done by both sides."""

    citewell: Usage
    default: Usage

    @property
    def speedup(self) -> float:
        return self.default.seconds / self.citewell.seconds


@dataclass(frozen=True, slots=True)
class Race:
    papers: int
    searches: int
    laps: dict[str, Lap]

    def to_json(self) -> dict[str, Any]:
        laps = {
            task: {
                "speedup": round(lap.speedup, 2),
                "citewell": _usage_json(lap.citewell),
                "default": _usage_json(lap.default),
            }
            for task, lap in self.laps.items()
        }
        sizes = {"papers": self.papers, "queries": self.searches}
        return sizes | {"hardware": describe_hardware()} | laps

    def table(self) -> str:
        tasks = {
            "add": f"Add {self.papers:,} papers",
            "cold_search": "One search",
            "searches": f"{self.searches:,} searches, reranked",
        }
        rows = [["Whole process", "Citewell", "Default stack", "Speed-up", "Peak memory of each"]]
        for task, lap in self.laps.items():
            times = (f"{usage.seconds:.1f} s" for usage in (lap.citewell, lap.default))
            memory = f"{lap.citewell.peak_mb:,.0f} MB, {lap.default.peak_mb:,.0f} MB"
            rows.append([tasks[task], *times, f"{lap.speedup:.1f}x", memory])
        return f"{describe_hardware()}\n\n{align(rows)}"


def run_race(
    papers: Sequence[Paper],
    queries: Sequence[str],
    settings: Settings,
    repeats: int = 1,
    progress: Progress = SILENT,
) -> Race:
    """Each task's median time and highest memory over `repeats` rounds."""
    embedder = model_folder(default_stack.EMBEDDER, progress)
    reranker = model_folder(default_stack.RERANKER, progress)
    environment = _environment(settings)
    rounds: list[dict[str, Lap]] = []
    with tempfile.TemporaryDirectory(prefix="citewell-bench-") as scratch:
        # An untimed round downloads and converts Citewell's models, and fills the disk cache.
        progress.note("Warming up both sides.")
        few = papers[:_WARM_UP_PAPERS]
        trial = task_commands(Path(scratch, "warm"), few, queries[:1], embedder, reranker)
        for command in (*trial["add"], trial["cold_search"][0]):
            measure_process(command, environment)
        for number in range(repeats):
            tasks = task_commands(Path(scratch, str(number)), papers, queries, embedder, reranker)
            rounds.append({})
            for done, (task, commands) in enumerate(tasks.items(), number * len(tasks)):
                progress.advance("Timing both sides", done, repeats * len(tasks))
                rounds[-1][task] = Lap(*(measure_process(c, environment) for c in commands))
        progress.advance("Timing both sides", repeats * len(trial), repeats * len(trial))
    laps = {
        task: Lap(
            _typical([laps[task].citewell for laps in rounds]),
            _typical([laps[task].default for laps in rounds]),
        )
        for task in rounds[0]
    }
    return Race(len(papers), len(queries), laps)


def task_commands(
    folder: Path, papers: Sequence[Paper], queries: Sequence[str], embedder: Path, reranker: Path
) -> dict[str, tuple[list[str], list[str]]]:
    """Citewell's command and the default stack's for each task. Their input goes in `folder`."""
    folder.mkdir()
    records = (
        # Citewell gets the text as it arrived, so that its cleaning is timed too.
        paper.to_json() | {"id": f"paper-{number}", "abstract": paper.original or paper.abstract}
        for number, paper in enumerate(papers)
    )
    questions = [{"id": number, "question": query} for number, query in enumerate(queries)]
    added = _write(folder / "papers.jsonl", records)
    one, many = _write(folder / "one.jsonl", questions[:1]), _write(folder / "all.jsonl", questions)
    # -P keeps the working folder, and the script's own, out of the import path.
    ours = [sys.executable, "-P", "-m", "citewell.ui.cli", "--library", str(folder / "citewell")]
    theirs = [sys.executable, "-P", default_stack.__file__, "--folder", str(folder / "default")]
    theirs += ["--embedder", str(embedder)]
    return {
        "add": ([*ours, "add", added, "--json"], [*theirs, "add", added]),
        "cold_search": ([*ours, "search", "--json", "--", queries[0]], [*theirs, "search", one]),
        "searches": (
            [*ours, "search", "--json", "--batch", many],
            [*theirs, "--reranker", str(reranker), "search", many],
        ),
    }


def _write(path: Path, records: Iterable[dict[str, Any]]) -> str:
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return str(path)


def _environment(settings: Settings) -> dict[str, str]:
    disable_telemetry()
    inherited = {name: value for name, value in os.environ.items() if name not in _DROPPED}
    carried = settings.model_dump(include=set(_CARRIED), exclude_none=True)
    return inherited | {f"CITEWELL_{name.upper()}": value for name, value in carried.items()}


def _typical(usages: Sequence[Usage]) -> Usage:
    seconds = statistics.median(usage.seconds for usage in usages)
    return Usage(seconds, max(usage.peak_mb for usage in usages))


def _usage_json(usage: Usage) -> dict[str, float]:
    return {"seconds": round(usage.seconds, 2), "peak_mb": round(usage.peak_mb)}
