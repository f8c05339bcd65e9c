"""What the tools draw over the map: selections, cursors and previews."""

from collections.abc import Callable, Collection, Iterable

from designer.drawing.icons import icon_path
from designer.drawing.scene import Item, Path, Shape, faded, lines, placed, polygons, rectangle
from designer.drawing.things import label_width
from designer.editing.selection import Selection
from designer.geometry.cuts import true_outline
from designer.geometry.outlines import rings_around
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.things import Door, Label, Room, Thing

ACCENT = "#D68F0E"
REFUSED = "#C63D2F"
DOOR_DEPTH = 0.56
_MOST_TRACED = 10_000
"""More squares than this get a plain box around them."""


def outline(squares: Collection[Square]) -> Path:
    if len(squares) > _MOST_TRACED:
        return box_path(Box.around(squares))
    return polygons(rings_around(squares))


def floor_outline(level: Level, squares: Collection[Square]) -> Path:
    """Along its slanted and curved walls, where it has any."""
    if 0 < len(squares) <= _MOST_TRACED // 4 and any(map(level.cut, squares)):
        return polygons(true_outline(level, squares))
    return outline(squares)


def box_path(box: Box) -> Path:
    return rectangle(*box.centre, box.width, box.height)


def tinted(path: Path, pixels: float, colour: str = ACCENT, strength: float = 0.16) -> Shape:
    """`pixels` is the size of a square on screen, so that the line stays thin at any zoom."""
    return Shape(path, faded(colour, strength), colour, 2 / pixels)


def edge_marks(edges: Iterable[Edge], colour: str = ACCENT) -> Shape:
    return Shape(lines(edge.ends for edge in edges), None, colour, 0.2, "round")


def frame_of(thing: Thing) -> tuple[float, float, float, float]:
    """The middle, width and height of what counts as the thing for pointing at it."""
    if isinstance(thing, Door):
        (x0, y0), (x1, y1) = thing.ends
        return (*thing.middle, max(abs(x1 - x0), DOOR_DEPTH), max(abs(y1 - y0), DOOR_DEPTH))
    width = label_width(thing) * 0.8 + 0.3 if isinstance(thing, Label) else thing.box.width
    return (*thing.box.centre, max(1, width), thing.box.height)


def frame_path(thing: Thing) -> Path:
    """Its frame, which is turned to lie along a slanted door."""
    if not (isinstance(thing, Door) and thing.slant):
        return rectangle(*frame_of(thing))
    start, end = (complex(*at) for at in thing.ends)
    out = (end - start) / abs(end - start) * DOOR_DEPTH * 0.5j
    return polygons(
        [[(at.real, at.imag) for at in (start - out, end - out, end + out, start + out)]]
    )


def selection(chosen: Selection, level: Level, pixels: float) -> list[Item]:
    floor: list[Item] = [tinted(floor_outline(level, chosen.squares), pixels, strength=0.1)]
    things = [thing for thing in chosen.things(level) if not isinstance(thing, Room)]
    frames = [contour for thing in things for contour in frame_path(thing).contours]
    return [*floor, tinted(Path(frames), pixels)]


def drawn(icon: str) -> Callable[[], list[Item]]:
    """An icon as a palette row's symbol."""
    return lambda: [placed([Shape(icon_path(f"mdi6.{icon}"), fill="#23201C")], (0, 0), 0.72)]
