"""A menu entry, icons and a file type, as freedesktop.org lays them out."""

import re
import shutil
import subprocess
from collections.abc import Sequence

from platformdirs import user_data_path

from designer.content.saving import write_atomically
from designer.desktop.icon_files import png_icon
from designer.formats import SUFFIX

ADDED = f"Overfiend is in your applications menu, and a double click opens a {SUFFIX} file."
MIME_TYPE = "application/x-overfiend-dungeon"

_ENTRY = "applications/overfiend.desktop"
_FILE_TYPE = "mime/packages/overfiend.xml"
_ICONS = {f"icons/hicolor/{n}x{n}/apps/overfiend.png": n for n in (16, 32, 48, 64, 128, 256, 512)}
_INDEXERS = {"update-mime-database": "mime", "update-desktop-database": "applications"}

_DESCRIPTION = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>Overfiend dungeon</comment>
    <sub-class-of type="application/json"/>
    <icon name="overfiend"/>
    <glob pattern="*{SUFFIX}"/>
    <magic priority="60">
      <match type="string" offset="0" value="{{">
        <match type="string" offset="1:32" value='"overfiend": "dungeon"'/>
      </match>
    </magic>
  </mime-type>
</mime-info>
"""


def is_added() -> bool:
    return (user_data_path() / _ENTRY).exists()


def add(command: Sequence[str]) -> None:
    files = {name: png_icon(pixels) for name, pixels in _ICONS.items()}
    files[_FILE_TYPE] = _DESCRIPTION.encode()
    files[_ENTRY] = _entry(command).encode(errors="surrogateescape")
    for name, data in files.items():
        path = user_data_path() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    _announce()


def remove() -> None:
    for name in (_ENTRY, _FILE_TYPE, *_ICONS):
        (user_data_path() / name).unlink(missing_ok=True)
    _announce()


def _entry(command: Sequence[str]) -> str:
    return f"""\
[Desktop Entry]
Type=Application
Name=Overfiend
GenericName=Dungeon designer
Comment=Draw, stock, play-test and print dungeons
Exec={" ".join(map(_quoted, command))} %f
Icon=overfiend
Terminal=false
Categories=Game;RolePlaying;
Keywords=dungeon;map;tabletop;
MimeType={MIME_TYPE};
StartupWMClass=Overfiend
"""


def _quoted(word: str) -> str:
    """Escaped twice: once as an argument, and once as a value in the file."""
    if re.fullmatch(r"[\w/.-]+", word):
        return word
    argument = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n") + '"'


def _announce() -> None:
    """A desktop reads indexes, not the files. One that lacks an indexer has no such index."""
    for program, folder in _INDEXERS.items():
        if shutil.which(program):
            subprocess.run([program, user_data_path() / folder], capture_output=True, check=False)
    if (icons := user_data_path() / "icons" / "hicolor").is_dir():
        icons.touch()
