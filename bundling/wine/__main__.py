"""Takes `bundle` or `test`, and then their arguments."""

import os
import subprocess
import sys

from bundling import announce
from bundling.installer import make_installer
from bundling.wine import pythons
from bundling.wine.prefix import new_windows, run_python, windows_path

_SCREEN = "-screen 0 2560x1600x24 -dpi 96 -nolisten tcp -noreset"
_WINES_WARNINGS = "-o qt_log_ignore=^EnableNonClientDpiScaling|PerMonitorVersion2"
# Or Wine would wait two seconds for a window manager whenever a dialog closes.
_UNMANAGED = ["wine", "reg", "add", r"HKCU\Software\Wine\X11 Driver", "/v", "Managed", "/d", "N", "/f"]


def bundle(arguments: list[str]) -> int:
    python = pythons.with_logitlab("bundle")
    with new_windows() as variables:
        failure = run_python(python, ["-m", "bundling", "--no-installer", *arguments], variables)
    if not failure and not arguments:
        announce(make_installer())  # with Linux's NSIS
    return failure


def test(arguments: list[str]) -> int:
    python, poppler = pythons.with_logitlab("test"), pythons.poppler()
    options = {
        "LOGITLAB_OLD_ENVIRONMENT": windows_path(pythons.old()),
        "PYTEST_ADDOPTS": _WINES_WARNINGS,  # also for a pytest that a test starts
    }
    with new_windows() as variables:
        subprocess.run(_UNMANAGED, env=os.environ | variables, stdout=subprocess.DEVNULL, check=True)
        return run_python(python, ["-m", "pytest", *arguments], variables | options, poppler)


if __name__ == "__main__":
    if "LOGITLAB_ON_XVFB" not in os.environ:  # so that nothing appears on the desktop
        again = ["xvfb-run", "--auto-servernum", f"--server-args={_SCREEN}", *sys.orig_argv]
        os.execvpe(again[0], again, os.environ | {"LOGITLAB_ON_XVFB": "1", "WAYLAND_DISPLAY": ""})
    sys.exit({"bundle": bundle, "test": test}[sys.argv[1]](sys.argv[2:]))
