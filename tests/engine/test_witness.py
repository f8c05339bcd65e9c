"""What the party witnessed is decided by id, and outlasts rewinding and saving."""

import json
import re
from random import Random

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.engine.core.log import TurnedBack
from designer.engine.core.words import Line, plain
from designer.engine.delve import Delve
from designer.engine.lines import Reader
from designer.engine.record import Record
from designer.engine.witness import masked, may_offer, perceived, perceived_ids, witnessed_line
from designer.formats.native.saved_game import open_game, save_game
from designer.model.things import Monster, Room
from designer.rulesets import GAMES, ruleset
from tests.engine.board.test_lighting import unlit
from tests.engine.scenes import altered, do, edited, log, sketch, who
from tests.engine.test_any_game import at_random, delve_for
from tests.engine.test_record import tampered

LONG_HALL = "\n".join(["party: Fighter, Dwarf", "w = Hobgoblin", f"@{'.' * 11}w{'.' * 12}"])


def party_log(record):
    return [str(entry) for entry in Reader(record.game.table, witnessed_line).more()]


def dark_hall():
    """A caster stands beyond the torchlight."""
    return unlit(LONG_HALL + f"\n{'.' * 25}" * 4)


def cast_from_the_dark(scene):
    """A game that has just come to a spell from a caster whom the party has never seen."""
    delve, caster = Delve(ruleset("dungeoneer"), scene), min(m.id for _, m in scene.all(Monster))
    for seed in range(50):
        record = Record(delve, seed)
        table = record.game.table
        while record.game.decision and not table.figures[caster].in_sight:
            for line in filter(None, (event.line(table) for event in record.step())):
                if line.words[0].figure == caster and re.search(" casts .* at ", str(line)):
                    return record
    raise AssertionError("nothing was ever cast from the dark")


def meet_the_caster(record):
    """And play on into another round, so that the spell is in a saved game's snapshot."""
    while not who(record.game, "Hobgoblin").in_sight:
        record.step()
    turn = record.game.table.clock.turn
    while record.game.table.clock.turn == turn:
        record.step()
    return record


@pytest.fixture
def hexed():
    record = meet_the_caster(cast_from_the_dark(dark_hall()))
    assert any(line.startswith("Something casts") for line in party_log(record))
    assert "Something" not in log(record.game)
    return record


def test_a_rewind_changes_no_line_that_it_keeps(hexed):
    whole, choices = party_log(hexed), hexed.settled()
    for made in reversed(range(len(choices))):
        hexed.rewind_to(made)
        assert party_log(hexed) == whole[: len(party_log(hexed))]
    for choice in choices:
        hexed.choose(choice)
    assert party_log(hexed) == whole


@pytest.mark.parametrize(
    "damage",
    [{}, {"choices": [["dance", 0, 0]]}, {"choices": [], "since": [["dance", 0, 0]]}],
    ids=["replayed", "last round replayed", "last round begun again"],
)
def test_a_resumed_game_tells_the_party_what_it_was_told_before(hexed, damage, tmp_path):
    whole, path, record = party_log(hexed), tmp_path / "a.delve", hexed
    for _ in range(2):
        save_game(record, path)
        record, _ = open_game(tampered(path, **damage))
        told = party_log(record)
        assert told == (whole[: len(told)] if "since" in damage else whole)
        assert any(line.startswith("Something casts") for line in told)


def test_a_snapshot_that_does_not_say_what_was_seen_names_no_monster(hexed, tmp_path):
    save_game(hexed, path := tmp_path / "a.delve")
    snapshot = json.loads(path.read_bytes())["snapshot"]
    del snapshot["witnessed"]
    record, _ = open_game(tampered(path, snapshot=snapshot, choices=[], since=[["dance", 0, 0]]))
    assert "Hobgoblin casts" in log(record.game)
    assert not any("Hobgoblin casts" in line for line in party_log(record))


def test_a_monster_in_sight_does_not_give_its_namesake_away():
    scene = dark_hall()
    level = scene.levels[0]
    ((_, caster),) = scene.all(Monster)
    twin = caster.but(id=scene.next_id, at=(0, 4), name="Vex", stance="sleep", wakes_within=1)
    level = level.changed(put=[caster.but(name="Vex"), twin])
    record = cast_from_the_dark(scene.with_level(level).but(next_id=99))
    assert record.game.table.figures[twin.id].in_sight
    assert any(line.startswith("Something casts") for line in party_log(record))


def test_only_the_sleepers_in_sight_are_seen_to_wake():
    scene = unlit(f"party: Fighter\ng = Goblin\n@..g{'.' * 20}g" + f"\n{'.' * 25}" * 4)
    for number in (0, 1):
        scene = altered(scene, Monster, number, stance="sleep")
    record = Record(Delve(ruleset("dungeoneer"), scene), 1)
    while " wake" not in log(record.game):
        record.step()
    assert "Goblin 1 and Goblin 2 wake up" in log(record.game)
    assert "Goblin wakes up" in party_log(record)


def test_a_death_on_a_remembered_square_is_unknown_until_the_body_is_seen():
    scene = sketch("party: Fighter\ng = Goblin\n@....+.+g\n####.####\n####.####\n####.####")
    record = Record(Delve(ruleset("dungeoneer"), scene), 1)
    table, ((_, post),) = record.game.table, scene.all(Monster)
    do(record.game, (4, 0), (4, 3))
    record.game.choose(rulings.move(post.id, tile_at(0, (0, 0))))
    record.game.choose(rulings.set_health(post.id, 0))
    assert not perceived(table, table.figures[post.id])
    decision = record.game.decision
    assert not any(
        "Goblin" in o.label for o in decision.options() if may_offer(table, decision.figure, o)
    )
    do(record.game, (3, 0))
    do(record.game, (4, 3))
    assert perceived(table, table.figures[post.id])


def names_in(text, table, seen):
    known = {table.figures[figure].name for figure in seen & table.figures.keys()}
    strangers = {figure.name for figure in table.figures.values()} - known
    return [name for name in strangers if re.search(rf"{re.escape(name)}(?! ?\w*\d)\b", text)]


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("rules", GAMES)
def test_no_line_or_prompt_of_any_game_names_an_unseen_figure(rules, seed, monkeypatch):
    # The numbers stay, to tell one goblin from another.
    monkeypatch.setattr("designer.engine.witness.unnumbered_line", lambda _, line, rooms: line)
    record, random = Record(delve_for(rules, seed), seed), Random(seed)
    table = record.game.table
    reader = Reader(table, witnessed_line)
    list(reader.more())
    while (decision := record.game.decision) and len(record.choices) < 300:
        seen, notes = perceived_ids(table), len(table.witnessed)
        if decision.figure.id in seen:
            assert not names_in(plain(masked(decision.prompt(), seen)), table, seen)
        record.choose(at_random(record.game, random))
        seen = seen.union(*(ids for _, ids in table.witnessed[notes:]))
        for line in (entry for entry in reader.more() if isinstance(entry, Line)):
            assert not names_in(str(line), table, seen), str(line)


@pytest.mark.parametrize("name", ["Goblin 5", "Goblin 5b", "Goblin 5-27"])
def test_the_party_is_told_no_monsters_number(name):
    record = Record(Delve(ruleset("dungeoneer"), sketch("party: Fighter\ng = Goblin\n@.g")), 1)
    while not any(monster.in_sight for monster in record.game.table.monsters):
        record.step()
    goblin = who(record.game, "Goblin")
    goblin.name = name
    record.game.table.say(goblin, "has 2 arrows", note=f"It helps {name}")
    assert party_log(record)[-1] == "Goblin has 2 arrows. It helps Goblin"


def test_the_reason_for_turning_back_names_no_unseen_monster():
    record = cast_from_the_dark(dark_hall())
    for why in ("It dares not take on Hobgoblin", "It is too badly hurt"):
        record.game.table.log.append(TurnedBack(why))
    assert party_log(record)[-2:] == [
        "The party makes for the way out",
        "The party makes for the way out. It is too badly hurt",
    ]


def test_a_challenge_from_somebody_round_a_corner_is_heard():
    scene = sketch("party: Fighter\ng = Goblin\nh = Hobgoblin\n@..g..\n     .\n     .\n     h")
    scene = altered(scene, Monster, 1, name="Grub", attitude="parley", says="Halt!")
    record = Record(
        Delve(ruleset("dungeoneer"), edited(scene, put=[Room(id=90, number=1, at=(1, 0))])), 1
    )
    assert not who(record.game, "Grub").in_sight
    assert "Grub: “Halt!”" in party_log(record)
