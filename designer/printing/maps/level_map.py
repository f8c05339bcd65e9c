"""A level's map and its legend: on one page if it can be read so, or else on several sheets."""

import math
from dataclasses import replace
from typing import NamedTuple

from designer.drawing.legend import legend
from designer.drawing.level_scene import map_area
from designer.drawing.scene import Item, Shape, lines, placed
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Room
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import GUTTER, Block, Columns, column_width
from designer.printing.layout.sheets import Sheet, cut_into_sheets, name_tag
from designer.printing.layout.typesetting import (
    ASIDE,
    FAINT,
    Strip,
    capitals,
    height_of,
    stacked,
    write,
)
from designer.printing.maps.map_legend import (
    LEGEND_WIDTH,
    bearings_below,
    bearings_beside,
    sign_strips,
)
from designer.printing.maps.map_picture import LARGEST, READABLE, extent, frame_of, picture, pinned

# Sizes of a square, in points.
_ON_SHEETS = 11
_COMFORTABLE = 13
_LARGEST_HANDOUT = 54

_WORTH_TURNING = 1.05
_LEGEND_COLUMNS = 4
_SIDE = LEGEND_WIDTH + 16
_EDGE = 13
"""Room around a sheet for naming its neighbours."""


class _Fit(NamedTuple):
    scale: float
    """The most points a square that the page has room for."""
    signs: list[Strip]
    beside: bool
    """Whether the legend is beside the map, and not below it."""
    depth: float
    """Of the legend."""


def lay_out_map(booklet: Booklet, level: Level) -> None:
    """The Overfiend's leaves room for the key to begin under it."""
    booklet.open_level(level, "Overfiend’s map")
    beside, below = _fits(booklet, level, booklet.free)
    down = extent(booklet, level)[1]
    # A legend much taller than the map would leave it adrift in white paper.
    tall = beside.depth > max(down * beside.scale * 1.2, booklet.free * 0.6)
    adrift = tall and below.scale >= beside.scale
    fit = beside if not adrift and beside.scale >= min(below.scale, READABLE + 1) else below
    share = booklet.free * (0.56 if "key" in booklet.parts else 1)
    _draw(booklet, level, fit, min(max(_COMFORTABLE, share / down), LARGEST))


def lay_out_handout(booklet: Booklet, level: Level, subject: str) -> None:
    """With its page to itself, so as large as it will go, even if the paper must be turned."""

    def best(view: Booklet) -> _Fit:
        free = view.free_under(view.level_masthead(level, subject))
        return max(_fits(view, level, free), key=lambda fit: fit.scale)

    turned = booklet.sideways()
    fit, wide = best(booklet), best(turned)
    if min(wide.scale, _LARGEST_HANDOUT) >= max(fit.scale * _WORTH_TURNING, READABLE):
        booklet, fit = turned, wide
    booklet.open_level(level, subject)
    _draw(booklet, level, fit, _LARGEST_HANDOUT, booklet.free - fit.depth * (not fit.beside))


def _fits(booklet: Booklet, level: Level, free: float) -> tuple[_Fit, _Fit]:
    """With the legend beside the map, and with it below."""
    used, (across, down) = legend(level, booklet.look), extent(booklet, level)
    signs = sign_strips(used, LEGEND_WIDTH)
    wide_signs = sign_strips(used, column_width(booklet, _LEGEND_COLUMNS) + GUTTER / 2)
    side = 14 + height_of(signs) + 80
    below = min(50 + height_of(wide_signs) / _LEGEND_COLUMNS + 26, free * 0.45)
    with_side = min((booklet.width - _SIDE) / across, free / down) if side <= free else 0
    with_below = min(booklet.width / across, (free - below) / down)
    return _Fit(with_side, signs, True, side), _Fit(with_below, wide_signs, False, below)


def _draw(booklet: Booklet, level: Level, fit: _Fit, largest: float, height: float = 0) -> None:
    """`height` is the least that the map is centred in."""
    booklet.bookmark("Map", 1)
    area, (across, down) = map_area(level), extent(booklet, level)
    scale, sheets = min(fit.scale, largest), []
    if scale < READABLE:
        # The outlines of the sheets run to the very edge of the area.
        scale *= min(across / area.width, down / area.height)
        down, sheets = area.height, _sheets(booklet, level, area)
    bare = level.changed(remove=level.all(Room))
    items = [
        picture(booklet, level, bare, area, scale),
        *_sheet_index(booklet, sheets, area, scale),
    ]
    width = booklet.width - _SIDE * fit.beside
    height = max(height, down * scale, fit.depth * fit.beside)
    booklet.put(Strip(height, [pinned(items, area.centre, width / 2, height / 2, scale)]))
    if fit.beside:
        _legend_beside(booklet, fit.signs, scale, height)
    else:
        _legend_below(booklet, level, fit.signs, scale)
    for sheet in sheets:
        _sheet_page(booklet, level, bare, sheet)


def _legend_beside(booklet: Booklet, signs: list[Strip], scale: float, height: float) -> None:
    x, top = booklet.right - LEGEND_WIDTH, booklet.y - height
    bearings = bearings_beside(booklet, scale)
    booklet.draw(
        Shape(lines([[(x - 9, top), (x - 9, booklet.y)]]), None, FAINT, 0.5),
        capitals("Legend" if signs else "", x, top + 7),
        stacked(signs).at(x, top + 16),
        capitals("Scale", x, booklet.y - bearings.height - 5),
        bearings.at(x, booklet.y - bearings.height),
    )


def _legend_below(booklet: Booklet, level: Level, signs: list[Strip], scale: float) -> None:
    booklet.y += 4
    booklet.put(bearings_below(booklet, scale))
    columns = Columns(booklet, _LEGEND_COLUMNS, booklet.level_head(level, "Legend"))
    columns.pour([Block([sign]) for sign in signs], Strip(18, [capitals("Legend", 0, 10)]))


def _sheet_frame(booklet: Booklet) -> tuple[float, float]:
    """The points that a sheet has for its map, inside its head, its scale and its labels."""
    return booklet.width - 2 * _EDGE, booklet.bottom - 95 - 2 * _EDGE


def _sheets(booklet: Booklet, level: Level, area: Box) -> list[Sheet]:
    across, down = (math.floor(side / _ON_SHEETS) for side in _sheet_frame(booklet))
    sheets = cut_into_sheets(level, area, across, down)
    for sheet in sheets:
        rooms = (thing for thing in level.things_in(sheet.own) if isinstance(thing, Room))
        booklet.sheets.update({room.id: sheet.name for room in rooms if sheet.own.holds(room.at)})
    return sheets


def _sheet_index(booklet: Booklet, sheets: list[Sheet], area: Box, scale: float) -> list[Item]:
    """Drawn over the overview, in squares."""
    theme = booklet.look.theme
    colour, dash = theme.caption or theme.ink, (4 / scale, 2 / scale)
    items: list[Item] = [
        Shape(frame_of(s.own.cropped(area)), None, colour, 0.6 / scale, dash=dash) for s in sheets
    ]
    for sheet in sheets:
        items += name_tag(sheet.name, sheet.own, scale)
    return items


def _sheet_page(booklet: Booklet, level: Level, bare: Level, sheet: Sheet) -> None:
    booklet.new_page(booklet.level_head(level, f"Map sheet {sheet.name}"))
    booklet.bookmark(f"Sheet {sheet.name}", 2)
    area, (across, down) = sheet.shown, _sheet_frame(booklet)
    scale = min(across / area.width, down / area.height, LARGEST)
    half_width, half_height = area.width * scale / 2, area.height * scale / 2
    x, y = booklet.width / 2, _EDGE + half_height
    border = Shape(frame_of(area), None, FAINT, 0.5 / scale)
    items = [pinned([picture(booklet, level, bare, area, scale), border], area.centre, x, y, scale)]
    sides = {
        "north": ((x, y - half_height - 7), 0),
        "east": ((x + half_width + 7, y), 90),
        "south": ((x, y + half_height + 7), 0),
        "west": ((x - half_width - 7, y), -90),
    }
    for direction, name in sheet.neighbours.items():
        at, turn = sides[direction]
        label = write(f"Joins sheet {name}", 0, 2.6, replace(ASIDE, size=8), 0.5)
        items.append(placed([label], at, degrees=turn))
    booklet.put(Strip(2 * y, items))
    booklet.put(bearings_below(booklet, scale))
    # Sheets are laid out side by side on the table, so no key goes under one.
    booklet.y = booklet.bottom
