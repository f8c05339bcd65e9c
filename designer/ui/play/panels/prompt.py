"""The bar under the map. It asks any game's questions, knowing only their labels and targets."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from designer.engine.core.choices import Option
from designer.engine.core.words import Phrase, phrase, plain
from designer.engine.explore.event_actions import LINGER
from designer.engine.explore.waiting import Wait
from designer.ui.lettering import Lettering
from designer.ui.style import set_icon
from designer.ui.widgets import as_caption, as_tooltip, button, column, row

_LONGEST_CAPTION = 44
_TWO_LINES = 34
_MOST_IN_MENU = 60
_MOST_ALIKE = 4
_TERSE = 12
"""No longer are the captions for passing, such as "Hold back"."""
_WAITING = Wait.verb, LINGER.verb
_MORE = 76
"""Pixels to keep for the button of that menu."""
_DIGITS, _LETTERS = "123456789", "ABCDFGHJK"
"""There is no E, which a caption uses for east, and no I, which looks like a 1."""
_CHORDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Answer(NamedTuple):
    caption: str
    act: Callable[[], object]
    option: Option | None = None
    keyed: bool = True
    """Whether the key for its place in the bar may give it."""
    even: bool = False
    """It is one of several that are equally likely, so it is not picked out for being first."""
    spoken: bool = False
    """It is said to somebody at hand or to the whole table, so it has a button before the rest."""
    key: str = ""
    """A letter of its own, wherever it stands."""
    icon: str = ""
    risky: bool = False
    """It stands apart at the far end, where no harmless button was a moment ago."""
    leads: bool = True
    """Whether it is picked out as the one to press, if it comes first."""


def key_of(event: QKeyEvent) -> str:
    """The digit, sign or capital letter that was pressed by itself, if any."""
    plain_key = event.key() < Qt.Key.Key_AsciiTilde and not event.modifiers() & _CHORDS
    return chr(event.key()) if plain_key else ""


class _Words(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.words: Phrase = ()
        self.shade = "text"
        self.setFixedHeight(_TWO_LINES)

    def say(self, words: Phrase, shade: str) -> None:
        if (words, shade) == (self.words, self.shade):
            return
        self.words, self.shade = words, shade
        self.setAccessibleName(plain(words))
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """With room for two small lines, the map jumps only for a very long question."""
        needed = Lettering(self.words, self.width(), 12).height if self.isVisible() else 0
        self.setFixedHeight(min(max(needed, _TWO_LINES), 3 * _TWO_LINES))

    def paintEvent(self, event: QPaintEvent) -> None:
        lettering = Lettering(self.words, self.width(), 14, self.shade)
        if lettering.height > self.height():
            lettering = Lettering(self.words, self.width(), 12, self.shade)
        with QPainter(self) as painter:
            lettering.draw(painter, 0, max(self.height() - lettering.height, 0) // 2)


class PromptBar(QWidget):
    previewed = Signal(object)
    """The option whose button is under the pointer, or `None`."""

    def __init__(self) -> None:
        super().__init__()
        self.answers: list[Answer] = []
        self.buttons: list[QPushButton] = []
        self._spare: list[QPushButton] = []
        """Hidden, to be used again: styling a new button is slow."""
        self.more: QPushButton | None = None
        self._shown: list[int] = []
        """The index of each button's answer."""
        self._keys = _DIGITS
        self._asked: Phrase = ()
        self._more = button("More…")
        self._menu = QMenu(self._more)
        self._more.setMenu(self._menu)
        self._words, self._row, self._holder = _Words(), row(self._more, None), QWidget()
        self._holder.setLayout(self._row)
        self._more.hide()
        self._holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._holder.setFixedHeight(30)
        self._holder.installEventFilter(self)
        self.setLayout(column(self._words, self._holder, gap=2, margins=(16, 5, 16, 10)))

    @property
    def text(self) -> str:
        return plain(self._words.words)

    def ask(self, words: Phrase, answers: Sequence[Answer] = (), lettered: bool = False) -> None:
        """With real dice the digits are faces, so the buttons are `lettered`."""
        self._asked = words
        self._words.say(words, "text")
        # A button that is replaced between a press and its release is never clicked.
        same = list(map(_looks, answers)) == list(map(_looks, self.answers))
        if [a.option for a in answers] != [a.option for a in self.answers]:
            for each in self.buttons:
                each.setDown(False)
        before, self._keys = self._keys, _LETTERS if lettered else _DIGITS
        self.answers = list(answers)
        if not same or before != self._keys:
            self._lay_out()

    def complain(self, why: str, repeat: bool) -> None:
        """With `repeat`, the question stays in view after it."""
        self._words.say(phrase(why, " ", *self._asked) if repeat else phrase(why), "danger")

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key is one for the buttons."""
        key = key_of(event)
        if not key:
            return False
        keys = {self._key_for(place, index): index for place, index in enumerate(self._shown)}
        keys |= {answer.key: index for index, answer in enumerate(self.answers)}
        if key in keys:
            self.answer(keys[key])
        return key in keys or key in self._keys

    def answer(self, index: int) -> None:
        if index < len(self.answers):
            self.answers[index].act()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._holder:
            if event.type() == QEvent.Type.Resize:
                self._lay_out()
        elif event.type() == QEvent.Type.Leave:
            self.previewed.emit(None)
        elif event.type() == QEvent.Type.Enter:
            for each, index in zip(self.buttons, self._shown, strict=True):
                if each is watched:
                    self.previewed.emit(self.answers[index].option)
        return False

    def _key_for(self, place: int, index: int) -> str:
        answer = self.answers[index]
        return answer.key or self._keys[place : place + 1] * answer.keyed

    def _lay_out(self) -> None:
        """As many buttons as fit, and a menu for the rest."""
        focused = any(each.hasFocus() for each in self.buttons)
        # As one button goes, the pointer may enter another whose answer has gone already.
        before, self._spare = self.buttons, self.buttons + self._spare
        self.buttons, self._shown = [], []
        for each in before:
            each.setDown(False)
        made = self._fitting()
        for each in self._spare:
            each.hide()
        self._shown = sorted(made)
        self.buttons = [made[index] for index in self._shown]
        for place, (index, each) in enumerate(sorted(made.items())):
            answer, key = self.answers[index], self._key_for(place, index)
            each.setToolTip(as_tooltip(answer.caption + f" (key {key})" * bool(key)))
            if key.isalpha():
                shade = "on_accent" if _tone(answer, index) == "primary" else "text"
                set_icon(each, _key_cap(key), shade)
        rest = [index for index in range(len(self.answers)) if index not in made]
        self.more = self._more if rest else None
        self._more.setVisible(bool(rest))
        self._fill_menu(rest[:_MOST_IN_MENU])
        if self.buttons != before:
            for each in before:
                self._row.removeWidget(each)
            apart = [made[index] for index in self._shown if self.answers[index].risky]
            near = [each for each in self.buttons if each not in apart]
            for place, each in (*enumerate(near), *((-1, each) for each in apart)):
                self._row.insertWidget(place, each)
                each.show()
            for pair in pairwise((*near, self._more, *apart)):
                self.setTabOrder(*pair)
        if focused and self.buttons:
            self.buttons[0].setFocus()

    def _fill_menu(self, indices: Sequence[int]) -> None:
        """Many answers of one sort, such as every bush that could be burnt, share a submenu."""
        menu, sorts = self._menu, defaultdict[str, list[int]](list)
        menu.close()
        for inner in menu.findChildren(QMenu):
            inner.deleteLater()
        for action in menu.actions():  # One of them may be in the middle of its click.
            menu.removeAction(action)
            action.deleteLater()
        for index in indices:
            option = self.answers[index].option
            sorts[option.choice.verb if option else ""].append(index)
        for sort in sorts.values():
            if self.answers[sort[0]].risky:
                menu.addSeparator()
            captions = [self.answers[index].caption for index in sort]
            columns = zip(*map(str.split, captions), strict=False)
            start = " ".join(words[0] for words in takewhile(lambda w: len(set(w)) == 1, columns))
            many = start and len(sort) > _MOST_ALIKE
            home = menu.addMenu(as_caption(f"{start}…")) if many else menu
            for index, caption in zip(sort, captions, strict=True):
                home.addAction(as_caption(caption), partial(self.answer, index))

    def _fitting(self) -> dict[int, QPushButton]:
        """After the first, room goes to talk, then to what the map cannot give, terse first.

        Waiting comes last, but for what is risky.
        """

        def claim(index: int) -> tuple[int, ...]:
            answer = self.answers[index]
            on_map = bool(answer.option and answer.option.tiles)
            wordy = len(answer.caption) > _TERSE and not on_map
            idle = bool(answer.option and answer.option.choice.verb in _WAITING)
            return index > 0, not answer.spoken, answer.risky, idle, on_map, wordy

        made, room = dict[int, QPushButton](), self._holder.width()
        for index in sorted(range(len(self.answers)), key=claim):
            answer = self.answers[index]
            if index and answer.option and answer.option.target == "amount":
                continue
            caption = _shortened(answer.caption, _LONGEST_CAPTION + 26 * (len(self.answers) < 3))
            # Its letter is not known until all are placed, but takes room.
            lettered = answer.key or (answer.keyed and self._keys == _LETTERS)
            icon = _key_cap("A") if lettered else answer.icon
            each = self._button(caption, icon, _tone(answer, index))
            if lettered:
                each.setIconSize(QSize(20, 20))
            room -= each.sizeHint().width() + self._row.spacing()
            if index and room < (0 if len(made) == len(self.answers) - 1 else _MORE):
                self._spare.append(each)
                break
            made[index] = each
        return made

    def _button(self, caption: str, icon: str, tone: str) -> QPushButton:
        sort = f"{tone} {icon}"
        if each := next((b for b in self._spare if b.property("sort") == sort), None):
            self._spare.remove(each)
            each.setText(" " * bool(icon) + as_caption(caption))
            each.setAccessibleName(caption)
            return each
        made = button(caption, lambda: self._clicked(made), icon, tone)
        made.setProperty("sort", sort)
        made.setParent(self._holder)
        made.hide()
        made.installEventFilter(self)
        return made

    def _clicked(self, which: QPushButton) -> None:
        if which in self.buttons:
            self.answer(self._shown[self.buttons.index(which)])


def _tone(answer: Answer, index: int) -> str:
    if answer.risky or answer.even:
        return "danger" if answer.risky else "face"
    return "primary" if answer.leads and not index else ""


def _looks(answer: Answer) -> object:
    """All that its button and its place in the bar depend on."""
    option = answer.option
    sort = option and (option.choice.verb, option.target, bool(option.tiles))
    return answer.caption, answer[3:], sort


def _key_cap(letter: str) -> str:
    return f"mdi6.alpha-{letter.lower()}-box"


def _shortened(caption: str, most: int) -> str:
    """The odds at its end are the last thing to lose."""
    words, dot, odds = caption.rpartition(" · ") if caption.endswith("%") else (caption, "", "")
    return caption if len(caption) <= most else f"{words[: most - len(dot + odds) - 1]}…{dot}{odds}"
