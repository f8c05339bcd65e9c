"""What is read to the players: a room's text on first sight, and the handouts that they find."""

import json

import pytest

from designer.engine.game import Game
from designer.engine.lines import Reader, transcript
from designer.engine.record import Record
from designer.engine.saved_state import restore, snapshot
from designer.engine.witness import witnessed_line
from designer.model.events import Event
from designer.model.handouts import Handout
from designer.model.things import Chest, Door, Monster, Prop, Room, Treasure
from designer.rulesets import GAMES
from tests.engine.scenes import altered, do, edited, labels, log, sketch, start, until

EVERY_GAME = pytest.mark.parametrize("rules", GAMES)
DEN = """
    rules: {}
    ....#......
    @...+......
    ....#......
"""
LETTER = Handout(id=80, title="To Grub", text="Bring ⟦i⟧cheese⟦/i⟧.")
HELD = Treasure(gold=0, items=(), handouts=(LETTER.id, 999))


def described(dungeon):
    """The text of each room says where it is, from west to east."""
    rooms = [room for _, room in dungeon.all(Room)]
    for nth, room in enumerate(sorted(rooms, key=lambda room: room.at), 1):
        text = {"read_aloud": f"Text {nth}.", "name": f"Name {nth}"}
        dungeon = altered(dungeon, Room, rooms.index(room), **text)
    return dungeon


def den(rules, *things):
    return edited(described(sketch(DEN.format(rules))), put=things)


def heard(game):
    return transcript(game.table, aloud=True)


@EVERY_GAME
def test_a_rooms_text_comes_once_and_before_its_monsters(rules):
    game = start(den(rules, Monster(id=90, at=(7, 1), name="Grub")))
    assert "Text 1." in heard(game) and "Text 2." not in heard(game)
    game.finish()
    told = heard(game)
    assert told.count("Text 2.") == 1 and told.index("Text 2.") < told.index("Grub")
    assert "looks into" in told and "looks into" not in log(game)


@EVERY_GAME
def test_a_test_of_an_encounter_reads_that_room_and_no_other(rules):
    dungeon = den(rules, Monster(id=90, at=(7, 1), name="Grub"))
    game = start(dungeon, room=max(dungeon.all(Room), key=lambda pair: pair[1].at)[1].id)
    assert "Text 2." in heard(game)
    game.finish()
    assert (heard(game).count("Text 1."), heard(game).count("Text 2.")) == (0, 1)


def test_a_glimpse_down_a_long_passage_is_not_enough():
    far = """
        ###################.......
        ###################.......
        @.........................
        ###################.......
        ###################.......
    """
    dungeon = described(sketch(far))
    game = start(dungeon.with_level(dungeon.levels[0].but(lit=True)))
    (room,) = game.table.board.rooms.values()
    assert game.table.board.areas[room.tiles[0]].tiles & game.table.known.seen
    do(game, (9, 2))
    assert "Text 1." not in heard(game)
    do(game, (18, 2))
    assert "Text 1." in heard(game) and not game.table.known.entered


def test_a_room_is_described_before_its_keeper_calls_out_from_afar():
    rows = ["#" * 19 + "." * 7] * 2
    dungeon = described(sketch("\n".join([*rows, "@" + "." * 25, *rows])))
    keeper = Monster(id=90, at=(24, 2), attitude="parley", says="Halt!")
    told = heard(start(edited(dungeon, put=[keeper])))
    assert told.index("Text 1.") < told.index("Halt!")


def test_a_dark_room_is_not_described_from_its_door():
    dungeon = den("quantum")
    game = start(dungeon.with_level(dungeon.levels[0].but(lit=False)), party=["Fighter"])
    game.table.light = None
    do(game, (1, 1), (2, 1), (3, 1), "Open the door")
    assert "Text 2." not in heard(game)
    until(game, lambda: len(game.table.known.entered) == 2 or game.outcome or do(game, (5, 1)))
    assert "Text 2." in heard(game)


def test_the_players_hear_the_text_but_not_the_name_of_a_room_that_they_only_look_into():
    record = Record(start(den("dungeoneer")).table.delve, 1)
    record.choose(next(o.choice for o in record.game.decision.options() if "Open" in o.label))
    told = " ".join(map(str, Reader(record.game.table, witnessed_line, aloud=True).more()))
    assert "looks into a room Text 2." in told and "Name 2" not in told


def test_a_resumed_game_does_not_read_a_room_again():
    game = start(den("dungeoneer"))
    do(game, "Open the door")
    again = Game(restore(game.table.delve, json.loads(json.dumps(snapshot(game.table)))))
    again.finish()
    assert heard(again).count("Text 2.") == 1


HOLDERS = {
    "chest": Chest(id=90, at=(7, 0), treasure=HELD),
    "prop": Prop(id=90, at=(7, 0), kind="table", treasure=HELD),
    "monster": Monster(id=90, at=(7, 0), treasure=HELD, headcount={"fixed": 1}),
    "event": Event(id=90, at=(7, 0), when="entry", success=[{"do": "handout", "handout": 80}] * 2),
}


@EVERY_GAME
@pytest.mark.parametrize("holder", HOLDERS)
def test_a_handout_is_found_wherever_it_is_put(rules, holder):
    game = start(den(rules, HOLDERS[holder]).but(handouts=[LETTER]), tactics="reckless", seed=2)
    game.finish()
    assert game.table.story.handouts == [LETTER.id]
    assert heard(game).count("gets the letter “To Grub”\n  | Bring cheese.") == 1
    assert "Finds nothing" not in log(game)
    again = restore(game.table.delve, json.loads(json.dumps(snapshot(game.table))))
    assert transcript(again, aloud=True) == heard(game)


@pytest.mark.parametrize("shown", [True, False])
def test_a_piece_of_map_gives_away_only_the_secrets_that_were_chosen(shown):
    dungeon = altered(den("dungeoneer", Chest(id=90, at=(1, 0), treasure=HELD)), Door, secret=True)
    ((level, door),) = dungeon.all(Door)
    area = {"place": {"level": level.id, "at": (0, 0)}, "size": (8, 3)}
    piece = Handout(id=LETTER.id, kind="map", secrets=[door.id] * shown, **area)
    game = start(dungeon.but(handouts=[piece]))
    assert "Open the door" not in labels(game)
    do(game, "Empty the chest")
    assert ("Open the door" in labels(game)) == shown
