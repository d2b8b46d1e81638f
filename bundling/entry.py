"""Where the double-click app starts."""

import os
import sys

from logitlab import cli
from logitlab.errors import InputError


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--readstat"]:  # `readstat.FLAG`, whose import would slow every start
        from logitlab.data.reading import readstat

        readstat.main(*arguments[1:])
        return 0
    # A windowed program on Windows has no streams. On Linux, the .desktop file says that nobody reads them.
    unheard = sys.stderr is None or "LOGITLAB_FROM_DESKTOP" in os.environ
    if not unheard or any(word in cli.COMMANDS for word in arguments):
        return cli.main(arguments)
    try:
        return cli.run(arguments)
    except InputError as error:
        return _open_saying(str(error))


def _open_saying(refusal: str) -> int:
    """Or an unusable file, dropped on the icon, would look like an app that does not start."""
    from logitlab.experiment.document import Experiment
    from logitlab.training.playhead import Playhead
    from logitlab.ui.app import run_window
    from logitlab.ui.files.windows import begin
    from logitlab.ui.shell import Shell

    def begin_saying(window: Shell) -> None:
        begin(window, None, is_free=False)
        window.session.say(refusal)

    return run_window(Experiment.opening(), Playhead(), begin_saying)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
