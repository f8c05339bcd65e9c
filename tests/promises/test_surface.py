"""Adding a command, a flag, a key or a name is free. Losing one, or its default, fails here."""

import json
import re
from pathlib import Path

import pytest

from designer.cli import desktop, main
from designer.formats import open_dungeon, save_dungeon
from designer.model.errors import Refusal
from designer.model.party import Gold, Party
from tests.promises.surface import SKETCH, SURFACES, broken, pinned

WINTER = Path(__file__).parent / "format1" / "winter.dungeon"


@pytest.mark.parametrize("name", SURFACES)
def test_all_that_was_promised_is_still_there(name):
    assert pinned(name)
    assert broken_now(name) == []


def broken_now(name):
    return broken(pinned(name), set(SURFACES[name]()))


def test_a_changed_default_of_a_flag_is_caught(monkeypatch):
    monkeypatch.setattr(desktop.desktop, "__defaults__", (True,))
    assert broken_now("commands") == ["desktop --remove defaults to false"]


def test_a_changed_default_of_a_field_is_caught(monkeypatch):
    class Richer(Party):
        purse: Gold = 5

    monkeypatch.setattr("docs.schemas.Party", Richer)
    assert broken_now("file_fields") == ["party.purse defaults to 0"]


def test_a_limit_may_widen_but_not_narrow():
    promised = {"name", "name has maxLength 200", "x has minimum -9"}
    assert broken(promised, {"name", "name has maxLength 1000", "x has minimum -10"}) == []
    assert broken(promised, {"name"}) == []
    assert broken(promised, {"name has maxLength 30", "x has minimum 0"}) == sorted(promised)


@pytest.fixture
def overfiend(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("map.txt").write_text(SKETCH, encoding="utf-8")
    Path("sound.txt").write_text("@..\n...\n", encoding="utf-8")
    Path("no-entrance.txt").write_text("...\n...\n", encoding="utf-8")
    return lambda line: (main(line.split()), capsys.readouterr())


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("--version", 0),
        ("-h", 0),
        ("info map.txt", 0),
        ("check sound.txt", 0),
        ("check no-entrance.txt", 1),
        ("info missing.txt", 2),
        ("info map.txt --nonsense", 2),
        ("play map.txt --tactics timid", 2),
        *[
            (f"export map.txt -o out.{end}", 0)
            for end in ("dungeon", "png", "jpg", "webp", "svg", "dd2vtt", "json", "csv")
        ],
    ],
)
def test_exit_statuses(overfiend, qapp, line, status):
    assert overfiend(line)[0] == status


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("play map.txt --tactics", "mixed cautious standard reckless"),
        ("simulate map.txt --pace", "brisk steady leisurely"),
        ("suggest map.txt --difficulty", "easy fair hard deadly"),
        (
            "print map.txt -o out.pdf --parts",
            "map key roster players-map battle-map room-tiles miniatures "
            "cards heroes rules one-page scale-test",
        ),
        ("generate -o out.dungeon --rules", "dungeoneer fudge quantum d8 kazuhiko"),
        ("generate -o out.dungeon --theme", "warren cave crypt"),
        ("generate -o out.dungeon --difficulty", "easy fair hard deadly"),
        ("stock map.txt -o out.dungeon --difficulty", "easy fair hard deadly"),
    ],
)
def test_the_words_that_a_flag_takes(overfiend, line, words):
    """These flags check their own values, and a refusal lists those that they know."""
    status, printed = overfiend(f"{line} zzz")
    assert status == 2
    assert set(words.split()) <= set(re.findall(r"[\w-]+", printed.err))


def test_the_defaults_that_a_command_works_out_for_itself(overfiend, qapp):
    """Their flags are pinned only as having none."""
    overfiend("generate -o out.dungeon --seed 1 --empty")
    assert json.loads(overfiend("info out.dungeon --json")[1].out)["rooms"] == 15
    for name, usual in (("png", "--pixels 50 --overfiend"), ("dd2vtt", "--pixels 100 --players")):
        overfiend(f"export map.txt -o bare.{name}")
        overfiend(f"export map.txt -o told.{name} --level 1 --grid {usual}")
        assert Path(f"bare.{name}").read_bytes() == Path(f"told.{name}").read_bytes()


def test_the_public_functions_raise_the_public_exception(tmp_path):
    with pytest.raises(Refusal):
        open_dungeon(tmp_path / "missing.dungeon")
    with pytest.raises(Refusal):
        save_dungeon(open_dungeon(str(WINTER)), tmp_path)
