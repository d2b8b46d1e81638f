"""From a move of the X server's pointer to the new boundary on its screen.

The window is in another process: this module, run with the window's width and height.
"""

import json
import os
import statistics
import subprocess
import sys
import time

import numpy as np
from PySide6.QtGui import QCursor

from logitlab.ui.app import application
from tests.benchmarks.windows import fresh_experiment, leftmost_point, window_on
from tests.bundle.outside import ROOT, Running, grab

PATCH = 16  # pixels a side. Watching more would slow the X server
REST_SECONDS, POLL_SECONDS = 0.04, 0.0002


def changed_pixels_seconds(width, height, scale, moves=30):
    """The median, for a window of this many device pixels."""
    command = [sys.executable, "-m", __name__, str(width // scale), str(height // scale)]
    with Running(command, os.environ | {"QT_SCALE_FACTOR": str(scale)}, cwd=ROOT) as window:
        window.wait_until(lambda: window.output.endswith("]\n"), "its places")
        (x, y), (across, down) = json.loads(window.output.splitlines()[-1])
        patch, times = (across - PATCH // 2, down - PATCH // 2, PATCH, PATCH), []
        subprocess.run(["xdotool", "mousemove", str(x), str(y), "mousedown", "1"], check=True)
        try:
            for move in range(moves):
                time.sleep(REST_SECONDS)
                before, began = grab(*patch), time.perf_counter()
                QCursor.setPos(across + scale * 60, down + scale * 120 * (-1) ** move)  # from side to side
                window.wait_until(lambda old=before: (grab(*patch) != old).any(), "the new fit", POLL_SECONDS)
                times.append(time.perf_counter() - began)
        finally:
            subprocess.run(["xdotool", "mouseup", "1"], check=True)
    return statistics.median(times)


def show_window(size):
    """Prints where a point is, and the place on the boundary that is nearest to the canvas's middle."""
    app = application()
    with window_on(fresh_experiment(200, 2, {"degree": 2}), size) as user:
        canvas, boundary = user.window.canvas, np.vstack(user.session.live.picture.boundary)
        offsets = canvas.area.to_pixels(boundary) - canvas.area.rect.center().toTuple()
        middle = canvas.area.to_point(*boundary[np.hypot(*offsets.T).argmin()])
        places = (canvas.mapToGlobal(each) for each in (leftmost_point(user), middle.toPoint()))
        print(json.dumps([(each * canvas.devicePixelRatioF()).toTuple() for each in places]), flush=True)
        app.exec()


if __name__ == "__main__":
    show_window(tuple(map(int, sys.argv[1:])))
