"""The choice of light or dark, the text size, and Present."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtWidgets import QApplication

from logitlab.messages import tr, tr_later
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.folders import preferences
from logitlab.ui.shell import Shell
from logitlab.ui.theme import DARK, LIGHT, Theme, apply_theme, theme
from logitlab.ui.timers import timer

_SCHEMES = {"system": tr_later("Follow the system"), "light": tr_later("Light"), "dark": tr_later("Dark")}
_TEXT_SCALES = (0.9, 1.0, 1.1, 1.25, 1.4)
_PROJECTOR = QSize(1280, 720)
_PRESENT_TEXT, _PRESENT_MOST_TEXT, _PRESENT_MARKS = 1.25, 1.5, 1.4  # scales, on a screen of that size


class Appearance(QObject):
    """The theme belongs to the application, so a change lays out every window again."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        saved = preferences()
        self.scheme = scheme if (scheme := str(saved.value("theme"))) in _SCHEMES else "system"
        self.text_scale = next((s for s in _TEXT_SCALES if str(s) == str(saved.value("text_scale"))), 1.0)
        self._state_before = window.windowState()
        # Later, since the button that asked for the change is among the widgets that it replaces.
        self._soon = timer(self, 0, self._restyle)
        QApplication.styleHints().colorSchemeChanged.connect(self._on_system_scheme)
        if not any(other.isVisible() for other in self._windows()):
            self._apply()

    def set_scheme(self, scheme: str) -> None:
        self.scheme = scheme
        preferences().setValue("theme", scheme)
        self._soon.start()

    def change_text_size(self, offset: int) -> None:
        """0 goes back to the usual size."""
        index = min(max(_TEXT_SCALES.index(self.text_scale) + offset, 0), len(_TEXT_SCALES) - 1)
        self.text_scale = _TEXT_SCALES[index] if offset else 1.0
        preferences().setValue("text_scale", str(self.text_scale))
        self._soon.start()

    def present(self, presenting: bool) -> None:
        window = self._window
        if presenting:
            self._state_before = window.windowState()
        window.presenting = presenting
        window.setWindowState(Qt.WindowState.WindowFullScreen if presenting else self._state_before)
        self._soon.start()

    def _wanted(self) -> Theme:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colours = DARK if self.scheme == "dark" or (self.scheme == "system" and system_is_dark) else LIGHT
        if not self._window.presenting:
            return replace(colours, text_scale=self.text_scale)
        screen = self._window.screen().size()
        room = min(screen.width() / _PROJECTOR.width(), screen.height() / _PROJECTOR.height())
        text = room * min(_PRESENT_TEXT * self.text_scale, _PRESENT_MOST_TEXT)
        return replace(colours, text_scale=text, mark_scale=room * _PRESENT_MARKS)

    def _windows(self) -> list[Shell]:
        return [each for each in QApplication.topLevelWidgets() if isinstance(each, Shell)]

    def _apply(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if (wanted := self._wanted()) != theme():
            apply_theme(application, wanted)

    def _on_system_scheme(self) -> None:
        if self.scheme == "system":
            self._soon.start()

    def _restyle(self) -> None:
        windows = [window for window in self._windows() if window.isVisible()]
        for window in windows:
            window.clear()  # restyling widgets that are about to go would take most of the time
        self._apply()
        for window in windows:
            window.lay_out()
            window.session.announce()


def install(window: Shell) -> None:
    appearance, commands = Appearance(window), window.commands

    def scheme(name: str) -> Command:
        choose = partial(appearance.set_scheme, name)
        return Command(f"theme-{name}", tr(_SCHEMES[name]), choose, checked=lambda: appearance.scheme == name)

    commands.add("view", [SEPARATOR])
    commands.add(commands.submenu("view", "theme", tr("Theme")), map(scheme, _SCHEMES))
    present = Command(
        "present",
        tr("Present"),
        lambda: appearance.present(not window.presenting),
        ("F5",),
        tr("Fill the screen, with large type and only what the class needs (F5; Esc leaves)."),
        "present",
        checked=lambda: window.presenting,
    )
    commands.add(
        "view",
        [
            Command(
                "larger", tr("Larger text"), partial(appearance.change_text_size, 1), ("Ctrl++", "Ctrl+=")
            ),
            Command("smaller", tr("Smaller text"), partial(appearance.change_text_size, -1), ("Ctrl+-",)),
            Command(
                "usual-size", tr("Usual text size"), partial(appearance.change_text_size, 0), ("Ctrl+0",)
            ),
            SEPARATOR,
            present,
        ],
    )
    leave = Command(
        "leave",
        tr("Leave Present"),
        partial(appearance.present, False),
        ("esc",),
        tr("Leave Present."),
        "close",
        enabled=lambda: window.presenting and window.session.activity is None,  # Esc stops work first
    )
    commands.add(None, [leave])
    window.toolbar_entries.append(commands.actions["present"])
