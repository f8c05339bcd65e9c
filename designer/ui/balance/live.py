"""Odds at a glance: for the selected room in Design mode, and from here on in Play mode."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from designer.analysis.simulate.tally import Tally, percent
from designer.analysis.simulate.trial import Trial
from designer.geometry.regions import room_at
from designer.model.grid import Box
from designer.model.text_edits import plays_alike
from designer.model.things import Monster, Room
from designer.ui.balance import work
from designer.ui.balance.gauges import Key, OutcomeBar, Pill
from designer.ui.balance.lab import Job, Lab
from designer.ui.balance.wording import deaths_and_routs, interval, verdict
from designer.ui.chosen_party import ChosenParty
from designer.ui.desk import Desk
from designer.ui.play.live_game import LiveGame
from designer.ui.widgets import ElidedLabel, button, column, icon_button, label, row, rule, surface

_RUNS, _SEED = 1_000, 1
"""The dice are the same each time, so that a change in the odds comes from the edit."""
_LULL = 40


class OddsCard(QFrame):
    def __init__(self, lab: Lab, corner: QWidget) -> None:
        super().__init__()
        self.tally: Tally | None = None
        self.job = Job(lab, self._show_tally, self._ended)
        self._terms, self._mourning = "", False
        self.title, self.pill = ElidedLabel(tone="strong"), Pill()
        self.words, self._note = label(wrap=True), ElidedLabel(tone="small")
        self.dangers = ElidedLabel(tone="small")
        self._bar, self.key = OutcomeBar(), Key()
        head, line = row(self.title, corner), row(self.words, self.pill)
        for each in (head, line):
            each.setStretch(0, 1)
        parts = (head, line, self.dangers, self._bar, self.key, self._note)
        self.body = column(*parts, gap=5, margins=(14, 8, 14, 8))

    def work_out(self, trial: Trial, terms: str, *, mourning: bool = False) -> None:
        """If `mourning`, a hero has died already, so that chance is no news."""
        self._terms, self._mourning = terms, mourning
        self.job.start(partial(work.odds, trial, _SEED, _RUNS), _LULL)
        self._show_tally(None)

    def _show_tally(self, tally: Tally | None) -> None:
        self.tally = tally
        self._bar.show_tally(tally)
        self.key.show_tally(tally)
        self.pill.show_shade(verdict(tally.danger) if tally and not self._mourning else None)
        self._note.setText(f"{self._terms} · {tally.runs:,} runs" if tally else self._terms)
        self.dangers.setText(deaths_and_routs(tally).capitalize() if tally else " ")
        self.dangers.setVisible(not self._mourning)
        if tally is None:
            self.words.setText("Working it out…")
            self.words.setToolTip("")
            return
        what, share = "Danger", tally.danger
        if self._mourning:
            what, share = "They still win", tally.share("victory")
        self.words.setText(f"{what}: {percent(share)}")
        self.words.setToolTip(f"Very likely {interval(share)} (a 95% interval)")

    def _ended(self, problem: str) -> None:
        if problem:
            self._show_tally(None)
            self.words.setText(problem)


def selected_room(desk: Desk) -> Room | None:
    """The one room that is selected, or that holds all the selected monsters."""
    things = desk.things
    if rooms := [thing for thing in things if isinstance(thing, Room)]:
        return rooms[0] if len(rooms) == 1 else None
    homes = (room_at(desk.level, t.at) for t in things if isinstance(t, Monster))
    first = next(homes, None)
    return first if all(home == first for home in homes) else None


def _is_foe(thing: object) -> bool:
    return isinstance(thing, Monster) and not thing.is_character


class LiveOdds(OddsCard):
    """At the foot of the inspector, for a room that has a fight in it.

    It stays through edits, until something else is selected.
    """

    advice_wanted = Signal(int)

    def __init__(self, desk: Desk, lab: Lab, chosen: ChosenParty) -> None:
        adjust = button("Adjust…", tone="link")
        super().__init__(lab, adjust)
        self._desk, self._lab, self._chosen = desk, lab, chosen
        self._room: Room | None = None
        self._trial: Trial | None = None
        self._after_edit = desk.selection
        """The selection as the last edit left it."""
        adjust.setToolTip("Have Balance mode suggest changes to this room")
        adjust.clicked.connect(lambda: self.advice_wanted.emit(self._room.id if self._room else 0))
        self.setLayout(column(rule(), surface("clear", self.body), gap=0))
        desk.changed.connect(self._edited)
        desk.selected.connect(self._selected)
        for signal in (desk.level_changed, lab.woken):
            signal.connect(self._follow)
        chosen.changed.connect(self._party_changed)
        self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self._bring_up_to_date()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.job.running:
            self.job.cancel()
            self._trial = None

    def _edited(self) -> None:
        desk, shown = self._desk, self._room
        self._after_edit = desk.selection
        kept = desk.level.thing(shown.id) if shown else None
        if isinstance(kept, Room) and (not desk.things or selected_room(desk) == kept):
            self._show_room(kept)
        else:
            self._follow()

    def _party_changed(self) -> None:
        self._show_room(self._room)

    def _selected(self) -> None:
        if self._desk.selection is not self._after_edit:
            self._follow()

    def _follow(self) -> None:
        room = selected_room(self._desk) if self._lab.awake else None
        self._show_room(room if room and self._has_monsters() else None)

    def _show_room(self, room: Room | None) -> None:
        self._room = room
        self.setVisible(bool(self._room))
        if self.isVisible():
            self._bring_up_to_date()

    def _has_monsters(self) -> bool:
        desk = self._desk
        if any(map(_is_foe, desk.things)):
            return True
        floor = desk.selection.squares
        near = desk.level.things_in(Box.around(floor)) if floor else ()
        return any(_is_foe(thing) and thing.at in floor for thing in near)

    def _bring_up_to_date(self) -> None:
        if not (room := self._room):
            return
        self.title.setText(f"Odds in {room.name.strip() or f'room {room.number}'}")
        old, new = self._trial, Trial(self._desk.dungeon, self._chosen.party, room=room.id)
        same = old and (old.room, old.party) == (new.room, new.party)
        if not (old and same and plays_alike(old.dungeon, new.dungeon)):
            self._trial = new
            self.work_out(new, f"{self._chosen.title}, unhurt · {new.tactics} tactics")


class OddsFromHere(OddsCard):
    """Floats over Play mode's map until the game moves on."""

    def __init__(self, over: QWidget, live_game: LiveGame, lab: Lab) -> None:
        close = icon_button("mdi6.close", "Close the odds", side=22)
        super().__init__(lab, close)
        self._over, self._live_game = over, live_game
        self._moment: object = None
        self.setParent(over)
        self.setProperty("surface", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setLayout(self.body)
        self.body.setSizeConstraint(self.body.SizeConstraint.SetFixedSize)
        self.key.setFixedWidth(280)
        self.title.setText("Odds from here")
        close.clicked.connect(self.put_away)
        live_game.changed.connect(self._follow)
        over.installEventFilter(self)
        self.hide()

    def ask(self) -> None:
        live_game = self._live_game
        if not live_game.record or live_game.record.game.outcome:
            return
        if live_game.running:
            live_game.stop()
        trial, party = Trial.from_here(live_game.record), live_game.record.game.table.party
        self._moment = self._now()
        terms = f"Played on by {trial.tactics} tactics"
        self.work_out(trial, terms, mourning=any(h.fallen or h.knockouts for h in party))
        self.show()
        self._place()

    def put_away(self) -> None:
        self.job.cancel()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        self.move(self._over.width() - self.width() - 12, 12)

    def _now(self) -> object:
        record = self._live_game.record
        return record and (record.game, len(record.choices))

    def _follow(self) -> None:
        if not self.isHidden() and self._now() != self._moment:
            self.put_away()
