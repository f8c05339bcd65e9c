"""The state of each goal during play, and the way back to the handouts."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from designer.engine.core.state import Table
from designer.engine.epilogue import labelled
from designer.engine.rules.goal import Outcome
from designer.engine.rules.goal_states import players_state, state_of
from designer.ui.style import icon
from designer.ui.widgets import button, clear, column, heading, label, row, scrolling, surface

_SIGNS = {
    "open": ("mdi6.checkbox-blank-circle-outline", "muted", ""),
    "in hand": ("mdi6.progress-check", "accent", "In hand"),
    "met": ("mdi6.check-circle", "accent", "Met"),
    "lost": ("mdi6.close-circle", "danger", "Lost"),
    "missed": ("mdi6.close-circle-outline", "muted", "Missed"),
}
_DEEPEST = 120


class GoalsPanel(QWidget):
    def __init__(self, read_handouts: Callable[[], None], width: int) -> None:
        super().__init__()
        self.lines: list[tuple[str, str]] = []
        """The words and the state of each goal."""
        self._width, self._heading, self._rows = width, heading("Goal"), column(gap=5)
        self.handouts = button("Handouts", read_handouts, "mdi6.email-open-outline", "link")
        self._inside = surface("clear", column(self._rows, None, gap=0, margins=(16, 0, 12, 0)))
        self._area = scrolling(self._inside)
        top = row(self._heading, None, self.handouts, margins=(16, 9, 12, 0))
        top.addStrut(24)
        self.setLayout(column(top, self._area, gap=3))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_game(self, table: Table, outcome: Outcome | None, for_party: bool) -> None:
        found = len(table.story.handouts)
        self.handouts.setText(f" Handouts · {found}")
        self.handouts.setVisible(bool(found))
        lines = []
        for goal in table.delve.goals:
            state: str = (players_state if for_party and not outcome else state_of)(table, goal)
            lines.append((labelled(goal), "missed" if outcome and state != "met" else state))
        if lines != self.lines:
            self.lines = lines
            self._list()

    def _list(self) -> None:
        clear(self._rows)
        self._heading.setText("Goals" if len(self.lines) > 1 else "Goal")
        for words, state in self.lines:
            name, shade, said = _SIGNS[state]
            sign, text = QLabel(), label(words, "muted" if state != "open" else "", wrap=True)
            sign.setPixmap(icon(name, shade).pixmap(16, 16))
            sign.setAlignment(Qt.AlignmentFlag.AlignTop)
            verdict = label(said, "small")
            verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
            line = row(sign, text, verdict, gap=7)
            line.setStretchFactor(text, 1)
            self._rows.addLayout(line)
            for each in (sign, text, verdict):
                # Or it would have no size until the next turn of the event loop.
                each.show()
        self._area.setFixedHeight(min(self._inside.heightForWidth(self._width) + 2, _DEEPEST))
        self.setFixedHeight(self.sizeHint().height())
