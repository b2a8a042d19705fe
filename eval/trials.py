"""Puts a system through the cases of a set."""

from collections.abc import Sequence
from typing import Protocol

from citewell.eval.outcomes import Outcome
from citewell.eval.scoring.cases import score
from citewell.eval.sets.cases import Case, Claim
from citewell.rag.errors import CitewellError, LibraryError, ModelError
from citewell.rag.progress import Progress


class System(Protocol):
    def blank(self, case: Case) -> Outcome | None: ...

    def attempt(self, case: Case, outcome: Outcome) -> None: ...


def run_trials(
    system: System, cases: Sequence[Case], stage: str, progress: Progress
) -> list[Outcome | None]:
    """The scored outcome of each case. One that raises is recorded, and scored as wrong."""
    outcomes = []
    for done, case in enumerate(cases):
        progress.advance(stage, done, len(cases))
        if outcome := system.blank(case):
            try:
                system.attempt(case, outcome)
            except Exception as error:  # an endpoint's client and a bug are both failures to count
                cause = "" if isinstance(error, CitewellError) else f"{type(error).__name__}: "
                outcome.error = f"{cause}{error}"
            outcome.scores = score(case, outcome)
        outcomes.append(outcome)
    progress.advance(stage, len(cases), len(cases))
    return outcomes


def warm_up(system: System, cases: Sequence[Case]) -> None:
    """Loads the models before the clock runs, by trying the first question and the first claim.

    A model or library that cannot be loaded would fail every case, so that stops the run.
    """
    questions: list[Case] = [case for case in cases if not isinstance(case, Claim)]
    claims: list[Case] = [case for case in cases if isinstance(case, Claim)]
    for case in questions[:1] + claims[:1]:
        if outcome := system.blank(case):
            try:
                system.attempt(case, outcome)
            except (LibraryError, ModelError):
                raise
            except Exception:  # the case's own trial records it
                continue
