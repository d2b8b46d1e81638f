"""scikit-learn's version of each model, and seeded problems to compare ours with it on."""

import numpy as np
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, PolynomialFeatures, StandardScaler

from logitlab.data.dataset import Dataset
from logitlab.data.split import Split
from logitlab.experiment.settings import Settings
from logitlab.learn.models.estimator import Training
from logitlab.learn.optimizers import Optimizer
from logitlab.predictors import Predictors
from logitlab.training.run import Run


def _sign_descent(objective, w, tuning):
    while True:
        yield w, (gradient := objective.gradient(w))
        w = w - tuning.rate * np.sign(gradient)


# An optimizer that nothing in the app has a rule for.
SIGN_DESCENT = Optimizer("Sign descent", _sign_descent, lambda _: 0.05, True, "Steps by the gradient's sign.")


def clouds(seed, rows=90, classes=2, features=2, spread=0.8):
    """Overlapping classes of unequal sizes."""
    random = np.random.default_rng(seed)
    chances = np.linspace(1, 2, classes)
    labels = random.choice(classes, rows, p=chances / chances.sum())
    labels[:classes] = np.arange(classes)
    centres = random.normal(0, spread, (classes, features))
    return centres[labels] + random.normal(size=(rows, features)), labels


def dataset(points, labels, class_count=None):
    points, labels = np.array(points, dtype=float), np.array(labels)
    points = points[:, None] if points.ndim == 1 else points
    features = tuple(f"x{index + 1}" for index in range(points.shape[1]))
    classes = tuple("ABCDEFGHIJ"[: class_count or labels.max() + 1])
    return Dataset(points, labels, Predictors.numbers(features), classes, np.arange(len(labels)))


def logistic_problem(points, labels, class_count, settings):
    return settings.estimator.problem(Training(points, labels, class_count))


def problem_of(points, labels, **settings):
    return logistic_problem(points, labels, labels.max() + 1, Settings(**settings))


def run_of(data, split=None, **settings):
    return Run(data, split or Split.draw(len(data)), Settings(**settings))


def term_steps(settings):
    scaler = StandardScaler(with_mean=settings.standardize, with_std=settings.standardize)
    steps = [PolynomialFeatures(settings.degree, include_bias=False), scaler]
    if settings.penalize_intercept:  # then it is one more weight, on a constant feature
        steps.append(FunctionTransformer(lambda X: np.column_stack([np.ones(len(X)), X])))
    return steps


def reference_model(settings, class_count, **options):
    """An unfitted pipeline, solved as tightly as scikit-learn can unless the options say otherwise."""
    l1_ratio = {"l1": 1.0, "elasticnet": settings.l1_ratio}.get(settings.penalty, 0.0)
    tight = {"solver": "saga" if l1_ratio else "newton-cholesky", "tol": 1e-11, "max_iter": 100_000}
    classifier = LogisticRegression(
        C=np.inf if settings.penalty == "none" else settings.C,
        l1_ratio=l1_ratio,
        fit_intercept=not settings.penalize_intercept,
        class_weight="balanced" if settings.balanced else None,
        random_state=0,
        **tight | options,
    )
    if class_count > 2 and settings.multiclass != "softmax":
        classifier = {"ovr": OneVsRestClassifier, "ovo": OneVsOneClassifier}[settings.multiclass](classifier)
    return make_pipeline(*term_steps(settings), classifier)


def reference_weights(fitted):
    """(classifiers, terms) in the trained space, the intercept first."""
    rows = [
        np.column_stack([each.intercept_, each.coef_]) if each.fit_intercept else each.coef_
        for each in getattr(fitted[-1], "estimators_", [fitted[-1]])
    ]
    return np.vstack(rows)


def is_separable(X, labels):
    """Whether some weights raise a margin and lower none, which is when the plain loss has no minimum.

    It forgives margins that are wrong by 1e-7, so from about degree 7 it can wrongly say yes.
    """
    # The solver's tolerance is coarse, so first make rows and columns of one size, which changes no verdict.
    terms = X[:, 1:] - np.median(X[:, 1:], axis=0)
    spread = np.median(np.abs(terms), axis=0)
    X = np.column_stack([X[:, 0], terms / np.where(spread > 1e-13, spread, 1)])
    basis, sizes, _ = np.linalg.svd(X / np.linalg.norm(X, axis=1, keepdims=True), full_matrices=False)
    X = basis[:, sizes > 1e-12 * sizes[0]]
    X = X / np.linalg.norm(X, axis=1, keepdims=True)
    own = np.eye(labels.max() + 1)
    margins = np.array(
        [np.kron(own[y] - rival, x) for x, y in zip(X, labels, strict=True) for rival in np.delete(own, y, 0)]
    )
    zeros = np.zeros(len(margins))
    total = margins.sum(axis=0)
    # The margins may add up to 1 at most, so the best total is 1 if any can be raised, and else 0.
    found = linprog(-total, np.vstack([-margins, total]), np.append(zeros, 1), bounds=(None, None))
    assert found.success, found.message
    return -found.fun > 0.5
