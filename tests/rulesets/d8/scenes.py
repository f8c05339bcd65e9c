"""Scenes in which everybody is as plain as can be, but for what a test says."""

from designer.engine.board.grid import tile_at
from designer.model.party import Member, Party
from designer.model.things import Monster
from tests.engine.scenes import altered, sketch, start, who

PLAIN = {
    "level": 6, "luck": 20, "thews": 0, "guile": 0, "wizardry": 0, "armour": 0, "shield": False,
    "weapon": {"grip": "unarmed"}, "spare": None, "spells": [],
}  # fmt: skip
SWORD, AXE = {"name": "Sword"}, {"name": "Axe", "grip": "two-handed"}
BOW, DARTS = {"grip": "bow"}, {"name": "Darts", "grip": "thrown"}
ALL_QUESTIONS = ("skirmish", "damage-dice", "luck to hit", "luck on damage")
NAMES = ("Ann", "Bob", "Cy")
HEROES_LEAD, FOES_LEAD = 4, 3


def party(*heroes):
    members = []
    for name, given in zip(NAMES, heroes, strict=False):
        stats = {**PLAIN, **given}
        items = stats.pop("items", ())
        members.append(Member(name=name, entry="fighter", overrides=stats, items=items))
    return Party(rules="d8", members=members)


def plan(rows, foe=()):
    """Each m is a monster: Mog, then Nog."""
    dungeon = sketch("\n".join(["rules: d8", *["m = Minion"] * ("m" in rows), *rows.split()]))
    for number, name in enumerate(("Mog", "Nog")[: rows.count("m")]):
        dungeon = altered(dungeon, Monster, number, {"monster": {**PLAIN, **dict(foe)}}, name=name)
    return dungeon


def bout(rows, *heroes, foe=(), at=(), asks=(), lead=HEROES_LEAD, switches=()):
    """Only the optional questions in `asks` come up. `at` places the heroes after the first."""
    dungeon = plan(rows, foe) if isinstance(rows, str) else rows
    game = start(dungeon, party=party(*heroes or [{}]), house_rules=switches, dice=[lead])
    game.table.dice.script.clear()
    for name, square in zip(NAMES[1:], at, strict=False):
        game.table.place(who(game, name), tile_at(0, square))
    for figure in game.table.figures.values():
        figure.muted_questions += [topic for topic in ALL_QUESTIONS if topic not in asks]
    return game


def duel(*heroes, rows="@m...", **settings):
    """Against monsters that have spent their points, so that the heroes go on and on."""
    game = bout(rows, *heroes, **settings)
    for monster in game.table.monsters:
        monster.points = 0
    return game


def up(game):
    return game.decision.figure.name


def odds(game, label):
    return next(option.odds.chance for option in game.decision.options() if option.label == label)
