"""The parts that can be printed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from designer.model.level import Level
from designer.printing.cover import lay_out_cover
from designer.printing.handouts.cards import lay_out_cards
from designer.printing.handouts.finds import lay_out_handouts
from designer.printing.handouts.hero_sheets import lay_out_heroes
from designer.printing.handouts.miniatures import lay_out_miniatures
from designer.printing.handouts.reference import lay_out_rules
from designer.printing.key.one_page import lay_out_one_page
from designer.printing.key.room_key import lay_out_key
from designer.printing.key.roster import lay_out_roster
from designer.printing.layout.booklet import Booklet
from designer.printing.maps.battle_map import lay_out_battle_map
from designer.printing.maps.level_map import lay_out_map
from designer.printing.maps.players_map import lay_out_players_map
from designer.printing.maps.room_tiles import lay_out_room_tiles
from designer.printing.maps.scale_sheet import lay_out_scale_test


@dataclass(frozen=True)
class Part:
    """The parts for each level come first, level by level, so that a key follows its own map."""

    title: str
    about: str
    for_level: Callable[[Booklet, Level], None] | None = None
    for_dungeon: Callable[[Booklet], None] | None = None
    true_scale: bool = False
    """A printer that shrinks it to fit spoils it."""
    in_front: Callable[[Booklet], None] | None = None
    """What comes even before the levels."""
    tabletop: bool = False
    """It keeps to the chosen levels and rooms."""


PARTS: Mapping[str, Part] = {
    "map": Part(
        "Overfiend’s map",
        "With room numbers, secrets, traps and monsters",
        for_level=lay_out_map,
    ),
    "key": Part(
        "Room key",
        "What to read aloud, and what waits in each room",
        for_level=lay_out_key,
    ),
    "roster": Part(
        "Monster roster",
        "Stats, boxes to tick, and the total treasure",
        for_dungeon=lay_out_roster,
    ),
    "cover": Part(
        "Cover",
        "The title, the author, the party and a picture",
        in_front=lay_out_cover,
    ),
    "players-map": Part(
        "Players’ map",
        "Without secrets, traps, monsters or room numbers",
        for_dungeon=lay_out_players_map,
        tabletop=True,
    ),
    "battle-map": Part(
        "Battle map",
        "The players’ map at true scale, on sheets to join",
        for_dungeon=lay_out_battle_map,
        tabletop=True,
        true_scale=True,
    ),
    "room-tiles": Part(
        "Room tiles",
        "True-scale pieces to lay down as the party explores",
        for_dungeon=lay_out_room_tiles,
        tabletop=True,
        true_scale=True,
    ),
    "miniatures": Part(
        "Miniatures",
        "Heroes, monsters, doors and chests to cut out",
        for_dungeon=lay_out_miniatures,
        tabletop=True,
        true_scale=True,
    ),
    "cards": Part(
        "Spell and item cards",
        "The game’s spells and this dungeon’s magic items and keys, to cut out and hand over",
        for_dungeon=lay_out_cards,
    ),
    "monster-cards": Part(
        "Monster cards",
        "Each kind’s figure, stats, abilities and special rule, to show when it is met",
        for_dungeon=lay_out_cards,
    ),
    "handouts": Part(
        "Handouts",
        "Letters, riddles, pictures and pieces of map, to cut out and hand over",
        for_dungeon=lay_out_handouts,
    ),
    "heroes": Part(
        "Hero sheets",
        "A character sheet for each of the party, filled in or blank",
        for_dungeon=lay_out_heroes,
    ),
    "rules": Part(
        "Rules at a glance",
        "The game on one page, with this dungeon’s numbers and house rules",
        for_dungeon=lay_out_rules,
    ),
    "one-page": Part(
        "One-page dungeon",
        "Each level’s map and key together on a single side",
        for_dungeon=lay_out_one_page,
    ),
    "scale-test": Part(
        "Scale test",
        "One sheet to measure before you print many",
        for_dungeon=lay_out_scale_test,
        true_scale=True,
    ),
}
