"""The Windows installer's whole life, on a machine of its own."""

import shutil
import time

import pytest

from bundling.identity import FILE_TYPES
from bundling.wine.prefix import new_windows
from logitlab import __version__
from tests.bundle.outside import PATIENCE_SECONDS
from tests.bundle.test_window import click_points_in
from tests.bundle.under_wine import FOLDER, Windows

pytestmark = pytest.mark.wine

ENTRY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\LogitLab"
CANNOT_WRITE, IS_RUNNING, FOLDER_IS_TAKEN = 5, 32, 183


@pytest.fixture(scope="module")
def machine(installer, qapp):
    with new_windows() as variables:
        yield Windows(variables)


@pytest.fixture(autouse=True)
def new_user(machine):
    shutil.rmtree(machine.user_folder, ignore_errors=True)


def traces(machine, root="HKCU"):
    """Of LogitLab, in the registry and the Start menu."""
    keys = (ENTRY, r"Software\Classes", "Environment")
    values = [f"{name}={text}" for key in keys for name, text in machine.registry(rf"{root}\{key}").items()]
    return [value for value in values if "logitlab" in value.lower()] + list(
        machine.drive.rglob("LogitLab.lnk")
    )


def set_path(machine, text):
    machine.run("reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", text, "/f")


def uninstall(machine, root="HKCU"):
    """It goes on in a copy of itself, which nothing waits for."""
    _, program, option = machine.registry(rf"{root}\{ENTRY}")["QuietUninstallString"].split('"')
    assert machine.run(program, option.strip()).returncode == 0
    deadline = time.monotonic() + PATIENCE_SECONDS
    while machine.registry(rf"{root}\{ENTRY}"):
        assert time.monotonic() < deadline


def test_it_installs_upgrades_and_leaves_only_the_users_work(machine, installer):
    folder, others = machine.path(FOLDER), r"%USERPROFILE%\bin;C:\工具"
    set_path(machine, others)
    assert machine.install(installer, folder=FOLDER) == 0
    entry = machine.registry(rf"HKCU\{ENTRY}")
    assert (entry["DisplayVersion"], entry["InstallLocation"]) == (__version__, FOLDER)
    assert {rf"{suffix}\@" for suffix in FILE_TYPES} <= machine.registry(r"HKCU\Software\Classes").keys()
    assert not machine.registry(rf"HKLM\{ENTRY}")  # which would take an administrator

    stale, work = folder / "_internal/of an older version.dll", folder / "作业.logitlab"
    stale.touch()
    assert (
        machine.run(rf"{FOLDER}\LogitLab.com", "export", "moons", "-o", rf"{FOLDER}\作业.logitlab").returncode
        == 0
    )
    with machine.open(rf"{FOLDER}\LogitLab.exe") as window:
        click_points_in(window)
        window.wait_until(lambda: any(machine.user_folder.rglob("*.logitlab")), "the autosave")
        assert machine.install(installer) == IS_RUNNING
        assert stale.exists() and window.process.poll() is None

    assert machine.install(installer) == 0
    assert not stale.exists()
    assert machine.run("cmd", "/c", "logitlab", "--version").stdout == f"LogitLab {__version__}\n"
    assert machine.registry(r"HKCU\Environment")["Path"] == f"{others};{FOLDER}"

    uninstall(machine)
    assert list(folder.iterdir()) == [work] and any(machine.user_folder.rglob("*.logitlab"))
    assert traces(machine) == [] and machine.registry(r"HKCU\Environment")["Path"] == others


def test_it_installs_for_all_users(machine, installer):
    assert machine.install(installer, "/AllUsers") == 0
    assert (machine.drive / "Program Files/LogitLab/LogitLab.exe").exists()
    assert [path.relative_to(machine.drive).parts[0] for path in traces(machine)] == ["ProgramData"]
    assert machine.registry(r"HKLM\Software\Classes\.logitwork")
    uninstall(machine, "HKLM")
    assert not (machine.drive / "Program Files/LogitLab").exists() and traces(machine, "HKLM") == []


def test_the_start_menu_leads_to_it_and_a_long_path_is_left_whole(machine, installer):
    """In the usual folder, since Wine's shortcuts cannot hold Chinese."""
    long = ";".join(rf"C:\tools\number {each}" for each in range(500))
    set_path(machine, long)
    assert machine.install(installer) == 0
    program = rf"C:\users\{machine.home.name}\AppData\Local\Programs\LogitLab\LogitLab.exe"
    shortcut = machine.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/LogitLab.lnk"
    assert machine.path(program).exists() and program.encode() in shortcut.read_bytes()
    uninstall(machine)
    assert machine.registry(r"HKCU\Environment")["Path"] == long


def test_another_programs_folder_is_refused(machine, installer):
    (theirs := machine.path(r"C:\Other\_internal")).mkdir(parents=True)
    (theirs / "theirs.dll").touch()
    assert machine.install(installer, folder=r"C:\Other") == FOLDER_IS_TAKEN
    assert [path.name for path in theirs.parent.rglob("*")] == ["_internal", "theirs.dll"]


def test_a_drive_that_is_not_there_is_refused(machine, installer):
    assert machine.install(installer, folder=r"Q:\LogitLab") == CANNOT_WRITE
    assert not machine.registry(rf"HKCU\{ENTRY}")
