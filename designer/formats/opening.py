"""Opening a file of any format, which is recognised by its content and never by its name."""

import os
import re
import stat
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from designer.content.text import read_bytes, text_of
from designer.formats.importers.common import printable, what_came_in
from designer.formats.importers.donjon.tsv import looks_like_tsv, read_tsv
from designer.formats.importers.own_exports import guard_picture, guard_tabletop
from designer.formats.importers.picture import picture_kind, read_picture
from designer.formats.importers.scrawl.archive import is_archive, map_in
from designer.formats.importers.sketch.reader import import_sketch
from designer.formats.importers.sketch.text import looks_like_sketch
from designer.formats.native.dungeon_file import read_native
from designer.formats.native.envelope import MARK
from designer.formats.reading import (
    Opened,
    collector_paused,
    faults_at,
    looks_like_json,
    parse_json,
    title_above,
)
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import BadFile
from designer.model.limits import MAX_NAME
from designer.model.markup import literal
from designer.model.prose import all_rewritten
from designer.rulesets import rulebook
from designer.text import capitalised

_READABLE = (
    "Overfiend opens .dungeon files, text sketches, pictures, and maps from "
    "Dungeon Scrawl, One Page Dungeon, donjon and Universal VTT."
)
_DUNGEONDRAFT = (
    "it is Dungeondraft’s own working file, which has no picture. In Dungeondraft, export the map "
    "as Universal VTT, and open the .dd2vtt file that it makes."
)
# Text copied from a forum or a chat often brings its Markdown fences along.
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)


def read_file(path: Path | str, game: str = "", own: Sequence[Entry] = ()) -> Opened:
    """Raises `BadFile`, and nothing else, for a file that cannot be opened.

    Another program's map comes in for `game`. It, or a sketch, may use the user's `own` monsters.
    The refusal of a table of monsters is a `MonsterTable`.
    """
    _check_path(path)
    data, game = read_bytes(path), game or Dungeon().rules
    try:
        with faults_at(path), collector_paused():
            if picture_kind(data):
                opened = guard_picture(read_picture(data, path, _title(path)), data)
                return _imported(opened, "a picture", game)
            text, remarks = text_of(map_in(data, path) if is_archive(data) else data, path)
            text = _FENCE.sub("", text) if "```" in text else text
            if looks_like_json(text):
                opened = _titled(_from_json(parse_json(text, path), path, game, own), text)
            else:
                opened = _from_text(text, path, game, own)
            return replace(opened, report=(*remarks, *opened.report))
    except BadFile:
        if Path(path).suffix.lower() == ".dungeondraft_map":
            raise BadFile(path, _DUNGEONDRAFT) from None
        if not picture_kind(data) and Path(path).suffix.lower() != ".ds":
            from designer.formats.tables.games import refuse_a_table

            refuse_a_table(path, rulebook(game))
        raise


def open_dungeon(path: Path | str) -> Dungeon:
    return read_file(path).dungeon


def _check_path(path: object) -> None:
    if not isinstance(path, str | os.PathLike):
        raise BadFile(type(path).__name__, "that is not the name of a file")
    try:
        is_pipe = stat.S_ISFIFO(os.stat(path).st_mode)  # noqa: PTH116
    except ValueError:
        raise BadFile(printable(str(path)), "no file can have that name") from None
    except OSError:
        return  # Reading it will say why.
    # Opening a named pipe waits for a writer, perhaps for ever. A shell's own pipes have one.
    if is_pipe and not os.fspath(path).startswith(("/dev/stdin", "/dev/fd/", "/proc/self/fd/")):
        raise BadFile(path, "it is a named pipe, not a file")


def _from_text(text: str, path: Path | str, game: str, own: Sequence[Entry]) -> Opened:
    if looks_like_tsv(text):
        return _imported(read_tsv(text, path, _title(path)), "donjon", game)
    if looks_like_sketch(text):
        opened = import_sketch(text, str(path), own)
        return replace(opened, dungeon=all_rewritten(opened.dungeon, literal))
    raise BadFile(path, f"it is text, but not a map. {_READABLE}")


def _from_json(data: object, path: Path | str, game: str, own: Sequence[Entry]) -> Opened:
    if isinstance(data, dict):
        keys = {key.lower() for key in data}
        if MARK in data:
            return Opened(read_native(data, path), native=True)
        # These take longer to load than a dungeon takes to read.
        from designer.formats.importers.donjon.reader import read_donjon
        from designer.formats.importers.scrawl.reader import read_scrawl
        from designer.formats.importers.uvtt.reader import read_uvtt
        from designer.formats.importers.watabou.reader import read_watabou

        if "rects" in keys:
            return _imported(read_watabou(data, path), "One Page Dungeon", game)
        if "cell_bit" in keys:
            return _imported(read_donjon(data, path, rulebook(game), own), "donjon", game)
        if "resolution" in keys:
            opened = guard_tabletop(read_uvtt(data, path, _title(path)), data)
            return _imported(opened, "Universal VTT", game)
        if "layercontroller" in keys or {"state", "version"} <= keys or {"state", "data"} <= keys:
            return _imported(read_scrawl(data, path, _title(path)), "Dungeon Scrawl", game)
        if {"header", "world"} <= keys:
            raise BadFile(path, _DUNGEONDRAFT)
    raise BadFile(path, f"it is JSON, but of some other kind. {_READABLE}")


def _titled(opened: Opened, text: str) -> Opened:
    if not (words := " ".join(printable(title_above(text)).split())):
        return opened
    remark = f"Words above the JSON were left out: “{words[:60]}”."
    return replace(opened, report=(*opened.report, remark))


def _imported(opened: Opened, source: str, game: str) -> Opened:
    """Remarks quote the file, which may hold anything."""
    dungeon = all_rewritten(opened.dungeon, literal).but(rules=game)
    report = tuple(map(printable, opened.report))
    return replace(opened, dungeon=dungeon, summary=what_came_in(dungeon, source), report=report)


def _title(path: Path | str) -> str:
    """For a format that has none."""
    name = " ".join(Path(path).stem.replace("_", " ").split())
    return printable(capitalised(name))[:MAX_NAME]
