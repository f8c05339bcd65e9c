"""Small parts that the panels are made of. All of them show text as plain text."""

import html
import sys
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QButtonGroup,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from designer.drawing.qt_painter import blank_image, paint, start_painting
from designer.drawing.scene import Item, Shape, placed, rounded
from designer.ui.style import icon, set_icon

Part = QWidget | QLayout | int | None
"""In a row or a column, a number is a gap and `None` a stretch."""

Margins = tuple[int, int, int, int]
_ICON_COLOURS = {"primary": "on_accent", "link": "accent"}


def label(text: str = "", tone: str = "", *, wrap: bool = False) -> QLabel:
    """Tones: muted, small, heading, strong, title, accent, caution, danger, brand, display."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("tone", tone)
    widget.setWordWrap(wrap)
    return widget


def heading(text: str) -> QLabel:
    widget = label(text, "heading")
    spaced = widget.font()
    spaced.setCapitalization(QFont.Capitalization.AllUppercase)
    spaced.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
    widget.setFont(spaced)
    return widget


class ElidedLabel(QLabel):
    """One line that gives way with an ellipsis, so a long name never widens its panel."""

    def __init__(self, text: str = "", tone: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("tone", tone)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, line = self.contentsRect(), " ".join(self.text().splitlines())
        shown = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, area.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)


class ElidedCombo(QComboBox):
    """A long choice ends in an ellipsis, not in half a letter."""

    def paintEvent(self, event: QPaintEvent) -> None:
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        field = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        elide = Qt.TextElideMode.ElideRight
        option.currentText = self.fontMetrics().elidedText(self.currentText(), elide, field.width())
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def native_keys(text: str) -> str:
    """Qt gives a Mac's Command key the work of Ctrl, and its Option key that of Alt."""
    if sys.platform != "darwin":
        return text
    return text.replace("Ctrl", "⌘").replace("Alt+", "Option+")


def as_tooltip(text: str) -> str:
    """Qt takes a tooltip for HTML if it looks like HTML, so make it HTML that says just this."""
    return f"<qt>{html.escape(text)}</qt>" if "<" in text or len(text) > 80 else text


def as_caption(text: str) -> str:
    """For a button or a menu, where a lone & would vanish and underline the next letter."""
    return text.replace("&", "&&")


def finish_typing() -> None:
    """A typed number counts once its field loses the keyboard, which buttons and menus leave it."""
    if isinstance(field := QApplication.focusWidget(), QAbstractSpinBox):
        field.editingFinished.emit()


def button(
    text: str, pressed: Callable[[], object] | None = None, icon: str = "", tone: str = ""
) -> QPushButton:
    """Tones: primary, link, chip."""
    widget = QPushButton(f" {as_caption(text)}" if icon else as_caption(text))
    widget.setProperty("tone", tone)
    widget.setAccessibleName(text)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if icon:
        set_icon(widget, icon, _ICON_COLOURS.get(tone, "muted"))
    widget.pressed.connect(finish_typing)
    if pressed:
        widget.clicked.connect(lambda: pressed())
    return widget


def icon_button(
    icon: str, name: str, pressed: Callable[[], object] | None = None, side: int = 30
) -> QToolButton:
    widget = QToolButton()
    set_icon(widget, icon)
    widget.setFixedSize(side, side)
    widget.setIconSize(QSize(side * 3 // 5, side * 3 // 5))
    widget.setToolTip(as_tooltip(native_keys(name)))
    widget.setAccessibleName(native_keys(name))
    widget.pressed.connect(finish_typing)
    if pressed:
        widget.clicked.connect(lambda: pressed())
    return widget


def search_box(prompt: str) -> QLineEdit:
    box = QLineEdit(placeholderText=prompt, clearButtonEnabled=True)
    box.setAccessibleName(prompt)
    box.addAction(icon(glass := "mdi6.magnify"), QLineEdit.ActionPosition.LeadingPosition)
    box.setProperty("icon_from", glass)
    return box


def row(*parts: Part, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins)


def _filled(layout: QBoxLayout, parts: Iterable[Part], gap: int, margins: Margins) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def surface(kind: str, layout: QLayout | None = None) -> QFrame:
    """Kinds: window, panel, card, well, wash, float, clear."""
    frame = QFrame()
    frame.setProperty("surface", kind)
    if layout is not None:
        frame.setLayout(layout)
    return frame


def rule(*, upright: bool = False) -> QFrame:
    line = surface("rule")
    (line.setFixedWidth if upright else line.setFixedHeight)(1)
    return line


def scrolling(content: QWidget) -> QScrollArea:
    """Scrolls up and down only."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    area.setWidget(content)
    area.viewport().setAutoFillBackground(False)
    content.setAutoFillBackground(False)
    return area


def show_either(first: QWidget, second: QWidget, *, the_first: bool) -> None:
    """Show one and hide the other. Both at once, even for an instant, could widen the window."""
    shown, hidden = (first, second) if the_first else (second, first)
    hidden.hide()
    shown.show()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def symbol_pixmap(
    items: Sequence[Item], side: int, squares: float = 1, ratio: float = 2
) -> QPixmap:
    """Scene items about the origin, such as a token, with `squares` across `side` pixels."""
    image = blank_image(round(side * ratio), round(side * ratio))
    painter = start_painting(image, (-squares / 2, -squares / 2), image.width() / squares)
    paint(painter, items)
    painter.end()
    image.setDevicePixelRatio(ratio)
    return QPixmap.fromImage(image)


def on_paper(items: Sequence[Item]) -> list[Item]:
    """A map's sign on a scrap of floor, so that it shows against the window's colours."""
    return [
        Shape(rounded(0, 0, 0.92, 0.92, 0.16), "#FBF8F0", "#CFCABE", 0.02),
        placed(items, (0, 0), 0.74),
    ]


class Segmented(QFrame):
    """A row of buttons of which one is down. `chosen` gives its index, on a click only."""

    chosen = Signal(int)

    def __init__(self, choices: Sequence[tuple[str, str]], tone: str = "segment") -> None:
        """Each choice is a caption and an icon, which may be empty. Tones: segment, mode."""
        super().__init__()
        self.setProperty("surface", "well")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.buttons = [button(text, icon=name, tone=tone) for text, name in choices]
        self._group = QButtonGroup(self)
        for index, (each, (_, name)) in enumerate(zip(self.buttons, choices, strict=True)):
            each.setCheckable(True)
            self._group.addButton(each, index)
            if name:
                set_icon(each, name, "muted", "on_accent" if tone == "mode" else "text")
        self.setLayout(row(*self.buttons, gap=2, margins=(2, 2, 2, 2)))
        self._group.idClicked.connect(self.chosen)
        self.show_choice(0)

    def show_choice(self, index: int) -> None:
        self.buttons[index].setChecked(True)
