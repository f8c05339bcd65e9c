"""Talking, parleys, freeing, escorting, provoking, and monsters that give in."""

import json
import re

import pytest

from designer.engine.core.players import TEMPERS
from designer.engine.delve import Delve
from designer.engine.game import Game
from designer.engine.record import Record
from designer.engine.rules.characters.standing import standing
from designer.engine.saved_state import restore, snapshot
from designer.model.events import Event
from designer.model.things import NO_TREASURE, Chest, Door, Monster, Treasure
from designer.rulesets import GAMES, ruleset
from tests.engine.scenes import altered, do, edited, labels, log, sketch, start, until, where

EVERY_GAME = pytest.mark.parametrize("rules", GAMES)
HALL = """
    rules: {}
    ###########.......######
    @.........+.......+.....
    ###########.......######
"""
GRUB, MATE = 90, 91


def figure(rules, thing_id, at, kind="", **fields):
    profiles = {rules: {"monster": {"entry": kind}}}
    return Monster(id=thing_id, at=at, profiles=profiles, **{"treasure": NO_TREASURE, **fields})


def hall(rules, *things, **fields):
    dungeon = sketch(HALL.format(rules))
    return edited(dungeon, put=[figure(rules, GRUB, (14, 1), name="Grub", **fields), *things])


def offer(event_id=95, **fields):
    return Event(id=event_id, at=(13, 0), when="talk", subject=GRUB, **fields)


def side(to, target=GRUB):
    return {"do": "side", "target": target, "side": to}


def toll(event_id=95, **fields):
    terms = {
        "action": "Pay 10 gold",
        "only_if": [{"kind": "gold", "gold": 10}],
        "unmet_text": "No gold, no way.",
        "success_text": "Off you go.",
        "success": [{"do": "take", "gold": 10}, side("neutral")],
    }
    return offer(event_id, **terms | fields)


def meet(dungeon, gold=0, **settings):
    """The party opens the hall's door, and looks in."""
    game = start(dungeon, **settings)
    game.table.gold = gold
    until(game, lambda: GRUB in game.table.figures and game.table.figures[GRUB].met)
    while not game.decision.between_actions:
        game.step()
    return game


def go(game, square):
    """However many things stop the march, unless one is a fight."""
    for _ in range(6):
        if game.table.in_fight or where(game, game.table.heroes[0].name) == square:
            return
        do(game, square) if game.decision.between_actions else game.step()


@EVERY_GAME
def test_a_neutral_starts_no_fight_blocks_nobody_and_need_not_be_slain(rules):
    game = meet(hall(rules, attitude="neutral"))
    go(game, (14, 1))
    assert where(game, game.table.heroes[0].name) == (14, 1)
    assert game.table.figures[GRUB].tile not in game.table.occupant
    outcome = game.finish()
    assert (outcome.ending, outcome.slain) == ("victory", 0)
    assert log(game).count("talks to Grub") == 1


def test_it_tells_its_want_once_and_its_lines_in_turn():
    game = meet(hall("dungeoneer", attitude="friendly", want="a bun.", says="One <b>\n\nTwo"))
    do(game, *["Talk to Grub"] * 3)
    said = [line.strip() for line in log(game).splitlines() if line.strip().startswith("Grub")]
    assert said == ["Grub: “One <b>”", "Grub wants a bun", "Grub: “Two”", "Grub: “One <b>”"]


@EVERY_GAME
def test_a_paid_tollkeeper_and_its_band_let_the_party_pass(rules):
    mate = figure(rules, MATE, (15, 0))
    game = meet(hall(rules, mate, toll(), attitude="parley", says="Halt!"), gold=12)
    assert not game.table.in_fight
    assert "Grub: “Halt!”" in log(game)
    do(game, "Pay 10 gold")
    assert "Grub: “Off you go.”" in log(game)
    assert game.table.gold == 2
    assert [standing(game.table, one) for one in (GRUB, MATE)] == ["peace", "peace"]
    outcome = game.finish()
    assert (outcome.ending, outcome.slain) == ("victory", 0)


@EVERY_GAME
def test_going_on_without_a_deal_starts_the_fight_but_going_back_does_not(rules):
    game = meet(hall(rules, figure(rules, MATE, (15, 0)), toll(), attitude="parley"))
    do(game, "Pay 10 gold")
    assert "Grub: “No gold, no way.”" in log(game)
    go(game, (13, 1))
    go(game, (5, 1))
    assert not game.table.in_fight
    go(game, (17, 1))
    assert "Grub turns on the party" in log(game)
    assert not game.table.bystanders


@pytest.mark.parametrize(("says", "after"), [("Halt!", "nothing more"), ("Halt!\nTa.", "Ta.")])
def test_a_paid_tollkeeper_does_not_repeat_its_challenge(says, after):
    game = meet(hall("dungeoneer", toll(), attitude="parley", says=says), gold=12)
    do(game, "Pay 10 gold", "Talk to Grub", "Talk to Grub")
    assert (log(game).count("Halt!"), log(game).count(after)) == (1, 2)


def test_so_does_helping_oneself_to_its_chest():
    game = meet(hall("dungeoneer", Chest(id=92, at=(12, 1)), attitude="parley"))
    do(game, "Empty the chest")
    assert game.table.in_fight
    assert 92 not in game.table.looted


def test_a_button_names_a_price_that_its_words_leave_out():
    game = meet(hall("dungeoneer", toll(action="Pay up"), attitude="parley"))
    assert "Pay up (10 gold)" in labels(game)


def test_an_offer_that_names_no_side_is_a_deal():
    game = meet(hall("dungeoneer", offer(action="Sing"), attitude="parley"))
    do(game, "Sing")
    assert standing(game.table, GRUB) == "peace"


def test_tables_differ_between_offers_and_some_would_rather_fight():
    song = offer(96, action="Sing", success=[side("neutral")])
    dungeon = hall("dungeoneer", toll(), song, attitude="parley")
    ways = {temper: set() for temper in TEMPERS}
    for temper in TEMPERS:
        for seed in range(16):
            game = meet(dungeon, gold=10, seed=seed, tactics=temper)
            game.finish()
            ways[temper].add(tuple(game.table.story.happened))
    assert ways["cautious"] == ways["standard"] == {(95,), (96,)}
    assert () in ways["reckless"]


@EVERY_GAME
@pytest.mark.parametrize("kind", ["child", ""])
def test_a_captive_is_freed_and_follows_the_party_out(rules, kind):
    game = start(hall(rules, kind=kind, attitude="captive", treasure=Treasure(keys=["tin"])))
    outcome = game.finish()
    assert standing(game.table, GRUB) == "out"
    assert (outcome.ending, outcome.deaths, game.table.keys) == ("victory", 0, ["tin"])


def test_an_escort_takes_the_stairs_and_can_be_left_and_fetched():
    dungeon = sketch("""
        level: Top
        @.........>
        level: Deep
        <..........
    """)
    child = figure("dungeoneer", GRUB, (9, 0), "child", name="Grub", attitude="friendly")
    game = meet(edited(dungeon, 1, put=[child]))
    do(game, "Ask Grub to come along", "Ask Grub to wait here")
    assert standing(game.table, GRUB) == "peace"
    do(game, "Ask Grub to come along", "Take the stairs up")
    tiles = game.table.figures[GRUB].tile, game.table.heroes[0].tile
    assert len({game.table.board.level_id(tile) for tile in tiles}) == 1


def test_a_captive_whom_an_event_frees_cannot_simply_be_freed():
    chains = offer(action="Unlock the chains", success=[side("party")])
    game = meet(hall("dungeoneer", chains, kind="child", attitude="captive"))
    assert "Free Grub" not in labels(game)
    do(game, "Talk to Grub", "Unlock the chains")
    assert standing(game.table, GRUB) == "party"


@EVERY_GAME
def test_an_event_hurts_heals_and_kills_an_escort_who_is_no_hero_and_no_monster(rules):
    rock = offer(action="Rock", repeats="always", success=[{"do": "harm", "target": GRUB}])
    balm = offer(96, action="Balm", repeats="always", success=[{"do": "heal", "target": GRUB}])
    game = meet(hall(rules, rock, balm, kind="villager", attitude="captive"))
    grub, health = game.table.figures[GRUB], game.table.delve.rules.health
    go(game, (13, 1))
    full = health(game.table, grub)
    do(game, "Free Grub", "Talk to Grub", "Rock")
    if full > 1:
        assert 0 < health(game.table, grub) < full
        do(game, "Balm")
        assert health(game.table, grub) == full
        do(game, "Rock", "Rock")
    assert standing(game.table, GRUB) == "dead"
    outcome = game.finish()
    assert (outcome.deaths, outcome.slain) == (0, 0)


def test_a_monster_that_comes_from_behind_can_hurt_an_escort():
    horn = offer(action="Shout", success=[{"do": "bring", "target": MATE}])
    ogre = figure("dungeoneer", MATE, (3, 1), "ogre", stance="reserve")
    dungeon = hall("dungeoneer", horn, ogre, kind="child", attitude="captive")
    logs = []
    for seed in range(12):
        game = meet(dungeon, seed=seed)
        do(game, "Free Grub")
        go(game, (1, 1))
        go(game, (9, 1))
        do(game, "Talk to Grub", "Shout")
        game.finish()
        logs.append(log(game))
    assert any(re.search("lashes out at Grub.*hurt", text) for text in logs)


@EVERY_GAME
def test_an_armed_stranger_fights_if_attacked_and_a_harmless_one_runs(rules):
    for kind, expected in (("", "turns on the party"), ("merchant", "runs away")):
        game = meet(hall(rules, kind=kind, attitude="neutral"))
        go(game, (13, 1))
        do(game, "Attack Grub")
        assert f"Grub {expected}" in log(game)


@EVERY_GAME
@pytest.mark.parametrize(("morale", "ends"), [("surrenders", "peace"), ("flees", "gone")])
def test_one_that_gives_in_leaves_its_key_and_counts_as_fallen(rules, morale, ends):
    bell = Event(id=95, at=(13, 0), when="fall", subject=GRUB, success_text="A bell rings.")
    loot = Treasure(gold=0, items=(), keys=["tin"])
    dungeon = hall(rules, figure(rules, MATE, (12, 1)), bell, morale=morale, treasure=loot)
    dungeon = altered(dungeon, Door, 1, locked=True, key="tin")
    games = [start(dungeon, seed=seed) for seed in range(12)]
    spared = [g for g in games if g.finish() and standing(g.table, GRUB) == ends]
    won = [game for game in spared if game.outcome.ending == "victory"]
    assert won
    for game in won:
        assert game.table.keys == ["tin"]
        assert "A bell rings." in log(game)
        assert game.outcome.slain == 1


@EVERY_GAME
@pytest.mark.parametrize("to", ["hostile", "neutral", "party", "gone"])
@pytest.mark.parametrize("attitude", ["hostile", "parley", "friendly"])
def test_an_event_changes_a_side_and_the_game_saves(rules, attitude, to):
    turn = Event(id=95, at=(5, 1), success=[side(to)])
    delve = Delve(ruleset(rules), hall(rules, turn, attitude=attitude))
    record = Record(delve, 1)
    while 95 not in record.game.table.story.happened:
        record.choose(record.game.decision.advice())
    expected = {"neutral": "peace"}.get(to, to)
    assert standing(record.game.table, GRUB) in (expected, "dead" * (to == "hostile"))
    saves = []
    game = Game.start(delve, 1, each_round=lambda table: saves.append(json.dumps(snapshot(table))))
    outcome = game.finish()
    for saved in saves[2::3]:
        assert Game(restore(delve, json.loads(saved))).finish() == outcome


@EVERY_GAME
@pytest.mark.parametrize("attitude", ["captive", "friendly"])
def test_the_party_brings_home_whom_its_goal_names(rules, attitude):
    dungeon = hall(rules, kind="child", attitude=attitude)
    game = start(dungeon.but(goals=[{"kind": "rescue", "target": GRUB}]))
    assert game.finish().ending == "victory"
    assert "Grub leave the dungeon" in log(game)
