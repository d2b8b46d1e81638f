"""The button that locks and unlocks an opened table, and what is said when an edit meets the lock."""

from functools import partial

from PySide6.QtWidgets import QPushButton

from logitlab.experiment.lock import set_lock
from logitlab.experiment.store import Store
from logitlab.messages import tr
from logitlab.training.obstacles import Notice, Remedy
from logitlab.ui.session import Session
from logitlab.ui.theme import icon
from logitlab.ui.widgets import button, describe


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

    def listen(store: Store) -> None:
        store.on_locked = partial(_offer_to_unlock, session)

    widget = button("", "", lambda: session.apply(set_lock(not is_locked())), icon_name="lock", role="quiet")
    widget.setObjectName("lock")
    session.watch(widget, is_locked, show)
    session.watch(widget, lambda: session.store, listen)
    return widget


def _offer_to_unlock(session: Session, reason: str) -> None:
    notice = Notice("message", reason, Remedy(tr("Unlock"), set_lock(False)), "hint")
    session.choose(message=notice)
