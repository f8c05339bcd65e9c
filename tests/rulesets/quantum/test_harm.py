import pytest

from tests.engine.scenes import do, log, rule, until, who
from tests.rulesets.quantum.scenes import hero, start_fight, turn_of

HIT, STANDS, DROPS = [6, 6], [6, 6], [1, 1]


def struck(game, *dice):
    turn_of(game, "Orc")
    do(game, "Attack Ann", dice=[*HIT, *dice])
    return who(game, "Ann")


def after_the_fight(blows, triage, talents=(), **settings):
    """Ann is Wounded by each blow, and then Bob fells the orc."""
    friends = hero(stamina=4), hero("Bob", talents=list(talents))
    game = start_fight(*friends, rows="@o\n..", orc={"stamina": 1}, orc_first=True, **settings)
    for blow in blows:
        struck(game, *blow)
    turn_of(game, "Bob")
    do(game, "Attack Orc", dice=[*HIT, 1, *triage])
    return game, who(game, "Ann")


@rule("QD-35")
@pytest.mark.parametrize(("throw", "down"), [([2, 3], False), ([2, 2], True)])
def test_at_no_stamina_a_hero_is_wounded_and_throws_physical_to_fight_on(throw, down):
    game = start_fight(hero(stamina=4, physical=1), hero("Bob"), rows="@o\n..", orc_first=True)
    assert struck(game, 3).wounds == 0
    ann = struck(game, 1, *throw)
    assert (ann.wounds, ann.helpless) == (1, down)


@rule("QD-36")
def test_each_further_injury_is_another_wound_and_another_throw():
    game = start_fight(hero(stamina=4), hero("Bob"), rows="@o\n..", orc_first=True)
    struck(game, 4, *STANDS)
    ann = struck(game, 1, *DROPS)
    assert (ann.wounds, ann.helpless) == (2, True)


@rule("QD-37")
@pytest.mark.parametrize(("second", "dead"), [(4, False), (5, True)])
def test_more_than_twice_the_stamina_kills(second, dead):
    game = start_fight(hero(stamina=4), orc_first=True)
    struck(game, 4, *STANDS)
    assert struck(game, second, *STANDS).fallen == dead


@rule("QD-38")
@pytest.mark.parametrize(
    ("throw", "dead", "days", "physical", "stamina"),
    [
        ([1, 1], True, 0, 0, 0),
        ([1, 2], False, 30, -1, 0),
        ([2, 2], False, 30, -1, 0),
        ([2, 3], False, 30, 0, 0),
        ([3, 4], False, 7, 0, 0),
        ([4, 4], False, 7, 0, 0),
        ([4, 5], False, 0, 0, 1),
    ],
)
def test_triage_has_five_outcomes(throw, dead, days, physical, stamina):
    _, ann = after_the_fight([[4, *DROPS]], throw)
    assert (ann.fallen, ann.days_in_bed) == (dead, days)
    assert (ann.skills["physical"], ann.stamina) == (physical, stamina)


@rule("QD-38")
def test_each_wound_after_the_first_takes_one_off_triage():
    game, ann = after_the_fight([[4, *STANDS], [1, *STANDS], [1, *STANDS]], [5, 5])
    assert "[5][5] − 2 = 8, a week in bed" in log(game)
    assert (ann.helpless, ann.days_in_bed) == (False, 7)


@rule("QD-39")
def test_a_healer_gives_triage_advantage():
    _, ann = after_the_fight([[4, *DROPS]], [1, 4, 5], ["healer"])
    assert (ann.helpless, ann.stamina) == (False, 1)


@rule("QD-39")
def test_a_healer_who_is_down_gives_no_advantage():
    friends = hero(stamina=4, talents=["healer"]), hero("Bob")
    game = start_fight(*friends, rows="@o\n..", orc={"stamina": 1}, orc_first=True)
    assert struck(game, 4, *DROPS).helpless
    turn_of(game, "Bob")
    do(game, "Attack Orc", dice=[*HIT, 1, 3, 4])
    assert "Ann throws for Triage: [3][4] = 7" in log(game)
    assert "Advantage: a Healer" not in log(game)


def test_a_house_rule_turns_death_into_maiming():
    _, ann = after_the_fight([[4, *DROPS]], [1, 1], house_rules=["triage-never-kills"])
    assert (ann.fallen, ann.maimed) == (False, 1)


def test_a_house_rule_lets_monsters_fight_on():
    game = start_fight(orc={"stamina": 3}, house_rules=["monsters-fight-on"])
    do(game, "Attack Orc", dice=[*HIT, 3, *STANDS])
    assert (who(game, "Orc").fallen, who(game, "Orc").wounds) == (False, 1)


def test_the_tactics_carry_a_convalescent_home():
    game, ann = after_the_fight([[4, *DROPS]], [3, 4])
    until(game, lambda: game.outcome)
    assert "Bob picks up Ann" in log(game)
    assert (ann in game.table.escaped, game.outcome.deaths) == (True, 0)


def test_a_convalescent_is_carried_by_hand_and_gets_up_after_a_week():
    game, ann = after_the_fight([[4, *DROPS]], [3, 4])
    do(game, "Carry Ann", *["Wait until dawn"] * 6)
    assert ann.helpless
    do(game, "Wait until dawn")
    assert (ann.helpless, ann.stamina, bool(ann.tiles)) == (False, 4, True)


def test_running_out_of_the_dungeon_does_not_escape_triage():
    game = start_fight(hero(stamina=4), orc_first=True)
    ann = struck(game, 4, *STANDS)
    do(game, "Leave the dungeon", dice=[1, 1])
    assert (ann.fallen, game.outcome.ending) == (True, "wipe")
