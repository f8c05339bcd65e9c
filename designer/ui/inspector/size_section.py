"""The fields that resize a room or a door."""

from typing import Any

from designer.editing import edges
from designer.editing.reshaping import slanted_doors
from designer.editing.reshaping.rooms import resize_room
from designer.editing.reshaping.shapes import Shape, bounds_of, is_one_room
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.limits import MAX_ROOM_SIDE
from designer.model.things import Door, Thing
from designer.ui.desk import Desk
from designer.ui.inspector.slots import Slot


def size_slots(desk: Desk, things: list[Thing]) -> list[Slot]:
    """For one room or one door. Other things have a size among their own fields."""
    if is_one_room(desk.level, desk.selection):
        return [_room_size(desk)]
    if len(things) == 1 and isinstance(door := things[0], Door):
        return [(_slanted_width if door.slant else _door_width)(desk, door)]
    return []


def _room_size(desk: Desk) -> Slot:
    level, squares = desk.level, desk.selection.squares
    box = bounds_of(level, squares)

    def enter(size: tuple[Any, Any]) -> None:
        shape = Shape(level, squares)
        wanted = Box.at(shape.box[:2], (_whole(size[0], 2), _whole(size[1], 2)))
        if wanted != shape.box:
            plan = shape.fitted(wanted)
            desk.commit("Resize room", lambda dungeon: resize_room(dungeon, level.id, plan))

    about = "It grows and shrinks to the east and south, and its corridors follow"
    return Slot("size", "Squares", "size", (box.width, box.height), enter, about)


def _door_width(desk: Desk, door: Door) -> Slot:
    def enter(width: Any) -> None:
        """It widens to the east or south, or else the other way."""
        level_id, spare = desk.level.id, _whole(width, 1) - door.width
        (x, y), (dx, dy) = door.at, (1, 0) if door.side == "north" else (0, 1)
        runs = [
            door.but(at=(x - dx * back, y - dy * back), width=width, recess=None).edges
            for back in range(max(0, spare) + 1)
        ]
        is_floor = desk.level.is_floor
        run = max(runs, key=lambda run: sum(is_floor(s) for edge in run for s in edge.squares))
        desk.commit("Resize", lambda dungeon: edges.set_span(dungeon, level_id, door, run))

    return Slot("width", "Width", "number", door.width, enter, "In squares")


def _slanted_width(desk: Desk, door: Door) -> Slot:
    def enter(width: Any) -> None:
        level_id, wanted = desk.level.id, _whole(width, 1)
        desk.commit("Resize", lambda d: slanted_doors.set_width(d, level_id, door, wanted))

    return Slot("width", "Width", "number", slanted_doors.width_of(door), enter, "In squares")


def _whole(side: Any, least: int) -> int:
    if not isinstance(side, int) or not least <= side <= MAX_ROOM_SIDE:
        raise Refusal(f"Type a whole number from {least} to {MAX_ROOM_SIDE}.")
    return side
