"""A quicker way to the same optimum, for most objectives. `best_fit` is complete without it."""
