"""The Export menu, and the Show code view."""

from functools import cache
from typing import TYPE_CHECKING

from logitlab.messages import tr, tr_later
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.shell import Shell
from logitlab.ui.views.catalogue import VIEWS, view_command

if TYPE_CHECKING:
    from logitlab.ui.exporting.exporter import Exporter


def install(window: Shell) -> None:
    session, commands = window.session, window.commands

    @cache
    def exporter() -> "Exporter":
        from logitlab.ui.exporting.exporter import Exporter  # not on the way to the first frame

        return Exporter(window)

    def picture(kind: str, text: str, tip: str, *keys: str) -> Command:
        return Command(f"export-{kind}", text, lambda: exporter().save_picture(f".{kind}"), keys, tip)

    def view(kind: str) -> Command:
        return Command(
            f"export-view-{kind}",
            lambda: tr("This view as {format}…", format=kind.upper()),
            lambda: exporter().save_view(f".{kind}"),
            tip=tr_later("Save this view as a picture, whole and without its controls."),
            enabled=lambda: session.experiment.open_view.name in VIEWS,
        )

    def table(kind: str, text: str) -> Command:
        return Command(
            f"export-table-{kind}",
            text,
            lambda: exporter().save_table(f".{kind}"),
            tip=tr_later("Save the table of the Weights view, with its estimates, odds ratios and tests."),
            enabled=lambda: bool(session.live.frame and session.live.frame.formula),
        )

    commands.menus["file"].addSeparator()
    commands.add(
        commands.submenu("file", "export", tr_later("Export")),
        [
            picture(
                "png",
                tr_later("Picture as PNG…"),
                tr_later("Save the canvas as an image, at any scale."),
                "Ctrl+E",
            ),
            picture(
                "svg",
                tr_later("Picture as SVG…"),
                tr_later("Save the canvas as a drawing that can be edited."),
            ),
            picture(
                "pdf",
                tr_later("Picture as PDF…"),
                tr_later("Save the canvas for print, with vector lines and text."),
            ),
            picture(
                "gif",
                tr_later("Descent as GIF…"),
                tr_later("Save the descent as an animation, timed like the playback."),
            ),
            SEPARATOR,
            *map(view, ("png", "svg", "pdf")),
            SEPARATOR,
            table("docx", tr_later("Regression table for Word…")),
            table("csv", tr_later("Regression table as CSV…")),
            table("tex", tr_later("Regression table as LaTeX…")),
            SEPARATOR,
            Command(
                "export-py",
                tr_later("Python script…"),
                lambda: exporter().save_text(".py"),
                tip=tr_later("Save a scikit-learn script that gives the same numbers and the same plot."),
                enabled=lambda: session.live.picture is not None,
            ),
            Command(
                "export-csv",
                tr_later("Points as CSV…"),
                lambda: exporter().save_text(".csv"),
                tip=tr_later("Save the points with their split, prediction and probabilities."),
                enabled=lambda: len(session.experiment.data) > 0,
            ),
        ],
    )
    tip = tr_later("Put the canvas on the clipboard as an image.")
    keys = ("Ctrl+Shift+C",)
    copy = Command("copy-picture", tr_later("Copy picture"), lambda: exporter().copy_picture(), keys, tip)
    commands.add("file", [copy])
    commands.add(None, [Command("copy-script", tr_later("Copy script"), lambda: exporter().copy_script())])
    commands.add(None, [Command("copy-table", tr_later("Copy table"), lambda: exporter().copy_table())])
    commands.add("view", [view_command(session, "code")])
