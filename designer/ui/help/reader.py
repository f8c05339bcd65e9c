"""The manual's window. It stays open beside the work."""

from PySide6.QtCore import QPoint, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QWidget

from designer.content.folders import data_folder
from designer.model.errors import Refusal
from designer.ui.dialogs import messages
from designer.ui.help.contents import Contents
from designer.ui.help.manual import CONTENTS, Manual, Spot, terms
from designer.ui.help.sheet import Sheet
from designer.ui.widgets import ElidedLabel, column, icon_button, row, rule, search_box, surface

_WIDE, _SLIM = QSize(1080, 820), QSize(420, 380)
_TUTORIAL = "tutorial.md"
"""It is read while drawing."""


class Reader(QWidget):
    def __init__(self, parent: QWidget, manual: Manual) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Overfiend manual")
        self.manual, self.spot = manual, Spot("")
        self._past: list[tuple[Spot, int]] = []
        self._future: list[tuple[Spot, int]] = []
        self.sheet, self.contents = Sheet(manual.folder), Contents(manual)
        self.search, self._title = search_box("Search the manual"), ElidedLabel(tone="strong")
        self.back = icon_button("mdi6.arrow-left", "Back", self.go_back)
        self.forward = icon_button("mdi6.arrow-right", "Forward", self.go_forward)
        self.side = surface("window", column(self.search, self.contents, margins=(10, 8, 10, 8)))
        self.side.setFixedWidth(250)
        fold = icon_button("mdi6.dock-left", "Show or hide the contents", self._fold)
        bar = row(fold, self.back, self.forward, 6, self._title, gap=2, margins=(8, 8, 12, 8))
        bar.setStretchFactor(self._title, 1)
        page = surface("panel", column(bar, rule(), self.sheet, gap=0))
        self.setLayout(row(self.side, rule(upright=True), page, gap=0))
        self.setMinimumSize(420, 320)
        self._slim: bool | None = None
        self.contents.list_pages()
        self.contents.chosen.connect(self._choose)
        self.sheet.anchorClicked.connect(self.follow)
        self.search.textChanged.connect(self._look_up)
        self.search.returnPressed.connect(self._next_hit)
        keys = QKeySequence.StandardKey
        QShortcut(keys.Find, self, self._start_search)
        QShortcut(keys.Back, self, self.go_back)
        QShortcut(keys.Forward, self, self.go_forward)
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)
        QShortcut(QKeySequence("Esc"), self, self._escape)

    def take_shape(self, work: QWidget, *, slim: bool) -> None:
        """A slim one leaves the map in view. The user's own size stands until the shape changes."""
        if slim != self._slim:
            self._slim = slim
            self.side.setHidden(slim)
            room = self.screen().availableSize() - QSize(40, 70)
            self.resize((_SLIM if slim else _WIDE).boundedTo(room))
            corner = work.geometry().bottomRight() - self.rect().bottomRight() - QPoint(12, 40)
            self.move(corner if slim else work.geometry().center() - self.rect().center())

    def turn_to(self, spot: Spot) -> None:
        if self.spot.page and spot != self.spot:
            self._past.append((self.spot, self.sheet.place))
            self._future.clear()
        self._show(spot)
        self.sheet.go_to(0)
        if spot.anchor:
            self.sheet.scrollToAnchor(spot.anchor)

    def follow(self, link: QUrl) -> None:
        spot = self.spot.following(link.toString())
        if spot.page in self.manual.pages:
            self.turn_to(spot)
        elif not link.isRelative():
            QDesktopServices.openUrl(link)
        else:
            file = self.manual.folder / spot.page
            try:
                text = file.read_text(encoding="utf-8")
            except (OSError, UnicodeError):
                messages.tell(self, "That page is missing", f"{file} cannot be read.")
            else:
                messages.tell(self, file.name, f"It is the file {file}", text)

    def go_back(self) -> None:
        self._step(self._past, self._future)

    def go_forward(self) -> None:
        self._step(self._future, self._past)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.go_back()
        elif event.button() == Qt.MouseButton.ForwardButton:
            self.go_forward()

    def _step(self, source: list[tuple[Spot, int]], other: list[tuple[Spot, int]]) -> None:
        if source:
            other.append((self.spot, self.sheet.place))
            spot, place = source.pop()
            self._show(spot)
            self.sheet.go_to(place)

    def _show(self, spot: Spot) -> None:
        page = self.manual.pages[spot.page]
        if spot.page != self.spot.page:
            self.sheet.show_page(page)
        self.spot = spot
        self._title.setText(page.title)
        self.contents.point_at(spot)
        self.back.setEnabled(bool(self._past))
        self.forward.setEnabled(bool(self._future))

    def _choose(self, spot: Spot) -> None:
        self.turn_to(spot)
        self.sheet.mark(terms(self.search.text()))

    def _look_up(self, typed: str) -> None:
        if terms(typed):
            self.contents.list_hits(self.manual.search(typed))
        else:
            self.contents.list_pages()
            self.contents.point_at(self.spot)
            self.sheet.mark([])

    def _next_hit(self) -> None:
        """The first row is the count."""
        if terms(self.search.text()) and (hits := self.contents.count() - 1):
            self.contents.setCurrentRow(max(self.contents.currentRow(), 0) % hits + 1)

    def _start_search(self) -> None:
        self.side.show()
        self.search.setFocus()
        self.search.selectAll()

    def _fold(self) -> None:
        self.side.setVisible(self.side.isHidden())

    def _escape(self) -> None:
        if self.search.text():
            self.search.clear()
        else:
            self.close()


def show_manual(window: QWidget, page: str = CONTENTS) -> None:
    """A window has one reader. If that is at this page already, it keeps its place."""
    reader = window.findChild(Reader)
    if reader is None:
        try:
            reader = Reader(window, Manual(data_folder("docs")))
        except Refusal as refusal:
            messages.tell(window, "The manual is missing", str(refusal))
            return
    if reader.isHidden():
        reader.take_shape(window, slim=page == _TUTORIAL)
    reader.setWindowState(reader.windowState() & ~Qt.WindowState.WindowMinimized)
    reader.show()
    if reader.spot.page != page and page in reader.manual.pages:
        reader.turn_to(Spot(page))
    reader.raise_()
    reader.activateWindow()
    reader.sheet.setFocus()
