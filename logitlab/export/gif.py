"""A descent as a GIF: which steps it shows for how long, its colours, and its encoding."""

import io
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from logitlab.colours import channels
from logitlab.errors import InputError, input_error
from logitlab.export.snapshot import Snapshot
from logitlab.messages import tr
from logitlab.training.playhead import Playhead
from logitlab.training.run import Run

FRAME_MS, FIRST_HOLD_MS, LAST_HOLD_MS = 40, 400, 1_600
_COLOUR_COUNT = 255  # one is left for what a frame does not change
_MOST_SHADES = 40  # of a class. More cannot be told apart, and only swell the file
_UNSEEN = -1

Pixels = NDArray[np.uint32]  # (height, width), as 0xAARRGGBB


def check_descent(runs: Sequence[Run]) -> None:
    """Raises InputError unless some model has one."""
    if any(run.can_descend for run in runs):
        return
    obstacle = next(filter(None, (run.obstacle or run.descent_obstacle for run in runs)), None)
    if obstacle is None:
        name = tr(runs[0].settings.estimator.title)
        raise input_error("{model} does not train step by step, so it has no descent to animate.", model=name)
    if obstacle.level == "hint":
        raise input_error("There is no descent to animate until there are points of two classes.")
    raise InputError(obstacle.text)


def trained_runs(snapshot: Snapshot) -> list[Run]:
    """Each model's, with its descent run to the end if it has one."""
    runs = [snapshot.run(slot) for slot in range(len(snapshot.experiment.models))]
    check_descent(runs)
    for run in runs:
        if run.can_descend and not (run.descent and run.descent.status):
            run.new_descent().train()
    return runs


def schedule(runs: Sequence[Run], speed: float = 1.0) -> dict[int | None, int]:
    """Each step that playback shows, and its milliseconds. As there, a run that arrives ends in its fit."""
    descents = [(run, run.descent) for run in runs if run.can_descend and run.descent]
    total = max(descent.last_step for _, descent in descents)
    playhead = Playhead(0.0, speed=speed)
    times: dict[int | None, int] = {0: FIRST_HOLD_MS}
    while playhead.step != total:
        playhead = playhead.advanced(FRAME_MS / 1000, total, total)
        times[playhead.step] = times.get(playhead.step, 0) + FRAME_MS
    arrives = all(descent.ends_in_fit for _, descent in descents)
    return times | {None if arrives else total: LAST_HOLD_MS}


class Palette:
    """A picture's colours and their blends. One serves all frames, undithered, so nothing shimmers."""

    def __init__(
        self, paper: str, text: str, classes: Sequence[str], tint: float, others: Sequence[str]
    ) -> None:
        def ramp(start: NDArray[np.float64], end: NDArray[np.float64], count: int) -> NDArray[np.float64]:
            return np.linspace(start, end, count + 1)[1:]

        white, black = channels(paper), channels(text)
        tints = [white + (channels(colour) - white) * tint for colour in classes]
        edges = [white[None], ramp(white, black, 16), *(ramp(white, channels(each), 3) for each in others)]
        for colour, tinted in zip(classes, tints, strict=True):
            edges += [ramp(tinted, channels(colour), 4), ramp(tinted, black, 3)[:-1]]
        levels = min((_COLOUR_COUNT - sum(map(len, edges))) // len(classes), _MOST_SHADES)
        shades = [ramp(white, tinted, levels) for tinted in tints]
        self.colours = np.unique(np.concatenate([*edges, *shades]).round().astype(np.int32), axis=0)
        # Pillow's own look-up drops two bits of each channel, which turns white grey and bands the shading.
        self._nearest = np.full(1 << 24, _UNSEEN, dtype=np.int16)

    def indexed(self, pixels: Pixels) -> Image.Image:
        colours = pixels & 0xFFFFFF
        indices = self._nearest.take(colours)
        if len(new := np.unique(colours[indices == _UNSEEN])):
            wanted = np.column_stack([new >> 16, new >> 8 & 255, new & 255]).astype(float)
            distances = (self.colours**2).sum(axis=1) - 2 * wanted @ self.colours.T
            self._nearest[new] = distances.argmin(axis=1)
            indices = self._nearest.take(colours)
        image = Image.fromarray(indices.astype(np.uint8))
        image.putpalette(self.colours.astype(np.uint8).tobytes())
        return image


def gif_bytes(frames: Iterable[Pixels], milliseconds: list[int], palette: Palette) -> bytes:
    images, file = map(palette.indexed, frames), io.BytesIO()
    next(images).save(
        file, "GIF", save_all=True, append_images=images, duration=milliseconds, loop=0, optimize=True
    )
    return file.getvalue()
