"""A network with one hidden layer as a kind of model. Its mathematics is in `learn/network.py`."""

from dataclasses import dataclass

import numpy as np

from logitlab.errors import InputError
from logitlab.learn.descent import Start, Trainer
from logitlab.learn.logistic import LogisticProblem
from logitlab.learn.models.estimator import Caveat, Estimator, Fit, Training
from logitlab.learn.models.logistic import penalty_of
from logitlab.learn.optimizers import OPTIMIZERS
from logitlab.messages import tr, tr_count, tr_later

MAX_UNITS = 32
MAX_ROWS_TIMES_UNITS = 10_000_000
MAX_WORK = 20_000_000_000  # rows × weights × steps


@dataclass(frozen=True)
class Network(Estimator):
    """It has no exact optimum, so a fit is the end of a descent, and depends on all of that's settings."""

    title = tr_later("Network")
    about = tr_later("A neural network with one hidden layer: logistic regressions that feed one more.")
    has_descent = True
    # Every edit trains it anew, so it gets a quick optimizer. At C = 1 the units would stay too flat to bend.
    usual = {"optimizer": "adam", "steps": 500, "C": 100.0}  # noqa: RUF012 (a class variable of `Estimator`)

    hidden: int
    penalty: str
    C: float
    l1_ratio: float
    threshold: float
    optimizer: str
    rate: float | None
    batch_size: int
    steps: int
    stop_rule: str
    start: Start
    seed: int

    def uses(self, setting: str, class_count: int | None = None) -> bool:
        return {
            "C": self.penalty != "none",
            "l1_ratio": self.penalty == "elasticnet",
            "threshold": class_count in (None, 2),
        }.get(setting, super().uses(setting))

    def refusal(self, data: Training) -> Caveat | None:
        optimizer = OPTIMIZERS[self.optimizer]
        if optimizer.needs_convex:
            text = tr_later("{name} needs a cost that is one bowl, and a network’s has ridges and saddles.")
            text = tr(text, name=tr(optimizer.title))
            return Caveat("needs_convex", text, tr("Use L-BFGS"), {"optimizer": "lbfgs"})
        if penalty_of(self.penalty, self.C, self.l1_ratio).l1_ratio and not optimizer.takes_l1:
            text = tr(
                "{name} needs a smooth loss, so it cannot take an L1 penalty.", name=tr(optimizer.title)
            )
            return Caveat("needs_smooth", text, tr("Use momentum"), {"optimizer": "momentum"})
        rows, weights = len(data.points), self._weight_count(data)
        if rows * self.hidden > MAX_ROWS_TIMES_UNITS:
            text = tr_later("{rows:,} rows × {units} units are more than the limit of {limit:,}.")
            text = tr(text, rows=rows, units=self.hidden, limit=MAX_ROWS_TIMES_UNITS)
            units = MAX_ROWS_TIMES_UNITS // rows
            remedy = tr_count("Use {count} unit", "Use {count} units", units)
            return Caveat("too_large", text, remedy, {"hidden": units})
        if rows * weights * self.steps > MAX_WORK:
            text = tr_later(
                "{rows:,} rows × {weights:,} weights × {steps:,} steps are more than the limit of {limit:,}."
            )
            text = tr(text, rows=rows, weights=weights, steps=self.steps, limit=MAX_WORK)
            steps = MAX_WORK // (rows * weights)
            steps -= steps % 10 ** (len(str(steps)) - 1)
            remedy = tr_count("Stop after {count} step", "Stop after {count} steps", steps)
            return Caveat("too_large", text, remedy, {"steps": steps})
        if isinstance(self.start, tuple) and len(self.start) != weights:
            text = tr_later(
                "This network needs {weights:,} starting weights (each unit’s, then the output’s, "
                "with the intercepts first), not {given:,}."
            )
            text = tr(text, weights=weights, given=len(self.start))
            return Caveat("start_length", text, tr("Start at random"), {"start": "random"})
        return None

    def _weight_count(self, data: Training) -> int:
        classes = int(np.count_nonzero(np.bincount(data.labels)))
        outputs, features = classes if classes > 2 else 1, int(data.points.shape[1])
        return self.hidden * (1 + features) + outputs * (1 + self.hidden)

    def fit(self, training: Training, earlier: Fit | None = None) -> Fit:
        """From the start every time: going on from an earlier fit would end somewhere else."""
        from logitlab.learn.network import NetworkProblem

        penalty = penalty_of(self.penalty, self.C, self.l1_ratio)
        plain = LogisticProblem(*training[:4], penalty=penalty, threshold=self.threshold)
        problem = NetworkProblem(plain, self.hidden)
        if isinstance(self.start, tuple) and (refusal := self.refusal(training)):  # these rows lack a class
            raise InputError(refusal.text)
        trainer = Trainer(problem, self)
        trainer.train()
        assert trainer.end is not None
        return Fit(
            problem.model(trainer.end.weights),
            in_words=self._in_words(plain.shape[0]),
            caveats=self._caveats(trainer),
            trainable=problem,
            end=trainer.end,
        )

    def _in_words(self, outputs: int) -> str:
        formula = "P = σ(v₀ + v·h)," if outputs == 1 else "P = softmax(v₀ + V·h),"  # untranslated
        text = tr_later("{formula} h = σ(w₀ + W·x). It has no exact best fit.")
        if self.start == "random":
            text = tr_later(
                "{formula} h = σ(w₀ + W·x), from seed {seed}. It has no exact best fit: "
                "another seed may end elsewhere."
            )
        return tr(text, formula=formula, seed=self.seed)

    def _caveats(self, trainer: Trainer) -> tuple[Caveat, ...]:
        found, automatic = [], (tr("Use the automatic rate"), {"rate": None})
        assert trainer.end is not None
        has_typed_rate, cost = self.rate is not None and trainer.rate is not None, trainer.trainable.value
        if has_typed_rate and trainer.status == "diverged":
            text = tr_later("The learning rate is too high: the weights blew up after step {step:,}.")
            found.append(Caveat("diverged", tr(text, step=trainer.end.steps), *automatic))
        elif has_typed_rate and (trainer.rising or cost(trainer.end.weights) > 1.01 * cost(trainer.start)):
            text = tr("The learning rate is too high: the steps overshoot, and the loss does not settle.")
            found.append(Caveat("overshooting", text, *automatic))
        if self.start == "zeros" and self.hidden > 1:
            text = tr(
                "Units that start alike get the same gradient, so only rounding errors can set them apart."
            )
            found.append(Caveat("same_units", text, tr("Start at random"), {"start": "random"}))
        return tuple(found)
