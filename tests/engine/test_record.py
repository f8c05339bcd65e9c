"""Rulings, rewinding, real dice and saved games."""

import json

import pytest

from designer.engine import rulings
from designer.engine.board.features import LOCKED, OPEN, SECRET, SHUT
from designer.engine.board.grid import tile_at
from designer.engine.delve import Delve
from designer.engine.lines import Reader
from designer.engine.record import Record
from designer.formats.native.saved_game import open_game, save_game
from designer.model.errors import BadFile, Refusal
from designer.rulebook.dice import RealDice
from designer.rulesets import ruleset
from tests.engine.scenes import labels, log, sketch, where, who

CELLAR = """
    party: Fighter, Dwarf
    z = Zombie
    s = Skeleton
    ......###..s
    @...z.*.?...
    ......###...
"""


@pytest.fixture
def record():
    return Record(Delve(ruleset("dungeoneer"), sketch(CELLAR)), 5)


def finish(record):
    while record.game.decision:
        record.step()
    return log(record.game)


def test_moving_the_figure_whose_turn_it_is_keeps_its_roll(record):
    hero, prompt = record.game.decision.figure, record.game.decision.prompt()
    record.choose(rulings.move(hero.id, tile_at(0, (5, 2))))
    assert where(record.game, hero.name) == (5, 2)
    assert record.game.decision.prompt() == prompt
    assert f"The Overfiend moves {hero.name}" in log(record.game)


def test_figures_are_added_removed_hurt_and_revived(record):
    game = record.game
    record.choose(rulings.add("ogre", tile_at(0, (2, 1))))
    assert "Move beside Ogre 1" in labels(game) or game.table.foes_beside(game.decision.figure)
    record.choose(rulings.add_hero("elf", tile_at(0, (5, 0))))
    record.choose(rulings.remove(who(game, "Ogre").id))
    elf = who(game, "Elf")
    record.choose(rulings.set_health(elf.id, 0))
    assert elf.fallen
    record.choose(rulings.set_health(elf.id, 2))
    assert (elf.fallen, elf.toughness, where(game, "Elf")) == (False, 2, (5, 0))
    assert [monster.name for monster in game.table.monsters] == ["Zombie"]


def test_a_monster_that_is_not_yet_in_play_can_be_ruled_on(record):
    skeleton = next(m for m in record.game.table.board.monsters.values() if m.name == "Skeleton")
    record.choose(rulings.move(skeleton.id, tile_at(0, (5, 0))))
    assert who(record.game, "Skeleton").in_sight


def test_doors_are_revealed_and_opened(record):
    gates, (locked, secret) = record.game.table.door_states, record.game.table.board.doors.values()
    assert (gates[locked.index], gates[secret.index]) == (LOCKED, SECRET)
    record.choose(rulings.reveal(secret.id))
    record.choose(rulings.open_door(locked.id))
    assert (gates[locked.index], gates[secret.index]) == (OPEN, SHUT)


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        (rulings.move(-1, tile_at(0, (4, 1))), "Somebody is there"),
        (rulings.move(-1, tile_at(0, (7, 0))), "Nobody can stand"),
        (rulings.move(-1, tile_at(7, (0, 0))), "Nobody can stand"),
        (rulings.add("ogre", tile_at(0, (5, 2))), "does not fit"),
        (rulings.add("orge", tile_at(0, (2, 0))), "Did you mean Ogre"),
        (rulings.remove(999), "no such figure"),
        (rulings.set_health(-1, -2), "from 0 to"),
        (rulings.open_door(1), "no such door"),
    ],
)
def test_a_bad_ruling_says_why_and_is_not_recorded(record, choice, reason):
    before = log(record.game)
    with pytest.raises(Refusal, match=reason):
        record.choose(choice)
    assert (log(record.game), record.choices) == (before, [])


def test_rewinding_to_any_line_and_playing_on_gives_the_same_game(record):
    whole = finish(record)
    reader = Reader(record.game.table)
    lines = [reader.index for _ in reader.more()]
    for index in lines[:: len(lines) // 12]:
        record.rewind(index)
        assert whole.startswith(log(record.game))
        assert len(record.game.table.log) <= max(index, record.earliest)
        assert finish(record) == whole


def test_real_dice_are_asked_for_one_at_a_time_and_replay(record):
    record.choose(rulings.move(-1, tile_at(0, (3, 1))))
    record.choose(rulings.real_dice(RealDice.ALL))
    asked = []
    while "attacks Zombie" not in log(record.game):
        if record.wanted:
            asked.append(record.wanted.who)
            record.give(1 if record.wanted.who == "Zombie" else 6)
        else:
            record.step()
    assert "Zombie" in asked and "attacks Zombie: [6] + 3 = 9 vs [1] + 1 = 2" in log(record.game)
    record.withdraw()
    again = Record(record.delve, record.seed)
    for choice in record.choices:
        again.choose(choice)
    assert log(again.game) == log(record.game)


def test_a_wanted_die_holds_up_play_and_its_choice_can_be_withdrawn(record):
    record.choose(rulings.real_dice(RealDice.ALL))
    while not record.wanted:
        before = log(record.game), list(record.choices)
        record.step()
    with pytest.raises(Refusal, match="waiting for a die"):
        record.step()
    with pytest.raises(Refusal, match="from 1 to 6"):
        record.give(7)
    record.withdraw()
    assert (log(record.game), record.choices) == before


@pytest.fixture
def saved(record, tmp_path):
    record.choose(rulings.add("goblin", tile_at(0, (5, 0))))
    while record.game.table.clock.turn < 3:
        record.step()
    record.step()
    save_game(record, tmp_path / "friday.delve")
    return tmp_path / "friday.delve"


def tampered(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))
    return path


def test_a_saved_game_resumes_and_can_still_be_rewound(record, saved):
    resumed, remark = open_game(saved)
    assert (remark, log(resumed.game)) == ("", log(record.game))
    assert finish(resumed) == finish(record)
    resumed.rewind(0)
    assert resumed.choices == []


def test_a_game_whose_past_no_longer_replays_resumes_from_its_snapshot(record, saved):
    resumed, remark = open_game(tampered(saved, choices=[["dance", 0, 0]]))
    assert "cannot be rewound" in remark
    assert log(resumed.game) == log(record.game)
    save_game(resumed, saved)
    assert finish(open_game(saved)[0]) == finish(record)


def test_a_game_whose_last_round_no_longer_replays_starts_that_round_again(record, saved):
    resumed, remark = open_game(tampered(saved, choices=[], since=[["dance", 0, 0]]))
    assert "start of its last round" in remark
    assert resumed.game.table.clock.turn == record.game.table.clock.turn
    assert log(record.game).startswith(log(resumed.game))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 99}, "newer Overfiend"),
        ({"overfiend": "dungeon"}, "not a game"),
        ({"seed": "x"}, "seed: must be a whole number"),
        ({"choices": None, "snapshot": {"pairs": 1}}, "snapshot"),
        ({"tactics": "timid"}, "no “timid” tactics"),
    ],
)
def test_a_damaged_saved_game_is_refused_by_name(saved, changes, cause):
    with pytest.raises(BadFile, match=f"friday.delve.*{cause}"):
        open_game(tampered(saved, **changes))


def test_a_monster_with_one_foe_is_still_asked_for_it_may_be_run_by_hand():
    record = Record(Delve(ruleset("dungeoneer"), sketch("party: Fighter\nz = Zombie\n@z")), 1)
    while not (record.game.decision.figure.side and "Attack Freya" in labels(record.game)):
        record.step()
    assert "Hold back" in labels(record.game) and "Zombie attacks" not in log(record.game)


def test_a_die_typed_in_ahead_is_logged_and_must_have_such_a_face(record):
    record.choose(rulings.next_die(6))
    assert "The Overfiend rolls a 6" in log(record.game)
    with pytest.raises(Refusal, match="face of 64"):
        record.choose(rulings.next_die(64))
