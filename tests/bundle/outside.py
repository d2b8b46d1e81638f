"""LogitLab as another process, seen only through the X screen and worked only through xdotool."""

import os
import subprocess
import time
from pathlib import Path

import numpy as np
from PySide6.QtGui import QColor, QGuiApplication, QImage

from bundling import SYSTEM

ROOT = Path(__file__).resolve().parents[2]
IN_CANVAS = (120, 150, 760, 300)  # x, y, width and height in the window, well inside the first screen's plot
WHOLE_WINDOW = (0, 0, 1280, 720)
CARET_PIXELS = 60  # it blinks for ever
PATIENCE_SECONDS = 240
# Under Wine, Python cannot start if a stream is a file.
STREAMS = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}


def built_archive(system=SYSTEM):
    return next((ROOT / "dist").glob(f"LogitLab-*-{system}-*"), None)


def pixels_of(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(-1, image.width(), 4)[..., :3].astype(int)


def grab(x, y, width, height):
    return pixels_of(QGuiApplication.primaryScreen().grabWindow(0, x, y, width, height))


def shows_boundary(pixels):
    """Mostly shaded with the classes' colours, with some dark ink. An empty X screen is pure black."""
    brightest, darkest = pixels.max(axis=-1), pixels.min(axis=-1)
    return (brightest - darkest > 20).mean() > 0.4 and ((brightest > 0) & (brightest < 90)).any()


def share_changed(before, after):
    return (np.abs(after - before).max(axis=-1) > 15).mean()


class Running:
    """A context manager, which ends the process if it is still there."""

    def __init__(self, command, env, **options):
        env = env | {"DISPLAY": os.environ["DISPLAY"]}
        self.process = subprocess.Popen(command, env=env, **STREAMS, **options)
        self._output = b""
        os.set_blocking(self.process.stdout.fileno(), False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def output(self):
        self._output += self.process.stdout.read() or b""
        return self._output.decode(errors="replace")

    def wait_until(self, condition, what, poll=0.1):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := condition()):
            assert self.process.poll() is None, f"it ended before {what}:\n{self.output}"
            assert "Traceback" not in self.output, self.output
            assert time.monotonic() < deadline, f"no sign of {what}:\n{self.output}"
            time.sleep(poll)
        return found

    def windows(self, title):
        owner = ("--all", "--pid", self.process.pid)
        return _xdotool("search", "--onlyvisible", *owner, "--name", title, check=False).split()

    def wait_for_boundary(self):
        self.wait_to_see(lambda: shows_boundary(self.look()), "the boundary")

    def wait_for_colour(self, colour, pixels, what, part=WHOLE_WINDOW):
        rgb = QColor(colour).getRgb()[:3]
        self.wait_to_see(lambda: (self.look(part) == rgb).all(-1).sum() > pixels, what)

    def wait_to_see(self, shows, what):
        self.window = self.wait_until(lambda: self.windows("LogitLab"), "its window")[0]

        def is_there():
            geometry = _xdotool("getwindowgeometry", "--shell", self.window)  # it may move as it opens
            place = dict(line.split("=") for line in geometry.split())
            self.x, self.y = int(place["X"]), int(place["Y"])
            return shows()

        self.wait_until(is_there, what)
        _xdotool("windowfocus", "--sync", self.window)  # there is no window manager to do it

    def look(self, part=IN_CANVAS):
        x, y, width, height = part
        return grab(self.x + x, self.y + y, width, height)

    def look_when_still(self, part=IN_CANVAS):
        looks = [self.look(part)]

        def is_still():
            looks[:] = [*looks[-4:], self.look(part)]
            return len(looks) == 5 and all((look != looks[0]).any(-1).sum() <= CARET_PIXELS for look in looks)

        self.wait_until(is_still, "a still picture")
        return looks[-1]

    def click(self, x, y):
        """The pointer then leaves, so that its tag is not in the picture."""
        _xdotool("mousemove", self.x + x, self.y + y, "click", 1, "mousemove", self.x + 2, self.y + 300)

    def keys(self, *keys):
        _xdotool("key", *keys)

    def focus(self, title):
        dialog = self.wait_until(lambda: self.windows(title), f"the dialog “{title}”")[0]
        self.look_when_still(WHOLE_WINDOW)
        _xdotool("windowfocus", "--sync", dialog)

    def type_in_dialog(self, title, text):
        self.focus(title)
        self.keys("ctrl+a")
        _xdotool("type", text)
        self.keys("Return")
        self.wait_until(lambda: not self.windows(title), "the dialog's closing")
        _xdotool("windowfocus", "--sync", self.window)

    def quit(self):
        self.keys("ctrl+q")
        status = self.process.wait(PATIENCE_SECONDS)
        assert status == 0 and "Traceback" not in self.output, f"exit {status}:\n{self.output}"


def _xdotool(*arguments, check=True):
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=check,
        timeout=PATIENCE_SECONDS,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
    ).stdout
