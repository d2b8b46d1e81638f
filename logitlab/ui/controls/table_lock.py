"""The button and the command that lock and unlock an opened table."""

from PySide6.QtWidgets import QPushButton

from logitlab.experiment.lock import set_lock
from logitlab.messages import tr, tr_later
from logitlab.ui.commands import Command
from logitlab.ui.session import Session
from logitlab.ui.theme import icon
from logitlab.ui.widgets import button, describe


def lock_command(session: Session) -> Command:
    return Command(
        "lock-table",
        tr_later("Lock the table"),
        lambda: session.apply(set_lock(not session.experiment.source.locked)),
        tip=tr_later("While an opened table is locked, no click can change its points."),
        enabled=lambda: session.experiment.source.is_own_table,
        checked=lambda: session.experiment.source.locked,
    )


def lock_button(session: Session) -> QPushButton:
    def is_locked() -> bool:
        return session.experiment.source.locked

    def show(locked: bool) -> None:
        widget.setIcon(icon("lock" if locked else "unlock"))
        if locked:
            describe(
                widget, tr("Unlock the table"), tr("The table is locked. Unlock it to change its points.")
            )
        else:
            describe(widget, tr("Lock the table"), tr("The table is unlocked. Lock it against stray clicks."))

    widget = button("", "", lambda: session.apply(set_lock(not is_locked())), icon_name="lock", role="quiet")
    widget.setObjectName("lock")
    session.watch(widget, is_locked, show)
    return widget
