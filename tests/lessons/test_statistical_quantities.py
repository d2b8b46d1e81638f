"""The live numbers of outcomes and inference. The course's claims compare the latter with statsmodels."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from logitlab.lessons.quantities import QUANTITIES
from logitlab.training.run import Run
from tests.lessons.test_text import shown

INFERENCE = ("standard_error", "p_value", "ratio_interval")


def test_misses_and_false_alarms_are_cases():
    model = shown("clouds")
    data, split, cases = model.run.data, model.run.split, np.arange(100) % 4 + 1
    run = Run(replace(data, cases=cases), split, replace(model.run.settings, model="knn"))
    counted, rows = model._replace(run=run, frame=run.frame(None)), split.train
    matrix = confusion_matrix(data.labels[rows], counted.frame.predictions[rows], sample_weight=cases[rows])
    ours = [QUANTITIES[name].value(counted) for name in ("false_alarms", "missed")]
    assert ours == [matrix[0, 1], matrix[1, 0]] and min(ours) > 0


@pytest.mark.parametrize(
    ("name", "step", "settings"),
    [
        ("clouds", None, {"penalty": "l2"}),
        ("clouds", 3, {"penalty": "none"}),
        ("clouds", None, {"model": "knn"}),
        ("halfplane", None, {"penalty": "none"}),
        ("blobs", None, {"penalty": "none"}),
    ],
)
def test_there_is_no_inference_where_the_table_has_none(name, step, settings):
    model = shown(name, step, **settings)
    assert [QUANTITIES[each].value(model) for each in INFERENCE] == [None] * 3
