"""The objective over a plane of weights, and a descent's trail across it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from math import floor, log10

import numpy as np

from logitlab.arrays import Floats
from logitlab.cancel import checkpoint
from logitlab.experiment.viewport import Bounds
from logitlab.explain.shortlists import shuffled
from logitlab.explain.space.heights import level_lines
from logitlab.learn.boundary import Lines
from logitlab.learn.objective import Objective, log_sigmoid, log_softmax, quiet_overflow
from logitlab.training.descent import Descent, starting_weights
from logitlab.training.run import Run

_SIDES, _FINE_SIDE = (33, 81), 161  # of the grid that is computed, and of the one that is drawn
_USUAL_WORK, _MOST_WORK = 1e6, 6e6  # scores over the whole grid
_FEWEST_SAMPLED = 2_000
_PREVIEW_WORK = 5e7  # rows × weights × steps
_LEVELS = 12
_CLOSE_UPS = (40, 400)  # how many steps each holds
_RUNAWAY = 3  # times the start's distance from the best fit, beyond which a path may leave the map
_ONE_SCALE = 8  # for a path up to this much longer than wide, so that a round bowl looks round
_EVERY_STEP_UP_TO, _TRAIL_SPACING = 200, 0.02

Heights = Callable[[Floats], Floats]  # at (positions, 2)
Refit = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False)
class Slice:
    """A plane through one objective's flat weights."""

    part: int  # which objective
    anchor: Floats  # the best fit; in a close-up, or without one, the weights at the path's end
    directions: Floats  # (2, weights), orthonormal
    origin: Floats  # the anchor's position

    def positions(self, weights: Floats) -> Floats:
        return np.asarray((weights - self.anchor) @ self.directions.T + self.origin)

    def weights(self, positions: Floats) -> Floats:
        return np.asarray(self.anchor + (positions - self.origin) @ self.directions)


@dataclass(frozen=True, eq=False)
class Landscape:
    run: Run
    plane: Slice
    bounds: Bounds
    heights: Floats  # the objective, from the bottom left to the top right corner, row by row
    contours: list[tuple[float, Lines]]  # from the lowest up, in the plane's units
    sample: int | None  # how many rows the heights are estimated from, if not from all
    path_share: float  # how much of the path's spread lies in the plane
    best: Floats | None  # the best fit's weights
    close_up: int | None  # the last step that it is drawn for, unless it is for the whole descent

    def start_at(self, position: tuple[float, float]) -> tuple[float, ...]:
        """Starting weights for the whole model. Other classifiers start where they did."""
        start = self._start()
        start[self.plane.part] = self.plane.weights(np.array(position))
        return tuple(start.ravel().tolist())

    def _start(self) -> Floats:
        assert self.run.problem is not None
        return self.run.problem.parts(starting_weights(self.run.problem, self.run.settings))

    def trail(self, descent: Descent | None, step: int | None) -> Floats:
        """The positions up to a step, or all of them. Late steps are thinned."""
        if descent is None or descent.last_step < 0:
            return self.plane.positions(self._start()[[self.plane.part] if step == 0 else []])
        steps, weights = descent.trail()
        count = len(steps) if step is None else int(np.searchsorted(steps, step, side="right"))
        kept = list(range(min(count, _EVERY_STEP_UP_TO)))
        while kept[-1] < count - 1:  # odd gaps show both sides of a zigzag
            kept.append(min(kept[-1] + (int(kept[-1] * _TRAIL_SPACING) | 1), count - 1))
        size, part = len(self.plane.anchor), self.plane.part
        return self.plane.positions(weights[kept, part * size : (part + 1) * size])


def horizon(run: Run, step: int | None) -> int | None:
    """The last step of a close-up. Unstandardized weights move too little to be seen on the whole map."""
    if step is None or run.settings.standardize:
        return None
    return next((last for last in _CLOSE_UPS if step <= last), None)


def survey(
    run: Run,
    classifier: int,
    terms: tuple[int, int] | None,
    close_up: int | None = None,
    kept: Landscape | None = None,
) -> Landscape:
    """Over two of a classifier's weights, or (None) the plane that best holds the path.

    It is a close-up only if those steps do not get halfway. `kept` is the map for another start, which
    is left as it is if its best fit is still the one.
    """
    problem = run.problem
    assert problem is not None and run.optimum is not None
    block, part = divmod(classifier, len(problem.objectives))
    objective, path = problem.objectives[part], _first_steps(run, part)
    anchor = _best_from(objective, problem.parts(run.optimum.weights)[part], path[0])
    best = anchor if run.found_optimum else None
    distances = np.linalg.norm(path - anchor, axis=1)
    runaway = np.flatnonzero(distances > _RUNAWAY * max(distances[0], float(np.linalg.norm(anchor)), 1))
    path = path[: runaway[0]] if len(runaway) else path
    if kept and (best is None or kept.best is None or np.allclose(best, kept.best, atol=1e-4)):
        return replace(kept, run=run, path_share=_share_within(kept.plane, path[: kept.close_up]))
    if close_up and close_up < len(path) and distances[close_up] > distances[0] / 2:
        path = path[: close_up + 1]
    else:
        close_up = None
    if close_up or (best is None and len(path) > 1):
        anchor = path[-1]
    if terms is None:
        plane = Slice(part, anchor, _main_directions(path - anchor), np.zeros(2))
    else:
        plane = slice_over(objective, part, anchor, block, terms)
    bounds = _bounds_round(plane, path)
    most_rows = max(int(round(_MOST_WORK / _SIDES[0] ** 2 / objective.blocks, -3)), _FEWEST_SAMPLED)
    objective, sample = sampled(objective, most_rows)
    heights = _heights(objective, plane, bounds)
    contours, share = contours_of(heights, bounds), _share_within(plane, path)
    return Landscape(run, plane, bounds, heights, contours, sample, share, best, close_up)


def slice_over(objective: Objective, part: int, anchor: Floats, block: int, terms: tuple[int, int]) -> Slice:
    chosen = block * objective.term_count + np.array(terms)
    return Slice(part, anchor, (np.arange(objective.size) == chosen[:, None]).astype(float), anchor[chosen])


def sampled(objective: Objective, most_rows: int) -> tuple[Objective, int | None]:
    """With how many rows it kept, if not all. Rows are drawn by their cases, so no large one is missed."""
    if len(objective.X) <= most_rows:
        return objective, None
    order = shuffled(len(objective.X))
    order = order[np.argsort(objective.y[order], kind="stable")]  # so each class gets just its share
    drawn = np.searchsorted(np.cumsum(objective.shares[order]), (np.arange(most_rows) + 0.5) / most_rows)
    rows, times = np.unique(order[drawn], return_counts=True)
    few = objective.on_rows(rows)
    terms = slice(few.term_count)
    return type(few)(few.X, few.y, times / most_rows, few.l1[terms], few.l2[terms], few.blocks), len(rows)


def _first_steps(run: Run, part: int) -> Floats:
    """Taken here so that the map need not wait for the descent, nor shift as it goes."""
    problem = run.problem
    assert problem is not None
    if not run.can_descend:
        return problem.parts(problem.random_start(run.settings.seed))[part : part + 1]
    descent, objective = Descent(problem, run.settings), problem.objectives[part]
    affordable = max(int(_PREVIEW_WORK / (len(objective.X) * objective.size)), 20)
    steps = min(_CLOSE_UPS[-1] if run.has_optimum else 10_000, affordable) if descent.rate else 20
    path = []
    with quiet_overflow():
        for weights, _ in islice(descent.steps()[part], min(steps, run.settings.steps) + 1):
            checkpoint()
            if not np.abs(weights).max() < 1e101:
                break
            path.append(weights)
    return np.array(path)


def _best_from(objective: Objective, best: Floats, start: Floats) -> Floats:
    """Softmax has equally good fits wherever no penalty acts. A descent keeps what its classes share."""
    if objective.blocks == 1:
        return best
    shared = (start - best).reshape(objective.blocks, -1).mean(axis=0)
    return np.asarray(best + np.tile(shared, objective.blocks) * (objective.l1 + objective.l2 == 0))


def _weighted(offsets: Floats) -> Floats:
    """Each step counts by its length, or the many tiny last steps would outweigh the journey."""
    lengths = np.linalg.norm(np.diff(offsets, axis=0, append=offsets[-1:]), axis=1)
    lengths = lengths + np.roll(lengths, 1)
    return np.asarray(offsets * np.sqrt(lengths / lengths.max() if lengths.any() else lengths + 1)[:, None])


def _main_directions(offsets: Floats) -> Floats:
    """The path's principal direction, and that of its moves sideways, which keeps a zigzag in the plane.

    They are turned so that the path starts at the upper left.
    """

    def principal(vectors: Floats) -> Floats:
        return np.asarray(np.linalg.svd(vectors, full_matrices=False)[2][0])

    along, moves = principal(_weighted(offsets)), np.diff(offsets, axis=0, append=offsets[-1:])
    sideways = principal(moves - np.outer(moves @ along, along))
    if abs(sideways @ along) > 0.5:  # the path has no sideways at all
        sideways = (np.arange(len(along)) == np.abs(along).argmin()).astype(float)
    directions = np.linalg.qr(np.column_stack([along, sideways]))[0].T
    return np.asarray(directions * np.where(directions @ offsets[0] * (-1, 1) < 0, -1, 1)[:, None])


def _share_within(plane: Slice, path: Floats) -> float:
    offsets = _weighted(path - plane.anchor)
    whole = float((offsets**2).sum())
    return min(float(((offsets @ plane.directions.T) ** 2).sum()) / whole, 1) if whole else 1.0


def _bounds_round(plane: Slice, path: Floats) -> Bounds:
    """With room beyond the best fit, so that the bowl is seen to close."""
    positions = plane.positions(path)
    positions = np.vstack([positions, plane.origin + 0.4 * (plane.origin - positions)])
    low, high = positions.min(axis=0), positions.max(axis=0)
    spans = high - low
    if spans.max() < 1e-3 * np.abs(plane.anchor).max() + 1e-9:  # the path all but stands still
        spans[:] = max(np.abs(plane.origin).max(), 1)
    elif spans.max() < _ONE_SCALE * spans.min() or spans.min() < 1e-9 * spans.max():
        spans[:] = spans.max()
    else:
        spans[spans.argmin()] *= _ONE_SCALE / 2
    (left, bottom), (right, top) = ((low + high) / 2 + 0.62 * side * spans for side in (-1, 1))
    return Bounds(float(left), float(right), float(bottom), float(top))


def losses_over(objective: Objective, plane: Slice, refit: Refit | None = None) -> Heights:
    """The loss without the penalty. `refit` may change a binary classifier's scores, (positions, rows)."""
    rows, blocks = len(objective.X), objective.blocks
    # Scores are linear in the weights, so three products with X serve the whole plane.
    base, across, up = (
        (w.reshape(blocks, -1) @ objective.X.T)[:, None] for w in (plane.anchor, *plane.directions)
    )

    def losses(positions: Floats) -> Floats:
        checkpoint()
        x, y = (positions - plane.origin).T[:, :, None]
        scores = base + across * x + up * y  # (blocks, positions, rows)
        if blocks == 1:
            logs = log_sigmoid((refit(scores[0]) if refit else scores[0]) * (2 * objective.y - 1))
        else:
            logs = log_softmax(scores)[objective.y, :, np.arange(rows)].T
        return np.asarray(-logs @ objective.shares)

    return losses


def _heights(objective: Objective, plane: Slice, bounds: Bounds) -> Floats:
    losses = losses_over(objective, plane)

    def costs(positions: Floats) -> Floats:
        w = plane.weights(positions)
        return np.asarray(np.abs(w) @ objective.l1 + w**2 @ objective.l2 / 2 + losses(positions))

    side = int(np.clip(np.sqrt(_USUAL_WORK / (len(objective.X) * objective.blocks)), *_SIDES))
    return heights_over(costs, bounds, side)


def heights_over(heights_at: Heights, bounds: Bounds, side: int) -> Floats:
    """Worked out on a grid of this side, and smoothed to the one that is drawn."""
    from scipy.interpolate import RectBivariateSpline

    coarse, fine = np.linspace(0, 1, side), np.linspace(0, 1, _FINE_SIDE)
    xs, ys = np.linspace(*bounds[:2], side), np.linspace(*bounds[2:], side)
    heights = np.array([heights_at(np.column_stack([xs, np.full(side, y)])) for y in ys])
    return np.asarray(RectBivariateSpline(coarse, coarse, heights)(fine, fine)).clip(min=0)


def contours_of(heights: Floats, bounds: Bounds) -> list[tuple[float, Lines]]:
    """At round levels that would be evenly spaced rings in a round bowl."""
    low, high = float(heights.min()), float(heights.max())
    rough = low + (high - low) * np.linspace(0, 1, _LEVELS + 2) ** 2.3
    levels = {
        round(float(level), -floor(log10(gap / 2)))
        for level, gap in zip(rough[1:-1], np.diff(rough), strict=False)
        if gap > 1e-12 * high
    }
    return [(level, level_lines(heights, level, bounds)) for level in sorted(levels)]
