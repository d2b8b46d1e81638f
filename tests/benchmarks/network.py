"""The frame gap while a network plays, beside that of the same window when idle."""

from dataclasses import replace
from itertools import product

from logitlab.experiment.carrying_over import as_kind
from logitlab.experiment.settings import Settings
from tests.benchmarks.smoothness import frame_gap, gap_row
from tests.benchmarks.windows import fresh_experiment, window_on

CASES = ((2, 6, None), (2, 32, None), (3, 6, None), (2, 6, "classes"))  # classes, units and the open view


def rows(_):
    with window_on(fresh_experiment()) as user:
        idle = frame_gap(user)
    for count, (classes, units, view) in product((200, 10_000), CASES):
        settings = as_kind(Settings(hidden=units), "network")
        with window_on(replace(fresh_experiment(count, classes), models=(settings,))) as user:
            if view:
                user.command(f"view-{view}")
                user.settle()
            user.key("Space")
            busy = frame_gap(user)
            assert user.session.player.playhead.playing
            name = f"playing a network, {count:,} points, {classes} classes, {units} units"
            yield gap_row(name + ", with their maps" * bool(view), busy, idle, 1.5)
