"""A card over the map, for how a delve ended or why none can begin."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from designer.engine.core.words import Written, phrase
from designer.model.markup import plain
from designer.ui.lettering import Lettering
from designer.ui.style import chrome
from designer.ui.widgets import button, clear, column, icon_button, label, row, scrolling, surface

_WIDTH = 540
_MARGIN, _QUOTED, _GAP, _SCROLL_BAR = 24, 12, 9, 14


class Story(QWidget):
    """The designer's prose, to be read out. Each text has a bar beside it."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: Sequence[str] = ()
        self._set: list[Lettering] = []

    def fit(self, width: int) -> int:
        """Gives its height."""
        self._set = [Lettering(phrase(Written(text)), width - _QUOTED, 14) for text in self.texts]
        self.setAccessibleDescription(" ".join(map(plain, self.texts)))
        self.setFixedHeight(sum(each.height + _GAP for each in self._set))
        return self.height()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            top = _GAP // 2
            for each in self._set:
                painter.fillRect(0, top + 1, 2, each.height - 2, chrome().accent)
                each.draw(painter, _QUOTED, top)
                top += each.height + _GAP


class Notice(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self.setProperty("surface", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.title, self.words = label(tone="brand"), label(wrap=True)
        self.detail = label(tone="muted", wrap=True)
        for each in (self.title, self.words, self.detail):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.story = Story()
        self._more, self._actions = column(), row()
        self._told = scrolling(surface("clear", column(self.story, self._more, gap=0)))
        parts = self.title, self.words, self._told, self.detail, row(None, self._actions, None)
        self.setLayout(column(*parts, gap=6, margins=(_MARGIN, 16, _MARGIN, 18)))
        self._dismiss = icon_button("mdi6.close", "Dismiss", self.hide, 24)
        self._dismiss.setParent(self)
        over.installEventFilter(self)
        self.hide()

    def announce(self, title: str, words: str, detail: str = "", story: Sequence[str] = ()) -> None:
        clear(self._more)
        clear(self._actions)
        self.story.texts = story
        self._told.setVisible(bool(story))
        self.title.setText(title)
        self.words.setText(words)
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))
        self.show()
        self._place()

    def add(self, more: QWidget, caption: str, action: Callable[[], object]) -> None:
        """Something under the story, and a button at the foot, until the next announcement."""
        link = button(caption, action, tone="link")
        self._more.addWidget(more)
        self._actions.addWidget(link)
        for each in (more, link, self._told):
            each.show()
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        width = min(_WIDTH, self._over.width() - 24)
        inner = width - 2 * _MARGIN - _SCROLL_BAR
        deep = self.story.fit(inner) + max(self._more.heightForWidth(inner), 0)
        self._told.setFixedHeight(min(deep + 2, self._over.height() * 3 // 5))
        self.setGeometry((self._over.width() - width) // 2, 20, width, self.heightForWidth(width))
        self._dismiss.move(width - 30, 6)
