"""Models side by side, by real clicks."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from logitlab.experiment.comparison import compare
from logitlab.experiment.file_format import decode, encode
from logitlab.experiment.settings import Settings
from logitlab.wording import percent
from tests.driver import wait_until


def canvases(user):
    return user.window.canvas_card.grid.canvases


def headers(user):
    return [user.find(f"model-{slot}") for slot in range(len(user.experiment.models))]


def patch(canvas, x, y):
    """The pixels around a position."""
    corner = canvas.area.to_point(x, y).toPoint() - QPoint(6, 6)
    return canvas.grab().toImage().copy(corner.x(), corner.y(), 12, 12)


def choose(user, *commands):
    for command in commands:
        user.command(command)
        user.settle()


def test_one_click_compares_and_each_canvas_has_its_title_and_scores(user):
    choose(user, "data-parabola", "compare-l1-l2")
    assert [header.title for header in headers(user)] == ["L1", "L2"]
    assert [header.scores[-2].value for header in headers(user)] == ["3 of 65", "65 of 65"]
    for header, live in zip(headers(user), user.session.models, strict=True):
        assert str(header.scores[0]) == f"train {percent(live.frame.train_accuracy)}"


def test_data_that_was_swapped_in_is_announced_and_undone_in_one_step(user):
    before = user.experiment
    choose(user, "compare-ovr-ovo")
    assert user.experiment.source.built_in == "iris" and "three classes" in user.notice.text
    user.key("Ctrl+Z")
    assert user.experiment == before and len(canvases(user)) == 1 and not user.shows("model-0")


def test_a_click_or_a_key_chooses_the_model_that_the_controls_edit(user):
    user.key("Ctrl+D")
    user.set("degree", 3)
    assert [(h.title, h.active) for h in headers(user)] == [("Degree 1", False), ("Degree 3", True)]
    user.press("model-0")
    user.set("degree", 2)
    assert [(h.title, h.active) for h in headers(user)] == [("Degree 2", True), ("Degree 3", False)]
    user.key("C")
    assert user.experiment.active == 1
    user.press("remove-model-1")
    user.settle()
    assert [settings.degree for settings in user.experiment.models] == [2] and not user.shows("model-0")


def test_a_point_dragged_on_one_canvas_refits_them_all(user):
    choose(user, "data-noisy-curve", "compare-overfit")
    before = [live.frame.model.weights for live in user.session.models]
    user.drag(tuple(user.experiment.data.points[0]), (0.0, -1.0), (1.5, -1.5))
    user.settle()
    for live, weights in zip(user.session.models, before, strict=True):
        assert live.run.data is user.experiment.data and not np.allclose(live.frame.model.weights, weights)


def test_rates_race_at_once_on_one_timeline(user):
    user.command("compare-rates")
    wait_until(lambda: (user.session.shown_step or 0) > 10)
    user.key("Space")
    user.settle()
    slow, quick = (live.frame for live in user.session.models)
    assert slow.step == quick.step and quick.loss < slow.loss / 2


@pytest.mark.parametrize("panel", [None, "view-truth"])
def test_four_canvases_are_alike_in_size_and_readable(user, panel):
    choose(user, *["add-model"] * 3, *[panel] * bool(panel))
    sizes = np.array([canvas.area.rect.size().toTuple() for canvas in canvases(user)])
    assert (sizes >= (190, 160)).all() and (np.ptp(sizes, axis=0) <= 1).all()
    assert user.window.size().toTuple() == (1280, 720)


def test_the_hatching_covers_only_disagreement_and_follows_the_other_model(user):
    choose(user, "data-parabola", "compare-line-curve")
    line, inside, outside = canvases(user)[0], (0.0, -3.2), (-3.2, -2.5)
    plain = patch(line, *inside), patch(line, *outside)
    user.key("X")
    user.settle()
    assert patch(line, *inside) == plain[0] and patch(line, *outside) != plain[1]
    user.set("degree", 1)
    user.settle()
    assert patch(line, *outside) == plain[1]


def test_the_key_covers_every_canvas_and_says_what_the_hatching_is_against(user):
    models = Settings(model="svm"), Settings(model="tree"), Settings()
    user.session.apply(compare(models))
    user.key("X")
    user.settle()
    words = [text for _, text in user.window.canvas_card.legend.entries]
    assert {"boundary", "support vector", "disagree with Logistic, degree 1"} <= {*words}
    assert "best fit" not in words


def test_a_comparison_with_its_overlays_is_saved_and_opened(user, open_window):
    choose(user, "data-moons", "compare-logistic-knn", "disagreement", "true-boundary")
    other = open_window(decode(encode(user.experiment, None))[0])
    assert other.experiment == user.experiment
    for ours, theirs in zip(canvases(user), canvases(other), strict=True):
        assert ours.grab().toImage() == theirs.grab().toImage()


def test_one_vs_one_s_loss_is_named_apart(user):
    user.load("iris")
    user.set("multiclass", "ovo")
    user.settle()
    assert "duel loss" in user.find("readout").text()
    user.key("Ctrl+D")
    user.settle()
    assert [text for _, text in user.window.timeline.plot.key.entries] == ["cost = duel loss + penalty"]
    user.set("multiclass", "ovr")
    user.settle()
    assert [header.scores[-1].parts.split()[1] for header in headers(user)] == ["duel", "binary"]
    assert [text for _, text in user.window.timeline.plot.key.entries] == ["each minimizes its own cost"]
