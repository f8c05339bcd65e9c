"""Whose dice are asked for, in every game."""

import pytest

from designer.engine import rulings
from designer.engine.delve import Delve
from designer.engine.record import Record
from designer.formats import open_dungeon
from designer.model.errors import Refusal
from designer.rulebook.dice import Dice, DieWanted, RealDice
from designer.rulesets import GAMES, ruleset
from tests.engine.mazes import SAMPLES
from tests.engine.scenes import do, labels, sketch

WALLED_OFF = "...#...\n@..?..>\n...#...\nlevel: Below\n<.."
FOES = {"d8": "Soldier"}


def with_real_dice(scene, which, rules="dungeoneer"):
    record = Record(Delve(ruleset(rules), sketch(f"rules: {rules}\n{scene}")), 1)
    record.choose(rulings.real_dice(which))
    return record


def searched(which, rules="dungeoneer"):
    """A room with a secret door has been searched, as far as that goes without real dice."""
    party = "party: Elf\n" * (rules == "dungeoneer")
    record = with_real_dice(party + WALLED_OFF, which, rules)
    while not (record.wanted or record.game.table.dice.rolled):
        record.step()
    return record


def requests(record, most=25):
    """Each roll that is asked for, as the tactics play on."""
    asked = []
    while record.game.decision and len(asked) < most:
        if wanted := record.wanted:
            asked.append(wanted)
            record.give(*[wanted.sides // 2 + 1] * wanted.count)
        else:
            record.step()
    return asked


@pytest.mark.parametrize("rules", GAMES)
def test_the_app_rolls_for_monsters_unless_all_dice_are_real(rules):
    scene = f"g = {FOES.get(rules, 'Goblin')}\n...#...\n@..+.g.\n...#..."
    for which, monsters_too in ((RealDice.HEROES, False), (RealDice.ALL, True)):
        asked = requests(with_real_dice(scene, which, rules), most=8)
        assert any(wanted.figure < 0 for wanted in asked)
        assert any(wanted.figure > 0 for wanted in asked) == monsters_too
        assert all(wanted.why for wanted in asked)


@pytest.mark.parametrize("rules", GAMES)
def test_no_request_betrays_a_secret_door(rules):
    record = searched(RealDice.ALL, rules)
    assert record.game.table.dice.rolled and not record.wanted


def test_dice_are_asked_for_as_they_were_in_a_game_of_format_1():
    """It held a 1, and its typed faces went to secret rolls, and to heroes who stayed, too."""
    assert searched(RealDice(1)).wanted.why == "to find a secret door"
    fighting = with_real_dice("z = Zombie\n...\n@z.\n...", RealDice(1))
    fighting.step()
    assert fighting.wanted.why == "to move"


def test_a_face_typed_for_a_hero_is_not_used_up_by_the_app():
    record = with_real_dice("@..", RealDice.HEROES)
    hero, dice = record.game.table.heroes[0], Dice("dice", real=RealDice.HEROES)
    dice.load([6])
    apps = [dice.roll(6, None), dice.roll(6, hero, secret=True)]
    assert apps == Dice("dice").rolls(2, 6, None, "")
    with pytest.raises(DieWanted) as wanted:
        dice.rolls(3, 6, hero, "to hit")
    assert wanted.value.count == 2 and dice.roll(6, hero) == 6


def test_a_hero_told_to_stay_and_fight_still_chooses_between_two_foes():
    game = with_real_dice("party: Fighter, Dwarf\nz = Zombie\n.z.\n.@z\n...", RealDice.NONE).game
    do(game, "Everybody stays and fights")
    while game.decision.figure.is_monster:
        do(game, "Stay put")
    assert sum(label.startswith("Attack") for label in labels(game)) == 2


def test_an_unknown_way_of_rolling_is_refused():
    with pytest.raises(Refusal, match="no such way"):
        with_real_dice("@..", 9)


def test_a_game_that_stops_for_initiative_after_a_quiet_round_is_not_over():
    dungeon = open_dungeon(SAMPLES[3])
    record = Record(Delve(ruleset(dungeon.rules), dungeon), 1)
    record.choose(rulings.real_dice(RealDice.HEROES))
    while not (record.wanted and record.wanted.why == "for initiative"):
        record.give(None) if record.wanted else record.step()
    assert record.game.decision


def test_the_two_tries_for_a_bows_damage_are_told_apart():
    record = with_real_dice("party: Thief\ng = Soldier\n@.....g", RealDice.HEROES, "d8")
    first, second, *_ = (each.why for each in requests(record, 12) if "damage" in each.why)
    assert "first of two" in first and "again" in second
