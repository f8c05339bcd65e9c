"""Beginning and ending games: which dungeon is played, and what becomes of a result."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from designer.drawing.look import Look
from designer.engine.delve import Delve
from designer.engine.record import Record
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.rulesets import ruleset
from designer.text import capitalised
from designer.ui.dialogs import messages
from designer.ui.inn.dialog import keep_result
from designer.ui.play.autosave import GameAutosave
from designer.ui.play.briefing import Briefing
from designer.ui.play.live_game import LiveGame
from designer.ui.play.party_picker import PartyPicker


class Lifecycle(QObject):
    """A game carries its own dungeon, so a resumed one has nothing to do with the open design."""

    laid = Signal()
    """Another game is about to be seated, or none."""

    def __init__(
        self, parent: QWidget, live_game: LiveGame, picker: PartyPicker, briefing: Briefing
    ) -> None:
        super().__init__(parent)
        self._parent, self._live_game = parent, live_game
        self._picker, self._briefing = picker, briefing
        self.design = Dungeon()
        self.look = Look.of(self.design, monsters=False)
        self.outdated: Record[Any] | None = None
        """The game that a change to the design interrupted."""
        self.autosave = GameAutosave()
        self._saved: tuple[object, int] | None = None
        self._offered = False
        self._rerun: Record[Any] | None = None
        self._compiled: tuple[object, Delve[Any]] | None = None
        """The latest delve, after the party, the temper and the room that it is for."""

    @property
    def dungeon(self) -> Dungeon:
        record = self._live_game.record
        return record.delve.dungeon if record else self.design

    @property
    def under_way(self) -> bool:
        record = self._live_game.record
        return bool(record and record.choices and not record.game.outcome)

    @property
    def unsaved(self) -> bool:
        """Whether the game on the table, or else the interrupted one, has play that no file has."""
        record = self._live_game.record or self.outdated
        if not (record and (self.under_way or self.unkept or self.outdated)):
            return False
        return self._saved != (record.game, len(record.settled()))

    @property
    def unkept(self) -> bool:
        """Whether a saved party has been led by hand to an end that it has not yet taken home."""
        record = self._live_game.record
        if not (record and record.game.outcome and self._live_game.meddled):
            return False
        return record.delve.chosen and not record.delve.room

    def enter(self, design: Dungeon) -> None:
        """A game of the design goes on only while that is as it was."""
        before, self.design, live_game = self.design, design, self._live_game
        if design is before and self._offered:
            live_game.resume()
            return
        self._offered = True
        self._briefing.brief(design)
        same_heroes = (before.rules, before.party) == (design.rules, design.party)
        self._picker.offer(design, Look.of(design), keep=same_heroes)
        record = live_game.record
        if record and record.delve.dungeon is not before:
            live_game.resume()
        else:
            self.outdated = record if self.under_way or self.unkept else self.outdated
            self.seat(None)

    def obstacle(self) -> str:
        """Why no delve can begin, if none can."""
        try:
            self._briefing.goal.setText(str(self._delve(None).goal))
        except Refusal as refusal:
            self._briefing.goal.setText("None yet.")
            return capitalised(str(refusal))
        return ""

    def begin_delve(self) -> None:
        if self.may_lose("Begin another delve?", "Begin it"):
            self.begin()

    def begin(self, room: int | None = None, watched: bool = False) -> None:
        try:
            record = Record(self._delve(room), self._briefing.seed.value())
        except Refusal as refusal:
            messages.tell(self._parent, "That cannot be played", capitalised(str(refusal)))
        else:
            self._rerun = record if watched else None
            self.seat(record)

    def test(self, room: int) -> None:
        """One test may follow another unasked."""
        record = self._live_game.record
        if (record and record.delve.room) or self.may_drop("Test this encounter?", "Test it"):
            self.begin(room)

    def may_drop_for_run(self) -> bool:
        """One run may follow another unasked, unless the user has taken a hand in it."""
        record = self._live_game.record
        watched = record is self._rerun and not self._live_game.meddled
        return watched or self.may_drop("Watch this run?", "Watch it")

    def rerun(self, party: Party | Sequence[str], tactics: str, seed: int) -> None:
        """Watch the tactics play a run of the design, just as they did in a batch."""
        self._picker.send(party)
        self._briefing.choose_temper(tactics)
        self._briefing.seed.setValue(seed)
        self.begin(watched=True)
        self._live_game.watch()

    def again(self, same_dice: bool) -> None:
        if (record := self._live_game.record) and self.may_drop("Play again?", "Play again"):
            if not same_dice:
                self._briefing.reseed()
            self.seat(
                Record(record.delve, record.seed if same_dice else self._briefing.seed.value())
            )

    def start_over(self) -> None:
        if self.may_drop("Start over?", "Start over"):
            self.seat(None)

    def carry_on(self) -> None:
        self.seat(self.outdated, halted=True)
        self._live_game.meddled = True

    def keep(self) -> None:
        game, picker = self._live_game.game, self._picker
        if game and (party := keep_result(self._parent, picker.parties, game.table)):
            picker.take(party)
            self.seat(None)

    def mark_saved(self) -> None:
        if record := self._live_game.record:
            self._saved = record.game, self._live_game.made
            self.autosave_soon()

    def autosave_soon(self) -> None:
        self.autosave.update(self.unsaved, self._live_game.meddled or bool(self.outdated))

    def may_drop(self, question: str, answer: str) -> bool:
        if self.unkept:
            text = "The result has not been kept, so the party would gain nothing by this delve."
            return messages.ask(self._parent, question, text, answer, "Go back") == answer
        return self.may_lose(question, answer)

    def may_lose(self, question: str, answer: str) -> bool:
        """The user is asked only if no recovery copy of the game can be kept."""
        if self.autosave.secure():
            return True
        self._live_game.stop()
        text = "No copy of the game in progress could be kept, so it would be lost."
        return messages.ask(self._parent, question, text, answer, "Go back") == answer

    def seat(self, record: Record[Any] | None, halted: bool = False) -> None:
        self._live_game.suspend()
        self._live_game.record = record
        self.outdated = None if record else self.outdated
        is_test = bool(record and (record.delve.room or record is self._rerun))
        self.autosave.start(record or self.outdated, is_test)
        self.look = Look.of(self.dungeon, monsters=False)
        self.laid.emit()
        self._live_game.seat(record, halted)

    def _delve(self, room: int | None) -> Delve[Any]:
        """The one that was compiled to show its goal is the one that is then played."""
        design, party, temper = self.design, self._picker.party, self._briefing.temper
        terms, delve = self._compiled or (None, None)
        if not (delve and delve.dungeon is design and terms == (party, temper, room)):
            delve = Delve(ruleset(design.rules), design, party, temper, room=room)
            self._compiled = (party, temper, room), delve
        return delve
