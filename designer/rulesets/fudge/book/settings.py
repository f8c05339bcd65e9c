"""The numbers that the rulebook leaves out, all of them ours. A dungeon may change any."""

from typing import Any

from pydantic import Field

from designer.model.base import Frozen, shown
from designer.rulebook.gentle import GENTLE_RULES
from designer.rulebook.rulebook import setting
from designer.rulesets.fudge.book.odds import Rank


def _rank(group: str, title: str, about: str) -> Any:
    hints = {**shown(ours=True), "group": group}
    return Field(title=title, description=about, json_schema_extra=hints)


_GRID, _LIGHT, _ROLLS = "On the grid", "Light", "Rolls"
_TREASURE, _TRAINING = "Treasure", "Training"


class Settings(Frozen):
    pace: int = setting(_GRID, "Pace", "Squares that a figure moves in a round", 2, 12)
    nearby: int = setting(_GRID, "Nearby", "Squares that turning and sensing reach", 1, 30)
    noticing: int = setting(_GRID, "Noticing", "Squares at which dwarves and elves do", 1, 6)

    torch_reach: int = setting(_LIGHT, "Torchlight", "Squares that it reaches", 1, 30)
    torch_minutes: int = setting(_LIGHT, "A torch burns", "Minutes", 1, 1_440)
    torches: int = setting(_LIGHT, "Torches", "How many are in a bundle", 1, 99)
    oil_minutes: int = setting(_LIGHT, "A lantern burns", "Minutes on one flask", 1, 1_440)
    infravision: int = setting(_LIGHT, "Infravision", "Squares that it reaches", 1, 30)
    darkness: int = setting(_LIGHT, "Fighting blind", "Comes off attacks in the dark", 0, 4)

    search: Rank = _rank(_ROLLS, "Searching", "The Wisdom roll that finds a secret")
    stealth: Rank = _rank(_ROLLS, "Stealth", "What a Thief needs to hide, creep or steal")
    courage: Rank = _rank(_ROLLS, "Courage", "The Wisdom roll that withstands a fright")

    chest_gold: int = setting(_TREASURE, "Chest", "Gold, on a Fair roll", 0, 100_000)
    gold_step: int = setting(_TREASURE, "Each level", "Gold more or less", 0, 100_000)
    gem_on: Rank = _rank(_TREASURE, "Gem", "The roll that puts one in a chest")
    magic_on: Rank = _rank(_TREASURE, "Magic item", "The roll that puts one in a chest")

    delve_points: int = setting(_TRAINING, "Coming home", "Experience earned", 0, 99)
    victory_points: int = setting(_TRAINING, "Victory", "More for winning", 0, 99)
    skill_cost: int = setting(
        _TRAINING, "Skill", "Experience to reach Fair. Each level above costs double", 1, 99
    )
    attribute_times: int = setting(_TRAINING, "Attribute", "Times a skill’s cost", 1, 99)
    scroll_cost: int = setting(_TRAINING, "Scroll", "Gold for ink and vellum", 0, 100_000)


PENALTIES_ADD = "wound-penalties-add"
QUICK_SCRATCHES = "scratches-clear-after-fights"
PIERCING_BOLT = "bolt-ignores-armour"
ZOMBIES_WEAR_DOWN = "zombies-wear-down"
SLEEPLESS_UNDEAD = "sleepless-undead"


HOUSE_RULES = {
    **GENTLE_RULES,
    PENALTIES_ADD: "Somebody both Hurt and Very Hurt rolls at −3, and not just the worse −2.",
    QUICK_SCRATCHES: "Scratches clear as soon as a fight is over, and need no night’s rest.",
    PIERCING_BOLT: "Mystic Bolt goes straight through armour and hide.",
    ZOMBIES_WEAR_DOWN: "Small wounds add up on a Zombie, until one spills over into Very Hurt.",
    SLEEPLESS_UNDEAD: "Sleep does nothing to any of the Undead, mindless or not.",
}
FOR_CHILDREN = (QUICK_SCRATCHES,)
