"""Whatever is in a file, it either opens as a sound dungeon or is refused in a few plain words."""

import json
import os
from pathlib import Path
from random import Random

import pytest

from designer.formats import open_dungeon, read_file
from designer.formats.importers.sketch.reader import read_sketch
from designer.formats.native.dungeon_file import dungeon_bytes
from designer.formats.native.library_file import read_library
from designer.formats.native.party_file import read_party
from designer.formats.native.saved_game import open_game
from designer.formats.native.validate import check_dungeon
from designer.model.errors import BadFile
from designer.model.limits import MAX_FILE_BYTES
from tests.formats.damage import damaged, with_an_oddity
from tests.formats.maps import TSV, donjon, picture, uvtt
from tests.formats.scrawls import crypt

SKETCH = """\
title: Café “Noir”
party: Fighter, Elf
g = Goblin
O = Ogre

@..+.OO#
.g.#.OO>
.$~#^.?.
level: Below
<.*..
"""
SAMPLES = {
    "sketch": SKETCH,
    "native": dungeon_bytes(read_sketch(SKETCH)).decode(),
    "watabou": Path(__file__).with_name("mill.json").read_text(encoding="utf-8"),
    "donjon": json.dumps(donjon(), ensure_ascii=False).replace("], ", "],\n") + "\n",
    "uvtt": json.dumps(uvtt()).replace("], ", "],\n") + "\n",
    "scrawl": json.dumps(crypt(), ensure_ascii=False).replace("], ", "],\n") + "\n",
    "tsv": TSV,
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map"


def attempt(path, data):
    """The dungeon, or the refusal."""
    path.write_bytes(data)
    try:
        dungeon = open_dungeon(path)
    except BadFile as refusal:
        assert refusal.file == str(path)
        assert len(refusal.place + refusal.cause) < 700
        assert (refusal.place + refusal.cause).isprintable()
        return refusal
    check_dungeon(dungeon, path)
    dungeon_bytes(dungeon)
    return dungeon


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a PNG picture"),
        (b"%PDF-1.4\n", "a PDF document"),
        (bytes(512), "not text"),
        (b'{"name": "left-pad"}', "JSON, but of some other kind"),
        (b'{"header": {}, "world": {"levels": {}}}', "export the map as Universal VTT"),
        (b"[1, 2]", "JSON, but of some other kind"),
        (b"Dear Aunt,\nThank you for the socks.\n", "text, but not a map"),
        (b"name,attack\nGoblin,1\n", "a table of monsters, not a map"),
        (b'{\n"rects": [1 2]\n}', "line 2, column 13: the JSON is damaged"),
        (b'Mine\n{"rects": []\n// Ours\n}', "line 3, column 1: JSON may not hold comments"),
        (b'[\n{"rects": []}\n]', "JSON, but of some other kind"),
        (b'{"rects": [],\n}', "comma"),
        (b'{"rects": []}\nThe end', "line 2, column 1: the JSON has ended, but more text"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b"[" + b"9" * 9999 + b"]", "thousands of digits", id="long"),
        pytest.param(b"[" + b"[]," * 4_000_000, "more parts", id="vast"),
    ],
)
def test_the_wrong_kind_of_file_is_named_for_what_it_is(path, data, message):
    assert message in str(attempt(path, data))


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(path):
    with pytest.raises(BadFile, match="no such file"):
        open_dungeon(path)
    with pytest.raises(BadFile, match="a folder"):
        open_dungeon(path.parent)
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(BadFile, match="at most 100 MB"):
        open_dungeon(path)


@pytest.mark.parametrize("name", ["a\0b", "x" * 5000, "\ud800", "", None, 0, b"map", ["map"]])
def test_whatever_is_given_as_a_path_is_refused(name):
    with pytest.raises(BadFile):
        open_dungeon(name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_a_named_pipe_is_not_waited_for(path):
    os.mkfifo(path)
    with pytest.raises(BadFile, match="a named pipe"):
        open_dungeon(path)


def test_deep_nesting_in_stats_is_refused(path):
    deep = '"overrides": {"attack": ' + "[" * 400 + "]" * 400 + "}"
    text = SAMPLES["native"].replace('"entry": "ogre"', deep)
    assert "nested too deeply" in attempt(path, text.encode()).cause


@pytest.mark.parametrize("kind", ["native", "watabou"])
def test_json_cut_anywhere_is_said_to_be_cut_short(path, kind):
    data = SAMPLES[kind].rstrip().encode()
    for length in range(1, len(data), 7):
        refusal = attempt(path, data[:length])
        assert (refusal.place[:5], refusal.cause) == ("line ", "the file is cut short")


@pytest.mark.parametrize("kind", SAMPLES)
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["  \r\n\r\n", "\r"])
def test_it_does_not_matter_how_the_text_was_saved(path, kind, encoding, newline):
    plain = attempt(path, SAMPLES[kind].encode())
    assert plain.title
    assert attempt(path, SAMPLES[kind].replace("\n", newline).encode(encoding)) == plain


@pytest.mark.parametrize("kind", SAMPLES)
def test_markdown_fences_are_ignored(path, kind):
    plain = attempt(path, SAMPLES[kind].encode())
    assert attempt(path, f"```text\n{SAMPLES[kind]}```\n".encode()) == plain


@pytest.mark.parametrize("kind", ["native", "watabou", "donjon", "uvtt"])
@pytest.mark.parametrize("title", ["My map", "// Mine\n\n# Saved: May, 2020", "[Draft] {two}"])
def test_a_title_above_json_is_passed_over_and_reported(path, kind, title):
    plain = attempt(path, SAMPLES[kind].encode())
    assert attempt(path, f"{title}\n{SAMPLES[kind]}".encode()) == plain
    assert title[:7] in read_file(path).report[-1]


@pytest.mark.parametrize("title", ["[1] The Pit", "{draft} Pit", '"The Pit": level one'])
def test_json_may_be_copied_from_a_web_page_with_its_heading(path, title):
    data = json.loads(SAMPLES["watabou"]) | {"story": "\xa0A\xa0mill"}
    plain = attempt(path, json.dumps(data).encode())
    copied = json.dumps(data, indent="\xa0 ", ensure_ascii=False)
    assert attempt(path, f"{title}\n{copied}".encode()) == plain


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_bytes_never_crash_a_reader(path, kind):
    random, refused = Random(kind), 0
    for _ in range(200):
        refused += isinstance(attempt(path, damaged(SAMPLES[kind].encode(), random)), BadFile)
    assert 0 < refused < 200


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF"])
def test_damaged_pictures_never_crash_the_reader(path, kind):
    random, refused = Random(kind), 0
    for _ in range(30):
        data = bytearray(picture(kind))
        at = random.randrange(len(data))
        data[at : at + random.choice([1, 1, len(data)])] = random.randbytes(1)
        refused += isinstance(attempt(path, bytes(data)), BadFile)
    assert refused


@pytest.mark.parametrize("kind", ["native", "watabou", "donjon", "uvtt", "scrawl"])
def test_odd_values_never_crash_a_reader(path, kind):
    random, refused = Random(kind), 0
    for _ in range(400):
        refused += isinstance(attempt(path, with_an_oddity(SAMPLES[kind], random)), BadFile)
    assert 0 < refused < 400


@pytest.mark.parametrize(
    ("name", "read"),
    [("fudge.party", read_party), ("mine.library", read_library), ("dungeoneer.delve", open_game)],
)
def test_odd_values_never_crash_the_readers_of_our_other_files(path, name, read):
    text = (Path(__file__).parents[1] / "promises/format1" / name).read_bytes()
    random, refused = Random(name), 0
    for _ in range(20):
        path.write_bytes(with_an_oddity(text, random))
        try:
            read(path)
        except BadFile:
            refused += 1
    assert 0 < refused < 20


def test_an_imported_title_keeps_the_joiners_that_spell_it(path):
    title = "\u063a\u0627\u0631\u200c\u0647\u0627 \U0001f9d9\u200d\u2640"
    data = json.loads(SAMPLES["watabou"]) | {"title": title}
    assert attempt(path, json.dumps(data).encode()).title == title
