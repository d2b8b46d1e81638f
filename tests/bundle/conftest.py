import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.bundle.outside import PATIENCE_SECONDS, ROOT, Running, built_archive

PROGRAM = {
    "linux": "LogitLab/LogitLab",
    "win32": "LogitLab/LogitLab.exe",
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
        self.program, self.work = folder / PROGRAM, work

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


@pytest.fixture(scope="session")
def archive():
    """Built now, unless dist/ holds one that is newer than all that goes into it."""
    folders = (ROOT / name for name in ("logitlab", "resources", "bundling"))
    sources = [path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc"]
    newest = max(
        path.stat().st_mtime for path in [*sources, ROOT / "logitlab.spec", ROOT / "constraints.txt"]
    )
    if not built_archive() or built_archive().stat().st_mtime < newest:
        subprocess.run([sys.executable, ROOT / "run.py", "bundle"], check=True)
    return built_archive()


@pytest.fixture(scope="session")
def read_only_folder(archive):
    """Not under pytest's folder, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as top:
        folder = Path(top, "机器学习 week 3 (100%)")
        folder.mkdir()
        if sys.platform == "win32":
            shutil.unpack_archive(archive, folder)
        else:
            unpack = (
                ["ditto", "-x", "-k", archive, "."] if sys.platform == "darwin" else ["tar", "xf", archive]
            )
            subprocess.run(unpack, cwd=folder, check=True)
            subprocess.run(["chmod", "-R", "a+rX,a-w", top], check=True)
        yield folder


@pytest.fixture
def app(read_only_folder):
    with tempfile.TemporaryDirectory(suffix=" 作业") as work:
        Path(work).chmod(0o777)
        yield Unpacked(read_only_folder, Path(work))
