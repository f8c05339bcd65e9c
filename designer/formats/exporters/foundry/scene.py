"""The scene's two files, and what to do with them."""

import hashlib
import json
import os
from pathlib import Path
from urllib.parse import quote

from designer.content.saving import write_both
from designer.drawing.level_scene import map_area
from designer.drawing.png import largest_square, level_png
from designer.engine.board.compile import compile_board, post_monsters
from designer.formats.exporters.foundry.frame import Document, Frame, inert
from designer.formats.exporters.foundry.lights import scene_lights
from designer.formats.exporters.foundry.picture import parts_redrawn, pictured
from designer.formats.exporters.foundry.tokens import scene_tokens
from designer.formats.exporters.foundry.walls import scene_walls
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level
from designer.model.things import Entrance, Room, Stairs
from designer.rulesets import catalogue, ruleset

FEWEST_PIXELS = 20
"""Foundry refuses a smaller square."""
_LONGEST_SIDE = 16_384
"""Few graphics cards can show a larger picture."""
_FOLDER = "overfiend"
"""Where the picture goes, inside Foundry's Data folder."""
_VERSION = "12.331"
"""Foundry brings a scene up to date from this version, and an older Foundry refuses it."""
_LEVEL_ID = "defaultLevel0000"
_SQUARE_GRID = 1


def most_scene_pixels(level: Level) -> int:
    return largest_square(level, _LONGEST_SIDE)


def picture_beside(scene: Path) -> Path:
    return scene.with_suffix(".png")


def is_in_the_way(scene: Path) -> bool:
    """Whether some other file has the picture's name. A scene knows its own by its hash."""
    picture = picture_beside(scene)
    if not (os.path.isfile(picture) and os.path.isfile(scene)):  # noqa: PTH113 (it never raises)
        return os.path.lexists(picture)
    try:
        own = json.loads(scene.read_bytes())["flags"]["overfiend"]["picture"]
        return bool(own != _hash(picture.read_bytes()))
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return True


def how_to_import(scene: Path) -> str:
    return (
        f"1. In Foundry’s Data folder, make a folder called “{_FOLDER}”. Copy "
        f"{picture_beside(scene).name} into it, and do not rename it. "
        "Foundry’s setup screen shows where Data is: its settings call that the User Data Path.\n"
        f"2. In Foundry, create a scene, right-click it, choose Import Data and pick {scene.name}."
    )


def write_scene(
    path: Path, dungeon: Dungeon, level_id: int, pixels: int, walls: bool, players: bool
) -> None:
    """With its picture beside it. The caller first asks whether another file `is_in_the_way`."""
    shown, picture = pictured(dungeon, level_id), picture_beside(path)
    _check_size(shown, pixels)
    over = parts_redrawn(dungeon, shown, pixels, walls)
    # It has the secret rooms' floors, so it is marked as any other picture for the Overfiend is.
    png = level_png(dungeon.with_level(shown), level_id, pixels, walls, players, over)
    source = f"{_FOLDER}/{quote(picture.name, errors='replace')}"
    scene = _scene(dungeon, shown, Frame(map_area(shown), pixels), source)
    scene["flags"] = {"overfiend": {"picture": _hash(png)}}
    write_both(path, json.dumps(scene).encode(), picture, png)


def _check_size(level: Level, pixels: int) -> None:
    if (most := most_scene_pixels(level)) < FEWEST_PIXELS:
        raise Refusal(
            f"this level is too large for one Foundry scene, even at {FEWEST_PIXELS} pixels a "
            "square, which is the fewest that Foundry takes. Split it into smaller levels."
        )
    if not FEWEST_PIXELS <= pixels <= most:
        limits = f"{FEWEST_PIXELS} to {most} pixels a square"
        raise Refusal(f"a Foundry scene of this level can have {limits}, not {pixels}.")


def _scene(dungeon: Dungeon, shown: Level, frame: Frame, source: str) -> Document:
    level, index = dungeon.level(shown.id), dungeon.level_number(shown.id) - 1
    kinds, house_rules = catalogue(dungeon), frozenset(dungeon.house_rules)
    board = compile_board(kinds, dungeon, ruleset(dungeon.rules).ground_rules(house_rules))
    post_monsters(board, kinds.party_kinds(dungeon.party), None)
    all_lit, (length, unit) = board.ground_rules.all_lit or level.lit, kinds.rules.square
    ways_in = [*shown.all(Entrance), *sorted(shown.all(Stairs), key=lambda stairs: stairs.at)]
    # Players can read its name, so it does not count the levels.
    name = inert(" · ".join(filter(str.strip, (dungeon.shown_title, level.name)))) or "Dungeon"
    return {
        "name": name,
        "navigation": False,
        "width": frame.area.width * frame.pixels,
        "height": frame.area.height * frame.pixels,
        "padding": 0,
        "backgroundColor": "#000000",
        "background": {"src": source},
        # From version 14, the picture belongs to a level of the scene.
        "levels": [{"_id": _LEVEL_ID, "name": name, "background": {"src": source}}],
        "initialLevel": _LEVEL_ID,
        "grid": {
            "type": _SQUARE_GRID,
            "size": frame.pixels,
            "distance": length,
            "units": unit,
            "alpha": 0 if dungeon.grid else 0.2,
        },
        "initial": frame.place((ways_in[0].box if ways_in else frame.area).centre) | {"scale": 0.5},
        "tokenVision": True,
        "fog": {"exploration": True},
        "environment": {
            "darknessLevel": 0 if all_lit else 0.6,
            "globalLight": {"enabled": all_lit},
        },
        "walls": scene_walls(level, shown, frame),
        "lights": scene_lights(board, index, shown, frame, all_lit),
        "tokens": scene_tokens(board, index, frame),
        "notes": [_note(room, frame) for room in sorted(level.all(Room), key=lambda r: r.number)],
        "_stats": {"coreVersion": _VERSION},
    }


def _note(room: Room, frame: Frame) -> Document:
    """A player who can see its square can read it, so it has only the number."""
    size = max(32, frame.pixels * 2 // 5)
    label = {"text": str(room.number), "iconSize": size, "fontSize": 32}
    return {**frame.place(room.box.centre), **label, "entryId": None, "pageId": None}


def _hash(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()
