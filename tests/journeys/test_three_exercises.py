"""A statistics course's homework by clicks, from dropping the file to a figure and a table to hand in."""

import numpy as np
import pytest
import statsmodels.api as sm

from tests import exercises
from tests.column_driver import set_kind, set_role
from tests.export.test_regression_table import csv_rows, latex_tables, word_tables
from tests.file_driver import drop
from tests.journeys.test_numbers import svg_text


def dropped(user, tmp_path, text, last_row=""):
    (path := tmp_path / "exercise.csv").write_text(text + last_row, "utf-8")
    drop(user, path)
    assert "The positive class is" in user.notice.text and user.experiment.settings.penalty == "none"
    return np.genfromtxt(text.split(), delimiter=",", names=True, dtype=None, encoding="utf-8")


def look(user, view, **choices):
    user.command(f"view-{view}")
    user.settle()
    for name, value in choices.items():
        user.set(name, value)
        user.settle()


def handed_in(user, command, path):
    user.command(command)
    user.answer_file_dialog(path)
    user.settle()
    return path.read_bytes()


def logit(outcome, *columns):
    X = np.column_stack([np.ones(len(outcome)), *columns]).astype(float)
    return sm.GLM(outcome.astype(float), X, sm.families.Binomial()).fit(tol=1e-12)


def test_credit_defaults(user, tmp_path):
    table = dropped(user, tmp_path, exercises.defaults())
    user.key("D")
    set_role(user, "student", "feature")
    defaulted, is_student = table["default"] == "Yes", table["student"] == "Yes"
    adjusted, crude = (
        logit(defaulted, table["balance"], table["income"], is_student),
        logit(defaulted, is_student),
    )

    look(user, "effects")
    figure = " ".join(svg_text(handed_in(user, "export-view-svg", tmp_path / "confounding.svg")).split())
    assert f"student = Yes: {defaulted[is_student].mean():.1%} overall" in figure
    assert "higher overall, yet lower at any one balance" in figure

    look(user, "weights", **{"weights-mode": "table"})
    user.cell("weight-table", 4, 0)
    user.settle()
    user.press("weights-alone")
    user.settle()
    document = str(word_tables(handed_in(user, "export-table-docx", tmp_path / "table.docx")))
    assert crude.params[1] > 0 > adjusted.params[3]
    assert all(f"'{np.exp(weight):.3g}" in document for weight in (crude.params[1], adjusted.params[3]))


def test_admissions(user, tmp_path):
    table = dropped(user, tmp_path, exercises.admissions())
    user.key("D")
    set_kind(user, "rank", "categories")
    reference = logit(table["admit"], table["gre"], table["gpa"], *(table["rank"] == n for n in (2, 3, 4)))

    look(user, "weights", **{"weights-mode": "table"})
    header, *rows = csv_rows(handed_in(user, "export-table-csv", tmp_path / "table.csv"))[:8]
    rows = [row for row in rows if row[header.index("estimate")]]  # but for the reference
    for title, expected in (("estimate", reference.params), ("p", reference.pvalues)):
        assert [float(row[header.index(title)]) for row in rows] == pytest.approx(expected, rel=1e-5)

    look(user, "effects", **{"effects-case:gre": 600, "effects-case:gpa": 3.5, "effects-case:rank": "2"})
    figure = handed_in(user, "export-view-svg", tmp_path / "ranks.svg").decode()
    ((low, high),) = reference.get_prediction([[1, 600, 3.5, 1, 0, 0]]).conf_int()
    assert all(f"rank = {rank}" in figure for rank in (1, 2, 3, 4))
    assert f"{low:.3f} to {high:.3f}" in user.find("effects-answer").text()


def test_the_launch(user, tmp_path):
    table = dropped(user, tmp_path, exercises.launches(), "31,The accident")
    reference = logit(table["damage"], table["temperature"])
    assert len(user.experiment.data) == 23 and user.session.live.picture.band is not None
    user.click(60, 0.5)
    user.settle()
    assert len(user.experiment.data) == 23

    look(user, "effects", **{"effects-case:temperature": 31})
    ((low, high),) = reference.get_prediction([[1, 31]]).conf_int()
    assert f"{low:.2f} to {high:.2f}" in user.find("effects-answer").text() and user.shows("effects-warning")
    assert handed_in(user, "export-view-pdf", tmp_path / "launch.pdf").startswith(b"%PDF")

    look(user, "weights", **{"weights-mode": "table"})
    source = str(latex_tables(handed_in(user, "export-table-tex", tmp_path / "table.tex")))
    assert f"{-reference.params[1]:.4f}" in source and f"{reference.bse[1]:.3g}" in source
