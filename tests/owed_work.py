"""Which of the points that a user placed can still be had, other than by Undo, which dies with the window."""

from functools import lru_cache

from logitlab.experiment.saved_file import read_saved
from logitlab.lessons.file_format import load
from logitlab.ui.files.shelf import Shelf
from logitlab.ui.lessons.menu import author_of
from tests.driver import wait_until


def holds(data, point):
    return data.points.shape[1] == len(point) and bool((data.points == point).all(axis=1).any())


def missing(points, windows, folder):
    """Those that are in no window, lesson draft or file, and not under Open recent."""
    for data in _recoverable(windows, folder):
        if not (points := {point for point in points if not holds(data, point)}):
            break
    return points


def _recoverable(windows, folder):
    for window in windows:
        yield from (window.session.own_store.experiment.data, window.session.store.experiment.data)
        yield from _in_steps(author_of(window).steps)
    shelves = [window.findChild(Shelf) for window in windows]
    wait_until(lambda: not any(shelf.is_busy() for shelf in shelves))
    for entry in shelves[0].entries():
        yield from _in_file(entry.folder / "work.logitlab", None)
    for path in folder.glob("[!.]*.logitl*"):
        status = path.stat()
        yield from _in_file(path, (status.st_ino, status.st_mtime_ns, status.st_size))


def _in_steps(steps):
    return [step.scene_at(answered).experiment.data for step in steps for answered in (False, True)]


@lru_cache(200)
def _in_file(path, _version):
    return (
        _in_steps(load(path, is_draft=True).steps)
        if path.suffix == ".logitlesson"
        else [read_saved(path)[0].data]
    )
