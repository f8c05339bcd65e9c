"""Printing and exporting from the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from designer.model.errors import Refusal
from designer.ui.desk import Desk
from designer.ui.dialogs import messages
from designer.ui.files import Files

if TYPE_CHECKING:
    from designer.ui.window import Window


def print_pdf(window: "Window", desk: Desk, files: Files) -> None:
    # reportlab is slow to load, and most uses of the app print nothing.
    from designer.ui.printing.choices import PRESETS
    from designer.ui.printing.dialog import PrintDialog

    if not window.may_look():
        return
    dialog = PrintDialog(window, desk, files.suggested(".pdf"))
    if window.for_players:
        dialog.choices.choose(PRESETS["Players’ handouts"])
    dialog.noted.connect(files.noted)
    dialog.exec()
    dialog.deleteLater()


def export(window: "Window", desk: Desk, files: Files) -> None:
    """Until a file is written or it is cancelled, the dialog comes back with its choices."""
    from designer.formats.exporters.exporting import FOUNDRY_SUFFIX, name_warning
    from designer.formats.exporters.foundry.scene import how_to_import
    from designer.ui.dialogs.exporting import ExportDialog

    if not window.may_look():
        return
    dialog = ExportDialog(window, desk.dungeon, desk.level.id, window.for_players)
    while dialog.exec():
        suggested = files.suggested(dialog.suffix, dialog.detail)
        if name_warning(suggested):
            suggested = suggested.with_stem(suggested.stem.replace(".", " "))
        if not (path := messages.ask_where(window, "Export", suggested, f"*{dialog.suffix}")):
            continue
        if dialog.suffix == FOUNDRY_SUFFIX and not _may_write_picture(window, path):
            continue
        try:
            with _busy():
                dialog.write(path)
        except Refusal as refusal:
            messages.tell(window, "Nothing was exported", str(refusal))
        else:
            files.noted.emit(f"Exported {path.name} to {path.parent}. {name_warning(path)}".strip())
            if dialog.suffix == FOUNDRY_SUFFIX:
                messages.tell(window, "Now take it to Foundry", how_to_import(path))
            break
    dialog.deleteLater()


def _may_write_picture(window: "Window", scene: Path) -> bool:
    from designer.formats.exporters.foundry.scene import is_in_the_way, picture_beside

    picture = picture_beside(scene)
    question = f"The scene’s picture will be called {picture.name}, and another file has that name."
    return messages.may_write(window, picture, question if is_in_the_way(scene) else "")


@contextmanager
def _busy() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
