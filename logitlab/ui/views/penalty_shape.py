"""The landscape's other mode: the penalty's shape, touching a contour of the loss at the best fit."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF

from logitlab.arrays import Floats
from logitlab.experiment import edits
from logitlab.experiment.settings import SETTINGS
from logitlab.explain.penalty_shape import Touch, touch
from logitlab.explain.readings import has_penalty, loss_name
from logitlab.messages import tr, tr_count
from logitlab.training.obstacles import Remedy
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.chart import Axis, Chart
from logitlab.ui.plot.layers import Cached, Curves, Layer, Rule, mark_at
from logitlab.ui.plot.legend import Entry
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.views.content import GAP, Content, Control, Key, NotApplicable, Now, Parts, Plotted
from logitlab.ui.views.landscape_layers import Relief, trail_layers
from logitlab.wording import joined, number, steady

SHAPE_PEN, TOUCHING_PEN = Pen("model-3", 2.2), Pen("accent_strong", 2.2)
_BEST, _LOWEST = Dot("text", 5, width=1.5), Dot.hollow("accent_strong", 4)


@dataclass(frozen=True, eq=False)
class Shape(Layer):
    outline: Floats

    def paint(self, painter: QPainter, area: Area) -> None:
        painter.setPen(SHAPE_PEN.qt(area.style))
        painter.setBrush(area.style.colour(SHAPE_PEN.colour, 0.2))
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in area.to_pixels(self.outline).tolist()]))


def shape_content(
    now: Now, row: int, terms: tuple[int, int], titles: list[str], mode: Control, lists: list[Parts]
) -> Content:
    run, step = now.picture.run, now.picture.frame.step
    assert run.problem is not None
    if obstacle := _obstacle(now):
        return Content([[mode, GAP]], obstacle=obstacle)
    found = now.remembered("touch", (run, row, terms), lambda: touch(run, row, terms))
    land = found.land
    still = [
        Relief(land, 0.7),
        Rule(Pen("muted"), x=0),
        Rule(Pen("muted"), y=0),
        Shape(found.outline),
        Curves(found.contour, TOUCHING_PEN),
    ]
    layers: list[Layer] = [Cached("shape", found, still)]
    if step is not None:
        here = land.plane.positions(run.problem.parts(now.formula.weights)[land.plane.part])
        layers += trail_layers(land.trail(run.descent, step), here, land.bounds)
    across, up = Axis(*land.bounds[:2], titles[0]), Axis(*land.bounds[2:], titles[1])
    places = [] if found.lowest is None else [(found.lowest, _LOWEST, tr("lowest loss"))]
    places.append((land.plane.origin, _BEST, tr("best fit")))
    layers += [mark_at(at, mark) for at, mark, _ in places]
    chart = Chart(across, up, layers, is_boxed=True, is_square=True)
    penalty = SETTINGS["penalty"].phrase(run.settings.penalty)
    key: list[Entry] = [
        *((mark, text) for _, mark, text in places),
        (TOUCHING_PEN, f"{loss_name(run, of_one_classifier=True)} = {steady(found.loss, 3)}"),
        (SHAPE_PEN, f"{penalty}, C = {number(run.settings.C)}"),
    ]
    tip = tr("The contours of the loss alone, and the weights whose penalty is at most the best fit’s.")
    plot = Plotted("landscape-shape", tr("The penalty’s shape"), tip, chart)
    parts: list[Parts] = [[mode, GAP], *lists, Key("landscape-key", key), plot]
    return Content(parts, _caption(now, found, terms), hint=tr("Move C to resize it."))


def _obstacle(now: Now) -> NotApplicable | None:
    run = now.picture.run
    if not has_penalty(run):
        return NotApplicable(
            tr("This model has no penalty, so there is no shape to hold its weights back."),
            Remedy(tr("Use L1"), edits.change_settings(penalty="l1")),
            Remedy(tr("Use L2"), edits.change_settings(penalty="l2")),
        )
    if not run.found_optimum:
        reason = tr("The shape touches a contour at the best fit, which could not be found exactly.")
        return NotApplicable(reason, Remedy(tr("Set C to 1"), edits.change_settings(C=1.0)))
    return None


def _caption(now: Now, found: Touch, terms: tuple[int, int]) -> str:
    sentences = [tr("The best fit is where a contour first touches the shape.")]
    zeros = [
        now.term_names[term] for term, w in zip(terms, found.land.plane.origin, strict=True) if term and not w
    ]
    if 0 in terms and not now.picture.run.settings.penalize_intercept:
        sentences.append(tr("The intercept is not penalized, so the shape is a strip."))
    elif len(zeros) == 2:
        sentences = [tr("Both weights are exactly 0, so the shape has shrunk to a point.")]
    elif zeros and now.picture.run.settings.penalty != "l2":
        sentences.append(tr("At this corner the weight of {term} is exactly 0.", term=zeros[0]))
    if found.held:
        sentences.append(
            tr_count(
                "{count} other weight is at best fit.", "{count} other weights are at best fit.", found.held
            )
        )
    if found.refits_intercept:
        sentences.append(tr("The intercept is refitted everywhere."))
    if found.land.sample:
        sentences.append(tr("The contours are estimated from {count:,} points.", count=found.land.sample))
    return joined(sentences)
