"""A member's sheet. The real game is played on paper, so anything here can be set by hand."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from designer.model.party import Member
from designer.ui.figures.editor import figure_slot
from designer.ui.figures.outfit import Sitter
from designer.ui.inn.visit import Visit
from designer.ui.inspector.form import Form
from designer.ui.inspector.item_signs import item_signs
from designer.ui.inspector.slots import Section, Slot, resolved
from designer.ui.inspector.stat_slots import stat_slots
from designer.ui.widgets import button, column, heading, row, scrolling

_EMPTY = "Click somebody on the left to see their sheet, and to change anything on it by hand."


class Sheet(QWidget):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self.form = Form()
        reroll = partial(visit.attempt, self._reroll)
        self._dice = button("Roll again", reroll, "mdi6.dice-multiple", "link")
        self._dismiss = button("Dismiss", partial(visit.attempt, visit.dismiss), tone="link")
        self._dismiss.setToolTip("Take them out of the party")
        title = heading("Sheet")
        title.setFixedHeight(26)
        top = row(title, None, self._dice, self._dismiss, margins=(16, 10, 12, 0))
        self.setLayout(column(top, scrolling(self.form), gap=0))
        visit.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        visit, member = self._visit, self._visit.member
        self._dice.setVisible(bool(member and member.role == "hero" and visit.inn.rolls))
        self._dismiss.setVisible(member is not None)
        sections = self._sections(member) if member else [Section("", [], note=_EMPTY)]
        self.form.show_sections(sections, (visit.party.name, visit.chosen))

    def _sections(self, member: Member) -> list[Section]:
        inn = self._visit.inn
        game = inn.catalogue
        kinds = {entry.id: entry.name for entry in game.library.of(member.role)}
        items = {entry.id: entry.name for entry in game.library.of("item")}
        signs = item_signs(game.library, self._visit.pictures)

        def slot(name: str, title: str, editor: str, **more: Any) -> Slot:
            enter = partial(self._set_field, name)
            return Slot(name, title, editor, getattr(member, name), enter, **more)

        sitter = Sitter.of(inn.entry(member), self._visit.pictures, member)
        own = [
            slot("name", "Name", "text"),
            slot("player", "Player", "text", about="Who plays this hero at your table"),
            slot("entry", "Kind", "choice", options=lambda: kinds),
            figure_slot(sitter, self._visit.dress),
            slot("gold", "Gold", "number"),
            slot("dead", "Dead", "tick", about="The dead stay behind when the party sets out"),
            slot("items", "Items", "bag", options=lambda: items, sign=signs),
        ]
        usual = [game.entry_stats(inn.entry(member))]
        stats = stat_slots(
            game.rules, "stats", [inn.stats(member)], self._set_stat, usual, member.overrides
        )
        return [Section("", own), Section("Stats, before items", stats)]

    def _set_field(self, name: str, value: Any) -> None:
        assert self._visit.member
        typed = name in ("name", "player", "gold")
        self._visit.amend(self._visit.member.but(**{name: value}), name if typed else None)

    def _set_stat(self, name: str, *value: Any) -> None:
        """With no value, it goes back to the library's."""
        visit, inn, member = self._visit, self._visit.inn, self._visit.member
        assert member
        assert visit.chosen is not None
        usual = getattr(inn.catalogue.entry_stats(inn.entry(member)), name)
        wanted = resolved(value[0], getattr(inn.stats(member), name)) if value else usual
        run = (visit.chosen, "stats", name) if value and isinstance(wanted, str) else None
        visit.change(inn.amended(visit.party, visit.chosen, name, wanted), run=run)

    def _reroll(self) -> None:
        visit = self._visit
        assert visit.chosen is not None
        party = visit.inn.rerolled(visit.party, visit.chosen, visit.dice)
        news = "Rolled again.", visit.inn.news_of_roll(party.members[visit.chosen])
        visit.change(party, " ".join(filter(None, (*news, "Undo brings back the last roll."))))
