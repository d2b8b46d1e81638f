"""The licences of everything that went into the app, in one text."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from bundling import HERE, ROOT
from bundling.contents import Entry
from logitlab import __version__
from logitlab.resources import resource

_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING)")
_QT_PACKAGES = {"pyside6_essentials", "shiboken6"}  # their wheels hold no licence text
_QT = """\
LogitLab uses Qt and Qt for Python (PySide6, Shiboken), copyright The Qt Company Ltd. and others,
unchanged and under version 3 of the GNU Lesser General Public License, which follows with the
General Public License that it extends. They are separate libraries in the app's PySide6 and
shiboken6 folders, and you may replace them. Their source is at
https://download.qt.io/official_releases/ (qt and QtForPython). The third-party code within them,
such as ICU, HarfBuzz and libpng, is listed at https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""
_NSIS = """\
The installer and the uninstaller are made with NSIS, copyright Nullsoft and contributors, under the
zlib/libpng licence. Its LZMA module, copyright Igor Pavlov, is under the Common Public License 1.0,
with an exception for linking. The source and the licences are at https://nsis.sourceforge.io/
"""
_MICROSOFT = """\
The files {files}
are the Microsoft Visual C++ runtime, copyright Microsoft Corporation. They are included unchanged,
as Distributable Code, for use with this program on Windows. Microsoft's terms apply to them:
https://visualstudio.microsoft.com/license-terms/
"""


def notices(entries: list[Entry]) -> str:
    gnu = [_read(HERE / "licences" / name) for name in ("LGPL-3.0.txt", "GPL-3.0.txt")]
    sections = [
        (f"LogitLab {__version__}", _read(ROOT / "LICENSE")),
        (f"Qt and PySide6 {metadata.version('PySide6_Essentials')}", "\n".join([_QT, *gnu])),
        (f"Python {platform.python_version()}", _python_licence()),
        *_typefaces(),
        *_packages(entries),
        *_system_libraries(entries),
        *_conda_libraries(entries),
        *_microsoft_runtime(entries),
        *([("NSIS", _NSIS)] if sys.platform == "win32" else []),
    ]
    contents = "".join(f"  {title}\n" for title, _ in sections)
    texts = (f"{'=' * 100}\n{title}\n{'=' * 100}\n\n{text}" for title, text in sections)
    return "\n\n".join([f"The licences of LogitLab and of what it includes:\n\n{contents}", *texts])


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")


def _python_licence() -> str:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    places = (Path(folder, name) for name in ("LICENSE.txt", "LICENSE_PYTHON.txt") for folder in folders)
    return _read(next(place for place in places if place.exists()))


def _typefaces() -> Iterator[tuple[str, str]]:
    """ziamath and ziafont each hold a font, whose notice is only in the font itself."""
    from ziafont.font import Font

    def names(package: str, file: str) -> Any:
        return Font(str(metadata.distribution(package).locate_file(f"{package}/fonts/{file}"))).info.names

    inter = _read(resource("fonts", "OFL.txt"))
    yield "The Inter typeface", inter
    stix = names("ziamath", "STIXTwoMath-Regular.ttf")
    yield "The STIX Two Math typeface", stix.copyright + "\n" + inter.partition("\n")[2]  # the same licence
    dejavu = names("ziafont", "DejaVuSans.ttf")
    yield "The DejaVu Sans typeface", dejavu.license


def _packages(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name, _, _ in entries} | {"PyInstaller"}  # for its launcher
    for name in sorted({owner for top in tops for owner in owners.get(top, [])}, key=str.lower):
        if name.lower().replace("-", "_") in {"logitlab", *_QT_PACKAGES}:
            continue
        files = [file for file in metadata.files(name) or [] if _LICENCE_FILE.search(file.as_posix())]
        paths = [Path(file.locate()) for file in files] or list((HERE / "licences").glob(f"{name}.txt"))
        if not paths:
            raise LookupError(f"{name} is in the app, but its licence was not found")
        yield f"{name} {metadata.version(name)}", "\n\n".join(map(_read, paths))


def _system_libraries(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    """Those that were copied from a Debian-like system."""
    copied = [f"*/{Path(source).name}" for _, source, kind in entries if _is_system(source, kind)]
    if copied and shutil.which("dpkg-query"):
        found = subprocess.run(["dpkg-query", "-S", *copied], capture_output=True, text=True).stdout
        for package in sorted({line.split(":")[0] for line in found.splitlines()}):
            if (path := Path("/usr/share/doc", package, "copyright")).exists():
                yield package, _read(path)


def _is_system(source: str, kind: str) -> bool:
    return kind == "BINARY" and source.startswith(("/lib/", "/usr/lib/"))


def _conda_libraries(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    """Conda keeps zlib and the like in packages of their own, and their licences in its cache."""
    copied = {Path(source) for _, source, kind in entries if kind == "BINARY"}
    for record in sorted(Path(sys.base_prefix, "conda-meta").glob("*.json")):
        package = json.loads(_read(record))
        if package["name"] == "python" or copied.isdisjoint(
            Path(sys.base_prefix, f) for f in package["files"]
        ):
            continue
        files = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
        texts = sorted(
            file for file in files if file.is_file() and file.suffix.lower() not in (".rtf", ".docx")
        )
        if not texts:
            raise LookupError(f"{package['name']} is in the app, but its licence was not found")
        yield f"{package['name']} {package['version']}", "\n\n".join(map(_read, texts))


def _microsoft_runtime(entries: list[Entry]) -> Iterator[tuple[str, str]]:
    """Python and several wheels each bring a copy."""
    names = (Path(name).name.lower() for name, _, _ in entries)
    if files := sorted({name for name in names if re.match(r"(concrt|msvcp|vcomp|vcruntime)14", name)}):
        yield "The Microsoft Visual C++ runtime", _MICROSOFT.format(files=", ".join(files))
