"""Parties that own things, and scenes with treasure in them."""

from designer.engine import rulings
from designer.model.party import Member, Party
from designer.model.things import Chest, Monster, Treasure
from designer.rulebook.names import hero_names
from tests.engine.scenes import altered, do, labels, sketch, start, who

POTION, AQUA, SHIELD = "potion-of-healing", "aqua-vitae-potion", "magic-shield"
HENCHMEN = ("guard", "porter", "physician", "pit-pony")


def party(*members):
    """Each is a library id, or a tuple of one, its items, and perhaps a dict of overrides."""
    rows = [(member,) if isinstance(member, str) else member for member in members]
    names = hero_names([row[0] for row in rows])
    return Party(
        members=[
            Member(
                name=name,
                role="henchman" if kind in HENCHMEN else "hero",
                entry=kind,
                items=[each for each in rest if isinstance(each, str)],
                overrides=next((each for each in rest if isinstance(each, dict)), {}),
            )
            for name, (kind, *rest) in zip(names, rows, strict=True)
        ]
    )


def set_out(scene, *members, **settings):
    return start(scene, party=party(*members), **settings)


def chest_of(*items, gold=0):
    return altered(sketch("@...$\n....."), Chest, treasure=Treasure(gold=gold, items=items))


def holding(scene, *items, number=0):
    dungeon = sketch(scene) if isinstance(scene, str) else scene
    return altered(dungeon, Monster, number, treasure=Treasure(items=items))


def with_settings(scene, **numbers):
    return (sketch(scene) if isinstance(scene, str) else scene).but(tables={"dungeoneer": numbers})


def unlit(scene):
    dungeon = sketch(scene) if isinstance(scene, str) else scene
    return dungeon.with_level(dungeon.levels[0].but(lit=False))


def wound(game, name, left):
    game.choose(rulings.set_health(who(game, name).id, left))


def card(game, name):
    return game.table.delve.rules.card(game.table, who(game, name))


def owned(game, name):
    return sorted(game.table.delve.rules.treasure.belongings(game.table, who(game, name)))


def idle_until(game, label):
    """Nobody does anything, up to the question that offers this."""
    for _ in range(50):
        if label in (offered := labels(game)):
            return
        idle = [each for each in ("Stay put", "Hold back", "Not now") if each in offered]
        do(game, idle[0] if idle else offered[-1])
    raise AssertionError(f"{label} was never offered")


def odds(game, label):
    return next(option.odds for option in game.decision.options() if option.label == label)
