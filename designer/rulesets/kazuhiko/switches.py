"""The house rules. Each undoes one of our rulings."""

BESIDE = "fight-only-when-beside"
DEEP_POCKETS = "unlimited-carrying"
TROLL_FEEDS = "troll-heals-on-a-kill"
OWN_DIE = "luck-on-own-die-only"


HOUSE_RULES = {
    BESIDE: "A monster is met only by stepping beside it, so a hero can creep round a room.",
    DEEP_POCKETS: "A hero carries any number of things, and every weapon and talisman adds up.",
    TROLL_FEEDS: "The Troll regains life after each kill, and not on entering a new room.",
    OWN_DIE: "The Cat’s luck cannot reroll the other side’s die.",
}
