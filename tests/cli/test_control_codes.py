"""No command lets a file speak to the terminal."""

import io
import re
import sys

import pytest

from designer.cli import main
from designer.cli.terminal import progress_bar, safe_streams

CODES = "\x1b]0;x\x07\x1b[1m\x08\x7f\x9b1m\u202e"


@pytest.mark.parametrize(
    "command",
    [
        "play cave.txt --seed 1",
        "simulate cave.txt --runs 2 --jobs 1",
        "monsters beasts.csv --rules quantum",
        "info beasts.csv",
        "info cave.txt",
        "check wrong.txt",
        "play cave.txt --party Sly\x1b[1m",
        "stock cave.txt -o Sly\x1b[1m.dungeon",
        "info Sly\x1b[1m\r",
    ],
)
def test_no_control_code_is_printed(tmp_path, monkeypatch, capsys, command):
    if sys.platform == "win32" and "-o" in command:
        pytest.skip("Windows allows no such name")
    monkeypatch.chdir(tmp_path)
    files = {
        "cave.txt": f"title: Sly{CODES}\n@..#..\n...+..",
        "wrong.txt": f"g = Sly{CODES}\n@g",
        "beasts.csv": f"name,hd,ac\nSly{CODES},1,7\nRat,1,9\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    main(command.split(" "))
    printed = "".join(capsys.readouterr())
    assert re.search("Sly|table of monsters", printed)
    assert printed.replace("\n", "").isprintable()


def test_the_progress_bar_still_returns_to_the_start_of_its_line(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    with safe_streams(), progress_bar(2) as show:
        show(1)
    assert terminal.getvalue().startswith("\r[###")
