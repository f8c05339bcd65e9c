"""Goals and handouts through edits, files and a change of game."""

import json
from dataclasses import replace

import pytest

from designer.editing.arranging import paste
from designer.editing.clip import Clip
from designer.editing.quests.goals import add_goal, relink_goals, remove_goal
from designer.editing.selection import Selection
from designer.formats import open_dungeon, save_dungeon
from designer.formats.native.dungeon_file import dungeon_bytes, read_native
from designer.model.errors import BadFile, Refusal
from designer.model.goals import Goal
from designer.model.handouts import Handout
from designer.model.text_edits import plays_alike
from designer.model.things import Chest, Treasure
from tests.engine.rules.test_goals import BOX, PIP, abbey, quest
from tests.engine.scenes import altered

LETTER = Handout(id=80, title="To Grub")


def with_letter():
    held = Treasure(handouts=(LETTER.id,))
    return altered(quest("dungeoneer"), Chest, treasure=held).but(handouts=[LETTER])


def raw(dungeon, **changes):
    return json.loads(dungeon_bytes(dungeon)) | changes


def test_a_goal_of_format_1_becomes_the_main_goal_and_takes_no_id():
    dungeon = abbey("dungeoneer")
    opened = read_native(raw(dungeon, format=1, goal={"kind": "slay", "target": PIP}), "old")
    assert (opened.goals, opened.next_id) == ((Goal(kind="slay", target=PIP),), dungeon.next_id)


@pytest.mark.parametrize(
    ("flaw", "cause"),
    [
        ({"goals": []}, "goals"),
        ({"goals": [{"optional": True}]}, "cannot be optional"),
        ({"goals": [{}, {}]}, "the same id"),
        ({"handouts": [{"id": PIP}]}, "used twice"),
        ({"handouts": [{"id": 5000}]}, "next_id"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(flaw, cause):
    with pytest.raises(BadFile, match=cause):
        read_native(raw(abbey("dungeoneer"), **flaw), "bad")


def test_they_survive_saving(tmp_path):
    save_dungeon(dungeon := with_letter(), tmp_path / "a.dungeon")
    assert open_dungeon(tmp_path / "a.dungeon") == dungeon


def test_the_id_of_a_removed_goal_is_never_used_again_and_one_goal_stays():
    two = add_goal(abbey("d8"))
    gone = two.goals[1].id
    assert add_goal(remove_goal(two, gone)).goals[1].id != gone
    with pytest.raises(Refusal, match="needs a goal"):
        remove_goal(remove_goal(two, gone), two.goals[0].id)


def test_a_destination_follows_a_room_that_is_merged():
    dungeon = quest("d8")
    assert relink_goals(dungeon, {dungeon.goals[1].to: 7}).goals[1].to == 7


def test_a_copy_shares_its_handout_and_in_another_dungeon_brings_it_along():
    source = with_letter()
    clip = Clip.of(source, 1, Selection(frozenset([BOX])))
    here, _ = paste(source, 1, clip, (7, 0))
    assert here.handouts == (LETTER,)
    assert [chest.treasure.handouts for _, chest in here.all(Chest)] == [(LETTER.id,)] * 2
    other = abbey("fudge").but(handouts=[LETTER.but(title="Another")])
    there, chosen = paste(other, 1, replace(clip, shared_ids=0), (7, 0))
    (held,) = chosen.things(there.levels[0])[0].treasure.handouts
    assert there.handout(held).title == "To Grub"


def test_rewording_them_does_not_change_play_but_a_new_aim_does():
    dungeon = with_letter()
    main, *rest = dungeon.goals
    worded = dungeon.but(goals=[main.but(words="Go"), *rest], handouts=[LETTER.but(text="Hi")])
    assert plays_alike(dungeon, worded.but(endings={"victory": "Yes"}))
    assert not plays_alike(dungeon, dungeon.but(goals=[main.but(to=None), *rest]))
