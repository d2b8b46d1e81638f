"""The languages that have a catalogue, and the one that the system asks for."""

import locale
import os
import struct
import sys
from collections.abc import Iterable
from gettext import GNUTranslations, NullTranslations

from logitlab.resources import resource

ENGLISH = "en"


def known_languages() -> list[str]:
    """Codes such as "zh" or "pt_BR", English first."""
    return [ENGLISH, *sorted(path.stem for path in resource("languages").glob("*.mo"))]


def catalogue_of(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with resource("languages", f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


def messages_of(code: str) -> list[list[str]]:
    """The English that a catalogue translates, each with its plural, which gettext does not keep."""
    content = resource("languages", f"{code}.mo").read_bytes()
    order = "<" if content[0] == 0xDE else ">"  # by the first byte of its magic number
    count, start = struct.unpack_from(f"{order}2I", content, 8)
    places = struct.iter_unpack(f"{order}2I", content[start : start + 8 * count])
    return [content[at : at + length].decode().split("\0") for length, at in places]


def first_known(wanted: Iterable[str]) -> str | None:
    """Of names such as "ko_KR.UTF-8" or "zh-Hans-CN". One without its own catalogue gets its language's."""
    known = {code.lower(): code for code in known_languages()} | {"c": ENGLISH, "posix": ENGLISH}
    for name in wanted:
        parts = name.lower().partition(".")[0].partition("@")[0].replace("-", "_").split("_")
        if code := known.get(f"{parts[0]}_{parts[-1]}") or known.get(parts[0]):
            return code
    return None


def system_languages() -> list[str]:
    """In the user's order, as far as can be told without Qt."""
    names = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if sys.platform == "win32" and not names:
        import ctypes

        names = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return names.split(":") if names else []
