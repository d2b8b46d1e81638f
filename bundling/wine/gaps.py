"""The libraries of Windows 10 that Wine 8 lacks, and a way around one of its faults.

The libraries go into a prefix's system32, from which PyInstaller takes nothing.
"""

import re
import shutil
import subprocess
from pathlib import Path

from bundling.wine import HOME
from bundling.wine.pythons import conda_packages

ICU = 78
OVERRIDDEN = "ucrtbase,mscms"  # Wine has these, but without functions that numpy and Qt call
_MONITORS = r"System\\CurrentControlSet\\Control\\Class\\{4D36E96E-E325-11CE-BFC1-08002BE10318}"
_COLOUR_FUNCTIONS = (
    "OpenColorProfileW",
    "CloseColorProfile",
    "GetColorProfileFromHandle",
    "WcsCreateIccProfile",
)


def libraries() -> list[Path]:
    folder = HOME / "system32"
    if not folder.exists():
        work = conda_packages(HOME / "gaps", "ucrt", f"icu={ICU}")
        made = work / "made"
        made.mkdir()
        for name in ("ucrtbase.dll", f"icuuc{ICU}.dll", f"icudt{ICU}.dll"):
            shutil.copy(work / "Library/bin" / name, made)
        # Windows' ICU has no version in its names. Qt uses only its converters.
        converters = re.findall(rb"\0(ucnv_\w+)_%d(?=\0)" % ICU, (made / f"icuuc{ICU}.dll").read_bytes())
        names = map(bytes.decode, set(converters))
        _forward(made / "icuuc.dll", {name: f"icuuc{ICU}.{name}_{ICU}" for name in names})
        # Rust's source of random numbers, for python-calamine.
        _forward(made / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
        # Qt finds no screen unless it can ask for its colour profile, and be told that there is none.
        _return_zero(made / "mscms.dll", _COLOUR_FUNCTIONS)
        made.rename(folder)
    return list(folder.glob("*.dll"))


def hide_monitors_key(prefix: Path) -> None:
    """Qt would watch it for colour profiles, and now and then crash as it ends, since Wine 8 can still call
    a watcher that has been cancelled. So it becomes a link to nowhere. Wine must not be running.
    """
    nowhere = r"\Registry\Machine\No\Such\Key".encode("utf-16-le").hex(",")
    with (prefix / "system.reg").open("a") as registry:
        registry.write(f'\n[{_MONITORS}]\n#link\n"SymbolicLinkValue"=hex(6):{nowhere}\n')


def _forward(library: Path, exports: dict[str, str]) -> None:
    definition = library.with_suffix(".def")
    definition.write_text("EXPORTS\n" + "".join(f"{name} = {target}\n" for name, target in exports.items()))
    _link(library, definition)


def _return_zero(library: Path, functions: tuple[str, ...]) -> None:
    code = "".join(f".globl {name}\n{name}:\n" for name in functions) + "xor %eax, %eax\nret\n"
    compiled = library.with_suffix(".o")
    subprocess.run(["x86_64-w64-mingw32-as", "-o", compiled], input=code, text=True, check=True)
    _link(library, "--export-all-symbols", compiled)


def _link(library: Path, *inputs: str | Path) -> None:
    subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, *inputs], check=True)
