"""Where a hero moves in a fight."""

from designer.engine.board.grid import Footprint
from designer.engine.core.choices import Choice
from designer.engine.core.clock import PATIENCE
from designer.engine.fight.turn import GIVE_UP, LEAVE, MOVE, RETREAT, STAY, SWAP, WAIT
from designer.engine.rules.figures import exits
from designer.engine.rules.move_range import MoveRange
from designer.engine.tactics.steering import (
    DETOUR,
    beside,
    close_with,
    gap,
    has_a_view,
    hemmed_in,
    move_to,
    narrow,
    travel,
)
from designer.rulesets.dungeoneer.book.lists import DAZE, FIEND
from designer.rulesets.dungeoneer.rules.movement.stealth import noticed, opponents, sees
from designer.rulesets.dungeoneer.rules.movement.turn import MoveTurn
from designer.rulesets.dungeoneer.rules.state import Combatant, DungeoneerTable
from designer.rulesets.dungeoneer.tactics.fight import back_line, passages
from designer.rulesets.dungeoneer.tactics.fight.breath import avoid_breath
from designer.rulesets.dungeoneer.tactics.fight.estimates import (
    anybody_hurt,
    endangered,
    frail,
    has_hostile_spell,
    has_spell_for,
    heard,
    sturdiness,
    threat_of,
    way_out,
)
from designer.rulesets.dungeoneer.tactics.fight.retreat import is_fleeing, reason_to_flee
from designer.rulesets.dungeoneer.tactics.fight.targets import STALE, swappable, wants_light

_TOUGH = 8
"""With this much Toughness and Defence, a hero does not mind facing two at once."""
_WEAK_FOE = 0.5
"""A foe that deals fewer hits a turn than this can be taken on alone."""


def hero_move(turn: MoveTurn) -> Choice:
    table, hero = turn.table, turn.figure
    idle = table.clock.since_harm
    if idle >= 2 * PATIENCE:
        return GIVE_UP
    may_call_retreat = idle >= PATIENCE or hero is table.heroes[0] or endangered(hero)
    fleeing = table.retreating and is_fleeing(table)
    if fleeing or (hero.poisoned_by and back_line.must_get_out(table, hero)):
        if escape := _escape(turn):
            return escape
    elif may_call_retreat and not (hero.follower or table.retreating) and reason_to_flee(table):
        return RETREAT
    foes = noticed(hero, _in_sight(table)) if hero.active_spells else _in_sight(table)
    engaged = opponents(table, hero)
    if fleeing and not engaged and way_out(table, hero) is not None:
        return STAY
    if shelter := avoid_breath(turn, foes):
        return shelter
    if hero.hired:
        return back_line.henchman_move(turn, foes, engaged)
    if "holy-light" in hero.abilities and wants_light(table, hero):
        return back_line.carry_holy_light(turn, foes, engaged)
    cures = ("heal-toughness" in hero.abilities or hero.kit.pack) and anybody_hurt(table.heroes)
    if cures and (aid := back_line.go_to_aid(turn, foes, urgent_only=bool(engaged))):
        return aid
    if foes and "teleport" in foes[0].abilities and (guard := keep_together(turn, foes, engaged)):
        return guard
    if idle > 1 and (luring := passages.lure(turn, foes)):
        return luring
    if not (foes or engaged or hero.spells or narrow(table, hero.tile) or hemmed_in(table, hero)):
        return back_line.rejoin(turn)
    # When nothing has happened for a while, somebody has to go in.
    reckless = table.players.temper == "reckless"
    lull = table.clock.since_activity >= 2
    stale = lull or idle >= 2 * STALE
    bold = reckless or stale or bool(hero.raised_by)
    casts = bool(hero.spells) and has_spell_for(hero, foes)
    hangs_back = (not bold or (casts and not lull)) and _hangs_back(table, hero)
    mouth = foes and not stale and passages.ambush_square(turn, foes)
    if mouth and (move := passages.lie_in_wait(turn, mouth, foes, hangs_back or hero.arrows > 0)):
        return move
    if engaged and (engaged[0] in foes or not set(engaged).isdisjoint(foes)):
        if hangs_back:
            return back_line.fall_back(turn, foes)
        move = _go_for_caster(turn, foes) or _make_way(turn, engaged, foes)
        return move if stale or move is STAY else passages.not_alone(turn, move, foes)
    if idle >= STALE and casts and not sees(table, hero):
        return back_line.find_a_view(turn, foes)
    if turn.may_wait and narrow(table, hero.tile):
        should_wait = _others_to_pass if hangs_back else _behind_a_fighter
        if should_wait(table, hero):
            return WAIT
    if hemmed_in(table, hero):
        if hangs_back and casts:
            return back_line.find_a_view(turn, foes)
        return STAY if hangs_back else _relieve(turn) or STAY
    if not foes:
        return back_line.rejoin(turn)
    if hero.arrows and (tile := back_line.firing_spot(turn, foes)):
        return move_to(turn, tile)
    if hangs_back:
        return back_line.hang_back(turn, foes)
    charge = _charge(turn, foes, bold, over_traps=stale and not endangered(hero))
    return charge if stale else passages.not_alone(turn, charge, foes)


def _in_sight(table: DungeoneerTable) -> list[Combatant]:
    """The monsters in sight. Sleepers count only when nobody else is left."""
    awake: list[Combatant] = []
    asleep: list[Combatant] = []
    for monster in table.monsters:
        if monster.in_sight:
            (asleep if monster.asleep or monster.dormant else awake).append(monster)
    return awake or asleep


def _hangs_back(table: DungeoneerTable, hero: Combatant) -> bool:
    """The frail and the badly hurt hang back, for as long as somebody fitter stands."""
    if frail(hero) or endangered(hero):
        own = sturdiness(hero)
        for friend in table.heroes:
            if sturdiness(friend) > own and not (endangered(friend) or friend.hired):
                return True
    return False


def _others_to_pass(table: DungeoneerTable, hero: Combatant) -> bool:
    later = table.heroes[table.heroes.index(hero) + 1 :]
    return any(not (friend.hired or _hangs_back(table, friend)) for friend in later)


def _behind_a_fighter(table: DungeoneerTable, hero: Combatant) -> bool:
    """Whether the friend in front has yet to move, and may well clear the way."""
    ring = table.board.ring(hero.tiles, table.door_states)
    for friend in table.heroes[table.heroes.index(hero) + 1 :]:
        ahead = not ring.isdisjoint(friend.tiles) and gap(table, friend) < gap(table, hero)
        if ahead and not (friend.hired or _hangs_back(table, friend) or table.foes_beside(friend)):
            return True
    return False


def _holds_the_gap(table: DungeoneerTable, foes: list[Combatant]) -> bool:
    """Whether to stay in a doorway, where foes come one at a time. Not against spells or flames."""
    if table.players.temper == "reckless":
        return False
    if any(map(passages.fights_from_afar, foes)):
        return False
    fighters = sum(not (frail(hero) or hero.hired) for hero in table.heroes)
    most = 1 if table.players.temper == "cautious" else max(fighters - 1, 1)
    return len(foes) > most or len(foes) + len(heard(table, foes)) > most


def _go_for_caster(turn: MoveTurn, foes: list[Combatant]) -> Choice | None:
    """Break off to get at a caster who is throwing bolts, and whom nobody is fighting."""
    table = turn.table
    for foe in foes:
        if foe.last_spell == FIEND and not table.foes_beside(foe):
            reach = turn.reach
            if tile := reach.toward(reach.ground.ring[foe.tiles], turn.allowance):
                return move_to(turn, tile)
    return None


def _make_way(turn: MoveTurn, engaged: list[Combatant], foes: list[Combatant]) -> Choice:
    """Edge round the foe and out of a doorway, so that the friends behind can get at it too."""
    table, hero = turn.table, turn.figure
    if len(table.board.links[hero.tile]) == 8 or not turn.allowance:
        return STAY
    for friend in table.friends_beside(hero):
        if narrow(table, friend.tile) and not table.foes_beside(friend):
            break
    else:
        return STAY
    if _holds_the_gap(table, foes):
        return STAY
    reach = turn.reach
    near = (tile for foe in engaged for tile in table.board.ring(foe.tiles, table.door_states))
    roomy = [tile for tile in near if tile != hero.tile and not narrow(table, tile)]
    return move_to(turn, reach.toward(reach.ground.window.mask(roomy), turn.allowance))


def _charge(turn: MoveTurn, foes: list[Combatant], bold: bool, over_traps: bool) -> Choice:
    """Go for a foe who is on the weak, else one that a friend is fighting, else the nearest."""
    table, hero = turn.table, turn.figure
    urgent: list[Footprint] = []
    busy: list[Footprint] = []
    targets: list[Footprint] = []
    for foe in foes:
        targets.append(foe.tiles)
        if victims := table.foes_beside(foe):
            busy.append(foe.tiles)
            if any(map(frail, victims)) or any(map(endangered, victims)):
                urgent.append(foe.tiles)
        elif foe.spells:
            urgent.append(foe.tiles)
    if not bold and not busy and (wait := _wait_for_them(turn, foes)):
        return wait
    reach = turn.reach
    wary = len(targets) > 1 and hero.toughness + hero.defence < _TOUGH
    calm = ~_beside_several(reach, targets) if wary else -1
    near_busy, near = beside(reach, busy), beside(reach, targets)
    goals = beside(reach, urgent) & calm, near_busy & calm, near & calm, near_busy, near
    for goal in dict.fromkeys(goals):
        if goal and (tile := reach.toward(goal, turn.allowance)):
            charge = move_to(turn, tile)
            break
    else:
        if relief := _relieve(turn):
            return relief
        if table.players.temper == "cautious" and not (bold or busy or urgent):
            return STAY
        # A trap is no reason to leave a friend to fight alone.
        charge = close_with(turn, targets, over_traps or (bool(busy) and hero.toughness > 2))
    if bold or busy or urgent:
        return charge
    return STAY if _better_met_here(table, hero, charge, foes) else charge


def _beside_several(reach: MoveRange, targets: list[Footprint]) -> int:
    """The squares that are beside two foes or more."""
    once = twice = 0
    for tiles in targets:
        ring = reach.ground.ring[tiles]
        once, twice = once | ring, twice | once & ring
    return twice


def _wait_for_them(turn: MoveTurn, foes: list[Combatant]) -> Choice | None:
    """Before the first blow: keep a doorway, and let nobody weak run ahead of the rest."""
    table, hero = turn.table, turn.figure
    if not any(foe.last_saw_hero_at for foe in foes):
        return None
    sturdiest = max([h for h in table.heroes if not h.hired], key=sturdiness)
    if narrow(table, sturdiest.tile) and _holds_the_gap(table, foes):
        return _relieve(turn) or STAY
    if sturdiness(hero) >= sturdiness(sturdiest) - 1 or gap(table, hero) <= 1:
        return None
    if sum(sorted(threat_of(foe, hero.defence) for foe in foes)[-passages.CROWD :]) < _WEAK_FOE:
        return None
    if gap(table, hero) <= gap(table, sturdiest) + 1:
        return STAY
    reach, targets = turn.reach, [foe.tiles for foe in foes]
    return move_to(turn, reach.toward(reach.ground.ring[sturdiest.tiles] & ~beside(reach, targets)))


def _better_met_here(
    table: DungeoneerTable, hero: Combatant, charge: Choice, foes: list[Combatant]
) -> bool:
    """A party with the numbers lets a monster come out of a passage, where only one could fight."""
    return (
        charge.verb == MOVE
        and narrow(table, charge.target)
        and not narrow(table, hero.tile)
        and len(foes) < len(table.heroes)
        and any(foe.last_saw_hero_at for foe in foes)
        and not any(narrow(table, friend.tile) for friend in table.heroes)
    )


def _relieve(turn: MoveTurn) -> Choice | None:
    """In a doorway the sturdier hero takes over the fight, and anybody pushes past the shy."""
    table, hero = turn.table, turn.figure
    stuck = table.clock.since_harm >= STALE
    friends = swappable(turn)
    # A teleporter would only be at the other end of the queue by the time that blows are struck.
    if friends and any(m.in_sight and "teleport" in m.abilities for m in table.monsters):
        return None
    for friend in friends:
        fitter = sturdiness(hero) > sturdiness(friend) + 1 or endangered(friend) > endangered(hero)
        if DAZE in hero.active_spells or DAZE in friend.active_spells:
            fitter = DAZE not in hero.active_spells and "heal-toughness" not in hero.abilities
        if fitter and not friend.raised_by and not frail(hero) and opponents(table, friend):
            return Choice(SWAP, friend.id)
        not_fighting = friend.hired or friend.asleep or friend.holy or _hangs_back(table, friend)
        blocks = not_fighting and narrow(table, friend.tile)
        useless = stuck and fitter and not _of_use(table, friend)
        in_the_way = useless or (blocks and not _better_left_alone(table, friend, hero))
        if in_the_way and gap(table, friend) < gap(table, hero) and not _hangs_back(table, hero):
            return Choice(SWAP, friend.id)
    return None


def _of_use(table: DungeoneerTable, hero: Combatant) -> bool:
    return bool(sees(table, hero) if has_hostile_spell(hero) else opponents(table, hero))


def _better_left_alone(table: DungeoneerTable, caster: Combatant, hero: Combatant) -> bool:
    """Pushing past would cost a caster its view, and get the hero nowhere."""
    foes = [monster for monster in table.monsters if monster.in_sight]
    stuck = has_spell_for(caster, foes) and (
        hemmed_in(table, caster) or any(map(table.foes_beside, foes))
    )
    stuck = stuck and not back_line.is_exposed(table, caster, caster.tile, foes)
    return stuck and not has_a_view(table, hero.tile, foes)


def _escape(turn: MoveTurn) -> Choice | None:
    if turn.figure.tile in exits(turn.table):
        return LEAVE
    return travel(turn, exits(turn.table), over_traps=True)


def keep_together(turn: MoveTurn, foes: list[Combatant], engaged: list[Combatant]) -> Choice | None:
    """Nobody can catch a teleporter, nor hold a passage against it. Keep together in the open."""
    table, hero = turn.table, turn.figure
    # A caster sees to its view first.
    if has_spell_for(hero, foes) and not sees(table, hero):
        return None
    if table.clock.since_activity >= 2 or not all("teleport" in f.abilities for f in foes):
        return None
    if not narrow(table, hero.tile):
        return _guard_the_weakest(turn)
    if engaged and not frail(hero) and table.clock.since_harm < 2:
        return None
    reach, window = turn.reach, turn.reach.ground.window
    # The leader's room, so that they do not scatter to both ends of the passage.
    room = table.board.areas[table.heroes[0].tile].tiles
    roomy = table.delve.recall(passages.open_floor, window) & table.known.seen_in(window)
    roomy &= ~table.delve.recall(passages.beside_passages, window)
    within = turn.allowance + DETOUR
    tile = reach.toward(roomy & window.views[room], within) or reach.toward(roomy, within)
    return move_to(turn, tile) if tile else WAIT if turn.may_wait else None


def _guard_the_weakest(turn: MoveTurn) -> Choice | None:
    """A teleporter lands by the easiest prey before any blow is struck, so wait for it there."""
    table, hero = turn.table, turn.figure
    prey = min(table.heroes, key=lambda friend: friend.full + friend.defence)
    blocks = table.delve.recall(passages.beside_passages, turn.reach.ground.window)
    if narrow(table, prey.tile) or (prey is not hero and table.clock.since_harm >= 2):
        return None
    if prey is hero:
        return move_to(turn, turn.reach.toward(~blocks, turn.allowance))
    tile = turn.reach.toward(turn.reach.ground.ring[prey.tiles] & ~blocks, turn.allowance + DETOUR)
    return move_to(turn, tile) if tile else None
