"""Long routes over what the party has seen, through doors and by stairs."""

from collections.abc import Collection, Iterator

from designer.engine.board.features import LOCKED, SHUT
from designer.engine.board.grid import NOWHERE, Tile
from designer.engine.board.route_cache import NO_TILES, Layer, Tiles, Ways
from designer.engine.core.figure import F
from designer.engine.core.state import Table
from designer.engine.rules.free_squares import free_near


class RouteSearch:
    """A search outward from one tile, grown only as far as somebody asks.

    It takes one step into the unseen, and no more. Only a bold one goes by known traps or hazards.
    A wary one goes through no one-way door.
    """

    __slots__ = ("_bold", "_closed", "_closed_layers", "_drops", "_layers", "_table", "_wary")

    def __init__(
        self,
        table: Table,
        start: Tile,
        bold: bool = False,
        shunned: Collection[Tile] = (),
        wary: bool = False,
    ) -> None:
        self._table, self._bold, self._wary = table, bold, wary
        barred, self._drops = [*shunned], NO_TILES
        if table.story.hazards and not bold:
            barred += table.story.hazards
        for monster in table.monsters:
            if monster.in_sight:
                barred += monster.tiles
        for trap in table.known.traps.values():
            if trap.on or trap.ledge:
                continue
            if not bold or (trap.pit and not trap.leads_to):
                barred += trap.tiles
            elif trap.pit:
                self._drops = self._drops.union(trap.tiles)
        self._layers = [table.delve.route_cache.first(start, frozenset(barred), self._drops)]
        self._closed, self._closed_layers = set(barred), 0
        """It is brought up to date only when a layer has to be worked out."""

    def layers(self) -> Iterator[Tiles]:
        """The tiles no steps away, then one step, and so on."""
        # The list grows under the loop.
        for layer in self._layers:
            yield layer.tiles
            if layer is self._layers[-1]:
                self._grow(layer)

    def path(self, tiles: Collection[Tile]) -> list[Tile] | None:
        """To the nearest of these. Empty if it starts on one, and `None` if there is no way."""
        if (depth := self._depth_of(tiles)) <= 0:
            return None if depth else []
        last = self._layers[depth]
        table = self._table
        end = table.first(last.tiles.intersection(tiles)), table.players.orientation
        if end not in last.paths:
            last.paths[end] = table.delve.route_cache.path(self._layers[: depth + 1], *end)
        return list(last.paths[end])

    def _depth_of(self, tiles: Collection[Tile]) -> int:
        layers = self._layers
        for depth, layer in enumerate(layers if tiles else ()):
            if not layer.tiles.isdisjoint(tiles):
                return depth
            if layer is layers[-1]:
                self._grow(layer)
        return -1

    def _grow(self, last: Layer) -> None:
        table, known = self._table, self._table.known
        if last.tiles <= known.seen:
            if last.plain_onward:
                self._layers.append(last.plain_onward)
                return
            unseen = NO_TILES
        else:
            unseen = last.tiles - known.seen
        ways: Ways = ()
        for door, near, step in last.doors:
            if table.door_states[door.index] > SHUT or near in unseen or near in self._drops:
                continue
            if known.unwitnessed and table.as_last_seen(door) == LOCKED:
                continue
            if (door.id not in known.traps or self._bold) and not (self._wary and door.wrong_side):
                ways += step
        for tile in last.shafts:
            if tile not in unseen and (landing := self._landing(tile)):
                ways += ((tile, landing),)
        layer = last.onward.get((unseen, ways))
        if layer is None:
            for earlier in self._layers[self._closed_layers :]:
                self._closed |= earlier.tiles
            self._closed_layers = len(self._layers)
            front = last.tiles - unseen - self._drops if unseen or self._drops else last.tiles
            layer = self._table.delve.route_cache.after(front, ways, self._closed)
            last.onward[unseen, ways] = layer
        if layer.tiles:
            self._layers.append(layer)
            if not (unseen or last.doors or last.shafts):
                last.plain_onward = layer

    def _landing(self, tile: Tile) -> Tile:
        """Where the pit or the stairs on a tile would take the party, if it can go that way."""
        table, board = self._table, self._table.board
        if tile in self._drops:
            return board.trap_at[tile].leads_to
        stairs = board.stairway_at.get(tile)
        if not (stairs and stairs.leads_to and stairs.id in table.known.stairways):
            return NOWHERE
        guarded = stairs.leads_to in table.occupant and table.occupant[stairs.leads_to].is_monster
        return stairs.leads_to if not guarded or free_near(table, stairs.leads_to) else NOWHERE


class Routes:
    """The way to anywhere from one tile: clear of known traps if it can be, else through them."""

    def __init__(
        self, table: Table, start: Tile, shunned: Collection[Tile] = (), wary: bool = False
    ) -> None:
        self.safe = RouteSearch(table, start, False, shunned, wary)
        self._table, self._start, self._shunned, self._wary = table, start, shunned, wary
        self._bold: RouteSearch | None = None

    @property
    def bold(self) -> RouteSearch:
        if self._bold is None:
            table = self._table
            self._bold = (
                RouteSearch(table, self._start, True, self._shunned, self._wary)
                if table.known.traps or table.story.hazards
                else self.safe
            )
        return self._bold

    def path(self, tiles: Collection[Tile]) -> list[Tile] | None:
        path = self.safe.path(tiles)
        return self.bold.path(tiles) if path is None else path


def together(table: Table[F], hero: F) -> bool:
    """Whether a hero can see the leader, or walk there. A fall can part them, as can scouting."""
    leader, hero = table.heroes[0], table.figures[table.carried.get(hero.id, hero.id)]
    if hero.id in table.apart:
        return False
    return hero.tile in table.view(leader.tile) or (
        Routes(table, hero.tile).path(leader.tiles) is not None
    )
