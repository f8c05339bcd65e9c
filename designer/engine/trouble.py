"""When trouble starts and when it ends. In trouble, movement is measured and rounds are played."""

from collections.abc import Collection
from functools import partial

from designer.engine.events import Fell, Met, Roused, Stalked, TroubleEnded
from designer.engine.features import Recruit
from designer.engine.reach import Reach, dangers, ground_for
from designer.engine.standing import room_near
from designer.engine.table import MONSTERS, AnyTable, F, Figure, Table
from designer.engine.tiles import NOWHERE, Tile, distance
from designer.engine.views import View
from designer.model.things import Waking

PATIENCE = 30
"""A party gives up a fight or an obstacle after this many turns without progress."""

_LULL = 2


def start_trouble(table: AnyTable) -> None:
    if not table.trouble:
        table.trouble = True
        table.stirred = table.progressed = table.turn


def muster(table: Table[F], recruit: Recruit) -> F:
    """A monster comes into play at its post, unless it is in play already."""
    if recruit.id in table.figures:
        return table.figures[recruit.id]
    table.noticed.add(recruit.id)
    monster = table.figures[recruit.id] = table.delve.rules.figure(table, recruit, MONSTERS)
    if recruit.stance == "sleep":
        monster.dormant = monster.asleep = True
        monster.hidden = recruit.wakes == "search"
    elif recruit.stance == "ambush":
        monster.dormant = monster.hidden = True
    table.monsters.append(monster)
    table.place(monster, recruit.tiles[0])
    return monster


def alert(table: AnyTable, monster: Figure, hero_at: Tile) -> None:
    """A monster sees a hero."""
    if monster.baffled and not table.trouble and not threatens(table, monster, hero_at):
        return
    monster.baffled, monster.quarry = False, hero_at
    if not table.trouble:
        start_trouble(table)
        if not monster.in_sight:
            table.tell(Stalked(monster.id))


def face(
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
        if monster.dormant and not (hero.hidden or table.cued) and _too_near(table, monster, tile):
            rouse(table, monster, tile)
        seen = (sight is view or not sight.isdisjoint(monster.tiles)) and (
            hero.keen or not monster.hidden
        )
        if seen:
            monster.in_sight, monster.last_seen = True, monster.tile
            if not monster.met:
                monster.met = True
                met.append(monster.id)
        if monster.asleep or monster.dormant or monster.aloof or (hero.hidden and not monster.keen):
            others.append(monster)
            continue
        if table.trouble:
            monster.baffled, monster.quarry = False, tile
        else:
            alert(table, monster, tile)
        if not seen:
            others.append(monster)
    if met:
        table.tell(Met(hero.id, met))
    return others


def watch(table: AnyTable) -> None:
    """Bring up to date who can see whom."""
    seen_from, gates, lighting = table.delve.views.seen_from, table.gates, table.delve.lighting
    unsettled = table.monsters
    for monster in unsettled:
        monster.in_sight = False
    for hero in table.heroes:
        if not unsettled:
            return
        view = seen_from(hero.tile, gates)
        sight = view if lighting.throughout else lighting.sight(table, hero, hero.tile, view)
        unsettled = face(table, hero, hero.tile, view, sight, unsettled)


def rouse(table: Table[F], monster: F, hero_at: Tile = NOWHERE) -> None:
    """A monster leaves the sleep or the ambush that it was placed in. So do its room-mates."""
    if not monster.dormant:
        return
    own = table.recruit(monster.id)
    mates = table.board.lurkers[table.board.areas[own.tiles[0]].first]
    roused = [muster(table, mate) for mate in mates if mate is own or mate.wakes != "search"]
    roused = [mate for mate in roused if mate.dormant and not mate.fallen]
    surprise = not table.trouble and any(m.hidden and not m.in_sight for m in roused)
    for woken in (True, False):
        if some := [mate.id for mate in roused if mate.asleep == woken]:
            table.tell(Roused(some, woken))
    if surprise and any(not mate.asleep for mate in roused):
        table.ambushed = -1
    hero_at = hero_at or min(
        (h.tile for h in table.heroes), key=partial(distance, monster.tile), default=NOWHERE
    )
    for mate in roused:
        mate.dormant = mate.asleep = mate.hidden = False
        mate.quarry = hero_at
    start_trouble(table)


def disturb(table: Table[F], tile: Tile, by: Collection[Waking]) -> None:
    """A hero on a tile enters its area, or searches it. Triggers come first."""
    if table.cued:
        return
    for recruit in table.board.lurkers.get(table.board.areas[tile].first, ()):
        if recruit.wakes in by and not (monster := muster(table, recruit)).fallen:
            rouse(table, monster, tile)


def _too_near(table: AnyTable, monster: Figure, tile: Tile) -> bool:
    recruit = table.recruit(monster.id)
    if recruit.wakes == "entry":
        return tile in table.board.areas[recruit.tiles[0]].tiles
    gap = min(distance(tile, covered) for covered in monster.tiles)
    return recruit.wakes == "approach" and gap <= recruit.wakes_within


def threatens(table: AnyTable, monster: Figure, tile: Tile) -> bool:
    """Whether a monster could walk up to a tile nearby, given time."""
    ground = ground_for(table, monster, 0)
    barred, _ = dangers(table, ground, monster)
    return bool(Reach(ground, monster, 0, barred).toward(ground.ring[tile,]))


def settle(table: AnyTable) -> None:
    """At the end of a round, see whether the trouble is over."""
    watch(table)
    if not table.heroes or table.delve.rules.still_pressed(table):
        return
    hunters = [m for m in table.monsters if m.quarry and not (m.asleep or m.helpless)]
    idle = table.turn - table.stirred
    coming = (threatens(table, m, hero.tile) for m in hunters for hero in table.heroes)
    # One that only paces about in the dark keeps nobody on edge for long.
    felt = table.turn - table.progressed < 3 * _LULL or any(m.in_sight for m in hunters)
    if hunters and ((felt and idle < _LULL) or (idle < PATIENCE and any(coming))):
        return
    for monster in hunters:
        monster.baffled, monster.quarry = True, NOWHERE
    table.trouble = False
    table.tell(TroubleEnded(bool(hunters)))


def fell(table: Table[F], figure: F, cause: int) -> None:
    """A figure is out of the game, for whatever reason its rules give."""
    figure.fallen, unseen = True, figure.unseen
    table.remove(figure)
    table.carried.pop(figure.id, None)
    table.tell(Fell(figure.id, figure.tile, cause, unseen))


def turn_coat(table: Table[F], figure: F) -> None:
    """A figure on the board goes over to the other side."""
    table.friends(figure).remove(figure)
    figure.side = MONSTERS - figure.side
    figure.follower = not figure.side and figure not in table.party
    figure.quarry = figure.last_seen = NOWHERE
    figure.in_sight = figure.dormant = False
    table.friends(figure).append(figure)
    table.progressed = table.turn


def revive(table: Table[F], figure: F) -> bool:
    """Stand a fallen figure up, as near as can be to where it fell. False if there is no room."""
    if not (tile := room_near(table, figure.tile, figure.size)):
        return False
    figure.fallen = figure.dismissed = False
    table.friends(figure).append(figure)
    table.place(figure, tile)
    if figure.id in table.hoards:
        del table.hoards[figure.id]
    return True
