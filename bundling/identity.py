"""How each system knows the app: its icon, its version, and the files that it opens."""

from pathlib import Path

from PIL import Image

from bundling import ROOT
from logitlab import __version__
from logitlab.data.reading import TABLE_SUFFIXES
from logitlab.experiment.saved_file import SUFFIX
from logitlab.lessons import course
from logitlab.resources import resource

IDENTIFIER = "org.logitlab.LogitLab"
FILE_TYPES = {
    SUFFIX: ("org.logitlab.experiment", "LogitLab experiment"),
    course.SUFFIX: ("org.logitlab.lesson", "LogitLab lesson"),
    course.HAND_IN_SUFFIX: ("org.logitlab.hand-in", "LogitLab hand-in"),
}


def _icon(side: int) -> Image.Image:
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("app-icon.svg"))).render(painter)
    return Image.frombytes("RGBA", (side, side), bytes(image.constBits()), "raw", "BGRA")


def draw_icon(path: Path) -> Path:
    """As a .png, from which PyInstaller makes the .icns, or as an .ico with all its sizes."""
    _icon(1024).save(path, sizes=[(side, side) for side in (16, 20, 24, 32, 40, 48, 64, 256)])
    return path


def draw_installer_picture(path: Path) -> Path:
    """For the side of its last page."""
    picture, icon = Image.new("RGB", (164, 314), "white"), _icon(128)
    picture.paste(icon, (28, 22), icon)
    picture.save(path)
    return path


def copyright_line() -> str:
    return next(line for line in (ROOT / "LICENSE").read_text("utf-8").splitlines() if "Copyright" in line)


def installer_definitions(icon: Path, picture: Path) -> str:
    """What windows/installer.nsi includes."""
    own = (f'"{suffix}" "{kind}" "{name}"' for suffix, (kind, name) in FILE_TYPES.items())
    lines = [
        f'!define VERSION "{__version__}"',
        f'!define COPYRIGHT "{copyright_line()}"',
        f'!define ICON "{icon.name}"',
        f'!define PICTURE "{picture.name}"',
        "!macro ForEachFileType DO",
        *(f"  !insertmacro ${{DO}} {arguments}" for arguments in own),
        "!macroend",
        "!macro ForEachTableSuffix DO",
        *(f'  !insertmacro ${{DO}} "{suffix}"' for suffix in TABLE_SUFFIXES),
        "!macroend",
    ]
    return "".join(f"{line}\n" for line in lines)


def windows_version() -> object:
    from PyInstaller.utils.win32 import versioninfo as info  # it imports only on Windows

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    texts = {
        **dict.fromkeys(("FileDescription", "ProductName"), "LogitLab"),
        **dict.fromkeys(("FileVersion", "ProductVersion"), __version__),
        "OriginalFilename": "LogitLab.exe",
        "LegalCopyright": copyright_line(),
    }
    table = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    english_unicode = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([english_unicode])],
    )


def macos_properties() -> dict[str, object]:
    return {
        "CFBundleVersion": __version__,
        "LSApplicationCategoryType": "public.app-category.education",
        "LSMinimumSystemVersion": "14.0",  # that of the pinned Qt
        "CFBundleAllowMixedLocalizations": True,  # or the system's dialogs stay in English
        "NSPrincipalClass": "NSApplication",
        "CFBundleDocumentTypes": [
            *(
                {
                    "CFBundleTypeName": name,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [identifier],
                }
                for identifier, name in FILE_TYPES.values()
            ),
            {
                "CFBundleTypeName": "Table",
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",
                "CFBundleTypeExtensions": [suffix.removeprefix(".") for suffix in TABLE_SUFFIXES],
            },
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": identifier,
                "UTTypeDescription": name,
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": [suffix.removeprefix(".")]},
            }
            for suffix, (identifier, name) in FILE_TYPES.items()
        ],
    }
