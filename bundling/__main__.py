"""Build the app in dist/, and pack what is handed out."""

import argparse
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from bundling import DIST, HERE, ROOT, SYSTEM, WINDOWS_APP, announce
from bundling.installer import make_installer
from logitlab import __version__
from logitlab.resources import resource

APP = WINDOWS_APP if SYSTEM == "windows" else DIST / "LogitLab"


def pack() -> Path:
    name = f"LogitLab-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    if sys.platform == "darwin":
        archive = DIST / f"{name}.zip"  # by ditto, since the app breaks without its links
        subprocess.run(["ditto", "-c", "-k", "--keepParent", DIST / "LogitLab.app", archive], check=True)
        return archive
    shutil.copy(APP / "_internal" / "LICENCES.txt", APP)
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(DIST / name), "zip", APP.parent, APP.name))
    for extra in (HERE / "linux").iterdir():
        shutil.copy(extra, APP)
    shutil.copy(resource("app-icon.svg"), APP / "logitlab.svg")
    archive = DIST / f"{name}.tar.xz"
    with tarfile.open(archive, "w:xz", preset=2) as tar:
        tar.add(APP, APP.name, filter=_for_anyone)
    return archive


def _for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """Whoever built it, and with whatever umask."""
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def main() -> int:
    parser = argparse.ArgumentParser("python run.py bundle", description=__doc__)
    parser.add_argument("--no-installer", action="store_true", help="on Windows, make only the zip")
    options = parser.parse_args()
    for old in DIST.glob(f"LogitLab-*-{SYSTEM}-*"):
        old.unlink()
    print("Building the app", flush=True)
    build = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    places = [f"--distpath={APP.parent}", f"--workpath={ROOT / 'build' / SYSTEM}"]
    if failure := subprocess.call([*build, *places, "logitlab.spec"], cwd=ROOT):
        return failure
    print("Packing it", flush=True)
    announce(pack())
    if sys.platform == "win32" and not options.no_installer:
        announce(make_installer())
    return 0


if __name__ == "__main__":
    sys.exit(main())
