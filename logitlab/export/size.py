"""How large an exported picture is."""

from dataclasses import dataclass
from typing import Self

from logitlab.errors import input_error
from logitlab.limits import check_range
from logitlab.messages import tr, tr_later

SIDES, SCALES = (300, 8_000), (0.1, 20)
MOST_PIXELS, MOST_GIF_PIXELS = 100_000_000, 4_000_000
_USUAL = {1: (800, 600), 2: (1120, 540), 3: (1380, 500), 4: (1120, 900)}  # by the number of models


@dataclass(frozen=True)
class Size:
    """The layout is `width` by `height`. The scale adds pixels, and changes no proportion."""

    width: int
    height: int
    scale: float

    def __post_init__(self) -> None:
        check_range(tr("Width"), self.width, SIDES)
        check_range(tr("Height"), self.height, SIDES)
        check_range(tr("Scale"), self.scale, SCALES)

    @classmethod
    def usual(cls, model_count: int, suffix: str) -> Self:
        return cls(*_USUAL[model_count], 1 if suffix == ".gif" else 2)

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.scale), round(self.height * self.scale)

    def check(self, suffix: str) -> None:
        (width, height), most = self.pixels, MOST_GIF_PIXELS if suffix == ".gif" else MOST_PIXELS
        if width * height > most:
            text = tr_later(
                "{width:,} × {height:,} pixels are more than the limit of {most:,}, "
                "so choose a smaller size or scale."
            )
            raise input_error(text, width=width, height=height, most=most)
