"""One hero goes ahead while the rest wait, and the party changes its order."""

import json

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.engine.core.choices import Choice
from designer.engine.core.words import plain
from designer.engine.delve import Delve
from designer.engine.fight.whose_go import why_not_now
from designer.engine.game import Game
from designer.engine.moments import best_moments
from designer.engine.record import Record
from designer.engine.rules.goal_states import delivery_spots
from designer.engine.saved_state import restore, snapshot
from designer.model.entries import Profile
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.things import Monster
from designer.rulebook.dice import RealDice
from designer.rulesets import GAMES, ruleset
from tests.engine.rules.test_goals import PIP, abbey, room, with_goals
from tests.engine.scenes import do, edited, labels, log, sketch, start, until, where, who

PARTY_GAMES = [game for game in GAMES if not ruleset(game).book.lone]
HALL = "@..............\n...............\n..............."
ROUND_THE_CORNER = """
    party: Fighter, Halfling
    z = Zombie
    @.........
    ..######..
    ########..
    z.........
"""


def arranging(game):
    return [option.label for option in game.decision.card_options()]


def arrange(game, verb, hero, amount=0):
    game.choose(Choice(verb, hero.id, amount))


def in_game(rules, scene, dark=False):
    dungeon = sketch(scene).but(rules=rules, party=())
    dungeon = dungeon.with_level(dungeon.levels[0].but(lit=not dark))
    return Game.start(Delve(ruleset(rules), dungeon), 1)


def march(game, square):
    for _ in range(20):
        if game.table.in_fight or game.decision.figure.tile == tile_at(0, square):
            return
        game.choose(Choice("march", tile_at(0, square)))


@pytest.mark.parametrize("rules", PARTY_GAMES)
@pytest.mark.parametrize("way", ["Rejoin the others", "Call the others"])
def test_the_rest_wait_for_a_scout_and_then_the_party_is_as_it_was(rules, way):
    game = in_game(rules, HALL)
    table = game.table
    order = list(table.heroes)
    *rest, scout = order
    arrange(game, "scout", scout)
    places = [hero.tile for hero in rest]
    for x in range(3, 13):
        march(game, (x, 2))
    assert (where(game, scout.name), [hero.tile for hero in rest]) == ((12, 2), places)
    assert rest[0].name in plain(game.decision.prompt())
    do(game, way)
    assert (table.apart, table.heroes, table.sneaking) == (set(), order, set())
    far = [where(game, hero.name)[0] > 6 for hero in order]
    assert far == [way == "Call the others"] * len(order)
    assert (scout, "Scouted ahead, all alone") in best_moments(table)


def test_a_lone_hero_has_nobody_to_leave_behind():
    assert arranging(in_game("kazuhiko", HALL)) == []


@pytest.mark.parametrize("rules", PARTY_GAMES)
def test_the_tactics_gather_a_split_party_first_and_finish(rules):
    game = in_game(rules, HALL)
    for x in (4, 8):
        arrange(game, "wait-here", game.table.present[-1])
        for step in range(x - 1, x + 1):
            march(game, (step, 1))
    while game.table.apart:
        assert game.decision.advice().verb == "go-back"
        game.step()
    assert game.finish().ending == "victory"


def test_a_halfling_sneaks_up_to_a_zombie_which_a_fighter_cannot():
    for name, noticed in (("Halfling", False), ("Fighter", True)):
        game = start(ROUND_THE_CORNER)
        arrange(game, "scout", who(game, name))
        for square in ((9, 0), (9, 3)):
            march(game, square)
        assert (who(game, "Zombie").in_sight, game.table.in_fight) == (True, noticed)


def test_a_fight_that_the_scout_starts_is_everybodys_and_the_rest_must_run_there():
    game = start(ROUND_THE_CORNER)
    halfling, fighter = who(game, "Halfling"), who(game, "Fighter")
    arrange(game, "scout", fighter)
    before = halfling.tile
    for square in ((9, 0), (9, 3)):
        march(game, square)
    assert (game.table.in_fight, halfling.tile) == (True, before)
    until(game, lambda: game.decision.figure is halfling)
    assert game.table.in_fight
    assert game.finish().ending != "stalled"


def test_when_the_scout_falls_play_passes_to_the_rest():
    game = start(ROUND_THE_CORNER)
    halfling = who(game, "Halfling")
    arrange(game, "scout", halfling)
    march(game, (9, 0))
    game.choose(rulings.set_health(halfling.id, 0))
    assert (game.decision.figure, game.table.apart) == (who(game, "Fighter"), set())


@pytest.mark.parametrize(("face", "hidden"), [(6, True), (1, False)])
def test_in_quantum_a_stealth_throw_decides_whether_the_scout_is_noticed(face, hidden):
    dungeon = sketch("g = Goblin\n@.........\n..######..\n########..\n......g...")
    game = Game.start(Delve(ruleset("quantum"), with_rules(dungeon, "quantum"), ()), 1)
    scout = game.table.heroes[-1]
    arrange(game, "scout", scout)
    game.table.state.shared_points = scout.points = 0
    while not any(monster.met for monster in game.table.monsters):
        game.table.dice.load([face] * 3)
        onward = (o.choice for o in game.decision.options() if o.label == "Explore further")
        game.choose(max(onward))
    assert "tries to keep quiet" in log(game)
    assert (scout.hidden, game.table.in_fight) == (hidden, not hidden)
    if hidden:
        arrange(game, "take-over", game.table.heroes[-1])
        assert (scout.hidden, game.table.in_fight) == (True, False)


def with_rules(dungeon, rules):
    for level, monster in dungeon.all(Monster):
        entry = Profile(entry=ruleset(rules).book.library.of("monster")[0].id)
        put = [monster.with_profile(rules, "monster", entry)]
        dungeon = dungeon.with_level(level.changed(remove=[monster], put=put))
    return dungeon.but(rules=rules, party=())


@pytest.mark.parametrize(("rules", "sneaks"), [("fudge", 1), ("d8", 0)])
def test_only_those_whom_the_rules_let_are_offered_sneaking(rules, sneaks):
    offered = [label for label in arranging(in_game(rules, HALL)) if label.endswith("ahead")]
    assert len(offered) > 1
    assert sum("sneaks" in label for label in offered) == sneaks


def test_those_who_wait_lend_no_skill_and_spot_no_trap():
    game = start("party: Fighter, Thief\n@........\n########.\n.^.......")
    arrange(game, "scout", who(game, "Fighter"))
    for square in ((8, 0), (8, 2)):
        march(game, square)
    assert not game.table.known.traps
    do(game, "Call the others")
    march(game, (7, 2))
    assert "Disarm" in " ".join(labels(game))
    arrange(game, "scout", who(game, "Fighter"))
    assert "Disarm" not in " ".join(labels(game))


def test_the_light_stays_with_whoever_has_it():
    game = in_game("fudge", HALL, dark=True)
    table, (first, *_, scout) = game.table, game.table.heroes
    arrange(game, "scout", scout, 1)
    assert table.light_bearer is first
    do(game, "Call the others")
    arrange(game, "scout", scout)
    for x in range(3, 13):
        march(game, (x, 2))
    arrange(game, "take-over", first)
    assert (game.decision.figure, table.light_bearer) == (first, scout)
    assert first.tile not in table.glow()


def test_an_event_for_everybody_befalls_only_the_scout():
    plain_hall = sketch(f"party: Fighter, Thief\n{HALL}")
    event = Event(id=plain_hall.next_id, at=(9, 2), everybody=True, success_text="A chill.")
    game = start(edited(plain_hall, put=[event]))
    arrange(game, "scout", thief := who(game, "Thief"))
    march(game, (9, 2))
    (line,) = (line for line in log(game).splitlines() if "A chill" in line)
    assert (thief.name in line, who(game, "Fighter").name in line) == (True, False)


def test_leaving_takes_everybody():
    game = in_game("d8", HALL)
    arrange(game, "scout", game.table.heroes[-1])
    march(game, (5, 2))
    do(game, "Leave the dungeon")
    assert set(game.table.escaped) == set(game.table.party)


def test_a_new_leader_steps_to_the_front_and_stays_there():
    game = start("party: Fighter, Thief, Wizard\n@.........")
    fighter, thief, wizard = (who(game, name) for name in ("Fighter", "Thief", "Wizard"))
    march(game, (5, 0))
    arrange(game, "lead", wizard)
    assert [where(game, h.name)[0] for h in (wizard, fighter, thief)] == [5, 4, 3]
    arrange(game, "move-up", thief)
    march(game, (8, 0))
    assert [where(game, h.name)[0] for h in (wizard, thief, fighter)] == [8, 7, 6]


def test_a_split_and_an_order_survive_saving_and_rewinding():
    delve = in_game("quantum", HALL, dark=True).table.delve
    record = Record(delve, 1)
    ids = [hero.id for hero in record.game.table.heroes]
    record.choose(Choice("lead", ids[1]))
    record.choose(Choice("scout", ids[-1], 1))
    table = restore(delve, json.loads(json.dumps(snapshot(record.last_round()[0]))))
    resumed = Game(table)
    assert (table.apart, table.light_bearer.id, table.sneaking) == (
        set(ids[:-1]),
        ids[1],
        {ids[-1]},
    )
    do(resumed, "Call the others")
    assert resumed.decision.figure.id == ids[1]
    record.rewind_to(0)
    assert (record.game.table.apart, record.game.decision.figure.id) == (set(), ids[0])


def test_the_go_is_given_back_and_forth_and_each_keeps_its_roll():
    game = start("party: Fighter, Dwarf, Priest\nz = Zombie\n@.......z\n.........")
    first, second, third = game.table.heroes
    allowance = game.decision.allowance
    arrange(game, "give-go", third)
    assert game.decision.figure is third
    do(game, "Stay put")
    assert (game.decision.figure, game.decision.allowance) == (first, allowance)
    with pytest.raises(Refusal):
        arrange(game, "give-go", third)
    assert "has had a go" in why_not_now(game.decision, third)
    assert arranging(game) == [f"{second.name} goes now"]


def test_staying_to_fight_strikes_the_chosen_foe_unasked():
    game = start("party: Fighter\nz = Zombie\nz@z")
    foe = game.table.monsters[1]
    do(game, f"Stay and fight {foe.name}")
    assert f"{who(game, 'Fighter').name} attacks {foe.name}" in log(game)


def test_staying_to_fight_asks_for_no_real_movement_die():
    record = Record(start("party: Fighter\nz = Zombie\n@z..").table.delve, 1)
    record.choose(rulings.real_dice(RealDice.HEROES))
    hero, zombie = who(record.game, "Fighter"), who(record.game, "Zombie")
    asked = []
    for _ in range(2):
        record.choose(Choice("stay-and-fight", zombie.id))
        while record.wanted or record.game.decision.figure.is_monster:
            if record.wanted:
                asked.append(record.wanted.why)
                record.give(1 if "attack" in record.wanted.why else 6)
            else:
                record.step()
    assert log(record.game).count(f"{hero.name} attacks") == 2
    assert asked and "to move" not in asked


@pytest.mark.parametrize("rules", GAMES)
def test_somebody_who_is_escorted_waits_too_and_must_really_be_brought(rules):
    dungeon = abbey(rules)
    game = start(with_goals(dungeon, {"kind": "escort", "target": PIP, "to": room(dungeon, 2)}))
    table = game.table
    until(game, lambda: "Pip comes along" in log(game) and not table.in_fight)
    pip, before = table.figures[PIP], table.figures[PIP].tile
    arrange(game, "wait-here", pip)
    spots = delivery_spots(table, table.delve.goal)
    game.choose(Choice("march", min(spots)))
    assert (game.decision.figure.tile in spots, pip.tile) == (True, before)
    assert "brings Pip" not in log(game)
    assert game.finish().ending == "victory"


def test_a_hero_who_waits_does_not_come_to_use_what_is_only_for_them():
    lever = Event(id=50, at=(13, 1), when="use", name="lever", hero="Fighter")
    game = start(edited(sketch(f"party: Fighter, Halfling\n{HALL}"), put=[lever]).but(next_id=51))
    arrange(game, "scout", who(game, "Halfling"))
    post = where(game, "Fighter")
    do(game, "Use the lever (Fighter only)")
    assert (where(game, "Fighter"), game.table.story.happened) == (post, set())
    do(game, "Call the others")
    do(game, "Use the lever (Fighter only)")
    assert game.table.story.happened == {50}
