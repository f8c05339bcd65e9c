"""The ground that a sketch's legend can name, such as “~ lava” or “= bridge”."""

import re
from collections import Counter
from collections.abc import Mapping, Set

from designer.formats.importers.rooms import clumps
from designer.formats.importers.sketch.legend import plain_words
from designer.model.grid import Square, beside
from designer.model.terrain import CROSSABLE, Terrain

_MEANINGS = {
    Terrain.DEEP_WATER: r"deep (water|pool|river|lake)",
    Terrain.LAVA: r"(\w+ )?(lava|magma)( \w+)?",
    Terrain.CHASM: r"(\w+ )?(chasm|abys|crevasse)|bottomless pit",
    Terrain.BRIDGE: r"(\w+ )?bridge",
    Terrain.STEPPING_STONES: r"stepping stone",
    Terrain.DAIS: r"(\w+ )?dai",
    Terrain.LEDGE: r"(\w+ )?ledge",
    Terrain.STEPS: r"step",
    Terrain.GRASS: r"(\w+ )?gras|meadow|lawn",
}
"""Each has lost a last “s”, as `plain_words` have."""
_UNDERFOOT = (Terrain.FLOOR, Terrain.DAIS, Terrain.LEDGE, Terrain.GRASS)


def ground_for(meaning: str) -> Terrain | None:
    for words in plain_words(meaning):
        for terrain, known in _MEANINGS.items():
            if re.fullmatch(known, words):
                return terrain
    return None


def laid(drawn: Mapping[Square, Terrain], covered: Set[Square]) -> dict[Square, Terrain]:
    """A bridge spans what lies beside it, and the `covered` squares are like those round them."""
    terrain = {**drawn, **dict.fromkeys(covered, Terrain.FLOOR)}

    def commonest(clump: Set[Square], among: tuple[Terrain, ...]) -> Terrain:
        near = Counter(drawn.get(s) for square in clump for s in beside(square))
        return max(among, key=near.__getitem__)

    for clump in clumps({square for square, kind in drawn.items() if kind.crossing}):
        under = commonest(clump, CROSSABLE)
        terrain.update({square: drawn[square].over(under) for square in clump})
    for clump in clumps(covered):
        terrain.update(dict.fromkeys(clump, commonest(clump, _UNDERFOOT)))
    return terrain
