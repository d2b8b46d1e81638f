"""`logitlab fit`: the figures of the course, the awkward tables, and the refusals."""

import json
import subprocess
import sys

import numpy as np
import pytest

from logitlab.cli import main
from logitlab.data.catalogue import Recipe
from logitlab.data.source import built_in
from logitlab.experiment.settings import SETTINGS
from logitlab.learn.models import MODELS
from tests.references import run_of

TWO_IRISES = (
    "iris --classes setosa,versicolor --features 1,2 --test-size 0.2 --split-seed 666 --no-standardize"
)
DESCENT = "--penalty none --optimizer gd --start zeros --rate 0.01 --steps 10000"
QUARTER = "--test-size 0.25 --split-seed 666"
HALFPLANE = "halfplane --penalty none --no-standardize"
ALTERNATING, APART = "x,label 1,0 2,1 3,0 4,1", "x,label 1,0 2,0 3,1 4,1"
ONE_STEP = "--penalty none --no-standardize --optimizer gd --start zeros --rate 1 --steps 1"


@pytest.fixture
def command(capsys, tmp_path):
    """A table's lines are given with spaces between them."""

    def run(arguments, table=None):
        path = tmp_path / "table.csv"
        path.write_text((table or "").replace(" ", "\n"))
        status = main(["fit", *([] if table is None else [str(path)]), *arguments.split()])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def fit(command):
    def run(arguments, table=None):
        status, out, errors = command(f"{arguments} --json", table)
        assert (status, errors) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return run


def assert_has(result, tolerance=1e-6, **expected):
    for key, value in expected.items():
        if isinstance(value, str):
            assert result[key] == value
        else:
            np.testing.assert_allclose(result[key], value, rtol=0, atol=tolerance, err_msg=key)


def test_iris_by_descent(fit):
    result = fit(f"{TWO_IRISES} {DESCENT} --at=6.1,3.0 --at=5.5,2.3 --at=5.0,3.2")
    assert_has(result, 1e-8, intercept=[-0.69377193], coef=[[3.01796521, -5.04447145]], test_accuracy=1)
    assert_has(result, steps=10_000, status="step_limit")
    for prediction, p in zip(result["predictions"], (0.92972035, 0.98664939, 0.14852024), strict=True):
        assert_has(prediction, probabilities=[1 - p, p])
    assert fit(f"{TWO_IRISES} --model knn --k 5")["test_accuracy"] == 1


def test_circle(fit):
    assert_has(fit(f"circle --no-standardize {DESCENT}"), rows=200, train_accuracy=0.605)
    assert_has(fit(f"circle --degree 2 {DESCENT}"), train_accuracy=0.95, loss=0.149348414)
    assert_has(fit(f"circle --degree 20 {DESCENT}"), train_accuracy=0.955, loss=0.145075944)


@pytest.mark.parametrize(
    ("options", "train", "test", "more"),
    [
        (
            "--no-standardize",
            119 / 150,
            0.86,
            {"intercept": [1.1009482], "coef": [[-0.06358595, -1.02527944]]},
        ),
        ("--degree 2", 136 / 150, 0.94, {}),
        ("--degree 20", 0.94, 0.92, {}),
        ("--degree 20 --C 0.1", 0.84, 0.92, {}),
        ("--degree 20 --C 0.1 --penalty l1", 0.82, 0.9, {"nonzero_weights": 2}),
    ],
)
def test_parabola(fit, options, train, test, more):
    result = fit(f"parabola {QUARTER} {options}")
    assert_has(result, 1e-4, train_accuracy=train, test_accuracy=test, status="converged", **more)


def test_l1_keeps_the_two_terms_that_made_the_parabola(fit):
    result = fit(f"parabola {QUARTER} --degree 20 --C 0.1 --penalty l1")
    assert len(result["terms"]) == 230
    assert [result["terms"][term] for term in np.flatnonzero(result["coef"])] == ["x₂", "x₁²"]


@pytest.mark.parametrize(
    ("features", "scheme", "right"),
    [
        ("1,2", "ovr --penalize-intercept", 25),
        ("1,2", "ovr", 30),
        ("1,2", "ovo", 32),
        ("1,2", "softmax", 30),
        ("1,2,3,4", "ovr --penalize-intercept", 36),
        ("1,2,3,4", "ovr", 37),
        ("1,2,3,4", "ovo", 38),
        ("1,2,3,4", "ovo --penalize-intercept", 38),
        ("1,2,3,4", "softmax", 38),
    ],
)
def test_three_irises(fit, features, scheme, right):
    result = fit(f"iris --features {features} --no-standardize --multiclass {scheme} {QUARTER}")
    assert result["test_accuracy"] == right / 38


def test_halfplane(fit):
    assert_has(fit(f"{HALFPLANE} --optimizer gd --start=-1,-1,-1 --steps 0"), 1e-12, loss=0.7170005111218646)
    result = fit(f"{HALFPLANE} --optimizer gd --start=-1,1,1 --rate 0.1 --steps 2999")
    assert_has(result, intercept=[4.98710921], coef=[[-6.79191491, -5.95635347]], loss=0.152016048)
    result = fit(f"{HALFPLANE} --optimizer cg --start -1,1,1")
    assert result["train_accuracy"] == 1
    assert "separable" in result["notices"]


@pytest.mark.parametrize(
    ("degree", "C", "train", "fresh"), [(2, 1, 0.86, 0.85), (12, 1e4, 0.98, 0.75), (12, 1, 0.89, 0.83)]
)
def test_overfitting_on_the_noisy_curve(degree, C, train, fresh):
    unseen = built_in("noisy-curve", recipe=Recipe(3_000, 0.5, 99)).data
    draws = [built_in("noisy-curve", recipe=Recipe(80, 0.5, seed)).data for seed in range(30)]
    frames = [run_of(data, degree=degree, C=C).best for data in draws]
    assert np.mean([frame.train_accuracy for frame in frames]) == pytest.approx(train, abs=0.02)
    right = [frame.model.predict(unseen.points) == unseen.labels for frame in frames]
    assert np.mean(right) == pytest.approx(fresh, abs=0.02)


@pytest.mark.parametrize(
    ("table", "options", "expected"),
    [
        ("x,label 1000,0 2000,1 3000,0 4000,1", ONE_STEP, {"coef": [[250]], "loss": 250_000}),
        (ALTERNATING, ONE_STEP, {"intercept": [0], "coef": [[0.25]], "loss": 0.687537}),
        (ALTERNATING, "--no-standardize --C 0.01 --optimizer gd --rate 1", {"status": "diverged"}),
        (APART, "--penalty none", {"status": "no_optimum", "train_accuracy": 1}),
        (f"{APART} 3,0", "--penalty none", {"status": "no_optimum"}),
        (
            APART,
            "--no-standardize --penalty l2",
            {"status": "converged", "intercept": [-2.395715], "coef": [[0.958286]]},
        ),
        ("x,label 10,0 20,1 30,0 40,1", "--penalty none", {"intercept": [-2.270461], "coef": [[0.0908184]]}),
        (
            "a,b,label 1,-1,0 1,1,0 2,-1,1 2,1,1 3,-1,0 3,1,0 4,-1,1 4,1,1",
            "--penalty none",
            {"coef": [[0.908184, 0]], "nonzero_weights": 1},
        ),
        ("a,b,label 1,1,0 2,2,1 3,3,0 4,4,1", "--features a,b --penalty none", {"coef": [[0.454092] * 2]}),
    ],
)
def test_small_tables(fit, table, options, expected):
    assert_has(fit(options, table), **expected)


def test_numeric_labels_are_in_numeric_order(fit):
    result = fit("--no-standardize --C 10 --at 0 --at 1 --at 2", "x,label 2,100 2,100 0,2 0,2 1,10 1,10")
    assert result["classes"] == [each["class"] for each in result["predictions"]] == ["2", "10", "100"]


def test_k_is_limited_and_knn_has_no_weights(fit):
    result = fit("--model knn --at 2", "x,label 0,a 1,a 2,b")
    assert (result["k"], result["predictions"][0]["class"]) == (3, "a")
    assert "k_limited" in result["notices"]
    assert not {"coef", "loss", "status", "test_accuracy"} & result.keys()


@pytest.mark.parametrize("model", MODELS)
def test_every_model_gives_only_the_keys_that_it_has(fit, command, model):
    options = f"iris --model {model} --at 5,3.5 --at 1e300,-1e300"
    result = fit(options)
    assert result["predictions"][0]["class"] == "setosa"
    assert ("probabilities" in result["predictions"][1]) == (model not in ("svm", "least-squares"))
    assert ("k" in result, "coef" in result) == (model == "knn", model == "logistic")
    status, out, _ = command(options)
    assert status == 0 and MODELS[model].title in out and "()" not in out


def test_the_other_models_options(fit):
    assert fit("circle --model svm")["train_accuracy"] < 0.7
    assert fit("circle --model SVM --kernel rbf --C inf")["train_accuracy"] == 1
    assert fit("xor --model tree --depth 1")["train_accuracy"] < 0.7
    assert fit("xor --model tree --depth 30")["train_accuracy"] == 1


def test_every_setting_has_an_option(capsys):
    with pytest.raises(SystemExit):
        main(["fit", "--help"])
    words = capsys.readouterr().out.replace("--no-", "--").split()
    assert all(f"--{name.replace('_', '-')}" in words for name in SETTINGS)


def test_a_tie_of_votes_goes_to_the_summed_scores(fit):
    table = "x1,x2,label 0,0,A 0,4,A 4,0,B 6,0,B 2,5,C 6,2,C"
    result = fit("--no-standardize --C 1 --multiclass ovo --at 2.55,1.75", table)
    assert result["predictions"] == [{"at": [2.55, 1.75], "class": "B", "votes": [1, 1, 1]}]


@pytest.mark.parametrize(
    "options",
    [
        "circle --degree 20 --at 1e300,-1e300",
        "iris --degree 9 --multiclass ovr --at 1e300,1e300",
        "iris --degree 9 --multiclass ovo --at 1e300,-1e300",
        "iris --model knn --at 1e300,1e308",
        "iris --optimizer momentum --rate 1e12",
        "iris --optimizer adam --rate 1e12 --steps 50",
    ],
)
def test_json_stays_strict_at_the_extremes(fit, options):
    assert 0 <= fit(options)["train_accuracy"] <= 1


@pytest.mark.parametrize("huge", ["inf", "1e42"])
def test_a_huge_c_is_no_penalty(fit, huge):
    assert fit(f"--C {huge}", ALTERNATING)["coef"] == [[pytest.approx(0.908184)]]


@pytest.mark.parametrize("steps", ["1,000", "1e3", "1_000"])
def test_steps_as_people_write_them(fit, steps):
    assert fit(f"--optimizer gd --rate 1e-6 --steps {steps}", ALTERNATING)["steps"] == 1000


def test_the_report(command):
    status, out, _ = command(f"parabola --no-standardize {QUARTER} --at 0,0")
    assert status == 0
    for line in ("P(y = 1) = σ(1.10 − 0.064 x₁ − 1.03 x₂)", "79.3%", "50 held out", "1 (0: 25%, 1: 75%)"):
        assert line in out


@pytest.mark.parametrize(
    ("options", "table", "cause"),
    [
        ("", "x,label 1,a 2,a 3,a", "class"),
        ("--label outcome", ALTERNATING, "outcome"),
        ("", "", "empty"),
        ("nowhere.csv", None, "nowhere.csv"),
        ("iris --classes setosa,rose", None, "rose"),
        ("iris --degree 21", None, "Degree"),
        ("iris --features 1,2,3,4 --degree 20", None, "terms"),
        ("iris --C 0", None, "C must"),
        ("iris --C -1e-3", None, "C must"),
        ("iris --steps 1,5", None, "whole number"),
        ("iris --start ones", None, "zeros, random"),
        ("iris --sheet 1", None, "table file"),
        ("iris --rate nan", None, "rate"),
        ("iris --steps 1000001", None, "Step limit"),
        ("iris --test-size 1", None, "test size"),
        ("iris --test-size 0.999", None, "two classes"),
        ("iris --at 1", None, "--at"),
        ("iris --at 1,inf", None, "--at"),
        ("iris --optimizer gd --start 1,2", None, "starting weights"),
        ("iris --optimizer lbfgs --penalty l1", None, "L1"),
        ("iris --model tree --depth 0", None, "Depth"),
        ("iris --kernel cubic", None, "--kernel"),
        ("--model lda", "x,label 1,a 2,b", "two different points"),
        ("iris --size 20", None, "generated"),
        ("iris --colour red", None, "--colour"),
    ],
)
def test_refusals_are_one_sentence(command, options, table, cause):
    status, out, errors = command(options, table)
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_fit_loads_neither_qt_nor_the_slow_libraries():
    script = (
        "import sys; from logitlab.cli import main; main(['fit', 'clouds', '--optimizer', 'gd']);"
        "[main(['fit', name]) for name in ('circle', 'iris', 'moons', 'blobs', 'wine')];"
        "main(['fit', 'circle', '--degree', '20']);"
        "import logitlab.explain.picture;"
        "print(sorted({'PySide6', 'pyqtgraph', 'scipy', 'sklearn'} & sys.modules.keys()))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.endswith("\n[]\n")
