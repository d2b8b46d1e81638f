"""What someone who reads only the canvas would conclude, read from its pixels."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from logitlab.colours import channels
from logitlab.experiment import edits
from logitlab.experiment.file_format import decode, encode
from logitlab.ui.canvas.annotations import FeatureArrows, Halos, PileCounts
from logitlab.ui.canvas.pointer_tag import PointerTag
from logitlab.ui.plot.layers import Points, Shade
from logitlab.ui.theme import theme
from tests.bundle.outside import pixels_of
from tests.driver import LEFT, PLAIN, pause, wait_until
from tests.gallery.basics import all_features, piles
from tests.references import reference_model

TOO_PALE = -1


def layers(canvas, kind):
    return [layer for layer in canvas.chart.layers if isinstance(layer, kind)]


def positions(user):
    return user.experiment.viewport.positions(user.experiment.data)


def classes_under_points(user, canvas, kinds):
    """Only those layers are left on the plot, since a point hides the ground under it."""
    whole = canvas.chart
    canvas.show_chart(replace(whole, layers=layers(canvas, kinds)))
    x, y = canvas.area.to_pixels(positions(user)).astype(int).T
    tints = pixels_of(canvas.grab())[y, x] - channels(theme().card)
    canvas.show_chart(whole)
    inks = np.array([channels(colour) for colour in theme().classes[:3]]) - channels(theme().card)
    nearest = (tints @ (inks / np.linalg.norm(inks, axis=1)[:, None]).T).argmax(axis=1)
    return np.where(np.abs(tints).max(axis=1) > 6, nearest, TOO_PALE)


def assert_just_the_strays_are_marked(user, slot=0):
    canvas, picture = user.window.canvas_card.grid.canvases[slot], user.session.models[slot].picture
    ground, predictions = classes_under_points(user, canvas, Shade), picture.frame.predictions
    marked = np.zeros(len(ground), bool)
    for halos in layers(canvas, Halos):
        marked[picture.strays] = True
        assert np.array_equal(halos.positions, positions(user)[marked])
        assert np.array_equal(halos.predictions, predictions[marked])
    clear = (ground != TOO_PALE) & ~beside_a_boundary(picture, canvas, user)
    assert clear.mean() > 0.75 and np.array_equal(marked[clear], (ground != predictions)[clear])
    return marked


def beside_a_boundary(picture, canvas, user):
    """Within a pixel of one, a pixel's colour cannot tell the side."""
    pixels, model = canvas.area.to_pixels(positions(user)), picture.frame.model
    around = [
        model.predict(
            picture.viewport.places(np.array([canvas.area.to_data(QPointF(*each)) for each in pixels + step]))
        )
        for step in ((-1, -1), (1, -1), (-1, 1), (1, 1))
    ]
    return np.ptp(around, axis=0) > 0


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "penguins"])
def test_with_all_features_every_point_lies_on_its_predicted_colour(user, name):
    all_features(name, user)
    data = user.experiment.data
    fitted = reference_model(user.experiment.settings, len(data.classes)).fit(data.points, data.labels)
    ground = classes_under_points(user, user.window.canvas, Shade)
    assert len(data.features) >= 4 and (ground == TOO_PALE).mean() < 0.04
    assert ((ground == fitted.predict(data.points)) | (ground == TOO_PALE)).all()
    assert not layers(user.window.canvas, Halos)


@pytest.mark.parametrize(
    "settings",
    [
        {"degree": 3},
        {"multiclass": "ovo"},
        {"model": "knn"},
        {"model": "knn", "standardize": False},
        {"model": "naive-bayes"},
        {"model": "svm", "kernel": "rbf"},
        {"model": "tree"},
        {"on-plane": False},
    ],
)
def test_for_other_models_just_the_points_on_another_colour_are_marked(user, settings):
    all_features("wine" if settings == {"degree": 3} else "iris", user, **settings)
    count = assert_just_the_strays_are_marked(user).sum()
    said = [text for _, text in user.window.canvas_card.legend.entries if "patch" in text]
    assert [int(text.split()[0]) for text in said] == [count] * bool(count)
    assert count == 64 or "on-plane" not in settings


def test_with_a_moved_threshold_too(user):
    all_features("breast-cancer", user, **{"on-plane": False})
    user.session.apply(edits.change_settings(threshold=0.05))
    user.settle()
    assert assert_just_the_strays_are_marked(user).any()


def test_a_descent_and_a_comparison_share_one_plane_that_stands_still(user):
    all_features("iris", user)
    plane = user.experiment.viewport.plane
    user.scrub(8)
    user.settle()
    assert user.experiment.viewport.plane is plane and assert_just_the_strays_are_marked(user).any()
    user.key("B")
    user.key("Ctrl+D")
    user.set("C", 0.01)
    user.settle()
    assert [assert_just_the_strays_are_marked(user, slot).any() for slot in (0, 1)] == [True, False]


def test_a_point_is_dragged_within_the_plane_which_then_follows(user):
    all_features("iris", user)
    canvas, plane, before = user.window.canvas, user.experiment.viewport.plane, user.experiment.data.points
    row = int(positions(user)[:, 0].argmax())
    start, goal = user.pixel_of_row(row), user.pixel(-0.8, 0.7)
    QTest.mousePress(canvas, LEFT, PLAIN, start)
    for pixel in (start - QPoint(30, 0), goal):
        QTest.mouseMove(canvas, pixel)
        user.settle()
    assert user.experiment.viewport.plane is plane and (user.pixel_of_row(row) - goal).manhattanLength() <= 2
    moved = user.experiment.data.points[row] - before[row]
    assert np.linalg.matrix_rank(np.vstack([plane.directions, moved]), tol=1e-9) == 2
    QTest.mouseRelease(canvas, LEFT, PLAIN, goal)
    user.settle()
    assert user.experiment.viewport.plane is not plane and not assert_just_the_strays_are_marked(user).any()
    user.key("Ctrl+Z")
    assert np.array_equal(user.experiment.data.points, before)


def test_between_plane_and_slice_the_points_glide(user):
    all_features("iris", user)
    canvas = user.window.canvas

    def on_screen():
        return canvas.area.to_pixels(user.session.live.picture.viewport.positions(user.experiment.data))

    for on_plane in (False, True):
        trail = [on_screen()]
        user.press(user.find("on-plane").buttons[on_plane])
        wait_until(lambda trail=trail: trail.append(on_screen()) or user.window.settled)
        assert 0 < np.abs(np.diff(trail, axis=0)).max() < 0.6 * np.abs(trail[-1] - trail[0]).max()
        assert bool(layers(canvas, FeatureArrows)) == on_plane


def test_the_plane_is_no_edit_and_comes_back_from_a_file(open_window):
    user = open_window()
    all_features("wine", user)
    assert (
        user.session.store.undo_label == "Load data" and user.session.store.experiment.viewport.plane is None
    )
    again = open_window(decode(encode(user.experiment, None))[0])
    assert positions(again) == pytest.approx(positions(user))


def test_an_arrow_points_where_its_feature_takes_a_point(user):
    all_features("iris", user)
    area, data, plane = user.window.canvas.area, user.experiment.data, user.experiment.viewport.plane
    (arrows,) = layers(user.window.canvas, FeatureArrows)
    placed = {label.text: complex(arrow.dx(), arrow.dy()) for arrow, label in arrows.placed(area)}
    for name, step in zip(data.features, np.eye(4), strict=True):
        start, end = area.to_pixels(plane.positions(data.points[0] + [0 * step, step])) @ (1, 1j)
        assert np.angle(placed[name] / (end - start)) == pytest.approx(0, abs=1e-6)


def test_an_arrows_label_makes_way_for_a_point_and_is_never_under_one(user):
    all_features("iris", user)
    canvas = user.window.canvas

    def labels():
        (arrows,) = layers(canvas, FeatureArrows)
        return {label.text: label.box(canvas.area) for _, label in arrows.placed(canvas.area)}

    before = labels()
    place = before["sepal width"].center().toPoint()
    QTest.mousePress(canvas, LEFT, PLAIN, place)  # the plane stands still until the release
    pause(0)
    assert labels().keys() == before.keys() and not any(box.contains(place) for box in labels().values())
    QTest.mouseRelease(canvas, LEFT, PLAIN, place)
    assert isinstance(layers(canvas, (Points, FeatureArrows))[-1], FeatureArrows)


def test_a_point_under_the_pointer_gives_its_own_values_and_probability(user):
    all_features("iris", user, **{"on-plane": False})
    data, row = user.experiment.data, 117
    user.hover(*positions(user)[row])
    (tag,) = layers(user.window.canvas, PointerTag)
    own = (
        reference_model(user.experiment.settings, 3).fit(data.points, data.labels).predict_proba(data.points)
    )
    assert [text for _, text in tag.own_lines()[1:]] == ["7.7", "3.8", "6.7", "2.2"]
    assert tag.verdict_lines()[0][1] == f"{100 * own[row, 2]:.1f}%"


@pytest.mark.parametrize("size", [(1280, 720), (1000, 900)])
def test_the_circle_is_round(user, size):
    user.window.resize(*size)
    user.load("circle")
    user.set("degree", 2)
    user.settle()
    canvas = user.window.canvas
    canvas.show_chart(replace(canvas.chart, layers=layers(canvas, Shade)))
    red, _, blue = np.moveaxis(pixels_of(canvas.grab()), -1, 0)
    rows, columns = np.nonzero(red > blue + 30)
    width, height = np.ptp(user.session.live.picture.boundary[0], axis=0)
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(width / height, abs=0.02)


def test_equal_scales_are_for_one_unit_and_a_switch_for_the_rest(user):
    def is_equal():
        user.settle()
        across, up = np.diff(user.window.canvas.area.to_pixels(np.array([[0.0, 0], [1, 1]])), axis=0)[0]
        return across == pytest.approx(-up)

    assert is_equal()
    assert [user.load(name) or is_equal() for name in ("iris", "penguins")] == [True, False]
    user.command("equal-scales")
    assert is_equal()
    user.click(45, 17)
    assert user.experiment.data.points[-1] == pytest.approx([45, 17], abs=0.05)


def test_a_pile_that_another_covers_does_not_pass_for_one_point(user):
    user.command("blank")
    area = user.window.canvas.area
    beside = area.to_data(area.to_point(0, 0) + QPointF(9, 0))
    user.session.apply(edits.add_points(np.array([(0, 0)] * 3 + [beside] * 2), 0))
    user.session.apply(edits.add_points(np.array([(1.0, 1.0)]), 1))
    user.settle()
    pause(30)
    x, y = user.window.canvas.area.to_pixels(np.array(beside)).round().astype(int)
    shot = pixels_of(user.window.canvas.grab())
    assert tuple(shot[y, x + 2]) == tuple(channels(theme().card))  # the hole of a ring, and no marker
    assert np.abs(shot[y, x + 7] - channels(theme().classes[0])).max() < 40


def test_a_pile_shows_its_classes_shares(user):
    piles(user)
    user.settle()
    pause(30)
    canvas, data = user.window.canvas, user.experiment.data
    (counted,) = layers(canvas, PileCounts)
    assert counted.piles.counts.sum() == 10_000
    shot = pixels_of(canvas.grab())
    for corner in counted.piles.positions:
        x, y = canvas.area.to_pixels(corner).round().astype(int)
        around = shot[y - 19 : y + 19, x - 19 : x + 19]
        inked = [
            (np.abs(around - channels(colour)).max(axis=-1) < 25).sum() for colour in theme().classes[:2]
        ]
        assert inked[1] / sum(inked) == pytest.approx(
            data.labels[(data.points == corner).all(axis=1)].mean(), abs=0.05
        )
