"""The row of the House rules dialog that picks, saves and deletes named sets."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from designer.formats.native.house_rule_sets import (
    HouseRuleSet,
    built_in_sets,
    delete_set,
    save_set,
    saved_sets,
)
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.limits import MAX_NAME
from designer.ui.dialogs.messages import ask, tell
from designer.ui.dialogs.one_line import OneLine
from designer.ui.widgets import ElidedCombo, button, column, icon_button, label, row

_ABOUT = "Any dungeon can then use it. Save under the same name in another game, to add its rules."


class SetPicker(QWidget):
    applied = Signal(object)
    """The draft, with the rules of the set that was picked."""

    def __init__(self, draft: Dungeon) -> None:
        super().__init__()
        self._draft, self._own, self._last = draft, list[HouseRuleSet](), ""
        self._sets: list[HouseRuleSet] = []
        self.choice, self.faults = ElidedCombo(), label(tone="danger", wrap=True)
        self.choice.setAccessibleName("Set of house rules")
        self.choice.setPlaceholderText("This dungeon’s own")
        self.choice.setFixedWidth(200)
        self.choice.activated.connect(self._apply)
        self.delete = icon_button("mdi6.delete-outline", "Delete this set…", self._delete)
        save = button("Save as a set…", self._save)
        picking = row(None, label("Set", "muted"), self.choice, save, self.delete)
        self.setLayout(column(picking, self.faults, gap=4))
        self._list()

    def show_draft(self, draft: Dungeon) -> None:
        """Where several sets come to the same in this game, the one last picked is named."""
        self._draft = draft
        fitting = [each for each in self._sets if each.is_in_force(draft)]
        shown = min(fitting, key=lambda each: each.name != self._last, default=None)
        self.choice.setCurrentIndex(self._sets.index(shown) if shown else -1)
        self.delete.setEnabled(shown in self._own)

    def _list(self) -> None:
        self._own, faults = saved_sets()
        self._sets = [*built_in_sets(), *self._own]
        self.choice.clear()
        self.choice.addItems([each.name for each in self._sets])
        self.faults.setText(f"A set cannot be read: {faults[0]}" if faults else "")
        self.faults.setVisible(bool(faults))
        self.show_draft(self._draft)

    def _apply(self, index: int) -> None:
        self._last = self._sets[index].name
        try:
            self.applied.emit(self._sets[index].applied_to(self._draft))
        except Refusal as refusal:
            self.show_draft(self._draft)
            tell(self, "That set cannot be used", str(refusal))

    def _save(self) -> None:
        known = any(each.name == self._last for each in self._own)
        field = QLineEdit(self._last if known else "", maxLength=MAX_NAME)
        if OneLine(self, "Name this set of house rules", field, self._keep, _ABOUT, "Save").ask():
            self._list()

    def _keep(self, name: str) -> None:
        taken = any(each.name.casefold() == name.casefold() for each in self._own)
        words = "Its rules for this game become these. Those for other games stay."
        if taken and ask(self, f"Change “{name}”?", words, "Cancel", "Change it") != "Change it":
            raise Refusal("Choose another name.")
        save_set(name, self._draft)
        self._last = name

    def _delete(self) -> None:
        name, words = self.choice.currentText(), "Dungeons that use it keep their rules."
        if ask(self, f"Delete “{name}”?", words, "Delete", "Keep it") == "Delete":
            try:
                delete_set(name)
            except Refusal as refusal:
                tell(self, "That set cannot be deleted", str(refusal))
            self._list()
