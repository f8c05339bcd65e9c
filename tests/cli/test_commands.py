import json
import os
import struct
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pypdfium2
import pytest

from designer import __version__
from designer.cli import main
from designer.formats import open_dungeon
from designer.formats.native.dungeon_file import save_dungeon
from designer.model.handouts import Handout
from designer.model.things import Monster

ROOT = Path(__file__).resolve().parents[2]
SKETCH = """
title: Café “Noir”
g = Goblin
@..*.g^?..>
.$.#.g.#..#
level: Hidden
<..
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about displays, locales or pipes")


@pytest.fixture(autouse=True)
def cave(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cave.txt").write_text(SKETCH, encoding="utf-8")


@pytest.fixture
def overfiend(capsys):
    def run(line):
        status = main(line.split())
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return run


def in_a_process(*words, stdout=subprocess.PIPE, flags=(), **variables):
    screen = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in screen}
    return subprocess.run(
        [sys.executable, *flags, "-m", "designer", *words],
        env={**environment, "PYTHONPATH": str(ROOT), **variables},
        stdout=stdout,
        stderr=subprocess.PIPE,
        timeout=120,
    )


def png_size(name):
    return struct.unpack(">II", Path(name).read_bytes()[16:24])


def test_the_version_and_the_commands_are_shown(overfiend):
    assert overfiend("--version").out == f"Overfiend {__version__}\n"
    listed = overfiend("--help").out
    assert all(f"\n  {name} " in listed for name in ("info", "print", "export"))


def test_info_counts_everything(overfiend):
    assert json.loads(overfiend("info cave.txt --json").out) == {
        "title": "Café “Noir”",
        "rules": "dungeoneer",
        "levels": 2,
        "floor_squares": 22,
        "rooms": 3,
        "doors": 2,
        "secret_doors": 1,
        "traps": 1,
        "chests": 1,
        "monsters": 2,
        "goal": "clear",
        "events": 0,
        "characters": 0,
        "handouts": 0,
    }


def test_an_imports_report_stays_out_of_the_json(overfiend):
    Path("mill.json").write_bytes((ROOT / "tests/formats/mill.json").read_bytes())
    result = overfiend("info mill.json --json")
    assert json.loads(result.out)["rooms"] == 3
    assert "mill.json: The stairs down are scenery" in result.err


def test_a_dungeon_is_exported_whole_or_in_part(overfiend):
    assert overfiend("export cave.txt -o all.dungeon").status == 0
    assert open_dungeon("all.dungeon") == open_dungeon("cave.txt")
    overfiend("export cave.txt -o low.dungeon --level 2")
    assert [level.name for level in open_dungeon("low.dungeon").levels] == ["Hidden"]
    overfiend("export cave.txt -o known.dungeon --players")
    [known] = open_dungeon("known.dungeon").levels
    assert (known.floor_count(), known.count(Monster)) == (13, 0)


def test_the_chosen_parts_are_printed_on_the_chosen_paper(overfiend):
    result = overfiend("print cave.txt -o cave.pdf --parts Roster --paper Letter --square 25mm")
    assert (result.status, result.out) == (0, "Wrote cave.pdf: 1 page\n")
    with closing(pypdfium2.PdfDocument("cave.pdf")) as pdf:
        assert sorted(pdf[0].get_size()) == [612, 792]
        assert "Goblin" in pdf[0].get_textpage().get_text_bounded()


def test_cards_can_have_backs(overfiend):
    result = overfiend("print cave.txt -o cave.pdf --parts monster-cards --card-backs both-sides")
    assert (result.status, result.out) == (0, "Wrote cave.pdf: 2 pages\n")
    result = overfiend("print cave.txt -o other.pdf --card-backs folded")
    assert result.status and "--card-backs needs --parts to include cards" in result.err


def test_the_usual_booklet_has_the_dungeons_cover_and_handouts(overfiend):
    letter = Handout(id=900, text="Meet me at the well.")
    story = open_dungeon("cave.txt").but(author="Ann", handouts=[letter], next_id=901)
    save_dungeon(story, "story.dungeon")
    assert overfiend("print story.dungeon -o story.pdf").status == 0
    with closing(pypdfium2.PdfDocument("story.pdf")) as pdf:
        first, *_, last = (page.get_textpage().get_text_bounded() for page in pdf)
    assert "An adventure for" in first and "Meet me at the well." in last


def test_a_picture_needs_no_display_and_shows_the_players_less():
    for line in ("-o all.png --pixels 10", "-o known.png --pixels 20 --players"):
        assert in_a_process("export", "cave.txt", *line.split()).returncode == 0
    (wide, tall), (known_wide, known_tall) = png_size("all.png"), png_size("known.png")
    assert (known_wide, known_tall) == (2 * wide - 4 * 20, 2 * tall)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gone.txt", "gone.txt: there is no such file"),
        ("info .", "it is a folder"),
        ("info", "FILE"),
        ("inof cave.txt", "inof"),
        ("print cave.txt -o cave.txt", "the name must end in .pdf"),
        ("print cave.txt -o map.pdf --parts map,menu", "there is no part “menu”"),
        ("print cave.txt -o map.pdf --paper a3", "--paper"),
        ("export cave.txt -o map.bmp", "map.bmp: the name must end in .dungeon, .png, .jpg, .webp"),
        ("export cave.txt -o gone/map.dungeon", "its folder does not exist"),
        ("export cave.txt -o map.png --level 3", "cave.txt: there is no level 3"),
        ("export cave.txt -o map.png --level 2 --players", "know nothing of level 2"),
        ("export cave.txt -o map.png --pixels 99999", "pixels a square"),
        ("export cave.txt -o map.png --pixels 0", "--pixels"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(overfiend, line, message):
    result = overfiend(line)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert [path.name for path in Path().iterdir()] == ["cave.txt"]


def test_the_source_is_never_overwritten(overfiend):
    source = Path("cave.txt").rename("cave.dungeon")
    result = overfiend(f"export cave.dungeon -o ../{Path.cwd().name}/cave.dungeon")
    assert (result.status, source.read_text(encoding="utf-8")) == (2, SKETCH)


@pytest.mark.parametrize(("line", "file"), [("", None), ("cave.txt", Path("cave.txt"))])
def test_with_no_command_the_app_opens(overfiend, monkeypatch, line, file):
    opened = []
    app = SimpleNamespace(run=lambda file: opened.append(file) or 7)
    monkeypatch.setitem(sys.modules, "designer.ui.app", app)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    assert (overfiend(line).status, opened) == (7, [file])


@linux_only
def test_having_no_display_is_explained():
    result = in_a_process("cave.txt")
    assert result.returncode == 2
    assert result.stderr.startswith(b"overfiend: there is no display")


def test_info_loads_neither_qt_nor_the_drawing_libraries():
    imported = in_a_process("info", "cave.txt", flags=["-X", "importtime"]).stderr
    assert b"designer.formats" in imported
    assert not any(name in imported for name in (b"PySide6", b"shapely", b"reportlab"))


@linux_only
@pytest.mark.skipif(not sys.prefix.isascii(), reason="Python could not load its own extensions")
def test_an_ascii_locale_gets_the_nearest_letters():
    Path("cave.txt").rename("склеп.txt")
    result = in_a_process("info", "склеп.txt", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert result.stdout.startswith(b'Cafe "Noir" (Dungeoneer!)')


@linux_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_it_quietly(unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        result = in_a_process("info", "cave.txt", stdout=pipe, PYTHONUNBUFFERED=unbuffered)
    assert (result.returncode, result.stderr) == (0, b"")
