"""The list of monsters that an import would bring in."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from designer.content.themes import theme
from designer.drawing.tokens import Token, token_symbol
from designer.model.entries import Entry
from designer.rulebook.rulebook import Rulebook
from designer.ui.style import icon
from designer.ui.widgets import as_tooltip, symbol_pixmap


class MonsterPreview(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAccessibleName("Preview")
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setIconSize(QSize(24, 24))
        self.header().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_monsters(self, rules: Rulebook, skipped: list[str], entries: Iterable[Entry]) -> None:
        """Skipped rows come first, where they cannot be missed."""
        model = rules.stat_models["monster"]
        titles = [stat.name for stat in rules.summary(model()).stats]
        self.clear()
        self.setColumnCount(len(titles) + 2)
        self.setHeaderLabels(["Name", *titles, "Also"])
        for reason in skipped:
            item = QTreeWidgetItem(self, [reason])
            item.setIcon(0, icon("mdi6.alert-outline", "danger"))
            item.setToolTip(0, as_tooltip(reason))
            item.setFirstColumnSpanned(True)
        for entry in entries:
            summary = rules.summary(model.model_validate(entry.stats))
            values = {stat.name: stat.value for stat in summary.stats}
            also = ", ".join(filter(None, (summary.gear, *(t.name for t in summary.traits))))
            item = QTreeWidgetItem(self, [entry.name, *(values.get(t, "") for t in titles), also])
            token = token_symbol(Token.of(entry, {}).as_of_its_kind(), theme("ink"))
            item.setIcon(0, QIcon(symbol_pixmap(token, 24)))
            item.setToolTip(0, as_tooltip(entry.about[:600]))
        header = self.header()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for index, width in enumerate((200, *[min(88, 390 // len(titles))] * len(titles), 40)):
            header.resizeSection(index, width)
