"""Each sentence is checked against the model's own predictions."""

import re

import numpy as np
import pytest

from logitlab.explain.coefficients import Estimates
from logitlab.explain.regression_table import weights_block
from logitlab.explain.table_reading import reading
from tests.references import clouds, dataset, run_of
from tests.textbook import PREDICTORS, random_run

STEPS = (100.0, 1.0, 5.0, 1.0)
CHANGE = re.compile(r"an increase of (\d+) in (\w+)|(\w+) = (\w+) rather than (\w+)")


def readings(run, steps=STEPS):
    estimates = Estimates(run, run.best, steps)
    lines = weights_block(estimates).lines
    return {line.name.exact[0]: " ".join(reading(estimates, line, {})) for line in lines}


def value_of(name, text):
    predictor = PREDICTORS[PREDICTORS.names.index(name)]
    return predictor.levels.index(text) if predictor.levels else float(text)


def log_odds(run, case):
    return run.best.formula.scores(PREDICTORS.points_of(np.array([list(case.values())], float)))[0, 0]


def difference(run, case, changes):
    """What one change does to the log odds, or what a second does to that."""
    if not changes:
        return log_odds(run, case)
    (step, number, name, level, reference), *others = changes
    if number:
        before, after = case, case | {number: case[number] + float(step)}
    else:
        before, after = (case | {name: value_of(name, each)} for each in (reference, level))
    return difference(run, after, others) - difference(run, before, others)


@pytest.mark.parametrize("seed", range(16))
def test_every_sentence_with_a_ratio_is_true_of_any_case_that_it_covers(seed):
    random = np.random.default_rng(seed)
    names = PREDICTORS.names
    offered = [*zip(names), *((a, b) for a in names for b in names if a < b), ("age", "age")]
    offered += [("age", "dose", "sex"), ("dose", "dose", "sex")]
    terms = [offered[at] for at in random.permutation(len(offered))[: 1 + seed % 7]]
    run = random_run(seed, terms=tuple(terms))
    said = readings(run)
    for name, text in said.items():
        if not (ratio := re.search(r"(?:multiplied by|odds of ill are) (\d[\d.,]*\d(?:e−?\d+)?)", text)):
            assert "reference" in name or "cannot be read alone" in text
            continue
        case = dict(zip(names, run.data.values[random.integers(100)], strict=True))
        where = re.match(r"Where (.*?)(:|, the odds)", text)
        fixed = dict(re.findall(r"(\w+) = (\w+)", where[1])) if where else {}
        case |= {each: value_of(each, value) for each, value in fixed.items()}
        changes = CHANGE.findall(text)
        stated = float(ratio[1].replace(",", "").replace("−", "-"))
        assert stated == pytest.approx(np.exp(difference(run, case, changes)), rel=6e-3), text
        if len(changes) == 1:
            others = {each for term in terms for each in term} - {*fixed, changes[0][1] or changes[0][2]}
            assert ("holding the other features fixed" in text) == bool(others)
    assert "probability" in said["intercept"]


def test_a_power_has_no_single_odds_ratio():
    said = readings(random_run(0, terms=(("age",), ("age", "age"), ("sex",))))
    assert all("depends on where it starts" in said[name] for name in ("age", "age²"))
    assert "outside the data" in said["intercept"] and "rather than f" in said["sex[m]"]


def test_weights_that_are_not_the_only_best_ones_are_not_read():
    separated = run_of(dataset([1, 2, 3, 4], [0, 0, 1, 1]), penalty="none")
    assert "grow for ever" in readings(separated, (1.0,))["x1"]
    points, labels = clouds(0)
    said = readings(run_of(dataset(points[:, [0, 1, 1]], labels), penalty="none"), (1.0,) * 3)
    assert "multiplied" in said["x1"] and all("collinear" in said[name] for name in ("x2", "x3"))
