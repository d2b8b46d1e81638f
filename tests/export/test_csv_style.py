"""CSV for a spreadsheet that uses decimal commas."""

import csv
import sys

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QComboBox, QFileDialog

from logitlab.cli import main
from logitlab.csv_style import DECIMAL_COMMA, PLAIN, CsvStyle
from logitlab.ui import region
from tests.driver import pause


def cells(path, separator):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def with_comma(cell):
    try:
        float(cell)
    except ValueError:
        return cell
    return cell.replace(".", ",")


@pytest.mark.parametrize("options", [[], ["--table"]])
def test_only_separators_and_the_numbers_marks_differ(tmp_path, options):
    (table := tmp_path / "own.csv").write_text("v. 1;a,y\n1.5,no\n2.25,yes\n3.5,no\n4,yes\n5,yes\n")
    command = ["export", str(table), "--penalty", "none", *options, "-o"]
    assert main([*command, str(plain := tmp_path / "plain.csv")]) == 0
    assert main([*command, str(local := tmp_path / "local.csv"), "--decimal-comma"]) == 0
    assert cells(local, ";") == [list(map(with_comma, row)) for row in cells(plain, ",")] != cells(plain, ",")
    assert any("v. 1;a" in row for row in cells(local, ";"))


def test_the_option_is_only_for_csv(tmp_path, capsys):
    assert main(["export", "iris", "--decimal-comma", "-o", str(tmp_path / "model.py")]) == 2
    assert "must end in .csv" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("locale", "choice", "kinds", "style"),
    [("en_US", 0, 1, PLAIN), ("de_DE", 0, 2, DECIMAL_COMMA), ("fr_FR", 1, 2, PLAIN)],
)
def test_the_window_follows_the_region(user, tmp_path, monkeypatch, locale, choice, kinds, style):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(locale))
    user.command("export-csv")
    pause(0)
    box = user.window.findChild(QFileDialog).findChild(QComboBox, "fileTypeCombo")
    assert box.count() == kinds and box.currentIndex() == 0
    box.setCurrentIndex(choice)
    user.answer_file_dialog(path := tmp_path / "points.csv")
    user.settle()
    written = [row[0] for row in cells(path, style.separator)[1:]]
    assert written == [repr(x).replace(".", style.mark) for x in user.experiment.data.points[:, 0].tolist()]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a list separator")
def test_windows_list_separator_is_followed(monkeypatch):
    import winreg

    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key:
        separator = winreg.QueryValueEx(key, "sList")[0]
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("de_CH"))
    assert region.local_csv_style() == CsvStyle(separator)
    monkeypatch.setattr(region.QSettings, "value", lambda *_: ";")
    assert region.local_csv_style() == CsvStyle(";", ".")
