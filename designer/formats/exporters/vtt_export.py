"""A level as a Universal VTT file, in the one form that every tabletop's importer accepts."""

import json
import math
from base64 import b64encode
from collections.abc import Iterator, Sequence

from designer.drawing.level_scene import map_area
from designer.drawing.png import level_png
from designer.drawing.scene import Point
from designer.engine.board.board import GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.board.grid import level_of, square_at
from designer.formats.exporters.barriers import (
    chasm_rims,
    door_lines,
    inner_seams,
    is_shut,
    outlines,
    rock_faces,
    wall_lines,
    with_secret_doors,
)
from designer.formats.importers.own_exports import SECRETS, SecretDoor, Secrets
from designer.formats.importers.uvtt.file import CHASMS, ENTRANCE
from designer.formats.importers.uvtt.squares import SQUARES, Squares, fingerprint
from designer.geometry.known import PlayersMap
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import Door, Entrance, Prop, Room, Stairs
from designer.rulesets import catalogue


def level_vtt(
    dungeon: Dungeon, level_id: int, pixels: int, walls: bool = True, players: bool = False
) -> bytes:
    """Its walls and doors lie where the picture draws them."""
    picture, level = level_png(dungeon, level_id, pixels, walls, players), dungeon.level(level_id)
    area, curtains = map_area(level), list(_curtains(dungeon, level_id))

    def moved(at: Point) -> Point:
        return _brief(at[0] - area.left), _brief(at[1] - area.top)

    def point(at: Point) -> dict[str, float]:
        return dict(zip("xy", moved(at), strict=True))

    shut = with_secret_doors(level, curtains)
    inner = inner_seams(shut, area)
    # Windows are walls: some tabletops let figures walk through any portal that light passes.
    runs = rock_faces(level, area) + wall_lines(inner, Wall.THIN, Wall.WINDOW)
    doors = [(door, line) for door, line in door_lines(shut, inner) if is_shut(door)]
    leaves = sorted(line for _, line in doors)
    bars = sorted(seam.ends for seam in inner if seam.barrier is Wall.BARS)
    portals = [
        {
            "position": point(((x0 + x1) / 2, (y0 + y1) / 2)),
            "bounds": [point((x0, y0)), point((x1, y1))],
            "rotation": round(math.atan2(y1 - y0, x1 - x0), 6) or 0,
            "closed": blocks_light,
            "freestanding": False,
        }
        for blocks_light, lines in ((True, leaves), (False, bars))
        for (x0, y0), (x1, y1) in lines
    ]
    chasms = chasm_rims(level)
    tall = (list(prop.box.squares()) for prop in level.all(Prop) if prop.tall)
    objects = chasms + [outline for squares in tall for outline in outlines(squares)]
    contents = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": area.width, "y": area.height},
            "pixels_per_grid": pixels,
        },
        "line_of_sight": [list(map(point, run)) for run in runs],
        "objects_line_of_sight": [list(map(point, outline)) for outline in objects],
        "portals": portals,
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": b64encode(picture).decode(),
    }
    if chasms:
        contents[CHASMS] = list(range(len(chasms)))
    lines = fingerprint(moved(at) for run in (*runs, *leaves, *bars) for at in run)
    hung = list({door.id: door for door, _ in doors}.values())
    if squares := Squares.seen_in(shut, area, hung, lines):
        contents[SQUARES] = squares.model_dump(exclude_defaults=True)
    if start := _way_in(dungeon, level, players):
        contents[ENTRANCE] = [start[0] - area.left, start[1] - area.top]
    if (secrets := _secrets(level, curtains, area)).doors or secrets.rooms:
        contents[SECRETS] = secrets.model_dump(exclude_defaults=True)
    return json.dumps(contents).encode()


def _way_in(dungeon: Dungeon, level: Level, players: bool) -> Square | None:
    """The entrance, or else stairs that the players know of."""
    ways = [way.at for way in level.all(Entrance)] + sorted(way.at for way in level.all(Stairs))
    if not players:
        seen = PlayersMap(dungeon).seen[level.id]
        ways = [square for square in ways if square in seen]
    return next(iter(ways), None)


def _secrets(level: Level, curtains: Sequence[Edge], area: Box) -> Secrets:
    """What the format has no place for, and the app needs to keep them secret on opening it."""

    def moved(square: Square) -> Square:
        return square[0] - area.left, square[1] - area.top

    doors = [
        (edge, next((square for square in door.recesses if square in edge.squares), None))
        for door in level.all(Door)
        if door.secret
        for edge in door.edges
    ]
    return Secrets(
        doors=[
            SecretDoor(at=moved(edge[:2]), side=edge.side, recess=recess and moved(recess))
            for edge, recess in (*doors, *((edge, None) for edge in curtains))
        ],
        rooms=[moved(room.at) for room in level.all(Room) if room.hidden],
    )


def _brief(place: float) -> float:
    return round(place) if round(place, 3) % 1 == 0 else round(place, 3)


def _curtains(dungeon: Dungeon, level_id: int) -> Iterator[Edge]:
    """The back of furniture that conceals is a door."""
    for door in compile_board(catalogue(dungeon), dungeon, GroundRules()).door_edges:
        if door.is_prop and dungeon.levels[level_of(door.tiles[0])].id == level_id:
            yield Edge.between(*map(square_at, door.tiles))
