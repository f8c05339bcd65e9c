"""Beside the previewed map: the villain, and one room's text with the buttons that roll it."""

from collections import Counter
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLabel, QWidget

from designer.drawing.look import Look
from designer.drawing.tokens import token_symbol
from designer.editing.rooms import room_by_id
from designer.generation.proposal import Proposal
from designer.generation.story.room_text import contents
from designer.model.things import Chest, Monster, Trap
from designer.ui.lettering import as_html
from designer.ui.widgets import (
    ElidedCombo,
    button,
    column,
    heading,
    label,
    row,
    rule,
    scrolling,
    surface,
    symbol_pixmap,
)

_DICE = "mdi6.dice-multiple-outline"
_LONGEST = 2000


class Reader(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(290)
        self.face, self.villain = QLabel(), label(tone="strong", wrap=True)
        self._want = label(tone="small", wrap=True)
        words = column(None, heading("The villain"), self.villain, self._want, None, gap=2)
        line = row(self.face, words, gap=10, margins=(14, 10, 14, 10))
        line.setStretch(1, 1)
        self._card = surface("clear", column(line, rule(), gap=0))
        self._card.hide()
        self.rooms = ElidedCombo()
        self.rooms.setAccessibleName("The room to read")
        self.text, self.notes = label(wrap=True), label(tone="small", wrap=True)
        self.holds = label(tone="muted", wrap=True)
        for prose in (self.text, self.notes):
            prose.setTextFormat(Qt.TextFormat.RichText)
        self.keep = QCheckBox("Keep this room")
        self.new_text = button("New text", icon=_DICE)
        self.new_contents = button("New contents", icon=_DICE)
        self.buttons = surface("clear", column(self.keep, row(self.new_text, self.new_contents)))
        page = scrolling(surface("clear", column(self.text, self.holds, self.notes, None, gap=10)))
        room = column(self.rooms, page, self.buttons, gap=10, margins=(14, 12, 14, 10))
        whole = column(self._card, room, gap=0)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def show_story(self, proposal: Proposal, look: Look) -> None:
        if villain := proposal.villain:
            token = replace(look.token(villain), size=(1, 1), number=0)
            self.face.setPixmap(symbol_pixmap(token_symbol(token, look.theme), 76))
            self.villain.setText(villain.name)
            kind = look.catalogue.entry(villain, "monster").name
            self._want.setText(f"{kind}. Wants {villain.want}." if villain.want else kind)
        self._card.setVisible(bool(villain))
        self.rooms.clear()
        rooms = map(proposal.room, range(len(proposal.rooms)))
        for index, room in sorted(enumerate(rooms), key=lambda pair: pair[1].number):
            self.rooms.addItem(f"{room.number}. {room.title}", index)

    def show_room(self, proposal: Proposal, look: Look, index: int, kept: bool) -> None:
        level, room = room_by_id(proposal.dungeon, proposal.rooms[index])
        names = Counter[str]()
        for thing in contents(level, room)[1]:
            if isinstance(thing, Monster):
                names[thing.name or look.catalogue.entry(thing, "monster").name] += 1
            elif isinstance(thing, Trap):
                names[f"Trap: {look.catalogue.entry(thing, 'trap').name.lower()}"] += 1
            elif isinstance(thing, Chest):
                names["Trapped chest" if thing.trapped else "Chest"] += 1
        self.holds.setText(
            "\n".join(f"• {name}" + f" × {n}" * (n > 1) for name, n in names.items())
        )
        self.holds.setVisible(bool(names))
        self.rooms.setCurrentIndex(self.rooms.findData(index))
        self.text.setText(as_html(room.read_aloud, _LONGEST))
        self.notes.setText(as_html(room.notes, _LONGEST))
        self.keep.setChecked(kept)
        self.new_contents.setEnabled(proposal.is_stocked(index))
