"""The Compare menu: models side by side, and the ready-made comparisons."""

from functools import partial

from logitlab.experiment import edits
from logitlab.experiment.comparison import (
    COMPARISONS,
    Comparison,
    add_model,
    choose_model,
    keep_active,
    remove_model,
)
from logitlab.experiment.edit import Edit
from logitlab.explain.analyses.truth import has_true_boundary
from logitlab.limits import MAX_MODELS
from logitlab.messages import tr, tr_later
from logitlab.ui.canvas.chart import shows_disagreement, shows_truth
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.scheduler import Pace
from logitlab.ui.session import Session
from logitlab.ui.shell import Shell


def install(window: Shell) -> None:
    session, commands = window.session, window.commands
    tip = tr_later("Put models side by side.")
    menu = commands.submenu(None, "compare", tr_later("&Compare"), tip)
    ready_made = [
        Command(f"compare-{name}", each.title, partial(_compare, session, each), tip=each.about)
        for name, each in COMPARISONS.items()
    ]
    commands.add(menu, [*ready_made, SEPARATOR, *_arranging(session), SEPARATOR, *_switches(session)])
    window.toolbar_entries.append(menu)


def _compare(session: Session, comparison: Comparison) -> None:
    before = session.experiment

    def show(change: Edit) -> None:
        session.apply(change)
        # Optimizers differ only while they descend, so their race plays. All else shows its best fit.
        session.player.show_best()
        if comparison.races:
            session.player.play()
        if lacking := comparison.lacks(before):
            session.say(tr(lacking, title=session.experiment.source.shown_title), "hint")

    session.loader.request(lambda: comparison.edit_for(before), show, Pace.BEFORE_PAINTING)


def _arranging(session: Session) -> list[Command]:
    def count() -> int:
        return len(session.experiment.models)

    def several() -> bool:
        return count() > 1

    return [
        Command(
            "add-model",
            tr_later("Add a model"),
            lambda: session.apply(add_model()),
            ("Ctrl+D",),
            tr_later("Put a copy of this model beside it, to change as you like."),
            enabled=lambda: count() < MAX_MODELS,
        ),
        Command(
            "next-model",
            tr_later("Edit the next model"),
            lambda: session.apply(choose_model((session.experiment.active + 1) % count())),
            ("C",),
            tr_later("Let the controls edit the next of the compared models."),
            enabled=several,
        ),
        Command(
            "remove-model",
            tr_later("Remove this model"),
            lambda: session.apply(remove_model(session.experiment.active)),
            tip=tr_later("Take the model that the controls edit out of the comparison."),
            enabled=several,
        ),
        Command(
            "stop-comparing",
            tr_later("Keep only this model"),
            lambda: session.apply(keep_active()),
            tip=tr_later("Stop comparing, and go on with the model that the controls edit."),
            enabled=several,
        ),
    ]


def _switches(session: Session) -> list[Command]:
    def toggle(field: str) -> None:
        session.apply(edits.change_viewport(**{field: not getattr(session.experiment.viewport, field)}))

    return [
        Command(
            "disagreement",
            tr_later("Hatch where they disagree"),
            partial(toggle, "show_disagreement"),
            ("X",),
            tr_later(
                "Hatch the places where a model predicts another class than the one that the controls edit."
            ),
            enabled=lambda: len(session.experiment.models) > 1,
            checked=lambda: shows_disagreement(session.experiment),
        ),
        Command(
            "true-boundary",
            tr_later("Show the true boundary"),
            partial(toggle, "show_truth"),
            tip=tr_later(
                "For generated data that has not been edited, dot the boundary that no model can beat."
            ),
            enabled=lambda: has_true_boundary(session.experiment.source),
            checked=lambda: shows_truth(session.experiment),
        ),
    ]
