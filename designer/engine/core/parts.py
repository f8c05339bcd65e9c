"""The four parts of a `Ruleset`. A game overrides only what it has rules for."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Set
from dataclasses import replace
from typing import Any, Generic, NamedTuple

from designer.engine.board.features import Loot, Trap
from designer.engine.board.grid import Footprint, Tile
from designer.engine.core.choices import Choice, MayAsk, Odds, Play, Question
from designer.engine.core.figure import F
from designer.engine.core.state import T
from designer.model.base import Frozen
from designer.model.terrain import Terrain
from designer.rulebook.dice import Dice

PICK, FORCE, DISARM = "pick", "force", "disarm"
FIND_DOOR, FIND_TRAP = "find-door", "find-trap"
"""The rolls against obstacles. Each has the id of a lock, a trap or a secret door as its target."""

Haul = tuple[int, tuple[str, ...]]
"""Gold, and the ids of items."""


class Expert(NamedTuple):
    hero: int
    odds: Odds


class Obstacles(ABC, Generic[F, T]):
    """Traps, locks, secret doors and the designer's checks."""

    search_turns: int = 1
    """How long it takes to search a room."""
    everybody_searches: bool = False
    """Each hero rolls for each secret, and not only the best."""
    look_round: bool = True
    """Whether a quick look round finds hidden chests and stairs. If not, it takes a search."""
    queues_traps: bool = False
    """Set this if `spring` may ask a question. The engine then logs that a trap is set off, and
    on the march calls `spring` only once everybody has halted on a square of their own."""

    @abstractmethod
    def spring(self, table: T, trap: Trap, hero: F) -> MayAsk:
        """What a trap does to the hero who sets it off."""

    def odds(self, table: T, hero: F, verb: str, target: int) -> Odds | None:
        """`None` if this hero may not try. For finding, the target may be 0: whatever is there."""
        return None

    def attempt(self, table: T, hero: F, verb: str, target: int) -> Play[bool] | bool:
        """Roll, log it, and inflict the price of failing. A failure to find is private."""
        return False

    def check(self, table: T, hero: F, stats: Frozen) -> Play[bool] | bool:
        """Roll an event's check, and log it."""
        return True

    def sneaking_odds(self, table: T, hero: F) -> Odds | None:
        """Of a lone scout's going unnoticed. `None` if the game has no such roll for this hero."""
        return None

    def sneak(self, table: T, hero: F) -> Play[bool] | bool:
        """Make that roll, and log it."""
        return False

    def sees_traps(self, hero: F) -> bool:
        """With no roll, as soon as they are in sight."""
        return False

    def notice(self, table: T, hero: F, tile: Tile) -> None:
        """A hero looks about from a tile, perhaps in passing. Anything logged stops the march."""

    def experts(self, table: T, verb: str, target: int) -> list[Expert]:
        """The heroes who may try, the best first."""
        able = (hero for hero in table.present if not hero.helpless and not hero.follower)
        chances = ((hero, self.odds(table, hero, verb, target)) for hero in able)
        experts = [Expert(hero.id, odds) for hero, odds in chances if odds]
        return sorted(experts, key=lambda expert: -expert.odds.chance)

    def expert(self, table: T, verb: str, target: int) -> Expert | None:
        return next(iter(self.experts(table, verb, target)), None)


class Treasure(Generic[F, T]):
    """What is in chests and on bodies, and who carries it."""

    def outfit(self, table: T, dice: Dice) -> None:
        """Under mixed tactics: draw the spell cards and supplies that the party leaves open.

        Whatever a saved party has chosen must be kept. Log what is drawn.
        """

    def belongings(self, table: T, figure: F) -> tuple[str, ...]:
        """The library ids of all that a figure now has."""
        return ()

    def drop(self, table: T, figure: F, tiles: Footprint) -> None:
        """Leave the body of a figure that has died or been removed, if there is anything on it."""
        loot, sought = table.spawn(figure.id).loot, table.delve.goal_targets
        if loot and loot.id not in table.looted:
            loot = self.on_body(table, figure, replace(loot, tiles=tiles, is_body=True))
            if loot.gold != 0 or loot.items or loot.has_tokens or loot.id in sought:
                table.known.loot[loot.id] = loot

    def on_body(self, table: T, monster: F, loot: Loot) -> Loot:
        """What a monster leaves, given what the design says. `None` is rolled if it is looted."""
        gold, items = self.contents(table, loot)
        return replace(loot, gold=gold, items=items or loot.items)

    def contents(self, table: T, loot: Loot) -> Haul:
        """What is found on looting. Whatever is `None` is rolled by the book, with hidden dice."""
        owner = table.spawn(loot.id).stats if loot.is_body else None
        book, given = table.delve.rules.book, (table.settings, owner, table.hidden_dice.roll)
        gold = book.roll_gold(*given) if loot.gold is None else loot.gold
        return gold, book.roll_items(*given) if loot.items is None else loot.items

    def take(self, table: T, finder: F, loot: Loot, gold: int, items: tuple[str, ...]) -> Haul:
        """Give the party what it has found. Gives back what it cannot carry."""
        table.gold += gold
        for item in items:
            self.stow(table, finder, item)
        return 0, ()

    def stow(self, table: T, finder: F, item: str) -> None:
        """Give the party an item that it has found."""

    def give(self, table: T, hero: F, item: str) -> None:
        """The Overfiend hands an item to this very hero, whoever has more use for it."""
        self.stow(table, hero, item)

    def take_away(self, table: T, figure: F, item: str) -> None:
        """An event or a ruling takes one of a figure's `belongings`."""


class Timing(Generic[F, T]):
    """How long things take, and what happens between rounds."""

    phases: tuple[str, ...] = ("Fight",)
    """The headings of a round of a fight, in the log."""
    sides_alternate: bool = False
    """Whether each go of a hero is followed by one of a foe."""
    turn_order: str = "The rules set the order."
    """For somebody who tries to give the go to another hero, in a turn that has no `GiveGo`."""
    paces_per_turn: int | None = 6
    """How far the party marches in a turn between fights. `None` if marching takes no turns."""
    turn_seconds: int = 60
    round_seconds: int = 60
    """The length of a turn between fights, and of a round in one."""
    turns_per_round: int = 1
    """0 where a fight is part of the turn that started it. One `round` must then see it out."""
    last_round_counts: bool = True
    """Whether the last round of a fight is a turn for `time_passes` and wandering monsters."""

    def set_out(self, table: T) -> None:
        """The party's figures have been made, but are not yet on the board."""

    def time_passes(self, table: T, turns: int) -> None:
        """Between rounds."""

    def dawn(self, table: T) -> None:
        """Between rounds, once for each new day."""

    def interlude(self, table: T) -> Play[None] | None:
        """A round of the game's own that must be played before the next, if there is one."""
        return None

    def fight_goes_on(self, table: T) -> bool:
        """Whether a fight goes on though no monster is after the party."""
        return False

    def after_fight(self, table: T) -> MayAsk:
        return None


class Reason(NamedTuple):
    """Why a party goes home."""

    words: str
    driven_off: bool = False
    feared: int = 0


class Tactics(ABC, Generic[F, T]):
    """What the computer chooses. No method may change the table. Games extend `SharedTactics`."""

    @abstractmethod
    def fight(self, turn: Any) -> Choice:
        """For any `Turn` that the game's own round asks."""

    @abstractmethod
    def second_best(self, turn: Any, best: Choice) -> Choice:
        """A legal choice that a player might make in place of the best. It may be the same."""

    def answer(self, question: Question[F, T]) -> Choice:
        return next(question.options()).choice

    @abstractmethod
    def explore(self, turn: Any) -> Choice:
        """For an `ExploreTurn`."""

    @abstractmethod
    def reason_to_leave(self, turn: Any) -> Reason:
        """Why the party of an `ExploreTurn` would go home. It has no words if it would not."""

    @abstractmethod
    def reason_to_flee(self, table: T, hero: F) -> str:
        """For the log, when a hero calls a retreat from a fight."""

    def marching_order(self, hero: F) -> tuple[int, ...]:
        """A key to sort the party by, unless somebody has chosen its order. The least leads."""
        return ()

    def will_fight(self, table: T, monster: F) -> bool:
        """Whether the party would go looking for a fight with this monster."""
        return True

    def invulnerable(self, table: T, monster: F, items: Set[str]) -> str:
        """For the checker: why this party could never hurt a monster, even with these items."""
        return ""

    def widest_gap(self, table: T, items: Set[str], terrain: Terrain) -> int:
        """For the checker: how many squares of this the party could cross, with these items."""
        return 0

    @abstractmethod
    def way_past_lock(self, table: T, lock: int) -> Choice | None:
        """For a lock whose key the party lacks."""

    @abstractmethod
    def way_past_trap(self, table: T, trap: int) -> Choice | None:
        """For a trap that the party knows of."""

    def last_resorts(self, turn: Any) -> Iterable[Choice]:
        """The game's own actions that are worth trying when the party can get no further."""
        return ()

    @abstractmethod
    def way_to_search(self, table: T, area: int) -> Choice | None:
        """For secret doors."""
