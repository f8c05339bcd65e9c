"""A whole level as a picture file."""

from designer.drawing.backdrop import unwalled
from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.model.backdrop import OVERFIEND_ONLY
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level

MAX_SIDE = 30_000
MAX_PIXELS = 200_000_000


def largest_square(level: Level) -> int:
    """The most pixels a square at which the level makes a picture of a sane size."""
    area = map_area(level)
    by_side = MAX_SIDE // max(area.width, area.height)
    return min(by_side, int((MAX_PIXELS / (area.width * area.height)) ** 0.5), 1000)


def level_png(
    dungeon: Dungeon, level_id: int, pixels: int, walls: bool = True, players: bool = False
) -> bytes:
    """`pixels` is the side of a square. `walls` is whether to draw them over a backdrop.

    Unless `players` says that this is their copy of the dungeon, the picture is marked as secret.
    """
    level, look = dungeon.level(level_id), Look.of(dungeon)
    area, most = map_area(level), largest_square(level)
    if not 1 <= pixels <= most:
        raise Refusal(f"this level can be drawn at 1 to {most} pixels a square, not {pixels}.")

    from designer.drawing import qt_painter

    qt_painter.load_serif()
    scene = level_scene(level if walls else unwalled(level), area, look, pixels)
    image = qt_painter.render([scene], area, pixels, look.theme.paper)
    if not players:
        image.setText("Comment", OVERFIEND_ONLY)
    return qt_painter.png_bytes(image)
