"""What a reader should know before trusting a run's figures."""

from collections import Counter

from citewell.eval.runs import Run
from citewell.eval.sets.cases import Question


def notices(run: Run) -> list[str]:
    found = []
    cases = [result.case for result in run.results]
    if unlabelled := sum(isinstance(case, Question) and not case.labelled for case in cases):
        found.append(
            f"Questions with no gold (papers, facts, count or why) are asked but not judged: "
            f"{unlabelled}."
        )
    for system in run.systems:
        outcomes = (result.outcomes.get(system) for result in run.results)
        if errors := [outcome.error for outcome in outcomes if outcome and outcome.error]:
            found.append(
                f"Cases that {system} failed on count as wrong: {len(errors)}. "
                f"The first error: {errors[0]}"
            )
    asked = run.conditions.settings.get("writer")
    if set(writers := writers_used(run)) - {asked}:
        counts = ", ".join(f"{writer} wrote {count}" for writer, count in writers.items())
        found.append(f"Some answers came from a fall-back writer: {counts}.")
    return found


def writers_used(run: Run) -> Counter[str]:
    """How many answers with sentences each writer gave."""
    replies = (result.outcomes["citewell"].reply for result in run.results)
    return Counter(reply.writer for reply in replies if reply and reply.shown)
