"""A game with its past, so that it can be wound back, saved, and played with real dice."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from designer.engine.core.choices import Choice
from designer.engine.core.figure import F
from designer.engine.core.log import LogEntry
from designer.engine.core.players import Players
from designer.engine.core.state import Table
from designer.engine.delve import Delve, lay_table
from designer.engine.game import Game
from designer.engine.rulings import next_die
from designer.engine.witness import take_note
from designer.model.errors import Refusal
from designer.rulebook.dice import DieWanted

_SPACING = 40
"""The fewest choices between one copy of the table and the next."""


class Checkpoint(NamedTuple):
    made: int
    """How many choices led to it."""
    table: Table[Any]


class TableTime(NamedTuple):
    """The seconds for which people have played a game, without their long pauses."""

    whole: float = 0
    by_hand: float = 0
    """Those in which they made the heroes' choices themselves."""
    expected: float = 0
    """What Balance would allow for the same choices."""


class WitnessedGame(Game[F]):
    """A game that notes what the party perceives. The simulator has no audience, and need not."""

    def __init__(self, table: Table[F], each_round: Callable[[Table[F]], None]) -> None:
        def between_rounds(now: Table[F]) -> None:
            take_note(now)
            each_round(now)

        super().__init__(table, between_rounds)
        take_note(table)

    def choose(self, choice: Choice) -> Sequence[LogEntry]:
        events = super().choose(choice)
        take_note(self.table)
        return events


class Record(Generic[F]):
    def __init__(
        self,
        delve: Delve[F],
        seed: int,
        table: Table[F] | None = None,
        players: Players | None = None,
    ) -> None:
        """From the entrance, or else from a table that is between rounds."""
        self.delve, self.seed, self.whole = delve, seed, table is None
        self.choices: list[Choice] = []
        self.wanted: DieWanted | None = None
        """The die that play is waiting for. Until then the game is for looking at only."""
        self.for_players = False
        """Whether it is shown in the players' view. A saved game opens in that view again."""
        self.time = TableTime()
        """Whoever shows the game keeps it. A rewind leaves it be."""
        self.rolling: list[Choice] = []
        """The choice that wanted it, after the faces given for it so far."""
        self._log_lengths: list[int] = []
        """How long the log was before each choice."""
        table = table or lay_table(delve, seed, players=players)
        table.attended = True
        self._checkpoints: list[Checkpoint] = [Checkpoint(0, table)]
        self._go_back(0)
        self.earliest = len(self.game.table.log)

    def choose(self, choice: Choice) -> Sequence[LogEntry]:
        if self.wanted:
            raise Refusal("Play is waiting for a die.")
        return self._play([choice])

    def step(self) -> Sequence[LogEntry]:
        """Let the tactics answer."""
        if self.game.decision is None:
            raise Refusal("The game is over.")
        return self.choose(self.game.decision.advice())

    def give(self, *faces: int | None, by_total: bool = False) -> Sequence[LogEntry]:
        """The faces of the dice that are wanted, or of the first few. `None` has the app roll."""
        if self.wanted is None:
            raise Refusal("No die is wanted.")
        if len(faces) > self.wanted.count:
            raise Refusal("That is more dice than are wanted.")
        if not all(face is None or 1 <= face <= self.wanted.sides for face in faces):
            raise Refusal(f"That die has faces from 1 to {self.wanted.sides}.")
        *earlier, choice = self.rolling
        shown, sign = len(self.game.table.log), -1 if by_total else 1
        typed = [next_die(sign * (face or 0)) for face in faces]
        self.roll_again(len(self.settled()), [*earlier, *typed, choice])
        return self.game.table.log[shown:]

    def roll_again(self, made: int, rolling: list[Choice]) -> None:
        """Keep only so many choices, and go on to where these ones stop for dice."""
        if made < len(self.choices):
            self._go_back(made)
        try:
            self._play(rolling)
        except Refusal:
            self._go_back(made)
            raise

    def withdraw(self) -> None:
        """Take back the choice that wants a die."""
        if self.wanted:
            self._go_back(len(self.choices) - len(self.rolling))

    def rewind(self, event: int) -> None:
        """To just before the choice that led to this entry of the log."""
        self.rewind_to(max(bisect_right(self._log_lengths, event) - 1, 0))

    def rewind_to(self, made: int) -> None:
        """Keep only so many choices. Dice that were typed in for the next one go with it."""
        made = min(made, len(self.settled()))
        while made and self.choices[made - 1].verb == next_die(0).verb:
            made -= 1
        self._go_back(made)

    def replay_on(self, delve: Delve[F]) -> None:
        """Move a game that is `whole` to a delve that differs from its own only in text."""
        table, rolling = lay_table(delve, self.seed, players=self.game.table.players), self.rolling
        table.attended = True
        self.delve, self._checkpoints = delve, [Checkpoint(0, table)]
        self._go_back(len(self.settled()))
        self._play(rolling)

    def settled(self) -> list[Choice]:
        """The choices that have been played out."""
        return self.choices[: len(self.choices) - len(self.rolling)]

    def last_round(self) -> tuple[Table[F], list[Choice]]:
        """The table as the present round began, and the choices since."""
        choices = self.settled()
        made, table = self._checkpoint_for(len(choices))
        latest = [Checkpoint(made, table)]
        played = made
        game = WitnessedGame(
            table.copy(), lambda now: latest.append(Checkpoint(played, now.copy()))
        )
        for choice in choices[made:]:
            played += 1
            game.choose(choice)
        return latest[-1].table, choices[latest[-1].made :]

    def _play(self, choices: list[Choice]) -> Sequence[LogEntry]:
        log = self.game.table.log
        logged = len(log)
        for choice in choices:
            self.choices.append(choice)
            self._log_lengths.append(len(log))
            try:
                self.game.choose(choice)
            except Refusal:
                del self.choices[-1], self._log_lengths[-1]
                raise
            except DieWanted as wanted:
                self.wanted, self.rolling = wanted, choices
        return log[logged:]

    def _checkpoint_for(self, made: int) -> Checkpoint:
        return [point for point in self._checkpoints if point.made <= made][-1]

    def _go_back(self, made: int) -> None:
        start, table = self._checkpoint_for(made)
        again = self.choices[start:made]
        self._checkpoints = [point for point in self._checkpoints if point.made <= start]
        del self.choices[start:], self._log_lengths[start:]
        self.wanted, self.rolling = None, []
        self.game: Game[F] = WitnessedGame(table.copy(), self._keep)
        self._play(again)

    def _keep(self, table: Table[F]) -> None:
        if len(self.choices) >= self._checkpoints[-1].made + _SPACING:
            self._checkpoints.append(Checkpoint(len(self.choices), table.copy()))
