"""A control for each setting, made from its entry in `SETTINGS`. A few have more to them, in `_SPECIAL`."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import log10
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.settings import SETTINGS, Settings, Start, parse_start
from logitlab.learn.models import MODELS
from logitlab.learn.terms import term_count
from logitlab.limits import MAX_SEED
from logitlab.messages import tr, tr_count
from logitlab.typed_numbers import parse_number, parse_whole
from logitlab.ui.controls.terms import TermsControl, is_plain_line, open_terms
from logitlab.ui.inputs import Check, Choice, Field, Input, Notches, Segments, Slider, bind, show_while
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, text_width, theme
from logitlab.ui.widgets import STRETCH, Line, button, describe, literal, row
from logitlab.wording import number

_MOST_SEGMENTS = 4
_ROW, _AROUND_A_SEGMENT = 272, 18  # pixels


def matters(name: str, experiment: Experiment) -> bool:
    return name in _used(experiment.settings, sum(map(bool, experiment.data.counts)))


@lru_cache(maxsize=4)  # every control asks after every edit
def _used(settings: Settings, class_count: int) -> set[str]:
    return {name for name in SETTINGS if settings.uses(name, class_count)}


def setting_control(session: Session, name: str) -> Input:
    """Bound to the active model's setting, and hidden whenever that does not matter."""
    control = _SPECIAL.get(name, _usual)(session, name)
    control.setObjectName(name)
    bind(
        session,
        control,
        lambda: getattr(session.experiment.settings, name),
        partial(edits.change_setting, name),
    )
    show_while(session, control, lambda: matters(name, session.experiment))
    return control


def _usual(session: Session, name: str) -> Input:
    setting, default = SETTINGS[name], getattr(Settings, name)
    title, tip = tr(setting.title), tr(setting.about)
    if setting.options:
        options = {value: (tr(each.title), tr(each.about)) for value, each in setting.options.items()}
        width = sum(text_width(text, BODY) for text, _ in options.values())
        spare = _ROW - width - len(options) * _AROUND_A_SEGMENT  # none, in a language of long words
        if len(options) <= _MOST_SEGMENTS and not setting.is_rare and spare >= 0:
            return Segments(options, title if text_width(title, BODY) + 4 <= spare else "")
        choice = Choice(
            title, tip, {value: each[0] for value, each in options.items()}, show_title=setting.is_rare
        )
        session.watch(
            choice,
            lambda: getattr(session.experiment.settings, name),
            lambda value: describe(choice.box, title, options[value][1]),
        )
        return choice
    if setting.slider:
        return Slider(title, tip, _notches(name), width=48 if isinstance(default, int) else 64)
    if setting.limits:
        return Field(title, tip, parse_whole if isinstance(default, int) else parse_number)
    return Check(title, tip)


def _notches(name: str, at_most: float = float("inf")) -> Notches:
    low, high = SETTINGS[name].slider or (0, 1)
    high = min(high, at_most)
    if isinstance(getattr(Settings, name), int):
        return Notches(low, high, int(high - low), whole=True)
    if 0 < 1000 * low < high:
        return Notches(low, high, round(20 * log10(high / low)), logarithmic=True)
    return Notches(low, high, round(100 * (high - low) / 10 ** round(log10(high - low))))


class _Kinds(Segments):
    """The common kinds of model, and one button for all the others."""

    def __init__(self, _: Session, __: str) -> None:
        super().__init__(
            {name: (tr(kind.title), tr(kind.about)) for name, kind in MODELS.items() if kind.is_common}
        )
        self.other = button(tr("Other"), tr("Choose another kind of model, to compare with."), role="segment")
        self.other.setObjectName("other-models")
        self.other.setCheckable(True)
        self.other.setProperty("opens", True)
        self.other.setMenu(menu := QMenu(self, toolTipsVisible=True))
        for name, kind in MODELS.items():
            if not kind.is_common:
                action = menu.addAction(literal(tr(kind.title)), partial(self.chosen.emit, name))
                action.setToolTip(tr(kind.about))
                action.setData(name)
        self.row.addWidget(self.other)

    def show_value(self, value: Any) -> None:
        super().show_value(value)
        self.other.setChecked(value not in self.buttons)
        self.other.setText(tr("Other") if value in self.buttons else literal(tr(MODELS[value].title)))


def _degree(session: Session, name: str) -> Input:
    slider = _usual(session, name)
    assert isinstance(slider, Slider)
    terms: QPushButton = button("", "", lambda: open_terms(session, terms), role="link")
    terms.setObjectName("term-count")
    terms.setStyleSheet("min-height: 0;")  # so that the slider stays put when it appears
    slider.first_row.insertWidget(2, terms)
    slider.note.hide()

    def show_count(count: int) -> None:
        terms.setText(text := tr_count("{count} term", "{count} terms", count))
        describe(terms, text, tr(SETTINGS["terms"].about))

    session.watch(
        slider,
        lambda: term_count(session.experiment.data.predictors, session.experiment.settings.degree),
        show_count,
    )
    show_while(session, terms, lambda: not is_plain_line(session.experiment))
    return slider


def _k(session: Session, name: str) -> Input:
    slider = _usual(session, name)
    assert isinstance(slider, Slider)

    def limit(rows: int) -> None:
        slider.set_scale(_notches(name, max(rows, 1)))
        slider.note.setText(tr("at most {rows:,}", rows=rows))

    session.watch(slider, lambda: session.experiment.data.case_count(session.experiment.split.train), limit)
    return slider


def _hidden(session: Session, name: str) -> Input:
    """With the two things that a class asks next."""
    slider = _usual(session, name)
    assert isinstance(slider, Slider)

    def reseed() -> None:
        session.apply(edits.change_setting("seed", (session.experiment.settings.seed + 1) % (MAX_SEED + 1)))

    tip = tr("Open a small map of each unit, with its weight in the output.")
    units = button(tr("Show each unit"), tip, lambda: session.apply(edits.open_view("classes")), role="link")
    units.setObjectName("show-units")
    tip = tr("Train again from other random weights, which may end elsewhere.")
    another = button(tr("Try another seed"), tip, reseed, role="link")
    another.setObjectName("another-seed")
    slider.rows.addLayout(row(units, STRETCH, another))
    session.watch(another, lambda: matters("seed", session.experiment), another.setEnabled)
    session.watch(units, lambda: session.experiment.open_view.name != "classes", units.setEnabled)
    return slider


def _strength(session: Session, name: str) -> Input:
    """scikit-learn's C runs against the textbooks' λ, so both show, and the way is named."""
    slider, strength = _usual(session, name), Line("muted", Qt.AlignmentFlag.AlignRight)
    assert isinstance(slider, Slider)
    strength.setObjectName("lambda")
    slider.first_row.takeAt(1)
    slider.first_row.insertWidget(1, strength, 1)
    slider.note.hide()
    tip = tr(
        "The penalty’s strength is λ = 1/C, so a small C gives small weights. With n training points, "
        "the cost is the mean loss plus λ/n × ½‖w‖² under L2, or λ/n × ‖w‖₁ under L1."
    )
    for each in (slider, slider.entry, slider.track):
        describe(each, tr(SETTINGS[name].title), tip)

    def show_strength(C: float) -> None:
        stronger = tr("stronger: λ = 1/C = {value}", value=number(1 / C))
        weaker = tr("weaker: λ = 1/C = {value}", value=number(1 / C))
        strength.setText(stronger if C < 1 else weaker if C > 1 else tr("strength: λ = 1/C = 1"))

    session.watch(slider, lambda: session.experiment.settings.C, show_strength)
    return slider


class _Rate(Slider):
    """Where the rate is automatic, it shows the one in use."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(
            tr(SETTINGS[name].title),
            tr(SETTINGS[name].about),
            _notches(name),
            parse=lambda text: (
                None if text.strip().lower() in ("", "auto", tr("auto")) else parse_number(text)
            ),
            write=lambda rate: "" if rate is None else number(rate, 6),
        )
        self._session = session
        tip = tr("Go back to the automatic rate.")
        self.reset = button(tr("Reset"), tip, lambda: self.chosen.emit(None), role="link")
        self.first_row.insertWidget(2, self.reset)
        self.note.setText(tr("auto"))
        session.watch(self, self._rate_in_use, lambda _: self.show_value(session.experiment.settings.rate))

    def show_value(self, value: Any) -> None:
        self.reset.setHidden(value is None)
        self.note.setHidden(value is not None)
        super().show_value(self._rate_in_use() if value is None else value)

    def _rate_in_use(self) -> float | None:
        run = self._session.live.trained_run
        return run.descent.rate if run and run.descent else None


def _start(_: Session, name: str) -> Input:
    links = {
        "zeros": (tr("Zeros"), tr("Start from zeros.")),
        "random": (tr("Random"), tr("Start from random weights.")),
    }

    def parse(text: str) -> Start:
        return parse_start(next((start for start, each in links.items() if each[0] == text.strip()), text))

    def write(start: Start) -> str:
        if isinstance(start, str):
            return links[start][0]
        return ", ".join(number(weight, 6).replace(",", "") for weight in start)

    field = Field(tr(SETTINGS[name].title), tr(SETTINGS[name].about), parse, write, width=112)
    field.entry.setMinimumWidth(theme().px(56))
    for start, (text, tip) in links.items():
        field.first_row.insertWidget(2, button(text, tip, partial(field.chosen.emit, start), role="link"))
    return field


_SPECIAL: dict[str, Callable[[Session, str], Input]] = {
    "model": _Kinds,
    "degree": _degree,
    "terms": TermsControl,
    "k": _k,
    "hidden": _hidden,
    "C": _strength,
    "rate": _Rate,
    "start": _start,
}
