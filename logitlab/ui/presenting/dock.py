"""The teacher's bar. It comes up at the bottom edge, and is out of the class's sight until then."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtWidgets import QApplication, QFrame, QMenu, QPushButton, QWidget

from logitlab.lessons.lesson import Page
from logitlab.messages import tr
from logitlab.ui.canvas.tools import TOOLS
from logitlab.ui.inputs import show_while
from logitlab.ui.popover import Popover
from logitlab.ui.presenting.presenter import Presenter
from logitlab.ui.shell import Shell
from logitlab.ui.theme import theme
from logitlab.ui.timers import timer
from logitlab.ui.widgets import button, literal, row, title_of

_EDGE = 4  # pixels at the bottom, where the pointer brings it up
_HANDLE_MS = 2000
_AIDS = ("pointer", "spotlight", "pen", "wipe", "ghost", "blank-screen", "all-controls")
_MORE = (
    *(f"tool-{name}" for name in TOOLS),
    None,
    *("undo", "redo", "lesson-script"),
    None,
    *("view-alone", "home", "rings", "show-weights", "show-contours"),
    None,
    "keys",
)


class Dock(QFrame):
    """While the pointer moves, a small handle shows where it is. That is also how a finger finds it."""

    def __init__(self, window: Shell, presenter: Presenter, notes: QPushButton, slide: QWidget) -> None:
        super().__init__(slide)
        self._presenter, self._slide, self._last_y = presenter, slide, 0.0
        session, commands, tutor = window.session, window.commands, presenter.tutor
        self.setObjectName("dock")
        self.setProperty("role", "hint")
        steps, more = QMenu(self), QMenu(self, toolTipsVisible=True)
        steps.aboutToShow.connect(partial(self._list_steps, steps))
        more.addAction(commands.menus["train"].menuAction())  # `addMenu` would take it from the window
        for name in _MORE:
            more.addAction(commands.actions[name]) if name else more.addSeparator()
        menus = [each for each in window.toolbar_entries if isinstance(each, QMenu)]
        self._worded = [
            self._opener(commands.menus["data"], "data", tr("Data"), tr("Choose a data set.")),
            *(
                self._opener(
                    each, each.objectName(), title_of(each.menuAction()), each.menuAction().statusTip()
                )
                for each in menus
            ),
        ]
        turning = [
            commands.button("slide-back", role="quiet"),
            self._opener(steps, "steps", tr("Steps"), tr("Jump to a step of this lesson.")),
            commands.button("slide-next", role="quiet"),
        ]
        last = self._opener(
            more, "more", tr("More"), tr("Training, the tools that change points, and the keys.")
        )
        for each in (turning[1], last):
            each.setText("")
        aids = [commands.button(name, role="quiet") for name in _AIDS]
        leave = button(
            tr("Leave Present"),
            tr("Leave Present. (Esc)"),
            commands.actions["present"].trigger,
            icon_name="close",
            role="quiet",
            show_text=False,
        )
        leave.setObjectName("leave")
        self.setLayout(
            row(*turning, 8, *self._worded, 8, *aids, 8, notes, last, leave, spacing=1, margins=(6, 4))
        )
        for each in turning:
            show_while(session, each, lambda: tutor.lesson is not None)
        tip = tr("Show the teacher’s bar, with data, views, the pen and more. (F10)")
        self._handle = button(
            tr("The teacher’s bar"), tip, partial(presenter.show_dock, True), icon_name="up", show_text=False
        )
        self._handle.setObjectName("dock-handle")
        self._handle.setParent(slide)
        self._handle.hide()
        self._handle_time = timer(self, _HANDLE_MS, self._rest)
        session.watch(self, lambda: (presenter.shows_dock, presenter.is_blank), self._show)
        session.watch(self, lambda: session.experiment.open_view.name, self._on_chosen)

    def follow(self, pixel: QPointF) -> None:
        """The pointer is here now, with no button held."""
        presenter, height = self._presenter, self._slide.height()
        if presenter.is_blank or QApplication.activePopupWidget() or Popover.over(self.window()):
            return
        if not presenter.shows_dock and pixel.y() >= height - _EDGE:
            presenter.show_dock(True)
        elif presenter.shows_dock and pixel.y() < height - 2 * self.height() <= self._last_y:
            presenter.show_dock(False)
        self._last_y = pixel.y()
        self._handle.setVisible(not presenter.shows_dock)
        self._handle_time.start()

    def place(self) -> None:
        """Its buttons lose their words before it would be wider than the slide."""
        room, margin, layout = self._slide.rect(), theme().px(4), self.layout()
        assert layout is not None
        words = [each.fontMetrics().horizontalAdvance(each.accessibleName()) + 4 for each in self._worded]
        bare = layout.sizeHint().width() - sum(words) * bool(self._worded[0].text())
        for each in self._worded:
            each.setText(literal(each.accessibleName()) * (bare + sum(words) + 4 * margin <= room.width()))
        self.resize(layout.sizeHint())
        self.move((room.width() - self.width()) // 2, room.height() - self.height() - margin)
        self._handle.adjustSize()
        self._handle.move(
            room.width() - self._handle.width() - margin, room.height() - self._handle.height() - margin
        )

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.place()
        return super().event(event)

    def _show(self, _: object) -> None:
        self._handle.hide()
        self.setVisible(self._presenter.shows_dock)
        self.place()

    def _rest(self) -> None:
        self._handle_time.start() if self._handle.underMouse() else self._handle.hide()

    def _opener(self, menu: QMenu, name: str, text: str, tip: str) -> QPushButton:
        """Its menu opens upwards. The bar goes once something is chosen there."""

        def pop_up() -> None:
            menu.popup(made.mapToGlobal(QPoint()))  # some fill themselves only now
            above = self.mapToGlobal(QPoint()).y() - menu.height()
            menu.move(menu.x(), max(above, self.screen().geometry().top()))

        made = button(text, tip, pop_up, icon_name=name, role="quiet")
        made.setObjectName(f"dock-{name}")
        menu.triggered.connect(self._on_chosen)
        return made

    def _on_chosen(self, _: object) -> None:
        self._presenter.show_dock(False)

    def _list_steps(self, menu: QMenu) -> None:
        tutor = self._presenter.tutor
        menu.clear()
        for index, step in enumerate(tutor.lesson.steps if tutor.lesson else ()):
            action = menu.addAction(literal(f"{index + 1}  {step.title}"))
            action.setCheckable(True)
            action.setChecked(index == tutor.page.step)
            action.triggered.connect(lambda _=False, index=index: tutor.go(Page(index)))
