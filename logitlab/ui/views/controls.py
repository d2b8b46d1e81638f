"""The controls that a view can ask for."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from math import isfinite
from typing import Any

from PySide6.QtWidgets import QWidget

from logitlab.built_in_names import shown
from logitlab.experiment import edits
from logitlab.explain.classifier_names import row_titles
from logitlab.explain.equation import class_phrase
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr
from logitlab.training.obstacles import Remedy
from logitlab.training.run import Run
from logitlab.ui.controls.settings import setting_control
from logitlab.ui.inputs import Check, Choice, Notches, Segments, Slider
from logitlab.ui.session import Session
from logitlab.ui.shell import Shell
from logitlab.ui.theme import Colour
from logitlab.ui.views.content import Act, Control, Now
from logitlab.ui.widgets import button

BLANK = Control("blank", lambda _: QWidget())  # holds a place in a row, or parts two rows


def segments(now: Now, name: str, options: Mapping[str, tuple[str, str]]) -> Control:
    """`options` have a text and a tip. Its value is the chosen one."""
    return Control(name, lambda _: Segments(options), options, now.view.one_of(name, options))


def drop_down(
    name: str, title: str, tip: str, options: Mapping[Any, str], value: object, *, show_title: bool = True
) -> Control:
    texts = list(map(shown, options.values()))
    choice = partial(Choice, title, tip, options, show_title=show_title)
    return Control(name, lambda _: choice(), (title, options, texts, show_title), value, stretch=1)


def tick(name: str, title: str, tip: str, value: bool, act: Act | None = None) -> Control:
    return Control(name, lambda _: Check(title, tip), title, value, act)


def slider(
    now: Now, name: str, title: str, tip: str, scale: Notches, default: float, **typing: Any
) -> Control:
    """Its value is the view's choice, kept between the scale's ends. `typing` is `parse` and `write`."""

    def build(_: Session) -> QWidget:
        widget = Slider(title, tip, scale, **typing)
        widget.put_on_one_line()
        return widget

    chosen = now.view.choices.get(name)
    value = chosen if isinstance(chosen, int | float) and isfinite(chosen) else default
    value = min(max(value, scale.low), scale.high)
    return Control(name, build, (title, scale), round(value) if scale.whole else value, stretch=1)


def push(name: str, text: str, tip: str, act: Callable[[Session], Any], role: str | None = None) -> Control:
    return Control(name, lambda _: button(text, tip, role=role), text, act=lambda session, _: act(session))


link = partial(push, role="link")


def remedy_button(name: str, remedy: Remedy, tip: str, role: str | None = None) -> Control:
    return push(name, remedy.label, tip, lambda session: session.use_remedy(remedy), role)


def setting(name: str) -> Control:
    """The model's own control, on one line. It hides itself where it does not matter."""

    def build(session: Session) -> QWidget:
        control = setting_control(session, name)
        if isinstance(control, Slider):
            control.put_on_one_line()
        return control

    return Control(name, build, act=lambda *_: None)


def command(name: str, text: str, tip: str, action: str, role: str | None = None) -> Control:
    """A button for one of the window's commands."""

    def trigger(session: Session) -> None:
        window = session.parent()
        assert isinstance(window, Shell)
        window.commands.actions[action].trigger()

    return push(name, text, tip, trigger, role)


def hold_out(session: Session) -> None:
    session.apply(edits.resplit(share=0.25))


def classifier_choice(now: Now, view: str, enabled: bool = True) -> tuple[int, Control | None]:
    """Which row of the model's weights the view shows, and the list of them if there are several."""
    formula, name = now.formula, f"{view}-classifier"
    titles = dict(enumerate(row_titles(formula, now.picture.run.data.classes)))
    title = tr("Class") if isinstance(formula.scheme, Softmax) else tr("Classifier")
    row = now.view.one_of(name, titles)
    control = drop_down(name, title, tr("Choose whose weights are shown."), titles, row)
    return row, replace(control, enabled=enabled) if len(titles) > 1 else None


def side_of(run: Run, label: int | None) -> tuple[str, Colour]:
    """The name and colour of one side of a classifier: a class, or all the others."""
    return (tr("the rest"), "muted") if label is None else (class_phrase(run.data, label), label)
