"""The split, against `train_test_split`."""

import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from logitlab.data.split import Split
from logitlab.errors import InputError


@pytest.mark.parametrize("rows", [7, 10, 100, 150, 1001])
@pytest.mark.parametrize(("share", "seed"), [(0.07, 0), (0.2, 666), (0.25, 2**32 - 1), (0.3, 1), (0.7, 2)])
def test_takes_the_same_rows_in_the_same_order(rows, share, seed):
    train, test = train_test_split(list(range(rows)), test_size=share, random_state=seed)
    split = Split.draw(rows, share, seed)
    assert (split.train.tolist(), split.test.tolist()) == (train, test)
    assert np.flatnonzero(split.is_test).tolist() == sorted(test)


def test_without_a_share_every_row_trains_in_order():
    assert Split.draw(4, 0, 9).train.tolist() == [0, 1, 2, 3]


def test_new_rows_keep_up_the_share():
    split = Split.draw(0, 0.25).extended(100, first_trains=True)
    assert (len(split.train), len(split.test)) == (75, 25)


@pytest.mark.parametrize(("share", "seed"), [(1, 0), (-0.1, 0), (float("nan"), 0), (0.2, -1), (0.2, 2**32)])
def test_refusals(share, seed):
    with pytest.raises(InputError):
        Split.draw(10, share, seed)
