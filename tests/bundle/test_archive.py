"""What is handed out."""

import configparser
import re
import shlex
import sys

import pytest

from bundling.identity import FILE_TYPES
from logitlab import __version__
from logitlab.languages import known_languages

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only the Linux archive has a .desktop file")


def test_its_name_and_size(archive):
    assert archive.name.startswith(f"LogitLab-{__version__}-")
    assert archive.stat().st_size <= 130e6


def test_the_licences_are_there(read_only_folder):
    text = next(read_only_folder.rglob("LICENCES.txt")).read_text("utf-8")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text and "SIL OPEN FONT LICENSE" in text.upper()
    for name in (
        "Qt and PySide6",
        "Python",
        "numpy",
        "scipy",
        "scikit-learn",
        "pyqtgraph",
        "chardet",
        "pillow",
    ):
        assert re.search(rf"^=+\n{name} \d", text, re.MULTILINE), name


def test_the_manual_is_there(read_only_folder):
    assert next(read_only_folder.rglob("logitlab_resources/manual/images/first-screen.png")).is_file()


def test_it_holds_only_the_translations_that_it_uses(read_only_folder):
    def names(pattern):
        return {path.stem for path in read_only_folder.rglob(pattern)}

    assert names("*.mo") == set(known_languages()[1:]) and not names("*.po") | names("*.pot")
    assert {"qtbase_ko", "qtbase_zh_CN"} <= names("*.qm")
    assert {name.split("_")[1] for name in names("*.qm")} <= {code[:2] for code in names("*.mo")}
    assert "\nbabel " not in next(read_only_folder.rglob("LICENCES.txt")).read_text("utf-8")


def command_in(desktop_file, **fields):
    """As the Desktop Entry Specification reads it."""
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(desktop_file, "utf-8")
    line = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")
    words = [word.replace("\\$", "$") for word in shlex.split(line)]
    return [re.sub("%(.)", lambda field: (fields | {"%": "%"})[field[1]], word) for word in words]


@on_linux
@pytest.mark.native
def test_the_desktop_file_starts_the_program_beside_it(app):
    desktop_file = app.program.with_name("logitlab.desktop")
    program, *arguments = command_in(desktop_file, k=str(desktop_file), f="--version")
    assert app.run(*arguments, program=program, PATH="/usr/bin:/bin").stdout == f"LogitLab {__version__}\n"


@on_linux
@pytest.mark.native
def test_a_user_can_add_it_to_the_menu(app):
    for _ in range(2):
        added = app.run(
            program=app.program.with_name("add-to-menu.sh"), HOME=str(app.work), PATH="/usr/bin:/bin"
        )
        assert added.returncode == 0, added.stderr
    data = app.work / ".local/share"
    program, *arguments = command_in(data / "applications/logitlab.desktop", f="--version")
    assert app.run(*arguments, program=program).stdout == f"LogitLab {__version__}\n"
    types, entry = (
        (data / name).read_text() for name in ("mime/packages/logitlab.xml", "applications/logitlab.desktop")
    )
    kinds = dict(re.findall(r'<mime-type type="(.*?)">.*?"\*(\.\w+)"', types, re.DOTALL))
    assert set(kinds.values()) == set(FILE_TYPES) and all(f"{kind};" in entry for kind in kinds)
    assert (data / "icons/hicolor/scalable/apps/logitlab.svg").read_text().startswith("<svg")
