"""Doors, stairs and the way in, which donjon's two formats have in common."""

from collections.abc import Iterable, Iterator, Sequence, Set

from designer.formats.importers.common import Remarks
from designer.formats.importers.rooms import clumps
from designer.model.grid import COMPASS, Box, Edge, Square, beside, reading_order
from designer.model.things import Door, Stairs
from designer.text import counted


def door_on(
    at: Square,
    choices: Iterable[Square],
    floor: Set[Square],
    hung: set[Edge],
    ids: Iterator[int],
    remarks: Remarks,
) -> Door | None:
    """On the edge towards the first of these neighbours that will do, which joins `hung`."""
    edges = (Edge.between(at, near) for near in choices if near in floor)
    edge = next((edge for edge in edges if edge not in hung), None)
    if edge is None:
        remarks.add("A door with no free edge to stand on was left out", at)
        return None
    hung.add(edge)
    north, east, south, west = beside(at)
    in_a_wall = floor.isdisjoint((east, west) if edge.side == "north" else (north, south))
    return Door(id=next(ids), at=(edge.x, edge.y), side=edge.side, recess=at if in_a_wall else None)


def stairs_at(
    at: Square,
    up: bool,
    floor: Set[Square],
    ids: Iterator[int],
    remarks: Remarks,
    towards: Square | None = None,
) -> Stairs:
    """They end a passage, so unless told otherwise they lead away from the floor beside them."""
    x, y = at
    behind = next((near for near in beside(at) if near in floor), (x, y - 1))
    step = (towards[0] - x, towards[1] - y) if towards else (x - behind[0], y - behind[1])
    if up:
        return Stairs(id=next(ids), at=at, way="up", facing=COMPASS[step], use="exit")
    remarks.add("The stairs down are scenery, as the file has no lower level", at)
    return Stairs(id=next(ids), at=at, facing=COMPASS[step], use="scenery")


def way_in(floor: Set[Square], stairs: Sequence[Stairs], remarks: Remarks) -> Square:
    """In the largest part of the map: its stairs up, or else its narrowest end at the border."""
    main = max(clumps(floor), key=lambda clump: (len(clump), min(clump)))
    at = next((s.at for s in stairs if s.way == "up" and s.at in main), None)
    if at is None:
        left, top, right, bottom = Box.around(floor)

        def depth(square: Square) -> tuple[int, int, Square]:
            x, y = square
            inside = min(x - left, y - top, right - 1 - x, bottom - 1 - y)
            return inside, len(main.intersection(beside(square))), reading_order(square)

        at = min(main, key=depth)
        remarks.add("No stairs lead up and out, so the entrance was guessed", at)
    if cut_off := len(floor) - len(main):
        remarks.add(f"Not joined to the entrance: {counted(cut_off, 'square')}", min(floor - main))
    return at
