"""A model on screen, as the course's claims ask about it."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from logitlab.experiment import edits
from logitlab.explain.analyses.resample import resampled
from logitlab.explain.analyses.study import Study
from logitlab.explain.analyses.truth import fresh_accuracy
from logitlab.explain.equation import term_names
from logitlab.training.run import run_to

FIGURE = None


class Model:
    """One of the models on screen. Its number is the slot's, from 0."""

    def __init__(self, user, slot=0):
        live = user.session.models[slot]
        self.user, self.slot, self.experiment = user, slot, user.experiment
        self.run, self.frame, self.fitted = live.run, live.frame, live.frame.model
        self.settings, self.data = self.run.settings, self.run.data
        self.X, self.y, self.marked = (
            self.data.points,
            self.data.labels,
            list(user.experiment.open_view.marked),
        )
        self.train, self.test, self.loss = (
            self.frame.train_accuracy,
            self.frame.test_accuracy,
            self.frame.loss,
        )

    def __getitem__(self, slot):
        return Model(self.user, slot)

    @property
    def w(self):
        return self.fitted.data_weights[0]

    @property
    def p(self):
        return self.fitted.probabilities(self.X)[:, 1]

    @property
    def fresh(self):
        return fresh_accuracy(self.fitted, self.experiment.source)

    @property
    def losses(self):
        return np.array([point.cost for point in self.run.descent.curve])

    @property
    def pieces(self):
        """What the open analysis has worked out."""
        return self.user.window.live_view._pieces

    @cached_property
    def draws(self):
        return list(resampled(Study.of(self.experiment), self.experiment.source))

    def weight(self, term):
        return self.w[1 + term_names(self.fitted, self.data).index(term)]

    def but(self, at=None, **changes):
        """The frame of the same model with other settings."""
        return run_to(edits.change_settings(**changes).apply(replace(self.experiment, active=self.slot)), at)[
            1
        ]

    def mean_of(self, label):
        return self.X[self.y == label].mean(axis=0)

    def pulls(self):
        return (self.p - self.y)[:, None] * np.column_stack([np.ones(len(self.X)), self.X])

    def patches(self):
        """How often the predicted class changes from one place of a grid to the next."""
        left, right, bottom, top = self.experiment.viewport.bounds
        xs, ys = np.meshgrid(np.linspace(left, right, 60), np.linspace(bottom, top, 60))
        grid = self.fitted.predict(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
        return np.array([np.count_nonzero(np.diff(grid, axis=axis)) for axis in (1, 0)])  # across, up
