"""Stances, headcounts, spell cards, wandering monsters and changed numbers, on paper."""

from typing import get_args

import pytest

from designer.model.numbers import Headcount, Wanderer, Wanderers
from designer.model.things import Monster, Treasure
from designer.rulesets import catalogue
from designer.rulesets.dungeoneer.book.stats import SPELLS, MonsterAbility
from tests.printing.dungeons import altered, cellar, monster_profile
from tests.printing.key.test_roster import tick_boxes


def wandering(*rows, **fields):
    rows = [Wanderer(entries={"dungeoneer": kind}, **more) for kind, more in rows]
    return cellar().but(wanderers=Wanderers(rows=rows, **fields))


@pytest.mark.parametrize("part", ["key", "roster"])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"stance": "wander"}, "Roams the level."),
        ({"stance": "sleep", "wakes_within": 3}, "Asleep until a hero comes within 3 squares."),
        ({"stance": "sleep", "wakes": "search"}, "Asleep and hidden until the place is searched."),
        ({"stance": "ambush", "wakes": "entry"}, "In ambush until a hero comes in."),
    ],
)
def test_a_stance_is_told_of_that_monster_alone(printed, part, fields, words):
    text = printed(altered(cellar(), Monster, **fields), [part]).text
    words = words if part == "key" else f"Goblin 1: {words[0].lower()}{words[1:]}"
    assert text.count(words) == 1 and "2 Goblins" not in text


def test_a_headcount_gives_its_rule_and_boxes_for_the_largest_party(printed):
    headcount = Headcount(fixed=1, per_hero=1, per_kind={"fighter": 2}, least_party=3)
    treasure = Treasure(gold=3, items=("rope",), keys=("Brass key",))
    dungeon = altered(cellar(), Monster, headcount=headcount, treasure=treasure)
    key, roster = printed(dungeon, ["key"]), printed(dungeon, ["roster"])
    rule = (
        "Two for each Fighter, one for each other hero and one more, so the usual party meets six."
        " They are here only if there are 3 or more heroes."
    )
    assert rule in key.text and f"Goblin 1: t{rule[1:]}" in roster.text
    assert "Each has 3 gold. The first has a Rope and the Brass key." in key.text
    assert "Goblin 1a" in roster.text and "Goblin 1h" in roster.text
    assert tick_boxes(roster) == 8 * 2 + 2 + 10
    assert f"{6 * 3 + 10 + 50} gold in all" in roster.text


def test_a_fixed_crowd_is_simply_counted(printed):
    text = printed(altered(cellar(), Monster, headcount=Headcount(fixed=3)), ["key"]).text
    assert "3 Goblins (no. 1)" in text and "meets" not in text


def test_chosen_spell_cards_are_named_in_the_key_and_explained_in_the_roster(printed):
    profiles = monster_profile("hobgoblin", spells=["sleep", "teleport"])
    dungeon = altered(cellar(), Monster, profiles=profiles)
    assert "Casts Sleep and Teleport." in printed(dungeon, ["key"]).text
    assert "Teleport spell: the caster jumps" in printed(dungeon, ["roster"]).text


def test_the_wandering_table_can_be_rolled_on(printed):
    dungeon = wandering(("goblin", {"most": 3, "weight": 4}), ("mummy", {}), every=12, chance=2)
    text = printed(dungeon, ["key"]).text
    assert "Every 12 turns without a fight, roll 1D6. On a 1 or 2, monsters come" in text
    assert "Roll 1D6 for which, and again on 6. 1–4 1 to 3 Goblins: A +1" in text
    assert "5 Mummy: A +3" in text
    roster = printed(dungeon, ["roster"])
    assert "Poisonous:" in roster.text and roster.text.count("Wandering") == 4
    assert "Wandering" not in printed(cellar()).text


@pytest.mark.parametrize(
    ("rows", "words"), [(3, "tens and units"), (3, "and again on 61 or more"), (20, "191–200")]
)
def test_a_long_wandering_table_fits_the_page(printed, rows, words):
    pdf = printed(wandering(*[("zombie", {"weight": 10, "most": 20})] * rows))
    assert words in pdf.text and not pdf.strays_into_margins()


def test_a_dungeons_own_numbers_are_printed_and_used(printed):
    changes = {"gold_per_toughness": 7, "chest_dice": 3, "monster_pace": 4, "item_4": "rope"}
    text = printed(cellar().but(tables={"dungeoneer": changes})).text
    assert "Has 70 gold" in text and "3D6 × 10 gold" in text and "Monsters go 4 + Move" in text
    assert "Monster’s gold: 7, not 5" in text and "Rope, not Magic Shield" in text


def test_an_ability_is_explained_with_the_dungeons_number(printed):
    dungeon = altered(cellar(), Monster, profiles=monster_profile("necromancer"))
    dungeon = dungeon.but(tables={"dungeoneer": {"necromancer_zombies": 7}})
    assert "to fight for it (7 at a time)." in printed(dungeon, ["roster"]).text


def test_every_number_that_explains_a_trait_names_a_real_one():
    book = catalogue(cellar())
    stats = book.rules.stat_models["monster"](abilities=get_args(MonsterAbility), spells=SPELLS)
    traits = {trait.name for trait in book.rules.summary(stats).traits}
    hints = (field.json_schema_extra for field in type(book.settings).model_fields.values())
    named = {hint["trait"] for hint in hints if "trait" in hint}
    assert len(named) == 5 and named <= traits
