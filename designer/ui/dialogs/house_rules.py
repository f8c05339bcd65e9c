"""The dungeon's house rules: the game's switches, and its numbers, prices and difficulties."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDialog, QGridLayout, QScrollArea, QStackedWidget, QWidget

from designer.editing.entries import embed, restated, without_restated
from designer.formats.native.house_rule_sets import HouseRuleSet
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Role
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import rulebook
from designer.ui.desk import Desk
from designer.ui.dialogs.house_rule_sets import SetPicker
from designer.ui.inspector.fields import hints, shown_fields, slot_for, slots_for
from designer.ui.inspector.form import Form
from designer.ui.inspector.item_signs import item_signs
from designer.ui.inspector.slots import Section, Slot, resolved
from designer.ui.naming import kind_name
from designer.ui.style import restyle
from designer.ui.widgets import (
    Segmented,
    button,
    column,
    finish_typing,
    label,
    row,
    rule,
    scrolling,
    surface,
)

_FOR_SALE: dict[Role, str] = {"item": "Supplies", "henchman": "Henchmen"}
_OBSTACLES: dict[Role, str] = {"door": "Doors", "lock": "Locks", "trap": "Traps", "check": "Checks"}


def switch_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


def changed_numbers(dungeon: Dungeon) -> int:
    plain = without_restated(dungeon)
    return len(dungeon.tables.get(dungeon.rules, {})) + len(dungeon.entries) - len(plain.entries)


class HouseRules(QDialog):
    """It works on a draft, so that the dungeon gets all of the changes or none."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self.setWindowTitle("House rules")
        self._desk, self.draft = desk, desk.dungeon
        self._rules = rules = rulebook(desk.dungeon.rules)
        self.switches = {name: QCheckBox(switch_title(name)) for name in rules.house_rules}
        makers = {"Numbers": self._numbers, "Prices": self._prices, "Difficulties": self._obstacles}
        self._makers = {title: make for title, make in makers.items() if make()}
        self.forms = {title: Form(180, explained=True) for title in self._makers}
        self.tabs = Segmented([(title, "") for title in ("Switches", *self.forms)])
        self._pages = QStackedWidget()
        for page in (self._switchboard(), *self.forms.values()):
            self._pages.addWidget(scrolling(page))
        self.tabs.chosen.connect(self._pages.setCurrentIndex)
        self._reset = button("Back to the defaults", self._reset_all, "mdi6.restore")
        self._reset.setToolTip("Turn every switch off, and reset every number")
        about = f"How {rules.name} is played in this dungeon. They are saved with it."
        about += "\nAnything marked “ours” was chosen by Overfiend, and is not in the rulebook."
        self.sets = SetPicker(self.draft)
        self.sets.applied.connect(self._replace)
        choices = row(self.tabs, self.sets)
        choices.setStretchFactor(self.sets, 1)
        head = column(label("House rules", "title"), label(about, "muted"), 4, choices, gap=6)
        head.setContentsMargins(16, 16, 16, 12)
        ends = button("Cancel", self.reject), button("Use these rules", self.accept, tone="primary")
        foot = row(self._reset, None, *ends, margins=(16, 12, 16, 12))
        self.setLayout(column(head, rule(), self._pages, rule(), foot, gap=0))
        self.resize(860, min(690, self.screen().availableGeometry().height() - 70))
        ends[1].setFocus()
        self._show()

    def accept(self) -> None:
        """Closing over a refused value would let the user think that it had been taken."""
        finish_typing()
        for index, form in enumerate(self.forms.values(), 1):
            if refused := form.refused():
                self.tabs.buttons[index].click()
                refused.editor.field.setFocus()
                page = self._pages.currentWidget()
                assert isinstance(page, QScrollArea)
                page.ensureWidgetVisible(refused)
                return
        super().accept()

    def _switchboard(self) -> QWidget:
        grid = QGridLayout()
        grid.setSpacing(8)
        for index, (name, box) in enumerate(self.switches.items()):
            sentence = label(self._rules.house_rules[name], "small", wrap=True)
            sentence.setContentsMargins(26, 0, 0, 0)
            box.setAccessibleName(switch_title(name))
            box.setAccessibleDescription(sentence.text())
            box.setStyleSheet("font-weight: 600;")
            box.clicked.connect(partial(self._switch, name))
            card = surface("card", column(box, sentence, None, gap=1, margins=(12, 8, 12, 9)))
            grid.addWidget(card, *divmod(index, 2))
            grid.setColumnStretch(index % 2, 1)
        if not self.switches:
            grid.addWidget(label(f"{self._rules.name} has no switches.", "muted"))
        return surface("clear", column(grid, None, margins=(16, 12, 16, 12)))

    def _show(self, subject: object = None) -> None:
        self.sets.show_draft(self.draft)
        for name, box in self.switches.items():
            box.setChecked(name in self.draft.house_rules)
            if card := box.parentWidget():
                restyle(card, active=box.isChecked())
        for title, form in self.forms.items():
            form.show_sections(self._makers[title](), subject)

    def _change(self, draft: Dungeon) -> None:
        self.draft = draft
        self._show()

    def _switch(self, name: str) -> None:
        on = self.switches[name].isChecked()
        others = [held for held in self.draft.house_rules if held != name]
        self._change(self.draft.but(house_rules=[*others, name] if on else others))

    def _reset_all(self) -> None:
        self._replace(HouseRuleSet(name="").applied_to(self.draft))

    def _replace(self, draft: Dungeon) -> None:
        """Whatever was half typed, or refused, goes too."""
        self.draft = draft
        self._show(object())
        self._show()

    def _numbers(self) -> list[Section]:
        tables = Catalogue(self._rules, self.draft).settings
        usual = Catalogue(self._rules, Dungeon()).settings
        items = {entry.id: entry.name for entry in self._desk.library.of("item")}
        sections: dict[str, Section] = {}
        for name, info in shown_fields([tables]):
            slots = slots_for(name, info, [tables], partial(self._set_number, name))
            if slots[0].editor == "item":
                slots[0].editor = "choice"
                slots[0].options = partial(dict, {**hints(info).get("others", {}), **items})
                slots[0].about = ""
                slots[0].sign = item_signs(self._desk.library, self._desk.pictures)
            if getattr(tables, name) != getattr(usual, name):
                slots[0].usual = getattr(usual, name)
                slots[0].reset = partial(self._set_number, name, getattr(usual, name))
            group = hints(info).get("group", "")
            sections.setdefault(group, Section(group, [])).slots.extend(slots)
        return list(sections.values())

    def _set_number(self, name: str, value: Any) -> None:
        draft, tables = self.draft, Catalogue(self._rules, self.draft).settings
        wanted = tables.but(**{name: resolved(value, getattr(tables, name))}).model_dump(
            mode="json"
        )
        usual = Catalogue(self._rules, Dungeon()).settings.model_dump(mode="json")
        changed = {key: held for key, held in wanted.items() if held != usual[key]}
        games = {
            game: held for game, held in {**draft.tables, draft.rules: changed}.items() if held
        }
        own = [e for e in self._desk.shelf.entries if e.role == "item" and e.id == wanted[name]]
        self._change(embed(draft.but(tables=games), own, self._desk.shelf.pictures))

    def _prices(self) -> list[Section]:
        sections = (Section(t, list(self._entry_slots(r, "cost"))) for r, t in _FOR_SALE.items())
        return [section for section in sections if section.slots]

    def _obstacles(self) -> list[Section]:
        sections = (Section(t, list(self._entry_slots(r))) for r, t in _OBSTACLES.items())
        return [section for section in sections if section.slots]

    def _entry_slots(self, role: Role, only: str = "") -> Iterator[Slot]:
        """The numbers of the rulebook's own entries, which a dungeon changes by carrying a copy."""
        game = Catalogue(self._rules, self.draft)
        for printed in self._rules.library.of(role):
            usual, stats = (
                game.entry_stats(printed),
                game.entry_stats(game.entry_called(role, printed.id)),
            )
            for name, info in shown_fields([stats]):
                if type(was := getattr(usual, name)) is not int or only not in ("", name):
                    continue
                slot = slot_for(name, info, [stats], partial(self._set_stat, printed, name))
                slot.key = f"{role}.{printed.id}.{name}"
                ours = hints(info).get("ours") or name in printed.ours_in
                kind = kind_name(printed.but(ours=True) if ours else printed)
                slot.title = kind if only else f"{kind}: {info.title}"
                slot.about = printed.about if only else slot.about
                if slot.value != was:
                    slot.usual, slot.reset = was, partial(self._set_stat, printed, name, was)
                yield slot

    def _set_stat(self, printed: Entry, name: str, value: Any) -> None:
        game = Catalogue(self._rules, self.draft)
        stats = game.entry_stats(game.entry_called(printed.role, printed.id)).but(**{name: value})
        changed = None if stats == game.entry_stats(printed) else stats.model_dump(mode="json")
        self._change(restated(self.draft, printed, changed))


def edit_house_rules(parent: QWidget, desk: Desk) -> None:
    dialog = HouseRules(parent, desk)
    if dialog.exec() == QDialog.DialogCode.Accepted:
        desk.edit("Change house rules", lambda _: dialog.draft)
    dialog.deleteLater()
