"""Sizes of paper, and which one the user's country uses."""

import locale
import os
import re
import sys
from pathlib import Path
from typing import Literal

Paper = Literal["a4", "letter"]

SIZES: dict[Paper, tuple[float, float]] = {"a4": (595.276, 841.89), "letter": (612, 792)}
"""In points."""

MM = 72 / 25.4
REACH = 17
"""Few printers can print nearer to the edge than this many points."""

SquareSize = Literal["1in", "25mm"]
SQUARES: dict[SquareSize, float] = {"1in": 72, "25mm": 25 * MM}

_LETTER_COUNTRIES = frozenset(
    ("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")
)


def default_paper() -> Paper:
    country = re.search(r"[_-]([A-Z]{2})\b", _locale_name())
    return "letter" if country and country[1] in _LETTER_COUNTRIES else "a4"


def _locale_name() -> str:
    for variable in ("LC_ALL", "LC_PAPER", "LANG"):
        if name := os.environ.get(variable):
            return name
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    if sys.platform == "darwin":
        return _mac_locale()
    return locale.setlocale(locale.LC_CTYPE)


def _mac_locale() -> str:
    """An app started from the Finder is given no variables. `en_US@rg=gbzzzz` is in Britain."""
    import plistlib

    try:
        file = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        name = str(plistlib.loads(file.read_bytes()).get("AppleLocale", ""))
    except (OSError, ValueError):
        return ""
    region = re.search(r"rg=([a-z]{2})", name)
    return f"_{region[1].upper()}" if region else name
