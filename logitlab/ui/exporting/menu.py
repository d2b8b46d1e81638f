"""The Export menu, and the Show code view."""

from functools import cache
from typing import TYPE_CHECKING

from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.panels.panel import PanelEntry

if TYPE_CHECKING:
    from logitlab.ui.exporting.exporter import Exporter
    from logitlab.ui.window import Window

_CODE_VIEW = PanelEntry(
    "code",
    "Show code",
    "Data and code",
    "A scikit-learn script for this model, in step with the controls.",
    "logitlab.ui.panels.code:CodePanel",
)


def install(window: "Window") -> None:
    session, commands = window.session, window.commands

    @cache
    def exporter() -> "Exporter":
        from logitlab.ui.exporting.exporter import Exporter

        return Exporter(window, session)

    def picture(suffix: str, text: str, tip: str, *keys: str) -> Command:
        return Command(f"export-{suffix[1:]}", text, lambda: exporter().save_picture(suffix), keys, tip)

    def save_panel() -> None:
        if (panel := window.panel_host.panel) and session.desk.panel:
            exporter().save_panel(panel, window.panels[session.desk.panel])

    commands.menus["File"].addSeparator()
    commands.add(
        commands.submenu("File", "Export"),
        [
            picture(".png", "Picture as PNG…", "Save the canvas as an image, at any scale.", "Ctrl+E"),
            picture(".svg", "Picture as SVG…", "Save the canvas as a drawing that can be edited."),
            picture(".pdf", "Picture as PDF…", "Save the canvas for print, with vector lines and text."),
            picture(".gif", "Descent as GIF…", "Save the descent as an animation, timed like the playback."),
            Command(
                "export-panel",
                "Open view as PNG…",
                save_panel,
                tip="Save this view as a picture.",
                icon="image",
                enabled=lambda: session.desk.panel is not None,
            ),
            SEPARATOR,
            Command(
                "export-py",
                "Python script…",
                lambda: exporter().save_text(".py"),
                tip="Save a scikit-learn script that gives the same numbers and the same plot.",
                enabled=lambda: session.live.picture is not None,
            ),
            Command(
                "export-csv",
                "Points as CSV…",
                lambda: exporter().save_text(".csv"),
                tip="Save the points with their split, prediction and probabilities.",
                enabled=lambda: len(session.experiment.data) > 0,
            ),
        ],
    )
    copy = Command(
        "copy-picture",
        "Copy picture",
        lambda: exporter().copy_picture(),
        ("Ctrl+Shift+C",),
        "Put the canvas on the clipboard as an image.",
    )
    commands.add("File", [copy])
    window.add_panel(_CODE_VIEW, "View")
