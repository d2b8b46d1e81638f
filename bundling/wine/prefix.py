"""One Windows machine, which Wine keeps in a folder that it calls a prefix."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from bundling.wine import gaps

_DISABLED = "mscoree,mshtml,winemenubuilder.exe,winedbg.exe"  # no downloads, Linux menus or crash dialogs


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def new_windows() -> Iterator[dict[str, str]]:
    """The variables with which `wine` runs a program there. On leaving, it ends with all its programs."""
    libraries = gaps.libraries()
    with TemporaryDirectory(prefix="logitlab-wine-") as prefix:
        variables = {
            "WINEPREFIX": prefix,
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": f"{gaps.OVERRIDDEN}=n,b;{_DISABLED}=d",
            "LC_ALL": "C.UTF-8",  # for the names of files
        }
        # Without our streams, which Wine's services would hold open.
        call = partial(
            subprocess.run, env=os.environ | variables, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL
        )
        try:
            call(["wine", "winecfg", "-v", "win10"], check=True)
            call(["wineserver", "--wait"], check=True)
            for library in libraries:
                (target := Path(prefix, "drive_c/windows/system32", library.name)).unlink(missing_ok=True)
                shutil.copy(library, target)
            gaps.hide_monitors_key(Path(prefix))
            call(["wineserver", "--persistent"], check=True)
            call(["wine", "wineboot"], check=True)
            yield variables
        finally:
            call(["wineserver", "--kill"])
            call(["wineserver", "--wait"])


def run_python(python: Path, arguments: list[str], variables: dict[str, str], *on_the_path: Path) -> int:
    """Its output comes through a pipe, because under Wine it cannot start if a stream is a file."""
    path = ";".join(map(windows_path, (python / "Library/bin", *on_the_path)))
    libraries = {"WINEPATH": path, "PYTHONIOENCODING": "utf-8"}
    with subprocess.Popen(
        ["wine", python / "python.exe", *arguments],
        env=os.environ | variables | libraries,
        stdin=DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        while output := os.read(process.stdout.fileno(), 65536):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode
