"""Run LogitLab from a checkout. The first use sets up what it needs in .venv.

python run.py [ARGUMENTS]         open the app, with the arguments of `logitlab`
python run.py test [ARGUMENTS]    run the tests, with the arguments of pytest
python run.py lowest [ARGUMENTS]  the same, with the lowest versions that pyproject.toml allows
python run.py check               check style, types and the direction of imports
python run.py languages [CODE]    bring the translations into step with the code, or begin a new one
python run.py bundle              build the double-click app and its archive in dist/

On Linux, `test --windows` and `bundle --windows` do the same for Windows, under Wine.
"""

from __future__ import annotations

import ctypes
import os
import platform
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent

# What must be there (a library, a program or a file), and the Debian package that has it.
FOR_QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FOR_BUNDLE = {"objdump": "binutils"}
FOR_TESTS = {
    "Xvfb": "xvfb",
    "xdotool": "xdotool",
    "git": "git",
    "pdftoppm": "poppler-utils",
    "rsvg-convert": "librsvg2-bin",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc": "fonts-noto-cjk",
}
FOR_WINE = {
    "wine": "wine",
    "/usr/lib/wine/wine64": "wine64",
    "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "makensis": "nsis",
    "Xvfb": "xvfb",
    "xauth": "xauth",
}
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Its output goes to standard error, so that `run.py fit --json` prints only JSON."""
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def is_present(need: str) -> bool:
    if ".so." not in need:
        return Path(need).is_file() if "/" in need else shutil.which(need) is not None
    try:
        ctypes.CDLL(need)
    except OSError:
        return False
    return True


def install_system_packages(needs: dict[str, str]) -> None:
    if sys.platform == "linux":
        missing = [package for need, package in needs.items() if not is_present(need)]
        missing += [] if find_spec("ensurepip") else ["python3-venv"]
        if missing and shutil.which("apt-get"):
            apt_install(missing, as_root=os.geteuid() == 0)
        elif missing:
            say(f"if this fails, install your system's equivalents of Debian's {', '.join(missing)}")


def apt_install(packages: list[str], as_root: bool) -> None:
    say(f"installing system packages with {'' if as_root else 'sudo '}apt-get: {', '.join(packages)}")
    apt = [*([] if as_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if shutil.which(apt[0]):
        succeeds(*apt, "update")  # one dead source fails this, and the rest may still do
        if succeeds(*apt, "install", "-y", "--no-install-recommends", *packages):
            return
    sys.exit(
        f"run.py: could not install them. As an administrator, run: apt-get install {' '.join(packages)}"
    )


def virtual_environment(folder: Path, purpose: str, wanted: str, *installs: list[str]) -> Path:
    """Its folder of programs. pip runs, once for each list of arguments, whenever `wanted` is new."""
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    stamp = folder / f"installed-{purpose}.txt"
    if not all(shutil.which(program, path=programs) for program in ("python", "pip")):
        say(f"making {folder}")
        if not succeeds(sys.executable, "-m", "venv", "--clear", folder):
            sys.exit("run.py: could not make a virtual environment; the reason is above.")
    if not stamp.exists() or stamp.read_text("utf-8") != wanted:
        say(f"installing packages into {folder}")
        if not all(
            succeeds(programs / "python", "-m", "pip", "install", "--quiet", *each) for each in installs
        ):
            sys.exit("run.py: could not install the Python packages; the reason is above.")
        stamp.write_text(wanted, "utf-8")
    return programs


def project() -> dict[str, Any]:
    import tomllib  # here, so that an old Python gets as far as being told so

    return dict(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"])


def environment(name: str, extra: str = "") -> Path:
    """LogitLab at the pinned versions."""
    wanted = f"{ROOT}\n{project()}\n{(ROOT / 'constraints.txt').read_text('utf-8')}"
    pinned = ["--constraint", "constraints.txt"]
    itself = [*pinned, "--no-build-isolation", "-e", f".[{extra}]" if extra else "."]
    return virtual_environment(
        ROOT / name, extra or "app", wanted, [*pinned, "hatchling", "editables"], itself
    )


def old_environment() -> Path:
    """An old scikit-learn and matplotlib without LogitLab, in which the tests run exported scripts."""
    if ready := os.environ.get("LOGITLAB_OLD_ENVIRONMENT"):  # under Wine, where .venv-old is Linux's
        return Path(ready)
    wanted = (ROOT / "constraints-old.txt").read_text("utf-8")
    pinned = ["--constraint", "constraints-old.txt", "--only-binary", ":all:"]
    return virtual_environment(ROOT / ".venv-old", "old", wanted, [*pinned, "scikit-learn", "matplotlib"])


def wine_environment() -> Path:
    """Only what bundling/wine needs, which keeps its Pythons for Windows in here too."""
    tools = project()["optional-dependencies"]["wine"]
    wanted = f"{tools}\n{(ROOT / 'constraints.txt').read_text('utf-8')}"
    return virtual_environment(
        ROOT / ".venv-wine", "wine", wanted, ["--constraint", "constraints.txt", *tools]
    )


def lowest_pins() -> list[str]:
    """Each dependency at its floor, and all else as in constraints.txt."""
    floors = [requirement.replace(">=", "==") for requirement in project()["dependencies"]]
    lowered = {re.sub("[-_]|==.*", "", floor.lower()) for floor in floors} | {
        "shiboken6"
    }  # PySide6 pins that
    pins = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    return floors + [pin for pin in pins if re.sub("[-_]|==.*", "", pin.lower()) not in lowered]


def lowest_environment() -> Path:
    pins, file = "\n".join(lowest_pins()), ROOT / "build" / "constraints-lowest.txt"
    file.parent.mkdir(exist_ok=True)
    file.write_text(pins, "utf-8")
    itself = ["--constraint", str(file), "-e", ".[test]"]
    return virtual_environment(ROOT / ".venv-lowest", "test", f"{ROOT}\n{project()}\n{pins}", itself)


def become(*command: str | Path) -> int:
    """Where the system can, the command replaces this process, so that signals reach it."""
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


def under_wine(arguments: list[str]) -> int:
    if sys.platform != "linux" or platform.machine() != "x86_64":
        sys.exit("run.py: --windows needs Windows itself, or Linux on x86-64.")
    install_system_packages(FOR_WINE | (FOR_TESTS if arguments[0] == "test" else {}))
    os.chdir(ROOT)
    return become(wine_environment() / "python", "-m", "bundling.wine", *arguments)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may be asked to run this file)
        sys.exit(f"run.py: LogitLab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    job = arguments[0] if arguments else ""
    if job in ("test", "bundle") and "--windows" in arguments:
        arguments = [argument for argument in arguments if argument != "--windows"]
        if sys.platform != "win32":
            return under_wine(arguments)
    if job == "check":
        install_system_packages({})
        programs = environment(".venv", "test")
        passed = [succeeds(programs / tool, *options) for tool, *options in CHECKS]
        return 0 if all(passed) else 1
    if job in ("test", "lowest"):
        install_system_packages(FOR_QT | FOR_TESTS)
        os.chdir(ROOT)
        old_environment()  # here, so that tests in parallel do not each make it
        programs = environment(".venv", "test") if job == "test" else lowest_environment()
        return become(programs / "python", "-m", "pytest", *arguments[1:])
    if job == "languages":
        install_system_packages({})
        os.chdir(ROOT)
        return become(environment(".venv", "test") / "python", "-m", "tests.catalogues", *arguments[1:])
    if job == "bundle":
        install_system_packages(FOR_QT | FOR_BUNDLE)
        os.chdir(ROOT)
        # An environment of its own, or the tests' libraries would be bundled too.
        return become(environment(".venv-bundle", "bundle") / "python", "-m", "bundling", *arguments[1:])
    install_system_packages({} if job in ("fit", "--help", "--version") else FOR_QT)
    return become(environment(".venv") / "python", "-P", "-m", "logitlab", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
