"""What the lessons from overfitting to the network claim."""

import warnings

import numpy as np
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from logitlab.explain.analyses.curves import values_of
from logitlab.explain.analyses.resample import disagreement_rate
from logitlab.explain.analyses.truth import FRESH_ROWS
from tests.lessons.shown_model import FIGURE


def _textbook_loss(m):
    with np.errstate(all="ignore"):
        p = 1 / (1 + np.exp(-(m.w[0] + m.X @ m.w[1:])))
        return -np.mean(m.y * np.log(p) + (1 - m.y) * np.log(1 - p))


def _fits_in_silence(m):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        LogisticRegression(C=np.inf).fit(m.X, m.y)
    return not caught


def _peaks_early(m):
    train, held = (
        [values_of(getattr(p, part), "accuracy").mean() for p in m.pieces] for part in ("train", "held_out")
    )
    return np.argmax(held) < 4 and held[-1] < max(held) - 0.05 and train[-1] > train[1] > train[0]


def _ovr_probabilities(m):
    return 1 / (1 + np.exp(-m.fitted.scores(m.X)))


def _costs_less_at_a_fifth(m):
    costs = [np.where(m.y, 4, 1)[m.but(threshold=t).wrong].sum() for t in (0.2, 0.5)]
    return costs[0] < costs[1]


def _unseen(m):
    return np.mean([draw.unseen_accuracy for draw in m.draws])


def _liblinear(m):
    rows = m.run.split.train
    fitted = OneVsRestClassifier(LogisticRegression(solver="liblinear", tol=1e-8)).fit(m.X[rows], m.y[rows])
    return (fitted.predict(m.X) == m.frame.predictions).all()


CLAIMS = {
    "overfitting": {
        "1": {"Degree 12 can bend far more": lambda m: m.frame.wrong.sum() > 5},
        "1a": {"its score climbs": lambda m: m[1].settings.degree == 12 and m[1].train > m.train + 0.1},
        "2": {"20,000 fresh points": lambda m: FRESH_ROWS == 20_000},
        "2a": {"The calm one": lambda m: m.fresh > m[1].fresh + 0.05 and m.experiment.viewport.show_truth},
        "3": {
            "much the same story, and on average get 85%": lambda m: (
                round(_unseen(m), 2) == 0.85 and disagreement_rate(m.draws) < 0.12
            ),
            "thirty curves look like at degree 12": lambda m: len(m.draws) == 30,
        },
        "3a": {
            "averages only 76%": lambda m: round(_unseen(m), 2) == 0.76 and disagreement_rate(m.draws) > 0.2
        },
        "4": {"at least 83%": lambda m: m.fresh < 0.83},
        "4a": {"training score has fallen": lambda m: m.train < m.but(C=10_000).train_accuracy and m.w.all()},
        "5": {
            "the training score rises from 90.7% to 94%": FIGURE,
            "the test score falls from 94% to 92%": FIGURE,
        },
        "5a": {
            "3 mistakes against 4": FIGURE,
            "degree 20 is in fact the better": lambda m: m[1].fresh > m.fresh + 0.005,
        },
        "6": {
            "degree 2 scores 94% and degree 20 scores 92%": FIGURE,
            "Hold out 50": lambda m: len(m.run.split.test) == 50,
        },
        "6a": {
            "It flips: 90% for degree 2": lambda m: m[1].test > m.test,
            "With 50 test points": lambda m: len(m.run.split.test) == 50,
        },
        "7": {
            "peaks early and then sinks": _peaks_early,
            "each fifth": lambda m: len(m.pieces[0].held_out) == 5,
        },
    },
    "penalties": {
        "1": {
            "79.3% in training and 86% in the test, and degree 2 gets 90.7% and 94%": FIGURE,
        },
        "1a": {"With 230 terms": lambda m: m.train > 0.99 and np.linalg.norm(m.fitted.weights) > 100},
        "2": {
            "The L2 penalty adds the squared weights": lambda m: (
                m.run.problem.value(m.fitted.weights)
                == approx(m.loss + (m.fitted.weights[0, 1:] ** 2).sum() / (2 * m.settings.C * 150))
            ),
            "94% in training and 92% in the test": FIGURE,
        },
        "2a": {
            "Softer": lambda m: np.abs(m[1].p - 0.5).mean() < np.abs(m.p - 0.5).mean(),
            "drops to 84%, while the test score stays at 92%": lambda m: m.test == m[1].test,
        },
        "3": {
            "L2 shrinks every weight but drops none: 230 of the 230": FIGURE,
        },
        "3a": {
            "Just 2, and they are x₂ and x₁²": FIGURE,
            "x₁² + x₂ < 1.5": lambda m: 0 < ((m.X[:, 0] ** 2 + m.X[:, 1] < 1.5) != m.y).sum() <= 20,
            "L1 has picked the very two": lambda m: np.flatnonzero(m.w).tolist() == [0, 2, 3],
        },
        "4": {
            "Under a harsh penalty all are zero": lambda m: not m.but(C=0.01).model.weights[0, 1:].any(),
            "L1 also shrinks the true terms": lambda m: (
                abs(m.w[2]) < abs(m.but(C=1.0).model.data_weights[0, 2])
            ),
            "reach 90% in training": lambda m: m.train < 0.9,
        },
        "4a": {"short enough to read aloud": lambda m: np.count_nonzero(m.w[1:]) <= 10},
        "5": {"“L1 against L2”": lambda m: m.w == approx(m[1].w)},
        "5a": {
            "the default is L2": lambda m: LogisticRegression().l1_ratio == 0 and LogisticRegression().C == 1,
            "real L1 on the right, with 2 terms against 230": FIGURE,
            "“L1” model has no weight that is exactly zero": lambda m: m.w.all() and not m[1].w.all(),
        },
        "6": {
            "L2, on the left": lambda m: m.settings.penalty == "l2",
            "L1, on the right": lambda m: m[1].settings.penalty == "l1",
        },
    },
    "separation": {
        "1": {"without a single mistake": lambda m: m.train == 1},
        "1a": {
            "The line hardly moves": lambda m: (
                m.w / m.w[0] == approx((w := m.run.frame(100).model.data_weights[0]) / w[0], rel=0.1)
            ),
            "as the weights grow": lambda m: (
                np.diff(np.linalg.norm(m.run.descent.trail()[1][100:], axis=1)) > 0
            ).all(),
        },
        "2": {"gets every point right": lambda m: m.train == 1},
        "2a": {
            "The line stays put": lambda m: m[1].w == approx(2 * m.w) and m[1].loss < m.loss,
            "no best fit at all": lambda m: m.run.optimum.status == "no_optimum",
        },
        "3": {
            "round to exactly 1, so the textbook formula": lambda m: (
                np.isnan(_textbook_loss(m)) and 0 < m.loss < 1e-5
            )
        },
        "4": {
            "no warning at all": _fits_in_silence,
            "three stopping places": lambda m: m.w[1] > m[1].w[1] > m[2].w[1],
        },
        "5": {"every single point": lambda m: m.run.optimum.status == "no_optimum"},
        "5a": {
            "some point must be wrong": lambda m: LogisticRegression(C=1e9).fit(m.X, m.y).score(m.X, m.y) < 1
        },
        "6": {"comes to rest": lambda m: m.run.descent.status == "step_limit"},
        "6a": {
            "stops by itself": lambda m: m.run.descent.status == "converged",
            "scikit-learn applies a penalty": lambda m: np.isfinite(LogisticRegression().C),
        },
    },
    "multiclass": {
        "1": {"train three models": lambda m: len(m.run.problem.objectives) == 3},
        "1a": {
            "lies between the other two": lambda m: m.mean_of(0)[0] < m.mean_of(1)[0] < m.mean_of(2)[0],
            "the least sure of the three": lambda m: _ovr_probabilities(m).max(axis=1).argmin() == 1,
            "often wins only because": lambda m: (
                (_ovr_probabilities(m)[1, m.frame.predictions == 1] < 0.5).mean() > 0.3
            ),
        },
        "2": {"the test score is 84.2%": FIGURE, "three duels": lambda m: len(m.fitted.classifiers) == 3},
        "2a": {
            "45, where one-vs-rest needs 10": lambda m: len(type(m.fitted.scheme)(10).classifiers) == 45,
            "not a probability": lambda m: m.fitted.probabilities(m.X) is None,
        },
        "3": {
            "add up to 1": lambda m: (
                len(m.run.problem.objectives) == 1 and m.fitted.probabilities(m.X).sum(axis=1) == approx(1)
            )
        },
        "4": {"softmax scores 78.9%": FIGURE},
        "4a": {
            "scores 84.2% against softmax’s 78.9%": lambda m: (
                m.frame.predictions != m[1].frame.predictions
            ).any()
        },
        "5": {"only 65.8% for one-vs-rest": FIGURE, "liblinear, quietly penalizes the intercept": _liblinear},
        "5a": {
            "78.9%, exactly what softmax scored": lambda m: (
                m.test == m.but(multiclass="softmax").test_accuracy
            )
        },
        "6": {"gets 65.8%, one-vs-one 84.2% and softmax 78.9%": FIGURE},
        "6a": {
            "94.7%, 100% and 100%": FIGURE,
            "all four features at once": lambda m: m.experiment.viewport.on_plane,
            "the petals part the classes": lambda m: (
                set(np.argsort(abs((plane := m.experiment.viewport.plane).readers * plane.spreads)[0])[2:])
                == {2, 3}
            ),
        },
    },
    "threshold": {
        "1": {"one in ten": lambda m: m.y.mean() == 0.1},
        "1a": {"90%, without examining anyone, and all 30": lambda m: not m.frame.predictions.any()},
        "2": {
            "misses 18 ill patients, and raises 5": lambda m: (
                np.bincount(m.y[m.frame.wrong]).tolist() == [5, 18]
            )
        },
        "3": {"at least 80%, with at most 50": lambda m: m.frame.predictions[m.y == 1].mean() < 0.8},
        "3a": {"No weight has changed": lambda m: m.w == approx(m.but(threshold=0.5).model.data_weights[0])},
        "4": {"we still miss 6": lambda m: m.frame.wrong[m.y == 1].sum() == 6},
        "4a": {"of them, so only": lambda m: 0 < m.p[m.y == 1].min() - m.settings.threshold < 1e-3},
        "5": {
            "as much as nine": lambda m: m.data.counts[0] == 9 * m.data.counts[1],
            "the usual threshold of 0.5": lambda m: type(m.settings)().threshold == 0.5,
        },
        "5a": {
            "Hardly at all": lambda m: (m.frame.predictions != m[1].frame.predictions).mean() < 0.03,
            "mostly shifts the intercept": lambda m: m[1].w - m.w == approx([np.log(9), 0, 0], abs=0.2),
        },
        "6": {"risks 4 × p, and sounding the alarm risks 1 − p": _costs_less_at_a_fifth},
        "6a": {
            "where the two risks are equal": lambda m: 4 * m.settings.threshold == 1 - m.settings.threshold
        },
    },
}
