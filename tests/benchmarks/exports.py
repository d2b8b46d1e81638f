"""Each export grows no faster than its rows: ten times as many take at most twelve times as long."""

from functools import partial

from logitlab.export.formats import PICTURE_SUFFIXES, TEXT_FORMATS
from logitlab.export.size import Size
from logitlab.export.snapshot import Snapshot
from logitlab.ui.exporting.canvas_page import CanvasPage
from tests.benchmarks.measure import best_seconds, row
from tests.export.scenes import own_points

FEW, MANY = 10_000, 100_000


def export_work(snapshot, suffix):
    if suffix in TEXT_FORMATS:
        return partial(TEXT_FORMATS[suffix], snapshot)
    return partial(CanvasPage(snapshot, Size.usual(1, suffix)).to_bytes, suffix)


def _seconds(suffix, count):
    """With the fit. The points are the user's own, so that the script has to write them all out."""
    snapshot = Snapshot(own_points(count, share=0.2, steps=20))
    return best_seconds(lambda: export_work(snapshot, suffix)(), 9 if suffix in TEXT_FORMATS else 2)


def rows(peer):
    for suffix in (*PICTURE_SUFFIXES, *TEXT_FORMATS):
        name = f"export {suffix}, {MANY:,} rows against 12 × {FEW:,}"
        yield row(name, _seconds(suffix, MANY), 12 * _seconds(suffix, FEW), 1)
