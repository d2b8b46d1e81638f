"""The regression table, on data of the shape of the textbooks'."""

from tests import exercises
from tests.file_driver import HOSTILE, paste
from tests.gallery.inside_model import choose, look
from tests.kinds_of_table import DOSES
from tests.kinds_of_table import choose as choose_columns


def show_table(user):
    look(user, "weights")
    choose(user, "weights-mode", "table")
    while user.notice and user.notice.level != "trouble":
        user.press(user.window.canvas_card.strip.dismiss)


def select(user, row):
    user.cell("weight-table", row, 0)
    user.settle()


def defaults(user):
    paste(user, exercises.defaults(2000))
    choose_columns(user, label="default", features=("balance", "income", "student"))
    show_table(user)


def steps(user):
    defaults(user)
    select(user, 2)
    choose(user, "weights-step", 10_000)
    select(user, 1)
    choose(user, "weights-step", 100)


def one_step(user):
    defaults(user)
    choose(user, "weights-step", 100)


def crude_and_adjusted(user):
    steps(user)
    select(user, 4)
    user.press("weights-alone")


def admissions(user):
    paste(user, exercises.admissions())
    choose_columns(user, label="admit", features=("gre", "gpa", "rank"), categorical=(("rank", None),))
    show_table(user)
    select(user, 5)


def dark(user):
    user.command("theme-dark")
    admissions(user)
    select(user, 10)


def switch(user, *terms):
    if not user.shows("choose-terms"):
        user.press("more-model")
    user.press("choose-terms")
    for term in terms:
        user.set(f"term:{term}", not user.find(f"term:{term}").box.isChecked())
    user.popup.close()
    user.settle()


def interaction(user):
    admissions(user)
    switch(user, "gpa·rank")
    select(user, 2)


def not_nested(user):
    admissions(user)
    user.press("weights-without")
    user.settle()
    switch(user, "gre")


def penalty(user):
    admissions(user)
    choose(user, "penalty", "l2")


def descent(user):
    paste(user, DOSES)
    show_table(user)
    user.scrub(3)


def collinear(user):
    paste(
        user,
        "hours,minutes,passed\n" + "".join(f"{n / 2},{30 * n},{n * n % 7 > 1:d}\n" for n in range(3, 30)),
    )
    show_table(user)


def three_classes(user):
    user.load("iris")
    show_table(user)


def odd_names(user):
    paste(user, HOSTILE)
    show_table(user)


def projector(user):
    admissions(user)
    user.present()


SCENES = {
    "table-" + scene.__name__.replace("_", "-"): scene
    for scene in (
        *(
            defaults,
            one_step,
            steps,
            crude_and_adjusted,
            admissions,
            interaction,
            not_nested,
            penalty,
            descent,
        ),
        *(collinear, three_classes, odd_names, projector, dark),
    )
}
