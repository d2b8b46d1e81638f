"""Taking results away, from the menu and from Show code."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from logitlab.export.script import script_text
from logitlab.export.snapshot import Snapshot
from logitlab.training.playhead import Playhead
from logitlab.ui.inputs import Scale, Slider
from logitlab.ui.exporting.panel_picture import SCALE, panel_image
from logitlab.ui.widgets import column, holding, label
from tests.driver import pause, wait_until
from tests.export.scenes import own_points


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
    wait_until(lambda: (user.session.activity or ("", None))[0] == "Exporting" and user.session.activity[1])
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
    user.command("panel-code")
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
    assert "C=0.25," in marked and len(marked) == 2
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
    assert user.panel.reason.isVisible()


def test_the_open_view_is_saved_as_a_sharp_picture(user, tmp_path):
    assert not user.window.commands.actions["export-panel"].isEnabled()
    user.command("panel-code")
    user.settle()
    user.press("export-panel")
    assert user.window.findChild(QFileDialog).selectedFiles()[0].endswith("two-clouds-code.png")
    user.answer_file_dialog(tmp_path / "view.png")
    user.settle()
    with Image.open(tmp_path / "view.png") as image:
        assert image.width > SCALE * user.panel.width() and np.array(image).std() > 10


@pytest.mark.usefixtures("qapp")
def test_a_panels_controls_leave_no_trace():
    images = []
    for controls in ([], [Slider("C", "A tip.", Scale(0, 1, 10))]):
        panel = holding(column(*controls, label("A result"), spacing=0))
        panel.setFixedWidth(300)
        panel.show()
        pause(0)
        images.append(panel_image(panel, "Title"))
        panel.deleteLater()
        pause(0)
    assert images[0] == images[1]
