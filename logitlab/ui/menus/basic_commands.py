"""The commands for editing, choosing data, training and viewing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence

from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.data.source import blank, built_in
from logitlab.experiment import edits
from logitlab.experiment.viewport import Viewport
from logitlab.explain.contours import has_contours
from logitlab.explain.picture import Picture
from logitlab.limits import MAX_CLASSES
from logitlab.messages import tr, tr_later
from logitlab.ui.canvas.guides import has_weight_vector
from logitlab.ui.canvas.tools import TOOLS, tool_in_hand
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.controls.chips import Chips, add_class, rename_class
from logitlab.ui.session import Session
from logitlab.ui.shell import Shell

_Standard = QKeySequence.StandardKey
_ZOOM_STEP = 1.4


def install(window: Shell) -> None:
    session, commands = window.session, window.commands
    commands.add("edit", _editing(window))
    commands.add(None, [_class_key(session, label) for label in range(MAX_CLASSES)])
    commands.menus["data"].setToolTipsVisible(True)
    commands.add("data", _data(session))
    commands.add("train", _training(session))
    commands.add("view", _viewing(session))


def _editing(window: Shell) -> list[Command | None]:
    session = window.session

    def tool(name: str) -> Command:
        entry = TOOLS[name]
        choose = partial(session.choose, tool=name, is_pointing=False)

        def chosen() -> bool:
            return tool_in_hand(session) is entry

        return Command(f"tool-{name}", entry.title, choose, (entry.key,), entry.tip, name, checked=chosen)

    def class_count() -> int:
        return len(session.experiment.data.classes)

    return [
        Command(
            "undo",
            lambda: (
                tr("Undo: {change}", change=change) if (change := session.store.undo_label) else tr("Undo")
            ),
            session.undo,
            (_Standard.Undo,),
            tr_later("Undo the last change."),
            "undo",
            enabled=lambda: session.store.undo_label is not None,
            label=tr_later("Undo"),
            repeats=True,
        ),
        Command(
            "redo",
            lambda: (
                tr("Redo: {change}", change=change) if (change := session.store.redo_label) else tr("Redo")
            ),
            session.redo,
            ("Ctrl+Shift+Z", _Standard.Redo),
            tr_later("Redo what was undone."),
            "redo",
            enabled=lambda: session.store.redo_label is not None,
            label=tr_later("Redo"),
            repeats=True,
        ),
        SEPARATOR,
        *map(tool, TOOLS),
        SEPARATOR,
        Command(
            "add-class",
            tr_later("Add class"),
            partial(add_class, session),
            ("N",),
            enabled=lambda: class_count() < MAX_CLASSES,
        ),
        Command(
            "rename-class",
            tr_later("Rename class…"),
            lambda: rename_class(session, session.desk.label, window.findChild(Chips) or window),
            ("F2",),
        ),
        Command(
            "remove-class",
            tr_later("Remove class"),
            lambda: session.apply(edits.remove_class(session.desk.label)),
            enabled=lambda: class_count() > 2,
        ),
        Command(
            "clear",
            tr_later("Clear all points"),
            lambda: session.apply(edits.clear()),
            ("Ctrl+Backspace",),
            enabled=lambda: len(session.experiment.data) > 0,
        ),
    ]


def _class_key(session: Session, label: int) -> Command:
    return Command(
        f"class-{label}",
        lambda: tr("Choose class {number}", number=label + 1),
        partial(session.choose, label=label),
        (str((label + 1) % 10),),
        enabled=lambda: label < len(session.experiment.data.classes),
    )


def _data(session: Session) -> list[Command | None]:
    def loading(name: str) -> Command:
        entry = CATALOGUE[name]
        return Command(
            f"data-{name}",
            entry.title,
            lambda: session.apply_when_ready(lambda: edits.load(built_in(name))),
            tip=entry.about,
        )

    generated = [name for name, entry in CATALOGUE.items() if isinstance(entry, Generated)]
    return [
        Command(
            "blank",
            tr_later("Empty canvas"),
            lambda: session.apply(edits.load(blank())),
            tip=tr_later("Place your own points."),
        ),
        SEPARATOR,
        *map(loading, generated),
        SEPARATOR,
        *(loading(name) for name in CATALOGUE if name not in generated),
    ]


def _training(session: Session) -> list[Command | None]:
    player = session.player
    back, forward = partial(player.step_by, -1), partial(player.step_by, 1)
    moves = [
        Command(
            "play",
            tr_later("Play or pause"),
            player.toggle,
            ("space",),
            tr_later("Watch the descent, or pause it."),
        ),
        Command(
            "restart",
            tr_later("Back to the start"),
            player.restart,
            ("R",),
            tr_later("Go back to step 0."),
            "restart",
        ),
        Command(
            "back", tr_later("Step back"), back, ("left",), tr_later("One step back."), "back", repeats=True
        ),
        Command(
            "forward",
            tr_later("Step forward"),
            forward,
            ("right",),
            tr_later("One step forward."),
            "forward",
            repeats=True,
        ),
        Command("end", tr_later("Last step"), lambda: player.seek(player.total), ("end",)),
        Command("slower", tr_later("Slower"), partial(player.change_speed, -1), ("[",), repeats=True),
        Command("faster", tr_later("Faster"), partial(player.change_speed, 1), ("]",), repeats=True),
        Command(
            "best",
            tr_later("Best fit"),
            player.show_best,
            ("B",),
            tr_later("Show the exact optimum."),
            "target",
            checked=lambda: player.playhead.step is None and player.can_play,
        ),
    ]
    return [
        *(replace(command, enabled=lambda: player.can_play) for command in moves),
        SEPARATOR,
        Command(
            "stop",
            tr_later("Stop"),
            session.stop,
            ("Ctrl+.", "esc"),
            tr_later("Cancel the work in progress."),
            "stop",
            lambda: session.activity is not None,
        ),
    ]


def _viewing(session: Session) -> list[Command | None]:
    def viewport() -> Viewport:
        return session.store.experiment.viewport

    def rings() -> bool:
        return viewport().ring_mistakes

    def guide(name: str, title: str, tip: str, applies: Callable[[Picture], bool]) -> Command:
        def is_on() -> bool:
            return bool(getattr(viewport(), f"show_{name}"))

        return Command(
            f"show-{name}",
            title,
            lambda: session.apply(edits.change_viewport(**{f"show_{name}": not is_on()})),
            tip=tip,
            enabled=lambda: is_on() or (session.live.picture is not None and applies(session.live.picture)),
            checked=is_on,
        )

    return [
        Command(
            "home",
            tr_later("Fit view to data"),
            lambda: session.apply(edits.go_home()),
            ("home",),
            tr_later("Fit the view to the data."),
            "home",
        ),
        Command(
            "zoom-in",
            tr_later("Zoom in"),
            lambda: session.apply(edits.zoom(_ZOOM_STEP)),
            ("+", "="),
            repeats=True,
        ),
        Command(
            "zoom-out",
            tr_later("Zoom out"),
            lambda: session.apply(edits.zoom(1 / _ZOOM_STEP)),
            ("-",),
            repeats=True,
        ),
        Command(
            "rings",
            tr_later("Ring the mistakes"),
            lambda: session.apply(edits.change_viewport(ring_mistakes=not rings())),
            ("M",),
            tr_later("Put a ring around each point that the model gets wrong."),
            "ring",
            checked=rings,
        ),
        guide(
            "weights",
            tr_later("Weight vector"),
            tr_later("Draw a straight boundary’s weights as an arrow, which is square to it."),
            has_weight_vector,
        ),
        guide(
            "contours",
            tr_later("Probability contours"),
            tr_later("Draw lines of equal probability."),
            lambda picture: has_contours(picture.frame.model, picture.viewport),
        ),
        guide(
            "band",
            tr_later("Confidence band"),
            tr_later("With one feature and no penalty, shade the curve’s 95% interval."),
            lambda picture: len(picture.viewport.axes) == 1,
        ),
        guide(
            "target",
            tr_later("Best fit during a descent"),
            tr_later("Draw the best fit as a dashed line, while another step shows."),
            lambda picture: picture.run.found_optimum,
        ),
        Command(
            "equal-scales",
            tr_later("Equal scales"),
            lambda: session.apply(edits.change_viewport(equal_scales=not viewport().equal_scales)),
            tip=tr_later("Give a unit the same length across and up, so that a circle is round."),
            enabled=lambda: len(viewport().axes) > 1 and not viewport().on_plane and viewport().cut.is_flat,
            checked=lambda: viewport().equal_scales,
        ),
    ]
