"""The classes' colours on white paper, which the window and the exported scripts share."""

import numpy as np
from numpy.typing import NDArray

# Okabe and Ito's colours for colour-blind viewers, then four more. Each class also has its own shape.
CLASS_COLOURS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#d55e00",
    "#56b4e9",
    "#5e3c99",
    "#8c8c1e",
    "#882255",
    "#596273",
)
TINT = 0.36  # the opacity of a class's shading where its probability is 1


def channels(colour: str) -> NDArray[np.float64]:
    """The red, green and blue of "#rrggbb", from 0 to 255."""
    return np.array(list(bytes.fromhex(colour[1:])), dtype=np.float64)
