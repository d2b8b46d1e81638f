"""The cards at the canvas's right: the model, its training, and the live numbers."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from logitlab.experiment.settings import SETTINGS, Settings
from logitlab.messages import tr
from logitlab.ui.controls.data_options import recipe_controls, split_controls
from logitlab.ui.controls.readout import Readout
from logitlab.ui.controls.settings import matters, setting_control
from logitlab.ui.inputs import show_while
from logitlab.ui.session import Session
from logitlab.ui.theme import icon, theme
from logitlab.ui.widgets import STRETCH, Card, Scrolled, button, column, discard, heading, holding, row

_WIDTH = 304
_OF_DATA = {"split": split_controls, "recipe": recipe_controls}


class SettingsCard(Card):
    """The rare settings are built only when More is first opened."""

    def __init__(self, session: Session, name: str, title: str, settings: list[str]) -> None:
        super().__init__()
        self._session, self._name = session, name
        self._rare_names = [each for each in settings if SETTINGS[each].is_rare]
        self._rare: QWidget | None = None
        self.more = button(
            tr("More"), tr("Show the rarer settings."), self._toggle, icon_name="down", role="quiet"
        )
        self.more.setObjectName(f"more-{name}")
        self.more.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        controls = [setting_control(session, each) for each in settings if each not in self._rare_names]
        self.rows = column(row(heading(title), STRETCH, self.more), *controls, margins=(12, 6, 12, 10))
        self.setLayout(self.rows)
        session.watch(self, self.is_unfolded, self._unfold)

    def is_unfolded(self) -> bool:
        """A lesson's step that names a rare setting turns it the other way."""
        desk = self._session.desk
        return (self._name in desk.unfolded) != (not set(self._rare_names).isdisjoint(desk.controls or ()))

    def _toggle(self) -> None:
        self._session.choose(unfolded=self._session.desk.unfolded ^ {self._name})

    def _unfold(self, is_unfolded: bool) -> None:
        if is_unfolded and self._rare is None:
            self._rare = holding(column(*(setting_control(self._session, each) for each in self._rare_names)))
            self.rows.addWidget(self._rare)
        if self._rare:
            self._rare.setVisible(is_unfolded)
        self.more.setText(tr("Less") if is_unfolded else tr("More"))
        self.more.setIcon(icon("up" if is_unfolded else "down"))


def _threshold_left_moved(session: Session) -> bool:
    experiment = session.experiment
    is_moved = experiment.settings.threshold != Settings.threshold and matters("threshold", experiment)
    return is_moved and experiment.open_view.name != "threshold"


def _terms_stand_out(session: Session) -> bool:
    """They are a table's main choice, and chosen ones stand in for the degree. Else they wait for More."""
    experiment, is_named = session.experiment, "terms" in (session.desk.controls or ())
    return is_named or experiment.source.is_own_table or experiment.settings.terms is not None


class _NamedByStep(Card):
    """The data's controls are under Adjust, where a student who is asked to use them would not look."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._shown = session, QWidget()
        self._rows = column(self._shown, margins=(12, 8, 12, 10))
        self.setLayout(self._rows)
        session.watch(
            self, lambda: [name for name in _OF_DATA if name in (session.desk.controls or ())], self._rebuild
        )

    def _rebuild(self, names: list[str]) -> None:
        old, self._shown = self._shown, holding(column(*(_OF_DATA[name](self._session) for name in names)))
        self._rows.replaceWidget(old, self._shown)
        discard(old)


class Sidebar(QWidget):
    def __init__(self, session: Session, withholds: Callable[[], bool]) -> None:
        super().__init__()
        of_descent = [name for name, setting in SETTINGS.items() if setting.of_descent]
        of_model = [name for name in SETTINGS if name not in (*of_descent, "terms", "threshold")]
        model = SettingsCard(session, "model", tr("Model"), of_model)
        training = SettingsCard(session, "training", tr("Training"), of_descent)
        show_while(session, training, lambda: session.experiment.settings.has_descent)
        terms = holding(column(setting_control(session, "terms")))
        model.rows.insertWidget(of_model.index("degree") + 2, terms)
        show_while(session, terms, lambda: model.is_unfolded() or _terms_stand_out(session))
        # A threshold that was moved explains the boundary, so it stays in sight after its view is closed.
        threshold = setting_control(session, "threshold")
        threshold.setObjectName("moved-threshold")
        moved = holding(column(threshold))
        model.rows.addWidget(moved)
        show_while(session, moved, lambda: threshold.dragging or _threshold_left_moved(session))
        named = _NamedByStep(session)
        self._settings = Scrolled(holding(column(named, model, training, spacing=8)))
        show_while(session, named, lambda: not _OF_DATA.keys().isdisjoint(session.desk.controls or ()))
        training.more.clicked.connect(lambda: QTimer.singleShot(30, self, self._scroll_to_end))
        self.readout = Readout(session, withholds)
        layout = column(self._settings, Card(column(self.readout, margins=(7, 5, 7, 2))), spacing=8)
        layout.setStretch(0, 1000)  # the settings take all that they need, and the numbers the rest
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedWidth(theme().px(_WIDTH))

    def _scroll_to_end(self) -> None:
        bar = self._settings.verticalScrollBar()
        bar.setValue(bar.maximum())
