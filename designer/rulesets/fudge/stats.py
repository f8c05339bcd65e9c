"""What Fudge Dungeon Crawl keeps for each kind of thing."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from designer.model.base import Frozen, Name, shown
from designer.rulesets.fudge.equipment import Armour, Gear, Weapon
from designer.rulesets.fudge.folk import Calling, Race
from designer.rulesets.fudge.grimoire import MonsterSpell, Prayer, Spell
from designer.rulesets.fudge.ladder import Rank

Factor = Annotated[int, Field(ge=-9, le=20, json_schema_extra=shown(editor="bonus"))]
Minuses = Annotated[int, Field(ge=0, le=4)]
Wound = Literal["scratch", "hurt", "very-hurt", "incapacitated", "near-death"]
Venom = Literal["none", "paralysing", "deadly"]
Ability = Literal[
    "infravision", "evil", "undead", "drops", "slime", "dies-hard", "shoots", "chilling",
    "frightening",
]  # fmt: skip


def _rank(title: str, about: str, usual: Rank = "fair", when: str = "") -> Any:
    return _only(when, usual, title, about)


def _only(when: str, usual: object, title: str, about: str) -> Any:
    return Field(default=usual, title=title, description=about, json_schema_extra=shown(when=when))


class Attributes(Frozen):
    strength: Rank = _rank("Strength", "Adds to the damage of a blow")
    intelligence: Rank = _rank("Intelligence", "Resists Charm")
    wisdom: Rank = _rank("Wisdom", "Notices things")
    dexterity: Rank = _rank("Dexterity", "Rolled to defend")
    constitution: Rank = _rank("Constitution", "Comes off damage, and resists poison")
    charisma: Rank = _rank("Charisma", "Wins people over")


class HeroStats(Attributes):
    """The attributes already include what the race adds and takes away."""

    race: Race = Field(default="human", title="Race")
    classes: tuple[Calling, ...] = Field(default=("fighter",), title="Classes")
    skills: Mapping[Weapon, Rank] = Field(
        default_factory=dict, title="Weapon skills", description="Any other weapon is untrained"
    )
    pick_pockets: Rank = _rank("Pick Pockets", "Robs a foe who is unaware", when="is_thief")
    open_locks: Rank = _rank("Open Locks", "On doors and chests", when="is_thief")
    find_traps: Rank = _rank("Find/Remove Traps", "One skill does both", when="is_thief")
    move_silently: Rank = _rank("Move Silently", "Stays hidden on the move", when="is_thief")
    hide_in_shadows: Rank = _rank("Hide in Shadows", "Slips out of sight", when="is_thief")
    book: tuple[Spell, ...] = _only("is_magic_user", (), "Spell book", "Four spells, to begin with")
    memorised: Spell | None = _only(
        "is_magic_user", None, "Memorised", "With none, the book’s best for a fight"
    )
    prayer: Prayer = _only("is_cleric", "healing-hands", "Prays for", "The usual spell of the day")
    weapons: tuple[Weapon, ...] = Field(default=(), title="Weapons carried")
    armour: Armour = Field(default="none", title="Armour")
    shield: bool = Field(default=False, title="Shield")
    gear: tuple[Gear, ...] = Field(default=(), title="Gear")
    wound: Literal["none", "hurt", "very-hurt"] = Field(
        default="none", title="Old wound", description="It mends by one level a week"
    )
    experience: int = Field(
        default=0,
        ge=0,
        le=1_000_000,
        title="Experience",
        description="Points not yet spent on training",
        json_schema_extra=shown(ours=True),
    )
    trained: tuple[Name, ...] = ()
    """An entry for each level that experience has bought, to tell it from a free one."""

    @field_validator("classes")
    @classmethod
    def _has_a_class(cls, classes: tuple[Calling, ...]) -> tuple[Calling, ...]:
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
    skill: Rank = _rank("Attack skill", "Rolled against the target’s Dexterity")
    weapon: Name = Field(default="", title="Weapon")
    odf: Factor = Field(default=0, title="ODF", description="What its weapon adds to damage")
    ddf: Factor = Field(default=0, title="DDF", description="What its armour or hide takes off")
    speed: Literal["ordinary", "slow", "still"] = Field(default="ordinary", title="Speed")
    venom: Venom = Field(default="none", title="Venom")
    abilities: tuple[Ability, ...] = Field(default=(), title="Abilities")
    spells: tuple[MonsterSpell, ...] = Field(
        default=(), title="Spells", description="It can cast each of them once"
    )


class TrapStats(Frozen):
    wound: Wound | None = Field(
        default=None, title="Sure wound", description="Dealt with no roll. With none, it attacks"
    )
    skill: Rank = _rank("Attack skill", "Rolled against the victim’s Dexterity", when="attacks")
    odf: Factor = Field(
        default=3,
        title="ODF",
        description="What it adds to damage",
        json_schema_extra=shown(editor="bonus", when="attacks"),
    )
    venom: Venom = Field(default="none", title="Venom")
    cold: bool = Field(default=False, title="Cold", description="Holy Warmth stops it")
    magical: bool = Field(
        default=False, title="Magical", description="It can be sensed or resisted"
    )
    difficulty: Rank = _rank("Find and remove", "What a Thief must roll", "good")
    climb: Rank = _rank("Climb out", "The Dexterity roll to get out of a pit with no rope", "good")

    @property
    def attacks(self) -> bool:
        return self.wound is None


class DoorStats(Frozen):
    force: Rank = _rank("Break down", "The Strength roll that it takes", "great")


class LockStats(Frozen):
    pick: Rank = _rank("Pick", "The Open Locks roll that it takes", "good")
    magical: bool = Field(
        default=False, title="Wizard’s Lock", description="Only its key or Wizard’s Key opens it"
    )


class CheckStats(Frozen):
    trait: Literal[
        "strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma", "luck"
    ] = Field(default="wisdom", title="Roll", description="Luck is 4dF with nothing added")
    needs: Rank = _rank("Needs", "This or better passes", "good")


class ItemStats(Frozen):
    weapon: Weapon | None = Field(default=None, title="Is a weapon")
    attack_minuses: Minuses = _only("weapon", 0, "Attack minuses", "How many it ignores")
    thirsty: bool = _only(
        "weapon", False, "Thirsty", "Each Near Death blow ignores one more minus, until dawn"
    )
    armour: Armour = Field(default="none", title="Is armour")
    shield: bool = Field(default=False, title="Is a shield")
    gear: Gear | None = Field(default=None, title="Is gear")
    spoiled: bool = _only("gear", False, "Spoiled", "It is of no use until it is purified")
    defence_minuses: Minuses = Field(
        default=0, title="Defence minuses", description="How many it ignores"
    )
    ddf: Factor = Field(default=0, title="Extra DDF")
    strength: Factor = Field(default=0, title="Extra Strength")
    dexterity: Factor = Field(default=0, title="Extra Dexterity")
    strength_minuses: Minuses = Field(
        default=0, title="Strength minuses", description="How many it ignores"
    )
    dexterity_minuses: Minuses = Field(
        default=0, title="Dexterity minuses", description="How many it ignores"
    )
    scroll: Spell | None = Field(default=None, title="Scroll of")
    at_will: Spell | None = Field(default=None, title="Casts at will")
    worth: int = Field(default=0, ge=0, le=1_000_000, title="Worth", description="In gold, if sold")

    @property
    def magical(self) -> bool:
        minuses = self.attack_minuses + self.defence_minuses
        minuses += self.strength_minuses + self.dexterity_minuses
        bonuses = self.ddf or self.strength or self.dexterity
        return bool(minuses or bonuses or self.thirsty or self.scroll or self.at_will)
