from collections.abc import Mapping
from dataclasses import replace
from types import SimpleNamespace
from typing import Literal

import pytest
from pydantic import Field

from designer.content.library import Library
from designer.engine.chronicle import adventure_of
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.formats.native.party_file import read_party, save_party
from designer.model.base import Frozen, shown
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.party import Member, Party
from designer.model.recipe import Recipe
from designer.model.things import Chest, Treasure
from designer.rulebook.inn import Counter, Inn, Offer, with_member
from designer.rulebook.rulebook import Rulebook, Summary
from designer.rulesets import LOADED, ruleset
from designer.ui.inn.dialog import InnDialog, keep_result, visit_inn
from designer.ui.user_library import UserLibrary
from tests.engine.scenes import altered, sketch

US = Party(
    name="Us",
    members=(Member(name="Ann", entry="fighter", gold=120), Member(name="Bo", entry="wizard")),
)


@pytest.fixture
def regular(guest):
    guest.parties.keep(US)
    guest.arrive()
    return guest


def names(party):
    return [member.name for member in party.members]


def test_an_unknown_part_is_named_as_the_party_opens_and_is_kept(guest):
    odd = US.members[1].but(figure=Recipe(hat="fez"))
    guest.parties.keep(with_member(US, 1, odd))
    guest.arrive()
    said = guest.window.company.faults
    assert said.isVisible()
    assert "Bo is drawn with a simpler figure: there is no hat called “fez”." in said.text()
    assert guest.party.members[1] == odd


def test_a_first_party_is_built_by_clicking(guest):
    guest.arrive()
    assert (guest.saved, guest.window.play.isEnabled()) == ({}, False)
    guest.order("Fighter", "Wizard", "Henchmen", "Guard")
    assert guest.news == "The party is 50 gold short."
    guest.window.counters.free.setChecked(True)
    guest.order("Guard")
    guest.meet(1)
    guest.enter("name", "Merl & <b>Co")
    guest.order("Sleep", "Blind")
    guest.press("Nearer the front")
    assert [(m.entry, m.overrides) for m in guest.party.members] == [
        ("wizard", {"spells": ["sleep", "blind"]}),
        ("fighter", {}),
        ("guard", {}),
    ]
    assert names(guest.party)[0] == "Merl & <b>Co"
    assert guest.window.play.isEnabled()


def test_a_paper_game_is_written_up_by_hand(regular):
    regular.enter("stats.toughness", "9")
    regular.add("items", "Magic Shield")
    regular.meet(1)
    regular.tick("dead")
    regular.window.company.purse.editor.field.setFocus()
    regular.keys("Ctrl+A")
    regular.type("80")
    regular.press("Share out")
    ann, bo = regular.party.members
    assert (ann.overrides, ann.items, ann.gold) == ({"toughness": 9}, ("magic-shield",), 200)
    assert (bo.dead, bo.gold, regular.party.purse) == (True, 0, 0)


@pytest.mark.parametrize(
    ("key", "typed", "why"),
    [
        ("gold", "-1", "Gold must be 0 or more."),
        ("stats.attack", "high", "Attack must be a whole number."),
        ("name", "", "Name must not be empty."),
    ],
)
def test_a_bad_value_is_refused_beside_its_field(regular, key, typed, why):
    regular.enter(key, typed)
    assert (regular.row(key).error.text(), regular.party) == (why, US)


def test_every_change_undoes(regular):
    regular.order("Training", "+1 Attack")
    assert regular.news == "+1 Attack: 100 gold paid."
    regular.enter("name", "Annabel")
    regular.press("Dismiss")
    regular.answers = ["Them", "Delete"]
    regular.press("Rename")
    regular.more("Delete")
    assert regular.saved == {}
    assert [names(read_party(file)) for file in regular.parties.bin.iterdir()] == [["Bo"]]
    for _ in range(5):
        regular.press("Undo")
    assert regular.saved == {"Us": US}
    assert not regular.window.signboard.undo.isEnabled()


def test_undo_goes_back_through_a_name_that_was_used_again(regular):
    regular.answers = ["Them", "Us"]
    regular.press("Rename")
    regular.press("New party")
    regular.order("Elf")
    for _ in range(3):
        regular.press("Undo")
    assert regular.saved == {"Us": US}


def test_no_party_takes_another_s_place(regular, tmp_path):
    regular.more("Make a copy")
    regular.answers = [" us ", "US", "", tmp_path / "out", tmp_path / "out.party"]
    regular.press("Rename")
    regular.press("New party")
    regular.press("New party")
    assert regular.told == [*["There is a party called Us already."] * 2, "A party needs a name."]
    regular.more("Export")
    regular.more("Import")
    assert regular.saved == {name: US.but(name=name) for name in ("Us", "Us 2", "Us 2 2")}


def test_unreadable_files_are_reported_and_left_alone(guest):
    guest.parties.folder.mkdir()
    broken = guest.parties.folder / "the-bold-company-party.party"
    broken.write_text("{")
    guest.arrive()
    assert "could not be read" in guest.news
    guest.press("Take the usual party")
    assert (len(guest.party.members), broken.read_text()) == (4, "{")
    guest.answers = [broken]
    guest.more("Import")
    assert "cut short" in guest.told[0]


def test_files_copied_in_under_one_name_stay_apart(guest):
    guest.parties.keep(US)
    save_party(US.but(purse=9), guest.parties.folder / "us-party (copy).party")
    guest.parties.keep(guest.saved["Us 2"].but(purse=10))
    assert {name: party.purse for name, party in guest.saved.items()} == {"Us": 0, "Us 2": 10}


def test_a_change_that_cannot_be_saved_is_not_made(guest):
    guest.parties.folder.write_text("in the way")
    guest.arrive()
    guest.order("Fighter")
    assert "cannot be written" in guest.news
    assert not guest.window.visit.party.members


def test_the_users_own_hero_travels_with_the_party(guest):
    bard = Entry(rules="dungeoneer", role="hero", id="own-1", name="Bard", stats={"attack": 7})
    UserLibrary().keep([bard], {})
    guest.arrive()
    guest.order("Bard")
    UserLibrary().forget(bard)
    assert Delve(ruleset("dungeoneer"), sketch("@."), guest.party).party[0].stats.attack == 7


def played(party):
    dungeon = altered(sketch("@..$\n...."), Chest, treasure=Treasure(gold=61, items=()))
    game = Game.start(Delve(ruleset("dungeoneer"), dungeon, party), 1)
    game.finish()
    return game.table, adventure_of(game.table, game.outcome)


def test_a_play_test_changes_a_party_only_when_kept(guest, monkeypatch):
    monkeypatch.setattr(InnDialog, "exec", lambda _: 0)
    guest.parties.keep(US)
    table = played(US)
    guest.answers = ["Cancel", "Keep it", "Keep as a copy"]
    assert keep_result(guest.parent, guest.parties, *table) is None
    assert guest.saved == {"Us": US}
    kept = keep_result(guest.parent, guest.parties, *table)
    assert "61 gold: 30 for each living hero, and 1 for the purse" in guest.told[1]
    assert ([m.gold for m in kept.members], guest.saved) == ([150, 30], {"Us": kept})
    keep_result(guest.parent, guest.parties, *table)
    assert "has changed since this game began" in guest.told[2]
    assert guest.saved == {"Us": kept, "Us 2": kept.but(name="Us 2")}


def test_a_kept_result_undoes_at_the_inn(guest, monkeypatch):
    monkeypatch.setattr(InnDialog, "exec", lambda dialog: dialog.signboard.undo.click())
    guest.parties.keep(US)
    guest.answers = ["Keep it"]
    assert keep_result(guest.parent, guest.parties, *played(US)) == US == guest.saved["Us"]


def test_a_made_up_party_is_kept_as_a_new_one(guest, monkeypatch):
    monkeypatch.setattr(InnDialog, "exec", lambda _: 0)
    guest.parties.keep(US.but(name="The Bold Company"))
    guest.answers = ["Keep it"]
    assert keep_result(guest.parent, guest.parties, *played(["elf"])).name == "The Bold Company 2"
    assert names(guest.saved["The Bold Company"]) == ["Ann", "Bo"]


@pytest.mark.parametrize(("pressed", "given"), [("accept", US), ("reject", None)])
def test_a_visit_gives_the_party_to_play(guest, monkeypatch, pressed, given):
    monkeypatch.setattr(InnDialog, "exec", lambda d: getattr(d, pressed)() or d.result())
    guest.parties.keep(US.but(name="Others"))
    guest.parties.keep(US)
    assert visit_inn(guest.parent, Dungeon(), guest.parties, US) == given


class Body(Frozen):
    thews: int = Field(default=0, ge=0, le=10**12, title="Thews")


class Wight(Frozen):
    body: Body = Field(default=Body(), title="Body")
    level: int = Field(default=1, title="Level")
    knacks: Mapping[str, int] = Field(default_factory=dict, title="Knacks")
    talents: tuple[Literal["healer", "sorcerer"], ...] = Field(
        default=(), title="Talents", json_schema_extra=shown(editor="bag")
    )


class Tavern(Inn):
    name, rolls = "The Tavern", True

    def newcomer(self, party, member, dice):
        return self.with_stats(member, body={"thews": dice.roll(8)})

    def counters(self, party, index):
        member = party.members[index]
        raised = self.with_stats(member, level=self.stats(member).level + 1)
        offer = Offer("Next level", "", lambda _: with_member(party, index, raised), "10 XP")
        offer = replace(offer, why_not="Not yet." if self.stats(member).level > 1 else "")
        return [Counter("Levels", "", [offer]), *super().counters(party, index)]


class Lone(Rulebook):
    id, name, party_sizes, usual_party, inn = "lone", "Lone", range(1, 2), ("cat",), Tavern
    stat_models = {"hero": Wight}  # noqa: RUF012
    library = Library([Entry(rules="lone", role="hero", id="cat", name="Cat")])

    def summary(self, stats):
        return Summary()


def test_another_game_needs_no_window_of_its_own(guest, monkeypatch):
    monkeypatch.setitem(LOADED, "lone", SimpleNamespace(book=Lone()))
    unplayable = SimpleNamespace(stats=lambda members: [()] * len(members))
    monkeypatch.setattr("designer.ui.inn.visit.PlayedStats", lambda *_: unplayable)
    guest.arrive(Dungeon(rules="lone"))
    guest.window.visit.dice.load([3, 7])
    guest.order("Cat")
    guest.meet(0)
    assert guest.row("stats.body.thews").editor.field.text() == "3"
    guest.press("Roll again")
    guest.order("Next level", "Next level")
    assert guest.news == "Not yet."
    guest.add("stats.talents", "Sorcerer")
    guest.add("stats.talents", "Sorcerer")
    guest.press("Add to Knacks")
    guest.row("stats.knacks.New 1").name.setFocus()
    guest.keys("Ctrl+A")
    guest.type("Charm")
    guest.keys("Tab")
    guest.enter("stats.knacks.Charm", "2")
    (party,) = guest.parties.of("lone")
    assert party.members[0].overrides == {
        "body": {"thews": 7},
        "level": 2,
        "knacks": {"Charm": 2},
        "talents": ["sorcerer", "sorcerer"],
    }
    assert guest.saved == {}
