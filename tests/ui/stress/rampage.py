"""One seed's run: open a window, let the monkey at it, and put everything away."""

import gc
import multiprocessing
import random
import tempfile
import time
import weakref
from collections import Counter, deque
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEvent, QEventLoop, QThread, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from designer.ui.app import begin, open_window
from designer.ui.balance.lab import Job
from designer.ui.dialogs.messages import Message
from designer.ui.files import samples
from designer.ui.printing.dialog import PrintDialog
from designer.ui.printing.press import Press
from tests.ui.stress import watch
from tests.ui.stress.hands import Move
from tests.ui.stress.monkey import Monkey, give_focus
from tests.ui.stress.outside import Outside

_BETWEEN_CHECKS = 400
_WAIT = Move("wait", lambda: None)
STAGES = {
    "design": ("Ctrl+1",),
    "autoplay": ("Ctrl+2", "Return", "F5"),
    "simulation": ("Ctrl+3",),
    "print": ("Ctrl+P",),
    "play": ("Ctrl+2", "Return"),
    "manual": ("F1",),
    "generator": ("Ctrl+Shift+N",),
}
"""Where it may be led, and by which keys."""


class Rampage:
    """Moves are made from a timer, so they go on inside dialogs, menus and a busy press.

    A seed fixes the monkey's luck and the game's dice, but not when timers fire and workers
    answer, so a second run may part from the first.
    """

    def __init__(self, seed, steps, stages, reached, *, awake=True, told=lambda _words: None):
        """The steps are shared among the stages. `reached` counts where the moves fell, and `told`
        hears of each before it is made.
        """
        self.seed, self.reached = seed, reached
        self._stages, self._awake, self._told = deque(stages), awake, told
        self._each, self._led = steps // len(stages), -steps
        self.faults, self.moves, self.slowest, self.most_workers = [], 0, (0.0, ""), 0
        self._last = deque(maxlen=25)
        self._random, self._loop = random.Random(seed), QEventLoop()
        self._sample = samples()[seed % len(samples())]
        self._unfinished, self._presses, self._pause = [], [], 0
        self._dialog, self._entered, self._checked, self._over = None, 0, 0, False

    def run(self):
        random.seed(self.seed)
        with tempfile.TemporaryDirectory() as scratch, watch.faults_to(self._fault):
            self._scratch = Path(scratch)
            self._outside = Outside(self._scratch, self._random)
            # With no pause between breaths, moves fall inside even the shortest print.
            with self._outside.standing_in(), patch("designer.ui.printing.press._BREATH", 0):
                self._monkey = Monkey(None, self._random, self._outside)
                self._open()
                self._script = self._whole()
                QTimer.singleShot(0, self._loop, self._tick)
                self._loop.exec()
                self._put_away()
        random.seed()
        return self

    def window_is_freed(self):
        gc.collect()
        return self._desk() is None

    def _open(self):
        window = self._monkey.window = open_window()
        self._desk = weakref.ref(window.desk)
        window.desk.opened.connect(self._note_opening)
        for name, action in window.menus.actions.items():
            action.triggered.connect(partial(self._count, "commands", name))
        self.reached["all commands"] = Counter(window.menus.actions.keys())
        window.resize(1366, 730)
        begin(window, self._sample)
        if self._awake:
            window.lab.wake()

    def _put_away(self):
        window, self._monkey.window, self._dialog = self._monkey.window, None, None
        window.lab.closed.result()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _note_opening(self):
        self._opened = self._monkey.window.desk.dungeon

    def _whole(self):
        monkey = self._monkey
        yield _WAIT
        while self._stages or self.moves < self._led + self._each:
            if monkey.window.isHidden():
                yield from self._back_out()
                yield Move("start again", lambda: (self._put_away(), self._open()))
            elif self.moves >= self._led + self._each:
                yield from self._lead_on()
            elif self.moves > self._checked + _BETWEEN_CHECKS and monkey.front is monkey.window:
                yield Move("check the dungeon", self._check)
            else:
                yield from monkey.gesture(self.moves - self._entered)
        yield from self._back_out()
        if monkey.window.isVisible():
            yield Move("check the dungeon", self._check)
            yield Move("look for leaks", self._check_for_leftovers)
        while monkey.window.isVisible():
            yield from monkey.keys("Ctrl+Q")
            yield from self._back_out("Don’t save")

    def _lead_on(self):
        monkey = self._monkey
        yield from self._back_out()
        if monkey.window.isHidden():
            return
        if monkey.window.mode == "welcome":
            yield Move("open a sample", partial(monkey.window.files.open, self._sample))
        yield Move("leave the field", monkey.window.canvas.setFocus)
        stage, survey = self._stages.popleft(), monkey.window.balance.survey
        self._led = self.moves
        yield from monkey.keys(*STAGES[stage])
        if stage == "simulation" and not survey.running:
            yield Move("run again", survey.run_again)
        while isinstance(monkey.front, PrintDialog) and not monkey.front.count.text():
            yield _WAIT

    def _back_out(self, answer=""):
        monkey, start = self._monkey, self.moves
        while monkey.front is not monkey.window or self._unfinished:
            front = monkey.front
            if self.moves - start > 2000:
                self._fault(f"There is no way out of {front}")
                front.hide()
            if isinstance(front, Message) and (each := front.buttons.get(answer)):
                yield from monkey.click(each, each.rect().center())
            elif front is monkey.window:
                yield _WAIT
            elif isinstance(front, QDialog) and self.moves - start > 20:
                yield from monkey.gesture(self.moves)
            else:
                yield from monkey.keys("Esc")

    def _tick(self):
        """A move that has not returned gives way only to something that waits for the user."""
        QTimer.singleShot(self._pause, self._loop, self._tick)
        self._pause = 1
        busy = sum(press.busy for press in self._presses)
        depth = QThread.currentThread().loopLevel() + busy
        if self._over or (self._unfinished and depth <= self._unfinished[-1]):
            return
        self._look()
        try:
            move = next(self._script)
        except StopIteration:
            self._over = True
            self._loop.quit()
            return
        except Exception:
            self._script = self._whole()
            raise
        if move is _WAIT:
            return
        self._pause = 0
        self._tally(busy)
        self.moves = number = self.moves + 1
        self._last.append(f"{number}: {move.words}")
        self._told(self._last[-1])
        self._unfinished.append(depth)
        start = time.thread_time()
        try:
            move.make()
        finally:
            self._unfinished.pop()
        if self.moves == number and not move.words.startswith(("check", "start")):
            words = " / ".join([*self._last][-2:])
            self.slowest = max(self.slowest, (time.thread_time() - start, words))

    def _look(self):
        window, dialog = self._monkey.window, QApplication.activeModalWidget()
        if self._monkey.front.isVisible():
            give_focus(self._monkey.front)
        if dialog is not self._dialog:
            self._dialog = dialog
            self._presses = window.findChildren(Press)
        if self._monkey.front is window:
            self._entered = self.moves

    def _tally(self, printing):
        window, dialog, front = self._monkey.window, self._dialog, self._monkey.front
        if front is not window and front.isWindow() and not QApplication.activePopupWidget():
            self._count("dialogs", type(front).__name__)
        self.most_workers = max(self.most_workers, len(multiprocessing.active_children()))
        self._count("modes", window.mode)
        self._count("games", window.desk.dungeon.rules)
        for name, running in {
            "simulation": window.balance.survey.running,
            "any work of the lab": any(job.running for job in window.lab.findChildren(Job)),
            "stocking": hasattr(dialog, "stocked") and dialog.job.running,
            "autoplay": window.mode == "play" and window.play.live_game.running,
            "print": printing,
            "menu": QApplication.activePopupWidget(),
        }.items():
            if running:
                self._count("during", name)

    def _count(self, kind, name, *_):
        self.reached.setdefault(kind, Counter())[name] += 1

    def _check(self):
        window, self._checked = self._monkey.window, self.moves
        watch.check_saving(window.desk.dungeon, self._scratch / "check.dungeon")
        if window.mode == "design":
            watch.check_undoing(window.desk, self._opened)

    def _check_for_leftovers(self):
        """With every dialog and menu shut, none should still be kept."""
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        left = [each for each in self._monkey.window.findChildren(QDialog) if each.isHidden()]
        assert not left, f"dialogs were left behind: {left}"

    def _fault(self, what):
        self.faults.append((what, [*self._last]))
        self._told(what)
