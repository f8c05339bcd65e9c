"""The table of rooms."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from designer.analysis.simulate.fate import DEATH
from designer.analysis.simulate.report import DRAGS, Report, RoomOdds
from designer.analysis.simulate.tally import PASSAGES, percent
from designer.ui.balance.gauges import BOLD, CENTRE, LEFT, RIGHT, block, write
from designer.ui.balance.wording import INK, deaths_and_routs, shade_of
from designer.ui.style import chrome, font
from designer.ui.widgets import ElidedLabel, as_tooltip, button, column, row

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_ARRIVALS = "These figures count only the parties that get there."


class Column(NamedTuple):
    title: str
    meaning: str
    text: Callable[[RoomOdds], str]
    rank: Callable[[RoomOdds], tuple[float, ...]]
    """The highest comes first."""


def _name(room: RoomOdds) -> str:
    return room.name.strip() or f"Room {room.number}"


def _fight(room: RoomOdds) -> float:
    return room.fight_turns if room.often_fought else 0


COLUMNS = (
    Column("Room", "Click a heading to sort by it", _name, lambda room: ()),
    Column(
        "Reached",
        "How many parties get there",
        lambda room: percent(room.reached) if room.reached.some else "never",
        lambda room: (room.reached.value,),
    ),
    Column(
        "Harm",
        "What the whole party loses there, on average",
        lambda room: f"{room.harm:.1f}" if room.harm >= 0.05 else "–",
        lambda room: (room.harm,),
    ),
    Column(
        "Danger",
        "The chance of losing a hero or fleeing there, counting the party’s earlier wounds",
        lambda room: percent(room.danger) if room.danger.some else "–",
        lambda room: (room.danger.value, room.id != PASSAGES, room.harm),
    ),
    Column(
        "Turns",
        f"How long its fight lasts. One of more than {DRAGS} turns drags",
        lambda room: f"{_fight(room):.0f}" if _fight(room) else "–",
        lambda room: (_fight(room),),
    ),
)
_DANGER, _TURNS = 3, 4


class _Rooms(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rooms: list[RoomOdds] = []
        self.order, self.levels = _DANGER, 1

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rooms)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        answers: dict[int, object] = {
            Qt.ItemDataRole.DisplayRole: "↓ " * (section == self.order) + COLUMNS[section].title,
            Qt.ItemDataRole.ToolTipRole: COLUMNS[section].meaning,
            Qt.ItemDataRole.TextAlignmentRole: RIGHT if section else LEFT,
        }
        return answers.get(role)

    def data(self, index: Index, role: int = 0) -> object:
        room = self.rooms[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return COLUMNS[index.column()].text(room)
        if role == Qt.ItemDataRole.ToolTipRole:
            visits = f"{room.reached.some:,} visits"
            return as_tooltip(f"{_name(room)}, in {visits}: {deaths_and_routs(room)}")
        return None

    def show_rooms(self, rooms: list[RoomOdds]) -> None:
        rank = COLUMNS[self.order].rank
        rooms = sorted(rooms, key=lambda room: (room.id == PASSAGES, room.level, room.number))
        rooms.sort(key=rank, reverse=True)
        if len(rooms) == len(self.rooms):
            self.rooms = rooms
        else:
            self.beginResetModel()
            self.rooms = rooms
            self.endResetModel()


class _Cells(QStyledItemDelegate):
    def __init__(self, table: "RoomTable", model: _Rooms) -> None:
        super().__init__(table)
        self._table, self._model = table, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        room, colours, place = self._model.rooms[index.row()], chrome(), index.column()
        box, text = QRectF(option.rect), COLUMNS[place].text(room)
        painter.save()
        if room.id == self._table.chosen:
            block(painter, box, colours.accent_wash, 0)
        ink, box = colours.text if room.harm else colours.muted, box.adjusted(4, 0, -4, 0)
        if place == _TURNS and room.drags:
            write(painter, box, f"{text}, drags", colours.accent, font(12, BOLD), RIGHT)
        elif place:
            write(painter, box, text, ink, font(13, BOLD) if place == _DANGER else font(), RIGHT)
        else:
            if room.id != PASSAGES:
                badge = QRectF(box.left(), box.center().y() - 10, 20, 20)
                block(painter, badge.adjusted(-1, -1, 1, 1), colours.rule, 11)
                block(painter, badge, shade_of(room.danger).colour, 10)
                face = font(11 if room.number < 100 else 8, BOLD)
                write(painter, badge, str(room.number), INK, face, CENTRE)
            if self._model.levels > 1 and room.level:
                write(painter, box, f"L{room.level}", colours.muted, font(11), RIGHT)
                box.adjust(0, 0, -20, 0)
            write(painter, box.adjusted(28, 0, 0, 0), text, ink, font(13, BOLD))
        painter.restore()


class RoomTable(QWidget):
    picked = Signal(int)
    opened = Signal(int)
    """Each gives a room's id: on a click, and on a double click."""

    def __init__(self) -> None:
        super().__init__()
        self.chosen: int | None = None
        self.model, self.view = _Rooms(self), QTableView(showGrid=False)
        view, head = self.view, self.view.horizontalHeader()
        view.setModel(self.model)
        view.setItemDelegate(_Cells(self, self.model))
        view.setAccessibleName("Rooms")
        view.setTabKeyNavigation(False)
        view.setSelectionMode(QTableView.SelectionMode.NoSelection)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(25)
        head.setStyleSheet("font-size: 12px; background: transparent;")
        head.setHighlightSections(False)
        head.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        head.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in enumerate((70, 52, 68, 68), 1):
            head.resizeSection(place, width)
        head.sectionClicked.connect(self._sort)
        view.selectionModel().currentRowChanged.connect(self._step)
        view.clicked.connect(self._pick)
        view.activated.connect(lambda index: self.opened.emit(self.model.rooms[index.row()].id))
        self.note = ElidedLabel(_ARRIVALS, "small")
        self._copy = button("Copy table", self._copy_table, "mdi6.content-copy", "link")
        foot = row(self.note, self._copy, margins=(4, 0, 0, 0))
        foot.setStretch(0, 1)
        self.setLayout(column(view, foot, gap=0, margins=(12, 0, 12, 2)))

    def show_rooms(self, report: Report | None, rooms: list[RoomOdds]) -> None:
        if report:
            self.model.levels = len(report.delve.dungeon.levels)
            if report.tally.visits[PASSAGES]:
                rooms = [*rooms, report.passages()]
        self.model.show_rooms(rooms)
        self.view.viewport().update()
        self._copy.setEnabled(bool(rooms))

    def show_chosen(self, room_id: int | None) -> None:
        self.chosen = room_id
        for line, room in enumerate(self.model.rooms):
            if room.id == room_id:
                self.view.scrollTo(self.model.index(line, 0))
        self.view.viewport().update()

    def _step(self, now: QModelIndex, before: QModelIndex) -> None:
        """By the arrow keys. Qt also makes the first row current when the table gets the focus."""
        if now.isValid() and before.isValid():
            self._pick(now)

    def _pick(self, index: QModelIndex) -> None:
        self.picked.emit(self.model.rooms[index.row()].id)

    def _sort(self, place: int) -> None:
        self.model.order = place
        self.model.show_rooms(self.model.rooms)
        self.view.horizontalHeader().viewport().update()
        self.view.viewport().update()

    def _copy_table(self) -> None:
        fate = self.model.rooms[0].fate if self.model.rooms else DEATH
        lines = [
            [
                "Level",
                "Number",
                *(each.title for each in COLUMNS),
                "Heroes lost" if fate == DEATH else "Heroes knocked out",
                f"A {fate.noun}",
                "Driven off",
            ]
        ]
        for room in self.model.rooms:
            place = (str(number or "") for number in (room.level, room.number))
            name, *cells = (" ".join(each.text(room).split()) for each in COLUMNS)
            # A spreadsheet would run a name that begins like a formula, or read on from a quote.
            name = name if name[0].isalnum() else f"'{name}"
            shares = map(percent, (room.any_death, room.driven_off))
            lines.append([*place, name, *cells, str(room.deaths), *shares])
        QApplication.clipboard().setText("\n".join("\t".join(line) for line in lines))
