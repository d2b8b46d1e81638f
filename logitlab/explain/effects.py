"""The probability along one predictor while the others stand still, and the shares that were observed."""

from dataclasses import dataclass
from math import floor, log10, sqrt
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.explain import inference
from logitlab.explain.shortlists import largest_first
from logitlab.training.run import Frame, Run

MOST_GROUPS = 8
_FEW_VALUES = 5  # a number with no more has a curve for each
_TYPICAL_QUANTILES = (0.1, 0.5, 0.9)
_MOST_UNBINNED, _BINS = 20, (4, 14)
_STOPS = 200


class Estimate(NamedTuple):
    """Probabilities, with the ends of their 95% intervals if there are any."""

    p: Floats
    interval: tuple[Floats, Floats] | None


@dataclass(frozen=True, eq=False)
class Observed:
    """One group's training cases, in bins along a predictor. No bin is empty."""

    xs: Floats  # each bin's mean
    counts: Floats  # (bins, classes)

    @property
    def cases(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    def shares(self, label: int) -> Floats:
        return self.counts[:, label] / self.cases

    def overall_share(self, label: int) -> float:
        return float(self.counts[:, label].sum() / self.counts.sum())


def estimate(run: Run, frame: Frame, values: Floats, label: int) -> Estimate:
    """Of one class at (cases, predictors). Only the positive one of two classes has intervals."""
    places = run.data.predictors.points_of(values)
    probabilities = frame.model.probabilities(places)
    assert probabilities is not None
    has_interval = run.problem and label == run.problem.trained_classes[-1]
    if not has_interval or inference.obstacle(run, frame):
        return Estimate(probabilities[:, label], None)
    return Estimate(probabilities[:, label], inference.probability_interval(run, places))


def used_predictors(run: Run) -> list[int]:
    """Those that the model listens to."""
    columns = run.data.predictors.columns
    return [at for at, own in enumerate(columns) if not run.problem or run.problem.terms.powers[:, own].any()]


@inference.once_a_run
def typical_case(run: Run) -> Floats:
    """A number's mean, rounded so that the value on show is the one that is used.

    Categories are at their reference, and a number with two values is at the lower, since none lies between.
    """
    values, cases = run.data.values[run.split.train], run.data.cases_of(run.split.train)
    lows, highs = inference.training_ranges(run)
    typical = np.average(values, 0, cases)
    for at, each in enumerate(run.data.predictors):
        mean = np.clip(_rounded(typical[at], highs[at] - lows[at], 3), lows[at], highs[at])
        typical[at] = each.reference if each.levels else lows[at] if each.has_two_values else mean
    return np.asarray(typical)


def group_values(run: Run, predictor: int) -> Floats:
    """Those that get a curve, in rising order: the commonest levels, or a few typical numbers."""
    distinct, _, cases = _tally(run, predictor)
    if run.data.predictors[predictor].levels or len(distinct) <= _FEW_VALUES:
        return np.sort(distinct[largest_first(cases)[:MOST_GROUPS]])
    typical = distinct[np.searchsorted(np.cumsum(cases) / cases.sum(), _TYPICAL_QUANTILES)]
    span = float(np.ptp(typical) or np.ptp(distinct))
    return np.unique(np.clip([_rounded(each, span, 1) for each in typical], distinct[0], distinct[-1]))


def observed(run: Run, across: int, by: int | None, groups: Floats) -> list[Observed]:
    """One a group, or of all the cases. A number's cases go with the nearest of its groups."""
    data, rows = run.data, run.split.train
    distinct, bins, _ = _tally(run, across)
    group = np.zeros(len(rows), int)
    if by is not None:
        own = data.values[rows, by]
        group = np.searchsorted((groups[1:] + groups[:-1]) / 2, own)
        if data.predictors[by].levels:
            group[groups[group] != own] = -1
    if not data.predictors[across].levels and len(distinct) > _MOST_UNBINNED:
        count = int(np.clip(sqrt(data.case_count(rows) / max(len(groups), 1)) / 1.7, *_BINS))
        bins = np.searchsorted(np.linspace(distinct[0], distinct[-1], count + 1)[1:-1], distinct)[bins]
    return [_binned(run, rows[group == at], across, bins[group == at]) for at in range(max(len(groups), 1))]


def stops(run: Run, across: int, reaching: float | None) -> Floats:
    """Where a curve is worked out: at each level, or over the training range and on to a value beyond it."""
    if levels := run.data.predictors[across].levels:
        return np.arange(len(levels), dtype=float)
    low, high = (float(ends[across]) for ends in inference.training_ranges(run))
    stretches = [(low, high)] if reaching is None else [(low, high), (reaching, np.clip(reaching, low, high))]
    return np.unique([np.linspace(start, end, _STOPS) for start, end in stretches])


def _tally(run: Run, predictor: int) -> tuple[Floats, Ints, Floats]:
    """Its distinct training values, which of them each training row has, and the cases of each."""
    distinct, which = np.unique(run.data.values[run.split.train, predictor], return_inverse=True)
    return distinct, which, np.bincount(which, run.data.cases_of(run.split.train)).astype(float)


def _binned(run: Run, rows: Ints, across: int, bins: Ints) -> Observed:
    data = run.data
    cases = np.ones(len(rows)) if data.cases is None else data.cases[rows].astype(float)
    filled, bins = np.unique(bins, return_inverse=True)
    counts = np.zeros((len(filled), len(data.classes)))
    np.add.at(counts, (bins, data.labels[rows]), cases)
    return Observed(np.bincount(bins, cases * data.values[rows, across]) / counts.sum(axis=1), counts)


def _rounded(value: float, span: float, digits: int) -> float:
    """To about so many digits of the span."""
    return round(float(value), digits - 1 - floor(log10(span / 1.5))) if span > 1e-300 else float(value)
