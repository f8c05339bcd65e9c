"""A piece of a level, lifted out so that it can be shifted, turned and flipped."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from designer.editing.floor import things_on
from designer.editing.selection import Selection
from designer.model.cuts import UNIT, Cut, tidied
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import COMPASS, STEPS, Box, Compass, Edge, Square
from designer.model.level import Level
from designer.model.placed import Sized
from designer.model.terrain import Terrain, Wall
from designer.model.things import Door, Monster, Prop, Stairs, Thing, Trap


class Motion(NamedTuple):
    """A shift, with any quarter turns and flips: where a step east and a step south end up."""

    across: Square = (1, 0)
    down: Square = (0, 1)
    shift: Square = (0, 0)

    @staticmethod
    def turn(box: Box, *, clockwise: bool = True) -> "Motion":
        """About the middle, rounded so that four turns come back to the start."""
        slip = int((box.width - box.height) / 2)
        spin = Motion((0, 1), (-1, 0)) if clockwise else Motion((0, -1), (1, 0))
        return spin.landing(box, (box.left + slip, box.top - slip))

    @staticmethod
    def flip(box: Box, *, left_to_right: bool) -> "Motion":
        mirror = Motion(across=(-1, 0)) if left_to_right else Motion(down=(0, -1))
        return mirror.landing(box, box[:2])

    def landing(self, box: Box, corner: Square) -> "Motion":
        """The same turn or flip, shifted so that the box ends with this north-west corner."""
        left, top, *_ = self._replace(shift=(0, 0)).box(box)
        return self._replace(shift=(corner[0] - left, corner[1] - top))

    def then(self, other: "Motion") -> "Motion":
        turn = other._replace(shift=(0, 0))
        return Motion(turn.square(self.across), turn.square(self.down), other.square(self.shift))

    def square(self, square: Square) -> Square:
        (x, y), (across, down, shift) = square, self
        return x * across[0] + y * down[0] + shift[0], x * across[1] + y * down[1] + shift[1]

    def point(self, point: tuple[float, float]) -> tuple[float, float]:
        x, y, (across, down, shift) = point[0] - 0.5, point[1] - 0.5, self
        return (
            x * across[0] + y * down[0] + shift[0] + 0.5,
            x * across[1] + y * down[1] + shift[1] + 0.5,
        )

    def box(self, box: Box) -> Box:
        return Box.around(map(self.square, (box[:2], (box.right - 1, box.bottom - 1))))

    def edge(self, edge: Edge) -> Edge:
        return Edge.between(*map(self.square, edge.squares))

    def cut(self, cut: Cut) -> Cut:
        half = UNIT // 2
        turn = self._replace(shift=(half, half)).square
        return tuple(sorted(tidied([turn((x - half, y - half)) for x, y in part]) for part in cut))

    def compass(self, way: Compass) -> Compass:
        return COMPASS[self._replace(shift=(0, 0)).square(STEPS[way])]

    def thing(self, thing: Thing) -> Thing:
        box = self.box(thing.box)
        changes: dict[str, object] = {"at": box[:2]}
        if isinstance(thing, Sized):
            changes["size"] = (box.width, box.height)
        if isinstance(thing, Stairs | Prop):
            changes["facing"] = self.compass(thing.facing)
        if isinstance(thing, Prop):
            x, y = thing.nudge
            changes["nudge"] = tuple(x * self.across[i] + y * self.down[i] + 0 for i in (0, 1))
        elif isinstance(thing, Trap) and thing.ledge:
            changes["ledge"] = self.compass(thing.ledge)
        elif isinstance(thing, Door):
            return self.door(thing)
        return thing.but(**changes)

    def door(self, door: Door) -> Door:
        ends = [self.point(end) for end in door.ends] if door.slant else []
        moved = door.over(map(self.edge, door.edges), ends)
        (x, y), across, down = door.heading, self.across, self.down
        moved = moved.pointing((x * across[0] + y * down[0], x * across[1] + y * down[1]))
        return moved.but(recess=door.recess and self.square(door.recess))


@dataclass(frozen=True)
class Clip:
    terrain: Mapping[Square, Terrain]
    walls: Mapping[Edge, Wall]
    """Those with the clip's floor on both sides, and its windows."""
    things: tuple[Thing, ...]
    cuts: Mapping[Square, Cut]
    source: Dungeon
    """For the library entries and pictures that its things use."""
    origin: int
    """The id of the level that it was taken from."""
    shared_ids: int
    """Any id below this means the same in the open dungeon as in the `source`."""
    motion: Motion
    """All that has been done to it since it was taken."""
    gaps: Mapping[Edge, Wall] = field(default_factory=dict)
    """The breaks and bars in its outer wall, which it keeps if it is pasted on grass."""

    @staticmethod
    def of(dungeon: Dungeon, level_id: int, selection: Selection) -> "Clip":
        level, squares = dungeon.level(level_id), selection.squares
        things = {t.id: t for t in (*things_on(level, squares), *selection.things(level))}
        things |= {offer.id: offer for t in things.values() for offer in _offers(level, t)}
        for thing in things.values():
            if isinstance(thing, Door) and not squares.issuperset(thing.recesses):
                things[thing.id] = thing.but(recess=None)
        walls, gaps = {}, {}
        for edge, wall in level.walls_in(Box.around(squares).grown(1)).items() if squares else ():
            sides = len(squares.intersection(edge.squares))
            if sides == 2 or (sides and wall is Wall.WINDOW):
                walls[edge] = wall
            elif sides and wall in (Wall.OPENING, Wall.BARS):
                gaps[edge] = wall
        cuts = {square: cut for square in squares if (cut := level.cut(square))}
        terrain = {square: level.terrain(square) for square in sorted(squares)}
        ordered = tuple(things[i] for i in sorted(things))
        return Clip(
            terrain, walls, ordered, cuts, dungeon, level_id, dungeon.next_id, Motion(), gaps
        )

    def __bool__(self) -> bool:
        return bool(self.terrain or self.things)

    @cached_property
    def box(self) -> Box:
        """Around its floor, or else its things."""
        return Box.around(self.terrain) if self.terrain else Box.over(t.box for t in self.things)

    @cached_property
    def level(self) -> Level:
        """The clip alone, for drawing it and finding its rooms."""
        return Level(id=1).changed(
            terrain=self.terrain, walls=self.walls, cuts=self.cuts, put=self.things
        )

    def moved(self, motion: Motion) -> "Clip":
        return replace(
            self,
            motion=self.motion.then(motion),
            terrain={motion.square(square): kind for square, kind in self.terrain.items()},
            walls={motion.edge(edge): wall for edge, wall in self.walls.items()},
            things=tuple(map(motion.thing, self.things)),
            cuts={motion.square(square): motion.cut(cut) for square, cut in self.cuts.items()},
            gaps={motion.edge(edge): wall for edge, wall in self.gaps.items()},
        )


def _offers(level: Level, thing: Thing) -> list[Event]:
    """Those that lie under a monster go with it."""
    under = level.things_in(thing.box) if isinstance(thing, Monster) else ()
    return [e for e in under if isinstance(e, Event) and (e.when, e.subject) == ("talk", thing.id)]
