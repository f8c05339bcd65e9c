"""Figures coming and going: entering, being summoned, harmed, killed, carried, and leaving."""

from collections.abc import Sequence

from designer.engine.board.features import Loot, Spawn
from designer.engine.board.grid import NOWHERE, Tile, footprint
from designer.engine.core.figure import HEROES, MONSTERS, F, Figure
from designer.engine.core.log import Fell
from designer.engine.core.state import Table
from designer.engine.core.words import Span
from designer.engine.rules.awareness import wake_up
from designer.engine.rules.free_squares import free_near, room_near
from designer.engine.rules.perception import enter, look, look_about
from designer.model.entries import Entry
from designer.model.party import Member
from designer.rulebook.names import hero_names
from designer.text import listed


def summon(
    table: Table[F], entry_id: str, side: int, tile: Tile, treasure: bool = False
) -> F | None:
    """An ordinary monster of its kind, as near a tile as it fits. `None` if it does not."""
    entry = table.delve.catalogue.entry_called("monster", entry_id)
    if not (tile := room_near(table, tile, entry.size)):
        return None
    figure_id = table.delve.spare_id + len(table.newcomers)
    name, tiles = _unused_name(table, entry), footprint(tile, entry.size)
    loot = Loot(figure_id, name, tiles, None, None, ()) if treasure else None
    figure = _put_on_board(table, newcomer(table, figure_id, name, entry, loot), side, tile)
    figure.summoned, figure.follower = True, side == HEROES
    return figure


def join_party(table: Table[F], entry: Entry, tile: Tile) -> F:
    """One more hero, on an empty tile."""
    taken = {figure.name for figure in table.figures.values()}
    name = next(n for n in hero_names([entry.name] * (len(taken) + 1)) if n not in taken)
    hero = _put_on_board(table, newcomer(table, min(table.figures) - 1, name, entry), HEROES, tile)
    table.party.append(hero)
    return hero


def newcomer(
    table: Table, figure_id: int, name: str, entry: Entry, loot: Loot | None = None
) -> Spawn:
    stats = table.delve.catalogue.entry_stats(entry)
    if entry.role == "monster":
        return Spawn(figure_id, name, (), entry, stats, entry.size, loot)
    return Spawn(figure_id, name, (), entry, stats, member=Member(name=name, entry=entry.id))


def _put_on_board(table: Table[F], spawn: Spawn, side: int, tile: Tile) -> F:
    table.newcomers[spawn.id] = spawn
    figure = table.figures[spawn.id] = table.delve.rules.figure(table, spawn, side)
    table.friends(figure).append(figure)
    table.place(figure, tile)
    return figure


def _unused_name(table: Table, entry: Entry) -> str:
    known = (*table.board.monsters.values(), *table.newcomers.values())
    taken = {spawn.name for spawn in known}
    number = 1 + sum(spawn.entry.id == entry.id for spawn in known)
    while f"{entry.name} {number}" in taken:
        number += 1
    return f"{entry.name} {number}"


def harm(table: Table[F], victim: F) -> None:
    """Call it whenever a figure is hurt. A fight in which no monster is becomes a stalemate."""
    table.clock.note_activity()
    if victim.is_monster:
        table.clock.note_harm()
        wake_up(table, victim)


def is_spared(table: Table, figure: Figure) -> bool:
    """Whether it would be knocked out instead of killed: a hero or henchman, by a house rule."""
    return table.delve.knocks_out and figure.id < 0


def die(table: Table[F], figure: F, cause: int) -> None:
    """A figure is out of the game, and leaves its body. `cause` is the id of a figure or trap."""
    figure.fallen, unseen, tiles = True, figure.unseen, figure.tiles
    table.remove(figure)
    table.carried.pop(figure.id, None)
    table.credited_to[figure.id] = cause
    table.log.append(Fell(figure.id, figure.tile, cause, unseen))
    if is_spared(table, figure):
        figure.knockouts += 1
    else:
        table.delve.rules.treasure.drop(table, figure, tiles)


def change_sides(table: Table[F], figure: F) -> None:
    """A figure on the board goes over to the other side."""
    table.friends(figure).remove(figure)
    figure.side = MONSTERS - figure.side
    figure.follower = not figure.is_monster and figure not in table.party
    figure.last_saw_hero_at = figure.last_seen = NOWHERE
    figure.in_sight = figure.dormant = False
    table.friends(figure).append(figure)
    table.clock.note_harm()


def revive(table: Table[F], figure: F) -> bool:
    """Stand a fallen figure up, as near as can be to where it fell. False if there is no room."""
    if not (tile := room_near(table, figure.tile, figure.size)):
        return False
    figure.fallen = figure.dismissed = False
    (table.bystanders if figure.peace else table.friends(figure)).append(figure)
    table.place(figure, tile)
    if figure.id in table.known.loot:
        del table.known.loot[figure.id]
    return True


def liftable(table: Table, bearer: Figure, friend: Figure) -> bool:
    """Whether a hero can pick up a helpless friend. It carries one at a time."""
    free = not (bearer.is_monster or bearer.helpless or bearer.id in table.carried.values())
    return free and friend.helpless and len(friend.tiles) == 1


def lift(table: Table[F], bearer: F, friend: F) -> None:
    table.remove(friend)
    table.carried[friend.id] = bearer.id
    table.say(bearer, "picks up", friend)


def set_down(table: Table[F]) -> None:
    """Put back on the board whoever can walk again, or whose bearer no longer can."""
    for friend_id, bearer_id in list(table.carried.items()):
        friend, bearer = table.figures[friend_id], table.figures[bearer_id]
        friend.tile = bearer.tile
        if friend.helpless and bearer.tiles and not bearer.helpless:
            continue
        if tile := room_near(table, bearer.tile, friend.size):
            del table.carried[friend_id]
            table.heroes.append(friend)
            table.place(friend, tile)
            table.say(friend, "is no longer carried by", bearer)


def carried_by(table: Table[F], *bearers: F) -> list[F]:
    ids = [bearer.id for bearer in bearers]
    return [table.figures[friend] for friend, bearer in table.carried.items() if bearer in ids]


def company(table: Table[F]) -> list[F]:
    """Everybody of the heroes' side who is in the dungeon, on foot or carried."""
    return [*table.heroes, *map(table.figures.__getitem__, table.carried)]


def admit(table: Table[F]) -> None:
    """Bring in the heroes who are waiting, as far as there is room round the entrance."""
    entrance = table.board.entrance
    while table.waiting:
        hero = table.waiting[0]
        if entrance not in table.known.seen:
            enter(table, hero, entrance)
            look(table, hero, entrance, None)
        if not (tile := free_near(table, entrance)):
            break
        table.place(hero, tile)
        table.heroes.append(table.waiting.pop(0))
        look_about(table, hero)
    if not table.heroes:
        table.escaped += table.waiting
        table.waiting.clear()


def exits(table: Table) -> list[Tile]:
    """The ways out that the party knows."""
    tiles = [table.board.entrance]
    for stairs in table.known.stairways.values():
        if not stairs.leads_to:
            tiles += stairs.tiles
    return tiles


def _is_with(table: Table[F], escort: F, heroes: Sequence[F]) -> bool:
    """Whether it is on the same side as any of them, if the party is split."""
    return not table.apart or any(
        (h.id in table.apart) == (escort.id in table.apart) for h in heroes
    )


def leave(table: Table[F], heroes: Sequence[F]) -> None:
    for hero in heroes:
        table.remove(hero)
    borne = carried_by(table, *heroes)
    for friend in borne:
        del table.carried[friend.id]
    leaving = [*heroes, *borne, *(() if table.heroes else table.waiting)]
    if not table.heroes:
        table.waiting.clear()
    table.escaped += leaving
    escorts = [one for one in table.bystanders if one.peace == "escort"]
    for escort in [one for one in escorts if _is_with(table, one, heroes)]:
        table.remove(escort)
        escort.peace, escort.in_sight = "out", True
        leaving.append(escort)
    names = Span(listed(hero.name for hero in leaving), HEROES)
    table.say(names, "leaves the dungeon" if len(leaving) == 1 else "leave the dungeon")
