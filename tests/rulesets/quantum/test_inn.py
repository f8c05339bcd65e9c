"""Making heroes, and raising them."""

import pytest

from designer.engine.result import result_of
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.model.things import Chest, Treasure
from designer.rulebook.dice import Dice
from designer.rulesets import catalogue
from designer.rulesets.quantum.book.book import BOOK
from tests.engine.scenes import altered, do, rule, who
from tests.rulesets.quantum.scenes import FIRST, LAST, begin, dungeon, hero

INN = BOOK.inn(catalogue(dungeon()))
NOBODY = Party(rules="quantum")


def loaded(*faces):
    return Dice("inn", list(reversed(faces)))


def joined(kind, *faces):
    return INN.joined(NOBODY, BOOK.library.get("hero", kind), loaded(*faces))


def party_of(**stats):
    return NOBODY.but(members=[hero(**stats)])


def take(party, *names, dice=()):
    for name in names:
        offers = (offer for counter in INN.counters(party, 0) for offer in counter.offers)
        party = next(offer for offer in offers if offer.name == name).take(loaded(*dice))
    return party


def sheet(party):
    return INN.stats(party.members[0])


def supplies(party):
    return INN.supplies(party, 0).note


@rule("QD-42", "QD-03", "QD-04", "QD-06", "QD-07", "QD-08", "QD-11", "QD-12")
def test_ragnar():
    party = take(joined("delver", 3, 3, 4, 4), "+1 Combat", "+1 Combat", "+1 Physical")
    party = take(party, "Armor Training")
    ragnar = party.members[0]
    assert (sheet(party).stamina, INN.faults(party, 0)) == (4, [])
    assert ragnar.items == ("provisions", "backpack", "waterskin", "knife", "torches")
    assert ragnar.gold == 110 - 1
    assert "of 12 slots" in supplies(party)
    for more in ("+1 Lore", "Healer", "Rise to level 2"):
        with pytest.raises(Refusal):
            take(party, more)

    party = INN.amended(party.but(purse=300), 0, "xp", 6000)
    party = take(party, "Rise to level 2", dice=[5])
    assert INN.faults(party, 0) == [f"{ragnar.name} has 1 skill point still to choose."]
    party = take(party, "+1 Combat", "Rise to level 3", dice=[3])
    assert INN.faults(party, 0) == [f"{ragnar.name} has 1 Talent still to choose."]
    party = take(party, "Heavy Hitter", "Plate armor")
    figure = begin(dungeon("@.."), *party.members).table.party[0]
    assert (figure.stamina, figure.combat, figure.defense) == (12, 3, 10)


@rule("QD-06", "QD-07")
def test_a_ready_made_hero_rolls_and_buys_what_it_can_afford():
    poor, rich = joined("fighter", 1, 1, 1, 1), joined("fighter", 6, 6, 6, 6)
    assert [(sheet(p).stamina, p.members[0].gold) for p in (poor, rich)] == [(2, 9), (7, 99)]
    assert ["chain-mail" in p.members[0].items for p in (poor, rich)] == [False, True]


@rule("QD-05")
def test_other_kin_choose_no_talent_before_level_3():
    with pytest.raises(Refusal, match="odd level"):
        take(party_of(kin="elf"), "Healer")
    assert sheet(take(party_of(kin="elf", level=3), "Healer")).talents == ("healer",)


@rule("QD-30")
@pytest.mark.parametrize(("talents", "free"), [([], 7), (["armor-training"], 8)])
def test_armor_training_frees_a_slot(talents, free):
    assert f"{free} of 10 slots" in supplies(party_of(talents=talents, items=["plate-armor"]))


@rule("QD-08")
def test_nothing_is_sold_to_a_hero_with_no_room():
    with pytest.raises(Refusal, match="too few free slots"):
        take(party_of(items=["rope"] * 10).but(purse=99), "Sword")


@rule("QD-17")
def test_each_taking_of_sorcerer_opens_two_spells_of_the_next_circle():
    party = take(party_of(level=9), "Sorcerer", "Sleep", "Spark")
    with pytest.raises(Refusal, match="Put one back"):
        take(party, "Respite")
    with pytest.raises(StopIteration):
        take(party, "Fire Dart")
    party = take(party, *["Sorcerer"] * 4, "Thunderbolt")
    assert sheet(party).spells == ("sleep", "spark", "thunderbolt")
    with pytest.raises(Refusal, match="cannot be taken again"):
        take(party, "Sorcerer")


@rule("QD-13")
def test_a_hero_is_a_lord_at_9_and_retires_at_10():
    party = party_of(level=8, xp=10**6)
    assert not BOOK.summary(sheet(party)).traits
    party = take(party, "Rise to level 9")
    assert [trait.name for trait in BOOK.summary(sheet(party)).traits] == ["Lord"]
    party = take(party, "Rise to level 10")
    assert "should retire" in INN.faults(party, 0)[-1]
    with pytest.raises(Refusal, match="reached the peak"):
        take(party, "Rise to level 10")


@rule("QD-14")
def test_gold_and_kills_give_experience_in_equal_shares():
    made = dungeon("@o\n.$", stamina=1, hit_dice=2, abilities=["undead"])
    made = altered(made, Chest, treasure=Treasure(gold=140, items=()))
    game = begin(made, hero(), hero("Bob"), dice=FIRST * 2 + LAST)
    do(game, "Attack Orc", "Empty the chest", dice=[6, 6, 1])
    who(game, "Bob").maimed = 1
    do(game, "Leave the dungeon")
    home = INN.homecoming(result_of(game.table)).party
    assert [(s.xp, s.physical) for s in map(INN.stats, home.members)] == [(100, 0), (100, -1)]
    assert INN.faults(home, 1)[0] == "Bob has 3 skill points still to choose."


@pytest.mark.parametrize("entry", BOOK.library.of("hero"), ids=lambda entry: entry.id)
def test_every_ready_made_hero_is_legal_once_the_dice_have_chosen(entry):
    party = joined(entry.id, 6, 6, 6, 6)
    if entry.id == "delver":
        party = take(party, "Let the dice choose")
    assert INN.faults(party, 0) == []


def test_an_unknown_thing_in_a_kit_is_named():
    with pytest.raises(Refusal, match="Did you mean Sword"):
        begin(dungeon(), hero(kit=["Swrod"]))
