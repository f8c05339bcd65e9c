"""Actions that are made of plain functions. Most are. Any other subclasses `Action`.

Each function is given the table, the figure that acts, and the target if there is one. Between
fights that figure is the leader. To change one function of an action, use `dataclasses.replace`.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from designer.engine.board.features import Feature, Trap
from designer.engine.board.grid import Tile
from designer.engine.core.action import Action, Turn, thing_option
from designer.engine.core.choices import Choice, MayAsk, Odds, Option
from designer.engine.core.figure import F, Figure
from designer.engine.core.state import T, Table

_Thing = TypeVar("_Thing", bound=Feature)


@dataclass
class PlainAction(Action[Turn[F, T]]):
    """An action with no target."""

    verb: str
    label: str
    possible: Callable[[T, F], object]
    effect: Callable[[T, F], MayAsk]
    _: KW_ONLY
    odds: Callable[[T, F], Odds | None] | None = None
    ends_turn: bool = True

    def targets(self, turn: Turn[F, T]) -> tuple[int, ...]:
        return (0,) if self.possible(turn.table, turn.figure) else ()

    def option(self, turn: Turn[F, T], choice: Choice) -> Option:
        odds = self.odds(turn.table, turn.figure) if self.odds else None
        return Option(choice, self.label, odds=odds)

    def do(self, turn: Turn[F, T], choice: Choice) -> MayAsk:
        return self.effect(turn.table, turn.figure)


@dataclass
class FigureAction(Action[Turn[F, T]]):
    """An action on a figure, chosen by clicking it. One that is off the board gets a button."""

    verb: str
    label: str | Callable[[T, F, F], str]
    """Text has the target's name in the place of `{}`."""
    find: Callable[[T, F], Iterable[F]]
    effect: Callable[[T, F, F], MayAsk]
    _: KW_ONLY
    odds: Callable[[T, F, F], Odds | None] | None = None
    refusal: str = ""
    """With the acting figure's name in the place of `{}`."""
    on_self: str = ""
    """The label of a button, if doing it to oneself is not a click on the map."""
    stand_at: Callable[[T, F], Collection[Tile]] | None = None
    """Where the party must first march to, between fights, such as `spots_beside`."""
    ends_turn: bool = True

    def targets(self, turn: Turn[F, T]) -> list[int]:
        return [one.id for one in self.find(turn.table, turn.figure)]

    def why_not(self, turn: Turn[F, T], choice: Choice) -> str:
        return self.refusal.format(turn.figure.name)

    def option(self, turn: Turn[F, T], choice: Choice) -> Option:
        *_, target = given = turn.table, turn.figure, turn.table.figures[choice.target]
        odds = self.odds(*given) if self.odds else None
        if self.on_self and target is turn.figure:
            return Option(choice, self.on_self, odds=odds)
        label = self.label(*given) if callable(self.label) else self.label.format(target.name)
        return Option(choice, label, "figure" if target.tiles else "none", target.tiles, odds)

    def spots(self, turn: Turn[F, T], choice: Choice) -> Collection[Tile]:
        target = turn.table.figures[choice.target]
        return self.stand_at(turn.table, target) if self.stand_at else turn.figure.tiles

    def do(self, turn: Turn[F, T], choice: Choice) -> MayAsk:
        return self.effect(turn.table, turn.figure, turn.table.figures[choice.target])


def spots_beside(table: Table, figure: Figure) -> frozenset[Tile]:
    return table.board.ring(figure.tiles, table.door_states)


def spots_by(table: Table, thing: Feature) -> Collection[Tile]:
    """Where one stands to work on a door, a chest or a trap."""
    if door := table.board.doors.get(thing.id):
        return set(thing.tiles) - door.wrong_side if door.wrong_side else thing.tiles
    ring = table.board.ring(thing.tiles, table.door_states) & table.known.seen
    return ring if isinstance(thing, Trap) and not thing.on else ring.union(thing.tiles)


@dataclass
class ThingAction(Action[Turn[F, T]], Generic[_Thing, F, T]):
    """An action on a door, a chest, a trap or the like, chosen by clicking it."""

    verb: str
    label: str | Callable[[T, F, _Thing], str]
    """Text has the thing's name in the place of `{}`."""
    find: Callable[[T, F], Iterable[_Thing]]
    effect: Callable[[T, F, _Thing], MayAsk]
    _: KW_ONLY
    odds: Callable[[T, F, _Thing], Odds | None] | None = None
    stand_at: Callable[[T, _Thing], Collection[Tile]] = spots_by
    ends_turn: bool = True

    def targets(self, turn: Turn[F, T]) -> list[int]:
        return [thing.id for thing in self.find(turn.table, turn.figure)]

    def option(self, turn: Turn[F, T], choice: Choice) -> Option:
        *_, thing = given = turn.table, turn.figure, self._thing(turn, choice)
        label = self.label(*given) if callable(self.label) else self.label.format(thing.name)
        odds = self.odds(*given) if self.odds else None
        return thing_option(turn.table, choice, thing, label, odds)

    def spots(self, turn: Turn[F, T], choice: Choice) -> Collection[Tile]:
        return self.stand_at(turn.table, self._thing(turn, choice))

    def do(self, turn: Turn[F, T], choice: Choice) -> MayAsk:
        return self.effect(turn.table, turn.figure, self._thing(turn, choice))

    def _thing(self, turn: Turn[F, T], choice: Choice) -> _Thing:
        return next(one for one in self.find(turn.table, turn.figure) if one.id == choice.target)
