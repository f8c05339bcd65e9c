"""One furnished room, made from its design and its own seed before it has a place on the map."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from designer.generation.building.arranging import arrange
from designer.generation.building.designs import RoomDesign, Shape
from designer.generation.building.floors import Floor, is_nearly_whole
from designer.generation.building.grounds import BANDS, ground_of
from designer.generation.building.shapes import Squares, box_for, squares_of
from designer.generation.building.turning import Port, stepped
from designer.model.cuts import WHOLE, Cut, offset_of
from designer.model.grid import STEPS, Box, Square, beside
from designer.model.terrain import Terrain
from designer.model.things import Prop

_TRIES = 3


@dataclass(frozen=True)
class Chamber:
    floor: Floor
    """It has three or four ports, which its furniture leaves clear whether or not they are used."""
    props: tuple[Prop, ...]


def new_chamber(design: RoomDesign, seed: str, caves: bool) -> Chamber:
    """If its furniture does not fit the shape that is rolled, another is tried."""
    random = Random(f"{seed}/chamber")
    shapes: list[Shape] = ["cave"] if caves else random.sample(design.shapes, len(design.shapes))
    needed = Counter(each.prop for each in design.furniture for _ in range(each.count[0]))
    tried = []
    for shape in (shapes * 2)[:_TRIES]:
        chamber = _shaped(design, shape, random)
        kinds = Counter(prop.kind for prop in chamber.props)
        if not (missing := needed - kinds):
            return chamber
        tried.append(((len(missing.keys() - kinds.keys()), missing.total()), chamber))
    return min(tried, key=lambda each: each[0])[1]


def _shaped(design: RoomDesign, shape: Shape, random: Random) -> Chamber:
    squares = squares_of(shape, box_for(design, shape, random), random)
    terrain = ground_of(design, squares, shape == "cave", random)
    far_end_is_used = design.ground in ("dais", "ledge") or any(
        each.at == "far wall" or (each.at == "walls" and shape in ("round", "octagon"))
        for each in design.furniture
    )
    steps = [STEPS[way] for way in ("south", "west", "east", "north")][: 4 - far_end_is_used]
    box = Box.around(squares)
    rows = [box.top + box.height // 2] * 4
    if design.ground in BANDS:
        # One side door is over the bridge.
        rows[random.choice((1, 2))] = box.top
    ports = tuple(map(_port, [squares] * 4, [terrain] * 4, steps, rows))
    _make_landings(terrain, ports)
    high = [square for square, kind in terrain.items() if kind.cover is Terrain.LEDGE]
    drops = [
        (square, near)
        for square in high
        for near in beside(square)
        if near in terrain and terrain[near].cover not in (Terrain.LEDGE, Terrain.STEPS)
    ]
    cuts = {square: cut for square, cut in squares.items() if cut}
    floor = Floor(terrain, cuts, ports, frozenset((*drops, *((b, a) for a, b in drops))))
    return Chamber(floor, tuple(arrange(floor, design, random)))


def _port(squares: Squares, terrain: dict[Square, Terrain], step: Square, row: int) -> Port:
    """On the rim of its box, so that no passage grazes it, and as near the middle as may be."""
    box = Box.around(squares)
    rim = [square for square in squares if not box.holds(stepped(square, step))]
    middle = (rim[0][0] + rim[-1][0] + 1) // 2, row

    def awkwardness(square: Square) -> tuple[bool, bool, bool, int]:
        cut, along = squares[square], abs(step[0])
        return (
            bool(cut and not is_nearly_whole(cut)),
            terrain[square].ground is Terrain.CHASM or terrain[square].cover is Terrain.LEDGE,
            terrain[square].ground is Terrain.WATER or square in (rim[0], rim[-1]),
            abs(square[along] - middle[along]),
        )

    return Port(min(rim, key=awkwardness), step)


def _make_landings(terrain: dict[Square, Terrain], ports: tuple[Port, ...]) -> None:
    """Where a chasm or lava leaves no other place for a door, floor runs from it to the bank."""
    for square, step in ports:
        while (kind := terrain[square]).ground is Terrain.CHASM:
            terrain[square] = Terrain.FLOOR.set_like(kind)
            south = stepped(square, STEPS["south"])
            square = south if south in terrain else stepped(square, step, -1)


def squared_off(floor: Floor, square: Square) -> Cut | None:
    """The cut of a square in a curved wall, once a passage leaves by it."""
    slivers = [part for part in floor.cuts.get(square, ()) if offset_of(part) != (0, 0)]
    return tuple(sorted((WHOLE, *slivers))) if slivers else None
