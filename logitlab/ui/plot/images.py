"""A model's shading as an image."""

from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtGui import QImage

from logitlab.colours import channels
from logitlab.learn.grid import Shading
from logitlab.ui.theme import Theme

_images: WeakKeyDictionary[Shading, tuple[Theme, QImage]] = WeakKeyDictionary()


def shading_image(shading: Shading, style: Theme) -> QImage:
    """The favourite's colour, as strong as its lead: plain paper where two classes are level. Any thread."""
    if (known := _images.get(shading)) and known[0] == style:
        return known[1]
    paper, classes = channels(style.card), np.array([channels(colour) for colour in style.classes])
    mixed = paper + (classes[shading.favourite] - paper) * (style.tint * shading.lead[:, None])
    colours = ((mixed + 0.5).astype(np.uint32) @ np.array([65536, 256, 1], np.uint32)) | 0xFF000000
    codes = np.ascontiguousarray(shading.codes)
    height, width = codes.shape
    if codes.dtype == np.uint8:
        indexed = QImage(codes.data, width, height, width, QImage.Format.Format_Indexed8)
        indexed.setColorTable(colours.tolist())
        image = indexed.convertToFormat(QImage.Format.Format_RGB32)
    else:
        image = QImage(width, height, QImage.Format.Format_RGB32)
        colours.take(codes, out=np.frombuffer(image.bits(), np.uint32).reshape(height, width), mode="clip")
    _images[shading] = style, image
    return image
