"""What logitlab.spec and `python run.py bundle` need. Of this, only `entry` goes into the app."""

import platform
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
SYSTEM = platform.system().replace("Darwin", "macOS").lower()
DIST = ROOT / "dist"
WINDOWS_APP = DIST / "windows" / "LogitLab"  # apart, so that Linux can build both


def announce(made: Path) -> None:
    print(f"{made} ({made.stat().st_size / 1e6:.0f} MB)", flush=True)
