"""Each exported script is run, and its numbers and its plot are compared with the window's."""

import ast
import os
import subprocess
import sys
from dataclasses import replace

import matplotlib.pyplot as plt
import numpy as np
import pytest

from logitlab.data.catalogue import CATALOGUE
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.export import script_plot
from logitlab.export.script import script_text
from logitlab.export.snapshot import Snapshot
from logitlab.learn.optimizers import OPTIMIZERS
from tests.export.scenes import ODD_CLASSES, ODD_FEATURES, edited, odd_names, own_points, typed
from tests.references import SIGN_DESCENT

SCHEMES = [(2, "softmax"), (3, "softmax"), (3, "ovr"), (4, "ovo")]


@pytest.fixture
def agrees(capsys, monkeypatch):
    """Runs the script, checks it against the frame, and returns its text and its variables."""
    plt.switch_backend("agg")
    monkeypatch.setattr(script_plot, "_GRID_SIDE", 30)

    def check(snapshot, tolerance=1e-6):
        text, names, (run, frame) = script_text(snapshot), {}, snapshot.fit()
        exec(text, names)
        output = capsys.readouterr().out.splitlines()
        printed = dict(line.split(": ") for line in output if line.startswith(("loss", "test", "train")))
        assert output[-1] == f"train accuracy: {frame.train_accuracy}"
        assert printed.get("test accuracy", "None") == str(frame.test_accuracy)
        if frame.loss is not None:
            assert float(printed["loss"]) == pytest.approx(frame.loss, rel=tolerance, abs=tolerance)
        if "main" not in names:
            for part, rows in (("train", run.split.train), ("test", run.split.test)):
                assert np.array_equal(names.get(f"X_{part}", run.data.points[:0]), run.data.points[rows])
                assert np.array_equal(names.get(f"y_{part}", []), run.data.labels[rows])
            seen = np.unique(names["y_train"])
            if (curves := frame.model.curves(names["grid"])) is not None:
                assert names["p"] == pytest.approx(curves[:, seen], abs=100 * tolerance)
            if frame.formula is None:
                predict = names.get("predict") or names["model"].predict
                assert np.array_equal(predict(names["grid"]), frame.model.predict(names["grid"]))
            if frame.loss is not None:
                found = np.column_stack([names["intercept"], names["coef"]])
                assert found == pytest.approx(
                    frame.model.data_weights, rel=1e3 * tolerance, abs=1e3 * tolerance
                )
        return text, names

    yield check
    plt.close("all")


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
    text, names = agrees(Snapshot(experiment))
    assert "model.fit(X_train, y_train)" in text
    if penalty == "l1":
        assert np.array_equal(names["coef"] == 0, Snapshot(experiment).fit()[1].model.weights[:, 1:] == 0)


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
        ("imbalanced --penalty l1 --C 0.01", 'solver="liblinear"'),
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
    experiment = edits.change_viewport(ring_mistakes=True).apply(experiment)
    if features > 1:
        experiment = edits.show_feature(0, features - 1).apply(experiment)
    _, names = agrees(Snapshot(experiment))
    viewport, (_, frame), axes = experiment.viewport, Snapshot(experiment).fit(), plt.gca()
    corner = viewport.places(np.array([[viewport.bounds.left, viewport.bounds.bottom]]))[0]
    assert names["grid"][0] == pytest.approx(corner, abs=0.01)
    assert axes.axis() == pytest.approx(viewport.bounds, abs=0.01)
    *marks, rings = (each.get_offsets().data for each in axes.collections[-2 * classes - 1 :])
    positions = viewport.positions(experiment.data)
    assert np.sort(np.vstack(marks), axis=0) == pytest.approx(np.sort(positions, axis=0))
    assert np.sort(rings, axis=0) == pytest.approx(np.sort(positions[frame.wrong], axis=0))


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
    assert ("ROWS" in text) == (arguments == "penguins")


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
    assert [label.get_text() for label in labels] == [*ODD_FEATURES, *ODD_CLASSES]
    assert not any(label.get_parse_math() for label in labels)
    plt.rcdefaults()


def test_it_runs_as_a_file_without_a_warning(tmp_path):
    snapshot, path = typed("parabola --degree 2 --test-size 0.25 --split-seed 666"), tmp_path / "model.py"
    path.write_text(script_text(snapshot) + "plt.savefig('plot.png')\n", "utf-8")
    environment = os.environ | {"MPLBACKEND": "agg"}
    done = subprocess.run(
        [sys.executable, "-W", "error", path], capture_output=True, text=True, env=environment, cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-2:] == ["test accuracy: 0.94", f"train accuracy: {136 / 150}"]


def test_weights_that_cancel_are_owned_up_to():
    assert "rounding can change" in script_text(typed("breast-cancer --degree 12 --penalty none"))
    assert "rounding can change" not in script_text(typed("halfplane --penalty none"))


def test_there_is_no_script_without_a_model():
    with pytest.raises(InputError, match="two classes"):
        script_text(Snapshot(edits.clear().apply(own_points())))
