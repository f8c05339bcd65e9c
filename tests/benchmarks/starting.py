"""How quickly it starts: `python -m tests.benchmarks.starting [PROGRAM]`.

Each figure is the median of fresh processes, with the bytecode compiled and the disk's cache warm.
The window's runs from the start of the process to the end of its first paint, on the display if
there is one. With the path of an installed `overfiend`, only the commands are timed.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TRIES = 7

TO_FIRST_PAINT = """
import os, sys, time
from importlib.machinery import SourceFileLoader

def watch():
    from PySide6.QtCore import QTimer
    from designer.ui.window import Window

    def painted():
        print(time.time(), time.process_time(), flush=True)
        os._exit(0)

    # The timer fires when the window and all its children have been painted.
    Window.paintEvent = lambda *_: QTimer.singleShot(0, painted)

def load(loader, module, usual=SourceFileLoader.exec_module):
    usual(loader, module)
    if module.__name__ == "designer.ui.window":
        watch()

SourceFileLoader.exec_module = load
from designer.__main__ import start
start()
"""


def run(command, home):
    screen = {} if os.environ.get("DISPLAY") else {"QT_QPA_PLATFORM": "offscreen"}
    variables = {**os.environ, **screen, "OVERFIEND_HOME": home}
    return subprocess.check_output(command, cwd=ROOT, env=variables)


def to_exit(command, home):
    """Seconds by the clock, and of the processor."""
    began, before = time.time(), sum(os.times()[2:4])
    run(command, home)
    return time.time() - began, sum(os.times()[2:4]) - before


def to_first_paint(words, home):
    began = time.time()
    ended, processor = map(float, run([sys.executable, "-c", TO_FIRST_PAINT, *words], home).split())
    return ended - began, processor


def medians(measure, words, *, same_home=False):
    with tempfile.TemporaryDirectory() as homes:
        tries = [measure(words, f"{homes}/{0 if same_home else n}") for n in range(TRIES + 1)]
    return map(statistics.median, zip(*tries[1:], strict=True))


def rows(installed):
    program = installed or [sys.executable, "-m", "designer"]
    samples = sorted(ROOT.glob("sample_dungeons/*.dungeon"))
    yield "Python alone", *medians(to_exit, [sys.executable, "-c", "pass"]), 0.5
    yield "--version", *medians(to_exit, [*program, "--version"]), 0.5
    for sample in samples:
        yield f"info {sample.name}", *medians(to_exit, [*program, "info", sample]), 0.5
    if not installed:
        yield "The window, on the very first start", *medians(to_first_paint, []), 2
        yield "The window, with its welcome", *medians(to_first_paint, [], same_home=True), 2
        yield f"The window, with {samples[2].name}", *medians(to_first_paint, [samples[2]]), 2


def main():
    compileall.compile_dir(ROOT / "designer", quiet=1)
    missed = False
    print(f"{'Seconds':56} clock  processor")
    for name, clock, processor, most in rows(sys.argv[1:]):
        missed |= clock > most
        verdict = "  MISSED" * (clock > most)
        print(f"{name:56}{clock:6.2f}{processor:8.2f}    at most {most}{verdict}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
