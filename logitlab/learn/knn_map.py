"""The kNN vote at every pixel of a plane, without a search for each pixel.

Over a small tile, most points vote everywhere or nowhere; only the rest, the candidates, need a closer look.
So tiles are split, each part inheriting its parent's sure votes and candidates, until the candidates are
all of one class, or so few that ranking them at each pixel is cheap. Nothing is interpolated.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logitlab.arrays import Bools, Floats, Ints
from logitlab.cancel import checkpoint
from logitlab.learn.multiclass import top_two

_BATCH = 200_000  # about how many distances are held at once
_FEW = {8: 24, 4: 32}  # by tile size, the most candidates for which ranking beats another split
_MOST_PAIRED = 40  # up to here, comparing all pairs beats sorting


class Voters(NamedTuple):
    """The points as seen from the plane: a squared distance is Δx² + Δy² + `off_plane`."""

    x: Floats
    y: Floats
    off_plane: Floats
    labels: Ints


class _Tiles(NamedTuple):
    row: Ints  # counted in tiles
    column: Ints
    votes: Ints  # (tiles, classes), from the points that vote all over the tile
    counts: Ints  # how many candidates each tile has
    candidates: Ints  # one tile's after another's; in a batch, a padded row for each tile


def encode(votes: Ints, k: int) -> Ints:
    """Votes, (classes, ...), as codes of the winning class and its lead. The lowest class wins a tie."""
    winner, top, second = top_two(votes)
    lead = top - second if k <= 255 else np.rint((top - second) * (255 / k))
    codes: Ints = winner * np.uint16(min(k, 255) + 1) + lead.astype(np.uint16)
    return codes


def legend(class_count: int, k: int) -> tuple[Ints, Floats]:
    """The winning class and the lead that each code stands for."""
    winner, lead = np.divmod(np.arange(class_count * (min(k, 255) + 1)), min(k, 255) + 1)
    return winner, lead / min(k, 255)


class VoteMap:
    """`codes` holds the vote at each pixel, (ys, xs).

    Where copies of one point, of different classes, compete for the last seat, the earlier rows get it,
    and `ties` has a number for that tie instead of 0. The largest pile has `most_copies` copies.
    """

    def __init__(self, voters: Voters, xs: Floats, ys: Floats, class_count: int, k: int) -> None:
        rows, labels, tie_numbers, self.most_copies = _group_copies(voters, k)
        self._k, self._height, self._width = k, len(ys), len(xs)
        # Lists of candidates are padded with one more point, which is infinitely far away.
        self._padding = len(rows)
        self._x, self._y = np.append(voters.x[rows], 0), np.append(voters.y[rows], 0)
        self._off_plane = np.append(voters.off_plane[rows], np.inf)
        self._labels = np.append(labels, 0).astype(np.uint8)
        self._tie_numbers = np.append(tie_numbers, 0).astype(np.int32)
        # Sides that are powers of two split evenly; the spare pixels are cut off at the end.
        self._ys, self._xs = (v.take(range(1 << (len(v) - 1).bit_length()), mode="clip") for v in (ys, xs))
        self._codes = np.empty((len(self._ys), len(self._xs)), np.uint16)
        self._ties = np.zeros(self._codes.shape, np.int32)

        zero, no_votes = np.zeros(1, np.intp), np.zeros((1, class_count), np.min_scalar_type(k))
        whole = _Tiles(zero, zero, no_votes, zero + len(rows), np.arange(len(rows) + 1)[None])
        size = max(*self._codes.shape, 4)
        self._refine([self._split(whole, size, size // 2)], size // 2)
        self.codes: Ints = self._codes[: len(ys), : len(xs)].copy()
        self.ties: Ints = self._ties[: len(ys), : len(xs)]

    def _refine(self, groups: list[_Tiles], size: int) -> None:
        """Paint these tiles, each `size` pixels on a side."""
        tiles = _Tiles(*map(np.concatenate, zip(*groups, strict=True)))
        # With little to do, the calls cost more than the arithmetic: go down two levels at once.
        part = size // 4 if size >= 32 and len(tiles.candidates) < 5000 else size // 2
        parts: list[_Tiles] = []
        for batch in self._batches(tiles, size):
            checkpoint()
            if size <= 2 or batch.candidates.shape[1] <= _FEW.get(size, 0):
                self._paint_pixels(batch, size)
                continue
            parts.append(self._split(batch, size, part))
            if sum(len(group.candidates) for group in parts) > _BATCH:  # depth first, to bound memory
                self._refine(parts, part)
                parts = []
        if parts:
            self._refine(parts, part)

    def _batches(self, tiles: _Tiles, size: int) -> Iterator[_Tiles]:
        """Tiles with similar numbers of candidates, so that little work is spent on padding."""
        starts, order = tiles.counts.cumsum() - tiles.counts, tiles.counts.argsort()
        while len(order):
            counts = tiles.counts[order]
            similar = int(counts.searchsorted(counts[0] * (1.4 if size <= 8 else 2), side="right"))
            affordable = 1 + _BATCH // (counts[0] * (size * size if size <= 8 else 8))
            chosen, order = np.split(order, [min(similar, affordable)])
            counts = counts[: len(chosen)]
            slots = np.arange(counts[-1])
            candidates = tiles.candidates.take(starts[chosen, None] + slots, mode="clip")
            candidates[slots >= counts[:, None]] = self._padding
            yield _Tiles(tiles.row[chosen], tiles.column[chosen], tiles.votes[chosen], counts, candidates)

    def _split(self, tiles: _Tiles, size: int, part: int) -> _Tiles:
        """Cut tiles into parts, paint those that have one vote all over, and return the others."""
        ys, xs = _cut(self._ys, part), _cut(self._xs, part)
        rows = tiles.row[:, None] * (size // part) + np.arange(min(size // part, len(ys)))
        columns = tiles.column[:, None] * (size // part) + np.arange(min(size // part, len(xs)))
        down = _bounds(self._y[tiles.candidates], tiles.counts, ys[rows, 0], ys[rows, -1])
        across = _bounds(self._x[tiles.candidates], tiles.counts, xs[columns, 0], xs[columns, -1])
        off_plane, width = self._off_plane[tiles.candidates][:, None], tiles.candidates.shape[1]
        low, high = (
            ((y + off_plane)[:, :, None] + x[:, None]).reshape(-1, width)
            for y, x in zip(down, across, strict=True)
        )
        row, column = rows.repeat(columns.shape[1]), np.tile(columns, rows.shape[1]).ravel()
        each, every = rows.shape[1] * columns.shape[1], np.arange(len(row))
        votes, candidates = tiles.votes.repeat(each, axis=0), tiles.candidates.repeat(each, axis=0).ravel()
        seats = (self._k - tiles.votes.sum(axis=1, dtype=np.intp)).repeat(each)

        # A point surely votes if too few others can be nearer, and never does if enough others must be.
        sure = high < np.sort(low)[every, seats, None]
        undecided = (low <= np.sort(high)[every, seats - 1, None]) ^ sure
        found = np.flatnonzero(sure)
        slots = found // width * votes.shape[1] + self._labels[candidates[found]]
        votes += np.bincount(slots, minlength=votes.size).reshape(votes.shape).astype(votes.dtype)
        seats -= np.bincount(found // width, minlength=len(row))

        found = np.flatnonzero(undecided)
        owner, candidates = found // width, candidates[found]
        labels, any_label = self._labels[candidates], np.zeros(len(row), np.uint8)
        any_label[owner] = labels
        mixed = np.bincount(owner[labels != any_label[owner]], minlength=len(row)) > 0
        visible = (row * part < self._height) & (column * part < self._width)
        done, left = np.flatnonzero(visible & ~mixed), visible & mixed
        votes[done, any_label[done]] += seats[done].astype(votes.dtype)
        image = self._codes.reshape(*ys.shape, *xs.shape)
        image[row[done], :, column[done]] = encode(votes[done].T, self._k)[:, None, None]
        counts = np.bincount(owner, minlength=len(row))
        return _Tiles(row[left], column[left], votes[left], counts[left], candidates[left[owner]])

    def _paint_pixels(self, tiles: _Tiles, size: int) -> None:
        """Rank the candidates at each pixel. Arrays are (candidates, y, x, tiles): long rows are fast."""
        ys, xs = _cut(self._ys, size), _cut(self._xs, size)
        candidates, sure = tiles.candidates.T.copy()[:, None, None], tiles.votes.T.copy()
        down = (ys.T.take(tiles.row, axis=1)[:, None] - self._y[candidates]) ** 2
        across = (xs.T.take(tiles.column, axis=1) - self._x[candidates]) ** 2
        seats = self._k - sure.sum(axis=0, dtype=sure.dtype)
        voting = _nearest(down + self._off_plane[candidates] + across, seats)
        labels = self._labels[candidates]
        ballots = (voting & (labels == label) for label in range(len(sure)))
        votes = np.array([ballot.view(np.uint8).sum(axis=0, dtype=sure.dtype) for ballot in ballots])
        codes = encode(votes + sure[:, None, None], self._k)
        self._codes.reshape(*ys.shape, *xs.shape)[tiles.row, :, tiles.column] = codes.transpose(2, 0, 1)
        if (tie_numbers := self._tie_numbers[candidates[:-1]]).any():
            ties = ((voting[:-1] > voting[1:]) * tie_numbers).max(axis=0)
            self._ties.reshape(*ys.shape, *xs.shape)[tiles.row, :, tiles.column] = ties.transpose(2, 0, 1)


def _cut(pixels: Floats, size: int) -> Floats:
    return pixels.reshape(-1, min(size, len(pixels)))


def _bounds(points: Floats, counts: Ints, first: Floats, last: Floats) -> tuple[Floats, Floats]:
    """Along one axis, how each squared distance can range from `first` to `last`: (tiles, parts, points).

    Only the order of the distances matters, so whatever they share is left out. A step t from the centre
    changes (centre + t − point)² by a shared amount and by 2·t·(mean − point), which is far smaller.
    """
    mean = points.sum(axis=1) / counts
    at_centre = ((first + last)[:, :, None] / 2 - points[:, None]) ** 2
    slack = abs(last - first)[:, :, None] * abs(points - mean[:, None])[:, None]
    return at_centre - slack, at_centre + slack


def _nearest(distances: Floats, seats: Ints) -> Bools:
    """Mark the smallest along the first axis, as many as each tile still needs; the earlier wins a tie."""
    if len(distances) <= _MOST_PAIRED:
        ranks = np.zeros(distances.shape, np.uint8)
        for i in range(1, len(distances)):
            beaten = (distances[:i] > distances[i]).view(np.uint8)
            ranks[:i] += beaten
            ranks[i] = i - beaten.sum(axis=0, dtype=np.uint8)
        return ranks < seats
    farthest = np.sort(distances, axis=0)[seats - 1, :, :, np.arange(len(seats))].transpose(1, 2, 0)
    chosen: Bools = distances <= farthest
    if (extra := chosen.sum(axis=0) - seats).any():
        level = distances == farthest
        chosen &= ~level | (level[::-1].cumsum(axis=0)[::-1] > extra)
    return chosen


def _group_copies(voters: Voters, k: int) -> tuple[Ints, Ints, Ints, int]:
    """Rows with copies side by side, their labels, the number of each one's tie, and the most copies."""
    order = np.lexsort(voters[:3])
    spots, labels = np.stack(voters[:3])[:, order], voters.labels[order]
    new = np.append(True, (spots[:, 1:] != spots[:, :-1]).any(axis=0))
    starts, pile = np.flatnonzero(new), new.cumsum() - 1
    mixed = np.minimum.reduceat(labels, starts) != np.maximum.reduceat(labels, starts)
    tie_numbers = np.where(mixed[pile] & np.append(~new[1:], False), order + 1, 0)
    # No more than k copies can vote. One more, of no class, stands for the rest and marks the tie.
    depth = np.arange(len(order)) - starts[pile]
    kept, labels = depth <= k, np.where(mixed[pile] & (depth == k), np.uint8(255), labels.astype(np.uint8))
    return order[kept], labels[kept], tie_numbers[kept], int(depth.max()) + 1
