from pathlib import Path

import pytest

from designer.cli.commands import main
from designer.engine import rulings
from designer.engine.lines import transcript
from designer.formats.native.saved_game import open_game, save_game
from designer.rulebook.dice import RealDice

FORMAT_1 = Path(__file__).parents[1] / "promises" / "format1"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "den.txt"
    path.write_text("title: Den\ng = Goblin\n@....\n...g$\n")
    return str(path)


def test_the_same_seed_prints_the_same_log(file, capsys):
    logs = []
    for seed in ("7", "7", "8"):
        assert main(["play", file, "--seed", seed, "--party", "fighter, Elf"]) == 0
        logs.append(capsys.readouterr().out.split("\n", 1)[1])
    assert logs[0] == logs[1] != logs[2]
    assert "Freya the Fighter and Elowen the Elf" in logs[0]
    assert logs[0].splitlines()[-1].startswith("Outcome: victory")


@pytest.mark.parametrize(
    "flags", [("--party", "Ninja"), ("--party", ","), ("--tactics", "x"), ("--house-rule", "x")]
)
def test_a_bad_flag_names_the_file_and_prints_no_log(file, flags, capsys):
    assert main(["play", file, *flags]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert "den.txt" in printed.err


@pytest.mark.parametrize("game", sorted(FORMAT_1.glob("*.delve")), ids=lambda path: path.stem)
def test_a_saved_game_is_played_on_to_its_end_and_left_as_it_was(game, tmp_path, capsys):
    record, _ = open_game(game)
    so_far = transcript(record.game.table, aloud=True)
    record.choose(rulings.real_dice(RealDice.ALL))
    save_game(record, saved := tmp_path / "friday.json")
    before = saved.read_bytes()
    assert main(["play", str(saved)]) == 0
    printed = capsys.readouterr().out
    assert so_far in printed and f"seed {record.seed}" in printed
    assert printed.splitlines()[-1].startswith("Outcome: ") and saved.read_bytes() == before


def test_a_saved_game_takes_no_other_seed_and_a_damaged_one_is_named(tmp_path, capsys):
    assert main(["play", str(FORMAT_1 / "d8.delve"), "--seed", "3"]) == 2
    assert "Leave out --seed" in capsys.readouterr().err
    (torn := tmp_path / "torn.delve").write_bytes((FORMAT_1 / "d8.delve").read_bytes()[:900])
    assert main(["play", str(torn)]) == 2
    assert "torn.delve" in capsys.readouterr().err
