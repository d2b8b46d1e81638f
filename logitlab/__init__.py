"""LogitLab, a desktop app for teaching logistic regression."""

import os

__version__ = "0.2.0"

# The matrices are small, so more BLAS threads only fight the window for the cores. Read when numpy loads.
for _variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")
