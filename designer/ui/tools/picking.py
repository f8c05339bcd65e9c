"""What is under the pointer."""

import math

from designer.content.props import is_underfoot
from designer.drawing.symbols import event_corner
from designer.drawing.things import LABEL_REACH, OVER_WALLS, UNDER_WALLS
from designer.editing.selection import Selection
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Door, Label, Thing
from designer.ui.canvas import Pointer
from designer.ui.tools.marks import DOOR_DEPTH, frame_of

_BOTTOM_UP = (*UNDER_WALLS, *OVER_WALLS, Door)


def things_under(level: Level, at: Pointer) -> list[Thing]:
    """From the top down. A door is a thin target, so it comes first."""

    def hit(thing: Thing) -> bool:
        if isinstance(thing, Door) and thing.slant:
            start, end = (complex(*corner) for corner in thing.ends)
            along = (complex(at.x, at.y) - start) / (end - start)
            return 0 <= along.real <= 1 and abs(along.imag * (end - start)) < DOOR_DEPTH / 2
        x, y, width, height = frame_of(thing)
        return -width <= 2 * (at.x - x) < width and -height <= 2 * (at.y - y) < height

    def depth(thing: Thing) -> tuple[float, int]:
        """An event lies under all that stands on its squares, but for its flash."""
        if isinstance(thing, Event):
            (x, y), (dx, dy) = thing.box.centre, event_corner(thing.size)
            on_flash = thing.when != "talk" and math.dist((at.x, at.y), (x + dx, y + dy)) < 0.26
            return -1 if on_flash else len(_BOTTOM_UP), -thing.id
        return _BOTTOM_UP[::-1].index(type(thing)) + is_underfoot(thing) / 2, -thing.id

    x, y = at.square
    far = level.things_in(Box(x - LABEL_REACH, y - 1, x + LABEL_REACH + 1, y + 2))
    near = [t for t in level.things_in(Box(x - 1, y - 1, x + 2, y + 2)) if type(t) is not Label]
    near += [thing for thing in far if type(thing) is Label]
    return sorted(filter(hit, near), key=depth)


def pick(level: Level, at: Pointer) -> Selection:
    """The top thing, or else the room or passage."""
    things = things_under(level, at)
    return Selection.of(level, things[0]) if things else Selection.region(level, at.square)
