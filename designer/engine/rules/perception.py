"""What a hero learns by looking about. Monsters come into play when they are first seen."""

from collections.abc import Iterable

from designer.engine.board.features import (
    LOCKED,
    SECRET,
    SHUT,
    Door,
    Feature,
    Loot,
    Room,
    Spawn,
    Stairway,
    Trap,
)
from designer.engine.board.grid import NOWHERE, Tile
from designer.engine.board.sight import View
from designer.engine.core.figure import F
from designer.engine.core.log import Entered
from designer.engine.core.state import Table
from designer.engine.rules.awareness import (
    bring_into_play,
    disturb,
    see_bystanders,
    see_each_other,
    update_sight,
)
from designer.engine.rules.causes import set_off
from designer.engine.rules.describing import is_news, look_into_rooms
from designer.text import a


def look(table: Table[F], hero: F, tile: Tile, spotter: F | None) -> bool:
    """Look from a tile. True if a new monster or trap comes into sight.

    The spotter is whoever is there to see traps.
    """
    delve, known = table.delve, table.known
    view = delve.views.seen_from(tile, table.door_states)
    bits, shift, posts, traps = delve.views.summaries[view]
    sight = None
    if known.charted >> shift & bits != bits:
        sight = table.sight_from(hero, tile, view)
        _note_new_tiles(table, hero, tile, sight, () if delve.lighting.throughout else posts)
    if known.unwitnessed or known.old_ground:
        sight = sight or table.sight_from(hero, tile, view)
        known.old_ground -= sight
        known.unwitnessed = {d: at for d, at in known.unwitnessed.items() if sight.isdisjoint(at)}
    logged, over = len(table.log), table.board.events_over
    triggered = tile in over and set_off(table, hero, over[tile])
    if delve.watchful:
        delve.rules.obstacles.notice(table, hero, tile)
    for monster in table.monsters:
        if monster.last_seen in view or not view.isdisjoint(monster.tiles):
            _look_for_monsters(table, hero, tile, view, sight or table.sight_from(hero, tile, view))
            break
    if table.bystanders:
        see_bystanders(table, hero, sight or table.sight_from(hero, tile, view))
    for trap in traps:
        if spotter and trap.id not in known.traps and _can_be_spotted(table, trap):
            _spot_traps(table, spotter, sight or table.sight_from(hero, tile, view))
            break
    return triggered or len(table.log) > logged


def _look_for_monsters(table: Table[F], hero: F, tile: Tile, view: View, sight: View) -> None:
    for monster in see_each_other(table, hero, tile, view, sight, table.monsters):
        if monster.last_seen in sight and view.isdisjoint(monster.tiles):
            monster.last_seen = NOWHERE


def _note_new_tiles(
    table: Table[F], hero: F, tile: Tile, sight: View, posts: Iterable[Spawn]
) -> None:
    """Monsters in the dark come into play too, for they can see the hero."""
    if posts and (fresh := [spawn for spawn in posts if spawn.id not in table.figures]):
        rank = table.orientation.rank
        for spawn in sorted(fresh, key=lambda spawn: rank(spawn.tiles[0])):
            bring_into_play(table, spawn)
    bits, shift, _, _ = table.delve.views.summaries[sight]
    if table.known.charted >> shift & bits != bits:
        table.known.charted |= bits << shift
        look_into_rooms(table, hero, tile, sight, discover(table, sight))


def look_about(table: Table[F], hero: F) -> bool:
    """Look from where a hero stands, with its own eyes."""
    enter(table, hero, hero.tile)
    spots_traps = table.board.traps and table.delve.rules.obstacles.sees_traps(hero)
    return look(table, hero, hero.tile, hero if spots_traps else None)


def spotter_among(table: Table[F], heroes: list[F]) -> F | None:
    sees_traps = table.delve.rules.obstacles.sees_traps
    for hero in heroes if table.board.traps else ():
        if sees_traps(hero):
            return hero
    return None


def enter(table: Table[F], hero: F, tile: Tile) -> None:
    area = table.board.areas[tile]
    if area.first not in table.known.visited:
        table.known.visited[area.first] = 0
        if area.room:
            table.known.entered[area.room.id] = table.clock.turn
            table.known.glimpsed.pop(area.room.id, None)
            table.log.append(Entered(hero.id, area.room.id, is_news(table, area.room.id)))
            table.known.described.add(area.room.id)
    if tile in table.board.events_over:
        set_off(table, hero, table.board.events_over[tile])
    if area.first in table.board.lurkers and not hero.hidden:
        disturb(table, tile, ["entry"])


def search_area(table: Table[F], hero: F, area: Tile) -> None:
    """Search an area: hidden chests and stairs are found, and hidden monsters wake."""
    tiles = table.board.areas[area].tiles
    uncover(table, hero, tiles & table.known.seen)
    waiting = (t for t in table.board.events.values() if t.design.when in ("examine", "search"))
    set_off(table, hero, (event for event in waiting if event.tiles[0] in tiles))
    disturb(table, hero.tile, ("approach", "entry", "search"))
    update_sight(table)


def uncover(table: Table[F], hero: F, tiles: frozenset[Tile]) -> None:
    """Find the hidden chests and stairs on these tiles."""
    for tile in sorted(tiles & table.board.hiding_places):
        for feature in table.board.sights[tile]:
            hidden = isinstance(feature, Loot | Stairway) and feature.hidden
            if hidden and feature.id not in table.known.noticed:
                table.credit(hero, "find")
                table.say(hero, f"comes upon the hidden {feature.name}")
                notice(table, feature)


def reveal(table: Table[F], door: Door) -> None:
    """A secret door is found."""
    for edge in table.board.edges_of(door.id):
        picked = edge.found == LOCKED and door.id in table.story.unlocked
        table.door_states[edge.index] = SHUT if picked else edge.found
    notice(table, door)


def discover(table: Table[F], sight: View) -> View:
    """The party sees these tiles, and takes in what is on them. Gives those that are new."""
    fresh = sight - table.known.seen
    table.known.seen |= fresh
    table.known.sightings.append(sight)
    for tile in table.in_order(fresh & table.board.noticeable):
        for feature in table.board.sights[tile]:
            if feature.id not in table.known.noticed and not _concealed(table, feature):
                notice(table, feature)
    return fresh


def _concealed(table: Table[F], feature: Feature) -> bool:
    if isinstance(feature, Door):
        return table.door_states[feature.index] == SECRET
    return isinstance(feature, (Loot, Stairway)) and feature.hidden


def notice(table: Table[F], feature: Feature) -> None:
    table.known.noticed.add(feature.id)
    match feature:
        case Spawn():
            bring_into_play(table, feature)
        case Door() if table.door_states[feature.index] == LOCKED:
            if feature.id in table.board.locks:
                table.known.locks[feature.id] = table.board.locks[feature.id]
        case Loot() if feature.id not in table.looted:
            table.known.loot[feature.id] = feature
            if feature.id in table.board.locks and feature.id not in table.story.unlocked:
                table.known.locks[feature.id] = table.board.locks[feature.id]
        case Stairway():
            table.known.stairways[feature.id] = feature
        case Room() if feature.id not in table.known.entered:
            table.known.glimpsed[feature.id] = feature


def _spot_traps(table: Table[F], spotter: F, view: View) -> None:
    for tile in sorted(view & table.board.trapped):
        for trap in table.board.traps_over[tile]:
            if trap.id not in table.known.traps and _can_be_spotted(table, trap):
                spot_trap(table, spotter, trap)


def spot_trap(table: Table[F], hero: F, trap: Trap) -> None:
    table.known.traps[trap.id] = trap
    table.credit(hero, "find")
    table.say(hero, f"spots {a(trap.name)}", f"on the {trap.on}" if trap.on else "in the floor")


def _can_be_spotted(table: Table[F], trap: Trap) -> bool:
    return trap.id not in table.disarmed and (not trap.on or trap.id in table.known.noticed)
