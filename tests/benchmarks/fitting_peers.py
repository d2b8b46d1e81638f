"""Times other libraries' logistic regressions. It needs no LogitLab, so any Python can run it.

It writes the libraries' versions. Then it answers each pickled problem with its fastest solver, and each
empty one by timing the last problem's fastest solvers again.
"""

import os
import pickle
import signal
import sys
import time
import warnings
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec

import numpy as np
from scipy.special import logsumexp
from sklearn import set_config
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

LIBRARIES = {"scikit-learn": "sklearn", "glum": "glum", "skglm": "skglm"}
CLOSE = 1e-6  # to the lowest cost
LONG = 0.3  # seconds; such a fit is timed only once
NEAR = 1.5  # the machine's load can change a time by this factor
LOOSEST, TIGHTEST = 0.1, 1e-11  # tolerances


def solvers(penalty, C, rows, classes):
    """Each makes a model for a tolerance. Only scikit-learn has softmax."""
    is_l1, strength = penalty == "l1", 0 if penalty == "none" else 1 / (C * rows)

    def scikit(solver, tol, **options):
        options |= {"C": C if strength else np.inf, "l1_ratio": +is_l1, "max_iter": 10**6}
        return LogisticRegression(solver=solver, tol=tol, **options)

    def glum(solver, tol):
        from glum import GeneralizedLinearRegressor

        options = {"alpha": strength, "l1_ratio": +is_l1, "gradient_tol": tol, "max_iter": 10**4}
        return GeneralizedLinearRegressor(family="binomial", solver=solver, **options)

    def skglm(tol):
        from skglm import SparseLogisticRegression

        return SparseLogisticRegression(alpha=strength, l1_ratio=float(is_l1), tol=tol, max_iter=1000)

    found = {} if is_l1 else {n: partial(scikit, n) for n in ("newton-cholesky", "lbfgs", "newton-cg")}
    if classes == 2 and find_spec("glum"):
        found |= {f"glum {n}": partial(glum, n) for n in (["irls-cd"] if is_l1 else ["irls-ls", "lbfgs"])}
    if classes == 2 and strength:
        if find_spec("skglm"):
            found["skglm"] = skglm
        for scaling in (100, 10_000):  # liblinear penalizes the intercept, but less so a larger one
            found[f"liblinear {scaling}"] = partial(scikit, "liblinear", intercept_scaling=scaling)
        if not is_l1 and rows <= 2_000:
            found["liblinear dual"] = partial(scikit, "liblinear", intercept_scaling=10, dual=True)
    return found | {name: partial(scikit, name) for name in (["saga"] if is_l1 else ["sag", "saga"])}


def terms_of(points, degree):
    expanded = PolynomialFeatures(degree, include_bias=False, order="F").fit_transform(points)
    return StandardScaler(copy=False).fit_transform(expanded)


def cost(X, labels, penalty, C, model):
    weights = np.atleast_2d(model.coef_)
    scores = X @ weights.T + model.intercept_
    scores = np.column_stack([np.zeros(len(X)), scores]) if len(weights) == 1 else scores
    size = {"none": 0, "l1": np.abs(weights).sum(), "l2": (weights**2).sum() / 2}[penalty]
    return np.mean(logsumexp(scores, axis=1) - scores[np.arange(len(X)), labels]) + size / (C * len(X))


def processor_seconds(function, enough=0.01):
    """The quickest of the calls that fill `enough` seconds. A running timer coarsens the process's clock."""
    times = []
    while sum(times) < enough:
        began = time.thread_time()
        function()
        times.append(time.thread_time() - began)
    return min(times)


def fit_within(limit, model, X, labels):
    """Past the limit, the timer ends the process. A new process's first call is allowed to be slower."""
    signal.setitimer(signal.ITIMER_PROF, limit + 0.02)
    model.fit(X, labels)
    signal.setitimer(signal.ITIMER_PROF, 0)


def at_loosest_tolerance(make, X, labels, cost_of, lowest, limit):
    """The time, the tolerance, and the cost reached."""
    tolerance = LOOSEST
    while tolerance > TIGHTEST:
        fit = partial(fit_within, limit, model := make(tolerance), X, labels)
        seconds = processor_seconds(fit, 1e-9)
        if (reached := cost_of(model)) < lowest + CLOSE:
            return (min(seconds, processor_seconds(fit)) if seconds < LONG else seconds), tolerance, reached
        tolerance /= 10 if reached > lowest + 100 * CLOSE else 10**0.5
    return None


def in_a_process(function):
    """Compiled solvers can be cut off in no other way. None if it was."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writing, pickle.dumps(function()))
        except (ValueError, ArithmeticError, RuntimeError):  # such as a singular Hessian
            pass
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(answer) if answer else None


def contenders(points, labels, degree, penalty, C, lowest, limit):
    """The seconds, name, cost and fit of each solver near the fastest. The seconds include the terms'."""
    preparing = processor_seconds(partial(terms_of, points, degree))
    X, found = terms_of(points, degree), []
    cost_of = partial(cost, X, labels, penalty, C)

    def fit(make, tolerance):
        make(tolerance).fit(terms_of(points, degree), labels)

    for name, make in solvers(penalty, C, len(X), labels.max() + 1).items():
        left = max(limit - preparing, 0)
        if timed := in_a_process(partial(at_loosest_tolerance, make, X, labels, cost_of, lowest, left)):
            found.append((preparing + timed[0], name, timed[2], partial(fit, make, timed[1])))
            limit = min(limit, found[-1][0] * (NEAR if found[-1][0] < LONG else 1))
    return sorted(each for each in found if each[0] <= NEAR * min(found)[0])


def main():
    warnings.simplefilter("ignore")
    set_config(assume_finite=True, skip_parameter_validation=True)
    points = np.random.default_rng(0).normal(size=(100, 2))
    for penalty in ("l1", "l2", "none"):  # compiles and imports, and shows that each solver runs
        for make in solvers(penalty, 1, len(points), 2).values():
            make(1e-2).fit(terms_of(points, 2), (points[:, 0] > points[::-1, 1]).astype(int))
    answer = {name: version(name) if find_spec(module) else None for name, module in LIBRARIES.items()}
    while True:
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.flush()
        if not sys.stdin.buffer.peek(1):
            return
        if problem := pickle.load(sys.stdin.buffer):
            near = contenders(*problem)
            answer = near[0][:3] if near else None
        else:
            answer = min((processor_seconds(fit), name, reached) for _, name, reached, fit in near)


if __name__ == "__main__":
    main()
