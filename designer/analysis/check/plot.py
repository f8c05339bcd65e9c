"""An adventure boiled down to what decides whether it can be finished.

The party stands in a *place*, knows *facts*, which are the bits of one integer, and has a *purse*,
which counts the gold, keys and items that something asks for. *Deeds* change all three.
The party is taken to win every fight, and to find as much as the dice allow.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from designer.engine.board.features import Feature
from designer.engine.board.goal import Goal

Purse = tuple[int, ...]
Amounts = tuple[tuple[int, int], ...]
"""Each is an index into the purse, and a number."""


class State(NamedTuple):
    place: int
    facts: int
    purse: Purse


class Need(NamedTuple):
    facts: int = 0
    forbids: int = 0
    has: Amounts = ()
    lacks: tuple[int, ...] = ()
    unsure: bool = False
    """It may fail in play though it is met here, since gold and items come and go."""

    def plus(self, other: "Need") -> "Need":
        return Need(
            self.facts | other.facts,
            self.forbids | other.forbids,
            self.has + other.has,
            self.lacks + other.lacks,
            self.unsure or other.unsure,
        )

    def met(self, facts: int, purse: Purse) -> bool:
        if self.facts & ~facts or self.forbids & facts:
            return False
        if self.has and any(purse[token] < least for token, least in self.has):
            return False
        return not (self.lacks and any(purse[token] for token in self.lacks))


NOTHING = Need()


@dataclass(eq=False, slots=True)
class Outcome:
    passed: bool = True
    need: Need = NOTHING
    sets: int = 0
    clears: int = 0
    gains: Amounts = ()
    """A loss is negative."""
    lands: int | None = None
    """The place to which the party is teleported."""
    then: tuple[int, ...] = ()
    """The events that are set off at once, by id."""
    fleeting: bool = False
    """Those of them whose conditions are not met have missed their moment."""


DeedKind = Literal["event", "take", "defeat", "talk", "join", "unlock", "find", "open", "reach"]


@dataclass(eq=False, slots=True)
class Deed:
    kind: DeedKind
    thing: Feature
    places: frozenset[int] | None
    """From any one of which it is done. `None` if it happens wherever the party is."""
    need: Need
    outcomes: list[Outcome]
    """Passing comes first."""
    spent: int = 0
    """The fact that keeps it from being done again."""
    cue: int = 0
    """For an event that follows something else, the fact that it is due."""
    partner_places: frozenset[int] | None = None
    """Where a second hero must be able to stand."""
    underfoot: bool = False
    """Stepping into its places sets it off."""
    forced: bool = False
    """Once it is set off, the party has no say."""
    in_a_fight: bool = False
    """So the party may have been drawn away from its places."""
    one_try: bool = False
    clue: Need = NOTHING
    risky: bool = False
    """Doing it, or doing it too soon, might lose the party something."""
    costs: tuple[int, ...] = ()
    """What it takes from the purse."""

    def is_ready(self, state: State) -> bool:
        return not self.spent & state.facts and self.need.met(state.facts, state.purse)


@dataclass(eq=False, slots=True)
class Passage:
    start: int
    to: int
    needs: int
    thing: Feature | None
    """The door, stairs or pit that it goes by."""
    triggers: tuple[Deed, ...] = ()


class Aim(NamedTuple):
    goal: Goal
    need: Need


@dataclass(eq=False)
class Plot:
    start: State
    exits: frozenset[int]
    passages: list[list[Passage]]
    """From each place."""
    footing: dict[int, int]
    """For the places whose ground can change, the fact that it will bear the party."""
    deeds: list[Deed]
    aims: list[Aim]
    caps: Purse
    """The most of each thing that could be of use."""
    counted: frozenset[int]
    """What runs out even from its cap, because something asks that the party has none."""
    events: dict[int, Deed] = field(init=False)
    deeds_at: dict[int | None, list[Deed]] = field(init=False)
    victory: Need = field(init=False)
    passing: int = field(init=False)
    """The facts that something can undo."""

    def __post_init__(self) -> None:
        self.events = {deed.thing.id: deed for deed in self.deeds if deed.kind == "event"}
        self.deeds_at, self.victory, self.passing = {}, NOTHING, 0
        for deed in self.deeds:
            for place in (None,) if deed.places is None else sorted(deed.places):
                self.deeds_at.setdefault(place, []).append(deed)
            for outcome in deed.outcomes:
                self.passing |= outcome.clears
        for aim in self.aims:
            if not aim.goal.optional:
                self.victory = self.victory.plus(aim.need)
        for passage in (passage for some in self.passages for passage in some):
            passage.triggers = self.triggers(passage.start, passage.to)

    def triggers(self, start: int, to: int) -> tuple[Deed, ...]:
        """The events that are set off by going from one place to another."""
        there = self.deeds_at.get(to, ())
        return tuple(d for d in there if d.underfoot and start not in (d.places or ()))

    def paid(self, purse: Purse, gains: Amounts) -> Purse:
        """Whatever has reached its cap is plentiful, and stays so."""
        if not gains:
            return purse
        after = list(purse)
        for token, amount in gains:
            if after[token] < self.caps[token] or token in self.counted:
                after[token] = max(min(after[token] + amount, self.caps[token]), 0)
        return tuple(after)

    def is_risky(self, deed: Deed, purse: Purse) -> bool:
        if deed.risky or not deed.costs:
            return deed.risky
        return any(purse[token] < self.caps[token] for token in deed.costs)
