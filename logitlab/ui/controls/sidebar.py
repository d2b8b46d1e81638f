"""The cards at the canvas's right: the model, its training, and the live numbers."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from logitlab.ui.inputs import show_while
from logitlab.ui.controls.readout import Readout
from logitlab.ui.controls.settings import CONTROLS, setting_control
from logitlab.ui.session import Session
from logitlab.ui.theme import icon, theme
from logitlab.ui.widgets import STRETCH, Card, Scrolled, button, column, heading, holding, row

_WIDTH = 304


class SettingsCard(Card):
    """The rare settings are built only when More is first opened."""

    def __init__(self, session: Session, title: str, usual: tuple[str, ...], rare: tuple[str, ...]) -> None:
        super().__init__()
        self._session, self._rare_fields = session, rare
        self._rare: QWidget | None = None
        self.more = button(
            "More", f"Show the rarer {title.lower()} settings.", self._toggle, icon_name="down", role="quiet"
        )
        self.more.setObjectName(f"more-{title.lower()}")
        self.more.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        controls = [setting_control(session, field) for field in usual]
        self.rows = column(row(heading(title), STRETCH, self.more), *controls, margins=(12, 6, 12, 10))
        self.setLayout(self.rows)
        session.watch(
            self, lambda: bool(set(rare) & set(session.desk.controls or ())), self._unfold_for_lesson
        )

    def _unfold_for_lesson(self, named: bool) -> None:
        if named == (self._rare is None or self._rare.isHidden()):
            self._toggle()

    def _toggle(self) -> None:
        opening = self._rare is None or self._rare.isHidden()
        if self._rare is None:
            self._rare = holding(
                column(*(setting_control(self._session, field) for field in self._rare_fields))
            )
            self.rows.addWidget(self._rare)
        self._rare.setVisible(opening)
        self.more.setText("Less" if opening else "More")
        self.more.setIcon(icon("up" if opening else "down"))


def _threshold_left_moved(session: Session) -> bool:
    experiment = session.experiment
    is_moved = experiment.settings.threshold != 0.5 and CONTROLS["threshold"].matters(experiment)
    return is_moved and session.desk.panel != "threshold"


class Sidebar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        model = SettingsCard(
            session,
            "Model",
            ("model", "k", "degree", "penalty", "C", "l1_ratio", "multiclass"),
            ("standardize", "penalize_intercept", "balanced"),
        )
        training = SettingsCard(
            session, "Training", ("optimizer", "rate", "batch_size"), ("steps", "stop_rule", "start", "seed")
        )
        show_while(session, training, lambda: session.experiment.settings.has_weights)
        # A threshold that was moved explains the boundary, so it stays in sight after its view is closed.
        threshold = setting_control(session, "threshold")
        threshold.setObjectName("moved-threshold")
        moved = holding(column(threshold))
        model.rows.addWidget(moved)
        show_while(session, moved, lambda: threshold.dragging or _threshold_left_moved(session))
        self._settings = Scrolled(holding(column(model, training, spacing=8)))
        training.more.clicked.connect(lambda: QTimer.singleShot(30, self, self._scroll_to_end))
        self.readout = Readout(session)
        numbers = Card(column(self.readout, margins=(12, 10, 12, 5)))
        layout = column(self._settings, numbers, spacing=8)
        layout.setStretch(0, 1000)  # the settings take all that they need, and the numbers the rest
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedWidth(theme().px(_WIDTH))

    def _scroll_to_end(self) -> None:
        bar = self._settings.verticalScrollBar()
        bar.setValue(bar.maximum())
