"""A level cut into pieces to lay on the table, one for each room and passage.

A piece is drawn from a level of its own, which has only its floor and a glimpse through each open
way out. All but the secret ones are cut from the players' map, so they show no secret beside them.
"""

import math
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass

import shapely

from designer.geometry.cuts import squares_covered
from designer.geometry.known import PlayersMap, glimpses, known_level
from designer.geometry.outlines import Ring, rings_of
from designer.geometry.regions import all_regions
from designer.model.grid import Box, Square, flood, reading_order
from designer.model.level import Level
from designer.model.things import Door, Label, Prop, Room


@dataclass(frozen=True)
class Piece:
    floor: frozenset[Square]
    cover: frozenset[Square]
    """With the squares that a slanted or curved wall runs through."""
    room: Room | None
    secret: bool
    """The players' map lacks it."""


class Cutter:
    def __init__(self, level: Level, players: PlayersMap) -> None:
        self.level, self._seen = level, players.seen[level.id]
        self._known = players.dungeon.level(level.id) if self._seen else level
        self._whole = level.but(backdrop=self._known.backdrop)
        self._recesses = {s: d.id for d in level.all(Door) if d.secret for s in d.recesses}
        self._curtains = {p.id for p in level.all(Prop) if p.conceals and not p.hidden}
        self._pins = {room.at: room for room in level.all(Room)}

    def pieces(self) -> Iterator[Piece]:
        """A secret door's way through a thick wall is a piece of its own."""
        for region in all_regions(self.level):
            squares = set(region)
            recesses = squares.intersection(self._recesses)
            plain = squares - recesses
            groups = [*joined(plain & self._seen), *joined(plain - self._seen)]
            for door in dict.fromkeys(self._recesses[s] for s in sorted(recesses)):
                groups.append(frozenset(s for s in recesses if self._recesses[s] == door))
            for floor in groups:
                rooms = (self._pins[square] for square in floor if square in self._pins)
                room = min(rooms, key=lambda room: room.number, default=None)
                secret = self._seen.isdisjoint(floor)
                cover = frozenset(squares_covered(self.level, floor))
                yield Piece(floor, cover, room, secret)

    def alone(self, piece: Piece, part: Set[Square]) -> Level:
        """Enough of a level to draw this part of a piece's cover.

        A secret door is drawn only on its recess, which is laid once the door has been found.
        """
        source = self._whole if piece.secret else self._known
        own = piece.floor.intersection(Box.around(part).grown(2).squares())
        found = self._curtains | {self._recesses[at] for at in own if at in self._recesses}
        glimpsed = glimpses(source, own, found)
        # Without the corners, a wide opening would seem to be a row of alcoves.
        glimpsed = glimpses(source, glimpsed.keys(), found) | glimpsed
        level = known_level(source, own, found, glimpsed)
        return level.changed(remove=level.all(Label))


def joined(squares: Iterable[Square]) -> list[frozenset[Square]]:
    """In groups that lie side by side, in reading order."""
    left, groups = set(squares), []
    for start in sorted(left, key=reading_order):
        if start in left:
            groups.append(flood(start, left))
            left -= groups[-1]
    return groups


def parted(cover: Set[Square], across: int, down: int, *, evenly: bool) -> list[frozenset[Square]]:
    """In the fewest parts that each fit a sheet, one way up or the other."""
    box = Box.around(cover)

    def cut(width: int, height: int) -> list[frozenset[Square]]:
        if evenly:
            width = math.ceil(box.width / math.ceil(box.width / width))
            height = math.ceil(box.height / math.ceil(box.height / height))
        cells: dict[Square, list[Square]] = {}
        for x, y in cover:
            cells.setdefault(((y - box.top) // height, (x - box.left) // width), []).append((x, y))
        return [group for _, cell in sorted(cells.items()) for group in joined(cell)]

    return min(cut(across, down), cut(down, across), key=len)


def outline(squares: Set[Square], rim: float) -> list[Ring]:
    """The line that runs `rim` outside these squares."""
    box = Box.around(squares)
    if len(squares) == box.width * box.height:
        left, top, right, bottom = box.left - rim, box.top - rim, box.right + rim, box.bottom + rim
        return [[(left, top), (right, top), (right, bottom), (left, bottom)]]
    boxes = [shapely.box(x - rim, y - rim, x + 1 + rim, y + 1 + rim) for x, y in squares]
    return rings_of(shapely.union_all(boxes).simplify(0.001))
