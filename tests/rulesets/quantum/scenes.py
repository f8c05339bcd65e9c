"""Scenes of Quantum Dungeons, with heroes and monsters made to measure."""

from designer.engine.core.action import Turn
from designer.engine.core.choices import Choice
from designer.model.party import Member, Party
from designer.model.things import Monster
from tests.engine.scenes import altered, sketch, start

DUEL = "@o.....\n......."
FIRST, LAST = [6, 6], [1, 1]
"""Throws for initiative."""


def hero(name="Ann", items=("sword",), **stats):
    """With no skills, no Talent and 10 Stamina, unless it is said."""
    return Member(
        name=name, entry="delver", overrides={"stamina": 10, "kit": [], **stats}, items=items
    )


def dungeon(rows=DUEL, points=0, tables=None, **monster):
    """Each o is an Orc with no Combat, DV 8 and 20 Stamina, unless it is said."""
    made = sketch(f"rules: quantum\no = Orc\n{rows}")
    for number in range(len(list(made.all(Monster)))):
        made = altered(made, Monster, number, {"monster": {"combat": 0, "stamina": 20, **monster}})
    return made.but(tables={"quantum": {"hero_points": points, **(tables or {})}})


def begin(made, *heroes, dice=(), shared=0, **settings):
    game = start(made, dice, party=Party(rules="quantum", members=heroes or (hero(),)), **settings)
    game.table.state.shared_points = shared
    return game


def start_fight(*heroes, rows=DUEL, orc=None, orc_first=False, points=0, tables=None, **settings):
    """The heroes go in order, before the orcs or after them."""
    made, heroes = dungeon(rows, points, tables, **(orc or {})), heroes or (hero(),)
    ours, theirs = (LAST, FIRST) if orc_first else (FIRST, LAST)
    dice = ours * len(heroes) + theirs * rows.count("o")
    return begin(made, *heroes, dice=dice, **settings)


def turn_of(game, name):
    """Everybody else does nothing until then."""
    while not (isinstance(game.decision, Turn) and game.decision.figure.name == name):
        game.choose(Choice("stay"))


def option(game, label):
    return next(option for option in game.decision.options() if option.label == label)
