"""The controls that a view can ask for."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from logitlab.experiment import edits
from logitlab.explain.classifier_names import row_titles
from logitlab.learn.multiclass import Softmax
from logitlab.messages import tr
from logitlab.ui.controls.settings import setting_control
from logitlab.ui.inputs import Check, Choice, Segments, Slider
from logitlab.ui.session import Session
from logitlab.ui.shell import Shell
from logitlab.ui.views.content import Act, Control, Now
from logitlab.ui.widgets import button


def segments(
    name: str, options: Mapping[str, tuple[str, str]], value: str, act: Act | None = None
) -> Control:
    """`options` have a text and a tip."""
    return Control(name, lambda _: Segments(options), options, value, act)


def drop_down(
    name: str,
    title: str,
    tip: str,
    options: Mapping[Any, str],
    value: object,
    act: Act | None = None,
    *,
    show_title: bool = True,
    enabled: bool = True,
) -> Control:
    def build(_: Session) -> QWidget:
        return Choice(title, tip, options, show_title=show_title)

    return Control(name, build, (title, options, show_title), value, act, enabled, stretch=1)


def tick(name: str, title: str, tip: str, value: bool, act: Act | None = None) -> Control:
    return Control(name, lambda _: Check(title, tip), title, value, act)


def push(
    name: str,
    text: str,
    tip: str,
    act: Callable[[Session], object],
    role: str | None = None,
    enabled: bool = True,
) -> Control:
    return Control(
        name, lambda _: button(text, tip, role=role), text, None, lambda session, _: act(session), enabled
    )


def setting(name: str) -> Control:
    """The model's own control, on one line. It hides itself where it does not matter."""

    def build(session: Session) -> QWidget:
        control = setting_control(session, name)
        if isinstance(control, Slider):
            control.put_on_one_line()
        return control

    return Control(name, build, act=lambda *_: None)


def command(name: str, text: str, tip: str, action: str) -> Control:
    """A button for one of the window's commands."""

    def trigger(session: Session) -> None:
        window = session.parent()
        assert isinstance(window, Shell)
        window.commands.actions[action].trigger()

    return push(name, text, tip, trigger)


def hold_out(session: Session) -> None:
    session.apply(edits.resplit(share=0.25))


def classifier_choice(
    now: Now, view: str, default: int = 0, enabled: bool = True
) -> tuple[int, Control | None]:
    """Which row of the model's weights the view shows, and the list of them if there are several."""
    formula, name = now.formula, f"{view}-classifier"
    titles = dict(enumerate(row_titles(formula, now.picture.run.data.classes)))
    row, title = (
        now.view.one_of(name, titles, default),
        tr("Class") if isinstance(formula.scheme, Softmax) else tr("Classifier"),
    )
    control = drop_down(name, title, tr("Choose whose weights are shown."), titles, row, enabled=enabled)
    return row, control if len(titles) > 1 else None
