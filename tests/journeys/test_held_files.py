"""Saving, exporting and opening while another program holds the file."""

import pytest

from logitlab.experiment.saved_file import read_saved
from logitlab.ui.files import windows
from logitlab.ui.folders import user_folder
from tests.driver import pause, wait_until
from tests.file_driver import open_file, question, save_as
from tests.holding import held, windows_only
from tests.journeys.test_keeping_work import agree_to_replace

pytestmark = windows_only
TABLE = "hours,passed\n1,no\n2,yes\n3,no\n4,yes\n"


@pytest.fixture
def saved(user, tmp_path):
    """The window has one point more than the file."""
    save_as(user, path := tmp_path / "work.logitlab")
    user.click(2, -2)
    user.settle()
    return path


def test_the_window_goes_on_while_a_save_waits_for_a_scanner(user, saved):
    with held(saved, "a virus scanner"):
        user.key("Ctrl+S")
        wait_until(lambda: list(saved.parent.glob("*.tmp")))
        user.click(2, -1)
        assert len(user.experiment.data) == 102 and len(read_saved(saved)[0].data) == 100
    user.settle()
    assert len(read_saved(saved)[0].data) == 101 and list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("holder", ["a virus scanner", "a backup"])
def test_a_save_over_a_file_that_stays_held_says_so_and_can_be_tried_again(user, saved, holder):
    with held(saved, holder):
        user.key("Ctrl+S")
        user.settle()
        assert "could not be written: it is open in another program" in user.notice.text
        assert user.window.isWindowModified() and not question(user)
    user.key("Ctrl+S")
    user.settle()
    assert len(read_saved(saved)[0].data) == 101 and not user.window.isWindowModified()


def test_an_export_over_a_table_in_excel_names_excel(user, tmp_path):
    (path := tmp_path / "points.csv").write_text(TABLE)
    with held(path, "Excel"):
        user.command("export-csv")
        agree_to_replace(user, path)
        user.settle()
    assert user.notice.text.startswith("“points.csv” could not be written: it is open in Excel")
    assert path.read_text() == TABLE


def test_a_table_opens_while_excel_has_it(user, tmp_path):
    (path := tmp_path / "marks.csv").write_text(TABLE)
    with held(path, "Excel on OneDrive"):
        open_file(user, path)
    assert user.experiment.data.features == ("hours",)


def test_an_autosave_is_written_and_removed_in_spite_of_a_scanner(user):
    windows.begin(user.window, None, is_free=True)
    user.click(2, -2)
    wait_until(lambda: list(user_folder("recovery").glob("*/about.json")))
    (path,) = user_folder("recovery").glob("*/work.logitlab")
    with held(path, "a virus scanner"):
        user.click(2, -1)
        wait_until(lambda: list(path.parent.glob("*.tmp")))
    wait_until(lambda: len(read_saved(path)[0].data) == 102)
    with held(path, "a virus scanner"):
        user.key("Ctrl+Z")
        user.key("Ctrl+Z")
        pause(200)
    wait_until(lambda: not path.parent.exists())
    assert not user.session.desk.message
