"""What the lessons from the straight line to the loss claim."""

import numpy as np
from pytest import approx
from scipy.special import expit, logit

from tests.lessons import references as ref
from tests.lessons.shown_model import FIGURE

_FAR, _NEAR = 11, 2.0  # the row of the point that is dragged, and about where it starts


def _heights(m):
    return m.fitted.curves(m.X)[:, 1]


def _line(m):
    return ref.with_ones(m.X) @ ref.line(m.X, m.y)


def _before(m):
    """The points before the marked one was dragged."""
    return np.where(np.arange(len(m.X))[:, None] == _FAR, _NEAR, m.X)


def _line_boundary(X, y):
    intercept, slope = ref.line(X, y)
    return (0.5 - intercept) / slope


def _curve_boundary(X, y):
    intercept, weight = ref.best_fit(X, y)
    return -intercept / weight


def _is_the_best_fit(m):
    return m.w == approx(ref.best_fit(m.X, m.y), rel=1e-5)


def _p(m, *places):
    return m.fitted.probabilities(np.reshape(places, (len(places), -1)).astype(float))[:, 1]


def _odds(m, *places):
    return _p(m, *places) / (1 - _p(m, *places))


def _odds_ratios(m, step=1):
    places = np.linspace(4, 7, 7)
    return _odds(m, *places + step) / _odds(m, *places)


def _along(m):
    """A unit vector along the boundary."""
    return np.array([-m.w[2], m.w[1]]) / np.hypot(*m.w[1:])


def _steepest_way(m):
    angles = np.radians(np.arange(360))
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    return ways[_p(m, *0.01 * ways).argmax()]


def _nearby(m):
    return m.w + np.random.default_rng(0).normal(0, 0.3, (200, len(m.w)))


def _slopes_far_out(m):
    """Of the log loss and of squared error, where the first weight has the wrong sign."""
    far, farther = (ref.heights(np.r_[m.w[0], weight, m.w[2:]], m.X, m.y) for weight in (-9, -10))
    return np.log(far / farther).mean(), ((1 - farther) ** 2 - (1 - far) ** 2).mean()


CLAIMS = {
    "line": {
        "1": {
            "0 for versicolor, 1 for virginica": lambda m: m.data.classes == ("versicolor", "virginica"),
            "fits a straight line": lambda m: _heights(m) == approx(_line(m)),
        },
        "2": {
            "wherever the line is above ½": lambda m: (m.frame.predictions == (_line(m) > 0.5)).all(),
            "accuracy is 92%": lambda m: ((_line(m) > 0.5) == m.y).mean() == 0.92,
            "mistakes are ringed": lambda m: m.experiment.viewport.ring_mistakes,
        },
        "3": {
            "height is 0.59": lambda m: _line(m)[m.marked] == approx(0.59, abs=0.005),
            "looks like a probability": lambda m: all(
                0 < ref.line(m.X, m.y) @ (1, x) < 1 for x in m.experiment.viewport.bounds[:2]
            ),
        },
        "3a": {
            "The longest petal gets 1.45": lambda m: m.marked == [m.X.argmax()] and _line(m).max() > 1.45,
            "the shortest gets less than 0": lambda m: _line(m)[m.X.argmin()] < 0,
            "between 0 and 1, but a sloping line cannot": lambda m: np.ptp(_heights(m)) > 1,
        },
        "4": {
            "clearly in class B, and the line agrees": lambda m: (
                m.marked == [_FAR] == [m.X.argmax()] and m.y[_FAR] == 1 and _line(m)[_FAR] > 0.9
            ),
            "at least 4 mistakes": lambda m: (
                m.frame.wrong.sum() == 1 and m.X[_FAR] == approx(_NEAR, abs=0.05)
            ),
        },
        "4a": {
            "still predicted correctly": lambda m: not m.frame.wrong[_FAR],
            "dragged the boundary": lambda m: (
                _line_boundary(m.X, m.y) > _line_boundary(_before(m), m.y) + 0.8
            ),
            "5 other points are wrong": lambda m: ((_line(m) > 0.5) != m.y).sum() == 5,
        },
        "5": {
            "exactly 0 or 1": lambda m: _heights(m) == approx(_line(m)),
            "far above the marked point": lambda m: ref.line(_before(m), m.y) @ (1, *m.X[_FAR]) > 3,
            "the line tilts": lambda m: ref.line(m.X, m.y)[1] < ref.line(_before(m), m.y)[1] / 3,
        },
        "6": {"never leaves the range from 0 to 1": lambda m: _heights(m).min() < 0 < 1 < _heights(m).max()},
        "6a": {
            "logistic regression fits it": _is_the_best_fit,
            "Every height on it is a probability": lambda m: 0 < _heights(m).min() < _heights(m).max() < 1,
        },
        "7": {"Least squares is on the left": lambda m: _heights(m) == approx(_line(m))},
        "7a": {
            "Only the left boundary follows": lambda m: m.train < 0.6 < 0.9 < m[1].train,
            "already close to 1 out there": lambda m: m[1].p[_FAR] > 0.999 and _is_the_best_fit(m[1]),
            "its boundary hardly moves": lambda m: (
                _curve_boundary(m.X, m.y) == approx(_curve_boundary(_before(m), m.y), abs=0.02)
            ),
        },
    },
    "sigmoid": {
        "1": {
            "is −43.78, and the weight $w_1$ is 9.00": _is_the_best_fit,
            "$z = w_0 + w_1 x$": lambda m: m.fitted.scores(m.X)[0] == approx(m.w[0] + m.w[1] * m.X[:, 0]),
        },
        "2": {
            "between 0 and 1": lambda m: m.p == approx(1 / (1 + np.exp(-m.w[0] - m.w[1] * m.X[:, 0]))),
            "A score of 0 gives ½": lambda m: _p(m, -m.w[0] / m.w[1]) == approx(0.5),
            "at 4.86 cm": lambda m: (m.frame.predictions == (m.X[:, 0] > 4.86)).all(),
        },
        "3": {"$z = -10 + 2x$, has its boundary at 5.00 cm": lambda m: m.w.tolist() == [-10, 2]},
        "3a": {
            "stays at 5.00 cm, but the curve is steeper": lambda m: m[1].w == approx(4 * m.w),
            "the same predictions": lambda m: (m.frame.predictions == m[1].frame.predictions).all(),
            "more confidence": lambda m: (abs(m[1].p - 0.5) >= abs(m.p - 0.5)).all(),
        },
        "4": {"$z = -10 + 2x$, with its boundary at 5.00 cm": lambda m: m.w.tolist() == [-10, 2]},
        "4a": {
            "left, to 4.00 cm, and keeps its shape": lambda m: _p(m[1], *m.X - 1) == approx(m.p),
            "rose by 2": lambda m: m[1].fitted.scores(m.X) - m.fitted.scores(m.X) == approx(2),
        },
        "5": {"hardly overlap": lambda m: m.train > 0.9, "Its weight is 9.00": _is_the_best_fit},
        "5a": {
            "The weight is now 4.76": _is_the_best_fit,
            "far on the wrong side": lambda m: ref.heights(m.w, m.X, m.y)[m.marked] < 0.001,
        },
        "6": {"a tilted plane": lambda m: m.fitted.scores(m.X)[0] == approx(ref.with_ones(m.X) @ m.w)},
        "6a": {
            "between 0 and 1": lambda m: m.p == approx(expit(ref.with_ones(m.X) @ m.w)),
            "probability of class B": lambda m: m.data.classes[1] == "B",
        },
        "7": {
            "straight and parallel": lambda m: _p(m, *m.X + 3 * _along(m)) == approx(m.p),
            "where $z = 0$": lambda m: (m.frame.predictions == (ref.with_ones(m.X) @ m.w > 0)).all(),
        },
        "8": {"The weights 2.71 and 1.92": _is_the_best_fit},
        "8a": {
            "at a right angle to the boundary": lambda m: (
                _p(m, np.r_[0, -m.w[0] / m.w[2]] + _along(m)) == approx(0.5)
            ),
            "rises fastest": lambda m: _steepest_way(m) == approx(m.w[1:] / np.hypot(*m.w[1:]), abs=0.01),
        },
    },
    "odds": {
        "1": {"75.3% of being virginica": lambda m: _is_the_best_fit(m) and m.y[m.marked] == 1},
        "1a": {"3.06, or about 3 to 1": lambda m: _odds(m, *m.X[m.marked]) == approx(3.06, abs=0.005)},
        "2": {
            "Odds of 1 mean a probability of ½": lambda m: _odds(m, -m.w[0] / m.w[1]) == approx(1),
            "odds of 0.91": lambda m: _odds(m, *m.X[m.marked]) == approx(0.91, abs=0.005),
        },
        "2a": {
            "Odds of 9 mean a probability of 0.9": lambda m: (
                _p(m, (np.log(9) - m.w[0]) / m.w[1]) == approx(0.9)
            ),
            "nears 1, the odds grow without limit": lambda m: _odds(m, 15) > 1e7,
        },
        "3": {"the same factor, 7.49": lambda m: _odds_ratios(m) == approx(7.49, abs=0.005)},
        "4": {"multiplying into adding": lambda m: np.log(_odds_ratios(m)) == approx(m.w[1])},
        "4a": {
            "the score itself": lambda m: logit(m.p) == approx(ref.with_ones(m.X) @ m.w),
            "adds the weight, 2.01": _is_the_best_fit,
        },
        "5": {
            "multiplies the odds by $e^{w_1}$": lambda m: _odds_ratios(m) == approx(np.exp(m.w[1])),
            r"$e^{2.01} \approx 7.5$": lambda m: (round(m.w[1], 2), round(np.exp(m.w[1]), 1)) == (2.01, 7.5),
        },
        "5a": {r"\approx 56$": lambda m: _odds_ratios(m, 2) == approx(56, abs=0.1)},
        "6": {
            "At 6.9 cm, the probability of virginica is 78.9%": lambda m: (
                _p(m, 6.9) == approx(0.789, abs=5e-4)
            ),
            "multiplies the odds by 7.49": lambda m: _odds(m, 7.9) / _odds(m, 6.9) == approx(7.49, abs=0.005),
        },
        "6a": {
            "only rises to 96.5%": lambda m: m.X[m.marked, 0].tolist() == [7.9, 6.9],
            "depends on where you start": lambda m: np.diff(_p(m, 5.9, 6.9)) > 2 * np.diff(_p(m, 6.9, 7.9)),
        },
        "7": {"a weight of 2.01": FIGURE},
        "7a": {
            "For versicolor the weight is −2.01": lambda m: m.data.classes[1] == "versicolor",
            "0.134, which is $1/7.49$": lambda m: 1 / _odds_ratios(m) == approx(7.49, abs=0.005),
            "a ratio below 1: the odds fall": lambda m: (np.diff(_odds(m, 5, 6, 7)) < 0).all(),
        },
    },
    "loss": {
        "1": {
            "the same boundary": lambda m: m[1].w == approx(25 * m.w) and m.train == m[1].train,
            "even about its ringed mistakes": lambda m: (
                np.median(ref.heights(m[1].w, m.X, m.y)[m.frame.wrong]) < 0.001
            ),
        },
        "2": {
            "The product of all the heights": lambda m: (
                ref.heights(m.w, m.X, m.y).prod() == approx(np.exp(-len(m.X) * m.loss))
            ),
            "as large as possible": lambda m: all(
                ref.heights(w, m.X, m.y).prod() < ref.heights(m.w, m.X, m.y).prod() for w in _nearby(m)
            ),
        },
        "3": {
            "the mean is the log loss": lambda m: m.loss == approx(ref.loss(m.w, m.X, m.y)),
            "pays only 0.11": lambda m: (
                ref.heights(m.w, m.X, m.y)[m.marked] == approx(np.exp(-0.11), abs=0.01)
            ),
        },
        "3a": {
            "This mistake pays 2.03": lambda m: m.frame.wrong[m.marked].all(),
            "without limit": lambda m: ref.loss(100 * m.w, m.X[m.marked], m.y[m.marked]) > 100,
            "the highest likelihood": _is_the_best_fit,
        },
        "4": {
            "weights at 0, a model gives every point a probability of ½": lambda m: (
                m.but(0, start="zeros").model.probabilities(m.X) == 0.5
            ).all()
        },
        "4a": {"the loss is 0.693": lambda m: m.loss == approx(np.log(2))},
        "5": {"0.26 or less": lambda m: m.run.best.loss < 0.26 < m.loss},
        "5a": {
            "the right boundary and the right confidence": lambda m: (
                min(ref.loss(m.w * scale, m.X, m.y) for scale in (0.4, 3)) > 0.26
            ),
            "never beat it": lambda m: m.run.best.loss == approx(ref.loss(ref.best_fit(m.X, m.y), m.X, m.y)),
        },
        "6": {"starts from a guess": lambda m: m.loss > 5 * m.run.best.loss},
        "6a": {
            "convex": lambda m: all(
                np.linalg.eigvalsh(ref.hessian(5 * w - 4 * m.w, m.X))[0] > 0 for w in _nearby(m)
            ),
            "leads to the best fit": lambda m: (np.diff(m.losses) < 0).all() and _is_the_best_fit(m),
        },
        "7": {
            "pays at most 1": lambda m: 0.99 < ((1 - ref.heights(-9 * m.w, m.X, m.y)) ** 2).max() <= 1,
            "the red curve is flat": lambda m: abs(_slopes_far_out(m)[1]) < 0.01,
            "keeps its slope": lambda m: _slopes_far_out(m)[0] > 0.9,
        },
    },
}
