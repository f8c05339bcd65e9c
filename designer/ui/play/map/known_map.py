"""A level as it stands in play, whole or as far as the party knows it. The design is untouched."""

from designer.engine.board.features import LOCKED, OPEN, SECRET
from designer.engine.board.grid import Tile, level_of, square_at, tile_at
from designer.engine.core.state import Table
from designer.engine.witness import found_ids, open_ways, places_as_seen
from designer.geometry.known import as_known, as_seen, glimpses, known_floor, squares_of
from designer.model.events import Event
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Prop, Room, Stairs, Thing, Trap


class KnownMap:
    """The party's map starts as rock, and gains what `geometry.known` lets it show."""

    def __init__(self, table: Table, level_index: int, for_party: bool) -> None:
        self._table, self._level_index, self._for_party = table, level_index, for_party
        self._source = table.board.dungeon.levels[level_index]
        self._remembered = self._old_ground(table)
        self._whole = (
            self._source.changed(terrain=self._remembered) if self._remembered else self._source
        )
        self._places = self._old_places(table)
        stale = [thing for thing in map(self._whole.thing, self._places) if thing]
        put_back = [thing.but(at=square_at(self._places[thing.id])) for thing in stale]
        self._whole = self._whole.changed(remove=stale, put=put_back)
        self.level = self._blank() if for_party else self._whole
        self._charted: set[Tile] = set()
        self._seen: set[Square] = set()
        """The squares of `_charted` that are on this level."""
        self.area: Box | None = None
        """The bounds of those squares."""
        self._public: dict[tuple[int, bool], Thing | None] = {}
        """A cache of `as_seen`, by a thing's id and whether it is found."""
        self._near: dict[int, Thing] = {}
        """The things that play may have shown or changed, as they were designed."""
        self._drawn: dict[int, Thing] = {}
        self._ways = open_ways(table)

    def suits(self, table: Table, level_index: int, for_party: bool) -> bool:
        """A known map only grows, so it does not outlast a rewind to when less was known."""
        if (
            for_party != self._for_party
            or table.board.dungeon.levels[level_index] is not self._source
            or self._old_ground(table) != self._remembered
            or self._old_places(table) != self._places
        ):
            return False
        return self._charted <= table.known.seen and self._ways <= open_ways(table)

    def catch_up(self, table: Table) -> Level:
        self._table = table
        unknown = table.known.seen - self._charted
        self._charted |= unknown
        before, self._ways = self._ways, open_ways(table)
        for way in self._ways - before:
            for gate in table.board.edges_of(way):
                unknown |= table.known.seen.intersection(gate.tiles)
        fresh = {square_at(tile) for tile in unknown if level_of(tile) == self._level_index}
        self._seen |= fresh
        if fresh:
            self.area = Box.over(filter(None, (self.area, Box.around(fresh))))
        if self._for_party and fresh:
            beyond = glimpses(self._whole, fresh, self._ways) | self._corners(fresh)
            self.level = known_floor(self._whole, fresh, self._ways, beyond, onto=self.level)
            self._near |= {t.id: t for t in self._whole.things_in(Box.around(fresh).grown(1))}
        self._gather()
        self._furnish()
        return self.level

    def _old_ground(self, table: Table) -> dict[Square, Terrain]:
        """Where the ground has changed out of the party's sight, it is shown as it was designed."""
        level = table.delve.original.board.dungeon.levels[self._level_index]
        tiles = table.known.old_ground if self._for_party else ()
        squares = (square_at(tile) for tile in tiles if level_of(tile) == self._level_index)
        return {square: level.terrain(square) for square in squares}

    def _old_places(self, table: Table) -> dict[int, Tile]:
        return places_as_seen(table) if self._for_party else {}

    def _blank(self) -> Level:
        """It has the level's picture only if the players' map has."""
        whole, level = self._whole, self._whole.unexplored()
        if level.backdrop:
            known = as_known(self._table.board.dungeon)
            shown = known.level(whole.id).backdrop if known.has_level(whole.id) else None
            return level.but(backdrop=shown)
        return level

    def _corners(self, fresh: set[Square]) -> dict[Square, Terrain]:
        """The open floor that touches these squares. Without it, walls would show in the fog."""
        touch = self._table.board.touch
        near = {square_at(tile) for at in fresh for tile in touch[tile_at(self._level_index, at)]}
        return {square: self._whole.terrain(square) for square in near}

    def _gather(self) -> None:
        table = self._table
        # The Overfiend can open a door that nobody has seen.
        for door in table.board.doors.values():
            changed = table.door_states[door.index] != table.board.first_states[door.index]
            if changed and door.id not in self._near and (thing := self._whole.thing(door.id)):
                self._near[door.id] = thing
        if not self._for_party:
            for thing_id in (
                table.known.noticed | table.disarmed | table.story.spent
            ) - self._near.keys():
                if thing := self._whole.thing(thing_id):
                    self._near[thing_id] = thing
            self._drawn = self._near | self._drawn

    def _furnish(self) -> None:
        remove, put, found = [], [], found_ids(self._table)
        for thing in self._near.values():
            now = self._shown(thing, found)
            if now is not (drawn := self._drawn.get(thing.id)) and now != drawn:
                remove += [drawn] if drawn else []
                put += [now] if now else []
        for thing in remove:
            del self._drawn[thing.id]
        self._drawn |= {thing.id: thing for thing in put}
        self.level = self.level.changed(remove=remove, put=put)

    def _shown(self, thing: Thing, found: set[int]) -> Thing | None:
        if not self._for_party:
            return self._now(thing)
        if isinstance(thing, Room):  # Its number would tell of other rooms.
            return None
        if (key := (thing.id, thing.id in found)) not in self._public:
            if self._seen.isdisjoint(squares_of(thing)):
                return None
            self._public[key] = as_seen(thing, found)
        seen = self._public[key]
        return seen and self._now(seen)

    def _now(self, thing: Thing) -> Thing | None:
        table = self._table
        safe, found = thing.id in table.disarmed, thing.id in table.known.noticed
        armed = isinstance(thing, Door | Chest) and thing.trapped and not safe
        trapped = thing.id in table.known.traps if self._for_party else armed
        changes: dict[str, object] = {}
        match thing:
            case Door() if gate := table.board.doors.get(thing.id):
                state = (
                    table.as_last_seen(gate) if self._for_party else table.door_states[gate.index]
                )
                changes = {"secret": state == SECRET, "trapped": trapped}
                if state != SECRET:
                    lockless = state == LOCKED and thing.id not in table.board.locks
                    sealed = lockless and not self._for_party
                    changes |= {"locked": state == LOCKED and not sealed, "sealed": sealed}
                changes |= {"style": "arch"} if state == OPEN else {}
            case Chest() if thing.id in table.looted and thing.id not in table.known.loot:
                return None
            case Chest():
                changes = {"trapped": trapped}
                changes |= (
                    {"locked": thing.id in table.known.locks, "hidden": False} if found else {}
                )
            case Trap() if safe and not thing.pit:
                return None
            case Event() if not thing.prop and thing.id in table.story.spent - table.story.resting:
                return None
            case Stairs() | Prop() | Room() if thing.hidden and found:
                changes = {"hidden": False}
        same = all(getattr(thing, name) == value for name, value in changes.items())
        return thing if same else thing.model_copy(update=changes)
