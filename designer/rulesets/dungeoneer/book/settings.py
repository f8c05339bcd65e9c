"""The game's own numbers. The usual ones are in the library, and a dungeon may change any."""

from typing import Any

from pydantic import Field

from designer.model.base import Frozen, Name, shown
from designer.rulebook.gentle import GENTLE_RULES

WONDER = "wonder"
"""In place of an item: roll again, on the second table."""


_EXPLAINS = {
    "Regeneration": ("Regenerate", "by up to {}"),
    "Dragonbreath": ("Dragonbreath", "{} Toughness each"),
    "Take That You Fiend": ("Take That You Fiend spell", "{} Toughness"),
    "Wizard’s Zombies": ("Create Zombie spell", "{} at a time"),
    "Necromancer’s Zombies": ("Create Zombies", "{} at a time"),
}
"""The monsters' traits that a number belongs to, and how the printed roster words it."""


def _number(group: str, title: str, about: str, least: int = 0, most: int = 99) -> Any:
    hints: dict[str, Any] = {"group": group}
    if title in _EXPLAINS:
        hints["trait"], hints["wording"] = _EXPLAINS[title]
    return Field(ge=least, le=most, title=title, description=about, json_schema_extra=hints)


def _row(group: str, face: int, **others: str) -> Any:
    """`others` names the choices that are not items."""
    return Field(
        min_length=1,
        title=f"{group[:-1]} on a {face}",
        description=f"What a roll of {face} gives on this table",
        json_schema_extra={**shown(editor="item"), "group": group, "others": dict(others)},
    )


_FIGHTS, _MAGIC, _SKILLS, _LIGHT = "Fighting", "Spells", "Searching", "Light"
_LOAD, _TRAINING, _TREASURE = "Carrying", "Training", "Treasure"
_ITEMS, _WONDERS = "Magic items", "Wonders"
_AGAIN = {WONDER: "Roll for a wonder"}


class Settings(Frozen):
    monster_pace: int = _number(_FIGHTS, "Monsters’ pace", "Squares a turn, before adding Move")
    hero_pace: int = _number(
        _FIGHTS, "Heroes’ pace", "With fixed movement: squares in place of the die", 1, 12
    )
    run_away: int = _number(_FIGHTS, "Running away", "How many squares a figure flees", 1, 12)
    healing: int = _number(_FIGHTS, "Healing", "Hits that a Priest or Physician mends a turn", 1)
    regenerate: int = _number(_FIGHTS, "Regeneration", "Hits that a Troll mends a turn", 1)
    breath_damage: int = _number(_FIGHTS, "Dragonbreath", "Hits on everybody in the flames", 1)

    wizard_cards: int = _number(_MAGIC, "Wizard’s cards", "Spell cards that a hero takes", 1, 9)
    monster_cards: int = _number(_MAGIC, "Monster’s cards", "Spell cards that one draws", 1, 8)
    fiend_damage: int = _number(_MAGIC, "Take That You Fiend", "Hits that the spell deals", 1)
    wizard_zombies: int = _number(_MAGIC, "Wizard’s Zombies", "How many the card keeps at once", 1)
    necromancer_zombies: int = _number(
        _MAGIC, "Necromancer’s Zombies", "How many it keeps at once", 1
    )

    secret_door_on: int = _number(
        _SKILLS, "Secret door on", "The lowest roll that finds a secret door", 1, 6
    )
    walls_a_turn: int = _number(_SKILLS, "Walls a turn", "Squares of wall in one search", 1)

    starting_torches: int = _number(_LIGHT, "Free torches", "Each hero sets out with this many")
    torch_turns: int = _number(_LIGHT, "A torch lasts", "In turns of one minute", 1, 9_999)
    oil_turns: int = _number(_LIGHT, "Lamp oil lasts", "In turns of one minute", 1, 9_999)
    light_fills: int = _number(
        _LIGHT, "Light fills", "A room or passage of up to this many squares is all lit", 0, 999
    )
    light_radius: int = _number(
        _LIGHT, "Light reaches", "How many squares are lit in a bigger place", 1, 30
    )

    knapsack_items: int = _number(_LOAD, "Items in a knapsack", "If it holds no gold", 1)
    knapsack_gold: int = _number(_LOAD, "Gold in a knapsack", "If it holds no items", 1, 99_999)
    torches_a_bundle: int = _number(_LOAD, "Torches in a bundle", "A bundle is one item", 1)
    crystals: int = _number(_LOAD, "Crystals", "The most on one weapon, or one suit of armour", 1)

    bonus_cost: int = _number(
        _TRAINING, "A better bonus", "Gold for +1 Attack, Defence, Magic or Move", 0, 99_999
    )
    skill_cost: int = _number(_TRAINING, "A better skill", "Gold for +1 to its rolls", 0, 99_999)
    toughness_cost: int = _number(_TRAINING, "More Toughness", "Gold for one point", 0, 99_999)

    gold_per_toughness: int = _number(
        _TREASURE, "Monster’s gold", "For each point of its Toughness", 0, 1_000
    )
    monster_item_on: int = _number(
        _TREASURE, "Monster’s item on", "The lowest roll that gives it one. 7 for never", 1, 7
    )
    chest_dice: int = _number(_TREASURE, "Chest’s dice", "How many are rolled for its gold", 1, 10)
    chest_gold_per_pip: int = _number(
        _TREASURE, "Chest’s gold", "For each pip on those dice", 0, 10_000
    )
    chest_item_on: int = _number(
        _TREASURE, "Chest’s item on", "The lowest roll that puts one in it. 7 for never", 1, 7
    )

    item_1: Name = _row(_ITEMS, 1, **_AGAIN)
    item_2: Name = _row(_ITEMS, 2, **_AGAIN)
    item_3: Name = _row(_ITEMS, 3, **_AGAIN)
    item_4: Name = _row(_ITEMS, 4, **_AGAIN)
    item_5: Name = _row(_ITEMS, 5, **_AGAIN)
    item_6: Name = _row(_ITEMS, 6, **_AGAIN)
    wonder_1: Name = _row(_WONDERS, 1)
    wonder_2: Name = _row(_WONDERS, 2)
    wonder_3: Name = _row(_WONDERS, 3)
    wonder_4: Name = _row(_WONDERS, 4)
    wonder_5: Name = _row(_WONDERS, 5)
    wonder_6: Name = _row(_WONDERS, 6)

    def item(self, face: int) -> str:
        return str(getattr(self, f"item_{face}"))

    def wonder(self, face: int) -> str:
        return str(getattr(self, f"wonder_{face}"))


FIXED_MOVEMENT = "fixed-movement"
THREE_HITS = "at-most-three-hits"
WHOLE_BLOW = "undead-ignore-a-whole-blow"
SCALES_STOP_SPELLS = "dragonscale-stops-spells"
EVERY_ENEMY_STOPS = "every-enemy-stops-you"
CUT_CORNERS = "cut-corners"
SQUEEZE = "big-monsters-squeeze"
BREATH_AND_TALONS = "breath-and-talons"
LATE_POISON = "poison-stacks"
TERROR_ONCE = "terrified-only-once"
MUST_RUN = "always-run-away"
MONSTERS_STAND = "monsters-never-run"
HELPLESS_SLEEPERS = "sleepers-are-helpless"
SELF_HEALING = "priests-heal-themselves"
BLIND_FOR_GOOD = "blind-for-good"
NO_SPELL_TWICE = "no-spell-twice-running"
ZOMBIES_COLLAPSE = "zombies-collapse"
MONSTERS_SPRING_TRAPS = "monsters-spring-traps"
TRAPS_HALT = "traps-end-the-move"
ONE_STEP = "always-one-step"
MEEK_HENCHMEN = "henchmen-never-strike"
PASS_FRIENDS = "pass-through-friends"
NO_SWAPS = "no-changing-places"
DEVIL_WALKS = "devils-also-walk"
TREASURE_ON_DEATH = "treasure-on-death"
ALL_LIT = "everything-lit"
BOTTOMLESS = "carry-anything"

HOUSE_RULES = {
    **GENTLE_RULES,
    FIXED_MOVEMENT: "Nobody rolls to move. Heroes go the same number of squares every turn.",
    CUT_CORNERS: "A figure may step or strike diagonally past one corner of a wall.",
    PASS_FRIENDS: "In a fight a figure may walk through its friends, though not stop on one.",
    NO_SWAPS: "In a fight friends cannot change places, where usually they may once a move.",
    EVERY_ENEMY_STOPS: "Stepping beside an enemy ends the move, even if it is already engaged.",
    ONE_STEP: "Anybody who can walk may always take one step, even a Dwarf who rolls 1.",
    SQUEEZE: "A large monster may spend its move squeezing through a door or a short passage.",
    DEVIL_WALKS: "A monster with no Move, such as the Devil, may walk three squares instead.",
    TRAPS_HALT: "Setting off a floor trap ends the move.",
    MONSTERS_SPRING_TRAPS: "Monsters set off floor traps too, and go round them where they can.",
    THREE_HITS: "No blow scores more than three hits, however poor the defence.",
    MUST_RUN: "A figure left on 1 Toughness has to run away, as far as it can.",
    MONSTERS_STAND: "A monster left on 1 Toughness stands and fights.",
    WHOLE_BLOW: "The Undead ignore all of the first blow to hit them each turn, but no spell.",
    LATE_POISON: "Every poisoned wound adds a hit a turn, taken as combat ends.",
    TERROR_ONCE: "Whoever once faces down a terrifying enemy need not roll against it again.",
    BREATH_AND_TALONS: "A dragon breathes as well as attacks, then needs 1D6 turns to recover.",
    SCALES_STOP_SPELLS: "Dragonscale turns Take That You Fiend, as it does ordinary weapons.",
    HELPLESS_SLEEPERS: "A sleeper rolls no die to defend, and has only its bonus.",
    BLIND_FOR_GOOD: "The Blind spell never wears off, where it usually lasts 1D6 turns.",
    NO_SPELL_TWICE: "Nobody may cast the same spell two turns running.",
    ZOMBIES_COLLAPSE: "A raised Zombie falls when whoever raised it does.",
    SELF_HEALING: "In a fight, a healer may spend healing on its own wounds.",
    MEEK_HENCHMEN: "Henchmen never strike, not even at whoever attacked them.",
    TREASURE_ON_DEATH: "A monster’s magic item is rolled when it dies, so it never uses one.",
    ALL_LIT: "The whole dungeon is lit, so nobody needs a torch or a lantern.",
    BOTTOMLESS: "Knapsacks never fill up, so no treasure is ever left behind.",
}
FOR_CHILDREN = (FIXED_MOVEMENT, PASS_FRIENDS, THREE_HITS, ALL_LIT, BOTTOMLESS)
