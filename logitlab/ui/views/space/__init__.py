"""The 3-D view: its four modes, and the camera that the user turns."""

from dataclasses import replace
from math import isfinite

from logitlab.experiment import edits
from logitlab.experiment.open_view import OpenView
from logitlab.explain.space.camera import Camera
from logitlab.messages import tr
from logitlab.training.right_of_way import right_of_way
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Cached
from logitlab.ui.session import Session
from logitlab.ui.views.content import GAP, Content, Key, NotApplicable, Now, Parts, Plotted
from logitlab.ui.views.controls import link, segments
from logitlab.ui.views.space.bowl import bowl
from logitlab.ui.views.space.lift import lift
from logitlab.ui.views.space.scene import Shot
from logitlab.ui.views.space.surfaces import probability, score
from logitlab.wording import joined

# Each mode's scene, and the choice that holds its camera. The first two share one.
_MODES = {
    "probability": (probability, "space-camera"),
    "score": (score, "space-camera"),
    "loss": (bowl, "space-loss-camera"),
    "lift": (lift, "space-lift-camera"),
}
_DEGREES_A_PIXEL = 0.5
_UNUSED = Axis(0, 1, ticks={})


@right_of_way()
def content(now: Now) -> Content:
    options = {
        "probability": (tr("Probability"), tr("Show the probability as a surface over the points.")),
        "score": (tr("Score"), tr("Show the score, and squeeze it into the probability.")),
        "loss": (tr("Loss"), tr("Show the loss as a bowl, with the descent rolling down it.")),
        "lift": (tr("Lift"), tr("Raise the points until a flat plane separates them.")),
    }
    modes = segments(now, "space-mode", options)
    build, choice = _MODES[modes.value]
    try:
        showing = now.remembered("showing", _all_but(now, choice), lambda: build(now))
    except NotApplicable as obstacle:
        return Content([[modes, GAP]], obstacle=obstacle.with_traceback(None))

    def turn(session: Session, by: tuple[float, float]) -> None:
        """The near side follows the pointer."""
        camera = _camera(session.experiment.open_view, choice, showing.home)
        moved = camera.moved(-by[0] * _DEGREES_A_PIXEL, by[1] * _DEGREES_A_PIXEL)
        session.apply(edits.choose(choice, tuple(moved)))

    camera, tip = _camera(now.view, choice, showing.home), tr("Go back to the first angle.")
    reset = link("space-reset", tr("Reset"), tip, lambda session: session.apply(edits.choose(choice, None)))
    shot = Cached("shot", (showing.scene, camera), [Shot(showing.scene, camera)], is_slow=True)
    chart = Chart(_UNUSED, _UNUSED, [shot], margins=(0, 0), indent=0)
    tip = tr("Drag to turn it. After a click, the arrow keys turn it too.")
    plot = Plotted("space-plot", tr("3-D picture"), tip, chart, on_turn=turn, stretch=3)
    top = [modes, GAP, replace(reset, enabled=camera != showing.home)]
    parts: list[Parts] = [top, showing.controls, plot, Key("space-key", showing.key)]
    return Content(parts, joined(showing.sentences), hint=tr("Drag to turn."))


def _camera(view: OpenView, choice: str, home: Camera) -> Camera:
    angles = view.numbers(choice, 2)
    return Camera(*angles).moved() if angles and all(map(isfinite, angles)) else home


def _all_but(now: Now, camera: str) -> object:
    """What a scene is made from. Turning it changes none of this."""
    descents = [each.run.descent and each.run.descent.status for each in now.pictures if each]
    return edits.choose(camera, None).apply(now.experiment), list(now.pictures), descents, now.room
