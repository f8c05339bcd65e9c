"""Seeded games of every sample, and of generated dungeons, scanned for play that looks stupid."""

import re
from collections import Counter
from functools import cache

import pytest

from designer.analysis.simulate.trial import Trial
from designer.engine.board.grid import distance
from designer.engine.core.log import Moved
from designer.engine.game import Game
from designer.engine.lines import transcript
from designer.formats import open_dungeon
from designer.generation.adventure import Recipe, lay_out
from designer.generation.stocking import Order, first_guess
from designer.rulesets import GAMES
from tests.engine.mazes import SAMPLES

SEEDS = (1, 2, 3)
SILLY_WORDS = (
    r"[−-]\d+ \w+ left",
    r"^  (\w+) \w+ (?:the weapon of|on|to) \1\b",
    r"throws the [\w ]+ and [\w ]+ at",
    r"\b1 (?:turns|squares|hits|points)\b",
)


class Scanner:
    """Watches one game, choice by choice and round by round."""

    def __init__(self, delve, seed):
        self.faults, self._futile, self._ailing = [], Counter(), Counter()
        self._trails, self._places, self._was_fighting, self._read = {}, {}, False, 0
        self._swaps, self._traps, self._unmet = Counter(), set(), set()
        self.game = game = Game.start(delve, seed, each_round=self._between_rounds)
        while decision := game.decision:
            choice = decision.advice()
            self._look_at_choice(decision, choice)
            game.choose(choice)
        lines = transcript(game.table).split("\n")
        self.faults += (line for line in lines if any(re.search(p, line) for p in SILLY_WORDS))

    def _fault(self, table, words):
        self.faults.append(f"Turn {table.clock.turn}: {words}")

    def _look_at_choice(self, decision, choice):
        table, figure = decision.table, decision.figure
        if not figure.is_monster and choice.verb == "move":
            self._unmet |= {(figure.id, foe.id) for foe in table.monsters if not foe.met}
        if figure.is_monster or choice.verb in ("move", "march", "stay"):
            return
        if choice.verb == "swap":
            self._swaps[table.clock.last_harm] += 1
            if self._swaps[table.clock.last_harm] == 16:
                self._fault(table, "heroes keep changing places, and no monster is harmed")
        option = next(each for each in decision.options() if each.choice == choice)
        if option.odds and option.odds.chance < 0.01:
            self._futile[figure.id, choice] += 1
            if self._futile[figure.id, choice] == 3:
                self._fault(table, f"{figure.name} keeps trying what cannot work: {option.label}")

    def _between_rounds(self, table):
        events, self._read = table.log[self._read :], len(table.log)
        for hero in table.heroes if self._was_fighting else ():
            self._dancing(table, hero)
            self._charging(table, hero)
            if not table.in_fight:
                self._left_unfought(table, hero)
        if not self._was_fighting:
            self._trails.clear()
            self._following_on_to_traps(table, events)
        self._dying_beside_a_potion(table)
        self._was_fighting, self._traps = table.in_fight, set(table.known.traps)
        self._unmet.clear()
        self._places = {figure.id: figure.tile for figure in table.figures.values()}

    def _dancing(self, table, hero):
        trail = self._trails.setdefault(hero.id, [])
        trail.append(hero.tile)
        last = trail[-8:]
        to_and_fro = len(last) == 8 and last[0] != last[1] and last == last[:2] * 4
        if to_and_fro and table.clock.since_harm >= 8:
            self._fault(table, f"{hero.name} dances between two squares")
            trail.clear()

    def _charging(self, table, hero):
        """It ran up to three waking foes that the party knew of, and no friend is near."""
        start = self._places.get(hero.id, hero.tile)
        crowd = [f for f in table.foes_beside(hero) if not (f.asleep or f.down or f.neutral)]
        crowd = [foe for foe in crowd if (hero.id, foe.id) not in self._unmet]
        friends = [each for each in table.heroes if each is not hero and not each.down]
        alone = friends and all(distance(hero.tile, each.tile) > 3 for each in friends)
        ran = distance(start, hero.tile) > 2 and not table.retreating
        if len(crowd) >= 3 and alone and ran and table.players.temper != "reckless":
            self._fault(table, f"{hero.name} charges alone at {len(crowd)} foes")

    def _left_unfought(self, table, hero):
        for foe in table.foes_beside(hero):
            if foe.cannot_reach_party and not (foe.asleep or foe.down or foe.neutral or foe.flying):
                self._fault(table, f"the fight ends with {foe.name} beside {hero.name}")

    def _following_on_to_traps(self, table, events):
        board = table.board
        for move in (each for each in events if isinstance(each, Moved) and each.figure < 0):
            for tile in move.path if not move.leap else ():
                trap = board.trap_at.get(tile)
                live = trap and trap.id in self._traps and trap.id in table.known.traps
                open_ground = sum(near not in board.trap_at for near in board.links[tile]) == 8
                if live and open_ground and not trap.pit:
                    self._fault(table, f"{table.figures[move.figure].name} walks on a known trap")

    def _dying_beside_a_potion(self, table):
        """It lay helpless for two whole rounds beside a friend, and one of them had a cure."""
        belongings, library = table.delve.rules.treasure.belongings, table.delve.catalogue.library
        for hero in table.party:
            if hero.fallen and self._ailing.pop(hero.id, 0) > 2:
                self._fault(table, f"{hero.name} dies beside a potion")
            elif hero.helpless and hero.tiles:
                able = [friend for friend in table.friends_beside(hero) if not friend.down]
                items = (item for one in (hero, *able) for item in belongings(table, one))
                if able and any("healing" in library.get("item", item).like[:1] for item in items):
                    self._ailing[hero.id] += 1
            else:
                self._ailing.pop(hero.id, None)


@cache
def generated(rules):
    dungeon = lay_out(Recipe(15, rules, rooms=8))
    return first_guess(Order(Trial(dungeon), "fair", 15))


def faults_in(dungeon, seeds=SEEDS):
    delve = Trial(dungeon).delve()
    return [f"Seed {seed}. {fault}" for seed in seeds for fault in Scanner(delve, seed).faults]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_no_sample_is_played_stupidly(sample):
    assert faults_in(open_dungeon(sample)) == []


@pytest.mark.parametrize("rules", GAMES)
def test_no_generated_dungeon_is_played_stupidly(rules):
    assert faults_in(generated(rules)) == []
