"""With more than two features: which two the canvas shows, and where the others are held."""

from functools import partial
from math import floor, log10

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from logitlab.experiment import edits
from logitlab.experiment.viewport import padded_range
from logitlab.messages import tr
from logitlab.ui.inputs import Choice, Notches, Slider, bind
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, Popover, button, column, holding, label, row
from logitlab.wording import number

_SLIDING = "slice-feature"
_MOST_SLIDERS = 2  # with more held features, a list chooses the one to slide


class SliceBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._sliders = QWidget()
        self.setObjectName("slice")
        tip = tr(
            "The picture is a slice through two features, while the numbers use them all; choose the two."
        )
        self.axes = button(tr("A slice"), tip, self._choose_axes, icon_name="down")
        self.axes.setObjectName("slice-axes")
        self.axes.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self._row = row(self.axes, label(tr("at"), "muted"), self._sliders, spacing=8, margins=(0, 0, 0, 2))
        self._row.setStretch(2, 1)
        self.setLayout(self._row)
        session.watch(self, self._contents, self._rebuild)

    def _contents(self) -> object:
        experiment = self._session.experiment
        return experiment.data.features, experiment.viewport.axes, experiment.open_view.choices.get(_SLIDING)

    def _rebuild(self, _: object) -> None:
        features, axes = self._session.experiment.data.features, self._session.experiment.viewport.axes
        held = [feature for feature in range(len(features)) if feature not in axes]
        parts: list[QWidget] = []
        if len(held) > _MOST_SLIDERS:
            sliding = self._session.experiment.open_view.one_of(_SLIDING, held)
            names = {feature: features[feature] for feature in held}
            choice = Choice(
                tr("Held feature"),
                tr("Choose which of the other features to slide."),
                names,
                show_title=False,
            )
            choice.show_value(sliding)
            choice.chosen.connect(lambda feature: self._session.apply(edits.choose(_SLIDING, feature)))
            choice.setMaximumWidth(theme().px(200))
            parts = [choice, self._slider(sliding, "")]
        else:
            parts = [self._slider(feature, features[feature]) for feature in held]
        old, self._sliders = self._sliders, holding(row(*parts, *[STRETCH] * (len(parts) < 2), spacing=14))
        self._row.replaceWidget(old, self._sliders)
        old.hide()
        old.deleteLater()

    def _slider(self, feature: int, title: str) -> Slider:
        session = self._session
        low, high = padded_range(session.experiment.data.points[:, feature])
        notch = 10.0 ** floor(log10((high - low) / 40))
        low, count = floor(low / notch) * notch, round((high - low) / notch) + 1
        digits = max(3, floor(log10(max(abs(low), abs(high)) / notch)) + 1)
        name = session.experiment.data.features[feature]
        slider = Slider(
            self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, theme().px(110)),
            tr("The value of “{name}” in the slice that is shown.", name=name),
            Notches(low, low + count * notch, count),
            write=partial(number, digits=digits),
            width=54,
        )
        slider.setObjectName(f"held:{feature}")
        slider.track.setAccessibleName(name)
        slider.entry.setAccessibleName(name)
        slider.put_on_one_line()

        def value() -> float | None:
            held = session.experiment.viewport.held
            return held[feature] if feature < len(held) else low

        bind(session, slider, value, partial(edits.hold_feature, feature))
        return slider

    def _choose_axes(self) -> None:
        session, choices = self._session, []
        texts = (
            (tr("Across"), tr("The feature that runs across.")),
            (tr("Up"), tr("The feature that runs up.")),
        )
        for axis, (title, tip) in enumerate(texts):
            choice = Choice(title, tip, dict(enumerate(session.experiment.data.features)))
            choice.setObjectName(f"axis-{axis}")
            bind(session, choice, partial(_axis, session, axis), partial(edits.show_feature, axis))
            choices.append(choice)
        note = label(
            tr("The other features are held still in the picture. The numbers use all features."),
            "muted",
            wrap=True,
        )
        Popover(self.axes, column(*choices, note))


def _axis(session: Session, axis: int) -> int | None:
    axes = session.experiment.viewport.axes
    return axes[axis] if axis < len(axes) else None
