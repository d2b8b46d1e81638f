"""The list of views."""

from tests.driver import pause
from tests.gallery.projector import dark, larger_text


def listed(user):
    user.press("toolbar-inside")


def with_one_open(user):
    user.command("view-effects")
    user.settle()
    listed(user)
    pause(0)
    user.key("Right")


def in_larger_text(user):
    larger_text(user)
    user.settle()
    listed(user)


SCENES = {"views": listed, "views-dark": dark(with_one_open), "views-larger-text": in_larger_text}
