"""The card under the canvas: play and step buttons, the loss curve, and where the descent stands."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from logitlab.messages import tr, tr_count, tr_later
from logitlab.ui.commands import Commands
from logitlab.ui.controls.loss_plot import LossPlot
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, SMALL, icon, theme
from logitlab.ui.widgets import STRETCH, Card, Line, button, column, describe, holding, label, row
from logitlab.wording import number

_ENDINGS = {
    "converged": tr_later("converged"),
    "stalled": tr_later("stalled"),
    "step_limit": tr_later("the step limit"),
    "diverged": tr_later("diverged"),
}
_OUTLOOKS = {  # a descent that converges needs no warning
    "stalled": tr_later("until it stalls"),
    "step_limit": tr_later("to the step limit"),
    "diverged": tr_later("until it diverges"),
}


class Timeline(Card):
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
            tr("Speed"),
            tr("Change the speed of playing. ([ and ])"),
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
        self.plot = LossPlot(session)
        axis = label(tr("step (log scale)"))
        axis.setFont(style.font(SMALL))
        under = row(self.plot.key, STRETCH, axis, margins=(0, 0, 4, 0))
        self._middle.addWidget(curve := holding(layout := column(self.plot, under, spacing=0)))
        layout.setStretch(0, 1)
        curve.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

        self.step, self.total = (
            Line(align=Qt.AlignmentFlag.AlignHCenter),
            Line("muted", Qt.AlignmentFlag.AlignHCenter),
        )
        self.step.setFont(style.font(BODY + 1, bold=True, even_digits=True))
        self._best, self._best_action = commands.button("best", show_text=True), commands.actions["best"]
        standing = holding(column(STRETCH, self.step, self.total, 4, self._best, STRETCH, spacing=1))
        standing.setFixedWidth(style.px(128))

        layout = row(transport, self._middle, standing, spacing=8, margins=(12, 1))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFixedHeight(style.px(112))
        session.watch(self, self._play_state, self._show_play)
        session.watch(self, lambda: f"{number(player.playhead.speed)}×", self.speed.setText)
        session.watch(self, lambda: player.can_play, self.speed.setEnabled)
        session.watch(
            self, lambda: any(each.ends_in_fit for each in session.experiment.models), self._name_best
        )
        session.watch(self, self._standing, self._show_standing)
        session.watch(self, self._why_no_curve, self._show_middle)

    def _play_state(self) -> tuple[str, str]:
        """The button's text and icon."""
        player = self._session.player
        if player.playhead.playing:
            return tr("Pause"), "pause"
        resume = tr("Replay") if player.at_end else tr("Play")
        return tr("Train") if player.playhead.step is None else resume, "play"

    def _show_play(self, state: tuple[str, str]) -> None:
        self.play.setText(state[0])
        self.play.setIcon(icon(state[1], theme().on_accent))

    def _name_best(self, is_only_the_end: bool) -> None:
        """The button and its command must not promise a best fit that a model lacks."""
        text, tip = tr("Best fit"), tr("Show the exact optimum.")
        if is_only_the_end:
            text, tip = tr("Trained"), tr("Show the end of training, which need not be the best fit.")
        self._best.setText(text)
        describe(self._best, text, tr("{tip} ({key})", tip=tip, key=self._best_action.shortcut().toString()))
        self._best_action.setText(text)
        self._best_action.setStatusTip(tip)
        self._best_action.setToolTip(tip)

    def _standing(self) -> tuple[str, str]:
        player, step, descent = self._session.player, self._session.shown_step, self._session.live.descent
        if step is None:
            if descent and descent.status:
                self._outlook = (
                    tr_count("{count} step", "{count} steps", descent.last_step),
                    tr(_OUTLOOKS[descent.status]) if descent.status in _OUTLOOKS else "",
                )
            elif not self._session.live.working or not player.can_play:
                self._outlook = "", ""
            return self._outlook  # during an edit, the last one stays with its curve
        title = tr("Step {step:,}", step=step)
        if player.at_end and descent and descent.status:
            return title, tr(_ENDINGS[descent.status])
        if player.finished:
            return title, tr("of {total:,}", total=player.total)
        return title, tr("of up to {total:,}", total=player.total)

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
            return tr("Press Train to run the descent. Its cost at each step will show here.")
        if session.player.can_play or (session.live.run is None and not session.live.stopped):
            return ""
        if not session.experiment.settings.has_descent:
            model = tr(session.experiment.settings.estimator.title)
            return tr("{model} is not trained step by step, so there is no descent to watch.", model=model)
        return tr("The cost at each step of the descent will show here.")

    def _show_middle(self, explanation: str) -> None:
        self._explanation.setText(explanation)
        self._middle.setCurrentIndex(0 if explanation else 1)
