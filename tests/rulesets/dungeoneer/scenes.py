"""Small fights for the tests of moving, fighting and magic. Everybody goes by its kind's name."""

from designer.model.party import Member, Party
from designer.model.things import Monster
from tests.engine.scenes import altered, do, labels, sketch, start, who

LETTERS = """
g = Goblin
h = Hobgoblin
O = Ogre
T = Troll
z = Zombie
s = Skeleton
m = Mummy
v = Vampire
n = Necromancer
D = Dragon
d = Devil
"""
HENCHMEN = ("Guard", "Porter", "Physician", "Pit Pony")
IDLE = (
    *("Stay put", "No spell", "Do not heal", "Heal no more", "Keep the Holy Light"),
    *("Not now", "Hold back", "Stand firm"),
)
WIN, LOSE = (6, 1), (1, 6)
"""The dice of a contest, for whoever rolls first."""
MEEK = {"attack": -9}
"""A monster that never lands a blow."""


def fight(party, rows, *house_rules, cards=(), monsters=None, placed=None, **settings):
    """`monsters` overrides every monster's stats, and `placed` its fields. None has an item."""
    dungeon = sketch(LETTERS + "\n".join(rows.split()))
    for number, _ in enumerate(list(dungeon.all(Monster))):
        profiles = {"monster": monsters} if monsters else None
        dungeon = altered(dungeon, Monster, number, profiles, **(placed or {}))
    members = tuple(
        Member(
            name=kind,
            entry=kind.lower().replace(" ", "-"),
            role="henchman" if kind in HENCHMEN else "hero",
            overrides={"spells": list(cards)} if kind == "Wizard" and cards else {},
        )
        for kind in party.split(", ")
    )
    return start(
        dungeon,
        party=Party(name="Testers", rules="dungeoneer", members=members),
        house_rules=["treasure-on-death", *house_rules],
        **settings,
    )


def idle(game, condition):
    """Nobody does anything that it need not, until something is so."""
    for _ in range(200):
        if condition():
            return game
        offered = labels(game)
        do(game, next(label for label in IDLE if label in offered))
    raise AssertionError("it never came to that")


def act(game, label, dice=()):
    """Idle until this is on offer, then do it."""
    do(idle(game, lambda: label in labels(game)), label, dice=dice)


def turn_of(game, name, phase):
    """Idle until somebody is asked something in a phase, and give what is on offer."""
    table, number = game.table, game.table.delve.rules.timing.phases.index(phase)
    idle(game, lambda: table.clock.phase == number and game.decision.figure is who(game, name))
    return labels(game)


def next_turn(game):
    turn = game.table.clock.turn
    return idle(game, lambda: game.table.clock.turn > turn)


def option(game, label):
    return next(option for option in game.decision.options() if option.label == label)


def conditions(game, name):
    return game.table.delve.rules.card(game.table, who(game, name)).conditions
