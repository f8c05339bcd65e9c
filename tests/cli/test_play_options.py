import pytest

from designer.cli import main
from designer.formats import open_dungeon
from designer.formats.native.party_file import save_party
from designer.model.party import Member, Party

SKETCH = "g = Goblin\nz = Zombie\n@..#...#...\n...+.g.+.z.\n...#...#...\n"
US = Party(name="Us", members=(Member(name="Zoë", entry="dwarf", overrides={"attack": 40}),))


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "den.txt").write_text(SKETCH)
    save_party(US, "us.party")
    save_party(US.but(members=[US.members[0].but(dead=True)]), "gone.party")
    return lambda *flags: (main(["play", "den.txt", *flags]), *capsys.readouterr())


def test_a_saved_party_plays_and_its_file_is_untouched(play, tmp_path):
    before = (tmp_path / "us.party").read_bytes()
    status, log, _ = play("--party", "us.party", "--seed", "-3")
    assert status == 0
    assert "Zoë the Dwarf" in log
    assert "+ 40" in log
    assert (tmp_path / "us.party").read_bytes() == before


def test_one_room_is_played_alone(play):
    status, log, _ = play("--room", "3", "--seed", "1")
    assert (status, "Zombie" in log, "Goblin" in log) == (0, True, False)


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (("--seed", "x"), "--seed takes a whole number, such as 7, and not “x”."),
        (("--room", "hall"), "--room takes a whole number, such as 7, and not “hall”."),
        (("--room", "9"), "den.txt: there is no room 9. The rooms go from 1 to 3."),
        (("--party", "lost.party"), "lost.party: there is no such file"),
        (("--party", "den.txt"), "den.txt: it is not an Overfiend party"),
        (("--party", "gone.party"), "den.txt: “Us” has no living hero."),
        (("--party", "Elf," * 200), "den.txt: a party has at most 100 heroes."),
    ],
)
def test_a_bad_option_gets_one_plain_line(play, flags, why):
    assert play(*flags) == (2, "", f"overfiend: {why}\n")


def test_an_id_may_be_typed_as_the_window_shows_it(play):
    plain = play("--seed", "1", "--tactics", "reckless")
    assert plain[0] == 0 and play("--seed", "1", "--tactics", "Reckless") == plain
    for name, words in {"a": "fudge crypt easy", "b": "Fudge CRYPT Easy"}.items():
        line = "generate -o {}.dungeon --rules {} --theme {} --difficulty {} --empty --seed 1"
        assert main(line.format(name, *words.split()).split()) == 0
    assert open_dungeon("a.dungeon") == open_dungeon("b.dungeon")
