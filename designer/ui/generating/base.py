"""What the dialogs share: the party, the minutes, the difficulty, the seed, and the wait."""

from collections.abc import Callable

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QComboBox, QDialog, QLayout, QSpinBox, QWidget

from designer.analysis.simulate.tally import BANDS, Difficulty
from designer.analysis.simulate.workers import Workers
from designer.drawing.look import Look
from designer.generation.making import Made, Making
from designer.generation.stocking.length import MOST_MINUTES
from designer.model.dungeon import Dungeon
from designer.rulebook.dice import fresh_seed
from designer.rulesets import rulebooks
from designer.ui.balance.gauges import Meter
from designer.ui.balance.lab import Job, Lab
from designer.ui.chosen_party import ChosenParty
from designer.ui.generating.theme_box import without_folder
from designer.ui.inn.parties import Parties
from designer.ui.play.party_picker import PartyPicker
from designer.ui.style import restyle
from designer.ui.widgets import Part, Segmented, button, column, label, row, rule, surface

USUAL_MINUTES = 90
_BANDS = list(BANDS)
_ODDS: dict[Difficulty, str] = {
    "easy": "less than 1 time in 10",
    "fair": "1 to 3 times in 10",
    "hard": "3 to 6 times in 10",
    "deadly": "more than 6 times in 10",
}


def game_box(game: str) -> QComboBox:
    box = QComboBox()
    for rules in rulebooks():
        box.addItem(rules.name, rules.id)
    box.setCurrentIndex(box.findData(game))
    return box


def field(name: str, *parts: Part) -> QLayout:
    if isinstance(parts[0], QWidget):
        parts[0].setAccessibleName(name)
    line = row(*parts)
    line.setStretch(0, 1)
    return column(label(name, "small"), line, gap=3)


class StockingDialog(QDialog):
    """It is accepted once `made` is ready. Cancel stops the work before it shuts the dialog."""

    def __init__(self, parent: QWidget, lab: Lab, parties: Parties, verb: str) -> None:
        super().__init__(parent)
        self.made: Made | None = None
        self.job = Job[float | Made](lab, self._told, self._ended)
        self.job.setParent(self)  # Under the lab, it would keep the dialog for ever.
        self.seed = QSpinBox(minimum=0, maximum=999_999_999, value=fresh_seed())
        self.seed.setToolTip(
            "A number that decides the dice. The same seed and choices give the same result"
        )
        self.minutes = QSpinBox(minimum=10, maximum=MOST_MINUTES, singleStep=15, suffix=" minutes")
        self.minutes.setValue(USUAL_MINUTES)
        self.choices: list[QWidget] = []
        """What may not be changed while the work goes on."""
        self.bands = Segmented([(band.capitalize(), "") for band in _BANDS])
        self.odds = label(tone="small", wrap=True)
        self.picker = PartyPicker(ChosenParty(parties))
        self.picker.setFixedWidth(260)
        self.meter, self.state = Meter(), label(tone="muted", wrap=True)
        self.meter.setFixedWidth(160)
        self.meter.hide()
        self.go = button(verb, self.begin, tone="primary")
        self.go.setDefault(True)
        self.cancel = button("Cancel", self.reject)
        self._body = surface("clear")
        foot = row(self.meter, self.state, self.cancel, self.go, margins=(16, 12, 16, 12))
        foot.setStretchFactor(self.state, 1)
        layout = column(self._body, rule(), foot, gap=0)
        layout.setStretchFactor(self._body, 1)
        self.setLayout(layout)
        self.bands.chosen.connect(self.show_odds)
        self.bands.show_choice(_BANDS.index("fair"))
        self.finished.connect(self.job.cancel)

    @property
    def difficulty(self) -> Difficulty:
        return next(
            b for b, each in zip(_BANDS, self.bands.buttons, strict=True) if each.isChecked()
        )

    def lay(self, *parts: Part) -> None:
        self._body.setLayout(row(*parts, gap=0))

    def offer_heroes(self, dungeon: Dungeon) -> None:
        self.picker.chosen.follow(dungeon, afresh=True)
        self.picker.offer(dungeon, Look.of(dungeon))

    def show_odds(self) -> None:
        self.odds.setText(f"A hero dies, or the party is driven off, {_ODDS[self.difficulty]}.")

    def begin(self) -> None:
        raise NotImplementedError

    def stock(self, work: Callable[[Workers], Making]) -> None:
        if not self.picker.party:
            self.say("Add a hero to the party first.", "danger")
            return
        self.job.start(work)
        self._wait("Playing it through, to get the difficulty right…")

    def say(self, words: str, tone: str = "muted") -> None:
        self.state.setText(without_folder(words))
        restyle(self.state, tone=tone)

    def reject(self) -> None:
        if self.job.running:
            self.job.cancel()
            self._wait("")
            self.say("Stopped. Nothing was changed.")
        else:
            super().reject()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.job.cancel()
        super().closeEvent(event)

    def _reroll(self) -> None:
        self.seed.setValue(fresh_seed())

    def _wait(self, words: str) -> None:
        self.say(words)
        self.meter.show_value(0)
        self.meter.setVisible(bool(words))
        for part in (*self.choices, self.picker, self.go):
            part.setEnabled(not words)

    def _told(self, news: float | Made) -> None:
        if isinstance(news, Made):
            self.made = news
            self.accept()
        else:
            self.meter.show_value(news)

    def _ended(self, problem: str) -> None:
        self._wait("")
        self.say(problem, "danger")
