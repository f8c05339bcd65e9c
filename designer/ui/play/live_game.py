"""The game being played in the window: who answers its decisions, and how fast."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from designer.engine import rulings
from designer.engine.core.choices import Choice, Decision
from designer.engine.core.figure import HEROES, MONSTERS, Figure
from designer.engine.core.log import Began
from designer.engine.game import Game
from designer.engine.record import Record
from designer.model.errors import Refusal
from designer.rulebook.dice import DieWanted, RealDice
from designer.ui.play.secrecy import is_behind_the_screen, march_on, must_be_secret, play_in_secret
from designer.ui.play.typed_dice import TypedDice

SPEEDS = {"Slow": 1100, "Normal": 480, "Fast": 170, "Instant": 0}
"""Milliseconds between the moves that the user is meant to watch."""

_SLICE = 0.02
"""The longest that play may keep the window waiting, in seconds."""


class LiveGame(QObject):
    """The user answers for the figures run by hand, and for any figure while play is halted."""

    changed = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.record: Record[Any] | None = None
        self.pause = SPEEDS["Normal"]
        self.hands = {HEROES: True, MONSTERS: False}
        """Whether each side is run by hand."""
        self.halted = False
        self.meddled = False
        """Whether the user has made any choice of this game."""
        self.has_audience = False
        """Whether the players' screen is open."""
        self.real_dice = RealDice.NONE
        """Who rolls. A rewind leaves it as it is."""
        self.typed = TypedDice()
        """What has been typed so far for the roll that is `wanted`."""
        self._given: list[tuple[int, list[Choice], tuple[int, ...]]] = []
        """Since the user's last choice: where each roll was asked for, and the faces to keep."""
        self.left_to_tactics = 0
        """How many of the heroes' choices the tactics have made, in all games."""
        self._exceptions: dict[int, bool] = {}
        self._marks: list[int] = []
        """How many choices had been made each time that the user did something."""
        self._undone: list[Choice] = []
        """Every choice of the game as it was before the latest rewinds, until another is made."""
        self._until: Callable[[], bool] | None = None
        self._hurried = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_on)

    @property
    def game(self) -> Game[Any] | None:
        """A rewind replaces it."""
        return self.record.game if self.record else None

    @property
    def wanted(self) -> DieWanted | None:
        return self.record.wanted if self.record else None

    @property
    def actor(self) -> Figure | None:
        """Whoever must roll, or else choose."""
        game = self.game
        if not (game and game.decision):
            return None
        roller = game.table.figures.get(self.wanted.figure) if self.wanted else None
        actor: Figure = roller or game.decision.figure
        return actor

    @property
    def asking(self) -> Decision[Any] | None:
        """The decision, if it is the user's to make."""
        decision = self._pending
        if decision and not self._until and (self.halted or self.by_hand(decision.figure)):
            return decision
        return None

    @property
    def running(self) -> bool:
        """Whether the tactics are playing."""
        return bool(self._pending and not self.asking)

    @property
    def pace(self) -> int:
        return 0 if self._until and self._hurried else self.pause

    @property
    def may_take_back(self) -> bool:
        return bool(self.wanted or self.made)

    @property
    def may_undo_rewind(self) -> bool:
        return len(self._undone) > self.made

    @property
    def made(self) -> int:
        """How many choices have been played out."""
        return len(self.record.settled()) if self.record else 0

    @property
    def may_take_back_die(self) -> bool:
        return bool(self.typed.begun or self._given)

    def by_hand(self, figure: Figure) -> bool:
        return self._exceptions.get(figure.id, self.hands[figure.side])

    def run_side(self, side: int, by_hand: bool) -> None:
        self.hands[side] = by_hand
        figures = self.game.table.figures.values() if self.game else ()
        for figure in figures:
            if figure.side == side:
                self._exceptions.pop(figure.id, None)
        self._hand_over(by_hand)

    def run_figure(self, figure: Figure, by_hand: bool) -> None:
        self._exceptions[figure.id] = by_hand
        self._hand_over(by_hand)

    def seat(
        self, record: Record[Any] | None, halted: bool = False, usual: RealDice = RealDice.NONE
    ) -> None:
        """`usual` is who rolls, unless the game has real dice already."""
        self.record, self._until, self.halted = record, None, halted
        self.meddled = bool(record and record.time.whole)
        self._exceptions, self._marks, self._undone = {}, [], []
        self.typed, self._given = self.typed.cleared(), []
        real = record.game.table.dice.real if record else RealDice.NONE
        self.real_dice = RealDice.ALL if real == RealDice.EVERY_DIE else real or usual
        self.resume()

    def show_to_players(self, for_players: bool) -> bool:
        """Whether play had to move on, past something that they must not be asked."""
        if not (record := self.record):
            return False
        record.for_players, before = for_players, len(record.choices)
        if for_players:
            play_in_secret(record, self._is_users)
        if moved := len(record.choices) != before:
            self.typed = self.typed.cleared()
            self._played()
            self.resume()
        return moved

    def choose(self, choice: Choice) -> None:
        if self.asking and self._make(choice):
            self.halted, self.meddled = False, True
            self.resume()

    def rule(self, *choices: Choice) -> None:
        self._until, self.meddled = None, True
        if all(map(self._make, choices)):
            self.resume()

    def use_real_dice(self, which: RealDice) -> None:
        self.real_dice, self.meddled, self._given = which, True, []
        if self.record:
            self._played()
        self.resume()

    def enter(self, typed: TypedDice) -> None:
        """What is now typed for the roll that is wanted. Play goes on if it is the whole roll."""
        if not (self.record and (wanted := self.wanted)):
            return
        self.typed = typed
        if len(typed.faces) == wanted.count:
            by_total = typed.takes_total(wanted)
            self._give(typed.faces, () if by_total else typed.faces[:-1], by_total)
        self.resume()

    def roll_for_me(self) -> None:
        """The app rolls whichever of the wanted dice have not been typed."""
        if wanted := self.wanted:
            faces = self.typed.faces
            self._give((*faces, *[None] * (wanted.count - len(faces))), faces)
            self.resume()

    def take_back_die(self) -> None:
        """The last thing typed, even if its roll has been played out."""
        if self.typed.begun:
            self.typed = self.typed.shortened()
        elif self.record and self._given:
            made, rolling, faces = self._given.pop()
            self.record.roll_again(made, rolling)
            self._marks = [mark for mark in self._marks if mark <= made]
            self.typed = self.typed.cleared()
            self.typed = TypedDice(faces) if faces else self.typed
        self.resume()

    def step(self) -> None:
        if decision := self._pending:
            self._until, self.halted = None, True
            if self._make(decision.advice()):
                self.resume()

    def play_phase(self) -> None:
        self._play_while(lambda game: (game.table.clock.turn, game.table.clock.phase))

    def play_turn(self) -> None:
        self._play_while(lambda game: game.table.clock.turn)

    def play_fight(self) -> None:
        """To the end of this fight, or else of the next."""
        begun = bool(self.game and self.game.table.in_fight)

        def over() -> bool:
            nonlocal begun
            fighting = bool(self.game and self.game.table.in_fight)
            begun |= fighting
            return begun and not fighting

        self._run(over)

    def watch(self) -> None:
        self._run(lambda: False)

    def play_out(self) -> None:
        self._run(lambda: False, hurried=True)

    def play_on(self) -> None:
        self.halted = False
        self._play_on()

    def stop(self) -> None:
        self._until, self.halted = None, True
        self.resume()

    def take_back(self) -> None:
        """To before the last thing that the user did, or else by one choice."""
        if not (self.record and self.may_take_back):
            return
        self._undone = self._undone or self.record.settled()
        if self.wanted:
            self.record.withdraw()
        else:
            made = self.made
            self.record.rewind_to(max((m for m in self._marks if m < made), default=made - 1))
        self._rewound()

    def rewind(self, event_index: int) -> None:
        if self.record:
            self._undone = self._undone or self.record.settled()
            self.record.rewind(event_index)
            self._rewound()

    def undo_rewind(self) -> None:
        if self.record:
            self._marks.append(self.made)
            for choice in self._undone[self.made :]:
                self.record.choose(choice)
            self._played()
            self.stop()

    def suspend(self) -> None:
        """Nothing more happens until it is resumed."""
        self._until = None
        self._timer.stop()

    def resume(self) -> None:
        if self.running:
            self._timer.start(self.pace)
        else:
            self._timer.stop()
        self.changed.emit()

    @property
    def _pending(self) -> Decision[Any] | None:
        return self.game.decision if self.game and not self.wanted else None

    def _is_users(self, figure: Figure) -> bool:
        return self.by_hand(figure) and not self._until

    def _hand_over(self, by_hand: bool) -> None:
        self._until = None if by_hand else self._until
        self.halted &= by_hand
        self.resume()

    def _make(self, choice: Choice) -> bool:
        if self.record is None:
            return False
        self._set_dice()
        made, table = self.made, self.record.game.table
        logged, delayed, fighting = len(table.log), bool(table.story.timers), table.in_fight
        try:
            self.record.choose(choice)
        except Refusal as refusal:
            self.resume()
            self.refused.emit(str(refusal))
            return False
        if self.record.for_players and table.in_fight and not fighting:
            play_in_secret(self.record, self._is_users)
            delayed = True
        if delayed:
            march_on(self.record, choice, logged, self._is_users)
        self._marks.append(made)
        self._given = []
        self._played()
        return True

    def _give(
        self, faces: tuple[int | None, ...], kept: tuple[int, ...], by_total: bool = False
    ) -> None:
        assert self.record
        self._given.append((self.made, self.record.rolling, kept))
        self.typed = self.typed.cleared()
        self.record.give(*faces, by_total=by_total)
        self._played()

    def _set_dice(self) -> None:
        """Tell the game who rolls. It cannot be told in mid-action, so the app rolls until then."""
        record = self.record
        while record and record.game.table.dice.real != self.real_dice:
            if wanted := record.wanted:
                if self.real_dice.covers(record.game.table.figures.get(wanted.figure)):
                    return
                faces, self.typed = self.typed.faces, self.typed.cleared()
                record.give(*faces, *[None] * (wanted.count - len(faces)))
            elif record.game.decision:
                record.choose(rulings.real_dice(self.real_dice))
            else:
                return

    def _play_unseen(self) -> None:
        """While the players watch, unseen monsters take no time. Their own view cannot ask."""
        if (record := self.record) and record.for_players:
            play_in_secret(record, self._is_users)
        while record and self.has_audience and is_behind_the_screen(record):
            assert record.game.decision
            if self._is_users(record.game.decision.figure):
                return
            record.step()

    def _played(self) -> None:
        self._set_dice()
        self._play_unseen()
        assert self.game
        self._undone = []
        if self._until and not self.wanted and (self.game.outcome or self._until()):
            self._until, self.halted = None, True

    def _rewound(self) -> None:
        record = self.record
        while record and record.for_players and self.made and must_be_secret(record):
            record.rewind_to(self.made - 1)
        self.typed, self._given = self.typed.cleared(), []
        self._marks = [mark for mark in self._marks if mark < self.made]
        self.stop()

    def _play_while(self, moment: Callable[[Game[Any]], object]) -> None:
        """Between fights there are no phases, and a turn is one action."""
        if self.game and self.game.table.in_fight:
            now = moment(self.game)
            self._run(lambda: not self.game or moment(self.game) != now)
        else:
            self.step()

    def _run(self, until: Callable[[], bool], hurried: bool = False) -> None:
        if self.record and self._pending:
            self._marks.append(self.made)
            self._until, self._hurried, self.halted = until, hurried, False
            self._play_on()

    def _play_on(self) -> None:
        """Up to the next thing worth seeing."""
        record, deadline = self.record, time.monotonic() + _SLICE
        while record and self.running:
            self._set_dice()
            told, decision = len(record.game.table.log), record.game.decision
            self.left_to_tactics += bool(decision and decision.figure in record.game.table.party)
            record.step()
            eventful = any(not isinstance(e, Began) for e in record.game.table.log[told:])
            self._played()
            if time.monotonic() > deadline or (eventful and self.pace):
                break
        self.resume()
