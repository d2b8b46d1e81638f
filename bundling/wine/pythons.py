"""Python for Windows, from conda-forge, with the project's packages at their pinned versions."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

from bundling import ROOT
from bundling.wine import HOME

VERSION = "3.11"


def conda_packages(folder: Path, *specs: str) -> Path:
    import rattler  # only .venv-wine has it

    async def fetch() -> None:
        gateway = rattler.Gateway(cache_dir=HOME / "cache")
        found = await rattler.solve(["conda-forge"], specs, gateway, platforms=["win-64", "noarch"])
        windows = rattler.Subdir("win-64")
        await rattler.install(found, folder, HOME / "cache", platform=windows, show_progress=False)

    shutil.rmtree(folder, ignore_errors=True)
    asyncio.run(fetch())
    return folder


def with_logitlab(extra: str) -> Path:
    """One for each extra, or the tests' libraries would be bundled too."""
    folder = _python(extra, "constraints.txt", "--requirements", "pyproject.toml", "--extra", extra)
    # Relative, so that no name of the checkout's has to survive Windows' encoding.
    checkout = Path(*[".."] * len((folder / "Lib/site-packages").relative_to(ROOT).parts))
    (folder / "Lib/site-packages/logitlab.pth").write_text(f"{checkout}\n{checkout / 'resources'}\n")
    return folder


def old() -> Path:
    """As `old_environment` in run.py."""
    return _python("old", "constraints-old.txt", "scikit-learn", "matplotlib")


def poppler() -> Path:
    """Its folder of programs, with which the tests read PDFs."""
    folder = HOME / "poppler"
    if not folder.exists():
        conda_packages(HOME / "unfinished", "poppler").rename(folder)
    return folder / "Library/bin"


def _python(name: str, constraints: str, *requirements: str) -> Path:
    folder = HOME / name
    stamp = folder / "installed.txt"
    wanted = "".join((ROOT / file).read_text("utf-8") for file in (constraints, "pyproject.toml"))
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return folder
    print(f"Installing Python for Windows into {folder}", file=sys.stderr, flush=True)
    conda_packages(folder, f"python={VERSION}")
    # pip would choose the dependencies of the system that it runs on.
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--only-binary", ":all:"]
    windows = ["--python", sys.executable, "--python-platform", "windows", "--python-version", VERSION]
    place = ["--target", str(folder / "Lib/site-packages"), "--link-mode", "copy"]
    subprocess.run(
        [*install, *windows, *place, "--constraints", constraints, *requirements], cwd=ROOT, check=True
    )
    stamp.write_text(wanted, "utf-8")
    return folder
