"""The levels and boxes of the wound track (FU-R2), and the conditions that harm can leave."""

from typing import get_args

from designer.rulesets.fudge.book.stats import Wound

SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH, DEAD = range(1, 7)
WOUND_LEVELS: dict[str, int] = {name: level for level, name in enumerate(get_args(Wound), SCRATCH)}
WOUND_NAMES = ("Unhurt", "Scratched", "Hurt", "Very Hurt", "Incapacitated", "Near Death", "Dead")
WOUND_TRACK = (SCRATCH, SCRATCH, SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH, DEAD)
HERO_BOXES = len(WOUND_TRACK)
MONSTER_BOXES = WOUND_TRACK.index(INCAPACITATED) + 1
"""A monster is beaten once it is Incapacitated (FU-R16)."""

AFRAID, PARALYSED, POISONED, DYING = "afraid", "paralysed", "poisoned", "dying"
"""Conditions. They run out as spells do, so they are kept among a figure's `effects`."""


def wound_level(damage: int) -> int:
    """The wound that so much damage deals. 0 for none."""
    return max(0, min((damage + 1) // 2, NEAR_DEATH))
