"""The canvas with categories, counts and chosen terms, and with its guides."""

from tests import exercises
from tests.file_driver import paste
from tests.kinds_of_table import DOSES, FREQUENCIES, choose


def lanes(user):
    user.load("penguins")
    choose(user, label="sex", features=("body_mass_g", "species"), classes=None)


def two_categories(user):
    user.load("penguins")
    choose(user, label="sex", features=("island", "species"), classes=None)


def one_category(user):
    paste(user, exercises.admissions())
    choose(user, features=("rank",), categorical=(("rank", None),))


def held_level(user):
    paste(user, exercises.admissions())
    choose(user, features=("gre", "gpa", "rank"), categorical=(("rank", None),))
    user.set("on-plane", False)


def terms(user):
    held_level(user)
    user.press("choose-terms")
    user.set("term:gre·gpa", True)


def guides(name, **settings):
    def arrange(user):
        user.load(name)
        for setting, value in settings.items():
            user.set(setting, value)
        user.command("show-contours")
        if "degree" not in settings:
            user.command("show-weights")

    return arrange


SCENES = {
    "table-lanes": lanes,
    "table-two-categories": two_categories,
    "table-one-category": one_category,
    "table-held-level": held_level,
    "table-terms": terms,
    "table-counts": lambda user: paste(user, FREQUENCIES),
    "table-trials": lambda user: paste(user, DOSES),
    "theory-weight-vector": guides("clouds"),
    "theory-contours": guides("circle", degree=2),
    "theory-vectors-of-classes": guides("blobs"),
}
