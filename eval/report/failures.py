"""The cases that Citewell did worst on."""

from dataclasses import dataclass

from citewell.eval.outcomes import Result
from citewell.eval.runs import Run
from citewell.eval.scoring.metrics import METRICS

# Withholding is the checker at work, and the other three repeat what a listed score says.
_NOT_FAULTS = ("sentences_withheld", "recall@5", "recall@20", "MRR")


@dataclass(frozen=True, slots=True)
class Failure:
    result: Result
    misses: dict[str, float]  # the scores that fell short

    @property
    def severity(self) -> float:
        return sum(abs(_best(name) - value) for name, value in self.misses.items())


def worst_failures(run: Run) -> list[Failure]:
    """Every case with a score short of the best, those that lost most first."""
    failures = []
    for result in run.results:
        misses = {
            name: value
            for name, value in result.outcomes["citewell"].scores.items()
            if name in METRICS and METRICS[name].unit == "share" and name not in _NOT_FAULTS
            if abs(value - _best(name)) > 1e-9
        }
        if misses:
            failures.append(Failure(result, misses))
    return sorted(failures, key=lambda failure: -failure.severity)


def _best(name: str) -> float:
    return 0 if METRICS[name].lower_is_better else 1
