"""The spells. The author's play report names Sleep and Respite. All else here is ours (QD-R4)."""

from typing import Literal, NamedTuple

from designer.engine.rulebook import Trait

SpellId = Literal[
    "sleep", "respite", "spark", "glow", "tongues", "fire-dart", "mending",
    "lightning", "deep-sleep", "frost-lance", "renewal", "thunderbolt", "long-night",
]  # fmt: skip
Kind = Literal["sleep", "heal", "bolt", "light", "story"]
CIRCLES = ("First", "Second", "Third", "Fourth", "Fifth")

_DOES: dict[Kind, str] = {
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
        return _DOES[self.kind].format(self.circle)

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


SPELL_ICONS = {
    "sleep": "sleep", "heal": "heart-plus", "bolt": "flash", "light": "lightbulb-on",
    "story": "translate",
}  # fmt: skip
