"""Faults that show in one thing and the squares round it, whoever the party is."""

from collections.abc import Iterator

from designer.analysis.check.findings import Finding
from designer.engine.board.board import Board
from designer.engine.board.grid import Footprint, footprint, tile_at
from designer.model.terrain import Terrain
from designer.model.things import Door, Monster, Stairs


def placement_faults(board: Board) -> Iterator[Finding]:
    for level_index, level in enumerate(board.dungeon.levels):
        for stairs in level.all(Stairs):
            landing = board.tile_of(stairs.leads_to)
            if stairs.is_link and not (landing and board.can_stand(landing)):
                words = _unlinked(stairs)
                yield Finding.at(
                    tile_at(level_index, stairs.at), "unlinked-stairs", "error", words, stairs.id
                )
        for door in level.all(Door):
            pairs = [[tile_at(level_index, at) for at in edge.squares] for edge in door.edges]
            if not any(all(map(board.can_stand, pair)) for pair in pairs):
                rock = not all(map(level.is_floor, door.squares))
                beyond = "solid rock" if rock else "a square where nobody can stand"
                words = f"This door opens on to {beyond}."
                near = max(pairs[0], key=board.can_stand)
                yield Finding.at(near, "door-to-nowhere", "warning", words, door.id)
        taken: dict[int, Monster] = {}
        for monster in level.all(Monster):
            tiles, name = (
                footprint(tile_at(level_index, monster.at), monster.size),
                board.catalogue.name(monster),
            )
            other = next((taken[tile] for tile in tiles if tile in taken), None)
            taken.update(dict.fromkeys(tiles, monster))
            if not board.fits(tiles):
                words = f"{name} stands {_bad_footing(board, tiles)}."
            elif other:
                words = f"{name} stands on top of {board.catalogue.name(other)}."
            else:
                continue
            yield Finding.at(tiles[0], "misplaced-figure", "error", words, monster.id)


def _unlinked(stairs: Stairs) -> str:
    this, s, it = ("These", "", "them") if stairs.kind.endswith("stairs") else ("This", "s", "it")
    fault = f"end{s} where nobody can stand" if stairs.leads_to else f"lead{s} nowhere"
    return f"{this} {stairs.kind} {fault}. Link {it}, or make {it} scenery or a way out."


def _bad_footing(board: Board, tiles: Footprint) -> str:
    for cover in (board.terrain(tile).cover for tile in tiles):
        if cover in (Terrain.DEEP_WATER, Terrain.LAVA):
            return f"in {cover.noun}"
    if len({board.terrain(tile).cover is Terrain.LEDGE for tile in tiles}) > 1:
        return "half on a ledge"
    return "in a wall, over a chasm or in the furniture"
