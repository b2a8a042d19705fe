"""A finished run: its results, the conditions that they came from, and its files."""

import json
import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from pydantic import BaseModel

from citewell.eval.outcomes import Result
from citewell.eval.scoring.estimates import Change, Estimate, compare_all, estimate_all
from citewell.eval.sets.cases import Question
from citewell.eval.sets.lines import read_lines
from citewell.eval.sets.selection import Selection
from citewell.rag.errors import InputError

_SUMMARY, _RESULTS = "run.json", "results.jsonl"


class Conditions(BaseModel):
    set_name: str
    started: str
    papers: int
    version: str
    hardware: str
    models: dict[str, str]
    prompts: dict[str, str]
    settings: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Run:
    conditions: Conditions
    results: tuple[Result, ...]
    labels: dict[str, str]  # the title of each paper that the results name

    @property
    def systems(self) -> list[str]:
        return list(dict.fromkeys(name for result in self.results for name in result.outcomes))

    def estimates(self, system: str = "citewell") -> dict[str, Estimate]:
        outcomes = (result.outcomes.get(system) for result in self.results)
        return estimate_all([outcome.scores for outcome in outcomes if outcome])

    def narrowed(self, selection: Selection) -> Self:
        kept = set(selection.apply([result.case for result in self.results]))
        return replace(self, results=tuple(r for r in self.results if r.case in kept))

    def changes_since(self, earlier: "Run") -> dict[str, Change]:
        """How Citewell's figures moved, on the cases that both runs have."""
        before = {_identity(result): result for result in earlier.results}
        pairs = [
            (before[key].outcomes["citewell"].scores, result.outcomes["citewell"].scores)
            for result in self.results
            if (key := _identity(result)) in before
        ]
        return compare_all(pairs)

    def to_json(self) -> dict[str, dict[str, float]]:
        """The figures as `--json` prints them."""
        return {
            system: {name: round(e.value, 4) for name, e in self.estimates(system).items()}
            for system in ("citewell", "baseline")
        }

    def save(self, folder: Path) -> None:
        """Writes the summary, each case's result, and TREC judgments and runs."""
        metrics = {
            system: {name: asdict(e) for name, e in self.estimates(system).items()}
            for system in self.systems
        }
        summary = self.conditions.model_dump() | {"metrics": metrics, "labels": self.labels}
        files = {
            _SUMMARY: json.dumps(summary, ensure_ascii=False, indent=2) + "\n",
            _RESULTS: "".join(f"{r.model_dump_json(exclude_none=True)}\n" for r in self.results),
            "qrels.trec": self._trec_judgments(),
            **{f"{system}.trec": self._trec_run(system) for system in ("citewell", "baseline")},
        }
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            if text:
                (folder / name).write_text(text, encoding="utf-8")
            else:  # an earlier run in this folder may have left one
                (folder / name).unlink(missing_ok=True)

    @staticmethod
    def is_saved(folder: Path) -> bool:
        return (folder / _SUMMARY).is_file() and (folder / _RESULTS).is_file()

    @classmethod
    def load(cls, folder: Path) -> Self:
        if not cls.is_saved(folder):
            raise InputError(f"{folder} is not a run: give the folder that holds its {_SUMMARY}.")
        try:
            summary = json.loads((folder / _SUMMARY).read_text(encoding="utf-8"))
            lines = (json.loads(line) for _, line in read_lines(folder / _RESULTS))
            results = tuple(map(Result.model_validate, lines))
            return cls(Conditions.model_validate(summary), results, summary["labels"])
        except (KeyError, ValueError):
            raise InputError(f"The run in {folder} is damaged. Run it again.") from None

    def _trec_judgments(self) -> str:
        return "".join(
            f"{_token(result.case.id)} 0 {_token(paper)} {grade}\n"
            for result in self.results
            if isinstance(result.case, Question) and result.outcomes["citewell"].ranking is not None
            for paper, grade in result.case.relevance.items()
        )

    def _trec_run(self, system: str) -> str:
        # Scores come from ranks, since evaluation tools reorder tied scores by id.
        return "".join(
            f"{_token(result.case.id)} Q0 {_token(paper)} {rank} {1 / rank:.6f} {system}\n"
            for result in self.results
            if system in result.outcomes
            for rank, paper in enumerate(result.outcomes[system].ranking or (), 1)
        )


def _identity(result: Result) -> tuple[str, str]:
    # A question without an id is named by its line, which says nothing across two files.
    case = result.case
    return case.kind, case.text if case.id.startswith("line-") else case.id


def _token(name: str) -> str:
    """TREC files are split at white space."""
    return re.sub(r"\s", lambda space: quote(space.group()), name)
