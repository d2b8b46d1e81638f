"""The editor's rows for what a step asks: its kind, its prompt, and what counts as right."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from PySide6.QtWidgets import QLineEdit, QWidget

from logitlab.errors import InputError
from logitlab.lessons.lesson import MAX_OPTIONS, MAX_PROMPT, MAX_TEXT, MAX_TITLE, Scene, Step
from logitlab.limits import MAX_MAGNITUDE
from logitlab.messages import tr, tr_later
from logitlab.typed_numbers import parse_number
from logitlab.ui.inputs import Choice
from logitlab.ui.lessons.editor_fields import Fields
from logitlab.ui.lessons.editor_goals import FIRST_GOAL, goals_row
from logitlab.ui.lessons.scenes import current_scene
from logitlab.ui.theme import theme
from logitlab.ui.widgets import STRETCH, column, describe, holding, label, row, set_role
from logitlab.wording import number

_KINDS = {
    "prediction": (tr_later("Prediction"), tr_later("A question to predict (optional)")),
    "choice": (tr_later("Choice"), tr_later("A question with options to choose from")),
    "number": (tr_later("Number"), tr_later("A question that a number answers")),
    "sentence": (tr_later("Sentence"), tr_later("A question to answer in words, which you read yourself")),
    "task": (tr_later("Task"), tr_later("What students must achieve in the window")),
    "picture": (
        tr_later("Open task"),
        tr_later("What students must make in the window, which you judge yourself"),
    ),
}


def kind_of(step: Step) -> str:
    return "task" if step.goals else step.reply or "prediction"


def question_rows(fields: Fields) -> QWidget:
    author = fields.author
    titles = {name: tr(title) for name, (title, _) in _KINDS.items()}
    kind = Choice(tr("Kind of question"), tr("How students answer."), titles, show_title=False)
    kind.setObjectName("editor-kind")
    kind.setFixedWidth(theme().px(124))
    kind.setStyleSheet(f"QComboBox {{ min-height: {theme().px(22)}px; }}")
    prompt = fields.step_line("prompt", tr("The question"), MAX_PROMPT)
    answer = fields.step_line("answer", tr("Its answer"), MAX_TEXT)
    fields.watch(fields.of_step(lambda step: bool(step.prompt), False), answer.setEnabled)

    def change_kind(name: str) -> None:
        if author.step and name != kind_of(author.step):
            reply = None if name in ("prediction", "task") else name
            author.change_step(reply=reply, goals=(FIRST_GOAL,) if name == "task" else (), right=None)

    def show_kind(name: str) -> None:
        kind.show_value(name)
        prompt.setPlaceholderText(tr(_KINDS[name][1]))

    kind.chosen.connect(change_kind)
    fields.watch(fields.of_step(kind_of, "prediction"), show_kind)
    asking = row(kind, prompt, answer)
    asking.setStretch(1, 3)
    asking.setStretch(2, 2)
    details = (
        fields.shown_if(_options_row(fields), lambda step: step.reply == "choice"),
        fields.shown_if(_number_row(fields), lambda step: step.reply == "number"),
        fields.shown_if(goals_row(fields), lambda step: step.is_task),
    )
    return holding(column(asking, *details, spacing=4))


def reveal_button(fields: Fields) -> QWidget:
    def shown(step: Step) -> Scene:
        """An answer that plays its descent still does, wherever the playhead is."""
        now, old = current_scene(fields.session, ()), step.scene_at(True)
        return replace(old, experiment=now.experiment, show="play" if old.show == "play" else now.show)

    def keep() -> None:
        assert fields.author.step is not None
        fields.author.change_step(answer_scene=shown(fields.author.step))

    def is_new(step: Step) -> bool:
        return bool(step.prompt or step.is_task) and shown(step) not in (step.scene, step.answer_scene)

    def name(is_task: bool) -> None:
        text, tip = tr("Reveal this picture"), tr("Show what the window shows now together with the answer.")
        if is_task:
            text, tip = tr("Keep as solution"), tr("Make what the window shows now the task’s solution.")
        reveal.setText(text)
        describe(reveal, text, tip)

    reveal = fields.button("reveal", "", "", keep, fields.of_step(is_new))
    fields.watch(fields.of_step(lambda step: step.is_task, False), name)
    return reveal


def _options_row(fields: Fields) -> QWidget:
    """There is always one empty field more, up to the limit."""
    author = fields.author

    def option_at(place: int, step: Step) -> str:
        return step.options[place] if place < len(step.options) else ""

    def typed(place: int, text: str) -> None:
        assert author.step is not None
        options = [text if at == place else option_at(at, author.step) for at in range(MAX_OPTIONS)]
        while options and not options[-1]:
            options.pop()
        author.change_step(options=tuple(options))

    def option(place: int, letter: str) -> QWidget:
        tip = tr("Make option {letter} the right one.", letter=letter)
        right = fields.button(f"right-{place + 1}", letter, tip, lambda: author.change_step(right=place + 1))
        right.setStyleSheet(f"padding: 0; min-width: {theme().px(34)}px;")

        def show(is_right: bool) -> None:
            right.setText(f"✓ {letter}" if is_right else letter)
            set_role(right, "primary" if is_right else None)

        fields.watch(fields.of_step(lambda step: step.right == place + 1, False), show)
        hint = tr("An option") if place < 2 else tr("Another (optional)")
        read = fields.of_step(partial(option_at, place))
        line = fields.line(f"option-{place + 1}", hint, MAX_TITLE, read, partial(typed, place))
        return fields.shown_if(
            holding(row(right, line, spacing=2)), lambda step: place <= max(len(step.options), 1)
        )

    return holding(row(*(option(*each) for each in enumerate(ascii_uppercase[:MAX_OPTIONS])), spacing=8))


def _number_row(fields: Fields) -> QWidget:
    author = fields.author
    right = _number_line(fields, "right", tr("The right number"))
    tolerance = _number_line(fields, "tolerance", tr("Tolerance"))
    right.textEdited.connect(lambda text: author.change_step(right=_value_of(text)))
    tolerance.textEdited.connect(lambda text: author.change_step(tolerance=abs(_value_of(text) or 0.0)))
    span = label(role="muted")

    def spanned(step: Step) -> str:
        if step.right is None:
            return ""
        if not step.tolerance:
            return tr("Only exactly {right} counts as right.", right=number(step.right, 10))
        low, high = (number(step.right + sign * step.tolerance, 10) for sign in (-1, 1))
        return tr("From {low} to {high} counts as right.", low=low, high=high)

    fields.watch(fields.of_step(spanned), span.setText)
    return holding(row(right, label("±"), tolerance, span, STRETCH))


def _number_line(fields: Fields, name: str, hint: str) -> QLineEdit:
    line = QLineEdit(maxLength=MAX_TITLE, placeholderText=hint)
    line.setObjectName(f"editor-{name}")
    line.setFixedWidth(theme().px(124))
    describe(line, hint, hint)
    line.setProperty("step", -1)

    def show(shown: tuple[int, float | None]) -> None:
        """What is being typed stays, even while it is no number yet."""
        index, value = shown
        if index != line.property("step") or not line.hasFocus():
            line.setText("" if value is None or (name == "tolerance" and not value) else number(value, 15))
        line.setProperty("step", index)

    fields.watch(fields.of_step(lambda step: (fields.author.index, getattr(step, name)), (-1, None)), show)
    return line


def _value_of(text: str) -> float | None:
    with suppress(InputError):
        return value if abs(value := parse_number(text)) <= MAX_MAGNITUDE else None
    return None
