"""The question asked before writing over what another window or program has saved."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from designer.content.saving import Stamp, has_changed
from designer.formats.native.recovery import keep_replaced
from designer.model.errors import BadFile
from designer.ui.dialogs import messages

OVERWRITE, KEEP_BOTH, _SAVE_AS = "Overwrite", "Keep both", "Save as…"


def ask_about_change(parent: QWidget, name: str, safe_answer: str = KEEP_BOTH) -> str:
    """Whoever acts on `OVERWRITE` must first keep a recovery copy."""
    text = (
        "Another window or program has changed it too. If you overwrite it, "
        "that version is kept under File ▸ Recover a copy…"
    )
    title = f"{name} has changed on disk"
    return messages.ask(parent, title, text, "Cancel", OVERWRITE, safe_answer)


def save_checked(
    parent: QWidget,
    path: Path,
    stamp: Stamp,
    write: Callable[[Path], bool],
    save_as: Callable[[], bool],
) -> bool:
    """Save a file that had this `stamp` when it was last read or written. Says whether it did."""
    if has_changed(path, stamp):
        answer = ask_about_change(parent, path.name, _SAVE_AS)
        if answer != OVERWRITE:
            return answer == _SAVE_AS and save_as()
        try:
            keep_replaced(path)
        except BadFile as fault:
            messages.tell(parent, f"{path.name} was not saved", str(fault))
            return False
    return write(path)
