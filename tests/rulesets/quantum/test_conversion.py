import csv

import pytest
from pydantic import ValidationError

from designer.model.errors import Refusal
from designer.rulesets import rulebook
from designer.rulesets.quantum.book.monster_tables.conversion import (
    convert,
    convert_damage,
    experience,
)
from designer.rulesets.quantum.book.stats import MonsterStats
from tests.engine.scenes import rule, who
from tests.rulesets.quantum.scenes import start_fight


@rule("QD-24")
@pytest.mark.parametrize(
    ("classic", "numbers"),
    [
        (("1", 6, "1d6"), (1, 4, 1, 8, "1d6")),
        (("1-1", 9, "1d4"), (1, 3, 1, 7, "1d6D")),
        (("1/2", 7, "1"), (1, 2, 1, 8, "1")),
        (("4+1", 5, "1d8"), (4, 15, 2, 9, "1d6A")),
        (("9**", 2, "3-24"), (9, 32, 5, 10, "4d6")),
    ],
)
def test_classic_monsters_convert(classic, numbers):
    assert convert(*classic) == numbers
    hit_dice, armour_class, damage = classic
    assert convert(hit_dice, 19 - armour_class, damage, ascending=True) == numbers


@rule("QD-24")
def test_big_damage_and_experience():
    assert [convert_damage(d) for d in ("2d4", "1d10", "2d6+1", "2d10")] == [
        "1d6A",
        "2d6",
        "2d6",
        "3d6",
    ]
    assert (experience(1, 0, 10), experience(4, 2, 10)) == (10, 240)


@rule("QD-24")
def test_a_monster_with_classic_stats_plays_and_prints_by_them():
    classic = {"hit_dice": "6+3", "armour_class": 4, "damage": "2d6"}
    orc = who(start_fight(orc={"classic": classic}), "Orc")
    assert (orc.full, orc.combat, orc.defense, orc.melee.damage) == (24, 3, 9, "2d6")
    assert rulebook("quantum").summary(MonsterStats(classic=classic)).boxes == 24
    rolled = {
        who(start_fight(orc={"classic": classic, "rolled": True}, seed=n), "Orc").full
        for n in range(9)
    }
    assert len(rolled) > 1
    assert rolled <= set(range(9, 40))


@pytest.mark.parametrize("classic", [("lots", 5), ("1/0", 5), ("0", 5), ("2", 5, "1d0"), ("", 5)])
def test_nonsense_is_refused_with_an_example(classic):
    with pytest.raises(Refusal, match="such as"):
        convert(*classic)


def test_the_stats_refuse_it_too():
    with pytest.raises(ValidationError, match="not a number of Hit Dice"):
        MonsterStats(classic={"hit_dice": "many"})
    with pytest.raises(ValidationError, match="must be like 1d6D"):
        MonsterStats(damage="1d8")
    assert MonsterStats(damage=" D6a").damage == "1d6A"


def test_a_whole_published_monster_list_converts(shared):
    with next(shared.rglob("arena_odnd.csv")).open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert sum(convert(row["HD"], int(row["AC"]), row["Dam"]).stamina > 0 for row in rows) == 229
