import json
from dataclasses import replace

import pytest

from designer.analysis.check.references import broken_references
from designer.editing import arranging, floor, things
from designer.editing.clip import Clip
from designer.editing.entries import without_unused
from designer.editing.selection import Selection
from designer.editing.switching import Switch
from designer.editing.writing.references import Targets, following, references_in
from designer.formats.native.dungeon_file import dungeon_bytes, read_native
from designer.formats.opening import open_dungeon
from designer.geometry.known import as_known
from designer.model.entries import Entry
from designer.model.grid import Box
from designer.model.markup import plain
from designer.model.text_edits import plays_alike
from designer.model.things import Monster
from designer.rulesets import GAMES
from tests.editing.plots import LEVEL, keyed, monster, rooms, stocked, top, written

CHARM = Entry(rules="dungeoneer", role="item", id="my charm|⟧", name="Charm")


def story():
    dungeon = stocked(rooms((0, 0, 4, 4), (6, 0, 10, 4)), monster("ogre", (7, 1), (2, 2)))
    dungeon = written(dungeon, 2, name="Den")
    to, den = Targets(dungeon).to, keyed(dungeon)[1]
    text = " ".join(
        r.mark for r in (to("monster", ogre(dungeon)), to("room-name", den), to("room", den))
    )
    return written(written(dungeon, 1, notes=text), 2, notes=text).but(introduction=text)


def ogre(dungeon):
    return next(dungeon.all(Monster))[1]


def note(dungeon, number=1):
    return plain(next(room.notes for room in keyed(dungeon) if room.number == number))


def whole(dungeon, number):
    return Selection.of(top(dungeon), keyed(dungeon)[number - 1])


def test_references_follow_names_and_numbers_without_changing_play():
    before = story()
    after = things.revise(
        written(before, 2, name="Lair", number=9), LEVEL, [ogre(before).but(name="Mog")]
    )
    after = following(before, after)
    assert note(after) == plain(after.introduction) == "Mog Lair room 9"
    assert plays_alike(before, after)


def test_a_reference_keeps_its_last_words_and_is_reported_until_its_target_is_back():
    before = story()
    assert not list(broken_references(before))
    clip = Clip.of(before, LEVEL, whole(before, 2))
    cut = following(before, arranging.delete(before, LEVEL, whole(before, 2)))
    assert note(cut) == "Ogre Den room 2"
    in_room, in_introduction = broken_references(cut)
    assert in_room.thing == keyed(cut)[0].id and "introduction" in in_introduction.message
    assert "“Ogre”, “Den” and “room 2”, which are no longer" in in_room.message
    assert not list(broken_references(arranging.paste(cut, LEVEL, clip, (20, 20))[0]))


def test_a_copy_refers_to_what_was_copied_with_it_and_else_to_the_original():
    before = story()
    both = arranging.duplicate(before, LEVEL, whole(before, 2))[0]
    assert note(following(before, both), 3) == "Ogre 2 Den room 3"
    alone = arranging.duplicate(before, LEVEL, whole(before, 1))[0]
    assert references_in(keyed(alone)[2]) == references_in(keyed(alone)[0])


def test_in_another_dungeon_a_reference_does_not_take_whatever_has_its_id():
    source, other = story(), rooms((30, 0, 34, 4), (36, 0, 40, 4))
    assert keyed(source)[1].id == keyed(other)[1].id
    clip = replace(Clip.of(source, LEVEL, whole(source, 1)), shared_ids=0)
    after = arranging.paste(other, LEVEL, clip, (0, 20))[0]
    assert note(following(other, after), 3) == "Ogre Den room 2"
    assert "“room 2”" in next(broken_references(after)).message


def test_a_reference_follows_a_room_that_is_merged_into_another():
    before = story()
    after = following(before, floor.draw_room(before, LEVEL, Box(2, 0, 8, 4)))
    assert len(keyed(after)) == 1 and plain(after.introduction) == "Ogre Den room 1"


@pytest.mark.parametrize("game", sorted(set(GAMES) - {"dungeoneer"}))
def test_references_follow_a_change_of_game_and_come_back(game):
    dungeon = story()
    targets = Targets(dungeon)
    potion = next(e for e in targets.catalogue.library.of("item") if "Healing" in e.name)
    dungeon = dungeon.but(background=targets.to("item", potion).mark)
    switch = Switch(dungeon, game)
    there = switch.done()
    counterpart = switch.matches["item", potion.id].entry
    assert plain(there.background) == (counterpart or potion).name
    assert bool(list(broken_references(there))) == (counterpart is None)
    assert note(there).startswith(Targets(there).catalogue.name(ogre(there)))
    back = Switch(there, "dungeoneer").done()
    assert (plain(back.background), note(back)) == (potion.name, note(dungeon))


def test_an_item_of_ones_own_is_saved_for_its_reference_and_renames_it():
    dungeon = story().but(entries=[CHARM])
    dungeon = dungeon.but(background=Targets(dungeon).to("item", CHARM).mark)
    assert without_unused(dungeon).entries == (CHARM,)
    renamed = following(dungeon, dungeon.but(entries=[CHARM.but(name="Amulet")]))
    assert plain(renamed.background) == "Amulet"


def test_a_file_is_readable_and_a_number_changed_in_it_is_followed():
    text = dungeon_bytes(story()).decode()
    assert f"⟦room {keyed(story())[1].id}|room 2⟧" in text
    edited = json.loads(text.replace('"number": 2', '"number": 5'))
    assert note(read_native(edited, "file")) == "Ogre Den room 5"


def test_the_players_get_only_the_words_and_no_background():
    known = as_known(story().but(background="The butler."))
    assert (known.introduction, known.background) == ("Ogre Den room 2", "")


def test_what_looks_like_a_mark_in_an_old_file_or_an_import_stays_as_typed(tmp_path):
    typed = "⟦b⟧not bold⟦/b⟧ **nor this**"
    old = json.loads(dungeon_bytes(written(story(), 1, notes=typed).but(introduction=typed)))
    opened = read_native(old | {"format": 1}, "file")
    assert note(opened) == plain(opened.introduction) == typed
    (sketch := tmp_path / "map.txt").write_text(
        f"Title\nIt is said that this is {typed}.\n\n#####\n#...#\n#...#\n#####\n", "utf-8"
    )
    assert typed in plain(open_dungeon(sketch).introduction)
