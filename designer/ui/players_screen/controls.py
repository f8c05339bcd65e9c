"""The Overfiend's bar for the players' screen. It is there only while that is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from designer.engine.board.grid import tile_at
from designer.engine.witness import knows_of_fight
from designer.geometry.regions import room_at
from designer.model.grid import Square
from designer.ui.canvas import Canvas
from designer.ui.play.map.map_view import MapView
from designer.ui.play.panels.handouts import HandoutViewer
from designer.ui.players_screen import displays
from designer.ui.players_screen.calibration import Calibration
from designer.ui.players_screen.screen import FLAT, TOKENS, ZOOM, ZOOMS, PlayersScreen
from designer.ui.players_screen.showing import fill_show_menu, likeness, papers, room_text
from designer.ui.style import set_icon
from designer.ui.widgets import as_caption, button, heading, icon_button, label, row

_WAYS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}


class ScreenControls(QFrame):
    def __init__(
        self, screen: PlayersScreen, canvas: Canvas, map_view: MapView, handouts: HandoutViewer
    ) -> None:
        super().__init__()
        self._handouts = handouts
        handouts.shared.connect(self._show_handout)
        self._screen, self._canvas, self._map_view = screen, canvas, map_view
        self.setProperty("surface", "panel")
        self.offer = button("Show", icon="mdi6.image-text", tone="quiet")
        self.offer.setToolTip("Show the players some text, a handout or a monster’s picture")
        self.offer.setMenu(self._menu(self._fill_offers))
        self.back = button("Back to the map", partial(screen.show_slide, None), tone="link")
        self.point = _switch("Point", "mdi6.target", "Then click a square of your map", "P")
        self.freeze = _switch("Freeze", "mdi6.snowflake", "Keep the picture as it is", "Z")
        self.black = _switch("Black out", "mdi6.monitor-off", "Show nothing at all", "X")
        self.point.clicked.connect(self._aim)
        self.freeze.clicked.connect(screen.freeze)
        self.black.clicked.connect(screen.black_out)
        self.arrows = []
        for way, step in _WAYS.items():
            name = f"Look one square further {way}"
            arrow = icon_button(f"mdi6.arrow-{way}", name, partial(self._slide, step), 24)
            arrow.setAutoRepeat(True)
            self.arrows.append(arrow)
        self.display = button("Display", icon="mdi6.television", tone="quiet")
        self.display.setMenu(self._menu(self._fill_displays))
        self._heading = heading("Players’ screen")
        self.unaware = label("They know of no fight", "muted")
        self.unaware.setToolTip("The party has seen no foe, so their screen says Exploring")
        switches = (self.point, self.freeze, self.black)
        parts = (
            self._heading,
            8,
            self.offer,
            *switches,
            self.back,
            None,
            self.unaware,
            *self.arrows,
        )
        self.setLayout(row(*parts, self.display, gap=2, margins=(16, 0, 10, 5)))
        self.setMinimumWidth(1)
        screen.changed.connect(self._refresh)
        canvas.installEventFilter(self)
        self.hide()

    def fill_menu(self, menu: QMenu, square: Square) -> None:
        """For a right click on the Overfiend's map."""
        screen, view = self._screen, self._map_view
        if not (screen.is_open and (table := screen.table)):
            return
        menu.addAction("Point here, on the players’ screen", partial(self._point_at, square))
        if figure := view.figure_on(tile_at(view.level_index, square)):
            slide = likeness(table, figure)
            menu.addAction("Show the players its picture", partial(screen.show_slide, slide))
        room = room_at(self._canvas.level, square)
        if room and (text := room_text(table.delve.dungeon, room)):
            menu.addAction("Show the players this room’s text", partial(screen.show_slide, text))
        menu.addSeparator()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While Point is down, the next click on the map points, and makes no move."""
        if not self.point.isChecked():
            return False
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self._aim(False)
            return True
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self._aim(False)
            if event.button() == Qt.MouseButton.LeftButton:
                self._point_at(self._canvas.pointer_at(event.position(), event.modifiers()).square)
                return True
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            self._canvas.mouseMoveEvent(event)
            self._aim(True)
            return True
        return False

    def _refresh(self) -> None:
        screen = self._screen
        self.setVisible(screen.is_open)
        self._handouts.share.setVisible(bool(screen.is_open and screen.table))
        self.freeze.setChecked(screen.frozen)
        self.black.setChecked(screen.black)
        self.back.setVisible(screen.slide is not None)
        self.point.setEnabled(screen.table is not None)
        if self.point.isChecked() and not (screen.is_open and screen.table):
            self._aim(False)
        flat = bool(screen.window and screen.window.is_flat)
        self._heading.setHidden(flat and screen.slide is not None)
        table = screen.table if screen.is_open and not (flat or screen.slide) else None
        secret = (
            table and table.in_fight and not (self._map_view.for_party or knows_of_fight(table))
        )
        self.unaware.setVisible(bool(secret))
        for arrow in self.arrows:
            arrow.setVisible(flat)

    def _show_handout(self, handout_id: int) -> None:
        table = self._screen.table
        if table and (handout := table.delve.dungeon.handout(handout_id)):
            self._screen.show_slide(papers(table.delve.dungeon, handout))

    def _aim(self, aiming: bool) -> None:
        self.point.setChecked(aiming)
        self._canvas.setCursor(Qt.CursorShape.CrossCursor if aiming else Qt.CursorShape.ArrowCursor)

    def _point_at(self, square: Square) -> None:
        shown = self._screen.point_at(self._map_view.level_index, square)
        self._canvas.remark("Pointed out" if shown else "The players are looking at another level")

    def _slide(self, step: Square) -> None:
        if self._screen.window:
            self._screen.window.map.slide(step)

    def _menu(self, fill: Callable[[QMenu], None]) -> QMenu:
        menu = QMenu(self)

        def refill() -> None:
            for inner in menu.findChildren(QMenu):
                inner.deleteLater()
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)
        return menu

    def _fill_offers(self, menu: QMenu) -> None:
        fill_show_menu(menu, self._screen.table, self._screen.show_slide)

    def _fill_displays(self, menu: QMenu) -> None:
        screen, placement = self._screen, self._screen.placement
        if placement is None:
            return
        for display in displays.displays():
            name = f"Fill {displays.caption(display)}"
            name += ", this one (Esc undoes it)" * (display is self.screen())
            _tick(menu, name, display is placement.display, partial(placement.choose, display))
        _tick(menu, "In a window", not placement.display, partial(placement.choose, None))
        menu.addSeparator()
        _tick(menu, "A television laid flat", bool(screen.inch), self._lay_flat)
        if screen.inch:
            _tick(menu, "Draw the tokens", TOKENS.get(), self._switch_tokens)
            menu.addAction("Measure an inch…", self._calibrate)
        else:
            sizes = menu.addMenu("How close")
            for name, zoom in ZOOMS.items():
                _tick(sizes, name, zoom == ZOOM.get(), partial(self._zoom, zoom))
        menu.addSeparator()
        menu.addAction("Close the players’ screen", screen.close)

    def _lay_flat(self) -> None:
        FLAT.set(not self._screen.inch)
        if FLAT.get() and not self._screen.inch:
            FLAT.set(Calibration(self, self._screen).ask())
        self._screen.apply_settings()

    def _calibrate(self) -> None:
        Calibration(self, self._screen).ask()
        self._screen.apply_settings()

    def _switch_tokens(self) -> None:
        TOKENS.set(not TOKENS.get())
        self._screen.apply_settings()

    def _zoom(self, zoom: float) -> None:
        ZOOM.set(zoom)
        self._screen.apply_settings()


def _switch(name: str, icon: str, what: str, letter: str) -> QPushButton:
    switch = button(name, icon=icon, tone="mode")
    key = QKeySequence(f"Shift+{letter}")
    set_icon(switch, icon, "muted", "on_accent")
    switch.setCheckable(True)
    QShortcut(key, switch).activated.connect(switch.click)
    switch.setToolTip(f"{what} ({key.toString()})")
    return switch


def _tick(menu: QMenu, caption: str, ticked: bool, act: Callable[[], object]) -> None:
    action = menu.addAction(as_caption(caption), act)
    action.setCheckable(True)
    action.setChecked(ticked)
