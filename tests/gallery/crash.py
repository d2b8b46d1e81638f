"""An unexpected error, and the About box."""

from logitlab.ui.crash import CrashReporter


def unexpected_error(user):
    reporter = CrashReporter(user.window)
    reporter.window = user.window
    try:
        user.experiment.data.labels[1_000]
    except IndexError as error:
        reporter.report(error)


def about(user):
    user.command("about")


SCENES = {"unexpected-error": unexpected_error, "about": about}
