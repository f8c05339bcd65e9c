"""Rolling now what would be rolled in play, so that the paper and a play-test agree."""

from collections.abc import Iterator
from random import Random

from designer.geometry.regions import region_at
from designer.model.base import Frozen
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.things import Chest, Monster, Prop
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import catalogue

Holder = Monster | Chest | Prop
_MOST_ITEMS = 100


def pending(dungeon: Dungeon) -> int:
    """How many monsters, chests and props have treasure or spell cards still to be rolled."""
    game = catalogue(dungeon)
    return sum(1 for level in dungeon.levels for _ in _unsettled(dungeon, game, level))


def settle_pending(dungeon: Dungeon, random: Random) -> Dungeon:
    """Characters, and whatever was chosen by hand, stay. Gold that takes no dice is not fixed."""
    game = catalogue(dungeon)
    for level in dungeon.levels:
        before = list(_unsettled(dungeon, game, level))
        after = []
        rolled_for: set[tuple[int, int]] = set()
        for thing in before:
            gold, items = _left_to_dice(dungeon, game, thing)
            treasure = thing.treasure
            if gold:
                rolled = game.rules.roll_treasure(
                    game.settings, _owner(game, thing), treasure, random
                )
                treasure = treasure.but(gold=rolled.gold)
            if items:
                rolls = _rolls(dungeon, game, level, thing, rolled_for)
                treasure = treasure.but(items=_items(game, thing, rolls, random))
            after.append(_dealt(game, thing.but(treasure=treasure), random))
        if before:
            dungeon = dungeon.with_level(level.changed(remove=before, put=after))
    return dungeon


def _unsettled(dungeon: Dungeon, game: Catalogue, level: Level) -> Iterator[Holder]:
    foes = (monster for monster in level.all(Monster) if not monster.is_character)
    holders: list[Holder] = [*foes, *level.all(Chest), *level.all(Prop)]
    for thing in sorted(holders, key=lambda thing: thing.id):
        owner = _owner(game, thing)
        if any(_left_to_dice(dungeon, game, thing)) or (
            owner and game.rules.has_random_stats(owner)
        ):
            yield thing


def _owner(game: Catalogue, thing: Holder) -> Frozen | None:
    return game.stats(thing, "monster") if isinstance(thing, Monster) else None


def _left_to_dice(dungeon: Dungeon, game: Catalogue, thing: Holder) -> tuple[bool, bool]:
    """Whether its gold is, and whether its items are."""
    owner = _owner(game, thing)
    gold, items = game.rules.usual_treasure(game.settings, owner)
    late = owner is not None and game.rules.late_items_rule in dungeon.house_rules
    return (
        thing.treasure.gold is None and bool(gold) and not gold.isdecimal(),
        thing.treasure.items is None and bool(items) and not late,
    )


def _rolls(
    dungeon: Dungeon, game: Catalogue, level: Level, thing: Holder, done: set[tuple[int, int]]
) -> int:
    """As many as play would make. `done` gathers the squares of rooms that have had theirs."""
    if not isinstance(thing, Monster):
        return 1
    if not game.rules.one_treasure_a_room:
        return thing.headcount.count(game.party_kinds(dungeon.party))
    if thing.at in done:
        return 0
    done.update(region_at(level, thing.at) or ())
    return 1


def _items(game: Catalogue, thing: Holder, rolls: int, random: Random) -> tuple[str, ...]:
    """All of a group's finds go to its first member, as fixed items do."""
    found: list[str] = []
    for _ in range(rolls):
        rolled = game.rules.roll_treasure(
            game.settings, _owner(game, thing), thing.treasure, random
        )
        found += rolled.items or ()
    return tuple(found[:_MOST_ITEMS])


def _dealt(game: Catalogue, thing: Holder, random: Random) -> Holder:
    stats = _owner(game, thing)
    if not (isinstance(thing, Monster) and stats and game.rules.has_random_stats(stats)):
        return thing
    profile = thing.profile(game.rules.id, "monster")
    overrides = {**profile.overrides, **game.rules.roll_stats(game.settings, random)}
    return thing.with_profile(game.rules.id, "monster", profile.but(overrides=overrides))
