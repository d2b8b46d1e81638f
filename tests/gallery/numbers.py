"""The cost, the baseline and the names, where they are hardest to show."""

from logitlab.experiment import edits
from tests.export.scenes import own_points, renamed


def weighted(user):
    user.load("iris")
    user.press(user.window.sidebar.readout.hold_out)
    user.set("multiclass", "ovr")
    user.set("balanced", True)
    user.press("more-model")
    user.settle()
    user.scrub(12)


def penalties(user):
    user.key("Ctrl+D")
    user.set("C", 0.01)


def right_to_left(user):
    named = renamed(own_points(classes=3, degree=2), ("גיל", "وزن"), ("לא", "כן", "ربما"))
    user.session.apply(edits.Edit(edits.Label(""), lambda _: named))
    user.command("view-explain")


def beat_in_large_type(user):
    user.command("view-beat")
    for _ in range(3):
        user.command("larger")


SCENES = {
    "numbers-" + scene.__name__.replace("_", "-"): scene
    for scene in (weighted, penalties, right_to_left, beat_in_large_type)
}
