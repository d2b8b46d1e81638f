"""Measure LogitLab beside its peers, all in one run:  python -m tests.benchmarks [--json] [MODULE ...]

Each module in MODULES has `rows(peer)`. A ratio at or above its target meets it.
"""

import argparse
import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import logitlab  # noqa: F401 (it limits BLAS to one thread, before numpy loads)
from tests.display import use_private_display

MODULES = (
    "start",
    "editing",
    "smoothness",
    "space",
    "network",
    "runtime",
    "best_fits",
    "fitting",
    "inference",
    "analyses",
    "files",
    "exports",
    "features",
    "endurance",
)


def time_peer(python, script):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return json.loads(subprocess.check_output([python, script], env=environment, stderr=subprocess.DEVNULL))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__.splitlines()[0])
    parser.add_argument("modules", nargs="*", metavar="MODULE", help=f"any of {', '.join(MODULES)}")
    parser.add_argument(
        "--json", action="store_true", help="print a list of {name, ours, peer, ratio, target}"
    )
    parser.add_argument("--peer-python", type=Path, help="a Python that has Orange3 and Orange3-Educational")
    parser.add_argument("--peer-script", type=Path, help="the script that times Orange's widget")
    parser.add_argument("--fitting-python", type=Path, help="a Python that has scikit-learn, glum and skglm")
    options = parser.parse_args()
    if bool(options.peer_python) != bool(options.peer_script):
        parser.error("--peer-python and --peer-script go together")

    use_private_display("3840x2160")
    peer = time_peer(options.peer_python, options.peer_script) if options.peer_python else None
    if peer is None:
        print("No peer was given, so the rows against Orange are left out.", file=sys.stderr)
    from logitlab.ui.app import application

    application()
    rows = []
    for name in options.modules or MODULES:
        against = options.fitting_python if name == "best_fits" else peer
        for row in import_module(f"tests.benchmarks.{name}").rows(against):
            rows.append(row)
            verdict = "" if row["target"] is None or row["ratio"] >= row["target"] else "  MISSED"
            line = "{name:<74} {ours:>10,.2f} {peer:>11,.2f} {ratio:>9,.2f}  target {target}".format(**row)
            print(line + verdict, file=sys.stderr if options.json else sys.stdout, flush=True)
    if options.json:
        print(json.dumps(rows, indent=1))


if __name__ == "__main__":
    main()
