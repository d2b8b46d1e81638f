"""Remake the pictures that the docs show:  python -m tests.doc_pictures"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageQt

from tests.display import use_private_display

FOLDER = Path(__file__).parents[1] / "docs" / "images"
STILLS = ("first-screen", "table-admissions", "present-penalties")
STILLS += ("zh-space-probability", "ko-space-probability")


def animate():
    """A descent on the moons, from its start to the best fit, with the probability in 3-D beside it."""
    from tests.driver import Driver

    user = Driver()
    user.load("moons")
    user.set("degree", 3)
    user.command("view-space")
    user.settle()
    frames = []
    for step in [*np.unique(np.expm1(np.linspace(0, np.log1p(1000 / 8), 26)) * 8 // 1), None]:
        user.key("B") if step is None else user.session.player.seek(step)
        user.settle()
        frames.append(ImageQt.fromqpixmap(user.screenshot()).convert("RGB").resize((960, 540), Image.LANCZOS))
    user.close()
    sample = Image.new("RGB", (960, 3 * 540))
    for place, frame in enumerate((frames[0], frames[len(frames) // 2], frames[-1])):
        sample.paste(frame, (0, 540 * place))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    # It opens on the best fit, which is all that shows where a GIF stands still.
    *rest, first = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [1800, 700, *[140] * (len(rest) - 1)]
    first.save(FOLDER / "descent.gif", save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    subprocess.check_call([sys.executable, "-m", "tests.gallery", FOLDER, *STILLS])
    for path in FOLDER.glob("*.png"):
        if path.stem not in STILLS:  # a variant whose name starts the same way
            path.unlink()
    use_private_display("1280x720")
    from logitlab.ui.app import application

    application()
    animate()
