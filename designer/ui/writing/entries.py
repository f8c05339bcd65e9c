"""The entries of the key in Write mode: the dungeon's own, and one for each room."""

from collections import Counter
from functools import partial
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPixmap
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QLineEdit, QWidget

from designer.content.props import prop_kind
from designer.geometry.known import squares_of
from designer.geometry.regions import region_at
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal, first_fault
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.limits import MAX_NAME
from designer.model.things import Door, Label, Monster, Prop, Room
from designer.rulebook.catalogue import Catalogue
from designer.text import counted_name
from designer.ui.desk import Desk
from designer.ui.inspector.pictures import ask_for_picture, illustrate
from designer.ui.naming import name_of
from designer.ui.widgets import ElidedLabel, button, column, heading, label, row
from designer.ui.writing.prose_box import HISTORY_KEYS, ProseBox, chord

FRONT = 0
"""Stands in for a room's id, for the entry of the dungeon itself."""
_THUMBNAIL = QSize(150, 110)
_LEAST, _MOST = 54, 4000
_SECRET = {"background": "What is really going on", "notes": "What you need to run this room"}
"""With what each says while it is empty."""


class Entry(QFrame):
    """Its fields are named as in the model. Each key that is typed is an edit of the dungeon."""

    turned_to = Signal(object)
    """The field that has gained the keyboard."""
    grown = Signal()

    def __init__(self, desk: Desk, parent: QWidget, picture_name: str) -> None:
        super().__init__(parent)
        self.setProperty("surface", "card")
        self._desk, self._picture = desk, ""
        self.level_id, self.room_id = 0, FRONT
        self.fields: dict[str, QLineEdit | ProseBox] = {}
        self.is_typing = False
        """The edit that is being made is of one of its fields."""
        self.picture = QLabel(self)
        self.picture.hide()
        self._choose = button(picture_name, self._choose_picture, "mdi6.image-outline", "link")
        self._remove = button("Remove picture", partial(self._illustrate, None), tone="link")

    @property
    def subject(self) -> Dungeon | Room:
        raise NotImplementedError

    def refresh(self) -> None:
        subject = self.subject
        for name, field in self.fields.items():
            text = getattr(subject, name)
            if isinstance(field, ProseBox):
                field.show_prose(text)
            elif text != field.text():
                field.setText(text)
                field.setCursorPosition(len(text) * field.hasFocus())
        name = subject.picture if isinstance(subject, Room) else subject.cover
        self._remove.setVisible(bool(name))
        if name != self._picture:
            self._picture = name
            self._show_picture(self._desk.dungeon.pictures.get(name, b""))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self.turned_to.emit(watched)
        elif event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if chord(event) in ("PgUp", "PgDown"):
                event.accept()
            return chord(event) in HISTORY_KEYS
        return False

    def _with(self, name: str, text: str, dungeon: Dungeon) -> Dungeon:
        raise NotImplementedError

    def _line(self, model: type[Dungeon | Room], name: str, prompt: str, tone: str) -> QLineEdit:
        line = QLineEdit(placeholderText=prompt, maxLength=MAX_NAME)
        line.setProperty("tone", tone)
        line.textEdited.connect(partial(self._write, name))
        line.returnPressed.connect(self.focusNextChild)
        self._add(model, name, line)
        return line

    def _box(self, model: type[Dungeon | Room], name: str) -> QBoxLayout:
        box, info = ProseBox(_LEAST, _MOST), model.model_fields[name]
        box.setProperty("tone", "page")
        box.setPlaceholderText(_SECRET.get(name, info.description or ""))
        box.edited.connect(partial(self._write, name))
        box.grown.connect(self.grown)
        self._add(model, name, box)
        title = f"{info.title} · for your eyes only" if name in _SECRET else info.title or name
        return column(heading(title), box, None, gap=3)

    def _add(self, model: type[Dungeon | Room], name: str, field: QLineEdit | ProseBox) -> None:
        self.fields[name] = field
        field.setAccessibleName(model.model_fields[name].title or name)
        field.installEventFilter(self)

    def _abreast(self, left: QBoxLayout, right: QBoxLayout) -> QBoxLayout:
        both = row(left, right, column(self.picture, None), gap=12)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        return both

    def _write(self, name: str, text: str) -> None:
        title = type(self.subject).model_fields[name].title
        try:
            after = self._with(name, text, self._desk.dungeon)
        except ValidationError as error:
            self._desk.refused.emit(f"{title} {first_fault(error)[1]}.")
            self.refresh()
        else:
            self.is_typing = True
            self._desk.commit(f"Change {title}", lambda _: after, (self.room_id, name))
            self.is_typing = False

    def _choose_picture(self) -> None:
        if path := ask_for_picture(self):
            self._illustrate(path)

    def _illustrate(self, path: Path | None) -> None:
        self.turned_to.emit(None)
        try:
            illustrate(self._desk, [self.room_id] if self.room_id != FRONT else [], path)
        except Refusal as refusal:
            self._desk.refused.emit(str(refusal))

    def _show_picture(self, png: bytes) -> None:
        picture = QPixmap()
        if picture.loadFromData(png):
            fit, smooth = (
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            picture = picture.scaled(_THUMBNAIL * 2, fit, smooth)
            picture.setDevicePixelRatio(2)
        self.picture.setPixmap(picture)
        self.picture.setVisible(not picture.isNull())


class FrontEntry(Entry):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent, "Cover picture…")
        title = self._line(Dungeon, "title", "Untitled dungeon", "masthead")
        author = self._line(Dungeon, "author", "Your name", "byline")
        byline = row(7, label("by", "muted"), author, self._remove, self._choose, gap=2)
        boxes = self._abreast(self._box(Dungeon, "introduction"), self._box(Dungeon, "background"))
        self.setLayout(column(title, byline, 4, boxes, gap=2, margins=(14, 10, 14, 14)))

    @property
    def subject(self) -> Dungeon:
        return self._desk.dungeon

    def _with(self, name: str, text: str, dungeon: Dungeon) -> Dungeon:
        return dungeon.but(**{name: text})


class RoomEntry(Entry):
    """It is used for one room after another, as the key scrolls."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk, parent, "Picture…")
        self.number, self._level = label(tone="number"), ElidedLabel(tone="small")
        self.number.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._level.setMaximumWidth(200)
        self.contents = ElidedLabel(tone="small")
        name = self._line(Room, "name", "Name this room", "name")
        head = row(self.number, name, self._level, self._remove, self._choose, gap=6)
        head.setStretchFactor(name, 1)
        boxes = self._abreast(self._box(Room, "read_aloud"), self._box(Room, "notes"))
        self.setLayout(column(head, boxes, self.contents, gap=6, margins=(14, 8, 14, 10)))

    @property
    def subject(self) -> Room:
        room = self._desk.targets.things[self.room_id]
        assert isinstance(room, Room)
        return room

    def show_room(self, level_id: int, room_id: int) -> None:
        self.level_id, self.room_id = level_id, room_id
        dungeon, room = self._desk.dungeon, self.subject
        self.number.setText(str(room.number))
        self.setAccessibleName(f"Room {room.number}")
        self._level.setText(dungeon.level_title(level_id) * (len(dungeon.levels) > 1))
        self.contents.setText(contents_of(dungeon.level(level_id), room, self._desk.catalogue))
        self.refresh()

    def _with(self, name: str, text: str, dungeon: Dungeon) -> Dungeon:
        room = self.subject.but(**{name: text})
        return dungeon.with_level(dungeon.level(self.level_id).changed(put=[room]))


def contents_of(level: Level, room: Room, catalogue: Catalogue) -> str:
    """In a line: monsters first, furniture last, and only the doors that are worth a word."""
    squares = set(region_at(level, room.at) or ())
    names: Counter[tuple[int, str]] = Counter()
    for thing in level.things_in(Box.around(squares or [room.at]).grown(1)):
        if isinstance(thing, Room | Label) or squares.isdisjoint(squares_of(thing)):
            continue
        if isinstance(thing, Monster):
            names[0, thing.name.strip() or catalogue.entry(thing, "monster").name] += 1
        elif not isinstance(thing, Door) or thing.secret or thing.sealed or thing.roles:
            key = 1 + isinstance(thing, Prop), name_of(thing, catalogue)
            heap = isinstance(thing, Prop) and prop_kind(thing.kind).uncounted
            names[key] = 1 if heap else names[key] + 1
    ordered = sorted(names.items(), key=lambda pair: pair[0][0])
    return " · ".join(counted_name(n, name) for (_, name), n in ordered) or "Nothing is in it."
