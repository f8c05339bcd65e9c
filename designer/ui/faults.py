"""When the app itself goes wrong: copy the work, write a log, and say so."""

import platform
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QTimer

from designer import __version__
from designer.content.folders import user_folder
from designer.ui.dialogs import messages
from designer.ui.window import Window


def catch_faults(window: Window) -> None:
    """A fault in painting comes again with every frame, so each place is reported once."""
    seen: set[str] = set()

    def caught(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if not isinstance(error, Exception):
            sys.__excepthook__(kind, error, trace)
            return
        place = "".join(traceback.format_tb(trace)[-1:])
        if place in seen:
            return
        seen.add(place)
        details = "".join(traceback.format_exception(error))
        logged = _log(details)
        copied = False
        with suppress(Exception):
            copied = window.files.autosave.write().result()
        with suppress(Exception):
            window.play.lifecycle.autosave.secure()
        safe = (
            "A recovery copy of your dungeon has been kept"
            if copied
            else "No recovery copy could be kept"
        )
        text = (
            f"This is a fault in Overfiend, not in what you did. {safe}. "
            f"It is best to save under a new name and restart. {logged}"
        )
        QTimer.singleShot(
            0, window, lambda: messages.tell(window, "Something went wrong", text, details)
        )

    sys.excepthook = caught


def _log(details: str) -> str:
    log = user_folder() / "faults.log"
    head = f"{datetime.now():%Y-%m-%d %H:%M:%S}, Overfiend {__version__}, {platform.platform()}"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{head}\n{details}\n")
    except OSError:
        return ""
    return f"The details are in {log}"
