"""The numbers that Quantum Dungeons keeps for each kind of thing."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from designer.model.base import Frozen, Name
from designer.model.errors import Refusal
from designer.rulebook.rulebook import stat
from designer.rulesets.quantum.book.lists import RETIRES_AT, Ability, Kin, Skill, SpellId, Talent
from designer.rulesets.quantum.book.monster_tables.conversion import UNARMOURED, Numbers, convert
from designer.rulesets.quantum.book.odds import damage_dice

Damage = Annotated[Name, AfterValidator(lambda text: str(damage_dice(text)))]
ItemKind = Literal["gear", "weapon", "armor", "shield", "potion", "torches", "provisions"]
Band = Literal["close", "near", "far"]
LEAST_SKILL, MOST_SKILL, MOST_STAMINA, MOST_XP = -3, 50, 999, 1_000_000_000
_DAMAGE = "1d6A keeps the higher of two dice, and 1d6D the lower. Big blows are 2d6 or more"
_COMBAT = "To hit, to parry and to go first. Each point is a Parry Die"
_CLASSIC = "Type in Hit Dice and armor class from an old-school book. The rest follows"
_DEFENSE = "The throw that hits it: 7 with no armor, 10 in plate"
_REACH = "A Near weapon can also be thrown. A Far one only shoots"
_Choice = TypeVar("_Choice")
Several = Annotated[tuple[_Choice, ...], Field(max_length=30)]


def _skill(title: str, about: str, **hints: str) -> Any:
    return stat(0, title, about, LEAST_SKILL, MOST_SKILL, **hints)


def _target(title: str, about: str) -> Any:
    return stat(8, title, about, 2, 30)


class HeroStats(Frozen):
    kin: Kin = stat("human", "Kin", "Only humans start with a Talent")
    level: int = stat(1, "Level", "", 1, RETIRES_AT)
    xp: int = stat(0, "XP", "From gold and monsters", 0, MOST_XP)
    stamina: int = stat(
        4, "Stamina", "1d6 + Physical, and 1d6 more at each new level", 1, MOST_STAMINA
    )
    combat: int = _skill("Combat", _COMBAT)
    craft: int = _skill("Craft", "To search, and to disarm traps")
    lore: int = _skill("Lore", "To cast spells")
    physical: int = _skill("Physical", "To fight on, dodge and force doors. Each point is 2 slots")
    social: int = _skill("Social", "To command a friend in battle")
    stealth: int = _skill("Stealth", "To pick locks")
    maimed: int = Field(default=0, ge=0, le=99)
    """The points of Physical that Triage has taken."""
    talents: Several[Talent] = stat((), "Talents", editor="bag")
    own_talents: Mapping[Name, Skill] = Field(
        default_factory=dict,
        max_length=30,
        title="Talents of your own",
        description="Name one, and choose the skill that it gives Advantage in",
    )
    spells: Several[SpellId] = stat((), "Spells", when="circles")
    kit: Annotated[tuple[Name, ...], Field(max_length=60)] = stat(
        (), "Comes with", "Items from the library, by name, with commas between", when="kit"
    )

    @property
    def circles(self) -> int:
        return self.talents.count("sorcerer")


class Classic(Frozen):
    """A monster as an old-school book prints it."""

    hit_dice: Name = stat("1", "Hit Dice", "As in 3, 4+1, 1-1 or 1/2")
    armour_class: int = stat(7, "Armor class", "", -20, 40)
    ascending: bool = stat(False, "Ascending", "A higher armor class is better, from 10 up")
    damage: Name = stat("1d6", "Damage", "As in 1d8, 2d6+1 or 2-8")

    @property
    def numbers(self) -> Numbers:
        return convert(self.hit_dice, self.armour_class, self.damage, ascending=self.ascending)

    @model_validator(mode="after")
    def _converts(self) -> Self:
        try:
            _ = self.numbers
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return self


class MonsterStats(Frozen):
    classic: Classic | None = stat(None, "Classic stats", _CLASSIC)
    stamina: int = stat(4, "Stamina", "", 1, MOST_STAMINA, when="by_hand")
    combat: int = stat(1, "Combat", _COMBAT, LEAST_SKILL, MOST_SKILL, when="by_hand")
    defense: int = stat(UNARMOURED, "Defense", _DEFENSE, 2, 30, when="by_hand")
    damage: Damage = stat("1d6", "Damage", _DAMAGE, when="by_hand")
    hit_dice: int = stat(
        1, "Hit Dice", "What it counts as against Sleep, and for XP", 1, 99, when="by_hand"
    )
    rolled: bool = stat(False, "Roll Stamina", "Each one rolls a d6 for every Hit Die")
    weapon: Name = stat("", "Weapon")
    reach: Band = stat("close", "Reach", "Near is a throw, Far a bowshot")
    abilities: Several[Ability] = stat((), "Abilities")
    spells: Several[SpellId] = stat((), "Spells")
    lore: int = _skill("Lore", "To cast spells", when="spells")
    other_specials: int = stat(0, "Other powers", "They only add to its XP", 0, 20)

    @property
    def by_hand(self) -> bool:
        return self.classic is None

    @property
    def numbers(self) -> Numbers:
        if self.classic:
            return self.classic.numbers
        return Numbers(self.hit_dice, self.stamina, self.combat, self.defense, self.damage)

    @property
    def specials(self) -> int:
        return len({*self.abilities} - {"shield"}) + bool(self.spells) + self.other_specials


class TrapStats(Frozen):
    damage: Damage = stat("1d6", "Damage", _DAMAGE)
    dodge: int = _target("Dodge", "The Physical throw that escapes it")
    find: int = _target("Find", "The Craft throw that finds it in a search")
    disarm: int = _target("Disarm", "The Craft throw that makes it safe")


class DoorStats(Frozen):
    force: int = _target("Force", "The Physical throw that breaks it open")


class LockStats(Frozen):
    pick: int = _target("Pick", "The Stealth throw that opens it")


class CheckStats(Frozen):
    skill: Skill = stat("craft", "Skill", "Added to 2d6")
    target: int = _target("Target", "The total that passes")


class ItemStats(Frozen):
    kind: ItemKind = stat("gear", "Kind")
    slots: int = stat(1, "Slots", "", 0, 20, ours=True)
    cost: int | None = stat(None, "Cost", "Empty if it is not for sale", 0, 1_000_000, ours=True)
    dice: Damage = stat(
        "1d6", "Dice", "The damage that it does, or the Stamina that it gives", when="has_dice"
    )
    reach: Band = stat("close", "Reach", _REACH, when="is_weapon")
    two_handed: bool = stat(False, "Two-handed", when="is_weapon")
    magic: bool = stat(False, "Magic", "It harms what common weapons cannot", when="is_weapon")
    defense: int = stat(UNARMOURED, "Defense", "", 2, 30, when="is_armor")

    @property
    def is_weapon(self) -> bool:
        return self.kind == "weapon"

    @property
    def is_armor(self) -> bool:
        return self.kind == "armor"

    @property
    def has_dice(self) -> bool:
        return self.kind in ("weapon", "potion")
