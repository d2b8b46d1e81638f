"""The manual and the glossary."""

from logitlab.ui.menus.help_window import HelpWindow


def tables(user):
    user.command("manual")
    user.window.findChild(HelpWindow).open_page("tables", "what-is-read")


SCENES = {
    "help-manual": lambda user: user.command("manual"),
    "help-tables": tables,
    "help-glossary": lambda user: user.command("glossary"),
}
