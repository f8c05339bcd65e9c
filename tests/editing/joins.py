"""What must stay the same when rooms are moved and resized, and what corridors must look like."""

from collections import Counter

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.editing.reshaping.ports import passable
from designer.geometry.regions import all_regions, rooms_in
from designer.model.grid import Edge, beside, rim
from designer.model.terrain import Wall
from designer.model.things import Door, Label, Room

PLACING = {"at", "side", "recess", "slant", "width", "size", "facing", "nudge", "ledge", "leads_to"}
PLACING |= {"reversed"}


def connections(level):
    """For each stretch of floor between doors, its rooms and its doors."""
    regions = all_regions(level)
    group = {square: n for n, region in enumerate(regions) for square in region}
    joined = list(range(len(regions)))

    def root(n):
        return n if joined[n] == n else root(joined[n])

    for edge, wall in level.walls():
        if wall is Wall.OPENING and passable(level, edge):
            a, b = (root(group[square]) for square in edge.squares)
            joined[a] = b
    held = {}
    for thing in (*level.all(Room), *level.all(Door)):
        for square in thing.squares if isinstance(thing, Door) else [thing.at]:
            if square in group:
                held.setdefault(root(group[square]), set()).add(thing.id)
    rooms = {room.id for room in level.all(Room)}
    # A door between two rooms that touch leads to the same places once it has a corridor.
    return Counter(frozenset(ids) for ids in held.values() if ids & rooms or len(ids) > 1)


def contents(level):
    """Each thing, but for its place, and the room that it is in."""
    home = {s: rooms_in(level, region) for region in all_regions(level) for s in region}
    return {
        thing.id: (
            {key: value for key, value in thing if key not in PLACING},
            None if isinstance(thing, Door | Label) else [room.id for room in home[thing.at]],
        )
        for thing in level.things()
    }


def passages(level):
    return {s for region in all_regions(level) if not rooms_in(level, region) for s in region}


def stubs(level):
    """How many squares of built passage lead nowhere."""
    ends = (s for s in passages(level) if not level.terrain(s).rough and not level.cut(s))
    return sum(sum(passable(level, Edge.between(s, n)) for n in beside(s)) < 2 for s in ends)


def scrapes(level, squares):
    """The thin walls between these squares and other floor."""
    return [edge for edge in rim(squares) if level.barrier(edge) is Wall.THIN]


def problems(dungeon):
    return Counter((finding.kind, finding.thing) for finding in check(Trial(dungeon)))
