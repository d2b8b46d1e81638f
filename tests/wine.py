"""The mark for a test that fails only because Wine is not Windows."""

import ctypes
import sys

import pytest

_IS_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def not_under_wine(why):
    return pytest.mark.skipif(_IS_WINE, reason=f"Wine {why}")
