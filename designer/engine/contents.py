"""Every placed thing of a dungeon, compiled to features and filed by id and by tile."""

from designer.engine.features import (
    LOCKED,
    OPEN,
    SECRET,
    SHUT,
    Chamber,
    Cue,
    Feature,
    Furniture,
    Gate,
    Hoard,
    Lock,
    Recruit,
    Snare,
    Stairway,
)
from designer.engine.rulebook import Catalogue
from designer.engine.tiles import NOWHERE, Footprint, Tile, footprint, tile_at
from designer.model.dungeon import Dungeon
from designer.model.grid import STEPS, Edge, edges_of
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.things import (
    NO_TREASURE,
    Chest,
    Door,
    Lockable,
    Place,
    Prop,
    Room,
    Stairs,
    Thing,
    Trap,
    Treasure,
    Trigger,
)

_DOOR_NAMES = {"plain": "door", "double": "door", "portcullis": "portcullis", "arch": "archway"}


class Contents:
    def __init__(self, catalogue: Catalogue, dungeon: Dungeon) -> None:
        self.catalogue, self.dungeon = catalogue, dungeon
        self.gates: list[Gate] = []
        self.first_states = bytearray()
        self.gates_at: dict[Tile, dict[Tile, Gate]] = {}
        """By the tile on one side, then by the tile on the other."""
        self.doors: dict[int, Gate] = {}
        self.mouths: dict[int, list[Gate]] = {}
        self.locks: dict[int, Lock] = {}
        self.traps: dict[int, Snare] = {}
        self.trap_at: dict[Tile, Snare] = {}
        """Floor traps only."""
        self.hoards: dict[int, Hoard] = {}
        self.stairways: dict[int, Stairway] = {}
        self.stairway_at: dict[Tile, Stairway] = {}
        self.rooms: dict[int, Chamber] = {}
        self.monsters: dict[int, Recruit] = {}
        self.posted: set[Tile] = set()
        """The tiles on which monsters wait."""
        self.props: dict[int, Furniture] = {}
        self.cues: dict[int, Cue] = {}
        self.tall: set[Tile] = set()
        self.walls: dict[Footprint, Wall] = {}
        """Thin walls and windows, by the two tiles that they part."""
        self.sights: dict[Tile, list[Feature]] = {}
        """What there is to notice on a tile, traps apart."""
        for storey, level in enumerate(dungeon.levels):
            for edge, wall in level.walls():
                if wall is not Wall.OPENING:
                    self.walls[_sides(storey, edge)] = wall
            for thing in sorted(level.things(), key=lambda thing: thing.id):
                self._add(storey, level, thing)
        self.traps_over: dict[Tile, list[Snare]] = {}
        for trap in self.traps.values():
            for tile in trap.tiles:
                self.traps_over.setdefault(tile, []).append(trap)

    def edges_of(self, door: int) -> tuple[Gate, ...]:
        """The door itself, and the other gates that are found or drawn back with it."""
        return self.doors[door], *self.mouths.get(door, ())

    def tile_of(self, place: Place | None) -> Tile:
        if place is None or not self.dungeon.has_level(place.level):
            return NOWHERE
        if not self.dungeon.level(place.level).is_floor(place.at):
            return NOWHERE
        return tile_at(self.dungeon.level_number(place.level) - 1, place.at)

    def post(self, monster: Recruit) -> None:
        """Monsters are added last, since how many there are depends on the party."""
        self.monsters[monster.id] = monster
        self.posted.update(monster.tiles)
        self._show(monster)

    def _add(self, storey: int, level: Level, thing: Thing) -> None:
        tiles = footprint(tile_at(storey, thing.at), (thing.box.width, thing.box.height))
        match thing:
            case Door():
                self._add_door(storey, level, thing)
            case Chest():
                self._add_hoard(hoard_of(thing.id, "chest", tiles, thing.treasure, thing.hidden))
                self._add_guards(thing, "chest", tiles)
            case Prop():
                self.props[thing.id] = Furniture(
                    thing.id, thing.kind, tiles, thing.tall, thing.flammable
                )
                if thing.conceals:
                    self._add_curtain(storey, level, thing)
                if thing.tall:
                    self.tall.update(tiles)
                if thing.treasure != NO_TREASURE or thing.id == self.dungeon.goal.target:
                    hoard = hoard_of(thing.id, thing.kind, tiles, thing.treasure, thing.hidden)
                    self._add_hoard(hoard)
            case Trap():
                self._add_trap(thing, tiles)
            case Trigger():
                self._add_cue(thing, tiles)
            case Stairs():
                self._add_stairs(thing, tiles)
            case Room():
                self.rooms[thing.id] = Chamber(
                    thing.id, thing.name.strip(), tiles, thing.number, thing.lit
                )
                self._show(self.rooms[thing.id])

    def _show(self, feature: Feature) -> None:
        for tile in feature.tiles:
            self.sights.setdefault(tile, []).append(feature)

    def _add_hoard(self, hoard: Hoard) -> None:
        self.hoards[hoard.id] = hoard
        self._show(hoard)

    def _add_trap(self, trap: Trap, tiles: Footprint) -> None:
        self.traps[trap.id] = self.trap_at[tiles[0]] = Snare(
            trap.id,
            "pit" if trap.pit else self.catalogue.entry(trap, "trap").name.lower(),
            tiles,
            self.catalogue.stats(trap, "trap"),
            pit=trap.pit,
            ledge=trap.pit and trap.ledge is not None,
            leads_to=self.tile_of(trap.leads_to) if trap.pit else NOWHERE,
        )

    def _add_cue(self, trigger: Trigger, tiles: Footprint) -> None:
        name, stats = trigger.name.strip() or "spot", self.catalogue.stats
        check = stats(trigger, "check") if trigger.checked else None
        self.cues[trigger.id] = Cue(trigger.id, name, tiles, trigger, check)
        self._show(self.cues[trigger.id])
        if trigger.harms:
            kind = self.catalogue.entry(trigger, "trap").name.lower()
            self.traps[trigger.id] = Snare(trigger.id, kind, (), stats(trigger, "trap"), on=name)

    def _add_curtain(self, storey: int, level: Level, prop: Prop) -> None:
        """Its back is a door, wherever there is open floor behind it."""
        dx, dy = STEPS[prop.facing]
        for x, y in prop.box.squares():
            edge = Edge.between((x, y), (x - dx, y - dy))
            behind = not prop.box.holds((x - dx, y - dy)) and level.is_floor((x - dx, y - dy))
            near, far = sides = _sides(storey, edge)
            free = level.barrier(edge) in (None, Wall.OPENING) and far not in self.gates_at.get(
                near, ()
            )
            if behind and free and level.is_floor((x, y)):
                gate = Gate(prop.id, prop.kind, sides, len(self.gates), SHUT, is_curtain=True)
                self._add_gate(gate, False)
                if self.doors.setdefault(prop.id, gate) is not gate:
                    self.mouths.setdefault(prop.id, []).append(gate)
                self._show(gate)

    def _add_stairs(self, stairs: Stairs, tiles: Footprint) -> None:
        landing = self.tile_of(stairs.leads_to) if stairs.is_link else NOWHERE
        if landing or stairs.use == "exit":
            stairway = Stairway(stairs.id, f"stairs {stairs.way}", tiles, landing, stairs.hidden)
            self.stairways[stairs.id] = stairway
            self.stairway_at.update(dict.fromkeys(tiles, stairway))
            self._show(stairway)

    def _add_door(self, storey: int, level: Level, door: Door) -> None:
        if not all(map(level.is_floor, door.edge.squares)):
            return
        name, tiles = _DOOR_NAMES[door.style], _sides(storey, door.edge)
        doorless = door.style == "arch" and not door.locked
        # A trapped archway counts as shut, so that the first hero through it springs the trap.
        found = LOCKED if door.locked else OPEN if doorless and not door.trapped else SHUT
        clear = doorless or door.style == "portcullis"
        self.doors[door.id] = Gate(door.id, name, tiles, len(self.gates), found, clear)
        self._add_gate(self.doors[door.id], door.secret)
        self._add_guards(door, name, tiles)
        self._show(self.doors[door.id])
        for edge in edges_of(door.recess) if door.secret and door.recess else ():
            unbarred = level.barrier(edge) in (None, Wall.OPENING)
            if unbarred and all(map(level.is_floor, edge.squares)):
                sides = _sides(storey, edge)
                mouth = Gate(door.id, name, sides, len(self.gates), OPEN)
                self.mouths.setdefault(door.id, []).append(mouth)
                self._add_gate(mouth, True)

    def _add_gate(self, gate: Gate, secret: bool) -> None:
        near, far = gate.tiles
        self.gates.append(gate)
        self.first_states.append(SECRET if secret else gate.found)
        self.gates_at.setdefault(near, {})[far] = self.gates_at.setdefault(far, {})[near] = gate

    def _add_guards(self, thing: Lockable, name: str, tiles: Footprint) -> None:
        stats = self.catalogue.stats
        if thing.locked:
            door = stats(thing, "door") if isinstance(thing, Door) else None
            key = thing.key.strip().casefold()
            self.locks[thing.id] = Lock(thing.id, name, tiles, stats(thing, "lock"), key, door)
        if thing.trapped:
            kind = self.catalogue.entry(thing, "trap").name.lower()
            self.traps[thing.id] = Snare(thing.id, kind, tiles, stats(thing, "trap"), on=name)


def _sides(storey: int, edge: Edge) -> Footprint:
    return tuple(tile_at(storey, square) for square in edge.squares)


def hoard_of(thing_id: int, name: str, tiles: Footprint, treasure: Treasure, hidden: bool) -> Hoard:
    return Hoard(thing_id, name, tiles, treasure.gold, treasure.items, treasure.keys, hidden)
