"""Two games that differ only in what the players cannot know give the same pixels at every step."""

from collections import Counter
from itertools import groupby
from random import Random

import pytest

from designer.engine import rulings
from designer.engine.board.grid import tile_at
from designer.engine.core.choices import Choice
from designer.engine.core.figure import MONSTERS
from designer.engine.core.log import Moved
from designer.engine.delve import Delve, lay_table
from designer.engine.explore.turn import MARCH, ExploreTurn
from designer.engine.fight.turn import MOVE, STAY
from designer.engine.record import Record
from designer.engine.rules.awareness import bring_into_play
from designer.model.things import Trap
from designer.rulebook.dice import RealDice
from designer.rulesets import GAMES, ruleset
from tests.analysis.check.halls import Halls, opens
from tests.engine.scenes import labels

ERRANDS = (
    "Open the door",
    (9, 1),
    "Use the lever",
    "Wait and see",
    "Use the crank",
    (10, 1),
    "Wait and see",
)


def dungeon(rules, secrets):
    """Rooms 1 and 2 are the same in both. Gives it, and the id of a monster that is to stalk."""
    halls = Halls(6 if secrets else 2, rules, across=3)
    halls.ids = iter(range(100, 1000))
    halls.join(1)
    foe = halls.monster(2, number=3 if secrets else 0)
    halls.change(foe, at=(10, 1))
    lever, crank = halls.lever(1), halls.lever(1, name="crank")
    if not secrets:
        halls.goal("clear")
        return halls.done(), 0
    secret_door, gate = halls.join(1, 4, secret=True), halls.gate(4)
    halls.join(2, secret=True), halls.join(5)
    stalker = halls.monster(3, number=1)
    halls.monster(4, stance="wander", number=2)
    halls.goal("slay", halls.monster(6, stance="sleep", name="The Boss"))
    halls.goal("fetch", halls.chest(6, gold=500), optional=True)
    trap = halls.put(Trap, at=(12, 3))
    halls.change(halls.chest(2, gold=9), at=(12, 0), hidden=True)
    halls.event(6, opens(gate), when="after", subject=lever, turns=3)
    halls.event(6, {"do": "disarm", "target": trap}, when="after", subject=crank, turns=1)
    halls.change(halls.rooms[2], number=7, name="The Trap Room", notes="A trap is in the corner")
    for thing in (foe, lever, secret_door):
        halls.change(thing, notes="Not for the players")
    return halls.done().but(background="The butler did it"), stalker


def seat(host, rules, secrets, early=False, for_party=False):
    """The stalker joins the fight with the foe, or if it is `early` starts one of its own."""
    design, stalker = dungeon(rules, secrets)
    host.lay(design)
    host.view.show_party_view(for_party)
    party = [hero.entry.name for hero in Delve(ruleset(rules), design).party[:2]]
    delve = Delve(ruleset(rules), design, party)
    table = lay_table(delve, 1)
    # In the game for one hero, a monster that is after the hero steps into view.
    if stalker and not delve.rules.book.lone:
        bring_into_play(table, table.board.monsters[stalker]).last_saw_hero_at = tile_at(0, (9, 1))
        table.in_fight = early
    host.view.lifecycle.seat(Record(delve, 1, table))
    host.live_game.run_side(MONSTERS, by_hand=True)
    host.live_game.use_real_dice(RealDice.ALL)
    return stalker


class Evening:
    """One game, with a picture of the players' screen after every choice and every die."""

    def __init__(self, host, rules, secrets, early=False):
        self.host, self.live_game = host, host.live_game
        self.stalker = seat(host, rules, secrets, early)
        self.pictures, self.rolled, self.unseen_turns = [host.picture()], Counter(), 0
        self.roll()

    @property
    def moment(self):
        decision = self.host.game.decision
        return decision and (decision.figure.id, type(decision))

    def look(self):
        self.pictures.append(self.host.picture())

    def choose(self, choice):
        assert self.host.game.decision.allows(choice)
        self.live_game.choose(choice)
        self.look()
        self.roll()

    def roll(self):
        """Each figure has its own run of luck, so that the two games can be compared."""
        while wanted := self.live_game.wanted:
            key = wanted.figure, wanted.why, any(f.met for f in self.host.table.figures.values())
            self.rolled[key] += 1
            face = Random(f"{key}{self.rolled[key]}").randint(1, wanted.sides)
            face = max(face, wanted.sides - 1) if wanted.figure < 0 else face
            self.live_game.enter(self.live_game.typed.with_number(wanted, face))
            self.look()

    def catch_up(self, moment):
        """The stalker paces its room, and the heroes wait out the fight that it keeps going."""
        for _ in range(200):
            if self.moment == moment:
                return
            decision = self.host.game.decision
            options = [option.choice for option in decision.options()]
            moves = [choice for choice in options if choice.verb == MOVE]
            pacing = decision.figure.id == self.stalker and moves
            self.unseen_turns += decision.figure.id == self.stalker
            idle = (choice for choice in options if choice.verb == "stay")
            self.choose(moves[-1] if pacing else next(idle, options[-1]))
        raise AssertionError("the two games have parted")


def errand(host, wanted):
    if isinstance(wanted, tuple):
        tile = tile_at(0, wanted)
        return Choice(MARCH, tile + (tile == host.game.decision.figure.tile))
    assert wanted in labels(host.game)
    return next(o.choice for o in host.game.decision.options() if o.label == wanted)


def takes_a_seen_foes_go(rules):
    """Then by the rules the two games part, if it joins that foe's fight: see the test of D8."""
    return ruleset(rules).timing.sides_alternate


def changes(pictures):
    return [picture for picture, _ in groupby(pictures)]


@pytest.mark.parametrize("rules", GAMES)
def test_secrets_change_no_pixel_at_any_step(host, rules, tmp_path):
    plain, script, errands = Evening(host, rules, secrets=False), [], list(ERRANDS)
    while errands:
        quiet = isinstance(host.game.decision, ExploreTurn)
        choice = errand(host, errands.pop(0)) if quiet else host.game.decision.advice()
        script.append((plain.moment, choice))
        plain.choose(choice)
    secret = Evening(host, rules, secrets=True, early=takes_a_seen_foes_go(rules))
    for moment, choice in script:
        secret.catch_up(moment)
        secret.choose(choice)

    table, expected, shown = host.table, changes(plain.pictures), changes(secret.pictures)
    for step, pair in enumerate(zip(expected, shown, strict=False)):
        if pair[0] != pair[1]:
            [picture.save(str(tmp_path / f"{n}.png")) for n, picture in enumerate(pair)]
            pytest.fail(f"The screens differ at change {step}: see {tmp_path}")
    assert len(shown) == len(expected) > 8
    # The secrets were really in play.
    assert len(table.story.happened) == 4 and table.disarmed
    movers = {entry.figure for entry in table.log if isinstance(entry, Moved)}
    assert any(not table.figures[mover].met for mover in movers if mover > 0)
    if not table.delve.rules.book.lone:
        assert secret.unseen_turns and secret.stalker in movers

    unseen = next(
        monster for monster in table.monsters if not monster.met and monster.asleep is False
    )
    for ruling in (
        rulings.move(unseen.id, tile_at(0, (10, 10))),
        rulings.set_health(unseen.id, 1),
        rulings.add(table.spawn(unseen.id).entry.id, tile_at(0, (11, 11))),
        rulings.set_condition(unseen.id, "Cursed"),
        rulings.free_roll("d20", secret=True),
        rulings.log_line("He is lying", secret=True),
        rulings.change_side(unseen.id, "surrender"),
        rulings.remove(unseen.id),
    ):
        made = host.live_game.made
        host.live_game.rule(ruling)
        assert host.live_game.made > made and host.picture() == shown[-1]
    host.live_game.take_back()
    assert host.picture() == shown[-1]


@pytest.mark.parametrize("rules", [game for game in GAMES if not ruleset(game).book.lone])
def test_a_fight_that_only_an_unseen_monster_knows_of_changes_no_pixel(host, rules):
    plain = Evening(host, rules, secrets=False)
    moment, secret = plain.moment, Evening(host, rules, secrets=True, early=True)
    secret.catch_up(moment)
    assert secret.unseen_turns and changes(secret.pictures) == plain.pictures


def test_an_unseen_foes_go_in_d8_looks_just_like_a_seen_one_passing(host):
    """The rules give it a go that the goblin would have had. Nothing else may tell of it."""

    def until_a_hero_is_asked(evening):
        while (decision := host.game.decision).figure.is_monster:
            moves = [option.choice for option in decision.options() if option.choice.verb == MOVE]
            stalks = decision.figure.id == evening.stalker
            evening.unseen_turns += stalks
            evening.choose(moves[0] if stalks and moves else STAY)
        return host.picture(), host.news.order

    shown = []
    for secrets in (False, True):
        evening = Evening(host, "d8", secrets)
        evening.choose(errand(host, "Open the door"))
        shown.append([])
        for _ in range(3):
            shown[-1].append(until_a_hero_is_asked(evening))
            options = host.game.decision.options()
            evening.choose(next(o.choice for o in options if o.choice.verb == MOVE))
    assert evening.unseen_turns and not host.table.figures[evening.stalker].met
    assert shown[0] == shown[1] and any(len(order) == 3 for _, order in shown[0])
