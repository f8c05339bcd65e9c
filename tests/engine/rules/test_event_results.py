"""Levers, riddles, conditions and results, which every game plays alike."""

from collections import Counter

import pytest

from designer.engine.board.features import LOCKED, OPEN, SECRET, SHUT
from designer.engine.board.grid import square_at, tile_at
from designer.engine.core.choices import Choice
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.engine.rules.causes import holder_of
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.handouts import Handout
from designer.model.level import Level
from designer.model.limits import MAX_EVENT_TIMES
from designer.model.placed import Place
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Entrance, Monster, Room, Trap, Treasure
from designer.rulesets import GAMES, ruleset
from tests.engine.scenes import do, labels, log, start, until

pytestmark = pytest.mark.parametrize("rules", GAMES)
GATE, LEVER, OTHER, FOE, CHEST = 10, 11, 12, 13, 14
OPENING = {"do": "open", "target": GATE}
SEALED = Door(id=GATE, at=(9, 1), side="west", style="portcullis", sealed=True)
PLAIN = Door(id=GATE, at=(9, 1), side="west")


def halls(rules, *things, door=SEALED):
    """Two rooms, with a passage from (6, 1) to (8, 1) and a door at its far end."""
    boxes = Box(0, 0, 6, 4), Box(6, 1, 9, 2), Box(9, 0, 14, 4)
    floor = {square: Terrain.FLOOR for box in boxes for square in box.squares()}
    rooms = Room(id=3, at=(1, 0), number=1), Room(id=4, at=(12, 0), number=2)
    put = [Entrance(id=2, at=(0, 1)), *rooms, door, *things]
    level = Level(id=1).changed(terrain=floor, put=put)
    return Dungeon(rules=rules, levels=[level], handouts=[Handout(id=50, title="Note")], next_id=99)


def lever(*results, **fields):
    usual = {"id": LEVER, "at": (3, 3), "prop": "lever", "when": "use", "success": results}
    return Event(**usual | fields)


def gate(game):
    return game.table.door_states[game.table.board.doors[GATE].index]


def columns(game):
    return [square_at(hero.tile)[0] for hero in game.table.heroes]


def endings(dungeon, runs):
    delve = Delve(ruleset(dungeon.rules), dungeon, tactics="mixed")
    return Counter(Game.start(delve, seed).finish().ending for seed in range(runs))


def test_only_its_lever_opens_a_sealed_gate(rules):
    game = start(halls(rules, lever(OPENING, action="Pull the lever")))
    until(game, lambda: "Pull the lever" in labels(game))
    do(game, "Pull the lever")
    assert gate(game) == OPEN and "Pull the lever" not in labels(game)
    assert game.finish().ending == "victory"
    assert endings(halls(rules, lever(OPENING, at=(12, 3))), 8) == {"retreat": 8}


def test_the_party_must_go_and_see_that_a_gate_has_opened(rules):
    away = {"do": "teleport", "place": Place(level=1, at=(5, 3))}
    game = start(halls(rules, lever(away, OPENING, at=(8, 1), within=0, when="approach")))
    until(game, lambda: gate(game) == OPEN)
    assert not game.decision.allows(Choice("march", tile_at(0, (9, 1))))
    assert game.finish().ending == "victory"


def test_trying_a_sealed_gate_says_that_something_else_opens_it(rules):
    game = start(halls(rules, lever()))
    until(game, lambda: "Try the portcullis" in labels(game))
    assert not [label for label in labels(game) if label.startswith(("Pick", "Force"))]
    do(game, "Try the portcullis")
    assert "Something else must open it" in log(game)


def test_the_party_comes_back_to_a_lever_once_it_has_what_it_lacked(rules):
    needs = [{"kind": "key", "key": "handle"}, {"kind": "gold", "gold": 5}]
    stiff = lever(OPENING, {"do": "take", "gold": 5, "key": "HANDLE"}, at=(1, 1), only_if=needs)
    chest = Chest(id=CHEST, at=(5, 3), treasure=Treasure(gold=7, items=(), keys=("Handle",)))
    game = start(halls(rules, stiff.but(unmet_text="It has no handle."), chest))
    before = game.table.gold
    assert game.finish().ending == "victory"
    assert log(game).index("It has no handle.") < log(game).index(
        "parts with 5 gold and the Handle"
    )
    assert (game.table.gold - before, game.table.keys) == (2, [])


def test_a_lever_that_waits_for_another_is_tried_again(rules):
    second = lever(OPENING, at=(1, 1), only_if=[{"kind": "happened", "target": OTHER}])
    assert endings(halls(rules, second, lever(id=OTHER, at=(5, 3))), 8) == {"victory": 8}


def test_two_levers_at_once_need_both_within_reach(rules):
    first, second = lever(OPENING), lever(id=OTHER, at=(5, 0), partner=LEVER)
    game = start(halls(rules, first, second))
    assert game.finish().ending == "victory"
    assert game.table.story.happened == {LEVER, OTHER}
    game = start(halls(rules, first, second.but(at=(12, 3))))
    assert game.finish().ending == "retreat" and "It springs back" in log(game)


def test_a_riddle_is_solved_as_often_as_its_chance_says_and_more_often_with_its_clue(rules):
    clue = {"kind": "handout", "handout": 50}
    riddle = {"question": "What has keys?", "chance": 30, "clue": clue, "chance_with_clue": 80}
    door = lever(OPENING, at=(1, 1), check="riddle", riddle=riddle, repeats="until-passed")
    note = lever({"do": "handout", "handout": 50}, id=OTHER, at=(5, 3), when="examine")
    assert 40 <= endings(halls(rules, door), 200)["victory"] <= 80
    assert 142 <= endings(halls(rules, door, note), 200)["victory"] <= 178


def test_people_answer_a_riddle_as_often_as_they_like_and_the_answer_is_private(rules):
    riddle = {"question": "What has keys?", "answer": "A piano", "chance": 0}
    game = start(
        halls(rules, lever(OPENING, check="riddle", riddle=riddle, repeats="until-passed"))
    )
    until(game, lambda: "Use the lever" in labels(game))
    do(game, "Use the lever", "Leave it for now", "Use the lever", "They get it wrong")
    assert gate(game) == LOCKED
    do(game, "Use the lever", "They get it right")
    assert gate(game) == OPEN
    lines = filter(None, (entry.line(game.table) for entry in game.table.log))
    assert {line.private for line in lines if "piano" in str(line)} == {True}


def test_a_door_that_locks_behind_the_leader_lets_everybody_through_first(rules):
    plate = Event(id=OTHER, at=(9, 1), within=0, success=[{"do": "lock", "target": GATE}])
    game = start(halls(rules, plate, lever(OPENING, at=(13, 3)), door=PLAIN))
    until(game, lambda: OTHER in game.table.story.happened)
    assert gate(game) == LOCKED and min(columns(game)) >= 9
    assert game.finish().ending == "victory"


def test_a_bridge_collapses_behind_the_party(rules):
    fall = {"do": "terrain", "place": Place(level=1, at=(6, 1)), "size": (2, 1), "ground": "chasm"}
    game = start(halls(rules, Event(id=OTHER, at=(6, 1), within=0, success=[fall]), door=PLAIN))
    until(game, lambda: OTHER in game.table.story.happened)
    assert game.table.board.terrain(tile_at(0, (7, 1))) is Terrain.CHASM
    assert min(columns(game)) >= 8
    assert game.finish().ending != "stalled"


def test_with_no_room_beyond_a_collapsing_bridge_the_party_stays_together(rules):
    fall = {"do": "terrain", "place": Place(level=1, at=(6, 1)), "size": (2, 1), "ground": "chasm"}
    bridge = Event(id=OTHER, at=(6, 1), within=0, success=[fall])
    game = start(halls(rules, bridge, Chest(id=CHEST, at=(8, 1))))
    until(game, lambda: game.table.story.ground)
    assert max(columns(game)) < 6 or columns(game) == [8]


def test_a_teleport_takes_the_whole_party(rules):
    game = start(halls(rules, lever({"do": "teleport", "place": Place(level=1, at=(12, 2))})))
    until(game, lambda: LEVER in game.table.story.happened)
    assert min(columns(game)) >= 9


def test_the_party_stops_walking_into_a_place_that_always_throws_it_back(rules):
    back = {"do": "teleport", "place": Place(level=1, at=(1, 2))}
    plate = Event(id=OTHER, at=(7, 1), within=0, success=[back], repeats="always")
    game = start(halls(rules, plate, door=PLAIN))
    assert game.finish().ending == "retreat"
    assert game.table.story.times[OTHER] <= 4


def test_the_party_walks_round_a_plate_that_has_hurt_it(rules):
    plate = Event(id=OTHER, at=(3, 1), within=0, success=[{"do": "harm"}], repeats="always")
    game = start(halls(rules, plate, door=PLAIN))
    until(game, lambda: game.table.heroes and "Leave the dungeon" in labels(game))
    do(game, (3, 1))
    until(game, lambda: OTHER in game.table.story.happened)
    game.finish()
    assert game.table.story.times[OTHER] == 1


def test_a_door_that_opens_sets_off_an_event_and_another_follows_on_time(rules):
    creak = Event(id=OTHER, at=(8, 1), when="open", subject=GATE, success_text="Creak.")
    slam = lever({"do": "shut", "target": GATE}, when="after", subject=OTHER, turns=2)
    idle = lever(id=FOE, at=(8, 1), repeats="always")
    game = start(halls(rules, creak, slam, idle, door=PLAIN))
    until(game, lambda: OTHER in game.table.story.happened)
    opened = game.table.clock.turn
    assert max(columns(game)) == 8 and game.table.story.timers == [(opened + 2, LEVER)]
    while game.table.clock.turn < opened + 2:
        assert gate(game) == OPEN
        do(game, "Use the lever")
    assert gate(game) == SHUT


def test_monsters_in_reserve_come_when_the_treasure_is_taken_and_their_fall_opens_the_gate(rules):
    guard = Monster(id=FOE, at=(4, 0), stance="reserve", headcount={"fixed": 2})
    chest = Chest(id=CHEST, at=(5, 3), treasure=Treasure(gold=1, items=()))
    alarm = lever({"do": "bring", "target": FOE}, when="take", subject=CHEST)
    prize = lever(OPENING, id=OTHER, when="fall", subject=FOE)
    game = start(halls(rules, guard, chest, alarm, prize))
    until(game, lambda: game.table.monsters)
    assert CHEST in game.table.looted and len(game.table.monsters) == 2 and gate(game) == LOCKED
    wins = 0
    for seed in range(8):
        game = start(halls(rules, guard, chest, alarm, prize), seed=seed)
        wins += game.finish().ending == "victory"
        assert gate(game) == LOCKED or not game.table.monsters
    assert wins
    assert endings(halls(rules, guard, door=PLAIN), 2) == {"victory": 2}


def test_a_monster_that_is_badly_hurt_sets_off_an_event_only_if_it_lives(rules):
    foe = Monster(id=FOE, at=(12, 2), stance="sleep")
    rock = lever({"do": "harm", "target": FOE})
    cry = lever(id=OTHER, when="hurt", subject=FOE, only_if=[{"kind": "alive", "target": FOE}])
    game = start(halls(rules, foe, rock, cry))
    until(game, lambda: LEVER in game.table.story.happened)
    assert (OTHER in game.table.story.times) != game.table.figures[FOE].fallen


def test_an_item_is_given_and_taken(rules):
    for entry in ruleset(rules).book.library.of("item")[:12]:
        gift = lever({"do": "give", "item": entry.id}, action="Get")
        toll = lever({"do": "take", "item": entry.id}, id=OTHER, action="Pay")
        game = start(halls(rules, gift, toll))
        until(game, lambda game=game: "Get" in labels(game))
        table = game.table

        def held(table=table, item=entry.id):
            belongings = table.delve.rules.treasure.belongings
            return sum(belongings(table, hero).count(item) for hero in table.heroes)

        before = held()
        do(game, "Get")
        assert held() > before or LEVER in table.known.loot
        if holder_of(table, entry.id):
            had = held()
            do(game, "Pay")
            assert held() == had - 1


def test_a_fountain_heals_and_the_party_goes_back_to_it(rules):
    game = start(halls(rules, lever({"do": "heal"}, everybody=True, repeats="always"), door=PLAIN))
    until(game, lambda: 4 in game.table.known.entered)
    table, rulings = game.table, game.table.delve.rules
    hero = table.heroes[0]
    full = rulings.card(table, hero).full
    rulings.set_health(table, hero, 1)
    until(game, lambda: table.story.times[LEVER] == 2 or not game.decision)
    assert rulings.card(table, hero).left == full


def test_a_lever_reveals_and_disarms_what_it_names_and_nothing_else(rules):
    traps = Trap(id=20, at=(4, 0)), Trap(id=21, at=(5, 0))
    both = lever({"do": "reveal", "target": GATE}, {"do": "disarm", "target": 20}, at=(1, 1))
    game = start(halls(rules, *traps, both, door=PLAIN.but(secret=True)))
    assert gate(game) == SECRET
    until(game, lambda: LEVER in game.table.story.happened)
    assert (gate(game), game.table.disarmed) == (SHUT, {20})


def test_events_that_loop_stop_at_the_limit_and_say_so(rules):
    again = {"when": "after", "turns": 0, "repeats": "always"}
    slam = Event(id=OTHER, at=(8, 1), subject=FOE, success=[OPENING], **again)
    shut = [{"do": "shut", "target": GATE}]
    creak = Event(id=FOE, at=(8, 1), when="open", subject=GATE, success=shut, repeats="always")
    game = start(halls(rules, slam, creak, door=PLAIN))
    assert game.finish().ending == "victory"
    assert log(game).count(f"has happened {MAX_EVENT_TIMES} times") == 1
