"""LogitLab, a desktop app for teaching logistic regression."""

__version__ = "0.1.0"
