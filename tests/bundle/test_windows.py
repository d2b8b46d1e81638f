"""What only Windows has: two programs, and the libraries that they bring."""

import json
import os
import re
import shutil
import struct
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from bundling.identity import FILE_TYPES
from bundling.wine import gaps
from bundling.wine.prefix import windows_path
from logitlab import __version__
from logitlab.ui.theme import LIGHT
from tests.bundle.outside import PATIENCE_SECONDS, ROOT, STREAMS
from tests.bundle.under_wine import FOLDER

pytestmark = pytest.mark.wine

WINDOWED, WITH_CONSOLE = 2, 3
# Wine has a C++ runtime of its own, so running there would not show that ours is missing.
IN_WINDOWS_10 = re.compile(
    r"(api-ms-win-.*|\w+32|authz|bcrypt\w*|d3d\d+|dwmapi|dwrite|dxgi|icuuc|iphlpapi|mpr|mscms|ntdll|rpcrt4"
    r"|setupapi|shlwapi|uiautomationcore|userenv|uxtheme|version|winmm)\.dll"
)


@pytest.fixture
def folder(windows):
    return windows.path(FOLDER)


def contents(folder):
    return {path.relative_to(folder): path.stat().st_size for path in folder.rglob("*") if path.is_file()}


def libraries(folder):
    return [path for path in folder.rglob("*") if path.suffix.lower() in (".dll", ".pyd", ".exe", ".com")]


def test_the_installer_is_small_and_holds_what_the_zip_does(installer, folder, read_only_folder):
    assert installer.stat().st_size <= 70e6
    installed, zipped = contents(folder), contents(read_only_folder / "LogitLab")
    assert zipped.items() <= installed.items()
    assert [path.name for path in installed.keys() - zipped.keys()] == ["Uninstall-LogitLab.exe"]


def test_each_program_has_our_icon_and_version(installer, folder):
    icon = (ROOT / "build/windows/logitlab/icon.ico").read_bytes()
    for program in (installer, folder / "LogitLab.exe", folder / "LogitLab.com"):
        code = program.read_bytes()
        assert icon[-1000:] in code
        assert re.search(
            rf"ProductVersion\0+{__version__}\0", code[:2_000_000].decode("utf-16-le", "replace")
        )


def test_no_program_asks_for_an_administrator(installer, folder):
    """Wine's user is one, so only the manifests can show this."""
    for program in (installer, *folder.glob("*.exe"), folder / "LogitLab.com"):
        assert re.findall(rb'ExecutionLevel level="(\w+)"', program.read_bytes()) == [b"asInvoker"], program


def test_nothing_of_wines_is_in_it(folder):
    stand_ins = {path.name for path in gaps.libraries()}
    for path in libraries(folder):
        assert path.name.lower() not in stand_ins and not path.name.startswith("api-ms-win-")
        assert not re.search(rb"Wine (builtin|placeholder) DLL", path.read_bytes()[:200]), path


def test_it_brings_every_library_that_windows_lacks(folder):
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", *libraries(folder)], text=True)
    needed = set(re.findall(r"dll name: (\S+)", listing.lower()))
    brought = {path.name.lower() for path in libraries(folder)}
    assert "vcruntime140.dll" in needed
    assert [name for name in needed - brought if not IN_WINDOWS_10.fullmatch(name)] == []


def test_the_licences_of_its_libraries_are_there(folder):
    text = (folder / "LICENCES.txt").read_text("utf-8")
    for name in (
        "bzip2",
        "libexpat",
        "libffi",
        "liblzma",
        "libzlib",
        "The Microsoft Visual C++ runtime",
        "NSIS",
    ):
        assert f"=\n{name}" in text, name


def test_only_the_command_has_a_console(folder):
    def subsystem(name):
        code = (folder / name).read_bytes()
        return struct.unpack_from("<H", code, struct.unpack_from("<I", code, 60)[0] + 92)[0]

    assert (subsystem("LogitLab.exe"), subsystem("LogitLab.com")) == (WINDOWED, WITH_CONSOLE)


def test_cmd_finds_the_command_and_waits_for_it(app):
    lines = [
        "logitlab fit iris --json > fit.json",
        "type fit.json",
        "logitlab fit nothing",
        "exit %errorlevel%",
    ]
    (app.work / "fit.bat").write_text("".join(f"@{line}\r\n" for line in lines))
    ran = app.windows.run("cmd", "/c", "fit.bat", cwd=app.work)
    assert json.loads(ran.stdout)["rows"] == 150
    assert ran.returncode == 2 and "“nothing”" in ran.stderr


def test_a_console_shows_chinese(app):
    ours, its = os.openpty()  # which Wine makes a console of
    command, streams = ["wine", "cmd", "/c", "logitlab", "fit", "没有.csv"], dict.fromkeys(STREAMS, its)
    subprocess.run(command, env=app.windows.variables, timeout=PATIENCE_SECONDS, **streams)
    os.close(its)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as console:
        while more := console.read(1000):
            shown += more
    assert "“没有.csv”" in re.sub(r"\x1b\[[\d;?]*\w|\s", "", shown.decode())


def double_click(app, file):
    """By its registered command, since Wine 8 does not itself follow a user's file types."""
    path = Path(shutil.copy(ROOT / "tests" / file, app.work))
    classes = app.windows.registry(r"HKCU\Software\Classes")
    kind = classes[rf"{path.suffix}\@"]
    assert (kind, classes[rf"{kind}\@"]) == FILE_TYPES[path.suffix]
    command = re.findall('"(.*?)"', classes[rf"{kind}\shell\open\command\@"])
    return app.windows.open(*(windows_path(path) if word == "%1" else word for word in command))


def test_a_double_click_opens_an_experiment(app):
    with double_click(app, "experiment/fixtures/format-2.logitlab") as window:
        window.wait_until(lambda: window.windows("^format-2.*LogitLab"), "the file's name")


def test_a_double_click_opens_a_lesson(app):
    with double_click(app, "lessons/fixtures/format-3.logitlesson") as window:
        window.wait_for_colour(LIGHT.accent, 1_000, "the lesson's button", part=(0, 60, 950, 100))


def test_a_double_click_opens_a_hand_in(app):
    with double_click(app, "lessons/fixtures/format-1.logitwork") as window:
        window.wait_until(lambda: window.windows("Bending the boundary"), "the request for its lesson")
