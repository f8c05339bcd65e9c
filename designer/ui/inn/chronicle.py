"""A party's chronicle: its adventures, and the dungeons that it can go back to."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from designer.analysis.simulate.minutes import pace_compared
from designer.engine.campaign.matching import left_by
from designer.model.campaign import LeftDungeon
from designer.model.party import Adventure
from designer.text import counted, day_in_words, duration
from designer.ui import settings
from designer.ui.inn.keepsake import show_keepsake
from designer.ui.inn.return_notes import changes_since, how_left
from designer.ui.inn.visit import Visit
from designer.ui.widgets import button, clear, column, heading, label, row, scrolling, surface

_EMPTY = "No adventures yet. When a delve ends, press Keep this result, and it is written here."
_ELSEWHERE = (
    "It does not match the dungeon that is open. To go back, open its file, whatever that is "
    "called now, and choose this party in Play."
)


class ChronicleDialog(QDialog):
    def __init__(self, parent: QWidget, visit: Visit) -> None:
        super().__init__(parent)
        self.setWindowTitle("Chronicle")
        self._visit, self._pages = visit, column()
        title = label(f"The chronicle of {visit.party.name}", "title", wrap=True)
        area = scrolling(surface("clear", column(self._pages, None, margins=(0, 0, 4, 0))))
        self.news = label(tone="accent", wrap=True)
        foot = row(self.news, button("Close", self.reject))
        foot.setStretch(0, 1)
        self.setLayout(column(title, area, foot, gap=12, margins=(18, 16, 18, 14)))
        self.resize(680, min(620, self.screen().availableGeometry().height() - 90))
        self._show()

    def _show(self) -> None:
        clear(self._pages)
        for part in self._parts():
            self._pages.addWidget(part)

    def _parts(self) -> Iterator[QWidget]:
        party = self._visit.party
        if party.dungeons:
            yield heading("Dungeons to go back to")
            yield from map(self._dungeon, reversed(party.dungeons))
        yield heading("Adventures") if party.chronicle else label(_EMPTY, "muted", wrap=True)
        yield from map(self._adventure, reversed(party.chronicle))

    def _dungeon(self, left: LeftDungeon) -> QWidget:
        visit, words = self._visit, _ELSEWHERE
        if left == left_by(visit.party, visit.dungeon):
            changes = changes_since(left, visit.dungeon)
            words = f"It is open now: play with this party to go back in. {changes}"
        forget = button("Forget", partial(self._forget, left), tone="link")
        forget.setToolTip("They will find it untouched. The adventures stay in the chronicle")
        return _card(left.title or "Untitled dungeon", forget, how_left(left), words)

    def _adventure(self, adventure: Adventure) -> QWidget:
        facts = (
            adventure.headline,
            day_in_words(adventure.day),
            f"{counted(adventure.slain, 'monster')} defeated",
            f"{adventure.gold:,} gold",
            duration(adventure.minutes) if adventure.minutes else "",
        )
        moments = "\n".join(f"{each.hero.billing}: {each.words}" for each in adventure.heroes)
        page = partial(show_keepsake, self, self._visit.party, adventure)
        keepsake = button("Keepsake page…", page, "mdi6.script-text-outline")
        more = []
        if pace := adventure.pace:
            use = button("Use this pace in Balance", partial(self._use_pace, pace), tone="link")
            more = [surface("clear", row(label(pace_compared(pace), "small"), use, None))]
        return _card(adventure.title, keepsake, " · ".join(filter(None, facts)), moments, *more)

    def _use_pace(self, pace: float) -> None:
        settings.OWN_PACE.set(pace)
        settings.PACE.set(pace)
        self.news.setText("Balance now gives its minutes at your own pace.")

    def _forget(self, left: LeftDungeon) -> None:
        visit = self._visit
        others = [each for each in visit.party.dungeons if each != left]
        news = "The dungeon is forgotten. Undo brings it back."
        visit.attempt(lambda: visit.change(visit.party.but(dungeons=others), news))
        self._show()


def _card(title: str, action: QWidget, facts: str, words: str, *more: QWidget) -> QWidget:
    top = row(label(title, "strong", wrap=True), action)
    top.setStretch(0, 1)
    lines = label(facts, "muted", wrap=True), label(words, wrap=True), *more
    return surface("card", column(top, *lines, gap=4, margins=(14, 10, 12, 12)))


def show_chronicle(parent: QWidget, visit: Visit) -> None:
    dialog = ChronicleDialog(parent.window(), visit)
    dialog.exec()
    dialog.deleteLater()
