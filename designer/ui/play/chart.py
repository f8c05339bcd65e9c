"""A level as it stands in play, whole or as far as the party knows it. The design is untouched."""

from collections.abc import Iterable

from designer.engine.features import LOCKED, OPEN, SECRET, Gate
from designer.engine.table import AnyTable
from designer.engine.tiles import Tile, square_at, storey_of, tile_at
from designer.model.grid import Box, Edge, Square, edges_of
from designer.model.level import Level
from designer.model.terrain import Terrain, Wall
from designer.model.things import (
    Chest,
    Door,
    Label,
    Monster,
    Prop,
    Room,
    Stairs,
    Thing,
    Trap,
    Trigger,
)


class Chart:
    """The party's chart starts as rock and gains what is seen, so it has no secret to give away."""

    def __init__(self, table: AnyTable, storey: int, for_party: bool) -> None:
        self._table, self._storey, self._for_party = table, storey, for_party
        self._whole = table.board.dungeon.levels[storey]
        self.level = self._whole.unexplored() if for_party else self._whole
        self._charted: set[Tile] = set()
        self._near: dict[int, Thing] = {}
        """The things that play may have shown or changed, as they were designed."""
        self._drawn: dict[int, Thing] = {}
        self._sealed = _secret_gates(table)
        """The secret gates, by index, that are drawn as wall."""

    def suits(self, table: AnyTable, storey: int, for_party: bool) -> bool:
        """A chart only grows, so it does not outlast a rewind to when less was known."""
        if for_party != self._for_party or table.board.dungeon.levels[storey] is not self._whole:
            return False
        return self._charted <= table.seen and _secret_gates(table) <= self._sealed

    def catch_up(self, table: AnyTable) -> Level:
        self._table = table
        unknown = self._table.seen - self._charted
        self._charted |= unknown
        fresh = [tile for tile in unknown if storey_of(tile) == self._storey]
        sealed, self._sealed = self._sealed, _secret_gates(table)
        if self._for_party:
            self._extend(fresh)
            self._unseal(sealed - self._sealed)
        self._gather(fresh)
        self._furnish()
        return self.level

    def _gather(self, fresh: list[Tile]) -> None:
        table = self._table
        if self._for_party and fresh:
            around = Box.around(map(square_at, fresh)).grown(1)
            self._near |= {thing.id: thing for thing in self._whole.things_in(around)}
        # The Overfiend can open a door that nobody has seen.
        for door in table.board.doors.values():
            changed = table.gates[door.index] != table.board.first_states[door.index]
            if changed and door.id not in self._near and (thing := self._whole.thing(door.id)):
                self._near[door.id] = thing
        if not self._for_party:
            for thing_id in (table.noticed | table.disarmed | table.fired) - self._near.keys():
                if thing := self._whole.thing(thing_id):
                    self._near[thing_id] = thing
            self._drawn = self._near | self._drawn

    def _furnish(self) -> None:
        remove, put = [], []
        for thing in self._near.values():
            now = self._now(thing) if not self._for_party or self._known(thing) else None
            if now != (drawn := self._drawn.get(thing.id)):
                remove += [drawn] if drawn else []
                put += [now] if now else []
        for thing in remove:
            del self._drawn[thing.id]
        self._drawn |= {thing.id: thing for thing in put}
        self.level = self.level.changed(remove=remove, put=put)

    def _extend(self, fresh: list[Tile]) -> None:
        """The floor goes on a square into the fog, where the party can see that it does."""
        board, whole = self._table.board, self._whole
        open_floor = {square_at(t) for tile in fresh for t in (tile, *board.touch[tile])}
        circles = [c for c in whole.circles if c not in self.level.circles]
        circles = [c for c in circles if any(c.holds(square_at(tile)) for tile in fresh)]
        open_floor.update(square for circle in circles for square in circle.squares())
        self._dig({square: whole.terrain(square) for square in open_floor})
        if circles:
            self.level = self.level.but(circles=(*self.level.circles, *circles))
        for tile in fresh:
            self._pierce(tile)

    def _pierce(self, tile: Tile) -> None:
        """Put floor behind a square's doors and windows, for them to be gaps in the wall."""
        table, square = self._table, square_at(tile)
        gates = table.board.gates_at.get(tile, {}).items()
        beyond = [square_at(far) for far, gate in gates if not _is_sealed(table, gate)]
        windows = [e for e in edges_of(square) if self._whole.barrier(e) is Wall.WINDOW]
        beyond += [far for edge in windows for far in edge.squares if self._whole.is_floor(far)]
        if beyond or windows:
            self._dig({far: Terrain.FLOOR for far in beyond if not self.level.is_floor(far)})
            self.level = self.level.changed(walls=dict.fromkeys(windows, Wall.WINDOW))

    def _dig(self, terrain: dict[Square, Terrain]) -> None:
        dug = [square for square in terrain if not self.level.is_floor(square)]
        level = self.level.changed(terrain=terrain)
        edges = {edge for square in dug for edge in edges_of(square)}
        inner = (edge for edge in edges if all(map(level.is_floor, edge.squares)))
        self.level = level.changed(walls={edge: Wall.THIN for edge in inner if self._is_wall(edge)})

    def _is_wall(self, edge: Edge) -> bool:
        table, (near, far) = self._table, self._tiles(edge.squares)
        gate = table.board.gates_at.get(near, {}).get(far)
        secret = gate and _is_sealed(table, gate)
        return bool(secret) or self._whole.barrier(edge) is Wall.THIN

    def _unseal(self, found: set[int]) -> None:
        table = self._table
        for gate in (table.board.gates[index] for index in found):
            if storey_of(gate.tiles[0]) == self._storey:
                edge = Edge.between(*map(square_at, gate.tiles))
                self.level = self.level.changed(walls={edge: None})
                for tile in table.seen.intersection(gate.tiles):
                    self._pierce(tile)

    def _tiles(self, squares: Iterable[Square]) -> list[Tile]:
        return [tile_at(self._storey, square) for square in squares]

    def _known(self, thing: Thing) -> bool:
        table = self._table
        squares = thing.edge.squares if isinstance(thing, Door) else thing.box.squares()
        if table.seen.isdisjoint(self._tiles(squares)):
            return False
        match thing:
            case Door() if gate := table.board.doors.get(thing.id):
                return table.gates[gate.index] != SECRET
            case Door():
                return not thing.secret
            case Trap():
                return thing.id in table.traps
            case Room():
                return thing.id in table.entered
            case Chest() | Stairs() | Prop() | Label():
                return not thing.hidden or thing.id in table.noticed
        return not isinstance(thing, Monster | Trigger)

    def _now(self, thing: Thing) -> Thing | None:
        table = self._table
        safe, found = thing.id in table.disarmed, thing.id in table.noticed
        suspect = thing.id in table.traps if self._for_party else not safe
        changes: dict[str, object] = {}
        match thing:
            case Door() if gate := table.board.doors.get(thing.id):
                state = table.as_last_seen(gate) if self._for_party else table.gates[gate.index]
                changes = {"secret": state == SECRET, "trapped": thing.trapped and suspect}
                changes |= {} if state == SECRET else {"locked": state == LOCKED}
                changes |= {"style": "arch"} if state == OPEN else {}
            case Door() if self._for_party:
                changes = {"trapped": False}
            case Chest() if thing.id in table.looted and thing.id not in table.hoards:
                return None
            case Chest():
                changes = {"trapped": thing.trapped and suspect}
                changes |= {"locked": thing.id in table.locks, "hidden": False} if found else {}
            case Trap() if safe and not thing.pit:
                return None
            case Trigger() if thing.id in table.fired:
                return None
            case Stairs() | Prop() | Room() if thing.hidden and found:
                changes = {"hidden": False}
        return thing.model_copy(update=changes) if changes else thing


def _secret_gates(table: AnyTable) -> set[int]:
    return {gate.index for gate in table.board.gates if _is_sealed(table, gate)}


def _is_sealed(table: AnyTable, gate: Gate) -> bool:
    """Until somebody looks behind a curtain, it might be hanging on solid wall."""
    state = table.as_last_seen(gate)
    return state == SECRET or (gate.is_curtain and state != OPEN)
