"""Walking between fights: the party in file, or one hero who steps up to a job."""

from collections.abc import Collection
from itertools import pairwise

from designer.engine.board.grid import Footprint, Tile, distance, level_of
from designer.engine.core.choices import Play
from designer.engine.core.figure import F
from designer.engine.core.log import Climbed, Moved
from designer.engine.core.state import Setup, Table
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.free_squares import free_near, room_near
from designer.engine.rules.movement import find_hidden_beside, leap, walk
from designer.engine.rules.perception import look, look_about, spotter_among
from designer.engine.rules.routes import Routes

_FEW = 4
_LONGEST_DETOUR = 12


def march(table: Table[F], path: list[Tile]) -> Play[bool]:
    """True if the party got there with nothing to stop it."""
    leader, *followers = table.present
    known, logged = len(table.known.traps), len(table.log)
    while path:
        start = leader.tile
        taken = yield from walk(table, leader, path, "", leading=True)
        track, path = [start, *path[:taken]], path[taken:]
        diverted = leader.tile != track[-1]
        alone = table.board.ground_rules.lone_falls and len(table.known.traps) > known
        if diverted and not alone and (pit := table.board.trap_at.get(track[-1])) and pit.leads_to:
            track.append(pit.leads_to)
        yield from _follow(table, leader, followers, track)
        table.clock.paces += taken
        if table.monsters:
            update_sight(table)
        if table.in_fight and any(isinstance(event, Climbed) for event in table.log[logged:]):
            _close_ranks(table)
        if leader.down or table.in_fight or table.triggered or len(table.known.traps) > known:
            break
        # A walk ends at the foot of any stairs, where the party gathers before it goes on.
        if not taken or diverted or table.story.just_met:
            break
    if per_turn := table.delve.rules.timing.paces_per_turn:
        turns, table.clock.paces = divmod(table.clock.paces, per_turn)
        table.clock.spend(turns)
    if table.in_fight:
        table.clock.note_fight()
    if not leader.fallen:
        find_hidden_beside(table, leader)
    return not (path or leader.down or table.in_fight or table.triggered)


def _close_ranks(table: Table[F]) -> None:
    """A cramped landing pushes the last comers out in front. They get back in marching order."""
    foes = [monster.tile for monster in table.monsters if monster.in_sight]
    if not (foes and table.heroes):
        return
    level_index = level_of(table.heroes[0].tile)
    heroes = [hero for hero in table.present if level_of(hero.tile) == level_index]
    tiles = sorted((hero.tile for hero in heroes), key=lambda t: min(distance(t, f) for f in foes))
    for hero, tile in zip(heroes, tiles, strict=True):
        if tile != hero.tile:
            leap(table, hero, tile)


def _follow(table: Table[F], leader: F, followers: list[F], track: list[Tile]) -> Play[None]:
    followers = [hero for hero in followers if hero.tiles and not hero.helpless]
    # Friends pass freely, so nobody holds a square until it is their turn to choose one.
    for hero in followers:
        if table.occupant.get(hero.tile) is hero:
            del table.occupant[hero.tile]
    if leader.tiles:
        table.place(leader, leader.tile)
    if leader.tiles or table.apart:
        _step_round_those_who_stay(table, leader, track[0])
    board = table.board
    for hero in followers:
        own, plain = _joining(table, hero, track)
        if plain and board.shafts.isdisjoint(own) and board.trapped.isdisjoint(own):
            stop = len(own) - 1
            while stop and own[stop] in table.occupant:
                stop -= 1
            if stop:
                # As is usual, nothing is in the way, and it walks up behind the one before.
                track = own[: stop + 1]
                table.log.append(Moved(hero.id, hero.tile, track[1:], ""))
                table.place(hero, own[stop])
                continue
        stop = len(own) - 1
        while stop and (own[stop] in table.occupant or table.knows_of_trap(own[stop])):
            stop -= 1
        # Nobody is left at the top of the stairs for want of a place in the line.
        if _changes_level(table, own[stop:]):
            stop, plain = len(own) - 1, False
        elif len(own) > 1 or hero.tile in track:
            track = own[: stop + 1]
        steps = own[1 : stop + 1]
        if table.known.traps and (detour := _round_known_traps(table, hero, steps)):
            steps, plain = detour, False
        if plain and _harmless(table, steps) and not _changes_level(table, own):
            if steps:
                table.log.append(Moved(hero.id, hero.tile, steps, ""))
            end = own[stop]
        else:
            end = yield from _follow_step_by_step(table, hero, steps)
        if hero.fallen:
            continue
        if table.occupant.get(end, hero) is not hero:
            far = len(table.figures) + len(table.known.seen)
            near = free_near(table, end, far, trodden=True) or free_near(table, end, far)
            # On a cramped landing only a trap's square may be left, or else none at all.
            end = near or room_near(table, end, hero.size) or _way_back(table, own)
        table.place(hero, end)
        if not plain or end != own[stop]:
            look_about(table, hero)
    if leader.fallen and table.heroes:
        look(table, table.heroes[0], table.heroes[0].tile, spotter_among(table, table.heroes))


def _round_known_traps(table: Table[F], hero: F, steps: list[Tile]) -> list[Tile] | None:
    """A short, safe way to the same place, if these steps would cross a known trap."""
    if not any(map(table.knows_of_trap, steps)):
        return None
    way = Routes(table, hero.tile).safe.path(steps[-1:])
    return way if way and len(way) <= len(steps) + _LONGEST_DETOUR else None


def _step_round_those_who_stay(table: Table[F], leader: F, start: Tile) -> None:
    """The helpless and those who wait keep their squares, unless the leader has ended on one."""
    apart = table.apart
    staying = [h for h in table.heroes if (h.helpless or h.id in apart) and h is not leader]
    for hero in sorted(staying, key=lambda hero: hero.tile == leader.tile) if staying else ():
        if hero.tile in leader.tiles:
            tile = free_near(table, hero.tile, len(table.known.seen))
            leap(table, hero, tile or room_near(table, hero.tile, hero.size) or start)
        table.place(hero, hero.tile)


def _way_back(table: Table[F], track: list[Tile]) -> Tile:
    places = (room_near(table, tile, (1, 1)) for tile in reversed(track))
    return next(filter(None, places), track[0])


def _follow_step_by_step(table: Table[F], hero: F, steps: list[Tile]) -> Play[Tile]:
    """Follow step by step, where there may be traps, doors or stairs. It takes no one's place."""
    standing = dict(table.occupant)
    while steps and not hero.down:
        taken = yield from _with_all_in_place(table, walk(table, hero, steps, ""))
        if not taken or hero.tile != steps[taken - 1]:
            break
        steps = steps[taken:]
    table.occupant.update(standing)
    return hero.tile


def _with_all_in_place(table: Table[F], play: Play[int]) -> Play[int]:
    """Those yet to follow hold no square, but whoever is asked a question must see them on one."""
    try:
        question = next(play)
        while True:
            absent = {h.tile: h for h in table.heroes if h.tiles and h.tile not in table.occupant}
            table.occupant.update(absent)
            answer = yield question
            for tile in absent:
                del table.occupant[tile]
            question = play.send(answer)
    except StopIteration as end:
        steps: int = end.value
        return steps


def _changes_level(table: Table[F], track: list[Tile]) -> bool:
    """By stairs or a pit, which may also lead elsewhere on their own level."""
    board = table.board
    if board.shafts.isdisjoint(track):
        return False
    return any(
        b not in board.links[a] and b not in board.doors_at.get(a, ()) for a, b in pairwise(track)
    )


def _harmless(table: Table[F], steps: list[Tile]) -> bool:
    for tile in table.board.trapped.intersection(steps):
        for trap in table.board.traps_over[tile]:
            if trap.id not in table.disarmed:
                return False
    return True


def _joining(table: Table[F], hero: F, track: list[Tile]) -> tuple[list[Tile], bool]:
    """A hero's way onto a track and along it, and whether all of it is already trodden."""
    if hero.tile in track:
        return track[track.index(hero.tile) :], True
    ring = table.board.ring(hero.tiles, table.door_states)
    for index, tile in enumerate(() if ring.isdisjoint(track) else track):
        if tile in ring and not table.board.against_arrow(hero.tile, tile):
            return [hero.tile, *track[index:]], True
    way = Routes(table, hero.tile).path(track)
    if not way:
        return [hero.tile], True
    return [hero.tile, *way[:-1], *track[track.index(way[-1]) :]], False


def step_up(table: Table[F], hero: F, spots: Collection[Tile], bold: bool = True) -> Play[bool]:
    """True if it gets to one of the spots in peace. Only a bold one goes by known traps."""
    if hero.tile in spots:
        return True
    if steps := _few_steps(table, hero.tile, spots):
        table.log.append(Moved(hero.id, hero.tile, steps, ""))
        table.place(hero, steps[-1])
        look_about(table, hero)
        return not table.in_fight
    routes = Routes(table, hero.tile)
    path = (routes.path(spots) if bold else routes.safe.path(spots)) or []
    start, standing = hero.tile, [other for other in table.heroes if other is not hero]
    while path and not (hero.down or table.in_fight):
        taken = yield from walk(table, hero, path, "", leading=True)
        if not taken or hero.tile != path[taken - 1]:
            break
        path = path[taken:]
    _make_room(table, hero, standing, start)
    if table.monsters:
        update_sight(table)
    return bool(hero.tiles) and hero.tile in spots and not table.in_fight


def _few_steps(table: Table[F], start: Tile, spots: Collection[Tile]) -> Footprint:
    """A short way to a free spot over plain, known floor. Most walks along a wall are such."""
    occupant = table.occupant
    for path in table.delve.recall(_short_ways, start, frozenset(spots), table.players.orientation):
        if path[-1] in occupant or not table.known.seen.issuperset(path):
            continue
        if not table.monsters or not any(t in occupant and occupant[t].is_monster for t in path):
            return path
    return ()


def _short_ways(delve: Setup[F], start: Tile, spots: frozenset[Tile], way: int) -> list[Footprint]:
    """To each spot within a few steps, the nearest first. Nobody is counted as in the way."""
    board, queue = delve.board, [start]
    paths: dict[Tile, Footprint] = {start: ()}
    links, wanted = board.links_by_way[way], set(filter(board.can_stand, spots))
    for here in queue:
        if len(paths[here]) >= _FEW or paths.keys() >= wanted:
            break
        for there in links[here]:
            if there not in paths and there not in board.trap_at:
                paths[there] = (*paths[here], there)
                queue.append(there)
    return [paths[tile] for tile in queue if tile in spots]


def _make_room(table: Table[F], hero: F, friends: list[F], start: Tile) -> None:
    """Friends pass freely. The one whose square the hero has ended on steps aside."""
    displaced = None
    for friend in friends:
        if hero.tiles and friend.tile == hero.tile:
            displaced = friend
        elif friend.tiles:
            table.place(friend, friend.tile)
    if displaced:
        beside = (t for t in table.links(hero.tile) if _is_free_floor(table, t))
        tile = next(beside, start)
        leap(table, displaced, tile)


def _is_free_floor(table: Table[F], tile: Tile) -> bool:
    return tile in table.known.seen and not (tile in table.occupant or tile in table.board.trap_at)
