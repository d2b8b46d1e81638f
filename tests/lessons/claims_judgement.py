"""What the lessons from overfitting to the network claim."""

import warnings

import numpy as np
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit, softmax
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix
from sklearn.multiclass import OneVsRestClassifier

from logitlab.data.selection import Selection
from logitlab.data.source import built_in
from logitlab.explain.analyses.curves import values_of
from logitlab.explain.analyses.resample import disagreement_rate
from logitlab.explain.analyses.truth import FRESH_ROWS
from logitlab.explain.inference import probability_interval
from logitlab.lessons.quantities import QUANTITIES
from logitlab.lessons.quantity import Shown
from tests.lessons.shown_model import FIGURE


def _live(m, name):
    return QUANTITIES[name].value(Shown(m.run, m.frame, m.experiment.source))


def _curve(m, part, metric="accuracy"):
    return np.array([values_of(getattr(piece, part), metric).mean() for piece in m.pieces])


def _peaks_early(m):
    held = _curve(m, "held_out")
    return held.argmax() < 4 and held[-1] < held.max() - 0.05


def _is_lowest_between(m):
    held = _curve(m, "held_out", "loss")
    return min(held[0], held[-1]) > 1.5 * held.min()


def _is_best_within_its_budget(m, order):
    """No weights with the same norm have a lower loss, at any intercept."""
    X, best = (m.X - m.X.mean(axis=0)) / m.X.std(axis=0), m.fitted.weights[0, 1:]
    angles = np.linspace(0, 2 * np.pi, 181)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    ring *= np.linalg.norm(best, order) / np.linalg.norm(ring, order, axis=1, keepdims=True)
    scores = (X @ ring.T)[..., None] + np.linspace(-0.3, 0.3, 61)
    losses = np.logaddexp(0, scores * (1 - 2 * m.y)[:, None, None]).mean(axis=0)
    return m.loss - 1e-7 <= losses.min() < m.loss + 1e-3


def _fits_in_silence(m):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        LogisticRegression(C=np.inf).fit(m.X, m.y)
    return not caught


def _hardest_to_cut_off(m):
    scores = [LogisticRegression().fit(m.X, m.y == each).score(m.X, m.y == each) for each in range(3)]
    return m.data.classes[np.argmin(scores)]


def _liblinear(m):
    rows = m.run.split.train
    fitted = OneVsRestClassifier(LogisticRegression(solver="liblinear", tol=1e-8)).fit(m.X[rows], m.y[rows])
    return (fitted.predict(m.X) == m.frame.predictions).all()


def _plane_is_exact(m):
    """Points' places on the plane alone give the differences between their scores."""
    places = np.column_stack([np.ones(len(m.X)), m.experiment.viewport.positions(m.data)])
    gaps = np.diff(m.fitted.scores(m.X), axis=0).T
    return m.experiment.viewport.on_plane and places @ np.linalg.lstsq(places, gaps)[0] == approx(gaps)


def _parts_most(m):
    plane = m.experiment.viewport.plane
    return m.data.features[abs(plane.readers * plane.spreads)[0].argmax()]


def _matrix(m):
    """Cleared, false alarms, missed, found."""
    return confusion_matrix(m.y, m.frame.predictions).ravel().tolist()


def _misses_of_the_diagonal(m):
    """For each tenth of the scale: whether its mean probability is above (1) or below (−1) its bar."""
    tenths, sides = (m.p * 10).astype(int), []
    for group in (tenths == tenth for tenth in np.unique(tenths)):
        low, high = binomtest(int(m.y[group].sum()), int(group.sum())).proportion_ci(method="wilson")
        sides.append(int(m.p[group].mean() > high) - int(m.p[group].mean() < low))
    return sides


def _costs_least_at_a_fifth(m):
    costs = {t: np.where(m.y, 4, 1)[(m.p > t) != m.y].sum() for t in (0.05, 0.1, 0.2, 0.5)}
    return min(costs, key=costs.get) == 0.2


def _logit(m, columns=slice(None)):
    rows = m.run.split.train
    return sm.Logit(m.y[rows], sm.add_constant(m.X[rows][:, columns])).fit(disp=0)


def _as_statsmodels(m, columns=slice(None)):
    known = _logit(m, columns)
    ours = [_live(m, name) for name in ("w1", "odds_ratio", "standard_error", "p_value")]
    return ours == approx([known.params[1], np.exp(known.params[1]), known.bse[1], known.pvalues[1]], 1e-4)


def _ratio_interval(m):
    return np.exp(_logit(m).conf_int()[1]).tolist()


def _band(m, *places):
    return np.array(probability_interval(m.run, np.array(places, float)[:, None]))


def _band_holds_the_refits(m):
    places, random = np.array([175.0, 190, 200, 210]), np.random.default_rng(0)
    samples = random.integers(len(m.y), size=(300, len(m.y)))
    fits = np.array([sm.Logit(m.y[s], sm.add_constant(m.X[s])).fit(disp=0).params for s in samples])
    (low, high), curves = _band(m, *places), expit(fits[:, :1] + fits[:, 1:] * places)
    return ((low < curves) & (curves < high)).mean(axis=0) == approx(0.95, abs=0.04)


def _patients():
    """Severity and age, whether each had surgery, and whether each relapsed."""
    features, categories = ("severity", "age", "treatment"), (("treatment", "medicine"),)
    data = built_in("treatment", Selection("outcome", features, categorical=categories)).data
    return *data.points.T, data.labels


def _p_values(outcome, *features):
    return sm.Logit(outcome, sm.add_constant(np.column_stack(features))).fit(disp=0).pvalues[1:]


def _severity_harms_under_both(_):
    severity, _age, surgery, relapse = _patients()
    groups = (surgery == each for each in (0, 1))
    return all(np.corrcoef(severity[group], relapse[group])[0, 1] > 0.3 for group in groups)


def _only_severity_chose(_):
    severity, age, surgery, _relapse = _patients()
    of_severity, of_age = _p_values(surgery, severity, age)
    return of_severity < 1e-10 and of_age > 0.05


def _hidden(m):
    """(points, units)"""
    return np.column_stack([unit.probabilities(m.X)[:, 1] for unit in m.fitted.hidden_layer().units])


def _units_are_logistic(m):
    """Each one's log odds are a plane over the features."""
    h, X = _hidden(m), sm.add_constant(m.X)
    log_odds = np.log(h / (1 - h))
    return h.shape[1] == 4 and X @ np.linalg.lstsq(X, log_odds)[0] == approx(log_odds, abs=1e-4)


def _is_at_a_minimum(m):
    """SciPy finds nothing lower nearby, even after a push."""
    problem, end = m.run.descent.trainable, m.run.descent.weights_at(m.run.descent.last_step)
    pushed = end.ravel() + np.random.default_rng(0).normal(0, 0.05, end.size)
    lowest = minimize(lambda w: problem.value(w.reshape(end.shape)), pushed, method="BFGS").fun
    return lowest == approx(m.frame.cost.total, abs=0.003)


CLAIMS = {
    "overfitting": {
        "1": {
            "follow an arch": lambda m: ((m.X[:, 0] ** 2 + m.X[:, 1] < 1) == m.y).mean() > 0.8,
            "Degree 12 can bend far more": lambda m: m.frame.wrong.sum() > 5,
        },
        "1a": {
            "bends around the mistakes one by one": lambda m: m[1].settings.degree == 12 and m[1].train == 1
        },
        "2": {"20,000 fresh points": lambda m: FRESH_ROWS == 20_000},
        "2a": {
            "Degree 2 wins": lambda m: m.fresh > m[1].fresh + 0.05,
            "dotted arch is the truth": lambda m: m.experiment.viewport.show_truth,
            "better on the training points": lambda m: m[1].train > m.train,
        },
        "3": {"They mostly agree": lambda m: len(m.draws) == 30 and disagreement_rate(m.draws) < 0.12},
        "3a": {"disagree widely": lambda m: m.settings.degree == 12 and disagreement_rate(m.draws) > 0.2},
        "4": {"79.3% in training and 86% in the test": FIGURE},
        "4a": {"Degree 2 raises both accuracies: to 90.7% in training, and 94% in the test": FIGURE},
        "5": {
            "Degree 20, restrained here by a penalty": lambda m: m[1].frame.cost.total > m[1].loss + 0.01,
            "from 90.7% to 94%": FIGURE,
            "On 50 test points, accuracy falls from 94% to 92%": FIGURE,
        },
        "5a": {
            "gap was a single test point": lambda m: (0.94 - 0.92) * len(m.run.split.test) == approx(1),
            "degree 20 wins by 94% to 90%": lambda m: m[1].fresh > m.fresh,
        },
        "6": {
            "each fifth": lambda m: len(m.pieces[0].held_out) == 5,
            "training accuracy rises": lambda m: (np.diff(_curve(m, "train")) > -0.005).all(),
            "peaks early, and then falls": _peaks_early,
        },
        "7": {"at least 85%": lambda m: m.fresh < 0.85},
        "7a": {
            "Cross-validation found it": lambda m: 1 + _curve(m, "held_out").argmax() == m.settings.degree
        },
    },
    "penalties": {
        "1": {
            "Sharp bends need large weights": lambda m: np.linalg.norm(m.fitted.weights) > 100,
            "adds their squares to the loss": lambda m: (
                m.frame.cost.total
                == approx(m.loss + (m.fitted.weights[0, 1:] ** 2).sum() / (2 * 10_000 * 80))
            ),
            "Its strength is": lambda m: _live(m, "lambda") == 1 / m.settings.C,
        },
        "1a": {
            "becomes smooth": lambda m: m[1].patches().sum() < 0.8 * m.patches().sum(),
            "Training accuracy falls": lambda m: m[1].train < m.train - 0.1,
            "fresh points rises": lambda m: m[1].fresh > m.fresh + 0.05,
        },
        "2": {"C is 10,000 and λ is 0.0001": FIGURE, "at least 83%": lambda m: m.fresh < 0.83},
        "2a": {"A small C is a strong penalty": lambda m: np.linalg.norm(m.fitted.weights[0, 1:]) < 1},
        "3": {
            "every probability nearly the same": lambda m: np.ptp(m.p) < 0.15,
            "between the two": _is_lowest_between,
        },
        "4": {
            "point of the circle with the lowest loss": lambda m: _is_best_within_its_budget(m, 2),
            "Both weights shrink, but neither reaches 0": lambda m: (
                (m.w[1:] > 0.1).all() and (m.w[1:] < m.but(penalty="none").model.data_weights[0, 1:]).all()
            ),
        },
        "5": {"this circle": lambda m: m.settings.penalty == "l2"},
        "5a": {
            "at a corner, where one weight is exactly 0": lambda m: (
                m.w[1] > 0 and m.w[2] == 0 and _is_best_within_its_budget(m, 1)
            )
        },
        "6": {"C = 0.1 gets 84% in training and 92% in the test": FIGURE, "all 230 terms": FIGURE},
        "6a": {
            "keeps just 2: x₂ and x₁²": FIGURE,
            "The rule that made this data": lambda m: (
                0 < ((m.X[:, 0] ** 2 + m.X[:, 1] < 1.5) != m.y).sum() <= 20
            ),
            "the two true terms": lambda m: np.flatnonzero(m.w).tolist() == [0, 2, 3],
        },
        "7": {
            "more terms enter": lambda m: (
                [np.count_nonzero(m.but(C=C).model.weights[0, 1:]) for C in (0.01, 0.1, 1.0)] == [0, 2, 7]
            )
        },
        "7a": {"it gets 94% with 7 terms": FIGURE},
    },
    "separation": {
        "1": {"without a mistake": lambda m: m.train == 1},
        "1a": {
            "The line stays where it is": lambda m: m[1].w == approx(2 * m.w),
            "Every prediction becomes surer": lambda m: (abs(m[1].p - m.y) < abs(m.p - m.y)).all(),
            "the loss falls": lambda m: m[1].loss < m.loss,
        },
        "2": {"every point is on its own side": lambda m: m.train == 1},
        "2a": {
            "never stop": lambda m: (
                np.diff(np.linalg.norm(m.run.descent.trail()[1][100:], axis=1)) > 0
            ).all(),
            "there is no best fit": lambda m: m.run.optimum.status == "no_optimum",
        },
        "3": {
            "may give no warning": _fits_in_silence,
            "stopped at different steps": lambda m: 0 > 1.5 * m.w[1] > m[1].w[1] > m[2].w[1] / 1.5,
        },
        "4": {"no point is on the wrong side": lambda m: m.run.optimum.status == "no_optimum"},
        "4a": {
            "some point must be wrong": lambda m: m.train < 1,
            "a best fit again": lambda m: m.w == approx(_logit(m).params, 1e-4),
        },
        "5": {"comes to rest": lambda m: m.run.descent.status == "step_limit"},
        "5a": {
            "The best fit exists": lambda m: m.run.optimum.status == "converged",
            "depends on the penalty": lambda m: m.but(C=10.0).model.data_weights[0, 1] < 1.5 * m.w[1],
        },
    },
    "multiclass": {
        "1": {
            "fits three models": lambda m: len(m.run.problem.objectives) == 3,
            "highest probability wins": lambda m: (
                m.fitted.scores(m.X).argmax(0) == m.frame.predictions
            ).all(),
        },
        "1a": {
            "Versicolor": lambda m: _hardest_to_cut_off(m) == "versicolor",
            "lies between the other two": lambda m: m.mean_of(0)[0] < m.mean_of(1)[0] < m.mean_of(2)[0],
        },
        "2": {"need three models": lambda m: len(m.fitted.classifiers) == 3},
        "2a": {"where one-vs-rest needs 10": lambda m: len(type(m.fitted.scheme)(10).classifiers) == 45},
        "3": {
            "is one model": lambda m: len(m.run.problem.objectives) == 1,
            "add up to 1": lambda m: (
                m.fitted.probabilities(m.X) == approx(softmax(m.fitted.scores(m.X), 0).T)
            ),
        },
        "4": {"Softmax gets 78.9%": FIGURE},
        "4a": {
            "differ only in": lambda m: 0 < (m.frame.predictions != m[1].frame.predictions).mean() < 0.1,
            "one-vs-one gets 84.2%": FIGURE,
            "only votes": lambda m: m[1].fitted.probabilities(m.X) is None,
        },
        "5": {
            "Some software": _liblinear,
            "towards 0": lambda m: (
                abs(m.fitted.weights[:, 0]) < abs(m.but(penalize_intercept=False).model.weights[:, 0])
            ).all(),
            "only 65.8%": FIGURE,
        },
        "5a": {"78.9%, just as softmax did": lambda m: m.test == m.but(multiclass="softmax").test_accuracy},
        "6": {"65.8%, 84.2% and 78.9%": FIGURE},
        "6a": {"94.7%, 100% and 100%": FIGURE, "beats the best one before": lambda m: m.test > 0.85},
        "7": {
            "every prediction exactly": _plane_is_exact,
            "petal length parts the species most": lambda m: _parts_most(m) == "petal length",
        },
    },
    "threshold": {
        "1": {"one in ten is ill": lambda m: m.y.mean() == 0.1 and m.data.classes[1] == "ill"},
        "1a": {"90%, and misses all 50": lambda m: not m.frame.predictions.any()},
        "2": {
            "finds 34% of the ill": lambda m: _matrix(m)[2:] == [33, 17],
            "clears 98.4% of the healthy": lambda m: _matrix(m)[:2] == [443, 7],
            "33 misses (false negatives) and 7 false alarms": FIGURE,
        },
        "3": {"above a threshold, now 0.5": lambda m: ((m.p > 0.5) == m.frame.predictions).all()},
        "3a": {"No weight has changed": lambda m: m.w == approx(m.but(threshold=0.5).model.data_weights[0])},
        "4": {"we still miss 8": lambda m: _matrix(m)[2] == 8},
        "4a": {
            "reaches the top": lambda m: 0 < m.p[m.y == 1].min() - m.settings.threshold < 1e-3,
            "far to the right": lambda m: _matrix(m)[1] > 2 * _matrix(m)[0],
        },
        "5": {"sensitivity is 84% and specificity 78.9%": lambda m: _matrix(m) == [355, 95, 8, 42]},
        "5a": {
            "Only 30.7%": FIGURE,
            "95 false alarms outnumber": lambda m: _matrix(m)[1] > 2 * _matrix(m)[3],
        },
        "6": {
            "about 30% should be ill": lambda m: m.y[abs(m.p - 0.3) < 0.1].mean() == approx(0.3, abs=0.07),
            "Every error bar reaches the diagonal": lambda m: not any(_misses_of_the_diagonal(m)),
        },
        "7": {"nine times": lambda m: m.data.counts[0] == 9 * m.data.counts[1]},
        "7a": {
            "far too high": lambda m: set(_misses_of_the_diagonal(m)) == {1} and m.p.mean() > 3 * m.y.mean(),
            "a lower threshold finds as many": lambda m: (
                m.but(balanced=False, threshold=0.1).predictions[m.y == 1].sum() >= _matrix(m)[3]
            ),
        },
        "8": {
            "a miss costs 4, and a false alarm 1": _costs_least_at_a_fifth,
            "then risks": _costs_least_at_a_fifth,
        },
        "8a": {"The risks are equal at 0.2": lambda m: 4 * m.settings.threshold == 1 - m.settings.threshold},
    },
    "inference": {
        "1": {
            "longer flippers suggest a Chinstrap": lambda m: m.w[1] > 0 and m.data.classes[1] == "Chinstrap"
        },
        "1a": {"which is 1.14": _as_statsmodels},
        "2": {
            "how much the weight varies": lambda m: (
                np.std([draw.model.data_weights[0, 1] for draw in m.draws]) == approx(_logit(m).bse[1], 0.25)
            ),
            "standard error, 0.0253": _as_statsmodels,
        },
        "3": {
            "about 95% of those curves": _band_holds_the_refits,
            "widest among the few": lambda m: (
                np.ptp(_band(m, np.median(m.X))) < 0.6 * np.ptp(_band(m, 206)) and (m.X > 205).mean() < 0.05
            ),
        },
        "4": {
            "± 1.96 standard errors": lambda m: (
                _logit(m).conf_int()[1] == approx(m.w[1] + np.array([-1.96, 1.96]) * _logit(m).bse[1], 1e-4)
            ),
            "1.08 to 1.20. Over many samples, 95%": lambda m: (
                _ratio_interval(m) == approx([1.08, 1.2], abs=0.005)
            ),
        },
        "5": {"With 219 penguins": _as_statsmodels},
        "5a": {
            "With 109 penguins": _as_statsmodels,
            "four times the data": lambda m: _logit(m).bse[1] == approx(0.0253 * np.sqrt(219 / 109), 0.05),
        },
        "6": {"rises a little": lambda m: m.w[1] > 0 and np.ptp(m.p) < 0.1},
        "6a": {
            "p value is 0.669": _as_statsmodels,
            "0.828 to 1.34": lambda m: _ratio_interval(m) == approx([0.828, 1.34], abs=0.002),
        },
        "7": {
            "beyond the data": lambda m: m.X.max() < 215,
            "230 mm, the model gives Chinstrap 98%": lambda m: (
                round(_logit(m).predict([1, 230])[0], 2) == 0.98
            ),
            "near the top": lambda m: _band(m, 230).min() > 0.89,
        },
        "7a": {"are Gentoos": lambda m: {m.data.classes[y] for y in m.y[m.X[:, 0] > 215]} == {"Gentoo"}},
    },
    "confounding": {
        "1": {"three levels": lambda m: m.data.predictors[0].levels == ("A", "B", "C")},
        "1a": {
            "becomes two terms": lambda m: len(m.w) == 3,
            "1 for their patients and 0 for the others": lambda m: np.array_equal(
                m.X, m.data.values == [1, 2]
            ),
            "compare them with A": lambda m: (
                expit(m.w[0] + np.append(0, m.w[1:]))
                == approx([m.y[m.data.values[:, 0] == level].mean() for level in range(3)])
            ),
        },
        "2": {"2.16 times as high": lambda m: _as_statsmodels(m) and m.data.classes[1] == "relapse"},
        "2a": {
            "mostly to severe cases": lambda m: (
                m.y[m.X[:, 0] > 5].mean() > 0.75 > 0.25 > m.y[m.X[:, 0] < 5].mean()
            ),
            "under either treatment": _severity_harms_under_both,
        },
        "3": {"surgery has more relapses": lambda m: m.w[1] > 0},
        "3a": {"surgery has the lower risk": lambda m: m.w[1] < 0 and _as_statsmodels(m, [0, 1])},
        "4": {
            "crude odds ratio of 2.16": lambda m: _as_statsmodels(m, [0]),
            "it is 0.39": lambda m: _as_statsmodels(m[1], [0, 1]),
            "true value is 0.37": lambda m: (
                round(np.exp(-1), 2) == 0.37 and _logit(m).params[1] == approx(-1, abs=_logit(m).bse[1])
            ),
        },
        "5": {"odds ratio is 2.22": lambda m: _as_statsmodels(m, [0, 2])},
        "5a": {"odds ratio is 0.397": _as_statsmodels, "age had no part": _only_severity_chose},
        "6": {"odds ratio is 2.22": _as_statsmodels},
        "6a": {"around the wrong value": lambda m: _ratio_interval(m)[0] > 1.5},
    },
    "network": {
        "1": {"One line gets only": lambda m: m.train < 0.6 < 0.9 < m.but(degree=2).train_accuracy},
        "1a": {"is given only": lambda m: m[1].train > 0.95 and not m[1].settings.uses("degree")},
        "2": {"four hidden units. Each is a logistic regression": _units_are_logistic},
        "3": {
            "with the four units as its features": lambda m: (
                m.p == approx(expit(sm.add_constant(_hidden(m)) @ m.fitted.hidden_layer().output_weights[0]))
            ),
            "all weights are random": lambda m: m.settings.start == "random" and m.train < 0.7,
        },
        "3a": {
            "become useful features": lambda m: (
                LogisticRegression(C=100).fit(_hidden(m), m.y).score(_hidden(m), m.y) > 0.94
            )
        },
        "4": {"adds one line": lambda m: m.settings.hidden == 1 and m.train < 0.7},
        "4a": {
            "Three": lambda m: (
                m.settings.hidden == 3 and max(m.but(hidden=2, seed=s).train_accuracy for s in range(4)) < 0.9
            ),
            "rounder": lambda m: m.but(hidden=8).loss < m.loss / 2,
        },
        "5": {"This network ended": _is_at_a_minimum},
        "5a": {
            "three starts end at": lambda m: (
                np.diff(sorted(m[at].frame.cost.total for at in range(3))).min() > 0.03
            ),
            "local minima": lambda m: _is_at_a_minimum(m[1]) and _is_at_a_minimum(m[2]),
        },
        "6": {"With 20 units": lambda m: m.settings.hidden == 20 and m.train > m.fresh + 0.15},
        "6a": {"A penalty helps": lambda m: m[1].fresh > m.fresh + 0.04},
    },
}
