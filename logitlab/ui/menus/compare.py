"""The Compare menu: models side by side, the ready-made comparisons, and the analyses."""

from functools import partial
from typing import TYPE_CHECKING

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
from logitlab.limits import MAX_MODELS
from logitlab.explain.analyses.truth import has_true_boundary
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.compare.overlays import Following, shows_disagreement, shows_truth
from logitlab.ui.panels.panel import PanelEntry
from logitlab.ui.session import Session

if TYPE_CHECKING:
    from logitlab.ui.window import Window

# name, title, class in the module of that name, what it shows
_ANALYSES = (
    ("complexity", "Complexity curve", "ComplexityPanel", "Scores against the degree, C or k."),
    ("path", "Regularization path", "PathPanel", "Every weight against C."),
    ("resample", "Resample", "ResamplePanel", "The boundaries that 30 other samples would give."),
    ("truth", "Truth", "TruthPanel", "The true boundary, and the accuracy on 20,000 fresh points."),
    ("learning", "Learning curve", "LearningPanel", "Scores against the number of training points."),
)


def install(window: "Window") -> None:
    session, commands = window.session, window.commands
    menu = commands.submenu(None, "&Compare", "Put models side by side, or look for overfitting.", "compare")
    ready_made = [
        Command(f"compare-{name}", each.title, partial(_compare, session, each), tip=each.about)
        for name, each in COMPARISONS.items()
    ]
    commands.add(
        menu, [*ready_made, SEPARATOR, *_arranging(session), SEPARATOR, *_overlays(session), SEPARATOR]
    )
    for name, title, panel, about in _ANALYSES:
        location = f"logitlab.ui.panels.analyses.{name}:{panel}"
        window.add_panel(PanelEntry(name, title, "Compare", about, location), menu)
    window.doors.append(menu)

    following = Following(lambda: [model.picture for model in session.models])
    session.watch(
        window,
        lambda: shows_disagreement(session.experiment) or shows_truth(session.experiment),
        partial(session.show_overlay, following),
    )


def _compare(session: Session, comparison: Comparison) -> None:
    before = session.experiment

    def show(change: Edit) -> None:
        session.apply(change)
        # Models that differ only on the way look alike at their best fits, and the others only there.
        session.player.show_best()
        if comparison.races:
            session.player.play()
        if lacking := comparison.lacks(before):
            title = session.experiment.source.title
            session.say(f"This needs {lacking}, so here is “{title}”. Undo goes back.", "hint")

    session.loader.run(lambda: comparison.edit_for(before), show, wait=0.02)
    session.choose()  # so that the window shows that it is busy


def _arranging(session: Session) -> list[Command]:
    def count() -> int:
        return len(session.experiment.models)

    def several() -> bool:
        return count() > 1

    return [
        Command(
            "add-model",
            "Add a model",
            lambda: session.apply(add_model()),
            ("Ctrl+D",),
            "Put a copy of this model beside it, to change as you like.",
            enabled=lambda: count() < MAX_MODELS,
        ),
        Command(
            "next-model",
            "Edit the next model",
            lambda: session.apply(choose_model((session.experiment.active + 1) % count())),
            ("C",),
            "Let the controls edit the next of the compared models.",
            enabled=several,
        ),
        Command(
            "remove-model",
            "Remove this model",
            lambda: session.apply(remove_model(session.experiment.active)),
            tip="Take the model that the controls edit out of the comparison.",
            enabled=several,
        ),
        Command(
            "stop-comparing",
            "Keep only this model",
            lambda: session.apply(keep_active()),
            tip="Stop comparing, and go on with the model that the controls edit.",
            enabled=several,
        ),
    ]


def _overlays(session: Session) -> list[Command]:
    def toggle(field: str) -> None:
        session.apply(edits.change_viewport(**{field: not getattr(session.experiment.viewport, field)}))

    return [
        Command(
            "disagreement",
            "Hatch where they disagree",
            partial(toggle, "show_disagreement"),
            ("X",),
            "Hatch the places where a model predicts another class than the one that the controls edit.",
            enabled=lambda: len(session.experiment.models) > 1,
            checked=lambda: shows_disagreement(session.experiment),
        ),
        Command(
            "true-boundary",
            "Show the true boundary",
            partial(toggle, "show_truth"),
            tip="For generated data that has not been edited, dot the boundary that no model can beat.",
            enabled=lambda: has_true_boundary(session.experiment.source),
            checked=lambda: shows_truth(session.experiment),
        ),
    ]
