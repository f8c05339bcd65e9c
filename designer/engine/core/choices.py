"""The decisions that a game asks for, and their answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from designer.engine.board.grid import Footprint, Tile
from designer.engine.core.figure import F
from designer.engine.core.state import T_co
from designer.engine.core.words import Phrase


class Choice(NamedTuple):
    """An answer. It survives JSON as a list: `Choice(*json.loads(text))`."""

    verb: str
    target: int = 0
    """A tile, or the id of a figure or feature."""
    amount: int = 0


AGAIN = Choice("again")
"""Sent in place of an answer after a ruling. Whoever asked must look afresh, and ask again."""

Target = Literal["none", "square", "edge", "figure", "thing", "amount"]


class Odds(NamedTuple):
    chance: float
    of: str
    """As in 42% "to hit"."""
    details: tuple[str, ...] = ()


class Option(NamedTuple):
    """A legal choice, as it is offered to a person."""

    choice: Choice
    label: str
    target: Target = "none"
    tiles: Footprint = ()
    """Where to point at it. An edge lies between its two tiles."""
    odds: Odds | None = None


class Decision(ABC, Generic[F, T_co]):
    """Who must choose, and among what. A game uses `Turn` and `Question`."""

    __slots__ = ("figure", "table")

    between_actions: ClassVar[bool] = False
    """Whether the Overfiend may make a ruling now. If so, the answer may be `AGAIN`."""

    def __init__(self, table: T_co, figure: F) -> None:
        self.table, self.figure = table, figure

    @abstractmethod
    def prompt(self) -> Phrase: ...

    @abstractmethod
    def options(self) -> Iterator[Option]:
        """One choice may be offered under more than one label."""

    def card_options(self) -> Iterator[Option]:
        """The further choices that arrange the party, each with a figure as its target."""
        return iter(())

    @abstractmethod
    def advice(self) -> Choice:
        """What the tactics would do. Asking changes nothing."""

    def allows(self, choice: Choice) -> bool:
        return any(option.choice == choice for option in self.options())

    def why_not(self, choice: Choice) -> str:
        return f"{self.figure.name} cannot do that now."

    def pointing_at(self, tile: Tile) -> str:
        """Why there is no option on this tile, for somebody who clicked it."""
        return "There is nothing to do there now."

    def path(self, choice: Choice) -> Sequence[Tile]:
        """The steps that a legal choice would take."""
        return ()


class Question(Decision[F, T_co]):
    """A question in the middle of an action, such as whether to parry.

    Its prompt and options are functions, which are called only if somebody looks.
    """

    __slots__ = (
        "_legal",
        "_options",
        "_path",
        "_pointing",
        "_prompt",
        "_refusal",
        "for_initiative",
        "topic",
    )

    def __init__(
        self,
        table: T_co,
        figure: F,
        prompt: Callable[[], Phrase],
        options: Callable[[], Iterable[Option]],
        topic: object = None,
        *,
        legal: Container[Choice] | None = None,
        refusal: Callable[[Choice], str] | None = None,
        pointing: Callable[[Tile], str] | None = None,
        path: Callable[[Choice], Sequence[Tile]] | None = None,
        for_initiative: bool = False,
    ) -> None:
        """`topic` tells `Tactics.answer` what is asked. `legal` saves working out the options.

        `pointing` and `path` are for a question that is answered by clicking a square. One that
        is `for_initiative` is about who goes first, and so would give away a secret fight.
        """
        self._pointing, self._path, self.for_initiative = pointing, path, for_initiative
        self.table, self.figure, self.topic = table, figure, topic
        self._prompt, self._options, self._legal, self._refusal = prompt, options, legal, refusal

    def prompt(self) -> Phrase:
        return self._prompt()

    def options(self) -> Iterator[Option]:
        return iter(self._options())

    def advice(self) -> Choice:
        return self.table.delve.rules.tactics.answer(self)

    def allows(self, choice: Choice) -> bool:
        return super().allows(choice) if self._legal is None else choice in self._legal

    def why_not(self, choice: Choice) -> str:
        return self._refusal(choice) if self._refusal else super().why_not(choice)

    def pointing_at(self, tile: Tile) -> str:
        return self._pointing(tile) if self._pointing else super().pointing_at(tile)

    def path(self, choice: Choice) -> Sequence[Tile]:
        return self._path(choice) if self._path else ()


_Result = TypeVar("_Result")
Play = Generator[Decision[Any, Any], Choice, _Result]
"""Rules that may stop for a decision: `choice = yield decision`."""
MayAsk = Play[None] | None
"""What a game's method gives if it may be either a `Play` or a plain function."""


def ask(decision: Decision[Any, Any]) -> Play[Choice]:
    """Yield a decision, unless it has only one option. A plain `yield` always asks."""
    first, *others = islice(decision.options(), 2)
    return (yield decision) if others else first.choice


def played(result: Play[bool] | bool) -> Play[bool]:
    """The result of a game's method that may be either a `Play` or a plain function."""
    return result if isinstance(result, bool) else (yield from result)
