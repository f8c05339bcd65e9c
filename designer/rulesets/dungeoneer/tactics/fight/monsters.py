"""Where a monster moves."""

from designer.engine.board.features import SHUT
from designer.engine.board.grid import Footprint, Tile, distance, footprint
from designer.engine.core.choices import Choice
from designer.engine.fight.turn import OPEN, STAY
from designer.engine.rules.move_range import MoveRange
from designer.engine.tactics.steering import DETOUR, beside, close_with, move_to, passable
from designer.rulesets.dungeoneer.book.lists import BLIND, DAZE, FIEND, RAISE, TELEPORT
from designer.rulesets.dungeoneer.rules.attack import within_breath
from designer.rulesets.dungeoneer.rules.magic.spells import bodies, too_many_zombies
from designer.rulesets.dungeoneer.rules.movement.ranges import (
    can_land,
    landings,
    range_if_placed,
    squeezes,
    turnings,
)
from designer.rulesets.dungeoneer.rules.movement.stealth import opponents, sees
from designer.rulesets.dungeoneer.rules.movement.turn import SQUEEZE_TO, TURN, MoveTurn
from designer.rulesets.dungeoneer.rules.state import Combatant
from designer.rulesets.dungeoneer.tactics.fight.estimates import expected_hits
from designer.rulesets.dungeoneer.tactics.fight.targets import STALE


def monster_move(turn: MoveTurn) -> Choice:
    """Close with the nearest hero in sight, or else go to where one was last seen."""
    table, monster = turn.table, turn.figure
    engaged = opponents(table, monster)
    if "teleport" in monster.abilities:
        return _teleport_to_prey(turn, engaged)
    if engaged:
        return STAY
    targets = [hero.tiles for hero in sees(table, monster)]
    if not targets and BLIND in monster.active_spells:
        return STAY
    if monster.spells and (choice := _as_a_caster(turn, targets)):
        return choice
    aims = targets or [(monster.last_saw_hero_at,)]
    if len(monster.tiles) > 1 and (choice := _as_a_large_monster(turn, aims)):
        return choice
    reach = turn.reach
    if targets and (tile := reach.toward(beside(reach, targets), turn.allowance + DETOUR)):
        if tile != monster.tile:
            return move_to(turn, tile)
    elif monster.attackers and not _could_reach(turn, aims):
        return _take_cover(turn, targets)
    if targets:
        return close_with(turn, targets, over_traps=True)
    spot = reach.ground.window.body[monster.last_saw_hero_at,]
    tile = reach.toward(spot) or reach.nearest_to(spot, passable(turn))
    return move_to(turn, tile or reach.straight_at(monster.last_saw_hero_at))


def _teleport_to_prey(turn: MoveTurn, engaged: list[Combatant]) -> Choice:
    """A teleporter lands beside the easiest prey, and as few others as it can."""
    table, monster, board = turn.table, turn.figure, turn.table.board
    heroes = sees(table, monster)
    rings = [(hero, board.ring(hero.tiles, table.door_states)) for hero in heroes]
    aims = [hero.tile for hero in heroes] or [monster.last_saw_hero_at]

    def appeal(tile: Tile) -> tuple[float, int, int]:
        tiles = footprint(tile, monster.size)
        near = [hero for hero, ring in rings if not ring.isdisjoint(tiles)]
        shares = [expected_hits(table, monster, hero) / hero.toughness for hero in near]
        return max(shares, default=-1.0), -len(near), -min(distance(tile, aim) for aim in aims)

    view = table.view(monster.tile)
    near = (
        view.intersection(t for _, ring in rings for t in ring) if len(monster.tiles) == 1 else ()
    )
    spots = [tile for tile in table.in_order(near) if can_land(table, monster, tile)]
    tile = max((monster.tile, *(spots or landings(table, monster))), key=appeal)
    if tile != monster.tile:
        return Choice(TELEPORT, tile)
    doors = () if engaged else turn.doors_beside(SHUT)
    return Choice(OPEN, doors[0].id) if doors else STAY


def _as_a_caster(turn: MoveTurn, targets: list[Footprint]) -> Choice | None:
    """Make for a body to raise, and leave the front line to the rest for as long as they last."""
    table, monster = turn.table, turn.figure
    if RAISE in monster.spells and not too_many_zombies(table, monster):
        view, reach = table.view(monster.tile), turn.reach
        dead = [footprint(b.tile, b.size) for b in bodies(table) if b.tile in view]
        goal, within = beside(reach, dead), turn.allowance + DETOUR
        tile = reach.toward(goal & ~beside(reach, targets), turn.allowance)
        if tile := tile or reach.toward(goal, within):
            return move_to(turn, tile)
    shielded = any(m.last_saw_hero_at and not (m.spells or m.asleep) for m in table.monsters)
    from_afar = FIEND in monster.spells or "create-zombies" in monster.abilities
    lively = table.clock.since_harm < STALE
    return STAY if targets and shielded and from_afar and lively else None


def _as_a_large_monster(turn: MoveTurn, targets: list[Footprint]) -> Choice | None:
    """When it cannot simply walk up to anybody: turn, squeeze, or get within a breath."""
    table, monster, reach = turn.table, turn.figure, turn.reach
    goal = beside(reach, targets)
    if reach.toward(goal, turn.allowance + DETOUR):
        return None
    for corner in turnings(table, monster) if turn.allowance else ():
        turned = range_if_placed(table, monster, corner, monster.size[::-1], turn.allowance - 1)
        if turned.toward(beside(turned, targets), turn.allowance + DETOUR):
            return Choice(TURN, corner)
    aim = min((tiles[0] for tiles in targets), key=lambda tile: distance(tile, monster.tile))
    if gaps := squeezes(table, monster, turn.allowance):
        corner = min(gaps, key=lambda tile: distance(tile, aim))
        if distance(corner, aim) < distance(monster.tile, aim):
            return Choice(SQUEEZE_TO, corner)
    if "dragonbreath" in monster.abilities and DAZE not in monster.active_spells:
        area = table.board.areas[aim]
        if area in within_breath(table, monster):
            return STAY
        window = reach.ground.window
        area_tiles: list[Footprint] = [(tile,) for tile in area.tiles if tile in window.index]
        if tile := reach.toward(beside(reach, area_tiles), turn.allowance + DETOUR):
            return move_to(turn, tile)
    return None


def _could_reach(turn: MoveTurn, targets: list[Footprint]) -> bool:
    """Whether it could get at them, given time, were nobody in the way."""
    table, monster, ground = turn.table, turn.figure, turn.reach.ground
    goal = beside(turn.reach, targets)
    if not goal:
        return all(tile not in ground.window.index for tiles in targets for tile in tiles)
    shut_out = ground.window.pits
    if "undead" in monster.abilities:
        shut_out |= beside(turn.reach, [hero.tiles for hero in table.heroes if hero.holy])
    return bool(MoveRange(ground, monster, 0, shut_out).toward(goal))


def _take_cover(turn: MoveTurn, targets: list[Footprint]) -> Choice:
    """One that is attacked from where it cannot go gets out of sight, and lies low."""
    table, monster, reach = turn.table, turn.figure, turn.reach
    if not targets:
        return STAY
    exposed = reach.ground.window.mask(t for tiles in targets for t in table.view(tiles[0]))
    shunned = reach.steps.anchors(exposed, monster.size)
    return move_to(turn, reach.toward_anchors(~shunned))
