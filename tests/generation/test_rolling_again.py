"""Rolling part of an adventure again, in a preview or once it is finished."""

from dataclasses import replace
from functools import cache

import pytest

from designer.analysis.simulate.trial import Trial
from designer.formats import open_dungeon, save_dungeon
from designer.generation.adventure import Recipe
from designer.generation.proposal import Proposal
from designer.generation.rolling_again import roll_contents, roll_text
from designer.generation.stocking import first_guess
from designer.generation.stocking.bestiary import bestiary_for
from designer.generation.story.room_text import contents
from designer.model.errors import Refusal
from designer.model.markup import plain
from designer.model.things import Chest, Monster, Room, Trap
from designer.rulesets import GAMES, catalogue
from tests.engine.scenes import edited


@cache
def proposed(rules="dungeoneer"):
    return Proposal(Recipe(2, rules, 9, theme="warren"))


def inside(dungeon, room_id, kind=Monster):
    return [thing for thing in contents(*dungeon.find(room_id))[1] if isinstance(thing, kind)]


def as_read(dungeon, room_id):
    room, game = dungeon.find(room_id)[1], catalogue(dungeon)
    kinds = {game.entry(monster, "monster").id for monster in inside(dungeon, room_id)}
    return room.name, plain(room.read_aloud), kinds, len(inside(dungeon, room_id, Trap | Chest))


def all_read(proposal):
    return [as_read(proposal.dungeon, room) for room in proposal.rooms]


def a_fight(dungeon):
    bands = ((room, inside(dungeon, room.id)) for _, room in dungeon.all(Room))
    return next(r for r, band in bands if band and not any(m.name or m.is_dormant for m in band))


@pytest.mark.parametrize("rules", GAMES)
def test_however_it_is_tuned_it_reads_as_it_was_previewed(rules):
    proposal = proposed(rules)
    tuned = first_guess(replace(proposal.order, difficulty="deadly"))
    told = proposal.draft.finished(tuned).dungeon
    assert [m for _, m in told.all(Monster)] != [m for _, m in proposal.dungeon.all(Monster)]
    assert [as_read(told, room) for room in proposal.rooms] == all_read(proposal)


def test_kept_rooms_keep_their_text_and_occupants():
    first, kept = proposed(), [1, 2, 4, 7]
    before, after = all_read(first), all_read(first.keeping(kept).keeping(kept))
    assert [n for n in range(9) if before[n] == after[n]] == kept


@pytest.mark.parametrize("part", ["text", "contents"])
def test_one_room_of_a_preview_is_rolled_alone(part):
    first = proposed()
    index = first.rooms.index(a_fight(first.dungeon).id)
    before, after = all_read(first), all_read(first.with_new(index, part))
    assert [n for n in range(9) if before[n] != after[n]] == [index]


@pytest.mark.parametrize("rules", GAMES)
def test_new_contents_are_about_as_strong_and_the_text_follows(rules, tmp_path):
    save_dungeon(proposed(rules).dungeon, tmp_path / "a.dungeon")
    before = open_dungeon(tmp_path / "a.dungeon")
    room, bestiary = a_fight(before), bestiary_for(Trial(before), True)
    after = roll_contents(before, room.id, 1)
    old, new = inside(before, room.id), inside(after, room.id)
    assert {m.id for m in old}.isdisjoint(m.id for m in new)
    mights = [sum(bestiary.placed(m).might for m in band) for band in (old, new)]
    assert 0.6 < mights[0] / mights[1] < 1.6
    text = after.find(room.id)[1].read_aloud.lower()
    assert all(catalogue(after).entry(m, "monster").name.lower()[:-1] in text for m in new)


def test_new_contents_spare_the_user_s_words_and_what_has_a_key_or_a_name():
    room = a_fight(dungeon := proposed().dungeon)
    mine = edited(dungeon, put=[room := room.but(read_aloud="Mine.", notes="Mine too.")])
    assert roll_contents(mine, room.id, 1).find(room.id)[1] == room
    assert roll_text(mine, room.id, 1).find(room.id)[1].notes == "Mine too."
    first, *others = inside(mine, room.id, Monster)
    fixed = [first.but(treasure={"keys": ["brass"]}), *(m.but(name="Bob") for m in others)]
    fixed += [thing.but(notes="Mine.") for thing in inside(mine, room.id, Trap | Chest)]
    with pytest.raises(Refusal, match="Nothing here can be rolled"):
        roll_contents(edited(mine, put=fixed), room.id, 1)
