"""`pip install` gives a `logitlab` that runs outside the checkout, on each Python that is supported."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bundle.outside import ROOT, Running

pytestmark = pytest.mark.native

PINS = ("--quiet", "--constraint", ROOT / "constraints.txt")
LIST_RESOURCES = """
from logitlab.resources import resource
print(resource())
print(*(path.relative_to(resource()).as_posix() for path in resource().rglob("*")), sep="\\n")
"""


def run(*command, cwd=None):
    ran = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [
        sys.executable,
        shutil.which(f"python{version}"),
        *pyenv.glob(f"versions/{version}.*/bin/python"),
    ]
    for candidate in filter(None, candidates):
        if subprocess.run([candidate, "-V"], capture_output=True, text=True).stdout.startswith(
            f"Python {version}."
        ):
            return candidate
    pytest.skip(f"Python {version} is not installed")


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    run(sys.executable, "-m", "build", "--no-isolation", "--sdist", "--wheel", "--outdir", folder, ROOT)
    return {
        "wheel": next(folder.glob("*.whl")),
        "sdist": next(folder.glob("*.tar.gz")),
        "git": f"git+{ROOT.as_uri()}",
    }


@pytest.fixture(scope="module", params=["3.11", "3.12", "3.13"])
def programs(request, tmp_path_factory):
    """Those of a new virtual environment."""
    python, folder = find_python(request.param), tmp_path_factory.mktemp("environment")
    run(python, "-m", "venv", folder)
    yield folder / ("Scripts" if os.name == "nt" else "bin")
    shutil.rmtree(folder)


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_it_installs_and_runs(programs, sources, kind, tmp_path, qapp):
    run(programs / "pip", "uninstall", "--yes", "logitlab")
    run(programs / "pip", "install", *PINS, sources[kind])
    folder, *shipped = run(programs / "python", "-c", LIST_RESOURCES, cwd=tmp_path).splitlines()
    assert "site-packages" in folder
    committed = run("git", "ls-tree", "-r", "--name-only", "HEAD", cwd=ROOT / "resources/logitlab_resources")
    assert "style.qss" in committed and set(committed.splitlines()) <= set(shipped)
    assert "manual/using.md" in shipped
    fit = json.loads(run(programs / "logitlab", "fit", "penguins", "--model", "knn", "--json", cwd=tmp_path))
    assert fit["classes"] == ["Adelie", "Chinstrap", "Gentoo"]
    if sys.platform == "linux":
        with Running([programs / "logitlab"], {"HOME": str(tmp_path)}, cwd=tmp_path) as window:
            window.wait_for_boundary()
            window.quit()


def test_every_pin_resolves(programs):
    run(
        programs / "pip",
        "install",
        "--quiet",
        "--dry-run",
        "--only-binary=:all:",
        "-r",
        ROOT / "constraints.txt",
    )
