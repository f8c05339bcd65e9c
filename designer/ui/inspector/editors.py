"""One widget for each sort of value. None of them judges a value: the models do."""

from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from designer.ui.inspector.item_signs import as_icon
from designer.ui.inspector.slots import Slot, Special, Tweak, resolved
from designer.ui.widgets import ElidedCombo, label, row, surface
from designer.ui.writing.format_bar import FormatBar
from designer.ui.writing.prose_box import ProseBox

MIXED = Special.MIXED


class Editor(QWidget):
    entered = Signal(object)
    wide = False
    """Whether it goes under its title, rather than beside it."""
    adds = False
    """Whether its `field` is an Add button, which goes beside the title."""

    tools: QWidget | None = None
    """What goes beside its title."""

    slot: Slot
    field: QWidget
    """The part that takes the keyboard."""

    def show_slot(self, slot: Slot) -> None:
        raise NotImplementedError

    def start_over(self, slot: Slot) -> None:
        """The next `show_slot` is to take nothing for granted."""
        self.slot = slot

    def hold(self, field: QWidget, *, stretch: bool = True) -> None:
        self.field = field
        self.setLayout(row(field) if stretch else row(field, None))
        self.setFocusProxy(field)


class TextEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        self._line = QLineEdit()
        self._line.textEdited.connect(lambda text: self.entered.emit(text))
        self.hold(self._line)

    def show_slot(self, slot: Slot) -> None:
        text = "" if slot.value is MIXED else slot.value
        self._line.setPlaceholderText("Mixed" if slot.value is MIXED else slot.blank)
        if text != self._line.text():
            self._line.setText(text)
            self._line.setCursorPosition(0)


class ProseEditor(Editor):
    """Its buttons show while it is being written in."""

    wide = True

    def __init__(self) -> None:
        super().__init__()
        self._box, self.tools = ProseBox(least=52, most=240), surface("clear", row())
        self.tools.setFixedHeight(22)
        self._box.edited.connect(self.entered)
        self._box.turned_to.connect(self._show_buttons)
        self.hold(self._box)

    @cached_property
    def bar(self) -> FormatBar:
        bar = FormatBar(22)
        if self.tools and (line := self.tools.layout()):
            line.addWidget(bar)
        bar.serve(self._box)
        return bar

    def show_slot(self, slot: Slot) -> None:
        self._box.setPlaceholderText("Mixed" if slot.value is MIXED else slot.about)
        self._box.show_prose("" if slot.value is MIXED else slot.value)

    def _show_buttons(self, writing: bool) -> None:
        self.bar.setVisible(writing)


class LinesEditor(Editor):
    """Several lines of plain text."""

    wide = True

    def __init__(self) -> None:
        super().__init__()
        self._box = QPlainTextEdit(tabChangesFocus=True)
        self._box.setFixedHeight(96)
        self._box.textChanged.connect(lambda: self.entered.emit(self._box.toPlainText()))
        self.hold(self._box)

    def show_slot(self, slot: Slot) -> None:
        text = "" if slot.value is MIXED else slot.value
        self._box.setPlaceholderText("Mixed" if slot.value is MIXED else slot.about)
        if text != self._box.toPlainText():
            with QSignalBlocker(self._box):
                self._box.setPlainText(text)


class NumberBox(QAbstractSpinBox):
    """Takes whatever is typed, so that a bad value gets an explanation and not a silent clamp."""

    entered = Signal(object)

    def __init__(self, signed: bool = False) -> None:
        super().__init__()
        self._signed, self._value, self._shown = signed, 0, ""
        self._mixed = False
        self.setFixedWidth(74)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editingFinished.connect(self._typed)

    def show_value(self, value: Any, blank: str = "") -> None:
        self._value = value if isinstance(value, int) else int(blank) if blank.isdigit() else 0
        self._mixed = value is MIXED
        self._shown = number_text(value, self._signed) if isinstance(value, int) else ""
        self.lineEdit().setPlaceholderText("Mixed" if value is MIXED else blank)
        self.lineEdit().setText(self._shown)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return self.StepEnabledFlag.StepUpEnabled | self.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        typed = self._read()
        if self._mixed and typed is None:
            self.entered.emit(Tweak(lambda old: None if old is None else old + steps))
        else:
            self.entered.emit((typed if isinstance(typed, int) else self._value) + steps)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the panel must not change whatever passes under the pointer."""
        event.ignore()

    def _read(self) -> object:
        text = self.text().strip().replace("−", "-")
        try:
            return int(text) if text else None
        except ValueError:
            return text

    def _typed(self) -> None:
        if self.text() != self._shown or self.property("refused"):
            self._shown = self.text()
            self.entered.emit(self._read())


def number_text(value: Any, signed: bool) -> str:
    return "none" if value is None else f"{value:+d}" if signed else str(value)


class NumberEditor(Editor):
    signed = False

    def __init__(self) -> None:
        super().__init__()
        self._box = NumberBox(self.signed)
        self._box.entered.connect(self.entered)
        self.hold(self._box, stretch=False)

    def show_slot(self, slot: Slot) -> None:
        self._box.show_value(slot.value, slot.blank or "–")


class BonusEditor(NumberEditor):
    signed = True


class SizeEditor(Editor):
    between, second = "×", "Squares from north to south"

    def __init__(self) -> None:
        super().__init__()
        self.field = self._width = NumberBox()
        self._height = NumberBox()
        self._height.setAccessibleName(self.second)
        self._width.entered.connect(partial(self._enter, 0))
        self._height.entered.connect(partial(self._enter, 1))
        for box in (self._width, self._height):
            box.setFixedWidth(62)
        self.setLayout(row(self._width, label(self.between, "muted"), self._height, None, gap=6))

    def show_slot(self, slot: Slot) -> None:
        for index, box in enumerate((self._width, self._height)):
            box.show_value(MIXED if slot.value is MIXED else slot.value[index])

    def _enter(self, index: int, side: Any) -> None:
        def resized(old: tuple[int, int]) -> tuple[Any, ...]:
            return tuple(resolved(side, v) if i == index else v for i, v in enumerate(old))

        self.entered.emit(Tweak(resized) if self.slot.value is MIXED else resized(self.slot.value))


class RangeEditor(SizeEditor):
    between, second = "to", "At most"


class TickEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        self._box = QCheckBox()
        self._box.clicked.connect(lambda: self.entered.emit(self.slot.value is not True))
        self.hold(self._box, stretch=False)

    def show_slot(self, slot: Slot) -> None:
        states = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
        self._box.setCheckState(states.get(slot.value, Qt.CheckState.PartiallyChecked))


class _LazyCombo(ElidedCombo):
    wanted = Signal()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.wanted.emit()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self.wanted.emit()
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ChoiceEditor(Editor):
    """Holds only the present value until the user turns to it."""

    def __init__(self) -> None:
        super().__init__()
        self._values: list[Any] = []
        self._listed: object = None
        self.combo = _LazyCombo()
        self.combo.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.combo.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.combo.setMaxVisibleItems(16)
        self.combo.wanted.connect(lambda: self._fill(dict(self.slot.options())))
        self.combo.activated.connect(lambda index: self._choose(self._values[index]))
        self.hold(self.combo)

    def show_slot(self, slot: Slot) -> None:
        self._fill(dict(slot.options()) if self.combo.hasFocus() else {})

    def _fill(self, options: dict[Any, str]) -> None:
        value = self.slot.value
        if value not in options:
            options = {value: "Mixed" if value is MIXED else self.slot.caption(value), **options}
        if self._listed == (value, options):
            self.combo.setCurrentIndex(self._values.index(value))
            return
        self._listed, self._values = (value, options), list(options)
        self.combo.clear()
        for option, caption in options.items():
            self.combo.addItem(as_icon(self.slot.sign, option), caption)
        self.combo.setCurrentIndex(self._values.index(value))

    def _choose(self, value: Any) -> None:
        if value is not MIXED:
            self.entered.emit(value)
