"""Exporting a level: the kinds of map, and SVG."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from designer.content.saving import write_atomically
from designer.drawing.backdrop import unwalled
from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.png import MAX_WEBP_SIDE, largest_square, level_compressed, level_png
from designer.drawing.svg_painter import svg_bytes
from designer.formats.exporters.foundry.scene import FEWEST_PIXELS, most_scene_pixels, write_scene
from designer.formats.exporters.players_copy import with_backdrop_cut
from designer.formats.exporters.vtt_export import level_vtt
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level

ROSTER_SUFFIX = ".csv"
TABLETOP_SUFFIX = ".dd2vtt"
"""Everybody at a tabletop sees its picture, so it is the players' unless asked otherwise."""
FOUNDRY_SUFFIX = ".json"
_LARGEST_SVG_SQUARE = 1000


class MapKind(NamedTuple):
    write: Callable[[Path, Dungeon, int, int, bool, bool], None]
    """Takes a level's id, the pixels a square, whether to draw walls over a backdrop, and whether
    the dungeon is the players' copy."""
    usual_pixels: int
    most_pixels: Callable[[Level], int] = largest_square
    fewest_pixels: int = 1

    def pixels_for(self, level: Level) -> int:
        return max(self.fewest_pixels, min(self.usual_pixels, self.most_pixels(level)))


def level_svg(
    dungeon: Dungeon, level_id: int, pixels: int, walls: bool = True, players: bool = False
) -> bytes:
    """It carries no mark of whom it is for, since the app cannot open it again."""
    if not 1 <= pixels <= _LARGEST_SVG_SQUARE:
        most = _LARGEST_SVG_SQUARE
        raise Refusal(f"a drawing can have 1 to {most} pixels a square, not {pixels}.")
    area = map_area(dungeon.level(level_id))
    dungeon = with_backdrop_cut(dungeon, dungeon.level(level_id))
    level, look = dungeon.level(level_id), Look.of(dungeon)
    # It can be enlarged without end, so even a small one has all the detail.
    scene = level_scene(level if walls else unwalled(level), area, look, max(pixels, 50))
    return svg_bytes([scene], area, pixels, look.theme.paper, dungeon.shown_title)


def _one_file(draw: Callable[[Dungeon, int, int, bool, bool], bytes]) -> Callable[..., None]:
    return lambda path, *choices: write_atomically(path, draw(*choices))


MAP_KINDS = {
    ".png": MapKind(_one_file(level_png), 50),
    ".jpg": MapKind(_one_file(partial(level_compressed, "JPEG")), 50),
    ".webp": MapKind(
        _one_file(partial(level_compressed, "WebP")),
        50,
        partial(largest_square, longest_side=MAX_WEBP_SIDE),
    ),
    ".svg": MapKind(_one_file(level_svg), 50, lambda _: _LARGEST_SVG_SQUARE),
    TABLETOP_SUFFIX: MapKind(_one_file(level_vtt), 100),
    FOUNDRY_SUFFIX: MapKind(write_scene, 100, most_scene_pixels, FEWEST_PIXELS),
}


def name_warning(path: Path) -> str:
    if path.suffix.lower() == TABLETOP_SUFFIX and "." in path.stem:
        return "Foundry cuts a map’s name at its first dot, so a name with no other dot is safer."
    return ""
