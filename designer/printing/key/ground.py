"""What the key says of a room's terrain."""

from collections.abc import Set

from designer.model.terrain import Terrain
from designer.text import listed

_WORDS = {
    Terrain.DEEP_WATER: "deep water (too deep to wade)",
    Terrain.LAVA: "lava (it lights two squares around)",
    Terrain.CHASM: "a chasm",
    Terrain.BRIDGE: "a bridge",
    Terrain.STEPPING_STONES: "stepping stones",
    Terrain.DAIS: "a dais",
    Terrain.LEDGE: "a ledge (too high to step on or off)",
    Terrain.STEPS: "steps",
}


def ground_words(terrain: Set[Terrain]) -> str:
    """Nothing, for floor and shallow water under a roof."""
    kinds = {each.under for each in terrain} | {each.crossing for each in terrain}
    parts = [listed(words for kind, words in _WORDS.items() if kind in kinds)]
    if roofless := [each for each in terrain if each.open_sky]:
        parts.append(
            "open to the sky" if len(roofless) == len(terrain) else "partly open to the sky"
        )
    return f"{'; '.join(filter(None, parts))}." if any(parts) else ""
