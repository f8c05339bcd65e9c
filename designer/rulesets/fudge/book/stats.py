"""What Fudge Dungeon Crawl keeps for each kind of thing."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, field_validator

from designer.model.base import Frozen, Name
from designer.rulebook.rulebook import stat
from designer.rulesets.fudge.book import lists
from designer.rulesets.fudge.book.odds import Rank

Factor = Annotated[int, Field(ge=-9, le=20)]
Minuses = Annotated[int, Field(ge=0, le=4)]
Wound = Literal["scratch", "hurt", "very-hurt", "incapacitated", "near-death"]
Venom = Literal["none", "paralysing", "deadly"]
Ability = Literal[
    "infravision", "evil", "undead", "drops", "slime", "dies-hard", "shoots", "chilling",
    "frightening", "mindless",
]  # fmt: skip


class Attributes(Frozen):
    strength: Rank = stat("fair", "Strength", "Adds to the damage of a blow")
    intelligence: Rank = stat("fair", "Intelligence", "Resists Charm")
    wisdom: Rank = stat("fair", "Wisdom", "Notices things")
    dexterity: Rank = stat("fair", "Dexterity", "Rolled to defend")
    constitution: Rank = stat("fair", "Constitution", "Comes off damage, and resists poison")
    charisma: Rank = stat("fair", "Charisma", "Wins people over")


class HeroStats(Attributes):
    """The attributes already include what the race adds and takes away."""

    race: lists.Race = stat("human", "Race")
    classes: tuple[lists.HeroClass, ...] = stat(("fighter",), "Classes")
    skills: Mapping[lists.WeaponKind, Rank] = Field(
        default_factory=dict, title="Weapon skills", description="Any other weapon is untrained"
    )
    pick_pockets: Rank = stat("fair", "Pick Pockets", "Robs a foe who is unaware", when="is_thief")
    open_locks: Rank = stat("fair", "Open Locks", "On doors and chests", when="is_thief")
    find_traps: Rank = stat("fair", "Find/Remove Traps", "One skill does both", when="is_thief")
    move_silently: Rank = stat("fair", "Move Silently", "Stays hidden on the move", when="is_thief")
    hide_in_shadows: Rank = stat("fair", "Hide in Shadows", "Slips out of sight", when="is_thief")
    book: tuple[lists.Spell, ...] = stat(
        (), "Spell book", "Four spells, to begin with", when="is_magic_user"
    )
    memorised: lists.Spell | None = stat(
        None, "Memorised", "With none, a spell from the book for a fight", when="is_magic_user"
    )
    prayer: lists.Prayer = stat(
        "healing-hands", "Prays for", "The usual spell of the day", when="is_cleric"
    )
    weapons: tuple[lists.WeaponKind, ...] = stat((), "Weapons carried")
    armour: lists.Armour = stat("none", "Armour")
    shield: bool = stat(False, "Shield")
    gear: tuple[lists.Gear, ...] = stat((), "Gear")
    wound: Literal["none", "hurt", "very-hurt"] = stat(
        "none", "Old wound", "It mends by one level a week"
    )
    experience: int = stat(0, "Experience", "Points not yet spent on training", 0, 10**6, ours=True)
    trained: tuple[Name, ...] = ()
    """An entry for each level that experience has bought, to tell it from a free one."""

    @field_validator("classes")
    @classmethod
    def _has_a_class(cls, classes: tuple[lists.HeroClass, ...]) -> tuple[lists.HeroClass, ...]:
        if not classes:
            raise ValueError("a hero needs at least one class")
        return tuple(dict.fromkeys(classes))

    @property
    def is_thief(self) -> bool:
        return "thief" in self.classes

    @property
    def is_magic_user(self) -> bool:
        return "magic-user" in self.classes

    @property
    def is_cleric(self) -> bool:
        return "cleric" in self.classes


class MonsterStats(Attributes):
    skill: Rank = stat("fair", "Attack skill", "Rolled against the target’s Dexterity")
    weapon: Name = stat("", "Weapon")
    odf: Factor = stat(0, "ODF", "What its weapon adds to damage", editor="bonus")
    ddf: Factor = stat(0, "DDF", "What its armour or hide takes off", editor="bonus")
    speed: Literal["ordinary", "slow", "still"] = stat("ordinary", "Speed")
    venom: Venom = stat("none", "Venom")
    abilities: tuple[Ability, ...] = stat((), "Abilities")
    spells: tuple[lists.MonsterSpell, ...] = stat((), "Spells", "It can cast each of them once")


class TrapStats(Frozen):
    wound: Wound | None = stat(None, "Sure wound", "Dealt with no roll. With none, it attacks")
    skill: Rank = stat(
        "fair", "Attack skill", "Rolled against the victim’s Dexterity", when="attacks"
    )
    odf: Factor = stat(3, "ODF", "What it adds to damage", editor="bonus", when="attacks")
    venom: Venom = stat("none", "Venom")
    cold: bool = stat(False, "Cold", "Holy Warmth stops it")
    magical: bool = stat(False, "Magical", "It can be sensed or resisted")
    difficulty: Rank = stat("good", "Find and remove", "What a Thief must roll")
    climb: Rank = stat("good", "Climb out", "The Dexterity roll to get out of a pit with no rope")

    @property
    def attacks(self) -> bool:
        return self.wound is None


class DoorStats(Frozen):
    force: Rank = stat("great", "Break down", "The Strength roll that it takes")


class LockStats(Frozen):
    pick: Rank = stat("good", "Pick", "The Open Locks roll that it takes")
    magical: bool = stat(False, "Wizard’s Lock", "Only its key or Wizard’s Key opens it")


class CheckStats(Frozen):
    trait: Literal[lists.Attribute, "luck"] = stat(
        "wisdom", "Roll", "Luck is four Fudge dice, with nothing added"
    )
    needs: Rank = stat("good", "Needs", "This or better passes")


class ItemStats(Frozen):
    weapon: lists.WeaponKind | None = stat(None, "Is a weapon")
    attack_minuses: Minuses = stat(0, "Attack minuses", "How many it ignores", when="weapon")
    thirsty: bool = stat(
        False, "Thirsty", "Each Near Death blow ignores one more minus, until dawn", when="weapon"
    )
    armour: lists.Armour = stat("none", "Is armour")
    shield: bool = stat(False, "Is a shield")
    gear: lists.Gear | None = stat(None, "Is gear")
    spoiled: bool = stat(False, "Spoiled", "It is of no use until it is purified", when="gear")
    defence_minuses: Minuses = stat(0, "Defence minuses", "How many it ignores")
    ddf: Factor = stat(0, "Extra DDF", editor="bonus")
    strength: Factor = stat(0, "Extra Strength", editor="bonus")
    dexterity: Factor = stat(0, "Extra Dexterity", editor="bonus")
    strength_minuses: Minuses = stat(0, "Strength minuses", "How many it ignores")
    dexterity_minuses: Minuses = stat(0, "Dexterity minuses", "How many it ignores")
    scroll: lists.Spell | None = stat(None, "Scroll of")
    at_will: lists.Spell | None = stat(None, "Casts at will")
    worth: int = stat(0, "Worth", "In gold, if sold", 0, 1_000_000)

    @property
    def minuses(self) -> int:
        """How many it ignores, on all rolls together."""
        in_combat = self.attack_minuses + self.defence_minuses
        return in_combat + self.strength_minuses + self.dexterity_minuses

    @property
    def magical(self) -> bool:
        bonuses = self.ddf or self.strength or self.dexterity
        return bool(self.minuses or bonuses or self.thirsty or self.scroll or self.at_will)
