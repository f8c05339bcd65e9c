import json

import pytest

from designer.formats import read_file
from designer.formats.tables.games import MonsterTable, refuse_a_table
from designer.rulesets import GAMES, rulebook
from tests.formats.tables.monster_lists import Read

HAG = {"name": "Fen Hag", "hd": 4, "hp": 22, "ac": 15, "damage": "1d8+3"}
EEL = {"name": "Eel", "hd": 1, "hp": 3, "ac": 12, "damage": "1d4"}
WANTED = [("Fen Hag", 4, 22, 9, "2d6"), ("Eel", 1, 3, 8, "1d6D")]
BOTH = [HAG, EEL]


def nameless(monster):
    return {key: value for key, value in monster.items() if key != "name"}


WRAPPED = {
    "list": BOTH,
    "object": {"count": 2, "next": None, "results": BOTH},
    "titled book": {"name": "My book", "sources": [{"name": "Mine"}], "monsters": BOTH},
    "deep": {"data": {"bestiary": {"monsters": BOTH}}},
    "grouped": {"hags": [HAG], "fish": [EEL]},
    "groups": [{"name": "Hags", "monsters": [HAG]}, {"name": "Fish", "monsters": [EEL]}],
    "by name": {m["name"]: nameless(m) for m in BOTH},
    "by name in a book": {"name": "Book", "monsters": {m["name"]: nameless(m) for m in BOTH}},
    "by id": {f"m{n}": m for n, m in enumerate(BOTH)},
    "fixtures": [{"pk": n, "fields": m} for n, m in enumerate(BOTH)],
    "stats apart": [{"name": m["name"], "numbers": nameless(m)} for m in BOTH],
    "rows": [list(HAG), list(HAG.values()), list(EEL.values())],
    "lines": "\n".join(map(json.dumps, BOTH)),
    "title and fence": f"My monsters\n```json\n{json.dumps(BOTH, indent=1)}\n```",
    "other keys": [HAG, {"Name": "Eel", "HitDice": 1, "maxHp": 3, "armorClass": 12, "Dmg": "1d4"}],
}


@pytest.mark.parametrize("way", WRAPPED)
def test_a_list_reads_the_same_however_it_is_wrapped(way):
    assert Read(WRAPPED[way]).numbers == WANTED


CLAW = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage."
TWICE = {"name": "Multiattack", "desc": "It makes two attacks."}
NESTED = {
    "armor list": {
        "armor_class": [{"type": "natural", "value": 15}, {"type": "spell", "value": 18}],
        **{"hit_points": 22, "hit_dice": "4d8", "hit_points_roll": "4d8+4"},
        "speed": {"walk": "30 ft."},
        "damage_immunities": ["poison"],
        "actions": [TWICE, {"name": "Claw", "desc": CLAW, "damage": [{"damage_dice": "1d8+3"}]}],
    },
    "tags": {
        "ac": [{"ac": 15, "from": ["natural armor"]}],
        "hp": {"average": 22, "formula": "4d8 + 4"},
        "save": {"dex": "+3"},
        "action": [
            {"name": "Spit {@recharge 5}", "entries": ["It spits."]},
            {"name": "Claw", "entries": ["{@atk mw} {@hit 5} to hit. {@h}7 ({@damage 1d8 + 3})"]},
        ],
    },
    "web text": {
        "Armor Class": "15 (Natural Armor)",
        "Hit Points": "22 (4d8 + 4)",
        "Actions": f"<p><em><strong>Claw.</strong></em> {CLAW}</p>",
    },
    "dice apart": {
        **{"ac": {"value": 15}, "hp": 22, "hitDice": {"count": 4, "sides": 8}},
        "actions": [TWICE, {"name": "Claw", "damage_dice": "1d8", "damage_bonus": 3}],
    },
    "tabletop actor": {
        "system": {
            "attributes": {"ac": {"flat": 15}, "hp": {"value": 9, "max": 22, "formula": "4d8+4"}},
            "abilities": {"str": {"value": 16}},
        },
        "items": [{"name": "Claw", "system": {"damage": {"parts": [["1d8+3", "slashing"]]}}}],
    },
    "both classes": {
        **{"ac": {"descending": 4, "ascending": 15}, "hd": "4*", "hp": 22},
        "attacks": [{"name": "claw", "count": 2, "damage": "1d8+3"}],
    },
    "totals": {
        "armorClass": {"total": 15, "touch": 11},
        "hitPoints": {"average": 22, "roll": "4d8+4"},
        "attacks": {"claw": {"bonus": 5, "damage": "1d8+3"}},
    },
}


@pytest.mark.parametrize("way", NESTED)
def test_nested_values_are_read(way):
    read = Read([{"name": "Fen Hag", **NESTED[way]}])
    assert (read.numbers, read.pick("abilities")) == (WANTED[:1], [[]])


def test_a_type_and_traits_give_abilities():
    traits = [
        {"name": "Regeneration", "desc": "It mends."},
        {"name": "Brew", "desc": "Ale, poison"},
    ]
    hag = {**HAG, "type": {"type": "undead"}, "special_abilities": traits}
    assert Read(hag).pick("abilities") == [["regenerates", "undead"]]


@pytest.mark.parametrize("game", GAMES)
def test_each_games_own_monsters_come_back_from_json(game):
    rules = rulebook(game)
    model, entries = rules.stat_models["monster"], rules.library.of("monster")
    listed = [{"name": e.name, **model(**e.stats).model_dump(mode="json")} for e in entries]
    listed = [m for m in listed if m.get("move", 0) is not None and not m.get("classic")]
    read = Read({"monsters": listed}, game)

    def shown(monsters):
        stats = ({k: v for k, v in m.items() if k not in ("name", "about")} for m in monsters)
        return [rules.summary(model(**each)).stats for each in stats]

    assert shown(read.monsters) == shown(listed)


def test_an_entry_that_is_no_monster_is_reported():
    read = Read([HAG, {"name": "Rumour"}, "Eel", {"hd": 2}])
    assert [each["row"] for each in read.skipped] == [2, 3, 4]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"theme": "dark"}', "holds no list of monsters"),
        ('[{"name": "Eel", "hd": 1', "cut short"),
        ('{"overfiend": "library"}', "Overfiend’s own files"),
        ([{"nom": "Eel", "dv": 1}], "no column is matched to Name. It has: nom, dv."),
        ([{"name": "Eel", "hd": 1}] * 10_001, "at most 10,000"),
    ],
    ids=range(5),
)
def test_other_json_is_refused_with_its_cause(text, why):
    assert why in Read(text).said


def test_a_list_of_monsters_is_told_from_other_json(tmp_path):
    (file := tmp_path / "list.json").write_text(json.dumps({"monsters": BOTH}))
    with pytest.raises(MonsterTable, match="--rules quantum"):
        read_file(file)
    file.write_text(json.dumps({"rooms": [{"name": "Hall", "type": "cave", "notes": "Damp"}]}))
    assert refuse_a_table(file, rulebook("dungeoneer")) is None


@pytest.mark.parametrize("number", [int, float, str])
def test_dice_and_their_bonus_may_be_any_kind_of_number(number):
    dice = {"count": number(4), "sides": number(8), "bonus": number(3)}
    slam = {"name": "Slam", "damage_dice": "1d6", "damage_bonus": number(7)}
    read = Read([{"name": "Eel", "hd": dice, "actions": [slam]}])
    assert read.pick("hit_dice", "stamina", "damage") == [(4, 17, "3d6")]


@pytest.mark.parametrize(
    ("classes", "more"),
    [((8, 15), {}), ((10,), {"hit_dice": "3d8+9"}), ((8, 7), {"strength": 13, "charisma": 5})],
)
def test_a_modern_list_needs_no_challenge_rating_for_armor_to_ascend(classes, more):
    monsters = [{"name": f"B{n}", "armor_class": n, "hit_points": 22, **more} for n in classes]
    rated = Read(json.dumps([{**monster, "cr": 1} for monster in monsters]))
    assert Read(json.dumps(monsters)).pick("defense") == rated.pick("defense") != []


def test_the_same_keys_in_a_classic_list_are_still_asked_about():
    monsters = [{"name": f"B{n}", "armor_class": n, "hit_points": 9, "morale": 7} for n in (8, 12)]
    assert "=Descending AC" in Read(json.dumps(monsters)).said
