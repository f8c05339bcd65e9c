import csv
import json
import struct
from datetime import datetime
from io import BytesIO, StringIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from designer.cli import main
from designer.formats.native.library_file import read_library
from designer.formats.tables.matching import guess
from designer.formats.tables.monsters import monsters_from
from designer.formats.tables.source import read_source
from designer.formats.tables.table import read_tables
from designer.model.errors import Refusal
from designer.rulesets import GAMES, rulebook

TABLE = """Name,Attack,Defence,Toughness,Abilities,Notes
Café Rat,+2,-1,3,"Poisonous, Sneak","Small; quick | rude"
Mole,0,+1,5,,
"""
ROWS = list(csv.reader(StringIO(TABLE)))
SHEET = "xl/worksheets/sheet1.xml"


def parted(separator):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows(ROWS)
    return text.getvalue()


def workbook(**sheets):
    book, data = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


BOOK = workbook(Monsters=ROWS)


def edited(change, part=SHEET):
    data = BytesIO()
    with ZipFile(BytesIO(BOOK)) as old, ZipFile(data, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return data.getvalue()


@pytest.fixture
def run(tmp_path, capsys):
    """Gives the command's JSON, or its refusal."""

    def run(data, rules="dungeoneer", *more):
        (file := tmp_path / "table").write_bytes(data.encode() if isinstance(data, str) else data)
        status = main(["monsters", str(file), "--rules", rules, "--json", *more])
        out, err = capsys.readouterr()
        assert status == (0 if out else 2)
        return json.loads(out) if out else err

    return run


def pick(result, *keys):
    return [tuple(monster[key] for key in keys) for monster in result["monsters"]]


SAVED = {
    "plain": TABLE,
    **{coding: TABLE.encode(coding) for coding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    **{repr(separator): parted(separator) for separator in ",;\t|"},
    "trailing spaces": TABLE.replace("\n", "  \n"),
    "blank rows": "\n" + TABLE.replace("\n", "\n,,,,,\n\n"),
    "capitals": TABLE.replace("Name,Attack,Defence", "NAME,attack,DEFENSE").replace("Sn", "SN"),
    "title": "Monsters, by name\nDraft 2\n\n" + parted(";"),
    "pasted": "```csv\n" + TABLE.replace("é", "e\u0301").replace("3", "３") + "```",
    "no plus": TABLE.replace("+", ""),
    "exponents": TABLE.replace(",3,", ",3.00E+00,"),
    "terminal colours": TABLE.replace("Mole", "\x1b[1mMole\x1b[0m"),
    "decimals": TABLE.replace(",3,", ",3.0,"),
    "xlsx": workbook(Cover=[["Mine"]], Monsters=[["Title"], [], *ROWS[:2], ["Mole", 0, 1, 5.0]]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(run, way):
    result = run(SAVED[way])
    assert pick(result, "name", "attack", "defence", "toughness", "abilities", "about") == [
        ("Café Rat", 2, -1, 3, ["poisonous", "sneak"], "Small; quick | rude"),
        ("Mole", 0, 1, 5, [], ""),
    ]
    assert result["skipped"] == []


@pytest.mark.parametrize("game", GAMES)
def test_each_games_own_monsters_come_back_from_a_table(run, game):
    rules = rulebook(game)
    stats = [rules.stat_models["monster"](**e.stats) for e in rules.library.of("monster")]
    shown = [each.stats for each in map(rules.summary, stats)]
    shown = [s for s in shown if all(stat.value not in "?–" for stat in s)]
    rows = [["Name", *(stat.name for stat in shown[0])]]
    rows += [[f"No. {n}", *(stat.value for stat in each)] for n, each in enumerate(shown)]
    result = run("\n".join(",".join(row) for row in rows), game)
    read = ({k: v for k, v in m.items() if k not in ("name", "about")} for m in result["monsters"])
    assert [rules.summary(rules.stat_models["monster"](**m)).stats for m in read] == shown


def test_skipped_rows_say_why(run):
    rows = "Bat,lots,0,1\n\n,1,1,1\nMOLE,1,1,1\nImp,1,1,0\nElf,1,1,\nOx, big,1,1,1,,,x\n"
    rows += "Total,4,2,9\n"
    assert [(s["row"], s["reason"]) for s in run(TABLE + rows)["skipped"]] == [
        (4, "Bat: Attack “lots” is not a whole number"),
        (6, "it has no name"),
        (7, "MOLE: row 3 has that name already"),
        (8, "Imp: Toughness must be 1 or more"),
        (9, "Elf: it has no Toughness"),
        (10, "it has more cells than the header, so its stats may be out of place"),
        (11, "Total: it sums up the table, and is no monster"),
    ]


def test_an_ability_that_the_game_lacks_stays_in_the_description(run):
    result = run("Name,Toughness,Abilities\nBat,1,Flies; cast spells")
    assert pick(result, "abilities", "about") == [(["cast-spells"], "Also: Flies")]


@pytest.mark.parametrize(
    "table",
    [
        "Monster,HD,AC,Dam\nOgre,4+1,5,1d10\nRat,1/2,9,1",
        "Monster,HD,AC,Dam\nOgre,4d8+1,14,1d10 (club)\nRat,0.5,10,1",
        "Monster,Hit Dice,Armour Class,Damage\nOgre,4+1*,5 [14],1-10\nRat,½,9 [10],1",
    ],
)
def test_classic_stats_convert_to_quantum(run, table):
    result = run(table, "quantum")
    assert pick(result, "stamina", "combat", "defense", "damage") == [
        (15, 2, 9, "2d6"),
        (2, 1, 7, "1"),
    ]
    assert result["monsters"][0]["classic"]["hit_dice"] == "4+1"


def test_hit_dice_may_be_hit_points_or_a_range(run):
    wanted = {"1 hp": (1, 1), "1d4 hp": (1, 3), "1-4 HP": (1, 3), "2 hit points": (1, 2)}
    wanted |= {"3-7": (5, 18), "6 to 8": (7, 25), "1-1": (1, 3), "3-2": (3, 9), "1d8-2": (1, 2)}
    wanted |= {"1½": (1, 6), "3 HD": (3, 11), "2 (9 hp)": (2, 7)}
    wanted |= {"7+1-4": (7, 28), "2+1d4": (2, 10), "4 + 3 hp": (4, 17), "12+": (12, 42)}
    wanted |= {"1 Hit Die": (1, 4), "<1": (1, 2)}
    rows = "".join(f"Beast {n},{dice},9\n" for n, dice in enumerate(wanted))
    assert pick(run(f"Name,HD,AC\n{rows}", "quantum"), "hit_dice", "stamina") == [*wanted.values()]


def test_damage_in_words_does_not_cost_the_row(run):
    table = "Name,HD,Damage\nA,1,Nil\nB,1,See below\nC,1,Varies"
    assert pick(run(table, "quantum"), "damage") == [("0",), ("1d6",), ("1d6",)]


def test_hit_points_and_armour_points_convert_too(run):
    table = "name|hp|armour|data|tags\nGhast|7|2 (hide)|d8~Bite, \\mbox{slow}|big,undead"
    assert pick(run(table, "quantum"), "stamina", "defense", "damage", "abilities") == [
        (7, 9, "1d6A", ["undead"])
    ]


def test_the_real_tables_load(run, shared):
    for name, count in (("arena_odnd.csv", 229), ("itdr_pipes.csv", 38)):
        result = run((shared / "formats/files/monsters" / name).read_bytes(), "quantum")
        assert (len(result["monsters"]), result["skipped"]) == (count, [])


def test_what_a_spreadsheet_spoiled_is_not_guessed_at(run):
    rows = [["Name", "HD", "AC"], ["Rat", datetime(2024, 1, 2), 7], ["Imp", 1, "=A1"], ["Ox", 2, 7]]
    date, formula = run(workbook(Sheet=rows), "quantum")["skipped"]
    assert "is a date" in date["reason"]
    assert "“=A1” is not" in formula["reason"]


@pytest.mark.parametrize("day", ["2-Jan", "Jan-02", "02. Jan"])
def test_a_half_that_became_a_date_is_named_as_one(run, day):
    [skipped] = run(f"Name,HD,AC\nRat,{day},7\nOx,2,7".encode(), "quantum")["skipped"]
    assert "is a date" in skipped["reason"]


def test_full_width_letters_are_letters(run):
    assert run(TABLE.replace("Sneak", "Ｓｎｅａｋ").encode()) == run(TABLE.encode())


@pytest.mark.parametrize(
    ("data", "why", "answer"),
    [
        ("Name,HD,AC\nA,1,3\nB,1,17", "lower or higher could be better", "--column=AC=AAC"),
        ("Name,HD,HD\nA,1,2\nB,1,2", "columns B and C are both headed “HD”", "--column=C=HD"),
        ("Nom,HD\nA,1\nB,1", "no column is matched to Name", "--column=nom=name"),
        (
            workbook(One=[["Name", "HD"], ["A", 1]], Two=[["Name", "HD"], ["A", 1], ["B", 1]]),
            "several sheets",
            "--sheet=two",
        ),
    ],
    ids=range(4),
)
def test_an_ambiguous_table_says_why_and_can_be_settled(run, data, why, answer):
    assert why in run(data, "quantum")
    assert pick(run(data, "quantum", answer), "name") == [("A",), ("B",)]


def understated_bomb():
    data = bytearray(edited(lambda xml: xml + b" " * 30_000_000))
    entry = data.rindex(SHEET.encode()) - 46
    struct.pack_into("<I", data, entry + 24, 1000)
    return bytes(data)


REFUSED = {
    "the file is empty": lambda: " \n,,\n",
    "no table, and no stat block": lambda: "Dear Ann\nThe toad says hello.",
    "no rows under the header": lambda: "Name,Toughness",
    "needs a column matched to Toughness": lambda: "Name,HD,MV\nRat,1,12",
    "row 2: a quotation mark is never closed": lambda: 'Name,Toughness\n"Rat,1\nBat,1\n',
    "parted by commas or by semicolons": lambda: "Name,HP\nName;HP\n",
    "at most 10,000 rows": lambda: "Name,HP\n" + "a,1\n" * 10_001,
    "at most 200 columns": lambda: "Name,HP" + ",x" * 300,
    "at most 10 MB": lambda: "x" * 11_000_000,
    "unpack to at most": lambda: edited(lambda xml: xml + b" " * 30_000_000),
    "it is damaged": understated_bomb,
    "not an xlsx": lambda: edited(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
    "may have at most 200": lambda: edited(lambda xml: xml.replace(b'r="F2"', b'r="XFD2"')),
    "old or password-protected": lambda: b"\xd0\xcf\x11\xe0" + bytes(99),
}


@pytest.mark.parametrize("why", REFUSED)
def test_what_is_no_table_or_absurdly_large_is_refused(run, why):
    assert why in run(REFUSED[why]())


def test_damaged_tables_get_only_clean_refusals(tmp_path):
    random, file, endings = Random(8), tmp_path / "table", set()
    junk = [b'"', b"\0", b"\xff", b"\n", b",", b";", b"9" * 5000, b"-", b"d", b"/0", b"(", b"\x1b"]

    def damaged(data):
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(data) + 1)
            data = data[:at] + random.choice([*junk, b"", b""]) + data[at + random.randrange(5) :]
        return data

    classic = b"Name,HD,AC,Dam,HP,Special,Str,Dex\nOgre,4+1,5,1d10,9,Poison,3,Fair\nRat,.5,9,1-3\n"
    for turn in range(400):
        if turn % 10:
            file.write_bytes(damaged(random.choice([TABLE.encode(), classic])))
        else:
            file.write_bytes(damaged(BOOK) if turn % 20 else edited(damaged))
        rules = rulebook(random.choice([*GAMES, "quantum", "quantum"]))
        try:
            for table in read_tables(read_source(file), rules).values():
                found = monsters_from(table, rules, guess(table, rules).matches)
                assert len(found.entries) + len(found.skipped) == len(table.rows)
                endings.add("skipped" if found.skipped else "read")
        except Refusal:
            endings.add("refused")
    assert endings == {"read", "skipped", "refused"}


def test_a_library_is_written_only_when_asked_and_never_over_the_table(run, tmp_path, user_folder):
    run(TABLE, "dungeoneer", "-o", str(tmp_path / "out.library"))
    assert not list(user_folder.iterdir())
    for _ in range(2):
        run(TABLE, "dungeoneer", "--keep")
    for library in (tmp_path / "out.library", user_folder / "mine.library"):
        assert [entry.name for entry in read_library(library).entries] == ["Café Rat", "Mole"]
    assert "the file being read" in run(TABLE, "dungeoneer", "-o", str(tmp_path / "table"))
