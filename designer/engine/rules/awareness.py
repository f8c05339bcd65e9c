"""When monsters come into play, who sees whom, and how a fight starts."""

from collections.abc import Collection
from functools import partial

from designer.engine.board.features import Spawn
from designer.engine.board.grid import NOWHERE, Tile, distance
from designer.engine.board.sight import View
from designer.engine.core.figure import MONSTERS, F, Figure
from designer.engine.core.log import Met, Woke
from designer.engine.core.state import Table
from designer.engine.rules.move_range import MoveRange, dangers, window_for
from designer.model.things import Waking

EARSHOT = 6
"""A monster hears a fight that it could walk to in so many steps."""


def start_fight(table: Table) -> None:
    if not table.in_fight:
        table.in_fight = True
        table.clock.note_fight()


def bring_into_play(table: Table[F], spawn: Spawn, tile: Tile = NOWHERE) -> F:
    """A monster comes into play at its post or on a tile, unless it is in play already."""
    if spawn.id in table.figures:
        return table.figures[spawn.id]
    table.known.noticed.add(spawn.id)
    monster = table.figures[spawn.id] = table.delve.rules.figure(table, spawn, MONSTERS)
    if spawn.stance == "sleep":
        monster.dormant = monster.asleep = True
        monster.hidden = spawn.wakes == "search"
    elif spawn.stance == "ambush":
        monster.dormant = monster.hidden = True
    if peace := spawn.peace:
        monster.peace, monster.hidden = peace, False
    (table.bystanders if peace else table.monsters).append(monster)
    table.place(monster, tile or spawn.tiles[0])
    return monster


def alert(table: Table, monster: Figure, hero_at: Tile) -> None:
    """A monster sees a hero, which starts a fight unless it cannot get at the party."""
    if monster.cannot_reach_party and not table.in_fight and not threatens(table, monster, hero_at):
        return
    monster.cannot_reach_party, monster.last_saw_hero_at = False, hero_at
    if not table.in_fight:
        start_fight(table)
        if not monster.in_sight:
            table.say(monster, "sees the party, and is not seen")


def see_each_other(
    table: Table[F], hero: F, tile: Tile, view: View, sight: View, monsters: list[F]
) -> list[F]:
    """A hero on a tile and these monsters see each other, or one the other, or neither.

    Gives the monsters for which another hero might still make a difference.
    """
    others, met = [], []
    for monster in monsters:
        if view.isdisjoint(monster.tiles):
            others.append(monster)
            continue
        if monster.dormant and wakes_for(table, monster, hero, tile):
            wake_up(table, monster, tile)
        seen = (sight is view or not sight.isdisjoint(monster.tiles)) and (
            hero.sees_hidden or not monster.hidden
        )
        if seen:
            monster.in_sight, monster.last_seen = True, monster.tile
            if not monster.met:
                monster.met = True
                met.append(monster.id)
        inert = monster.asleep or monster.dormant or monster.neutral
        if inert or (hero.hidden and not monster.sees_hidden):
            others.append(monster)
            continue
        if table.in_fight:
            monster.cannot_reach_party, monster.last_saw_hero_at = False, tile
        else:
            alert(table, monster, tile)
        if not seen:
            others.append(monster)
    if met:
        table.log.append(Met(hero.id, met))
    return others


def see_bystanders(table: Table, hero: Figure, sight: View) -> None:
    met = []
    for one in table.bystanders:
        if not sight.isdisjoint(one.tiles):
            one.in_sight, one.last_seen = True, one.tile
            if not one.met:
                one.met = table.story.just_met = True
                met.append(one.id)
    if met:
        table.log.append(Met(hero.id, met))


def update_sight(table: Table) -> None:
    """Bring up to date who can see whom."""
    seen_from, lit = table.delve.views.seen_from, table.delve.lighting.throughout
    unsettled = table.monsters
    for monster in unsettled:
        monster.in_sight = False
    for hero in table.heroes:
        if not unsettled:
            return
        view = seen_from(hero.tile, table.door_states)
        for monster in unsettled:
            if not view.isdisjoint(monster.tiles):
                sight = view if lit else table.sight_from(hero, hero.tile, view)
                unsettled = see_each_other(table, hero, hero.tile, view, sight, unsettled)
                break


def wake_up(table: Table[F], monster: F, hero_at: Tile = NOWHERE) -> None:
    """A monster leaves the sleep or the ambush that it was placed in. So do its room-mates."""
    if not monster.dormant:
        return
    own = table.spawn(monster.id)
    mates = [own]  # A ruling can lay any monster low.
    if own.stance in ("sleep", "ambush"):
        mates = table.board.lurkers[table.board.areas[own.tiles[0]].first]
    roused = [bring_into_play(table, m) for m in mates if m is own or m.wakes != "search"]
    roused = [mate for mate in roused if mate.dormant and not mate.fallen]
    surprise = not table.in_fight and any(m.hidden and not m.in_sight for m in roused)
    for woken in (True, False):
        if some := [mate.id for mate in roused if mate.asleep == woken]:
            table.log.append(Woke(some, woken))
    if surprise and any(not mate.asleep for mate in roused):
        table.clock.ambushed = -1
    hero_at = hero_at or min(
        (h.tile for h in table.heroes), key=partial(distance, monster.tile), default=NOWHERE
    )
    for mate in roused:
        mate.dormant = mate.asleep = mate.hidden = False
        mate.last_saw_hero_at = hero_at
    start_fight(table)


def disturb(table: Table[F], tile: Tile, by: Collection[Waking]) -> None:
    """A hero on a tile enters its area, or searches it. Events come first."""
    if table.triggered:
        return
    for spawn in table.board.lurkers.get(table.board.areas[tile].first, ()):
        if spawn.wakes in by and not (monster := bring_into_play(table, spawn)).fallen:
            wake_up(table, monster, tile)


def wakes_for(table: Table, monster: Figure, hero: Figure, tile: Tile) -> bool:
    if hero.hidden or table.triggered:
        return False
    spawn = table.spawn(monster.id)
    if spawn.wakes == "entry":
        return tile in table.board.areas[spawn.tiles[0]].tiles
    gap = min(distance(tile, covered) for covered in monster.tiles)
    return spawn.wakes == "approach" and gap <= spawn.wakes_within


def listen(table: Table[F]) -> None:
    """A monster that has lost sight of the party in a fight hunts on while it can hear a hero.

    One that waits round a corner, behind its friends, would otherwise drop out of the fight.
    """
    for monster in table.monsters:
        if monster.last_saw_hero_at or _is_inert(monster):
            continue
        audible = (h.tile for h in table.heroes if monster.sees_hidden or not h.hidden)
        near = [tile for tile in audible if distance(monster.tile, tile) <= EARSHOT]
        for tile in sorted(table.in_order(near), key=partial(distance, monster.tile)):
            if _walks_to(table, monster, tile):
                monster.cannot_reach_party, monster.last_saw_hero_at = False, tile
                break


def raise_alarm(table: Table[F]) -> None:
    """The waking monsters of a room join in when one of them goes for the party.

    Otherwise they would trickle in, as many at first as the doorway happened to show.
    """
    board = table.board
    for hunter in [m for m in table.monsters if m.last_saw_hero_at and m.id in board.monsters]:
        room = board.areas[board.monsters[hunter.id].tiles[0]]
        if room.room and hunter.tile in room.tiles:
            for post in table.in_order(room.tiles & board.posted):
                for spawn in board.sights[post]:
                    if isinstance(spawn, Spawn) and spawn.id not in table.figures:
                        bring_into_play(table, spawn)
            for mate in table.monsters:
                idle = not (mate.last_saw_hero_at or mate.cannot_reach_party or _is_inert(mate))
                if idle and mate.tile in room.tiles:
                    mate.last_saw_hero_at = hunter.last_saw_hero_at


def _is_inert(monster: Figure) -> bool:
    return monster.asleep or monster.dormant or monster.neutral or monster.helpless


def _walks_to(table: Table[F], monster: F, tile: Tile) -> bool:
    """Whether a tile is within earshot, by a way that no sleeper or the like blocks for good."""
    ground = window_for(table, monster, 0)
    barred, _ = dangers(table, ground, monster)
    for other in filter(_is_inert, table.monsters):
        barred |= ground.window.body[other.tiles]
    return bool(MoveRange(ground, monster, 0, barred).toward(ground.ring[tile,], EARSHOT))


def threatens(table: Table, monster: Figure, tile: Tile) -> bool:
    """Whether a monster could walk up to a tile nearby, given time."""
    ground = window_for(table, monster, 0)
    barred, _ = dangers(table, ground, monster)
    return bool(MoveRange(ground, monster, 0, barred).toward(ground.ring[tile,]))
