"""Sections of slots, as widgets. A refused value is explained under its own field."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLabel, QLineEdit, QWidget

from designer.model.errors import Refusal, first_fault
from designer.text import capitalised
from designer.ui.figures.editor import FigureEditor
from designer.ui.inspector import editors, lists, pictures
from designer.ui.inspector.editors import Editor
from designer.ui.inspector.events import editors as event_editors
from designer.ui.inspector.slots import Section, Slot, Special
from designer.ui.style import restyle
from designer.ui.widgets import (
    as_caption,
    as_tooltip,
    button,
    column,
    heading,
    icon_button,
    label,
    row,
    rule,
)

EDITORS: dict[str, type[Editor]] = {
    "text": editors.TextEditor,
    "prose": editors.ProseEditor,
    "lines": editors.LinesEditor,
    "number": editors.NumberEditor,
    "bonus": editors.BonusEditor,
    "size": editors.SizeEditor,
    "range": editors.RangeEditor,
    "tick": editors.TickEditor,
    "choice": editors.ChoiceEditor,
    "chips": lists.ChipsEditor,
    "bag": lists.ChipsEditor,
    "commas": lists.CommasEditor,
    "group": lists.GroupEditor,
    "rows": lists.RowsEditor,
    "picture": pictures.PictureEditor,
    "illustration": pictures.PictureEditor,
    "figure": FigureEditor,
    "icon": pictures.IconEditor,
    "sentence": event_editors.SentenceEditor,
    "wide choice": event_editors.WideChoiceEditor,
    "target": event_editors.TargetEditor,
    "name": event_editors.NameEditor,
    "short prose": event_editors.ShortProseEditor,
    "link": event_editors.LinkEditor,
}
_INDENT = 12
_PAGES_KEPT = 12


class FieldRow(QWidget):
    def __init__(
        self, slot: Slot, title_width: int, *, explained: bool = False, page: QWidget | None = None
    ) -> None:
        super().__init__(page)
        self.editor = editor = EDITORS[slot.editor]()
        self.why_refused = ""
        self.reset = button("", self._reset, icon="mdi6.restore", tone="link")
        self._title = label(slot.title, "muted", wrap=True)
        self._title.setBuddy(editor.field)
        self._showing: object = None
        editor.slot = slot
        editor.field.setAccessibleName(slot.title or slot.about)
        editor.field.setAccessibleDescription(slot.about)
        editor.entered.connect(self._enter)
        self.setToolTip(as_tooltip(slot.about))
        title = self._name_box(slot) if slot.rename else self._title
        ends: list[QWidget] = [self.reset, *([editor.field] if editor.adds else [])]
        ends += [editor.tools] if editor.tools else []
        if slot.move_up:
            ends.append(icon_button("mdi6.arrow-up", f"Move up {slot.title}", self._move_up, 24))
        if slot.remove:
            ends.append(icon_button("mdi6.close", f"Remove {slot.title}", self._remove, 24))
        if editor.wide:
            self._title.setWordWrap(False)
            if not slot.title:
                self._title.hide()
            self._lines = column(row(title, None, *ends), editor, gap=5)
        elif isinstance(editor.field, QCheckBox) and not (explained or slot.rename):
            # After its box, a title has room for one line, and can be clicked.
            editor.field.setText(as_caption(slot.title))
            self._title.setParent(self)
            self._title.hide()
            self._lines = column(row(editor, None, *ends), gap=4)
        else:
            title.setFixedWidth(title_width + (40 if slot.rename else 0) - _INDENT * slot.nested)
            line = row(title, editor, *ends, gap=6)
            if explained:
                editor.setFixedWidth(84 if isinstance(editor, editors.NumberEditor) else 260)
                line.insertWidget(2, label(slot.about, "small", wrap=True), 1)
            else:
                line.setStretchFactor(editor, 1)
            self._lines = column(line, gap=4)
        self.setLayout(self._lines)
        self.setContentsMargins(_INDENT * slot.nested, 0, 0, 0)

    @cached_property
    def error(self) -> QLabel:
        """Few rows ever need one."""
        self._lines.addWidget(words := label(tone="danger", wrap=True))
        words.hide()
        return words

    def show_slot(self, slot: Slot, *, afresh: bool = False) -> None:
        self.editor.slot = slot
        showing = (slot.value, slot.blank, slot.usual)
        if showing == self._showing and not (
            afresh and (self.why_refused or self.editor.field.hasFocus())
        ):
            return
        self._showing = showing
        self.editor.show_slot(slot)
        self._refuse("")
        overridden = slot.usual is not Special.NOT_OVERRIDDEN
        numeric = isinstance(self.editor, editors.NumberEditor) and slot.usual is not Special.MIXED
        if overridden:
            usual = editors.number_text(slot.usual, slot.editor == "bonus") if numeric else ""
            self.reset.setText(f"Reset to {usual}" if numeric else "Reset")
            self.reset.setAccessibleName(f"Reset {slot.title}")
        self.reset.setVisible(overridden)
        restyle(self._title, tone="accent" if slot.heads else "strong" if overridden else "muted")
        restyle(self.editor.field, overridden=overridden)

    def start_over(self, slot: Slot) -> None:
        """Drop whatever is left from the last time that it was shown."""
        self._showing = None
        self.editor.start_over(slot)
        if slot.rename:
            self.name.setText(slot.title)

    def _name_box(self, slot: Slot) -> QLineEdit:
        self.name = box = QLineEdit(slot.title)
        box.setAccessibleName(f"Name of {slot.title}")
        box.editingFinished.connect(self._rename)
        self._title.setParent(self)
        self._title.hide()
        return box

    def _enter(self, value: Any) -> None:
        slot = self.editor.slot
        if self._attempt(partial(slot.enter, value)):
            if isinstance(self.editor, editors.NumberEditor | editors.SizeEditor):
                self.editor.show_slot(self.editor.slot)
        elif isinstance(self.editor, editors.ChoiceEditor | editors.TickEditor):
            self.editor.show_slot(slot)

    def _reset(self) -> None:
        self._attempt(self.editor.slot.reset)

    def _move_up(self) -> None:
        self._attempt(self.editor.slot.move_up)

    def _remove(self) -> None:
        self._attempt(self.editor.slot.remove)

    def _rename(self) -> None:
        if (rename := self.editor.slot.rename) and self.name.isModified():
            self.name.setModified(False)
            self._attempt(partial(rename, self.name.text()))

    def _attempt(self, change: Callable[[], None] | None) -> bool:
        why = ""
        try:
            if change:
                change()
        except ValidationError as error:
            why = _sentence(self.editor.slot.title, error)
        except Refusal as refusal:
            why = str(refusal)
        self._refuse(why)
        return not why

    def _refuse(self, why: str) -> None:
        if why == self.why_refused:
            return
        self.why_refused = why
        self.error.setText(why)
        self.error.setVisible(bool(why))
        restyle(self.editor.field, refused=bool(why))


def _sentence(title: str, error: ValidationError) -> str:
    """A fault of the whole model has no place, and is a sentence by itself."""
    place, cause = first_fault(error)
    return f"{title} {cause}." if place else f"{capitalised(cause).rstrip('.')}."


def _plan(section: Section) -> Hashable:
    """All that goes into building its widgets."""
    rows = (
        (x.key, x.editor, x.title, x.about, x.nested, *map(bool, (x.rename, x.remove, x.move_up)))
        for x in section.slots
    )
    return section.title, section.note, tuple(section.actions), tuple(rows)


class Form(QWidget):
    """Its widgets are kept for as long as the same fields are shown, so typing is undisturbed.

    The last few pages of them are put by, since building one takes long enough to be felt.
    """

    def __init__(self, title_width: int = 80, *, explained: bool = False) -> None:
        """A wide form may be `explained`: each field's tooltip is written out beside it."""
        super().__init__()
        self._row = partial(FieldRow, title_width=title_width, explained=explained)
        self.rows: dict[str, FieldRow] = {}
        self._sections: list[Section] = []
        self._shape: object = None
        self._subject: object = None
        self._pages: dict[Hashable, tuple[QWidget, dict[str, FieldRow]]] = {}
        """The one that is showing comes last."""
        self._body = column(gap=0)
        self.setLayout(column(self._body, None, gap=0))

    def show_sections(self, sections: list[Section], subject: object) -> None:
        """When the `subject` changes, half-typed values and their errors are dropped."""
        self._sections = sections = [s for s in sections if s.slots or s.actions or s.note]
        shape = [
            (s.title, s.note, list(s.actions), [(x.key, x.editor, x.title) for x in s.slots])
            for s in sections
        ]
        afresh, self._subject = subject != self._subject, subject
        if shape != self._shape:
            self._shape = shape
            self._turn_page()
        for slot in (slot for section in sections for slot in section.slots):
            self.rows[slot.key].show_slot(slot, afresh=afresh)

    def start_typing(self, key: str = "") -> None:
        """In one line of text, or else the first, with what it holds selected."""
        fields = (row.editor.field for name, row in self.rows.items() if key in (name, ""))
        if line := next((field for field in fields if isinstance(field, QLineEdit)), None):
            line.setFocus(Qt.FocusReason.TabFocusReason)
            line.selectAll()

    def refused(self) -> FieldRow | None:
        """The first row that is showing why it would not take a value."""
        return next((each for each in self.rows.values() if each.why_refused), None)

    def _turn_page(self) -> None:
        focused = next((key for key, r in self.rows.items() if r.editor.field.hasFocus()), None)
        if focused:
            # Or the keyboard would be passed from each vanishing row to the next, scrolling there.
            self.setFocus(Qt.FocusReason.OtherFocusReason)
        self.rows = {}
        if self._pages:
            next(reversed(self._pages.values()))[0].hide()
        plan = tuple(map(_plan, self._sections))
        if plan in self._pages:
            page, self.rows = self._pages.pop(plan)
            for slot in (slot for section in self._sections for slot in section.slots):
                self.rows[slot.key].start_over(slot)
            page.show()
        else:
            page = self._new_page()
        self._pages[plan] = page, self.rows
        if len(self._pages) > _PAGES_KEPT:
            self._pages.pop(next(iter(self._pages)))[0].deleteLater()
        if focused in self.rows:
            self.rows[focused].editor.field.setFocus(Qt.FocusReason.OtherFocusReason)

    def _new_page(self) -> QWidget:
        """From the outside in, as Qt styles a widget afresh when one round it gets a parent."""
        page, blocks = QWidget(), column(gap=0)
        page.setLayout(blocks)
        self._body.addWidget(page)
        for index, section in enumerate(self._sections):
            if index:
                blocks.addWidget(rule())
            blocks.addLayout(block := column(gap=6, margins=(16, 12, 16, 12)))
            self._lay_out(page, block, index, section)
        return page

    def _lay_out(self, page: QWidget, block: QBoxLayout, index: int, section: Section) -> None:
        links = [
            button(name, partial(self._act, index, name), tone="link") for name in section.actions
        ]
        if section.title:
            block.addLayout(row(heading(section.title), None, *links, gap=4))
        if section.note:
            block.addWidget(label(section.note, "small", wrap=True))
        for slot in section.slots:
            self.rows[slot.key] = self._row(slot, page=page)
            block.addWidget(self.rows[slot.key])
        if links and not section.title:
            block.addLayout(row(*links, None))

    def _act(self, index: int, name: str) -> None:
        self._sections[index].actions[name]()
