"""Taking results away, from the menu and from Show code."""

import io
import re
import time
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from logitlab.experiment import edits
from logitlab.export.script import script_text
from logitlab.export.snapshot import Snapshot
from logitlab.training.playhead import Playhead
from logitlab.ui.exporting.view_page import ViewPage
from logitlab.ui.theme import LIGHT
from logitlab.ui.views.catalogue import VIEWS
from logitlab.ui.views.content import GAP, Content, Words
from logitlab.ui.views.controls import tick
from tests.driver import wait_until
from tests.export.scenes import own_points, renamed, typed
from tests.readers import drawn_pdf, drawn_svg, output_of

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = ("<b>x</b>", "a&amp;b")


def export(user, command, path):
    user.command(command)
    if user.shows("export-go"):
        user.press("export-go")
    user.answer_file_dialog(path)


def retype(user, name, text):
    entry = user.find(name).entry
    entry.window().activateWindow()
    assert QTest.qWaitForWindowActive(entry.window())
    user.press(entry)
    entry.selectAll()
    QTest.keyClicks(entry, text)


def test_each_kind_is_written_from_the_menu(open_window, tmp_path):
    user = open_window(own_points(steps=3), Playhead(2))
    for suffix in ("png", "svg", "pdf", "gif", "py", "csv"):
        export(user, f"export-{suffix}", tmp_path / "out")
        user.settle()
        assert user.notice.text == f"Exported “out.{suffix}”."
    assert "At step 2" in (tmp_path / "out.svg").read_text("utf-8")
    assert "steps = 2\n" in (tmp_path / "out.py").read_text("utf-8")
    assert len((tmp_path / "out.csv").read_text("utf-8").splitlines()) == 91
    with Image.open(tmp_path / "out.gif") as gif:
        assert gif.n_frames == 4


def test_the_size_is_checked_used_and_kept_for_the_clipboard(user, tmp_path):
    user.command("export-png")
    retype(user, "export-scale", "500")
    user.press("export-go")
    assert "must be from" in user.find("export-result").text()
    retype(user, "export-width", "500")
    retype(user, "export-scale", "1,5")
    user.press("export-go")
    user.answer_file_dialog(tmp_path / "out.png")
    user.settle()
    with Image.open(tmp_path / "out.png") as image:
        assert image.size == (750, 900)
    user.key("Ctrl+Shift+C")
    user.settle()
    assert QApplication.clipboard().image().size().toTuple() == (750, 900)


def test_a_gif_shows_progress_and_can_be_stopped(open_window, tmp_path):
    user = open_window(own_points(classes=10, multiclass="ovo", optimizer="sgd", steps=1_000_000))
    export(user, "export-gif", tmp_path / "out.gif")
    wait_until(lambda: (user.session.activity or ("", None))[0] == "Exporting…" and user.session.activity[1])
    wait_until(lambda: user.shows("stop"))
    user.press("stop")
    user.settle()
    assert not list(tmp_path.iterdir())


def test_knn_has_no_descent_to_animate(open_window):
    user = open_window(own_points(model="knn"))
    user.command("export-gif")
    assert "no descent" in user.notice.text and not user.window.findChildren(QDialog)


def test_a_file_that_cannot_be_written_is_a_sentence(user, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    export(user, "export-csv", tmp_path / "out.csv")
    user.settle()
    assert "No space left" in user.notice.text and not list(tmp_path.iterdir())


def test_show_code_keeps_in_step(user, tmp_path):
    user.command("view-code")
    user.settle()
    view = user.find("code")

    def is_in_step():
        user.settle()
        return view.toPlainText() == script_text(
            Snapshot(user.experiment, user.session.shown_step), brief=True
        )

    user.set("C", 0.25)
    assert is_in_step()
    marked = [each.cursor.block().text().strip() for each in view.extraSelections()]
    assert marked[1].startswith("C=0.25,") and len(marked) == 2
    user.slide("degree", 0.1, 0.2, 0.3)
    assert is_in_step()
    user.click(-2, 1.5)
    user.scrub(10)
    assert is_in_step() and "… 101 rows in all" in view.toPlainText()
    whole = script_text(Snapshot(user.experiment, user.session.shown_step))
    user.press("code-copy")
    user.settle()
    assert QApplication.clipboard().text() == whole
    user.press("code-save")
    user.answer_file_dialog(tmp_path / "model.py")
    user.settle()
    assert (tmp_path / "model.py").read_text("utf-8") == whole
    user.set("model", "knn")
    assert is_in_step() and "KNeighborsClassifier(n_neighbors=5)" in view.toPlainText()
    user.command("blank")
    user.settle()
    assert user.shows("reason")


def test_the_open_view_is_saved_as_a_sharp_picture(user, tmp_path):
    action = user.window.commands.actions["export-view-png"]
    assert not action.isEnabled()
    user.command("view-sigmoid")
    user.settle()
    user.press("view-export")
    menu = QApplication.activePopupWidget()
    user.press(menu, menu.actionGeometry(action).center())
    assert user.window.findChild(QFileDialog).selectedFiles()[0].endswith("two-clouds-sigmoid.png")
    user.answer_file_dialog(tmp_path / "view.png")
    user.settle()
    with Image.open(tmp_path / "view.png") as image:
        assert image.width > 3 * user.find("view").width() and np.array(image).std() > 10


@pytest.mark.usefixtures("qapp")
def test_a_views_controls_leave_no_trace():
    result, control = Words("result", "A result"), tick("tick", "A switch", "A tip.", True)
    plain, controlled = (
        ViewPage(Content(parts), "Title", (300, 300)).image()
        for parts in ([result], [[control, GAP], [result, control]])
    )
    assert plain == controlled


def test_a_view_of_one_compared_model_names_it(user, tmp_path):
    for command in ("compare-line-curve", "view-threshold"):
        user.command(command)
        user.settle()
    assert "Degree 2" in export_view(user, tmp_path, ["svg"])[0].read_text("utf-8")


def export_view(user, folder, suffixes=("png", "svg", "pdf")):
    paths = [folder / f"{user.experiment.open_view.name}.{suffix}" for suffix in suffixes]
    for path in paths:
        export(user, f"export-view-{path.suffix[1:]}", path)
        user.settle()
        assert user.notice.text == f"Exported “{path.name}”."
    return paths


def texts_of(svg, pdf):
    """Each file's text, without the spaces and line breaks that depend on its reader."""
    drawn = "".join(each.text or "" for each in ElementTree.parse(svg).iter(f"{SVG}text"))
    printed = output_of("pdftotext", "-raw", pdf, "-").decode()
    return [unspaced(text) for text in (drawn, printed)]


def unspaced(text):
    return re.sub(r"\s", "", text)


def blocks(content, size):
    """The mean colour of each small square."""
    with Image.open(io.BytesIO(content)) as image:
        return np.array(image.convert("RGB").resize(size, Image.Resampling.BOX), int)


def assert_alike(png, svg, pdf):
    with Image.open(png) as image:
        width, height = image.size
    size = width // 36, height // 36
    expected = blocks(png.read_bytes(), size)
    for draw, path in ((drawn_svg, svg), (drawn_pdf, pdf)):
        difference = np.abs(blocks(draw(path, width, height), size) - expected)
        assert difference.mean() < 3 and difference.max() < 80


def experiment_for(view):
    source = "iris --multiclass ovr" if view == "classes" else "clouds --test-size 0.2"
    return edits.open_view(view).apply(typed(source).experiment)


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_is_exported_light_and_alike_in_each_format(open_window, tmp_path, view):
    user = open_window(experiment_for(view), Playhead(5 if view in ("step", "landscape") else None))
    png, svg, pdf = export_view(user, tmp_path)
    assert_alike(png, svg, pdf)
    for text in texts_of(svg, pdf):
        assert unspaced(VIEWS[view].title) in text and unspaced(user.content.caption) in text
        assert any(letter.isdigit() for letter in text)
    with Image.open(png) as image:
        light = np.array(image)
    edges = np.concatenate([light[:15], light[-15:]], axis=None), np.hstack([light[:, :15], light[:, -15:]])
    assert edges[0].min() == edges[1].min() == 255  # so nothing is cut off
    user.command("theme-dark")
    try:
        user.settle()
        (tmp_path / "dark").mkdir()
        with Image.open(*export_view(user, tmp_path / "dark", ["png"])) as image:
            assert np.array_equal(image, light)
    finally:
        user.command("theme-light")


def test_a_table_that_scrolls_is_exported_whole(open_window, tmp_path):
    show = edits.open_view("weights").then(edits.choose("weights-mode", "table"))
    user = open_window(show.apply(own_points(400, features=11, penalty="none")))
    assert user.find("weight-table").verticalScrollBar().maximum() > 0
    png, svg, pdf = export_view(user, tmp_path)
    assert_alike(png, svg, pdf)
    rows = user.content.part("weight-table").table.rows
    assert len(rows) == 12 + 1 + 11
    for text in texts_of(svg, pdf):
        assert unspaced("".join(cell.text for row in rows for cell in row.cells)) in text


def test_the_code_is_exported_whole_and_in_colour(open_window, tmp_path):
    user = open_window(edits.open_view("code").apply(own_points()))
    svg, pdf = export_view(user, tmp_path, ("svg", "pdf"))
    assert all(unspaced(user.find("code").toPlainText()) in text for text in texts_of(svg, pdf))
    assert LIGHT.accent in svg.read_text("utf-8")


@pytest.mark.parametrize("view", ["sigmoid", "explain", "weights", "threshold", "table"])
def test_markup_in_names_stays_text(open_window, tmp_path, view):
    user = open_window(edits.open_view(view).apply(renamed(own_points(20), MARKUP, MARKUP)))
    for text in texts_of(*export_view(user, tmp_path, ("svg", "pdf"))):
        assert MARKUP[1] in text and (MARKUP[0] in text or view == "sigmoid")


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_too_large_a_table_is_refused_at_once(open_window, suffix):
    user = open_window(edits.open_view("table").apply(own_points(100_000)))
    started = time.process_time()
    user.command(f"export-view-{suffix}")
    assert time.process_time() - started < 1
    assert "too large for a picture" in user.notice.text and not user.window.findChildren(QDialog)


def test_a_view_that_does_not_apply_says_why(open_window):
    user = open_window(edits.open_view("weights").apply(own_points(model="knn")))
    user.command("export-view-svg")
    assert "kNN" in user.notice.text and not user.window.findChildren(QDialog)
