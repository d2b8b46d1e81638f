from dataclasses import replace

import numpy as np
import pytest

from logitlab.data.reading import parse_table
from logitlab.data.source import blank, built_in, from_table
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.comparison import COMPARISONS, add_model, keep_active, remove_model, slot_titles
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import Settings
from logitlab.learn.models import MODELS
from logitlab.messages import tr
from logitlab.training.run import run_to


def comparing(*models, data="clouds", active=0):
    return replace(Experiment.of(built_in(data)), models=tuple(Settings(**m) for m in models), active=active)


def compared(name, experiment):
    return COMPARISONS[name].edit_for(experiment).apply(experiment)


def test_an_added_model_is_a_copy_that_the_controls_edit_up_to_four():
    experiment = comparing({"degree": 3})
    for count in (2, 3, 4):
        experiment = add_model().apply(experiment)
        assert experiment.models == (Settings(degree=3),) * count and experiment.active == count - 1
    assert len(set(slot_titles(experiment))) == 4
    with pytest.raises(InputError, match="limit is 4"):
        add_model().apply(experiment)


@pytest.mark.parametrize(("active", "removed", "degree"), [(2, 0, 3), (0, 2, 1), (1, 1, 3), (2, 2, 2)])
def test_removing_a_model_keeps_the_active_one_or_takes_its_neighbour(active, removed, degree):
    experiment = comparing({"degree": 1}, {"degree": 2}, {"degree": 3}, active=active)
    assert remove_model(removed).apply(experiment).settings.degree == degree


def test_a_comparison_ends_when_a_new_table_leaves_nothing_to_compare():
    table = from_table("marks.csv", parse_table("x,y,label\n1,2,a\n2,1,b\n3,5,a\n4,3,b\n"))

    def models_left(*models, loaded=table):
        iris = replace(Experiment.of(built_in("iris")), models=tuple(Settings(**each) for each in models))
        return len(edits.load(loaded).apply(iris).models)

    schemes = {"multiclass": "ovr"}, {"multiclass": "ovo"}
    assert models_left(*schemes) == 1
    assert models_left(*schemes, loaded=blank()) == 2  # where a third class is a click away
    assert models_left({"degree": 1}, {"degree": 2}) == models_left({}, {}) == 2


def test_the_last_model_stays():
    alone = keep_active().apply(comparing({"degree": 1}, {"degree": 2}, active=1))
    assert alone.models == (Settings(degree=2),)
    with pytest.raises(InputError):
        remove_model(0).apply(alone)


@pytest.mark.parametrize(
    ("models", "titles"),
    [
        ([{"C": 5}, {"C": 5, "degree": 4}], ["Degree 1", "Degree 4"]),
        ([{"penalty": "none", "C": 7}, {}], ["No penalty", "L2"]),
        ([{"C": 0.1}, {"penalty": "l1"}], ["L2, C = 0.1", "L1, C = 1"]),
        ([{"degree": 2}, {"model": "knn", "C": 3}], ["Logistic, degree 2", "kNN, k = 5"]),
        ([{"model": "knn"}, {"model": "knn", "k": 50}], ["k = 5", "k = 50"]),
        (
            [{"model": "svm"}, {"model": "tree"}, {"model": "lda"}],
            ["SVM, linear", "Decision tree, depth 3", "LDA"],
        ),
        ([{"model": "svm"}, {"model": "svm", "kernel": "rbf"}], ["Linear", "RBF"]),
        ([{"model": "svm", "C": 9}, {}], ["SVM, linear, C = 9", "Logistic, degree 1, C = 1"]),
        ([{"model": "lda", "k": k} for k in (1, 2, 3)], ["LDA", "LDA (copy)", "LDA (copy 2)"]),
        ([{"rate": 0.01}, {}], ["Rate 0.01", "Automatic rate"]),
        ([{"k": 9, "multiclass": "ovo"}, {}], ["Logistic, degree 1", "Logistic, degree 1 (copy)"]),
        ([{"model": "knn"}, {"model": "knn", "standardize": False}], ["Standardized", "Not standardized"]),
        (
            [{"optimizer": "newton"}, {"rate": 1}, {"rate": 2}],
            ["Newton’s method", *(f"Gradient descent, rate {r}" for r in (1, 2))],
        ),
    ],
)
def test_titles_name_only_what_differs_and_matters(models, titles):
    assert slot_titles(comparing(*models)) == titles


@pytest.mark.parametrize("data", [None, "clouds", "halfplane", "parabola", "iris"])
@pytest.mark.parametrize("name", COMPARISONS)
def test_every_ready_made_comparison_gives_models_that_behave_differently(name, data):
    experiment = compared(name, Experiment.of(built_in(data) if data else blank()))
    step = 5 if COMPARISONS[name].races else None
    if step:
        experiment = replace(experiment, models=tuple(replace(m, steps=step) for m in experiment.models))
    grid = experiment.viewport.grid(60, 60)
    places = grid.places(*(values.ravel() for values in np.meshgrid(grid.xs, grid.ys)))
    first, *_, last = (
        run_to(experiment, step, slot)[1].model.predict(places) for slot in range(len(experiment.models))
    )
    assert (first != last).mean() > 0.01
    assert len(set(slot_titles(experiment))) == len(experiment.models)


@pytest.mark.parametrize(
    ("name", "data", "shown"),
    [
        ("ovr-ovo", "clouds", "iris"),
        ("ovr-ovo", "wine", "wine"),
        ("k", "halfplane", "iris"),
        ("k", "moons", "moons"),
        ("line-curve", "clouds", "circle"),
        ("line-curve", "xor", "xor"),
    ],
)
def test_other_data_is_loaded_only_when_the_present_data_cannot_show_it(name, data, shown):
    assert compared(name, Experiment.of(built_in(data))).source.built_in == shown


def test_every_kind_has_its_own_title():
    titles = slot_titles(comparing(*({"model": name} for name in MODELS)))
    assert [title.partition(",")[0] for title in titles] == [kind.title for kind in MODELS.values()]


def test_what_the_data_lacks_is_a_whole_message():
    lacking = COMPARISONS["ovr-ovo"].lacks(Experiment.opening())
    assert (
        tr(lacking, title="Iris") == "This needs points of three classes, so here is “Iris”. Undo goes back."
    )
    assert COMPARISONS["rates"].lacks(Experiment.opening()) is None
    assert "two classes" in COMPARISONS["rates"].lacks(Experiment.of(blank()))


def test_a_split_that_leaves_too_little_to_train_on_gives_way_too():
    experiment = compared("k", edits.resplit(share=0.9).apply(Experiment.opening()))
    assert len(experiment.split.train) >= 75


@pytest.mark.parametrize("data", ["circle", "parabola", "moons", "xor", "spirals"])
def test_the_curve_clearly_beats_the_line_on_curved_data(data):
    experiment = compared("line-curve", Experiment.of(built_in(data)))
    line, curve = (run_to(experiment, None, slot)[1].train_accuracy for slot in (0, 1))
    assert curve > max(line + 0.05, 0.9)
