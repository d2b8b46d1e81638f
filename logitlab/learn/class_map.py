"""The shading of several classes, without an exponential for each class at each pixel.

Every sixth row is worked out. Between two of them, a column of pixels is filled in evenly if
its class cannot change and its shade runs straight, to within one step of an 8-bit colour.
All other pixels are worked out too, so each has its exact class.
"""

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import chunks
from logitlab.learn.grid import Shading
from logitlab.learn.multiclass import Scheme

_STRIDE = 6
_MOST_BEND = 4  # of the 255 steps of lead, in a second difference. A crease hides at most half of that
_BAND_ENTRIES, _FEWEST_PIXELS = 250_000, 8_000  # scores that stay in the cache; pixels that are worth a call


def class_codes(left: Floats, right: Floats, scheme: Scheme) -> Ints:
    """The scores are `left` (classifiers, ys, powers) times `right` (powers, xs)."""
    count, height, width = *left.shape[:2], right.shape[1]
    pixels_a_band, gaps = max(_BAND_ENTRIES // count, _FEWEST_PIXELS), -(-height // _STRIDE)

    def exact(scores: Floats, across: int) -> Ints:
        return Shading.encode(*scheme.lead(scores.reshape(count, -1, across)))

    left = left.take(range(gaps * _STRIDE + 1), axis=1, mode="clip")
    known = (left[:, ::_STRIDE][:, band] for band in chunks(gaps + 1, 1 + pixels_a_band // width))
    samples = np.vstack([exact(rows.reshape(-1, len(right)) @ right, width) for rows in known])
    codes, doubtful = _filled_in(samples), _doubtful(samples, _most_sag(left, right))
    between = left[:, :-1].reshape(count, gaps, _STRIDE, -1)[:, :, 1:].swapaxes(0, 1)
    between, (asked,) = between.reshape(gaps, -1, len(right)), doubtful.ravel().nonzero()
    for some in chunks(len(asked), pixels_a_band // (_STRIDE - 1)):
        gap, column = np.divmod(asked[some], width)
        places = (gap * _STRIDE + np.arange(1, _STRIDE)[:, None]) * width + column
        codes.ravel()[places] = exact(_scores_in_gaps(between, gap, right.take(column, axis=1)), len(gap))
    return codes.reshape(-1, width)[:height]


def _scores_in_gaps(between: Floats, gap: Ints, powers: Floats) -> Floats:
    """Each column of `powers` times its gap's matrix in `between`. The gaps are in order."""
    scores, start = np.empty((between.shape[1], len(gap)), between.dtype), 0
    for at, end in enumerate(np.bincount(gap - gap[0]).cumsum().tolist(), start=int(gap[0])):
        np.matmul(between[at], powers[:, start:end], out=scores[:, start:end])
        start = end
    return scores


def _filled_in(samples: Ints) -> Ints:
    """(gaps, rows of a gap, xs)."""
    codes = np.empty((len(samples) - 1, _STRIDE, samples.shape[1]), np.uint16)
    sums, rise = samples[:-1] * _STRIDE + _STRIDE // 2, samples[1:] - samples[:-1]  # a fall wraps round
    for row in range(_STRIDE):
        np.floor_divide(sums, _STRIDE, out=codes[:, row])
        sums += rise
    return codes


def _most_sag(left: Floats, right: Floats) -> Floats:
    """(gaps, xs): a bound on how far any score strays from a straight line within a gap."""
    bends = np.abs(np.diff(left, 2, axis=1, append=left[:, -1:])).max(axis=0)
    within = bends.reshape(-1, _STRIDE, len(right))[:, :-1].max(axis=1)
    sag: Floats = (within * (_STRIDE**2 / 8)) @ np.abs(right)
    return sag


def _doubtful(samples: Ints, sag: Floats) -> Bools:
    """(gaps, xs). A class whose lead is L outscores the others by 2·L or more, which two sags could undo."""
    leads = (samples & 255).astype(np.int16)
    doubtful: Bools = np.minimum(leads[:-1], leads[1:]) <= 255 * sag + 0.5
    changes = (samples[:-1] ^ samples[1:]) > 255
    is_bent = (np.abs(np.diff(leads, 2, axis=0)) > _MOST_BEND) | changes[:-1] | changes[1:]
    doubtful[:-1] |= is_bent
    doubtful[1:] |= is_bent
    doubtful[:1] = doubtful[-2:] = True  # the picture's edges have no row beyond them to judge by
    return doubtful
