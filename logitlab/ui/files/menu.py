"""The File menu, and the Data menu's commands for the user's own tables."""

from functools import partial

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from logitlab.data.source import title_in_words
from logitlab.messages import tr, tr_count, tr_later
from logitlab.ui.commands import SEPARATOR, Command
from logitlab.ui.controls.column_chooser import DATA_VIEW
from logitlab.ui.controls.table_lock import lock_command
from logitlab.ui.dialogs import Answer, ask
from logitlab.ui.files import recent
from logitlab.ui.files.document import Document
from logitlab.ui.files.lesson_points import LessonPoints
from logitlab.ui.files.opener import Opener
from logitlab.ui.files.shelf import Shelf
from logitlab.ui.files.windows import new_window
from logitlab.ui.lessons.menu import author_of
from logitlab.ui.shell import Shell
from logitlab.ui.views.catalogue import view_command

_Standard = QKeySequence.StandardKey
_SHELVED_A_MENU = 8


def install(window: Shell) -> None:
    session, commands = window.session, window.commands
    shelf = Shelf(window)
    document, lesson_points = Document(window, shelf), LessonPoints(window, shelf)
    opener = Opener(window, document)

    def may_close() -> bool:
        # The document is last, since its answer holds for one attempt only.
        return shelf.may_close() and document.may_close()

    window.close_guards.append(may_close)
    window.closed.connect(lesson_points.set_aside)
    window.closed.connect(shelf.finish)

    def is_own() -> bool:
        return not document.in_lesson

    def save(*, ask: bool) -> None:
        """Whichever is being worked on: the experiment, or the lesson in the editor."""
        if is_own():
            document.save_as() if ask else document.save()
        else:
            author_of(window).save(ask=ask)

    def can_save() -> bool:
        return is_own() or author_of(window).draft is not None

    commands.add(
        "file",
        [
            Command(
                "new",
                tr_later("New"),
                opener.new,
                (_Standard.New,),
                tr_later("Start on an empty canvas."),
                enabled=is_own,
            ),
            Command(
                "new-window",
                tr_later("New window"),
                partial(new_window, window),
                ("Ctrl+Shift+N",),
                tr_later("Open another window."),
            ),
            Command(
                "open",
                tr_later("Open…"),
                opener.ask,
                (_Standard.Open,),
                tr_later("Open a table or a saved experiment."),
            ),
        ],
    )
    recent_menu = commands.submenu("file", "recent", tr_later("Open recent"))
    recent_menu.setToolTipsVisible(False)
    recent_menu.aboutToShow.connect(lambda: _fill_recent(window, recent_menu, opener))
    commands.add(
        "file",
        [
            Command(
                "paste",
                tr_later("Paste table"),
                opener.paste,
                (_Standard.Paste,),
                tr_later("Use the rows that you copied."),
            ),
            SEPARATOR,
            Command(
                "save",
                tr_later("Save"),
                partial(save, ask=False),
                (_Standard.Save,),
                tr_later("Save the experiment, or the lesson that you are writing."),
                enabled=can_save,
            ),
            Command(
                "save-as",
                tr_later("Save as…"),
                partial(save, ask=True),
                ("Ctrl+Shift+S",),
                tr_later("Save the experiment, or the lesson, under another name."),
                enabled=can_save,
            ),
        ],
    )
    commands.add("data", [SEPARATOR, view_command(session, DATA_VIEW, "D"), lock_command(session)])
    commands.menus["data"].addActions([commands.actions["open"], commands.actions["paste"]])


def _fill_recent(window: Shell, menu: QMenu, opener: Opener) -> None:
    """Called each time that the menu opens, since other windows add to it."""
    for older in menu.findChildren(QMenu):
        older.deleteLater()
    menu.clear()
    shelf = opener.document.shelf
    if entries := shelf.entries():
        menu.addAction(tr("Unsaved work")).setEnabled(False)
        page = menu
        for place, entry in enumerate(entries):
            if place == _SHELVED_A_MENU:
                page = menu.addMenu(tr("Older"))
                page.setStyleSheet("QMenu { menu-scrollable: 1; }")
            text = tr_count(
                "{name}, {count} point\t{time}",
                "{name}, {count} points\t{time}",
                entry.about.points,
                name=recent.fitted(menu, title_in_words(entry.about.name)),
                time=_when(entry.seconds),
            )
            page.addAction(text, partial(opener.open_shelved, entry))
        question = tr_count(
            "Discard {count} piece of unsaved work for good?",
            "Discard {count} pieces of unsaved work for good?",
            len(entries),
        )
        discard = Answer(tr("Discard"), partial(shelf.discard, entries))
        menu.addAction(
            tr("Discard all this unsaved work…"),
            lambda: ask(window, tr("Unsaved work"), question, None, discard),
        )
        menu.addSeparator()
    recent.fill(menu, opener.open_recent)


def _when(seconds: int) -> str:
    then, short = QDateTime.fromSecsSinceEpoch(seconds), QLocale.FormatType.ShortFormat
    is_today = then.date() == QDateTime.currentDateTime().date()
    return QLocale().toString(then.time(), short) if is_today else QLocale().toString(then, short)
