"""run.py in a small project of its own, with stand-ins for pip and apt-get that note what they were asked."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run

posix_only = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")


def stand_in(program, status=0):
    """Returns a function that lists its calls so far."""
    calls = program.with_name(f"{program.name}.calls")
    program.parent.mkdir(parents=True, exist_ok=True)
    program.write_text(f'#!/bin/sh\necho "$*" >> "{calls}"\nexit {status}\n')
    program.chmod(0o755)
    calls.write_text("")
    return lambda: calls.read_text().splitlines()


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(run.ROOT / name, tmp_path)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    stand_in(tmp_path / ".venv/bin/pip")
    return tmp_path


@pytest.fixture
def path(tmp_path, monkeypatch):
    """The only folder on the PATH, so that the real apt-get and sudo are out of reach."""
    folder = tmp_path / "path"
    folder.mkdir()
    (folder / "env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(folder))
    return folder


def test_the_pins_are_plain_and_satisfy_every_requirement():
    lines = [line for line in (run.ROOT / "constraints.txt").read_text().splitlines() if line[0] != "#"]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", line) for line in lines)
    pins = {canonicalize_name(line.split("==")[0]): line.split("==")[1] for line in lines}
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for requirement in map(Requirement, group):
            assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_app_imports_only_what_it_declares():
    files = (run.ROOT / "logitlab").rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    foreign = {name.partition(".")[0] for name in modules} - {*sys.stdlib_module_names, "logitlab"}
    owners = packages_distributions()
    declared = {canonicalize_name(Requirement(line).name) for line in run.project()["dependencies"]}
    undeclared = {name for name in foreign if declared.isdisjoint(map(canonicalize_name, owners[name]))}
    assert undeclared == {"shiboken6"}  # PySide6 pins that


def test_the_lowest_pins_are_the_floors_and_name_nothing_twice():
    pins = [Requirement(line) for line in run.lowest_pins() if line[0] != "#"]
    versions = {canonicalize_name(pin.name): str(pin.specifier) for pin in pins}
    assert len(versions) == len(pins)
    for requirement in map(Requirement, run.project()["dependencies"]):
        assert str(requirement.specifier) == versions[canonicalize_name(requirement.name)].replace("==", ">=")


@posix_only
def test_it_installs_again_only_when_more_is_needed(project):
    calls = stand_in(project / ".venv/bin/python")

    def installs(*extra):
        before = len(calls())
        run.environment(".venv", *extra)
        return len(calls()) > before

    assert [installs(), installs(), installs("test"), installs("test"), installs()] == [1, 0, 1, 0, 0]
    assert calls()[-1].endswith("-e .[test]") and all("constraints.txt" in call for call in calls())
    with (project / "pyproject.toml").open("a") as file:
        file.write("\n[tool.other]\n")
    assert not installs()
    (project / "constraints.txt").write_text("numpy==2.4.0\n")
    assert [installs(), installs()] == [1, 0]


@posix_only
def test_a_failed_install_is_tried_again(project):
    stand_in(project / ".venv/bin/python", status=1)
    with pytest.raises(SystemExit, match="could not install the Python packages"):
        run.environment(".venv")
    calls = stand_in(project / ".venv/bin/python")
    run.environment(".venv")
    assert calls()


@pytest.mark.skipif(os.name != "nt", reason="elsewhere the stand-ins show this more quickly")
def test_on_windows_a_real_environment_is_made_and_a_failed_install_is_tried_again(tmp_path, capfd):
    folder, wheel = tmp_path / "my venv", tmp_path / "toy-1-py3-none-any.whl"

    def programs():
        return run.virtual_environment(folder, "app", "toy", ["--no-index", str(wheel)])

    with pytest.raises(SystemExit, match="could not install the Python packages"):
        programs()
    with ZipFile(wheel, "w") as archive:
        archive.writestr("toy.py", "raise SystemExit(7)")
        archive.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: toy\nVersion: 1\n")
        archive.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr("toy-1.dist-info/RECORD", "")
    assert run.become(programs() / "python", "-m", "toy") == 7
    wheel.unlink()
    assert programs() == folder / "Scripts" and capfd.readouterr().err.count("run.py: making") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Wine is used only on Linux")
@pytest.mark.parametrize("job", ["test", "bundle"])
def test_windows_is_left_to_wine_in_an_environment_of_its_own(project, path, monkeypatch, job):
    stand_in(project / ".venv-wine/bin/pip")
    usual, wines = (stand_in(project / name / "bin/python") for name in (".venv", ".venv-wine"))
    monkeypatch.setattr(run.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(run, "become", lambda *command: subprocess.call(command))
    monkeypatch.chdir(project)
    assert run.main([job, "--windows", "-x"]) == 0
    assert wines()[-1] == f"-m bundling.wine {job} -x" and not usual()
    monkeypatch.setattr(run.platform, "machine", lambda: "aarch64")
    with pytest.raises(SystemExit, match="or Linux on x86-64"):
        run.main([job, "--windows"])


@pytest.mark.parametrize(("failing", "status"), [(None, 0), ("ruff", 1)])
def test_every_check_runs_even_after_one_fails(monkeypatch, tmp_path, failing, status):
    tools = []
    monkeypatch.setattr(run, "install_system_packages", lambda _: None)
    monkeypatch.setattr(run, "environment", lambda *_: tmp_path)
    monkeypatch.setattr(run, "succeeds", lambda tool, *_: tools.append(tool.name) or tool.name != failing)
    assert run.main(["check"]) == status and tools == ["ruff", "ruff", "mypy", "lint-imports"]


@pytest.mark.skipif(sys.platform != "linux", reason="system packages are installed only on Linux")
class TestSystemPackages:
    NEEDS = (("libc.so.6", "here"), ("env", "here"), (__file__, "here"), ("libnone.so.1", "a"), ("none", "b"))

    def install(self, monkeypatch, user):
        monkeypatch.setattr(os, "geteuid", lambda: user)
        run.install_system_packages(dict(self.NEEDS))

    def test_root_installs_what_is_missing_and_says_so(self, path, monkeypatch, capfd):
        calls = stand_in(path / "apt-get")
        self.install(monkeypatch, user=0)
        assert calls() == ["-qq update", "-qq install -y --no-install-recommends a b"]
        assert capfd.readouterr() == ("", "run.py: installing system packages with apt-get: a, b\n")

    def test_others_use_sudo(self, path, monkeypatch):
        apt_calls, sudo_calls = stand_in(path / "apt-get"), stand_in(path / "sudo")
        self.install(monkeypatch, user=1000)
        assert (
            sudo_calls()[-1].endswith("apt-get -qq install -y --no-install-recommends a b")
            and not apt_calls()
        )

    @pytest.mark.parametrize("user", [0, 1000], ids=["apt-get fails", "there is no sudo"])
    def test_it_says_what_to_run_when_it_cannot(self, path, monkeypatch, user):
        stand_in(path / "apt-get", status=100)
        with pytest.raises(SystemExit, match=r"As an administrator, run: apt-get install a b$"):
            self.install(monkeypatch, user)

    def test_another_linux_is_told_and_goes_on(self, path, monkeypatch, capfd):
        self.install(monkeypatch, user=0)
        assert "equivalents of Debian's a, b" in capfd.readouterr().err
