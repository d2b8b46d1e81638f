"""The loss alone over two weights, and the shape of the penalty that touches one of its contours.

At the best fit the slopes of the loss and of the penalty cancel along every weight. So in any plane of two
weights through it, the contour of the loss and the edge of the shape touch there.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from logitlab.arrays import Floats
from logitlab.experiment.viewport import Bounds
from logitlab.explain.landscape import (
    Heights,
    Landscape,
    Slice,
    contours_of,
    heights_over,
    losses_over,
    sampled,
    slice_over,
)
from logitlab.learn.boundary import Lines, zero_lines
from logitlab.learn.objective import Objective, sigmoid
from logitlab.training.run import Run

_CORNERS, _SIDE = 360, 33
_MOST_SCORES = 2_000  # at one position
_ENDLESS = 100  # times the best fit's distance from zero
_MOST_STEPS = 60
_FARTHEST = 50  # a lowest place further than this many best fits from zero would shrink the shape to a dot


@dataclass(frozen=True, eq=False)
class Touch:
    land: Landscape  # of the loss alone
    outline: Floats  # (corners, 2), closed: the weights with the best fit's penalty
    loss: float  # the best fit's
    contour: Lines  # at that loss
    lowest: Floats | None  # where the loss alone is least, unless that is far off or nowhere
    held: int  # how many other weights stay at the best fit
    refits_intercept: bool  # at each position, so that the contours stay where they are as C changes


def touch(run: Run, classifier: int, terms: tuple[int, int]) -> Touch:
    """Over two of a classifier's weights, for a run that found the optimum of a penalized cost."""
    from scipy.ndimage import map_coordinates

    problem = run.problem
    assert problem is not None and run.optimum is not None
    block, part = divmod(classifier, len(problem.objectives))
    objective, best = problem.objectives[part], problem.parts(run.optimum.weights)[part]
    plane = slice_over(objective, part, best, block, terms)
    refits = objective.blocks == 1 and 0 not in terms and not run.settings.penalize_intercept
    few, sample = sampled(objective, _MOST_SCORES // min(objective.blocks, 4))
    losses = losses_over(few, plane, partial(_with_best_intercept, few) if refits else None)
    # About how far each weight must move to change the scores by 1.
    units = 1 / np.sqrt(few.shares @ few.X[:, list(terms)] ** 2).clip(1e-100)
    if sample:
        losses = _made_exact_at_best(losses, objective, plane, units)
    lowest = _lowest(losses, plane.origin, units)
    l1, l2 = plane.directions @ objective.l1, plane.directions @ objective.l2
    outline = _outline(l1, l2, plane.origin, np.abs([plane.origin, units]).max() * _ENDLESS * _FARTHEST)
    bounds = _bounds(np.abs(outline).max(axis=0) * (l1 + l2 > 0), plane.origin, lowest, units)
    heights = heights_over(losses, bounds, _SIDE)
    corner, cell = np.array(bounds[::2]), (bounds.right - bounds.left) / (len(heights) - 1)
    level = map_coordinates(heights, (plane.origin - corner)[::-1, None] / cell, order=1)[0]
    contour = [corner + cell * line for line in zero_lines(heights - level)]
    land = Landscape(run, plane, bounds, heights, contours_of(heights, bounds), sample, 1, best, None)
    return Touch(land, outline, objective.loss(best), contour, lowest, objective.size - 2 - refits, refits)


def _with_best_intercept(objective: Objective, scores: Floats) -> Floats:
    """It makes the mean probability the observed share. These are Newton's steps, kept within a bracket."""
    shares = objective.shares
    share = float(np.clip(shares @ objective.y, 1e-15, 1 - 1e-15))
    even = np.log(share / (1 - share))
    low, high = even - scores.max(axis=1), even - scores.min(axis=1)
    shift = np.clip(0, low, high)
    for _ in range(_MOST_STEPS):
        p = sigmoid(scores + shift[:, None])
        excess = p @ shares - share
        if (is_done := np.abs(excess) < 1e-6 * min(share, 1 - share)).all():
            break
        low, high = np.where(excess < 0, shift, low), np.where(excess > 0, shift, high)
        newton = shift - excess / ((p * (1 - p)) @ shares + 1e-200)
        shift = np.select([is_done, (low < newton) & (newton < high)], [shift, newton], (low + high) / 2)
    return np.asarray(scores + shift[:, None])


def _made_exact_at_best(rough: Heights, objective: Objective, plane: Slice, units: Floats) -> Heights:
    """A sample's contours would miss the best fit, so they get the height and slope of all the rows there."""
    best, nudges = plane.anchor, np.diag(1e-3 * units)
    slope = plane.directions @ (objective.gradient(best) - objective.l2 * best)
    tilt = slope - (rough(plane.origin + nudges) - rough(plane.origin - nudges)) / (2e-3 * units)
    lift = objective.loss(best) - rough(plane.origin[None])[0]
    return lambda positions: rough(positions) + lift + (positions - plane.origin) @ tilt


def _lowest(losses: Heights, best: Floats, units: Floats) -> Floats | None:
    from scipy.optimize import minimize

    limit = _FARTHEST * max(np.abs(best / units).max(), 1)
    found = minimize(
        lambda at: losses(at[None] * units)[0],
        best / units,
        method="L-BFGS-B",  # untranslated
        jac="3-point",
        bounds=[(-limit, limit)] * 2,
        options={"ftol": 1e-12, "gtol": 1e-9, "maxiter": 60},
    )
    lowest: Floats = found.x * units
    # On separable classes the search only tires, and the loss is lower still further out.
    rises_again = losses(2 * lowest[None] + units)[0] > found.fun + 1e-9
    return lowest if rises_again and found.fun > 1e-6 and np.abs(found.x).max() < limit else None


def _outline(l1: Floats, l2: Floats, best: Floats, endless: float) -> Floats:
    """Along each ray, a·r + b·r²/2 is the best fit's penalty. An unpenalized weight has no limit."""
    angles = np.union1d(np.linspace(-np.pi, np.pi, _CORNERS + 1), [np.arctan2(best[1], best[0])])
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    penalty, a, b = l1 @ np.abs(best) + l2 @ best**2 / 2, np.abs(rays) @ l1, rays**2 @ l2
    if not penalty:
        return np.asarray(np.round(rays) * endless * (l1 + l2 == 0))
    radii = 2 * penalty / (a + np.sqrt(a**2 + 2 * b * penalty)).clip(2 * penalty / endless)
    return np.asarray(rays * radii[:, None])


def _bounds(extents: Floats, best: Floats, lowest: Floats | None, units: Floats) -> Bounds:
    """A square that stands still while a small shape grows, and gives way to a large one."""
    if lowest is None:  # in steps, or the shape would seem never to grow
        size = 2.0 ** np.ceil(np.log2(1.6 * max(np.abs(best).max(), units.min())))
        held = np.array([[-0.6 * size] * 2, [0.6 * size] * 2, np.sign(best) * size])
    else:
        size = max(float(np.hypot(*lowest)), 1e-3 * units.min())
        held = np.array([[-0.5 * size] * 2, [0.5 * size] * 2, lowest - 0.4 * size, lowest + 0.4 * size])
    held = np.vstack([held, 1.1 * extents, -1.1 * extents, 1.3 * best])
    middle, half = (held.min(axis=0) + held.max(axis=0)) / 2, np.ptp(held, axis=0).max() / 2
    (left, bottom), (right, top) = (middle - half).tolist(), (middle + half).tolist()
    return Bounds(left, right, bottom, top)
