"""The controls for who plays, and for how far and how fast the tactics go."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QComboBox, QFrame, QWidget

from designer.engine.core.figure import HEROES, MONSTERS
from designer.rulebook.dice import RealDice
from designer.ui import settings
from designer.ui.play.live_game import SPEEDS, LiveGame
from designer.ui.style import set_icon
from designer.ui.widgets import (
    Segmented,
    button,
    column,
    icon_button,
    label,
    native_keys,
    row,
    rule,
)

_ZOOM = 168
"""Pixels of the map's width that go to its zoom buttons, and to the margins."""
_ROLLERS = {
    RealDice.NONE: ("None", "The computer rolls for everybody"),
    RealDice.HEROES: (
        "Heroes",
        "The players roll real dice for their heroes. The computer makes the other rolls",
    ),
    RealDice.ALL: ("All", "Real dice for everybody. The computer makes only the secret rolls"),
}


class PlaybackControls(QFrame):
    """The buttons at the foot of the map that rewind, step, play and stop."""

    def __init__(self, over: QWidget, live_game: LiveGame) -> None:
        super().__init__(over)
        self._over, self._live_game = over, live_game
        self.setProperty("surface", "float")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.rewind = button("Rewind", live_game.take_back, "mdi6.rewind", "quiet")
        self.rewind.setToolTip(native_keys("Take back the last thing that you did (Ctrl+Left)"))
        self.forward = icon_button("mdi6.redo", "Undo the rewind", live_game.undo_rewind, 26)
        steps: tuple[tuple[str, Callable[[], None], str], ...] = (
            ("Step", live_game.step, "one action (Ctrl+Right)"),
            ("Turn", live_game.play_turn, "the rest of this turn"),
            ("Fight", live_game.play_fight, "to the end of this fight, or of the next"),
            ("To the end", live_game.play_out, "the rest of the delve, without pauses"),
        )
        self._steps = [button(caption, act, tone="quiet") for caption, act, _ in steps]
        self._caption = label("Computer plays:", "muted")
        for each, (*_, what) in zip(self._steps, steps, strict=True):
            each.setToolTip(native_keys(f"Let the computer play {what}"))
        self.watch = button("Watch", self.watch_or_stop, "mdi6.play", "quiet")
        self.watch.setToolTip("Watch the computer play everybody. Esc stops it at once")
        self.watch.setFixedWidth(80)
        self.speed = QComboBox()
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("How fast the computer plays")
        self.speed.setProperty("tone", "quiet")
        self.speed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.speed.addItems(list(SPEEDS))
        self.speed.setCurrentText(settings.SPEED.get())
        self.speed.textActivated.connect(self._choose_speed)
        live_game.pause = SPEEDS[self.speed.currentText()]
        parts: tuple[QWidget | int, ...] = (
            self.rewind,
            self.forward,
            rule(upright=True),
            6,
            self._caption,
            *self._steps,
            self.watch,
        )
        self.setLayout(row(*parts, self.speed, gap=2, margins=(2, 2, 2, 2)))
        over.installEventFilter(self)

    def refresh(self) -> None:
        live_game = self._live_game
        playable = bool(live_game.game and live_game.game.decision and not live_game.wanted)
        self.setVisible(live_game.game is not None)
        self.rewind.setEnabled(live_game.may_take_back)
        self.forward.setEnabled(live_game.may_undo_rewind)
        for each in (*self._steps, self.watch):
            each.setEnabled(playable)
        name, icon = ("Stop", "mdi6.stop") if live_game.running else ("Watch", "mdi6.play")
        if name != self.watch.accessibleName():
            self.watch.setText(f" {name}")
            self.watch.setAccessibleName(name)
            set_icon(self.watch, icon, "accent" if live_game.running else "muted")

    def watch_or_stop(self) -> None:
        (self._live_game.stop if self._live_game.running else self._live_game.watch)()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            # In a narrow window the words go. Failing that, it all sits above the zoom.
            for rewind, captioned in ((" Rewind", True), ("", True), ("", False)):
                self.rewind.setText(rewind)
                self._caption.setVisible(captioned)
                self.adjustSize()
                if not (crowded := self.width() + _ZOOM > self._over.width()):
                    break
            self.move(12, self._over.height() - self.height() - (48 if crowded else 10))
        return False

    def _choose_speed(self, name: str) -> None:
        settings.SPEED.set(name)
        self._live_game.pause = SPEEDS[name]
        self._live_game.resume()


class WhoPlays(QWidget):
    """Who runs each side, and who rolls the dice."""

    def __init__(self, live_game: LiveGame) -> None:
        super().__init__()
        self._live_game = live_game
        self.sides = {s: Segmented([("By hand", ""), ("Computer", "")]) for s in (HEROES, MONSTERS)}
        self.dice = Segmented([(caption, "") for caption, _ in _ROLLERS.values()])
        for segment, (_, tip) in zip(self.dice.buttons, _ROLLERS.values(), strict=True):
            segment.setToolTip(tip)
        rows = []
        for name, each in zip(
            ("Heroes", "Monsters", "Real dice"), (*self.sides.values(), self.dice), strict=True
        ):
            for segment in each.buttons:
                if each is not self.dice:
                    segment.setFixedWidth(92)
                segment.setAccessibleName(f"{name}: {segment.text()}")
            rows.append(row(label(name, "muted"), None, each))
        for side, each in self.sides.items():
            each.chosen.connect(partial(self._run_side, side))
        self.dice.chosen.connect(self._roll)
        self.setLayout(column(*rows, gap=3, margins=(16, 2, 16, 10)))

    def refresh(self) -> None:
        for side, each in self.sides.items():
            each.show_choice(not self._live_game.hands[side])
        self.dice.show_choice(list(_ROLLERS).index(self._live_game.real_dice))

    def _run_side(self, side: int, index: int) -> None:
        self._live_game.run_side(side, by_hand=not index)

    def _roll(self, index: int) -> None:
        settings.REAL_DICE.set(list(_ROLLERS)[index])
        self._live_game.use_real_dice(list(_ROLLERS)[index])
