"""Finding the floor of a map that is drawn with walls and spaces, and no full stops."""

from collections.abc import Mapping, Set

from designer.formats.importers.rooms import clumps
from designer.model.grid import Square, beside

DOORS = frozenset("+*?")


def spaces_inside(walls: Set[Square], marks: Mapping[Square, str]) -> set[Square]:
    """The spaces that walls enclose. `marks` is all else that was drawn.

    ### ####  ####
    # a    #b #  #     a is inside, though its wall has a gap for a doorway.
    #      ####  #     b is only a bay in the outer wall.
    ##############
    """
    drawn = walls | marks.keys()
    # A door or the entrance may be part of the outer wall.
    outline = walls | {at for at in marks if not walls.isdisjoint(beside(at))}
    across = _between(outline) - drawn
    down = {(x, y) for y, x in _between({(y, x) for x, y in outline})} - drawn
    sheltered, surrounded = across | down, across & down
    inside: set[Square] = set()
    with_gaps = []
    for clump in clumps(sheltered):
        rim = {near for square in clump for near in beside(square)} - clump
        if rim <= drawn:
            inside |= clump
        else:
            with_gaps.append((clump, rim))
    indoors = {
        at
        for at, mark in marks.items()
        if mark not in DOORS and (mark not in "@<>" or inside.isdisjoint(beside(at)))
    }
    for clump, rim in with_gaps:
        if not rim.isdisjoint(indoors) or len(clump & surrounded) > len(rim - drawn):
            inside |= clump
    return inside


def _between(walls: Set[Square]) -> set[Square]:
    """Every square from each row's first wall to its last."""
    ends: dict[int, tuple[int, int]] = {}
    for x, y in walls:
        first, last = ends.get(y, (x, x))
        ends[y] = min(first, x), max(last, x)
    return {(x, y) for y, (first, last) in ends.items() for x in range(first, last)}
