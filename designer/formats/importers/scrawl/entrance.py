"""Guessing where a Dungeon Scrawl map is entered."""

from collections.abc import Set

from designer.formats.importers.common import Remarks
from designer.formats.importers.rooms import whole_square_near
from designer.geometry.regions import all_regions
from designer.model.grid import COMPASS, STEPS, Box, Square, beside, reading_order
from designer.model.level import Level
from designer.model.things import Door, Entrance, Stairs
from designer.text import counted


def with_entrance(level: Level, thing_id: int, remarks: Remarks) -> Level:
    """In its largest part: on stairs that come down out of the rock, inside an outer door, or
    else at its narrowest end near the border."""
    parts = all_regions(level.changed(remove=level.all(Door)))
    main: set[Square] = max(map(set, parts), key=len)
    left, top, right, bottom = Box.around(main)

    def depth(square: Square) -> tuple[int, int, Square]:
        x, y = square
        inside = min(x - left, y - top, right - 1 - x, bottom - 1 - y)
        return len(main.intersection(beside(square))) > 1, inside, reading_order(square)

    heads = {square: stairs for stairs in level.all(Stairs) for square in _head(stairs, main)}
    outer = (door for door in level.all(Door) if not all(map(level.is_floor, door.edge.squares)))
    at = min(heads or main & {s for door in outer for s in door.squares} or main, key=depth)
    if stairs := heads.get(at):
        dx, dy = STEPS[stairs.facing]
        level = level.changed(put=[stairs.but(way="up", use="exit", facing=COMPASS[-dx, -dy])])
    else:
        at = whole_square_near(level, at)
    remarks.add("The format has no entrance, so one was guessed", at)
    if cut_off := set(level.floor()) - main:
        remarks.add(f"Not joined to the entrance: {counted(len(cut_off), 'square')}", min(cut_off))
    return level.changed(put=[Entrance(id=thing_id, at=at)])


def _head(stairs: Stairs, floor: Set[Square]) -> list[Square]:
    """The squares of its widest step, if no floor lies beyond any."""
    (dx, dy), box = STEPS[stairs.facing], stairs.box
    beyond = {(x, y): (x - dx, y - dy) for x, y in box.squares() if not box.holds((x - dx, y - dy))}
    return (
        [square for square in beyond if square in floor]
        if floor.isdisjoint(beyond.values())
        else []
    )
