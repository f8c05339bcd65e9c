"""What the samples read out: no monster that the party cannot see, and a text for every ending."""

import re

import pytest

from designer.analysis.simulate.trial import Trial
from designer.engine.game import Game
from designer.formats import open_dungeon
from designer.geometry.regions import room_at
from designer.model.markup import plain
from designer.model.numbers import ONE
from designer.model.things import Monster, Room
from designer.rulesets import catalogue
from tests.engine.mazes import SAMPLES

EVERY_SAMPLE = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
ANYBODY = r"(?<!stone )\b(man|lady|gentleman|knight|guard|people|person|figure|shape|eye)s?\b"
"""Ways to describe a monster without naming it. A sound or a voice may come from anywhere."""
DESCRIBED = {
    "The Butler’s Pantry": ["Mr Grimble"],
    "Kitchen": ["Chef Dumpling"],
    "Practice Hall": ["The Usher", "Orc 1", "Orc 2", "Orc 3"],
    "Examination Room": ["The Examiner"],
    "Madam Quillon’s Study": ["Madam Quillon"],
    "The Gaming Room": ["Minion 1", "Minion 2", "Slinger"],
    "The Sanctum": ["Sir Ottokar"],
}
"""The only rooms whose text describes their monsters."""
SCENERY = ("same pale gentleman", "The eyes follow", "famous guard", "YOUR OWN GUARD", "people’s")


def rooms(dungeon):
    """Each with its level and its monsters."""
    for level, room in dungeon.all(Room):
        yield level, room, [m for m in level.all(Monster) if room_at(level, m.at) == room]


@EVERY_SAMPLE
def test_a_rooms_text_describes_only_monsters_that_are_always_there_and_in_the_light(sample):
    dungeon = open_dungeon(sample)
    kinds = catalogue(dungeon)
    for level, room, monsters in rooms(dungeon):
        text = re.sub("|".join(SCENERY), "", plain(room.read_aloud))
        shown = [m for m in monsters if kinds.name(m) in DESCRIBED.get(room.name, ())]
        assert len(shown) == len(DESCRIBED.get(room.name, ())), room.name
        for monster in shown:
            assert level.lit or room.lit, room.name
            assert monster.headcount == ONE, room.name
            assert monster.stance in ("guard", "sleep") and monster.wakes != "search", room.name
        if monsters and not shown:
            assert not re.search(ANYBODY, text, re.IGNORECASE), room.name
        allowed = {kinds.entry(m, "monster").name for m in shown}
        for monster in monsters:
            kind = kinds.entry(monster, "monster").name
            words = [kind.split()[-1]] * (kind not in allowed)
            words += [monster.name] if monster.name and monster not in shown else []
            assert not any(re.search(rf"(?i)\b{word}s?\b", text) for word in words), room.name


@EVERY_SAMPLE
def test_in_play_whoever_is_described_is_in_sight_as_the_text_is_read(sample):
    dungeon = open_dungeon(sample)
    due = {room.id: room.name for _, room in dungeon.all(Room) if room.name in DESCRIBED}
    delve, read = Trial(dungeon).delve(), set()
    for seed in range(6) if due else ():
        game, waiting = Game.start(delve, seed), set(due)
        while game.decision and waiting:
            game.step()
            for room in waiting & game.table.known.described:
                seen = {figure.name for figure in game.table.figures.values() if figure.in_sight}
                assert seen.issuperset(DESCRIBED[due[room]]), (due[room], seed)
                waiting.remove(room)
                read.add(room)
    assert read == set(due)


@EVERY_SAMPLE
def test_every_ending_has_its_text(sample):
    dungeon = open_dungeon(sample)
    assert all((dungeon.endings.victory, dungeon.endings.retreat, dungeon.endings.wipe))
    assert all(goal.met_text and goal.missed_text for goal in dungeon.goals if goal.optional)
