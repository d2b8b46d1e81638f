import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from logitlab.cancel import Cancelled, Ticket, current_ticket
from logitlab.errors import InputError
from logitlab.experiment import edits
from logitlab.experiment.comparison import compare, slot_titles
from logitlab.experiment.settings import Settings
from logitlab.export.gif import FIRST_HOLD_MS, FRAME_MS, LAST_HOLD_MS, schedule, trained_runs
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot
from logitlab.training.playhead import RUN_SECONDS
from logitlab.ui.exporting.canvas_page import CanvasPage
from tests.export.scenes import ODD_CLASSES, ODD_FEATURES, odd_names, own_points, typed

pytestmark = pytest.mark.usefixtures("qapp")
SIZE, SVG = Size(640, 480, 1), "{http://www.w3.org/2000/svg}"


def picture_bytes(snapshot, size, suffix):
    return CanvasPage(snapshot, size).to_bytes(suffix)


def pixels(snapshot, size=SIZE):
    return np.array(Image.open(io.BytesIO(picture_bytes(snapshot, size, ".png")))).astype(int)


def drawing(snapshot, size=SIZE):
    root = ElementTree.fromstring(picture_bytes(snapshot, size, ".svg"))
    return root, [text.text for text in root.iter(f"{SVG}text")]


@pytest.mark.parametrize("scale", [0.5, 1.5, 3])
def test_a_scale_changes_only_the_pixels(scale):
    snapshot = typed("iris --degree 2")
    scaled = pixels(snapshot, replace(SIZE, scale=scale))
    assert scaled.shape == (480 * scale, 640 * scale, 3)
    small = [
        np.array(Image.fromarray(p.astype(np.uint8)).resize((80, 60), Image.Resampling.BOX))
        for p in (scaled, pixels(snapshot))
    ]
    assert np.abs(small[0].astype(int) - small[1]).mean() < 1


def test_the_shading_is_computed_at_the_scale():
    """Stretched from a coarser image, kNN's edges would fall on only some of the columns."""
    image = pixels(typed("moons --model knn --k 9"), replace(SIZE, scale=4))[300:1500, 400:2400]
    shaded = (image.min(axis=2) > 150)[:, 1:] & (image.min(axis=2) > 150)[:, :-1]
    edges = np.nonzero(np.diff(image, axis=1).any(axis=2) & shaded)[1]
    assert np.bincount(edges % 4).min() > 0.22 * len(edges)


def test_an_svg_has_vector_marks_and_plain_text():
    experiment = edits.zoom(1.5).apply(odd_names(steps=20))
    root, texts = drawing(Snapshot(experiment, 20), Size(900, 600, 2))
    for name in (*ODD_FEATURES, *ODD_CLASSES, "At step 20", "this step", "test"):
        assert name in "".join(texts)
    assert len(list(root.iter(f"{SVG}image"))) == 1
    clipped = [group for group in root.iter(f"{SVG}g") if "clip-path" in group.attrib]
    assert not any(group.findall(f".//{SVG}text") for group in clipped)
    assert sum(len(list(group.iter(f"{SVG}path"))) for group in clipped) > 60
    assert all(
        text.get("font-family").endswith("sans-serif")
        for text in root.iter(f"{SVG}text")
        if text.text.isdigit()
    )
    lines = set(root.iter(f"{SVG}polyline"))
    assert any(line in lines for group in clipped for line in group.iter())


def test_a_pdf_is_one_page_with_fonts_and_lossless_shading():
    content = picture_bytes(typed("iris"), Size(800, 600, 2), ".pdf")
    box = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", content)
    assert [tuple(map(float, each)) for each in box] == [(600, 450)]
    assert b"/FontFile2" in content and b"/DCTDecode" not in content


def test_a_plane_or_a_slice_says_what_it_is():
    on_plane = typed("iris --features 1,2,3")
    assert {"The model’s plane through all 3 features.", "petal length"} <= set(drawing(on_plane)[1])
    experiment = edits.show_plane(False).then(edits.hold_feature(2, 1.25)).apply(on_plane.experiment)
    assert "A slice at petal length = 1.25. The numbers use all features." in drawing(Snapshot(experiment))[1]
    assert not any("slice" in text for text in drawing(typed("iris"))[1])


@pytest.mark.parametrize("count", [2, 3, 4])
def test_compared_models_stand_side_by_side(count):
    models = (Settings(), Settings(model="knn"), Settings(degree=3), Settings(degree=5))[:count]
    experiment = compare(models).apply(typed("moons --test-size 0.3").experiment)
    size, snapshot = Size.usual(count, ".gif"), Snapshot(experiment)
    root, texts = drawing(snapshot, size)
    assert len(list(root.iter(f"{SVG}image"))) == count
    for slot, title in enumerate(slot_titles(experiment)):
        assert f"test {100 * snapshot.fit(slot)[1].test_accuracy:.3g}%" in texts[texts.index(title) + 1]
    hatched = edits.change_viewport(show_disagreement=True).apply(experiment)
    assert len(list(drawing(Snapshot(hatched), size)[0].iter())) > len(list(root.iter())) + 20


def test_an_svm_has_its_margin_and_support_vectors():
    assert {"margin", "support vector"} <= set(drawing(typed("moons --model svm --kernel rbf"))[1])


@pytest.mark.parametrize("width", range(300, 800, 70))
def test_a_long_legend_stays_whole_and_on_the_page(width):
    experiment = edits.change_viewport(ring_mistakes=True).apply(
        own_points(classes=4, optimizer="sgd", steps=5)
    )
    snapshot, size = Snapshot(experiment, 3), Size(width, 400, 1)
    assert {"D", "this step", "best fit", "batch of 16 points", "wrong"} <= set(drawing(snapshot, size)[1])
    image = pixels(snapshot, size)
    assert image[-5:].min() == image[:, -5:].min() == 255


def test_points_without_a_model_are_drawn():
    assert "No model" in drawing(Snapshot(edits.clear().apply(own_points())))[1]


@pytest.mark.parametrize("speed", [0.5, 1, 4])
def test_a_gif_is_timed_like_the_playback(speed):
    times = schedule(trained_runs(typed("clouds")), speed)
    played = sum(times.values()) - FIRST_HOLD_MS - LAST_HOLD_MS
    assert played == pytest.approx(1000 * RUN_SECONDS / speed, abs=FRAME_MS)
    *steps, last = times
    assert steps[0] == 0 and steps == sorted(steps) and last is None


def test_a_gifs_frames_are_the_steps_pictures():
    experiment = own_points(classes=3, steps=4)
    gif = Image.open(io.BytesIO(picture_bytes(Snapshot(experiment), SIZE, ".gif")))
    frames = [np.array(frame.convert("RGB")).astype(int) for frame in ImageSequence.Iterator(gif)]
    assert len(frames) == 5 and gif.info["duration"] == LAST_HOLD_MS
    for step, frame in enumerate(frames):
        exact = pixels(Snapshot(experiment, step))
        assert np.abs(frame - exact).mean() < 0.6
        assert (frame[(exact == 255).all(axis=2)] == 255).mean() > 0.999


def test_a_gif_can_be_stopped():
    token = current_ticket.set(Ticket(cancelled=True))
    with pytest.raises(Cancelled):
        picture_bytes(typed("clouds"), SIZE, ".gif")
    current_ticket.reset(token)


def test_a_crowded_layout_is_refused():
    experiment = compare((Settings(),) * 3).apply(own_points())
    with pytest.raises(InputError, match="no room"):
        picture_bytes(Snapshot(experiment), Size(300, 300, 1), ".png")
