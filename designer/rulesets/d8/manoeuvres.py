"""Charging a foe (D8-14), and driving one about (D8-12)."""

from collections.abc import Iterator

from designer.engine.decisions import Choice, Option, Play
from designer.engine.events import Did
from designer.engine.fray.go import Go
from designer.engine.fray.legwork import land
from designer.engine.lines import Phrase, phrase
from designer.engine.standing import has_room
from designer.engine.tiles import ROW, Tile, footprint
from designer.rulesets.d8.figures import D8Table, Fighter, beside, gap
from designer.rulesets.d8.questions import NO, offer, points
from designer.rulesets.d8.switches import STRAIGHT_CHARGES

SKIRMISH = "skirmish"
_STEPS = (-ROW, ROW, -1, 1, -ROW - 1, -ROW + 1, ROW - 1, ROW + 1)


def run_up(go: Go[Fighter], foe: Fighter) -> list[Tile]:
    """The shortest way to a foe that it is not yet beside (D8-R13). Empty if there is none."""
    table, figure = go.table, go.figure
    if gap(figure.tiles, foe.tiles) > go.allowance + 1 or beside(table, figure, foe.tiles):
        return []
    ring = table.board.ring(foe.tiles, table.gates)
    if STRAIGHT_CHARGES in table.delve.house_rules:
        paths = list(_straight_runs(go))
    else:
        tile = go.reach.toward(go.reach.ground.ring[foe.tiles], go.allowance)
        paths = [list(go.reach.path(tile))] if tile else []
    ends_well = (p for p in paths if p and not ring.isdisjoint(footprint(p[-1], figure.size)))
    return min(ends_well, key=len, default=[])


def _straight_runs(go: Go[Fighter]) -> Iterator[list[Tile]]:
    for step in _STEPS:
        here, run = go.figure.tile, list[Tile]()
        while _can_step(go.table, go.figure, here, step) and go.reach.path(here + step):
            run = [*run, here := here + step]
            if len(run) > 1:
                yield run


def _can_step(table: D8Table, figure: Fighter, start: Tile, step: int) -> bool:
    """Onto empty floor, and through no wall or shut door."""
    board, tiles = table.board, footprint(start, figure.size)
    for tile in tiles:
        way = tile + step in board.links[tile] or tile + step in board.gates_at.get(tile, ())
        if not way or tile + step not in board.ring((tile,), table.gates):
            return False
        if (trap := board.trap_at.get(tile + step)) and trap.pit:
            return False
    return has_room(table, start + step, figure.size, figure)


def _shoves(table: D8Table, figure: Fighter, foe: Fighter, most: int) -> dict[Tile, int]:
    """Where a foe can be driven, and for how many points."""
    costs, front = {foe.tile: 0}, [foe.tile]
    for here in front:
        for step in _STEPS if costs[here] < most else ():
            known = figure.side or here + step in table.seen
            if known and here + step not in costs and _can_step(table, foe, here, step):
                costs[here + step] = costs[here] + 1
                front.append(here + step)
    del costs[foe.tile]
    return costs


def skirmish(table: D8Table, figure: Fighter, foe: Fighter) -> Play[None]:
    """After a blow, hit or miss. It cannot be resisted (D8-R14)."""
    if not (figure.points and foe.tiles and (near := _shoves(table, figure, foe, 1))):
        return

    def words() -> Phrase:
        return phrase(figure, " may skirmish: drive ", foe, " about, at a point a square?")

    def options() -> Iterator[Option]:
        for tile in _shoves(table, figure, foe, figure.points):
            yield Option(Choice(SKIRMISH, tile), f"Drive {foe.name} here", "square", (tile,))

    advice = _best_shove(table, figure, foe, list(near))
    choice = yield from offer(table, figure, SKIRMISH, words, options, advice)
    if choice != NO:
        cost = near.get(choice.target) or _shoves(table, figure, foe, figure.points)[choice.target]
        figure.points -= cost
        table.tell(Did(figure.id, f"spends {points(cost)} to skirmish with", foe.id))
        yield from land(table, foe, choice.target, "is driven")


def _best_shove(table: D8Table, figure: Fighter, foe: Fighter, tiles: list[Tile]) -> Choice:
    """A monster likes a trap. Anybody with points to spare drives a foe among its friends."""
    for tile in tiles if figure.side else ():
        if (trap := table.board.trap_at.get(tile)) and trap.id not in table.disarmed:
            return NO if foe.helpless else Choice(SKIRMISH, tile)
    if figure.points < 3 or foe.helpless or foe.luck < 4:
        return NO

    def crowd(tile: Tile) -> int:
        body = footprint(tile, foe.size)
        near = [f for f in table.friends(figure) if f.alert and beside(table, f, body)]
        return len(near) if figure in near else 0

    best = max(tiles, key=crowd)
    return Choice(SKIRMISH, best) if crowd(best) > crowd(foe.tile) else NO
