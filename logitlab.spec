# The windowed one-folder app. `python run.py bundle` builds it in a clean environment and packs it.
# ruff: noqa: F821 (PyInstaller supplies the capitalized names and `workpath`)

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)

from bundling import HERE, contents, identity
from bundling.notices import notices
from logitlab import __version__

found = Analysis(
    [str(HERE / "entry.py")],
    pathex=[SPECPATH],
    datas=[
        *(entry for package in contents.PACKAGES_WITH_DATA for entry in collect_data_files(package)),
        (str(Path(SPECPATH, "docs")), "logitlab_resources/manual"),
        *copy_metadata("latex2mathml"),  # it looks up its own version when it is imported
    ],
    hiddenimports=["logitlab_resources", *contents.own_modules(), *contents.libraries_imported_by_name()],
    excludes=contents.UNUSED_MODULES,
)
if sys.platform == "linux":
    found.exclude_system_libraries(contents.CARRIED_SYSTEM_LIBRARIES)
files = contents.without_unused(found.binaries + found.datas)

licences = Path(workpath, "LICENCES.txt")
licences.write_text(notices(found.pure + files), "utf-8")
on_windows = sys.platform == "win32"
icon_file = Path(workpath, "icon.ico" if on_windows else "icon.png")
icon = None if sys.platform == "linux" else str(identity.draw_icon(icon_file))
modules = PYZ(found.pure)


def program(name, console):
    return EXE(
        modules,
        found.scripts,
        [("X utf8", None, "OPTION")],  # file names are read the same in any locale, or none
        exclude_binaries=True,
        append_pkg=not on_windows,  # there, two programs share LogitLab.pkg
        name=name,
        console=console,
        icon=icon,
        version=identity.windows_version() if on_windows else None,
    )


if on_windows:
    # A Windows program either has a console or has none. A typed `logitlab` finds a .com before an .exe.
    files.append(("LogitLab.com", program("console", console=True).name, "EXECUTABLE"))
    picture = identity.draw_installer_picture(Path(workpath, "picture.bmp"))
    Path(workpath, "definitions.nsh").write_text(identity.installer_definitions(icon_file, picture), "utf-8")
folder = COLLECT(
    program("LogitLab", console=False), files, [(licences.name, str(licences), "DATA")], name="LogitLab"
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="LogitLab.app",
        icon=icon,
        version=__version__,
        bundle_identifier=identity.IDENTIFIER,
        info_plist=identity.macos_properties(),
    )
