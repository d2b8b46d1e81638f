"""Where LogitLab keeps things for the user, in the places that each system expects."""

import os
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSettings, QStandardPaths

QCoreApplication.setApplicationName("LogitLab")  # here, since the language is read before there is a window


def user_folder(name: str) -> Path:
    """Such as "logs". It may not exist yet."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    return Path(os.environ.get("LOGITLAB_USER_FOLDER") or usual, name)


def preferences() -> QSettings:
    return QSettings(str(user_folder("preferences.ini")), QSettings.Format.IniFormat)
