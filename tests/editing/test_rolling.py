from random import Random

import pytest

from designer.editing.rolling import pending, settle_pending
from designer.formats.importers.sketch.reader import read_sketch
from designer.model.things import Chest, Monster, Treasure
from designer.rulesets import GAMES, catalogue, rulebook


def lair(game="dungeoneer", monster="Hobgoblin"):
    return read_sketch(f"rules: {game}\nh = {monster}\n@.hhhh.$\n..hhhh..")


@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_left_to_the_dice_and_a_second_roll_changes_nothing(game):
    dungeon = lair(game, rulebook(game).library.of("monster")[0].name)
    assert pending(dungeon)
    settled = settle_pending(dungeon, Random(1))
    assert pending(settled) == 0
    assert settle_pending(settled, Random(2)) is settled


def test_each_caster_draws_its_own_cards_and_its_gold_still_follows_its_toughness():
    dungeon = settle_pending(lair(), Random(1))
    monsters = [monster for _, monster in dungeon.all(Monster)]
    hands = {catalogue(dungeon).stats(monster, "monster").spells for monster in monsters}
    assert len(hands) > 1
    assert all(len(set(hand)) == 2 and "dragonscale" not in hand for hand in hands)
    assert {monster.treasure.gold for monster in monsters} == {None}


def test_what_was_chosen_by_hand_stays():
    dungeon = lair()
    level, chest = next(dungeon.all(Chest))
    own = chest.but(treasure=Treasure(items=("rope",), keys=("Brass",)))
    dungeon = dungeon.with_level(level.changed(remove=[chest], put=[own]))
    treasure = next(settle_pending(dungeon, Random(1)).all(Chest))[1].treasure
    assert (treasure.items, treasure.keys) == (("rope",), ("Brass",))
    assert treasure.gold in range(20, 121, 10)


def test_an_item_that_a_house_rule_rolls_at_death_is_not_rolled_early():
    dungeon = settle_pending(lair().but(house_rules=("treasure-on-death",)), Random(1))
    assert {monster.treasure.items for _, monster in dungeon.all(Monster)} == {None}
    assert pending(dungeon) == 0


def test_a_game_with_one_hoard_a_room_rolls_only_once_there():
    dungeon = lair("kazuhiko", rulebook("kazuhiko").library.of("monster")[0].name)
    dungeon = settle_pending(dungeon.but(tables={"kazuhiko": {"treasure_on": 1}}), Random(1))
    assert sum(len(monster.treasure.items) for _, monster in dungeon.all(Monster)) == 1
