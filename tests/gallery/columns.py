"""The kinds and roles of a table's columns, and its lock."""

from PySide6.QtTest import QTest

from logitlab.ui.views.column_list import DETAIL, ROLE
from tests.column_driver import COHORT, DOSES, applicants, click_column, open_table, set_kind, set_role
from tests.driver import LEFT, PLAIN
from tests.file_driver import click_row, paste
from tests.gallery.projector import dark


def opened(user):
    open_table(user, applicants())


def categories(user):
    opened(user)
    set_kind(user, "rank", "categories")


def menu(name, field):
    def arrange(user):
        categories(user)
        click_column(user, name, field)

    return arrange


def refused(user):
    opened(user)
    set_role(user, "essay", "feature")


def trials(user):
    open_table(user, DOSES)
    user.adjust(test_share="25")
    click_row(user, 2)


def unreadable(user):
    paste(
        user, "Marks,week 3\nhours,score,passed\nhours,score\n1,2,no,x\n2,4,yes,x\n3,1,no,x\n" + "1,2\n" * 9
    )


def locked(user):
    paste(user, applicants())
    user.click(210, 3)


def inspected(user):
    paste(user, applicants())
    QTest.mouseClick(user.window.canvas, LEFT, PLAIN, user.pixel_of_row(5))


SCENES = {
    "table-columns": opened,
    "table-columns-categories": categories,
    "table-columns-roles": menu("year", ROLE),
    "table-columns-reference": menu("rank", DETAIL),
    "table-columns-refused": refused,
    "table-columns-counts": lambda user: open_table(user, COHORT),
    "table-columns-trials": trials,
    "table-columns-header": unreadable,
    "table-locked": locked,
    "table-locked-row": inspected,
    "table-columns-dark": dark(menu("rank", DETAIL)),
    "table-locked-dark": dark(locked),
}
