"""The HTML report. It has no script and loads nothing, and all its text is escaped."""

from collections.abc import Mapping
from importlib.resources import files
from itertools import groupby

from citewell.eval.report.failures import worst_failures
from citewell.eval.report.notices import notices
from citewell.eval.report.tables import change_row, format_estimate, headline
from citewell.eval.runs import Run
from citewell.eval.scoring.estimates import Change, Estimate
from citewell.eval.scoring.metrics import METRICS, Metric
from citewell.eval.sets.selection import Selection

_FAILURES_SHOWN = 30
_LANGUAGES = {"en": "English", "zh": "Chinese"}


def report_page(run: Run, changes: Mapping[str, Change] | None = None) -> str:
    import jinja2

    estimates = {system: run.estimates(system) for system in run.systems}
    metrics = [METRICS[name] for name in estimates["citewell"]]
    languages = sorted({result.case.lang for result in run.results})
    failures = worst_failures(run)
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    source = files("citewell.eval.report").joinpath("report.html").read_text(encoding="utf-8")
    return environment.from_string(source).render(
        run=run,
        headline=headline(run),
        notices=notices(run),
        estimates=estimates,
        groups=[(name, list(group)) for name, group in groupby(metrics, lambda m: m.group)],
        scales={metric.name: _scale(metric, estimates) for metric in metrics},
        languages={
            _LANGUAGES[language]: run.narrowed(Selection(language=language)).estimates()
            for language in languages
            if len(languages) > 1
        },
        changes=[change_row(METRICS[name], change) for name, change in (changes or {}).items()],
        failures=failures[:_FAILURES_SHOWN],
        failure_count=len(failures),
        format_estimate=format_estimate,
    )


def _scale(metric: Metric, estimates: Mapping[str, Mapping[str, Estimate]]) -> float:
    """The value at the right edge of a metric's bars."""
    if metric.unit == "share":
        return 1
    found = [each[metric.name] for each in estimates.values() if metric.name in each]
    return max(max(e.value, *(e.interval or (0,))) for e in found) or 1
