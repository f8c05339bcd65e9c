"""Beginning and ending games: which dungeon is played, and what becomes of a result."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from designer.drawing.look import Look
from designer.engine import rulings
from designer.engine.delve import Delve
from designer.engine.epilogue import goal_sentences
from designer.engine.record import Record
from designer.engine.redesign.compare import compare
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Party
from designer.model.text_edits import plays_alike, with_text_of
from designer.rulebook.dice import RealDice
from designer.rulesets import ruleset
from designer.text import capitalised
from designer.ui.dialogs import messages
from designer.ui.inn.dialog import keep_result
from designer.ui.play.autosave import GameAutosave
from designer.ui.play.briefing import Briefing
from designer.ui.play.live_game import LiveGame
from designer.ui.play.party_picker import PartyPicker
from designer.ui.play.table_clock import TableClock, timed_adventure
from designer.ui.settings import REAL_DICE


class Lifecycle(QObject):
    """A game carries its own dungeon, so a resumed one has nothing to do with the open design."""

    laid = Signal()
    """Another game is about to be seated, or none."""
    no_dungeon = Signal()
    """A resumed game is over and kept, and no dungeon is open to play next."""
    tested = Signal(int)
    """The id of a room whose encounter has begun."""

    def __init__(
        self, parent: QWidget, live_game: LiveGame, picker: PartyPicker, briefing: Briefing
    ) -> None:
        super().__init__(parent)
        self._parent, self._live_game = parent, live_game
        self._picker, self._briefing = picker, briefing
        self.design = Dungeon()
        self._played = self.design
        """The design as the last game of it has it, which may lack a newer label."""
        self._last_test: tuple[str, int] | None = None
        """The tactics and the seed of the last encounter."""
        self._look: tuple[Dungeon, Look] | None = None
        self.outdated: Record[Any] | None = None
        """The game that a change to the design interrupted."""
        self.autosave, self._clock = GameAutosave(), TableClock(live_game)
        self._saved: tuple[object, int] | None = None
        self._offered = False
        self._rerun: Record[Any] | None = None
        self._compiled: tuple[object, Delve[Any]] | None = None
        """The latest delve, after the party, the temper and the room that it is for."""

    @property
    def dungeon(self) -> Dungeon:
        """With whatever changes to the design the game has taken in."""
        game = self._live_game.game
        return game.table.delve.dungeon if game else self.design

    @property
    def look(self) -> Look:
        if not (self._look and self._look[0] is self.dungeon):
            self._look = self.dungeon, Look.of(self.dungeon, monsters=False)
        return self._look[1]

    @property
    def of_design(self) -> bool:
        """False for a game that was resumed, or carried on after the design had changed."""
        record = self._live_game.record
        first = record.delve.dungeon if record else self.design
        return first is self.design or first is self._played

    @property
    def is_test(self) -> bool:
        """Whether the game is a tested encounter or a watched run."""
        record = self._live_game.record
        return bool(record and (record.delve.room or record is self._rerun))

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
        """A game of the design goes on for as long as only its text is edited."""
        live_game, record = self._live_game, self._live_game.record
        if design is self.design and self._offered:
            live_game.resume()
            return
        of_design, before, self.design, self._offered = self.of_design, self.design, design, True
        self._briefing.brief(design)
        self._picker.offer(design, Look.of(design))
        if record and not of_design:
            live_game.resume()
        elif record and plays_alike(before, design):
            revised = record.game.table.revisions or not plays_alike(record.delve.dungeon, design)
            if revised:
                self._take_text(record)
            else:
                self._reword(record)
        else:
            self.outdated = record if self.under_way or self.unkept else self.outdated
            self._played = design
            self.seat(None)

    def obstacle(self) -> str:
        """Why no delve can begin, if none can."""
        try:
            self._briefing.show_goals(goal_sentences(self._delve(self.design, None)))
        except Refusal as refusal:
            self._briefing.show_goals(["None yet."])
            return capitalised(str(refusal))
        return ""

    def begin_delve(self) -> None:
        if self.may_lose("Begin another delve?", "Begin it"):
            self.begin()

    def begin(self, room: int | None = None) -> None:
        if record := self._new_game(self.design, room):
            self.seat(record)

    def test(self, room: int) -> None:
        """One test may follow another unasked."""
        record = self._live_game.record
        if (record and record.delve.room) or self.may_drop("Test this encounter?", "Test it"):
            self.begin(room)

    def test_again(self, room: int) -> None:
        if self._last_test:
            self._set_terms(*self._last_test)
        self.test(room)

    def may_drop_for_run(self) -> bool:
        """One run may follow another unasked, unless the user has taken a hand in it."""
        record = self._live_game.record
        watched = record is self._rerun and not self._live_game.meddled
        return watched or self.may_drop("Watch this run?", "Watch it")

    def rerun(self, dungeon: Dungeon, tactics: str, seed: int, logged: int) -> None:
        """Watch a run of a batch. It is joined once its log has so many entries."""
        self._picker.chosen.choose(self._picker.chosen.party)
        self._set_terms(tactics, seed)
        if record := self._new_game(dungeon, None, afresh=True):
            while len(record.game.table.log) < logged and record.game.decision:
                record.step()
            self._rerun = record
            self.seat(record)
            self._live_game.watch()

    def again(self, same_dice: bool) -> None:
        if (record := self._live_game.record) and self.may_drop("Play again?", "Play again"):
            if not same_dice:
                self._briefing.reseed()
            seed = record.seed if same_dice else self._briefing.seed.value()
            if record.game.table.revisions and self.of_design:
                self._set_terms(record.delve.tactics, seed)
                self.begin()
            else:
                self.seat(Record(record.delve, seed))

    def start_over(self) -> None:
        if self.may_drop("Start over?", "Start over"):
            self.seat(None)

    def carry_on(self) -> None:
        self.seat(self.outdated, halted=True)
        self._live_game.meddled = True

    def adopt(self, record: Record[Any]) -> None:
        """The game is one of the design from now on, since it takes in the changes."""
        self._played = record.delve.dungeon

    def keep(self) -> None:
        """The game is put away as soon as the party has it, so a crash cannot offer it twice."""
        record, picker = self._live_game.record, self._picker

        def choose(party: Party) -> None:
            if party.rules == self.design.rules:
                picker.chosen.choose(party)

        def kept(party: Party) -> None:
            choose(party)
            self.seat(None)

        if record:
            table, adventure = record.game.table, timed_adventure(record)
            if party := keep_result(self._parent, picker.parties, table, adventure, kept):
                choose(party)
                if not any(level.floor_count() for level in self.design.levels):
                    self.no_dungeon.emit()

    def mark_saved(self) -> None:
        if record := self._live_game.record:
            self._saved = record.game, self._live_game.made
            self.autosave_soon()

    def autosave_soon(self) -> None:
        self.autosave.update(self.unsaved, self._live_game.meddled or bool(self.outdated))
        if self.unkept:
            self.autosave.secure()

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
        self.autosave.start(record or self.outdated, self.is_test)
        self.laid.emit()
        self._live_game.seat(record, halted, RealDice.NONE if self.is_test else REAL_DICE.get())
        if record and record.delve.room and self.of_design:
            self._last_test = record.delve.tactics, record.seed
            self.tested.emit(record.delve.room)

    def _set_terms(self, tactics: str, seed: int) -> None:
        self._briefing.choose_temper(tactics)
        self._briefing.seed.setValue(seed)

    def _new_game(
        self, design: Dungeon, room: int | None, afresh: bool = False
    ) -> Record[Any] | None:
        try:
            record = Record(self._delve(design, room, afresh), self._briefing.seed.value())
        except Refusal as refusal:
            messages.tell(self._parent, "That cannot be played", capitalised(str(refusal)))
            return None
        self._played = design
        return record

    def _reword(self, record: Record[Any]) -> None:
        old = record.delve
        self._played = with_text_of(old.dungeon, self.design)
        delve = Delve(
            old.rules, self._played, old.roster, old.tactics, room=old.room, left=old.left
        )
        delve.chosen = old.chosen
        record.replay_on(delve)
        self.laid.emit()
        self._live_game.resume()

    def _take_text(self, record: Record[Any]) -> None:
        """A game that has taken in a change cannot be replayed, so new text is a ruling too."""
        table, decision = record.game.table, record.game.decision
        self._played = record.delve.dungeon
        with suppress(Refusal):
            revision = compare(table, record.delve.dungeon, self.design).revision
            ready = decision and decision.between_actions and not record.wanted
            if revision and ready and table.revisions:
                self._live_game.rule(rulings.take_in(revision))
        self._live_game.resume()

    def _delve(self, design: Dungeon, room: int | None, afresh: bool = False) -> Delve[Any]:
        """The one that was compiled to show its goal is the one that is then played."""
        party, temper = self._picker.party, self._briefing.temper
        left = None if afresh else self._picker.going_back.left
        terms, delve = self._compiled or (None, None)
        if not (delve and delve.dungeon is design and terms == (party, temper, room, left)):
            delve = Delve(ruleset(design.rules), design, party, temper, room=room, left=left)
            self._compiled = (party, temper, room, left), delve
        return delve
