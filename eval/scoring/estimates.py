"""Figures over many cases, and differences between two runs, with 95% confidence intervals."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citewell.eval.scoring.metrics import METRICS, Metric

Scores = Mapping[str, float]
_Values = NDArray[np.float64]

_RESAMPLES = 2000
_Z = 1.959964


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    cases: int
    interval: tuple[float, float] | None  # None where too few cases allow one


@dataclass(frozen=True, slots=True)
class Change:
    """One metric on the cases that two runs share."""

    before: float
    after: float
    difference: Estimate


def estimate_all(scores: Sequence[Scores]) -> dict[str, Estimate]:
    """Each metric that the scores allow."""
    estimates = {}
    for name, metric in METRICS.items():
        samples = [np.array([s[part] for s in scores if part in s]) for part in metric.sources]
        if all(map(len, samples)):
            estimates[name] = _estimate(metric, samples)
    return estimates


def compare_all(pairs: Sequence[tuple[Scores, Scores]]) -> dict[str, Change]:
    """Each metric's change, from the scores of the same cases before and after."""
    changes = {}
    for name, metric in METRICS.items():
        samples = [
            np.array([(old[part], new[part]) for old, new in pairs if part in old and part in new])
            for part in metric.sources
        ]
        if all(map(len, samples)):
            changes[name] = _change(metric, samples)
    return changes


def _estimate(metric: Metric, samples: Sequence[_Values]) -> Estimate:
    value, cases = float(_figure(metric, samples)), sum(map(len, samples))
    # A bootstrap of nothing but successes has no width, which would claim certainty.
    if metric.unit == "share" and all(np.isin(sample, (0, 1)).all() for sample in samples):
        return Estimate(value, cases, _mean_share_interval(samples))
    return Estimate(value, cases, _interval(_bootstrap(metric, samples), cases))


def _change(metric: Metric, samples: Sequence[_Values]) -> Change:
    before, after = _figure(metric, samples)
    resampled = _bootstrap(metric, samples)
    cases = sum(map(len, samples))
    interval = _interval(resampled[:, 1] - resampled[:, 0], cases)
    return Change(float(before), float(after), Estimate(float(after - before), cases, interval))


def _figure(metric: Metric, samples: Iterable[_Values], axis: int = 0) -> _Values:
    parts = [
        sample.mean(axis=axis)
        if metric.percentile is None
        else np.percentile(sample, metric.percentile, axis=axis)
        for sample in samples
    ]
    return np.asarray(np.mean(parts, axis=0))


def _bootstrap(metric: Metric, samples: Sequence[_Values]) -> _Values:
    """The figure on each resample. A row is drawn whole, which keeps two runs' scores paired."""
    random = np.random.default_rng(0)
    drawn = (random.choice(sample, size=(_RESAMPLES, len(sample))) for sample in samples)
    return _figure(metric, drawn, axis=1)


def _interval(resampled: _Values, cases: int) -> tuple[float, float] | None:
    low, high = np.percentile(resampled, [2.5, 97.5])
    return (float(low), float(high)) if cases > 1 else None


def _mean_share_interval(samples: Sequence[_Values]) -> tuple[float, float]:
    """Wilson's interval for one share. For the mean of several, their reaches add in squares."""
    shares = np.array([sample.mean() for sample in samples])
    bounds = np.array([_wilson(float(sample.mean()), len(sample)) for sample in samples])
    below, above = np.linalg.norm(bounds - shares[:, None], axis=0) / len(samples)
    return float(shares.mean() - below), float(shares.mean() + above)


def _wilson(share: float, cases: int) -> tuple[float, float]:
    weight = _Z**2 / cases
    centre = (share + weight / 2) / (1 + weight)
    reach = _Z * math.sqrt((share * (1 - share) + weight / 4) / cases) / (1 + weight)
    return max(0.0, centre - reach), min(1.0, centre + reach)
