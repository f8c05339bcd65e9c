"""What differs on Windows and macOS, as far as it can be tried anywhere."""

import os
import plistlib
import subprocess
import sys
from pathlib import Path

import pytest

from designer.analysis.simulate.workers import Workers
from designer.printing import default_paper
from designer.ui.files import stem_for


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Who goes: there?", "Who goes there"),
        ("Conan's Café...", "Conan's Café"),
        ("con", "Dungeon con"),
        ("Aux. Cellar", "Dungeon Aux. Cellar"),
        ("LPT1", "Dungeon LPT1"),
        ("???", "Dungeon"),
    ],
)
def test_a_title_gives_a_name_that_windows_allows(title, stem):
    assert stem_for(title) == stem


@pytest.mark.parametrize(
    ("name", "paper"),
    [("en_US", "letter"), ("en_US@rg=gbzzzz", "a4"), ("de_DE@rg=cazzzz", "letter"), ("", "a4")],
)
def test_a_mac_app_finds_its_paper_with_no_variables(monkeypatch, tmp_path, name, paper):
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    if name:
        file.parent.mkdir(parents=True)
        file.write_bytes(plistlib.dumps({"AppleLocale": name}, fmt=plistlib.FMT_BINARY))
    with monkeypatch.context() as pretend:
        for variable in ("LC_ALL", "LC_PAPER", "LANG"):
            pretend.delenv(variable, raising=False)
        pretend.setattr(Path, "home", lambda: tmp_path)
        pretend.setattr(sys, "platform", "darwin")
        assert default_paper() == paper


def test_workers_give_way_to_the_window():
    with Workers(1) as workers:
        if sys.platform == "win32":
            ask = "(c := __import__('ctypes')).windll.kernel32.GetPriorityClass(c.c_void_p(-1))"
            assert workers.submit(eval, ask).result() == subprocess.BELOW_NORMAL_PRIORITY_CLASS
        else:
            assert workers.submit(os.nice, 0).result() == min(os.nice(0) + 5, 19)
