"""What the computer's regional settings ask of a file."""

import sys

from PySide6.QtCore import QLocale, QSettings

from logitlab.csv_style import DECIMAL_COMMA, PLAIN, CsvStyle
from logitlab.typed_numbers import COMMA


def local_csv_style() -> CsvStyle:
    """The one that Excel expects here."""
    if QLocale.system().decimalPoint() == COMMA:
        return DECIMAL_COMMA
    if sys.platform == "win32":  # Switzerland has decimal points, yet semicolons
        key = r"HKEY_CURRENT_USER\Control Panel\International"  # untranslated
        if QSettings(key, QSettings.Format.NativeFormat).value("sList") == ";":
            return CsvStyle(";")
    return PLAIN
