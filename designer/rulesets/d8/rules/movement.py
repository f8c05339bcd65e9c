"""Charging a foe (D8-14), and driving one about in a skirmish (D8-12)."""

from collections.abc import Iterator
from typing import NamedTuple

from designer.engine.board.grid import DIAGONAL, EAST, NORTH, SOUTH, WEST, Tile, footprint
from designer.engine.core.choices import Choice, Option, Play
from designer.engine.core.words import Phrase, phrase
from designer.engine.rules.free_squares import has_room
from designer.engine.rules.movement import land
from designer.rulesets.d8.book.settings import STRAIGHT_CHARGES
from designer.rulesets.d8.rules.questions import NO, offer
from designer.rulesets.d8.rules.state import D8Table, D8Turn, Fighter, beside, gap, points

SKIRMISH = "skirmish"
_STEPS = (NORTH, SOUTH, WEST, EAST, *DIAGONAL)


class Skirmish(NamedTuple):
    """The topic of the question where to drive a foe."""

    foe: Fighter
    one_step_away: list[Tile]


def charge_path(turn: D8Turn, foe: Fighter) -> list[Tile]:
    """The path of a charge at a foe that it is not yet beside (D8-R13). Empty if there is none."""
    table, figure = turn.table, turn.figure
    if gap(figure.tiles, foe.tiles) > turn.allowance + 1 or beside(table, figure, foe.tiles):
        return []
    ring = table.board.ring(foe.tiles, table.door_states)
    if STRAIGHT_CHARGES in table.delve.house_rules:
        paths = list(_straight_runs(turn))
    else:
        tile = turn.reach.toward(turn.reach.ground.ring[foe.tiles], turn.allowance)
        paths = [list(turn.reach.path(tile))] if tile else []
    ends_well = (p for p in paths if p and not ring.isdisjoint(footprint(p[-1], figure.size)))
    rank = table.orientation.rank
    return min(ends_well, key=lambda path: (len(path), rank(path[-1])), default=[])


def _straight_runs(turn: D8Turn) -> Iterator[list[Tile]]:
    for step in _STEPS:
        here, run = turn.figure.tile, list[Tile]()
        while _can_step(turn.table, turn.figure, here, step) and turn.reach.path(here + step):
            run = [*run, here := here + step]
            if len(run) > 1:
                yield run


def _can_step(table: D8Table, figure: Fighter, start: Tile, step: int) -> bool:
    """Whether a step is onto empty floor, and through no wall or shut door."""
    board, tiles = table.board, footprint(start, figure.size)
    for tile in tiles:
        way = tile + step in board.links[tile] or tile + step in board.doors_at.get(tile, ())
        way = way and not board.against_arrow(tile, tile + step)
        if not way or tile + step not in board.ring((tile,), table.door_states):
            return False
        if (trap := board.trap_at.get(tile + step)) and trap.pit:
            return False
    return has_room(table, start + step, figure.size, figure)


def _shoves(table: D8Table, figure: Fighter, foe: Fighter, most: int) -> dict[Tile, int]:
    """Where a foe can be driven, and for how many points."""
    costs, front = {foe.tile: 0}, [foe.tile]
    for here in front:
        for step in _STEPS if costs[here] < most else ():
            known = figure.is_monster or here + step in table.known.seen
            if known and here + step not in costs and _can_step(table, foe, here, step):
                costs[here + step] = costs[here] + 1
                front.append(here + step)
    del costs[foe.tile]
    return costs


def skirmish(table: D8Table, figure: Fighter, foe: Fighter) -> Play[None]:
    """Offer a skirmish after a blow, hit or miss. It cannot be resisted (D8-R14)."""
    if not (figure.points and foe.tiles and (near := _shoves(table, figure, foe, 1))):
        return

    def words() -> Phrase:
        return phrase(figure, " may skirmish: drive ", foe, " about, at a point a square?")

    def options() -> Iterator[Option]:
        for tile in _shoves(table, figure, foe, figure.points):
            yield Option(Choice(SKIRMISH, tile), f"Drive {foe.name} here", "square", (tile,))

    choice = yield from offer(table, figure, SKIRMISH, words, options, Skirmish(foe, list(near)))
    if choice != NO:
        cost = near.get(choice.target) or _shoves(table, figure, foe, figure.points)[choice.target]
        figure.points -= cost
        table.say(figure, f"spends {points(cost)} to skirmish with", foe, private=False)
        yield from land(table, foe, choice.target, "is driven")
