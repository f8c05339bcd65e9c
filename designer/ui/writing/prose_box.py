"""The box in which prose is written as it will look."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QShowEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from designer.editing.writing.references import Targets
from designer.model.markup import (
    Listing,
    Reference,
    literal,
    marked_up,
    plain,
    references,
    with_references,
)
from designer.ui.desk import Desk
from designer.ui.style import scheme
from designer.ui.writing.document import (
    BOLD,
    for_typing,
    insert_prose,
    is_tidy,
    listing_of,
    paragraphs_of,
    prose_of,
    reference_of,
)
from designer.ui.writing.picker import ReferencePicker

HISTORY_KEYS = ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z")
"""Left to the menus, since undo in a field is the dungeon's undo."""
_MIME = "application/x-overfiend-prose"
_KEEP = QTextCursor.MoveMode.KeepAnchor
_PAUSES = (".", "!", "?", "\r")
"""What is typed after one of these undoes by itself."""


def chord(event: QKeyEvent) -> str:
    return QKeySequence(event.keyCombination()).toString()


class ProseBox(QTextEdit):
    """It grows with its text, up to the `most` pixels."""

    edited = Signal(object)
    grown = Signal()
    turned_to = Signal(bool)
    """It has gained the keyboard, or lost it to more than a moment's menu or dialog."""

    def __init__(self, least: int, most: int) -> None:
        super().__init__()
        self.prose = ""
        self._least, self._most = least, most
        self._look: object = None
        self._erasing = False
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.setFixedHeight(least)
        self.document().setIndentWidth(24)
        self._keys: dict[str, Callable[[], None]] = {
            "Ctrl+B": self.toggle_bold,
            "Ctrl+I": self.toggle_italic,
            "Ctrl+L": partial(self.toggle_list, "bullet"),
            "Ctrl+Shift+L": partial(self.toggle_list, "number"),
            "Ctrl+K": self.pick_reference,
        }
        self._tidying = QTimer(self, singleShot=True, interval=0)
        self._tidying.timeout.connect(self._refill)
        self.textChanged.connect(self._changed)
        self.cursorPositionChanged.connect(self._leave_reference)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    @property
    def desk(self) -> Desk | None:
        """That of the window which it is in."""
        widget: QWidget | None = self
        while widget := widget and widget.parentWidget():
            if isinstance(desk := vars(widget).get("desk"), Desk):
                return desk
        return None

    @property
    def listing(self) -> Listing:
        return listing_of(self.textCursor().block())

    def show_prose(self, text: str) -> None:
        """The caret goes to the end of whatever differs, as after an undo."""
        if (text, self._look_of(text)) == (self.prose, self._look):
            return
        before, self.prose = self.toPlainText(), text
        self._refill()
        if self.hasFocus() and (after := self.toPlainText()) != before:
            start = _shared(before, after)
            end = _shared(before[start:][::-1], after[start:][::-1])
            at = len(after[: len(after) - end].encode("utf-16-le", "surrogatepass")) // 2
            self._select(at, at)

    def toggle_bold(self) -> None:
        style = QTextCharFormat()
        style.setFontWeight(QFont.Weight.Normal if self.fontWeight() >= BOLD else BOLD)
        self._restyle(style)

    def toggle_italic(self) -> None:
        style = QTextCharFormat()
        style.setFontItalic(not self.fontItalic())
        self._restyle(style)

    def toggle_list(self, listing: Listing) -> None:
        cursor, lines = self.textCursor(), paragraphs_of(self.document())
        ends = cursor.selectionStart(), cursor.selectionEnd()
        first, last = (self.document().findBlock(end).blockNumber() for end in ends)
        chosen = lines[first : last + 1]
        wanted: Listing = "" if all(line.listing == listing for line in chosen) else listing
        lines[first : last + 1] = (line._replace(listing=wanted) for line in chosen)
        self.prose = marked_up(lines)
        self._refill()
        self._end_step()
        self.edited.emit(self.prose)
        self.cursorPositionChanged.emit()

    def pick_reference(self) -> None:
        if desk := self.desk:
            picker = ReferencePicker(self, desk.dungeon, self.textCursor().selectedText())
            picker.picked.connect(self.refer_to)
            picker.open()

    def refer_to(self, reference: Reference) -> None:
        self._insert(reference.mark)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if chord(event) in HISTORY_KEYS:
                event.ignore()
                return True
            if chord(event) in (*self._keys, "PgUp", "PgDown"):
                event.accept()
                return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and references(self.prose):
            self._tidying.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor, key = self.textCursor(), event.key()
        erasing = key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
        if command := self._keys.get(chord(event)):
            command()
            return
        if event.text() and (erasing != self._erasing or cursor.hasSelection()):
            self._end_step()
        self._erasing = erasing
        entering = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        at_sign = self.listing and cursor.atBlockStart() and not cursor.hasSelection()
        if at_sign and (key == Qt.Key.Key_Backspace or (entering and cursor.atBlockEnd())):
            self.toggle_list(self.listing)
        elif entering:
            block = cursor.blockFormat() if self.listing else QTextBlockFormat()
            cursor.insertBlock(block, for_typing(cursor.charFormat()))
            self.setTextCursor(cursor)
        else:
            if erasing and not cursor.hasSelection():
                self._select_reference(-1 if key == Qt.Key.Key_Backspace else 1)
            elif event.text().isprintable() and event.text():
                self._type_over()
            super().keyPressEvent(event)
        if event.text() in _PAUSES:
            self._end_step()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._leave_reference()
        self.turned_to.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        passing = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
        if event.reason() not in passing:
            at = self.textCursor().position()
            self._select(at, at)
            self.turned_to.emit(False)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.show_prose(self.prose)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def createMimeDataFromSelection(self) -> QMimeData:
        part, data = QTextDocument(), QMimeData()
        QTextCursor(part).insertFragment(self.textCursor().selection())
        prose = prose_of(part)
        data.setText(plain(prose))
        data.setData(_MIME, prose.encode("utf-8", "replace"))
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Of another program's formatting, only bold, italic and lists are kept."""
        if source.hasFormat(_MIME):
            prose = bytes(source.data(_MIME).data()).decode("utf-8", "replace")
            self._insert(with_references(prose, partial(_as_pasted, self._targets())))
            return
        page = QTextDocument()
        page.setHtml(source.html())
        same = page.toPlainText().split() == source.text().split()
        self._insert(prose_of(page) if source.hasHtml() and same else literal(source.text()))

    def _insert(self, prose: str) -> None:
        cursor, targets = self.textCursor(), self._targets()
        self._end_step()
        with QSignalBlocker(self):
            cursor.beginEditBlock()
            cursor.removeSelectedText()
            insert_prose(cursor, prose, partial(_is_gone, targets))
            cursor.endEditBlock()
        self.setTextCursor(cursor)
        self._leave_reference()
        self._changed()
        self._end_step()

    def _restyle(self, style: QTextCharFormat) -> None:
        self._end_step()
        self.mergeCurrentCharFormat(style)
        self._end_step()

    def _changed(self) -> None:
        if not is_tidy(self.document()):
            self._tidying.start()
        if (prose := prose_of(self.document())) != self.prose:
            self.prose, self._look = prose, self._look_of(prose)
            self.edited.emit(prose)

    def _refill(self) -> None:
        cursor, scrolled = self.textCursor(), self.verticalScrollBar().value()
        anchor, at = cursor.anchor(), cursor.position()
        self._look = self._look_of(self.prose)
        with QSignalBlocker(self):
            self.document().clear()
            cursor = QTextCursor(self.document())
            cursor.beginEditBlock()
            insert_prose(cursor, self.prose, partial(_is_gone, self._targets()))
            cursor.endEditBlock()
            self._select(anchor, at)
        self._leave_reference()
        self.verticalScrollBar().setValue(scrolled)

    def _look_of(self, prose: str) -> object:
        """All but the prose itself that decides how it is drawn."""
        targets = self._targets()
        return [(scheme(), _is_gone(targets, reference)) for reference in references(prose)]

    def _targets(self) -> Targets | None:
        return desk.targets if (desk := self.desk) else None

    def _end_step(self) -> None:
        if desk := self.desk:
            desk.history.end_run()

    def _select(self, anchor: int, at: int) -> None:
        cursor, last = self.textCursor(), self.document().characterCount() - 1
        cursor.setPosition(min(anchor, last))
        cursor.setPosition(min(at, last), _KEEP)
        self.setTextCursor(cursor)

    def _select_reference(self, step: int) -> None:
        """The one that the caret is about to erase, which goes as a whole."""
        at = self.textCursor().position()
        if (reference := self._reference_at(at - (step < 0))) is None:
            return
        start = end = at
        while self._reference_at(start - 1) == reference:
            start -= 1
        while self._reference_at(end) == reference:
            end += 1
        self._select(start, end)

    def _reference_at(self, position: int) -> Reference | None:
        """Of the letter after this position."""
        cursor = QTextCursor(self.document())
        if not 0 <= position < self.document().characterCount() - 1:
            return None
        cursor.setPosition(position + 1)
        return None if cursor.atBlockStart() else reference_of(cursor.charFormat())

    def _type_over(self) -> None:
        cursor = self.textCursor()
        if cursor.hasSelection() and reference_of(cursor.charFormat()):
            with QSignalBlocker(self):
                cursor.removeSelectedText()
                self.setTextCursor(cursor)
            self._leave_reference()

    def _leave_reference(self) -> None:
        """What is typed beside one is no part of it."""
        style = self.currentCharFormat()
        if reference_of(style) and not self.textCursor().hasSelection():
            self.setCurrentCharFormat(for_typing(style))

    def _fit(self) -> None:
        frame = self.height() - self.viewport().height() if self.isVisible() else 8
        wanted = math.ceil(self.document().size().height()) + frame
        policy = Qt.ScrollBarPolicy
        too_long = wanted > self._most
        self.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if too_long else policy.ScrollBarAlwaysOff
        )
        if (height := max(self._least, min(wanted, self._most))) != self.height():
            self.setFixedHeight(height)
            self.grown.emit()


def _shared(one: str, other: str) -> int:
    """How many letters they start with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def _is_gone(targets: Targets | None, reference: Reference) -> bool:
    return targets is not None and not targets.words(reference)


def _as_pasted(targets: Targets | None, reference: Reference) -> Reference:
    """One that would read otherwise here may be from another dungeon, and names nothing."""
    holds = targets is not None and targets.words(reference) == reference.words
    return reference if holds else reference._replace(target="")
