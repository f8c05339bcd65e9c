"""Long routes over what the party has seen, through doors and by stairs."""

from collections.abc import Collection, Iterator

from designer.engine.features import SHUT
from designer.engine.ripples import NO_TILES, Ripple, Tiles, Ways
from designer.engine.standing import free_near
from designer.engine.table import AnyTable
from designer.engine.tiles import NOWHERE, Tile


class Survey:
    """A search outward from one tile, grown only as far as somebody asks.

    It takes one step into the unseen, and no more. Only a bold one goes by known traps.
    """

    __slots__ = ("_bold", "_closed", "_closed_layers", "_drops", "_ripples", "_table")

    def __init__(
        self, table: AnyTable, start: Tile, bold: bool = False, shunned: Collection[Tile] = ()
    ) -> None:
        self._table, self._bold = table, bold
        barred, self._drops = [*shunned], NO_TILES
        for monster in table.monsters:
            if monster.in_sight:
                barred += monster.tiles
        for trap in table.traps.values():
            if trap.on or trap.ledge:
                continue
            if not bold or (trap.pit and not trap.leads_to):
                barred += trap.tiles
            elif trap.pit:
                self._drops = self._drops.union(trap.tiles)
        self._ripples = [table.delve.ripples.first(start, frozenset(barred), self._drops)]
        self._closed, self._closed_layers = set(barred), 0
        """It is brought up to date only when a layer has to be worked out."""

    def layers(self) -> Iterator[Tiles]:
        """The tiles no steps away, then one step, and so on."""
        # The list grows under the loop.
        for ripple in self._ripples:
            yield ripple.tiles
            if ripple is self._ripples[-1]:
                self._grow(ripple)

    def path(self, tiles: Collection[Tile]) -> list[Tile] | None:
        """To the nearest of these. Empty if it starts on one, and `None` if there is no way."""
        if (depth := self._depth_of(tiles)) <= 0:
            return None if depth else []
        last = self._ripples[depth]
        tile = min(last.tiles.intersection(tiles))
        if tile not in last.paths:
            last.paths[tile] = self._table.delve.ripples.path(self._ripples[: depth + 1], tile)
        return list(last.paths[tile])

    def _depth_of(self, tiles: Collection[Tile]) -> int:
        ripples = self._ripples
        for depth, ripple in enumerate(ripples if tiles else ()):
            if not ripple.tiles.isdisjoint(tiles):
                return depth
            if ripple is ripples[-1]:
                self._grow(ripple)
        return -1

    def _grow(self, last: Ripple) -> None:
        table = self._table
        unseen = NO_TILES if last.tiles <= table.seen else last.tiles - table.seen
        ways: Ways = ()
        for gate, step in last.doors:
            passable = table.gates[gate.index] <= SHUT and (
                self._bold or gate.id not in table.traps
            )
            if passable and step[0][0] not in unseen and step[0][0] not in self._drops:
                ways += step
        for tile in last.shafts:
            if tile not in unseen and (landing := self._landing(tile)):
                ways += ((tile, landing),)
        ripple = last.onward.get((unseen, ways))
        if ripple is None:
            for earlier in self._ripples[self._closed_layers :]:
                self._closed |= earlier.tiles
            self._closed_layers = len(self._ripples)
            front = last.tiles - unseen - self._drops if unseen or self._drops else last.tiles
            ripple = self._table.delve.ripples.after(front, ways, self._closed)
            last.onward[unseen, ways] = ripple
        if ripple.tiles:
            self._ripples.append(ripple)

    def _landing(self, tile: Tile) -> Tile:
        """Where the pit or the stairs on a tile would take the party, if it can go that way."""
        table, board = self._table, self._table.board
        if tile in self._drops:
            return board.trap_at[tile].leads_to
        stairs = board.stairway_at.get(tile)
        if not (stairs and stairs.leads_to and stairs.id in table.stairways):
            return NOWHERE
        guarded = stairs.leads_to in table.occupant and table.occupant[stairs.leads_to].side
        return stairs.leads_to if not guarded or free_near(table, stairs.leads_to) else NOWHERE


class Routes:
    """The way to anywhere from one tile: clear of known traps if it can be, else through them."""

    def __init__(self, table: AnyTable, start: Tile, shunned: Collection[Tile] = ()) -> None:
        self.safe = Survey(table, start, False, shunned)
        self._table, self._start, self._shunned = table, start, shunned
        self._bold: Survey | None = None

    @property
    def bold(self) -> Survey:
        if self._bold is None:
            table = self._table
            self._bold = (
                Survey(table, self._start, True, self._shunned) if table.traps else self.safe
            )
        return self._bold

    def path(self, tiles: Collection[Tile]) -> list[Tile] | None:
        path = self.safe.path(tiles)
        return self.bold.path(tiles) if path is None else path
