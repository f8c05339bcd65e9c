"""A hero in a porch, with a door east to a room of monsters."""

from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.model.party import Member, Party
from designer.rulesets.kazuhiko.game import RULES
from tests.engine.scenes import do, sketch

KINDS = """
rules: kazuhiko
g = Goblin
r = Giant Rat
h = Ghost
b = Bandit
w = Wolf
n = Nameless Thing
"""
INSIDE = (3, 0)


def rooms(row=".g."):
    return sketch(f"{KINDS}@.+{row}\n..#{'.' * len(row)}")


def party(kin="human", items=(), **stats):
    member = Member(name="Ann", entry=kin, items=items, overrides=stats)
    return Party(rules="kazuhiko", members=(member,))


def begin(dungeon, kin="human", items=(), rules=(), tactics="standard", seed=1, **stats):
    dungeon = rooms(dungeon) if isinstance(dungeon, str) else dungeon
    return Game.start(Delve(RULES, dungeon, party(kin, items, **stats), tactics, rules), seed)


def meet(dungeon=".g.", kin="human", **more):
    """With the hero just inside the second room."""
    game = begin(dungeon, kin, **more)
    do(game, "Open the door", INSIDE)
    return game


def hero(game):
    return game.table.party[0]
