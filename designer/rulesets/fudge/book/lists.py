"""The rulebook's lists: weapons, armour and gear (FU-46), races, classes and spells."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from designer.rulesets.fudge.book.odds import FAIR, MEDIOCRE

WeaponKind = Literal[
    "battle-axe", "hand-axe", "crossbow", "long-bow", "short-bow", "dagger", "short-sword",
    "normal-sword", "long-sword", "two-hand-sword", "mace", "club", "pole-arm", "sling", "spear",
    "war-hammer", "staff",
]  # fmt: skip
Armour = Literal["none", "leather", "chain-mail", "plate-mail"]
Gear = Literal[
    "backpack", "flask-of-oil", "small-hammer", "holy-symbol", "holy-water", "iron-spikes",
    "lantern", "mirror", "rations", "rope", "small-sack", "large-sack", "thieves-tools",
    "tinder-box", "torches", "waterskin", "wine", "wolfsbane", "wooden-pole",
]  # fmt: skip
GEAR: tuple[Gear, ...] = get_args(Gear)


class WeaponStats(NamedTuple):
    odf: int
    edged: bool = True
    shots: int = 0
    """The ammunition that comes with a missile weapon."""


WEAPONS: Mapping[WeaponKind, WeaponStats] = {
    "battle-axe": WeaponStats(4),
    "hand-axe": WeaponStats(3),
    "crossbow": WeaponStats(3, shots=30),
    "long-bow": WeaponStats(3, shots=20),
    "short-bow": WeaponStats(3, shots=20),
    "dagger": WeaponStats(2),
    "short-sword": WeaponStats(3),
    "normal-sword": WeaponStats(4),
    "long-sword": WeaponStats(4),
    "two-hand-sword": WeaponStats(5),
    "mace": WeaponStats(3, edged=False),
    "club": WeaponStats(2, edged=False),
    "pole-arm": WeaponStats(5),
    "sling": WeaponStats(2, edged=False, shots=30),
    "spear": WeaponStats(3),
    "war-hammer": WeaponStats(3, edged=False),
    # The rulebook mentions a staff but gives it no number, so this one is ours (FU-R18).
    "staff": WeaponStats(2, edged=False),
}
ARMOURS: Mapping[Armour, int] = {"none": 0, "leather": 2, "chain-mail": 4, "plate-mail": 6}
SHIELD = 1
METAL: tuple[Armour, ...] = ("chain-mail", "plate-mail")


def display_name(kind: str) -> str:
    """A weapon, armour or piece of gear, as it is written in a sentence."""
    odd = {
        "two-hand-sword": "two-hand sword",
        "leather": "leather armour",
        "thieves-tools": "thieves’ tools",
    }
    return odd.get(kind) or kind.replace("-", " ")


Attribute = Literal["strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"]
Race = Literal["human", "dwarf", "elf", "halfling"]
HeroClass = Literal["fighter", "magic-user", "cleric", "thief"]
ThiefSkill = Literal["pick_pockets", "open_locks", "find_traps", "move_silently", "hide_in_shadows"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
THIEF_SKILLS: Mapping[ThiefSkill, str] = {
    "pick_pockets": "Pick Pockets",
    "open_locks": "Open Locks",
    "find_traps": "Find/Remove Traps",
    "move_silently": "Move Silently",
    "hide_in_shadows": "Hide in Shadows",
}
THIEF_RAISES = 3
BOOK_SPELLS = 4


class RaceRules(NamedTuple):
    about: str
    adjusts: Mapping[Attribute, int]
    abilities: tuple[str, ...] = ()
    most_classes: int = 2


RACES: Mapping[Race, RaceRules] = {
    "human": RaceRules("may take three classes", {}, most_classes=3),
    "dwarf": RaceRules(
        "sees in the dark, shrugs off poison and magic on Great, and notices traps and odd "
        "stonework on Good",
        {"constitution": 1, "charisma": -1},
        ("infravision", "resists-poison", "resists-magic", "stone-sense"),
    ),
    "elf": RaceRules(
        "sees in the dark, ignores a minus with a long sword or long bow, and notices secret "
        "doors on Good",
        {"dexterity": 1, "constitution": -1},
        ("infravision", "door-sense"),
    ),
    "halfling": RaceRules(
        "ignores a minus with missiles, and gains surprise or shrugs off magic on Great",
        {"dexterity": 1, "strength": -1},
        ("resists-magic", "surprises"),
    ),
}


class Training(NamedTuple):
    weapons: int
    starts_at: int
    raises: int
    untrained: int
    """The skill with any other weapon (FU-R7)."""
    armour: int
    """The DDF of the heaviest that may be worn."""
    shield: bool


class ClassRules(NamedTuple):
    about: str
    needs: Attribute
    training: Training


_PLATE, _LEATHER = ARMOURS["plate-mail"], ARMOURS["leather"]
CLASSES: Mapping[HeroClass, ClassRules] = {
    "fighter": ClassRules(
        "four weapons, and any armour", "strength", Training(4, FAIR, 2, -1, _PLATE, True)
    ),
    "magic-user": ClassRules(
        "one spell in mind at a time, and no armour",
        "intelligence",
        Training(1, MEDIOCRE, 0, -3, 0, False),
    ),
    "cleric": ClassRules(
        "one spell a day, and turns undead on Great",
        "wisdom",
        Training(2, MEDIOCRE, 1, -2, _PLATE, True),
    ),
    "thief": ClassRules(
        "five thief skills, and leather armour",
        "dexterity",
        Training(2, MEDIOCRE, 1, -2, _LEATHER, False),
    ),
}


def training(classes: Sequence[HeroClass]) -> Training:
    """The best of each benefit, never the sum (FU-04)."""
    benefits = zip(*(CLASSES[hero_class].training for hero_class in classes), strict=True)
    return Training._make(map(max, benefits))


def edged_weapons(classes: Sequence[HeroClass]) -> int:
    """How many of the chosen weapons may have an edge. A Cleric's own may not (FU-16)."""
    return max((CLASSES[c].training.weapons for c in classes if c != "cleric"), default=0)


Spell = Literal[
    "cast-illusions", "charm", "create-light", "invisibility", "levitate", "mage-wagon",
    "mystic-armor", "mystic-bolt", "protection-from-monsters", "read-languages", "see-invisible",
    "sense-magic", "sleep", "ventriloquism", "wizards-key", "wizards-lock",
]  # fmt: skip
Prayer = Literal[
    "calming-touch", "create-light", "healing-hands", "holy-warmth", "protection-from-evil",
    "purify", "sense-evil", "sense-magic",
]  # fmt: skip
MonsterSpell = Literal["invisibility", "mystic-armor", "mystic-bolt", "sleep"]
SPELLS: tuple[Spell, ...] = get_args(Spell)
PRAYERS: tuple[Prayer, ...] = get_args(Prayer)
FIGHTING_SPELLS = (
    "sleep", "charm", "mystic-bolt", "invisibility", "cast-illusions", "mystic-armor",
    "protection-from-monsters", "ventriloquism", "levitate",
)  # fmt: skip
"""Best first."""


class SpellInfo(NamedTuple):
    name: str
    aim: Literal["self", "touch", "anybody", "foe", "foes", "square", "door"]
    does: str


SPELL_INFO: Mapping[str, SpellInfo] = {
    "cast-illusions": SpellInfo(
        "Cast Illusions", "square", "lures monsters that see it, until one touches it"
    ),
    "charm": SpellInfo(
        "Charm", "foe", "a monster changes sides, unless it rolls Great Intelligence"
    ),
    "create-light": SpellInfo("Create Light", "self", "a light 30 feet across"),
    "invisibility": SpellInfo("Invisibility", "anybody", "nobody can aim at the target"),
    "levitate": SpellInfo("Levitate", "self", "rise clear of blows and floor traps"),
    "mage-wagon": SpellInfo(
        "Mage Wagon", "self", "a floating disc bears 500 pounds, such as a fallen friend"
    ),
    "mystic-armor": SpellInfo(
        "Mystic Armor", "self", "DDF +4 against missiles and +2 against blows"
    ),
    "mystic-bolt": SpellInfo("Mystic Bolt", "foe", "never misses, at ODF +4"),
    "protection-from-monsters": SpellInfo(
        "Protection from Monsters", "self", "DDF +2 against monsters"
    ),
    "read-languages": SpellInfo("Read Languages", "self", "read any writing"),
    "see-invisible": SpellInfo("See Invisible", "self", "shows invisible foes nearby"),
    "sense-magic": SpellInfo("Sense Magic", "self", "tells of any magic nearby"),
    "sleep": SpellInfo("Sleep", "foes", "4 + 4dF chosen creatures sleep until harmed"),
    "ventriloquism": SpellInfo(
        "Ventriloquism", "square", "a voice from elsewhere draws monsters off"
    ),
    "wizards-key": SpellInfo("Wizard’s Key", "door", "undoes a Wizard’s Lock"),
    "wizards-lock": SpellInfo("Wizard’s Lock", "door", "holds a door shut"),
    "calming-touch": SpellInfo("Calming Touch", "touch", "ends fear"),
    "healing-hands": SpellInfo("Healing Hands", "touch", "clears all Scratches"),
    "holy-warmth": SpellInfo("Holy Warmth", "touch", "cold does no harm"),
    "protection-from-evil": SpellInfo("Protection from Evil", "self", "DDF +2 against evil"),
    "purify": SpellInfo("Purify", "self", "makes spoiled food and water wholesome"),
    "sense-evil": SpellInfo("Sense Evil", "self", "tells of any evil nearby"),
}


def scroll_of(spell: str) -> str:
    """The library id of a spell's scroll."""
    return f"scroll-of-{spell}"
