"""The parts that show the answers to a parent's four questions."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from designer.analysis.simulate.answers import Answer
from designer.analysis.simulate.minutes import PACES, Pace, pace_compared
from designer.analysis.simulate.report import HeroOdds
from designer.ui import settings
from designer.ui.balance.gauges import BOLD, CENTRE, block, write
from designer.ui.balance.wording import INK
from designer.ui.style import chrome, font
from designer.ui.widgets import ElidedLabel, as_tooltip, column, label, row

_PACE_NOTES = {
    "brisk": "Players who know the rules, and decide quickly",
    "steady": "Children, with a grown-up keeping things moving",
    "leisurely": "Young or new players, or a table that loves to talk",
}
_BUSY, _IDLE = "#B9D7EE", "#E9B44C"


class AnswerView(QWidget):
    """A question with its answer. `gauge` stands in for the detail, and `aside` is on its right."""

    def __init__(
        self, question: str, gauge: QWidget | None = None, aside: QWidget | None = None
    ) -> None:
        super().__init__()
        self._gauge = gauge
        self.verdict, self.detail = ElidedLabel(tone="title"), label(tone="small", wrap=True)
        self.warning = label(tone="caution", wrap=True)
        head = row(column(label(question, "muted"), self.verdict, gap=0))
        head.setStretch(0, 1)
        if aside:
            head.addWidget(aside)
        self.setLayout(column(head, gauge or self.detail, self.warning, gap=3))

    def show_answer(self, answer: Answer | None) -> None:
        self.verdict.setText(answer.verdict if answer else "–")
        self.setToolTip(as_tooltip(answer.in_full) if answer else "")
        if not self._gauge:
            self.detail.setText(answer.detail if answer else " ")
        self.warning.setText(answer.warning if answer else "")
        self.warning.setVisible(bool(self.warning.text()))


class PaceBox(QComboBox):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pace")
        self.setToolTip("How fast your table plays. It changes only the minutes")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._list()
        self.activated.connect(self._choose)

    def showEvent(self, event: QShowEvent) -> None:
        """An evening may have been timed since."""
        before = self._paces[self.currentIndex()]
        self._list()
        if self._paces[self.currentIndex()] != before:
            self.changed.emit()

    def _list(self) -> None:
        now, own = settings.PACE.get(), settings.OWN_PACE.get()
        self._paces: list[Pace] = list(dict.fromkeys([*PACES, own or now, now]))
        self.clear()
        for index, pace in enumerate(self._paces):
            if isinstance(pace, str):
                caption, note = f"{pace.capitalize()} pace", _PACE_NOTES[pace]
            else:
                caption, note = (
                    "Our own pace" if pace == own else "Our old pace",
                    pace_compared(pace),
                )
            self.addItem(caption)
            self.setItemData(index, note, Qt.ItemDataRole.ToolTipRole)
        self.setCurrentIndex(self._paces.index(now))

    def _choose(self, index: int) -> None:
        settings.PACE.set(self._paces[index])
        self.changed.emit()


class SpotlightBar(QWidget):
    """The heroes side by side, each as wide as its share of the deeds."""

    def __init__(self) -> None:
        super().__init__()
        self.heroes: Sequence[HeroOdds] = ()
        self._idle: Sequence[HeroOdds] = ()
        self.setFixedHeight(22)

    def show_heroes(self, heroes: Sequence[HeroOdds], idle: Sequence[HeroOdds]) -> None:
        self.heroes, self._idle = heroes, idle
        self.setAccessibleName(", ".join(f"{hero.name} {hero.spotlight:.0%}" for hero in heroes))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        face = font(11, BOLD)
        with QPainter(self) as painter:
            if not self.heroes:
                block(painter, QRectF(self.rect()), chrome().rule)
            painter.setFont(face)
            width_of = painter.fontMetrics().horizontalAdvance
            left, spare = 0.0, self.width() + 2 - 4 * len(self.heroes)
            for hero in self.heroes:
                box = QRectF(left, 0, 2 + spare * hero.spotlight, self.height())
                block(painter, box, _IDLE if hero in self._idle else _BUSY)
                share = f"{hero.spotlight:.0%}"
                captions = (f"{hero.name} {share}", hero.name, share)
                fitting = next((c for c in captions if width_of(c) + 4 < box.width()), "")
                write(painter, box, fitting, INK, face, CENTRE)
                left = box.right() + 2
