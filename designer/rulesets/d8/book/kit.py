"""What somebody's gear adds up to, in a delve or at the inn."""

from collections.abc import Sequence
from typing import NamedTuple

from designer.rulesets.d8.book.stats import Armed, ItemStats, Spell, Weapon

_SLOTS = 10


class Kit(NamedTuple):
    weapons: tuple[Weapon, ...]
    armour: int
    """That of the best suit. Any other only fills slots."""
    shield: bool
    libram: tuple[Spell, ...]
    """The spells that can be memorised."""
    slots: int
    """The slots that the gear fills, before any spell is memorised."""


def kit_of(own: Armed, things: Sequence[ItemStats] = ()) -> Kit:
    """Armour fills its rating in slots (D8-31). A hero's own spells come in one libram."""
    arms = [weapon for weapon in (own.weapon, own.spare) if weapon]
    slots = own.armour + own.shield + bool(own.spells) + sum(w.grip != "unarmed" for w in arms)
    return Kit(
        tuple(dict.fromkeys((*arms, *(thing.weapon for thing in things if thing.weapon)))),
        max([own.armour, *(thing.armour for thing in things)]),
        own.shield or any(thing.shield for thing in things),
        tuple(dict.fromkeys((*own.spells, *(spell for t in things for spell in t.spells)))),
        slots + sum(thing.slots for thing in things),
    )


def capacity(thews: int) -> int:
    """The slots that a figure can fill without being overloaded (D8-33)."""
    return _SLOTS + thews


def armour_of(kit: Kit, held: Weapon) -> int:
    """Armour with this weapon in hand. A shield needs a free hand (D8-32, D8-R16)."""
    return kit.armour + (kit.shield and not held.two_handed)
