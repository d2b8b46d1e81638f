"""The 3-D view: its values, what hides what, turning it, and its exports."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from logitlab.experiment import edits
from logitlab.training.playhead import Playhead
from logitlab.ui.theme import LIGHT
from logitlab.ui.views.space.ground import BOUNDARY, FLOOR_BOUNDARY, MOST_POINTS
from tests.driver import RIGHT, wait_until
from tests.export.scenes import odd_names, own_points, typed
from tests.file_driver import drop, save_as
from tests.journeys.test_exporting import assert_alike, export_view
from tests.readers import output_of
from tests.space_driver import in_space, shot, with_categories

MODES = ("probability", "score", "loss", "lift")


def reference(experiment):
    fit = LogisticRegression(C=experiment.settings.C, tol=1e-10, max_iter=10_000)
    terms = PolynomialFeatures(experiment.settings.degree, include_bias=False)
    return make_pipeline(terms, StandardScaler(), fit).fit(experiment.data.points, experiment.data.labels)


def nodes(scene):
    """The positions under a surface's heights, by the scene's own axes."""
    side = len(scene.surfaces[0].heights)
    x, y = np.meshgrid(*(np.linspace(axis.low, axis.high, side) for axis in scene.axes[:2]))
    return np.column_stack([x.ravel(), y.ravel()])


def heights(scene):
    return np.column_stack([surface.heights.ravel() for surface in scene.surfaces])


def lines_of(scene, pen):
    return np.vstack([line for wires in scene.wires if wires.pen == pen for line in wires.lines])


def read_off(axis, values):
    """What a reader makes of these heights, from the ticks of an even scale."""
    ticks = [float(text.replace("−", "-")) for text in axis.ticks.values()]
    return np.polyval(np.polyfit(list(axis.ticks), ticks, 1), values)


def colours_at(user, places):
    """(places, 3): on the screen, where these are drawn."""
    seen, plot = shot(user), user.find("space-plot")
    image, pixels = plot.grab().toImage(), seen.lens(plot.area).see(seen.scene.shares(np.array(places)))
    return np.array([image.pixelColor(int(x), int(y)).toTuple()[:3] for x, y, _ in pixels])


@pytest.mark.parametrize(("source", "shown"), [("moons --degree 3", [1]), ("blobs", [0, 1, 2])])
def test_surfaces_stems_and_boundary_have_the_models_probabilities(open_window, source, shown):
    user = open_window(in_space(typed(source).experiment))
    scene, model, data = shot(user).scene, reference(user.experiment), user.experiment.data
    assert np.allclose(heights(scene), model.predict_proba(nodes(scene))[:, shown], atol=1e-4)
    truths = data.labels if len(shown) == 1 else np.ones(len(data))
    assert np.array_equal(scene.beads.places[: len(data)], np.column_stack([data.points, truths]))
    stems = {wires.pen.colour: wires.lines for wires in scene.wires if isinstance(wires.pen.colour, int)}
    assert sum(map(len, stems.values())) == len(data)
    for label, lines in stems.items():
        expected = model.predict_proba(lines[:, 1, :2])[:, 1 if len(shown) == 1 else label]
        assert np.allclose(lines[:, 1, 2], expected, atol=1e-4)
    boundary, shadow = lines_of(scene, BOUNDARY), lines_of(scene, FLOOR_BOUNDARY)
    highest = np.sort(model.predict_proba(boundary[:, :2]))[:, -2:]
    assert np.quantile(np.abs(highest - boundary[:, 2:]), 0.97) < 0.02
    assert np.array_equal(shadow, boundary * (1, 1, 0))


def test_another_models_probabilities_are_a_surface_too(open_window):
    user = open_window(in_space(own_points(model="knn", k=5, standardize=False)))
    scene, data = shot(user).scene, user.experiment.data
    expected = KNeighborsClassifier(5).fit(data.points, data.labels).predict_proba(nodes(scene))
    assert np.allclose(heights(scene), expected[:, 1:])
    user.set("space-mode", "score")
    user.settle()
    assert "the model now is" in user.reason
    user.set("space-mode", "probability")  # the modes stay within reach beside a reason
    assert shot(user) and not user.reason


def test_a_networks_surface_is_that_of_the_step_on_screen(open_window):
    user = open_window(in_space(own_points(model="network", steps=50)), Playhead(7))
    scene = shot(user).scene
    assert user.frame.step == 7
    assert np.allclose(heights(scene), user.frame.model.probabilities(nodes(scene))[:, 1:])


def test_the_surface_follows_the_playhead_and_an_edit(open_window):
    user = open_window(in_space(typed("clouds").experiment), Playhead(0))
    before = heights(shot(user).scene)
    for change in (lambda: user.key("Right"), lambda: user.click(-2, 2)):
        change()
        scene, (intercept, *slopes) = shot(user).scene, user.frame.formula.data_weights[0]
        assert np.allclose(heights(scene)[:, 0], expit(intercept + nodes(scene) @ slopes))
        assert not np.allclose(before, before := heights(scene))
    assert user.frame.step == 1 and np.allclose(scene.beads.places[100], (-2, 2, 0), atol=0.02)


def test_the_slider_squeezes_the_score_into_the_probability(open_window):
    user = open_window(in_space(typed("clouds --threshold 0.7").experiment, mode="score"))
    scene, model = shot(user).scene, reference(user.experiment)
    z = model.decision_function(nodes(scene))
    assert np.allclose(read_off(scene.axes[2], heights(scene)[:, 0]), z, atol=1e-3)
    assert np.allclose(read_off(scene.axes[2], lines_of(scene, BOUNDARY)[:, 2]), np.log(0.7 / 0.3))
    user.set("space-squeeze", "40%")
    scene = shot(user).scene
    for height, text in scene.axes[2].ticks.items():  # the ticks are squeezed with the surface
        if z.min() < (tick := float(text.replace("−", "-"))) < z.max():
            assert heights(scene)[np.abs(z - tick).argmin(), 0] == pytest.approx(height, abs=2e-3)
    user.slide("space-squeeze", 0.5, 0.8, 1)
    scene = shot(user).scene
    assert (
        np.allclose(heights(scene)[:, 0], expit(z), atol=1e-4) and scene.axes[2].title == "probability of B"
    )
    user.set("space-squeeze", 400)
    user.settle()
    assert user.find("space-squeeze").entry.text() == "100%"


@pytest.mark.parametrize(("source", "share"), [("circle --degree 2", 100), ("moons --degree 3", 60)])
def test_the_lift_is_the_curved_terms_part_of_the_score(open_window, source, share):
    user = open_window(in_space(typed(source).experiment, mode="lift", lift=share))
    scene, (terms, scaler, fit), points = (
        shot(user).scene,
        reference(user.experiment),
        user.experiment.data.points,
    )
    curved = terms.transform(points)[:, 2:] @ (fit.coef_[0] / scaler.scale_)[2:]
    is_upside_down = scene.axes[2].title.startswith("−")
    assert ("Height is minus the curved" in user.content.caption) == is_upside_down
    drawn = read_off(scene.axes[2], scene.beads.places[:, 2])
    assert np.allclose(drawn, -curved if is_upside_down else curved, atol=2e-3)
    assert np.allclose(
        reference(user.experiment).decision_function(lines_of(scene, BOUNDARY)[:, :2]), 0, atol=0.02
    )
    outside = np.count_nonzero(scene.beads.places[:, 2] > scene.axes[2].high)
    assert source.startswith("moons") or f"{outside} points are outside the box" in user.content.caption


@pytest.mark.parametrize(
    ("experiment", "step"),
    [
        (typed("moons --degree 4 --threshold 0.3").experiment, None),
        (own_points(degree=2), 3),
        (own_points(features=1, degree=3), None),
        (own_points(features=5, degree=2), None),
        (edits.change_settings(degree=2).apply(with_categories()), None),
    ],
    ids=["threshold", "descent", "one feature", "five features", "categories"],
)
def test_a_flat_plane_parts_the_lifted_points_just_as_the_model_does(open_window, experiment, step):
    user = open_window(in_space(experiment, mode="lift"), Playhead(step))
    scene = shot(user).scene
    floor = np.column_stack([nodes(scene), np.ones(len(nodes(scene)))])
    tilt = np.linalg.lstsq(floor, heights(scene)[:, 0], rcond=None)[0]
    assert np.allclose(floor @ tilt, heights(scene)[:, 0])
    x, y, z = scene.beads.places.T
    is_above = z > tilt[0] * x + tilt[1] * y + tilt[2]
    assert np.array_equal(is_above != scene.axes[2].title.startswith("−"), user.frame.predictions == 1)
    assert 0 < is_above.sum() < len(z)


def test_the_lift_of_a_straight_model_offers_curved_terms(open_window):
    user = open_window(in_space(typed("circle").experiment, mode="lift"))
    assert "needs curved terms" in user.reason
    user.press("remedy-0")
    assert shot(user).scene.axes[2].title.endswith("curved part of z)")


def test_the_bowl_is_the_cost_and_the_ball_is_at_this_steps(open_window):
    user = open_window(in_space(own_points(features=1, standardize=True), mode="loss"), Playhead(4))
    scene, data = shot(user).scene, user.experiment.data
    x = StandardScaler().fit_transform(data.points)[:, 0]
    for (intercept, weight), height in list(zip(nodes(scene), heights(scene)[:, 0], strict=True))[::2_000]:
        cost = log_loss(data.labels, expit(intercept + weight * x)) + weight**2 / 2 / len(x)
        assert height == pytest.approx(cost, abs=2e-3)
    ball = (*user.frame.formula.weights[0], user.frame.cost.total)
    assert np.allclose(scene.beads.places[-1], ball, atol=2e-3)


def test_rivals_share_the_bowl_only_if_they_have_its_cost(open_window):
    user = open_window(in_space(typed("clouds").experiment, mode="loss"))
    user.set("steps", 50)
    user.command("compare-optimizers")
    wait_until(lambda: user.session.player.playhead.playing)
    user.session.player.seek(5)

    def racers():
        return {wires.pen.colour for wires in shot(user).scene.wires if "model" in wires.pen.colour}

    assert len(racers()) == len(user.content.part("space-key").entries) == 4
    user.set("C", 0.01)
    assert len(racers()) == 1 and "3 other models do not descend this bowl" in user.content.caption


def test_on_screen_the_surface_dims_a_point_only_while_it_is_in_front(open_window):
    """A point of each class stands alone, far under and far over the surface."""
    experiment = typed("clouds --size 30").experiment
    data = experiment.data.extended(np.array([(1.6, 0.0)]), 0).extended(np.array([(-1.6, 1.4)]), 1)
    experiment = replace(experiment, data=data, split=experiment.split.draw(len(data)))
    flat = edits.change_settings(start="zeros").apply(experiment)  # so p is ½ everywhere
    user = open_window(in_space(flat, camera=(0.0, 70.0)), Playhead(0))
    under, over = (1.6, 0, 0), (-1.6, 1.4, 1)
    blue, orange = (np.array(LIGHT.colour(k).toTuple()[:3]) for k in (0, 1))
    dimmed, plain = colours_at(user, [under, over])
    assert np.abs(plain - orange).max() < 3 and np.abs(dimmed - blue).max() > 100
    plot = user.find("space-plot")
    user.drag_on(plot, [QPoint(200, 300), QPoint(200, 170)])  # down to a tilt of 5°, to see under it
    assert np.abs(colours_at(user, [under, over]) - (blue, orange)).max() < 3


@pytest.mark.parametrize("turn", [0.0, 130.0])
def test_on_screen_crossing_surfaces_show_the_higher_from_above(open_window, turn):
    user = open_window(in_space(typed("blobs --size 12").experiment, camera=(turn, 90.0)))
    scene = shot(user).scene
    shares = scene.shares(np.column_stack([nodes(scene), heights(scene).max(axis=1)]))
    is_clear = (np.abs(shares[:, :2] - 0.5).max(axis=1) < 0.48) & (shares[:, 2] > 0.6)
    some = np.flatnonzero(is_clear)[::37]
    colours = colours_at(user, np.column_stack([nodes(scene), shares[:, 2]])[some])
    hues = np.array([LIGHT.colour(k).toTuple()[:3] for k in range(3)], float)
    hues -= hues.mean(axis=1, keepdims=True)
    likeness = (colours - colours.mean(axis=1, keepdims=True)) @ hues.T / np.linalg.norm(hues, axis=1)
    assert np.mean(likeness.argmax(axis=1) == reference(user.experiment).predict(nodes(scene)[some])) > 0.98


def test_drags_and_keys_turn_it_and_the_angle_is_saved(open_window, tmp_path):
    user = open_window(in_space(typed("clouds").experiment), Playhead(2))
    plot, first = user.find("space-plot"), shot(user)
    before = plot.grab().toImage()
    assert not user.find("space-reset").isEnabled()
    user.drag_on(plot, [QPoint(200, 200), QPoint(220, 205), QPoint(260, 220)])
    assert shot(user).camera == first.camera.moved(-30, 10) and plot.grab().toImage() != before
    user.drag_on(plot, [QPoint(200, 200), QPoint(260, 220)], RIGHT)
    for key in ("Left", "Left", "Right", "Up", "Up", "Down"):
        user.key(key)
    turned = shot(user)
    assert turned.camera == first.camera.moved(-25, 5) and turned.scene is first.scene
    assert user.frame.step == 2 and user.session.store.undo_label is None
    save_as(user, path := tmp_path / "turned.logitlab")
    user.press("space-reset")
    assert shot(user).camera == first.camera and plot.grab().toImage() == before
    other = open_window()
    drop(other, path)
    assert shot(other).camera == turned.camera


def counted(experiment):
    cases = 1 + np.arange(len(experiment.data)) ** 2
    return replace(experiment, data=replace(experiment.data, cases=cases))


def test_a_points_area_shows_its_cases(open_window):
    beads = shot(open_window(in_space(counted(own_points(40))))).scene.beads
    middle, most = (beads.marks[beads.kinds[row]].size for row in (20, 39))
    assert (middle / most) ** 2 == pytest.approx(401 / 1522, abs=0.03)


STATES = {
    "ten classes": (own_points(100, 10, degree=2), None),
    "one-vs-one": (own_points(60, 3, share=0.2, multiclass="ovo", degree=2), None),
    "one-vs-rest of one feature": (own_points(60, 3, 1, multiclass="ovr", degree=2), 2),
    "many features": (own_points(60, 4, 6, degree=2), 1),
    "categories": (edits.change_settings(degree=2).apply(with_categories()), None),
    "counted cases": (counted(own_points(40, degree=2)), None),
    "odd names": (odd_names(degree=2), None),
    "separable": (typed("halfplane --penalty none --degree 2").experiment, None),
    "diverged": (own_points(C=0.001, rate=1.0, degree=2), 10_000),
    "all weights 0": (own_points(start="zeros", penalty="l1", C=1e-4, degree=2), 0),
    "degree 20": (own_points(degree=20, standardize=False), None),
}


@pytest.mark.parametrize("state", STATES)
def test_every_mode_draws_in_every_state(open_window, state):
    experiment, step = STATES[state]
    user = open_window(in_space(experiment), Playhead(step))
    for mode in MODES:
        user.set("space-mode", mode)
        scene = shot(user).scene
        assert np.isfinite(heights(scene)).all() and np.isfinite(scene.beads.places).all(), mode
        assert all(axis.low < axis.high for axis in scene.axes), mode


def test_nonsense_choices_fall_back(open_window):
    user = open_window(in_space(own_points(30, 3, degree=2)))
    names = ("camera", "loss-camera", "lift-camera", "squeeze", "lift", "contest", "class", "path")
    for choice in ((1e308, -1e308), -(2**53), "<b>x</b>"):
        for name in names:
            user.session.apply(edits.choose(f"space-{name}", choice))
        for mode in MODES:
            user.set("space-mode", mode)
            assert -180 <= shot(user).camera.turn < 180 and 0 <= shot(user).camera.tilt <= 90


def test_it_says_when_points_are_left_out_or_there_are_none(open_window):
    user = open_window(in_space(own_points(5_000)))
    assert len(shot(user).scene.beads.places) == MOST_POINTS
    assert "1,000 of 5,000 points are drawn" in user.content.caption
    user.session.apply(
        edits.change_viewport(
            bounds=user.experiment.viewport.bounds._replace(left=1e3, right=1e4, bottom=1e3, top=1e4)
        )
    )
    for mode in MODES[:2]:
        user.set("space-mode", mode)
        assert not len(shot(user).scene.beads.places)
    user.command("clear")
    user.settle()
    assert "Add points of two classes" in user.reason


@pytest.mark.parametrize(("source", "mode"), [("blobs", "probability"), ("circle --degree 2", "lift")])
def test_svg_and_pdf_are_shapes_that_look_like_the_png(open_window, tmp_path, source, mode):
    png, svg, pdf = export_view(open_window(in_space(typed(source).experiment, mode=mode)), tmp_path)
    assert_alike(png, svg, pdf)
    assert not [each for each in ElementTree.parse(svg).iter() if each.tag.endswith("image")]
    assert b" image " not in output_of("pdfimages", "-list", pdf)


def test_turning_leaves_the_canvas_alone_and_marking_does_not(open_window):
    user = open_window(in_space(own_points(40)))
    before, drawn = shot(user).camera, user.window.canvas.chart
    user.find("space-plot").setFocus()
    user.key("Left")
    assert shot(user).camera != before and user.window.canvas.chart is drawn
    user.session.apply(edits.mark(3))
    assert user.window.canvas.chart is not drawn


def test_a_pause_shows_the_step_that_playing_had_skipped(open_window, monkeypatch):
    monkeypatch.setattr("logitlab.ui.views.live_view._BETWEEN_SCENES", 1e9)
    user = open_window(in_space(own_points(40)))
    user.key("Space")
    wait_until(lambda: (user.session.shown_step or 0) > 3)
    user.key("Space")
    paused, step = shot(user).scene.surfaces[0].heights, user.frame.step
    for each in (0, step):
        user.session.player.seek(each)
        assert np.array_equal(shot(user).scene.surfaces[0].heights, paused) == (each == step)
