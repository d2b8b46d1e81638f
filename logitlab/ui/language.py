"""The window's language: the user's choice or the system's, for Qt's own words too."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from logitlab.languages import ENGLISH, first_known, known_languages, system_languages
from logitlab.messages import language
from logitlab.ui.folders import preferences

SYSTEM = "system"


def chosen_language() -> str:
    """A code, or SYSTEM."""
    saved = str(preferences().value("language"))
    return saved if saved in known_languages() else SYSTEM


def language_for(choice: str) -> str:
    if choice != SYSTEM:
        return choice
    return first_known(system_languages() or QLocale.system().uiLanguages()) or ENGLISH


@cache
def _translator() -> QTranslator:
    return QTranslator()


def translate_qt() -> None:
    """Its dialogs, its names of keys and its dates."""
    own, system, translator = QLocale(language()), QLocale.system(), _translator()
    QLocale.setDefault(system if language() in (ENGLISH, language_for(SYSTEM)) else own)
    QCoreApplication.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language() != ENGLISH and translator.load(own, "qtbase", "_", folder):
        QCoreApplication.installTranslator(translator)
