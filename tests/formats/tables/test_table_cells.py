"""Headings and cells as people write them."""

import pytest

from designer.cli import main
from designer.rulesets import GAMES, rulebook
from tests.formats.tables.monster_lists import Read


def column(heading, cells, stat, beside="HD"):
    """What each cell gives, in a table of its own rows."""
    rows = "".join(f'Beast {n},2,"{cell}"\n' for n, cell in enumerate(cells))
    read = Read(f"Name,{beside},{heading}\n{rows}")
    assert read.skipped == []
    return dict(zip(cells, read.pick(stat), strict=True))


ATTACKS = {
    "1 hex +4": "1d6",
    "2 frost touch +3": "1d6",
    "3 × talon (1d4)": "1d6D",
    "2x1d8": "1d6A",
    "2 x claw (1-4), 1 x bite (2d8)": "1d6D",
    "1 glaive +2 (1d10 + 2) or 1 sling (1d4)": "2d6",
    "1d4 tendrils (2d6)": "2d6",
    "1 × peck (1)": "1",
    "1 × sting (1 + poison)": "1",
    "gaze (stuns 1d4 turns) or maul (3d6)": "3d6",
    "Spit (Recharge 5-6), tail 2d6": "2d6",
    "Maul +7 melee (2d8+7/19-20)": "5d6",
    "Peck. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 1 piercing damage.": "1",
    "Ram. +5 to hit, range 20-60 ft. Hit: 7 (1d8 + 3) damage.": "2d6",
    "None": "0",
    "1-3 bites (2d10)": "3d6",
    "1-4 × tentacle (2-12)": "2d6",
    "Sabre +5 melee (18-20/x2) 1d8": "1d6A",
    "Gulps its prey on 19-20": "1d6",
    "Horn (crit 12-20) 1d4": "1d6D",
    "2-12 (double on a 6)": "2d6",
}


@pytest.mark.parametrize("heading", ["Attack", "Attacks", "ATK", "Damage", "Attacks (damage)"])
def test_a_number_of_attacks_is_not_their_damage(heading):
    assert column(heading, ATTACKS, "damage") == ATTACKS


def test_damage_may_be_none_or_in_words():
    wanted = dict.fromkeys(("None", "NONE", "nil", "No damage", "no attack", "0", "0d0", "—"), "0")
    wanted |= dict.fromkeys(("1 + rot", "1 plus disease", "1 point", "1 hp", "1 (acid)"), "1")
    wanted |= dict.fromkeys(("Soul drain (2 levels)", "Sleep for 2d4 turns", "By weapon +1"), "1d6")
    wanted |= {"1 + poison (3d6)": "1", "2 to 12": "2d6", "1–4/1–4/2–12": "1d6D", "2W6": "2d6"}
    wanted |= {"1d8 + -1": "1d6", "1d4 plus 4": "2d6", "1d4+1d6 fire": "1d6D", "D8 bite": "1d6A"}
    wanted |= {"Drains 1d4 Str": "1d6", "None (see below)": "0", "1d4*": "1d6D", "1d4 x 2": "1d6D"}
    wanted |= dict.fromkeys(("Nothing", "No damage; paralysis", "None, but it screams"), "0")
    wanted |= {"1 d 8": "1d6A", "None, or 2d6 if cornered": "2d6", "No. 2 blade (1d8)": "1d6A"}
    assert column("Damage", wanted, "damage") == wanted


def test_a_multiplier_after_the_dice_is_not_dropped_in_silence():
    read = Read("Name,HD,Damage\nA,1,1d4x10\nB,1,1d8 × 2\nC,1,2 x 1d8")
    assert read.pick("damage") == ["1d6D", "1d6A", "1d6A"]
    assert "taken to count attacks, and left out: A, B." in read.said


def test_attacks_give_the_damage_that_the_damage_column_does_not():
    read = Read("Name,HD,Attacks,Damage\nA,1,2 claws,1d4\nB,1,maul (2d6),-\nC,1,2,By weapon")
    assert read.pick("damage") == ["1d6D", "2d6", "1d6"]
    assert "default Damage 1d6: C." in read.said


def test_how_many_appear_is_not_damage():
    read = Read("Name,HD,No. Appearing,Loot\nA,1,2d6 in lair,3d6 gold\nB,1,3d6 in lair,2d6 gold")
    assert "every monster has the default: Defense 7, Damage 1d6." in read.said


def test_hit_dice_as_later_editions_write_them():
    wanted = {"5d8 + -1": 17, "18d8+144": 207, "3d8 plus 2": 13, "4d10 − 4": 10, "½ d8 (2 hp)": 2}
    wanted |= {"2d8+2 plus 3d10+3 (30 hp)": 23, "1/4 d8": 1, "1 1/2": 6, "0": 2, "3** [13hp]": 11}
    assert column("Hit Dice", wanted, "stamina", "Morale") == wanted


def test_two_sizes_are_not_a_fraction_of_a_hit_die():
    (skipped,) = Read("Name,HD\nHydra,6/8\nRat,1/2").skipped
    assert "could be either number" in skipped["reason"]


def test_hit_points_may_be_dice_or_a_list():
    read = Read('Name,HP\nA,22 (4d8+4)\nB,3d8\nC,"4, 5, 9"\nD,7 hp')
    assert read.pick("hit_dice", "stamina") == [(4, 22), (3, 14), (2, 6), (2, 7)]
    assert "average" in read.said


@pytest.mark.parametrize(
    "table",
    [
        "name,hp,level,hd\nA,7,2,6\nB,70,12,10",
        "name,Lvl,Hit Die\nA,2,d6\nB,12,d10",
        "name,hp,Hit Die\nA,7,d6\nB,42,d10",
        "name,hp,level\nA,9,2\nB,55,12",
        "name,hp,level,hd\nA,9,1,2\nB,55,3,12",
    ],
)
def test_the_size_of_a_die_does_not_count_hit_dice(table):
    assert Read(table).pick("hit_dice") == [2, 12]


@pytest.mark.parametrize("table", ["name,hp,hd\nA,3,8\nB,150,10", "name,level,hd\nA,1,8\nB,3,10"])
def test_what_may_be_the_size_of_a_die_is_asked_about(table):
    read = Read(table)
    assert read.status == 2
    assert 'Answer with --column "hd=Hit Dice", or leave it out with --column "hd="' in read.said
    assert Read(table, "quantum", "--column=hd=Hit Dice").pick("hit_dice") == [8, 10]
    assert Read(table, "quantum", "--column=hd=").pick("hit_dice")[0] == 1


@pytest.mark.parametrize(
    ("heading", "cells", "defenses"),
    [
        *(
            (heading, ("6", "10"), [5, 7])
            for heading in ("AC (ascending)", "Asc. AC", "Ascending Armour Class", "AC [asc]")
        ),
        ("AC (higher is better)", ("6", "10"), [5, 7]),
        ("Armor class (desc.)", ("10", "11"), [6, 6]),
        *((heading, ("3 [16]", "9 [10]"), [10, 7]) for heading in ("AC [AAC]", "AC/AAC", "AAC")),
        ("AC", ("16 [3]", "10 [9]"), [10, 7]),
        ("AC", ("3/16", "9(10)"), [10, 7]),
        ("AC", ("10", "10", "10", "10", "16"), [7, 7, 7, 7, 10]),
        ("AC", ("16 (natural), touch 9", "12, flat-footed 10"), [10, 8]),
        ("Armour", ("as plate", "Leather + shield", "unarmoured"), [10, 8, 7]),
        ("Defence", ("16", "14"), [10, 9]),
        ("Defence", ("10", "8"), [10, 8]),
    ],
)
def test_the_heading_or_the_cells_tell_which_way_armor_runs(heading, cells, defenses):
    read = Read(f"Name,HD,{heading}\n" + "".join(f'B{n},3,"{c}"\n' for n, c in enumerate(cells)))
    assert read.pick("defense") == defenses


def test_a_challenge_rating_means_that_armor_ascends():
    assert Read("Name,CR,HP,AC\nOoze,1/2,22,8\nFungus,1/4,18,5").pick("defense") == [6, 4]


@pytest.mark.parametrize(
    ("table", "defenses"),
    [
        ("Name,HD,Armor\nWyrm,9,1\nGiant,8,4", [11, 9]),
        ("Name,HP,Armour\nWyrm,45,1\nGiant,38,4", [11, 9]),
        ("Name,HD,Armor\nRat,1,0\nGiant,8,6", [11, 8]),
        ("Name,HD,AC\nFarmer,1,10", [6]),
    ],
)
def test_armor_that_could_run_either_way_is_asked_about(table, defenses):
    read = Read(table)
    assert (read.status, "=Descending AC" in read.said) == (2, True)
    assert Read(table, "quantum", "--column=C=DAC").pick("defense") == defenses


def test_a_total_has_no_say_in_which_way_armor_runs():
    assert Read("Name,HD,AC\nElk,4,5\nRat,1,7\nTotal,5,12").pick("defense") == [9, 8]


def test_armor_is_points_when_the_weak_have_little():
    assert Read("Name,HD,Armor\nRat,1,0\nGiant,8,3").pick("defense") == [7, 10]


def test_what_the_armor_is_made_of_spoils_no_row():
    read = Read("name,hd,armor_class,armor_desc,armor\nA,2,15,natural armor,hide\nB,2,12,leather,")
    assert (read.pick("defense"), read.skipped) == ([9, 8], [])


def test_an_ability_is_had_and_not_only_mentioned():
    mentions = ("Undead servants", "Poison antidote", "Turns undead", "Poison resistance")
    mentions += ("Immune to sleep, poison, charm", "Poison (immune)", "Regeneration stopper")
    mentions += ("Immunities: cold, poison", "Venom collector", "Not undead", "Poison: immune")
    mentions += ("Commands rats and undead", "Weak to fire, poison", "Heals wounds and poison")
    mentions += ("Half damage from cold and poison", "+2 to saves against magic and poison")
    wanted = dict.fromkeys(mentions, "")
    wanted |= dict.fromkeys(("Surprises on 1 to 4, poison", "Fear, poison"), "venomous")
    has = ("Poison", "Flies, venomous", "Poison (save or die)", "Poisonous bite", "Deadly poison")
    wanted |= dict.fromkeys((*has, "Poison: causes death", "Save vs. poison"), "venomous")
    wanted |= dict.fromkeys(("Regeneration 5", "Immune to fire, regenerates"), "regenerates")
    wanted |= dict.fromkeys(("Undead; immune to poison", "Undead traits"), "undead")
    found = column("Special", wanted, "abilities")
    assert {cell: " ".join(abilities) for cell, abilities in found.items()} == wanted


def test_a_type_or_an_attack_can_give_an_ability():
    read = Read("Name,HD,Type,Damage\nA,1,Undead,1d4\nB,1,Beast,1d4 + poison\nC,1,Beast,1d4")
    assert read.pick("abilities") == [["undead"], ["venomous"], []]


def test_the_list_shows_the_abilities_that_were_read(tmp_path, capsys):
    (table := tmp_path / "m.csv").write_text("Name,HD,Special\nAdder,1,Poison\n")
    assert main(["monsters", str(table), "--rules", "quantum"]) == 0
    assert "Stamina 4, Venomous\n" in capsys.readouterr().out


def test_markup_is_not_part_of_a_name():
    names = ("**Bog Imp**", "[Ash Rat](https://example.org/Rat_(ash))", "**[Elk](#elk)**", "_Eel_")
    names += ("[[Fen Hag]]", '<a href="o.html">Owl</a>', "Wight*", "Ox &amp; Cart", "`Yak`")
    table = "| **Name** | **HD** |\n|:--|--:|\n" + "".join(f"| {n} | 3** |\n" for n in names)
    assert Read(table).pick("name") == [
        *("Bog Imp", "Ash Rat", "Elk", "Eel", "Fen Hag", "Owl", "Wight*", "Ox & Cart", "Yak")
    ]


@pytest.mark.parametrize(
    "table",
    [
        "Name,Bog Imp,Elk\nHD,1,4\nAC,7,5\nDamage,1d4,1d8",
        "\tBog Imp\tElk\nHit Dice:\t1\t4\nArmor Class:\t7\t5\nDamage:\t1d4\t1d8",
        ",HD,AC,Damage\nBog Imp,1,7,1d4\nElk,4,5,1d8",
        "Name      HD   AC   Notes   Damage\nBog Imp   1    7            1d4\n"
        "Elk       4    5    Shy     1d8",
    ],
)
def test_a_table_may_be_turned_or_lined_up_with_spaces(table):
    assert Read(table).numbers == [("Bog Imp", 1, 4, 8, "1d6D"), ("Elk", 4, 14, 9, "1d6A")]


@pytest.mark.parametrize("game", GAMES)
def test_every_stat_that_falls_to_its_default_is_announced(game):
    rules = rulebook(game)
    stats = [stat.name for stat in rules.summary(rules.stat_models["monster"]()).stats]
    given = rules.harm_name if rules.harm_name in stats else stats[0]
    said = Read(f"Name,{given}\nRat,{'Good' if game == 'fudge' else 3}", game).said
    (announced,) = [line for line in said.splitlines() if "every monster has the default" in line]
    assert [s for s in stats if s not in announced] == [given] or game == "quantum"
    assert game != "quantum" or ("Defense 7, Damage 1d6" in announced and "Combat was" in said)


def test_another_games_column_is_left_out_and_spoils_no_row():
    read = Read("Name,ODF,Speed\nWolf,2,40 ft.\nBat,1,30 ft.", "fudge")
    assert (read.pick("odf"), "left out: Speed" in read.said) == ([2, 1], True)


def test_a_weapon_that_the_game_knows_is_of_its_kind():
    read = Read("Name,Luck,Weapon\nA,3,shortbow\nB,3,Ladle", "d8")
    assert [weapon["grip"] for weapon in read.pick("weapon")] == ["bow", "one-handed"]
    assert "Check its kind: B." in read.said
