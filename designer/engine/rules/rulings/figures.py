"""Rulings that move, add, remove, hurt and heal figures."""

from designer.engine.board.features import Loot
from designer.engine.board.grid import Tile, level_of
from designer.engine.core.figure import MONSTERS, F
from designer.engine.core.state import Table
from designer.engine.rules.awareness import bring_into_play
from designer.engine.rules.figures import join_party, revive, summon
from designer.engine.rules.free_squares import has_room, room_near
from designer.engine.rules.movement import leap
from designer.engine.rules.rulings.log import log_ruling
from designer.model.errors import Refusal
from designer.model.limits import MAX_PARTY

_MOST_HEALTH = 999


def size_of(table: Table[F], figure_id: int) -> tuple[int, int]:
    """Of a figure on the board, in play or still at its post."""
    if figure := table.figures.get(figure_id):
        if not figure.tiles:
            raise Refusal(f"{figure.name} is not on the map.")
        return figure.size
    if figure_id not in table.board.monsters:
        raise Refusal("There is no such figure.")
    if (spawn := table.board.monsters[figure_id]).stance == "reserve":
        raise Refusal(f"{spawn.name} is not on the map until an event brings it in.")
    return spawn.size


def in_play(table: Table[F], figure_id: int) -> F:
    return table.figures.get(figure_id) or bring_into_play(table, table.board.monsters[figure_id])


def _check_room(table: Table[F], tile: Tile, size: tuple[int, int], mover: F | None) -> None:
    on_the_map = 0 <= level_of(tile) < len(table.board.dungeon.levels)
    if not on_the_map or not table.board.can_stand(tile):
        raise Refusal("Nobody can stand there.")
    if not has_room(table, tile, size, mover):
        raise Refusal("Somebody is there already." if size == (1, 1) else "It does not fit there.")


def move(table: Table[F], figure_id: int, tile: Tile) -> None:
    _check_room(table, tile, size_of(table, figure_id), table.figures.get(figure_id))
    figure = in_play(table, figure_id)
    log_ruling(table, "moves", figure)
    leap(table, figure, tile)
    table.clock.note_activity()


def add(table: Table[F], hero: bool, entry_id: str, at: Tile) -> None:
    entry = table.delve.catalogue.entry_called("hero" if hero else "monster", entry_id)
    if hero and table.delve.rules.book.lone:
        raise Refusal(f"{table.delve.rules.book.name} is played by one hero alone.")
    if hero and len(table.party) >= MAX_PARTY:
        raise Refusal(f"A party has at most {MAX_PARTY} heroes.")
    _check_room(table, at, (1, 1) if hero else entry.size, None)
    figure = join_party(table, entry, at) if hero else summon(table, entry.id, MONSTERS, at, True)
    if figure is None:
        raise Refusal("It does not fit there.")
    log_ruling(table, "adds", figure)


def remove(table: Table[F], figure_id: int) -> None:
    size_of(table, figure_id)
    if [hero.id for hero in table.heroes if not hero.follower] == [figure_id]:
        raise Refusal("The last hero cannot be taken away.")
    figure = in_play(table, figure_id)
    log_ruling(table, "takes away", figure)
    rules, tiles = table.delve.rules, figure.tiles
    carried = () if figure.is_monster else rules.treasure.belongings(table, figure)
    table.remove(figure)
    figure.fallen = figure.dismissed = True
    if figure in table.party:
        table.party.remove(figure)
    rules.treasure.drop(table, figure, tiles)
    # Not every game lets a fallen hero be looted, but a removed one always leaves their things.
    if carried and figure.id not in table.known.loot:
        pile = Loot(figure.id, figure.name, tiles, 0, carried, (), is_body=True)
        table.known.loot[figure.id] = pile


def set_health(table: Table[F], figure_id: int, left: int) -> None:
    rules = table.delve.rules
    if not rules.book.harm_name:
        raise Refusal(f"{rules.book.name} keeps no count of harm.")
    if not 0 <= left <= _MOST_HEALTH:
        raise Refusal(f"{rules.book.harm_name} must be from 0 to {_MOST_HEALTH}.")
    fallen = table.figures.get(figure_id)
    if fallen and fallen.fallen and not fallen.dismissed and left:
        if not room_near(table, fallen.tile, fallen.size):
            raise Refusal(f"There is no room for {fallen.name} to get up.")
        pile = table.known.loot.get(figure_id)
        revive(table, fallen)
        if pile and pile.picked_over:
            table.known.loot[figure_id] = pile
    size_of(table, figure_id)
    figure = in_play(table, figure_id)
    if state := rules.card(table, figure).harm_at(left):
        log_ruling(table, "rules that", figure, f"is {state}")
    else:
        log_ruling(table, f"sets the {rules.book.harm_name} of", figure, f"to {left}")
    rules.set_health(table, figure, left)


def as_it_stands(table: Table[F], figure_id: int) -> tuple[Table[F], F]:
    """To look at only. One that is still at its post is brought into a copy of the game."""
    if figure_id not in table.carried:
        size_of(table, figure_id)
    if figure_id not in table.figures:
        table = table.copy()
    return table, in_play(table, figure_id)
