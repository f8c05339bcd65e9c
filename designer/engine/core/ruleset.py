"""What a game must supply for the engine to play it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from designer.engine.board.board import GroundRules
from designer.engine.board.features import Spawn
from designer.engine.core.action import Action
from designer.engine.core.choices import MayAsk, Play
from designer.engine.core.conditions import Condition
from designer.engine.core.figure import Card, F
from designer.engine.core.parts import Obstacles, Tactics, Timing, Treasure
from designer.engine.core.state import T
from designer.rulebook.rulebook import Rulebook


@dataclass(slots=True)
class NoState:
    pass


class Ruleset(ABC, Generic[F, T]):
    """One game. It holds no state: anything that changes belongs to the table or its figures."""

    book: Rulebook
    obstacles: Obstacles[F, T]
    treasure: Treasure[F, T] = Treasure()
    timing: Timing[F, T] = Timing()
    tactics: Tactics[F, T]
    actions: Sequence[Action[Any]] = ()
    """What the party can do between fights, besides what it can in every game. One with the verb
    of a common action takes its place."""
    conditions: Sequence[Condition[F, T]] = ()
    """Those that the Overfiend can set and clear. Any game's monsters can be put to sleep."""
    figure_type: type[F]
    state_type: type = NoState
    """Both are dataclasses of plain `saved` fields, which name figures by id."""
    health_on_coming_round: int = 1
    """What `set_health` is given for a hero who was knocked out."""

    @abstractmethod
    def figure(self, table: T, spawn: Spawn, side: int, /) -> F:
        """Make a figure as it comes into play."""

    @abstractmethod
    def card(self, table: T, figure: F, /) -> Card:
        """What Play shows of a figure."""

    @abstractmethod
    def round(self, table: T, /) -> Play[None]:
        """One round of a fight."""

    @abstractmethod
    def set_health(self, table: T, figure: F, left: int, /) -> None:
        """The Overfiend's ruling of `Card.left`. It is offered if the book has a `harm_name`."""

    def ground_rules(self, house_rules: frozenset[str]) -> GroundRules:
        """A game with no rules for light is played with all of it lit."""
        return GroundRules(all_lit=True)

    def health(self, table: T, figure: F, /) -> int:
        """`Card.left`. The simulator asks every round, so it is worth overriding."""
        return self.card(table, figure).left

    def free_attack(self, table: T, monster: F, hero: F, /) -> MayAsk:
        """One attack that an event grants, wherever the two stand."""
        return None

    def reward(self, table: T, hero: F, /) -> None:
        """An event's reward, such as a point of experience."""
