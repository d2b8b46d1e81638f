"""Seeded problems of a statistics course, and statsmodels' fit of the cases that they stand for."""

import numpy as np
import statsmodels.api as sm

from logitlab.data.dataset import Dataset
from logitlab.data.split import split_up
from logitlab.predictors import Predictor, Predictors
from tests.references import run_of

PREDICTORS = Predictors(
    (
        Predictor("dose"),
        Predictor("site", ("east", "north", "west"), reference=1),
        Predictor("age"),
        Predictor("sex", ("f", "m")),
    )
)
TERMS = [
    None,
    (("dose",), ("site",)),
    (("site",), ("age",), ("dose",), ("dose", "site"), ("age", "age")),
    (("sex",), ("dose", "age"), ("site",), ("site", "sex")),
]


def random_run(seed, **settings):
    """By the seed, its rows are cases, counts or trials, with or without a test split and chosen terms."""
    random, rows = np.random.default_rng(seed), 300
    dose, age = random.gamma(3, 200, rows), random.normal(50, 9, rows)
    values = np.column_stack([dose, random.integers(3, size=rows), age, random.integers(2, size=rows)])
    points = PREDICTORS.points_of(values)
    chances = 1 / (
        1 + np.exp(-(points - points.mean(axis=0)) / points.std(axis=0) @ random.normal(0, 0.4, 5))
    )
    labels, cases, table_rows = (random.random(rows) < chances).astype(int), None, np.arange(rows)
    if seed % 3 == 1:
        cases = random.integers(1, 6, rows)
    elif seed % 3 == 2:
        trials = random.integers(1, 9, rows)
        successes = random.binomial(trials, chances)
        cases = np.append(trials - successes, successes)
        kept = cases > 0
        table_rows, labels, cases = np.tile(table_rows, 2)[kept], np.repeat([0, 1], rows)[kept], cases[kept]
    data = Dataset(points[table_rows], labels, PREDICTORS, ("well", "ill"), table_rows, cases)
    data, split = split_up(data, 0.3 * (seed % 2), seed)
    chosen = {"penalty": "none", "terms": TERMS[seed // 2 % 4], "standardize": seed % 5 > 0}
    return run_of(data, split, **chosen | settings)


def design(values, terms, without=None):
    """The terms' columns, made without the app's help."""
    dose, site, age, sex = values.T
    own = {"dose": [dose], "site": [site == 0, site == 2], "age": [age], "sex": [sex == 1]}
    columns = [np.ones(len(values))]
    for term in terms or [(name,) for name in own]:
        if without not in term:
            products = columns[:1]
            for name in sorted(term, key=list(own).index):
                products = [product * column for product in products for column in own[name]]
            columns += products
    return np.column_stack(columns)


def reference_fit(run, without=None):
    """Of one row a training case."""
    rows = run.split.train
    rows = rows if run.data.cases is None else np.repeat(rows, run.data.cases[rows])
    X = design(run.data.values[rows], run.settings.terms, without)
    return sm.GLM(run.data.labels[rows], X, sm.families.Binomial()).fit(tol=1e-13)
