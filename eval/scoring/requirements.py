"""Thresholds that a run must meet, as a quality gate."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from citewell.eval.scoring.estimates import Estimate
from citewell.eval.scoring.metrics import METRICS, Metric
from citewell.rag.errors import InputError


@dataclass(frozen=True, slots=True)
class Requirement:
    """A floor for a metric, or a ceiling where lower is better."""

    metric: Metric
    threshold: float

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _, value = (part.strip() for part in text.partition("="))
        try:
            threshold = float(value)
        except ValueError:
            threshold = math.nan
        if not math.isfinite(threshold):
            raise InputError(f'"{text}" is not METRIC=VALUE, such as nDCG@10=0.8.')
        if name not in METRICS:
            raise InputError(f'"{name}" is not a metric. Choose from {", ".join(METRICS)}.')
        return cls(METRICS[name], threshold)

    def shortfall(self, estimates: Mapping[str, Estimate]) -> str | None:
        """How the run misses this requirement, or None if it meets it."""
        name = self.metric.name
        if name not in estimates:
            return f"{name} is required, but this run did not measure it."
        # Rounding keeps a mean of 0.8999999999 from missing 0.9.
        value = round(estimates[name].value, 9)
        if self.metric.lower_is_better and value > self.threshold:
            return f"{name} is {value:.4g}, above the allowed {self.threshold:g}."
        if not self.metric.lower_is_better and value < self.threshold:
            return f"{name} is {value:.4g}, below the required {self.threshold:g}."
        return None
