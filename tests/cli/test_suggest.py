import json

import pytest

from designer.cli import main
from designer.formats import open_dungeon
from designer.model.things import Monster


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("designer.analysis.advice.search.GLANCE", 8)
    (tmp_path / "den.txt").write_text("party: Thief\nd = Devil\n@d\n..\n")

    def run(words):
        status = main(["suggest", *words.split(), "--seed", "1", "--jobs", "1"])
        return status, *capsys.readouterr()

    return run


def test_the_best_suggestion_is_written_and_the_replaced_file_is_kept(run, tmp_path):
    (tmp_path / "out.dungeon").write_text("precious")
    status, out, err = run("den.txt --difficulty Easy --json -o out.dungeon")
    answer = json.loads(out)
    best = answer["suggestions"][0]
    assert (status, answer["difficulty"]) == (0, "deadly")
    assert best["danger_interval"][0] <= best["danger"] < 0.1
    assert best["edits"] == ["Take Devil out of room 1."]
    assert not list(open_dungeon("out.dungeon").all(Monster))
    assert "recovery copy" in err


def test_one_room_is_answered_in_words(run):
    status, out, _ = run("den.txt --difficulty easy --room 1")
    assert status == 0
    assert "Now: deadly" in out
    assert "Suggestion 1: easy" in out


def test_with_nothing_to_change_it_is_written_as_it_was(run):
    status, out, err = run("den.txt --difficulty deadly -o out.dungeon")
    assert (status, out.splitlines()[-1]) == (0, "It is deadly already.")
    assert "nothing to apply" in err
    assert open_dungeon("out.dungeon").levels == open_dungeon("den.txt").levels


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("den.txt", "say what to aim at"),
        ("den.txt --difficulty brutal", "no difficulty called “brutal”"),
        ("den.txt --minutes 0", "--minutes must be from 1"),
        ("den.txt --hero Wizard", "no hero called “Wizard”"),
        ("den.txt --hero thief --party Thief,Thief", "more than one hero"),
        ("den.txt --difficulty easy --room 7", "there is no room 7"),
        ("den.txt --difficulty easy -o out.pdf", "must end in .dungeon"),
        ("den.dungeon --difficulty easy -o den.dungeon", "the file being read"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, words, cause):
    main(["export", "den.txt", "-o", "den.dungeon"])
    status, _, err = run(words)
    assert status == 2
    assert cause in err
