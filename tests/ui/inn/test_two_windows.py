"""One party, open in two windows."""

import pytest

from designer.formats.native import recovery
from designer.formats.native.own_library import OwnLibrary
from designer.formats.native.party_file import read_party
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.ui.dialogs import messages
from designer.ui.inn.dialog import InnDialog, keep_result
from designer.ui.inn.parties import Parties
from designer.ui.inn.visit import Visit
from tests.ui.inn.test_inn_dialog import US, played


@pytest.fixture
def other(guest):
    guest.parties.keep(US)
    guest.arrive()
    return Visit(Dungeon(), Parties())


def give(visit, index, gold):
    visit.choose(index)
    visit.amend(visit.member.but(gold=gold))


def gold(guest):
    return {name: [m.gold for m in party.members] for name, party in guest.saved.items()}


def copies():
    return [read_party(copy.path) for copy in recovery.all_copies(recovery.recovery_folder())]


def test_changes_to_different_heroes_are_both_kept_and_undone_apart(guest, other):
    give(other, 1, 7)
    guest.enter("gold", "50")
    assert gold(guest) == {"Us": [50, 7]}
    assert "both changes" in guest.news
    give(other, 1, 8)
    guest.press("Undo")
    assert gold(guest) == {"Us": [120, 8]}


@pytest.mark.parametrize(
    ("answer", "saved", "copied"),
    [
        ("Cancel", {"Us": [7, 0]}, []),
        ("Overwrite", {"Us": [50, 0]}, [7]),
        ("Keep both", {"Us": [7, 0], "Us 2": [50, 0]}, []),
    ],
)
def test_changes_to_one_hero_are_asked_about(guest, other, answer, saved, copied):
    give(other, 0, 7)
    guest.answers = [answer]
    guest.enter("gold", "50")
    assert "changed on disk" in guest.told[0]
    assert (gold(guest), [party.members[0].gold for party in copies()]) == (saved, copied)
    assert guest.window.visit.party == guest.party


def test_a_change_never_lands_on_the_hero_who_took_that_place(guest, other):
    other.march(1)
    guest.answers = ["Keep both"]
    guest.enter("gold", "50")
    assert gold(guest) == {"Us": [0, 120], "Us 2": [50, 0]}


def test_undoing_a_deletion_brings_back_the_other_windows_work(guest, other):
    give(other, 1, 7)
    guest.window.visit.delete()
    guest.press("Undo")
    assert gold(guest) == {"Us": [120, 7]}


def test_an_open_inn_does_not_undo_a_homecoming(guest, other, monkeypatch):
    monkeypatch.setattr(InnDialog, "exec", lambda _: 0)
    guest.answers = ["Keep it"]
    keep_result(guest.parent, guest.parties, *played(US))
    other.rename("We")
    assert gold(guest) == {"We": [150, 30]}


def test_a_homecoming_keeps_what_was_saved_while_it_asked(guest, other, monkeypatch):
    monkeypatch.setattr(InnDialog, "exec", lambda _: 0)
    monkeypatch.setattr(messages, "ask", lambda *_, **__: give(other, 1, 7) or "Keep it")
    keep_result(guest.parent, guest.parties, *played(US))
    assert gold(guest) == {"Us": [120, 7], "Us 2": [150, 30]}


def test_a_party_that_a_homecoming_replaces_is_kept_as_a_copy(guest, other, monkeypatch):
    monkeypatch.setattr(InnDialog, "exec", lambda _: 0)
    give(other, 1, 7)
    guest.answers = ["Replace"]
    keep_result(guest.parent, guest.parties, *played(US))
    assert (gold(guest), copies()) == ({"Us": [150, 30]}, [other.party])


@pytest.mark.parametrize("in_library", [True, False])
def test_an_old_dungeon_never_overwrites_a_partys_entry(guest, in_library):
    old = Entry(rules="dungeoneer", role="item", id="own-cake", name="Cake")
    new = old.but(name="Iced cake")
    OwnLibrary().keep([new] * in_library, {})
    guest.parties.keep(US.but(members=[US.members[0].but(items=[new.id])], entries=[new]))
    guest.arrive(Dungeon(entries=[old]))
    guest.enter("gold", "50")
    assert guest.party.entries == (new,)
