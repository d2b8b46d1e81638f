"""The exact optimum of an objective, by Newton's method, or the finding that there is none."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from logitlab.arrays import Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.conditioning import is_ill_conditioned, recondition, terms_for_separation
from logitlab.learn.line_search import FLAT, backtrack
from logitlab.learn.newton import NewtonSteps, precise_step, promised_fall
from logitlab.learn.objective import Objective, quiet_overflow
from logitlab.learn.separation import proves_separation
from logitlab.learn.shortcut.interior import interior_start
from logitlab.learn.shortcut.rough_hessian import sample
from logitlab.learn.shortcut.search import shortcut
from logitlab.learn.terms import Terms

Status = Literal["converged", "stalled", "step_limit", "diverged", "no_optimum"]

_MAX_STEPS, _MAX_ITERATED_STEPS = 600, 200
_STRUGGLING_STEPS = 40  # a well-behaved objective is solved long before this
_MOST_PRECISE_WEIGHTS = 300
_SAMPLE_FROM_ROWS, _SAMPLE_SHARE = 4_000, 0.08
_USABLE, _CLOSE, _NEARLY_FLAT = 1e-3, 1e-6, 1e-9  # as shares of the cost
_LOST_COST = 1e-30  # below this, the penalty that should end the search is lost in rounding
_SATURATED = 75  # a margin past which even the farthest point adds no curvature
_ROUNDING_IN_A_SCORE = 4e-15
_SMALLEST_DIRECTIONS = (1e-14, 1e-12, 1e-8, 1e-4)


class Optimum(NamedTuple):
    weights: Floats
    status: Status
    steps: int


def best_fit(
    objective: Objective, terms: Terms, hint: Floats | None = None, was_separable: bool = False
) -> Optimum:
    """`hint` and `was_separable`, from the fit before an edit, only save time."""
    useful, blocks = _useful_terms(objective), objective.blocks
    reduced = objective
    if len(useful) < objective.term_count:
        reduced = objective.on_terms(objective.X.T[useful].T, objective.l1[useful], objective.l2[useful])
        hint = None if hint is None else hint.reshape(blocks, -1)[:, useful].ravel()
    with quiet_overflow():
        is_hard = is_ill_conditioned(reduced)
        is_doubtful = is_hard if reduced.is_penalized else was_separable
        optimum = None if is_doubtful else _by_shortcut(reduced, hint)
        if not optimum and is_hard:
            optimum = _minimize_reconditioned(reduced, partial(terms_for_separation, terms, objective.X))
        w, status, steps = optimum or _minimize(reduced, hint)
    by_class = np.zeros((blocks, objective.term_count))
    by_class[:, useful] = w.reshape(blocks, -1)
    if blocks > 1 and not objective.l1[0]:
        by_class[:, 0] -= by_class[:, 0].mean()  # of the equally good intercepts, scikit-learn's sum to 0
    _clear_rounding(by_class, objective.X)
    return Optimum(by_class.ravel() + 0.0, status, steps)


def _by_shortcut(objective: Objective, hint: Floats | None) -> Optimum | None:
    found = shortcut(objective, hint)
    return found and Optimum(found[0], "converged", found[1])


def _useful_terms(objective: Objective) -> Ints:
    """A constant term can do nothing that a free intercept cannot, so its weight is exactly 0."""
    X = objective.X
    useful = X[0] != X[-1]
    useful[0] = True
    free_intercept = not (objective.l1[0] or objective.l2[0])
    for term in (~useful).nonzero()[0]:
        useful[term] = (X[:, term] != (X[0, term] if free_intercept else 0)).any()
    return np.flatnonzero(useful)


def _clear_rounding(by_class: Floats, X: Floats) -> None:
    """Symmetric data leaves a weight like 1e-17 where the truth is 0. A tiny term's tiny weight is real."""
    suspect = (by_class != 0) & (np.abs(by_class) < 1000 * _ROUNDING_IN_A_SCORE)
    for block, term in zip(*suspect.nonzero(), strict=True):
        size = np.abs(X[:, term]).max()
        if size > 1e-3 and abs(by_class[block, term]) * size < _ROUNDING_IN_A_SCORE:
            by_class[block, term] = 0


def _minimize_reconditioned(objective: Objective, well_scaled_terms: Callable[[], Floats]) -> Optimum:
    """The best weights can cancel in more digits than there are. Then fewer directions do better."""
    tried = [np.zeros(objective.size)]
    for smallest in _SMALLEST_DIRECTIONS:
        easy, basis = recondition(objective, smallest)
        v, status, steps = (easy.has_l1 and _by_shortcut(easy, None)) or _minimize(easy, None)
        tried.append(w := (v.reshape(objective.blocks, -1) @ basis.T).ravel())
        value, promised = objective.value(w), easy.value(v)
        if _is_separated(objective, value):
            return Optimum(w, "no_optimum", steps)
        is_solved = status == "converged" and abs(value - promised) <= _CLOSE * promised
        if is_solved and easy.size == objective.size:
            return Optimum(w, "converged", steps)
        # L1's terms are only rescaled, so no direction can be left out.
        if abs(value - promised) <= _USABLE * promised + _NEARLY_FLAT or objective.has_l1:
            break
    best = min(tried, key=objective.value)
    if not objective.is_penalized:
        X = well_scaled_terms()
        if _minimize(objective.on_terms(X, *np.zeros((2, X.shape[1]))), None).status == "no_optimum":
            return Optimum(best, "no_optimum", steps)
        if is_solved and easy.term_count >= X.shape[1]:  # what was left out only repeated other terms
            return Optimum(w, "converged", steps)
    return Optimum(best, "step_limit" if status == "step_limit" else "stalled", steps)


def _is_separated(objective: Objective, value: float) -> bool:
    """Whether every row is right, at 99% or more, and no penalty holds the weights back."""
    return not objective.is_penalized and bool(value < 0.01 * objective.shares.min())


def _minimize(objective: Objective, hint: Floats | None) -> Optimum:
    w = np.zeros(objective.size)
    value = objective.value(w)
    if hint is None and len(objective.X) >= max(_SAMPLE_FROM_ROWS, 50 * objective.size):
        # Far rows are all but sure to be in it: a hint that had not seen them would get them wildly wrong.
        some = sample(objective.shares * objective.row_sizes, _SAMPLE_SHARE * len(objective.X))
        hint = _minimize(objective.on_rows(*some), None).weights
    if hint is not None and (hinted := objective.value(hint)) < value:
        w, value = hint, hinted
    can_be_precise = not objective.has_l1 and objective.size <= _MOST_PRECISE_WEIGHTS
    newton, next_proof, struggling = NewtonSteps(objective), 0, False
    limit = _MAX_ITERATED_STEPS if newton.iterates else _MAX_STEPS
    for steps in range(limit):
        checkpoint()
        if _is_separated(objective, value):
            return Optimum(w, "no_optimum", steps)
        if value < _LOST_COST:
            return Optimum(w, "stalled", steps)
        gradient, precise = objective.gradient(w), struggling and can_be_precise
        step = precise_step(objective, w, gradient) if precise else newton.at(w, gradient)
        fall = promised_fall(objective, w, gradient, step)
        moved = backtrack(objective, w, value, step, fall, to_the_wall=steps > 5)
        share = abs(fall) / (value or 1)
        stuck = moved is None and share > _NEARLY_FLAT
        ended = moved is None or _is_last_step(objective, w, step, share, newton.is_exact)
        if not objective.is_penalized and (
            ended or (steps >= next_proof and (struggling or fall < _NEARLY_FLAT))
        ):
            if proves_separation(objective, w):
                return Optimum(w, "no_optimum", steps)
            next_proof = steps + 3 + steps // 4
        w, value = moved or (w, value)
        if ended and not (stuck and can_be_precise and not precise):
            return Optimum(w, "stalled" if share > _CLOSE else "converged", steps + bool(moved))
        if steps == _STRUGGLING_STEPS and newton.is_exact and not objective.is_penalized:
            fresh = interior_start(objective)
            if (lower := objective.value(fresh)) < value:
                w, value = fresh, lower
        struggling = struggling or stuck or steps >= _STRUGGLING_STEPS
    return Optimum(w, "step_limit", limit)


def _is_last_step(objective: Objective, w: Floats, step: Floats, share: float, is_exact: bool) -> bool:
    """A flat objective is not enough: far out on a sigmoid, step after step still adds about 1 to a margin.

    An exact step that moves the margins by ε leaves them wrong by about ε². `share` is the part
    of the cost that the step promises to remove.
    """
    if share > (_NEARLY_FLAT if is_exact else FLAT):
        return False
    moves = np.abs(objective.margins(step))
    if share > FLAT:
        return bool(moves.max() < 1e-4)
    return bool(moves[objective.margins(w) < _SATURATED].max(initial=0) < 0.5)
