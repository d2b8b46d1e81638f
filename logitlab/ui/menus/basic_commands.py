"""The commands for editing, choosing data, training and viewing."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from logitlab.data.catalogue import CATALOGUE, Generated
from logitlab.data.source import blank, built_in
from logitlab.experiment import edits
from logitlab.limits import MAX_CLASSES
from logitlab.ui.canvas.tools import TOOLS
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.controls.chips import Chips, add_class, rename_class
from logitlab.ui.session import Session

if TYPE_CHECKING:
    from logitlab.ui.window import Window

_Standard = QKeySequence.StandardKey
_ZOOM_STEP = 1.4


def install(window: "Window") -> None:
    session, commands = window.session, window.commands
    commands.add("Edit", _editing(window))
    commands.add(None, [_class_key(session, label) for label in range(MAX_CLASSES)])
    commands.menus["Data"].setToolTipsVisible(True)
    commands.add("Data", _data(session))
    commands.add("Train", _training(session))
    commands.add("View", _viewing(session))


def _editing(window: "Window") -> list[Command | None]:
    session = window.session

    def tool(name: str) -> Command:
        entry = TOOLS[name]
        choose, chosen = partial(session.choose, tool=name), lambda: session.desk.tool == name
        return Command(f"tool-{name}", entry.title, choose, (entry.key,), entry.tip, name, checked=chosen)

    def class_count() -> int:
        return len(session.experiment.data.classes)

    return [
        Command(
            "undo",
            lambda: _travel_text("Undo", session.store.undo_label),
            session.undo,
            (_Standard.Undo,),
            "Undo the last change.",
            "undo",
            enabled=lambda: session.store.undo_label is not None,
        ),
        Command(
            "redo",
            lambda: _travel_text("Redo", session.store.redo_label),
            session.redo,
            ("Ctrl+Shift+Z", _Standard.Redo),
            "Redo what was undone.",
            "redo",
            enabled=lambda: session.store.redo_label is not None,
        ),
        SEPARATOR,
        *map(tool, TOOLS),
        SEPARATOR,
        Command(
            "add-class",
            "Add class",
            partial(add_class, session),
            ("N",),
            enabled=lambda: class_count() < MAX_CLASSES,
        ),
        Command(
            "rename-class",
            "Rename class…",
            lambda: rename_class(session, session.desk.label, window.findChild(Chips) or window),
            ("F2",),
        ),
        Command(
            "remove-class",
            "Remove class",
            lambda: session.apply(edits.remove_class(session.desk.label)),
            enabled=lambda: class_count() > 2,
        ),
        Command(
            "clear",
            "Clear all points",
            lambda: session.apply(edits.clear()),
            ("Ctrl+Backspace",),
            enabled=lambda: len(session.experiment.data) > 0,
        ),
    ]


def _travel_text(verb: str, label: str | None) -> str:
    return f"{verb} {label[0].lower()}{label[1:]}" if label else verb


def _class_key(session: Session, label: int) -> Command:
    return Command(
        f"class-{label}",
        f"Choose class {label + 1}",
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
            "blank", "Empty canvas", lambda: session.apply(edits.load(blank())), tip="Place your own points."
        ),
        SEPARATOR,
        *map(loading, generated),
        SEPARATOR,
        *(loading(name) for name in CATALOGUE if name not in generated),
    ]


def _training(session: Session) -> list[Command | None]:
    player = session.player
    moves = [
        Command("play", "Play or pause", player.toggle, ("Space",), "Watch the descent, or pause it."),
        Command("restart", "Back to the start", player.restart, ("R",), "Go back to step 0.", "restart"),
        Command("back", "Step back", partial(player.step_by, -1), ("Left",), "One step back.", "back"),
        Command(
            "forward", "Step forward", partial(player.step_by, 1), ("Right",), "One step forward.", "forward"
        ),
        Command("end", "Last step", lambda: player.seek(player.total), ("End",)),
        Command("slower", "Slower", partial(player.change_speed, -1), ("[",)),
        Command("faster", "Faster", partial(player.change_speed, 1), ("]",)),
        Command(
            "best",
            "Best fit",
            player.show_best,
            ("B",),
            "Show the exact optimum.",
            "target",
            checked=lambda: player.playhead.step is None and player.can_play,
        ),
    ]
    return [
        *(replace(command, enabled=lambda: player.can_play) for command in moves),
        SEPARATOR,
        Command(
            "stop",
            "Stop",
            session.stop,
            ("Ctrl+.", "Esc"),
            "Cancel the work in progress.",
            "stop",
            lambda: session.activity is not None,
        ),
    ]


def _viewing(session: Session) -> list[Command | None]:
    def rings() -> bool:
        return session.experiment.viewport.ring_mistakes

    return [
        Command(
            "home",
            "Fit view to data",
            lambda: session.apply(edits.go_home()),
            ("Home",),
            "Fit the view to the data.",
            "home",
        ),
        Command("zoom-in", "Zoom in", lambda: session.apply(edits.zoom(_ZOOM_STEP)), ("+", "=")),
        Command("zoom-out", "Zoom out", lambda: session.apply(edits.zoom(1 / _ZOOM_STEP)), ("-",)),
        Command(
            "rings",
            "Ring the mistakes",
            lambda: session.apply(edits.change_viewport(ring_mistakes=not rings())),
            ("M",),
            "Put a ring around each point that the model gets wrong.",
            "ring",
            checked=rings,
        ),
    ]
