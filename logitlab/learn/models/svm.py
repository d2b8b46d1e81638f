"""A support vector machine, with its margin and its support vectors."""

import warnings
from dataclasses import dataclass, replace
from math import isqrt

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.learn.boundary import Lines, smooth_zero_lines
from logitlab.learn.grid import Grid
from logitlab.learn.models.estimator import Caveat, CurveKind, Fit, ScikitCall, Training
from logitlab.learn.models.scikit import ScikitEstimator, ScikitModel
from logitlab.learn.multiclass import OneVsOne
from logitlab.messages import tr, tr_count, tr_later
from logitlab.wording import number

# libsvm cannot be cancelled, so these keep a fit to a few seconds.
MAX_ROWS = 5_000
_KERNEL_WORK = 1_000_000_000  # rows² × features
_SOLVER_WORK = 500_000_000  # iterations × rows, over all duels
_ITERATION_WORK = 50  # what an iteration costs besides, in rows
_HEAVIEST = 1e4  # C × a row's cases. The solver's steps and its rounding both grow with this
_LOWERED = "C is lowered, or so many cases would be too much for the solver."  # untranslated


class _SvmModel(ScikitModel):
    places_a_call = 2_000  # each is compared with every support vector

    def _duels(self, places: Floats) -> tuple[OneVsOne, Floats]:
        """Scores are (duels, places), and positive where the later class wins."""
        scores = self.ask("decision_function", places)
        return OneVsOne(len(self.trained_classes)), scores[None] if scores.ndim == 1 else -scores.T

    def ranking(self, places: Floats) -> Floats:
        scheme, scores = self._duels(places)
        ranks = np.vstack([-scores, scores]) if len(scores) == 1 else scheme.standings(scores)
        return self.for_all_classes(ranks.T)

    def straight_weights(self) -> Floats | None:
        """More than two classes have a line for each duel."""
        return super().straight_weights() if len(self.trained_classes) == 2 else None

    def support_rows(self) -> Ints:
        return np.asarray(self.fitted.support_)

    def margins(self, grid: Grid) -> Lines:
        """Where a class wins its closest duel by just 1."""
        return smooth_zero_lines(lambda places: OneVsOne.closest_duels(*self._duels(places)) - 1, grid)


@dataclass(frozen=True)
class Svm(ScikitEstimator):
    title = tr_later("SVM")
    about = tr_later("A support vector machine: the boundary with the widest margin around it.")
    uses_distances = True
    fitted_as = _SvmModel

    kernel: str
    C: float

    def curve_kind(self, class_count: int) -> CurveKind:
        return "none"

    def refusal(self, data: Training) -> Caveat | None:
        points = data.points
        if len(points) <= (limit := min(MAX_ROWS, isqrt(_KERNEL_WORK // points.shape[1]))):
            return super().refusal(data)
        text = tr(
            "An SVM is too slow for {rows:,} points: the limit is {limit:,}.", rows=len(points), limit=limit
        )
        return Caveat("too_large", text, tr("Use logistic regression"), {"model": "logistic"})

    def scikit_call(self, training: Training) -> ScikitCall:
        count = len(np.unique(training.labels))
        work = (count - 1) * (len(training.labels) + _ITERATION_WORK * count // 2)
        arguments = {"kernel": self.kernel, "C": self.C, "max_iter": round(_SOLVER_WORK // work, -3)}
        arguments["decision_function_shape"] = "ovo"
        if training.cases is not None:
            arguments["C"] = self._usable_c(training)
        if training.cases is not None and self.kernel != "linear":  # the default gamma ignores the weights
            points = self.scaled_points(training)
            offsets = points - np.average(points, 0, training.cases).mean()
            arguments["gamma"] = 1 / (float(np.average(offsets**2, 0, training.cases).sum()) or 1)
        remark = _LOWERED if arguments["C"] != self.C else ""
        return ScikitCall("sklearn.svm", "SVC", arguments, has_margin=True, remark=remark)

    def _usable_c(self, training: Training) -> float:
        if training.cases is None:
            return self.C
        return min(self.C, max(self.C, _HEAVIEST) / int(training.cases.max()))

    def fit(self, training: Training, earlier: Fit | None = None) -> Fit:
        # The caveat says it instead. `catch_warnings` would not be safe beside other threads.
        warnings.filterwarnings("ignore", "Solver terminated early")  # untranslated
        fit = super().fit(training)
        if (C := self._usable_c(training)) < self.C:
            lowered = tr_later(
                "So many cases are too much for the SVM’s solver unless C is {C}, so that is used."
            )
            fit = replace(fit, caveats=(Caveat("c_limited", tr(lowered, C=number(C))),))
        assert isinstance(fit.model, _SvmModel)
        if not fit.model.fitted.fit_status_:
            return fit
        text = tr("The SVM’s solver ran out of steps, so this boundary may be far from the best one.")
        easier = {"standardize": True, "C": min(self.C, 1.0)}
        helps = self.C > 1 or not self.standardize
        caveat = Caveat("inexact", text, tr("Use the default scaling and penalty"), easier if helps else {})
        return replace(fit, caveats=(caveat, *fit.caveats))

    def in_words(self, model: ScikitModel) -> str:
        return tr_count(
            "{count} support vector decides the boundary. An SVM gives no probabilities.",
            "{count} support vectors decide the boundary. An SVM gives no probabilities.",
            len(model.fitted.support_),
        )
