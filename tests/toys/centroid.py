"""A toy model: the nearest class mean. It has no probabilities, no fast map and no script."""

from dataclasses import dataclass

import numpy as np

from logitlab.learn.model import Model
from logitlab.learn.models.estimator import Estimator, Fit


class _Means(Model):
    def __init__(self, means, stretch):
        self.means, self.class_count = means, len(means)
        self.scales = np.append(stretch, np.ones(means.shape[1] - 1))

    def ranking(self, places):
        return -np.square((places[:, None] - self.means) * self.scales).sum(axis=2)

    def predict(self, places):
        return self.ranking(places).argmax(axis=1)


@dataclass(frozen=True)
class Centroid(Estimator):
    title = "Nearest mean"
    about = "The class whose mean is nearest."

    stretch: float

    def curve_kind(self, class_count):
        return "none"

    def fit(self, training, earlier=None):
        points, labels, class_count = training[:3]
        means = np.full((class_count, points.shape[1]), 1e100)  # a class without points is never nearest
        for label in np.unique(labels):
            means[label] = points[labels == label].mean(axis=0)
        return Fit(_Means(means, self.stretch))
