"""The differences between two dungeons' maps, in parts that can be taken one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from designer.engine.board.grid import Tile, tile_at
from designer.geometry.known import squares_of
from designer.model.base import Frozen
from designer.model.chunk import EMPTY, square_of, unshared
from designer.model.cuts import Cut
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Edge, Square
from designer.model.level import Level
from designer.model.terrain import Wall
from designer.model.text_edits import differs_in_play
from designer.model.things import Label, Thing

_ID_FIELDS = {"id", "target", "to", "subject", "partner", "goal", "level"}
_ID_FIELDS |= {"handout", "handouts", "secrets"}


@dataclass(eq=False)
class Edit:
    """To one thing, or to one patch of ground."""

    tiles: set[Tile] = field(default_factory=set)
    matters: bool = True
    """False for one to text or pictures only."""

    old: tuple[int, Thing] | None = None
    new: tuple[int, Thing] | None = None
    """Each with the index of its level."""

    level: int | None = None
    terrain: dict[Square, int] = field(default_factory=dict)
    walls: dict[Edge, Wall | None] = field(default_factory=dict)
    cuts: dict[Square, Cut | None] = field(default_factory=dict)


def renumbered(design: Dungeon, played: Dungeon, first: int, more: int) -> Dungeon:
    """With `more` added to every id from `first` up, wherever it is named."""

    def raised(value: Any, is_id: bool = False) -> Any:
        if isinstance(value, tuple) and not isinstance(value, Edge):
            return tuple(raised(item, is_id) for item in value)
        if isinstance(value, Frozen):
            parts = {name: raised(part, name in _ID_FIELDS) for name, part in vars(value).items()}
            return value if parts == vars(value) else value.model_copy(update=parts)
        return value + more if is_id and isinstance(value, int) and value >= first else value

    same = {id(thing) for level in played.levels for thing in level.things()}
    levels = []
    for level in design.levels:
        edited = [thing for thing in level.things() if id(thing) not in same]
        levels.append(level.changed(remove=edited, put=map(raised, edited)))
    whole: Dungeon = raised(design.model_copy(update={"levels": tuple(levels)}))
    return whole


def thing_edits(olds: Sequence[Level], news: Sequence[Level]) -> Iterator[Edit]:
    before, after = (
        {thing.id: (index, thing) for index, level in enumerate(levels) for thing in level.things()}
        for levels in (olds, news)
    )
    for thing_id in sorted(before.keys() | after.keys()):
        old, new = before.get(thing_id), after.get(thing_id)
        if old != new:
            both = [each for each in (old, new) if each]
            tiles = {tile_at(index, at) for index, thing in both for at in squares_of(thing)}
            text = all(isinstance(thing, Label) for _, thing in both) or (
                old and new and old[0] == new[0] and not differs_in_play(old[1], new[1])
            )
            yield Edit(tiles, not text, old, new)


def ground_edits(olds: Sequence[Level], news: Sequence[Level]) -> Iterator[Edit]:
    for index, (old, new) in enumerate(zip(olds, news, strict=True)):
        whole = _differences(old, new)
        squares = {*whole.terrain, *whole.cuts, *(at for e in whole.walls for at in e.squares)}
        for patch in _patches(squares):
            yield Edit(
                {tile_at(index, at) for at in patch},
                level=index,
                terrain={at: whole.terrain[at] for at in sorted(patch & whole.terrain.keys())},
                walls={edge: wall for edge, wall in whole.walls.items() if edge[:2] in patch},
                cuts={at: whole.cuts[at] for at in sorted(patch & whole.cuts.keys())},
            )


def _differences(old: Level, new: Level) -> Edit:
    whole = Edit()
    for key in sorted(unshared(old.chunks, new.chunks)):
        was, now = old.chunks.get(key, EMPTY), new.chunks.get(key, EMPTY)
        for place, (before, after) in enumerate(zip(was.terrain, now.terrain, strict=True)):
            if before != after:
                whole.terrain[square_of(key, place)] = after
        for edge in sorted({*was.walls, *now.walls}):
            if was.walls.get(edge) != now.walls.get(edge):
                whole.walls[edge] = now.walls.get(edge)
        for at in {*was.cuts, *now.cuts}:
            if was.cuts.get(at) != now.cuts.get(at):
                whole.cuts[at] = now.cuts.get(at)
    return whole


def _patches(squares: set[Square]) -> Iterator[set[Square]]:
    """Those that touch, even at a corner."""
    for start in sorted(squares):
        if start in squares:
            squares.remove(start)
            patch = [start]
            for at in patch:
                near = squares.intersection(Box.at(at, (1, 1)).grown(1).squares())
                squares -= near
                patch += near
            yield set(patch)
