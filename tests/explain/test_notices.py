"""Each kind of trouble is named, and its remedy ends it."""

import numpy as np
import pytest

from logitlab.data.opening import open_text
from logitlab.data.source import Loaded, Source, blank
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.explain.notices import data_notices, descent_notices, fit_notices
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.training.run import Run
from tests.references import clouds, dataset, run_of
from tests.textbook import random_run

POINTS, LABELS = clouds(0)


def experiment_of(points=POINTS, labels=LABELS, share=0.0, **settings):
    experiment = Experiment.of(Loaded(Source("Test"), dataset(points, labels, max(2, max(labels) + 1))))
    return edits.resplit(share).then(edits.change_settings(**settings)).apply(experiment)


def notices(experiment, at_end=True):
    run = Run(experiment.data, experiment.split, experiment.settings)
    if run.can_descend:
        run.new_descent().train()
    return {n.code: n for n in [*fit_notices(run), *data_notices(run), *descent_notices(run, at_end)]}


def lone_test_point():
    labels = LABELS.copy()
    labels[experiment_of(share=0.1).split.test[0]] = 2
    return experiment_of(labels=labels, share=0.1)


YEARS = POINTS + np.array([20_000, 0])
TROUBLES = [
    ("separable", experiment_of([1, 2, 3, 4], [0, 0, 1, 1], penalty="none")),
    ("separable", experiment_of([1, 2, 3, 3, 4, 5], [0, 0, 0, 1, 1, 1], penalty="none")),
    ("inexact", experiment_of(POINTS[:, 0] + 2000, degree=12, penalty="l1", standardize=False, steps=0)),
    ("class_missing", experiment_of([1, 2], [0, 1], share=0.5)),
    ("class_missing", lone_test_point()),
    ("k_limited", experiment_of(model="knn", k=91)),
    ("too_large", experiment_of(np.tile(POINTS, 2), degree=20, steps=0)),
    ("too_large", experiment_of(POINTS * 1e50, degree=9, steps=0)),
    ("needs_smooth", experiment_of(optimizer="lbfgs", penalty="elasticnet")),
    ("start_length", experiment_of(start=(1.0, 2.0))),
    ("diverged", experiment_of(C=1e-4, rate=10.0)),
    ("overshooting", experiment_of(rate=50.0, steps=300)),
    ("overshooting", experiment_of(rate=150.0, steps=300, optimizer="sgd")),
    ("step_limit", experiment_of(steps=200)),
    ("stalled", experiment_of(rate=1e-9, stop_rule="loss")),
    ("huge_offset", experiment_of(YEARS, degree=2)),
    ("huge_offset", experiment_of(YEARS, standardize=False)),
    ("different_units", experiment_of(POINTS * (1, 1e4), standardize=False)),
    ("different_units", experiment_of(POINTS * (1, 1e4), standardize=False, model="knn")),
]


@pytest.mark.parametrize(("code", "experiment"), TROUBLES, ids=[code for code, _ in TROUBLES])
def test_the_remedy_ends_the_trouble(code, experiment):
    notice = notices(experiment)[code]
    assert notice.text.endswith(".")
    mended = notice.remedy.edit.apply(experiment)
    assert code not in notices(mended) and mended.data.points.shape == experiment.data.points.shape


@pytest.mark.parametrize(
    ("code", "points"), [("constant_feature", POINTS * (1, 0)), ("duplicates", POINTS.round())]
)
def test_nothing_offers_to_delete_data(code, points):
    assert notices(experiment_of(points))[code].remedy is None


def test_the_opening_screen_has_no_notice():
    assert notices(Experiment.opening()) == {}


def test_too_few_points_are_a_hint():
    for code, experiment in [
        ("no_points", Experiment.of(blank())),
        ("one_class", experiment_of([1, 2], [0, 0])),
    ]:
        assert {key: notice.level for key, notice in notices(experiment).items()} == {code: "hint"}


def test_the_step_limit_waits_for_the_playhead():
    assert "step_limit" not in notices(experiment_of(steps=5), at_end=False)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("steps", [3, 40, 400])
def test_noise_and_momentum_are_not_overshooting(optimizer, steps):
    experiment = experiment_of(optimizer=optimizer, rate=0.2, steps=steps, batch_size=4, start="zeros")
    assert set(notices(experiment)) <= {"step_limit"}


def test_reshuffling_finds_a_split_that_trains_on_every_class():
    for seed in range(30):
        experiment = edits.resplit(0.5, seed).apply(experiment_of(range(12), [0, 1] * 5 + [2, 3], steps=0))
        if notice := notices(experiment).get("class_missing"):
            assert "class_missing" not in notices(notice.remedy.edit.apply(experiment))


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("classes", "scheme"), [(2, "softmax"), (3, "softmax"), (3, "ovr"), (4, "ovo")])
def test_collinear_terms_are_named_and_one_can_be_left_out(classes, scheme, standardize):
    points, labels = clouds(1, rows=200, classes=classes, features=3, spread=0.3)
    settings = {"penalty": "none", "multiclass": scheme, "standardize": standardize, "steps": 0}
    assert "collinear" not in notices(experiment_of(points, labels, **settings))
    points = np.column_stack([points, 60 * points[:, 0] - points[:, 2] + 7])
    experiment = experiment_of(points, labels, **settings)
    notice = notices(experiment)["collinear"]
    assert "“x1”, “x3” and “x4”" in notice.text and notice.remedy.label == "Leave out “x4”"
    assert "collinear" not in notices(notice.remedy.edit.apply(experiment))
    assert "collinear" not in notices(experiment_of(points, labels, steps=0))


def test_more_terms_than_points_are_collinear():
    notice = notices(experiment_of(POINTS[:8], [0, 1] * 4, penalty="none", degree=4, steps=0))["collinear"]
    assert notice.remedy.label == "Add a penalty"


def test_the_points_of_one_row_are_no_duplicates_and_levels_have_no_units():
    for seed in (1, 2, 5):  # counts with a split, trials, and trials with a split
        run = random_run(seed, terms=(("dose",), ("site",)), standardize=False)
        assert len(run.data) > 300 and list(data_notices(run)) == []
    twice = run.data.extended(run.data.points[:1], 0)
    (notice,) = data_notices(run_of(twice))
    assert notice.text.startswith("1 point lies exactly on another")


def test_a_level_that_no_training_point_has_is_named():
    data = random_run(0).data
    (notice,) = data_notices(run_of(data.only(np.flatnonzero(data.values[:, 1] != 2))))
    assert notice.code == "constant_feature" and "“west” of “site”" in notice.text


def test_reshuffling_trains_every_class_of_a_table_of_counts():
    rows = [f"{dose},{name},{count}" for dose in range(1, 5) for name, count in (("a", 3), ("b", 2))]
    whole = Experiment.of(open_text("\n".join(["dose,class,count", *rows, "2,c,1"])))
    found = {each: notices(edits.resplit(0.3, each).apply(whole)).get("class_missing") for each in range(20)}
    assert any(found.values())
    for seed, notice in found.items():
        if notice:
            mended = edits.resplit(0.3, seed).then(notice.remedy.edit).apply(whole)
            assert len(mended.split.test) and "class_missing" not in notices(mended)
