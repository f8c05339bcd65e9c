"""A true-scale piece for each room and passage, to lay down as the party explores."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from string import ascii_lowercase
from typing import NamedTuple

from designer.content.fonts import Face
from designer.drawing.level_scene import level_scene
from designer.drawing.look import Look
from designer.drawing.scene import Group, Item, Shape, Text, placed, polygons
from designer.geometry.cuts import true_outline
from designer.geometry.pieces import Cutter, Piece, outline, parted
from designer.model.grid import Box, Square, beside, reading_order
from designer.model.level import Level
from designer.model.things import Door
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.packing import RIM, Spot, pack, squares_within
from designer.printing.layout.paper import REACH
from designer.printing.layout.sheets import column_letters, cut_into_sheets
from designer.printing.layout.true_scale import check_ruler, fine_look, instructions, square_points
from designer.printing.layout.typesetting import (
    INK,
    MUTED,
    Style,
    Words,
    bold,
    capitals,
    write,
)
from designer.printing.maps.map_picture import frame_of, pinned
from designer.text import counted

_TITLE = "Room Tiles"
_HEAD = 18
_HANG = 7
"""How far a tile's rim may hang into the margin, which lets seven squares fit across A4."""
_SMALLEST_PLAN = 7
_SECRET = "#DDD9D0"


class Tile(NamedTuple):
    name: str
    level_tag: str
    cutter: Cutter
    piece: Piece
    squares: frozenset[Square]


def lay_out_room_tiles(booklet: Booklet) -> None:
    if advice := booklet.players_map.advice():
        booklet.warn(advice)
    side, left = square_points(booklet), max(REACH, booklet.margin - _HANG)
    top = left + _HEAD
    width, height = (booklet.size[0] - 2 * left) / side, (booklet.bottom + 8 - top) / side
    levels = [level for level in booklet.dungeon.levels if level.floor_count()]
    most = squares_within(width), squares_within(height)
    pieces = [each for level in levels for each in _pieces(booklet, level)]
    # Even parts of a big room look best, but narrow offcuts may fill the gaps and save a sheet.
    ways = [list(_parts(pieces, *most, evenly=evenly)) for evenly in (True, False)]
    packings = (
        (way, pack([tile.squares for tile in way], width, height, booklet.report))
        for way in ways[: 1 + (ways[0] != ways[1])]
    )
    tiles, spots = min(packings, key=lambda packing: max(spot.sheet for spot in packing[1]))
    sheets: list[list[tuple[Tile, Spot]]] = [[] for _ in range(max(s.sheet for s in spots) + 1)]
    for tile, spot in zip(tiles, spots, strict=True):
        sheets[spot.sheet].append((tile, spot))
    note = f"{counted(len(tiles), 'tile')} on {counted(len(sheets), 'sheet')}"
    for level in levels:
        some = [tile for tile in tiles if tile.cutter.level is level]
        _plans(booklet, level, some, note, first=level is levels[0])
    for number, sheet in enumerate(sheets, 1):
        page = booklet.loose_page()
        page.later = partial(_sheet, booklet, sheet, left, top)
        words = f"Sheet {number} of {len(sheets)}"
        page.items += [
            write(_TITLE, left, top - 8, Style(11, 13, "bold")),
            check_ruler(booklet, left + 72, top - 8),
            capitals(words, booklet.size[0] - left, top - 8, align=1),
        ]
        booklet.bookmark(f"Sheet {number}", 1)


def _pieces(booklet: Booklet, level: Level) -> Iterator[Tile]:
    """Secret rooms, passages and levels are numbered last, so that no gap gives one away."""
    seen = booklet.players_map.seen
    levels = sorted(seen, key=lambda level_id: not seen[level_id])
    alone = level.id == levels[0] and sum(map(bool, seen.values())) < 2
    tag = "" if alone else f"L{levels.index(level.id) + 1}"

    def order(piece: Piece) -> tuple[bool, int, Square]:
        first = min(map(reading_order, piece.floor))
        return piece.secret, piece.room.number if piece.room else 0, first

    cutter, rooms, passages = Cutter(level, booklet.players_map), count(1), count(1)
    for piece in sorted(cutter.pieces(), key=order):
        booklet.report()
        name = str(next(rooms)) if piece.room else f"P{next(passages)}"
        yield Tile(name, tag, cutter, piece, piece.cover)


def _parts(pieces: list[Tile], across: int, down: int, *, evenly: bool) -> Iterator[Tile]:
    for whole in pieces:
        cut = parted(whole.squares, across, down, evenly=evenly)
        parts = [part for part in cut if part & whole.piece.floor]
        for index, part in enumerate(parts):
            letter = column_letters(index).lower() if len(parts) > 1 else ""
            yield whole._replace(name=whole.name + letter, squares=part)


def _sheet(booklet: Booklet, sheet: list[tuple[Tile, Spot]], left: float, top: float) -> list[Item]:
    look, items = fine_look(booklet), []
    look = replace(look, theme=look.theme.but(hatch=None))
    for tile, spot in sheet:
        box = Box.around(tile.squares)
        width, height = (box.height, box.width) if spot.turns % 2 else (box.width, box.height)
        centred = pinned(_tile(booklet, tile, look), box.centre, 0, 0, 1)
        at = spot.x + width / 2, spot.y + height / 2
        items.append(placed([centred], at, degrees=90 * spot.turns))
    return [placed(items, (left, top), square_points(booklet))]


def _tile(booklet: Booklet, tile: Tile, look: Look) -> list[Item]:
    """Its name reads upright when north is at the top."""
    edge, theme = polygons(outline(tile.squares, RIM)), look.theme
    level, area = tile.cutter.alone(tile.piece, tile.squares), Box.around(tile.squares).grown(1)
    scene = level_scene(level, area, look, square_points(booklet))
    name = f"Tile {tile.name}" if tile.piece.room else tile.name
    name = f"{tile.level_tag} · {name}" if tile.level_tag else name
    x, y = _label_square(tile, level)
    return [
        Group([scene], clip=edge),
        Shape(edge, None, MUTED, 0.007),
        Text(name, (x + 0.5, y + 0.78), 0.105, MUTED, "bold", theme.floor),
    ]


def _label_square(tile: Tile, level: Level) -> Square:
    """A bare one if it has any, and not one that a slanted or curved wall runs through."""
    things = level.things()
    taken = {s for t in things for s in (t.squares if isinstance(t, Door) else t.box.squares())}
    floor = tile.squares & tile.piece.floor
    if any(map(level.cut, floor)):
        return _middle(floor - taken or floor)
    return min(floor - taken or floor, key=reading_order)


def _middle(squares: frozenset[Square]) -> Square:
    x, y = Box.around(squares).centre
    return min(sorted(squares), key=lambda square: math.dist(square, (x - 0.5, y - 0.5)))


def _core(squares: frozenset[Square]) -> frozenset[Square]:
    """Those furthest from the edge, where a name is clear of the outline."""
    while inner := frozenset(s for s in squares if squares.issuperset(beside(s))):
        squares = inner
    return squares


def _plans(booklet: Booklet, level: Level, tiles: list[Tile], note: str, *, first: bool) -> None:
    """Where each tile goes, on as many pages as keep the names readable."""
    label = booklet.level_label(level, "For the Overfiend")
    booklet.new_page(booklet.masthead(_TITLE, label, note))
    if first:
        booklet.bookmark(_TITLE)
    booklet.bookmark(f"Plan of {booklet.dungeon.level_title(level.id)}", 1)
    words: Words = [
        bold("Keep this plan to yourself. "),
        "Cut the tiles out along the thin lines. Lay each one when the party can see it, with its "
        "name upright and its rim over its neighbour’s, so that the squares meet. ",
        "Shaded tiles are secret: lay them on top once they are found. "
        * any(tile.piece.secret for tile in tiles),
        f"This level’s tiles are marked {tiles[0].level_tag}. " * bool(tiles[0].level_tag),
        "No tile shows a trap, a monster or anything hidden.",
    ]
    instructions(booklet, words)
    whole = Box.around(square for tile in tiles for square in tile.squares).grown(1)
    across, down = (int(side / _SMALLEST_PLAN) for side in (booklet.width, booklet.free - 4))
    areas = [whole]
    if whole.width > across or whole.height > down:
        areas = [sheet.shown for sheet in cut_into_sheets(level, whole, across, down)]
    for area in areas:
        if area is not areas[0]:
            booklet.new_page(booklet.level_head(level, "Plan of the tiles, continued"))
        scale = min(booklet.width / area.width, (booklet.free - 4) / area.height, 24)
        at = booklet.left + (booklet.width - area.width * scale) / 2, booklet.y
        booklet.pages[-1].later = partial(_plan, booklet, tiles, area, at, scale)


def _plan(
    booklet: Booklet, tiles: list[Tile], area: Box, at: tuple[float, float], scale: float
) -> list[Item]:
    items: list[Item] = []
    names: list[Item] = []
    for tile in tiles:
        if Box.around(tile.squares).meets(area):
            floor = tile.squares & tile.piece.floor
            shade = _SECRET if tile.piece.secret else None
            items += _shape(tile, shade, 0.7 / scale)
            (x, y), box = _middle(_core(floor)), Box.around(floor)
            middle = box.centre if len(floor) == box.width * box.height else (x + 0.5, y + 0.5)
            room = tile.piece.room is not None
            roomy = room and min(box.width, box.height) > 2
            size = (min(13, scale * 1.2) if roomy else max(5.5, min(8, scale * 0.5))) / scale
            face: Face = "bold" if room else "regular"
            names.append(Text(tile.name, middle, size, INK, face, shade or "#FFFFFF"))
            if (key := tile.piece.room) and str(key.number) != tile.name.rstrip(ascii_lowercase):
                under = middle[0], middle[1] + size / 2 + 4 / scale
                words = f"room {key.number}"
                names.append(Text(words, under, 6.5 / scale, INK, "italic", shade or "#FFFFFF"))
    return [pinned([Group([*items, *names], clip=frame_of(area))], area[:2], *at, scale)]


def _shape(tile: Tile, shade: str | None, weight: float) -> list[Item]:
    """On the plan. It follows its true outline, and is straight only where a sheet ends."""
    if not any(map(tile.cutter.level.cut, tile.piece.floor)):
        return [Shape(polygons(outline(tile.squares & tile.piece.floor, 0)), shade, INK, weight)]
    curve = polygons(true_outline(tile.cutter.level, tile.piece.floor))
    return [
        Group([Shape(curve, shade, INK, weight)], clip=polygons(outline(tile.squares, weight / 2))),
        Group([Shape(polygons(outline(tile.squares, 0)), None, INK, weight)], clip=curve),
    ]
