import pytest

from designer.engine.core.choices import Choice
from designer.model.errors import Refusal
from designer.model.things import Door, Monster
from designer.rulesets.d8.book.settings import MANY_ACTIONS, STRAIGHT_CHARGES
from tests.engine.scenes import altered, do, labels, log, reachable, rule, where, who
from tests.rulesets.d8.scenes import BOW, FOES_LEAD, SWORD, bout, duel, odds, plan, up

ATTACK, READY = "Attack Mog (1 point)", "Ready an interrupt (1 point)"
FOCUS = "Focus for +1 (2 points)"


@rule("D8-08", "D8-11")
def test_a_figure_has_its_level_in_points_and_a_square_costs_one():
    game = duel({"level": 3}, rows="@......m")
    assert reachable(game) == {(1, 0), (2, 0), (3, 0)}
    do(game, (2, 0))
    assert reachable(game) == {(1, 0), (3, 0)}


@rule("D8-09")
def test_heroes_go_in_order_with_a_monster_after_each():
    game, order = bout("@..m ...m ....", {}, {}, {}), []
    for _ in range(8):
        order.append(up(game))
        do(game, FOCUS)
    assert order == ["Ann", "Mog", "Bob", "Nog", "Cy", "Mog", "Ann", "Nog"]


@rule("D8-10", "D8-08")
def test_the_round_lasts_until_all_points_are_spent():
    game, order = bout("@..m", {"level": 2}, foe={"level": 4}), []
    while game.table.clock.turn == 1:
        order.append(up(game))
        do(game, FOCUS)
    assert order == ["Ann", "Mog", "Mog"]
    assert (who(game, "Ann").points, who(game, "Mog").points) == (2, 4)


def test_it_also_ends_when_all_pass_and_points_are_not_saved():
    game = bout("@..m")
    do(game, "Pass", FOCUS)
    assert (up(game), game.table.clock.turn) == ("Ann", 1)
    do(game, "Pass", "Pass")
    assert (game.table.clock.turn, who(game, "Ann").points) == (2, 6)


def test_one_who_only_defends_gets_no_more_goes():
    game = bout("@m")
    do(game, "Only defend this round", FOCUS, "Attack Ann (1 point)")
    assert "Defend with 6" in labels(game)


def test_by_a_house_rule_a_go_is_any_number_of_actions():
    game = bout("@..m", switches=[MANY_ACTIONS])
    do(game, FOCUS, FOCUS)
    assert up(game) == "Ann"


@rule("D8-41")
def test_foes_lead_on_three_faces_in_eight_and_it_is_rolled_each_round():
    assert [up(bout("@..m", lead=face)) for face in range(1, 9)] == ["Mog"] * 3 + ["Ann"] * 5
    game = bout("@..m")
    do(game, "Pass", "Pass", dice=[FOES_LEAD])
    assert up(game) == "Mog"


@rule("D8-12")
@pytest.mark.parametrize("dice", [[1, 1], [5, 5, 1]], ids=["miss", "hit"])
def test_a_skirmish_drives_the_foe_a_square_a_point(dice):
    game = duel({"level": 4}, rows="@m.....", asks=["skirmish"])
    do(game, ATTACK, dice=dice)
    assert reachable(game) == {(2, 0), (3, 0), (4, 0)}
    do(game, (3, 0))
    assert (where(game, "Mog"), where(game, "Ann"), who(game, "Ann").points) == ((3, 0), (0, 0), 1)


def test_nobody_is_driven_through_a_shut_door():
    game = duel(rows="@m.+..", asks=["skirmish"])
    do(game, ATTACK, dice=[1, 1])
    assert reachable(game) == {(2, 0)}


@rule("D8-14")
def test_a_charge_costs_its_squares_and_ends_in_a_free_blow():
    game = duel({"level": 4}, rows="@...m")
    do(game, "Charge Mog (3 points)", dice=[5, 5, 4])
    assert (where(game, "Ann"), who(game, "Ann").points, who(game, "Mog").luck) == ((3, 0), 1, 16)
    far = duel({"level": 2}, rows="@...m")
    with pytest.raises(Refusal, match="no clear run"):
        far.choose(Choice("charge", who(far, "Mog").id))


@pytest.mark.parametrize(
    ("rows", "can"), [("@..m", True), ("@.m", False), ("@.... ..... ....m", False)]
)
def test_by_a_house_rule_a_charge_needs_a_straight_run(rows, can):
    assert any("Charge" in label for label in labels(duel(rows=rows)))
    assert (
        any("Charge" in label for label in labels(duel(rows=rows, switches=[STRAIGHT_CHARGES])))
        == can
    )


@rule("D8-16")
def test_a_breather_costs_more_for_each_foe_beside_and_stops_at_full_luck():
    game = duel({"level": 7, "luck_lost": 9}, rows="m@m")
    do(game, "Take a breather (3 points)", dice=[5])
    assert (who(game, "Ann").luck, who(game, "Ann").points) == (16, 4)
    do(game, "Take a breather (3 points)", dice=[8])
    assert who(game, "Ann").luck == 20


@rule("D8-17")
def test_changing_weapons_costs_a_point():
    game = duel({"weapon": SWORD, "spare": BOW}, rows="@...m")
    assert "Shoot Mog (1 point)" not in labels(game)
    do(game, "Take up the bow (1 point)")
    assert "Shoot Mog (1 point)" in labels(game)
    assert who(game, "Ann").points == 5


@rule("D8-19")
def test_focus_costs_one_more_than_it_gives_and_lasts_one_roll():
    game = duel()
    do(game, "Focus for +3 (4 points)")
    assert (who(game, "Ann").points, odds(game, ATTACK)) == (2, 49 / 64)
    do(game, ATTACK, dice=[3, 4, 2])
    assert (who(game, "Mog").luck, odds(game, ATTACK)) == (18, 28 / 64)
    with pytest.raises(Refusal, match="costs 2 points, and Ann has 1 point"):
        game.choose(Choice("focus", 0, 1))


@rule("D8-18")
def test_an_interrupt_comes_before_the_blow_of_a_charge():
    game = bout("@...m", foe={"luck": 2})
    do(game, READY, "Charge Ann (3 points)", ATTACK, "No defence", dice=[5, 5, 3])
    assert who(game, "Mog").fallen
    assert "Mog attacks" not in log(game)


@rule("D8-18")
@pytest.mark.parametrize(
    ("answer", "luck"), [("Call it off (1 point)", 20), ("Attack Bob (1 point)", 17)]
)
def test_an_interrupt_goes_off_at_a_friend_unless_a_point_cancels_it(answer, luck):
    game = duel({}, {"level": 2}, rows="@.....m .......", at=[(3, 0)])
    do(game, READY, (1, 0), answer, dice=[5, 5, 3])
    assert (who(game, "Bob").luck, who(game, "Ann").points) == (luck, 4)


@rule("D8-18")
def test_an_interrupt_fails_without_a_point_to_carry_it_through():
    game = bout("@...m", {"level": 1})
    do(game, READY, (1, 0))
    assert "Ann has no point left for the interrupt" in log(game)
    assert who(game, "Mog").luck == 20


def test_an_archer_can_cover_a_door_and_the_mover_then_walks_on():
    game = bout(altered(plan("@...+.m"), Door, style="arch"), {"weapon": BOW})
    do(game, "Ready an interrupt at the archway (1 point)", (2, 0))
    assert (up(game), where(game, "Mog")) == ("Ann", (3, 0))
    do(game, ATTACK, "No defence", dice=[5, 5, 3, 1])
    assert (who(game, "Mog").luck, where(game, "Mog")) == (17, (2, 0))


def test_the_ambushed_have_no_points_for_a_round():
    game = bout(altered(plan("@.....m"), Monster, stance="ambush"))
    do(game, (4, 0), dice=[8])
    assert (up(game), who(game, "Ann").points) == ("Mog", 0)
    do(game, "Pass")
    assert who(game, "Ann").points == 6
