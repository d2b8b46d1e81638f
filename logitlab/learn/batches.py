"""Which rows a step of mini-batch descent looks at."""

from functools import lru_cache

import numpy as np

from logitlab.arrays import Ints, frozen


def batch_at(step: int, rows: int, batch_size: int, seed: int) -> Ints:
    """The rows that the move from this step to the next is taken on. It needs no earlier step.

    Each pass deals the shuffled rows into full batches. Those left over sit the pass out, since a
    batch of one or two would jolt the weights.
    """
    if batch_size >= rows:
        return np.arange(rows)
    epoch, place = divmod(step, rows // batch_size)
    return _shuffled(rows, seed, epoch)[place * batch_size : (place + 1) * batch_size]


@lru_cache(maxsize=48)  # one-vs-one has up to 45 duels, and each draws its own batches
def _shuffled(rows: int, seed: int, epoch: int) -> Ints:
    return frozen(np.random.default_rng([seed, epoch]).permutation(rows).astype(np.int32))
