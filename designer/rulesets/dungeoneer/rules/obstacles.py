"""Kicking doors, picking locks, disarming traps, and finding secret doors (DG-18)."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from designer.engine.board.board import Board
from designer.engine.board.features import SECRET, Door, Trap
from designer.engine.board.grid import STRAIGHT, Tile
from designer.engine.board.orientation import Orientation
from designer.engine.core.action import thing_option
from designer.engine.core.choices import Choice, Odds, Option, Play
from designer.engine.core.log import Said
from designer.engine.core.parts import DISARM, PICK, Obstacles
from designer.engine.core.state import Setup
from designer.engine.explore.march import step_up
from designer.engine.explore.obstacles import SEARCH
from designer.engine.rules.doors import open_and_look, unlock
from designer.engine.rules.perception import look_about, reveal, spotter_among
from designer.engine.rules.traps import disarm
from designer.model.base import Frozen
from designer.rulesets.dungeoneer.book.stats import CheckStats, DoorStats, LockStats
from designer.rulesets.dungeoneer.book.treasure import faces_from
from designer.rulesets.dungeoneer.rules.harm import hurt, poison, trap_attacks, trap_stats
from designer.rulesets.dungeoneer.rules.items.inventory import held
from designer.rulesets.dungeoneer.rules.movement.stealth import seen_at_work
from designer.rulesets.dungeoneer.rules.rolls import roll_d6
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import counted


class DungeoneerObstacles(Obstacles[Combatant, DungeoneerTable]):
    def spring(self, table: DungeoneerTable, trap: Trap, hero: Combatant) -> None:
        trap_attacks(table, trap, hero)

    def sees_traps(self, hero: Combatant) -> bool:
        """Thieves and Dwarves do (DG-49)."""
        return ABILITY[DISARM] in hero.abilities

    def check(self, table: DungeoneerTable, hero: Combatant, stats: Frozen) -> bool:
        """The rulebook has no checks, so an event's is rolled as a skill is."""
        assert isinstance(stats, CheckStats)
        bonus = 0 if stats.adds == "luck" else getattr(hero, stats.adds) or 0
        roll = roll_d6(table, hero, bonus, "for a check")
        passed = roll.total > stats.over
        words, verdict = f"makes a check of {stats.adds.title()}", "Passes" if passed else "Fails"
        table.rolled(hero, words, roll=roll, against=stats.over, verdict=verdict, failed=not passed)
        return passed


KICK = "kick"
ABILITY = {
    KICK: "kick-down-doors",
    PICK: "open-locks",
    DISARM: "disarm-traps",
    SEARCH: "find-secret-doors",
}
_WORDS = {
    KICK: ("to kick the door", "kicks", "It gives way"),
    PICK: ("to pick the lock", "tries the lock of", "Unlocked"),
    DISARM: ("to disarm the trap", "tries to disarm", "Made safe"),
}
"""What each roll is for, what the log says that the hero does, and its verdict on success."""


def skill_targets(table: DungeoneerTable, verb: str) -> list[int]:
    """The known locks or traps that a skill works on. A hole cannot be disarmed."""
    if verb == DISARM:
        return [trap.id for trap in table.known.traps.values() if not trap.pit]
    return [lock.id for lock in table.known.locks.values() if verb == PICK or lock.door is not None]


def to_beat(table: DungeoneerTable, verb: str, target: int) -> int:
    if verb == DISARM:
        return trap_stats(table.board.traps[target]).disarm
    lock = table.board.locks[target]
    stats = lock.door if verb == KICK else lock.stats
    assert isinstance(stats, DoorStats | LockStats)
    return stats.strength if isinstance(stats, DoorStats) else stats.pick


def skill_bonus(table: DungeoneerTable, hero: Combatant, verb: str) -> int:
    """Attack and training, and for a lock the best of its lockpicks (DG-83)."""
    own = hero.training.count(ABILITY[verb]) + (0 if verb == SEARCH else hero.attack)
    return own + _lockpicks(table, hero) if verb == PICK else own


def expert(table: DungeoneerTable, verb: str) -> Combatant | None:
    """The hero who is best at a skill. Between equals, the one who can better afford to fail.

    A search risks nothing, so it goes to the one with the sharper eyes.
    """
    ability = ABILITY[verb]
    able = [hero for hero in table.present if ability in hero.abilities]
    if len(able) < 2:
        return able[0] if able else None
    if verb == SEARCH:
        return max(able, key=lambda hero: (skill_bonus(table, hero, verb), hero.sees_hidden))
    fit = [hero for hero in able if hero.toughness > 1] if verb == DISARM else able
    return max(fit or able, key=lambda hero: (skill_bonus(table, hero, verb), hero.toughness))


def skill_chance(table: DungeoneerTable, hero: Combatant, verb: str, target: int) -> float:
    return min(max(6 + skill_bonus(table, hero, verb) - to_beat(table, verb, target), 0), 6) / 6


def skill_option(table: DungeoneerTable, hero: Combatant, choice: Choice) -> Option:
    verb, target, _ = choice
    thing = table.known.traps[target] if verb == DISARM else table.known.locks[target]
    roll, over = f"1D6{skill_bonus(table, hero, verb):+d}", to_beat(table, verb, target)
    details = [f"{hero.name} rolls {roll} to beat {over}"]
    details += filter(None, [_bonus_note(table, hero, verb)])
    if verb == DISARM:
        details.append("Failing costs one hit")
    odds = Odds(skill_chance(table, hero, verb, target), "to succeed", tuple(details))
    label = f"{verb.capitalize()} the {thing.name}" + "’s lock" * (verb == PICK)
    return thing_option(table, choice, thing, label, odds)


def roll_skill(table: DungeoneerTable, hero: Combatant, verb: str, target: int) -> Play[bool]:
    """1D6 + Attack must beat the door, the lock or the trap (DG-14, DG-46, DG-48)."""
    why, does, success = _WORDS[verb]
    thing = table.board.traps[target] if verb == DISARM else table.board.locks[target]
    roll = roll_d6(table, hero, skill_bonus(table, hero, verb), why)
    over = to_beat(table, verb, target)
    failed = roll.total <= over
    verdict, note = "Fails" if failed else success, _bonus_note(table, hero, verb)
    words = f"{does} the {thing.name}"
    table.rolled(hero, words, roll=roll, against=over, verdict=verdict, note=note, failed=failed)
    if failed:
        if verb == DISARM:
            hurt(table, hero, target, "the trap")
            if trap_stats(table.known.traps[target]).poisoned:
                poison(table, hero, target)
        return False
    table.credit(hero, "trap" if verb == DISARM else "lock")
    if verb == DISARM:
        disarm(table, target)
    else:
        unlock(table, target)
    if verb == KICK:
        spotter = spotter_among(table, [hero] if table.in_fight else table.present)
        yield from open_and_look(table, hero, table.board.doors[target], spotter, quietly=True)
        if hero.tiles:
            seen_at_work(table, hero)
    return True


def _lockpicks(table: DungeoneerTable, hero: Combatant) -> int:
    return max((table.item(item).locks for item in held(hero)), default=0)


def _bonus_note(table: DungeoneerTable, hero: Combatant, verb: str) -> str:
    aids = {
        "training": hero.training.count(ABILITY[verb]),
        "lockpicks": _lockpicks(table, hero) if verb == PICK else 0,
    }
    named = " and ".join(f"{amount:+d} for {name}" for name, amount in aids.items() if amount)
    return named and f"That counts {named}"


Wall = tuple[Tile, Tile]
"""A tile, and what is beyond one of its sides."""

_RIGHT = dict(zip(STRAIGHT, (*STRAIGHT[1:], STRAIGHT[0]), strict=True))
_LEFT = {right: facing for facing, right in _RIGHT.items()}


class Stretch(NamedTuple):
    """As much wall as is searched in a turn."""

    spots: frozenset[Tile]
    doorways: list[Wall]
    """The parts of it that have a door, found or not."""


def odds_of_finding(table: DungeoneerTable, hero: Combatant) -> Odds:
    least, walls = table.settings.secret_door_on, table.settings.walls_a_turn
    added = skill_bonus(table, hero, SEARCH)
    details = (
        f"{hero.name} rolls 1D6{f'{added:+d}' * bool(added)} for {least} or more",
        f"It takes a turn for every {walls} squares of wall",
    )
    return Odds(min(7 - least + added, 6) / 6, "to find a door that is there", details)


def search_walls(
    table: DungeoneerTable, hero: Combatant, tiles: Collection[Tile], bold: bool
) -> Play[None]:
    """Walk along every wall of these tiles, a stretch a turn, until a fight starts."""
    board, line, turns = table.board, None, 0
    doorways = _walls_of(table, board.portals.intersection(tiles))
    secrets = frozenset(wall for wall in doorways if _secret(table, *wall))
    near = board.sides[hero.tile]
    first = (hero.tile, table.first(near)) if near else None
    length = table.settings.walls_a_turn
    way = table.orientation
    for spots, doors in table.delve.recall(_circuit, frozenset(tiles), secrets, first, length, way):
        for trap in table.known.traps.values():
            if trap.tiles[0] in spots and not trap.on:
                spots = spots - {trap.tiles[0]}
        if hero.tile in spots or (yield from step_up(table, hero, spots, bold)):
            turns += 1
            if not line:
                table.log.append(line := Said((), "", "quiet", private=False))
            line.words = hero, _searches_for(turns)  # One line tells of all the turns.
            table.clock.spend(1)
            if doors:
                _roll_to_find(table, hero, doors)
        if table.in_fight or not hero.tiles:
            return


def search_at_hand(table: DungeoneerTable, hero: Combatant) -> None:
    table.say(hero, _searches_for(1), tone="quiet")
    _roll_to_find(table, hero, walls_at_hand(table, hero))


@cache
def _searches_for(turns: int) -> str:
    return f"searches the walls for {counted(turns, 'turn')}"


def walls_at_hand(table: DungeoneerTable, hero: Combatant) -> list[Wall]:
    """A wall beside the hero, and its next stretch each way. In a corner, both walls come first."""
    own = _walls_of(table, hero.tiles)
    facing = [beyond - tile for tile, beyond in own]
    sideways = [tile for tile in table.board.touch[hero.tile] if tile - hero.tile in STRAIGHT]
    along = [wall for wall in _walls_of(table, sideways) if wall[1] - wall[0] in facing]
    return [*own, *along][: table.settings.walls_a_turn]


def _roll_to_find(table: DungeoneerTable, hero: Combatant, walls: list[Wall]) -> None:
    for door in dict.fromkeys(edge.id for wall in walls if (edge := _secret(table, *wall))):
        bonus = skill_bonus(table, hero, SEARCH)
        roll = roll_d6(table, hero, bonus, "to find a secret door", secret=True)
        least = table.settings.secret_door_on
        found = roll.total >= least
        words = "finds a secret door" if found else "misses a secret door"
        note = f"It takes a {faces_from(least)}"
        table.rolled(hero, words, roll=roll, note=note, private=not found)
        if found:
            table.credit(hero, "find")
            reveal(table, table.board.doors[door])
            look_about(table, hero)


def _circuit(
    delve: Setup[Combatant],
    tiles: frozenset[Tile],
    secrets: frozenset[Wall],
    first: Wall | None,
    length: int,
    way: Orientation,
) -> list[Stretch]:
    """The stretches in order: round from the first wall, then round each pillar.

    It goes clockwise on the map as the table reads it, which may be mirrored.
    """
    board, stretches = delve.board, []
    rank, onward = way.rank, _LEFT if way.mirrored else _RIGHT
    left = {(tile, beyond) for tile in tiles for beyond in board.sides[tile]}
    order = sorted(left, key=lambda wall: (rank(wall[0]), rank(wall[1])))
    for wall in (first, *order) if first else order:
        run = []
        while wall in left:
            left.remove(wall)
            if wall in secrets or wall[1] not in board.doors_at.get(wall[0], ()):
                run.append(wall)
            wall = _next_wall(board, *wall, onward)
        stretches += [_stretch(board, run[at : at + length]) for at in range(0, len(run), length)]
    return stretches


def _stretch(board: Board, walls: list[Wall]) -> Stretch:
    """Wall behind a statue, say, is searched from beside the statue."""
    spots = {tile for tile, _ in walls}
    for tile in [tile for tile in spots if not board.can_stand(tile)]:
        spots.update(board.touch[tile])
    doorways = [(tile, beyond) for tile, beyond in walls if beyond in board.doors_at.get(tile, ())]
    return Stretch(frozenset(spots), doorways)


def _next_wall(board: Board, tile: Tile, beyond: Tile, onward: dict[int, int]) -> Wall:
    """The next wall along: into a corner, straight on, or round a corner."""
    sides, facing = board.sides, beyond - tile
    along = tile + onward[facing]
    if along in sides[tile]:
        return tile, along
    if along + facing in sides[along]:
        return along, along + facing
    return along + facing, beyond


def _walls_of(table: DungeoneerTable, tiles: Collection[Tile]) -> list[Wall]:
    """The sides of these tiles that look like wall."""
    sides, doors_at = table.board.sides, table.board.doors_at
    return [
        (tile, beyond)
        for tile in tiles
        for beyond in sides[tile]
        if beyond not in doors_at.get(tile, ()) or _secret(table, tile, beyond)
    ]


def _secret(table: DungeoneerTable, tile: Tile, beyond: Tile) -> Door | None:
    door = table.board.doors_at.get(tile, {}).get(beyond)
    return door if door and table.door_states[door.index] == SECRET else None
