"""The one look-up of shipped files, the same in a checkout, a wheel and a bundle."""

from importlib.resources import files
from pathlib import Path


def resource(*parts: str) -> Path:
    return Path(str(files("logitlab_resources")), *parts)
