"""What logitlab.spec and `python run.py bundle` need. Of this, only `entry` goes into the app."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
