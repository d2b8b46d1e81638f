"""The editor's row for a task: its goals, and what students may change."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QLineEdit,
    QMenu,
    QPushButton,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from logitlab.errors import InputError
from logitlab.experiment.settings import SETTINGS
from logitlab.lessons.goals import Goal
from logitlab.lessons.judging import MEANS_TITLES
from logitlab.lessons.lesson import MAX_GOALS, Step
from logitlab.lessons.quantities import QUANTITIES
from logitlab.limits import MAX_ROWS
from logitlab.messages import tr, tr_later
from logitlab.typed_numbers import parse_number
from logitlab.ui.inputs import Choice, show_while
from logitlab.ui.lessons.editor_fields import Fields
from logitlab.ui.popover import Popover
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, button, column, describe, holding, label, literal, row
from logitlab.wording import number, percent, significant

FIRST_GOAL = Goal("at_least", "train", 0.95)
_STATES = {
    "by_hand": tr_later("The weights are set by hand"),
    "converges": tr_later("The descent converges"),
    "inseparable": tr_later("No boundary separates the classes"),
}


def _is_share(goal: Goal) -> bool:
    return goal.of in QUANTITIES and QUANTITIES[goal.of].write is percent


def _bound(goal: Goal) -> str:
    return f"{number(100 * goal.value, 10)}%" if _is_share(goal) else number(goal.value, 10)


def _in_words(goal: Goal) -> str:
    if goal.goal in _STATES:
        return tr(_STATES[goal.goal])
    return f"{tr(QUANTITIES[goal.of].title)} {'≥' if goal.goal == 'at_least' else '≤'} {_bound(goal)}"


class _Chip(QPushButton):
    """Short of room, a plain button would lose both ends of its goal, and with them a “No”."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(theme().px(60))

    def fitted(self) -> str:
        room = self.fontMetrics().horizontalAdvance(self.text()) + self.width() - self.sizeHint().width()
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, room + 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.initStyleOption(option := QStyleOptionButton())
        option.text = self.fitted()
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButton, option)


def goals_row(fields: Fields) -> QWidget:
    author, chips = fields.author, list[QPushButton]()

    def goals() -> tuple[Goal, ...]:
        return author.step.goals if author.step else ()

    def add() -> None:
        author.change_step(goals=(*goals(), FIRST_GOAL))
        _open_goal(fields, len(goals()) - 1, more)

    def show(shown: tuple[Goal, ...]) -> None:
        for chip, goal in zip(chips, shown, strict=False):
            chip.setText(literal(_in_words(goal)))
            describe(chip, _in_words(goal), tr("Change this goal: {goal}.", goal=_in_words(goal)))

    for place in range(MAX_GOALS):
        chip = _Chip(f"editor-goal-{place + 1}")
        chip.clicked.connect(lambda _=False, place=place, chip=chip: _open_goal(fields, place, chip))
        fields.shown_if(chip, partial(lambda place, step: place < len(step.goals), place))
        chips.append(chip)
    fields.watch(goals, show)
    more = fields.button(
        "add-goal",
        tr("Add a goal"),
        tr("All of a task’s goals must hold."),
        add,
        lambda: len(goals()) < MAX_GOALS,
        role="link",
    )
    tip = tr("Students may change what your solution changes, and what you tick here.")
    means = fields.menu_button("means", tr("Students may change"), tip, partial(_list_means, fields))
    title = label(tr("Goals"), "muted")
    for each in (title, more):
        fields.shown_if(each, lambda step: step.goals)
    return holding(row(title, *chips, more, STRETCH, _point_limit(fields), means))


def _point_limit(fields: Fields) -> QWidget:
    """Left empty, it shows the limit that holds then."""

    def typed(text: str) -> None:
        fields.author.change_step(most_points=min(int(text or 0), MAX_ROWS) or None)

    name = tr("Points to change, at most")
    line = fields.line(
        "most-points", name, 7, fields.of_step(lambda step: str(step.most_points or "")), typed
    )
    line.setValidator(QRegularExpressionValidator("[0-9０-９]*", line))
    line.setFixedWidth(theme().px(56))
    describe(line, name, tr("How many points a student may move, relabel, add or remove."))
    fields.watch(fields.of_step(lambda step: str(step.point_limit or tr("any"))), line.setPlaceholderText)
    whole = holding(row(label(name, "muted"), line))
    return fields.shown_if(whole, lambda step: "points" in step.means and "data" not in step.means)


def _open_goal(fields: Fields, place: int, anchor: QWidget) -> None:
    author = fields.author

    def goal() -> Goal:
        return author.step.goals[place] if author.step and place < len(author.step.goals) else FIRST_GOAL

    def put(*new: Goal) -> None:
        if step := author.step:
            author.change_step(goals=(*step.goals[:place], *new, *step.goals[place + 1 :]))

    def choose(name: str) -> None:
        kind = "at_least" if goal().goal in _STATES else goal().goal
        put(Goal(name) if name in _STATES else Goal(kind, name, goal().value))
        bound.setText(_bound(goal()))

    def typed(text: str) -> None:
        with suppress(InputError):
            put(
                replace(goal(), value=significant(parse_number(text) / (100 if _is_share(goal()) else 1), 15))
            )

    def remove() -> None:
        popover.close()
        put()

    numbers = {name: tr(each.title) for name, each in QUANTITIES.items() if each.write is not str}
    titles = {name: tr(title) for name, title in _STATES.items()} | numbers
    subject = Choice(tr("Goal"), tr("What the goal is about."), titles, show_title=False)
    sides = {"at_least": tr("At least"), "at_most": tr("At most")}
    side = Choice(tr("Bound"), tr("On which side of the bound it must be."), sides, show_title=False)
    bound = QLineEdit(_bound(goal()))
    describe(bound, tr("Bound"), tr("The number to reach."))
    erase = button(tr("Remove this goal"), tr("Remove this goal."), remove, role="link")
    erase.setEnabled(bool(author.step and len(author.step.goals) > 1))
    for name, each in (("subject", subject), ("side", side), ("bound", bound), ("remove", erase)):
        each.setObjectName(f"goal-{name}")
    subject.chosen.connect(choose)
    side.chosen.connect(lambda name: put(replace(goal(), goal=name)))
    bound.textEdited.connect(typed)
    comparison = holding(row(side, bound))
    popover = Popover(anchor, column(subject, comparison, row(erase, STRETCH)))
    bound.returnPressed.connect(popover.close)
    show_while(fields.session, comparison, lambda: goal().goal in sides)
    fields.session.watch(subject, lambda: goal().of or goal().goal, subject.show_value)
    fields.session.watch(side, lambda: goal().goal, side.show_value)


def _list_means(fields: Fields, menu: QMenu) -> None:
    step: Step | None = fields.author.step
    assert step is not None
    given, experiment = replace(step, may_change=()).means, step.scene.experiment
    for name, title in MEANS_TITLES.items():
        if (
            name in step.means
            or name not in SETTINGS
            or experiment.settings.uses(name, len(experiment.data.classes))
        ):
            action = menu.addAction(tr(title))
            action.setCheckable(True)
            action.setChecked(name in step.means)
            action.setEnabled(name not in given)
            toggled = tuple(sorted({*step.may_change} ^ {name}))
            action.triggered.connect(
                lambda _=False, toggled=toggled: fields.author.change_step(may_change=toggled)
            )
