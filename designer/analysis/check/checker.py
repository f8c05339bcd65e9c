"""The checker: finds a dungeon's design problems, for this party under these rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from functools import cached_property, partial

from designer.analysis.check.connectivity import Connectivity
from designer.analysis.check.findings import Finding, Severity
from designer.analysis.check.placement import placement_faults
from designer.analysis.simulate.trial import Trial
from designer.engine.board.board import Board, GroundRules
from designer.engine.board.compile import compile_board
from designer.engine.board.features import SHUT, Door, Feature, Lock, Loot, Spawn
from designer.engine.board.grid import Tile, distance, level_of, tile_at
from designer.engine.core.figure import MONSTERS, Figure
from designer.engine.core.state import Table
from designer.engine.delve import lay_table
from designer.engine.rules.move_range import MoveRange
from designer.model import things
from designer.model.limits import MAX_FOOTPRINT
from designer.model.terrain import Terrain
from designer.rulesets import catalogue
from designer.text import counted

_ROOMY = 2_500
"""Nothing is thought to be cooped up in a room of more squares than this."""
_REMEDIES: dict[Terrain | None, str] = {
    Terrain.CHASM: " A chasm is in the way: add a bridge.",
    Terrain.DEEP_WATER: " Deep water is in the way: add a bridge or stepping stones.",
    Terrain.LAVA: " Lava is in the way: add a bridge or stepping stones.",
    Terrain.LEDGE: " A ledge is in the way: add steps.",
}


def check(trial: Trial) -> list[Finding]:
    """Errors first, then in reading order. It includes those that have been dismissed.

    Raises `Refusal` for a party, tactics or house rule that the game does not have.
    """
    dungeon = trial.dungeon
    board = compile_board(catalogue(dungeon), dungeon, GroundRules())
    findings = list(placement_faults(board))
    if board.entrance and board.can_stand(board.entrance):
        findings += _Inspection(lay_table(replace(trial, room=None).delve(), 0)).findings()
    else:
        findings.append(_no_entrance(board))
    return sorted(findings, key=lambda f: (f.severity, f.level, f.y, f.x, f.kind))


def _no_entrance(board: Board) -> Finding:
    dungeon, words = board.dungeon, "There is no entrance, so the party has nowhere to start."
    if entrance := dungeon.entrance:
        words = "The entrance is not on open floor, so the party has nowhere to start."
        tile = tile_at(dungeon.level_number(entrance.level) - 1, entrance.at)
    else:
        tile = tile_at(0, min(dungeon.levels[0].floor(), key=lambda s: s[::-1], default=(0, 0)))
    return Finding.at(tile, "no-entrance", "error", words)


def _keys_in(loot: Loot) -> set[str]:
    """Spelt as a lock knows them."""
    return {key.strip().casefold() for key in loot.keys} - {""}


class _Inspection:
    """The rules are asked what the party at this table could do, as if it had seen everything."""

    def __init__(self, table: Table) -> None:
        self.table, self.board, self.rules = table, table.board, table.delve.rules
        self.ways = Connectivity(self.board)
        table.known.locks.update(self.board.locks)
        here = self.board.areas[self.board.entrance].first
        self.searches = self.rules.tactics.way_to_search(table, here) is not None
        self.picked = {
            lock for lock in table.known.locks if self.rules.tactics.way_past_lock(table, lock)
        }
        self.everywhere = self.ways.reached(lambda _: True)
        self.reached, self.keys = self._with_keys(self.picked)

    def findings(self) -> Iterator[Finding]:
        yield from self._unreachable()
        yield from self._locks()
        yield from self._secrets()
        yield from self._dead_ends()
        yield from self._monsters()

    def _with_keys(self, picked: Set[int]) -> tuple[set[int], set[str]]:
        """How far the party gets if it can pick these locks, and the keys that it finds."""
        keys: set[str] = set()
        opens, passes = partial(self._opens, picked, keys), partial(self._passes, picked, keys)
        holders = [(loot, self.ways.beside(loot)) for loot in self.ways.all_loot() if loot.keys]
        while True:
            reached = self.ways.reached(passes)
            had = (loot for loot, pockets in holders if pockets & reached and opens(loot.id))
            found = {key for loot in had for key in _keys_in(loot)}
            if found <= keys:
                return reached, keys
            keys |= found

    def _opens(self, picked: Set[int], keys: Set[str], thing: int) -> bool:
        locks = self.board.locks
        return thing not in locks or thing in picked or locks[thing].key in keys

    def _passes(self, picked: Set[int], keys: Set[str], gate: Door) -> bool:
        findable = self.searches or not self.ways.is_secret(gate)
        return findable and self._opens(picked, keys, gate.id)

    @cached_property
    def _needed(self) -> list[Feature]:
        """What the party must get to, in order to win."""
        board, quest = self.board, self.table.delve.goal
        if quest.kind != "clear":
            things = (board.monsters, board.loot, board.rooms)
            return [next(kind[quest.target] for kind in things if quest.target in kind)]
        wanted: list[Feature] = [*board.rooms.values(), *board.monsters.values()]
        return [thing for thing in wanted if thing.id not in quest.behind_secrets]

    def _pockets_of(self, thing: Feature) -> set[int]:
        """A room is reached by setting foot anywhere in it."""
        if thing.id in self.board.rooms:
            pocket_at, tiles = self.ways.pocket_at, self.board.areas[thing.tiles[0]].tiles
            return {pocket_at[tile] for tile in tiles if tile in pocket_at}
        return self.ways.beside(thing)

    def _out_of(self, pockets: Set[int], things: Iterable[Feature]) -> list[Feature]:
        doubtful = (t for t in things if self.ways.pocket_at.get(t.tiles[0]) not in pockets)
        return [thing for thing in doubtful if pockets.isdisjoint(self._pockets_of(thing))]

    def _unreachable(self) -> Iterator[Finding]:
        """Once for each room or monster that is cut off, and for bare floor once a pocket."""
        board, told = self.board, set(self.everywhere)
        needed = self._needed
        goal = needed[0].id if self.table.delve.goal.kind != "clear" else 0
        things = (*needed[: bool(goal)], *board.rooms.values(), *board.monsters.values())
        for thing in self._out_of(self.everywhere, {t.id: t for t in things}.values()):
            pockets = self._pockets_of(thing)
            if thing.id not in board.rooms and thing.id != goal and pockets <= told:
                continue
            told |= pockets
            name = board.rooms[thing.id].title if thing.id in board.rooms else thing.name
            name += ", which is the goal" * (thing.id == goal)
            words = f"No way leads from the entrance to {name}.{self._why_cut_off(pockets)}"
            severity: Severity = "error" if thing.id == goal or not goal else "warning"
            yield Finding.at(thing.tiles[0], "unreachable", severity, words, thing.id)
        for number, tiles in enumerate(self.ways.pockets):
            if number not in told and not self.ways.is_nook(number):
                words = f"No way leads to this floor ({counted(len(tiles), 'square')})."
                words += self._why_cut_off({number})
                yield Finding.at(tiles[0], "unreachable", "warning", words)

    def _why_cut_off(self, pockets: Set[int]) -> str:
        obstacle = next((self._obstacles[n] for n in sorted(pockets) if n in self._obstacles), None)
        if obstacle is None and not self._against_arrows.isdisjoint(pockets):
            return " A one-way door leads only out of there: turn it round, or add another way."
        return _REMEDIES.get(obstacle, "")

    @cached_property
    def _against_arrows(self) -> set[int]:
        return self.ways.against_arrows(self.everywhere)

    @cached_property
    def _obstacles(self) -> dict[int, Terrain]:
        return self.ways.obstacles(self.everywhere)

    def _bars_the_goal(self, gate: Feature) -> bool:
        """Whether it stands between the party and something that it needs."""
        if not self._wanted:
            return gate.id == self.table.delve.goal.target
        beyond = self.ways.reached(lambda other: other.id == gate.id or other.id not in self._shut)
        return any(not beyond.isdisjoint(pockets) for pockets in self._wanted)

    @cached_property
    def _wanted(self) -> list[set[int]]:
        """The pockets of each thing that the party needs and cannot get to."""
        return [self._pockets_of(thing) for thing in self._out_of(self.reached, self._needed)]

    @cached_property
    def _shut(self) -> set[int]:
        return {gate.id for gate in self.board.door_edges if self._on_the_edge(gate)}

    def _on_the_edge(self, gate: Door) -> bool:
        sides = [self.ways.pocket_at.get(tile) in self.reached for tile in gate.tiles]
        return any(sides) and not all(sides)

    def _locks(self) -> Iterator[Finding]:
        placed = {key for loot in self.ways.all_loot() for key in _keys_in(loot)}
        for lock in self.board.locks.values():
            if self.reached.isdisjoint(self.ways.beside(lock)):
                continue
            problem = ""
            if lock.key and lock.key not in placed:
                problem = " Its key is nowhere in the dungeon."
            elif lock.key and self._key_is_behind(lock):
                problem = " Its key is behind its own lock."
            if lock.id not in self.picked and lock.key not in self.keys:
                words = f"Nobody in this party can open this locked {lock.name}."
                words += problem or " Its key is out of their reach." * bool(lock.key)
                severity: Severity = "error" if self._bars_the_goal(lock) else "warning"
                yield Finding.at(self._place(lock), "unopenable", severity, words, lock.id)
            elif problem:
                words = f"This locked {lock.name} must be picked or forced.{problem}"
                yield Finding.at(self._place(lock), "useless-key", "warning", words, lock.id)

    def _place(self, thing: Feature) -> Tile:
        """A door's tiles are both its sides, but it belongs to one of them."""
        level_index = level_of(thing.tiles[0])
        door = self._doors.get(thing.id)
        return tile_at(level_index, door.recess or door.at) if door else thing.tiles[0]

    @cached_property
    def _doors(self) -> dict[int, things.Door]:
        return {door.id: door for _, door in self.board.dungeon.all(things.Door)}

    def _key_is_behind(self, lock: Lock) -> bool:
        """It cannot be had until this lock is open, though every other lock were picked."""
        others = self.board.locks.keys() - {lock.id}
        return lock.key not in self._with_keys(others)[1] and (
            lock.key in self._with_keys(self.board.locks.keys())[1]
        )

    def _secrets(self) -> Iterator[Finding]:
        told = {
            cue.tiles[0]
            for cue in self.board.triggers.values()
            if "reveal" in (cue.design.success, cue.design.failure)
        }
        for door in () if self.searches else self.board.doors.values():
            if not (self.ways.is_secret(door) and self.ways.beside(door) & self.reached):
                continue
            if all(told.isdisjoint(self.board.areas[tile].tiles) for tile in door.tiles):
                words = "Nobody in this party can search for secret doors, so this one stays shut."
                severity: Severity = "error" if self._bars_the_goal(door) else "warning"
                yield Finding.at(self._place(door), "unfindable", severity, words, door.id)

    def _dead_ends(self) -> Iterator[Finding]:
        """One-way doors and stairs beyond which the party can never get out."""
        board, pocket_at = self.board, self.ways.pocket_at
        if not (board.has_one_way_doors or board.stairways):
            return
        passes = partial(self._passes, self.picked, self.keys)
        homeward = self.ways.homeward(passes)
        safe, lost = self.reached & homeward, self.reached - homeward
        if not lost:
            return
        ways: list[tuple[Feature, str, Set[Tile]]] = [
            (door, f"one-way {door.name}", door.wrong_side)
            for door in board.doors.values()
            if door.wrong_side and passes(door)
        ]
        ways += [(stairs, stairs.name, {stairs.leads_to}) for stairs in board.stairways.values()]
        severity: Severity = "error" if self._out_of(safe, self._needed) else "warning"
        for way, name, ends in ways:
            starts = {pocket_at.get(tile) for tile in way.tiles if tile not in ends}
            if starts & safe and any(pocket_at.get(tile) in lost for tile in ends):
                words = (
                    f"A party that takes the {name} here cannot get back, or find another way out."
                )
                yield Finding.at(self._place(way), "no-way-back", severity, words, way.id)

    def _monsters(self) -> Iterator[Finding]:
        table, needed = self.table, {thing.id for thing in self._needed}
        all_loot = [
            h for h in self.ways.all_loot() if h.items and self.ways.beside(h) & self.reached
        ]
        stock = Counter(item for loot in all_loot for item in loot.items or ())
        carried = {loot.id: Counter(loot.items) for loot in all_loot}
        for monster in self.board.monsters.values():
            figure = table.figures.get(monster.id) or self.rules.figure(table, monster, MONSTERS)
            items = set(stock - carried[monster.id] if monster.id in carried else stock)
            if why := self.rules.tactics.invulnerable(table, figure, items):
                words = f"Nobody in this party can hurt {monster.name}. {why}"
                severity: Severity = "error" if monster.id in needed else "warning"
                yield Finding.at(monster.tiles[0], "unbeatable", severity, words, monster.id)
            if monster.size != (1, 1) and self._confined(monster):
                words = f"{monster.name} is too big to leave its room, so it cannot give chase."
                yield Finding.at(monster.tiles[0], "confined-figure", "warning", words, monster.id)

    def _confined(self, monster: Spawn) -> bool:
        board, area = self.board, self.board.areas[monster.tiles[0]].tiles
        ways_out = any(
            t not in area
            for tile in area
            for t in (*board.links[tile], *board.doors_at.get(tile, ()))
        )
        if (
            board.ground_rules.squeeze
            or len(area) > _ROOMY
            or not ways_out
            or not board.fits(monster.tiles)
        ):
            return False
        span = max(distance(monster.tiles[0], tile) for tile in area) + MAX_FOOTPRINT
        ground = self.table.delve.windows.ground(
            monster.tiles[0], span, bytes([SHUT]) * len(board.first_states)
        )
        figure = Figure(
            monster.id, monster.name, MONSTERS, monster.size, monster.tiles[0], monster.tiles
        )
        reach = MoveRange(ground, figure, 0)
        return not reach.toward_anchors(
            ~reach.steps.anchors(ground.window.mask(area), monster.size)
        )
