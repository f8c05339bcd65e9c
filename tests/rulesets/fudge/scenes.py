"""Small Fudge scenes, and dice that are scripted by the total that they come to."""

from designer.engine.core.words import plain
from designer.engine.fight.turn import STAY
from designer.model.party import Member, Party
from designer.model.things import Monster
from tests.engine.scenes import altered, do, sketch, start, who

ATTRIBUTES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
FAIR = dict.fromkeys(ATTRIBUTES, "fair")
BESIDE = "@m......\n........\n........"
APART = "@.....m.\n........\n........"
EMPTY = "@.......\n........\n........"


def dice(*totals):
    """Four faces for each total, with no more minuses than it needs."""
    return [face for n in totals for face in [3 if n > 0 else 1] * abs(n) + [2] * (4 - abs(n))]


def hero(entry="fighter", name="Ann", items=(), **stats):
    """All Fair and unarmoured, unless it says otherwise."""
    usual = {**FAIR, "armour": "none", "shield": False}
    return Member(name=name, entry=entry, items=items, overrides=usual | stats)


def caster(spell, **stats):
    return hero("magic-user", book=[spell], **stats)


def cleric(prayer="healing-hands", **stats):
    return hero("cleric", prayer=prayer, **stats)


def plan(rows, monster="Goblin", dark=False, **stats):
    dungeon = sketch(f"rules: fudge\nm = {monster}\n{rows}")
    if stats:
        dungeon = altered(dungeon, Monster, profiles={"monster": stats})
    return dungeon.with_level(dungeon.levels[0].but(lit=not dark))


def scene(dungeon, *members, rules=(), script=(), **settings):
    dungeon = plan(dungeon) if isinstance(dungeon, str) else dungeon
    party = Party(rules="fudge", members=members or (hero(),))
    return start(dungeon, script, party=party, house_rules=rules, **settings)


def turn_of(game, name):
    """Everybody else does nothing until it is this one's turn."""
    for _ in range(60):
        if game.decision.figure is who(game, name):
            return game
        game.choose(STAY)
    raise AssertionError(f"{name} never gets a turn")


def act(game, name, label, *totals):
    do(turn_of(game, name), label, dice=dice(*totals))


def conditions(game, name):
    return game.table.delve.rules.card(game.table, who(game, name)).conditions


def option(game, label):
    return next(option for option in game.decision.options() if option.label == label)


def last_attack(game):
    """Its line in the log."""
    lines = (event.line(game.table) for event in reversed(game.table.log))
    return next(line for line in lines if line and " attacks " in plain(line.words))
