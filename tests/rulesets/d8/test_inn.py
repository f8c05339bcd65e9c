"""Making and advancing heroes at the inn."""

import pytest
from pydantic import ValidationError

from designer.formats.native.party_file import read_party, save_party
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.rulebook.dice import Dice
from designer.rulesets import catalogue
from designer.rulesets.d8.book.inn import Octahedron
from tests.engine.scenes import rule
from tests.rulesets.d8.scenes import party

INN = Octahedron(catalogue(Dungeon(rules="d8")))
NAMES = ["Zest", "Baking", "Gossip", "Whiskers", "Pluck"]


def take(counters, name, faces=()):
    dice = Dice("inn")
    dice.load(faces)
    return next(o for counter in counters for o in counter.offers if o.name == name).take(dice)


def rolled(*faces):
    return INN.stats(take(INN.recruits(Party(rules="d8")), "Roll a new wizard", faces).members[0])


@rule("D8-01", "D8-02")
def test_eight_stats_are_each_a_d8_on_the_table():
    hero = rolled(*range(1, 9))
    assert [hero.thews, hero.guile, hero.wizardry, *hero.five.values()] == [
        -2,
        -1,
        0,
        0,
        1,
        1,
        2,
        3,
    ]
    assert hero.spells == ()


@rule("D8-21", "D8-22", "D8-25")
def test_level_adds_guile_and_luck_adds_thews_and_neither_is_below_one():
    hero = rolled(8, 5, *[3] * 6, 6, 2, 7)
    assert (hero.level, hero.luck, hero.deeds_needed) == (7, 5, 7)
    hero = rolled(*[1] * 10)
    assert (hero.level, hero.luck) == (1, 1)


@rule("D8-01")
def test_a_name_for_one_of_the_five_is_the_whole_partys(tmp_path):
    group = INN.amended(party({}, {}), 1, "five", dict.fromkeys(NAMES, 3))
    group = take(INN.recruits(take(INN.recruits(group), "Thief")), "Roll a new priest")
    save_party(group, tmp_path / "a.party")
    fives = [INN.stats(member).five for member in read_party(tmp_path / "a.party").members]
    assert [list(five) for five in fives] == [NAMES] * 4
    assert [five["Zest"] for five in fives[:3]] == [2, 3, -1]


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (NAMES[:4], "must be five"),
        ([*NAMES[:4], "thews"], "cannot share a name"),
        ([*NAMES[:4], " "], "1 to 20"),
    ],
)
def test_bad_names_are_refused(names, why):
    with pytest.raises(ValidationError, match=why):
        INN.amended(party({}), 0, "five", dict.fromkeys(names, 0))


@rule("D8-25", "D8-26", "D8-27")
def test_enough_recorded_deeds_give_a_level_a_d8_of_luck_and_a_new_count():
    group = take(INN.counters(party({"deeds_needed": 2}), 0), "Record a deed")
    with pytest.raises(Refusal, match="needs 1 more deed"):
        take(INN.counters(group, 0), "Rise to Level 7")
    group = take(INN.counters(group, 0), "Record a deed")
    hero = INN.stats(take(INN.counters(group, 0), "Rise to Level 7", [5, 8]).members[0])
    assert (hero.level, hero.luck, hero.deeds, hero.deeds_needed) == (7, 25, 0, 8)


@rule("D8-40")
def test_only_a_new_hero_trades_luck_for_a_spell_of_a_rolled_level():
    group = take(INN.counters(party({"luck": 2}), 0), "Mend", [6])
    hero = INN.stats(group.members[0])
    assert (hero.luck, [spell.title for spell in hero.spells]) == (1, ["Mend 6"])
    with pytest.raises(Refusal, match="must keep 1 Luck"):
        take(INN.counters(group, 0), "Bolt")
    assert not INN.counters(party({"seasoned": True}), 0)[1].offers


@rule("D8-32")
def test_no_armour_is_better_than_four():
    with pytest.raises(ValidationError):
        INN.amended(party({}), 0, "armour", 5)


def test_a_sheet_filled_in_by_hand_is_checked_against_the_rules():
    assert INN.faults(party({"guile": 4, "items": ["plate"] * 3}), 0) == [
        "Ann has Guile +4. The dice give −2 to +3.",
        "Ann fills 12 slots of 10, and so takes −2 on every check.",
    ]


@pytest.mark.parametrize("entry", INN.catalogue.library.of("hero"), ids=lambda entry: entry.id)
def test_every_ready_made_hero_could_have_been_rolled(entry):
    group = INN.joined(Party(rules="d8"), entry, Dice("inn"))
    hero = INN.stats(group.members[0])
    assert hero == INN.catalogue.entry_stats(entry)
    assert INN.faults(group, 0) == []
    assert 1 <= hero.level - hero.guile <= 8
    assert 1 <= hero.luck + len(hero.spells) - hero.thews <= 8
