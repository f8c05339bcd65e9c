"""What the user has picked out on a level."""

from dataclasses import dataclass

from designer.geometry.regions import all_regions, region_at, regions_over, rooms_in
from designer.model.grid import Box, Edge, Square, beside
from designer.model.level import Level
from designer.model.terrain import SOLID
from designer.model.things import Door, Room, Thing


@dataclass(frozen=True)
class Selection:
    """Things by id, and floor. Floor brings along whatever stands on it when it is moved."""

    ids: frozenset[int] = frozenset()
    squares: frozenset[Square] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.ids or self.squares)

    @staticmethod
    def of(level: Level, *things: Thing) -> "Selection":
        """A room's key entry stands for its floor too."""
        rooms = (region_at(level, thing.at) for thing in things if isinstance(thing, Room))
        squares = frozenset(square for region in rooms for square in region or ())
        return Selection(frozenset(thing.id for thing in things), squares)

    @staticmethod
    def region(level: Level, square: Square) -> "Selection":
        region = region_at(level, square)
        rooms = rooms_in(level, region) if region else []
        return Selection(frozenset(room.id for room in rooms), frozenset(region or ()))

    @staticmethod
    def within(level: Level, box: Box) -> "Selection":
        """The things that a marquee touches, and the rooms and passages wholly inside it."""
        bounds = level.bounds()
        if bounds is None or not bounds.meets(box):
            return Selection()
        box = box.cropped(bounds)
        met = all_regions(level) if box == bounds else regions_over(level, box.squares())
        regions = (region for region in met if all(map(box.holds, region)))
        squares = frozenset(square for region in regions for square in region)

        def caught(thing: Thing) -> bool:
            if isinstance(thing, Door):
                return all(map(box.holds, thing.squares))
            return thing.at in squares if isinstance(thing, Room) else thing.box.meets(box)

        things = filter(caught, level.things_in(box))
        return Selection(frozenset(thing.id for thing in things), squares)

    def things(self, level: Level) -> list[Thing]:
        """Oldest first."""
        if len(self.ids) > 20:
            return sorted((t for t in level.things() if t.id in self.ids), key=lambda t: t.id)
        return [thing for thing_id in sorted(self.ids) if (thing := level.thing(thing_id))]

    def ways_in(self, level: Level) -> int:
        """How many edges lead from its floor to other floor."""
        return sum(
            level.barrier(Edge.between(square, near)) not in SOLID
            for square in self.squares
            for near in beside(square)
            if near not in self.squares and level.is_floor(near)
        )

    def covers(self, other: "Selection") -> bool:
        return other.ids <= self.ids and other.squares <= self.squares

    def toggled(self, other: "Selection") -> "Selection":
        if self.covers(other):
            return Selection(self.ids - other.ids, self.squares - other.squares)
        return self.joined(other)

    def joined(self, other: "Selection") -> "Selection":
        return Selection(self.ids | other.ids, self.squares | other.squares)

    def surviving(self, before: Level, after: Level) -> "Selection":
        """After an edit or an undo: what is still there, with each room's floor as it now is."""
        if before is after or not self:
            return self
        passages = self.squares - Selection.of(before, *self.things(before)).squares
        kept = Selection.of(after, *self.things(after))
        return Selection(kept.ids, kept.squares | frozenset(filter(after.is_floor, passages)))
