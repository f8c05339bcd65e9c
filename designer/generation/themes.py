"""The themes of a dungeon: who lives there, and how it is described."""

import re
from functools import cache
from random import Random
from typing import NamedTuple

from designer.content.descriptions import built_in_grammars
from designer.content.grammar import Grammar
from designer.model.errors import Refusal
from designer.model.level import Level
from designer.model.markup import plain
from designer.model.things import Room


class DungeonTheme(NamedTuple):
    name: str
    grammar: str
    dwellers: tuple[str, ...]
    """Words of `Entry.like`."""
    places: tuple[str, ...]
    """What such a place is called."""
    signs: tuple[str, ...]
    """Other words by which a room key gives it away."""
    rumours: tuple[str, ...]


THEMES = {
    "warren": DungeonTheme(
        "Goblin warren",
        "goblin-warren",
        ("goblin", "kobold", "hobgoblin", "orc", "wolf", "rat", "ogre", "troll"),
        ("Warren", "Burrows", "Hideout", "Den"),
        ("goblin", "goblins", "orc", "kitchen", "guardroom", "kennel", "store", "workshop"),
        (
            "Every spoon in the village has gone, and small muddy footprints lead here.",
            "The miller’s cart was found empty on the road. Its wheels were found here.",
            "Drums have kept the valley awake for a week. Somebody must go and complain.",
        ),
    ),
    "cave": DungeonTheme(
        "Beasts’ lair",
        "cave",
        ("beast", "slime", "kobold", "ogre", "troll", "dragon"),
        ("Caves", "Hollows", "Deeps", "Caverns"),
        ("cave", "cavern", "grotto", "lair", "roost", "mushroom", "squeeze", "teeth"),
        (
            "Sheep have been vanishing from the high pasture, one every night.",
            "A landslip has opened a hole in the hill, and warm air is coming out of it.",
            "A prospector came home with a nugget, and will not say what took his hat.",
        ),
    ),
    "crypt": DungeonTheme(
        "Undead crypt",
        "crypt",
        ("undead", "necromancer", "spider", "devil"),
        ("Crypt", "Vaults", "Catacombs", "Tombs"),
        ("tomb", "coffin", "chapel", "ossuary", "shrine", "undead", "embalming", "urn"),
        (
            "A bell rings under the churchyard at midnight, and nobody has the key.",
            "The sexton has counted the graves twice, and got two different answers.",
            "A cold blue light has been seen on the steps of the old family vault.",
        ),
    ),
}


def theme_called(name: str) -> DungeonTheme:
    if name not in THEMES:
        raise Refusal(f"there is no theme called “{name}”. Choose from {', '.join(THEMES)}.")
    return THEMES[name]


@cache
def grammar_of(theme: DungeonTheme) -> Grammar:
    path = next(path for path in built_in_grammars() if path.stem == theme.grammar)
    return Grammar(path.read_text(encoding="utf-8"))


def theme_to_suit(level: Level, title: str, random: Random) -> DungeonTheme:
    """By the words of its key. With none to go on, rough walls mean beasts."""
    rooms = level.all(Room)
    text = " ".join(
        (title, level.name, *(f"{r.name} {plain(r.read_aloud)} {plain(r.notes)}" for r in rooms))
    )
    words = re.findall(r"\w+", text.casefold())

    def mentions(theme: DungeonTheme) -> int:
        signs = {*theme.signs, *(place.casefold() for place in theme.places)}
        return sum(word in signs for word in words)

    if mentions(best := max(THEMES.values(), key=mentions)):
        return best
    if any(level.terrain(room.at).rough for room in rooms):
        return THEMES["cave"]
    return random.choice((THEMES["warren"], THEMES["crypt"]))
