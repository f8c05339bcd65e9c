"""Initiative, blows, the wound track, races in a fight, and magic items."""

import pytest

from designer.engine import rulings
from designer.engine.fight.turn import STAY
from designer.rulesets.fudge.book import wounds
from designer.rulesets.fudge.book.wounds import DYING
from designer.rulesets.fudge.rules.harm import wound
from tests.engine.scenes import do, labels, log, reachable, rule, until, who
from tests.rulesets.fudge.scenes import (
    APART,
    BESIDE,
    EMPTY,
    act,
    cleric,
    conditions,
    dice,
    hero,
    last_attack,
    option,
    plan,
    scene,
    turn_of,
)

SWORD = "Attack Goblin (long sword)"
MINUSES = [1, 1, 2, 2]


def hurt(game, name, *levels):
    for level in levels:
        wound(game.table, who(game, name), level, 0)


@rule("FU-47")
def test_initiative_is_rolled_afresh_every_ten_seconds():
    game = scene(APART, script=dice(-1, 0, 1, 0, 0, 0))
    order = []
    for _ in range(6):
        order.append((game.table.clock.seconds, game.decision.figure.name[0]))
        game.choose(STAY)
        game.table.clock.last_activity = game.table.clock.turn
    assert order == [(0, "G"), (0, "A"), (10, "A"), (10, "G"), (20, "A"), (20, "G")]


def test_a_tie_for_initiative_goes_to_the_nimbler():
    assert scene(APART, hero(dexterity="poor"), script=dice(0, 0)).decision.figure.name == "Goblin"


@rule("FU-48")
def test_a_tie_misses():
    game = scene(BESIDE)
    act(game, "Ann", SWORD, -1, 1)
    assert (last_attack(game).verdict, last_attack(game).note) == ("Misses, Good against Good", "")


@rule("FU-46", "FU-49")
def test_a_missile_adds_no_strength_and_runs_out():
    game = scene(APART, hero(strength="superb"))
    ann = who(game, "Ann")
    assert ann.shots == {"long-bow": 20}
    ann.shots["long-bow"] = 1
    act(game, "Ann", "Shoot Goblin (long bow)", 1, 0)
    assert last_attack(game).note == "1 margin + 3 ODF − 2 DDF = 2 damage"
    assert not any(label.startswith("Shoot") for label in labels(turn_of(game, "Ann")))


@rule("FU-46")
def test_the_equipment_list():
    odfs = {
        "battle-axe": 4, "hand-axe": 3, "crossbow": 3, "long-bow": 3, "short-bow": 3, "dagger": 2,
        "short-sword": 3, "normal-sword": 4, "long-sword": 4, "two-hand-sword": 5, "mace": 3,
        "club": 2, "pole-arm": 5, "sling": 2, "spear": 3, "war-hammer": 3,
    }  # fmt: skip
    ann = who(scene(EMPTY, hero(weapons=list(odfs))), "Ann")
    assert {arm.kind: arm.odf for arm in ann.weapons if arm.kind} == odfs
    assert ann.shots == {"crossbow": 30, "long-bow": 20, "short-bow": 20, "sling": 30}
    suits = [
        (a, shield) for a in ("leather", "chain-mail", "plate-mail") for shield in (False, True)
    ]
    worn = [who(scene(EMPTY, hero(armour=a, shield=shield)), "Ann").ddf for a, shield in suits]
    assert worn == [2, 3, 4, 5, 6, 7]


@rule("FU-04", "FU-14", "FU-15", "FU-16", "FU-18")
@pytest.mark.parametrize(
    ("classes", "untrained", "ddf"),
    [
        (["fighter"], -1, 7),
        (["magic-user"], -3, 0),
        (["cleric"], -2, 7),
        (["thief"], -2, 2),
        (["magic-user", "fighter"], -1, 7),
    ],
)
def test_class_sets_the_untrained_skill_and_what_may_be_worn(classes, untrained, ddf):
    member = hero(classes=classes, weapons=["club"], items=("plate-mail", "leather", "shield"))
    ann = who(scene(EMPTY, member), "Ann")
    assert (ann.weapons[0].skill, ann.ddf) == (untrained, ddf)


@rule("FU-09", "FU-11")
@pytest.mark.parametrize(
    ("race", "weapon", "ignored"),
    [
        ("elf", "long-sword", 1),
        ("elf", "long-bow", 1),
        ("elf", "short-bow", 0),
        ("halfling", "sling", 1),
        ("halfling", "long-sword", 0),
        ("human", "long-bow", 0),
    ],
)
def test_a_race_ignores_one_minus_with_its_own_weapons(race, weapon, ignored):
    game = scene(BESIDE if "sword" in weapon else APART, hero(race=race, weapons=[weapon]))
    turn_of(game, "Ann")
    do(game, labels(game)[0], dice=MINUSES)
    assert sum(last_attack(game).roll.faces) == ignored - 2
    assert ("1 minus ignored" in log(game)) == bool(ignored)


@rule("FU-12")
@pytest.mark.parametrize(("roll", "first"), [(2, "Ann"), (1, "Goblin")])
def test_a_halfling_gains_a_turn_on_great(roll, first):
    game = scene(APART, hero(race="halfling"), script=dice(roll, -4, 4))
    assert game.decision.figure.name == first


@rule("FU-13")
@pytest.mark.parametrize(
    ("race", "sees"), [("dwarf", 1), ("elf", 1), ("human", 0), ("halfling", 0)]
)
def test_infravision_in_heroes(race, sees):
    game = scene(plan(APART, dark=True), hero(race=race, gear=[]))
    assert who(game, "Goblin").in_sight == sees


@rule("FU-13")
@pytest.mark.parametrize(("monster", "skill"), [("Goblin", 0), ("Kobold", 0), ("Orc", -1)])
def test_a_monster_with_no_infravision_fights_blind_in_the_dark(monster, skill):
    game = scene(plan(BESIDE, monster, dark=True), hero(gear=[]))
    act(game, monster, "Attack Ann")
    assert last_attack(game).roll.bonus == skill


def test_a_torch_shows_thirty_feet_for_an_hour():
    game = scene(plan("@...........", dark=True))
    assert len(game.table.known.seen) == 7
    do(game, "Wait an hour")
    assert log(game).count("lights a torch") == 2
    do(game, "Put out the torch")
    assert game.table.light is None


def test_full_boxes_overflow_all_the_way_to_death():
    game, seen = scene(EMPTY, hero(), hero(name="Bob")), []
    for _ in range(8):
        hurt(game, "Bob", wounds.SCRATCH)
        seen.append((max(who(game, "Bob").wounds), who(game, "Bob").helpless))
    assert [level for level, _ in seen] == [1, 1, 1, 2, 3, 4, 5, 6]
    assert [helpless for _, helpless in seen[4:7]] == [False, True, True]
    assert who(game, "Bob").fallen
    assert [wounds.wound_level(n) for n in range(-1, 12)] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5]


@pytest.mark.parametrize(("rules", "bonus"), [((), 0), (["wound-penalties-add"], -1)])
def test_only_the_worst_wound_tells(rules, bonus):
    game = scene(BESIDE, rules=rules)
    hurt(game, "Ann", wounds.HURT, wounds.VERY_HURT)
    act(game, "Ann", SWORD)
    assert last_attack(game).roll.bonus == bonus


@pytest.mark.parametrize(("rules", "left"), [((), [1]), (["scratches-clear-after-fights"], [])])
def test_scratches_outlast_a_fight_but_not_a_night(rules, left):
    game = scene(BESIDE, rules=rules)
    hurt(game, "Ann", wounds.SCRATCH)
    act(game, "Ann", SWORD, 4, -4)
    until(game, lambda: not game.table.in_fight)
    assert who(game, "Ann").wounds == left
    do(game, "Wait until dawn")
    assert who(game, "Ann").wounds == []


def test_other_wounds_mend_by_a_level_a_week():
    game = scene(EMPTY, hero(wound="very-hurt"))
    do(game, *["Wait until dawn"] * 6)
    assert conditions(game, "Ann") == ("Very Hurt (−2)",)
    do(game, "Wait until dawn")
    assert conditions(game, "Ann") == ("Hurt (−1)",)


@pytest.mark.parametrize("tended", [True, False])
def test_near_death_kills_in_an_hour_unless_it_is_tended(tended):
    game = scene(EMPTY, hero(), hero(name="Bob"))
    hurt(game, "Bob", wounds.NEAR_DEATH)
    do(game, *["Tend Bob"] * tended, "Wait an hour")
    assert who(game, "Bob").fallen != tended


def test_the_tactics_tend_a_friend_and_carry_them_home():
    game = scene(EMPTY, hero(), hero(name="Cy"), hero(name="Bob"))
    hurt(game, "Bob", wounds.NEAR_DEATH)
    game.choose(rulings.move(-1, game.table.heroes[0].tile + 5))
    assert game.finish().deaths == 0
    assert "picks up Bob" in log(game)
    assert who(game, "Bob") in game.table.escaped
    assert DYING not in who(game, "Bob").effects


def test_the_overfiend_sets_wound_boxes():
    game = scene(EMPTY, hero(), hero(name="Bob"))
    game.choose(rulings.set_health(-2, 2))
    assert conditions(game, "Bob")[0] == "Incapacitated"
    game.choose(rulings.set_health(-2, 8))
    assert (conditions(game, "Bob"), who(game, "Bob").helpless) == ((), False)


@rule("FU-17")
@pytest.mark.parametrize("roll", [1, 2])
def test_a_cleric_turns_undead_on_great_once_a_fight(roll):
    game = scene(plan(BESIDE, "Zombie"), cleric(wisdom="superb"))
    act(game, "Ann", "Turn the undead", roll, 0)
    assert ("Attack Ann" in labels(turn_of(game, "Zombie"))) == (roll < 2)
    assert (game.decision.advice().verb == "move") == (roll == 2)
    assert "Turn the undead" not in labels(turn_of(game, "Ann"))
    assert "Turn the undead" not in labels(turn_of(scene(BESIDE, cleric()), "Ann"))


@rule("FU-19")
def test_a_thief_hides_creeps_up_and_picks_a_pocket():
    dungeon = plan(APART)
    game = scene(dungeon, hero("thief"), hero(name="Bob"))
    act(game, "Ann", "Hide in shadows", 0)
    assert conditions(game, "Ann") == ("Hiding",)
    act(game, "Ann", "Move beside Goblin", 1)
    assert "Poor" in option(game, "Attack Goblin (short sword)").odds.details[0]
    do(game, "Pick the pockets of Goblin", dice=dice(1))
    assert who(game, "Goblin").robbed
    do(turn_of(game, "Ann"), min(reachable(game)), dice=dice(0))
    assert conditions(game, "Ann") == ()


@rule("FU-58")
def test_magic_weapons_and_shields_ignore_minuses():
    game = scene(BESIDE, hero(items=("mace-of-the-dawn", "watchful-shield", "steady-bracers")))
    do(turn_of(game, "Ann"), "Attack Goblin (mace of the dawn)", dice=[1] * 4 + dice(4))
    assert last_attack(game).roll.faces == (0, 0, -1, -1)
    do(turn_of(game, "Goblin"), "Attack Ann", dice=dice(-4, -3))
    assert last_attack(game).against.faces == (0, 0, -1, 0)


@rule("FU-58")
def test_necklaces_bracers_and_a_ring_that_casts_at_will():
    items = ("necklace-of-warding", "bracers-of-might", "bracers-of-grace", "ring-of-shielding")
    game = scene(APART, hero(items=items))
    ann = who(game, "Ann")
    assert (ann.ddf, ann.traits["strength"], ann.traits["dexterity"]) == (1, 1, 1)
    act(game, "Ann", "Cast Mystic Armor")
    assert "Cast Mystic Armor" in labels(turn_of(game, "Ann"))
