"""A run that is resumed on an edited dungeon must end as a full run of it does."""

import pickle
from pathlib import Path

import pytest

from designer.analysis.simulate.resume import Resumer, before, edited_rooms
from designer.analysis.simulate.runs import Simulator
from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.trial import Trial
from designer.editing import things
from designer.formats import open_dungeon
from designer.geometry.regions import region_at, room_at
from designer.model.entries import Profile
from designer.model.terrain import Terrain
from designer.model.things import Door, Monster, Room
from tests.engine.random_events import eventful

SAMPLES = sorted((Path(__file__).parents[3] / "sample_dungeons").glob("*.dungeon"))
RUNS = range(4)


def last_guard(dungeon):
    return [
        (level, monster)
        for level, monster in dungeon.all(Monster)
        if monster.stance != "wander" and monster.id not in dungeon.story_links
        if room_at(level, monster.at) and monster.size == (1, 1)
    ][-1]


def one_fewer(dungeon):
    level, monster = last_guard(dungeon)
    return things.remove(dungeon, level.id, [monster])


def one_more(dungeon):
    level, monster = last_guard(dungeon)
    drafts = (monster.but(at=square) for square in sorted(region_at(level, monster.at)))
    free = next(d for d in drafts if not level.things_at(d.at) and not things.misfit(level, d))
    return things.add(dungeon, level.id, free)[0]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_resumed_runs_equal_full_runs_edit_after_edit(path):
    dungeon = open_dungeon(path)
    first = Resumer(Trial(dungeon))
    trails = [first.play(1, run, Tally()) for run in RUNS]
    for edit in (one_fewer, one_more):
        edited = edit(dungeon)
        rooms = edited_rooms(dungeon, edited)
        assert len(rooms) == 1
        resumer = Resumer(Trial(edited), like=first)
        tally, sent = Tally(), pickle.loads(pickle.dumps(trails))
        trails = [resumer.play(1, run, tally, before(sent[run], rooms)) for run in RUNS]
        assert tally == Simulator(Trial(edited)).play(1, RUNS)
        dungeon = edited


@pytest.mark.parametrize("seed", range(1_000, 1_020, 2))
def test_resumed_runs_equal_full_runs_when_an_event_reaches_the_edited_monster(seed):
    dungeon = eventful(seed, "dungeoneer")
    first = Resumer(Trial(dungeon))
    trails = [first.play(1, run, Tally()) for run in range(3)]
    for level, monster in dungeon.all(Monster):
        tougher = monster.with_profile("dungeoneer", "monster", Profile(overrides={"defence": 3}))
        edited = dungeon.with_level(level.changed(put=[tougher]))
        resumer, tally, rooms = Resumer(Trial(edited)), Tally(), edited_rooms(dungeon, edited)
        for run, trail in enumerate(trails):
            resumer.play(1, run, tally, before(trail, rooms))
        assert tally == Simulator(Trial(edited)).play(1, range(3))


def test_runs_are_kept_up_to_the_edited_room():
    dungeon = open_dungeon(SAMPLES[0])
    rooms = edited_rooms(dungeon, one_fewer(dungeon))
    trails = [Resumer(Trial(dungeon)).play(1, run, Tally()) for run in RUNS]
    assert any(0 < len(before(trail, rooms)) < len(trail) for trail in trails)


def test_renaming_rooms_keeps_the_runs():
    dungeon = open_dungeon(SAMPLES[0])
    trails = [Resumer(Trial(dungeon)).play(1, run, Tally()) for run in RUNS]
    level = dungeon.levels[0]
    renamed = dungeon.with_level(level.changed(put=[r.but(name="Den") for r in level.all(Room)]))
    assert edited_rooms(dungeon, renamed) == frozenset()
    resumer, tally = Resumer(Trial(renamed)), Tally()
    for run in RUNS:
        resumer.play(1, run, tally, trails[run])
    assert tally == Simulator(Trial(renamed)).play(1, RUNS)


def test_only_the_contents_of_rooms_count_as_confined():
    dungeon = open_dungeon(SAMPLES[0])
    level, monster = last_guard(dungeon)
    room, door = level.all(Room)[0], level.all(Door)[0]

    def after(**changes):
        return edited_rooms(dungeon, dungeon.with_level(level.changed(**changes)))

    assert after(put=[room.but(notes="Damp")]) == frozenset()
    assert after(remove=[monster]) == {room_at(level, monster.at).id}
    assert after(put=[monster.but(stance="wander")]) is None
    assert after(put=[door.but(locked=not door.locked)]) is None
    assert after(terrain={monster.at: Terrain.WATER}) is None
    assert edited_rooms(dungeon, dungeon.but(party=("fighter",))) is None
