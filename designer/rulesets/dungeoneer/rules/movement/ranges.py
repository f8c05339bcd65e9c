"""How far a figure can go in a fight, and who stops it (DG-09 to DG-15, DG-36, DG-41, DG-87).

A large figure can also turn, and under a house rule squeeze (DG-54).
"""

from collections.abc import Sequence
from dataclasses import replace

from designer.engine.board.bitboards import WindowWithDoors
from designer.engine.board.grid import Tile, footprint, offset, square_at
from designer.engine.rules.free_squares import is_posted
from designer.engine.rules.move_range import MoveRange, dangers, window_for
from designer.geometry.paths import indices
from designer.model.grid import Box
from designer.rulesets.dungeoneer.book import settings
from designer.rulesets.dungeoneer.book.lists import BLIND
from designer.rulesets.dungeoneer.rules.movement.stealth import noticed, notices, opponents, sneaks
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable


def move_range(
    table: DungeoneerTable, figure: Combatant, allowance: int, away_from: Combatant | None = None
) -> MoveRange:
    """Where a figure can move. It may plan a path through a foe that it has not noticed."""
    ground = window_for(table, figure, allowance)
    body, ring, house = ground.window.body, ground.ring, table.delve.house_rules
    friends = idle = foes = halts = crowd = 0
    for friend in table.monsters if figure.is_monster else table.heroes:
        if friend.id == figure.id:
            continue
        if friend.hidden or friend.asleep:
            idle |= body[friend.tiles]
        else:
            friends |= body[friend.tiles]
    engaging = 0 if settings.EVERY_ENEMY_STOPS in house else friends
    for foe in noticed(figure, table.heroes if figure.is_monster else table.monsters):
        foes |= body[foe.tiles]
        # An enemy with somebody else beside it is engaged, and stops nobody.
        beside = ring[foe.tiles]
        if not (beside & engaging or foe.asleep or BLIND in foe.active_spells):
            halts |= beside
    friends |= idle
    barred, hazards = dangers(table, ground, figure)
    if figure.hired:
        barred |= halts
    if sneaks(figure):
        halts = 0
    if not figure.is_monster:
        # A hero may step into the unseen, but must look before going on.
        halts |= ~table.known.seen_in(ground.window)
    if "undead" in figure.abilities:
        barred |= ground.window.mask(holy_squares(table))
    if house:
        if settings.PASS_FRIENDS in house:
            friends, crowd = 0, friends
        if figure.is_monster and settings.MONSTERS_SPRING_TRAPS in house:
            live = (t for t, trap in table.board.trap_at.items() if trap.id not in table.disarmed)
            hazards = ground.window.mask(live)
    stages = _ever_further(ground, figure, away_from, allowance) if away_from else ()
    blocked = friends | foes | barred
    return MoveRange(ground, figure, allowance, blocked, halts, hazards, stages, crowd)


def _ever_further(
    ground: WindowWithDoors, figure: Combatant, foe: Combatant, steps: int
) -> Sequence[int]:
    """The nth step must lead out of a box that is n squares bigger than the gap between them."""
    (x, y), (across, down) = square_at(foe.tile), figure.size
    near = Box(x - across + 1, y - down + 1, x + foe.size[0], y + foe.size[1])
    at_x, at_y = square_at(figure.tile)
    gap = max(near.left - at_x, at_x - near.right + 1, near.top - at_y, at_y - near.bottom + 1)
    return ground.window.outside[near, gap, steps]


def holy_squares(table: DungeoneerTable) -> list[Tile]:
    """The squares that a Holy Light keeps the Undead out of (DG-36)."""
    ring, door_states = table.board.ring, table.door_states
    return [tile for hero in table.heroes if hero.holy for tile in ring(hero.tiles, door_states)]


def undead_beside(table: DungeoneerTable, tile: Tile) -> bool:
    near = (table.occupant.get(other) for other in table.board.ring((tile,), table.door_states))
    return any(figure and "undead" in figure.abilities for figure in near)


def stops(table: DungeoneerTable, foe: Combatant, mover: Combatant) -> bool:
    """Whether a foe is awake to a mover, with nobody else to keep it busy (DG-15)."""
    if foe.asleep or BLIND in foe.active_spells or not notices(mover, foe):
        return False
    return settings.EVERY_ENEMY_STOPS in table.delve.house_rules or all(
        other is mover or other.asleep or other.hidden for other in table.foes_beside(foe)
    )


def must_stop(table: DungeoneerTable, figure: Combatant) -> bool:
    return not sneaks(figure) and any(stops(table, f, figure) for f in opponents(table, figure))


def why_it_avoids(table: DungeoneerTable, figure: Combatant, tile: Tile) -> str:
    """Why a figure will not set foot on a square that anybody else would."""
    if "undead" in figure.abilities and tile in holy_squares(table):
        return f"The Holy Light keeps {figure.name} a square away."
    if figure.hired:
        ring = table.board.ring((tile,), table.door_states)
        if any(not ring.isdisjoint(f.tiles) and stops(table, f, figure) for f in table.monsters):
            return f"{figure.name} is only hired, and will not step beside an unengaged enemy."
    return ""


def room_for(table: DungeoneerTable, figure: Combatant, tile: Tile, size: tuple[int, int]) -> bool:
    """Whether, for all that it knows, it could stand there at that size."""
    board, tiles = table.board, (tile,) if size == (1, 1) else footprint(tile, size)
    for each in tiles:
        other = table.occupant.get(each, figure)
        if other is not figure and (other.side == figure.side or notices(figure, other)):
            return False
        if is_posted(table, each) or why_it_avoids(table, figure, each):
            return False
        trap = board.trap_at.get(each)
        if trap and (figure.is_monster or (trap.pit and trap.id in table.known.traps)):
            return False
    return board.fits(tiles)


def in_view(table: DungeoneerTable, figure: Combatant) -> frozenset[Tile]:
    return table.view(figure.tile) if figure.is_monster else table.sight(figure)


def can_land(table: DungeoneerTable, figure: Combatant, tile: Tile) -> bool:
    """An empty place in sight, for one that teleports (DG-32, DG-60)."""
    seen = tile != figure.tile and tile in in_view(table, figure)
    return seen and room_for(table, figure, tile, figure.size)


def landings(table: DungeoneerTable, figure: Combatant) -> list[Tile]:
    return table.in_order(t for t in in_view(table, figure) if can_land(table, figure, t))


def targets_from(
    table: DungeoneerTable,
    archer: Combatant,
    tile: Tile,
    foes: list[Combatant],
    first_only: bool = False,
) -> list[Combatant]:
    """Those that an arrow from a tile would reach past no figure and nothing tall (DG-43)."""
    view, lines, tall = table.view(tile), table.delve.views.lines, table.board.tall
    occupant, found = table.occupant, []
    for foe in foes:
        for mark in foe.tiles:
            if mark not in view or not tall.isdisjoint(line := lines[tile, mark]):
                continue
            for crossed in line:
                if crossed in occupant and crossed not in foe.tiles and crossed not in archer.tiles:
                    break
            else:
                found.append(foe)
                break
        if found and first_only:
            break
    return found


def turnings(table: DungeoneerTable, figure: Combatant) -> list[Tile]:
    """Where a long figure's corner could be after a quarter turn on the spot."""
    across, down = figure.size
    if across == down:
        return []
    spare = across - down
    corners = (
        figure.tile + offset(x, y)
        for y in range(min(-spare, 0), max(-spare, 0) + 1)
        for x in range(min(spare, 0), max(spare, 0) + 1)
    )
    return [
        corner
        for corner in table.in_order(corners)
        if room_for(table, figure, corner, (down, across))
        and all(table.occupant.get(t, figure) is figure for t in footprint(corner, (down, across)))
    ]


def range_if_placed(
    table: DungeoneerTable, figure: Combatant, tile: Tile, size: tuple[int, int], allowance: int
) -> MoveRange:
    """The move that it would have from another place, at another size."""
    double = replace(figure, tile=tile, size=size, tiles=footprint(tile, size))
    return move_range(table, double, allowance)


def squeezes(table: DungeoneerTable, figure: Combatant, allowance: int) -> dict[Tile, list[Tile]]:
    """The places beyond a gap, each with the way that a small figure would take to it."""
    if len(figure.tiles) == 1 or settings.SQUEEZE not in table.delve.house_rules:
        return {}
    found: dict[Tile, list[Tile]] = {}
    ground = move_range(table, figure, allowance).ground
    walked = set(MoveRange(ground, figure, 2 * allowance).tiles())
    for start in figure.tiles:
        reach = range_if_placed(table, figure, start, (1, 1), allowance)
        ground = reach.ground
        big = ground.steps[figure.size]
        for index in indices(big.anchors(reach.safe(), figure.size) & big.stand):
            corner = ground.window.tiles[index]
            tiles = footprint(corner, figure.size)
            if corner in found or corner in walked or any(t in table.occupant for t in tiles):
                continue
            if room_for(table, figure, corner, figure.size):
                found[corner] = [start, *min(filter(None, map(reach.path, tiles)), key=len)]
    return found
