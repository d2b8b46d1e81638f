"""Turning an experiment into fits, descents and notices, on a worker thread."""
