import pytest

from designer.formats.opening import read_file
from designer.formats.tables.games import MonsterTable
from designer.model.errors import BadFile
from designer.rulesets import GAMES, rulebook
from tests.formats.tables.monster_lists import Read

WANTED = [("Fen Hag", 4, 14, 9, "1d6A"), ("Mud Eel", 1, 4, 8, "1d6D")]
BLOCKS = {
    "commas": """
Fen Hag: AC 4 [15], HD 4* (18hp), Att 2 × claw (1d8), THAC0 16 [+3], MV 90' (30'), SV D10 W11 P12
Mud Eel: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d4), THAC0 19 [0], MV 60' (20'), ML 7, AL Neutral
""",
    "semicolons": """
Fen Hag: HD 4; AC 4[15]; Atk 2 claws (1d8); Move 9; Save 13; CL/XP 5/240; Special: None.
Mud Eel: HD 1; AC 7[12]; Atk bite (1d4); Move 6 (Swim 12); Save 17; CL/XP 1/15.
""",
    "adventure": """
1. Fen Hag (AC 4; MV 9"; HD 4; hp 14; #AT 2; D 1-8/1-8; AL CE)
2. Mud Eel (3) (AC 7; MV 6"; HD 1; hp 3, 4, 5; #AT 1; D 1-4)
""",
    "prose": "In the pool are a Fen Hag (AC 4, HD 4, Dmg 1d8) and 3 Mud Eel (AC 7, HD 1, Dmg 1d4).",
    "no punctuation": "Fen Hag AC4 HD4 Dmg 1d8\nMud Eel ac 7 hd 1 dmg 1d4",
    "markdown lines": """
- **Fen Hag** – **AC** 15, **HD** 4, **#At** 2 claws, **Dam** 1d8, **Mv** 30', **Sv** F4
- **Mud Eel** – **AC** 12, **HD** 1, **#At** 1 bite, **Dam** 1d4, **Mv** 20', **Sv** F1
""",
    "wrapped": """
Fen Hag: AC 4 [15], HD 4 (18hp), Att 2 × claw
(1d8), THAC0 16 [+3], MV 90' (30'), ML 9
Mud Eel: AC 7 [12], HD
1 (4hp), Att 1 ×
bite (1d4), ML 7
""",
    "name above": """
My monsters

Fen Hag
A stooped thing that lives in the reeds. A 10 foot pole will not keep her off.
Armour Class 4 [15]
Hit Dice 4* (18hp)
Attacks 2 × claw (1d8)
Saving Throws D10 W11 P12 B13 S14 (4)
▶ Mimic: Calls like a lost child.
Mud Eel
Armour Class 7 [12]
Hit Dice 1 (4hp)
Attacks 1 × bite (1d4)
""",
    "colons": """
Name: Fen Hag
HD: 4
AC: 4
Damage: 1d8
Name: Mud Eel
Armor Class: 7
Hit Dice: 1
No. of Attacks: 1
Damage/Attack: 1-4
""",
    "numbers first": "Fen Hag: 4 HD, Armour as chain and shield, claws d8\n"
    "Mud Eel: 1 HD, AC 12, bite 1d4",
    "spaces only": "Monster AC HD Damage\nFen Hag 4 [15] 4 1d8 (claws)\nMud Eel 7 [12] 1 1d4",
    "two columns": """
Fen Hag
ARMOR CLASS: 4      NO. APPEARING: 1-6 (2-16)
HIT DICE: 4*        SAVE AS: Fighter: 4
DAMAGE/ATTACK: 1-8  ALIGNMENT: Chaotic
Mud Eel
AC: 7 / HD: 1 / Dmg: 1-4
""",
    "values below": "Fen Hag\nArmor Class\n4\nHit Dice\n4\nDamage\n1d8\n\n"
    "Mud Eel\nArmor Class\n7\nHit Dice\n1\nAttacks\nbite (1d4)",
    "small tables": """
## Fen Hag

| Armor Class | 15 |
|---|---|
| Hit Dice | 4 |
| Damage | 1d8 |

## Mud Eel

| AC | HD | Damage |
|---|---|---|
| 12 | 1 | 1d4 |
""",
    "tabs": "Fen Hag\nArmor Class:\t15\nHit Dice:\t4\nDamage:\t1d8\n\n"
    "Mud Eel\nArmor Class:\t12\nHit Dice:\t1\nDamage:\t1d4",
    "levels": """
FEN HAG
AC 15, HP 14, ATK 2 claw +4 (1d8) or 1 hex +3, MV near, S +3, D +1, C +0, I +2, W +1, Ch -1, LV 4
Hex (INT Spell). DC 12. One target has Str 3 for a day.

## Mud Eel (LV 1)
AC 12, HP 4, ATK 1 bite +1 (1d4), MV near (swim), S +0, D +2, C +0, I -3, W +0, Ch -3, AL N
""",
    "fifth": """
Fen Hag
Medium fey, neutral evil
Armor Class 15 (natural armor)
Hit Points 14 (4d8 − 4)
Speed 30 ft., swim 30 ft.
STR DEX CON INT WIS CHA
16 (+3) 12 (+1) 8 (−1) 13 (+1) 14 (+2) 14 (+2)
Saving Throws Str +5, Dex +3
Damage Immunities poison
Challenge 2 (450 XP)
Net of Reeds. The net can be cut (AC 10; hp 5) by anyone.
Actions
Multiattack. The hag makes two attacks.
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one
target. Hit: 4 (1d8) slashing damage.
> ## Mud Eel
> *Small beast, unaligned*
> ___
> - **Armor Class** 12
> - **Hit Points** 4 (1d6 + 1)
>
> |STR|DEX|CON|
> |:-:|:-:|:-:|
> |8 (-1)|14 (+2)|12 (+1)|
>
> ### Actions
> ***Bite.*** *Melee Weapon Attack:* +2 to hit, reach 5 ft. *Hit:* 2 (1d4) piercing damage.
""",
    "third": """
Fen Hag CR 3
XP 800
NE Medium fey
Init +1; Senses darkvision 60 ft.; Perception +8
DEFENSE
AC 15, touch 11, flat-footed 14 (+1 Dex, +4 natural)
hp 14 (4d6)
Fort +1, Ref +5, Will +6
OFFENSE
Speed 30 ft.
Melee 2 claws +5 (1d8)
STATISTICS
Str 10, Dex 12, Con 10, Int 13, Wis 14, Cha 14

Mud Eel
Small Animal (Aquatic)
Hit Dice: 1d8 (4 hp)
Armor Class: 12 (+1 size, +1 Dex), touch 12, flat-footed 11
Base Attack/Grapple: +0/-4
Attack: Bite +1 melee (1d4)
Saves: Fort +2, Ref +3, Will +0
Abilities: Str 10, Dex 13, Con 10, Int 1, Wis 10, Cha 2
""",
}


@pytest.mark.parametrize("style", BLOCKS)
def test_old_school_and_later_stat_blocks_are_read(style):
    read = Read(BLOCKS[style])
    assert [(name.title(), *rest) for name, *rest in read.numbers] == WANTED
    assert read.pick("abilities") == [[], []]


def test_numbers_may_come_before_their_labels():
    text = "Fen Hag\n9 HP, 2 Armor, 14 STR, 8 WIL, claws (d8)\n\nEel\n3 HP, 6 STR, bite (d4)"
    assert Read(text).numbers == [("Fen Hag", 3, 9, 9, "1d6A"), ("Eel", 1, 3, 7, "1d6D")]


@pytest.mark.parametrize("name", ["Attack Dog", "Shield Maiden", "Will o’ Wisp", "Rat, Giant"])
@pytest.mark.parametrize("form", ["{}: AC 7, HD 2", "{} (AC 7, HD 2)", "{}\nAC 7\nHD 2"])
def test_a_name_may_hold_a_label(name, form):
    text = f"{form.format('Ox')}\n\n{form.format(name)}"
    assert Read(text).pick("name", "hit_dice") == [("Ox", 2), (name, 2)]


def test_the_words_around_the_stats_give_abilities_and_a_description():
    text = "Wight\nMedium undead, evil\nAC 14\nHD 3\nRegeneration. It mends by night.\nIt hums."
    ((abilities, about),) = Read(text).pick("abilities", "about")
    assert (abilities, "It hums." in about) == (["regenerates", "undead"], True)


def test_words_after_the_stats_are_abilities():
    text = "Troll. HD 6+3, AC 4, Dmg 1d6. Regenerates.\nWight. HD 3, AC 5. Undead; drains levels."
    assert Read(text).pick("name", "abilities") == [
        ("Troll", ["regenerates"]),
        ("Wight", ["undead"]),
    ]


def test_no_monster_lends_its_stats_to_another():
    read = Read("Ox\nHD 3\n\nKnight\nAC 2\nHD 4\n\nGhost: AC 0, Dmg 1d8\n\nHD 1, AC 7\nHD 2, AC 5")
    assert read.pick("name", "defense")[:2] == [("Ox", 7), ("Knight", 10)]
    assert len(read.monsters) == 2
    assert len(read.skipped) == 3


FORMS = {
    "as listed": lambda name, stats: f"{name}: " + ", ".join(f"{s.name} {s.value}" for s in stats),
    "short": lambda name, stats: f"{name} " + " ".join(f"{s.short} {s.value}" for s in stats),
    "lines": lambda name, stats: f"\n{name}\n" + "\n".join(f"{s.name}: {s.value}" for s in stats),
    "roster": lambda name, stats: "\n".join(
        ("", name, " ".join(s.name for s in stats), " ".join(s.value for s in stats))
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("game", GAMES)
def test_each_games_own_stat_blocks_come_back(game, form):
    rules = rulebook(game)
    model = rules.stat_models["monster"]
    shown = {e.name: rules.summary(model(**e.stats)).stats for e in rules.library.of("monster")}
    unusual = {"dungeoneer": "–", "kazuhiko": "?"}.get(game)  # Reported, and not read.
    shown = {name: s for name, s in shown.items() if all(stat.value != unusual for stat in s)}
    read = Read("\n".join(FORMS[form](name, stats) for name, stats in shown.items()), game)
    back = {m.pop("name"): m for m in read.monsters if m.pop("about") is not None}
    assert {name: rules.summary(model(**m)).stats for name, m in back.items()} == shown


def test_our_games_as_people_type_them():
    text = "Toad A+1 D+2 Mg+0 Mv-1 T3, Poisonous\n"
    text += "Imp: Attack +2, Tough 2. Weapon: Fork. Abilities: Sneak"
    assert Read(text, "dungeoneer").pick("attack", "move", "toughness", "weapon", "abilities") == [
        (1, -1, 3, "", ["poisonous"]),
        (2, 0, 2, "Fork", ["sneak"]),
    ]
    text = (
        "Toad : A patient thing. Its warts give it a DDF of +1, and its tongue an ODF of +2.\n"
        "\nImp : Imps are small and spiteful, wear rags (DDF +0) and wave forks (ODF +3).\n"
        "\nOx: Great Strength, Poor Dexterity, ODF +4"
    )
    assert Read(text, "fudge").pick("name", "dexterity", "odf", "ddf") == [
        ("Toad", "fair", 2, 1),
        ("Imp", "fair", 3, 0),
        ("Ox", "poor", 4, 0),
    ]
    text = "Wisp (Will 2)\nOx: Strength 4"
    assert Read(text, "kazuhiko").pick("strength", "will") == [(0, 2), (4, 0)]


def test_opening_stat_blocks_leads_to_the_import_but_a_faulty_sketch_does_not(tmp_path):
    for style in ("commas", "fifth"):
        (file := tmp_path / "notes.txt").write_text(BLOCKS[style], "utf-8")
        with pytest.raises(MonsterTable):
            read_file(file)
    file.write_text("rules: nosuchgame\ng = Goblin, Attack +2, Toughness 3\n@..g\n")
    with pytest.raises(BadFile) as refusal:
        read_file(file)
    assert refusal.type is not MonsterTable


def test_too_much_text_is_refused():
    assert "at most 2 MB" in Read("Ox: AC 7, HD 2\n" * 150_000).said
