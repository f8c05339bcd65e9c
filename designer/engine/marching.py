"""Out of trouble the party moves as one, each hero in the steps of the one before."""

from itertools import pairwise

from designer.engine.decisions import Play
from designer.engine.events import Climbed, Moved
from designer.engine.looking import look, look_about, spotter_among
from designer.engine.standing import free_near, room_near
from designer.engine.survey import Routes
from designer.engine.table import F, Table
from designer.engine.tiles import Tile, distance, storey_of
from designer.engine.trouble import watch
from designer.engine.walking import feel_about, leap, walk


def march(table: Table[F], path: list[Tile]) -> Play[bool]:
    """True if the party got there with nothing to stop it."""
    leader, *followers = table.heroes
    known, told = len(table.traps), len(table.log)
    while path:
        start = leader.tile
        taken = yield from walk(table, leader, path, "", leading=True)
        track, path = [start, *path[:taken]], path[taken:]
        diverted = leader.tile != track[-1]
        alone = table.board.ground_rules.lone_falls and len(table.traps) > known
        if diverted and not alone and (pit := table.board.trap_at.get(track[-1])) and pit.leads_to:
            track.append(pit.leads_to)
        yield from _follow(table, leader, followers, track)
        table.paces += taken
        if table.monsters:
            watch(table)
        if table.trouble and any(isinstance(event, Climbed) for event in table.log[told:]):
            _close_ranks(table)
        if leader.down or table.trouble or table.cued or len(table.traps) > known:
            break
        # A walk ends at the foot of any stairs, where the party gathers before it goes on.
        if not taken or diverted:
            break
    turns, table.paces = divmod(table.paces, table.delve.rules.paces_per_turn)
    table.turn += turns
    if table.trouble:
        table.stirred = table.progressed = table.turn
    if not leader.fallen:
        feel_about(table, leader)
    return not (path or leader.down or table.trouble or table.cued)


def _close_ranks(table: Table[F]) -> None:
    """A cramped landing pushes the last comers out in front. They get back in marching order."""
    foes = [monster.tile for monster in table.monsters if monster.in_sight]
    if not (foes and table.heroes):
        return
    storey = storey_of(table.heroes[0].tile)
    heroes = [hero for hero in table.heroes if storey_of(hero.tile) == storey]
    tiles = sorted((hero.tile for hero in heroes), key=lambda t: min(distance(t, f) for f in foes))
    for hero, tile in zip(heroes, tiles, strict=True):
        if tile != hero.tile:
            leap(table, hero, tile)


def together(table: Table[F], hero: F) -> bool:
    """Whether a hero can see the leader, or walk there. A fall can part them."""
    leader, hero = table.heroes[0], table.figures[table.carried.get(hero.id, hero.id)]
    return hero.tile in table.view(leader.tile) or (
        Routes(table, hero.tile).path(leader.tiles) is not None
    )


def _follow(table: Table[F], leader: F, followers: list[F], track: list[Tile]) -> Play[None]:
    followers = [hero for hero in followers if hero.tiles and not hero.helpless]
    # Friends pass freely, so nobody holds a square until it is their turn to choose one.
    for hero in followers:
        if table.occupant.get(hero.tile) is hero:
            del table.occupant[hero.tile]
    if leader.tiles:
        table.place(leader, leader.tile)
        _step_over_the_helpless(table, leader)
    for hero in followers:
        own, plain = _joining(table, hero, track)
        stop = len(own) - 1
        while stop and (own[stop] in table.occupant or table.knows_of_trap(own[stop])):
            stop -= 1
        # Nobody is left at the top of the stairs for want of a place in the line.
        if _changes_level(table, own[stop:]):
            stop, plain = len(own) - 1, False
        elif len(own) > 1 or hero.tile in track:
            track = own[: stop + 1]
        steps = own[1 : stop + 1]
        if plain and _harmless(table, steps) and not _changes_level(table, own):
            if steps:
                table.log.append(Moved(hero.id, hero.tile, steps, ""))
            end = own[stop]
        else:
            end = yield from _trudge(table, hero, steps)
        if hero.fallen:
            continue
        if table.occupant.get(end, hero) is not hero:
            far = len(table.figures) + len(table.seen)
            near = free_near(table, end, far, trodden=True) or free_near(table, end, far)
            # On a cramped landing only a trap's square may be left, or else none at all.
            end = near or room_near(table, end, hero.size) or _way_back(table, own)
        table.place(hero, end)
        if not plain or end != own[stop]:
            look_about(table, hero)
    if leader.fallen and table.heroes:
        look(table, table.heroes[0], table.heroes[0].tile, spotter_among(table, table.heroes))


def _step_over_the_helpless(table: Table[F], leader: F) -> None:
    """They lie where they are, unless the leader has ended on their square."""
    lying = [hero for hero in table.heroes if hero.helpless and hero is not leader]
    for hero in sorted(lying, key=lambda hero: hero.tile == leader.tile) if lying else ():
        if hero.tile == leader.tile:
            tile = free_near(table, hero.tile, len(table.seen))
            leap(table, hero, tile)
        table.place(hero, hero.tile)


def _way_back(table: Table[F], track: list[Tile]) -> Tile:
    places = (room_near(table, tile, (1, 1)) for tile in reversed(track))
    return next(filter(None, places), track[0])


def _trudge(table: Table[F], hero: F, steps: list[Tile]) -> Play[Tile]:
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
        b not in board.links[a] and b not in board.gates_at.get(a, ()) for a, b in pairwise(track)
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
    ring = table.board.ring(hero.tiles, table.gates)
    for index, tile in enumerate(() if ring.isdisjoint(track) else track):
        if tile in ring:
            return [hero.tile, *track[index:]], True
    way = Routes(table, hero.tile).path(track)
    if not way:
        return [hero.tile], True
    return [hero.tile, *way[:-1], *track[track.index(way[-1]) :]], False
