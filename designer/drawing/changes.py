"""Where two snapshots of a level would be drawn differently."""

from collections.abc import Iterator

from designer.drawing.things import inked_box
from designer.geometry.outlines import REACH
from designer.geometry.streams import STREAM_REACH, mouths
from designer.model.chunk import EMPTY, square_of, unshared
from designer.model.cuts import squares_under
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.terrain import Terrain
from designer.model.things import Door, Thing


def changed_boxes(before: Level, after: Level) -> Iterator[Box]:
    """At most one box a chunk."""
    for key in unshared(before.chunks, after.chunks):
        old, new = before.chunks.get(key, EMPTY), after.chunks.get(key, EMPTY)
        squares = [edge[:2] for edge, _ in old.walls.items() ^ new.walls.items()]
        if old.cuts is not new.cuts:
            for square, cut in old.cuts.items() ^ new.cuts.items():
                squares += [square, *squares_under(square, cut)]
        if old.terrain != new.terrain:
            pairs = enumerate(zip(old.terrain, new.terrain, strict=True))
            squares += [square_of(key, index) for index, (a, b) in pairs if a != b]
        boxes = [_reach(Box.around(squares), before, after)] if squares else []
        if old.terrain != new.terrain:
            near = Box.around(squares).grown(STREAM_REACH)
            boxes += [m.box.grown(2) for m in {*mouths(before, near)} ^ {*mouths(after, near)}]
        for one, other in ((old.things, new.things), (new.things, old.things)):
            differing = (thing for thing in one.values() if other.get(thing.id) is not thing)
            boxes += [_touched(thing, before, after) for thing in differing]
        if boxes:
            yield Box.over(boxes)


def _reach(box: Box, *levels: Level) -> Box:
    """On plain built floor only the hatching spreads. Caves and shores carry a change further."""
    far = box.grown(REACH)
    plain = all(max(row) <= Terrain.FLOOR for level in levels for row in level.rows(far))
    return box.grown(2) if plain else far


def _touched(thing: Thing, *levels: Level) -> Box:
    """A door pins the cave wall beside it, and so moves the hatching."""
    return _reach(thing.box, *levels) if isinstance(thing, Door) else inked_box(thing)
