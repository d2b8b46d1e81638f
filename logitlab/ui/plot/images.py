"""A model's shading as an image."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtGui import QImage

from logitlab.arrays import Ints
from logitlab.cancel import chunks
from logitlab.colours import channels
from logitlab.learn.grid import Shading
from logitlab.ui.theme import Theme

_PIXELS_A_CHUNK = 40_000  # numpy first widens the codes, and these stay in the processor's cache
_images: WeakKeyDictionary[Shading, tuple[Theme, QImage]] = WeakKeyDictionary()


def shading_image(shading: Shading, style: Theme) -> QImage:
    """The favourite's colour, as strong as its lead: plain paper where two classes are level. Any thread."""
    if (known := _images.get(shading)) and known[0] == style:
        return known[1]
    colours = _colours(
        style, shading.favourite.astype(np.uint8).tobytes(), shading.lead.astype(float).tobytes()
    )
    codes = np.ascontiguousarray(shading.codes, np.uint8 if len(colours) <= 256 else None)
    height, width = codes.shape
    if codes.dtype == np.uint8:
        indexed = QImage(codes.data, width, height, width, QImage.Format.Format_Indexed8)
        indexed.setColorTable(colours.tolist())
        image = indexed.convertToFormat(QImage.Format.Format_RGB32)
    else:
        image = QImage(width, height, QImage.Format.Format_RGB32)
        pixels = np.frombuffer(image.bits(), np.uint32)
        for some in chunks(codes.size, _PIXELS_A_CHUNK):
            colours.take(codes.ravel()[some], out=pixels[some], mode="wrap")
    _images[shading] = style, image
    return image


@lru_cache(maxsize=8)
def _colours(style: Theme, favourite: bytes, lead: bytes) -> Ints:
    """Of each code. What the codes mean stays the same from frame to frame."""
    paper, classes = channels(style.card), np.array([channels(colour) for colour in style.classes])
    strengths = style.tint * np.frombuffer(lead)[:, None]
    mixed = paper + (classes[np.frombuffer(favourite, np.uint8)] - paper) * strengths
    colours: Ints = ((mixed + 0.5).astype(np.uint32) @ np.array([65536, 256, 1], np.uint32)) | 0xFF000000
    return colours
