"""Set a scene from a sketch, act in it, and look at it as a player would."""

from textwrap import dedent

from designer.engine.board.grid import square_at, tile_at
from designer.engine.core.choices import Choice
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.entries import Profile
from designer.rulesets import ruleset


def rule(*ids):
    """Name the rules that a test would fail without."""

    def mark(test):
        test.rules = ids
        return test

    return mark


def sketch(text):
    return read_sketch(dedent(text))


def start(scene, dice=(), seed=1, **settings):
    dungeon = sketch(scene) if isinstance(scene, str) else scene
    return Game.start(Delve(ruleset(dungeon.rules), dungeon, **settings), seed, dice)


def changed_places(game):
    """With its two heroes the other way round, so that in a passage the leader is behind."""
    table = game.table
    one, other = table.heroes
    for hero, tile in ((one, other.tile), (other, one.tile)):
        table.place(hero, tile)
    return game


def edited(dungeon, level=0, **changes):
    changed = dungeon.with_level(dungeon.levels[level].changed(**changes))
    return changed.but(next_id=max([dungeon.next_id, *(t.id + 1 for t in changes.get("put", ()))]))


def altered(dungeon, kind, number=0, profiles=None, **fields):
    """With one thing changed. A profile is an entry's id, or a dict of overrides."""
    level, old = list(dungeon.all(kind))[number]
    new = old.but(**fields)
    for role, given in (profiles or {}).items():
        was = new.profile(dungeon.rules, role)
        profile = Profile(entry=given) if isinstance(given, str) else was.but(overrides=given)
        new = new.with_profile(dungeon.rules, role, profile)
    return dungeon.with_level(level.changed(remove=[old], put=[new]))


def who(game, name):
    """By name, or by kind."""
    figures, spawn = game.table.figures.values(), game.table.spawn
    return next(f for f in figures if name in (f.name, spawn(f.id).entry.name))


def where(game, name):
    return square_at(who(game, name).tile)


def labels(game):
    return [option.label for option in game.decision.options() if option.target != "square"]


def reachable(game):
    return {square_at(o.tiles[0]) for o in game.decision.options() if o.target == "square"}


def do(game, *wanted, dice=()):
    """Choose options by their labels, or squares on the chooser's level by their coordinates."""
    game.table.dice.load(dice)
    for each in wanted:
        options = list(game.decision.options())
        if isinstance(each, str):
            found = [option for option in options if option.label == each]
        else:
            found = [o for o in options if o.target == "square" and square_at(o.tiles[0]) == each]
        assert found, f"{each} is not among {labels(game)}"
        game.choose(found[0].choice)


def move(square, level_index=0):
    return Choice("move", tile_at(level_index, square))


def until(game, condition):
    """Let the tactics play until something is so."""
    while not condition():
        game.step()


def log(game):
    return transcript(game.table)
