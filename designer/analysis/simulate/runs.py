"""Playing runs through the real engine, and keeping count of what happens where."""

import copy
import gc
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from designer.analysis.simulate.minutes import seconds_at_table
from designer.analysis.simulate.tally import PASSAGES, RunKind, Tally
from designer.analysis.simulate.trial import Trial, run_seed
from designer.engine.board.features import Spawn
from designer.engine.board.grid import Tile
from designer.engine.core.figure import Figure
from designer.engine.core.log import Fell, LogEntry, Said
from designer.engine.core.state import Table
from designer.engine.game import Game
from designer.engine.saved_state import restore
from designer.rulebook.dice import Dice

_OBJECTS_UNCOMBED = 20_000
_NUMBERING = re.compile(r" \d+([a-z]|-\d+)?$")
"""As in Goblin 2, or Goblin 3a."""


class Simulator:
    """One trial, compiled. It gets quicker as its runs fill the board's tables."""

    def __init__(self, trial: Trial) -> None:
        self.delve, self._position = trial.delve(), trial.position
        self._table = restore(self.delve, trial.position.table) if trial.position else None

    def play(self, seed: int, runs: Iterable[int]) -> Tally:
        tally = Tally()
        with collector_spared():
            for run in runs:
                witness = Witness()
                game = self._start(run_seed(seed, run), witness)
                game.finish()
                witness.report(game, run, tally)
        return tally

    def _start(self, seed: int, witness: "Witness") -> Game[Any]:
        if not (self._table and self._position):
            return Game.start(self.delve, seed, each_round=witness.look)
        game = Game(self._table.copy(), witness.look)
        for choice in self._position.since:
            game.choose(choice)
        # What has been rolled stands, and all that is to come is rolled afresh.
        table = game.table
        table.dice, table.hidden_dice = Dice(f"{seed}/dice"), Dice(f"{seed}/stock")
        table.tactics_dice = Dice(f"{seed}/whims")
        return game


@contextmanager
def collector_spared() -> Iterator[None]:
    """A game's garbage goes by itself, so the collector would only comb the board's tables."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_UNCOMBED)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


class Witness:
    """Tallies one game. Give the game `look` as its `each_round`, and `report` it once it ends."""

    def __init__(self) -> None:
        self._earlier_choices = 0
        self._kit: dict[int, tuple[str, ...]] = {}
        """What each hero set out with."""
        self._scene = 0
        """The length of the log as this fight began, or else this round."""
        self._last_fight = 0
        self._first_death: int | None = None
        self._routed_at = 0
        """These three are earlier values of `_scene`."""
        self._health: dict[int, int] = {}
        self._fight: int | None = None
        """The room of the fight in the round that is being played."""
        self._harm, self._fought = Counter[int](), Counter[int]()
        self._graves: dict[int, int] = {}
        self._attackers: dict[int, int] = {}
        """Who last attacked each dead hero, in its last fight."""
        self._last_hurt = PASSAGES
        self._rout: int | None = None
        """The room that drove the party off."""

    def copy(self, choices: int = 0) -> "Witness":
        """For a new game on a copy of the table, after the old one made so many `choices`."""
        twin = copy.deepcopy(self)
        twin._earlier_choices += choices
        return twin

    def look(self, table: Table) -> None:
        health, known, fight = table.delve.rules.health, self._health, self._fight
        if not known:
            belongings = table.delve.rules.treasure.belongings
            self._kit = {hero.id: belongings(table, hero) for hero in table.party}
        if not table.driven_off:
            self._rout = None
        elif self._rout is None:
            self._rout = self._cause_of_rout(table)
            # A party that leaves to nurse its wounds was beaten in its last fight.
            self._routed_at = self._scene if table.feared else self._last_fight or self._scene
        for hero in table.party:
            now = 0 if hero.fallen else health(table, hero)
            if now and known.get(hero.id) == now:
                continue
            lost = known.get(hero.id, now) - now
            known[hero.id] = now
            dies = hero.fallen and (lost > 0 or hero.id not in self._graves)
            if lost > 0 or dies:
                room = _room_at(table, hero.tile) if fight is None else fight
                self._harm[room] += max(lost, 0)
                self._last_hurt = room
                if dies:
                    self._graves[hero.id] = room
                    self._attackers[hero.id] = _last_attacker(table.log[self._scene :], hero)
                    if self._first_death is None:
                        self._first_death = self._scene
        if fight is not None:
            self._fought[fight] += 1
        self._fight = _scene_of(table, fight) if table.in_fight and table.heroes else None
        if fight is None or self._fight is None:
            self._scene = len(table.log)
        if self._fight is not None:
            self._last_fight = self._scene

    def _cause_of_rout(self, table: Table) -> int:
        """The room of the fight that it fled, the monster that it feared, or its last wound."""
        if table.delve.room is not None:
            return table.delve.room
        if self._fight is not None:
            return self._fight
        if feared := table.board.monsters.get(table.feared):
            return _room_at(table, feared.tiles[0])
        return PASSAGES if table.feared else self._last_hurt

    def report(self, game: Game[Any], run: int, tally: Tally) -> None:
        """Add a game that has ended to the tally, as run number `run`."""
        table, outcome = game.table, game.outcome
        assert outcome
        self._fight = None
        self.look(table)
        dead = [hero for hero in table.party if hero.fallen or hero.knockouts]
        graves = [self._graves.get(hero.id, self._last_hurt) for hero in dead]
        tally.runs += 1
        tally.gentle += table.delve.knocks_out
        tally.endings[outcome.ending] += 1
        tally.clean_victories += outcome.ending == "victory" and not dead
        tally.goals.update(outcome.goals)
        tally.turns += outcome.turns
        tally.lengths[outcome.turns] += 1
        tally.gold += outcome.gold
        tally.entered += outcome.rooms_entered
        routed_in = {self._rout} if outcome.driven_off and self._rout is not None else set()
        died_in = set(graves)
        tally.routs += outcome.driven_off
        dangerous = outcome.driven_off or bool(dead)
        tally.dangerous += dangerous
        tally.by_temper[table.players.temper] += 1
        tally.dangerous_by_temper[table.players.temper] += dangerous
        tally.seconds[seconds_at_table(table, self._earlier_choices + len(game.choices))] += 1
        tally.deeds.update(table.deeds)
        self._share_out(table, outcome.gold, run, tally)
        tally.room_routs.update(routed_in)
        tally.room_fatal.update(died_in)
        tally.room_dangerous.update(routed_in | died_in)
        tally.visits.update({*table.known.entered, *self._fought, *self._harm, *routed_in})
        tally.harm.update(self._harm)
        tally.fights.update(self._fought.keys())
        tally.fight_turns.update(self._fought)
        kind = RunKind(outcome.ending, len(dead), outcome.driven_off, outcome.turns)
        went_wrong = self._routed_at if self._first_death is None else self._first_death
        tally.note_example(kind, run, went_wrong)
        if dead:
            falls = (event for event in table.log if isinstance(event, Fell))
            causes = {f.figure: f.cause or self._attackers.get(f.figure, 0) for f in falls}
            tally.fatal += 1
            tally.deaths += len(dead)
            tally.by_hero.update(hero.name for hero in dead)
            tally.by_cause.update(_cause(table, causes.get(hero.id)) for hero in dead)
            tally.room_deaths.update(graves)

    def _share_out(self, table: Table, gold: int, run: int, tally: Tally) -> None:
        """The living split the gold evenly, and take turns at the odd coins."""
        living = [hero for hero in table.party if not hero.lost]
        for nth, hero in enumerate(living):
            tally.hero_gold[hero.id] += (gold + (nth + run) % len(living)) // len(living)
            found = list(table.delve.rules.treasure.belongings(table, hero))
            for item in self._kit.get(hero.id, ()):
                if item in found:
                    found.remove(item)
            for item in found:
                tally.hero_items[item, hero.id] += 1


def _room_at(table: Table, tile: Tile) -> int:
    room = table.board.areas[tile].room if tile else None
    return room.id if room else PASSAGES


def _scene_of(table: Table, so_far: int | None) -> int:
    """It stays with one room for as long as any monster of that room is in the fight."""
    if table.delve.room is not None:
        return table.delve.room
    placed = table.board.monsters
    homes = [
        _room_at(table, placed[monster.id].tiles[0])
        for monster in table.monsters
        if monster.last_saw_hero_at and monster.id in placed
    ]
    if so_far is not None and (so_far in homes or not homes):
        return so_far
    return homes[0] if homes else _room_at(table, table.heroes[0].tile)


def _last_attacker(events: list[LogEntry], hero: Figure) -> int:
    """To blame for a hero who is left dying, and so falls by nobody's hand. 0 if there was none."""
    for event in reversed(events):
        if isinstance(event, Said) and event.roll:
            figures = [part for part in event.words if isinstance(part, Figure)]
            if len(figures) > 1 and figures[0].is_monster and figures[1].id == hero.id:
                return figures[0].id
    return 0


def _cause(table: Table, cause: int | None) -> str:
    if cause is None:
        return "Already fallen"
    if cause in table.figures:
        return _killer(table, table.spawn(cause))
    return table.board.traps[cause].name.capitalize() if cause in table.board.traps else "Wounds"


def _killer(table: Table, spawn: Spawn) -> str:
    """Its kind, unless it stands apart from its kind by a name, its stats or being the goal."""
    kind, delve = spawn.entry.name, table.delve
    if spawn.id not in table.board.monsters:
        return kind
    if (name := _NUMBERING.sub("", spawn.name)) != _NUMBERING.sub("", kind):
        return name
    if spawn.id in delve.goal_targets:
        return f"{kind} (the boss)"
    return kind if spawn.stats == delve.catalogue.entry_stats(spawn.entry) else f"{kind} (altered)"
