"""Save a PNG of each main state of the real window:  python -m tests.gallery DIR [NAME_PREFIX ...]

Each module beside this one has `SCENES`: a name, and a function that brings a new window to that state.
"""

import argparse
import os
import pkgutil
from importlib import import_module
from pathlib import Path

from tests.display import use_private_display


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.gallery", description="Save pictures of the window."
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("prefixes", nargs="*", default=[""], help="only the pictures whose names start so")
    parser.add_argument("--size", default="1280x720")
    options = parser.parse_args()
    size = tuple(map(int, options.size.split("x")))
    use_private_display(
        "x".join(str(round(side * float(os.environ.get("QT_SCALE_FACTOR", 1)))) for side in size)
    )
    from logitlab.ui.app import application
    from tests.driver import Driver, forget_the_user

    application()
    options.folder.mkdir(parents=True, exist_ok=True)
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        scenes = {} if module.name == "__main__" else import_module(f"tests.gallery.{module.name}").SCENES
        for name, arrange in scenes.items():
            if name.startswith(tuple(options.prefixes)):
                user = Driver(size=size)
                arrange(user)
                user.settle()
                assert user.screenshot().save(str(options.folder / f"{name}.png"))
                user.close()
                forget_the_user()
                print(options.folder / f"{name}.png")


if __name__ == "__main__":
    main()
