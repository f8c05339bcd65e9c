"""Small maps of our own, in other programs' formats."""

import base64
import json
from io import BytesIO

from PIL import Image

from designer.formats import read_file
from designer.geometry.cuts import true_outline
from designer.geometry.regions import region_at
from designer.model.grid import Box
from designer.model.terrain import Wall
from designer.model.things import Door, Room

BITS = {
    "room": 2, "corridor": 4, "perimeter": 16, "room_id": 0xFFC0, "arch": 1 << 16,
    "door": 1 << 17, "locked": 1 << 18, "trapped": 1 << 19, "secret": 1 << 20,
    "portcullis": 1 << 21, "stair_down": 1 << 22, "stair_up": 1 << 23,
}  # fmt: skip
MARKS = {"+": "door", "*": "locked", "?": "secret", "=": "portcullis", "<": "stair_up"}
MARKS |= {">": "stair_down", "!": "trapped", "n": "arch"}
TSV = "\t\t\t\t\t\nSUU\tSU\tDR\tF\tF\t\n\t\t\tF\tF\t\n\t\t\tDST\t\t\n\t\t\tSD\t\t\n"


def cells(*rows):
    """A digit is a square of that room."""

    def cell(mark):
        if mark.isdigit():
            return BITS["room"] | int(mark) << 6
        return BITS["perimeter"] if mark == "#" else BITS["corridor"] | BITS.get(MARKS.get(mark), 0)

    return [[cell(mark) for mark in row] for row in rows]


def donjon():
    secret = {"row": 1, "col": 7, "desc": "Secret Locked Oak Door", "trap": "Darts:\n   1d4"}
    plain = {"row": 1, "col": 3, "desc": "Unlocked Oak Door"}
    guard = {
        "inhabited": "Ogre Zombie and 2 x 1st Level Warrior Goblin",
        "detail": {
            "monster": ["Ogre Zombie (cr 2) and 2 x Goblin (cr 1/4); hard", "--", "Treasure: 9 sp"],
            "room_features": "Onions hang\n    from the beams",
        },
    }
    vault = {"trap": ["Net Trap: DC 10 to disable"], "hidden_treasure": ["Locked Box", "5 gp"]}
    return {
        "cell_bit": dict(BITS),
        "settings": {"name": "The Café Cellar", "bleed": "1"},
        "cells": cells(
            "###############",
            "#####111#222###",
            "#<..+111?222!>#",
            "#####111#222###",
        ),
        "rooms": [
            None,
            {
                "id": 1,
                "shape": "square",
                "doors": {"west": [plain], "east": [secret]},
                "contents": guard,
            },
            {
                "id": "2",
                "shape": "circle",
                "doors": {"west": [dict(secret)]},
                "contents": {"detail": vault},
            },
        ],
        "corridor_features": {
            "a": {
                "summary": "A draught",
                "detail": "A draught blows",
                "marks": [{"row": 2, "col": 2}],
            },
            "c": {
                "summary": "Blade",
                "detail": "Blade: DC 12 to disable",
                "marks": [{"row": 2, "col": 3}],
            },
        },
        "wandering_monsters": {"1": "1d4 x Skeleton (cr 1/4, p. 2); lost", "2": "Owlbear; hungry"},
        "details": {"history": "Dug by moles.", "special": None},
    }


def picture(kind="PNG", size=(12, 8), colour="#FF0000", **options):
    data = BytesIO()
    Image.new("RGB", size, colour).save(data, kind, **options)
    return data.getvalue()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def uvtt(**changes):
    """Cropped from a larger map: six by four, parted down the middle by a wall with a door."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6, "y": 4}},
        "line_of_sight": [
            line((13, 15), (13.2, 21)),
            line((13, 22), (12.9, 24)),
            line((0, 0), (1, 0)),
        ],
        "portals": [{"bounds": line((13, 21), (13, 22)), "closed": True}],
        "lights": [],
        "image": base64.b64encode(picture()).decode(),
    } | changes


def walks(level, start, end):
    """Whether there is a way from one square to the other, with every door open."""
    openings = {edge: None for edge, wall in level.walls() if wall is Wall.OPENING}
    return end in region_at(level.changed(walls=openings, remove=level.all(Door)), start)


def opened(folder, contents, *arguments):
    path = folder / "some_map"
    contents = json.dumps(contents) if isinstance(contents, dict) else contents
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return read_file(path, *arguments)


def rotundas(level):
    """The box round each room that has a curved wall."""
    rooms = (list(region_at(level, room.at)) for room in level.all(Room))
    return [Box.around(room) for room in rooms if len(true_outline(level, room)[0]) > 40]
