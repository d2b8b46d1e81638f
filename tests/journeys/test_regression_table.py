"""Weights ▸ Table, by real clicks."""

import io
import threading

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logitlab.cancel import Cancelled, checkpoint
from logitlab.explain import significance
from tests import exercises
from tests.driver import LEFT, PLAIN, pause, wait_until
from tests.export.scenes import own_points
from tests.export.test_regression_table import csv_rows, latex_tables, word_tables
from tests.gallery import table as scenes
from tests.gallery.inside_model import choose, look
from tests.view_driver import texts


def theirs(terms):
    frame = pd.read_csv(io.StringIO(exercises.defaults(2000)))
    return smf.logit(f"y ~ {terms}", frame.assign(y=(frame.default == "Yes") * 1)).fit(disp=0)


def shown(user):
    return texts(user, "weight-table")


def said(user, name="weights-reading"):
    return user.find(name).text()


def value(text):
    return float(text.replace("−", "-").replace(",", ""))


def test_the_table_is_that_of_statsmodels_and_a_click_reads_a_row(user):
    scenes.defaults(user)
    full, rows = theirs("balance + income + student"), shown(user)
    assert [row[0] for row in rows[:5]] == ["intercept", "balance", "income", "student", "Yes"]
    assert user.find("weight-table").horizontalScrollBar().maximum() == 0
    name = "student[T.Yes]"
    expected = [full.params[name], full.bse[name], full.tvalues[name], full.pvalues[name]]
    assert list(map(value, rows[4][1:5])) == pytest.approx(expected, rel=5e-3)
    assert rows[4][6] == "{:.3g} to {:.3g}".format(*np.exp(full.conf_int().loc[name]))
    assert value(rows[8][2]) == pytest.approx(2 * (full.llf - theirs("balance + income").llf), abs=0.006)
    assert "n = 2,000" in said(user, "weights-summary") and f"AIC {full.aic:.2f}" in said(
        user, "weights-summary"
    )

    choose(user, "weights-step", 100)
    assert shown(user)[1][5:7] == ["100", ratio := f"{np.exp(100 * full.params['balance']):.2f}"]
    assert "increase of 100 in balance" in said(user) and f"by {ratio}, holding" in said(user)
    assert user.find("weight-table").horizontalScrollBar().maximum() == 0
    choose(user, "weights-step", -3)
    assert "must be from" in user.notice.text and shown(user)[1][5] == "100"
    choose(user, "weights-step", "10%")
    assert "without %" in user.notice.text and shown(user)[1][5] == "100"
    for row, words in [
        (0, "probability"),
        (3, "the reference"),
        (4, "Yes rather than No"),
        (8, "Dropping student"),
    ]:
        scenes.select(user, row)
        assert words in said(user) and not user.shows("weights-step")
    user.key("Up")
    user.settle()
    assert "Dropping income" in said(user)


def test_one_click_puts_the_crude_model_beside_the_adjusted_one(user):
    scenes.defaults(user)
    scenes.select(user, 4)
    user.press("weights-alone")
    user.settle()
    crude, full = theirs("student"), theirs("balance + income + student")
    ratios = [np.exp(fit.params["student[T.Yes]"]) for fit in (crude, full)]
    assert (
        list(map(value, shown(user)[3][1::2])) == pytest.approx(ratios, rel=5e-3)
        and ratios[0] > 1 > ratios[1]
    )
    assert f"χ² = {2 * (full.llf - crude.llf):.2f} on 2 df" in said(user, "weights-test")
    assert ["holding" in line for line in said(user).splitlines()] == [False, True]

    choose(user, "weights-mode", "table")
    for _ in range(2):  # the second time, the model is already there
        user.press("weights-without")
        user.settle()
        assert len(user.experiment.models) == 3 and "on 1 df" in said(user, "weights-test")
        choose(user, "weights-mode", "table")
    choose(user, "weights-mode", "models")
    scenes.switch(user, "income")
    assert "not nested" in said(user, "weights-test")
    choose(user, "weights-partner", 1)
    assert "on 1 df" in said(user, "weights-test")
    choose(user, "penalty", "l2")
    assert "no likelihood-ratio test" in said(user, "weights-test")


def test_where_it_does_not_apply_the_weights_stay_and_a_link_mends_it(user):
    scenes.penalty(user)
    for words in ("penalty", "not to a step"):
        assert words in said(user, "weights-note") and np.shape(shown(user)) == (7, 4)
        user.press("weights-mend")
        user.settle()
        assert np.shape(shown(user)) == (11, 7) and not user.shows("weights-note")
        user.scrub(5)
        user.settle()


def test_collinear_terms_are_named_on_the_canvas_and_in_the_table(user):
    scenes.collinear(user)
    assert user.notice.code == "collinear" and "“hours” and “minutes”" in said(user, "weights-note")
    user.press("weights-mend")
    user.settle()
    assert user.notice is None or user.notice.code != "collinear"
    assert "Deviance" in said(user, "weights-summary")


def test_it_is_copied_and_exported_from_its_links(user, tmp_path):
    scenes.admissions(user)
    user.press("weights-copy")
    user.settle()
    copied = QApplication.clipboard().mimeData()
    assert copied.text().startswith("term\testimate\t") and "rank (reference: 1)</td>" in copied.html()
    for at, suffix in enumerate(("docx", "csv", "tex")):
        user.press("weights-export")
        pause(0)
        menu = QApplication.activePopupWidget()
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(menu.actions()[at]).center())
        user.answer_file_dialog(tmp_path / f"table.{suffix}")
        user.settle()
    docx, csv, tex = (
        each.read_bytes() for each in map(tmp_path.joinpath, ("table.docx", "table.csv", "table.tex"))
    )
    assert word_tables(docx)[0][0][2] == shown(user)[1]
    assert csv_rows(csv)[2] == copied.text().splitlines()[2].split("\t")
    assert latex_tables(tex)[0][2] == shown(user)[1]


def test_slow_refits_leave_the_table_live_and_end_when_the_view_closes(open_window, monkeypatch):
    began, cancelled, real = threading.Event(), threading.Event(), significance.losses_without

    def endless(*_):
        began.set()
        try:
            while True:
                cancelled.wait(0.005)
                checkpoint()
        except Cancelled:
            cancelled.set()
            raise

    monkeypatch.setattr(significance, "losses_without", endless)
    user = open_window(own_points(3000, features=8, penalty="none", steps=0))
    look(user, "weights")
    user.set("weights-mode", "table")
    wait_until(lambda: began.is_set() and user.shows("weight-table"))
    assert shown(user)[-1][2:5] == ["…", "1", "…"]
    user.cell("weight-table", 0, 0)
    wait_until(lambda: "probability" in said(user))
    user.press("view-close")
    wait_until(cancelled.is_set)
    monkeypatch.setattr(significance, "losses_without", real)
    look(user, "weights")
    assert value(shown(user)[-1][2]) >= 0
