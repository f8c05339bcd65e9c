"""What the inn has to offer: to the chosen member, or to the party in want of more."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from designer.model.party import Party
from designer.rulebook.inn import Counter
from designer.ui.inn.tiles import OfferCard
from designer.ui.inn.visit import Visit
from designer.ui.widgets import (
    ElidedLabel,
    Segmented,
    clear,
    column,
    label,
    row,
    scrolling,
    surface,
)


class Counters(QWidget):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self.cards: list[OfferCard] = []
        self._counters: list[Counter] = []
        self._wanted = ""
        """The title of the counter last asked for, which stays open from one hero to the next."""
        self._title, self.note = ElidedLabel(tone="title"), label(tone="muted", wrap=True)
        self.faults = label(tone="danger", wrap=True)
        self.free = QCheckBox("On the house")
        self.free.setAccessibleName("On the house")
        self.free.setToolTip("Everything is free while this is ticked, so you can try things out")
        self.free.toggled.connect(visit.set_free)
        self._tab_row, self._grid = row(), QGridLayout()
        self._tabs: Segmented | None = None
        self._grid.setSpacing(8)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)
        self._area = scrolling(surface("clear", column(self._grid, None, margins=(18, 0, 18, 12))))
        top = row(self._title, self.free)
        top.setStretchFactor(self._title, 1)
        head = column(top, self.faults, self._tab_row, self.note, gap=10, margins=(18, 14, 18, 4))
        body = column(head, self._area)
        body.setStretchFactor(self._area, 1)
        self.setLayout(body)
        visit.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        visit, member = self._visit, self._visit.member
        inn, party, counters, faults = visit.inn, visit.party, [], []
        if member is None or visit.chosen is None:
            title, note, counters = "Who will join?", "", inn.recruits(party)
        elif member.dead:
            title = f"A toast to {member.name}"
            note = "The dead stay behind when the party sets out. Untick Dead to bring them back."
        else:
            title = f"{member.name} the {inn.entry(member).name}"
            note = "The inn has nothing for them. You can still change their sheet on the right."
            counters, faults = inn.counters(party, visit.chosen), inn.faults(party, visit.chosen)
        self._title.setText(title)
        self.faults.setText(" ".join(faults))
        self.faults.setVisible(bool(faults))
        counter = self._show_tabs([each for each in counters if each.offers])
        self.note.setText(counter.note if counter else note)
        self.note.setVisible(bool(self.note.text()))
        offers = counter.offers if counter else ()
        while len(self.cards) < len(offers):
            card = OfferCard()
            card.clicked.connect(partial(self._take, len(self.cards)))
            self._grid.addWidget(card, *divmod(len(self.cards), 2))
            self.cards.append(card)
        for index, card in enumerate(self.cards):
            if index < len(offers):
                card.show_offer(visit, offers[index])
            card.setVisible(index < len(offers))

    def _show_tabs(self, counters: list[Counter]) -> Counter | None:
        titles = [counter.title for counter in counters]
        if titles != [counter.title for counter in self._counters]:
            clear(self._tab_row)
            self._tabs = Segmented([(title, "") for title in titles]) if titles else None
            if self._tabs:
                self._tabs.chosen.connect(self._turn_to)
                self._tab_row.addWidget(self._tabs)
        self._counters = counters
        if not self._tabs:
            return None
        index = titles.index(self._wanted) if self._wanted in titles else 0
        self._tabs.show_choice(index)
        return counters[index]

    def _turn_to(self, index: int) -> None:
        self._wanted = self._counters[index].title
        self._area.verticalScrollBar().setValue(0)
        self._show()

    def _take(self, index: int) -> None:
        """The offer is read only now, since the press itself may have entered a typed number."""
        visit, offer = self._visit, self.cards[index].offer

        def take() -> None:
            party = offer.take(visit.dice)
            paid = _wealth(visit.party) - _wealth(party)
            news = f"{offer.name}: {paid:,} gold paid." if paid > 0 else ""
            if len(party.members) > len(visit.party.members):
                news = f"{party.members[-1].name} joins the party. {news}"
            visit.change(
                party, f"{news.strip()} {offer.news(party)}".strip() if offer.news else news
            )

        visit.attempt(take)


def _wealth(party: Party) -> int:
    return party.purse + sum(member.gold for member in party.members)
