import gc
import os
import sys

import pytest
from hypothesis import settings

import logitlab  # noqa: F401 (it limits BLAS to one thread, before numpy loads)
from logitlab.messages import language, speak
from tests.display import use_private_display

os.environ["LANGUAGE"] = "en"  # whatever the system's, for the programs that tests start too
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_english_afterwards():
    yield
    if language() != "en":
        speak("en")
        if qt_words := sys.modules.get("logitlab.ui.language"):
            qt_words.translate_qt()


@pytest.fixture(scope="session")
def qapp():
    use_private_display()
    from PySide6.QtCore import QCoreApplication, Qt

    from logitlab.ui.app import application

    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    return application()


@pytest.fixture
def open_window(qapp, qtbot):
    """Opens real windows, and fails the test if a widget outlives them."""
    from tests.driver import Driver, forget_the_user, pause

    before, drivers = set(qapp.topLevelWidgets()), []

    def open_one(*arguments, **options):
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield open_one
    while drivers:
        drivers.pop().close()
    forget_the_user()
    gc.collect()
    pause(0)
    assert set(qapp.topLevelWidgets()) <= before


@pytest.fixture
def user(open_window):
    """A driver of a window on its first screen."""
    return open_window()
