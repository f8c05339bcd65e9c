"""Dying, spells, loads, obstacles and renown."""

import pytest

from designer.engine.result import result_of
from designer.model.entries import Profile
from designer.model.events import Event
from designer.model.goals import Goal
from designer.model.things import Chest, Treasure
from designer.rulesets import catalogue
from designer.rulesets.d8.book.inn import Octahedron
from designer.rulesets.d8.book.settings import BREATHE_ANY_TIME
from designer.rulesets.d8.rules.items import load
from tests.engine.scenes import altered, do, edited, labels, log, rule, until, who
from tests.rulesets.d8.scenes import FOES_LEAD, SWORD, bout, duel, odds, plan

BOLT, MEND, WARD = ({"kind": kind, "level": 2} for kind in ("bolt", "mend", "ward"))


def felled(face, bob=(), damage=5, rows="@m .."):
    game = bout(rows, {"luck": 2}, dict(bob), at=[(0, 1)], foe={"level": 1}, lead=FOES_LEAD)
    do(game, "Attack Ann (1 point)", "No defence", dice=[5, 5, damage, face])
    return game


def home(game):
    inn = Octahedron(catalogue(game.table.delve.dungeon))
    return [inn.stats(member) for member in inn.homecoming(result_of(game.table)).party.members]


@rule("D8-28")
@pytest.mark.parametrize(("face", "rounds"), list(enumerate([1, 1, 2, 2, 3, 3, 4, 4], 1)))
def test_the_dying_have_half_a_d8_more_rounds(face, rounds):
    game = felled(face)
    while not who(game, "Ann").fallen:
        assert game.decision.figure is not who(game, "Ann")
        do(game, "Pass")
    assert game.table.clock.turn == 2 + rounds


@rule("D8-28")
def test_nought_is_still_standing():
    ann = who(felled(1, damage=2), "Ann")
    assert (ann.luck, ann.helpless) == (0, False)


@rule("D8-28")
def test_magic_saves_the_dying():
    game = felled(1, {"spells": [MEND]}, damage=8)
    do(game, "Cast Mend 2 on Ann (1 point)", dice=[6, 6, 1])
    assert (who(game, "Ann").luck, who(game, "Ann").helpless) == (0, False)
    game = felled(1, {"items": ["lucky-draught"]})
    game.step()
    assert (who(game, "Ann").helpless, who(game, "Bob").pack) == (False, [])


def test_a_friend_carried_out_in_time_lives_and_is_a_load_on_the_way():
    game = felled(8)
    do(game, "Pick up Ann")
    assert load(game.table, who(game, "Bob")) == 5
    do(game, (0, 0), "Leave the dungeon")
    assert game.outcome.deaths == 0
    assert [stats.luck_lost for stats in home(game)] == [0, 0]


def test_with_no_magic_the_tactics_carry_a_dying_friend_out_if_there_is_time():
    game = felled(8, rows="@m ..")
    who(game, "Mog").luck = 0
    do(game, "Attack Mog (1 point)", dice=[5, 5, 1])
    assert game.finish().deaths == 0
    assert "Bob picks up Ann" in log(game)


@rule("D8-38")
@pytest.mark.parametrize(("dice", "luck"), [([4, 5, 3], 15), ([4, 4], 20)])
def test_casting_adds_wizardry_less_level_and_the_spell_goes_either_way(dice, luck):
    game = duel({"wizardry": 3, "spells": [BOLT], "luck_lost": 20}, rows="@...m", foe={"armour": 4})
    do(game, "Cast Bolt 2 on Mog (1 point)", dice=dice)
    assert (who(game, "Mog").luck, who(game, "Ann").memorised) == (luck, [])


def test_a_ward_hinders_attackers_for_the_round():
    game = bout("@m", {"spells": [WARD]})
    do(game, "Cast Ward 2 on Ann (1 point)", dice=[6, 6])
    assert odds(game, "Attack Ann (1 point)") == 15 / 64
    do(game, "Pass", "Pass", dice=[FOES_LEAD])
    assert odds(game, "Attack Ann (1 point)") == 28 / 64


@rule("D8-37", "D8-39")
def test_a_found_libram_teaches_a_spell_in_an_hour_and_the_spell_takes_a_slot():
    game = bout(altered(plan("@$"), Chest, treasure=Treasure(gold=0, items=("libram-of-storms",))))
    ann = who(game, "Ann")
    assert not any("memorise" in label for label in labels(game))
    do(game, "Empty the chest")
    before = game.table.clock.seconds, load(game.table, ann)
    do(game, "Ann: memorise Bolt 8 (an hour)")
    assert [spell.title for spell in ann.memorised] == ["Bolt 8"]
    assert (game.table.clock.seconds, load(game.table, ann)) == (before[0] + 3600, before[1] + 1)


@rule("D8-37")
def test_waiting_brings_back_a_cast_spell_an_hour():
    game = bout("@.", {"spells": [BOLT, WARD, {"level": 1}]})
    for spell in ("Bolt 2", "Ward 2", "Bolt 1"):
        do(game, f"Ann: cast {spell} for show", dice=[7, 7])
    known = []
    for wait in ("Wait ten minutes", "Wait an hour, and study", "Wait until dawn, and study"):
        do(game, wait)
        known.append(len(who(game, "Ann").memorised))
    assert known == [0, 1, 3]


def test_the_tactics_mend_the_hurt_and_wait_to_study():
    game = bout(plan("@.+.m"), {"spells": [MEND], "wizardry": 20, "luck_lost": 4})
    until(game, lambda: "Ann memorises Mend 2" in log(game) or game.outcome)
    assert log(game).index("is mended") < log(game).index("The party waits an hour")


@rule("D8-31", "D8-33")
@pytest.mark.parametrize(
    ("armour", "ropes", "in_64"), [(0, 10, 43), (0, 12, 28), (4, 6, 43), (4, 7, 36)]
)
def test_each_thing_beyond_ten_and_thews_takes_one_off(armour, ropes, in_64):
    game = duel({"thews": 1, "weapon": SWORD, "armour": armour, "items": ["rope"] * ropes})
    assert odds(game, "Attack Mog (1 point)") == in_64 / 64


def test_what_would_overload_them_is_left_until_they_insist():
    dungeon = altered(plan("@$"), Chest, treasure=Treasure(gold=0, items=("plate",)))
    game = bout(dungeon, {"items": ["rope"] * 7})
    do(game, "Empty the chest")
    assert who(game, "Ann").armour == 0
    do(game, "Pick up what was left")
    ann = who(game, "Ann")
    assert game.table.delve.rules.card(game.table, ann).conditions == ("Overloaded −1",)
    do(game, "Ann: throw away the Rope")
    assert (ann.armour, load(game.table, ann)) == (4, 10)


def test_a_weapon_handed_over_leaves_the_hand():
    game = bout("@..", {"items": ["bow"]}, {})
    do(game, "Ann: take up the bow", "Ann: hand Bob the Bow", "Bob: take up the bow")
    assert [hero.held.title for hero in game.table.party] == ["Fists", "Bow"]


@rule("D8-03", "D8-23")
def test_a_lock_takes_guile_and_luck_can_help():
    game = bout("@.*..", {"guile": 2, "thews": 3})
    assert odds(game, "Force the door") == 43 / 64
    do(game, "Pick the door’s lock", "Spend 2 Luck, leaving 18", dice=[3, 4])
    assert not game.table.known.locks


@pytest.mark.parametrize(("answer", "luck"), [("No", 14), ("Spend 2 Luck, leaving 18", 18)])
def test_a_trap_can_be_dodged(answer, luck):
    game = bout("@.^.")
    do(game, (2, 0), answer, dice=[4, 4, 6])
    assert who(game, "Ann").luck == luck


@rule("D8-28")
def test_a_trap_can_start_the_same_count():
    game = bout("@..^.", {"luck": 1}, {"level": 1})
    do(game, (3, 0), dice=[1, 1, 5, 2])
    assert who(game, "Ann").helpless
    do(game, "Pass")
    assert who(game, "Ann").fallen


def test_a_failed_search_gives_nothing_away():
    game = bout("@..?. ...##")
    do(game, next(label for label in labels(game) if "Search" in label), dice=[1, 2])
    assert "Leave the dungeon" in labels(game)
    assert game.table.log[-1].line(game.table).private


def test_breathers_between_fights_need_a_house_rule():
    assert "Take a breather" not in labels(bout("@.", {"luck_lost": 5}))
    game = bout("@.", {"luck_lost": 5}, switches=[BREATHE_ANY_TIME])
    do(game, "Take a breather", dice=[3])
    assert who(game, "Ann").luck == 18


def feat(**check):
    event = Event(
        id=99, at=(1, 0), name="idol", check="roll", when="examine", success=[{"do": "reward"}]
    )
    return edited(plan("@.."), put=[event.with_profile("d8", "check", Profile(overrides=check))])


@rule("D8-01")
@pytest.mark.parametrize(
    ("check", "told"),
    [
        ({"adds": "lore"}, "Gossip +3"),
        ({"adds": "another", "name": "baking"}, "Baking +2"),
        ({"adds": "another", "name": "Juggling"}, "No Juggling stat +0"),
    ],
)
def test_checks_and_cards_use_the_groups_names(check, told):
    five = {"Baking": 2, "Sneezing": 0, "Gossip": 3, "Whiskers": 0, "Pluck": 0}
    game = bout(feat(**check), {"five": five})
    do(game, "Examine the idol", dice=[5, 5])
    assert told in log(game)
    card = game.table.delve.rules.card(game.table, who(game, "Ann"))
    assert [stat.name for stat in card.stats][-5:] == list(five)


@rule("D8-26")
def test_a_marked_feat_and_the_goal_each_come_home_as_a_deed():
    game = bout(feat().but(goals=[Goal()]), {}, {})
    do(game, "Examine the idol", "Leave the dungeon", dice=[5, 5])
    assert [stats.deeds for stats in home(game)] == [2, 1]
    game = bout("@.+.m")
    do(game, "Leave the dungeon")
    assert home(game)[0].deeds == 0


@rule("D8-24")
@pytest.mark.parametrize(("lost", "still"), [(10, 4), (5, 0)])
def test_level_luck_comes_back_between_delves(lost, still):
    game = bout("@.", {"luck_lost": lost})
    do(game, "Wait until dawn")
    assert who(game, "Ann").luck == 20 - lost
    do(game, "Leave the dungeon")
    assert home(game)[0].luck_lost == still
