"""A true-scale piece for each room and passage, to lay down as the party explores."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, groupby
from string import ascii_lowercase
from typing import NamedTuple

from designer.content.fonts import Face
from designer.drawing.level_scene import level_scene
from designer.drawing.look import Look
from designer.drawing.scene import Group, Item, Shape, Text, placed, polygons
from designer.geometry.cuts import true_outline
from designer.geometry.pieces import Cutter, Piece, joined, outline, parted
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
_RECUTS = 5
_WORTH_CUTTING = 10
"""In squares."""
_CUTS_A_SHEET = 4
"""How many more tiles are worth having to save a sheet."""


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
    pieces = [each for level in booklet.dungeon.levels for each in _pieces(booklet, level)]
    if not pieces:
        booklet.warn("The room tiles were left out, since what was chosen has no floor.")
        return
    levels = list({tile.cutter.level.id: tile.cutter.level for tile in pieces}.values())
    tiles, spots = _packed(booklet, pieces, width, height)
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
    seen, chosen = booklet.players_map.seen, booklet.selection.floor(level)
    if not chosen:
        return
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
        if not chosen.isdisjoint(piece.floor):
            yield Tile(name, tag, cutter, piece, piece.cover)


def _packed(
    booklet: Booklet, pieces: list[Tile], width: float, height: float
) -> tuple[list[Tile], list[Spot]]:
    """Even parts of a big room look best, but offcuts may fill the gaps and save a sheet."""

    def packing(tiles: list[Tile]) -> tuple[list[Tile], list[Spot]]:
        return tiles, pack([tile.squares for tile in tiles], width, height, booklet.report)

    def cost(packed: tuple[list[Tile], list[Spot]]) -> float:
        return max(spot.sheet for spot in packed[1]) + len(packed[0]) / _CUTS_A_SHEET

    most = squares_within(width), squares_within(height)
    ways = [
        [part for whole in pieces for part in _parts(whole, *most, evenly=evenly)]
        for evenly in (True, False)
    ]
    tries = [min(map(packing, ways[: 1 + (ways[0] != ways[1])]), key=cost)]
    while len(tries) <= _RECUTS and (finer := _recut(*tries[-1])) != tries[-1][0]:
        tries.append(packing(finer))
    tiles, spots = min(tries, key=cost)
    return list(_lettered(tiles)), spots


def _parts(tile: Tile, across: int, down: int, *, evenly: bool = True) -> list[Tile]:
    cut = parted(tile.squares, across, down, evenly=evenly)
    return [tile._replace(squares=part) for part in cut if part & tile.piece.floor]


def _recut(tiles: list[Tile], spots: list[Spot]) -> list[Tile]:
    """With the tiles of the emptiest sheets halved. A room that fits a sheet stays whole."""
    filled, loose = Counter[int](), set()
    for index, (tile, spot) in enumerate(zip(tiles, spots, strict=True)):
        filled[spot.sheet] += len(tile.squares)
        whole_room = tile.piece.room and tile.squares == tile.piece.cover
        if not whole_room and len(tile.squares) >= _WORTH_CUTTING:
            loose.add(index)
    sheets = sorted({spots[index].sheet for index in loose}, key=lambda n: (filled[n], n))
    emptiest = set(sheets[: math.ceil(len(filled) / 10)])
    finer = []
    for index, (tile, spot) in enumerate(zip(tiles, spots, strict=True)):
        halve = index in loose and spot.sheet in emptiest
        finer += _halves(tile) if halve else [tile]
    return finer


def _halves(tile: Tile) -> list[Tile]:
    box = Box.around(tile.squares)
    axis = box.height > box.width
    first = frozenset(at for at in tile.squares if at[axis] < int(box.centre[axis]))
    parts = *joined(first), *joined(tile.squares - first)
    return [tile._replace(squares=part) for part in parts if part & tile.piece.floor]


def _lettered(tiles: list[Tile]) -> Iterator[Tile]:
    for _, group in groupby(tiles, key=lambda tile: id(tile.piece)):
        parts = list(group)
        for index, part in enumerate(parts):
            letter = column_letters(index).lower() if len(parts) > 1 else ""
            yield part._replace(name=part.name + letter)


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
