"""Who is credited with what, and what a party sets out with under mixed tactics."""

from tests.engine.scenes import log, start, who
from tests.rulesets.dungeoneer.parties import owned, set_out, wound
from tests.rulesets.dungeoneer.scenes import LOSE, MEEK, WIN, act, fight


def deeds(game, name):
    hero = who(game, name).id
    return {kind: count for (kind, doer), count in game.table.deeds.items() if doer == hero}


def test_only_blows_and_spells_that_land_are_deeds():
    game = fight("Wizard", "@z", monsters=MEEK | {"toughness": 20})
    act(game, "Take That You Fiend: Zombie", dice=LOSE)
    act(game, "Attack Zombie", dice=LOSE)
    assert deeds(game, "Wizard") == {}
    act(game, "Take That You Fiend: Zombie", dice=WIN)
    act(game, "Attack Zombie", dice=WIN)
    act(game, "Daze Monster: Zombie", dice=WIN)
    assert deeds(game, "Wizard") == {"hit": 2, "help": 1}


def test_a_cure_and_a_picked_lock_are_deeds():
    game = start("@..*..", party=["Thief", "Priest"])
    wound(game, "Thief", 1)
    game.finish()
    assert (deeds(game, "Priest"), deeds(game, "Thief")) == ({"heal": 1}, {"lock": 1})


def test_mixed_tactics_vary_the_cards_and_supplies_that_are_left_open():
    games = [start("@....", seed=seed, tactics="mixed") for seed in range(1, 41)]
    hands = [who(game, "Wizard").spells for game in games]
    assert {len(set(hand)) for hand in hands} == {3} and len(set(hands)) > 5
    brought = [any(owned(game, hero.name) for hero in game.table.party) for game in games]
    assert 5 < sum(brought) < 25
    assert brought == ["has brought" in log(game) for game in games]


def test_a_saved_party_keeps_its_own_cards_and_is_given_nothing():
    for seed in range(1, 21):
        game = set_out("@....", ("wizard", {"spells": ["sleep"]}), seed=seed, tactics="mixed")
        assert (who(game, "Wizard").spells, owned(game, "Wizard")) == (("sleep",), [])


def test_spotting_a_sneak_is_a_deed_of_the_elf():
    game = fight("Fighter, Elf", "@...g", monsters=MEEK)
    game.finish()
    assert deeds(game, "Elf")["find"] == 1 and "find" not in deeds(game, "Fighter")
