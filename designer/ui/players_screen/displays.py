"""Which display the players' screen is on, and what becomes of it when one is unplugged."""

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from designer.ui.settings import Setting

AUTOMATIC, IN_A_WINDOW = "", "a window"
CHOSEN = Setting("players_display", str, AUTOMATIC)
"""One of those two, or the name of a display."""
_SETTLING = 300
"""Milliseconds."""


def displays() -> list[QScreen]:
    return QGuiApplication.screens()


def caption(display: QScreen) -> str:
    size = display.size() * display.devicePixelRatio()
    name = display.model() or display.name() or "Display"
    return f"{name} ({size.width()}×{size.height()})"


class Placement(QObject):
    """Unasked, it never covers the Overfiend's window: with no other display it is a small one."""

    moved = Signal()

    def __init__(self, window: QWidget, overfiend: QWidget) -> None:
        super().__init__(window)
        self._window, self._overfiend = window, overfiend
        self.display: QScreen | None = None
        """The one that it fills."""
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for signal in (app.screenAdded, app.screenRemoved):
            signal.connect(self._replugged, Qt.ConnectionType.QueuedConnection)

    def place(self) -> None:
        chosen, own = CHOSEN.get(), self._overfiend.screen()
        others = [] if chosen == IN_A_WINDOW else [d for d in displays() if d is not own]
        self._fill(next((d for d in others if d.name() == chosen), next(iter(others), None)))

    def choose(self, display: QScreen | None) -> None:
        """With `None`, it is an ordinary window."""
        CHOSEN.set(display.name() if display else IN_A_WINDOW)
        self._fill(display if display in displays() else None)

    def leave_full_screen(self) -> None:
        """Only where it hides the Overfiend's window, so that a child cannot do it by chance."""
        if self.display is self._overfiend.screen():
            self._fill(None)

    def _replugged(self) -> None:
        if self._window.isVisible():
            self.place()

    def _fill(self, display: QScreen | None) -> None:
        window, before, self.display = self._window, self.display, display
        if not window.isVisible() or display is not before:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(display or self._overfiend.screen())
            if display:
                window.setGeometry(display.geometry())
                window.setCursor(Qt.CursorShape.BlankCursor)
                window.showFullScreen()
                if display is not self._overfiend.screen():
                    # Some desktops hand the keyboard to any window that fills a display.
                    QTimer.singleShot(_SETTLING, self._overfiend, self._overfiend.activateWindow)
            else:
                room = self._overfiend.screen().availableGeometry()
                frame = QRect(0, 0, room.width() // 2, room.width() * 9 // 32)
                frame.moveBottomRight(room.adjusted(0, 0, -16, -16).bottomRight())
                window.setGeometry(frame)
                window.unsetCursor()
                window.showNormal()
        self.moved.emit()
