"""What a game must say for the engine to play it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, NamedTuple

from designer.engine.board import GroundRules
from designer.engine.decisions import Choice, Play, done
from designer.engine.features import Hoard, Recruit, Snare
from designer.engine.rulebook import Rulebook, Stat
from designer.engine.table import F, Table
from designer.engine.tiles import Footprint, Tile
from designer.model.base import Frozen
from designer.model.errors import Refusal

if TYPE_CHECKING:
    from designer.engine.deeds import Deed


class Boxes(NamedTuple):
    """One level of a wound track."""

    name: str
    ticked: int
    of: int


@dataclass(frozen=True)
class Card:
    """A figure as it now stands, in words."""

    stats: tuple[Stat, ...] = ()
    gear: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    left: int = 0
    full: int = 0
    """How much harm it can take, in a game that counts it so."""
    track: tuple[Boxes, ...] = ()
    states: tuple[str, ...] = ()
    """In a game of wounds and not points: its boxes, and what each value of `left` is called."""

    @property
    def harm(self) -> str:
        return (
            self.harm_at(self.left)
            if self.states or not self.full
            else f"{self.left} / {self.full}"
        )

    def harm_at(self, left: int) -> str:
        return self.states[min(left, len(self.states) - 1)] if self.states else ""


@dataclass(slots=True)
class NoState:
    pass


class Ruleset(Rulebook, Generic[F]):
    """It holds no state. Anything that changes belongs to the table or its figures."""

    phases: tuple[str, ...]
    figure_type: type[F]
    state_type: type = NoState
    """Both are dataclasses of plain data, which name figures by id. Saved games hold them, so a
    new field needs a default."""
    deeds: Sequence[Deed[F]] = ()
    """What the party can do out of trouble, besides what it can in every game. One with the verb
    of a common deed takes its place."""
    paces_per_turn: int = 6
    """How far the party marches in a turn, out of trouble."""
    turn_seconds: int = 60
    round_seconds: int = 60
    """The length of a turn out of trouble, and of one in it."""
    turns_per_round: int = 1
    """0 where a fight is part of the turn that started it. Its `round` must then see it out."""
    most_sides: int = 8
    """Of any die that it rolls in the open."""
    watchful: bool = False
    """Whether it has any use for `notices`."""
    rummages: bool = True
    """Whether a quick look round finds hidden things. If not, it takes `way_to_search`."""

    @abstractmethod
    def figure(self, table: Table[F], recruit: Recruit, side: int) -> F: ...

    @abstractmethod
    def card(self, table: Table[F], figure: F) -> Card: ...

    @abstractmethod
    def round(self, table: Table[F]) -> Play[None]:
        """One round of trouble."""

    @abstractmethod
    def spring(self, table: Table[F], trap: Snare, hero: F) -> Play[None]:
        """What a trap does to the hero who sets it off."""

    def ground_rules(self, house_rules: frozenset[str]) -> GroundRules:
        """A game with no rules for light is played with all of it lit."""
        return GroundRules(all_lit=True)

    def kinds_of(self, hero: Recruit) -> Sequence[str]:
        """The library ids by which a hero counts towards the number of monsters."""
        return (hero.entry.id,)

    def set_out(self, table: Table[F]) -> None:
        """The party is mustered, but not yet on the board."""

    def time_passes(self, table: Table[F], turns: int) -> None:
        """Between rounds."""

    def dawn(self, table: Table[F]) -> None:
        """Between rounds, once for each new day."""

    def interlude(self, table: Table[F]) -> Play[None] | None:
        """Business of its own that must come before the next round, if there is any."""
        return None

    def aftermath(self, table: Table[F]) -> Play[None]:
        """Trouble has just ended."""
        return done()

    def notices(self, table: Table[F], hero: F, tile: Tile) -> None:
        """A hero looks about from a tile, perhaps in passing. Anything told of stops the march."""

    def check(self, table: Table[F], hero: F, stats: Frozen) -> Play[bool]:
        """Roll a trigger's check, and tell of it."""
        yield from ()
        return True

    def free_blow(self, table: Table[F], monster: F, hero: F) -> Play[None]:
        """One attack that a trigger grants, wherever the two stand."""
        return done()

    def reward(self, table: Table[F], hero: F) -> None:
        """A trigger credits a hero with a deed."""

    def health(self, table: Table[F], figure: F) -> int:
        """`Card.left`. The simulator asks every round, so it is worth overriding."""
        return self.card(table, figure).left

    def set_health(self, table: Table[F], figure: F, left: int) -> None:
        """The Overfiend's overrule of `Card.left`, for a figure on the board."""
        raise Refusal(f"{self.name} keeps no count of harm.")

    def belongings(self, table: Table[F], figure: F) -> tuple[str, ...]:
        """The library ids of all that a figure now has."""
        return ()

    def sees_traps(self, hero: F) -> bool:
        return False

    def still_pressed(self, table: Table[F]) -> bool:
        """Whether trouble goes on though no monster is after the party."""
        return False

    def form_up(self, table: Table[F]) -> None:
        """Put `table.heroes` in marching order."""

    def drop_treasure(self, table: Table[F], figure: F, tiles: Footprint) -> None:
        """Leave on these tiles what a removed figure would have left by falling there."""
        if (hoard := table.recruit(figure.id).hoard) and hoard.id not in table.looted:
            table.hoards[hoard.id] = replace(hoard, tiles=tiles, is_body=True)

    def contents(self, table: Table[F], hoard: Hoard) -> tuple[int, tuple[str, ...]]:
        """The gold and the items in a hoard, rolling whatever is not fixed."""
        return hoard.gold or 0, hoard.items or ()

    def take(
        self, table: Table[F], finder: F, hoard: Hoard, gold: int, items: tuple[str, ...]
    ) -> tuple[int, tuple[str, ...]]:
        """Give the party what it has found. Gives back what it cannot carry."""
        table.gold += gold
        for item in items:
            self.stow(table, finder, item)
        return 0, ()

    def stow(self, table: Table[F], finder: F, item: str) -> None:
        """Give the party an item that it has found."""

    def invulnerable(self, table: Table[F], monster: F, items: Set[str]) -> str:
        """For the checker: why this party could never hurt a monster, even with these items."""
        return ""

    # What the shared tactics of exploring need to ask of a game.

    def battered(self, table: Table[F]) -> bool:
        """Whether a party of this temper has had enough."""
        return False

    def complaint(self, table: Table[F]) -> str:
        """Why a battered party has had enough, for the log."""
        return "It has suffered too much to go on"

    def short_of_light(self, table: Table[F]) -> bool:
        """Whether the party must go home for want of light."""
        return False

    def dares(self, table: Table[F], monster: F) -> bool:
        """Whether the party would go looking for a fight with this monster."""
        return True

    def lingers(self, table: Table[F]) -> bool:
        """Whether the party finishes with a level before it takes any stairs."""
        return False

    def recovery(self, table: Table[F]) -> Choice | None:
        """A deed that would mend the party before it goes on."""
        return None

    def errands(self, table: Table[F]) -> Iterable[Choice]:
        """Deeds of its own that are worth trying when the party can otherwise get no further."""
        return ()

    def way_past_lock(self, table: Table[F], lock: int) -> Choice | None:
        return None

    def way_past_trap(self, table: Table[F], trap: int) -> Choice | None:
        return None

    def way_to_search(self, table: Table[F], area: int) -> Choice | None:
        return None
