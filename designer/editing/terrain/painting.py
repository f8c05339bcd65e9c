"""What a brush makes of the squares that it touches, and which squares a fill covers."""

from collections.abc import Callable, Sequence

from designer.geometry.regions import region_at
from designer.model.errors import Refusal
from designer.model.grid import Square, beside
from designer.model.level import Level
from designer.model.terrain import CROSSABLE, Terrain

LARGEST_HOLLOW = 5_000
"""The most rock that a fill will dig."""
_FLOWING = (Terrain.WATER, Terrain.DEEP_WATER, Terrain.LAVA)


def painted(level: Level, stroke: Sequence[Square], terrain: Terrain) -> dict[Square, Terrain]:
    """Plain floor and what belongs outdoors bring their setting. The rest keep what they find.

    A crossing goes only over water, lava or a chasm. A stream cuts natural banks through rock, and
    one that leaves the grass stays outdoors.
    """
    olds = {square: level.terrain(square) for square in stroke}
    if terrain.crossing:
        return {square: terrain.over(old) for square, old in olds.items() if old.under in CROSSABLE}
    if terrain is Terrain.FLOOR or terrain.open_sky:
        return dict.fromkeys(stroke, terrain)
    around = (level.terrain(near) for square in stroke for near in (square, *beside(square)))
    last, result = next(filter(None, around), Terrain.ROCK), {}
    for square, old in olds.items():
        last = old or last
        if terrain is Terrain.ROUGH_FLOOR:
            result[square] = terrain.roughened(old.rough or old.open_sky or not old)
        elif old.crossing and terrain in CROSSABLE and old.under is not terrain:
            result[square] = old.over(terrain.set_like(old))
        elif old or last.wild:
            result[square] = terrain.set_like(old or last)
        else:
            result[square] = terrain.roughened(terrain.rough or last.rough or terrain in _FLOWING)
    return result


def fill_from(level: Level, start: Square, terrain: Terrain) -> list[Square]:
    """The patch of like terrain round a square, as far as its room goes, or a hollow of rock.

    A river is one patch on both sides of a bridge, and the bridge stays.
    """
    old = level.terrain(start)
    if not (region := region_at(level, start)):
        rock = _flood(start, lambda square: not level.is_floor(square), LARGEST_HOLLOW)
        if len(rock) > LARGEST_HOLLOW:
            raise Refusal(
                "A fill needs an edge. Click on floor, or on rock that has floor all round it "
                f"(up to {LARGEST_HOLLOW:,} squares)."
            )
        return rock
    like = old.under if old.cover in CROSSABLE else old.cover

    def is_like(square: Square) -> bool:
        return square in region and like in (
            level.terrain(square).cover,
            level.terrain(square).under,
        )

    patch = _flood(start, is_like, len(region))
    stays = terrain not in CROSSABLE or terrain is like
    return [s for s in patch if old.crossing or not (stays and level.terrain(s).crossing)]


def _flood(start: Square, is_like: Callable[[Square], bool], most: int) -> list[Square]:
    patch, met = [start], {start}
    for square in patch:
        if len(patch) > most:
            break
        fresh = [near for near in beside(square) if near not in met]
        met.update(fresh)
        patch += filter(is_like, fresh)
    return patch
