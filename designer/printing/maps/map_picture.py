"""A level drawn small on a page, with numbers and tokens that can still be read."""

from dataclasses import replace

from designer.drawing.events.lines import event_lines
from designer.drawing.ground import DETAILED_FROM
from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.scene import Group, Item, Path, Shape, Text, placed, rectangle, rounded
from designer.drawing.symbols import hidden_symbol
from designer.drawing.tokens import token_symbol
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Monster, Room
from designer.printing.layout.booklet import Booklet
from designer.printing.maps.room_numbers import number_sign

# Sizes of a square, in points.
READABLE = 9
LARGEST = 28
_SMALLEST_NUMBER = 15
"""Room numbers are drawn as if a square were at least this big."""
_SMALLEST_BADGE = 16
"""Any smaller, a token's own number would be too fine to read."""


def frame_of(box: Box) -> Path:
    return rectangle(*box.centre, box.width, box.height)


def pinned(
    items: list[Item], square: tuple[float, float], x: float, y: float, scale: float
) -> Group:
    """A scene in squares, with that point of it at x, y."""
    return placed(items, (x - square[0] * scale, y - square[1] * scale), scale)


def extent(booklet: Booklet, level: Level) -> tuple[float, float]:
    """The squares across and down that its map needs."""
    area = map_area(level)
    if not booklet.look.theme.tinted_paper_prints and area == (level.bounds() or area).grown(2):
        # Hatching reaches only a square or so, and on white nothing shows where it ends.
        return area.width - 1.6, area.height - 1.6
    return area.width, area.height


def picture(
    booklet: Booklet, level: Level, bare: Level, area: Box, scale: float, detailed: float = READABLE
) -> Group:
    """`bare` is the level without its room numbers, which go on top at a size that can be read."""
    look = booklet.look
    # An overview has no use for detail that is too fine to print.
    pixels = max(scale, DETAILED_FROM) if scale >= detailed else min(scale, DETAILED_FROM - 1)
    small = detailed <= scale < _SMALLEST_BADGE
    items: list[Item] = [level_scene(bare, area, replace(look, monsters=not small), pixels)]
    if scale >= detailed:
        items += event_lines(booklet.dungeon, level.id, look.theme)
    if small:
        things = level.things_in(area)
        items += [_small_token(look, t, scale) for t in things if isinstance(t, Monster)]
    if look.theme.tinted_paper_prints:
        items.insert(0, Shape(frame_of(area), look.theme.paper))
    if scale >= 3.5:
        grown = max(1, (_SMALLEST_NUMBER if scale >= READABLE else 12) / scale)
        for room in level.things_in(area):
            if isinstance(room, Room):
                sign = number_sign(room.number, look.theme)
                sign += hidden_symbol((1, 1), look.theme) if room.hidden else []
                items.append(placed(sign, room.box.centre, grown))
    return Group(items, clip=frame_of(area))


def _small_token(look: Look, monster: Monster, scale: float) -> Group:
    """With its number kept big enough to match against the roster."""
    theme, token = look.theme, look.token(monster)
    items = token_symbol(replace(token, number=0), theme)
    if token.number:
        digits, size = str(token.number), 5.4 / scale
        x, y = (side / 2 - (0.25 if side > 1 else 0.03) for side in token.size)
        plate = rounded(x, y, size * (0.6 + 0.5 * len(digits)), size * 1.1, size * 0.55)
        items.append(Shape(plate, theme.floor, token.colour(theme), 0.3 / scale))
        items.append(Text(digits, (x, y), size, token.colour(theme), "bold"))
    return placed(items, monster.box.centre)
