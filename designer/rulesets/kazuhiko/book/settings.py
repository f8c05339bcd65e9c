"""The game's numbers and house rules. The rulebook gives only the price of a point."""

from designer.model.base import Frozen
from designer.rulebook.gentle import GENTLE_RULES
from designer.rulebook.rulebook import setting

_HERO, _MONSTERS, _ROOMS, _THINGS = "The hero", "Monsters", "Rooms", "Treasure"


class Settings(Frozen):
    price: int = setting(_HERO, "Price of a point", "Banked points that buy +1", 1, ours=False)
    troll_life: int = setting(_HERO, "Troll heals up to", "It regains life while below this")
    reward: int = setting(_HERO, "Reward", "Points that an event’s reward banks")

    per_level: int = setting(_MONSTERS, "Harder each level", "Added to a rolled monster’s D6")
    ambush: int = setting(_MONSTERS, "Ambush", "Added to a monster’s first roll, by surprise")
    passage_reach: int = setting(
        _MONSTERS, "Met within", "How many squares off a monster is met outside any room", 1, 30
    )

    effect_on: int = setting(
        _ROOMS, "Room effect on", "On this or more, light gives life and black takes it", 1, 7
    )
    black_from: int = setting(_ROOMS, "Black from", "An unlit room with so many monsters", 1)
    secret_score: int = setting(_ROOMS, "Secrets", "What will is rolled against, to find one")

    treasure_on: int = setting(
        _THINGS, "Treasure on", "A cleared room holds something on this or more", 1, 7
    )
    weapons: int = setting(_THINGS, "Weapons carried", "The most that a hero has")
    talismans: int = setting(_THINGS, "Talismans carried", "The most that a hero has")
    potions: int = setting(_THINGS, "Potions carried", "The most that a hero has")


BESIDE = "fight-only-when-beside"
DEEP_POCKETS = "unlimited-carrying"
TROLL_FEEDS = "troll-heals-on-a-kill"
OWN_DIE = "luck-on-own-die-only"


HOUSE_RULES = {
    **GENTLE_RULES,
    BESIDE: "A monster is met only by stepping beside it, so a hero can creep round a room.",
    DEEP_POCKETS: "A hero carries any number of things, and every weapon and talisman adds up.",
    TROLL_FEEDS: "The Troll regains life after each kill, and not on entering a new room.",
    OWN_DIE: "The Cat’s luck cannot reroll the other side’s die.",
}
FOR_CHILDREN = (DEEP_POCKETS,)
