"""Balance mode as a whole."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from designer.editing.selection import Selection
from designer.model.grid import Box
from designer.model.placed import Place
from designer.ui.balance.advising import AdvicePanel
from designer.ui.balance.badges import LEGEND
from designer.ui.balance.danger import DangerMap
from designer.ui.balance.details import Deaths, Endings, Heroes, Sizes
from designer.ui.balance.lab import Lab
from designer.ui.balance.live import selected_room
from designer.ui.balance.outcomes import Outcomes
from designer.ui.balance.rooms import RoomTable
from designer.ui.balance.setup import SetupBar
from designer.ui.balance.survey import Survey
from designer.ui.canvas import Canvas
from designer.ui.chosen_party import ChosenParty
from designer.ui.design.beacon import Beacon
from designer.ui.design.checking import Checker
from designer.ui.design.problems import ProblemList
from designer.ui.desk import Desk
from designer.ui.play.panels.notice import Notice
from designer.ui.widgets import Segmented, column, row, rule, scrolling, surface

_HINT = "Click a room to pick it · Double-click to edit it in Design · Apply can be undone"


class BalanceView(QWidget):
    hinted = Signal(str, str)
    refreshed = Signal()
    design_wanted = Signal()

    def __init__(self, desk: Desk, lab: Lab, checker: Checker, chosen: ChosenParty) -> None:
        super().__init__()
        self._desk, self._checker = desk, checker
        self.survey, self.canvas = Survey(desk, lab, chosen), Canvas()
        self.canvas.shows_scale, self.canvas.foot = False, LEGEND
        self.canvas.handler = self.danger = DangerMap(self.canvas, self.pick, self._edit)
        self.notice, self.beacon = Notice(self.canvas), Beacon(self.canvas, desk)
        self.setup, self.outcomes = SetupBar(desk, self.survey), Outcomes()
        self.rooms, self.deaths, self.sizes = RoomTable(), Deaths(), Sizes()
        self.heroes, self.endings = Heroes(), Endings()
        self.advice, self.problems = AdvicePanel(desk, self.survey, lab), ProblemList(checker)
        self._tabs = Segmented([("Suggested changes", ""), ("Problems", "")])
        self._fitted: object = None
        self._lay_out()
        self.survey.changed.connect(self._refresh)
        self.rooms.picked.connect(self._find)
        self.rooms.opened.connect(self._edit)
        self.advice.place_wanted.connect(self._point_out)
        self.problems.chosen.connect(self.beacon.seek)
        checker.changed.connect(self._count_problems)
        for signal in (desk.changed, desk.level_changed):
            signal.connect(self._show_level)
        desk.selected.connect(self._show_selection)
        desk.sought.connect(self._reveal)

    @property
    def progress(self) -> str:
        return f"Seed {self.survey.seed}"

    def pick(self, room_id: int) -> None:
        level, room = self._desk.dungeon.find(room_id) or (None, None)
        if level and room:
            self._desk.show_level(level.id)
        self._desk.select(Selection.of(level, room) if level and room else Selection())

    def advise_on(self, room_id: int) -> None:
        self._show_tray(0)
        self.advice.forget()
        self.pick(room_id)
        self._show_selection()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_level()
        self._show_selection()
        self.setup.list_parties()
        self.survey.watch(True)
        self._refresh()
        self.hinted.emit("Balance", _HINT)

    def hideEvent(self, event: QHideEvent) -> None:
        self.survey.watch(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._desk.select(Selection())
        else:
            event.ignore()

    def _lay_out(self) -> None:
        self.problems.setFixedHeight(110)
        self.problems.hide()
        self._tabs.chosen.connect(self._show_tray)
        head = row(self._tabs, None, self.advice.controls, margins=(16, 7, 16, 5))
        left = column(
            self.setup, rule(), self.canvas, rule(), head, self.advice, self.problems, gap=0
        )
        left.setStretchFactor(self.canvas, 1)
        details = {
            "Rooms": self.rooms,
            "Heroes": scrolling(self.heroes),
            "Deaths": scrolling(self.deaths),
            "Endings": scrolling(self.endings),
            "Party size": scrolling(self.sizes),
        }
        pages, self.tabs = QStackedWidget(), Segmented([(title, "") for title in details])
        for detail in details.values():
            pages.addWidget(detail)
        self.tabs.chosen.connect(pages.setCurrentIndex)
        parts = column(self.outcomes, rule(), row(self.tabs, margins=(16, 8, 16, 2)), pages, gap=0)
        parts.setStretchFactor(pages, 1)
        right = surface("clear", parts)
        right.setFixedWidth(464)
        self.setLayout(column(surface("panel", row(left, rule(upright=True), right, gap=0))))

    def _show_tray(self, index: int) -> None:
        self._tabs.show_choice(index)
        self.advice.setVisible(not index)
        self.problems.setVisible(bool(index))
        self.advice.controls.setVisible(not index)

    def _count_problems(self) -> None:
        count = len(self._checker.heeded)
        self._tabs.buttons[1].setText(f"Problems ({count:,})" if count else "Problems")

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        survey, figures = self.survey, self.survey.figures
        report = figures.report if figures else None
        for part in (self.outcomes, self.heroes, self.deaths, self.endings):
            part.show_report(report)
        if report:
            self.tabs.buttons[2].setText(f"{report.tally.fate.noun.capitalize()}s")
        self.rooms.show_rooms(report, list(survey.rooms.values()))
        self.sizes.show_sizes(self._desk.catalogue.rules.party_sizes, survey)
        if self.danger.odds is not survey.rooms:
            self.danger.odds = survey.rooms
            self.canvas.update()
        if survey.problem:
            self.notice.announce("The runs stopped" if report else "No odds yet", survey.problem)
        else:
            self.notice.hide()
        self.refreshed.emit()

    def _show_level(self) -> None:
        desk = self._desk
        if self.isVisible():
            self.canvas.show_level(desk.level, desk.look)
            if self._fitted != (subject := (desk.history, desk.level.id, desk.level.bounds())):
                self._fitted = subject
                self.canvas.fit()

    def _show_selection(self) -> None:
        if self.isVisible():
            room = selected_room(self._desk)
            self.danger.chosen = room.id if room else None
            self.rooms.show_chosen(self.danger.chosen)
            self.advice.offer_room(room)
            self.canvas.update()

    def _reveal(self, box: Box) -> None:
        if self.isVisible():
            self.canvas.reveal(box)

    def _point_out(self, place: Place | None) -> None:
        if place:
            self.beacon.point_out(place)

    def _find(self, room_id: int) -> None:
        if found := self._desk.dungeon.find(room_id):
            self._desk.go_to(found[0].id, found[1])

    def _edit(self, room_id: int) -> None:
        if self._desk.dungeon.find(room_id):
            self.design_wanted.emit()
            self._find(room_id)
