"""Listing themes without reading them whole, and starting a theme of the user's own."""

import json
import re
from itertools import chain, count
from pathlib import Path

from designer.content.saving import write_atomically
from designer.content.text import read_text
from designer.generation.themes import own_themes_folder, theme_called, theme_files
from designer.model.errors import BadFile, Refusal

_NAME = re.compile(r"""(?m)^name[ \t]*=[ \t]*(["'])(.+)\1""")


def theme_name(file: Path) -> str:
    """That of its file, if it gives none."""
    try:
        found = _NAME.search(read_text(file).partition("\n[")[0])
    except Refusal:
        found = None
    return found[2][:60] if found else file.stem


def copy_theme(theme: str) -> Path:
    """Into the user's folder, under a name that no theme has."""
    files, name = theme_files(), theme_called(theme).name
    stem = f"my-{theme.removeprefix('my-')}"
    ending = next(e for e in chain([""], (f"-{n}" for n in count(2))) if stem + e not in files)
    name = name if name.startswith("My ") else f"My {name[0].lower()}{name[1:]}"
    line = f"name = {json.dumps(name + ending.replace('-', ' '), ensure_ascii=False)}"
    file = own_themes_folder() / f"{stem}{ending}.toml"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(file.parent, f"the folder could not be made: {error.strerror}") from None
    write_atomically(file, _NAME.sub(lambda _: line, read_text(files[theme]), 1).encode())
    return file
