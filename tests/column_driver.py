"""Working the data view's list of columns as a user does, and tables of the textbooks' shapes."""

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from logitlab.messages import tr
from logitlab.ui.views.column_list import DETAIL, KIND, ROLE
from tests.driver import LEFT, PLAIN, pause
from tests.file_driver import paste

DOSES = "dose,killed,total\n1,1,20\n2,4,20\n3,9,20\n4,0,0\n5,18,20\n6,20,20\n"
COHORT = (
    "smoker,age,outcome,count\nno,young,ill,4\nno,young,well,96\nno,old,ill,30\nno,old,well,70\n"
    "yes,young,ill,12\nyes,young,well,88\nyes,old,ill,45\nyes,old,well,55\nyes,unknown,ill,0\n"
)


def applicants(rows=200):
    """Two numbers, a rank coded 1 to 4, and columns of each kind that is of no use."""
    random = np.random.default_rng(3)
    score, grade = random.integers(22, 81, rows) * 10, random.uniform(2.3, 4, rows).round(2)
    rank = random.integers(1, 5, rows)
    admit = random.logistic(size=rows) < -4 + score / 400 + grade - 0.55 * rank
    cells = zip(admit.astype(int), score, grade, rank, strict=True)
    return "id,admit,score,grade,rank,essay,year,notes\n" + "".join(
        f"{at + 1},{a},{s},{g},{r},topic {chr(97 + at % 26)}{chr(97 + at % 3)},2020,NA\n"
        for at, (a, s, g, r) in enumerate(cells)
    )


def open_table(user, text):
    paste(user, text)
    if user.experiment.open_view.name != "table":
        user.key("D")
        user.settle()


def unlock(user):
    user.press("lock")
    user.settle()
    assert not user.experiment.source.locked


def listed(user):
    """Each column's role, kind and detail, by its name."""
    user.settle()
    model = user.find("table-columns").view.model()
    rows = ([model.index(y, x).data() for x in range(4)] for y in range(model.rowCount()))
    return {name: tuple(rest) for name, *rest in rows}


def click_column(user, name, field, modifier=PLAIN):
    """Gives the list that drops down, if one does."""
    row, view = list(listed(user)).index(name), user.find("table-columns").view
    view.scrollTo(index := view.model().index(row, field))
    QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
    pause(0)
    return QApplication.activePopupWidget()


def pick(user, menu, text):
    action = next(each for each in menu.actions() if each.text() == text)
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
    user.settle()


def set_role(user, name, role):
    pick(user, click_column(user, name, ROLE), tr(role))


def set_kind(user, name, kind):
    pick(user, click_column(user, name, KIND), tr(kind))


def set_reference(user, name, level):
    pick(user, click_column(user, name, DETAIL), level)
