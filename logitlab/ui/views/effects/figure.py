"""How the effects are drawn: curves with bands along a number, or dots with whiskers at levels."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtGui import QPainter

from logitlab.arrays import Floats
from logitlab.experiment.viewport import padded_range
from logitlab.explain.effects import Estimate, Observed
from logitlab.messages import tr
from logitlab.predictors import Predictor
from logitlab.ui.canvas.chart import predictor_axis
from logitlab.ui.plot.area import Area
from logitlab.ui.plot.chart import Axis, Chart, round_ticks
from logitlab.ui.plot.layers import Band, Curves, Label, Layer, Marks, Rule, Sticks, mark_at, paint_layers
from logitlab.ui.plot.marks import Dot, Pen
from logitlab.ui.theme import Colour
from logitlab.ui.views.effects.case import CaseMark
from logitlab.wording import percent

_RADII = (2.0, 8.0)  # of the fewest cases, and of the most
_ABREAST = 0.6  # of a level's room, which its groups share
_TAG_LINE = 18


@dataclass(frozen=True, eq=False)
class Series:
    """One class's probability in one group."""

    name: str
    colour: Colour
    label: int
    fitted: Estimate
    observed: Observed | None
    has_case: bool  # whether the new case is of this group and class


@dataclass(frozen=True, eq=False)
class Figure:
    across: Predictor
    xs: Floats
    data_range: tuple[float, float]
    series: list[Series]
    case: tuple[float, Estimate] | None  # its value across

    @property
    def seen(self) -> list[tuple[Series, Observed]]:
        return [(each, each.observed) for each in self.series if each.observed and len(each.observed.xs)]

    def chart(self, up_title: str, shows_shares: bool, shows_rates: bool) -> Chart:
        low, high = (-0.5, len(self.xs) - 0.5) if self.across.levels else _padded(self.xs)
        layers = self._at_levels() if self.across.levels else self._along_a_number(low, high)
        if shows_shares:
            layers += [self._shares(*each) for each in self.seen]
        if shows_rates:
            layers += self._rates(low, high)
        up = Axis(-0.05, 1.05, up_title, round_ticks(0, 1, 5), has_grid=True)
        if self.across.levels and (top := self._highest(shows_shares)) < 0.5:  # or rare events would all be 0
            up = replace(up, low=-0.05 * top, high=1.15 * top, ticks=round_ticks(0, 1.15 * top, 6))
        return Chart(predictor_axis(self.across, low, high), up, [*layers, *self._case()], is_boxed=True)

    def _highest(self, with_shares: bool) -> float:
        tops = [(each.fitted.interval or [each.fitted.p])[-1].max() for each in self.series]
        tops += [seen.shares(each.label).max() if with_shares else 0 for each, seen in self.seen]
        return float(max(*tops, *(seen.overall_share(each.label) for each, seen in self.seen), 0.01))

    def _shift(self, series: Series) -> float:
        """At a level, the groups stand side by side."""
        share = (self.series.index(series) + 0.5) / len(self.series) - 0.5
        return _ABREAST * share if self.across.levels else 0

    def _along_a_number(self, left: float, right: float) -> list[Layer]:
        xs, (low, high) = self.xs, self.data_range
        bands: list[Layer] = []
        curves: list[Layer] = []
        opacity = 0.2 if 1 < len(self.series) < 4 else 0.13
        for each in self.series:
            line, pen = np.column_stack([xs, each.fitted.p]), Pen(each.colour, 2.2)
            if each.fitted.interval:
                bands.append(Band(xs, *each.fitted.interval, each.colour, opacity))
            beyond = [stretch for stretch in (line[xs <= low], line[xs >= high]) if len(stretch) > 1]
            curves.append(Curves([line[(low <= xs) & (xs <= high)]], pen))
            curves += [Curves(beyond, replace(pen, dash="dashed"))] * bool(beyond)
        for end, edge, far in ((xs[0], low, left), (xs[-1], high, right)):
            if end != edge:
                ground = Band(np.array([edge, far]), np.full(2, -1.0), np.full(2, 2.0), "trouble", 0.9)
                bands[:0] = [ground, Rule(Pen("trouble_edge"), x=edge)]
                is_high = np.mean([np.interp(end, xs, each.fitted.p) for each in self.series]) > 0.5
                at = (edge + far) / 2, 0.08 if is_high else 0.92
                curves += [Label(at, tr("no data"), "muted")] * bool(abs(far - edge) > 0.13 * (right - left))
        return bands + curves

    def _at_levels(self) -> list[Layer]:
        layers: list[Layer] = []
        for each in self.series:
            xs = self.xs + self._shift(each)
            if each.fitted.interval:
                layers.append(self._whiskers(xs, each.fitted.interval, Pen(each.colour, 2)))
            layers.append(Marks(np.column_stack([xs, each.fitted.p]), Dot(each.colour, 5)))
        return layers

    def _whiskers(self, xs: Floats, interval: tuple[Floats, Floats], pen: Pen) -> Sticks:
        (low, high), cap = interval, 0.012 * (np.ptp(self.xs) + bool(self.across.levels))
        ends = [(xs, low, xs, high), (xs - cap, low, xs + cap, low), (xs - cap, high, xs + cap, high)]
        return Sticks(np.vstack([np.column_stack(each) for each in ends]), pen)

    def _shares(self, series: Series, observed: Observed) -> Marks:
        """A ring's area is its cases. Beside a level's whisker, it hides nothing."""
        most = max(4, *(each.cases.max() for _, each in self.seen))  # or single cases would be huge
        radii = (_RADII[1] * np.sqrt(observed.cases / most)).clip(_RADII[0])
        sizes, kinds = np.unique(np.round(4 * radii) / 4, return_inverse=True)
        aside = 0.42 * _ABREAST / max(len(self.series), 1.5) * bool(self.across.levels)
        positions = np.column_stack(
            [observed.xs + self._shift(series) + aside, observed.shares(series.label)]
        )
        return Marks(positions, [share_mark(series.colour, size) for size in sizes.tolist()], kinds)

    def _rates(self, left: float, right: float) -> list[Layer]:
        """Their tags stand at the end where the curves are less in their way."""
        rates = [(seen.overall_share(each.label), each) for each, seen in self.seen]
        middle, mean = (left + right) / 2, float(np.mean([rate for rate, _ in rates]))
        off = (np.array([each.fitted.p for each in self.series]) - mean) * (1 if mean < 0.7 else -1)
        in_the_way = ((off > 0.03) & (off < 0.3)).sum(axis=0)
        x, side = (left, 1) if in_the_way @ np.sign(self.xs - middle) > 0 else (right, -1)
        tags = [
            Label((x, rate), _rate_text(each.name, rate), each.colour, bold=True, side=side, ground="card")
            for rate, each in rates
        ]
        return [*(Rule(Pen(each.colour, 1.5, "dashed"), y=rate) for rate, each in rates), RateTags(tags)]

    def _case(self) -> list[Layer]:
        if self.case is None:
            return []
        x, (p, interval) = self.case
        x += next((self._shift(each) for each in self.series if each.has_case), 0)
        whiskers = [self._whiskers(np.array([x]), interval, Pen("text", 1.8))] if interval else []
        return [*whiskers, mark_at((x, p[0]), CaseMark())]


def share_mark(colour: Colour, radius: float) -> Dot:
    return Dot(colour, radius, colour, 1.1, 0.18)


def _rate_text(name: str, rate: float) -> str:
    share = percent(rate)
    return (
        tr("{name}: {share} overall", name=name, share=share) if name else tr("{share} overall", share=share)
    )


def _padded(xs: Floats) -> tuple[float, float]:
    low, high = padded_range(xs)
    return (low + xs[0]) / 2, (high + xs[-1]) / 2


@dataclass(frozen=True, eq=False)
class RateTags(Layer):
    """Each above its line, or higher where another is in the way. Near the top they go under."""

    tags: list[Label]

    def paint(self, painter: QPainter, area: Area) -> None:
        scale = area.style.text_scale
        up = 1 if max(tag.at[1] for tag in self.tags) < 0.7 else -1
        # Where names would cover the curves, the colours alone say whose each is.
        is_tight = any(tag.box(area).width() > 0.55 * area.rect.width() for tag in self.tags)
        placed, last = [], -np.inf
        others = [-up * area.to_point(*each.at).y() / scale for each in self.tags]
        for tag in sorted(self.tags, key=lambda tag: up * tag.at[1]):
            line = -up * area.to_point(*tag.at).y() / scale
            last = max(line + 11, last + _TAG_LINE)
            for other in sorted(others):  # nor may it cover another's line
                last = other + 11 if abs(other - last) < 11 else last
            text = _rate_text("", tag.at[1]) if is_tight else tag.text
            placed.append(replace(tag, text=text, offset=(0, -up * (last - line))))
        paint_layers(painter, placed, area)
