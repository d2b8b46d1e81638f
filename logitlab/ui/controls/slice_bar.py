"""With more than two features: the model's plane or a slice, and where a slice holds the others."""

from functools import partial
from math import floor, log10

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QStackedWidget, QWidget

from logitlab.built_in_names import shown
from logitlab.experiment import edits
from logitlab.experiment.viewport import whole_range
from logitlab.messages import tr
from logitlab.ui.inputs import Choice, Input, Notches, Segments, Slider, bind
from logitlab.ui.popover import Popover
from logitlab.ui.session import Session
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, Sentences, button, column, discard, holding, label, row
from logitlab.wording import joined, number

_SLIDING = "slice-feature"
_BUTTONS_WIDTH, _SLIDER_WIDTH = 270, 215
_MOST_SLIDERS = 2  # with more held features, a list chooses the one to slide


class SliceBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._sliders, self._count = QWidget(), 0
        self.setObjectName("slice")
        plane = tr("Show the plane in which the model decides, so that every feature counts.")
        cut = tr("Show two features along the axes, and hold the others still.")
        mode = Segments({True: (tr("Model’s plane"), plane), False: (tr("Slice"), cut)})
        mode.setObjectName("on-plane")
        bind(session, mode, lambda: session.store.experiment.viewport.on_plane, edits.show_plane)
        about = Sentences("muted")
        session.watch(about, self._about_plane, about.setText)
        self.axes = button(
            tr("Axes"), tr("Choose the two features of the slice."), self._choose_axes, icon_name="down"
        )
        self.axes.setObjectName("slice-axes")
        self.axes.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self._row = row(self.axes, label(tr("at"), "muted"), STRETCH, spacing=8)
        self._row.setStretch(2, 0)
        parts = QStackedWidget()  # which keeps one height, so that the canvas does not move
        parts.addWidget(holding(self._row))
        parts.addWidget(about)
        parts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        first = row(mode, parts, spacing=10)
        first.setStretch(1, 1)
        self._rows = column(first, spacing=2, margins=(0, 0, 0, 2))
        self.setLayout(self._rows)
        session.watch(self, lambda: session.store.experiment.viewport.on_plane, parts.setCurrentIndex)
        session.watch(self, self._contents, self._rebuild)
        session.watch(self, lambda: session.store.experiment.viewport.on_plane, lambda _: self._arrange())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Beside a view there is no room in the buttons' row, so the sliders go under it."""
        needed, sliders = theme().px(_SLIDER_WIDTH) * self._count, self._sliders
        is_under = self.width() < theme().px(_BUTTONS_WIDTH) + needed
        if (place := self._rows if is_under else self._row).indexOf(sliders) < 0:
            for each in (self._rows, self._row):
                each.removeWidget(sliders)
            place.insertWidget(1 if is_under else 2, sliders, 1)
        if isinstance(layout := sliders.layout(), QBoxLayout):
            ways = QBoxLayout.Direction
            layout.setDirection(ways.TopToBottom if self.width() < needed else ways.LeftToRight)
            layout.setSpacing(2 if self.width() < needed else 14)
        sliders.setHidden(self._session.store.experiment.viewport.on_plane)

    def _about_plane(self) -> str:
        count = len(self._session.experiment.data.predictors)
        return joined(
            [
                tr("All {count} features at once.", count=count),
                tr("The arrows show which way a feature grows."),
            ]
        )

    def _contents(self) -> object:
        experiment = self._session.experiment
        return (
            experiment.data.predictors,
            experiment.viewport.axes,
            experiment.open_view.choices.get(_SLIDING),
        )

    def _rebuild(self, _: object) -> None:
        features, axes = (
            self._session.experiment.data.predictors.names,
            self._session.experiment.viewport.axes,
        )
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
        old, self._sliders, self._count = self._sliders, holding(row(*parts)), len(parts)
        self._sliders.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._sliders.setMaximumWidth(theme().px(2 * _SLIDER_WIDTH) * max(len(parts), 1))
        for each in (self._rows, self._row):
            each.removeWidget(old)
        self._arrange()
        discard(old)

    def _slider(self, feature: int, title: str) -> Input:
        session, data = self._session, self._session.experiment.data
        name, levels = data.predictors[feature].name, data.predictors[feature].levels
        title = self.fontMetrics().elidedText(shown(title), Qt.TextElideMode.ElideRight, theme().px(110))
        tip = tr("The value of “{name}” in the slice that is shown.", name=name)
        if levels:
            options = {float(at): level for at, level in enumerate(levels)}
            control: Input = Choice(title or name, tip, options, show_title=bool(title))
            control.setMinimumWidth(theme().px(200))
        else:
            control = _number_slider(title, tip, shown(name), *whole_range(data, feature))
        control.setObjectName(f"held:{feature}")

        def value() -> float | None:
            experiment = session.experiment
            is_current = experiment.data.predictors == data.predictors
            return experiment.viewport.held[feature] if is_current else 0.0

        bind(session, control, value, partial(edits.hold_feature, feature))
        return control

    def _choose_axes(self) -> None:
        session, choices = self._session, []
        texts = (
            (tr("Across"), tr("The feature that runs across.")),
            (tr("Up"), tr("The feature that runs up.")),
        )
        for axis, (title, tip) in enumerate(texts):
            choice = Choice(title, tip, dict(enumerate(session.experiment.data.predictors.names)))
            choice.setObjectName(f"axis-{axis}")
            bind(session, choice, partial(_axis, session, axis), partial(edits.show_feature, axis))
            choices.append(choice)
        note = label(
            tr("The other features are held still in the picture. The numbers use all features."),
            "muted",
            wrap=True,
        )
        Popover(self.axes, column(*choices, note))


def _number_slider(title: str, tip: str, name: str, low: float, high: float) -> Slider:
    notch = 10.0 ** floor(log10((high - low) / 40))
    low, count = floor(low / notch) * notch, round((high - low) / notch) + 1
    digits = max(3, floor(log10(max(abs(low), abs(high)) / notch)) + 1)
    notches = Notches(low, low + count * notch, count)
    slider = Slider(title, tip, notches, write=partial(number, digits=digits), width=54)
    slider.track.setAccessibleName(shown(name))
    slider.entry.setAccessibleName(shown(name))
    slider.put_on_one_line()
    return slider


def _axis(session: Session, axis: int) -> int | None:
    axes = session.experiment.viewport.axes
    return axes[axis] if axis < len(axes) else None
