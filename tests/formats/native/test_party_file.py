import json
import re
from pathlib import Path

import pytest

from designer.formats.native.party_file import read_party, save_party
from designer.model.entries import Entry
from designer.model.errors import BadFile
from designer.model.party import Member, Party

BARD = Entry(rules="dungeoneer", role="hero", id="own-1", name="Bard", stats={"toughness": 3})
PARTY = Party(
    name="Zoë’s <b>lot</b> 龍",
    purse=3,
    entries=(BARD,),
    members=(
        Member(
            name="Ann", entry="wizard", overrides={"spells": ["sleep"]}, gold=5, items=("rope",)
        ),
        Member(name="Bo", entry="own-1", dead=True),
        Member(name="Cy", role="henchman", entry="porter"),
    ),
)


@pytest.fixture
def file(tmp_path):
    save_party(PARTY, tmp_path / "ours.party")
    return tmp_path / "ours.party"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_party_comes_back_whole_however_its_text_was_saved(file, encoding):
    file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    assert read_party(file) == PARTY


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"wizard"', '"wizzard"', "members[0]: there is no hero called “wizzard”. Did you mean"),
        ('"rope"', '"ropes"', "members[0]: there is no item called “ropes”"),
        ('"sleep"', '"nap"', "members[0]: Ann: spells[0] must be"),
        ('"gold": 5', '"gold": -5', "members[0].gold: must be 0 or more"),
        ('"gold": 5', '"golds": 5', "members[0].golds: is not a known field"),
        ('"toughness": 3', '"toughness": 0', "entries[0]: Bard: toughness must be 1 or more"),
        ('"rules": "dungeoneer",\n', '"rules": "chess",\n', "rules: there is no game called"),
        ('"format": 1', '"format": 2', "saved by a newer Overfiend"),
        ('"party"', '"dungeon"', "it is an Overfiend dungeon, not a party"),
        ("\n}", "", "cut short"),
    ],
)
def test_a_fault_is_named_with_its_place(file, old, new, why):
    file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(BadFile, match=re.escape(why)) as caught:
        read_party(file)
    assert caught.value.file == str(file)


def test_a_party_that_could_not_be_read_back_leaves_the_old_file(file):
    with pytest.raises(BadFile, match="no hero called"):
        save_party(PARTY.but(entries=()), file)
    assert read_party(file) == PARTY


def test_a_party_with_no_name_goes_by_its_file(tmp_path):
    file = tmp_path / "Cousins.party"
    file.write_text(json.dumps({"overfiend": "party", "format": 1}))
    assert read_party(file).name == "Cousins"


def test_the_manual_shows_a_file_as_it_is_written(tmp_path):
    page = (Path(__file__).resolve().parents[3] / "docs" / "formats.md").read_text("utf-8")
    example, file = page.split("```json\n")[2].split("```")[0], tmp_path / "a.party"
    file.write_text(example, "utf-8")
    save_party(read_party(file), file)
    assert file.read_text("utf-8") == example
