"""What the course claims: for each page, phrases of its text and what must hold for them to be true.

A page is its step's number, with "a" for the answer. `FIGURE` marks a phrase whose live numbers must come out
just so, mostly as textbooks print them, so that finding the phrase on the card is the whole check.
"""

import warnings
from dataclasses import replace
from functools import cached_property

import numpy as np
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from logitlab.experiment import edits
from logitlab.explain.analyses.curves import values_of
from logitlab.explain.analyses.resample import disagreement_rate, resampled
from logitlab.explain.analyses.study import Study
from logitlab.explain.analyses.truth import FRESH_ROWS, fresh_accuracy
from logitlab.explain.equation import term_names
from logitlab.training.run import run_to

FIGURE = None


class Model:
    """One of the models on screen. Its number is the slot's, from 0."""

    def __init__(self, user, slot=0):
        live = user.session.models[slot]
        self.user, self.slot, self.experiment = user, slot, user.experiment
        self.run, self.frame, self.fitted = live.run, live.frame, live.frame.model
        self.settings, self.data = self.run.settings, self.run.data
        self.X, self.y, self.marked = (
            self.data.points,
            self.data.labels,
            list(user.experiment.open_view.marked),
        )
        self.train, self.test, self.loss = (
            self.frame.train_accuracy,
            self.frame.test_accuracy,
            self.frame.loss,
        )

    def __getitem__(self, slot):
        return Model(self.user, slot)

    @property
    def w(self):
        return self.fitted.data_weights[0]

    @property
    def p(self):
        return self.fitted.probabilities(self.X)[:, 1]

    @property
    def fresh(self):
        return fresh_accuracy(self.fitted, self.experiment.source)

    @property
    def losses(self):
        return np.array([point.cost for point in self.run.descent.curve])

    @property
    def pieces(self):
        """What the open analysis has worked out."""
        return self.user.window.live_view._pieces

    @cached_property
    def draws(self):
        return list(resampled(Study.of(self.experiment), self.experiment.source))

    def weight(self, term):
        return self.w[1 + term_names(self.fitted, self.data).index(term)]

    def but(self, at=None, **changes):
        """The frame of the same model with other settings."""
        return run_to(edits.change_settings(**changes).apply(replace(self.experiment, active=self.slot)), at)[
            1
        ]

    def mean_of(self, label):
        return self.X[self.y == label].mean(axis=0)

    def pulls(self):
        return (self.p - self.y)[:, None] * np.column_stack([np.ones(len(self.X)), self.X])

    def patches(self):
        """How often the predicted class changes from one place of a grid to the next."""
        left, right, bottom, top = self.experiment.viewport.bounds
        xs, ys = np.meshgrid(np.linspace(left, right, 60), np.linspace(bottom, top, 60))
        grid = self.fitted.predict(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
        return np.array([np.count_nonzero(np.diff(grid, axis=axis)) for axis in (1, 0)])  # across, up


def _textbook_loss(m):
    with np.errstate(all="ignore"):
        p = 1 / (1 + np.exp(-(m.w[0] + m.X @ m.w[1:])))
        return -np.mean(m.y * np.log(p) + (1 - m.y) * np.log(1 - p))


def _fits_in_silence(m):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        LogisticRegression(C=np.inf).fit(m.X, m.y)
    return not caught


def _only_twins_are_wrong(m):
    return all(
        ((point == m.X).all(axis=1) & (m.y != m.y[row])).any()
        for row, point in enumerate(m.X)
        if m.frame.wrong[row]
    )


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
    "sigmoid": {
        "1": {
            "says 50% to every flower": lambda m: (m.p == 0.5).all(),
            "5.1 cm long, like the two marked": lambda m: m.X[m.marked, 0].tolist() == [5.1, 5.1],
        },
        "1a": {
            "Both species grow petals of that length": lambda m: m.y[m.marked].tolist() == [1, 0],
            "at 5.1 cm says 89.4% virginica": lambda m: m.p[m.marked[0]] == approx(0.894, abs=5e-4),
        },
        "2": {
            "Long petals score high": lambda m: m.w[1] > 0,
            "the shortest of all": lambda m: m.marked == [m.X.argmin()],
        },
        "2a": {
            "between 0 and 1": lambda m: ((m.p > 0) & (m.p < 1)).all(),
            "σ(z) = 1 / (1 + e⁻ᶻ)": lambda m: m.p == approx(1 / (1 + np.exp(-m.w[0] - m.w[1] * m.X[:, 0]))),
        },
        "3": {
            "hugs 0": lambda m: 0 < m.p.min() < 1e-3 and 0.999 < m.p.max() < 1,
            "Put z = 0": lambda m: (
                m.fitted.probabilities(np.array([[-m.w[0] / m.w[1]]]))[0, 1] == approx(0.5)
            ),
        },
        "3a": {"4.86 cm": lambda m: (m.frame.predictions == (m.X[:, 0] > 4.86)).all()},
        "4": {"far more lazily": lambda m: m.run.best.model.data_weights[0, 1] > 4 * m.w[1]},
        "4a": {"Not by a hair": lambda m: m[1].w == approx(4 * m.w) and m.train == m[1].train},
        "5": {"an intercept of −10.00 and its boundary at 5.00 cm": FIGURE},
        "5a": {
            "Left, to 4.00 cm": lambda m: m[1].w.tolist() == [-8, m.w[1]],
            "went up by 2": lambda m: m[1].fitted.scores(m.X) - m.fitted.scores(m.X) == approx(2),
        },
        "6": {
            "until the curve fits": lambda m: m.losses[0] > 1 and m.loss == approx(m.run.best.loss, abs=1e-4)
        },
        "7": {"falls below 6": lambda m: m.w[1] > 6 and m.train > 0.9},
        "7a": {"on the wrong side": lambda m: m.frame.wrong[m.marked].all() and m.w[1] < 6},
    },
    "loss": {
        "1": {"the very same line": lambda m: m[1].w == approx(50 * m.w) and m.train == m[1].train},
        "1a": {"The mumbler": lambda m: m.loss < m[1].loss and m[1].p[m.frame.wrong].round(1).std() > 0.3},
        "2": {"deep on its own side": lambda m: m.y[m.marked] == 1 and m.p[m.marked] > 0.98},
        "2a": {
            "for its true class and pays 2.85": lambda m: -np.log(m.p[m.marked]) == approx(2.85, abs=0.005),
            "the average of all the fines": lambda m: m.loss == approx(_textbook_loss(m)),
        },
        "3": {
            "50% for every point": lambda m: (m.but(0, start="zeros").model.probabilities(m.X) == 0.5).all()
        },
        "3a": {"the loss is 0.693": lambda m: m.loss == approx(np.log(2))},
        "4": {"0.26 or less": lambda m: m.run.best.loss < 0.26 < m.loss},
        "4a": {"never get below it": lambda m: m.settings.penalty == "none" and m.loss > m.run.best.loss},
        "5": {"high on its side": lambda m: m.loss > 5 * m.run.best.loss},
        "5a": {
            "every downhill path leads to the same": lambda m: all(
                m.but(10**6, start="random", seed=seed).loss == approx(m.loss) for seed in range(3)
            )
        },
        "6": {
            "like the marked one, pull hardest": lambda m: np.abs(m.p - m.y).argmax() in m.marked,
            "the pulls cancel exactly": lambda m: m.pulls().mean(axis=0) == approx(0, abs=1e-7),
        },
    },
    "descent": {
        "1": {
            "at −1 the loss is 0.717": lambda m: m.loss == approx(0.7170005111218646, abs=1e-12),
            "calls every point class 0": lambda m: not m.frame.predictions.any(),
            "Flip the two weights to +1": lambda m: m.w.tolist() == [-1, -1, -1],
        },
        "1a": {"faces the wrong way": lambda m: m.w.tolist() == [-1, 1, 1] and m.train < 0.1},
        "2": {
            "weight − rate × gradient": lambda m: (
                m.run.descent.weights_at(1)[0] == approx(m.w - 0.1 * m.pulls().mean(axis=0))
            )
        },
        "2a": {"it did go down": lambda m: 0 < m.losses[0] - m.loss < 0.01},
        "3": {
            "step 2,999 the intercept is 4.99, the weights are −6.79 and −5.96": FIGURE,
            "the loss is 0.152": FIGURE,
            "Watch the line leave": lambda m: not m.run.frame(100).predictions.any() and m.train == 1,
        },
        "4": {
            "a hundred times as far": lambda m: m[1].settings.rate == 100 * m.settings.rate,
        },
        "4a": {
            "just arrives sooner. At step 2,999": lambda m: (
                (np.diff(m[1].losses) < 0).all() and m[1].loss < m.loss
            )
        },
        "5": {"a little blurred": lambda m: m.run.optimum.status == "converged"},
        "5a": {"It can, and it does": lambda m: m.losses.max() > 2 * m.losses[0] and m.run.descent.rising},
        "6": {
            "a budget of 100 steps": lambda m: m.settings.steps == m.frame.step == 100,
            "where 2,999 small steps left it": lambda m: round(m.but(2999, steps=2999).loss, 2) == 0.15,
        },
        "6a": {"within 100 steps, and saves some 2,900": lambda m: m.frame.step == 100 and m.loss < 0.15},
        "7": {
            "needs no rate": lambda m: m[1].run.descent.rate is None,
            "did in 2,999": lambda m: m.but(2999, steps=2999).loss == approx(0.152, abs=5e-4),
        },
        "7a": {"A handful. After 5 steps": lambda m: m[1].loss < m.losses[-1] < m.loss},
    },
    "iris": {
        "1": {"the 80 solid points. The 20 hollow ones": FIGURE},
        "1a": {
            "Up and to the right": lambda m: -m.w[1] / m.w[2] > 0,
            "at step 10,000 its intercept is −0.69": lambda m: (
                m.w == approx([-0.69377193, 3.01796521, -5.04447145])
            ),
            "100% of the hollow": FIGURE,
        },
        "2": {"a high score means versicolor": lambda m: m.data.classes[1] == "versicolor"},
        "2a": {"Long and narrow": lambda m: np.sign(m.mean_of(1) - m.mean_of(0)).tolist() == [1, -1]},
        "3": {"width = 0": lambda m: (m.frame.predictions == (m.w[0] + m.X @ m.w[1:] > 0)).all()},
        "3a": {
            "about 0.6: a sepal one centimetre longer must be 6 mm": lambda m: (
                round(-m.w[1] / m.w[2], 1) == 0.6
            )
        },
        "4": {
            "never seen in training": lambda m: m.marked[0] in m.run.split.test,
            "6.1 cm long and 3.0 cm wide": lambda m: m.X[m.marked].tolist() == [[6.1, 3.0]],
        },
        "4a": {
            "93% versicolor, which is what it is": lambda m: (
                m.y[m.marked] == 1 and m.p[m.marked] == approx(0.92972035)
            )
        },
        "5": {"at least 95% right": lambda m: m.train < 0.95},
        "5a": {"Length counts for versicolor and width against it": lambda m: m.w[1] > 0 > m.w[2]},
        "6": {"the 5 nearest flowers vote. It scores 100% on the test flowers, and our line 100%": FIGURE},
    },
    "standardize": {
        "1": {
            "10,000 steps at a safe rate": lambda m: m.settings.steps == 10_000 and m.settings.rate is None
        },
        "1a": {"Nowhere near": lambda m: m.train < 0.7 and m.run.best.train_accuracy > 0.98},
        "2": {
            "in the thousands and bills in the tens": lambda m: (np.log10(m.X).astype(int) == [1, 3]).all()
        },
        "2a": {
            "bounces from wall to wall": lambda m: (
                np.diff(np.sign(np.diff(m.run.descent.trail()[1][:, 2]))) != 0
            ).all()
        },
        "3": {
            "Without that, 100 steps": lambda m: m.frame.step == 100 and not m.settings.standardize,
            "above 95% in those 100 steps": lambda m: (
                m.train < 0.95 < m.but(100, standardize=True).train_accuracy
            ),
        },
        "3a": {
            "spread equally far around zero": lambda m: m.run.problem.X[:, 1:].std(axis=0) == approx([1, 1])
        },
        "4": {"raw units on the left": lambda m: m[1].settings.standardize and m.loss > 10 * m[1].loss},
        "4a": {"the best line is the same": lambda m: m.w == approx(m[1].w, rel=1e-5)},
        "5": {
            "a smoothness near 0.1": lambda m: (
                100 < np.median(m.X[:, 0]) < 1000 and round(m.X[:, 1].mean(), 1) == 0.1
            ),
            "raw or standardized": lambda m: m.w[2] > 50 and m.train == m[1].train,
        },
        "5a": {"smoothness is silenced": lambda m: m.w[2] < m[1].w[2] / 50 and m.train < m[1].train},
        "6": {"flat stripes": lambda m: m.patches()[1] > 10 * m.patches()[0]},
        "6a": {
            "50 grams of lunch count for more": lambda m: (
                np.ptp(m.X[:, 0]) < 50 and m[1].train > m.train + 0.1
            )
        },
    },
    "knn": {
        "1": {"The marked flower is outvoted": lambda m: m.frame.wrong[m.marked].all()},
        "2": {"With k = 1": lambda m: m.but(k=1).train_accuracy < 1},
        "2a": {"the only mistakes are where two species have exactly the same": _only_twins_are_wrong},
        "3": {"Back to k = 5": FIGURE},
        "3a": {
            "Smooth. Among 50 voters": lambda m: m[1].patches().sum() < 0.7 * m.patches().sum(),
            "hardly moves": lambda m: abs(m.train - m[1].train) < 0.02,
        },
        "4": {"all 150 flowers": lambda m: len(m.run.split.train) == 150},
        "4a": {"a dead heat everywhere": lambda m: m.fitted.probabilities(m.X) == approx(1 / 3)},
        "5": {
            "flatters a small k": lambda m: m.train > m.test + 0.15,
            "at least 80%": lambda m: m.test < 0.8,
        },
        "5a": {"training score has dropped": lambda m: m.train < m.but(k=1).train_accuracy},
        "6": {"nine numbers": lambda m: m.fitted.weights.size == 9},
    },
    "polynomial": {
        "1": {"up to 10,000 steps": lambda m: m.but(10_000, steps=10_000).loss == approx(m.run.best.loss)},
        "1a": {
            "Just 60.5%": FIGURE,
            "more steps would not help": lambda m: m.run.descent.status == "converged",
        },
        "2": {"neither says much alone": lambda m: all(abs(np.corrcoef(x, m.y)[0, 1]) < 0.1 for x in m.X.T)},
        "2a": {
            "Degree 2 hands the model x₁², x₁x₂ and x₂²": lambda m: (
                term_names(m.fitted, m.data)[2:] == ["x₁²", "x₁x₂", "x₂²"]
            ),
            "95% right at step 10,000": FIGURE,
        },
        "3": {
            "large and nearly equal weights": lambda m: m.weight("x₁²") == approx(m.weight("x₂²"), rel=0.1),
            "the others almost none": lambda m: np.abs(m.w[[1, 2, 4]]).max() < abs(m.w[3]) / 7,
        },
        "4": {
            "after 10,000 steps it gets 95%": lambda m: m.frame.step == 10_000,
            "Degree 20 has 230 terms": lambda m: len(m.but(degree=20, penalty="l2").model.terms) == 231,
        },
        "4a": {
            "one point in 200: 95.5% against 95%": lambda m: len(m.X) == 200,
            "degree 2 could already say so": lambda m: m.run.best.train_accuracy == 1,
            "regions in the empty corners": lambda m: m[1].fitted.predict(np.array([[-3.7, 3.9]])) == 1,
        },
        "5": {
            "helpless": lambda m: m.train < 0.6,
            "five terms of degree 2": lambda m: len(m.but(degree=2).model.terms) == 6,
        },
        "5a": {
            "by far the largest weight": lambda m: abs(m.weight("x₁x₂")) > 5 * np.sort(np.abs(m.w[1:]))[-2]
        },
        "6": {"the lowest degree": lambda m: all(m.but(degree=d).train_accuracy < 1 for d in range(1, 5))},
        "6a": {"Degree 5, with 20 terms": lambda m: m.train == 1},
    },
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
