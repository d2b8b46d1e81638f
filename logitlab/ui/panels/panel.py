"""What every view beside the canvas has in common."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from logitlab.ui.canvas.overlay import Overlay
from logitlab.ui.panels.choices import ChoiceKeeper, Choices
from logitlab.ui.session import Session
from logitlab.ui.theme import theme, themed
from logitlab.ui.timers import timer
from logitlab.ui.widgets import column, holding, label


@dataclass(frozen=True)
class PanelEntry:
    name: str
    title: str
    group: str  # the panels of a group are offered together in the header's list
    about: str  # one sentence
    location: str  # "module:Class". It is imported when first opened, so a closed panel costs nothing

    def build(self, session: Session) -> "Panel":
        module, name = self.location.split(":")
        make: Callable[[Session], Panel] = getattr(import_module(module), name)
        return make(session)


class PanelState(NamedTuple):
    choices: Choices
    carried: dict[str, object]


class Panel(QWidget):
    """It exists only while it is open.

    A subclass builds its widgets and calls `set_body`. From then on, whenever `inputs()` changes, the
    panel either shows the sentence from `why_not()` or calls `refresh()`.

    The choices in its controls are kept for it (see ChoiceKeeper).
    """

    carried: tuple[str, ...] = ()  # attributes, such as "matrix.picked", that also survive a new theme

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.keeper = session, ChoiceKeeper(self)
        self.own_theme = theme()  # the window's, unless it is built for an export
        self.caption = label(role="muted", wrap=True)
        self.reason = label(role="muted", wrap=True)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.reason.setContentsMargins(24, 0, 24, 0)
        self.overlay: Overlay | None = None  # drawn on the canvas while the panel applies
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.reason)
        self._soon = timer(self, 0, self._update)

    def set_body(self, body: QLayout) -> None:
        page = column(body, self.caption)
        page.setStretch(0, 1)
        self._pages.addWidget(holding(page))
        self.keeper.watch(self)
        self.session.watch(self, self.inputs, lambda _: self.invalidate())

    @property
    def state(self) -> PanelState:
        return PanelState(self.keeper.choices, {path: attrgetter(path)(self) for path in self.carried})

    def resume(self, state: PanelState) -> None:
        """Straight after it is built, to go on where another of its kind was."""
        for path, value in state.carried.items():
            owner, _, name = path.rpartition(".")
            setattr(attrgetter(owner)(self) if owner else self, name, value)
        self.keeper.recall(state.choices)

    def inputs(self) -> object:
        """Whatever the panel is drawn from. By default, the picture on the active canvas."""
        return self.session.live.picture

    def why_not(self) -> str | None:
        """Why the panel does not apply just now."""
        return None if self.session.live.picture else "There is no model yet. Add points of two classes."

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        """Refresh once the present event is done, however often this is called before then."""
        self._soon.start()

    @property
    def settled(self) -> bool:
        """Whether it shows all that it is going to."""
        return not self._soon.isActive()

    def leave(self) -> None:
        """It is closing: take back whatever it put on the canvas."""
        self._soon.stop()
        if self.overlay:
            self.session.show_overlay(self.overlay, False)

    def _update(self) -> None:
        reason = self.why_not()
        self.reason.setText(reason or "")
        self._pages.setCurrentIndex(0 if reason else 1)
        if not reason:
            with themed(self.own_theme):
                self.refresh()
                self.keeper.replay()
        if self.overlay and (self.overlay in self.session.desk.overlays) == bool(reason):
            self.session.show_overlay(self.overlay, not reason)
