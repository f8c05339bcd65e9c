"""The sample that has some of everything: it can be won, and each fault planted in it is found."""

import pytest

from designer.analysis.check.checker import check
from designer.analysis.simulate.trial import Trial
from designer.content.folders import data_folder
from designer.editing.switching import Switch
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.engine.moments import best_moments
from designer.formats import open_dungeon
from designer.model.events import Event
from designer.model.placed import Place
from designer.model.things import Door, Monster, Room
from designer.rulesets import GAMES
from tests.engine.scenes import edited

ABBEY = open_dungeon(data_folder("sample_dungeons") / "8-the-hungry-abbot.dungeon")
BELOW = ABBEY.levels[1].id
EVENTS = {event.noun: event for _, event in ABBEY.all(Event)}
PEOPLE = {monster.name: monster for _, monster in ABBEY.all(Monster)}
ROOMS = {room.number: room for _, room in ABBEY.all(Room)}
LEVER, FACE, BELL, CHAIN = (EVENTS[name] for name in ("lever", "stone face", "bell", "chain"))
BAKER, ABBOT = PEOPLE["Mrs Dimple"], PEOPLE["Abbot Grumbletum"]
(GATE,) = (door for _, door in ABBEY.all(Door) if door.style == "portcullis")
(CELL_DOOR,) = (door for door in ABBEY.levels[1].all(Door) if door.at == (27, 17))
EVERY_GAME = pytest.mark.parametrize("rules", GAMES)


def under(rules, dungeon=ABBEY):
    return dungeon if rules == dungeon.rules else Switch(dungeon, rules).done()


def errors(dungeon):
    return {(f.kind, f.thing) for f in check(Trial(dungeon)) if f.severity == "error"}


def below(*things, remove=()):
    """With these things on the lower level, in place of their old selves."""
    old = filter(None, (ABBEY.levels[1].thing(thing.id) for thing in things))
    return edited(ABBEY, 1, put=things, remove=[*old, *remove])


def clue_in_the_library():
    password = FACE.but(riddle=FACE.riddle.but(chance=0))
    return edited(below(password, BELL.but(at=(35, 9))), 0, remove=[BELL])


def lever_that_drops_the_party_in_the_locked_hall():
    return below(LEVER.but(success=[{"do": "teleport", "place": Place(level=BELOW, at=(6, 12))}]))


def cell_that_locks_behind_the_party():
    return below(CHAIN.but(success=[*CHAIN.success, {"do": "lock", "target": CELL_DOOR.id}]))


FAULTS = {
    "lever-behind-gate": (below(LEVER.but(at=ROOMS[10].at)), LEVER),
    "late-clue": (clue_in_the_library(), FACE),
    "no-way-back": (lever_that_drops_the_party_in_the_locked_hall(), LEVER),
    "trapped-prisoner": (cell_that_locks_behind_the_party(), BAKER),
    "never-happens": (below(ABBOT.but(treasure=ABBOT.treasure.but(keys=()))), CHAIN),
    "missing-target": (below(remove=[GATE]), LEVER),
}


def test_the_checker_has_nothing_to_say():
    assert {finding.key for finding in check(Trial(ABBEY))} == set(ABBEY.dismissed)


@EVERY_GAME
@pytest.mark.parametrize("kind", FAULTS)
def test_a_planted_fault_is_caught(rules, kind):
    dungeon, culprit = FAULTS[kind]
    findings = check(Trial(under(rules, dungeon)))
    assert (kind, culprit.id) in {(finding.kind, finding.thing) for finding in findings}
    assert findings[0].severity == "error"


@EVERY_GAME
def test_every_game_can_win_it(rules):
    dungeon = under(rules)
    assert not errors(dungeon)
    delve = Trial(dungeon).delve()
    for seed in range(40):
        game = Game.start(delve, seed)
        assert game.finish().ending != "stalled"
        if game.outcome.ending == "victory":
            break
    assert game.outcome.ending == "victory"
    told = transcript(game.table)
    steps = ("gives the right answer", "Pull the lever", "Unlock her chain")
    assert told.index(steps[0]) < told.index(steps[1]) < told.rindex(steps[2])
    assert "Set Mrs Dimple free" in [moment.words for moment in best_moments(game.table)]
