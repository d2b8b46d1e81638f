"""What goes into the app beyond what PyInstaller finds, and what it finds that can stay out."""

import re
from fnmatch import fnmatch
from pathlib import Path

from bundling import ROOT
from logitlab.languages import known_languages

Entry = tuple[str, str, str]  # PyInstaller's: the name in the app, the source, the kind

PACKAGES_WITH_DATA = ["logitlab_resources", "logitlab", "ziamath", "ziafont", "latex2mathml"]

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL.ImageTk"),
    *("pandas", "polars"),  # pyreadstat can give their tables, but is asked for plain lists
    "babel",  # it only makes the catalogues
    *("_hashlib", "_ssl", "ssl", "curses", "readline", "sqlite3", "tkinter", "setuptools", "pkg_resources"),
]

# Those that a Linux desktop may lack. Its graphics, font and C++ libraries must stay its own.
CARRIED_SYSTEM_LIBRARIES = [
    *("libxcb-cursor*", "libxcb-icccm*", "libxcb-image*", "libxcb-keysyms*", "libxcb-render-util*"),
    *("libxcb-shape*", "libxcb-util*", "libxcb-xkb*", "libxkbcommon*"),
    *("libbz2*", "libexpat*", "libffi*", "liblzma*", "libmpdec*", "libuuid*"),
]

_USED_PLUGINS = [
    *(f"platforms/*q{name}.*" for name in ("cocoa", "offscreen", "wayland", "windows", "xcb")),
    *("iconengines/*", "imageformats/*qsvg.*", "styles/*", "platformthemes/*portal*"),
    *("platforminputcontexts/*compose*", "platforminputcontexts/*ibus*"),
    *("wayland-decoration-client/*", "wayland-shell-integration/*xdg-shell*"),
]
_UNUSED_FILES = [
    *(f"*Qt*{name}*" for name in ("EglFS", "EglFs", "Network", "Pdf", "Qml", "Quick", "VirtualKeyboard")),
    *("*Qt*WlShell*", "*opengl32sw.dll", "*.po", "*.pot"),
    *("ucrtbase.dll", "api-ms-win-*.dll"),  # parts of Windows 10
    *("sklearn/datasets/images/*.jpg", "*/tests/*", "*.pxd", "*.pxi", "*.pyi", "*.pyx", "*.tp"),
]


def own_modules() -> list[str]:
    """Views are imported by name, which PyInstaller cannot follow."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "logitlab").rglob("*.py"))
    return sorted(".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__")


def libraries_imported_by_name() -> list[str]:
    """pyqtgraph does so with Qt's OpenGL, the formulas with their fonts, and each model with scikit-learn."""
    sources = (path.read_text("utf-8") for path in (ROOT / "logitlab/learn/models").glob("*.py"))
    named = {name for source in sources for name in re.findall(r'"(sklearn\.[\w.]+)"', source)}
    return ["PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets", "ziamath.fonts", "ziafont.fonts", *sorted(named)]


def without_unused(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if _is_used(Path(entry[0]).as_posix())]


def _is_used(name: str) -> bool:
    if name.startswith("PySide6/") and "/plugins/" in name:
        return any(fnmatch(name.partition("/plugins/")[2], pattern) for pattern in _USED_PLUGINS)
    if name.startswith("PySide6/") and "/translations/" in name:  # for Qt's own dialogs
        return any(fnmatch(name, f"*/qtbase_{language}[._]*") for language in known_languages()[1:])
    return not any(fnmatch(name, pattern) for pattern in _UNUSED_FILES)
