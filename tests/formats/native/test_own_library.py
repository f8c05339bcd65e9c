"""The user's library, when something else is using its file."""

import errno
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from designer.formats.native import own_library, recovery
from designer.formats.native.library_file import Shelf, read_library
from designer.formats.native.own_library import OwnLibrary
from designer.model.entries import Entry
from designer.model.errors import BadFile

TOAD = Entry(rules="dungeoneer", role="monster", id="toad", name="Toad", stats={"toughness": 3})
NEWT, EEL = TOAD.but(id="newt", name="Newt"), TOAD.but(id="eel", name="Eel")


@pytest.fixture
def library():
    library = OwnLibrary()
    library.keep([TOAD], {})
    return library


def copies():
    return [read_library(c.path).entries for c in recovery.all_copies(recovery.recovery_folder())]


def test_a_table_keeps_the_looks_given_in_another_window(library):
    OwnLibrary().keep([TOAD.but(icon="frog")], {})
    library.keep(library.restocked([TOAD.but(stats={"toughness": 5})]), {})
    assert OwnLibrary().entries == (TOAD.but(icon="frog", stats={"toughness": 5}),)


def test_stats_that_a_table_replaces_are_kept_in_a_copy(library):
    library.keep([TOAD, NEWT], {})
    assert (copies(), library.set_aside) == ([], "")
    library.keep(library.restocked([TOAD.but(stats={"toughness": 5})]), {})
    assert copies() == [(TOAD, NEWT)]
    assert str(recovery.recovery_folder()) in library.set_aside


def test_deleting_what_another_window_has_changed_keeps_a_copy(library):
    OwnLibrary().change(TOAD, TOAD.but(about="Warty"), {})
    library.forget(TOAD)
    assert (OwnLibrary().entries, copies()) == ((), [(TOAD.but(about="Warty"),)])


def test_a_write_between_reading_and_saving_is_not_lost(library, monkeypatch):
    save = own_library.save_library

    def overtaken(*arguments):
        monkeypatch.setattr(own_library, "save_library", save)
        save(Shelf(entries=(TOAD, EEL)), library.file)
        return save(*arguments)

    monkeypatch.setattr(own_library, "save_library", overtaken)
    library.keep([NEWT], {})
    assert OwnLibrary().entries == (TOAD, EEL, NEWT)


def test_writers_at_the_same_moment_lose_nothing():
    ids = [f"toad-{n}" for n in range(40)]
    with ThreadPoolExecutor(4) as writers:
        list(writers.map(lambda name: OwnLibrary().keep([TOAD.but(id=name)], {}), ids))
    assert {entry.id for entry in OwnLibrary().entries} == set(ids)


@pytest.mark.parametrize(("held_for", "saved"), [(1.5, (TOAD, NEWT)), (1000, (TOAD,))])
def test_a_held_library_is_not_taken_for_a_damaged_one(library, monkeypatch, held_for, saved):
    slept, real = [], Path.open

    def held(path, *arguments, **named):
        if path.name == "mine.library" and sum(slept) < held_for:
            raise PermissionError(errno.EACCES, "Held")
        return real(path, *arguments, **named)

    with monkeypatch.context() as patch:
        patch.setattr(time, "sleep", slept.append)
        patch.setattr(Path, "open", held)
        if NEWT in saved:
            OwnLibrary().keep([NEWT], {})
        else:
            with pytest.raises(BadFile, match=r"mine\.library"):
                OwnLibrary().keep([NEWT], {})
    assert OwnLibrary().entries == saved
