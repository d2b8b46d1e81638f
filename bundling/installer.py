"""LogitLab-Setup-VERSION.exe, by NSIS, which runs on Windows and on Linux alike."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from bundling import DIST, HERE, ROOT, WINDOWS_APP

SETUP = "LogitLab-Setup-*.exe"


def make_installer() -> Path:
    """From the app, the icon and the definitions that logitlab.spec has left."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    if not (makensis := shutil.which("makensis") or shutil.which(usual)):
        sys.exit("The installer needs NSIS 3 (winget install NSIS.NSIS). --no-installer leaves it out.")
    for old in DIST.glob(SETUP):
        old.unlink()
    print("Making the installer", flush=True)
    folders = {"APP": WINDOWS_APP, "DIST": DIST, "WORK": ROOT / "build" / "windows" / "logitlab"}
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8", *(f"-D{name}={path}" for name, path in folders.items())]
    if sys.platform != "win32":  # NSIS for Windows has only 32-bit installers, which 64-bit Wine cannot run
        options.append("-XTarget amd64-unicode")
    if subprocess.call([makensis, *options, HERE / "windows" / "installer.nsi"]):
        sys.exit("The installer could not be made; the reason is above.")
    return next(DIST.glob(SETUP))
