"""What the lessons from the straight line to the polynomial claim."""

import numpy as np
from pytest import approx

from logitlab.explain.equation import term_names
from tests.lessons.shown_model import FIGURE


def _textbook_loss(m):
    with np.errstate(all="ignore"):
        p = 1 / (1 + np.exp(-(m.w[0] + m.X @ m.w[1:])))
        return -np.mean(m.y * np.log(p) + (1 - m.y) * np.log(1 - p))


def _only_twins_are_wrong(m):
    return all(
        ((point == m.X).all(axis=1) & (m.y != m.y[row])).any()
        for row, point in enumerate(m.X)
        if m.frame.wrong[row]
    )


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
}
