"""Each module here has `SCENES`: a name, and a function that brings a new window to that state."""

import pkgutil
from contextlib import contextmanager
from importlib import import_module
from unittest.mock import patch

# These are pictured in every language.
SAMPLE = (
    *("first-screen", "iris", "views", "inside-explain", "inside-threshold", "inside-landscape"),
    *("theory-formulas", "space-probability", "table-admissions", "table-columns", "compare-complexity"),
    *("lesson-menu", "lesson-sigmoid", "lesson-inference", "present-lesson", "present-penalties"),
)


def scenes():
    names = (module.name for module in pkgutil.iter_modules(__path__) if module.name != "__main__")
    return {key: each for name in names for key, each in import_module(f"{__name__}.{name}").SCENES.items()}


@contextmanager
def shown(arrange, language="en", size=(1280, 720)):
    """The driver of a new window in that state, whatever came before it and however slow the machine is."""
    from PySide6.QtGui import QCursor

    from tests.driver import Driver, forget_the_user
    from tests.pseudo import speaking

    QCursor.setPos(0, 0)
    hints_stay = patch("logitlab.ui.controls.notice_strip.NoticeStrip._on_read", lambda _: None)
    with speaking(language), hints_stay:
        user = Driver(size=size)
        try:
            arrange(user)
            user.settle()
            yield user
        finally:
            user.close()
            forget_the_user()
