"""The numbers that D8 Dungeoneering keeps for each kind of thing."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, field_validator

from designer.model.base import Frozen, Name, shown
from designer.rulebook.rulebook import stat

Modifier = Annotated[int, Field(ge=-20, le=20, json_schema_extra=shown(editor="bonus"))]
Grip = Literal["one-handed", "two-handed", "thrown", "bow", "unarmed"]
Magic = Literal["bolt", "mend", "ward"]
StatName = Literal[
    "thews", "guile", "wizardry", "grit", "charm", "lore", "senses", "nerve", "another"
]

USUAL_FIVE = ("Grit", "Charm", "Lore", "Senses", "Nerve")
"""Ours, for a group that has not named its own (D8-R21)."""
MOST_ARMOUR, MOST_LEVEL, MOST_LUCK, MOST_SPELLS, MOST_DEEDS = 4, 30, 999, 30, 99
_LONGEST_STAT = 20


class Weapon(Frozen):
    name: Name = stat("", "Name")
    grip: Grip = stat(
        "one-handed",
        "Kind",
        "One-handed and thrown: +1 to hit. Two-handed and bow: the better of two "
        "damage rolls. Unarmed: armour soaks up damage",
    )
    bonus: Modifier = stat(0, "To hit", "For a magic or a poor weapon")

    @property
    def title(self) -> str:
        plain = {"unarmed": "Fists", "bow": "Bow"}.get(self.grip, "Weapon")
        return self.name.strip() or plain

    @property
    def two_handed(self) -> bool:
        return self.grip in ("two-handed", "bow")

    @property
    def is_missile(self) -> bool:
        return self.grip in ("thrown", "bow")


FISTS = Weapon(grip="unarmed")


class Spell(Frozen):
    kind: Magic = stat(
        "bolt", "Spell", "Ours, as the rulebook lists none. Bolt harms, Mend heals and Ward shields"
    )
    level: int = stat(1, "Level", "Higher is stronger, and harder to cast", 1, 8)

    @property
    def title(self) -> str:
        return f"{self.kind.title()} {self.level}"


class FigureStats(Frozen):
    level: int = stat(2, "Level", "Points to spend each round", 1, MOST_LEVEL)
    luck: int = stat(3, "Luck", "Blows wear it down to below 0", 1, MOST_LUCK)
    thews: Modifier = stat(0, "Thews", "Added to strike and to throw")
    guile: Modifier = stat(0, "Guile", "Added to shoot")
    wizardry: Modifier = stat(0, "Wizardry", "Added to cast a spell")


class Armed(Frozen):
    armour: int = stat(0, "Armour", "Taken off attackers’ rolls", 0, MOST_ARMOUR)
    shield: bool = stat(False, "Shield", "+1 armour, unless both hands are on a weapon")
    weapon: Weapon = stat(FISTS, "Weapon in hand")
    spare: Weapon | None = stat(None, "Spare weapon")
    spells: tuple[Spell, ...] = Field(
        default=(),
        max_length=MOST_SPELLS,
        title="Spells",
        description="Each is memorised when a delve begins, and forgotten when it is cast",
    )


class MonsterStats(Armed, FigureStats):
    purse: bool = stat(True, "Has gold", "Beasts usually have none")


class _Career(FigureStats):
    """A class apart only so that the sheet lists these before the gear."""

    five: Mapping[str, Modifier] = stat(
        dict.fromkeys(USUAL_FIVE, 0),
        "The group’s five stats",
        "Type over a name, and it changes for the whole party",
        fixed=True,
    )
    luck_lost: int = stat(0, "Luck lost", "Not yet recovered", 0, MOST_LUCK)
    deeds: int = stat(0, "Deeds done", "Since the last new level", 0, MOST_DEEDS)
    deeds_needed: int = stat(4, "Deeds due", "Deeds of Renown for the next level", 1, 8)
    seasoned: bool = stat(False, "Has delved", "Only a new hero may trade Luck for spells")

    @field_validator("five")
    @classmethod
    def _five_names(cls, five: Mapping[str, int]) -> Mapping[str, int]:
        if len(five) != len(USUAL_FIVE):
            raise ValueError("must be five. To change one, type over its name")
        if not all(0 < len(name.strip()) <= _LONGEST_STAT for name in five):
            raise ValueError(f"must have a name of 1 to {_LONGEST_STAT} letters")
        names = [name.strip().casefold() for name in (*five, "Thews", "Guile", "Wizardry")]
        if len(set(names)) < len(names):
            raise ValueError("cannot share a name with another stat")
        return five


class HeroStats(Armed, _Career):
    pass


class CheckStats(Frozen):
    adds: StatName = stat(
        "senses",
        "Adds",
        "If the group has renamed Grit, Charm, Lore, Senses or Nerve, the stat in "
        "that place is used",
    )
    name: Name = stat(
        "",
        "Called",
        "One of the group’s own stats. A hero who lacks it adds nothing",
        when="is_another",
    )
    modifier: Modifier = stat(0, "Difficulty", "Added to 2d8, which needs 10. Minus is harder")

    @property
    def is_another(self) -> bool:
        return self.adds == "another"

    @property
    def stat(self) -> str:
        return (self.name.strip() or "No stat") if self.is_another else self.adds.title()


class TrapStats(Frozen):
    dice: int = stat(1, "Damage d8s", "Luck that it takes", 1, 8)
    dodge: Modifier = stat(0, "To dodge", "Added to a Guile check")
    find: Modifier = stat(0, "To find", "Added to a Senses check")
    disarm: Modifier = stat(0, "To disarm", "Added to a Guile check")


class DoorStats(Frozen):
    force: Modifier = stat(0, "To force", "Added to a Thews check")


class LockStats(Frozen):
    pick: Modifier = stat(0, "To pick", "Added to a Guile check")


class ItemStats(Frozen):
    cost: int | None = stat(None, "Cost", "Empty if it is not for sale", 0, 1_000_000)
    armour: int = stat(0, "Armour", "It fills as many slots", 0, MOST_ARMOUR)
    shield: bool = stat(False, "Shield")
    mends: int = stat(
        0,
        "Mends",
        "A magic draught gives back d8 Luck and this many more. 0 for anything else",
        0,
        99,
    )
    weapon: Weapon | None = stat(None, "Weapon")
    spells: tuple[Spell, ...] = Field(
        default=(), max_length=MOST_SPELLS, title="Spells", description="These make it a libram"
    )

    @property
    def slots(self) -> int:
        return max(self.armour + self.shield, 1)
