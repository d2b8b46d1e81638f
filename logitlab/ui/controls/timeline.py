"""The card under the canvas: play and step buttons, the loss curve, and where the descent stands."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from logitlab.ui.commands import Commands
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, icon, theme
from logitlab.ui.widgets import STRETCH, Card, Line, button, column, holding, label, row
from logitlab.wording import counted, number

_ENDINGS = {"converged": "converged", "step_limit": "the step limit", "diverged": "diverged"}
_OUTLOOKS = {"converged": "to converge", "step_limit": "to the step limit", "diverged": "until it diverges"}


class Timeline(Card):
    """The plot comes with `add_plot`, after the first frame."""

    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session, player, style = session, session.player, theme()
        self._outlook = "", ""
        self.setObjectName("timeline")
        self.play = commands.button("play", role="primary", show_text=True)
        self.play.setIconSize(QSize(style.px(18), style.px(18)))
        self.play.setFont(style.font(BODY + 1, bold=True))
        self.play.setMinimumHeight(style.px(38))
        self.speed = button(
            "Speed",
            "Change the speed of playing. ([ and ])",
            lambda: player.change_speed(1, wrap=True),
            role="segment",
        )
        self.speed.setObjectName("speed")
        self.speed.setFixedWidth(style.px(52))
        steps = row(*map(commands.button, ("restart", "back", "forward")), self.speed, spacing=4)
        transport = holding(column(STRETCH, self.play, steps, STRETCH))
        transport.setFixedWidth(max(style.px(172), 172))  # the buttons' padding does not shrink with the type

        self._explanation = label(role="muted", wrap=True)
        self._explanation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._middle = QStackedWidget()
        self._middle.addWidget(self._explanation)
        self.plot: QWidget | None = None

        self.step, self.total = (
            Line(align=Qt.AlignmentFlag.AlignHCenter),
            Line("muted", Qt.AlignmentFlag.AlignHCenter),
        )
        self.step.setFont(style.font(BODY + 1, bold=True, even_digits=True))
        standing = holding(
            column(
                STRETCH, self.step, self.total, 4, commands.button("best", show_text=True), STRETCH, spacing=1
            )
        )
        standing.setFixedWidth(style.px(128))

        layout = row(transport, self._middle, standing, spacing=8, margins=(12, 4))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedHeight(style.px(112))
        session.watch(self, self._play_state, self._show_play)
        session.watch(self, lambda: f"{number(player.playhead.speed)}×", self.speed.setText)
        session.watch(self, lambda: player.can_play, self.speed.setEnabled)
        session.watch(self, self._standing, self._show_standing)
        session.watch(self, self._why_no_curve, self._show_middle)

    def add_plot(self) -> None:
        from logitlab.ui.controls.loss_plot import LossPlot

        self.plot = LossPlot(self._session)
        self._middle.addWidget(self.plot)
        self._show_middle(self._why_no_curve())

    def _play_state(self) -> str:
        player = self._session.player
        if player.playhead.playing:
            return "Pause"
        return "Train" if player.playhead.step is None else "Replay" if player.at_end else "Play"

    def _show_play(self, text: str) -> None:
        self.play.setText(text)
        self.play.setIcon(icon("pause" if text == "Pause" else "play", theme().on_accent))

    def _standing(self) -> tuple[str, str]:
        player, step, descent = self._session.player, self._session.shown_step, self._session.live.descent
        if step is None:
            if descent and descent.status:
                self._outlook = counted(descent.last_step, "step"), _OUTLOOKS[descent.status]
            elif self._session.live.settled or not player.can_play:
                self._outlook = "", ""
            return self._outlook  # during an edit, the last one stays with its curve
        if player.at_end and descent and descent.status:
            return f"Step {step:,}", _ENDINGS[descent.status]
        return f"Step {step:,}", f"of {'' if player.finished else 'up to '}{player.total:,}"

    def _show_standing(self, standing: tuple[str, str]) -> None:
        self.step.setText(standing[0])
        self.total.setText(standing[1])

    def _why_no_curve(self) -> str:
        session = self._session
        if (
            session.player.can_play
            and session.player.playhead.step is None
            and not any(model.previews for model in session.models)
        ):
            return "Press Train to run the descent. Its loss at each step will show here."
        if session.player.can_play or (session.live.run is None and not session.live.stopped):
            return ""
        if not session.experiment.settings.has_weights:
            return "kNN has no weights to train and no loss: it only remembers the points."
        return "The loss at each step of the descent will show here."

    def _show_middle(self, explanation: str) -> None:
        self._explanation.setText(explanation)
        self._middle.setCurrentIndex(0 if explanation else self._middle.count() - 1)
