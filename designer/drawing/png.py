"""A whole level as a picture file: a PNG, a JPEG or a WebP."""

from collections.abc import Iterable
from io import BytesIO
from typing import TYPE_CHECKING, Literal

from designer.drawing.backdrop import unwalled
from designer.drawing.level_scene import level_scene, map_area
from designer.drawing.look import Look
from designer.drawing.scene import Item
from designer.model.backdrop import OVERFIEND_ONLY
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level

if TYPE_CHECKING:
    from designer.drawing.qt_painter import Bitmap

MAX_SIDE = 30_000
MAX_WEBP_SIDE = 16_383
MAX_PIXELS = 200_000_000
_QUALITY = 90


def largest_square(level: Level, longest_side: int = MAX_SIDE) -> int:
    """The most pixels a square at which the level makes a picture of a sane size."""
    area = map_area(level)
    by_side = longest_side // max(area.width, area.height)
    return min(by_side, int((MAX_PIXELS / (area.width * area.height)) ** 0.5), 1000)


def level_png(
    dungeon: Dungeon,
    level_id: int,
    pixels: int,
    walls: bool = True,
    players: bool = False,
    over: Iterable[Item] = (),
) -> bytes:
    """`pixels` is the side of a square. `walls` is whether to draw them over a backdrop.

    Unless `players` says that this is their copy of the dungeon, the picture is marked as secret.
    `over` is drawn on top.
    """
    from designer.drawing import qt_painter

    image = _level_image(dungeon, level_id, pixels, walls, over)
    if not players:
        image.setText("Comment", OVERFIEND_ONLY)
    return qt_painter.png_bytes(image)


def level_compressed(
    kind: Literal["JPEG", "WebP"],
    dungeon: Dungeon,
    level_id: int,
    pixels: int,
    walls: bool = True,
    players: bool = False,
) -> bytes:
    """As `level_png`. The mark is its Exif description, and a JPEG's comment too."""
    from PIL import ExifTags, Image

    most = largest_square(dungeon.level(level_id), MAX_WEBP_SIDE)
    if kind == "WebP" and pixels > most and most < largest_square(dungeon.level(level_id)):
        raise Refusal(
            f"a WebP can be at most {MAX_WEBP_SIDE:,} pixels a side, which for this level is "
            f"{most} pixels a square, not {pixels}. Use fewer, or a PNG or JPEG."
        )
    image, exif, file = _level_image(dungeon, level_id, pixels, walls), Image.Exif(), BytesIO()
    size = image.width(), image.height()
    picture = Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")
    del image
    exif[ExifTags.Base.ImageDescription] = OVERFIEND_ONLY
    marks = {} if players else {"exif": exif.tobytes(), "comment": OVERFIEND_ONLY}
    try:
        picture.save(file, kind, quality=_QUALITY, subsampling=0, **marks)
    except (OSError, ValueError, MemoryError):
        raise Refusal(
            f"the picture is too large for a {kind}. Use fewer pixels, or a PNG."
        ) from None
    return file.getvalue()


def _level_image(
    dungeon: Dungeon, level_id: int, pixels: int, walls: bool, over: Iterable[Item] = ()
) -> "Bitmap":
    level, look = dungeon.level(level_id), Look.of(dungeon)
    area, most = map_area(level), largest_square(level)
    if not 1 <= pixels <= most:
        raise Refusal(f"this level can be drawn at 1 to {most} pixels a square, not {pixels}.")

    from designer.drawing import qt_painter

    qt_painter.load_serif()
    scene = level_scene(level if walls else unwalled(level), area, look, pixels)
    return qt_painter.render([scene, *over], area, pixels, look.theme.paper)
