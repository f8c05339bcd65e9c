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

from designer.engine import rulings
from designer.model.things import Room
from designer.ui.app import begin, open_window
from designer.ui.balance.lab import Job
from designer.ui.dialogs.messages import Message
from designer.ui.files import samples
from designer.ui.generating.base import StockingDialog
from designer.ui.printing.dialog import PrintDialog
from designer.ui.printing.press import Press
from designer.ui.tracing import trace
from tests.ui.stress import stages as steps
from tests.ui.stress import watch
from tests.ui.stress.hands import Move
from tests.ui.stress.menu_bar import commands
from tests.ui.stress.monkey import Monkey, give_focus
from tests.ui.stress.outside import Outside

_BETWEEN_CHECKS = 400
_WAIT = Move("wait", lambda: None)
_NO_STAGE = steps.Stage(())
_HABIT = 0.5
"""The share of gestures that are the stage's habits."""
MENUS = "menus"
"""A stage that chooses every command of the menu bar."""
SCENES = "scenes"
"""A quick one that only notes which commands `MENUS` would find enabled."""


class Rampage:
    """Moves are made from a timer, so they go on inside dialogs, menus and a busy press.

    A seed fixes the monkey's luck and the game's dice, but not when timers fire and workers
    answer, so a second run may part from the first.
    """

    def __init__(self, seed, moves, stages, reached, *, awake=True, told=lambda _words: None):
        """The moves are shared among the stages. `reached` counts where the moves fell, and `told`
        hears of each before it is made.
        """
        self.seed, self.reached = seed, reached
        self._stages, self._awake, self._told = deque(stages), awake, told
        self._each, self._led = moves // len(stages), -moves
        self._stage, self._commands, self._chosen = _NO_STAGE, {}, set()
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
        self._commands = commands(window.menuBar())
        for name, command in self._commands.items():
            command.chosen.connect(partial(self._count, "commands", name))
        self.reached["all commands"] = Counter(self._commands.keys())
        window.resize(1366, 730)
        begin(window, self._sample)
        if self._awake:
            window.lab.wake()

    def _put_away(self):
        window, self._monkey.window, self._dialog = self._monkey.window, None, None
        self._commands = {}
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
                yield from self._ready()
            elif self.moves >= self._led + self._each:
                yield from self._lead_on()
            elif self.moves > self._checked + _BETWEEN_CHECKS and monkey.front is monkey.window:
                yield Move("check the dungeon", self._check)
            elif (
                self._stage.habits
                and monkey.front is monkey.window
                and self._random.random() < _HABIT
            ):
                yield from self._keep_habit()
            else:
                yield from monkey.gesture(self.moves - self._entered)
        yield from self._back_out()
        if monkey.window.isVisible():
            yield Move("check the dungeon", self._check)
            yield Move("look for leaks", self._check_for_leftovers)
        while monkey.window.isVisible():
            yield from monkey.keys("Ctrl+Q")
            yield from self._back_out("Don’t save")

    def _ready(self):
        """The main window in front, and a new one if that has quit."""
        yield from self._back_out()
        if self._monkey.window.isHidden():
            yield Move("start again", lambda: (self._put_away(), self._open()))
            yield from self._back_out()

    def _lead_on(self):
        yield from self._ready()
        name, window = self._stages.popleft(), self._monkey.window
        if name in (MENUS, SCENES):
            self._stage = _NO_STAGE
            yield from self._tour() if name == MENUS else self._survey()
            return
        if window.mode == "welcome" or window.play.spoilers.hides(window.desk.dungeon):
            yield from self._take([steps.OPEN_SAMPLE])
        yield Move("leave the field", window.canvas.setFocus)
        self._stage = steps.STAGES[name]
        self._led = self.moves
        yield from self._take(self._stage.way_in)
        if name == "simulation" and not window.balance.survey.running:
            yield Move("run again", window.balance.survey.run_again)

    def _keep_habit(self):
        window, stage = self._monkey.window, self._stage
        if window.mode == "welcome":
            yield from self._take([steps.OPEN_SAMPLE])
        strayed = stage.needs_game and not (window.mode == "play" and window.play.game)
        yield from self._take(stage.way_in if strayed else [self._random.choice(stage.habits)])

    def _survey(self):
        for scene in steps.SCENES:
            yield from self._take(scene)
            yield from self._ready()
            for name, command in self._commands.items():
                if command.is_enabled():
                    self._count("enabled", name)

    def _tour(self):
        """A command may undo its scene, which is then set again for those that are left."""
        self._chosen.clear()
        for scene in steps.SCENES:
            tried, fresh = set(self._chosen), False
            name = None
            while name or not fresh:
                if fresh := not name:
                    yield from self._take(scene)
                else:
                    tried.add(name)
                    yield from self._monkey.choose(self._commands[name])
                    for _ in range(self._each // 100):
                        yield from self._monkey.gesture()
                yield from self._ready()
                left = (n for n, c in self._commands.items() if n not in tried and c.is_enabled())
                name = next(left, None)

    def _take(self, some):
        monkey, window = self._monkey, self._monkey.window
        for step in some:
            if step == steps.WAIT_FOR_WORK:
                while _is_working(monkey.front):
                    yield _WAIT
            elif step == steps.OPEN_SCREEN:
                yield from () if window.play.players_screen.is_open else monkey.keys("F9")
            elif step == steps.TRACE:
                picture = self._outside.folder / "picture.png"
                yield Move(step, partial(trace, window, window.desk, picture))
            elif step == steps.GIVE_GOLD:
                yield Move(step, partial(window.play.live_game.rule, rulings.gold(5)))
            elif step == steps.OPEN_SAMPLE:
                yield Move(step, partial(window.files.open, self._sample))
                yield from self._back_out("Don’t save")
                yield Move("show all", partial(window.show_players, False))
            elif step == steps.TEST_ROOM:
                room = window.desk.level.all(Room)[-1]
                yield Move(step, partial(window.test_encounter, room.id))
                yield from self._back_out("Test it")
            elif step == steps.RIGHT_CLICK:
                yield from monkey.right_click_map()
            elif "▸" in step:
                yield from monkey.choose(self._commands[step])
            elif step.startswith("["):
                yield from monkey.click_button(step[1:-1])
            else:
                yield from monkey.keys(step)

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
        game = window.play.game if window.mode == "play" else None
        for name, running in {
            "two screens": window.play.players_screen.is_open,
            "a surprise": window.play.spoilers.hides(window.desk.dungeon),
            "a generated dungeon": window.desk.dungeon.origin.theme,
            "a wait for real dice": game and window.play.live_game.wanted,
            "a ruled game": game and _is_ruled(window.play.live_game.record),
            "a split party": game and game.table.apart,
            "simulation": window.balance.survey.running,
            "any work of the lab": any(job.running for job in window.findChildren(Job)),
            "stocking": isinstance(dialog, StockingDialog) and dialog.job.running,
            "autoplay": window.mode == "play" and window.play.live_game.running,
            "print": printing,
            "menu": QApplication.activePopupWidget(),
        }.items():
            if running:
                self._count("during", name)

    def _count(self, kind, name, *_):
        self.reached.setdefault(kind, Counter())[name] += 1
        if kind == "commands":
            self._chosen.add(name)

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


def _is_working(dialog):
    if isinstance(dialog, PrintDialog):
        return not dialog.count.text()
    return isinstance(dialog, StockingDialog) and dialog.job.running


def _is_ruled(record):
    return any(choice.verb.startswith("overrule:") for choice in record.choices[-20:])
