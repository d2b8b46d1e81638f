"""Presenting small lessons of the tests' own, which do not change with the course."""

from dataclasses import replace

from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QAbstractSlider, QComboBox, QLineEdit

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.lessons.lesson import Lesson, Scene, Step
from logitlab.ui.plot.plot import Plot
from tests.driver import LEFT, PLAIN, pause
from tests.lessons.classroom import settle, tutor_of

PROJECTOR = (1280, 720)
SMALL_SCREENS = [(1024, 768), (853, 480), (819, 614)]  # the last are 1280×720 at 150% and 1024×768 at 125%
TEXT = (
    r"The **sigmoid** $\sigma(z) = \frac{1}{1 + e^{-z}}$ turns each point’s score into a probability. "
    "This model gets {train} of the points right, with a loss of {loss}."
)
PROMPT = "What happens to the boundary if every weight is doubled?"


def scene(view=None, *controls, show="best", edit=None, **choices):
    experiment = edits.open_view(view).apply(Experiment.opening())
    for name, value in choices.items():
        experiment = edits.choose(name.replace("_", "-"), value).apply(experiment)
    return Scene(edit.apply(experiment) if edit else experiment, show, controls)


def step(*shown, **changes):
    """With the arguments of `scene`, or a scene."""
    first = shown[0] if shown and isinstance(shown[0], Scene) else scene(*shown)
    return replace(Step("From score to probability", TEXT, first, PROMPT, answer="It stays put."), **changes)


def give(user, *steps, size=PROJECTOR, **options):
    if not user.window.presenting:
        user.present(size)
    tutor_of(user).begin(Lesson("A test", steps, **options), None)
    settle(user)
    return tutor_of(user)


def move_to(user, x, y):
    QTest.mouseMove(user.window.windowHandle(), QPoint(x, y))
    pause(0)


def draw(user, *pixels):
    """Through the window, so that whatever lies on top gets it."""
    handle, points = user.window.windowHandle(), [QPoint(*each) for each in pixels]
    QTest.mousePress(handle, LEFT, PLAIN, points[0])
    for point in points[1:]:
        QTest.mouseMove(handle, point)
    QTest.mouseRelease(handle, LEFT, PLAIN, points[-1])


def open_dock(user):
    for y in (user.window.height() // 2, user.window.height() - 1):
        move_to(user, user.window.width() // 2, y)
    return user.find("dock")


def controls_in(widget):
    kinds = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit)
    return [each for kind in kinds for each in widget.findChildren(kind) if each.isVisible()]


def place_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def clipped(user):
    """The parts that leave the screen, overlap, are squeezed or have to scroll."""
    slide = user.find("slide")
    parts = [
        each
        for each in (slide.words, slide.controls, slide.stage.view, slide.stage.canvas, slide.stage.timeline)
        if each.isVisible()
    ]
    found = [each for each in (*parts, *controls_in(slide)) if not slide.rect().contains(place_of(each))]
    places = [(each, place_of(each)) for each in parts]
    if slide.words.isVisible():
        block = slide.words.block
        places[0] = slide.words, QRect(*places[0][1].topLeft().toTuple(), int(block.width), int(block.height))
        found += [slide.words] * (not place_of(slide.words).contains(places[0][1]))
    found += [
        (a, b) for at, (a, one) in enumerate(places) for b, other in places[:at] if one.intersects(other)
    ]
    for area in slide.findChildren(QAbstractScrollArea):
        if area.isVisible() and area.inherits("QScrollArea") and area.verticalScrollBar().maximum():
            found.append(area)
    found += [each for each in slide.findChildren(Plot) if each.isVisible() and each.area.rect.height() < 24]
    return found
