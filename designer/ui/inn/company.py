"""The party in marching order, and its purse."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from designer.content.figures.pieces import faults
from designer.drawing.figures.appearance import recipe_of
from designer.model.errors import Refusal
from designer.rulebook.inn import living_heroes
from designer.text import listed
from designer.ui.inn.tiles import MemberCard
from designer.ui.inn.visit import Visit
from designer.ui.inspector.form import FieldRow
from designer.ui.inspector.slots import Slot
from designer.ui.widgets import (
    button,
    column,
    heading,
    icon_button,
    label,
    row,
    rule,
    scrolling,
    surface,
)


class Company(QWidget):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self.cards: list[MemberCard] = []
        self._list = column(gap=6)
        self._forward = icon_button(
            "mdi6.arrow-up", "Nearer the front", partial(self._march, -1), 26
        )
        self._back = icon_button("mdi6.arrow-down", "Nearer the back", partial(self._march, 1), 26)
        self._nobody = label("Nobody yet. Pick your heroes on the right.", "muted", wrap=True)
        self.usual = button(
            "Take the usual party", partial(visit.attempt, self._take_the_usual), tone="link"
        )
        self.faults = label(tone="small", wrap=True)
        hires = visit.inn.catalogue.library.of("henchman")
        self._adder = button(
            "Add a hero" + " or henchman" * bool(hires), partial(visit.choose, None), "mdi6.plus"
        )
        self.purse = FieldRow(self._purse_slot(), 44)
        self._share = button("Share out", partial(visit.attempt, self._share_out))
        self._share.setToolTip("Split the purse evenly among the living heroes")
        inside = column(
            self._list, self._nobody, row(self.usual, None), None, margins=(14, 0, 14, 0)
        )
        self._area = scrolling(surface("clear", inside))
        top = row(
            heading("Marching order"),
            None,
            self._forward,
            self._back,
            gap=2,
            margins=(16, 10, 12, 0),
        )
        adding = column(self.faults, self._adder, margins=(14, 0, 14, 4))
        foot = row(self.purse, column(self._share, None), margins=(16, 2, 14, 10))
        foot.setStretchFactor(self.purse, 1)
        body = column(top, self._area, adding, rule(), foot)
        body.setStretchFactor(self._area, 1)
        self.setLayout(body)
        visit.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        visit, party = self._visit, self._visit.party
        while len(self.cards) > len(party.members):
            card = self.cards.pop()
            card.hide()
            card.deleteLater()
        while len(self.cards) < len(party.members):
            card = MemberCard()
            card.clicked.connect(partial(self._choose, len(self.cards)))
            self._list.addWidget(card)
            self.cards.append(card)
        for index, stats in enumerate(visit.played_stats.stats(party.members)):
            self.cards[index].show_member(visit, index, stats)
        self._forward.setEnabled(bool(visit.chosen))
        self._back.setEnabled(visit.chosen is not None and visit.chosen < len(self.cards) - 1)
        self._nobody.setVisible(not self.cards)
        self.usual.setVisible(not self.cards)
        self.faults.setText(" ".join([*visit.inn.party_faults(party), *self._unknown_parts()]))
        self.faults.setVisible(bool(self.faults.text()))
        self._adder.setEnabled(visit.chosen is not None)
        self._adder.setHidden(visit.inn.catalogue.rules.lone and bool(living_heroes(party)))
        self.purse.show_slot(self._purse_slot())

    def _unknown_parts(self) -> list[str]:
        inn, members = self._visit.inn, self._visit.party.members
        return [
            f"{member.name} is drawn with a simpler figure: {listed(unknown)}."
            for member in members
            if (unknown := faults(recipe_of(inn.entry(member), member)))
        ]

    def _choose(self, index: int) -> None:
        self._visit.choose(index)

    def _march(self, places: int) -> None:
        self._visit.attempt(partial(self._visit.march, places))
        if self._visit.chosen is not None:
            self._area.ensureWidgetVisible(self.cards[self._visit.chosen], 0, 8)

    def _purse_slot(self) -> Slot:
        visit = self._visit

        def enter(gold: Any) -> None:
            visit.change(visit.party.but(purse=gold), run="purse")

        about = "Gold that belongs to them all. After a game on paper, type in what they found"
        return Slot("purse", "Purse", "number", visit.party.purse, enter, about)

    def _share_out(self) -> None:
        party = self._visit.party
        if not (heroes := living_heroes(party)):
            raise Refusal("There is no living hero to share it with.")
        if not (each := party.purse // len(heroes)):
            raise Refusal("There is not enough to go round. Type what they found into the purse.")
        self._visit.change(self._visit.inn.shared(party), f"Each living hero gets {each:,} gold.")

    def _take_the_usual(self) -> None:
        visit, party, game = self._visit, self._visit.party, self._visit.inn.catalogue
        for kind in visit.dungeon.party or game.rules.usual_party:
            if entry := game.library.named("hero", kind):
                party = visit.inn.joined(party, entry, visit.dice)
        visit.change(party)
        visit.choose(0)
