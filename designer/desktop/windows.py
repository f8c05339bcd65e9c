"""The file type, in the user's own part of the registry, so that no administrator is needed."""

import ctypes
import sys
from collections.abc import Sequence
from contextlib import suppress

from designer.content.folders import user_folder
from designer.content.saving import write_atomically
from designer.desktop.icon_files import icon_set
from designer.formats import SUFFIX

assert sys.platform == "win32"
import winreg  # noqa: E402

ADDED = f"A double click on a {SUFFIX} file now opens it in Overfiend."

_NAME = "Overfiend.Dungeon"
_KIND = rf"Software\Classes\{_NAME}"
_ENDING = rf"Software\Classes\{SUFFIX}"
_ICON = "overfiend.ico"
_ASSOCIATIONS_CHANGED = 0x08000000


def is_added() -> bool:
    return bool(_value(_KIND))


def add(command: Sequence[str]) -> None:
    icon = user_folder() / _ICON
    icon.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(icon, icon_set("ico"))
    program, *words = command
    values = {
        _KIND: "Overfiend dungeon",
        rf"{_KIND}\DefaultIcon": f'"{icon}",0',
        rf"{_KIND}\shell\open\command": " ".join((f'"{program}"', *words, '"%1"')),
        _ENDING: _NAME,
    }
    for key, value in values.items():
        winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, value)
    _announce()


def remove() -> None:
    """The ending is left alone if another program has since taken it."""
    if _value(_ENDING) == _NAME:
        winreg.SetValue(winreg.HKEY_CURRENT_USER, _ENDING, winreg.REG_SZ, "")
    for branch in (r"\shell\open\command", r"\shell\open", r"\shell", r"\DefaultIcon", ""):
        with suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, _KIND + branch)
    (user_folder() / _ICON).unlink(missing_ok=True)
    _announce()


def _value(key: str) -> str:
    try:
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, key)
    except FileNotFoundError:
        return ""


def _announce() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
