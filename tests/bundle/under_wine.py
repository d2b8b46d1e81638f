"""A Windows machine under Wine, and the app as the installer leaves it there."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.bundle.outside import PATIENCE_SECONDS, Running

FOLDER = r"C:\机器学习 week 3 (100%)\LogitLab"


class Windows:
    def __init__(self, variables):
        self.variables = variables | {name: os.environ[name] for name in ("PATH", "HOME", "DISPLAY")}
        self.drive = Path(variables["WINEPREFIX"], "drive_c")
        self.home = next(user for user in (self.drive / "users").iterdir() if user.name != "Public")
        self.user_folder = self.home / "AppData/Local/LogitLab"

    def path(self, name):
        return self.drive / name.removeprefix("C:\\").replace("\\", "/")

    def run(self, *command, cwd=None):
        return subprocess.run(
            ["wine", *command],
            env=self.variables,
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=2 * PATIENCE_SECONDS,
        )

    def open(self, *command):
        return Running(["wine", *command], self.variables)

    def install(self, installer, *options, folder=None):
        """The folder goes word by word, since Wine would quote it, and NSIS takes no quotes."""
        words = f"/D={folder}".split(" ") if folder else []
        return self.run(installer, "/S", *options, *words).returncode

    def registry(self, key):
        """The texts in it and below it, by the rest of their key and their name. "@" is a key's own."""
        file, found = self.drive / "exported.reg", {}
        if self.run("reg", "export", key, r"C:\exported.reg", "/y").returncode == 0:
            for line in file.read_text("utf-16").replace("\\\n  ", "").splitlines():
                if line.startswith("["):
                    below = line[1:-1].split("\\")[key.count("\\") + 1 :]
                elif value := re.fullmatch(r'"?(.+?)"?=(?:"(.*)"|hex\(2\):(.*),00,00)', line):
                    name, text, encoded = value.groups()
                    found["\\".join([*below, name])] = (
                        bytes.fromhex(encoded.replace(",", "")).decode("utf-16-le")
                        if encoded
                        else re.sub(r"\\(.)", r"\1", text)
                    )
        return found


class Installed:
    """As `Unpacked`, for a user who has never opened it. Linux's variables mean nothing here."""

    def __init__(self, windows, work):
        self.windows, self.work = windows, work
        self.home, self.user_folder = windows.home, windows.user_folder
        shutil.rmtree(self.user_folder, ignore_errors=True)

    def run(self, *arguments):
        return self.windows.run(rf"{FOLDER}\LogitLab.com", *arguments, cwd=self.work)

    def open(self, *arguments, HOME=None, **env):
        command = ["wine", rf"{FOLDER}\LogitLab.exe", *arguments]
        return Running(command, self.windows.variables | env, cwd=self.work)
