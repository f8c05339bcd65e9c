"""In one window too, two games that differ only in their secrets ask and tell the same."""

from collections import Counter
from random import Random

import pytest

from designer.engine.board.grid import tile_at
from designer.engine.core.choices import Choice, Question
from designer.engine.core.words import plain
from designer.engine.delve import Delve, lay_table
from designer.engine.explore.turn import ExploreTurn
from designer.engine.record import Record
from designer.engine.rules.awareness import bring_into_play
from designer.rulesets import GAMES, ruleset
from designer.rulesets.quantum.rules.state import Stake
from designer.ui.play.secrecy import play_in_secret
from tests.ui.players_screen.test_same_pixels import (
    ERRANDS,
    dungeon,
    errand,
    seat,
    takes_a_seen_foes_go,
)

WITH_A_PARTY = [game for game in GAMES if not ruleset(game).book.lone]


def told(host):
    view = host.view
    figures = [f for f in host.table.figures.values() if view.map_view.shows(f)]
    return {
        # The goals are no secret, and they decide which answer is suggested first.
        "prompt": (host.prompt.text, sorted(answer.caption for answer in host.prompt.answers)),
        "phase": (view.strip.accessibleName(), plain(view.order.words)),
        # A room's name is learnt by going in.
        "log": view.log.text.replace("The Trap Room", "a room"),
        "cards": [card.accessibleName() for card in view.party.cards.values()],
        "tokens": [(view.map_view.token(figure), view.map_view.card(figure)) for figure in figures],
    }


def evening(host, rules, secrets, early):
    """What the Players view tells after every choice and every die."""
    seat(host, rules, secrets, early, for_party=True)
    live_game, errands, rolled = host.live_game, list(ERRANDS), Counter()
    while errands:
        yield told(host)
        if wanted := live_game.wanted:
            rolled[key := (wanted.figure, wanted.why)] += 1
            face = Random(f"{key}{rolled[key]}").randint(1, wanted.sides)
            face = max(face, wanted.sides - 1) if wanted.figure < 0 else face
            live_game.enter(live_game.typed.with_number(wanted, face))
        elif isinstance(host.game.decision, ExploreTurn):
            live_game.choose(errand(host, errands.pop(0)))
        else:
            live_game.choose(host.game.decision.advice())


@pytest.mark.parametrize("early", [False, True], ids=["joins the fight", "starts its own"])
@pytest.mark.parametrize("rules", GAMES)
def test_secrets_change_no_prompt_phase_card_or_line_of_the_log(host, rules, early):
    host.screen.close()
    expected = list(evening(host, rules, False, False))
    for step, shown in enumerate(evening(host, rules, True, early or takes_a_seen_foes_go(rules))):
        for part, wanted in expected[step].items():
            assert shown[part] == wanted, f"{part}, at step {step}"
    assert step + 1 == len(expected) > 8


@pytest.mark.parametrize("rules", WITH_A_PARTY)
def test_turning_to_the_players_view_in_an_unseen_monsters_turn_tells_nothing(host, rules):
    host.screen.close()
    expected = next(evening(host, rules, False, False))
    stalker = seat(host, rules, secrets=True, early=True)
    while host.live_game.wanted or host.game.decision.figure.id != stalker:
        if host.live_game.wanted:
            host.live_game.roll_for_me()
        else:
            host.live_game.choose(Choice("stay"))
    host.view.show_party_view(True)
    assert told(host) == expected
    host.live_game.take_back()
    assert told(host) == expected


@pytest.mark.parametrize(
    ("rules", "switch", "value"),
    [("d8", "luck_on_every_roll", True), ("quantum", "reroll_stake", Stake.LOW)],
)
def test_nobody_is_asked_about_initiative_in_a_secret_fight(rules, switch, value):
    design, stalker = dungeon(rules, secrets=True)
    delve, asked = Delve(ruleset(rules), design), 0
    for seed in range(6):
        table = lay_table(delve, seed)
        setattr(table.state, switch, value)
        bring_into_play(table, table.board.monsters[stalker]).last_saw_hero_at = tile_at(0, (9, 1))
        table.in_fight = True
        record = Record(delve, seed, table)
        asked += isinstance(record.game.decision, Question)
        health = [table.card(hero).left for hero in table.party]
        play_in_secret(record, lambda hero: True)
        assert isinstance(record.game.decision, ExploreTurn)
        assert [record.game.table.card(hero).left for hero in record.game.table.party] == health
    assert asked
