"""The one look-up of shipped files, the same in a checkout, a wheel and a bundle."""

from importlib.resources import files
from pathlib import Path


def resource(*parts: str) -> Path:
    return Path(str(files("logitlab_resources")), *parts)


def manual_folder() -> Path:
    """A wheel and a bundle carry a copy of a checkout's `docs`."""
    return resource("manual") if resource("manual").is_dir() else resource().parents[1] / "docs"
