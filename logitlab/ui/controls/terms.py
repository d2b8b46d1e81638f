"""The control that switches a model's terms on and off."""

from functools import partial
from itertools import groupby, islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.edit import Edit
from logitlab.experiment.settings import SETTINGS
from logitlab.learn.terms import NamedTerm, products_up_to, term_text
from logitlab.limits import MAX_TERMS
from logitlab.messages import tr, tr_count
from logitlab.ui.inputs import Check, Input, bind
from logitlab.ui.popover import Popover
from logitlab.ui.session import Session
from logitlab.ui.theme import BODY, shortened, theme
from logitlab.ui.widgets import (
    STRETCH,
    Scrolled,
    button,
    column,
    heading,
    holding,
    label,
    literal,
    row,
)

_MOST_OFFERED = 240
_WIDTH, _TALLEST = 330, 380


def _up_to(experiment: Experiment, degree: int, most: int) -> list[NamedTerm]:
    predictors = experiment.data.predictors
    products = products_up_to(degree, [each.has_powers for each in predictors])
    return [tuple(predictors.names[at] for at in each) for each in islice(products, most)]


def is_plain_line(experiment: Experiment) -> bool:
    """A straight line between made-up points: it has no terms to speak of, and cannot overfit."""
    settings, source = experiment.settings, experiment.source
    is_made_up = bool(source.recipe) or not (source.built_in or source.is_own_table)
    return is_made_up and settings.uses("degree") and settings.degree == 1


def terms_in_use(experiment: Experiment) -> list[NamedTerm]:
    """Each with its factors in the predictors' order, so that equal terms are equal."""
    places = {name: at for at, name in enumerate(experiment.data.predictors.names)}
    if (chosen := experiment.settings.terms) is None:
        return _up_to(experiment, experiment.settings.degree, MAX_TERMS)
    return [tuple(sorted(term, key=lambda name: places.get(name, -1))) for term in chosen]


def _switched(session: Session, term: NamedTerm, is_on: bool) -> Edit:
    experiment = session.experiment
    terms = [each for each in terms_in_use(experiment) if each != term] + [term] * is_on
    places = {name: at for at, name in enumerate(experiment.data.predictors.names)}
    terms.sort(key=lambda each: (len(each), [places.get(name, -1) for name in each]))
    is_all = terms == _up_to(experiment, experiment.settings.degree, len(terms) + 1)
    return edits.change_setting("terms", None if is_all else tuple(terms))


class TermsControl(Input):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        setting = SETTINGS[name]
        self.opener: QPushButton = button(
            tr(setting.title), tr(setting.about), lambda: open_terms(session, self.opener), icon_name="down"
        )
        self.opener.setObjectName("choose-terms")
        self.opener.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.setLayout(row(label(tr(setting.title)), STRETCH, self.opener))

    def show_value(self, value: tuple[NamedTerm, ...] | None) -> None:
        text, px = SETTINGS["terms"].phrase(value), theme().px
        if value and shortened(text, px(170), px(BODY)) != text:
            text = tr_count("{count} chosen", "{count} chosen", len(value))
        self.opener.setText(literal(text))


def open_terms(session: Session, anchor: QWidget) -> None:
    experiment = session.experiment
    in_use = terms_in_use(experiment)[:_MOST_OFFERED]
    offered = _up_to(experiment, max(experiment.settings.degree, 2), _MOST_OFFERED + 1)
    is_cut = len(offered) > _MOST_OFFERED
    terms = sorted(dict.fromkeys([*offered[:_MOST_OFFERED], *in_use]), key=_group)
    grid, line = QGridLayout(), 0
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setVerticalSpacing(2)
    titles = tr("Features"), tr("Interactions"), tr("Powers")
    for group, members in groupby(terms, _group):
        grid.addWidget(heading(titles[group]), line, 0, 1, 2)
        for index, term in enumerate(members):
            grid.addWidget(_switch(session, term), line + 1 + index // 2, index % 2)
        line = grid.rowCount()
    switches = Scrolled(holding(grid))
    switches.setFixedHeight(min(grid.sizeHint().height() + 4, theme().px(_TALLEST)))
    tip = tr("Let the degree decide the terms again.")
    reset = button(
        tr("Use all terms up to the degree"),
        tip,
        partial(session.apply, edits.change_setting("terms", None)),
        role="link",
    )
    reset.setObjectName("all-terms")
    note = label(tr("Only the first {count} terms are listed.", count=_MOST_OFFERED), "muted", wrap=True)
    Popover(anchor, column(switches, *[note] * is_cut, row(reset, STRETCH)), _WIDTH)
    session.watch(reset, lambda: session.experiment.settings.terms is not None, reset.setEnabled)


def _switch(session: Session, term: NamedTerm) -> QWidget:
    text, px = term_text(term), theme().px
    switch = Check(shortened(text, px(_WIDTH / 2 - 50), px(BODY)), tr("Use the term {term}.", term=text))
    switch.setObjectName(f"term:{text}")
    bind(
        session,
        switch,
        lambda: term in terms_in_use(session.experiment),
        partial(_switched, session, term),
    )
    return switch


def _group(term: NamedTerm) -> int:
    return 0 if len(term) == 1 else 1 if len(set(term)) == len(term) else 2
