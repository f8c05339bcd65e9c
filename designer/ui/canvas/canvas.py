"""The widget that shows a level, pans and zooms, and passes the pointer to a handler."""

import sys
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QImage,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from designer.drawing.level_scene import map_area
from designer.drawing.look import Look
from designer.drawing.qt_painter import paint
from designer.drawing.scene import Shape, disc
from designer.model.dungeon import Dungeon
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.model.limits import MAX_COORDINATE
from designer.ui import settings
from designer.ui.canvas.camera import Camera
from designer.ui.canvas.furniture import ZOOM_STEP, ZoomBar, paint_readout, paint_scale
from designer.ui.canvas.handler import Handler, Pointer
from designer.ui.canvas.sheet import Sheet
from designer.ui.canvas.tiles import Tiles

ARROWS: dict[int, Square] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}

# Seconds that one frame may spend on drawing tiles. The rest are drawn between frames.
_PANNING, _EDITING, _NEW_VIEW = 0.003, 0.03, 0.25
_BLANK_AREA = Box(0, 0, 40, 32)


class Canvas(QWidget):
    pointed = Signal(object)
    """The square under the pointer, or `None`."""
    menu_wanted = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.camera = Camera()
        self.shows_scale = True
        self.foot = 0
        """Pixels along the bottom that something floats over."""
        self._handler = Handler()
        blank = Dungeon()
        self._tiles = Tiles(Sheet(blank.levels[0], Look.of(blank)), self.camera)
        self._budget = _NEW_VIEW
        self._ground = QImage()
        self._ground_key: object = None
        self._fitted: Box | None = None
        self._pointer: Pointer | None = None
        self._by_keys = self._pressed = self._space = False
        self._grip: QPointF | None = None
        self._zoom_bar = ZoomBar(self, self.zoom_by, self.fit)
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._draw_ahead)
        self._remark = ""
        self._remarking = QTimer(self, singleShot=True, interval=2500)
        self._remarking.timeout.connect(self.update)
        self._scrolling = QTimer(self, interval=30)
        self._scrolling.timeout.connect(self._scroll_after_drag)
        self.installEventFilter(self)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Map")
        self.setAccessibleDescription("Arrow keys move the pointer, and Enter clicks.")
        self.setMinimumSize(240, 200)

    @property
    def level(self) -> Level:
        return self._tiles.sheet.level

    @property
    def look(self) -> Look:
        return self._tiles.sheet.look

    @property
    def square(self) -> float:
        """The side of a square, in the widget's coordinates."""
        return self.camera.pixels / self.camera.ratio

    @property
    def pointer(self) -> Pointer | None:
        return self._pointer

    @property
    def is_drawn(self) -> bool:
        """Whether every tile in view is up to date."""
        return self._tiles.ready

    @property
    def is_pressed(self) -> bool:
        return self._pressed

    @property
    def handler(self) -> Handler:
        return self._handler

    @handler.setter
    def handler(self, handler: Handler) -> None:
        self.cancel()
        self._handler = handler
        handler.hover(self._pointer)
        self.update()

    def show_level(
        self, level: Level, look: Look, *, ghost: Level | None = None, guides: bool = False
    ) -> None:
        """Cheap to call after every edit: only what differs is drawn again."""
        kept = self._tiles.show(Sheet(level, look, ghost, guides))
        self._budget = max(self._budget, _EDITING if kept else _NEW_VIEW)
        self.update()

    def show_edited(self, level: Level) -> None:
        """Another state of the same level, shown in the same way."""
        sheet = self._tiles.sheet
        self.show_level(level, sheet.look, ghost=sheet.ghost, guides=sheet.guides)

    def hurry(self) -> None:
        """Let the next frame wait for no tile, if there are old ones to stand in."""
        if self._budget < _NEW_VIEW:
            self._budget = 0

    def finish_drawing(self) -> None:
        """Draw every tile in and around the view now, rather than between frames."""
        while self._tiles.work(1, ahead=True):
            pass
        self.update()

    def fit(self, area: Box | None = None) -> None:
        """Show an area, or else the level. It stays fitted to the widget until the user moves."""
        blank = not (self.level.chunks or self.level.backdrop)
        self._fitted = area or (_BLANK_AREA if blank else map_area(self.level))
        self.camera.fit(self._fitted, self.foot)
        self._moved(_NEW_VIEW, fitted=True)

    def refit(self) -> None:
        """Fit the level as it now is, unless the user has moved the view."""
        if self._fitted:
            self.fit()

    def reveal(self, box: Box) -> None:
        """Bring some squares to the middle, unless they are well in view already."""
        inner = self.camera.view.grown(-1)
        if inner.joined(box) != inner:
            self.camera.centre_on(*box.centre)
            self._moved(_NEW_VIEW)

    def take_in(self, box: Box) -> None:
        """Pan just far enough to show all of these squares, if they fit at this zoom."""
        if any(step := self.camera.pan_to_show(box)):
            self.camera.pan(*step)
            self._moved(_NEW_VIEW)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = about or QRectF(self.rect()).center()
        self.camera.zoom_by(factor, about.x(), about.y())
        self._moved(_EDITING)

    def pan_by(self, dx: float, dy: float) -> None:
        self.camera.pan(dx, dy)
        self._moved(_PANNING)

    def point_of(self, x: float, y: float) -> QPoint:
        """Where a place on the map is in the widget."""
        return QPointF(*self.camera.to_widget(x, y)).toPoint()

    def pointer_at(self, point: QPointF, keys: Qt.KeyboardModifier) -> Pointer:
        return self._pointer_on(*self.camera.to_map(point.x(), point.y()), keys)

    def remark(self, text: str) -> None:
        """Say something beside the pointer for a moment."""
        self._remark = text
        self._remarking.start()
        self.update()

    def cancel(self) -> bool:
        """Drop the drag in hand, and say whether there was one."""
        pressed, self._pressed = self._pressed, False
        if pressed:
            self._handler.cancel()
            self.update()
        return pressed

    def paintEvent(self, event: QPaintEvent) -> None:
        camera = self.camera
        if camera.ratio != self.devicePixelRatioF():
            self._measure()
        self._draw_tiles()
        with QPainter(self) as painter:
            if shading := self._handler.shading():
                painter.drawImage(0, 0, self._shaded_ground(shading))
            else:
                self._paint_ground(painter)
            painter.scale(1 / camera.ratio, 1 / camera.ratio)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.translate(-camera.left, -camera.top)
            painter.scale(camera.pixels, camera.pixels)
            paint(painter, self._handler.overlay())
            if self._by_keys and (at := self._pointer):
                paint(painter, [Shape(disc(at.x, at.y, 0.12), "#E5AC45", "#23201C", 0.04)])
            painter.resetTransform()
            if self.shows_scale:
                caption, corner = self.look.catalogue.rules.scale, QPointF(24, self.height() - 26)
                paint_scale(painter, corner, self.square, caption, self.look.theme)
            self._handler.paint(painter)
            if (at := self._pointer) and (text := self._readout()):
                paint_readout(
                    painter, QPointF(self.point_of(at.x, at.y)), text, QRectF(self.rect())
                )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()
        bar = self._zoom_bar
        bar.adjustSize()
        bar.move(self.width() - bar.width() - 12, self.height() - bar.height() - 10)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left = event.button() == Qt.MouseButton.LeftButton
        if event.button() == Qt.MouseButton.MiddleButton or (left and self._space):
            if left:
                self.cancel()
            self._grip = event.position()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif left:
            self.cancel()
            self._fitted, self._pressed = None, True
            self._remarking.stop()
            self._scrolling.start()
            at = self._point_to(self.pointer_at(event.position(), event.modifiers()))
            twice = event.type() == QEvent.Type.MouseButtonDblClick
            (self._handler.double_click if twice else self._handler.press)(at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            step, self._grip = event.position() - self._grip, event.position()
            self.pan_by(step.x(), step.y())
        else:
            self._move_to(self.pointer_at(event.position(), event.modifiers()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed and event.button() == Qt.MouseButton.LeftButton:
            self._let_go(self._point_to(self.pointer_at(event.position(), event.modifiers())))
        elif self._grip is not None:
            self._grip = None
            self.unsetCursor()

    def leaveEvent(self, event: QEvent) -> None:
        if not self._pressed and not self._by_keys:
            self._pointer = None
            self._handler.hover(None)
            self.pointed.emit(None)
            self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        at = self.pointer_at(QPointF(event.pos()), event.modifiers())
        if not self.cancel():
            self._handler.menu(at if by_mouse else self._pointer or at)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Two fingers pan and Ctrl zooms. What a plain mouse wheel does is a setting."""
        turn, keys = event.angleDelta(), event.modifiers()
        # On a Mac the mouse and the trackpad are one device, which is a trackpad once used as one.
        touchpad = event.device().type() == QInputDevice.DeviceType.TouchPad
        fingers = touchpad and sys.platform != "darwin"
        fingers |= event.phase() != Qt.ScrollPhase.NoScrollPhase or bool(turn.x() or turn.y() % 120)
        sideways = bool(keys & Qt.KeyboardModifier.ShiftModifier)
        zooms = not fingers and not sideways and settings.WHEEL_ZOOMS.get()
        if zooms or keys & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (turn.y() / 120), event.position())
        else:
            step = event.pixelDelta() if fingers and not event.pixelDelta().isNull() else turn / 2
            self.pan_by(*((step.y(), 0) if sideways and not step.x() else (step.x(), step.y())))
        self._move_to(self.pointer_at(event.position(), keys))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A filter, since under an override of `event` a fault in a handler would crash PySide."""
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self.zoom_by(1 + event.value(), event.position())
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Space:
            self._space = True
            if self._grip is None:
                self.setCursor(Qt.CursorShape.OpenHandCursor)
        elif (key == Qt.Key.Key_Escape and self.cancel()) or self._handler.key(event):
            self.update()
        elif key in ARROWS:
            self._step_pointer(ARROWS[key], event.modifiers())
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self._pointer is None:
                self._step_pointer((0, 0), event.modifiers())
            assert self._pointer
            self._click_by_key(
                self._pointer_on(self._pointer.x, self._pointer.y, event.modifiers())
            )
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space = False
            self.unsetCursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._space = False
        self.unsetCursor()
        if event.reason() == Qt.FocusReason.ActiveWindowFocusReason:
            # The button will come up over some other window, unheard.
            self._grip = None
            self.cancel()

    def _paint_ground(self, painter: QPainter) -> None:
        painter.scale(1 / self.camera.ratio, 1 / self.camera.ratio)
        self._tiles.paint(painter)
        painter.resetTransform()
        self._handler.shade(painter)

    def _shaded_ground(self, shading: object) -> QImage:
        """Shading the whole view is slow, and it seldom changes while tokens move over it."""
        camera = self.camera
        if (key := (shading, replace(camera), self._tiles.drawn)) != self._ground_key:
            self._ground_key = key
            if (size := QSize(camera.width, camera.height)) != self._ground.size():
                self._ground = QImage(size, QImage.Format.Format_RGB32)
            self._ground.setDevicePixelRatio(camera.ratio)
            with QPainter(self._ground) as painter:
                self._paint_ground(painter)
        return self._ground

    def _draw_tiles(self) -> None:
        if self._budget:
            self._tiles.work(self._budget)
        self._budget = _PANNING
        self._idle.start()

    def _readout(self) -> str:
        return self._remark if self._remarking.isActive() else self._handler.readout()

    def _scroll_after_drag(self) -> None:
        """A drag past the edge of the widget pulls the map along."""
        at = self._pointer
        if not (at and self._pressed):
            self._scrolling.stop()
            return
        x, y = self.camera.to_widget(at.x, at.y)
        beyond = (x - max(0, min(self.width(), x)), y - max(0, min(self.height(), y)))
        if any(beyond):
            self.pan_by(*(-max(-24, min(24, by / 3)) for by in beyond))
            moved = self.pointer_at(QPointF(x, y), Qt.KeyboardModifier.NoModifier)
            self._move_to(replace(at, x=moved.x, y=moved.y))

    def _step_pointer(self, step: Square, keys: Qt.KeyboardModifier) -> None:
        """A square at a time, or with Alt half a square, which reaches edges and corners."""
        x, y = (self._pointer.x, self._pointer.y) if self._pointer else self.camera.view.centre
        if not self._by_keys:
            x, y = x // 1 + 0.5, y // 1 + 0.5
        length = 0.5 if keys & Qt.KeyboardModifier.AltModifier else 1
        at = self._pointer_on(x + step[0] * length, y + step[1] * length, keys)
        self._move_to(at, by_keys=True)
        self.reveal(Box.at(at.square, (1, 1)))

    def _click_by_key(self, at: Pointer) -> None:
        if not self._pressed:
            self._pressed = True
            self._handler.press(self._point_to(at, by_keys=True))
            if self._handler.drags:
                return
        self._let_go(at)

    def _move_to(self, at: Pointer, *, by_keys: bool = False) -> None:
        self._point_to(at, by_keys=by_keys)
        (self._handler.drag if self._pressed else self._handler.hover)(at)

    def _let_go(self, at: Pointer) -> None:
        self._pressed = False
        self._handler.release(at)
        self._handler.hover(at)
        self.update()

    def _point_to(self, at: Pointer, *, by_keys: bool = False) -> Pointer:
        if self._pointer is None or self._pointer.square != at.square:
            self.pointed.emit(at.square)
        self._pointer, self._by_keys = at, by_keys
        self.update()
        return at

    def _pointer_on(self, x: float, y: float, keys: Qt.KeyboardModifier) -> Pointer:
        key = Qt.KeyboardModifier
        held = (bool(keys & k) for k in (key.ShiftModifier, key.ControlModifier))
        x, y = (max(-MAX_COORDINATE, min(MAX_COORDINATE - 0.01, along)) for along in (x, y))
        return Pointer(x, y, *held)

    def _measure(self) -> None:
        self.camera.resize(self.width(), self.height(), self.devicePixelRatioF())
        if self._fitted:
            self.camera.fit(self._fitted, self.foot)
        self._moved(_EDITING, fitted=True)

    def _moved(self, budget: float, *, fitted: bool = False) -> None:
        if not fitted:
            self._fitted = None
        self._budget = max(self._budget, budget)
        self._zoom_bar.show_zoom(self.camera.zoom)
        self.update()

    def _draw_ahead(self) -> None:
        if not self.isVisible():
            return
        drawn = self._tiles.drawn
        if self._tiles.work(0.008) or self._tiles.drawn != drawn:
            self.update()
        elif self._tiles.work(0, ahead=True):
            self._idle.start()
