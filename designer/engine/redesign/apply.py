"""Moving a table to a revised dungeon. `compare` has kept the revision clear of what is in play."""

from typing import TypeVar

from designer.engine.board.board import Board
from designer.engine.board.features import Spawn
from designer.engine.core.figure import F, Figure
from designer.engine.core.state import Setup, Table
from designer.engine.delve import Delve
from designer.engine.redesign.revision import Revision
from designer.engine.rules.awareness import bring_into_play
from designer.engine.rules.doors import board_changes, rebuild_board
from designer.engine.rules.free_squares import room_near
from designer.engine.rules.rulings.log import log_ruling
from designer.model.errors import Refusal

_Delve = TypeVar("_Delve", bound=Setup)


def revised(delve: _Delve, revision: str) -> _Delve:
    """The same delve in the revised dungeon. It is its own `original`."""
    assert isinstance(delve, Delve)
    if revision not in delve.variants:
        try:
            dungeon = Revision.model_validate_json(revision).applied(delve.dungeon)
        except ValueError:
            raise Refusal("That change to the design cannot be read.") from None
        delve.variants[revision] = delve.moved_to(dungeon)
    return delve.variants[revision]  # type: ignore[return-value]


def is_unmet(table: Table, figure: Figure) -> bool:
    """Whether a placed monster is in play, but has had nothing to do with the party yet."""
    involved = figure.met or figure.fallen or figure.last_saw_hero_at or not figure.tiles
    return figure.id in table.board.monsters and not (involved or figure.id in table.story.yielded)


def apply_revision(table: Table[F], revision: str) -> None:
    old, delve = table.board, revised(table.delve.original, revision)
    unmet = [figure for figure in table.figures.values() if is_unmet(table, figure)]
    _check(table, delve.board, unmet)
    states = {place: table.door_states[index] for place, index in old.door_places().items()}
    designed = table.delve.original.board.first_states
    played = {
        place for place, index in old.door_places().items() if states[place] != designed[index]
    }
    table.door_states = bytearray(delve.board.first_states)
    for place, index in delve.board.door_places().items():
        if place in played:
            table.door_states[index] = states[place]
    table.revisions += (revision,)
    table.delve, table.board, table.known.charted = delve, delve.board, 0
    if any(board_changes(table)):
        rebuild_board(table)
    _carry_knowledge(table, old)
    _repost(table, old, unmet)
    log_ruling(table, "takes in a change to the design", private=True)


def _check(table: Table[F], board: Board, unmet: list[F]) -> None:
    known = table.known
    kept = table.board.monsters.keys() & table.figures.keys() - {figure.id for figure in unmet}
    lost = (
        kept - board.monsters.keys()
        or known.stairways.keys() - board.stairways.keys()
        or known.traps.keys() - board.traps.keys()
    )
    if lost:
        raise Refusal("The change would do away with something that the party has met.")
    taken = known.seen.union(*(f.tiles for f in table.figures.values() if f not in unmet))
    for post in board.posts():
        if post.id not in table.figures and not taken.isdisjoint(post.tiles):
            raise Refusal(
                "The change was not taken in: it would put one of a group of monsters "
                "in sight of the party, or on another figure."
            )


def _carry_knowledge(table: Table, old: Board) -> None:
    known, board = table.known, table.board
    known.traps = {trap: board.traps[trap] for trap in known.traps}
    known.locks = {lock: board.locks[lock] for lock in known.locks}
    known.stairways = {stairs: board.stairways[stairs] for stairs in known.stairways}
    known.glimpsed = {room: board.rooms[room] for room in known.glimpsed}
    visited, known.visited = known.visited, {}
    for first, searches in visited.items():
        area = board.areas[min(old.areas[first].tiles & known.seen, default=first)]
        if area.room is None or area.room.id in known.entered:
            known.visited[area.first] = searches


def _repost(table: Table[F], old: Board, unmet: list[F]) -> None:
    """One that the change bears on starts afresh at its post, or is dismissed if it has none."""
    board = table.board
    posts = {tile for post in board.posts() if post.id not in table.figures for tile in post.tiles}
    changed = [
        figure
        for figure in unmet
        if _makeup(old.monsters[figure.id]) != _makeup(board.monsters.get(figure.id))
        or not (board.fits(figure.tiles) and posts.isdisjoint(figure.tiles))
    ]
    for figure in changed:
        table.remove(figure)
        figure.fallen = figure.dismissed = True
    for figure in changed:
        if (spawn := board.monsters.get(figure.id)) is None:
            table.newcomers[figure.id] = old.monsters[figure.id]  # The log may name it.
        elif spawn.stance != "reserve" and (tile := room_near(table, spawn.tiles[0], spawn.size)):
            del table.figures[figure.id]
            bring_into_play(table, spawn, tile)
    for spawn in board.roamers:
        bring_into_play(table, spawn)
    for figure in table.figures.values():
        if figure.id in board.monsters and figure.name == old.monsters.get(figure.id, figure).name:
            figure.name = board.monsters[figure.id].name


def _makeup(spawn: Spawn | None) -> object:
    """All that a figure is made from."""
    items = spawn and spawn.loot and spawn.loot.items
    return spawn and (spawn.tiles, spawn.stats, spawn.stance, spawn.wakes, spawn.peace, items)
