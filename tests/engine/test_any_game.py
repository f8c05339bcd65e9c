"""What must hold for any ruleset, under random play as well as under tactics."""

import json
import os
import subprocess
import sys
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from designer.engine.board.features import SHUT
from designer.engine.board.grid import distance, level_of, square_at
from designer.engine.core.choices import Choice
from designer.engine.core.log import Moved
from designer.engine.core.players import TEMPERS
from designer.engine.core.words import plain
from designer.engine.delve import Delve
from designer.engine.explore.turn import ExploreTurn
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.engine.record import Record
from designer.engine.saved_state import restore, snapshot
from designer.formats import open_dungeon
from designer.model.errors import Refusal
from designer.model.things import Room
from designer.rulebook.dice import Dice
from designer.rulesets import GAMES, LOADED, ruleset
from tests.engine.mazes import SAMPLES, can_stand, can_step, maze, meddling
from tests.engine.random_events import eventful
from tests.engine.scenes import log
from tests.example_game.game import RULES as EXAMPLE

ALL_GAMES = (*GAMES, EXAMPLE.book.id)
EVERY_GAME = pytest.mark.parametrize("rules", ALL_GAMES)
EVENTFUL = 1_000
"""From this seed on, a dungeon is full of random events and characters."""


def delve_for(rules, seed):
    game, random = ruleset(rules), Random(seed)
    kinds = [entry.id for entry in game.book.library.of("hero")]
    party = random.choices(kinds, k=random.randint(1, game.book.party_sizes[-1]))
    switches = [name for name in game.book.house_rules if seed % 4 == 3 and random.random() < 0.5]
    dungeon = eventful(seed, rules) if seed >= EVENTFUL else maze(seed, rules, seed % 2)
    return Delve(game, dungeon, party, TEMPERS[seed % 3], switches)


used_delve = cache(delve_for)
"""For the few seeds that several tests play. What one has worked out, the next finds ready."""
SHARED_SEEDS = (2, 3, 4, 5, 9, 11)


@pytest.fixture(scope="module", autouse=True)
def _let_go():
    yield
    used_delve.cache_clear()


@pytest.fixture(autouse=True)
def _example_game(monkeypatch):
    monkeypatch.setitem(LOADED, EXAMPLE.book.id, EXAMPLE)


def play_at_random(record, random, meddle=0.0, most=100_000):
    while record.game.decision and len(record.choices) < most:
        if random.random() >= meddle or len(record.choices) > 300:
            check(record.game, record.choose(at_random(record.game, random)))
            continue
        before = state(record.game.table)
        try:
            check(record.game, record.choose(meddling(record.game, random)))
        except Refusal:
            assert state(record.game.table) == before


def at_random(game, random):
    """Any option at all, though mostly the sensible one, so that the party gets somewhere."""
    arranging = list(game.decision.card_options())
    if arranging and random.random() < 0.15:
        return random.choice(arranging).choice
    if random.random() < (0.3 if game.table.apart and not game.table.in_fight else 0.6):
        return game.decision.advice()
    options = list(game.decision.options())
    named = [option for option in options if option.target != "square"]
    assert plain(game.decision.prompt())
    return random.choice(random.choice([options, named or options])).choice


@lru_cache(maxsize=1)
def footing(board):
    """Whether the model lets anybody stand on a tile. A board never changes, so ask only once."""
    levels = board.dungeon.levels
    return cache(lambda tile: can_stand(levels[level_of(tile)], square_at(tile)))


def check(game, events):
    table, levels = game.table, game.table.board.dungeon.levels
    covered = {tile: f for f in (*table.heroes, *table.monsters) for tile in f.tiles}
    assert len(covered) == sum(len(f.tiles) for f in (*table.heroes, *table.monsters))
    assert covered == table.occupant
    assert all(map(footing(table.board), covered))
    waiting = (m for m in table.board.posts() if m.id not in table.figures)
    assert not any(tile in covered for monster in waiting for tile in monster.tiles)

    def passable(door):
        return door.id in shut_since or table.door_states[table.board.doors[door.id].index] <= SHUT

    # An event may have changed the map since these steps were taken.
    results = (r for event in table.story.times for r in table.board.events[event].design.results)
    shut_since = {result.target for result in results if result.do in ("shut", "lock")}
    changed = {tile for tile, _ in table.story.ground}
    for event in events:
        if isinstance(event, Moved) and not event.leap:
            for a, b in pairwise([event.start, *event.path]):
                assert distance(a, b) == 1
                level, cutting = levels[level_of(a)], table.board.ground_rules.cut_corners
                near = any(distance(a, tile) <= 1 for tile in changed)
                assert near or can_step(level, square_at(a), square_at(b), passable, cutting)


def state(table):
    figures = [repr(figure) for figure in table.figures.values()]
    return (
        figures,
        bytes(table.door_states),
        repr(table.dice),
        len(table.log),
        len(table.known.seen),
        (table.board, table.gold, *table.keys, *table.triggered, table.free_rolls),
    )


@EVERY_GAME
@pytest.mark.parametrize("seed", [*range(24), *range(EVENTFUL, EVENTFUL + 12)])
def test_random_play_ends_and_never_overlaps_or_crosses_a_wall(rules, seed):
    record = Record((used_delve if seed in SHARED_SEEDS else delve_for)(rules, seed), seed)
    play_at_random(record, Random(seed), meddle=0.05 * (seed % 3 == 0))
    assert record.game.outcome.ending != "stalled"
    assert transcript(record.game.table)


def scatter(game, random, most):
    """Split the party again and again, and send each part its own way."""
    while game.decision and len(game.choices) < most:
        table, decision = game.table, game.decision
        arranging = list(decision.card_options())
        if arranging and random.random() < (0.2 if table.apart or table.in_fight else 0.7):
            choice = random.choice(arranging).choice
        elif table.apart and isinstance(decision, ExploreTurn):
            onward = [option for option in decision.options() if not is_final(option)]
            far = [option for option in onward if option.label == "Explore further"]
            named = [option for option in onward if option.target not in ("square", "none")]
            choice = random.choice(random.choice([far, far, named, onward]) or onward).choice
        else:
            choice = decision.advice()
        check(game, game.choose(choice))


def is_final(option):
    return option.choice.verb in ("leave", "give-up")


@EVERY_GAME
@pytest.mark.parametrize("seed", [*range(60, 64), *range(EVENTFUL + 30, EVENTFUL + 34)])
def test_the_tactics_finish_with_a_party_that_was_scattered(rules, seed):
    game, random = Game.start(delve_for(rules, seed), seed), Random(seed)
    scatter(game, random, random.randint(10, 120))
    while game.decision:
        check(game, game.step())
    assert game.outcome.ending != "stalled"


def test_a_roaming_monster_that_cannot_get_at_the_party_lets_it_go_on():
    game, random = Game.start(delve_for("fudge", 123), 123), Random(123)
    scatter(game, random, random.randint(10, 200))
    assert game.finish().ending != "stalled"


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_every_sample_ends_at_random_by_tactics_and_room_by_room(sample):
    dungeon = open_dungeon(sample)
    rules = ruleset(dungeon.rules)
    record = Record(Delve(rules, dungeon), 1)
    play_at_random(record, Random(1))
    endings = [record.game.outcome.ending]
    endings += [Game.start(Delve(rules, dungeon, tactics=t), 2).finish().ending for t in TEMPERS]
    for _, room in dungeon.all(Room):
        endings.append(Game.start(Delve(rules, dungeon, room=room.id), 3).finish().ending)
    assert "stalled" not in endings


@EVERY_GAME
@pytest.mark.parametrize("seed", [*range(30, 60), *range(EVENTFUL + 12, EVENTFUL + 30)])
def test_tactics_finish_any_map(rules, seed):
    game = Game.start(delve_for(rules, seed), seed)
    while game.decision:
        check(game, game.step())
    assert game.outcome.ending != "stalled"


@EVERY_GAME
@pytest.mark.parametrize("seed", [2, 5, 9, EVENTFUL])
def test_an_illegal_choice_is_refused_and_changes_nothing(rules, seed):
    game = Game.start(used_delve(rules, seed), seed)
    while game.decision and len(game.choices) < 60:
        decision, before = game.decision, state(game.table)
        options = {option.choice for option in (*decision.options(), *decision.card_options())}
        assert all(map(decision.allows, options))
        verb, target, _ = decision.advice()
        for wrong in (Choice("dance"), Choice(verb, -999), Choice(verb, target, 99)):
            with pytest.raises(Refusal, match=r"\w"):
                game.choose(wrong)
        assert game.decision is decision
        assert state(game.table) == before
        game.step()


@EVERY_GAME
@pytest.mark.parametrize("seed", [3, 4, 9, 11, *range(EVENTFUL, EVENTFUL + 5)])
def test_a_record_replays_from_any_point_and_from_a_snapshot_in_json(rules, seed):
    delve, random = used_delve(rules, seed), Random(seed)
    record = Record(delve, seed)
    play_at_random(record, random, meddle=0.04, most=250)
    made, ending = json.loads(json.dumps(record.choices)), _ending(record.game)
    for count in random.choices(range(len(made)), k=4):
        record.rewind_to(count)
        table, since = record.last_round()
        resumed = Game(restore(delve, json.loads(json.dumps(snapshot(table)))))
        later = [Choice(*choice) for choice in made[len(record.choices) :]]
        for choice in (*since, *later):
            resumed.choose(choice)
        for choice in later:
            record.choose(choice)
        assert _ending(record.game) == _ending(resumed) == ending


def _ending(game):
    places = [(figure.tiles, figure.fallen) for figure in game.table.figures.values()]
    return game.outcome, log(game), places, game.table.known.seen, game.table.dice


def test_a_game_repeats_under_another_hash_seed():
    script = (
        "from tests.engine.test_any_game import *\n"
        "LOADED[EXAMPLE.book.id] = EXAMPLE\n"
        "for game in (Game.start(delve_for(r, s), s) for r in ALL_GAMES for s in (3, 4, 1000)):\n"
        "    game.finish()\n"
        "    print(ascii(log(game)))"
    )
    games = [Game.start(used_delve(r, seed), seed) for r in ALL_GAMES for seed in (3, 4, 1000)]
    for game in games:
        game.finish()
    other = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, "PYTHONHASHSEED": "77"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.splitlines() == [ascii(log(game)) for game in games]


def test_dice_are_fair_and_streams_are_apart():
    dice = Dice("one")
    faces = [dice.roll() for _ in range(60_000)]
    assert all(abs(faces.count(face) - 10_000) < 365 for face in range(1, 7))
    other = Dice("another")
    assert faces[:20] != [other.roll() for _ in range(20)]


def test_the_party_explores_every_reference_map(shared):
    maps = sorted((shared / "formats/files/watabou").glob("*.json"))
    for file in (*maps, *sorted((shared / "sketches").glob("*.txt"))):
        dungeon = open_dungeon(file)
        for temper in TEMPERS:
            delve = Delve(ruleset("dungeoneer"), dungeon, tactics=temper)
            endings = {Game.start(delve, seed).finish().ending for seed in range(3)}
            assert endings == {"victory"} if file in maps else "stalled" not in endings
