"""In Present, the side bar has only the numbers and the controls that the lesson's step names."""

from PySide6.QtWidgets import QWidget

from logitlab.experiment.settings import SETTINGS
from logitlab.ui.controls.data_options import recipe_controls, split_controls
from logitlab.ui.controls.readout import Readout
from logitlab.ui.controls.settings import setting_control
from logitlab.ui.inputs import show_while
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import Card, Scrolled, column, holding

_WIDTH = 284
_WITHOUT_LESSON = (
    *(name for name, each in SETTINGS.items() if not (each.is_rare or each.of_descent)),
    "rate",
)
_DATA_CONTROLS = {"split": split_controls, "recipe": recipe_controls}


class PresentBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.readout = Readout(session)
        self._controls = QWidget()
        self._rows = column(Card(column(self.readout, margins=(9, 12, 9, 6))), self._controls, spacing=8)
        self._rows.setStretch(0, 1)
        self._rows.setStretch(1, 1000)
        self.setLayout(self._rows)
        self.setFixedWidth(theme().px(_WIDTH))
        session.watch(self, lambda: session.desk.controls, self._rebuild)

    def matters(self) -> bool:
        """With nothing to hold but the numbers, it leaves its room to a lesson's view or comparison."""
        desk = self._session.desk
        if desk.controls is None or (
            self._session.experiment.open_view.name is None and len(self._session.models) == 1
        ):
            return True
        return any(name in SETTINGS or name in _DATA_CONTROLS or name == "numbers" for name in desk.controls)

    def _rebuild(self, named: tuple[str, ...] | None) -> None:
        session = self._session
        names = _WITHOUT_LESSON if named is None else named
        controls: list[QWidget] = [setting_control(session, name) for name in names if name in SETTINGS]
        controls += [build(session) for name, build in _DATA_CONTROLS.items() if name in names]
        old, self._controls = (
            self._controls,
            Scrolled(holding(column(Card(column(*controls, margins=(14, 10)))))),
        )
        self._rows.replaceWidget(old, self._controls)
        old.hide()
        old.deleteLater()
        show_while(session, self._controls, lambda: not all(control.isHidden() for control in controls))
