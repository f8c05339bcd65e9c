"""Memory, scrolls and prayer, and each spell."""

import re

import pytest

from designer.engine.board.features import LOCKED, SHUT
from designer.engine.fight.turn import STAY
from designer.engine.rules.time import DAY
from designer.model.things import Chest, Door, Trap, Treasure
from designer.rulesets.fudge.book import wounds
from designer.rulesets.fudge.rules.harm import wound
from tests.engine.scenes import altered, do, labels, log, reachable, rule, until, where, who
from tests.rulesets.fudge.scenes import (
    APART,
    BESIDE,
    EMPTY,
    act,
    caster,
    cleric,
    conditions,
    dice,
    hero,
    last_attack,
    plan,
    scene,
    turn_of,
)

BOB = hero(name="Bob")
BOLT = "Cast Mystic Bolt on Goblin"


def ddf_against(game, monster, verb="Attack"):
    act(game, monster, f"{verb} Ann", 1, 0, 4)
    note = last_attack(game).note
    assert note.endswith(" damage")
    ddf = re.search(r"− (\d+) DDF", note)
    return int(ddf[1]) if ddf else 0


@rule("FU-20", "FU-21")
def test_a_spell_is_forgotten_and_takes_four_rounds_to_memorise():
    game = scene(BESIDE, hero("magic-user", memorised="mystic-bolt"))
    assert [label for label in labels(turn_of(game, "Ann")) if "Cast" in label] == [BOLT]
    act(game, "Ann", BOLT)
    for count in range(1, 5):
        assert not any("Cast" in label for label in labels(turn_of(game, "Ann")))
        game.table.clock.last_activity = game.table.clock.turn
        do(game, f"Memorise Sleep (round {count} of 4)")
    assert "Cast Sleep" in labels(turn_of(game, "Ann"))


@rule("FU-21")
def test_only_the_book_can_be_memorised_from():
    member = hero("magic-user", book=["sleep", "levitate"], items=("scroll-of-charm",))
    game = scene(EMPTY, member)
    do(game, "Ann: memorise a spell")
    assert (who(game, "Ann").memorised, game.table.clock.seconds) == (["levitate"], 40)


@rule("FU-22")
def test_a_scroll_takes_a_day_to_write_and_is_read_once():
    game = scene(EMPTY, hero("magic-user", book=["sleep", "levitate"]))
    do(game, "Ann: spend a day writing a scroll")
    do(game, labels(game)[1])
    assert (who(game, "Ann").items, game.table.clock.seconds) == (["scroll-of-levitate"], DAY)
    do(game, "Ann: read the scroll of Levitate")
    ann = who(game, "Ann")
    assert (ann.items, ann.memorised, game.table.clock.seconds) == ([], ["sleep"], DAY + 20)


@rule("FU-22")
def test_a_scroll_takes_two_rounds_in_a_fight_and_a_magic_user():
    game = scene(BESIDE, caster("levitate", items=("scroll-of-mystic-bolt",)))
    assert BOLT not in labels(turn_of(game, "Ann"))
    do(game, "Start on the scroll of Mystic Bolt (2 rounds)")
    act(game, "Ann", BOLT)
    assert (who(game, "Ann").items, who(game, "Goblin").wounds) == ([], [wounds.SCRATCH])
    fighter = scene(BESIDE, hero(items=("scroll-of-mystic-bolt",)))
    assert not any("scroll" in label for label in labels(turn_of(fighter, "Ann")))


@rule("FU-23")
def test_a_cleric_chooses_one_spell_each_morning():
    game = scene(EMPTY, cleric())
    do(game, "Ann: choose today’s spell")
    do(
        game,
        next(label for label in labels(game) if label.startswith("Purify")),
        "Ann: cast Purify",
    )
    assert not any(label.startswith("Ann:") for label in labels(game))
    do(game, "Wait until dawn")
    assert {"Ann: choose today’s spell", "Ann: cast Healing Hands"} <= {*labels(game)}
    do(game, *["Wait an hour"] * 6)
    assert "Ann: choose today’s spell" not in labels(game)


@rule("FU-24")
@pytest.mark.parametrize("roll", [-4, 1])
def test_a_spell_lasts_six_and_4df_rounds(roll):
    game = scene(BESIDE, caster("mystic-armor"))
    cast_in = turn_of(game, "Ann").table.clock.turn
    do(game, "Cast Mystic Armor", dice=dice(roll))
    while conditions(game, "Ann"):
        game.choose(STAY)
    assert game.table.clock.turn - cast_in - 1 == 6 + roll


@rule("FU-25", "FU-38")
@pytest.mark.parametrize(
    ("spell", "end"), [("cast-illusions", "vanishes"), ("ventriloquism", "finds nobody")]
)
def test_a_trick_lures_a_monster_until_it_gets_there(spell, end):
    game = scene("@...m.....\n..........", caster(spell))
    turn_of(game, "Ann")
    aims = (o for o in game.decision.options() if o.choice.verb == f"cast:{spell}")
    game.choose(max(aims, key=lambda option: option.tiles).choice)
    turn_of(game, "Goblin").step()
    assert where(game, "Goblin")[0] == 8
    assert end in log(game)
    turn_of(game, "Goblin").step()
    assert where(game, "Goblin")[0] < 8


@rule("FU-26")
@pytest.mark.parametrize(("roll", "side"), [(1, 0), (2, 1)])
def test_charm_wins_a_monster_over_for_a_while(roll, side):
    game = scene(APART, caster("charm"))
    act(game, "Ann", "Cast Charm on Goblin", roll, 0)
    assert who(game, "Goblin").side == side
    if not side:
        until(game, lambda: not game.table.in_fight)
        do(game, "Wait ten minutes")
        assert (who(game, "Goblin").side, game.table.in_fight) == (1, True)


@rule("FU-27")
@pytest.mark.parametrize(
    "member", [caster("create-light", gear=[]), cleric("create-light", gear=[])]
)
def test_create_light_is_thirty_feet_across_and_goes_with_the_party(member):
    game = scene(plan("@.........", dark=True), member)
    do(game, "Ann: cast Create Light")
    assert len(game.table.known.seen) == 4
    do(game, (3, 0))
    assert len(game.table.sight(who(game, "Ann"))) == 7
    do(game, "Wait ten minutes")
    assert game.table.light is None


@rule("FU-28")
def test_nobody_can_attack_an_invisible_friend():
    game = scene("@m\n..", caster("invisibility"), BOB)
    act(game, "Ann", "Cast Invisibility on Bob")
    assert [label for label in labels(turn_of(game, "Goblin")) if "Attack" in label] == [
        "Attack Ann"
    ]


@rule("FU-29")
def test_levitation_lifts_the_caster_over_blows_and_pits():
    game = scene(BESIDE, caster("levitate"))
    act(game, "Ann", "Cast Levitate")
    assert "Attack Ann" not in labels(turn_of(game, "Goblin"))
    game = scene(altered(plan("@.^.."), Trap, pit=True), caster("levitate"))
    do(game, "Ann: cast Levitate", (4, 0))
    assert (where(game, "Ann"), game.table.known.traps) == ((4, 0), {})


@rule("FU-30")
def test_a_mage_wagon_takes_the_weight_of_a_friend():
    game = scene("@........m\n..........", caster("mage-wagon"), BOB)
    wound(game.table, who(game, "Bob"), wounds.INCAPACITATED, 0)
    turn_of(game, "Goblin")
    act(game, "Ann", "Pick up Bob")
    game.choose(STAY)
    assert max(reachable(turn_of(game, "Ann")))[0] == 3
    do(game, "Cast Mage Wagon")
    assert max(reachable(turn_of(game, "Ann")))[0] == 6


@rule("FU-31")
@pytest.mark.parametrize(("rows", "verb", "ddf"), [(BESIDE, "Attack", 2), (APART, "Shoot", 4)])
def test_mystic_armor(rows, verb, ddf):
    game = scene(plan(rows, "Goblin Archer", skill="fair"), caster("mystic-armor"))
    act(game, "Ann", "Cast Mystic Armor")
    assert ddf_against(game, "Goblin Archer", verb) == ddf


@rule("FU-32")
@pytest.mark.parametrize(
    ("rules", "wound"), [((), "1 Scratch"), (["bolt-ignores-armour"], "Hurt (−1)")]
)
def test_mystic_bolt_never_misses(rules, wound):
    game = scene(plan(APART, dexterity="legendary"), caster("mystic-bolt"), rules=rules)
    act(game, "Ann", BOLT, -4, 4)
    assert conditions(game, "Goblin") == (wound,)


@rule("FU-06", "FU-12")
@pytest.mark.parametrize(
    ("race", "roll", "harmed"),
    [("dwarf", 2, 0), ("halfling", 2, 0), ("dwarf", 1, 1), ("elf", 4, 1)],
)
def test_dwarves_and_halflings_shrug_off_magic_on_great(race, roll, harmed):
    game = scene(plan(APART, "Sorcerer"), hero(race=race))
    act(game, "Sorcerer", "Cast Mystic Bolt on Ann", roll)
    assert len(who(game, "Ann").wounds) == harmed


@rule("FU-33", "FU-43")
@pytest.mark.parametrize(
    ("member", "monster", "ddf"),
    [
        (caster("protection-from-monsters"), "Giant Rat", 2),
        (cleric("protection-from-evil", armour="leather"), "Orc", 4),
        (cleric("protection-from-evil"), "Giant Rat", 0),
    ],
)
def test_protections(member, monster, ddf):
    game = scene(plan(BESIDE, monster), member)
    do(turn_of(game, "Ann"), next(label for label in labels(game) if label.startswith("Cast")))
    assert ddf_against(game, monster) == ddf


@rule("FU-34")
def test_read_languages_is_spent_and_logged():
    game = scene(EMPTY, caster("read-languages"))
    do(game, "Ann: cast Read Languages", dice=dice(0))
    assert conditions(game, "Ann") == ("Read Languages, 6 rounds",)
    assert who(game, "Ann").memorised == []


@rule("FU-35")
@pytest.mark.parametrize(("rows", "seen"), [(APART, True), ("@......m\n........", False)])
def test_see_invisible_reaches_thirty_feet(rows, seen):
    game = scene(plan(rows, "Sorcerer", spells=["invisibility"]), caster("see-invisible"))
    act(game, "Sorcerer", "Cast Invisibility on Sorcerer")
    assert not who(game, "Sorcerer").in_sight
    act(game, "Ann", "Cast See Invisible")
    assert who(game, "Sorcerer").in_sight == seen


@rule("FU-36")
@pytest.mark.parametrize("member", [caster("sense-magic"), cleric("sense-magic")])
@pytest.mark.parametrize(("gap", "told"), [(5, "magic on something in the chest"), (6, "no magic")])
def test_sense_magic(member, gap, told):
    dungeon = altered(plan(f"@{'.' * gap}$"), Chest, treasure=Treasure(items=("true-sword",)))
    game = scene(dungeon, member)
    do(game, "Ann: cast Sense Magic")
    assert f"senses {told}" in log(game)


@rule("FU-37")
def test_sleep_takes_four_and_4df_chosen_creatures_until_they_are_harmed():
    game = scene("@..m.m\n......\n...m.m", caster("sleep"))
    act(game, "Ann", "Cast Sleep", -2)
    do(game, "Put Goblin 4 to sleep", "Put Goblin 2 to sleep")
    assert [m.name for m in game.table.monsters if m.asleep] == ["Goblin 2", "Goblin 4"]
    act(game, "Ann", "Shoot Goblin 2 (sling)", 0)
    assert last_attack(game).against == -2
    assert not who(game, "Goblin 2").asleep


@rule("FU-39")
def test_wizards_lock_holds_a_door_until_wizards_key():
    game = scene("@.+..", hero("magic-user", book=["wizards-lock", "wizards-key"]))
    do(game, "Ann: cast Wizard’s Lock", dice=dice(4))
    assert (game.table.door_states[0], "Open the door" in labels(game)) == (LOCKED, False)
    do(
        game,
        "Ann: memorise a spell",
        "Wizard’s Key: undoes a Wizard’s Lock",
        "Ann: cast Wizard’s Key",
    )
    assert game.table.door_states[0] == SHUT


@rule("FU-39")
def test_only_the_spell_opens_a_placed_wizards_lock_and_the_tactics_know_it():
    dungeon = altered(plan("@.*..\n..#.."), Door, profiles={"lock": "wizards-lock"})
    assert scene(dungeon, hero("thief")).finish().ending == "retreat"
    game = scene(dungeon, hero("magic-user", book=["sleep", "wizards-key"]))
    assert game.finish().ending == "victory"


@rule("FU-40")
def test_calming_touch_ends_fear():
    game = scene(plan("@m\n..", "Wraith", odf=0), BOB, cleric("calming-touch"))
    act(game, "Wraith", "Attack Bob", 0, 0, -4, 0)
    assert not any("Attack" in label for label in labels(turn_of(game, "Bob")))
    act(game, "Ann", "Cast Calming Touch on Bob")
    assert "Attack Wraith (long sword)" in labels(turn_of(game, "Bob"))


@rule("FU-41")
def test_healing_hands_clears_only_scratches():
    game = scene(EMPTY, cleric(), BOB)
    who(game, "Bob").wounds = [1, 1, 2, 1]
    do(game, "Ann: cast Healing Hands", "Cast Healing Hands on Bob")
    assert conditions(game, "Bob") == ("Hurt (−1)",)


@rule("FU-42")
@pytest.mark.parametrize("warm", [True, False])
def test_holy_warmth_keeps_out_the_cold(warm):
    dungeon = altered(plan("@.^."), Trap, profiles={"trap": "frost-rune"})
    game = scene(dungeon, cleric("holy-warmth", armour="chain-mail"))
    do(game, *["Ann: cast Holy Warmth"] * warm)
    do(game, (2, 0), dice=dice(0, 0))
    assert bool(who(game, "Ann").wounds) != warm


@rule("FU-44")
def test_purify():
    game = scene(EMPTY, cleric("purify"), hero(name="Bob", items=("spoiled-rations", "gem")))
    do(game, "Ann: cast Purify")
    assert who(game, "Bob").items == ["rations", "gem"]


@rule("FU-45")
@pytest.mark.parametrize(
    ("monster", "gap", "told"),
    [("Orc", 3, "1 evil"), ("Orc", 4, "no evil"), ("Giant Snake", 3, "no evil")],
)
def test_sense_evil_reaches_through_a_door(monster, gap, told):
    game = scene(plan(f"@.+{'.' * gap}m", monster), cleric("sense-evil"))
    do(game, "Ann: cast Sense Evil")
    assert f"senses {told}" in log(game)


def test_a_spell_is_said_to_last_as_long_on_a_card_as_in_the_log():
    game = scene("@..m.m\n......\n...m.m", caster("sleep"), BOB)
    act(game, "Ann", "Cast Sleep", -3)
    do(game, "Put Goblin 4 to sleep", dice=dice(0))
    assert "6 rounds" in log(game)
    assert conditions(game, "Goblin 4") == ("Sleep, 6 rounds",)
