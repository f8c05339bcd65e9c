"""Something that a figure can do, and the turn in which it chooses what."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic

from typing_extensions import TypeVar

from designer.engine.board.features import Feature
from designer.engine.board.grid import Footprint, Tile
from designer.engine.core.choices import Choice, Decision, MayAsk, Odds, Option, Play, Target
from designer.engine.core.figure import F, Figure
from designer.engine.core.players import scrambled
from designer.engine.core.state import T_co, Table

_Turn = TypeVar("_Turn", bound="Turn[Any, Any]", contravariant=True)


class Action(ABC, Generic[_Turn]):
    """One verb: its targets, its label, its refusal and its effect. It holds no state."""

    verb: str
    ends_turn = True
    """Whether a figure's turn in a fight is over once it has done this."""
    on_card = False
    """Whether it is a `CardAction`."""

    def targets(self, turn: _Turn) -> Collection[int]:
        """The ids or tiles that it can be done to now. 0 stands for no target."""
        return (0,)

    def choices(self, turn: _Turn) -> Iterable[Choice]:
        """Override this in place of `targets` if a choice has an amount too."""
        return [Choice(self.verb, target) for target in self.targets(turn)]

    def allows(self, turn: _Turn, choice: Choice) -> bool:
        if type(self).choices is Action.choices:  # The usual case, and far quicker.
            return not choice.amount and choice.target in self.targets(turn)
        return choice in self.choices(turn)

    def why_not(self, turn: _Turn, choice: Choice) -> str:
        """For a choice that is not allowed. Empty leaves it to the turn."""
        return ""

    @abstractmethod
    def option(self, turn: _Turn, choice: Choice) -> Option:
        """Its label and odds."""

    def options(self, turn: _Turn) -> Iterable[Option]:
        """Override this to offer one choice under several labels."""
        return (self.option(turn, choice) for choice in self.choices(turn))

    def spots(self, turn: _Turn, choice: Choice) -> Collection[Tile]:
        """The tiles from which it can be done. Between fights the party first marches to one."""
        here: Footprint = turn.figure.tiles
        return here

    def path(self, turn: _Turn, choice: Choice) -> Sequence[Tile]:
        """The steps that it would take in a fight, to show on the map."""
        return ()

    @abstractmethod
    def do(self, turn: _Turn, choice: Choice) -> MayAsk: ...


class CardAction(Action[_Turn]):
    """An action that arranges the party. It is offered on the card of the figure that it targets.

    The tactics never choose one.
    """

    on_card = True

    def options(self, turn: _Turn) -> Iterable[Option]:
        return ()


def by_verb(*actions: Action[_Turn]) -> dict[str, Action[_Turn]]:
    """In the order that they are offered. Of two with one verb, the first is used."""
    table: dict[str, Action[_Turn]] = {}
    for action in actions:
        table.setdefault(action.verb, action)
    return table


class Turn(Decision[F, T_co]):
    """A figure chooses one of some actions. The Overfiend may make a ruling meanwhile."""

    __slots__ = ()
    between_actions = True
    actions: Mapping[str, Action[Any]]

    def options(self) -> Iterator[Option]:
        for action in self.actions.values():
            yield from action.options(self)

    def card_options(self) -> Iterator[Option]:
        for action in self.actions.values():
            if action.on_card:
                yield from (action.option(self, choice) for choice in action.choices(self))

    def advice(self) -> Choice:
        table = self.table
        best = table.delve.rules.tactics.fight(self)
        if table.players.slips and not self.figure.is_monster:
            luck = scrambled(table.tie_break, table.clock.turn, self.figure.id, best.target)
            if luck % 100 < table.players.slips:
                return table.delve.rules.tactics.second_best(self, best)
        return best

    def allows(self, choice: Choice) -> bool:
        action = self.actions.get(choice.verb)
        return action is not None and action.allows(self, choice)

    def why_not(self, choice: Choice) -> str:
        action = self.actions.get(choice.verb)
        return (action and action.why_not(self, choice)) or super().why_not(choice)

    def path(self, choice: Choice) -> Sequence[Tile]:
        return self.actions[choice.verb].path(self, choice)

    def do(self, choice: Choice) -> Play[None]:
        """Carry out a choice that it allows."""
        yield from self.actions[choice.verb].do(self, choice) or ()


def thing_option(
    table: Table, choice: Choice, thing: Feature, label: str, odds: Odds | None = None
) -> Option:
    """An option that is chosen by clicking a door, a chest or the like."""
    kind: Target = "edge" if thing.id in table.board.doors else "thing"
    return Option(choice, label, kind, thing.tiles, odds)


def figure_option(choice: Choice, figure: Figure, label: str, odds: Odds | None = None) -> Option:
    """An option that is chosen by clicking a figure."""
    return Option(choice, label, "figure", figure.tiles, odds)
