"""A screen for the real window: on Linux a private Xvfb, so that nothing appears on the desktop."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile

_SIZE = os.environ.get("LOGITLAB_SCREEN", "2560x1600")
_FOLDERS = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR")


def user_in(folder):
    """The environment's variables by which another process keeps the user's things inside this folder."""
    return {"XDG_DATA_HOME" if sys.platform == "linux" else "LOGITLAB_USER_FOLDER": str(folder)}


def use_private_display(size=_SIZE):
    """Call it before the application is made. It also keeps the user's own settings out of reach."""
    home = tempfile.mkdtemp(prefix="logitlab-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    os.environ.update(dict.fromkeys(_FOLDERS, home))
    if sys.platform != "linux":
        os.environ.update(user_in(home))
        return
    server = subprocess.Popen(
        [
            "Xvfb",
            "-displayfd",
            "1",
            "-screen",
            "0",
            f"{size}x24",
            "-dpi",
            "96",
            "-nolisten",
            "tcp",
            "-noreset",
        ],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    with server.stdout:
        os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", QT_QPA_PLATFORM="xcb")
    atexit.register(_stop, server)


def _stop(server):
    widgets = sys.modules.get("PySide6.QtWidgets")
    if widgets and (application := widgets.QApplication.instance()):
        application.shutdown()  # Qt ends the process with an error if its display goes first
    server.terminate()
    server.wait()
