"""The numbers that Dungeoneer! keeps for each kind of thing."""

from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from designer.model.base import Frozen, Name, shown
from designer.rulebook.rulebook import stat

Bonus = Annotated[int, Field(ge=-9, le=99, json_schema_extra=shown(editor="bonus"))]
Difficulty = Annotated[int, Field(ge=0, le=99)]
Price = Annotated[int, Field(ge=0, le=1_000_000)]

HeroAbility = Literal[
    "kick-down-doors", "cast-spells", "open-locks", "disarm-traps", "holy-light",
    "heal-toughness", "spot", "find-secret-doors", "sneak",
]  # fmt: skip
MonsterAbility = Literal[
    "cast-spells", "create-zombies", "dragonbreath", "dragonscale", "poisonous", "regenerate",
    "sneak", "sucker", "teleport", "terrifying", "undead",
]  # fmt: skip
Spell = Literal[
    "blind", "create-zombie", "daze-monster", "dragonscale", "invisibility", "sleep",
    "take-that-you-fiend", "teleport", "terrifying",
]  # fmt: skip
Skill = Literal["kick-down-doors", "cast-spells", "open-locks", "disarm-traps", "find-secret-doors"]
"""The abilities that take a roll, and so can be trained."""
Slot = Literal["pack", "hand", "shield", "weapon", "armour", "ring", "amulet", "goggles", "boots"]
Effect = Literal[
    "heal", "mend-each-turn", "see-through-doors", "revive",
    "torch", "lantern", "lamp-oil", "knapsack", "climb",
]  # fmt: skip

SPELLS: tuple[Spell, ...] = get_args(Spell)
SKILLS: tuple[Skill, ...] = get_args(Skill)
SpellCards = Annotated[tuple[Spell, ...], Field(max_length=len(SPELLS))]


class FigureStats(Frozen):
    attack: Bonus = stat(0, "Attack", "Added to 1D6 to land a blow")
    defence: Bonus = stat(0, "Defence", "Added to 1D6 to stop a blow")
    magic: Bonus = stat(0, "Magic", "Added to 1D6 to cast or resist")
    move: Bonus | None = stat(
        0, "Move", "Extra squares a turn. Empty for one that never walks", editor="bonus"
    )
    toughness: int = stat(1, "Toughness", "Hits to kill", 1, 999)
    weapon: Name = stat("", "Weapon")
    magic_weapon: bool = stat(False, "Magic weapon", "It wounds even through Dragonscale")

    @field_validator("move", mode="before")
    @classmethod
    def _a_dash_is_no_move(cls, move: object) -> object:
        """As the rulebook prints it for the Devil."""
        return None if move in ("-", "–") else move


class HeroStats(FigureStats):
    armour: Name = stat("", "Armour")
    arrows: int = stat(0, "Arrows", "", 0, 999)
    abilities: tuple[HeroAbility, ...] = stat((), "Abilities")
    spells: SpellCards = stat(
        (), "Spell cards", "With none chosen, the tactics pick them", when="casts_spells"
    )
    training: Annotated[tuple[Skill, ...], Field(max_length=200)] = stat(
        (), "Training", "Each adds 1 to the rolls of that skill", editor="bag"
    )

    @property
    def casts_spells(self) -> bool:
        return "cast-spells" in self.abilities


class HenchmanStats(HeroStats):
    cost: Price = stat(50, "Cost", "In gold, paid in advance")
    knapsacks: int = stat(0, "Knapsacks", "How many it can carry for the party", 0, 99)
    beast: bool = stat(
        False,
        "Pack animal",
        "Bought for good. It never fights, and can bear a fallen hero instead of goods",
    )


class MonsterStats(FigureStats):
    natural_weapon: bool = stat(
        False, "Natural weapon", "Claws and bare hands take no Weapon Crystal"
    )
    abilities: tuple[MonsterAbility, ...] = stat((), "Abilities")
    spells: SpellCards = stat(
        (), "Spell cards", "With none chosen, it draws them at random", when="casts_spells"
    )

    @property
    def casts_spells(self) -> bool:
        return "cast-spells" in self.abilities


class TrapStats(Frozen):
    attack: Bonus = stat(2, "Attack", "Added to 1D6 against its victim")
    disarm: Difficulty = stat(4, "Disarm over", "With 1D6 + Attack")
    poisoned: bool = stat(False, "Poisoned")


class DoorStats(Frozen):
    strength: Difficulty = stat(6, "Strength", "A kick must beat this")


class CheckStats(Frozen):
    adds: Literal["magic", "attack", "defence", "move", "luck"] = stat(
        "magic", "Check of", "The bonus added to 1D6. Luck adds none"
    )
    over: Difficulty = stat(5, "Roll over")


class LockStats(Frozen):
    pick: Difficulty = stat(5, "Pick over", "With 1D6 + Attack")


class ItemStats(Frozen):
    slot: Slot = stat(
        "pack", "Worn as", "What is worn or held in the hand takes no room in a knapsack"
    )
    attack: Bonus = stat(0, "Attack")
    defence: Bonus = stat(0, "Defence")
    magic: Bonus = stat(0, "Magic")
    move: Bonus = stat(0, "Move")
    locks: Bonus = stat(0, "Lockpicking", "Added to its owner’s rolls to open locks")
    abilities: tuple[HeroAbility, ...] = stat((), "Grants")
    effect: Effect | None = stat(None, "Effect")
    span: int = stat(
        1,
        "Spans",
        "How many squares of pit or chasm it gets the party across",
        1,
        20,
        when="climbs",
    )
    cost: Price | None = stat(None, "Cost", "In gold. Empty if the inn does not sell it")

    @property
    def climbs(self) -> bool:
        return self.effect == "climb"
