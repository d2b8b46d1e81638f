"""ARFF, SPSS and Stata files."""

import datetime

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from scipy.io.arff import loadarff

from logitlab.data.reading import assembly, parse_table, read_table
from logitlab.data.selection import Selection
from logitlab.data.source import from_table
from logitlab.errors import InputError
from logitlab.experiment.document import Experiment
from logitlab.experiment.restoring import from_saved
from logitlab.experiment.saving import to_saved

ARFF = """@RELATION 'exam marks'
@attribute 'hours of study' NUMERIC
@attribute effort {low, medium, 'very, very high'}
@Attribute passed {yes,no}
@data
1.5,low,no
% a comment
?,'very, very high',yes
3,medium,yes
"""
SURVEY = pd.DataFrame(
    {
        "AGE": [31.5, 99, 47, 52],
        "EFFORT": [3.0, 1, 2, 9],
        "MOOD": [1.0, 2, 5, 4],
        "TOWN": ["Ulm", "", "Bonn", "Ulm"],
        "ILL": [0.0, 1, 1, np.nan],
    }
)
LABELS = {"EFFORT": {1: "low", 2: "medium", 3: "high", 9: "refused"}, "MOOD": {1: "bad", 5: "good"}}


def texts(column):
    return [column.cell_text(row) for row in range(len(column))]


def written(folder, kind):
    """Without a suffix, since files are known by their content."""
    path = folder / "survey"
    if kind.startswith("dta"):
        pyreadstat.write_dta(SURVEY, path, variable_value_labels=LABELS, version=int(kind[3:]))
    elif kind == "por":
        pyreadstat.write_por(SURVEY, path)
    else:
        missing = {"AGE": [{"lo": 90, "hi": 100}], "EFFORT": [9], "TOWN": ["Bonn"]}
        pyreadstat.write_sav(
            SURVEY, path, variable_value_labels=LABELS, missing_ranges=missing, compress=kind == "zsav"
        )
    return path


def test_arff_agrees_with_scipy(tmp_path):
    path = tmp_path / "exam.arff"
    path.write_text("% about the data\n" * 300 + ARFF.replace("'very, very high'", "high"))
    table, (rows, about) = read_table(path), loadarff(path)
    assert list(table.names) == about.names()
    np.testing.assert_array_equal(table.columns[0].numbers, rows["hours of study"])
    assert texts(table.columns[2]) == rows["passed"].astype(str).tolist()
    assert table.lines.tolist() == [306, 308, 309]


def test_arff_with_text_keeps_the_declared_order():
    table = parse_table(ARFF.replace("passed {yes,no}", "名字 string").replace(",no", r",'O\'Neil'"))
    assert table.columns[1].values.names == ("low", "medium", "very, very high")
    assert texts(table.column("名字"))[0] == "O'Neil"
    assert not table.can_choose_header


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF.partition("@data")[0], "no @data line"),
        (ARFF.replace("@data\n", ""), "Row 5 of the ARFF file"),
        (ARFF + "{0 1, 2 yes}", "Sparse"),
        (ARFF + "1,low,no,7", "Row 10 has 4 cells"),
    ],
)
def test_arff_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(text)


@pytest.mark.parametrize("kind", ["sav", "zsav", "por", "dta8", "dta12", "dta15"])
def test_numbers_text_and_gaps(tmp_path, kind):
    table = read_table(written(tmp_path, kind))
    assert table.names == tuple(SURVEY)
    assert texts(table.column("MOOD")) == ["1", "2", "5", "4"]  # only its ends have labels
    assert texts(table.column("TOWN"))[:2] == ["Ulm", ""]
    assert texts(table.column("ILL")) == ["0", "1", "1", ""]


@pytest.mark.parametrize("kind", ["sav", "zsav", "dta12", "dta15"])
def test_value_labels_come_in_the_order_of_their_codes(tmp_path, kind):
    table = read_table(written(tmp_path, kind))
    assert texts(table.column("EFFORT"))[:3] == ["high", "low", "medium"]
    assert table.column("EFFORT").values.names[:3] == ("low", "medium", "high")
    assert "“EFFORT”" in dict(table.notes)["value_labels"]


def test_user_missing_values_are_gaps(tmp_path):
    table = read_table(written(tmp_path, "sav"))
    gaps = {name: np.flatnonzero(table.column(name).missing).tolist() for name in ("AGE", "EFFORT", "TOWN")}
    assert gaps == {"AGE": [1], "EFFORT": [3], "TOWN": [1, 2]}
    frame = pd.DataFrame({"x": [1.5, "a", 3.0], "day": [datetime.date(2020, 1, 2)] * 3})
    pyreadstat.write_dta(frame, tmp_path / "t", missing_user_values={"x": ["a"]})
    assert [texts(each)[1] for each in read_table(tmp_path / "t").columns] == ["", "2020-01-02"]


@pytest.mark.parametrize("kind", ["sav", "por", "dta15"])
def test_the_row_limit(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(assembly, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="more rows than the limit"):
        read_table(written(tmp_path, kind))


@pytest.mark.parametrize("kind", ["sav", "zsav", "dta12"])
def test_a_file_that_is_cut_short_is_refused(tmp_path, kind):
    path = written(tmp_path, kind)
    path.write_bytes(path.read_bytes()[: -400 if kind == "dta12" else -60])
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


def test_a_crash_of_the_library_is_a_refusal(tmp_path, monkeypatch):
    path = written(tmp_path, "sav")
    (tmp_path / "pyreadstat.py").write_text("import os; os._exit(11)")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


def test_pandas_is_not_needed(tmp_path, monkeypatch):
    path = written(tmp_path, "sav")
    (tmp_path / "pandas.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    assert len(read_table(path)) == 4


def test_the_order_of_labels_survives_saving(tmp_path):
    experiment = Experiment.of(
        from_table("exam", parse_table(ARFF), Selection("passed", ("hours of study",)))
    )
    restored, _ = from_saved(to_saved(experiment))
    assert restored.source.table.column("effort").values.names == ("low", "medium", "very, very high")


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_a_code_that_is_labelled_as_no_answer_is_a_gap(tmp_path, write):
    frame = pd.DataFrame({"age": [31.0, 999, 47, 998, 90], "ill": [0.0, 1, 1, 0, 1]})
    labels = {"age": {90: "90 or older", 998: "Don't know", 999: "Missing"}}
    write(frame, tmp_path / "survey", variable_value_labels=labels)
    age = read_table(tmp_path / "survey").columns[0]
    assert texts(age) == ["31", "", "47", "", "90"] and "998 and 999" in dict(age.notes)["missing_codes"]
