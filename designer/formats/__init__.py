"""Dungeons in files: the app's own format, and those that it imports."""

from designer.formats.native.dungeon_file import SUFFIX, save_dungeon
from designer.formats.opening import open_dungeon, read_file
from designer.formats.reading import Opened

__all__ = ["SUFFIX", "Opened", "open_dungeon", "read_file", "save_dungeon"]
