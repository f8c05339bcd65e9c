"""Suggested changes: asking for them, weighing them and applying one."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QWidget

from designer.analysis.advice.advice import Suggestion
from designer.analysis.simulate.tally import BANDS, Tally, percent
from designer.model.things import Room
from designer.ui.balance import work
from designer.ui.balance.gauges import RIGHT, Meter, OutcomeBar
from designer.ui.balance.lab import Job, Lab
from designer.ui.balance.survey import Survey
from designer.ui.balance.wording import DANGER, deaths_and_routs, interval, verdict
from designer.ui.desk import Desk
from designer.ui.widgets import button, clear, column, label, native_keys, row, surface

_UNHURT = " That is for a party that arrives unhurt, while the map counts earlier wounds too."
_INVITATION = (
    "Pick how dangerous it should be. Overfiend tries small changes, such as one monster fewer or "
    "a healing potion, and offers those that help most. Click a room to work on that alone."
)


class SuggestionCard(QFrame):
    def __init__(self, suggestion: Suggestion, panel: "AdvicePanel") -> None:
        super().__init__()
        self.setProperty("surface", "card")
        self.words = label(suggestion.words, "strong", wrap=True)
        self.words.setMinimumWidth(100)
        before, after = suggestion.before, suggestion.after
        was, now = (verdict(tally.danger).word for tally in (before, after))
        change = label(f"Still {now.lower()}" if was == now else f"{was} → {now}", "small")
        show = button("Show", lambda: panel.place_wanted.emit(suggestion.place), tone="link")
        apply = button("Apply", partial(panel.apply, suggestion), "mdi6.check", "link")
        parts = (
            self.words,
            None,
            _odds("Now", before, "small"),
            _odds("After", after, "strong"),
            row(change, None, show, apply, gap=4),
        )
        self.setLayout(column(*parts, gap=2, margins=(12, 9, 10, 5)))


def _odds(when: str, tally: Tally, tone: str) -> QWidget:
    caption, bar = label(when, "small"), OutcomeBar(10)
    figure = label(f"danger {percent(tally.danger)}", tone)
    caption.setFixedWidth(32)
    figure.setFixedWidth(96)
    figure.setAlignment(RIGHT)
    figure.setToolTip(
        f"Likely {interval(tally.danger)}: {deaths_and_routs(tally)}. "
        f"{percent(tally.share('victory'))} are won, by {tally.runs:,} fresh runs"
    )
    bar.show_tally(tally)
    return surface("clear", row(caption, bar, figure, gap=6))


class AdvicePanel(QWidget):
    place_wanted = Signal(object)

    def __init__(self, desk: Desk, survey: Survey, lab: Lab) -> None:
        super().__init__()
        self._desk, self._survey = desk, survey
        self._room: Room | None = None
        self._job = Job(lab, self._told, self._ended)
        self.scope, self.target = QComboBox(), QComboBox()
        self.scope.setAccessibleName("What to change")
        self.scope.setFixedWidth(168)
        self.scope.addItem("the whole dungeon")
        self.target.setAccessibleName("How dangerous")
        for word, (low, high) in BANDS.items():
            span = f"{low * 100:.0f}–{high:.0%}" if low else f"under {high:.0%}"
            self.target.addItem(f"{word} ({span})", word)
        self.target.setToolTip(DANGER)
        self.target.setCurrentIndex(self.target.findData("fair"))
        for box in (self.scope, self.target):
            box.activated.connect(lambda: self.forget())
        self._go = button("Suggest", self.ask, tone="primary")
        self._stop = button("Cancel", self.forget)
        self._stop.setAccessibleName("Stop suggesting")
        self.controls = surface(
            "clear", row(label("Make", "small"), self.scope, self.target, self._go, self._stop)
        )
        self.words, self._meter = label(tone="muted", wrap=True), Meter()
        self.words.setMinimumHeight(18)
        self._cards = row()
        self.cards: list[SuggestionCard] = []
        self.setLayout(column(self.words, self._meter, self._cards, margins=(16, 2, 16, 8)))
        survey.outdated.connect(self.forget)
        self.forget()

    @property
    def running(self) -> bool:
        return self._job.running

    def offer_room(self, room: Room | None) -> None:
        """Suggestions that are in hand keep their scope, wherever the user clicks meanwhile."""
        if (self.running or self.cards) and self.scope.currentIndex():
            return
        self._room = room
        self.scope.removeItem(1)
        if room:
            self.scope.addItem(f"room {room.number} alone")
            self.scope.setCurrentIndex(not (self.running or self.cards))

    def ask(self) -> None:
        room = self._room.id if self._room and self.scope.currentIndex() else None
        trial, target = replace(self._survey.trial, room=room), self.target.currentData()
        self._job.start(partial(work.advice, trial, target, self._survey.seed))
        where = "in this room, for a party that arrives unhurt" if room else "in the whole dungeon"
        self._show(f"Trying changes {where}. The best are then checked on fresh dice…")

    def apply(self, suggestion: Suggestion) -> None:
        if self._desk.edit("Suggested change", partial(work.dressed_as, suggestion.dungeon)):
            self.place_wanted.emit(suggestion.place)
            undo = native_keys("Undo (Ctrl+Z) takes it back.")
            self._show(f"Done: {suggestion.words.rstrip('.')}. {undo}")

    def forget(self) -> None:
        self._job.cancel()
        self._show(_INVITATION)

    def _show(self, words: str, suggestions: tuple[Suggestion, ...] = ()) -> None:
        clear(self._cards)
        self.cards = [SuggestionCard(each, self) for each in suggestions]
        for card in self.cards:
            self._cards.addWidget(card, 1)
        if len(self.cards) == 1:
            self._cards.addStretch(1)
        self.words.setText(words)
        self.words.setVisible(bool(words) or not self.cards)
        self._meter.show_value(0)
        self._show_buttons()

    def _show_buttons(self) -> None:
        self._go.setVisible(not self.running)
        self._stop.setVisible(self.running)
        self._meter.setVisible(self.running)

    def _told(self, advice: work.Advice) -> None:
        if advice.suggestions:
            self._show(advice.remark, advice.suggestions)
        elif advice.remark:
            self._show(advice.remark + _UNHURT * bool(self.scope.currentIndex()))
        self._meter.show_value(advice.progress)

    def _ended(self, trouble: str) -> None:
        if trouble:
            self._show(trouble)
        self._show_buttons()
