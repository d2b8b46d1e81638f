"""Chinese has a space beside a number or a Latin word, and none between its own characters.

A message has the space beside its blank, as in `支持 {name}`, and loses it when the name is Chinese too.
"""

import re
from collections.abc import Callable

HAN = "\u3400-\u9fff\uf900-\ufaff"  # as ranges in a pattern
_NEEDS_NO_SPACE = re.compile(f"[{HAN}“”（）]")
_SPACED_BLANK = re.compile(rf"((?<=[{HAN}]) )?(\{{[^{{}}]+\}})( (?=[{HAN}]))?")


def closed_up(message: str, value_of: Callable[[str], str]) -> str:
    """Its blanks are still to be filled, so no user's text is changed."""

    def close(match: re.Match[str]) -> str:
        before, blank, after = match.groups("")
        value = value_of(blank) if before or after else ""
        return (
            ("" if _NEEDS_NO_SPACE.match(value[:1]) else before)
            + blank
            + ("" if _NEEDS_NO_SPACE.match(value[-1:]) else after)
        )

    return _SPACED_BLANK.sub(close, message)
