"""Runs exported scripts. As a program it needs no LogitLab, and answers each line of JSON with another."""

import io
import json
import sys
import traceback
import warnings
from contextlib import redirect_stdout

import matplotlib.pyplot as plt
import numpy as np
import sklearn

ARRAYS = ("X_train", "y_train", "X_test", "y_test", "grid", "p", "intercept", "coef", "off")


def run_script(text):
    """Its variables, and what it found, as plain lists. Any warning is an error."""
    plt.switch_backend("agg")
    plt.close("all")
    names = {}
    with warnings.catch_warnings(), redirect_stdout(io.StringIO()) as output:
        warnings.simplefilter("error")
        exec(text, names)
    found = {name: np.asarray(names[name]).tolist() for name in ARRAYS if name in names}
    if "grid" in names:
        found["predictions"] = (names.get("predict") or names["model"].predict)(names["grid"]).tolist()
    return names, found | {"output": output.getvalue().splitlines(), "version": sklearn.__version__}


if __name__ == "__main__":
    for line in sys.stdin:
        try:
            with plt.rc_context():
                answer = run_script(json.loads(line))[1]
        except Exception:
            answer = {"error": traceback.format_exc(), "version": sklearn.__version__}
        print(json.dumps(answer), flush=True)
