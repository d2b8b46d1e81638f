"""The choice of light or dark, the text size, the language, and Present."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent, QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QMenu

from logitlab.languages import ENGLISH, catalogue_of, known_languages
from logitlab.messages import language, speak, tr_later
from logitlab.ui.commands import SEPARATOR, Command, Commands
from logitlab.ui.folders import preferences
from logitlab.ui.language import SYSTEM, chosen_language, language_for, translate_qt
from logitlab.ui.shell import Shell
from logitlab.ui.theme import DARK, LIGHT, Theme, apply_theme, theme
from logitlab.ui.timers import timer

_SCHEMES = {"system": tr_later("Follow the system"), "light": tr_later("Light"), "dark": tr_later("Dark")}
# Translators: your language’s own name, as the list of languages shows it.
_OWN_NAME = tr_later("English")
_TEXT_SCALES = (0.9, 1.0, 1.1, 1.25, 1.4)
_PROJECTOR = QSize(1140, 720)  # the least screen that has room for these scales
_PRESENT_TEXT, _PRESENT_MOST_TEXT, _PRESENT_MARKS = 1.4, 1.6, 1.4
_FULL = Qt.WindowState.WindowFullScreen


class Appearance(QObject):
    """The theme belongs to the application, so a change lays out every window again."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        saved = preferences()
        self.scheme = scheme if (scheme := str(saved.value("theme"))) in _SCHEMES else "system"
        self.text_scale = next((s for s in _TEXT_SCALES if str(s) == str(saved.value("text_scale"))), 1.0)
        self._next_language: str | None = None
        self._state_before, self._room = window.windowState(), QSize()  # the room is that of its slide
        window.installEventFilter(self)
        window.closed.connect(self._on_closed)
        # Later, since the button that asked for the change is among the widgets that it replaces.
        self._soon = timer(self, 0, self._restyle)
        QApplication.styleHints().colorSchemeChanged.connect(self._on_system_scheme)
        if not any(other.isVisible() for other in self._windows()):
            self._apply()

    def set_scheme(self, scheme: str) -> None:
        self.scheme = scheme
        preferences().setValue("theme", scheme)
        self._soon.start()

    def set_language(self, choice: str) -> None:
        preferences().setValue("language", choice)
        self._next_language = language_for(choice)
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
            self._room = window.screen().size()
        window.setWindowState(_FULL if presenting else self._state_before)
        self._switch(presenting)

    def escape(self) -> None:
        if not any(end() for end in self._window.escapes):
            self.present(False)

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        """The system may end full screen, and gives the window the size of any screen that it moves to."""
        window = self._window
        if isinstance(event, QWindowStateChangeEvent) and window.presenting:
            if event.oldState() & _FULL and not (window.isFullScreen() or window.isMinimized()):
                self._switch(False)
        elif isinstance(event, QResizeEvent) and window.presenting:
            self._room = event.size()
            if self._wanted() != theme():
                self._soon.start()
        return False

    def _switch(self, presenting: bool) -> None:
        if presenting != self._window.presenting:
            self._window.presenting = presenting
            self._window.session.announce()
            self._soon.start()

    def _on_closed(self) -> None:
        """The windows that stay get their usual type back."""
        was_presenting, self._window.presenting = self._window.presenting, False
        others = [each for each in self._windows() if each.isVisible() and each is not self._window]
        if was_presenting and others and (appearance := others[0].findChild(Appearance)):
            appearance._soon.start()

    def _wanted(self) -> Theme:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colours = DARK if self.scheme == "dark" or (self.scheme == "system" and system_is_dark) else LIGHT
        presenting = next((each for each in (self._window, *self._windows()) if each.presenting), None)
        if not (appearance := presenting and presenting.findChild(Appearance)):
            return replace(colours, text_scale=self.text_scale)
        screen = appearance._room
        room = min(screen.width() / _PROJECTOR.width(), screen.height() / _PROJECTOR.height())
        text = room * min(_PRESENT_TEXT * self.text_scale, _PRESENT_MOST_TEXT)
        return replace(
            colours, text_scale=text, mark_scale=room * _PRESENT_MARKS, slide_scale=max(self.text_scale, 1)
        )

    def _windows(self) -> list[Shell]:
        return [each for each in QApplication.topLevelWidgets() if isinstance(each, Shell)]

    def _apply(self, again: bool = False) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if (wanted := self._wanted()) != theme() or again:
            apply_theme(application, wanted)

    def _on_system_scheme(self) -> None:
        if self.scheme == "system":
            self._soon.start()

    def _restyle(self) -> None:
        windows = [window for window in self._windows() if window.isVisible()]
        for window in windows:
            window.clear()  # restyling widgets that are about to go would take most of the time
        if is_translated := self._next_language not in (None, language()):
            speak(self._next_language or ENGLISH)
            translate_qt()
        self._next_language = None
        self._apply(again=is_translated)  # each language has its fonts
        for window in windows:
            if is_translated:
                window.session.translate()
            window.lay_out()
            window.session.announce()


def _list_languages(commands: Commands, menu: QMenu, appearance: Appearance) -> None:
    """When it is first looked at, so that starting up reads one catalogue at most."""

    def is_chosen(choice: str) -> bool:
        """`--language` may have overruled the choice."""
        chosen = chosen_language()
        return choice == (chosen if language_for(chosen) == language() else language())

    def command(choice: str, text: str | Callable[[], str]) -> Command:
        choose = partial(appearance.set_language, choice)
        return Command(f"language-{choice}", text, choose, checked=partial(is_chosen, choice))

    if menu.isEmpty():
        own = [command(code, partial(catalogue_of(code).gettext, _OWN_NAME)) for code in known_languages()]
        commands.add(menu, [command(SYSTEM, _SCHEMES["system"]), SEPARATOR, *own])


def install(window: Shell) -> None:
    appearance, commands = Appearance(window), window.commands

    def scheme(name: str) -> Command:
        choose = partial(appearance.set_scheme, name)
        return Command(f"theme-{name}", _SCHEMES[name], choose, checked=lambda: appearance.scheme == name)

    commands.add("view", [SEPARATOR])
    commands.add(commands.submenu("view", "theme", tr_later("Theme")), map(scheme, _SCHEMES))
    # Translators: keep the English word beside yours, for someone who cannot read the present language.
    languages = commands.submenu("view", "language", tr_later("Language"))
    languages.aboutToShow.connect(partial(_list_languages, commands, languages, appearance))
    present = Command(
        "present",
        tr_later("Present"),
        lambda: appearance.present(not window.presenting),
        ("F5", "Shift+F5"),
        tr_later("Fill the screen, with large type and only what the class needs (F5; Esc leaves)."),
        "present",
        checked=lambda: window.presenting,
    )
    commands.add(
        "view",
        [
            Command(
                "larger",
                tr_later("Larger text"),
                partial(appearance.change_text_size, 1),
                ("Ctrl++", "Ctrl+="),
            ),
            Command(
                "smaller", tr_later("Smaller text"), partial(appearance.change_text_size, -1), ("Ctrl+-",)
            ),
            Command(
                "usual-size",
                tr_later("Usual text size"),
                partial(appearance.change_text_size, 0),
                ("Ctrl+0",),
            ),
            SEPARATOR,
            present,
        ],
    )
    leave = Command(
        "leave",
        tr_later("Leave Present"),
        appearance.escape,
        ("esc",),
        tr_later("Leave Present."),
        "close",
        enabled=lambda: window.presenting and window.session.activity is None,  # Esc stops work first
    )
    commands.add(None, [leave])
    window.toolbar_entries.append(commands.actions["present"])
