"""Taking the steps of a move, past whatever the mover did not know was there."""

from collections.abc import Sequence
from itertools import pairwise

from designer.engine.decisions import Play
from designer.engine.events import Did
from designer.engine.features import SHUT
from designer.engine.looking import look_about
from designer.engine.standing import free_near
from designer.engine.tiles import Tile, footprint
from designer.engine.walking import arrive, change_places, leap, spring, stride, swing, walk
from designer.rulesets.dungeoneer import harm
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.movement import undead_beside
from designer.rulesets.dungeoneer.sneaking import bump, seen_at_work
from designer.rulesets.dungeoneer.switches import MONSTERS_SPRING_TRAPS, PASS_FRIENDS, TRAPS_HALT


def tread(
    table: DungeoneerTable, figure: Combatant, path: Sequence[Tile], manner: str = "moves"
) -> Play[int]:
    """Gives the number of steps taken, or -1 if something has put an end to the move."""
    house, start = table.delve.house_rules, figure.tile
    path, foe = _short_of_foes(table, figure, path)
    passed = dict(table.occupant) if PASS_FRIENDS in house else None
    shut = figure.hidden and bytes(table.gates)
    taken = len(path)
    if not figure.side:
        taken = yield from walk(table, figure, path, manner)
    elif MONSTERS_SPRING_TRAPS in house:
        taken = _over_traps(table, figure, path, manner)
    elif path:
        stride(table, figure, path, manner)
    on_course = figure.tile == (path[taken - 1] if taken else start)
    if passed:
        _untangle(table, figure, [start, *path[:taken]], passed)
        on_course = on_course and figure.tile == (path[taken - 1] if taken else start)
    if figure.fallen or not on_course:
        return -1
    if figure.holy and any(undead_beside(table, tile) for tile in path[:taken]):
        douse(table, figure)
    if shut and not figure.side and shut != table.gates:
        seen_at_work(table, figure)
    if foe and taken == len(path):
        bump(table, figure, foe)
        return -1
    trap = table.board.trap_at.get(figure.tile) if taken and TRAPS_HALT in house else None
    return -1 if trap and trap.id not in table.disarmed and not trap.ledge else taken


def douse(table: DungeoneerTable, priest: Combatant) -> None:
    priest.holy = False
    table.tell(Did(priest.id, "comes too near the Undead", note="The Holy Light goes out"))


def jump(table: DungeoneerTable, figure: Combatant, tile: Tile) -> Play[None]:
    """It skips the squares between, but not a trap where it lands (DG-32, DG-60)."""
    table.stirred = table.turn
    if foe := _foe_on(table, figure, tile):
        bump(table, figure, foe)
        return
    leap(table, figure, tile, "teleports", figure.unseen)
    if not figure.side:
        yield from _alight(table, figure)


def swap(table: DungeoneerTable, figure: Combatant, friend: Combatant) -> Play[None]:
    friend.passed_by, friend.passed = figure.id, table.turn
    change_places(table, figure, friend, figure.unseen or friend.unseen)
    for hero in () if figure.side else (figure, friend):
        yield from _alight(table, hero)


def squeeze(table: DungeoneerTable, monster: Combatant, corner: Tile, way: list[Tile]) -> None:
    for here, there in pairwise(way):
        door = table.board.gates_at.get(here, {}).get(there)
        if door and table.gates[door.index] == SHUT:
            swing(table, monster, door)
    manner = "squeezes through"
    leap(table, monster, corner, manner, monster.unseen)
    table.stirred = table.turn


def _alight(table: DungeoneerTable, hero: Combatant) -> Play[None]:
    if not hero.tiles:
        return
    look_about(table, hero)
    if hero.holy and undead_beside(table, hero.tile):
        douse(table, hero)
    trap = table.board.trap_at.get(hero.tile)
    if not trap or trap.id in table.disarmed or (trap.pit and trap.id in table.traps):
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
            stride(table, monster, path[taken:steps], how)
            taken = steps
        for trap in traps:
            if monster.in_sight:
                table.traps[trap.id] = trap
            if not monster.fallen:
                harm.spring(table, trap, monster)
        if monster.fallen or (traps and TRAPS_HALT in table.delve.house_rules):
            break
    return taken


def _untangle(
    table: DungeoneerTable, figure: Combatant, track: list[Tile], stood: dict[Tile, Combatant]
) -> None:
    """One who is cut short on a friend's square steps back to the last that was free."""
    friends = {t: other for t, other in stood.items() if other is not figure and t in other.tiles}
    if not friends.keys().isdisjoint(figure.tiles):
        free = (t for t in reversed(track) if friends.keys().isdisjoint(footprint(t, figure.size)))
        tile = next(free)
        leap(table, figure, tile)
    table.occupant.update(friends)
