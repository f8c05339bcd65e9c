"""The game's spells, skills, kins, Talents and abilities.

The author's play report names the spells Sleep and Respite. The other spells are ours (QD-R4).
"""

from typing import Literal, NamedTuple, get_args

from designer.rulebook.rulebook import Trait

SpellId = Literal[
    "sleep", "respite", "spark", "glow", "tongues", "fire-dart", "mending",
    "lightning", "deep-sleep", "frost-lance", "renewal", "thunderbolt", "long-night",
]  # fmt: skip
Kind = Literal["sleep", "heal", "bolt", "light", "story"]
CIRCLES = ("First", "Second", "Third", "Fourth", "Fifth")

_EFFECTS: dict[Kind, str] = {
    "sleep": "{}d6 Hit Dice of Near foes sleep until they are harmed",
    "heal": "gives a Near friend {}d6 Stamina, once a fight",
    "bolt": "{}d6 damage, as far as a bow shoots, and no parry",
    "light": "shines as long as a torch",
    "story": "makes any speech or writing plain, and changes nothing on the map",
}


class Spell(NamedTuple):
    id: SpellId
    circle: int
    kind: Kind

    @property
    def name(self) -> str:
        return self.id.replace("-", " ").title()

    @property
    def does(self) -> str:
        return _EFFECTS[self.kind].format(self.circle)

    @property
    def trait(self) -> Trait:
        return Trait(self.name, f"{CIRCLES[self.circle - 1]} Circle; {self.does}")


SPELLS = (
    Spell("sleep", 1, "sleep"),
    Spell("respite", 1, "heal"),
    Spell("spark", 1, "bolt"),
    Spell("glow", 1, "light"),
    Spell("tongues", 1, "story"),
    Spell("fire-dart", 2, "bolt"),
    Spell("mending", 2, "heal"),
    Spell("lightning", 3, "bolt"),
    Spell("deep-sleep", 3, "sleep"),
    Spell("frost-lance", 4, "bolt"),
    Spell("renewal", 4, "heal"),
    Spell("thunderbolt", 5, "bolt"),
    Spell("long-night", 5, "sleep"),
)
"""A recorded choice names a spell by its place here, so a new one goes at the end."""
SPELL: dict[str, Spell] = {spell.id: spell for spell in SPELLS}


Skill = Literal["combat", "craft", "lore", "physical", "social", "stealth"]
Kin = Literal["human", "dwarf", "elf", "lizard-kin"]
Talent = Literal[
    "armor-training", "heavy-hitter", "healer", "priest", "sorcerer", "burglar", "second-wind"
]  # fmt: skip
Ability = Literal["shield", "undead", "immune", "regenerates", "venomous"]

SKILLS: tuple[Skill, ...] = get_args(Skill)
TALENTS: tuple[Talent, ...] = get_args(Talent)
BLESSES_AT, SANCTIFIES_AT, LORD_AT, RETIRES_AT = 4, 8, 9, 10

KIN_TRAITS = {
    "dwarf": Trait("Stonework", "Advantage to find secret doors and traps"),
    "elf": Trait("Night vision", "sees in the dark, and throws there as by day"),
    "lizard-kin": Trait("Scales", "swims, and has DV 8 with no armor (ours)"),
}
TRAITS = {
    "armor-training": Trait("Armor Training", "armor takes one slot fewer"),
    "heavy-hitter": Trait("Heavy Hitter", "one blow in each fight does its greatest damage"),
    "healer": Trait("Healer", "friends throw for Triage with Advantage"),
    "priest": Trait(
        "Priest of War",
        "commands with Advantage; blesses a weapon a day from level 4, and sanctifies one from 8",
    ),
    "sorcerer": Trait("Sorcerer", "two spells, and two of the next Circle each time it is retaken"),
    "burglar": Trait("Burglar", "Advantage to pick locks and disarm traps (ours)"),
    "second-wind": Trait("Second Wind", "a Hero Point buys back 1d6 Stamina (ours)"),
    "shield": Trait("Shield", "one more Parry Die, and it can parry missiles"),
    "undead": Trait("Undead", "no spell puts it to sleep"),
    "immune": Trait("Immune", "only spells and magic or blessed weapons harm it"),
    "regenerates": Trait("Regenerates", "regains 1 Stamina each round"),
    "venomous": Trait("Venomous", "whoever it harms throws Physical, or takes 1d6D more"),
}
