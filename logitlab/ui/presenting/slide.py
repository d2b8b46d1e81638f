"""The window's contents in Present."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent, QTouchEvent, QWindow
from PySide6.QtWidgets import QFrame, QWidget

from logitlab.ui.lessons.menu import author_of
from logitlab.ui.presenting.arrangement import with_words, without_words
from logitlab.ui.presenting.controls import SlideControls
from logitlab.ui.presenting.dock import Dock
from logitlab.ui.presenting.glass import Glass
from logitlab.ui.presenting.presenter import Presenter
from logitlab.ui.presenting.stage import Stage
from logitlab.ui.presenting.words import SlideWords, Status
from logitlab.ui.shell import Shell
from logitlab.ui.theme import theme
from logitlab.ui.views.live_view import LiveView
from logitlab.ui.widgets import Scrolled, column, discard, holding


class Slide(QFrame):
    """It places its parts itself, so none of them can make the window larger than the screen."""

    def __init__(self, window: Shell, live_view: LiveView) -> None:
        super().__init__()
        self._window, self._presenter = window, Presenter.of(window)
        session, presenter, tutor = window.session, self._presenter, self._presenter.tutor
        self.setObjectName("slide")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._status = Status(session, tutor, self)  # first, so that its size is known when the words change
        self.words = SlideWords(session, tutor)
        self._scrolled_words = Scrolled(holding(column(self.words)))
        self.words.setObjectName("lesson-text")
        self.controls = SlideControls(session, tutor, lambda: presenter.plan)
        self.stage = Stage(session, window.commands, live_view, lambda: presenter.plan)
        for part in (self._scrolled_words, self.controls, self.stage):
            part.setParent(self)
        self._banners: QWidget | None = None
        self._glass = Glass(presenter, self)
        self._dock = Dock(window, presenter, self.stage.canvas.strip.notes, self)
        self._controls_size = QSize()
        self.words.outgrown.connect(self._arrange)
        for watched in (self.controls.viewport(), window.windowHandle()):
            watched.installEventFilter(self)
        session.watch(self, self._needs_banners, self._show_banners)
        session.watch(self, lambda: presenter.plan, lambda _: self._arrange())
        session.watch(self, lambda: session.store, lambda _: self.take_keyboard())

    def take_keyboard(self) -> None:
        """From a field that was typed in, which would keep a clicker's keys."""
        if self._banners and (sign_in := self._banners.findChild(QWidget, "sign-in")):
            sign_in.setFocus()
        elif self._banners is None:
            (self.stage.canvas.grid if self._presenter.plan.canvas_share else self).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._banners:
            self._arrange()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window sees the pointer whichever part it is over. A control can come with another's value."""
        if isinstance(event, QMouseEvent) and isinstance(watched, QWindow):
            self._glass.follow(event.position())
            if event.buttons() == Qt.MouseButton.NoButton:
                self._dock.follow(event.position())
        elif isinstance(event, QTouchEvent) and isinstance(watched, QWindow) and event.points():
            self._glass.follow(event.points()[0].position())
            if event.type() == QEvent.Type.TouchEnd:
                self._dock.follow(event.points()[0].position())
        elif event.type() == QEvent.Type.LayoutRequest and self.controls.wanted_size() != self._controls_size:
            self._arrange()
        return False

    def _needs_banners(self) -> bool:
        """Writing a lesson, and beginning homework, are done as outside Present."""
        tutor = self._presenter.tutor
        return tutor.needs_name if tutor.lesson else author_of(self._window).draft is not None

    def _show_banners(self, is_needed: bool) -> None:
        if self._banners:
            discard(self._banners)
        self._banners = holding(column(*(build() for build in self._window.banners))) if is_needed else None
        if self._banners:
            self._banners.setParent(self)
            self._banners.lower()
            self._banners.show()
        self._arrange()
        self.take_keyboard()

    def _arrange(self) -> None:
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            return
        plan, controls = self._presenter.plan, self.controls.wanted_size()
        self._controls_size, top = controls, self._banners.sizeHint().height() if self._banners else 0
        has_words = self._presenter.tutor.lesson is not None and not self._banners
        if has_words:
            status, zoom = self._status.sizeHint(), theme().slide_scale
            places = with_words(self.size(), self.words.height_in, controls, status, plan, zoom)
            self.words.set_in(places.setting)
        else:
            places = without_words(self.size() - QSize(0, top), controls)
        if self._banners:
            self._banners.setGeometry(0, 0, self.width(), top)
        self._status.keep_right(places.status.top() == places.words.top())
        for part, place, is_shown in (
            (self._scrolled_words, places.words.adjusted(0, 0, 10, 0), has_words),  # room for a scroll bar
            (self._status, places.status, has_words),
            (self.controls, places.controls, not controls.isEmpty()),
            (self.stage, places.stage, True),
        ):
            part.setGeometry(place.translated(0, top))
            part.setVisible(is_shown)
        self.stage.place_canvas(places.inset)
        self._glass.setGeometry(self.rect())
        self._dock.place()
