"""The dark theme, larger text and the list of keys."""

from tests.gallery import basics, lessons_judgement


def presenting(arrange):
    def scene(user):
        arrange(user)
        user.present()

    return scene


def dark(arrange):
    def scene(user):
        user.command("theme-dark")
        user.settle()
        arrange(user)

    return scene


def larger_text(user):
    basics.iris(user)
    for _ in range(3):
        user.command("larger")


SCENES = {
    "dark-lesson": dark(lessons_judgement.SCENES["lesson-penalties"]),
    "dark-descent": dark(basics.descent),
    "dark-classes": dark(basics.ten_classes),
    "dark-notice": dark(basics.step_limit),
    "larger-text": larger_text,
    "keys": lambda user: user.key("?"),
}
