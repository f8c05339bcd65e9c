"""What a hero learns by looking about. Monsters come into play when they are first seen."""

from collections.abc import Iterable

from designer.engine.events import Entered, SawTrap, Uncovered
from designer.engine.features import (
    LOCKED,
    SECRET,
    Chamber,
    Cue,
    Feature,
    Gate,
    Hoard,
    Recruit,
    Snare,
    Stairway,
)
from designer.engine.table import F, Table
from designer.engine.tiles import NOWHERE, Tile
from designer.engine.trouble import disturb, face, muster, watch
from designer.engine.views import View


def look(table: Table[F], hero: F, tile: Tile, spotter: F | None) -> bool:
    """Look from a tile. True if a new monster or trap comes into sight.

    The spotter is whoever is there to see traps.
    """
    board, delve = table.board, table.delve
    view = delve.views.seen_from(tile, table.gates)
    bits, shift, posts, traps = delve.views.gists[view]
    sight = None
    if table.charted >> shift & bits != bits:
        sight = delve.lighting.sight(table, hero, tile, view)
        _take_in(table, sight, () if delve.lighting.throughout else posts)
    if table.unwitnessed:
        sight = sight or delve.lighting.sight(table, hero, tile, view)
        table.unwitnessed = {d: at for d, at in table.unwitnessed.items() if sight.isdisjoint(at)}
    told = len(table.log)
    cued = tile in board.cues_over and _cue(table, hero, board.cues_over[tile])
    if delve.rules.watchful:
        delve.rules.notices(table, hero, tile)
    if table.monsters:
        sight = sight or delve.lighting.sight(table, hero, tile, view)
        for monster in face(table, hero, tile, view, sight, table.monsters):
            if monster.last_seen in sight and view.isdisjoint(monster.tiles):
                monster.last_seen = NOWHERE
    for trap in traps:
        if spotter and trap.id not in table.traps and _in_evidence(table, trap):
            _spot_traps(table, spotter, sight or delve.lighting.sight(table, hero, tile, view))
            break
    return cued or len(table.log) > told


def _take_in(table: Table[F], sight: View, posts: Iterable[Recruit]) -> None:
    """Monsters in the dark come into play too, for they can see the hero."""
    for recruit in posts:
        if recruit.id not in table.figures:
            muster(table, recruit)
    bits, shift, _, _ = table.delve.views.gists[sight]
    if table.charted >> shift & bits != bits:
        table.charted |= bits << shift
        discover(table, sight)


def look_about(table: Table[F], hero: F) -> bool:
    """Look from where a hero stands, with its own eyes."""
    enter(table, hero, hero.tile)
    spots_traps = table.board.traps and table.delve.rules.sees_traps(hero)
    return look(table, hero, hero.tile, hero if spots_traps else None)


def spotter_among(table: Table[F], heroes: list[F]) -> F | None:
    for hero in heroes if table.board.traps else ():
        if table.delve.rules.sees_traps(hero):
            return hero
    return None


def enter(table: Table[F], hero: F, tile: Tile) -> None:
    area = table.board.areas[tile]
    if area.first not in table.visited:
        table.visited[area.first] = 0
        if area.room:
            table.entered[area.room.id] = table.turn
            table.glimpsed.pop(area.room.id, None)
            table.tell(Entered(hero.id, area.room.id))
    if tile in table.board.cues_over:
        _cue(table, hero, table.board.cues_over[tile])
    if area.first in table.board.lurkers and not hero.hidden:
        disturb(table, tile, ["entry"])


def ransack(table: Table[F], hero: F, area: Tile) -> None:
    """Turn an area over: hidden chests and stairs come to light, and whatever lurks there stirs."""
    tiles = table.board.areas[area].tiles
    uncover(table, hero, tiles & table.seen)
    cues = (cue for cue in table.board.cues.values() if cue.design.when in ("examine", "search"))
    _cue(table, hero, (cue for cue in cues if cue.tiles[0] in tiles))
    disturb(table, hero.tile, ("approach", "entry", "search"))
    watch(table)


def uncover(table: Table[F], hero: F, tiles: frozenset[Tile]) -> None:
    """Find the hidden chests and stairs on these tiles."""
    for tile in sorted(tiles & table.board.hiding_places):
        for feature in table.board.sights[tile]:
            hidden = isinstance(feature, Hoard | Stairway) and feature.hidden
            if hidden and feature.id not in table.noticed:
                table.tell(Uncovered(hero.id, feature.name))
                _notice(table, feature)


def reveal(table: Table[F], door: Gate) -> None:
    """A secret door is found."""
    for gate in table.board.edges_of(door.id):
        table.gates[gate.index] = gate.found
    _notice(table, door)


def discover(table: Table[F], sight: View) -> None:
    """The party sees these tiles, and takes in what is on them."""
    fresh = sight - table.seen
    table.seen |= fresh
    table.sightings.append(sight)
    for tile in sorted(fresh & table.board.noticeable):
        for feature in table.board.sights[tile]:
            if feature.id not in table.noticed and not _concealed(table, feature):
                _notice(table, feature)


def _cue(table: Table[F], hero: F, cues: Iterable[Cue]) -> bool:
    """True if anything is about to happen."""
    for cue in cues:
        if cue.id not in table.fired:
            table.fired.add(cue.id)
            table.cued.append((cue.id, hero.id))
    return bool(table.cued)


def _concealed(table: Table[F], feature: Feature) -> bool:
    if isinstance(feature, Gate):
        return table.gates[feature.index] == SECRET
    return isinstance(feature, (Hoard, Stairway)) and feature.hidden


def _notice(table: Table[F], feature: Feature) -> None:
    table.noticed.add(feature.id)
    match feature:
        case Recruit():
            muster(table, feature)
        case Gate() if table.gates[feature.index] == LOCKED:
            table.locks[feature.id] = table.board.locks[feature.id]
        case Hoard():
            table.hoards[feature.id] = feature
            if feature.id in table.board.locks:
                table.locks[feature.id] = table.board.locks[feature.id]
        case Stairway():
            table.stairways[feature.id] = feature
        case Chamber() if feature.id not in table.entered:
            table.glimpsed[feature.id] = feature


def _spot_traps(table: Table[F], spotter: F, view: View) -> None:
    for tile in sorted(view & table.board.trapped):
        for trap in table.board.traps_over[tile]:
            if trap.id not in table.traps and _in_evidence(table, trap):
                table.traps[trap.id] = trap
                table.tell(SawTrap(spotter.id, trap.id))


def _in_evidence(table: Table[F], trap: Snare) -> bool:
    return trap.id not in table.disarmed and (not trap.on or trap.id in table.noticed)
