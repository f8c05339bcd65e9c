"""A level's cut squares, as a file lists them."""

from collections import defaultdict

from pydantic import Field

from designer.model.base import Coordinate, Frozen
from designer.model.cuts import CheckedCut, Cut
from designer.model.grid import Square
from designer.model.level import Level


class CutSquares(Frozen):
    """All the squares of a level that are cut alike."""

    parts: CheckedCut
    at: list[tuple[Coordinate, Coordinate]] = Field(fail_fast=True)


def cut_list(level: Level) -> list[dict[str, object]]:
    alike: defaultdict[Cut, list[Square]] = defaultdict(list)
    for square, cut in sorted(pair for c in level.chunks.values() for pair in c.cuts.items()):
        alike[cut].append(square)
    return [{"parts": cut, "at": squares} for cut, squares in alike.items()]
