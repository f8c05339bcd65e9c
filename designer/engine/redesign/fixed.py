"""What a change to the design must leave alone: all that is seen, or has a part in play."""

from designer.engine.board.grid import Tile, level_of, tile_at
from designer.engine.core.state import Table
from designer.engine.redesign.apply import is_unmet
from designer.engine.redesign.edits import Edit
from designer.model.grid import beside, edges_of
from designer.model.terrain import Wall
from designer.model.things import Door


class Fixed:
    def __init__(self, table: Table) -> None:
        self._table = table
        known, story, board = table.known, table.story, table.board
        figures = [figure for figure in table.figures.values() if not is_unmet(table, figure)]
        self.levels = set(map(level_of, known.visited))
        self.handouts = set(story.handouts)
        self.entries = {table.spawn(figure.id).entry.id for figure in figures}
        for figure in figures:
            self.entries.update(table.delve.rules.treasure.belongings(table, figure))

        self._things = known.noticed.difference(table.figures).union(
            *(known.traps, known.entered, table.disarmed, table.looted, table.burnt),
            *(table.concealed, dict(table.moved), dict(table.triggered)),
            *(story.spent, story.times, story.unlocked, (event for _, event in story.timers)),
        )
        involved = {figure.id for figure in figures}
        self._things |= involved
        self._things.update(t for t, crowd in board.crowds.items() if involved.intersection(crowd))
        first = table.delve.original.board.first_states
        moved = (d for d in board.door_edges if table.door_states[d.index] != first[d.index])
        self._things.update(door.id for door in moved)

        self._tiles = known.seen.union(table.bridged, dict(story.ground), self._on_handouts())
        self._tiles.update(*(figure.tiles for figure in figures))
        self._tiles.update(*(loot.tiles for loot in known.loot.values()))
        self._tiles.update(tile for _, tile in table.moved)
        self._landings = {stairs.leads_to for stairs in known.stairways.values()}
        self._landings |= {trap.leads_to for trap in known.traps.values()}

    def forbids(self, edit: Edit) -> bool:
        if not self._tiles.isdisjoint(edit.tiles):
            return True
        if edit.level is None:
            return bool(edit.old and edit.old[1].id in self._things)
        return not self._landings.isdisjoint(edit.tiles) or self._shows(edit, edit.level)

    def _shows(self, edit: Edit, index: int) -> bool:
        """Whether it changes rock or floor that faces a square which the party has seen."""
        table = self._table
        for square in edit.terrain:
            for near, edge in zip(beside(square), edges_of(square), strict=True):
                if tile_at(index, near) in table.known.seen:
                    level = table.board.dungeon.levels[index]
                    barrier = level.barrier(edge)
                    screened = barrier is Wall.THIN or isinstance(barrier, Door)
                    if not (screened and edit.terrain[square] and level.is_floor(square)):
                        return True
        return False

    def _on_handouts(self) -> set[Tile]:
        """The squares on the pieces of map that the party holds."""
        dungeon, tiles = self._table.delve.dungeon, set[Tile]()
        for handout in filter(None, map(dungeon.handout, self.handouts)):
            if handout.place and handout.box and dungeon.has_level(handout.place.level):
                index = dungeon.level_number(handout.place.level) - 1
                tiles.update(tile_at(index, square) for square in handout.box.squares())
        return tiles
