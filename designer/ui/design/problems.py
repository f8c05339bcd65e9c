"""What the checker has found: a list, and the strip under Design mode's map that holds one."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from designer.analysis.check.findings import Finding
from designer.text import counted
from designer.ui import settings
from designer.ui.design.checking import Checker, place_of
from designer.ui.naming import whereabouts
from designer.ui.style import set_icon
from designer.ui.widgets import (
    ElidedLabel,
    as_tooltip,
    button,
    clear,
    column,
    icon_button,
    label,
    row,
    rule,
    scrolling,
    surface,
)

_MOST_LISTED = 30
_SIGNS = {
    "error": ("mdi6.alert-circle", "danger", "This would spoil the game"),
    "warning": ("mdi6.alert-outline", "accent", "This may not be what you meant"),
}


class ProblemRow(QFrame):
    def __init__(self, finding: Finding, dismissed: bool, owner: "ProblemList") -> None:
        super().__init__()
        self.finding, checker = finding, owner.checker
        self._show = partial(owner.chosen.emit, finding)
        name, colour, meaning = _SIGNS[finding.severity]
        sign = icon_button(name, meaning, self._show, 26)
        sign.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        set_icon(sign, name, "faint" if dismissed else colour)
        where = label(_where(finding, checker), "muted" if dismissed else "strong")
        words = label(finding.message, "muted" if dismissed else "", wrap=True)
        if dismissed:
            act = button("Bring back", partial(checker.bring_back, finding), tone="link")
        else:
            act = button("Dismiss", partial(checker.dismiss, finding), tone="link")
            act.setToolTip("I meant to do this: stop listing it")
        line = row(sign, where, words, button("Show", self._show, tone="link"), act, gap=6)
        line.setStretchFactor(words, 1)
        self.setLayout(line)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._show()


def _where(finding: Finding, checker: Checker) -> str:
    dungeon = checker.desk.dungeon
    place = place_of(finding, dungeon)
    if place and dungeon.level(place.level).is_floor(place.at):
        return whereabouts(dungeon, place)
    level = f"Level {finding.level}, square" if len(dungeon.levels) > 1 else "Square"
    return f"{level} {finding.x}, {finding.y}"


def _state(checker: Checker) -> str:
    """What to say where there is nothing to list."""
    if checker.running:
        return "Checking…"
    if checker.current:
        return "Checked for the party that this dungeon is meant for."
    return checker.problem or "Problems are listed here as you draw."


class ProblemList(QWidget):
    chosen = Signal(object)

    def __init__(self, checker: Checker) -> None:
        super().__init__()
        self.checker = checker
        self.rows: list[ProblemRow] = []
        self._listed: object = None
        self._with_dismissed = False
        self._rows, self._words = column(gap=1), label(tone="muted", wrap=True)
        self._words.setContentsMargins(6, 4, 0, 0)
        self._toggle = button("Dismissed problems", self._toggle_dismissed, tone="link")
        parts = (self._rows, self._words, row(3, self._toggle, None), None)
        inside = surface("clear", column(*parts, gap=2, margins=(10, 0, 12, 4)))
        self.setLayout(column(scrolling(inside)))
        checker.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _toggle_dismissed(self) -> None:
        self._with_dismissed = not self._with_dismissed
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        heeded, dismissed = self.checker.heeded, self.checker.dismissed
        listed = [(finding, False) for finding in heeded[:_MOST_LISTED]]
        listed += [(finding, True) for finding in dismissed if self._with_dismissed]
        # Rooms may have been numbered afresh, though the findings are the same.
        if (shown := [(*each, _where(each[0], self.checker)) for each in listed]) != self._listed:
            self._listed = shown
            clear(self._rows)
            self.rows = [ProblemRow(*each, self) for each in listed]
            for each in self.rows:
                self._rows.addWidget(each)
        more = len(heeded) - _MOST_LISTED
        self._words.setText(f"And {more:,} more." if more > 0 else _state(self.checker))
        self._words.setVisible(more > 0 or not heeded)
        verb = "Hide" if self._with_dismissed else "List"
        self._toggle.setText(f"{verb} {counted(len(dismissed), 'dismissed problem')}")
        self._toggle.setVisible(bool(dismissed))


class ProblemStrip(QFrame):
    """Only the user changes its height, or the map would jump in the middle of drawing."""

    def __init__(self, checker: Checker) -> None:
        super().__init__()
        self._checker = checker
        self.setProperty("surface", "panel")
        self.list = ProblemList(checker)
        self.list.setFixedHeight(104)
        self.list.setVisible(settings.PROBLEMS_LISTED.get())
        self.count = button("Problems", self.toggle, "mdi6.check-circle-outline", "quiet")
        self.words = ElidedLabel(tone="small")
        self._fold = icon_button(
            "mdi6.chevron-up", "List the problems, or hide them", self.toggle, 26
        )
        head = row(self.count, self.words, self._fold, gap=4, margins=(7, 2, 10, 2))
        head.setStretchFactor(self.words, 1)
        self.setLayout(column(rule(), head, self.list, gap=0))
        self._signs: object = None
        checker.changed.connect(self._refresh)
        self._refresh()

    def toggle(self) -> None:
        settings.PROBLEMS_LISTED.set(self.list.isHidden())
        self.list.setVisible(self.list.isHidden())
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on the one problem that the folded strip shows goes to it."""
        if self.list.isHidden():
            self.toggle()
            for finding in self._checker.heeded[:1]:
                self.list.chosen.emit(finding)

    def _refresh(self) -> None:
        checker, heeded, folded = self._checker, self._checker.heeded, self.list.isHidden()
        clean = "No problems" if checker.current else "Problems"
        self.count.setText(f" {counted(len(heeded), 'problem') if heeded else clean}")
        words = _state(checker) if folded or checker.running else "Checked as you draw"
        if heeded and folded and not checker.running:
            words = f"{_where(heeded[0], checker)}: {heeded[0].message}"
        self.words.setText(words)
        self.words.setToolTip(as_tooltip(words))
        sign = _SIGNS[heeded[0].severity][:2] if heeded else ("mdi6.check-circle-outline", "muted")
        if (sign, folded) != self._signs:
            self._signs = sign, folded
            set_icon(self.count, *sign)
            set_icon(self._fold, "mdi6.chevron-up" if folded else "mdi6.chevron-down")
