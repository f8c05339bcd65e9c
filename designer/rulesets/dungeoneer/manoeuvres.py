"""Where the tactics move a hero in trouble. Nothing here changes the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designer.engine.decisions import Choice
from designer.engine.entrance import exits
from designer.engine.fray.go import GIVE_UP, LEAVE, MOVE, RETREAT, STAY, SWAP, WAIT
from designer.engine.fray.steering import (
    beside,
    close_with,
    gap,
    go,
    has_a_view,
    hemmed_in,
    narrow,
    travel,
)
from designer.engine.reach import Reach
from designer.engine.survey import Routes
from designer.engine.tiles import Footprint
from designer.engine.trouble import PATIENCE
from designer.rulesets.dungeoneer import cunning, morale, rearguard
from designer.rulesets.dungeoneer.choices import DAZE, FIEND
from designer.rulesets.dungeoneer.figures import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.sneaking import noticed, opponents, sees
from designer.rulesets.dungeoneer.tactics import STALE, swappable, wants_light
from designer.rulesets.dungeoneer.weighing import (
    endangered,
    frail,
    hurls_spells,
    menace,
    sturdiness,
)

if TYPE_CHECKING:
    from designer.rulesets.dungeoneer.moves import Move

_TOUGH = 8
"""With this much Toughness and Defence, a hero does not mind facing two at once."""
_LIGHT_WORK = 0.5
"""A foe that deals fewer hits a turn than this can be taken on alone."""


def hero_move(move: Move) -> Choice:
    table, hero = move.table, move.figure
    idle = table.turn - table.progressed
    if idle >= 2 * PATIENCE:
        return GIVE_UP
    takes_stock = idle >= PATIENCE or hero is table.heroes[0] or endangered(hero)
    if table.retreating or (hero.poisoned_by and rearguard.must_get_out(table, hero)):
        if escape := _escape(move):
            return escape
    elif takes_stock and not hero.follower and morale.reason_to_flee(table):
        return RETREAT
    foes = noticed(hero, _in_sight(table))
    engaged = opponents(table, hero)
    if table.retreating and not engaged and not _cut_off(table, hero):
        return STAY
    if hero.hired:
        return rearguard.henchman_move(move, foes, engaged)
    if "holy-light" in hero.abilities and wants_light(table, hero):
        return rearguard.bear_the_light(move, foes, engaged)
    if (
        foes
        and "teleport" in foes[0].abilities
        and (guard := cunning.keep_together(move, foes, engaged))
    ):
        return guard
    if idle > 1 and (ruse := cunning.lure(move, foes)):
        return ruse
    # When nothing has happened for a while, somebody has to go in.
    reckless = table.delve.tactics == "reckless"
    stale = table.turn - table.stirred >= 2 or idle >= 2 * STALE
    bold = reckless or stale or bool(hero.raised_by)
    shy = not bold and _shy(table, hero)
    if engaged and (engaged[0] in foes or any(foe in foes for foe in engaged)):
        if shy:
            return rearguard.fall_back(move, foes)
        return _silence(move, foes) or _make_way(move, engaged, foes)
    if idle >= STALE and foes and hurls_spells(hero) and not sees(table, hero):
        return rearguard.find_a_view(move, foes)
    if shy and move.may_wait and narrow(table, hero.tile) and _others_to_pass(table, hero):
        return WAIT
    if move.may_wait and not shy and narrow(table, hero.tile) and _behind_a_fighter(table, hero):
        return WAIT
    if hemmed_in(table, hero):
        if shy and foes and hurls_spells(hero):
            return rearguard.find_a_view(move, foes)
        return STAY if shy else _relieve(move) or STAY
    if "heal-toughness" in hero.abilities and (aid := rearguard.go_to_aid(move, foes)):
        return aid
    if not foes:
        return rearguard.rejoin(move)
    if hero.arrows and (perch := rearguard.perch(move, foes)):
        return go(move, perch)
    if shy:
        return rearguard.hang_back(move, foes)
    return _charge(move, foes, bold, heedless=stale and not endangered(hero))


def _in_sight(table: DungeoneerTable) -> list[Combatant]:
    """Sleepers count only when nobody else is left."""
    awake, asleep = [], []
    for monster in table.monsters:
        if not monster.in_sight:
            continue
        if monster.asleep or monster.dormant:
            asleep.append(monster)
        else:
            awake.append(monster)
    return awake or asleep


def _shy(table: DungeoneerTable, hero: Combatant) -> bool:
    """The frail and the badly hurt hang back, for as long as somebody fitter stands."""
    if frail(hero) or endangered(hero):
        own = sturdiness(hero)
        for friend in table.heroes:
            if sturdiness(friend) > own and not (endangered(friend) or friend.hired):
                return True
    return False


def _others_to_pass(table: DungeoneerTable, hero: Combatant) -> bool:
    later = table.heroes[table.heroes.index(hero) + 1 :]
    return any(not (friend.hired or _shy(table, friend)) for friend in later)


def _behind_a_fighter(table: DungeoneerTable, hero: Combatant) -> bool:
    """Whether the friend in front has yet to move, and may well clear the way."""
    ring = table.board.ring(hero.tiles, table.gates)
    for friend in table.heroes[table.heroes.index(hero) + 1 :]:
        ahead = not ring.isdisjoint(friend.tiles) and gap(table, friend) < gap(table, hero)
        if ahead and not (friend.hired or _shy(table, friend) or table.foes_beside(friend)):
            return True
    return False


def _holds_the_gap(table: DungeoneerTable, foes: list[Combatant]) -> bool:
    """In a doorway they come one at a time. That is no help against spells or flames."""
    if table.delve.tactics == "reckless":
        return False
    if any(hurls_spells(foe) or "dragonbreath" in foe.abilities for foe in foes):
        return False
    fighters = sum(not (frail(hero) or hero.hired) for hero in table.heroes)
    return len(foes) > (1 if table.delve.tactics == "cautious" else max(fighters - 1, 1))


def _silence(move: Move, foes: list[Combatant]) -> Choice | None:
    """Break off to get at a caster who is throwing bolts, and whom nobody is troubling."""
    table = move.table
    for foe in foes:
        if foe.last_spell == FIEND and not table.foes_beside(foe):
            reach = move.reach
            if tile := reach.toward(reach.ground.ring[foe.tiles], move.allowance):
                return go(move, tile)
    return None


def _make_way(move: Move, engaged: list[Combatant], foes: list[Combatant]) -> Choice:
    """Edge round the foe and out of a doorway, so that the friends behind can get at it too."""
    table, hero = move.table, move.figure
    if len(table.board.links[hero.tile]) == 8 or not move.allowance:
        return STAY
    for friend in table.friends_beside(hero):
        if narrow(table, friend.tile) and not table.foes_beside(friend):
            break
    else:
        return STAY
    if _holds_the_gap(table, foes):
        return STAY
    reach = move.reach
    roomy = [
        tile
        for foe in engaged
        for tile in table.board.ring(foe.tiles, table.gates)
        if tile != hero.tile and not narrow(table, tile)
    ]
    return go(move, reach.toward(reach.ground.patch.mask(roomy), move.allowance))


def _charge(move: Move, foes: list[Combatant], bold: bool, heedless: bool) -> Choice:
    """First at whoever is upon the weak, then where a friend is fighting, then at the nearest."""
    table, hero = move.table, move.figure
    urgent: list[Footprint] = []
    busy: list[Footprint] = []
    marks: list[Footprint] = []
    for foe in foes:
        marks.append(foe.tiles)
        if victims := table.foes_beside(foe):
            busy.append(foe.tiles)
            if any(map(frail, victims)) or any(map(endangered, victims)):
                urgent.append(foe.tiles)
        elif foe.spells:
            urgent.append(foe.tiles)
    if not bold and not busy and (wait := _wait_for_them(move, foes)):
        return wait
    reach = move.reach
    calm = (
        ~_beset(reach, marks) if len(marks) > 1 and hero.toughness + hero.defence < _TOUGH else -1
    )
    near_busy, near = beside(reach, busy), beside(reach, marks)
    for goal in (beside(reach, urgent) & calm, near_busy & calm, near & calm, near_busy, near):
        if goal and (tile := reach.toward(goal, move.allowance)):
            charge = go(move, tile)
            break
    else:
        if relief := _relieve(move):
            return relief
        if table.delve.tactics == "cautious" and not (bold or busy or urgent):
            return STAY
        # A trap is no reason to leave a friend to fight alone.
        charge = close_with(move, marks, heedless or (bool(busy) and hero.toughness > 2))
    if bold or busy or urgent:
        return charge
    return STAY if _better_met_here(table, hero, charge, foes) else charge


def _beset(reach: Reach, marks: list[Footprint]) -> int:
    """The squares that are beside two foes or more."""
    once = twice = 0
    for tiles in marks:
        ring = reach.ground.ring[tiles]
        once, twice = once | ring, twice | once & ring
    return twice


def _wait_for_them(move: Move, foes: list[Combatant]) -> Choice | None:
    """Before the first blow: keep a doorway, and let nobody weak run ahead of the rest."""
    table, hero = move.table, move.figure
    if not any(foe.quarry for foe in foes):
        return None
    van = max((h for h in table.heroes if not h.hired), key=sturdiness)
    if narrow(table, van.tile) and _holds_the_gap(table, foes):
        return _relieve(move) or STAY
    if sturdiness(hero) >= sturdiness(van) - 1 or gap(table, hero) <= 1:
        return None
    if sum(menace(foe, hero.defence) for foe in foes[:3]) < _LIGHT_WORK:
        return None
    if gap(table, hero) <= gap(table, van) + 1:
        return STAY
    reach, marks = move.reach, [foe.tiles for foe in foes]
    return go(move, reach.toward(reach.ground.ring[van.tiles] & ~beside(reach, marks)))


def _better_met_here(
    table: DungeoneerTable, hero: Combatant, charge: Choice, foes: list[Combatant]
) -> bool:
    """A party with the numbers lets a monster come out of a passage, where only one could fight."""
    return (
        charge.verb == MOVE
        and narrow(table, charge.target)
        and not narrow(table, hero.tile)
        and len(foes) < len(table.heroes)
        and any(foe.quarry for foe in foes)
        and not any(narrow(table, friend.tile) for friend in table.heroes)
    )


def _relieve(move: Move) -> Choice | None:
    """In a doorway the sturdier hero takes over the fight, and anybody pushes past the shy."""
    table, hero = move.table, move.figure
    stuck = table.turn - table.progressed >= STALE
    for friend in swappable(move):
        fitter = sturdiness(hero) > sturdiness(friend) + 1 or endangered(friend) > endangered(hero)
        if DAZE in hero.charms or DAZE in friend.charms:
            fitter = DAZE not in hero.charms
        if fitter and not friend.raised_by and not frail(hero) and opponents(table, friend):
            return Choice(SWAP, friend.id)
        idler = friend.hired or friend.asleep or friend.holy or _shy(table, friend)
        in_the_way = (stuck and fitter and not _of_use(table, friend)) or (
            idler and narrow(table, friend.tile) and not _best_left(table, friend, hero)
        )
        if in_the_way and gap(table, friend) < gap(table, hero) and not _shy(table, hero):
            return Choice(SWAP, friend.id)
    return None


def _of_use(table: DungeoneerTable, hero: Combatant) -> bool:
    return bool(sees(table, hero) if hurls_spells(hero) else opponents(table, hero))


def _best_left(table: DungeoneerTable, caster: Combatant, hero: Combatant) -> bool:
    """Pushing past would cost a caster its view, and get the hero nowhere."""
    foes = [monster for monster in table.monsters if monster.in_sight]
    return (
        hurls_spells(caster) and hemmed_in(table, caster) and not has_a_view(table, hero.tile, foes)
    )


def _cut_off(table: DungeoneerTable, hero: Combatant) -> bool:
    return Routes(table, hero.tile).path(exits(table)) is None


def _escape(move: Move) -> Choice | None:
    if move.figure.tile in exits(move.table):
        return LEAVE
    return travel(move, exits(move.table), heedless=True)
