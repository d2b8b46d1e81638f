"""Newton's step under L1: to the bottom of the local quadratic plus L1, with exact zeros."""

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.objective import solved

_MOST_STOPS = 40  # in one step; past that, a fresh Hessian is the better use of time


def weights_in_play(w: Floats, gradient: Floats, l1: Floats, newcomers: int) -> Ints:
    """Those in use, and some of the zeros whose slope is steeper than L1: the steepest."""
    pull, in_use = np.abs(gradient) - l1, np.logical_or(w, l1 == 0)
    pull[in_use] = np.inf
    among, used = (pull > 0).nonzero()[0], int(np.count_nonzero(in_use))
    if len(among) > (most := used + max(newcomers, used // 4)):
        among = pull.argpartition(-most)[-most:]
        among.sort()
    return among


def bottom_with_l1(hessian: Floats, gradient: Floats, l1: Floats, start: Floats, rounds: int) -> Floats:
    """The d that minimizes gradient·d + ½ dᵀ·hessian·d + Σ l1·|x|, where x = start + d.

    With the signs of x fixed this is a linear system. So each round lets in the zeros whose slope is
    steeper than L1, and heads for that system's solution. A weight that gets to zero on the way stays there.
    """
    x, slope, kinked, stops = start, gradient, l1 > 0, 0
    for done in range(rounds):
        entering = (np.abs(slope) > l1 * (1 + 1e-9)) & (x == 0)
        if done and not np.count_nonzero(entering):
            break
        signs = np.sign(x - entering * slope) * kinked
        moving = signs.astype(bool) == kinked
        while True:
            checkpoint()
            some, back = moving.nonzero()[0], np.zeros(len(x))
            back[some] = solved(hessian.take(some, 0).take(some, 1), (slope + l1 * signs).take(some))
            crossing = (((end := x - back) * signs) < 0).nonzero()[0]
            if not len(crossing):
                break
            shares = x[crossing] / back[crossing]
            share = min(shares.tolist())
            if share and len(crossing) > 3:  # going past several zeros often helps more
                tried = share ** np.linspace(1, 0, 8)[:, None]
                d = -tried * back
                d[:, crossing] = np.where(shares <= tried, -x[crossing], d[:, crossing])
                share = tried[(d * (slope + l1 * signs + d @ hessian / 2)).sum(axis=1).argmin(), 0]
            stopped = crossing[shares <= share]
            moving[stopped] = signs[stopped] = 0
            if share:
                x, stops = x - share * back, stops + 1
                x[stopped] = 0
                if stops == _MOST_STOPS:
                    return np.asarray(x - start)
                slope = gradient + hessian.dot(x - start)
        x = end
        if done + 1 < rounds:
            slope = gradient + hessian.dot(x - start)
    return x - start
