"""The dialog in which handouts are made. Each change is an edit of the dungeon, and undoes."""

from functools import partial
from pathlib import Path
from typing import Any, get_args

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from designer.editing.quests import handouts as edits
from designer.geometry.known import secrets_within, squares_of
from designer.geometry.regions import room_at
from designer.model.handouts import Handout, HandoutKind
from designer.model.level import Level
from designer.model.placed import Place
from designer.model.things import Thing
from designer.text import a, capitalised, listed
from designer.ui.canvas import Canvas
from designer.ui.desk import Desk
from designer.ui.handouts.paper_view import PaperView
from designer.ui.handouts.tearing import Tearing
from designer.ui.inspector.fields import shown_fields, slot_for
from designer.ui.inspector.form import Form
from designer.ui.inspector.pictures import read_illustration
from designer.ui.inspector.slots import Section, Slot, remark
from designer.ui.naming import name_of, whereabouts
from designer.ui.style import icon
from designer.ui.widgets import button, column, heading, label, row, rule, scrolling, surface

ICONS: dict[HandoutKind, str] = {
    "letter": "mdi6.email-outline",
    "riddle": "mdi6.script-text-outline",
    "picture": "mdi6.image-outline",
    "map": "mdi6.map-outline",
}
_NOUNS = {kind: Handout(id=1, kind=kind).noun for kind in get_args(HandoutKind)}
_NONE = "A handout is something that the players find, and are given to hold. Add one on the left."
_UNPLACED = "Nowhere to be found yet. Add it to a treasure, or let an event show it."
_TEARING = "Drag over the part that it shows. Click a square in it to mark the spot with an X."


def edit_handouts(parent: QWidget, desk: Desk, chosen: int = 0) -> None:
    dialog = HandoutsDialog(parent, desk, chosen)
    dialog.exec()
    dialog.deleteLater()


class HandoutsDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, chosen: int = 0) -> None:
        super().__init__(parent)
        self.setWindowTitle("Handouts")
        self._desk, self._chosen, self._turned_to = desk, chosen, dict[int, int]()
        self._fitted: object = None
        self.list, self.form, self.paper, self.canvas = QListWidget(), Form(), PaperView(), Canvas()
        self.list.setAccessibleName("Handouts")
        self.list.currentRowChanged.connect(self._pick)
        self.canvas.shows_scale = False
        self.canvas.handler = self._tearing = Tearing(self.canvas, self._revise)
        self._delete = button("Delete", self._remove, "mdi6.trash-can-outline")
        tearing = column(label(_TEARING, "small", wrap=True), self.canvas, margins=(16, 4, 16, 12))
        tearing.setStretchFactor(self.canvas, 1)
        self._map = surface("clear", tearing)
        self._lay_out()
        QShortcut(QKeySequence.StandardKey.Undo, self, desk.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, desk.redo)
        desk.changed.connect(self._refresh)
        self._refresh()
        self.form.start_typing()

    @property
    def handout(self) -> Handout | None:
        dungeon = self._desk.dungeon
        return dungeon.handout(self._chosen) or next(reversed(dungeon.handouts), None)

    def _lay_out(self) -> None:
        adders = (
            button(f"Add {a(noun)}", partial(self._add, kind), ICONS[kind])
            for kind, noun in _NOUNS.items()
        )
        left = surface("clear", column(self.list, *adders, self._delete, gap=6, margins=(12,) * 4))
        left.setFixedWidth(210)
        fields = scrolling(self.form)
        middle = column(fields, self._map, gap=0)
        middle.setStretchFactor(fields, 1)
        middle.setStretchFactor(self._map, 1)
        sheet = scrolling(surface("clear", column(self.paper, None, margins=(0, 0, 8, 0))))
        right = column(heading("What the players get"), sheet, margins=(16, 14, 8, 0))
        panes = row(left, rule(upright=True), middle, rule(upright=True), right, gap=0)
        panes.setStretchFactor(middle, 1)
        panes.setStretchFactor(right, 1)
        done = row(None, button("Done", self.accept, tone="primary"), margins=(12, 10, 12, 10))
        self.setLayout(column(panes, rule(), done, gap=0))
        self.resize(1120, 690)

    def _refresh(self) -> None:
        dungeon, handout = self._desk.dungeon, self.handout
        with QSignalBlocker(self.list):
            self.list.clear()
            for each in dungeon.handouts:
                item = QListWidgetItem(icon(ICONS[each.kind]), each.label, self.list)
                if each is handout:
                    self.list.setCurrentItem(item)
        section = Section("", self._slots(handout)) if handout else Section("", [], note=_NONE)
        self.form.show_sections([section], handout and handout.id)
        self._delete.setEnabled(bool(handout))
        self.paper.show_handout(dungeon, handout)
        self._map.setVisible(bool(handout and handout.kind == "map"))
        if handout and handout.kind == "map":
            self._show_map(handout)

    def _shown_level(self, handout: Handout) -> Level:
        """That of the piece, until the user turns to another."""
        dungeon = self._desk.dungeon
        level = self._turned_to.get(handout.id, handout.place.level if handout.place else 0)
        return dungeon.level(level) if dungeon.has_level(level) else self._desk.level

    def _show_map(self, handout: Handout) -> None:
        level, self._tearing.handout = self._shown_level(handout), handout
        self.canvas.show_level(level, self._desk.look)
        if self._fitted != (handout.id, level.id):
            self._fitted = handout.id, level.id
            self.canvas.fit()

    def _slots(self, handout: Handout) -> list[Slot]:
        dungeon = self._desk.dungeon
        kind, *slots = (
            slot_for(name, info, [handout], partial(self._set, name))
            for name, info in shown_fields([handout])
        )
        kind.options = lambda: {kind: capitalised(noun) for kind, noun in _NOUNS.items()}
        if handout.kind == "picture":
            slots.append(Slot("picture", "Picture", "illustration", handout.picture, self._picture))
        if handout.kind == "map":
            slots += self._map_slots(handout)
        places = [self._placed(*source) for source in edits.sources_of(dungeon, handout.id)]
        found = f"Where it is found: {listed(places)}." if places else _UNPLACED
        return [kind, *slots, remark("found", found)]

    def _map_slots(self, handout: Handout) -> list[Slot]:
        def show(secret: int, shown: Any) -> None:
            others = [each for each in handout.secrets if each != secret]
            self._set("secrets", [*others, secret] if shown else others)

        dungeon, level, slots = self._desk.dungeon, self._shown_level(handout), []
        if len(dungeon.levels) > 1:
            titles = {each.id: dungeon.level_title(each.id) for each in dungeon.levels}
            slots.append(
                Slot(
                    "level",
                    "Level",
                    "choice",
                    level.id,
                    partial(self._turn, handout.id),
                    options=titles.copy,
                )
            )
        if secrets := secrets_within(dungeon, handout):
            assert handout.place
            level = dungeon.level(handout.place.level)
            slots.append(remark("secrets", "Tick the secrets that it gives away:"))
        for thing in secrets:
            title, shown = self._placed(level, thing), thing.id in handout.secrets
            slots.append(Slot(f"secret.{thing.id}", title, "tick", shown, partial(show, thing.id)))
        return slots

    def _placed(self, level: Level, thing: Thing) -> str:
        """A door goes by a room that it opens on."""
        square = next((at for at in squares_of(thing) if room_at(level, at)), thing.at)
        where = whereabouts(self._desk.dungeon, Place(level=level.id, at=square)).lower()
        where = where if level.is_floor(square) else "square {}, {}".format(*square)
        return f"{name_of(thing, self._desk.catalogue)} ({where})"

    def _pick(self, index: int) -> None:
        self._chosen = self._desk.dungeon.handouts[index].id
        self._refresh()

    def _turn(self, handout_id: int, level_id: Any) -> None:
        self._turned_to[handout_id] = level_id
        self._refresh()

    def _add(self, kind: HandoutKind) -> None:
        self._chosen = self._desk.dungeon.next_id
        self._desk.edit("Add handout", partial(edits.add_handout, kind=kind))
        self.form.start_typing()

    def _remove(self) -> None:
        if handout := self.handout:
            self._desk.edit("Delete handout", partial(edits.remove_handout, handout_id=handout.id))

    def _set(self, name: str, value: Any) -> None:
        if handout := self.handout:
            run = (handout.id, name) if name in ("title", "text") else None
            self._revise(handout.but(**{name: value}), run)

    def _revise(self, handout: Handout, run: object = None) -> None:
        self._desk.commit("Change handout", partial(edits.revise_handout, handout=handout), run)

    def _picture(self, path: Path | None) -> None:
        if handout := self.handout:
            name, png = read_illustration(path)
            edit = partial(edits.picture_handout, handout=handout, name=name, png=png)
            self._desk.commit("Change picture", edit)
