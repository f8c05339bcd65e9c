"""Named sets of house rules, between dungeons and between games."""

import pytest

from designer.content.folders import user_folder
from designer.editing.entries import restated
from designer.formats.native.house_rule_sets import (
    HouseRuleSet,
    built_in_sets,
    delete_set,
    save_set,
    saved_sets,
)
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.rulebook.gentle import KNOCKED_OUT
from designer.rulesets import GAMES, rulebook


def test_a_set_takes_switches_numbers_and_prices_to_another_dungeon():
    item = next(e for e in rulebook("dungeoneer").library.of("item") if e.stats.get("cost"))
    ours = Dungeon(house_rules=["cut-corners"], tables={"dungeoneer": {"hero_pace": 5}})
    ours = restated(ours, item, {**item.stats, "cost": 1})
    save_set("Sundays/../ours", ours)
    (kept,), faults = saved_sets()
    other = Dungeon(house_rules=["carry-anything"])
    assert (kept.applied_to(other), faults) == (ours, [])
    assert kept.is_in_force(ours) and not kept.is_in_force(other)
    delete_set(kept.name)
    assert saved_sets() == ([], [])


def test_saving_from_a_second_game_keeps_the_first_game_s_rules():
    save_set("Ours", Dungeon(house_rules=["cut-corners"]))
    save_set("ours", Dungeon(rules="d8", house_rules=[KNOCKED_OUT, "straight-charges"]))
    (kept,), _ = saved_sets()
    assert kept.applied_to(Dungeon()).house_rules == ("cut-corners", KNOCKED_OUT)
    assert kept.applied_to(Dungeon(rules="fudge")).house_rules == (KNOCKED_OUT,)


@pytest.mark.parametrize("game", GAMES)
def test_the_set_for_young_children_suits_every_game(game):
    on = built_in_sets()[1].applied_to(Dungeon(rules=game)).house_rules
    assert KNOCKED_OUT in on and len(on) > 1
    assert set(on) <= set(rulebook(game).house_rules)


def test_bad_names_numbers_and_files_are_refused_and_cost_no_other_set():
    for name in (" ", "young children"):
        with pytest.raises(Refusal, match="name"):
            save_set(name, Dungeon())
    with pytest.raises(Refusal, match="hero_pace must be"):
        HouseRuleSet(name="Odd", tables={"dungeoneer": {"hero_pace": 0}}).applied_to(Dungeon())
    save_set("Good", Dungeon())
    (user_folder() / "house-rules" / "torn.json").write_text("{")
    sets, (fault,) = saved_sets()
    assert [each.name for each in sets] == ["Good"] and "torn.json" in fault
