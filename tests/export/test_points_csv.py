import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from logitlab.csv_style import DECIMAL_COMMA, PLAIN, CsvStyle
from logitlab.data.reading import parse_table, read_table
from logitlab.data.selection import Selection
from logitlab.data.source import from_table
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.lock import set_lock
from logitlab.export.points_csv import points_bytes
from logitlab.export.snapshot import Snapshot
from tests.column_driver import COHORT, DOSES, applicants
from tests.export.scenes import edited, odd_names, own_points, renamed, typed
from tests.references import reference_model

styles = pytest.mark.parametrize("style", [PLAIN, DECIMAL_COMMA, CsvStyle(";")], ids="".join)


def rows_of(snapshot):
    return list(csv.reader(io.StringIO(points_bytes(snapshot).decode("utf-8-sig"))))


def test_columns_and_numbers_are_scikit_learns():
    snapshot = typed("iris --test-size 0.25 --degree 2")
    data, split = snapshot.experiment.data, snapshot.experiment.split
    header, *rows = rows_of(snapshot)
    cells = np.array(rows)
    model = reference_model(snapshot.experiment.settings, 3).fit(
        data.points[split.train], data.labels[split.train]
    )
    assert header == [
        *data.features,
        "species",
        "split",
        "prediction",
        *(f"P({name})" for name in data.classes),
    ]
    assert set(np.flatnonzero(cells[:, 3] == "test")) == set(split.test)
    assert cells[:, 4].tolist() == [data.classes[k] for k in model.predict(data.points)]
    assert cells[:, 5:].astype(float) == pytest.approx(model.predict_proba(data.points), abs=1e-7)


@pytest.mark.parametrize(
    "experiment",
    [
        odd_names(),
        odd_names(multiclass="ovo"),
        odd_names(model="svm"),
        typed("iris --classes virginica,setosa --features 4,2,1").experiment,
        edited(own_points(5_000, features=1, share=0.2, model="knn")),
        renamed(own_points(), ("split", "class"), ("1", "-1")),
        renamed(own_points(), ("prediction", "a, b; c"), ("'=x", "it's +1")),
        renamed(own_points(), ("1", "2"), ("+a", "@b")),
        renamed(own_points(), ("x.1", "a,b"), ("0.5", "1.25")),
        Experiment.of(from_table("t", parse_table("x,y\n1.234,0.5\n2.125,1.5\n3.001,0.5\n4.875,1.5\n"))),
    ],
)
@styles
def test_it_opens_again_as_it_was(tmp_path, experiment, style):
    (tmp_path / "points.csv").write_bytes(points_bytes(Snapshot(experiment), style))
    data = from_table("points.csv", read_table(tmp_path / "points.csv")).data
    assert (data.features, data.classes) == (experiment.data.features, experiment.data.classes)
    assert data.predictors.each == experiment.data.predictors.each
    own = experiment.data
    assert replace(data, predictors=own.predictors, classes=own.classes, outcome=own.outcome) == own


def test_no_text_starts_like_a_formula():
    cells = {cell for row in rows_of(Snapshot(odd_names())) for cell in row}
    assert {"'=1+1", "'=키 <b>x</b>", "-1"} <= cells
    np.array([cell for cell in cells if cell.startswith(tuple("=+-@"))], dtype=float)  # they are all numbers


def test_points_without_a_model_have_no_predictions():
    experiment = edits.relabel(np.arange(90), 0).apply(own_points())
    assert {tuple(row[2:]) for row in rows_of(Snapshot(experiment))[1:]} == {("A", "train", "", "", "")}


@pytest.mark.parametrize(
    ("edit", "words"), [(edits.clear(), "no points"), (edits.rename_class(0, "NA"), "missing value")]
)
def test_refusals(edit, words):
    with pytest.raises(InputError, match=words):
        points_bytes(Snapshot(edit.apply(own_points())))


@pytest.mark.parametrize("model", ["svm", "least-squares"])
def test_without_probabilities_their_cells_are_empty(model):
    _, *rows = rows_of(typed(f"moons --model {model}"))
    assert all(row[-3] and row[-2:] == ["", ""] for row in rows)


def of_table(text, **choice):
    return Experiment.of(from_table("table.csv", parse_table(text), Selection(**choice)))


@pytest.mark.parametrize(
    ("experiment", "added"),
    [
        (of_table(applicants(), categorical=(("rank", None),)), ["reference(rank = 1)"]),
        (of_table(COHORT), ["cases"]),
        (
            of_table(
                "x,dose,y\n" + "".join(f"{1 + i % 7}.125,{i % 3}.5,{'ab'[i % 5 % 2]}\n" for i in range(30)),
                categorical=(("dose", None),),
            ),
            ["reference(dose = 0.5)"],
        ),
        (of_table(COHORT, categorical=(("age", "young"),)), ["cases", "reference(age = young)"]),
        (of_table(COHORT.replace("age", "cases").replace("old", "=old")), ["cases (2)"]),
        (edits.swap_classes().apply(of_table(DOSES)), ["cases"]),
    ],
)
@styles
def test_categories_counts_and_trials_open_again_to_the_same_fit(tmp_path, experiment, added, style):
    data, header = experiment.data, rows_of(Snapshot(experiment))[0]
    assert header[: len(data.predictors)] == list(data.predictors.names) and header[-len(added) :] == added
    (tmp_path / "points.csv").write_bytes(points_bytes(Snapshot(edits.resplit(0.3).apply(experiment)), style))
    again = Experiment.of(from_table("points.csv", read_table(tmp_path / "points.csv")))
    assert (again.data.predictors, again.data.classes) == (data.predictors, data.classes)
    weights = (Snapshot(each).fit()[1].formula.data_weights for each in (again, experiment))
    assert next(weights) == pytest.approx(next(weights))


def test_edited_points_are_told():
    experiment = set_lock(False).apply(of_table("x,y\n1,a\n2,b\n3,a\n4,b\n"))
    assert "edited" not in rows_of(Snapshot(experiment))[0]
    for edit in (
        edits.move_point(0, (1.5, 0)),
        edits.relabel(np.array([2]), 1),
        edits.add_points(np.array([[5.0]]), 0),
    ):
        experiment = edit.apply(experiment)
    assert [row[-1] for row in rows_of(Snapshot(experiment))] == [
        "edited",
        "changed",
        "no",
        "changed",
        "no",
        "placed",
    ]
