"""Taking steps, meeting what was not known to be there, and running away (DG-33, DG-41, DG-42)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from designer.engine.board.features import SHUT
from designer.engine.board.grid import Tile, footprint
from designer.engine.core.choices import Choice, Option, Play, Question
from designer.engine.core.words import Phrase, phrase
from designer.engine.fight.turn import MOVE, STAY
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.doors import open_door
from designer.engine.rules.free_squares import free_near
from designer.engine.rules.move_range import MoveRange
from designer.engine.rules.movement import arrive, change_places, leap, move_monster, walk
from designer.engine.rules.perception import look_about
from designer.engine.rules.traps import spring
from designer.rulesets.dungeoneer.book import settings
from designer.rulesets.dungeoneer.rules.harm import trap_attacks
from designer.rulesets.dungeoneer.rules.movement.ranges import move_range, undead_beside
from designer.rulesets.dungeoneer.rules.movement.stealth import bump, noticed, seen_at_work
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.text import counted


def take_steps(
    table: DungeoneerTable, figure: Combatant, path: Sequence[Tile], manner: str = "moves"
) -> Play[int]:
    """Move along a path. Gives the steps taken, or -1 if something has put an end to the move."""
    house, start = table.delve.house_rules, figure.tile
    path, foe = _short_of_foes(table, figure, path)
    passed = dict(table.occupant) if settings.PASS_FRIENDS in house else None
    shut = figure.hidden and bytes(table.door_states)
    taken = len(path)
    if not figure.is_monster:
        taken = yield from walk(table, figure, path, manner)
    elif settings.MONSTERS_SPRING_TRAPS in house:
        taken = _over_traps(table, figure, path, manner)
    elif path:
        move_monster(table, figure, path, manner)
    on_course = figure.tile == (path[taken - 1] if taken else start)
    if passed:
        _step_off_friends(table, figure, [start, *path[:taken]], passed)
        on_course = on_course and figure.tile == (path[taken - 1] if taken else start)
    if figure.fallen or not on_course:
        return -1
    if figure.holy and any(undead_beside(table, tile) for tile in path[:taken]):
        _lose_holy_light(table, figure)
    if shut and not figure.is_monster and shut != table.door_states:
        seen_at_work(table, figure)
    if foe and taken == len(path):
        bump(table, figure, foe)
        return -1
    trap = table.board.trap_at.get(figure.tile) if taken and settings.TRAPS_HALT in house else None
    return -1 if trap and trap.id not in table.disarmed and not trap.ledge else taken


def _lose_holy_light(table: DungeoneerTable, priest: Combatant) -> None:
    priest.holy = False
    table.say(priest, "comes too near the Undead", note="The Holy Light goes out")


def teleport(table: DungeoneerTable, figure: Combatant, tile: Tile) -> Play[None]:
    """A teleporter skips the squares between, but not a trap where it lands (DG-32, DG-60)."""
    table.clock.note_activity()
    if foe := _foe_on(table, figure, tile):
        bump(table, figure, foe)
        return
    leap(table, figure, tile, "teleports", figure.unseen)
    if not figure.is_monster:
        yield from _land_hero(table, figure)


def swap_places(table: DungeoneerTable, figure: Combatant, friend: Combatant) -> Play[None]:
    friend.swapped_by, friend.swapped_in = figure.id, table.clock.turn
    figure.pushed_in = table.clock.turn
    change_places(table, figure, friend, figure.unseen or friend.unseen)
    for hero in () if figure.is_monster else (figure, friend):
        yield from _land_hero(table, hero)


def squeeze(table: DungeoneerTable, monster: Combatant, corner: Tile, way: list[Tile]) -> None:
    for here, there in pairwise(way):
        door = table.board.doors_at.get(here, {}).get(there)
        if door and table.door_states[door.index] == SHUT:
            open_door(table, monster, door)
    leap(table, monster, corner, "squeezes through", monster.unseen)
    table.clock.note_activity()


def _land_hero(table: DungeoneerTable, hero: Combatant) -> Play[None]:
    if not hero.tiles:
        return
    look_about(table, hero)
    if hero.holy and undead_beside(table, hero.tile):
        _lose_holy_light(table, hero)
    trap = table.board.trap_at.get(hero.tile)
    if not trap or trap.id in table.disarmed or (trap.pit and trap.id in table.known.traps):
        return
    yield from spring(table, trap, hero)
    if trap.pit and trap.leads_to and not hero.fallen:
        arrive(table, hero, trap.leads_to)
    if trap.pit and hero.tiles == trap.tiles and (brink := free_near(table, hero.tile)):
        leap(table, hero, brink, "climbs out")


def _foe_on(table: DungeoneerTable, figure: Combatant, corner: Tile) -> Combatant | None:
    others = (table.occupant.get(tile) for tile in footprint(corner, figure.size))
    return next((other for other in others if other and other.side != figure.side), None)


def _short_of_foes(
    table: DungeoneerTable, figure: Combatant, path: Sequence[Tile]
) -> tuple[Sequence[Tile], Combatant | None]:
    """The path as far as the first foe on it, and that foe."""
    if len(figure.tiles) > 1 or not table.occupant.keys().isdisjoint(path):
        for steps, tile in enumerate(path):
            if foe := _foe_on(table, figure, tile):
                return path[:steps], foe
    return path, None


def _over_traps(table: DungeoneerTable, monster: Combatant, path: Sequence[Tile], how: str) -> int:
    taken, trap_at = 0, table.board.trap_at
    for steps, corner in enumerate(path, 1):
        fresh = [t for t in footprint(corner, monster.size) if t in trap_at]
        before = footprint(path[steps - 2], monster.size) if steps > 1 else monster.tiles
        traps = [trap_at[t] for t in fresh if t not in before and not trap_at[t].pit]
        traps = [trap for trap in traps if trap.id not in table.disarmed]
        if traps or steps == len(path):
            move_monster(table, monster, path[taken:steps], how)
            taken = steps
        for trap in traps:
            if monster.in_sight:
                table.known.traps[trap.id] = trap
            if not monster.fallen:
                trap_attacks(table, trap, monster)
        if monster.fallen or (traps and settings.TRAPS_HALT in table.delve.house_rules):
            break
    return taken


def _step_off_friends(
    table: DungeoneerTable, figure: Combatant, track: list[Tile], stood: dict[Tile, Combatant]
) -> None:
    """One who is cut short on a friend's square steps back to the last that was free."""
    friends = {t: other for t, other in stood.items() if other is not figure and t in other.tiles}
    if not friends.keys().isdisjoint(figure.tiles):
        free = (t for t in reversed(track) if friends.keys().isdisjoint(footprint(t, figure.size)))
        leap(table, figure, next(free))
    table.occupant.update(friends)


@dataclass(slots=True)
class RunAway:
    """The topic of the question of where a figure runs to."""

    reach: MoveRange
    furthest: list[Tile]
    """For one that has to run, and as far as it can, where that could end."""

    def refuge(self, table: DungeoneerTable) -> Tile:
        """Where "Run away" leads, if anywhere."""
        tile = refuge(table, self.reach)
        return self.furthest[0] if self.furthest and tile not in self.furthest else tile

    def __contains__(self, choice: object) -> bool:
        """Whether a choice is legal."""
        if not isinstance(choice, Choice) or choice != Choice(MOVE, choice.target):
            return choice == STAY and not self.furthest
        if self.furthest:
            return choice.target in self.furthest
        return bool(self.reach.path(choice.target))


def refuge(table: DungeoneerTable, reach: MoveRange) -> Tile:
    """The furthest place in reach that is beside no foe that it knows of."""
    figure, beside = table.figures[reach.figure.id], 0
    for foe in noticed(figure, table.foes(figure)):
        beside |= reach.ground.ring[foe.tiles]
    if not figure.is_monster:
        beside |= ~table.known.seen_in(reach.ground.window)
    return reach.furthest(beside)


def offer_run_away(table: DungeoneerTable, figure: Combatant, attacker: Combatant) -> Play[None]:
    """For a figure that has just been left on 1 Toughness."""
    house = table.delve.house_rules
    if not (figure.is_monster and settings.MONSTERS_STAND in house):
        yield from run_away(table, figure, attacker, settings.MUST_RUN in house)


def run_away(table: DungeoneerTable, figure: Combatant, foe: Combatant, must: bool) -> Play[None]:
    if figure.move is None:
        return
    reach = move_range(table, figure, table.settings.run_away, foe)
    furthest = reach.furthest_tiles() if must else []
    if not (furthest or reach.bold().nearby(0, 1)):
        if must:
            table.say(figure, "has nowhere to run", private=False)
        return
    if len(furthest) == 1:
        [tile] = furthest
    else:
        tile = (yield _question(table, figure, foe, RunAway(reach, furthest))).target
    if tile:
        yield from take_steps(table, figure, reach.path(tile), "runs away")
        update_sight(table)


def _question(
    table: DungeoneerTable, figure: Combatant, foe: Combatant, run: RunAway
) -> Question[Combatant, DungeoneerTable]:
    def prompt() -> Phrase:
        if run.furthest:
            return phrase(figure, " must run from ", foe, ". Pick a square.")
        return phrase(figure, " is down to 1 Toughness, and may run from ", foe, ".")

    def options() -> Iterator[Option]:
        if tile := run.refuge(table):
            yield Option(Choice(MOVE, tile), "Run away")
        if not run.furthest:
            yield Option(STAY, "Stand firm")
        for tile in run.furthest or run.reach.tiles():
            yield Option(Choice(MOVE, tile), "Run here", "square", (tile,))

    def refusal(_: object) -> str:
        if run.furthest:
            return f"{figure.name} must run as far from {foe.name} as the way allows."
        steps = counted(run.reach.allowance, "step")
        return f"A run is at most {steps}, each further from {foe.name}."

    def path(choice: Choice) -> list[Tile]:
        return run.reach.path(choice.target)

    return Question(
        table, figure, prompt, options, run, legal=run, refusal=refusal, pointing=refusal, path=path
    )
