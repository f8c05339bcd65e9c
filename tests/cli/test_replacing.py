"""Commands keep what they write over."""

from datetime import datetime, timedelta

import pytest

from designer.cli import main
from designer.formats.native import recovery

SKETCH = "#######\n#@....#\n#.....#\n#######\n"
TABLE = "Name,Attack,Defence,Toughness\nMire Toad,1,2,3\n"
PRECIOUS = b"#,#,#\r\n#,@,#\r\n#,#,#\r\n"


@pytest.fixture(autouse=True)
def sources(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cellar.txt").write_text(SKETCH)
    (tmp_path / "toads.csv").write_text(TABLE)


@pytest.fixture
def run(capsys):
    def run(words):
        return main(words.split()), capsys.readouterr().err

    return run


def kept():
    return recovery.all_copies(recovery.recovery_folder())


@pytest.mark.parametrize(
    "command",
    [
        "generate --empty --rooms 3 -o x.dungeon",
        "stock cellar.txt --jobs 1 -o x.dungeon",
        "export cellar.txt -o x.dungeon",
        "export cellar.txt -o x.csv",
        "export cellar.txt -o x.dd2vtt",
        "print cellar.txt --parts key -o x.pdf",
        "monsters toads.csv --rules dungeoneer -o x.library",
    ],
)
def test_the_replaced_file_is_kept_and_named(run, tmp_path, command):
    target = tmp_path / command.rpartition(" ")[2]
    target.write_bytes(PRECIOUS)
    status, said = run(command)
    (copy,) = kept()
    assert (status, copy.path.read_bytes(), copy.path.suffix) == (0, PRECIOUS, target.suffix)
    assert str(copy.path) in said
    assert target.read_bytes() != PRECIOUS


def test_a_new_file_needs_no_copy(run):
    assert run("export cellar.txt -o x.dungeon") == (0, "")
    assert not kept()


def test_nothing_is_replaced_if_no_copy_can_be_kept(run, tmp_path, user_folder):
    user_folder.mkdir(exist_ok=True)
    (user_folder / "recovery").write_text("a file in the folder's place")
    (tmp_path / "x.csv").write_bytes(PRECIOUS)
    status, said = run("export cellar.txt -o x.csv")
    assert status != 0
    assert "no recovery copy" in said
    assert (tmp_path / "x.csv").read_bytes() == PRECIOUS


def test_copies_outlast_repeated_runs_and_autosaves(tmp_path):
    root, file = recovery.recovery_folder(), tmp_path / "x.party"
    drafts = {f"draft {n}".encode() for n in range(recovery.FOLDERS_KEPT + 2)}
    for draft in drafts:
        file.write_bytes(draft)
        recovery.keep_replaced(file)
        recovery.write_copy(recovery.new_folder(root), b"{}", recovery.Note(unsaved=False))
    recovery.prune(root)
    assert {copy.path.read_bytes() for copy in kept() if copy.note.replaced} == drafts


def test_only_copies_that_are_both_old_and_many_are_pruned(tmp_path, monkeypatch):
    monkeypatch.setattr(recovery, "FOLDERS_KEPT", 1)
    for age in (200, 100):
        (file := tmp_path / f"{age}.dungeon").write_text(str(age))
        copy = recovery.keep_replaced(file)
        then = datetime.now() - timedelta(days=age)
        copy.rename(copy.with_name(f"{then:%Y-%m-%d %H.%M.%S.%f}.dungeon"))
    recovery.prune(recovery.recovery_folder())
    assert [copy.path.read_text() for copy in kept()] == ["100"]
    assert len(list(recovery.recovery_folder().iterdir())) == 1


def test_copies_of_a_picture_are_thinned_but_the_first_stays(tmp_path):
    for n in range(recovery.COPIES_KEPT + 3):
        (tmp_path / "x.png").write_bytes(b"\x89PNG%d" % n)
        recovery.keep_replaced(tmp_path / "x.png")
    assert (len(kept()), kept()[-1].path.read_bytes()) == (recovery.COPIES_KEPT, b"\x89PNG0")


@pytest.mark.parametrize("name", ["cellar.txt", "x.json", "x.delve", "x"])
def test_monsters_writes_only_a_library(run, tmp_path, name):
    (tmp_path / name).write_bytes(PRECIOUS)
    status, said = run(f"monsters toads.csv --rules dungeoneer -o {name}")
    assert status != 0
    assert ".library" in said
    assert (tmp_path / name).read_bytes() == PRECIOUS


def test_keep_says_where_a_damaged_library_went(run, user_folder):
    user_folder.mkdir(exist_ok=True)
    (user_folder / "mine.library").write_text('{"overfiend": "libr')
    status, said = run("monsters toads.csv --rules dungeoneer --keep")
    (aside,) = user_folder.glob("unreadable*")
    assert (status, aside.read_text()) == (0, '{"overfiend": "libr')
    assert str(aside) in said
