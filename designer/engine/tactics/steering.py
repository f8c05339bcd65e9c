"""Finding a move towards somewhere, for the fight tactics of both sides."""

from designer.engine.board.features import SHUT
from designer.engine.board.grid import NOWHERE, Footprint, Tile, distance
from designer.engine.board.lazy import Lazy
from designer.engine.core.choices import Choice
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.fight.turn import MOVE, OPEN, STAIRS, STAY, WAIT, FightTurn
from designer.engine.rules.move_range import MoveRange, dangers
from designer.engine.rules.routes import Routes

DETOUR = 8
"""How many steps beyond this turn's a figure will plan, to find a free place beside a foe."""
_MOVES: Lazy[Tile, Choice] = Lazy(lambda tile: Choice(MOVE, tile), limit=8_192)


def move_to(turn: FightTurn[F], tile: Tile) -> Choice:
    return STAY if tile in (NOWHERE, turn.figure.tile) else _MOVES[tile]


def beside(reach: MoveRange, targets: list[Footprint]) -> int:
    ring, mask = reach.ground.ring, 0
    for tiles in targets:
        mask |= ring[tiles]
    return mask


def narrow(table: Table[F], tile: Tile) -> bool:
    return len(table.board.links[tile]) <= 2


def gap(table: Table[F], hero: F) -> int:
    """The distance to the nearest monster in sight, or 0 with none."""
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
    return all(way in occupant for way in board.doors_at.get(figure.tile, ()))


def passable(turn: FightTurn[F]) -> int:
    """The squares that a figure would plan a way over, were nobody on them."""
    ground, figure = turn.reach.ground, turn.figure
    if figure.is_monster:
        return ~turn.reach.steps.anchors(ground.window.pits, figure.size)
    return turn.table.known.seen_in(ground.window) & ~dangers(turn.table, ground, figure)[0]


def close_with(turn: FightTurn[F], targets: list[Footprint], over_traps: bool) -> Choice:
    """A move towards the nearest of these. It avoids known traps, unless `over_traps`."""
    reach, figure = turn.reach, turn.figure
    goal, within = beside(reach, targets), turn.allowance + DETOUR
    tile = reach.toward(goal, within) or (over_traps and reach.bold().toward(goal, within))
    if not tile:
        for tiles in targets:
            goal |= reach.ground.window.body[tiles]
        tile = reach.nearest_to(goal, passable(turn))
    if tile and tile != figure.tile:
        return move_to(turn, tile)
    spots = [tile for tiles in targets for tile in tiles]
    if not tile and not figure.is_monster and (route := travel(turn, spots, over_traps)):
        return route
    if not tile:
        tile = reach.straight_at(
            min(turn.table.in_order(spots), key=lambda t: distance(t, figure.tile))
        )
    if tile == figure.tile:
        # A portcullis may be all that stands between them.
        for door in turn.doors_beside(SHUT):
            if any(side in spots for side in door.tiles) and turn.allows(Choice(OPEN, door.id)):
                return Choice(OPEN, door.id)
    return move_to(turn, tile)


def travel(turn: FightTurn[F], tiles: list[Tile], over_traps: bool) -> Choice | None:
    """As far as a hero can get along a long route, stairs included."""
    table, hero = turn.table, turn.figure
    by = [near for tile in tiles if tile in table.occupant for near in table.board.links[tile]]
    routes = Routes(table, hero.tile)
    planner = routes if over_traps else routes.safe
    path = planner.path(tiles) or planner.path(by)
    if not path:
        return None
    stairs = table.board.stairway_at.get(hero.tile)
    by_stairs = stairs and stairs.leads_to == path[0] not in table.board.links[hero.tile]
    if by_stairs and turn.allows(STAIRS):
        return STAIRS
    ahead = path[: turn.allowance]
    queued = turn.may_wait and any(friend.tile in ahead for friend in table.heroes)
    if queued and not turn.reach.path(ahead[-1]):
        return WAIT
    for tile in reversed(ahead):
        if turn.reach.path(tile):
            return Choice(MOVE, tile)
    # Friends in the way will have moved on by next turn.
    return STAY if not ahead or any(friend.tile == path[0] for friend in table.heroes) else None
