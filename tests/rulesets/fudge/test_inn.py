"""Making heroes, and bringing them on."""

import pytest

from designer.engine.core.players import Players
from designer.engine.result import result_of
from designer.model.errors import Refusal
from designer.model.party import Member, Party
from designer.rulebook.dice import Dice
from designer.rulesets import catalogue, rulebook
from tests.engine.scenes import rule, who
from tests.rulesets.fudge.scenes import ATTRIBUTES, EMPTY, dice, hero, plan, scene

INN = rulebook("fudge").inn(catalogue(plan(EMPTY)))
GIFTED = dict.fromkeys(ATTRIBUTES, "good")


def party(member):
    return Party(rules="fudge", members=(member,))


def offer(group, name, title=""):
    counters = (c for c in INN.counters(group, 0) if title in c.title)
    return next(offer for counter in counters for offer in counter.offers if offer.name == name)


def take(group, *names):
    for name in names:
        group = offer(group, name).take(Dice("inn"))
    return group


def stats(group):
    return INN.stats(group.members[0])


def rolled(entry, *totals):
    script = Dice("inn")
    script.load(dice(*totals))
    return INN.joined(Party(rules="fudge"), INN.catalogue.entry_called("hero", entry), script)


@pytest.mark.parametrize("entry", rulebook("fudge").library.of("hero"), ids=lambda entry: entry.id)
def test_ready_made_heroes_keep_the_rules_whatever_class_they_take_up(entry):
    group = party(Member(name="Ann", entry=entry.id))
    assert INN.faults(group, 0) == []
    for calling in ("Fighter", "Magic-User", "Cleric", "Thief"):
        assert INN.faults(take(group, calling), 0) == []


@rule("FU-01")
def test_six_attributes_are_rolled_and_a_hero_can_be_rolled_again():
    group = rolled("fighter", 4, 3, -4, -3, 0, 1, 2, -1)
    ranks = [getattr(stats(group), name) for name in ATTRIBUTES]
    assert ranks == ["superb", "terrible", "fair", "good", "great", "mediocre"]
    assert stats(INN.rerolled(group, 0, Dice("volcano"))) != stats(group)
    assert INN.faults(party(hero(wisdom="legendary")), 0) == ["Ann may not have Legendary Wisdom."]


@rule("FU-05", "FU-08", "FU-11")
@pytest.mark.parametrize(
    ("entry", "up", "down"),
    [
        ("dwarf", "constitution", "charisma"),
        ("elf", "dexterity", "constitution"),
        ("halfling", "dexterity", "strength"),
    ],
)
def test_race_moves_two_attributes_but_not_off_the_ladder(entry, up, down):
    for group in (rolled(entry, *[0] * 6), take(party(hero()), "Elf", entry.title())):
        ranks = {name: getattr(stats(group), name) for name in ATTRIBUTES}
        assert ranks == dict.fromkeys(ATTRIBUTES, "fair") | {up: "good", down: "mediocre"}
    assert getattr(stats(rolled(entry, *[3] * 6)), up) == "superb"


@rule("FU-02", "FU-03")
@pytest.mark.parametrize(
    ("calling", "needs"),
    [("Magic-User", "intelligence"), ("Cleric", "wisdom"), ("Thief", "dexterity")],
)
def test_a_second_class_needs_good_in_the_attribute_of_each(calling, needs):
    def classes(**ranks):
        return len(stats(take(party(hero(**ranks)), calling)).classes)

    assert classes(strength="good", **{needs: "good"}) == 2
    assert classes(strength="good") == classes(**{needs: "good"}) == 1


@rule("FU-03")
def test_only_a_human_takes_three_classes():
    three = ["fighter", "cleric", "thief"]
    assert INN.faults(party(hero(classes=three, **GIFTED)), 0) == []
    elf = hero(classes=three, race="elf", **GIFTED)
    assert INN.faults(party(elf), 0) == ["Ann may have at most 2 classes."]
    assert stats(rolled("elf", 0, 1, 0, 0, 0, 0)).classes == ("magic-user",)


@rule("FU-04", "FU-14", "FU-15", "FU-16", "FU-18")
@pytest.mark.parametrize(
    ("classes", "weapons", "start", "raised"),
    [
        (["fighter"], 4, "fair", ["good", "great"]),
        (["magic-user"], 1, "mediocre", []),
        (["cleric"], 2, "mediocre", ["fair"]),
        (["thief"], 2, "mediocre", ["fair"]),
        (["fighter", "thief"], 4, "fair", ["good", "great"]),
    ],
)
def test_each_class_has_its_weapon_skills_and_free_levels(classes, weapons, start, raised):
    names = ["Mace", "Club", "Sling", "Staff", "War hammer"]
    group = take(party(hero(classes=classes, skills={}, **GIFTED)), *names[:weapons])
    assert [*stats(group).skills.values()] == [start] * weapons
    assert "may be skilled in only" in offer(group, names[weapons]).why_not
    for rank in raised:
        group = take(group, "Raise mace")
        assert stats(group).skills["mace"] == rank
    with pytest.raises(Refusal, match="more experience"):
        take(group, "Raise mace")


@rule("FU-15", "FU-16", "FU-18", "FU-46")
def test_kit_is_free_but_must_suit_the_class():
    assert "no edge" in offer(party(hero("cleric", skills={})), "Dagger").why_not
    assert "may not wear" in offer(party(hero("magic-user")), "Leather armour").why_not
    assert "may not wear" in offer(party(hero("thief")), "Chain mail").why_not
    assert "shield" in offer(party(hero("thief")), "Shield").why_not
    after = stats(take(party(hero("cleric")), "Plate mail", "Shield", "Rope"))
    assert (after.armour, after.shield, after.gear[-1]) == ("plate-mail", True, "rope")


@rule("FU-19")
def test_a_thief_has_three_free_levels_among_five_fair_skills():
    group = take(party(hero()), "Thief", *["Raise Open Locks"] * 2, "Raise Pick Pockets")
    after = stats(group)
    assert (after.open_locks, after.pick_pockets, after.move_silently) == ("great", "good", "fair")
    assert offer(group, "Raise Move Silently").why_not


@rule("FU-20", "FU-22", "FU-58")
def test_a_book_has_four_spells_until_a_scroll_is_copied_in():
    group = party(hero("magic-user", items=("scroll-of-levitate", "ruby")))
    assert "only 4 spells" in offer(group, "Levitate").why_not
    group = take(group, "Copy Levitate", "Sell: Ruby", "Scroll of Sleep")
    member = group.members[0]
    assert (len(stats(group).book), member.items, member.gold) == (5, ("scroll-of-sleep",), 400)
    assert INN.faults(group, 0) == []


def test_a_delve_earns_experience_and_a_wound_lingers():
    game = scene(EMPTY)
    who(game, "Ann").wounds = [1, 3]
    game.table.players = Players("reckless")
    game.finish()
    group = INN.homecoming(result_of(game.table)).party
    assert (stats(group).experience, stats(group).wound) == (3, "hurt")
    group = take(group, "Rest for a week", "Raise dagger")
    after = stats(group)
    assert (after.experience, after.wound, after.skills["dagger"]) == (1, "none", "good")
    assert INN.faults(group, 0) == []
    assert offer(group, "Raise Strength").price == "6 experience"
