"""Where those who keep out of the front line move: healers, archers, henchmen and the hurt."""

from designer.engine.board.grid import NOWHERE, Footprint, Tile, distance
from designer.engine.core.choices import Choice
from designer.engine.fight.turn import STAY, SWAP, WAIT
from designer.engine.rules.move_range import MoveRange
from designer.engine.tactics.steering import (
    DETOUR,
    beside,
    close_with,
    has_a_view,
    move_to,
    narrow,
    passable,
    travel,
)
from designer.rulesets.dungeoneer.book.lists import FIEND, RAISE
from designer.rulesets.dungeoneer.book.settings import FIXED_MOVEMENT
from designer.rulesets.dungeoneer.rules.actions.items import has_potion
from designer.rulesets.dungeoneer.rules.items.inventory import packed
from designer.rulesets.dungeoneer.rules.magic.spells import bodies, too_many_zombies
from designer.rulesets.dungeoneer.rules.movement.ranges import targets_from
from designer.rulesets.dungeoneer.rules.movement.stealth import opponents
from designer.rulesets.dungeoneer.rules.movement.steps import refuge
from designer.rulesets.dungeoneer.rules.movement.turn import MoveTurn
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.tactics.fight.estimates import (
    endangered,
    has_spell_for,
    needs_healing,
    spell_chance,
    sturdiness,
    threat_of,
    way_out,
)
from designer.rulesets.dungeoneer.tactics.fight.targets import STALE, needs_rescue, swappable

_PLACES_TRIED = 8
_USUAL_ROLL = 3.5
_STRAYED = 4
"""Further than this from the rest, a figure goes back to them."""


def henchman_move(turn: MoveTurn, foes: list[Combatant], engaged: list[Combatant]) -> Choice:
    """A Guard stands its ground, a Physician does its rounds, and the rest keep out of the way."""
    henchman = turn.figure
    if engaged and henchman.attack > 0 and not endangered(henchman):
        return STAY
    if "heal-toughness" in henchman.abilities and (aid := go_to_aid(turn, foes)):
        return aid
    return fall_back(turn, foes) if engaged else _keep_up(turn, foes)


def step_beside(turn: MoveTurn, places: list[Footprint], clear: int) -> Choice | None:
    """A move that ends beside one of these places, on a square that is in `clear`."""
    tile = turn.reach.toward(beside(turn.reach, places) & clear, turn.allowance)
    return move_to(turn, tile) if tile else None


def fall_back(turn: MoveTurn, foes: list[Combatant]) -> Choice:
    """Move out of the foe's reach: to a view for a spell, to a healer, or else behind a friend."""
    table, hero, reach = turn.table, turn.figure, turn.reach
    clear = clear_of(reach, foes)
    if has_spell_for(hero, foes) and not endangered(hero):
        for tile in reach.nearby(~clear, _PLACES_TRIED):
            if has_a_view(table, tile, foes) and not is_exposed(table, hero, tile, foes):
                return move_to(turn, tile)
    friends = [friend for friend in table.heroes if friend is not hero and not friend.hired]
    havens = [_healers(table, hero)] if needs_healing(hero) else []
    havens += [[f.tiles for f in friends if not table.foes_beside(f)], [f.tiles for f in friends]]
    for haven in havens:
        if move := step_beside(turn, haven, clear):
            return move
    return move_to(turn, refuge(table, reach))


def hang_back(turn: MoveTurn, foes: list[Combatant]) -> Choice:
    """A caster needs only a view. Anybody else joins in against a weak foe that is busy."""
    table, hero = turn.table, turn.figure
    healers = _healers(table, hero) if needs_healing(hero) else []
    if healers and (move := step_beside(turn, healers, clear_of(turn.reach, foes))):
        return move
    if RAISE in hero.spells and not too_many_zombies(table, hero):
        view = table.sight(hero)
        dead = [body for body in bodies(table) if body.is_monster and body.tile in view]
        if move := step_beside(turn, [(body.tile,) for body in dead], clear_of(turn.reach, foes)):
            return move
    if is_exposed(table, hero, hero.tile, foes) and (cover := _get_behind(turn, foes)):
        return cover
    if has_spell_for(hero, foes):
        return find_a_view(turn, foes)
    if endangered(hero):
        return STAY
    busy: list[Footprint] = []
    free: list[Footprint] = []
    for foe in foes:
        safe = table.foes_beside(foe) and threat_of(foe, hero.defence) * 3 <= hero.toughness
        (busy if safe else free).append(foe.tiles)
    move = step_beside(turn, busy, ~beside(turn.reach, free)) if busy else None
    return move or STAY


def is_exposed(table: DungeoneerTable, hero: Combatant, tile: Tile, foes: list[Combatant]) -> bool:
    """Whether a hero on a tile would be the first that a foe on its way came to."""
    if table.clock.since_harm >= STALE:
        return False
    for foe in foes:
        if not foe.last_saw_hero_at or foe.move is None:
            continue
        steps = _steps(foe, tile)
        if steps > 1 and len(foe.tiles) > 1 and narrow(table, tile):
            continue
        if steps <= table.settings.monster_pace + foe.move + 1:
            for other in table.heroes:
                if other is not hero and other.tile != tile and _steps(foe, other.tile) <= steps:
                    break
            else:
                return True
    return False


def _steps(foe: Combatant, tile: Tile) -> int:
    if len(foe.tiles) == 1:
        return distance(foe.tile, tile)
    return min(distance(covered, tile) for covered in foe.tiles)


def _get_behind(turn: MoveTurn, foes: list[Combatant]) -> Choice | None:
    """Leave the front to somebody sturdier, and keep a view if it can."""
    table, hero, reach = turn.table, turn.figure, turn.reach
    if turn.may_wait:
        return WAIT
    near = reach.nearby(~clear_of(reach, foes), 2 * _PLACES_TRIED)
    behind = [tile for tile in near if not is_exposed(table, hero, tile, foes)]
    if tile := next((tile for tile in behind if has_a_view(table, tile, foes)), NOWHERE):
        return move_to(turn, tile)
    for friend in swappable(turn):
        if sturdiness(friend) > sturdiness(hero) and not (friend.hired or endangered(friend)):
            return Choice(SWAP, friend.id)
    return move_to(turn, behind[0]) if behind else None


def find_a_view(turn: MoveTurn, foes: list[Combatant]) -> Choice:
    """Move to where a foe can be seen, above all one that throws bolts."""
    table, caster = turn.table, turn.figure
    view = table.sight(caster)
    if len(foes) == 1 and foes[0].tile in view and spell_chance(caster, foes[0]):
        return STAY
    everybody, foes = foes, [foe for foe in foes if spell_chance(caster, foe)]
    foes = [foe for foe in foes if foe.last_spell == FIEND] or foes
    for foe in foes:
        if not view.isdisjoint(foe.tiles):
            return STAY
    reach = turn.reach
    in_view_of_foes = 0
    for foe in foes:
        in_view_of_foes |= reach.ground.window.views[table.view(foe.tile)]
    clear = clear_of(reach, everybody)
    known = table.known.seen_in(reach.ground.window)
    if tile := reach.toward(in_view_of_foes & clear & known, turn.allowance + DETOUR):
        return STAY if is_exposed(table, caster, tile, everybody) else move_to(turn, tile)
    # In a queue, it changes places with whoever is ahead of it and idle.
    stuck = table.clock.since_harm >= STALE
    ahead = MoveRange(reach.ground, caster, 1, ~passable(turn)).toward(in_view_of_foes & clear)
    for friend in swappable(turn):
        if friend.tile == ahead and not (table.foes_beside(friend) or friend.spells or friend.holy):
            needed = "heal-toughness" in friend.abilities and any(
                needs_healing(other) or table.foes_beside(other)
                for other in table.friends_beside(friend)
            )
            if stuck or not (needed or is_exposed(table, caster, ahead, everybody)):
                return Choice(SWAP, friend.id)
    tile = reach.nearest_to(in_view_of_foes & clear & known, passable(turn))
    return move_to(turn, tile) if clear & reach.ground.window.body[tile,] else STAY


def firing_spot(turn: MoveTurn, foes: list[Combatant]) -> Tile:
    """A place with a clear shot and no foe beside it: where the archer is, or within its move."""
    table, archer = turn.table, turn.figure
    if targets_from(table, archer, archer.tile, foes, first_only=True):
        return archer.tile
    reach = turn.reach
    in_view = 0
    for foe in foes:
        in_view |= reach.ground.window.views[table.view(foe.tile)]
    for tile in reach.nearby(~(in_view & clear_of(reach, foes)), 2 * _PLACES_TRIED):
        if targets_from(table, archer, tile, foes, first_only=True):
            return tile
    return NOWHERE


def go_to_aid(turn: MoveTurn, foes: list[Combatant], urgent_only: bool = False) -> Choice | None:
    """A healer goes to the hurt, and anybody with a potion to the dying."""
    table, healer = turn.table, turn.figure
    hurt = [h for h in table.heroes if h is not healer and needs_healing(h) and not h.raised_by]
    if hurt and "heal-toughness" not in healer.abilities:
        hurt = [h for h in hurt if has_potion(table, healer, "heal") and needs_rescue(table, h)]
    elif urgent_only:
        hurt = [hero for hero in hurt if hero.poisoned_by or 2 * hero.toughness <= hero.full]
    if not hurt:
        return None
    reach, within = turn.reach, turn.allowance + (DETOUR if foes else 1_000)
    clear = clear_of(reach, foes)
    for patient in sorted(hurt, key=lambda h: (h.follower, not h.poisoned_by, h.toughness)):
        ring = reach.ground.ring[patient.tiles]
        tile = reach.toward(ring & clear, turn.allowance) or reach.toward(ring, turn.allowance)
        if tile:
            return move_to(turn, tile)
    if urgent_only:
        return None
    goal = beside(reach, [patient.tiles for patient in hurt])
    if tile := reach.toward(goal, within):
        return move_to(turn, tile)
    # In a passage, the only way to a patient is past whoever stands between.
    ahead = MoveRange(reach.ground, healer, 1, ~passable(turn)).toward(goal, within)
    for friend in swappable(turn):
        if friend.tile == ahead and friend not in hurt and not opponents(table, friend):
            return Choice(SWAP, friend.id)
    return None


def carry_holy_light(turn: MoveTurn, foes: list[Combatant], engaged: list[Combatant]) -> Choice:
    """Keep a square from the Undead, and beside whoever most needs the shelter."""
    table, priest = turn.table, turn.figure
    clear = clear_of(turn.reach, [foe for foe in foes if "undead" in foe.abilities])
    hurt = [h.tiles for h in table.heroes if h is not priest and needs_healing(h)]
    if move := step_beside(turn, hurt, clear):
        return move
    if hurt and not endangered(priest) and (aid := go_to_aid(turn, foes)):
        return aid
    return fall_back(turn, foes) if any("undead" in foe.abilities for foe in engaged) else STAY


def rejoin(turn: MoveTurn) -> Choice:
    """With no foe in sight, the poisoned make for a healer, and the rest hunt or close ranks."""
    table, hero = turn.table, turn.figure
    if hero.poisoned_by and (healers := _healers(table, hero)):
        if tile := turn.reach.toward(beside(turn.reach, healers)):
            return move_to(turn, tile)
        return travel(turn, [tiles[0] for tiles in healers], over_traps=True) or STAY
    lull = table.clock.since_activity >= 2
    for monster in () if endangered(hero) else table.monsters:
        sniping = monster.cast_in >= table.clock.turn - 1
        if monster.last_seen and (lull or sniping):
            return close_with(turn, [(monster.last_seen,)], over_traps=False)
    return _keep_up(turn, [])


def must_get_out(table: DungeoneerTable, hero: Combatant) -> bool:
    """Poison that nobody can cure will kill, unless its victim reaches the way out in time."""
    if table.players.temper == "reckless" or hero.move is None:
        return False
    if _healers(table, hero) or _has_a_cure(table, hero):
        return False
    if (path := way_out(table, hero)) is None:
        return False
    pace = table.settings.hero_pace if FIXED_MOVEMENT in table.delve.house_rules else _USUAL_ROLL
    turns = len(path) / max(pace + hero.move, 1)
    fighting = any(monster.in_sight and monster.last_saw_hero_at for monster in table.monsters)
    return not fighting or hero.toughness - 2 <= turns <= hero.toughness + 1


def _has_a_cure(table: DungeoneerTable, hero: Combatant) -> bool:
    return "heal-toughness" in hero.abilities or bool(packed(table, hero, "heal"))


def _keep_up(turn: MoveTurn, foes: list[Combatant]) -> Choice:
    table, figure = turn.table, turn.figure
    if (leader := table.heroes[0]).follower:
        leader = next((hero for hero in table.heroes if not hero.follower), figure)
    if distance(figure.tile, leader.tile) <= _STRAYED:
        return STAY
    reach = turn.reach
    goal = reach.ground.ring[leader.tiles] & clear_of(reach, foes)
    tile = reach.toward(goal, turn.allowance + DETOUR)
    if tile or foes:
        return move_to(turn, tile)
    return travel(turn, [leader.tile], over_traps=False) or STAY


def _healers(table: DungeoneerTable, hero: Combatant) -> list[Footprint]:
    return [h.tiles for h in table.heroes if h is not hero and _has_a_cure(table, h)]


def clear_of(reach: MoveRange, foes: list[Combatant]) -> int:
    """The squares that are beside none of them."""
    return ~beside(reach, [foe.tiles for foe in foes])
