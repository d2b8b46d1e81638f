r"""The model, its cost, the gradient and the update, in LaTeX. A line may break between two pieces.

i counts points, j terms and k classes. `\class{name}{…}` marks a symbol that has a place in the picture.
"""

from dataclasses import dataclass
from typing import Self

from logitlab.learn import optimizers
from logitlab.learn.multiclass import OneVsOne, OneVsRest, Scheme, Softmax
from logitlab.learn.optimizers import ADAM_DECAYS, MOMENTUM, OPTIMIZERS, Optimizer
from logitlab.training.run import Run


def _marked(symbol: str, latex: str) -> str:
    return rf"\class{{{symbol}}}{{{latex}}}"


_SUM, _N = _marked("points", r"\sum_i"), _marked("points", "n")
_LAMBDA, _RATE = _marked("penalty", r"\lambda"), _marked("move", r"\eta")

_STANDINGS: dict[type[Scheme], str] = {OneVsRest: "p_i^{(k)}", OneVsOne: r"\#\{l : p_i^{(k,l)} > 0.5\}"}


@dataclass(frozen=True)
class Notation:
    """All that the formulas depend on."""

    scheme: type[Scheme]
    has_l1: bool
    has_l2: bool
    penalizes_intercept: bool
    is_balanced: bool
    has_counts: bool
    optimizer: Optimizer
    is_intercept: bool  # whether that is the weight j
    has_batch: bool  # at the best fit there is none

    @classmethod
    def of(cls, run: Run, term: int, step: int | None) -> Self:
        assert run.problem is not None
        settings, objective = run.settings, run.problem.objectives[0]
        optimizer = OPTIMIZERS[settings.optimizer]
        return cls(
            type(run.problem.scheme),
            objective.has_l1,
            objective.has_l2,
            run.problem.penalty.on_intercept,
            settings.balanced,
            run.data.cases is not None,
            optimizer,
            term == 0,
            optimizer.uses_batches and step is not None,
        )

    @property
    def is_softmax(self) -> bool:
        return self.scheme is Softmax

    def model(self) -> list[str]:
        z, p, x = self._of_point("z"), self._of_point("p"), _marked("x", "x_{ij}")
        intercept = _marked("intercept", self._of_weight("w", "0"))
        score = rf"{z} = {intercept} + \sum_{{j \ge 1}} {_marked('w', self._of_weight('w'))} {x}"
        if self.is_softmax:
            return [score, rf"{p} = \frac{{\exp {z}}}{{\Sigma_l \exp z_{{il}}}}"]  # untranslated
        pieces = [score, rf"{p} = {_marked('p', 'σ')}({z}) = \frac{{1}}{{1 + e^{{-{z}}}}}"]
        standing = _STANDINGS.get(self.scheme)
        return [*pieces, rf"\hat{{y}}_i = \operatorname{{argmax}}_k \, {standing}"] if standing else pieces

    def cost(self) -> list[str]:
        y, p = self._of_point("y"), self._of_point("p")
        loss = rf"[{y} \log {p} + (1 - {y}) \log (1 - {p})]"  # untranslated
        if self.is_softmax:
            loss = rf"\sum_k {y} \log {p}"  # untranslated
        pieces = [
            rf"{_marked('loss', 'J')} = {{-}}\frac{{1}}{{{_N}}} {_SUM} {self._shares} {_marked('loss', loss)}"
        ]
        w, over = _marked("w", self._of_weight("w")), rf"\sum_{{{self._penalized}}}"
        squared = _marked("w", self._of_weight("w") + "^2")
        if self.has_l1 and self.has_l2:
            penalty = rf"\frac{{\lambda}}{{n}} {over} (r \, |{w}| + \tfrac{{1 - r}}{{2}} {squared})"
        elif self.has_l1 or self.has_l2:
            size, twice = (f"|{w}|", "") if self.has_l1 else (squared, "2")
            penalty = rf"\frac{{\lambda}}{{{twice} n}} {over} {size}"
        else:
            return pieces
        return [*pieces, rf"+ \, {_marked('penalty', penalty)}"]

    def gradient(self) -> list[str]:
        """L1 has no slope at 0, so it is left to the update. Neither that nor a batch gives all of ∂J/∂w."""
        g, w = _marked("pull", self._of_weight("g")), _marked("w", self._of_weight("w"))
        is_whole = not (self.has_batch or (self.has_l1 and self._is_penalized))
        name = rf"{g} = \frac{{\partial J}}{{\partial {w}}}" if is_whole else g  # untranslated
        mean = rf"\frac{{1}}{{{_N}}} {_SUM}"
        if self.has_batch:
            size = (r"\bar{c} \," if self.has_counts else "") + r"|\mathcal{B}|"
            mean = _marked("batch", rf"\frac{{1}}{{{size}}} \sum_{{i \in \mathcal{{B}}}}")
        error = _marked("error", f"({self._of_point('p')} - {self._of_point('y')})")
        x = "" if self.is_intercept else _marked("x", "x_{ij}")
        pieces = [rf"{name} = {mean} {self._shares} {error} \, {x}"]
        if self.has_l2 and self._is_penalized:
            pieces.append(rf"+ \, \frac{{{_LAMBDA} {'(1 - r)' * self.has_l1}}}{{n}} {w}")
        return pieces

    def update(self) -> list[str]:
        steps, of = self.optimizer.steps, self._of_weight
        w, g = _marked("w", of("w")), _marked("pull", of("g"))
        new = _marked("move", of("w") + r"\leftarrow \,")
        if steps in (optimizers.gradient_descent, optimizers.stochastic_descent, optimizers.momentum_descent):
            moved = rf"{w} - {_RATE} \, {g}"
            if steps is optimizers.momentum_descent:
                moved += rf"+ {MOMENTUM} \, \Delta {of('w')}"  # untranslated
            if not (self.has_l1 and self._is_penalized):
                return [f"{new} {moved}"]
            by = rf"{_RATE} {_LAMBDA} {'r' * self.has_l2} / n"
            return [f"u = {moved}", rf"{new} \operatorname{{sign}}(u) \, \max(|u| - {by}, 0)"]
        if steps is optimizers.adam:
            (first, second), m, v = ADAM_DECAYS, of("m"), of("v")
            squared = _marked("pull", of("g") + "^2")
            return [
                rf"{m} ← {first} \, {m} + {1 - first:.1f} \, {g}",
                rf"{v} ← {second} \, {v} + {1 - second:.3f} \, {squared}",
                rf"{new} {w} - {_RATE} \frac{{{m} / (1 - {first}^t)}}"
                rf"{{\sqrt{{{v} / (1 - {second}^t)}} + \varepsilon}}",
            ]
        if direction := self._direction():
            w, step = _marked("w", r"\mathbf{w}"), _marked("move", r"t \, \mathbf{d}")
            return [direction, _marked("move", r"\mathbf{w} \leftarrow \,") + f"{w} + {step}"]
        return [rf"{new} {w} + \Delta {of('w')}"]  # untranslated

    def _direction(self) -> str | None:
        """Of an optimizer that searches along a line."""
        d, g, H, B = r"\mathbf{d}", _marked("pull", r"\mathbf{g}"), r"\mathbf{H}", r"\mathbf{B}"
        newton = rf"{d} = {{-}}{H}^{{-1}} {g}, \quad {H} = \mathrm{{∇}}^2 J"  # untranslated
        if self.has_l1:
            bowl = rf"{g}^\top {d} + \tfrac{{1}}{{2}} {d}^\top {H} {d}"  # untranslated
            size = rf"\Sigma_{{{self._penalized}}} |{self._of_weight('w')} + {self._of_weight('d')}|"
            l1 = rf"\tfrac{{{_LAMBDA} {'r' * self.has_l2}}}{{n}} {size}"
            newton = rf"{d} = \operatorname{{argmin}} \, ({bowl} + {l1})"
        directions: dict[object, str] = {
            optimizers.newton: newton,
            optimizers.conjugate_gradient: rf"{d} \leftarrow {{-}}{g} + \beta \, {d}",
            optimizers.lbfgs: rf"{d} = {{-}}{B} {g}, \quad {B} \approx {H}^{{-1}}",  # untranslated
        }
        return directions.get(self.optimizer.steps)

    @property
    def _is_penalized(self) -> bool:
        return self.penalizes_intercept or not self.is_intercept

    @property
    def _penalized(self) -> str:
        """Which weights the penalty sums over."""
        return rf"{'k,' * self.is_softmax} j \ge {int(not self.penalizes_intercept)}"

    @property
    def _shares(self) -> str:
        return _marked("count", "c_i") * self.has_counts + _marked("share", "s_i") * self.is_balanced

    def _of_point(self, letter: str) -> str:
        return _marked(letter, f"{letter}_{{i{'k' * self.is_softmax}}}")

    def _of_weight(self, letter: str, term: str = "j") -> str:
        return f"{letter}_{{{'k' * self.is_softmax}{term}}}"
