"""Points, splits, the built-in catalogue and tables."""
