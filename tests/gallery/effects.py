"""The Effects view, on tables of the same shape as three exercises and on the hard cases."""

from dataclasses import replace

from logitlab.ui.controls.column_chooser import ColumnChooser
from tests import exercises
from tests.file_driver import HOSTILE, paste
from tests.gallery.inside_descent import all_features, view
from tests.gallery.projector import dark


def effects(*arrangements, adds=False, case=None, step=None, settings=None, **choices):
    def choose(user):
        if adds:
            user.press("effects-add")
        controls = {f"effects-{name}": value for name, value in choices.items()}
        for name, value in (controls | {f"effects-case:{k}": v for k, v in (case or {}).items()}).items():
            user.settle()
            user.set(name, value)
        user.settle()
        user.session.choose(message=None, closed=frozenset(each.code for each in user.session.notices()))

    return view("effects", *arrangements, step=step, then=choose, **(settings or {}))


def table(text):
    return lambda user: paste(user, text() if callable(text) else text)


def thirty_features(user):
    user.load("breast-cancer")
    chooser = ColumnChooser.of(user.session)
    names = [each.name for each in chooser.source.table.columns if each.name != chooser.selection.label]
    chooser.alter(lambda selection: replace(selection, features=tuple(names)))


DEFAULTS, ADMISSIONS, LAUNCHES = map(table, (exercises.defaults, exercises.admissions, exercises.launches))

_BOTH_THEMES = {
    "confounding": effects(DEFAULTS, adds=True),
    "effects-admissions": effects(ADMISSIONS, adds=True),
    "effects-launch": effects(LAUNCHES, case={"temperature": 31}),
    "effects-levels": effects(ADMISSIONS, adds=True, across="rank", case={"rank": "2"}),
}
_LIGHT = {
    "effects-opened": effects(DEFAULTS),
    "effects-case": effects(DEFAULTS, adds=True, case={"balance": 1500, "income": 40000, "student": "Yes"}),
    "effects-by-a-number": effects(ADMISSIONS, by="gpa", case={"gre": 900, "gpa": 3.1}),
    "effects-penalty": effects(),
    "effects-descent": effects(LAUNCHES, step=3),
    "effects-classes": effects(all_features, case={"sepal length": 7}),
    "effects-knn": effects("moons", settings={"model": "knn"}),
    "effects-thirty": effects(thirty_features, case={"mean texture": 50}),
    "effects-names": effects(table(HOSTILE)),
}
SCENES = {f"table-{name}": arrange for name, arrange in (_BOTH_THEMES | _LIGHT).items()}
SCENES |= {f"table-{name}-dark": dark(arrange) for name, arrange in _BOTH_THEMES.items()}
