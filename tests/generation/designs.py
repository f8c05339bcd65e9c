"""Rooms of every shape, ground and arrangement, and dungeons built from them."""

from random import Random

from designer.generation.building.builder import build
from designer.generation.building.designs import Furniture, RoomDesign
from designer.generation.outline import outline


def design(size, shapes, ground, furniture):
    pieces = [each.split(" ", 2) for each in furniture.split(", ")]
    entries = [Furniture(prop=prop, at=at, count=(n, n)) for n, prop, at in pieces]
    return RoomDesign(size=size, shapes=shapes.split(), ground=ground, furniture=entries)


USUAL = [
    design(
        "medium",
        "square ell",
        "plain",
        "1 table centre, 4 chair around, 1 weapon-rack walls, 2 barrel corners",
    ),
    design("large", "long square", "plain", "2 table centre, 8 chair around, 1 fireplace far wall"),
    design("large", "apse cross", "dais", "1 altar far wall, 2 candles beside, 4 bench rows"),
    design("small", "square", "plain", "3 crate corners, 2 sacks walls"),
    design("medium", "square long", "plain", "4 bed walls, 1 rug centre"),
    design("medium", "round octagon", "pool", "4 statue corners"),
    design("medium", "round octagon", "plain", "1 desk centre, 1 chair around, 3 bookcase walls"),
    design("large", "cave square", "chasm", "3 bones scattered, 2 boulder scattered"),
    design("medium", "cave", "stream", "4 mushrooms scattered"),
    design("large", "octagon square", "lava", "1 anvil far wall, 2 brazier beside"),
    design(
        "large",
        "square octagon",
        "garden",
        "1 fountain centre, 4 bush corners, 3 flowers scattered",
    ),
    design("medium", "long cross", "plain", "6 statue columns"),
    design("large", "square apse", "ledge", "1 lectern far wall, 4 bookcase walls"),
    design("small", "round octagon apse", "plain", "1 well centre"),
    design("medium", "square ell", "flooded", "4 cask walls"),
    design("large", "square long", "plain", "6 coffin rows, 2 webs corners"),
]
GREAT = [
    design(
        "great",
        "apse long cross square",
        "dais",
        "1 throne far wall, 2 brazier beside, 6 pillar columns, 1 rug centre",
    ),
    design("great", "round octagon", "plain", "1 magic-circle centre, 4 brazier corners"),
    design(
        "great", "cave square", "lava", "1 nest far wall, 4 coins beside, 4 stalagmites scattered"
    ),
]


def built(seed, rooms=12, levels=1, caves=False, rules="dungeoneer"):
    random = Random(seed)
    plan = outline(rooms, levels, random, feats=2)
    designs = [random.choice(GREAT if room.beat == "finale" else USUAL) for room in plan.rooms]
    seeds = [f"{seed}/{n}" for n in range(rooms)]
    return plan, build(plan, designs, seeds, str(seed), rules, caves)
