"""The network with one hidden layer, against finite differences and scikit-learn's."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from logitlab.data.source import built_in
from logitlab.data.split import Split
from logitlab.experiment import edits
from logitlab.experiment.carrying_over import as_kind
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from logitlab.experiment.viewport import Viewport
from logitlab.explain.notices import fit_notices
from logitlab.explain.picture import picture_of
from logitlab.learn.models.estimator import Training
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.lessons.file_format import decode
from logitlab.training.run import Run
from tests.learn.test_models import AWKWARD
from tests.references import clouds, dataset

USUAL = as_kind(Settings(), "network")
SHAPES = [(2, 1, 1), (2, 2, 5), (3, 2, 4), (10, 6, 32)]  # classes, features and units


def network(data, split=None, earlier=None, **settings):
    return Run(data, split or Split.draw(len(data)), replace(USUAL, **settings), earlier)


def named(name):
    return Experiment.of(built_in(name)).data


@pytest.mark.parametrize(("classes", "features", "hidden"), SHAPES)
def test_the_gradient_is_the_slope_of_the_cost(classes, features, hidden):
    data = dataset(*clouds(1, 600, classes, features))  # at 32 units, more than one chunk
    data = replace(data, cases=np.random.default_rng(0).integers(1, 9, len(data)))
    (objective,) = network(data, hidden=hidden, steps=0, C=0.01).trainable.objectives
    w = np.random.default_rng(2).normal(size=len(objective.l2))
    assert objective.gradient(w) == pytest.approx(approx_fprime(w, objective.value, 1e-7), abs=2e-6)
    batches = [objective.on_rows(rows).gradient(w) for rows in np.arange(600).reshape(3, -1)]
    assert np.mean(batches, axis=0) == pytest.approx(objective.gradient(w))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("classes", "features", "hidden"), SHAPES)
def test_scikit_learn_gives_the_same_answers_and_cost_with_the_same_weights(classes, features, hidden):
    points, labels = clouds(3, 120, classes, features)
    run, scaler = network(dataset(3 * points + 7, labels), hidden=hidden, steps=60), StandardScaler()
    X, layer = scaler.fit_transform(run.data.points), run.best.model.hidden_layer()
    peer = MLPClassifier((hidden,), activation="logistic", alpha=1 / USUAL.C, max_iter=1).fit(X, labels)
    layers = layer.weights, layer.output_weights
    peer.coefs_, peer.intercepts_ = [w[:, 1:].T.copy() for w in layers], [w[:, 0].copy() for w in layers]
    places = np.random.default_rng(4).normal(7, 6, (200, features))
    assert run.best.model.probabilities(places) == pytest.approx(peer.predict_proba(scaler.transform(places)))
    assert np.array_equal(run.best.model.predict(places), peer.predict(scaler.transform(places)))
    assert peer.partial_fit(X, labels).loss_ == pytest.approx(run.best.cost.total)  # the one before its step


@pytest.mark.parametrize(("name", "solved"), [("xor", 0.93), ("circle", 0.97)])  # XOR's labels are noisy
def test_just_choosing_it_solves_the_shape_from_nine_seeds_in_ten(name, solved):
    experiment = edits.change_setting("model", "network").apply(Experiment.of(built_in(name)))
    runs = [Run(experiment.data, experiment.split, replace(experiment.settings, seed=s)) for s in range(10)]
    assert sum(run.best.train_accuracy >= solved for run in runs) >= 9
    assert len({run.best.cost.total for run in runs}) == 10


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_an_optimizer_ends_in_the_fit_or_says_why_not(optimizer):
    run = network(named("circle"), Split.draw(200, 0.25), optimizer=optimizer)
    if OPTIMIZERS[optimizer].needs_convex:
        assert "one bowl" in run.obstacle.text and run.obstacle.remedy.label == "Use L-BFGS"
        return
    assert run.problem is run.optimum is run.best.formula is None and not run.has_optimum
    descent = run.new_descent()
    descent.train()
    assert np.array_equal(descent.weights_at(descent.last_step).ravel(), run.end.weights)
    assert run.best.train_accuracy > 0.85 and not list(fit_notices(run))
    _, costs, test_losses = np.array(descent.curve).T
    assert costs[-1] == pytest.approx(run.best.cost.total) and test_losses[-1] < test_losses[0]
    if OPTIMIZERS[optimizer].automatic_rate is None:
        assert np.diff([run.trainable.value(w) for w in descent.trail()[1]]).max() < 1e-12


def test_an_earlier_fit_changes_nothing():
    earlier = network(named("moons"), seed=3).fit
    assert np.array_equal(
        network(named("xor"), earlier=earlier).end.weights, network(named("xor")).end.weights
    )


def test_counts_are_repeated_rows():
    points, labels = clouds(5, 30, 3)
    cases = np.random.default_rng(0).integers(1, 6, 30)
    counted = network(replace(dataset(points, labels), cases=cases), steps=50)
    repeated = network(dataset(points.repeat(cases, axis=0), labels.repeat(cases)), steps=50)
    assert counted.end.weights == pytest.approx(repeated.end.weights, abs=1e-6)
    assert counted.best.train_accuracy == pytest.approx(repeated.best.train_accuracy)


@pytest.mark.parametrize("zoom", [1, 30, 3_000])  # single precision, double, and too far for either's factors
@pytest.mark.parametrize(("classes", "features", "hidden"), SHAPES)
def test_the_map_and_the_lines_have_the_models_values(classes, features, hidden, zoom):
    data = dataset(*clouds(3, 150, classes, features, spread=1.2))
    model = network(data, hidden=hidden, steps=80, threshold=0.3).best.model
    grid = Viewport.of(data).grid(151, 100)
    grid = replace(grid, xs=zoom * grid.xs, ys=zoom * grid.ys)
    places = grid.places(*(values.ravel() for values in np.meshgrid(grid.xs, grid.ys)))
    shading, p = model.shading(grid), model.probabilities(places)
    assert np.mean(shading.favourite[shading.codes].ravel() != model.predict(places)) < 2e-4
    leads = (
        np.diff(np.sort(p))[:, -1] if classes > 2 else np.maximum((p[:, 1] - 0.3) / 0.7, 1 - p[:, 1] / 0.3)
    )
    assert np.abs(shading.lead[shading.codes].ravel() - leads).max() < 0.02
    columns, rows = np.vstack(model.unit_lines(grid)).T
    ends = grid.places(np.interp(columns, range(151), grid.xs), np.interp(rows, range(len(grid.ys)), grid.ys))
    outputs = np.array([unit.probabilities(ends)[:, 1] for unit in model.hidden_layer().units])
    assert np.abs(outputs - 0.5).min(axis=0).max() < 1e-6


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_gives_finite_answers(name):
    data, sizes = AWKWARD[name], np.array([0, 1e-300, 1, 1e30, 1e100, 1e300])
    places = np.random.default_rng(0).choice([*sizes, *-sizes], (200, len(data.features)))
    for settings in (
        {},
        {"optimizer": "lbfgs", "penalty": "none"},
        {"optimizer": "gd", "rate": 1e12, "C": 1e-6},
    ):
        run = network(data, steps=40, **settings)
        assert set(run.best.model.predict(places)) <= set(data.labels)
        assert run.best.model.probabilities(places).sum(axis=1) == pytest.approx(1)
        picture = picture_of(run, run.best, Viewport.of(data), (40, 30))
        assert all(np.isfinite(line).all() for line in picture.boundary)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"penalty": "l1"}, "needs_smooth"),
        ({"optimizer": "newton"}, "needs_convex"),
        ({"start": (1.0, 2.0, 3.0)}, "start_length"),
        ({"start": "zeros"}, "same_units"),
        ({"rate": 100.0}, "overshooting"),
        ({"optimizer": "gd", "rate": 1e9}, "diverged"),
    ],
)
def test_trouble_has_a_remedy_that_mends_it(settings, code):
    experiment = replace(Experiment.of(built_in("xor")), models=(replace(USUAL, **settings),))
    (notice,) = fit_notices(Run(experiment.data, experiment.split, experiment.settings))
    assert notice.code == code
    mended = Run(experiment.data, experiment.split, notice.remedy.edit.apply(experiment).settings)
    assert not list(fit_notices(mended)) and mended.best.train_accuracy > 0.8


def test_past_its_limits_it_is_refused_until_the_remedies_are_taken():
    rows, settings = (
        Training(np.zeros((1_000_000, 9)), np.arange(1_000_000) % 2, 2),
        replace(USUAL, hidden=32),
    )
    for limit, changes in (("10,000,000", {"hidden": 10}), ("20,000,000,000", {"steps": 100})):
        refusal = settings.estimator.refusal(rows)
        assert f"limit of {limit}." in refusal.text and refusal.changes == changes
        settings = replace(settings, **changes)
    assert settings.estimator.refusal(rows) is None


def test_defaults_follow_the_kind_and_choices_stay():
    assert (USUAL.optimizer, USUAL.steps, USUAL.C) == ("adam", 500, 100)
    assert as_kind(USUAL, "logistic") == Settings()
    chosen = as_kind(Settings(C=3.0, optimizer="cg"), "network")
    assert (chosen.optimizer, chosen.steps, chosen.C) == ("cg", 500, 3)


@pytest.mark.parametrize("more", [{}, {"optimizer": "gd"}, {"C": 1.0, "start": "zeros"}])
def test_what_is_set_with_the_kind_wins_over_its_defaults(more):
    edited = edits.change_settings(model="network", **more).apply(Experiment.opening())
    keys = "".join(f", {name} = {value!r}" for name, value in more.items())
    text = f'logitlab_lesson = 1\ntitle = "T"\n[start]\nmodel = {{ model = "network"{keys} }}\n[[steps]]'
    (step,) = decode(text.encode()).steps
    assert edited.settings == step.scene.experiment.settings == replace(USUAL, **more)
