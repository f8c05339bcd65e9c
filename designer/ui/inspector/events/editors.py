"""The editors that an event's form adds to the usual ones."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu

from designer.ui.inspector.editors import ChoiceEditor, ProseEditor, TextEditor
from designer.ui.inspector.lists import GroupEditor
from designer.ui.style import icon, restyle
from designer.ui.widgets import as_caption, button, icon_button

PICK = "Pick on the map"


class SentenceEditor(GroupEditor):
    """Says what the whole form comes to."""

    def __init__(self) -> None:
        super().__init__()
        restyle(self.note, tone="")


class WideChoiceEditor(ChoiceEditor):
    wide = True


class TargetEditor(WideChoiceEditor):
    """A list, and a button that runs the slot's action for picking on the map."""

    def __init__(self) -> None:
        super().__init__()
        self.pick = icon_button("mdi6.crosshairs-gps", PICK, lambda: self.slot.actions[PICK]())
        self.pick.setProperty("tone", "card")
        if line := self.layout():
            line.setSpacing(4)
            line.addWidget(self.pick)


class NameEditor(TextEditor):
    """Any text, with a menu of the names that are in use."""

    def __init__(self) -> None:
        super().__init__()
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_options)
        end = QLineEdit.ActionPosition.TrailingPosition
        opener = self._line.addAction(icon("mdi6.chevron-down"), end)
        opener.setToolTip("Those in this dungeon")
        opener.triggered.connect(
            lambda: self.menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        )

    def _list_options(self) -> None:
        self.menu.clear()
        for name in self.slot.options():
            self.menu.addAction(as_caption(name), partial(self.entered.emit, name))
        if self.menu.isEmpty():
            self.menu.addAction("None yet. Type a name").setEnabled(False)


class ShortProseEditor(ProseEditor):
    heights = 32, 140


class LinkEditor(GroupEditor):
    """A sentence about another thing, with a button beside its title that goes there."""

    adds = True

    def __init__(self) -> None:
        super().__init__()
        self.field = button("Show", lambda: self.entered.emit(None), tone="link")
