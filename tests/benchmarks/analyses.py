"""The degree sweep and the L1 path, beside scikit-learn's fastest way to the same optima, on fresh data."""

import secrets
import time
import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

from logitlab.data.catalogue import Recipe
from logitlab.data.source import built_in
from logitlab.data.split import Split
from logitlab.experiment.settings import Settings
from logitlab.explain.analyses.curves import complexity_curve
from logitlab.explain.analyses.path import regularization_path
from logitlab.explain.analyses.study import Study
from logitlab.learn.terms import Terms
from tests.benchmarks.measure import best_seconds, row
from tests.references import logistic_problem

SAME = 1e-6  # how near to the optimum an objective must come
PATIENCE = 30  # seconds that each of the peer's solvers gets for the path


def rows(peer) -> Iterator[dict]:
    with threadpool_limits(1), warnings.catch_warnings():  # one thread for both sides, as in the app
        warnings.simplefilter("ignore", ConvergenceWarning)
        measured = [degree_sweep(), l1_path()]
    yield from measured


def _study(**settings):
    data = built_in("parabola", recipe=Recipe(200, 0.1, secrets.randbits(32))).data
    return Study(data, Split.draw(len(data)), Settings(**settings))


def _objective(study, rows):
    return logistic_problem(study.data.points[rows], study.data.labels[rows], 2, study.settings).value


def _weights(classifier):
    return np.append(classifier.intercept_, classifier.coef_)


def _peer_sweep(study, solver, tolerance, warm):
    """Quicker than `validation_curve`: a fold's terms are made once, and a degree can start from the last."""
    data, found = study.data, []
    terms = PolynomialFeatures(20, include_bias=False).fit_transform(data.points)
    for train, held_out in study.folds():
        scaled = StandardScaler().fit(terms[train]).transform(terms)
        classifier = LogisticRegression(solver=solver, tol=tolerance, max_iter=10_000, warm_start=warm)
        for degree in range(1, 21):
            X = scaled[:, : len(Terms(2, degree)) - 1]
            if warm and degree > 1:
                classifier.coef_ = np.pad(classifier.coef_, ((0, 0), (0, degree + 1)))
            classifier.fit(X[train], data.labels[train])
            right = classifier.predict(X) == data.labels
            found.append((_weights(classifier), right[train].mean(), right[held_out].mean()))
    return found


def degree_sweep():
    study = _study()
    fits = [(study.at("degree", degree), fold.train) for fold in study.folds() for degree in range(1, 21)]
    objectives = [_objective(*fit) for fit in fits]
    lowest = [
        value(here.fit(rows).optimum.weights.ravel())
        for value, (here, rows) in zip(objectives, fits, strict=True)
    ]
    times = {}
    for solver in ("newton-cholesky", "lbfgs", "newton-cg"):
        for warm in (True, False):
            for tolerance in (1e-3, 1e-4, 1e-5, 1e-6, 1e-8):  # the loosest that reaches every optimum
                sweep = partial(_peer_sweep, study, solver, tolerance, warm)
                reached = [value(found[0]) for value, found in zip(objectives, sweep(), strict=True)]
                if max(np.subtract(reached, lowest)) < SAME:
                    times[solver + ", warm" * warm] = best_seconds(sweep, 3)
                    break
    way, peer = min(times.items(), key=lambda entry: entry[1])
    ours = best_seconds(lambda: list(complexity_curve(study, "degree")), 9)
    return row(f"degrees 1 to 20, five folds ({way})", ours, peer, 2)


def _peer_path_seconds(study, stops, solver):
    """Each C gets the loosest tolerance that reaches its optimum, and only that fit is counted.

    Where none reaches it, the quickest try is counted; when time runs out, only the fits so far are.
    Both err in the peer's favour.
    """
    data, total, deadline = study.data, 0.0, time.perf_counter() + PATIENCE
    X = StandardScaler().fit_transform(PolynomialFeatures(10, include_bias=False).fit_transform(data.points))
    # liblinear penalizes the intercept, unless its constant feature is so large that this hardly counts.
    options = {"intercept_scaling": 1000, "max_iter": 1000} if solver == "liblinear" else {"max_iter": 50_000}
    last = None
    for stop in stops:
        value, tries = _objective(study.at("C", stop.C), study.split.train), []
        for tolerance in 10.0 ** -np.arange(2, 9):
            if time.perf_counter() > deadline:
                return total, False
            classifier = LogisticRegression(
                C=stop.C, l1_ratio=1, solver=solver, tol=tolerance, warm_start=True, random_state=0, **options
            )
            if last:  # saga starts from there; liblinear cannot
                classifier.coef_, classifier.intercept_ = last.coef_.copy(), last.intercept_.copy()
            tries.append(best_seconds(partial(classifier.fit, X, data.labels), 1))
            if value(_weights(classifier)) < value(stop.weights.ravel()) + SAME:
                tries = tries[-1:]
                break
        total, last = total + min(tries), classifier
    return total, True


def l1_path():
    study = _study(degree=10, penalty="l1")
    stops = list(regularization_path(study))
    tries = {solver: _peer_path_seconds(study, stops, solver) for solver in ("liblinear", "saga")}
    solver, (peer, finished) = min(tries.items(), key=lambda entry: entry[1][0])
    ours = best_seconds(lambda: list(regularization_path(study)), 9)
    return row(f"L1 path, 50 values, degree 10 ({solver}{'' if finished else ', cut short'})", ours, peer, 2)
