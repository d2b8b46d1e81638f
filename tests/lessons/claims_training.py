"""What the lessons from the descent to the polynomial claim."""

import numpy as np
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from logitlab.explain.equation import term_names
from tests.lessons import references as ref
from tests.lessons.shown_model import FIGURE


def _training(m):
    return m.X[m.run.split.train], m.y[m.run.split.train]


def _trail(m):
    return m.run.descent.trail()[1]


def _follows_the_rule(m):
    start = np.zeros(len(m.w)) if m.settings.start == "zeros" else m.settings.start
    return m.w == approx(ref.descent(start, m.run.descent.rate, m.frame.step, *_training(m))[-1])


def _turns(m):
    """The cosine of the angle between each move and the next."""
    moves = np.diff(_trail(m), axis=0)
    moves /= np.linalg.norm(moves, axis=1, keepdims=True)
    return (moves[1:] * moves[:-1]).sum(axis=1)


def _has_arrived(m):
    descent = m.run.descent
    is_there = m.w == approx(ref.best_fit(m.X, m.y), rel=1e-4)
    return is_there and (descent.status, descent.last_step, descent.rate) == ("converged", m.frame.step, None)


def _narrowness(m):
    """How many times longer than wide the contours are, around the best fit."""
    weights, X = m.run.optimum.weights[0], m.run.problem.X[:, 1:]
    return np.sqrt(np.linalg.cond(ref.hessian(weights, X)))


def _is_separable(m):
    return LogisticRegression(C=1e9, max_iter=1000).fit(*_training(m)).score(*_training(m)) == 1


def _only_twins_are_wrong(m):
    return all(
        ((point == m.X).all(axis=1) & (m.y != m.y[row])).any()
        for row, point in enumerate(m.X)
        if m.frame.wrong[row]
    )


def _votes_as_scikit_learn(m):
    place = m.experiment.open_view.numbers("explain-place", 4)[:2]
    return m.fitted.probabilities(np.array([place]))[0] == approx(ref.vote(5, m.X, m.y, place))


def _lifted(m):
    return -np.column_stack([m.X[:, 0] ** 2, m.X.prod(axis=1), m.X[:, 1] ** 2]) @ m.w[3:]


CLAIMS = {
    "descent": {
        "1": {
            "here is the log loss": lambda m: m.frame.cost.total == approx(ref.loss(m.w, m.X, m.y)),
            "at −1, it is 0.717": lambda m: m.loss == approx(0.7170005111218646, abs=1e-12),
        },
        "1a": {
            "It is worse: the loss is 0.883": lambda m: m.w.tolist() == [-1, 1, 1],
            "nearly in the right place, but it faces the wrong way": lambda m: m.train < 0.1,
        },
        "2": {
            r"$w \leftarrow w - \eta g$": lambda m: (
                m.run.descent.weights_at(1)[0] == approx(m.w - 0.1 * ref.gradient(m.w, m.X, m.y))
            ),
            "only a little": lambda m: 0 < m.losses[0] - m.losses[1] < 0.01,
        },
        "3": {
            "step 2,999 the intercept is 4.99, the weights are −6.79 and −5.96": _follows_the_rule,
            "the loss is 0.152": FIGURE,
            "leaves, and returns": lambda m: not m.run.frame(100).predictions.any() and m.train == 1,
        },
        "4": {
            "100 steps only bring the loss to 0.687": lambda m: m.frame.step == 100 and _follows_the_rule(m)
        },
        "4a": {
            "reaches 0.126 in 100 steps": lambda m: m.frame.step == 100 and _follows_the_rule(m),
            "about 3,000 steps to reach 0.15": lambda m: (
                round(m.but(3000, steps=3000, rate=0.1).loss, 2) == 0.15
            ),
        },
        "5": {
            "every intercept and weight": lambda m: len(m.w) == 2,
            "Each step starts downhill": lambda m: m.but(1, steps=1, rate=0.01).loss < m.loss,
        },
        "5a": {
            "jump across the valley": lambda m: _follows_the_rule(m) and np.median(_turns(m)) < -0.9,
            "land higher": lambda m: m.losses[2] > m.losses[1] > m.losses[0],
            "lower the rate": lambda m: m.but(12, rate=2).loss < m.losses.min(),
        },
        "6": {"the path is smooth": lambda m: _follows_the_rule(m) and (_turns(m) > 0.9).all()},
        "6a": {
            "The path is noisy": lambda m: (_turns(m) < 0).mean() > 0.3,
            "near the best fit": lambda m: m.loss == approx(m.run.best.loss, abs=0.02),
            "each step is far cheaper": lambda m: m.settings.batch_size == len(m.X) / 5,
        },
        "7": {"took 100 steps to get here": lambda m: _follows_the_rule(m) and m.loss > m.run.best.loss},
        "7a": {
            "only 5 steps, and no learning rate": _has_arrived,
            "the curvature": lambda m: (
                _trail(m)[2]
                == approx(
                    (w := _trail(m)[1]) - np.linalg.solve(ref.hessian(w, m.X), ref.gradient(w, m.X, m.y))
                )
            ),
        },
        "8": {
            "searches along a line for a low point": lambda m: (
                m.losses[1] < ref.loss(ref.descent(m.settings.start, 2, 1, m.X, m.y)[1], m.X, m.y)
            ),
            "reaches the best fit in 6 steps": _has_arrived,
        },
    },
    "iris": {
        "1": {"the 80 solid points. The 20 hollow ones": FIGURE},
        "1a": {
            "runs between the species": lambda m: m.train > 0.98,
            "At step 10,000, the model gets 100% of the test": _follows_the_rule,
        },
        "2": {
            "is −0.69, and the weights are 3.02 and −5.04": lambda m: (
                m.w == approx([-0.69377193, 3.01796521, -5.04447145])
            ),
            "The boundary is where": lambda m: (m.frame.predictions == (ref.with_ones(m.X) @ m.w > 0)).all(),
            "about 0.6": lambda m: round(-m.w[1] / m.w[2], 1) == 0.6,
        },
        "3": {
            "marked test flower": lambda m: m.marked[0] in m.run.split.test,
            "6.1 cm long and 3.0 cm wide": lambda m: m.X[m.marked].tolist() == [[6.1, 3.0]],
        },
        "3a": {
            "the score is 2.58": lambda m: m.w @ (1, 6.1, 3.0) == approx(2.58, abs=0.005),
            "93% for versicolor, which is the right species": lambda m: (
                m.y[m.marked] == 1 and m.p[m.marked] == approx(0.92972035)
            ),
        },
        "4": {"After 10,000 steps, the weights are 3.02 and −5.04": FIGURE},
        "4a": {
            "They grow to 4.28 and −7.00": lambda m: m.frame.step == 30_000 and _follows_the_rule(m),
            "can be separated perfectly": _is_separable,
            "grow for ever": lambda m: m.run.optimum.status == "no_optimum",
        },
        "5": {"at most 4 mistakes": lambda m: m.frame.wrong[m.run.split.train].sum() > 4},
        "5a": {"the same signs as the descent found": lambda m: m.w[1] > 0 > m.w[2]},
        "6": {
            "the 5 nearest flowers vote": lambda m: m[1].settings.model == "knn",
            "gets 100% of the test flowers right, and our line gets 100%": lambda m: (
                KNeighborsClassifier(5).fit(*_training(m)).score(m.X[m.run.split.test], m.y[m.run.split.test])
                == 1
            ),
        },
    },
    "standardize": {
        "1": {"The best fit gets 98.6% right": lambda m: m.w == approx(ref.best_fit(m.X, m.y), rel=1e-4)},
        "1a": {
            "At step 10,000": _follows_the_rule,
            "calls every penguin Adelie, and gets only 68.9%": lambda m: not m.frame.predictions.any(),
            "in the thousands, and lengths in the tens": lambda m: (
                np.log10(m.X).astype(int) == [1, 3]
            ).all(),
        },
        "2": {
            "a canyon": lambda m: _narrowness(m) > 25,
            "hardly moved": lambda m: (
                _follows_the_rule(m) and abs(m.w[0]) < abs(ref.best_fit(m.X, m.y)[0]) / 8
            ),
        },
        "2a": {
            "bounces between the walls": lambda m: _follows_the_rule(m) and (_turns(m) < -0.9).all(),
            "No single rate": lambda m: all(
                m.but(40, rate=rate).loss > m.run.best.loss + 0.03 for rate in (0.1, 0.4, 0.8, 1.6, 5)
            ),
        },
        "3": {
            "subtract its mean and divide by its standard deviation": lambda m: (
                m.run.problem.X[:, 1:] == approx((m.X - m.X.mean()) / m.X.std())
            ),
            "becomes a bowl": lambda m: _narrowness(m) < 1.2,
            "the same learning rate": lambda m: m.settings.rate == 0.9,
            "straight to the best fit": lambda m: (
                (_turns(m) > 0.99).all() and m.loss == approx(m.run.best.loss, abs=1e-4)
            ),
        },
        "4": {"In raw units, 100 steps": lambda m: m.frame.step == 100 and not m.settings.standardize},
        "4a": {
            "even 10,000 steps were not enough": lambda m: (
                m.but(10_000, steps=10_000, standardize=False).train_accuracy < 0.95 < m.train
            )
        },
        "5": {
            "the right one is standardized": lambda m: m[1].settings.standardize > m.settings.standardize,
            "best fits are the same": lambda m: m.w == approx(m[1].w, rel=1e-5),
        },
        "6": {
            "smoothness is near 0.1": lambda m: round(m.X[:, 1].mean(), 1) == 0.1,
            "a huge weight": lambda m: m.w[2] > 50 and m.w == approx(m[1].w, rel=1e-5),
        },
        "6a": {"smoothness is almost ignored": lambda m: m.w[2] < m[1].w[2] / 50 and m.train < m[1].train},
        "7": {"horizontal stripes": lambda m: m.patches()[1] > 10 * m.patches()[0]},
        "7a": {
            "50 grams counts for more": lambda m: np.ptp(m.X[:, 0]) < 50,
            "rises from 83.6% to 98.6%": FIGURE,
        },
    },
    "knn": {
        "1": {"the 5 nearest training flowers and lets them vote": _votes_as_scikit_learn},
        "2": {"With k = 1": lambda m: m.but(k=1).train_accuracy < 1},
        "2a": {"only where two species have exactly the same": _only_twins_are_wrong},
        "3": {"With k = 5": FIGURE},
        "3a": {
            "smooth. Among 50 voters": lambda m: m[1].patches().sum() < 0.7 * m.patches().sum(),
            "hardly changes": lambda m: abs(m.train - m[1].train) < 0.02,
        },
        "4": {"all 150 flowers": lambda m: len(m.run.split.train) == 150},
        "4a": {"a tie among the three species": lambda m: m.fitted.probabilities(m.X) == approx(1 / 3)},
        "5": {"but only": lambda m: m.train > m.test + 0.15, "reaches 80%": lambda m: m.test < 0.8},
        "5a": {"k = 20 gets 81.6%": FIGURE},
        "6": {"nine numbers": lambda m: m.fitted.weights.size == 9, "78.9% and 78.9%": FIGURE},
    },
    "polynomial": {
        "1": {
            "in the middle": lambda m: (m.y == ((m.X**2).sum(axis=1) < 1.5)).all(),
            "only 60.5% right": lambda m: m.w == approx(ref.best_fit(m.X, m.y), rel=1e-5),
        },
        "2": {"just $x_1$ and $x_2$": lambda m: term_names(m.fitted, m.data) == ["x₁", "x₂"]},
        "2a": {
            "Degree 2 adds": lambda m: term_names(m.fitted, m.data)[2:] == ["x₁²", "x₁x₂", "x₂²"],
            "At step 10,000, the model gets 95% right": FIGURE,
        },
        "3": {"roughly in proportion": lambda m: _lifted(m) == approx(12.4 * (m.X**2).sum(axis=1), rel=0.05)},
        "3a": {
            "The outer class rises higher": lambda m: (
                _lifted(m)[m.y == 0].mean() > 4 * _lifted(m)[m.y == 1].mean()
            ),
            "a flat plane separates": lambda m: (m.y == (_lifted(m) < ref.with_ones(m.X) @ m.w[:3])).all(),
            "our circle": lambda m: m.weight("x₁²") == approx(m.weight("x₂²"), rel=0.05),
        },
        "4": {
            "after 10,000 steps it gets 95%": lambda m: m.frame.step == 10_000,
            "Degree 20 has 230 terms": lambda m: len(m.but(degree=20, penalty="l2").model.terms) == 231,
        },
        "4a": {
            "one point in 200: 95.5% against 95%": lambda m: len(m.X) == 200,
            "Degree 2 can already draw a circle": lambda m: m.run.best.train_accuracy == 1,
            "regions in the empty corners": lambda m: m[1].fitted.predict(np.array([[-3.7, 3.9]])) == 1,
        },
        "5": {
            "two opposite corners": lambda m: (m.y == (m.X.prod(axis=1) < 0)).mean() > 0.9,
            "fails again": lambda m: m.train < 0.6,
            "One term of degree 2 solves this": lambda m: (
                m.but(terms=(("x₁", "x₂"),), degree=2).train_accuracy > 0.9
            ),
        },
        "5a": {"by far the largest": lambda m: abs(m.weight("x₁x₂")) > 5 * np.sort(np.abs(m.w[1:]))[-2]},
        "6": {"the lowest degree": lambda m: all(m.but(degree=d).train_accuracy < 1 for d in range(1, 5))},
        "6a": {"Degree 5 does it, with 20 terms": lambda m: m.train == 1},
    },
}
