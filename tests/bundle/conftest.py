import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from bundling import SYSTEM
from bundling.wine.prefix import new_windows
from logitlab import __version__
from tests.bundle.outside import PATIENCE_SECONDS, ROOT, Running, built_archive
from tests.bundle.under_wine import FOLDER, Installed, Windows

PROGRAM = {
    "linux": "LogitLab/LogitLab",
    "win32": "LogitLab/LogitLab.com",
    "darwin": "LogitLab.app/Contents/MacOS/LogitLab",
}[sys.platform]
# Root writes to read-only folders, and may read a Python that the app's user could not.
AS_A_USER = (
    {"user": 65534, "group": 65534, "extra_groups": []}
    if sys.platform == "linux" and not os.geteuid()
    else {}
)
EMPTY_ENVIRONMENT = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}


class Unpacked:
    def __init__(self, folder, work):
        self.program, self.work, self.home = folder / PROGRAM, work, work
        self.user_folder = work / ".local/share/LogitLab"  # if HOME is `home`

    def run(self, *arguments, program=None, **env):
        return subprocess.run(
            [program or self.program, *arguments],
            env=EMPTY_ENVIRONMENT | env,
            cwd=self.work,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            **AS_A_USER,
        )

    def open(self, *arguments, program=None, **env):
        return Running([program or self.program, *arguments], env, cwd=self.work, **AS_A_USER)


def pytest_addoption(parser):
    parser.addoption("--wine", action="store_true", help="test the Windows app, as its installer leaves it")


def pytest_configure(config):
    config.addinivalue_line("markers", "wine: runs only with --wine")
    config.addinivalue_line("markers", "native: runs only without --wine")


def pytest_collection_modifyitems(config, items):
    other = "native" if config.getoption("wine") else "wine"
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.fixture(scope="session")
def archive(pytestconfig):
    """Built now, unless dist/ holds one that is newer than all that goes into it."""
    system, options = ("windows", ["--windows"]) if pytestconfig.getoption("wine") else (SYSTEM, [])
    folders = (ROOT / name for name in ("logitlab", "resources", "bundling"))
    sources = [path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc"]
    newest = max(
        path.stat().st_mtime for path in [*sources, ROOT / "logitlab.spec", ROOT / "constraints.txt"]
    )
    if not built_archive(system) or built_archive(system).stat().st_mtime < newest:
        subprocess.run([sys.executable, ROOT / "run.py", "bundle", *options], check=True)
    return built_archive(system)


@pytest.fixture(scope="session")
def installer(archive):
    return archive.with_name(f"LogitLab-Setup-{__version__}.exe")


@pytest.fixture(scope="session")
def windows(installer, qapp):
    """A new machine, with nothing of the one that built the app."""
    with new_windows() as variables:
        machine = Windows(variables)
        assert machine.install(installer, folder=FOLDER) == 0
        yield machine


@pytest.fixture(scope="session")
def read_only_folder(archive):
    """Not under pytest's folder, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as top:
        folder = Path(top, "机器学习 week 3 (100%)")
        folder.mkdir()
        if "-windows-" in archive.name:
            shutil.unpack_archive(archive, folder)
        else:
            unpack = (
                ["ditto", "-x", "-k", archive, "."] if sys.platform == "darwin" else ["tar", "xf", archive]
            )
            subprocess.run(unpack, cwd=folder, check=True)
            subprocess.run(["chmod", "-R", "a+rX,a-w", top], check=True)
        yield folder


@pytest.fixture
def app(request):
    with tempfile.TemporaryDirectory(suffix=" 作业") as work:
        Path(work).chmod(0o777)
        if request.config.getoption("wine"):
            yield Installed(request.getfixturevalue("windows"), Path(work))
        else:
            yield Unpacked(request.getfixturevalue("read_only_folder"), Path(work))
