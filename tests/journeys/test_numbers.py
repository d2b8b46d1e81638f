"""What someone concludes who reads only the numbers, the names and the controls."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QFontMetrics, QTextLayout, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QSlider

from logitlab.experiment import edits
from logitlab.ui.exporting.view_page import ViewPage
from logitlab.ui.plot.plot import Plot
from logitlab.ui.theme import theme
from logitlab.ui.views.catalogue import VIEWS
from logitlab.wording import ISOLATES
from tests.driver import PLAIN, pause, wait_until
from tests.export.scenes import own_points, renamed
from tests.file_driver import HOSTILE, paste
from tests.journeys.test_exporting import SVG, export

AGE, WEIGHT, YES, NO = "גיל", "وزن", "כן", "לא"


def look(user, view):
    user.session.apply(edits.open_view(view))
    user.settle()


def svg_text(data):
    return "\n".join(each.text or "" for each in ElementTree.fromstring(data).iter(f"{SVG}text"))


def view_text(user):
    return svg_text(ViewPage(user.content, "Title", user.window.live_view.room).to_bytes(".svg"))


def test_a_step_with_less_loss_than_the_best_fit_still_costs_more(user):
    def shown():
        user.settle()
        found = re.search(r"(\S+)\ncost = loss \+ penalty\n= (\S+) \+ (\S+)", user.find("readout").text())
        return tuple(map(float, found.groups()))

    user.set("C", 0.01)
    user.set("start", "0 3 2")
    best = shown()
    user.scrub(1)
    cost, loss, penalty = shown()
    assert loss < best[1] and cost > best[0] and cost == pytest.approx(loss + penalty)
    assert user.window.timeline.plot.chart.up.title == "cost"
    assert user.find("lambda").text() == "stronger: λ = 1/C = 100"
    look(user, "step")
    assert f"cost {user.frame.cost.total:.4f} → " in view_text(user)


def test_the_baseline_and_the_cost_are_in_the_window_and_in_a_figure(user, tmp_path):
    user.load("imbalanced")
    user.set("balanced", True)
    user.settle()
    export(user, "export-svg", tmp_path / "out.svg")
    user.settle()
    for text in (user.find("readout").text(), svg_text((tmp_path / "out.svg").read_bytes())):
        assert "always guessing A: 90%" in text and "weighted loss" in text


def test_repainting_only_what_changed_leaves_no_trace(user):
    if not user.window.screen().geometry().contains(user.window.geometry()):
        pytest.skip("it reads the screen, which is smaller than the window")
    readout = user.find("readout")
    for act in (lambda: user.click(-2, 1), lambda: user.scrub(3), lambda: user.adjust(test_share=25)):
        act()
        user.settle()
        pause(50)
        corner = readout.mapTo(user.window, QPoint())
        on_screen = user.window.screen().grabWindow(
            user.window.winId(), *corner.toTuple(), *readout.size().toTuple()
        )
        afresh = readout.grab().toImage()
        assert on_screen.toImage().convertToFormat(afresh.format()) == afresh


def from_left_to_right(text, pieces):
    """Whether Qt lays these pieces of the text out in their order."""
    layout = QTextLayout(text, theme().font())
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    places = [line.cursorToX(text.index(piece) + 1)[0] for piece in pieces]
    return places == sorted(places)


def test_right_to_left_names_stay_beside_their_weights_and_are_copied_clean(open_window):
    user = open_window(renamed(own_points(), (AGE, WEIGHT), (NO, YES)))
    formula = user.find("readout").text().splitlines()[-1]
    intercept, first, second = re.findall(r"\d+\.\d+", formula)
    pieces = [YES, intercept, first, AGE, second, WEIGHT]
    assert from_left_to_right(formula, pieces)
    assert not from_left_to_right(re.sub(f"[{ISOLATES}]", "", formula), pieces)
    look(user, "weights")
    user.set("weights-mode", "table")
    user.settle()
    user.press("weights-copy")
    user.settle()
    assert f"\n{AGE}\t" in QApplication.clipboard().text()
    user.cell("weight-table", 1, 0)
    user.key("Ctrl+C")
    assert QApplication.clipboard().text() == AGE


def test_the_equation_breaks_only_between_its_terms(user):
    paste(user, HOSTILE)
    text = user.find("readout").text()
    assert "<b>x</b>" in text and text.endswith("…)")


@pytest.mark.parametrize("rows", [140, 15_010])
def test_a_chip_shows_its_whole_count_or_none(open_window, rows):
    user = open_window(own_points(rows, 10, steps=0))
    for width in (1280, 1400, 1600):
        user.window.resize(width, 720)
        user.settle()
        for chip in user.find("classes").chips:
            (name, count), whole = chip.texts(), f"{user.experiment.data.counts[chip.label]:,}"
            needed = QFontMetrics(theme().font(bold=True)).horizontalAdvance(f"{name} {count}".strip())
            assert name and count in ("", whole) and needed <= chip.width() - 25
            assert f"{whole} points" in chip.toolTip()


def test_the_weights_table_is_saved_whole_and_copied_under_the_right_headings(open_window):
    user = open_window(own_points(400, features=11, penalty="none"))
    shuffled = np.random.default_rng(0).permutation(400)[:150]
    user.session.apply(edits.relabel(shuffled, 1))
    look(user, "weights")
    user.set("weights-mode", "table")
    user.settle()
    assert {"intercept", *user.experiment.data.features} <= set(view_text(user).splitlines())
    user.press("weights-copy")
    user.settle()
    titles, *rows = (line.split("\t") for line in QApplication.clipboard().text().splitlines()[:13])
    assert rows[-1][0] == user.experiment.data.features[-1]
    for row in rows:
        cell = dict(zip(titles[1:], map(float, row[1:]), strict=True))
        assert cell["odds ratio, 95% from"] * cell["odds ratio, 95% to"] == pytest.approx(
            cell["odds ratio"] ** 2
        )
        assert cell["odds ratio"] == pytest.approx(np.exp(cell["estimate"]))


def test_after_a_stopped_fit_no_view_asks_for_points(open_window):
    user = open_window(own_points(100_000, steps=0))
    look(user, "sigmoid")
    user.set("degree", 20)
    wait_until(lambda: user.shows("stop"))
    user.press("stop")
    for view in ("sigmoid", "explain", "step", "landscape", "weights", "threshold", "classes", "beat"):
        look(user, view)
        assert user.reason == "The fit was stopped.", view
    user.press("remedy-0")
    assert user.session.live.working and not user.session.live.stopped
    user.set("degree", 1)
    user.settle()
    assert user.shows("scoreboard")


def test_the_wheel_over_a_control_changes_nothing(user):
    user.load("iris")
    user.press("more-training")
    look(user, "table")
    before = user.experiment
    controls = [each for kind in (QComboBox, QSlider) for each in user.window.findChildren(kind)]
    for control in controls:
        for turn in (-120, -120, 120):
            at, phase = QPointF(5, 5), Qt.ScrollPhase.NoScrollPhase
            wheel = QWheelEvent(
                at, at, QPoint(), QPoint(0, turn), Qt.MouseButton.NoButton, PLAIN, phase, False
            )
            QApplication.sendEvent(control, wheel)
            assert not wheel.isAccepted()
    user.settle()
    assert len(controls) > 8 and user.experiment == before


def test_no_plot_is_squeezed_away_by_large_type(user):
    for _ in range(3):
        user.command("larger")
        user.settle()
    user.present()
    for view in ("beat", "threshold", "landscape"):
        look(user, view)
        plots = [plot for plot in user.find("view").findChildren(Plot) if plot.isVisible()]
        assert (
            min(plot.height() for plot in plots) >= (135 if view == "beat" else 45) * theme().text_scale - 1
        )


def test_an_exported_view_asks_for_no_click(open_window):
    for classes in (2, 3):
        user = open_window(own_points(30, classes, multiclass="ovr"))
        for view in VIEWS:
            look(user, view)
            if not user.reason:
                assert not re.search(r"\b(Click|Drag|Press|Point at)\b", view_text(user)), view
    look(user, "threshold")
    assert user.window.view_card.caption.text().endswith("Click a cell.")
