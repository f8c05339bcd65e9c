"""Suggested changes: asking for them, weighing them and applying one."""

from dataclasses import replace
from functools import partial
from itertools import cycle

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QSpinBox, QWidget

from designer.analysis.advice.advice import Advice, Suggestion
from designer.analysis.advice.aims import MOST_MINUTES, Aim
from designer.analysis.simulate.spotlight import left_out
from designer.analysis.simulate.tally import BANDS, Tally, percent
from designer.model.things import Room
from designer.text import counted
from designer.ui import settings
from designer.ui.balance import work
from designer.ui.balance.gauges import Meter
from designer.ui.balance.lab import Job, Lab
from designer.ui.balance.survey import Survey
from designer.ui.balance.wording import DANGER, deaths_and_routs, verdict
from designer.ui.desk import Desk
from designer.ui.widgets import (
    ElidedCombo,
    button,
    clear,
    column,
    finish_typing,
    label,
    native_keys,
    row,
    scrolling,
    show_either,
    surface,
)

_UNHURT = " That is for a party that arrives unhurt, while the map counts earlier wounds too."
_INVITATION = (
    "Pick how dangerous it should be, and Overfiend finds the changes that get it there. Click a "
    "room to work on that alone."
)
_CARD_HEIGHT = 156


class SuggestionCard(QFrame):
    """The edits, and what they promise. The figures sharpen as more runs come in."""

    def __init__(self, suggestion: Suggestion, panel: "AdvicePanel") -> None:
        super().__init__()
        self.setProperty("surface", "card")
        self.setFixedHeight(_CARD_HEIGHT)
        self.suggestion = suggestion
        self.words = label("\n".join(f"• {edit.words}" for edit in suggestion.edits), wrap=True)
        self.words.setMinimumWidth(100)
        self.promise, self.details = label(tone="strong", wrap=True), label(tone="small", wrap=True)
        places = cycle(dict.fromkeys(e.place for e in suggestion.edits if e.place) or [None])
        show = button("Show", lambda: panel.place_wanted.emit(next(places)), tone="link")
        show.setToolTip("Point to each change in turn")
        apply = button("Apply", lambda: panel.apply(self.suggestion), "mdi6.check", "link")
        size = label(counted(len(suggestion.edits), "change"), "small")
        edits = scrolling(surface("clear", column(self.words, None)))
        parts = self.promise, self.details, edits, row(size, None, show, apply, gap=4)
        self.setLayout(layout := column(*parts, gap=3, margins=(12, 9, 10, 5)))
        layout.setStretchFactor(edits, 1)

    def show_figures(
        self, suggestion: Suggestion, now: Tally, aim: Aim, heroes: dict[int, str]
    ) -> None:
        self.suggestion, after, (low, high) = suggestion, suggestion.after, suggestion.interval
        word = verdict(after.danger).word
        self.promise.setText(f"{word}: danger {percent(now.danger)} → {percent(after.danger)}")
        self.promise.setToolTip(f"By {after.runs:,} fresh runs: {deaths_and_routs(after)}")
        minutes = (tally.minutes(aim.pace).typical for tally in (now, after))
        details = [f"Likely {low * 100:.0f}–{high:.0%}", "{} → {} minutes".format(*minutes)]
        if aim.hero is not None:
            was, will = (tally.spotlight(heroes)[aim.hero] for tally in (now, after))
            details.append(f"{heroes[aim.hero]}’s share {was:.0%} → {will:.0%}")
        self.details.setText(" · ".join(details))


class AdvicePanel(QWidget):
    place_wanted = Signal(object)

    def __init__(self, desk: Desk, survey: Survey, lab: Lab) -> None:
        super().__init__()
        self._desk, self._survey = desk, survey
        self._room: Room | None = None
        self._aim, self._party, self._heroes = Aim(), survey.trial.party, dict[int, str]()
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
        self.minutes = QSpinBox(maximum=MOST_MINUTES, singleStep=15, suffix=" minutes")
        self.minutes.setSpecialValueText("any time")
        self.minutes.setAccessibleName("How long it should take")
        self.minutes.valueChanged.connect(lambda: self.forget())
        self.hero = ElidedCombo()
        self.hero.setAccessibleName("Who needs more to do")
        self.hero.setFixedWidth(190)
        self.hero.addItem("nobody in particular")
        for box in (self.scope, self.target, self.hero):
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
        lasting, busier = label("lasting", "small"), label("with more to do for", "small")
        more = row(None, lasting, self.minutes, busier, self.hero)
        self.setLayout(column(more, self.words, self._meter, self._cards, margins=(16, 0, 16, 8)))
        survey.changed.connect(self._list_heroes)
        survey.outdated.connect(self._outdated)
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
        finish_typing()
        survey, room = (
            self._survey,
            self._room.id if self._room and self.scope.currentIndex() else None,
        )
        wishes = self.target.currentData(), self.minutes.value() or None, self.hero.currentData()
        self._aim = Aim(*wishes, settings.PACE.get())
        known = survey.figures.report.tally if survey.figures and room is None else None
        trial = replace(survey.trial, room=room)
        self._job.start(partial(work.advice, trial, self._aim, survey.seed, known))
        where = "in this room, for a party that arrives unhurt" if room else "in the whole dungeon"
        self._show(f"Trying changes {where}. The best are then checked on fresh dice…")

    def apply(self, suggestion: Suggestion) -> None:
        if self._desk.edit("Suggested changes", partial(work.dressed_as, suggestion.dungeon)):
            self.place_wanted.emit(suggestion.edits[0].place)
            undo = native_keys("Undo (Ctrl+Z) takes it all back.")
            self._show(
                f"Done. {' '.join(edit.words for edit in suggestion.edits[:3])}"
                f"{' …' * (len(suggestion.edits) > 3)} {undo}"
            )

    def forget(self) -> None:
        self._job.cancel()
        self._show(_INVITATION)

    def _list_heroes(self) -> None:
        """The choice lasts for as long as the party does."""
        if not (figures := self._survey.figures):
            return
        heroes = {hero.id: hero.name for hero in figures.report.heroes()}
        if heroes != self._heroes:
            self._drop_heroes()
            self._heroes = heroes
            for hero, name in heroes.items():
                self.hero.addItem(name, hero)
            self.hero.setEnabled(len(heroes) > 1)
        idle = {hero.id for hero in left_out(figures.report)}
        for place, (hero, name) in enumerate(heroes.items(), 1):
            self.hero.setItemText(place, name + " (left out)" * (hero in idle))

    def _drop_heroes(self) -> None:
        self._heroes = {}
        while self.hero.count() > 1:
            self.hero.removeItem(1)

    def _outdated(self) -> None:
        if self._party != self._survey.trial.party:
            self._party = self._survey.trial.party
            self._drop_heroes()
        self.forget()

    def _show(self, words: str, suggestions: tuple[Suggestion, ...] = ()) -> None:
        clear(self._cards)
        self.cards = [SuggestionCard(each, self) for each in suggestions]
        for card in self.cards:
            self._cards.addWidget(card, 1)
        self.words.setText(words)
        self.words.setVisible(bool(words) or not self.cards)
        self._meter.show_value(0)
        self._show_buttons()

    def _show_buttons(self) -> None:
        show_either(self._stop, self._go, the_first=self.running)
        self._meter.setVisible(self.running)

    def _told(self, advice: Advice) -> None:
        offers, shown = advice.suggestions, [card.suggestion.edits for card in self.cards]
        if advice.remark or [offer.edits for offer in offers] != shown:
            unhurt = bool(advice.remark and self.scope.currentIndex())
            self._show(advice.remark + _UNHURT * unhurt, offers)
        for card, offer in zip(self.cards, offers, strict=True):
            assert advice.now
            card.show_figures(offer, advice.now, self._aim, self._heroes)
        self._meter.show_value(advice.progress)

    def _ended(self, problem: str) -> None:
        if problem:
            self._show(problem)
        self._show_buttons()
