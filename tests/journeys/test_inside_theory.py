"""Odds, likelihood and the formulas, in the real window."""

import math
import re
from itertools import count
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from scipy.special import expit, logit

from logitlab.experiment import edits
from logitlab.ui.canvas.annotations import PileCounts
from logitlab.ui.plot.arrows import Arrows
from logitlab.ui.plot.layers import Curves, Label, Marks, Points, Rings
from logitlab.ui.views.explain_point import Discs
from logitlab.ui.views.formula_layers import Workings
from logitlab.ui.views.symbol_marks import SYMBOLS
from tests.driver import wait_until
from tests.gallery import basics
from tests.gallery.inside_model import choose, look
from tests.gallery.theory import counted, point_at
from tests.journeys.test_exporting import assert_alike
from tests.view_driver import layers


def scores(user, places=None):
    w = user.frame.formula.data_weights[0]
    return w[0] + (user.experiment.data.points if places is None else places) @ w[1:]


def labels(user):
    return [label.text for label in layers(user, "sigmoid-plot", Label)]


def lit(user, kind):
    return [
        layer
        for layer in user.window.canvas.chart.layers
        if isinstance(layer, kind) and layer in user.session.overlay.over[0]
    ]


def test_the_axis_glides_through_the_odds_and_its_ticks_stay_true(user, monkeypatch):
    look(user, "sigmoid")
    plot, charts, clock = user.find("sigmoid-plot"), [], count(0, 0.1)
    monkeypatch.setattr("logitlab.ui.views.odds_scale.monotonic", lambda: next(clock))
    user.session.watch(plot, lambda: plot.chart, charts.append)
    choose(user, "sigmoid-curve", "log-odds")
    titles = [chart.up.title for chart in charts]
    assert list(dict.fromkeys(titles)) == ["probability p of B", "odds of B", "log odds of B"]
    assert len({chart.up.high for chart in charts}) >= 12  # one for each tick of that clock
    to_score = dict(zip(dict.fromkeys(titles), (logit, np.log, float), strict=True))
    for chart in charts[1:]:
        (curve,) = next(each for each in chart.layers if isinstance(each, Curves)).lines
        (points,) = (each.positions for each in chart.layers if isinstance(each, Points))
        assert np.interp(points[:, 0], *curve.T) == pytest.approx(points[:, 1], abs=0.01)
        for height, text in chart.up.ticks.items():
            if text != "0" and curve[0, 1] < height < min(curve[-1, 1], chart.up.high):
                z = to_score[chart.up.title](float(text.replace("−", "-")))
                assert np.interp(z, *curve.T) == pytest.approx(height, abs=0.01)
    assert curve[:, 1] == pytest.approx(curve[:, 0])


def test_a_step_of_the_chosen_feature_multiplies_the_odds(user):
    look(user, "sigmoid")
    choose(user, "sigmoid-curve", "odds")
    choose(user, "sigmoid-feature", 1)
    for step in (200, 40):
        user.session.player.seek(step)
        user.settle()
        ratio, (arrows,) = (
            math.exp(user.frame.formula.data_weights[0, 2]),
            layers(user, "sigmoid-plot", Arrows),
        )
        assert arrows.ends[1::2, 3] / arrows.ends[1::2, 1] == pytest.approx([ratio] * 2)
        assert f"× {ratio:.3g}" in labels(user) and "+1 x₂" in labels(user)
        assert user.content.caption.startswith(f"Raising x₂ by 1 multiplies the odds by {ratio:.3g},")
    plot, (points,) = user.find("sigmoid-plot"), layers(user, "sigmoid-plot", Points)
    assert points.positions[:, 1] == pytest.approx(np.exp(points.positions[:, 0]))
    user.press(plot, plot.area.to_point(*points.positions[points.positions[:, 1].argmax()]).toPoint())
    user.settle()
    x, y = user.experiment.data.points[user.experiment.open_view.marked[0]]
    assert lit(user, Arrows)[-1].ends == pytest.approx(np.array([[x, y - 1, x, y], [x, y, x, y + 1]]))


@pytest.mark.parametrize(("mode", "height"), [("odds", math.exp), ("log-odds", float)])
def test_far_points_are_counted_where_they_wait(user, mode, height):
    user.session.apply(edits.choose("sigmoid-curve", mode))
    look(user, "sigmoid")
    label = next(each for each in layers(user, "sigmoid-plot", Label) if each.text.startswith("←"))
    end = label.at[0] / 1.05
    assert label.text == f"← {(scores(user) < end).sum()} further"
    assert label.at[1] == pytest.approx(height(end))


def test_the_likelihood_is_the_product_of_the_training_points_heights(user):
    user.adjust(data_size=8_000)
    user.adjust(test_share=25)
    look(user, "sigmoid")
    choose(user, "sigmoid-curve", "likelihood")
    train, data = np.sort(user.experiment.split.train), user.experiment.data
    heights = expit(scores(user) * (2 * data.labels - 1))[train]
    tens, (workings,) = np.log10(heights).sum(), layers(user, "sigmoid-plot", Workings)
    (_, product), (_, mean) = workings.lines
    power = str(math.floor(tens)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    assert heights.prod() == 0 and product.endswith(f"= {10 ** (tens % 1):.1f} × 10{power}")
    assert product.startswith(f"= {heights[0]:.2f} × ") and f"÷ 6,000 = {user.frame.loss:.3f}" in mean
    (points,) = layers(user, "sigmoid-plot", Points)
    assert points.positions[:, 1] == pytest.approx(expit(points.positions[:, 0] * (2 * points.labels - 1)))
    assert not points.is_test.any()


def test_squared_error_is_not_convex_where_the_log_loss_is(user):
    look(user, "sigmoid")
    for name, value in {"sigmoid-curve": "likelihood", "sigmoid-squared": True, "sigmoid-weight": 2}.items():
        choose(user, name, value)
    user.scrub(5)
    user.settle()
    for name, is_convex in (("sigmoid-log-loss", True), ("sigmoid-squared-error", False)):
        weights, means = layers(user, name, Curves)[0].lines[0].T
        assert (np.diff(np.diff(means) / np.diff(weights)) > -1e-9).all() == is_convex
    (dot,) = layers(user, "sigmoid-log-loss", Marks)
    assert dot.positions[0] == pytest.approx([user.frame.formula.weights[0, 2], user.frame.loss])


def test_pointing_at_a_symbol_lights_up_its_place(user):
    user.adjust(test_share=25)
    look(user, "step")
    assert user.shows("sheet")
    choose(user, "step-mode", "formulas")
    user.scrub(20)
    user.settle()
    data, train = user.experiment.data, user.experiment.split.train
    point_at(user, "w")
    assert scores(user, np.vstack(lit(user, Curves)[-1].lines)) == pytest.approx(0, abs=1e-4)
    point_at(user, "p")
    chances = [expit(scores(user, line)).mean() for line in lit(user, Curves)[-1].lines]
    assert [f"p = {p:.1f}" for p in chances] == [label.text for label in lit(user, Label)] != []
    point_at(user, "y")
    assert lit(user, Rings)[0].positions.tolist() == data.points[train[data.labels[train] == 1]].tolist()
    for symbol, size in (("error", np.abs), ("loss", lambda error: -np.log(1 - np.abs(error)))):
        point_at(user, symbol)
        sizes, (discs,) = size(expit(scores(user)) - data.labels)[train], lit(user, Discs)
        assert discs.pulls / discs.pulls[0] == pytest.approx(np.sort(sizes)[::-1] / sizes.max())
        assert discs.positions[0].tolist() == data.points[train[sizes.argmax()]].tolist()
    point_at(user, "move")
    promised = np.vstack(lit(user, Curves)[-1].lines)
    user.key("Right")
    user.settle()
    assert scores(user, promised) == pytest.approx(0, abs=1e-4)


def test_a_symbol_stays_lit_after_a_click_or_a_key(user):
    def leave():
        QTest.mouseMove(user.window.windowHandle(), QPoint(5, 700))
        user.settle()

    look(user, "step")
    choose(user, "step-mode", "formulas")
    board = user.find("formulas")
    point_at(user, "z")
    leave()
    assert not lit(user, Curves)
    user.press(board, point_at(user, "z"))
    leave()
    assert lit(user, Curves) and board.chart.layers[0].hint.startswith("z is the score")
    board.setFocus(Qt.FocusReason.TabFocusReason)
    user.key("Right")
    wait_until(lambda: board.chart.layers[0].lit == "intercept")
    user.click(*user.experiment.data.points[user.experiment.data.points[:, 1].argmin()])
    user.settle()
    assert (
        f"point {user.experiment.data.points[:, 1].argmin() + 1} " in board.chart.layers[0].sections[0].note
    )


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ("iris", {"multiclass": "ovo", "degree": 2, "optimizer": "sgd", "balanced": True}),
        ("breast-cancer", {"penalty": "none", "optimizer": "cg", "standardize": False}),
        ("blobs", {"C": 1e-4, "rate": 9.0}),
        ("halfplane", {"penalty": "l1", "C": 1e-4, "optimizer": "adam"}),
        (basics.one_feature_three_classes, {"multiclass": "ovr", "optimizer": "momentum"}),
        (counted, {"degree": 2, "optimizer": "newton"}),
    ],
)
def test_every_mode_and_symbol_keeps_up_with_every_kind_of_model(user, monkeypatch, data, settings):
    monkeypatch.setattr("logitlab.ui.views.odds_scale._SECONDS", 0.01)
    user.load(data) if isinstance(data, str) else data(user)
    user.session.apply(
        edits.change_settings(steps=60, **settings).then(edits.choose("sigmoid-squared", True))
    )
    user.settle()
    user.session.player.seek(60)
    look(user, "sigmoid")
    for mode in ("odds", "log-odds", "likelihood"):
        choose(user, "sigmoid-curve", mode)
        assert not user.reason and not re.search(r"\b(nan|inf)\b", str([*labels(user), user.content.caption]))
    look(user, "step")
    choose(user, "step-mode", "formulas")
    board = user.find("formulas")
    assert not any(re.search("nan|inf", each.numbers) for each in board.chart.layers[0].sections)
    shown = dict(board.chart.layers[0].symbols(board.area))
    assert all(map(board.rect().toRectF().adjusted(-3, -3, 3, 3).contains, shown.values()))
    for symbol in filter(shown.get, SYMBOLS):
        user.session.apply(edits.choose("step-symbol", symbol))
        user.settle()
        assert board.chart.layers[0].lit == symbol and len(user.session.overlay.over[0]) > 2


@pytest.mark.parametrize(
    ("view", "mode"), [("sigmoid", "odds"), ("sigmoid", "likelihood"), ("step", "formulas")]
)
def test_each_mode_exports(user, tmp_path, view, mode):
    counted(user)
    user.session.apply(edits.choose("sigmoid-curve", mode).then(edits.choose("step-mode", mode)))
    user.session.apply(edits.choose("step-symbol", "z"))  # whose line is about the canvas
    user.session.apply(edits.rename_class(1, "<b>$\\x$ 好"))
    look(user, view)
    for kind, start in (("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?xml")):
        user.command(f"export-view-{kind}")
        user.answer_file_dialog(path := tmp_path / f"view.{kind}")
        user.settle()
        assert path.read_bytes().startswith(start)
    drawing = path.read_text("utf-8")
    assert "<image" not in drawing and "Point at" not in drawing and "<b>" not in drawing
    if mode == "formulas":  # its lines are outlines, which need no font
        texts = [each.text for each in ElementTree.parse(path).iter() if each.tag.endswith("}text")]
        assert texts == ["This step", "The terms x are standardized."]
    else:
        assert "&lt;b&gt;$\\x$" in drawing and "好" in drawing
    assert_alike(*(path.with_suffix(suffix) for suffix in (".png", ".svg", ".pdf")))


def test_a_small_window_lists_the_modes_and_gives_the_comparison_its_room(open_window):
    user = open_window(size=(1024, 640))
    look(user, "sigmoid")
    choose(user, "sigmoid-curve", "likelihood")
    assert user.find("sigmoid-curve").box.currentText() == "Likelihood" and user.shows("sigmoid-plot")
    choose(user, "sigmoid-squared", True)
    assert not user.shows("sigmoid-plot") and user.find("sigmoid-squared-error").width() > 280


def test_the_step_on_the_canvas_hides_no_count(user):
    counted(user)
    user.session.apply(edits.choose("sigmoid-curve", "odds"))
    look(user, "sigmoid")
    kinds = [type(layer) for layer in user.window.canvas.chart.layers]
    assert kinds.index(Arrows) < kinds.index(PileCounts)
