"""Each exported script is run, and its numbers and its plot are compared with the window's.

It runs here, and on an old scikit-learn. LOGITLAB_SCRIPT_PYTHONS adds more, as a list like PATH.
"""

import ast
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pytest
import statsmodels.api as sm

import run as launcher
from logitlab.data.catalogue import CATALOGUE
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.explain.model_plane import with_plane
from logitlab.export import script_plot
from logitlab.export.script import script_text
from logitlab.export.snapshot import Snapshot
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.predictors import Predictor, Predictors
from tests.counted import on_table, repeated, table_data
from tests.export import script_runner
from tests.export.scenes import ODD_CLASSES, ODD_FEATURES, edited, odd_names, own_points, renamed, typed
from tests.references import SIGN_DESCENT

SCHEMES = [(2, "softmax"), (3, "softmax"), (3, "ovr"), (4, "ovo")]


@pytest.fixture(scope="module")
def other_pythons():
    more = os.environ.get("LOGITLAB_SCRIPT_PYTHONS", "").split(os.pathsep)
    return [launcher.old_environment() / "python", *filter(None, more)]


@pytest.fixture(scope="module")
def runners(other_pythons):
    """One process each for all the scripts, since importing takes longer than a script does."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        yield [
            stack.enter_context(subprocess.Popen([python, "-I", script_runner.__file__], **pipes))
            for python in other_pythons
        ]


@pytest.fixture
def agrees(runners, monkeypatch):
    """Runs the script everywhere and checks it against the frame. Returns its text and its variables."""
    monkeypatch.setattr(script_plot, "_GRID_SIDE", 30)

    def check(snapshot, tolerance=1e-6):
        text = script_text(snapshot)
        for runner in runners:
            print(json.dumps(text), file=runner.stdin, flush=True)
        try:
            names, found_here = script_runner.run_script(text)
        finally:
            found_elsewhere = [json.loads(runner.stdout.readline()) for runner in runners]
        fit = snapshot.fit()
        for found in (found_here, *found_elsewhere):
            print("scikit-learn", found["version"])
            assert "error" not in found, found["error"]
            compare(found, *fit, tolerance)
        return text, names

    yield check
    plt.close("all")


def compare(found, run, frame, tolerance):
    output, model = found["output"], frame.model
    printed = dict(line.split(": ") for line in output if line.startswith(("loss", "test", "train")))
    assert output[-1] == f"train accuracy: {frame.train_accuracy}"
    assert printed.get("test accuracy", "None") == str(frame.test_accuracy)
    if frame.loss is not None:
        assert float(printed["loss"]) == pytest.approx(frame.loss, rel=tolerance, abs=tolerance)
    if "grid" not in found:  # a script with many rows keeps its variables in a function
        return
    for part, rows in (("train", run.split.train), ("test", run.split.test)):
        points = np.reshape(found.get(f"X_{part}", []), run.data.points[rows].shape)
        np.testing.assert_allclose(points, run.data.points[rows], rtol=0, atol=1e-14)  # numpy's sines vary
        assert found.get(f"y_{part}", []) == run.data.labels[rows].tolist()
    grid = np.array(found["grid"])
    if (curves := model.curves(grid)) is not None:
        np.testing.assert_allclose(found["p"], curves[:, np.unique(found["y_train"])], 0, 100 * tolerance)
    if frame.formula is None:
        assert found["predictions"] == model.predict(grid).tolist()
    else:
        weights = np.column_stack([found["intercept"], found["coef"]])
        assert weights == pytest.approx(model.data_weights, rel=1e3 * tolerance, abs=1e3 * tolerance)
        if run.settings.penalty == "l1":
            assert np.array_equal(weights[:, 1:] == 0, model.weights[:, 1:] == 0)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="scikit-learn 1.2 has no wheels for this Python")
def test_the_old_scikit_learn_is_1_2(runners):
    print(json.dumps(""), file=runners[0].stdin, flush=True)
    assert json.loads(runners[0].stdout.readline())["version"].startswith("1.2.")


@pytest.mark.parametrize(("classes", "scheme"), SCHEMES)
@pytest.mark.parametrize("penalty", ["none", "l2", "l1", "elasticnet"])
@pytest.mark.parametrize("unusual", [False, True])
def test_scikit_learn_finds_the_best_fit(agrees, classes, scheme, penalty, unusual):
    options = (
        {"balanced": True, "penalize_intercept": True, "standardize": False, "threshold": 0.3}
        if unusual
        else {"degree": 2}
    )
    experiment = own_points(240, classes, share=0.25, multiclass=scheme, penalty=penalty, C=0.5, **options)
    assert "model.fit(X_train, y_train)" in agrees(Snapshot(experiment))[0]


@pytest.mark.parametrize(
    ("arguments", "most_lines"),
    [
        ("clouds", 65),
        ("circle --degree 3 --penalty l1 --C 0.1", 70),
        ("blobs --degree 3 --C 100 --balanced", 70),
        ("iris --features 1,2,3,4 --test-size 0.2", 105),
    ],
)
def test_common_scripts_are_short_and_fit_the_model_themselves(agrees, arguments, most_lines):
    text, _ = agrees(typed(arguments))
    assert "model.fit(X_train, y_train)" in text and text.count("\n") <= most_lines


@pytest.mark.parametrize(("classes", "scheme"), SCHEMES)
@pytest.mark.parametrize(
    "options",
    [
        {"optimizer": "gd", "degree": 2},
        {"optimizer": "gd", "penalty": "none", "start": "zeros", "standardize": False, "threshold": 0.7},
        {"optimizer": "sgd", "penalty": "elasticnet", "l1_ratio": 0.3, "C": 0.1, "balanced": True, "seed": 5},
        {"optimizer": "momentum", "penalty": "l1", "C": 0.1, "penalize_intercept": True},
        {"optimizer": "adam", "balanced": True, "start": (1.0, -2.0, 0.5)},
    ],
)
def test_the_numpy_loop_takes_the_same_steps(agrees, classes, scheme, options):
    experiment = own_points(120, classes, share=0.25, multiclass=scheme, steps=60, **options)
    text, _ = agrees(Snapshot(experiment, 37), 1e-9)
    assert "steps = 37" in text and "for step in range(steps):" in text


@pytest.mark.parametrize("optimizer", ["newton", "cg", "lbfgs"])
def test_a_line_search_is_not_imitated(agrees, optimizer):
    experiment = own_points(classes=3, optimizer=optimizer)
    assert "LogitLab's own weights at step 2" in " ".join(
        agrees(Snapshot(experiment, 2), 1e-11)[0].replace("#", "").split()
    )
    assert "model.fit" in agrees(Snapshot(experiment, 10_000), 1e-4)[0]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("halfplane --penalty none", "no best fit"),
        ("circle --degree 20 --no-standardize", "ill-conditioned"),
        ("clouds --degree 5 --C 1e6", "ill-conditioned"),
        ("blobs --penalty l1 --C 1e6 --penalize-intercept", "not sure"),
        ("iris --penalty l1 --C 0.001", "not sure"),
        ("imbalanced --penalty l1 --C 0.01", "not sure"),
        ("circle --test-size 0.25 --degree 2 --C 1e4", "ill-conditioned"),
        ("wine --degree 3 --penalty none", "ill-conditioned"),
        ("clouds --optimizer gd --C 0.001 --rate 1", "The rate is too high"),
        ("clouds --optimizer gd --steps 0", "steps = 0"),
    ],
)
def test_hard_cases_say_what_they_do(agrees, arguments, expected):
    assert expected in " ".join(agrees(typed(arguments), 1e-5)[0].replace("#", "").split())


@pytest.mark.parametrize("features", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("classes", "options"),
    [
        (2, {}),
        (3, {"multiclass": "ovo"}),
        (3, {"model": "knn"}),
        (3, {"model": "least-squares"}),
        (2, {"model": "tree"}),
        (2, {"model": "knn", "k": 4, "standardize": False}),
    ],
)
def test_any_features_and_an_edited_split(agrees, features, classes, options):
    experiment = edited(own_points(80, classes, features, share=0.3, **options))
    experiment = edits.change_viewport(ring_mistakes=True, equal_scales=False).apply(experiment)
    if features > 1:
        experiment = edits.show_feature(0, features - 1).apply(experiment)
    _, names = agrees(Snapshot(experiment))
    viewport, (_, frame), axes = experiment.viewport, Snapshot(experiment).fit(), plt.gca()
    corner = viewport.places(np.array([[viewport.bounds.left, viewport.bounds.bottom]]))[0]
    assert names["grid"][0] == pytest.approx(corner, abs=0.01)
    assert axes.axis() == pytest.approx(viewport.bounds, abs=0.01) and axes.get_aspect() == "auto"
    *marks, rings = (each.get_offsets().data for each in axes.collections[-2 * classes - 1 :])
    positions = viewport.positions(experiment.data)
    assert np.sort(np.vstack(marks), axis=0) == pytest.approx(np.sort(positions, axis=0))
    assert np.sort(rings, axis=0) == pytest.approx(np.sort(positions[frame.wrong], axis=0))


@pytest.mark.parametrize("on_plane", [True, False])
@pytest.mark.parametrize(
    ("arguments", "is_straight"),
    [
        ("iris --features 1,2,3,4 --test-size 0.2", True),
        ("breast-cancer --features 1,4,9,15,28 --optimizer gd --steps 5", False),
        ("wine --features 1,2,3,13 --model knn", False),
        ("wine --features 1,2,3,13 --model svm --kernel rbf", False),
    ],
)
def test_the_plot_is_the_same_cut_and_marks_the_points_off_their_colour(
    agrees, arguments, is_straight, on_plane
):
    snapshot = typed(arguments)
    snapshot = replace(snapshot, experiment=edits.show_plane(on_plane).apply(snapshot.experiment))
    _, names = agrees(snapshot)
    (run, frame), axes = snapshot.fit(), plt.gca()
    viewport = with_plane(snapshot.experiment).viewport
    mesh = np.column_stack([names["xx"].ravel(), names["yy"].ravel()])
    assert np.abs((names["grid"] - viewport.places(mesh)) / run.data.points.std(axis=0)).max() < 1e-4
    positions = viewport.positions(run.data)
    off = frame.predictions != frame.model.predict(viewport.places(positions))
    assert np.array_equal(names["off"], off) and off.any() != (on_plane and is_straight)
    squares, *marks = (each.get_offsets().data for each in axes.collections if not hasattr(each, "levels"))
    assert squares == pytest.approx(positions[off], abs=1e-4)
    first_class = run.split.train[run.data.labels[run.split.train] == 0]
    assert marks[0] == pytest.approx(positions[first_class], abs=1e-4)
    assert (len(axes.get_xticks()) == 0) == on_plane


def test_equal_scales_keep_the_circle_round(agrees):
    agrees(Snapshot(edits.change_viewport(equal_scales=True).apply(typed("circle --degree 2").experiment)))
    assert plt.gca().get_aspect() == 1


@pytest.mark.parametrize(
    "arguments",
    [
        *CATALOGUE,
        *(f"{name} --noise 0.3 --size 51 --data-seed 7" for name in ("circle", "halfplane", "parabola")),
        "iris --classes virginica,versicolor --features 4,1,3 --test-size 0.2 --split-seed 666",
        "blobs --classes C,A --features 2",
    ],
)
def test_built_in_data_is_made_again(agrees, arguments):
    text, _ = agrees(typed(arguments))
    assert ("ROWS" in text) == (arguments in ("penguins", "screening", "treatment"))


@pytest.mark.parametrize("source", ["moons --test-size 0.3", "blobs --no-standardize", "iris --features 3"])
@pytest.mark.parametrize(
    "model", ["least-squares", "lda", "naive-bayes", "svm", "svm --kernel rbf --C 3", "tree"]
)
def test_the_other_models(agrees, source, model):
    snapshot = typed(f"{source} --model {model}")
    _, names = agrees(snapshot)
    fitted = snapshot.fit()[1].model
    assert (np.ptp(names["shade"][:, 3]) == 0) == (fitted.probabilities(names["grid"]) is None)
    if (support := fitted.support_rows()) is not None:
        rings = plt.gca().collections[-1].get_offsets().data
        assert np.array_equal(rings[:, 0], names["X_train"][support, 0])
        assert (
            sum(each.levels.tolist() == [1] for each in plt.gca().collections if hasattr(each, "levels")) > 1
        )


@pytest.mark.parametrize("rows", [[0, 1, 2, 4], [0, 1, 2, 3, 4, 5]])
def test_lda_on_few_points_is_the_same_or_says_that_it_is_not(agrees, rows):
    experiment = own_points(12, model="lda")
    order = np.argsort(experiment.data.labels, kind="stable")[[0, 1, 2, 3, -1, -2]][rows]
    snapshot = Snapshot(edits.remove_points(np.setdiff1d(np.arange(12), order)).apply(experiment))
    has_lone_point = len(rows) == 4
    assert ("Before scikit-learn 1.9" in script_text(snapshot)) == has_lone_point
    if not has_lone_point:
        agrees(snapshot)


@pytest.mark.parametrize("optimizer", ["gd", "newton"])
def test_step_0_is_the_start_and_not_the_best_fit(agrees, optimizer):
    _, names = agrees(Snapshot(own_points(optimizer=optimizer, start=(1.0, 2.0, 3.0)), 0))
    assert names["W"].tolist() == [[1, 2, 3]]


def test_an_optimizer_without_a_loop_gives_its_weights(agrees, monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "gd", SIGN_DESCENT)
    text, _ = agrees(Snapshot(own_points(steps=20), 7), 1e-11)
    assert "does not repeat the steps of Sign descent" in text and "line search" not in text


def test_a_recipe_is_not_trusted_blindly(agrees):
    experiment = typed("moons").experiment
    moved = edits.move_point(0, (0.1, 0.2)).apply(experiment)
    assert "ROWS" in agrees(Snapshot(replace(moved, source=experiment.source)))[0]


@pytest.mark.parametrize("step", [None, 5])
@pytest.mark.parametrize("classes", [3, 4])
def test_a_class_without_points(agrees, classes, step):
    experiment = own_points(classes=classes, multiclass="ovo", threshold=0.4, steps=5)
    agrees(Snapshot(edits.remove_points(np.flatnonzero(experiment.data.labels == 1)).apply(experiment), step))


def test_many_rows_go_below_the_code_and_are_cut_short_for_show(agrees):
    snapshot = Snapshot(own_points(5_000, share=0.2, steps=3), 3)
    text, _ = agrees(snapshot)
    brief = script_text(snapshot, brief=True)
    assert text.index("train accuracy") < text.index("ROWS = ")
    assert [line for line in brief.splitlines() if line not in text] == ["… 5,000 rows in all"]


def test_names_stay_text(agrees):
    text, _ = agrees(Snapshot(odd_names()))
    imported = [node.names[0].name for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Import)]
    assert "os" not in imported
    axes = plt.gca()
    labels = [axes.xaxis.label, axes.yaxis.label, *axes.get_legend().get_texts()]
    assert [label.get_text().strip() for label in labels] == [*ODD_FEATURES, *ODD_CLASSES]
    assert not any(label.get_parse_math() for label in labels)
    plt.rcdefaults()


def test_a_chosen_term_stays_text_in_the_docstring():
    name = 'a"""+str(print(99))+"""\\N'
    experiment = edits.change_settings(terms=((name,),)).apply(renamed(own_points(), (name, "b"), ("x", "y")))
    assert name in ast.get_docstring(ast.parse(script_text(Snapshot(experiment))))


def test_it_runs_as_a_file_without_a_warning(tmp_path, other_pythons):
    snapshot, path = typed("parabola --degree 2 --test-size 0.25 --split-seed 666"), tmp_path / "model.py"
    path.write_text(script_text(snapshot) + "plt.savefig('plot.png')\n", "utf-8")
    options = {"capture_output": True, "text": True, "env": os.environ | {"MPLBACKEND": "agg"}}
    for python in (sys.executable, *other_pythons):
        done = subprocess.run([python, "-W", "error", path], cwd=tmp_path, **options)
        assert done.returncode == 0, done.stderr
        assert done.stdout.splitlines()[-2:] == ["test accuracy: 0.94", f"train accuracy: {136 / 150}"]


def test_weights_that_cancel_are_owned_up_to():
    assert "rounding can change" in script_text(typed("breast-cancer --degree 12 --penalty none"))
    assert "rounding can change" not in script_text(typed("halfplane --penalty none"))


def test_there_is_no_script_without_a_model():
    with pytest.raises(InputError, match="two classes"):
        script_text(Snapshot(edits.clear().apply(own_points())))


CHOSEN = (("dose",), ("ward",), ("dose", "ward"), ("age", "age"))


@pytest.mark.parametrize(("classes", "scheme"), [(2, "softmax"), (3, "softmax"), (3, "ovr"), (3, "ovo")])
@pytest.mark.parametrize(
    ("step", "options"),
    [
        (None, {"terms": CHOSEN}),
        (None, {"penalty": "l1", "C": 0.1}),
        (None, {"penalty": "l2", "balanced": True, "penalize_intercept": True, "standardize": False}),
        (9, {"optimizer": "gd", "terms": CHOSEN}),
        (9, {"optimizer": "sgd", "penalty": "l2", "balanced": True, "batch_size": 8}),
    ],
)
def test_counts_categories_and_chosen_terms(agrees, classes, scheme, step, options):
    experiment = on_table(table_data(classes=classes, rows=150), 0.25, multiclass=scheme, steps=9, **options)
    assert "own weights" not in agrees(Snapshot(experiment, step))[0]


@pytest.mark.parametrize("most", [9, 10**12])
@pytest.mark.parametrize(
    "model", ["logistic", "knn", "least-squares", "lda", "naive-bayes", "svm", "tree", "network"]
)
def test_every_model_of_counted_rows(agrees, model, most):
    options = {"kernel": "rbf"} if model == "svm" else {}
    agrees(Snapshot(on_table(table_data("dose ward", 3, 40, most), 0.25, model=model, **options)))


@pytest.mark.parametrize("features", ["ward", "dose ward", "ward sex", "dose age ward", "ward smokes dose"])
def test_a_categorical_axis_has_bands_and_names(agrees, features):
    experiment = on_table(table_data(features, most=None, rows=200), degree=2)
    experiment = edits.show_plane(False).apply(experiment)
    _, names = agrees(Snapshot(experiment))
    viewport, data, axes = experiment.viewport, experiment.data, plt.gca()
    mesh = np.column_stack([names["xx"].ravel(), names["yy"].ravel()])
    assert names["grid"] == pytest.approx(viewport.places(mesh))
    for label, mark in enumerate(names["marks"]):
        assert mark.get_offsets().data == pytest.approx(viewport.positions(data)[data.labels == label])
    for axis, ticks in zip(viewport.axes, (axes.get_xticklabels(), axes.get_yticklabels()), strict=False):
        if levels := data.predictors[axis].levels:
            assert tuple(tick.get_text() for tick in ticks) == levels


@pytest.mark.parametrize("most", [None, 9])
def test_the_textbook_table_is_that_of_statsmodels(agrees, most):
    data = table_data(rows=150, most=most)
    _, names = agrees(Snapshot(on_table(data, terms=CHOSEN)))
    rows = repeated(data) if most else data
    dose, east, west, age = rows.points.T
    design = np.column_stack([1 + 0 * dose, dose, east, west, dose * east, dose * west, age**2])
    peer = sm.Logit(rows.labels, design).fit(disp=0)
    output = script_runner.run_script(script_text(Snapshot(on_table(data, terms=CHOSEN))))[1]["output"]
    first = next(at for at, line in enumerate(output) if "odds ratio" in line) + 1
    printed = np.array([line.split()[1:] for line in output[first : first + 7]], float)
    odds = np.exp([peer.params, *peer.conf_int().T])
    assert (
        pytest.approx(np.array([peer.params, peer.bse, peer.tvalues, peer.pvalues, *odds]), 1e-4) == printed.T
    )
    totals = [float(line.split(": ")[1]) for line in output[first + 7 : first + 11]]
    assert totals == pytest.approx([len(rows), -2 * peer.llf, -2 * peer.llnull, peer.aic])
    assert names["names"][2:5] == ["ward[east]", "ward[west]", "dose·ward[east]"]
    for line, dropped in zip(output[first + 12 : -1], ([1, 4, 5], [2, 3, 4, 5], [6]), strict=True):
        chi2 = 2 * (peer.llf - sm.Logit(rows.labels, np.delete(design, dropped, axis=1)).fit(disp=0).llf)
        assert f"chi2 = {chi2:.6g}, df = {len(dropped)}," in line


def test_a_penalized_fit_has_no_table_and_edited_data_says_so():
    experiment = on_table(table_data(), penalty="l2")
    assert "AIC" not in (text := script_text(Snapshot(experiment))) and "edited" not in text
    source = replace(experiment.source, edited=True)
    assert "were edited" in script_text(Snapshot(replace(experiment, source=source)))


def test_the_names_of_levels_stay_text(agrees):
    odd = Predictors(
        (Predictor("{x}\n#'"), Predictor('"""', ODD_CLASSES[:1] + ODD_CLASSES[3:4] + ("a\nb",), 1))
    )
    _, names = agrees(Snapshot(on_table(replace(table_data("dose ward"), predictors=odd))))
    ticks = plt.gca().get_yticklabels()
    assert tuple(tick.get_text() for tick in ticks) == odd[1].levels and not ticks[1].get_parse_math()
    assert tuple(names["terms_of"]) == odd.names
    plt.rcdefaults()


@pytest.mark.parametrize(
    ("classes", "features", "step", "settings"),
    [(2, 2, None, {}), (2, 1, 20, {"threshold": 0.3, "hidden": 1}), (4, 3, None, {"optimizer": "lbfgs"})],
)
def test_a_network_is_given_to_scikit_learn(agrees, classes, features, step, settings):
    experiment = own_points(60, classes, features, share=0.25)
    experiment = edits.change_settings(model="network", steps=50, **settings).apply(experiment)
    assert "no exact best fit" in agrees(Snapshot(experiment, step))[0]
