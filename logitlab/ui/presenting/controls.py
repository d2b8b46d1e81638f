"""The scores and the controls that are on the slide."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from logitlab.experiment.settings import SETTINGS
from logitlab.ui.controls.data_options import recipe_controls, split_controls
from logitlab.ui.controls.settings import setting_control
from logitlab.ui.inputs import show_while
from logitlab.ui.lessons.reply_bar import ReplyBar
from logitlab.ui.lessons.tutor import Tutor
from logitlab.ui.presenting.plan import Plan
from logitlab.ui.presenting.scores import Scores
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, Scrolled, column, discard, holding

_WIDTH = 256
_OTHERS = {"split": split_controls, "recipe": recipe_controls}
_IN_VIEWS = {"threshold": ("threshold", "balanced")}  # settings that a view has among its own controls


class SlideControls(Scrolled):
    def __init__(self, session: Session, tutor: Tutor, plan: Callable[[], Plan]) -> None:
        self._rows = column(STRETCH)
        super().__init__(holding(self._rows))
        self._session, self._tutor, self._plan = session, tutor, plan
        self._shown = QWidget()
        self._rows.insertWidget(0, self._shown)
        session.watch(self, self._names, self._rebuild)

    def wanted_size(self) -> QSize:
        layout = self._shown.layout()
        assert layout is not None
        return QSize(theme().px(_WIDTH), 0 if layout.isEmpty() else layout.sizeHint().height())

    def _names(self) -> list[str]:
        elsewhere, tutor = _IN_VIEWS.get(self._session.experiment.open_view.name or "", ()), self._tutor
        names = [name for name in self._plan().names if name in (*SETTINGS, *_OTHERS, "numbers")]
        is_typed = tutor.is_homework and tutor.step.reply in ("number", "sentence")
        return [name for name in names if name not in elsewhere] + ["reply"] * is_typed

    def _rebuild(self, names: list[str]) -> None:
        session, old, self._shown = self._session, self._shown, QWidget(self.widget())
        parts: list[QWidget] = [setting_control(session, name) for name in names if name in SETTINGS]
        if "degree" in names and "terms" not in names:  # chosen terms take the degree's place
            terms = holding(column(setting_control(session, "terms")))
            show_while(session, terms, lambda: session.experiment.settings.terms is not None)
            parts.insert([each.objectName() for each in parts].index("degree"), terms)
        parts += [build(session) for name, build in _OTHERS.items() if name in names]
        parts += (
            [Scores(session, theme().px(_WIDTH))] if "numbers" in names else []
        )  # last, since their height can grow
        parts += [ReplyBar(session, self._tutor, self._shown)] if "reply" in names else []
        self._shown.setLayout(column(*parts, spacing=theme().px(6)))
        self._rows.replaceWidget(old, self._shown)
        self._shown.show()
        discard(old)
