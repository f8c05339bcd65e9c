import csv
import ctypes
import hashlib
from io import BytesIO, StringIO

import pypdfium2.raw
import pytest
from PIL import Image

from designer.analysis.simulate.assumptions import assumed
from designer.analysis.simulate.trial import Trial
from designer.cli import main
from designer.editing.entries import without_unused
from designer.editing.switching import Switch
from designer.editing.writing import illustrating
from designer.editing.writing.illustrating import illustrated
from designer.formats.exporters.roster_csv import roster_csv
from designer.formats.native.dungeon_file import save_dungeon
from designer.model.errors import Refusal
from designer.model.events import Event, Result, Riddle
from designer.model.goals import Endings, Goal
from designer.model.handouts import Handout
from designer.model.limits import MAX_PROSE
from designer.model.text_edits import plays_alike
from designer.model.things import Chest, Monster, Room
from designer.printing import PARTS
from designer.rulesets import GAMES, rulebook
from tests.printing.dungeons import altered, cellar, with_thing

RED = (255, 0, 0)
FOR_PLAYERS = ["cover", "players-map", "battle-map", "miniatures", "cards", "heroes", "rules"]


def red_picture():
    Image.new("RGB", (300, 200), RED).save(data := BytesIO(), "PNG")
    return hashlib.sha256(data.getvalue()).hexdigest(), data.getvalue()


def shows_red(printout, page=0):
    return RED in {colour for _, colour in printout.picture(page, 0.3).getcolors(10**6)}


def font_of(printout, word):
    text, name = printout.document[0].get_textpage(), ctypes.create_string_buffer(99)
    index = text.search(word).get_next()[0]
    pypdfium2.raw.FPDFText_GetFontInfo(text, index, name, 99, None)
    return name.value.decode().rpartition("-")[2]


@pytest.mark.parametrize("part", ["key", "one-page"])
def test_styles_and_lists_are_printed_and_typed_signs_stay(printed, part):
    notes = "⟦b⟧Thick⟦/b⟧ ⟦i⟧leaning⟦/i⟧ <b>*as* _typed_</b>\n- dash\n⟦-⟧Rope\n⟦#⟧Knock"
    aloud = "Slanted ⟦i⟧upright⟦/i⟧ ⟦b⟧both⟦/b⟧"
    out = printed(altered(cellar(), Room, notes=notes, read_aloud=aloud), [part])
    assert "Thick leaning <b>*as* _typed_</b> - dash • Rope 1. Knock" in out.text
    fonts = [font_of(out, word) for word in ("Thick", "leaning", "Slanted", "upright", "both")]
    assert fonts == ["Semibold", "It", "It", "Regular", "SemiboldIt"]


def test_the_text_of_an_event_keeps_its_styles_in_the_key(printed):
    text = "A ⟦b⟧gong!⟦/b⟧\n⟦-⟧Run ⟦i⟧now!⟦/i⟧"
    out = printed(with_thing(cellar(), Event, at=(1, 1), success_text=text), ["key"])
    assert "“A gong! • Run now!”" in out.text and "!”." not in out.text
    assert font_of(out, "gong") == "Semibold"


def test_a_special_rule_goes_wherever_its_monster_does_and_is_marked(printed):
    dungeon = altered(cellar(), Monster, special_rule="Fears ⟦b⟧song⟦/b⟧.")
    assert plays_alike(cellar(), dungeon)
    for part in ("key", "roster", "one-page"):
        assert printed(dungeon, [part]).text.count("Special rule (not simulated): Fears song.") == 1
    rows = csv.DictReader(StringIO(roster_csv(dungeon).decode("utf-8-sig")))
    assert [row["Special rule (not simulated)"] for row in rows] == ["Fears song.", "", ""]
    assert "The special rule of Goblin 1 is not simulated." in assumed(Trial(dungeon).delve())


def everywhere(text):
    """A dungeon with this in every field of prose."""

    def filled(model, **more):
        fields = type(model).model_fields.items()
        limits = ((name, getattr(m, "max_length", 0)) for name, f in fields for m in f.metadata)
        return model.but(**{name: text for name, most in limits if most == MAX_PROSE}, **more)

    dungeon = with_thing(cellar(), Monster, at=(1, 1), attitude="friendly", name="Pip")
    letter = Result(do="handout", handout=dungeon.next_id + 2)
    dungeon = with_thing(dungeon, Event, at=(3, 3), within=4, success=[letter])
    dungeon = with_thing(dungeon, Event, at=(4, 3), check="riddle", riddle=filled(Riddle()))
    dungeon = dungeon.with_level(
        dungeon.levels[0].changed(put=map(filled, dungeon.levels[0].things()))
    )
    story = {"endings": filled(Endings()), "goals": [filled(Goal())]}
    handouts = [filled(Handout(id=letter.handout))]
    return filled(dungeon, **story, handouts=handouts, next_id=letter.handout + 1)


def test_no_mark_is_ever_printed_or_written_to_a_terminal(printed, tmp_path, capsys):
    dungeon = everywhere("⟦b⟧Aa⟦/b⟧ ⟦room 98765|bb⟧\n⟦-⟧⟦i⟧cc⟦/i⟧")
    save_dungeon(dungeon, file := tmp_path / "a.dungeon")
    for command in (["play", "--seed", "1"], ["check"], ["simulate", "--runs", "2", "--jobs", "1"]):
        main([command[0], str(file), *command[1:]])
    for text in (
        printed(dungeon, PARTS).text,
        capsys.readouterr().out,
        roster_csv(dungeon).decode(),
    ):
        assert "Aa bb" in text and "• cc" in text
        assert "⟦" not in text and "98765" not in text


def test_nothing_for_the_overfiend_is_in_the_players_parts(printed):
    dungeon = altered(cellar(), Monster, special_rule="Butler").but(background="Butler")
    assert printed(dungeon, ["key"]).text.count("Butler") == 2
    assert printed(dungeon, FOR_PLAYERS).text == printed(cellar(), FOR_PLAYERS).text


@pytest.mark.parametrize("game", GAMES)
def test_the_cover_comes_first_with_its_author_game_and_party(printed, game):
    out = printed(Switch(cellar().but(author="Sam <i>"), game).done(), ["key", "cover"])
    rules = rulebook(game)
    assert out.pages[0].startswith("Cellar by Sam <i>") and "Page" not in out.pages[0]
    assert rules.name in out.pages[0]
    assert rules.library.get("hero", rules.usual_party[0]).name in out.pages[0]
    assert out.pages[1].startswith("Cellar") and not out.strays_into_margins()
    assert out.document.get_metadata_value("Author") == "Sam <i>"


def test_the_cover_shows_no_secret(printed):
    other = altered(altered(cellar(), Monster, at=(3, 1)), Chest, hidden=True)
    assert printed(cellar(), ["cover"]).picture() == printed(other, ["cover"]).picture()


def test_the_longest_title_and_author_stay_on_the_cover(printed):
    out = printed(cellar().but(title="Wide words " * 18, author="W" * 200), ["cover"], "letter")
    assert out.text.count("words") == 18 and not out.strays_into_margins()


def test_pictures_are_kept_and_printed_in_their_own_places(printed):
    room = next(cellar().all(Room))[1].id
    for rooms, part, other in (([], "cover", "key"), ([room], "key", "cover")):
        dungeon = without_unused(illustrated(cellar(), rooms, *red_picture()))
        assert plays_alike(cellar(), dungeon)
        assert shows_red(printed(dungeon, [part])) and not shows_red(printed(dungeon, [other]))
        assert without_unused(illustrated(dungeon, rooms, "", b"")) == cellar()


def test_a_picture_that_could_not_be_saved_is_refused(monkeypatch):
    monkeypatch.setattr(illustrating, "MOST_BYTES", 10)
    with pytest.raises(Refusal, match="Remove another first"):
        illustrated(cellar(), [], *red_picture())
