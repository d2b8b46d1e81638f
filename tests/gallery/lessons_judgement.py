"""One telling moment of each lesson from overfitting to the network."""

from functools import partial

from logitlab.lessons.lesson import Page
from tests.gallery.lessons import moment

MOMENTS = {
    "overfitting": Page(1, True),
    "penalties": Page(4, True),
    "separation": Page(0, True),
    "multiclass": Page(0, True),
    "threshold": Page(2),
    "inference": Page(6),
    "confounding": Page(2, True),
    "network": Page(1),
}


SCENES = {f"lesson-{name}": partial(moment, name, page=page) for name, page in MOMENTS.items()}
