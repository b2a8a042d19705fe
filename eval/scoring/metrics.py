"""Every metric that a run can report, in the order that it is shown."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Metric:
    name: str
    group: str
    unit: Literal["share", "words", "seconds"] = "share"
    lower_is_better: bool = False
    percentile: int | None = None  # None takes the mean
    parts: tuple[str, ...] = ()  # the scores whose figures it averages, if not its own name

    @property
    def sources(self) -> tuple[str, ...]:
        return self.parts or (self.name,)

    def format(self, value: float) -> str:
        return f"{value:.1f}" if self.unit == "words" else f"{value:.3f}"


def _shares(group: str, *names: str) -> list[Metric]:
    return [Metric(name, group) for name in names]


def _latency(name: str) -> list[Metric]:
    return [
        Metric(name, "Speed", "seconds", lower_is_better=True, percentile=50),
        Metric(f"{name}_p95", "Speed", "seconds", True, percentile=95, parts=(name,)),
    ]


_CHECKER_RATES = ("checker_keeps_true", "checker_catches_false")
_ALL = [
    *_shares("Retrieval", "nDCG@10", "recall@5", "recall@20", "MRR"),
    *_shares("Answers", "right_paper_cited", "facts_stated"),
    *_shares("Answers", "citation_precision", "citation_recall", "quotes_exact"),
    Metric("fact_answer_words", "Answers", "words", lower_is_better=True),
    Metric("sentences_withheld", "Answers", lower_is_better=True),
    *_shares("Refusals", "right_refusals", "refused_no_match"),
    *_shares("Refusals", "refused_not_stated", "refused_not_covered"),
    Metric("wrong_refusals", "Refusals", lower_is_better=True),
    *_shares("Understanding", "followup_first_paper", "followup_facts_stated"),
    *_shares("Understanding", "metadata_exact", "filter_only_right_papers"),
    *_shares("Summaries and surveys", "summary_right_paper", "summary_facts_stated", "survey_F1"),
    Metric("checker_balanced_accuracy", "Checker", parts=_CHECKER_RATES),
    *_shares("Checker", *_CHECKER_RATES),
    Metric("seconds_per_claim", "Checker", "seconds", lower_is_better=True),
    *_latency("seconds_to_search"),
    *_latency("seconds_to_papers"),
    *_latency("seconds_to_first_words"),
    *_latency("seconds_to_answer"),
    *_latency("seconds_to_survey"),
    Metric("failures", "Errors", lower_is_better=True),
]
METRICS = {metric.name: metric for metric in _ALL}
