"""Windows on Linux: `python run.py bundle --windows` and `python run.py test --windows`."""

from bundling import ROOT

HOME = ROOT / ".venv-wine" / "windows"
