"""Figures as plain-text tables."""

from collections.abc import Mapping, Sequence

from citewell.eval.report.notices import writers_used
from citewell.eval.runs import Run
from citewell.eval.scoring.estimates import Change, Estimate
from citewell.eval.scoring.metrics import METRICS, Metric


def metric_table(run: Run) -> str:
    estimates = {system: run.estimates(system) for system in run.systems}
    rows = [["Metric", "Cases", *(f"{name.capitalize()} (95% interval)" for name in estimates)]]
    group = None
    for name, own in estimates["citewell"].items():
        metric = METRICS[name]
        if group not in (None, metric.group):
            rows.append([""] * len(rows[0]))
        group = metric.group
        figures = (format_estimate(metric, found.get(name)) for found in estimates.values())
        rows.append([name, str(own.cases), *figures])
    return f"{headline(run)}\n\n{align(rows)}"


def change_table(changes: Mapping[str, Change]) -> str:
    rows = [["Metric", "Cases", "Before", "Now", "Change (95% interval)", ""]]
    rows += [change_row(METRICS[name], change) for name, change in changes.items()]
    return align(rows)


def headline(run: Run) -> str:
    claims = sum(result.case.kind == "claim" for result in run.results)
    counts = {"questions": len(run.results) - claims, "claims": claims}
    counts["papers"] = run.conditions.papers
    parts = [f"{count:,} {noun[:-1] if count == 1 else noun}" for noun, count in counts.items()]
    sizes = ", ".join(part for part in parts if not part.startswith("0 "))
    writers = " and ".join(writers_used(run))
    return f"Citewell on {run.conditions.set_name}: {sizes}" + (writers and f"; writer: {writers}")


def change_row(metric: Metric, change: Change) -> list[str]:
    difference = change.difference
    verdict = ""
    if difference.interval and (difference.interval[0] > 0 or difference.interval[1] < 0):
        verdict = "better" if (difference.value < 0) == metric.lower_is_better else "worse"
    return [
        metric.name,
        str(difference.cases),
        metric.format(change.before),
        metric.format(change.after),
        ("+" if difference.value >= 0 else "") + format_estimate(metric, difference),
        verdict,
    ]


def format_estimate(metric: Metric, estimate: Estimate | None) -> str:
    if not estimate:
        return "-"
    interval = " to ".join(map(metric.format, estimate.interval or ()))
    return metric.format(estimate.value) + (interval and f" ({interval})")


def align(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
