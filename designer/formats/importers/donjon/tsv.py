"""Importing donjon's TSV map: a code for each square, and nothing else."""

import re
from collections.abc import Iterator, Mapping
from itertools import count

from designer.formats.importers.common import MAX_AREA, Remarks
from designer.formats.importers.donjon.doors_and_stairs import door_on, stairs_at, way_in
from designer.formats.importers.rooms import key_rooms, openings, room_floors
from designer.formats.native.validate import check_size
from designer.formats.reading import Opened
from designer.model.dungeon import Dungeon
from designer.model.errors import BadFile
from designer.model.grid import Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.limits import MAX_COORDINATE
from designer.model.terrain import Terrain
from designer.model.things import Door, Entrance, Stairs

_CODE = re.compile(r"F|D[SP]?[TBLR]|SUU?|SDD?")
_SEPARATORS = "\t,;|"
_PADDING = " \"'\xa0"
_SIDES = "TRBL"
"""In the order of `beside`."""
_SAMPLE = 200_000


def looks_like_tsv(text: str) -> bool:
    """Mostly codes, whichever separator a spreadsheet has put between them."""
    sample = text.lstrip(_SEPARATORS + _PADDING + "\n")[:_SAMPLE].upper()
    fields = [field.strip(_PADDING) for field in re.split(f"[{_SEPARATORS}\n]", sample)]
    words = [field for field in fields if field]
    known = sum(_CODE.fullmatch(word) is not None for word in words)
    return "F" in words and known > 0.6 * len(words) and any(s in text for s in _SEPARATORS)


def read_tsv(text: str, file: object, title: str) -> Opened:
    remarks, ids = Remarks(), count(2)
    codes = _codes(text, file, remarks)
    check_size(sum(code != "F" for code in codes.values()), 0, file)
    doors = list(_doors(codes, ids, remarks))
    stairs = list(_stairs(codes, ids, remarks))
    entrance = Entrance(id=next(ids), at=way_in(codes.keys(), stairs, remarks))
    recesses = {door.recess for door in doors if door.recess}
    level = Level(id=1).changed(
        terrain=dict.fromkeys(codes, Terrain.FLOOR),
        walls=openings(room_floors(codes.keys(), recesses), codes.keys()),
        put=[*doors, *stairs, entrance],
    )
    level = key_rooms(level, ids)
    remarks.add("A TSV has no room text, locks or traps. donjon’s JSON download has them")
    dungeon = Dungeon(title=title, levels=(level,), next_id=next(ids))
    check_size(dungeon.next_id - 2, 0, file)
    return Opened(dungeon, report=tuple(remarks))


def _codes(text: str, file: object, remarks: Remarks) -> dict[Square, str]:
    too_big = f"a map may be {MAX_COORDINATE:,} squares each way, and cover {MAX_AREA:,}"
    separator = max(_SEPARATORS, key=text.count)
    if text.count(separator) > 2 * MAX_AREA or text.count("\n") > MAX_AREA:
        raise BadFile(file, too_big)
    codes: dict[Square, str] = {}
    for y, line in enumerate(_map_lines(text, separator, remarks)):
        for x, field in enumerate(line.split(separator)):
            if code := field.strip(_PADDING).upper():
                if max(x, y) > MAX_COORDINATE or len(codes) == MAX_AREA:
                    raise BadFile(file, too_big)
                if any(other in code for other in _SEPARATORS):
                    cause = "its squares are parted in two different ways. Use only tabs"
                    raise BadFile(file, cause, f"row {y + 1}")
                if not _CODE.fullmatch(code):
                    remarks.add("A square with an unknown code came in as floor", (x, y))
                    code = "F"
                codes[x, y] = code
    if not codes:
        raise BadFile(file, "the map has no floor")
    return codes


def _map_lines(text: str, separator: str, remarks: Remarks) -> list[str]:
    """From the first row with floor to the last, less blank lines that cannot be rock."""

    def is_words(line: str) -> bool:
        fields = [field.strip(_PADDING) for field in line.upper().split(separator)]
        return any(fields) and not any(map(_CODE.fullmatch, fields))

    lines = text.split("\n")
    rows = [n for n, line in enumerate(lines) if line.strip(_PADDING + separator)]
    drawn = [n for n in rows if not is_words(lines[n])]
    if not drawn:
        return []
    if outside := [n for n in rows if not drawn[0] <= n <= drawn[-1]]:
        words = lines[outside[0]].strip(_PADDING + separator)[:60]
        remarks.add(f"Words outside the map were left out: “{words}”")
    lines = lines[drawn[0] : drawn[-1] + 1]
    written = [line for line in lines if line.strip(" ")]
    # donjon writes a row of rock in full. Only where ends were trimmed can one be blank.
    trimmed = len({line.count(separator) for line in written}) > 1
    double_spaced = len(written) > 2 and not any(line.strip(" ") for line in lines[-2::-2])
    return lines if trimmed and not double_spaced else written


def _doors(codes: Mapping[Square, str], ids: Iterator[int], remarks: Remarks) -> Iterator[Door]:
    hung: set[Edge] = set()
    for at, code in codes.items():
        if code[0] == "D":
            side = _SIDES.index(code[-1])
            choices = beside(at)[side], beside(at)[side - 2]
            if door := door_on(at, choices, codes.keys(), hung, ids, remarks):
                style = "portcullis" if code[1] == "P" else "plain"
                yield door.but(secret=code[1] == "S", style=style)


def _stairs(codes: Mapping[Square, str], ids: Iterator[int], remarks: Remarks) -> Iterator[Stairs]:
    """`SUU` and `SDD` are the far ends of the flights that start at `SU` and `SD`."""
    for at, code in codes.items():
        if code[0] != "S":
            continue
        other = code[:2] if len(code) == 3 else code + code[1]
        partner = next((near for near in beside(at) if codes.get(near) == other), None)
        if partner and len(code) == 3:
            continue
        flight = stairs_at(at, code[1] == "U", codes.keys(), ids, remarks, towards=partner)
        box = Box.around([at, partner or at])
        yield flight.but(at=box[:2], size=(box.width, box.height))
