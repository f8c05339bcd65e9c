"""The panel that lists what the active tool can make."""

from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame

from designer.ui.design.variant_list import VariantList
from designer.ui.reshaping.mirror_switch import MirrorSwitch
from designer.ui.reshaping.mirroring import Mirroring
from designer.ui.tools.tool import Tool
from designer.ui.widgets import (
    ElidedLabel,
    Segmented,
    button,
    clear,
    column,
    heading,
    label,
    row,
    search_box,
)

_SEARCHED_FROM = 7


class Palette(QFrame):
    picked = Signal()
    """By mouse or Enter, so the map should have the keyboard back."""
    changed = Signal()
    library_wanted = Signal(str)

    def __init__(self, mirroring: Mirroring) -> None:
        super().__init__()
        self._tool: Tool | None = None
        self._heading, self._game = heading(""), ElidedLabel(tone="small")
        self._game.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        title = row(self._heading, self._game)
        title.setStretchFactor(self._game, 1)
        self.search = search_box("Search name or ability")
        self.rows = VariantList()
        self._sizes: Segmented | None = None
        self._sizing = column(gap=6)
        self._nothing = label("Nothing here matches.", "small")
        self.make = button(
            "", lambda: self.library_wanted.emit(self._tool and self._tool.role), "mdi6.plus"
        )
        top = column(
            title,
            self.search,
            self._sizing,
            self._nothing,
            gap=10,
            margins=(8, 0, 8, 0),
        )
        self._mirror = MirrorSwitch(mirroring)
        self._mirror.chosen.connect(self.picked)
        foot = column(self.make, self._mirror, gap=8, margins=(8, 0, 8, 0))
        self.setLayout(column(top, self.rows, foot, margins=(8, 16, 8, 12)))
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self.picked)
        self.rows.currentRowChanged.connect(self._choose)
        self.rows.itemClicked.connect(self.picked)
        self.rows.itemActivated.connect(self.picked)

    def show_tool(self, tool: Tool) -> None:
        self._tool = tool
        self._heading.setText(tool.heading)
        self._game.setText(tool.desk.catalogue.rules.name if tool.role else "")
        with QSignalBlocker(self.rows):
            self.search.clear()
            self.rows.show_variants(tool.variants)
        self._list_sizes(tool)
        self.rows.setCurrentRow(min(tool.chosen, len(tool.variants) - 1))
        self.rows.setAccessibleName(tool.heading)
        self.rows.setDragEnabled(tool.droppable)
        self.search.setPlaceholderText("Search name or ability" if tool.role else "Search")
        self.search.setVisible(len(tool.variants) >= _SEARCHED_FROM)
        self._nothing.hide()
        self._mirror.setVisible(tool.mirrors)
        self.make.setVisible(bool(tool.role))
        self.make.setText(f" New {tool.role}…")
        self.make.setAccessibleName(f"New {tool.role}")

    def cycle(self, step: int) -> None:
        if shown := self._shown():
            here = shown.index(current) if (current := self.rows.currentRow()) in shown else -1
            self.rows.setCurrentRow(shown[(here + step) % len(shown)])

    def choose_size(self, index: int) -> None:
        if self._tool:
            self._tool.choose_size(self._tool.sizes[index])
            self._show_size(self._tool)
            self.changed.emit()

    def _list_sizes(self, tool: Tool) -> None:
        clear(self._sizing)
        captions = [tool.size_caption(size) for size in tool.sizes]
        self._sizes = Segmented([(caption, "") for caption in captions]) if captions else None
        if self._sizes:
            for each, caption in zip(self._sizes.buttons, captions, strict=True):
                each.setAccessibleName(f"{tool.sizing} {caption}" if caption.isdigit() else caption)
                each.setStyleSheet("padding: 0")
            self._sizes.chosen.connect(self.choose_size)
            self._sizing.addWidget(heading(tool.sizing))
            self._sizing.addWidget(self._sizes)
            self.setTabOrder(self.search, self._sizes.buttons[0])
            for before, after in pairwise(self._sizes.buttons):
                self.setTabOrder(before, after)
        self._show_size(tool)

    def _show_size(self, tool: Tool) -> None:
        if self._sizes:
            self._sizes.show_choice(tool.sizes.index(tool.size))

    def _shown(self) -> list[int]:
        return [index for index in range(self.rows.count()) if not self.rows.isRowHidden(index)]

    def _narrow(self, search: str) -> None:
        self.rows.narrow(search)
        shown = self._shown()
        self._nothing.setVisible(not shown)
        here, wanted = self.rows.currentRow(), search.strip().casefold()

        def rank(index: int) -> tuple[bool, bool, bool]:
            """One that is called that comes before one that is only like it."""
            name = self.rows.variants[index].name.casefold()
            return name != wanted, wanted not in name, index != here

        if shown:
            self.rows.setCurrentRow(min(shown, key=rank))

    def _choose(self, index: int) -> None:
        if self._tool and index >= 0:
            self._tool.choose(index)
            self._show_size(self._tool)
            self.changed.emit()
