"""Ways of getting somewhere in a move, for the tactics of both sides."""

from designer.engine.decisions import Choice
from designer.engine.fray.go import MOVE, OPEN, STAIRS, STAY, WAIT, Go
from designer.engine.lazy import Lazy
from designer.engine.reach import Reach, dangers
from designer.engine.survey import Routes
from designer.engine.table import F, Table
from designer.engine.tiles import NOWHERE, Footprint, Tile, distance

DETOUR = 8
"""How many steps beyond this turn's a figure will plan, to find a free place beside a foe."""
_MOVES: Lazy[Tile, Choice] = Lazy(lambda tile: Choice(MOVE, tile), limit=8_192)


def go(move: Go[F], tile: Tile) -> Choice:
    return STAY if tile in (NOWHERE, move.figure.tile) else _MOVES[tile]


def beside(reach: Reach, marks: list[Footprint]) -> int:
    ring, mask = reach.ground.ring, 0
    for tiles in marks:
        mask |= ring[tiles]
    return mask


def narrow(table: Table[F], tile: Tile) -> bool:
    return len(table.board.links[tile]) <= 2


def gap(table: Table[F], hero: F) -> int:
    """To the nearest monster in sight."""
    least = -1
    for monster in table.monsters:
        if monster.in_sight and ((steps := distance(hero.tile, monster.tile)) < least or least < 0):
            least = steps
    return least if least > 0 else 0


def has_a_view(table: Table[F], tile: Tile, foes: list[F]) -> bool:
    view = table.view(tile)
    return any(not view.isdisjoint(foe.tiles) for foe in foes)


def hemmed_in(table: Table[F], figure: F) -> bool:
    board, occupant = table.board, table.occupant
    for way in board.links[figure.tile]:
        if way not in occupant:
            return False
    return all(way in occupant for way in board.gates_at.get(figure.tile, ()))


def passable(move: Go[F]) -> int:
    """The squares that a figure would plan a way over, were nobody on them."""
    ground, figure = move.reach.ground, move.figure
    if figure.side:
        return ~move.reach.steps.anchors(ground.patch.pits, figure.size)
    return ground.patch.seen(move.table.sightings) & ~dangers(move.table, ground, figure)[0]


def close_with(move: Go[F], marks: list[Footprint], heedless: bool) -> Choice:
    """Only a heedless figure goes over a trap that it knows of."""
    reach, figure = move.reach, move.figure
    goal, within = beside(reach, marks), move.allowance + DETOUR
    tile = reach.toward(goal, within) or (heedless and reach.bold().toward(goal, within))
    if not tile:
        for tiles in marks:
            goal |= reach.ground.patch.body[tiles]
        tile = reach.nearest_to(goal, passable(move))
    if tile and tile != figure.tile:
        return go(move, tile)
    spots = [tile for tiles in marks for tile in tiles]
    if not tile and not figure.side and (route := travel(move, spots, heedless)):
        return route
    if not tile:
        tile = reach.straight_at(min(spots, key=lambda t: distance(t, figure.tile)))
    if tile == figure.tile:
        # A portcullis may be all that stands between them.
        for option in move.at_hand():
            if option.choice.verb == OPEN and any(t in spots for t in option.tiles):
                return option.choice
    return go(move, tile)


def travel(move: Go[F], tiles: list[Tile], heedless: bool) -> Choice | None:
    """As far as a hero can get along a long route, stairs included."""
    table, hero = move.table, move.figure
    by = [near for tile in tiles if tile in table.occupant for near in table.board.links[tile]]
    routes = Routes(table, hero.tile)
    planner = routes if heedless else routes.safe
    path = planner.path(tiles) or planner.path(by)
    if not path:
        return None
    if distance(hero.tile, path[0]) > 1 and move.allows(STAIRS):
        return STAIRS
    ahead = path[: move.allowance]
    queued = move.may_wait and any(friend.tile in ahead for friend in table.heroes)
    if queued and not move.reach.path(ahead[-1]):
        return WAIT
    for tile in reversed(ahead):
        if move.reach.path(tile):
            return Choice(MOVE, tile)
    # Friends in the way will have moved on by next turn.
    return STAY if not ahead or any(friend.tile == path[0] for friend in table.heroes) else None
