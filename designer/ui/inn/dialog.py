"""The inn's window, and the two ways in: a visit, and coming home from a delve."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QDialog, QWidget

from designer.engine.chronicle import chronicled
from designer.engine.core.state import Table
from designer.engine.epilogue import goals_reckoned
from designer.engine.result import result_of
from designer.formats.native.own_library import OwnLibrary
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.party import Adventure, Party
from designer.rulebook.inn import living_heroes
from designer.text import duration
from designer.ui.dialogs import messages
from designer.ui.dialogs.changed_on_disk import ask_about_change
from designer.ui.inn.company import Company
from designer.ui.inn.counters import Counters
from designer.ui.inn.parties import Parties
from designer.ui.inn.sheet import Sheet
from designer.ui.inn.signboard import Signboard
from designer.ui.inn.visit import FIRST_NAME, Visit, with_own_entries
from designer.ui.style import restyle
from designer.ui.widgets import ElidedLabel, as_tooltip, button, column, finish_typing, row, rule

_SAVED = "Every change is saved as you make it."
_BRIEF = 500
"""Longer news than this gets a box that scrolls."""


class InnDialog(QDialog):
    def __init__(self, parent: QWidget, visit: Visit) -> None:
        super().__init__(parent)
        self.visit = visit
        visit.ask_about_change = partial(ask_about_change, self)
        self.setWindowTitle(visit.inn.name)
        self.signboard, self.company = Signboard(visit), Company(visit)
        self.counters, self.sheet = Counters(visit), Sheet(visit)
        self.company.setFixedWidth(292)
        self.sheet.setFixedWidth(308)
        self.news = ElidedLabel()
        self.play = button("Play with this party", self.accept, "mdi6.dice-5-outline", "primary")
        upright = [rule(upright=True), rule(upright=True)]
        middle = row(self.company, upright[0], self.counters, upright[1], self.sheet, gap=0)
        foot = row(self.news, button("Close", self.reject), self.play, margins=(18, 10, 16, 10))
        foot.setStretchFactor(self.news, 1)
        body = column(self.signboard, rule(), middle, rule(), foot, gap=0)
        body.setStretchFactor(middle, 1)
        self.setLayout(body)
        room = self.screen().availableGeometry()
        self.resize(min(1240, room.width() - 40), min(720, room.height() - 70))
        self.play.setFocus()
        visit.changed.connect(self._show)
        visit.said.connect(self.say)
        self._show()
        troubles = visit.parties.troubles
        self.say(
            f"A saved party could not be read. {troubles[0]}" if troubles else "", bool(troubles)
        )

    def say(self, words: str, refused: bool = False) -> None:
        self.news.setText(words or _SAVED)
        self.news.setToolTip(as_tooltip(words))
        restyle(self.news, tone="danger" if refused else "accent" if words else "muted")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.visit.catch_up()

    def done(self, result: int) -> None:
        finish_typing()
        super().done(result)

    def _show(self) -> None:
        ready = bool(living_heroes(self.visit.party))
        self.play.setEnabled(ready)
        self.play.setToolTip("" if ready else "A party needs a living hero")


def visit_inn(
    parent: QWidget, dungeon: Dungeon, parties: Parties, party: Party | None = None
) -> Party | None:
    """Gives the party chosen to play, if one was."""
    visit = Visit(dungeon, parties, party)
    if not _stay(InnDialog(parent, visit)):
        return None
    visit.catch_up()
    visit.attempt(lambda: visit.change(visit.party))  # It takes on what the library has changed.
    return visit.party


def keep_result(
    parent: QWidget,
    parties: Parties,
    table: Table,
    adventure: Adventure,
    kept: Callable[[Party], None] = lambda _: None,
) -> Party | None:
    """The only way in which play changes a saved party. Gives it as it leaves the inn, if kept.

    `kept` is called as soon as it is on disk, before the inn opens.
    """
    delve, before = table.delve, table.delve.roster
    game = delve.catalogue
    home = delve.rules.book.inn(game, delve.house_rules).homecoming(result_of(table))
    saved = parties.named(before.rules, before.name) if delve.chosen else None
    wanted = before.name if delve.chosen else FIRST_NAME
    name = parties.unused_name(before.rules, wanted)
    if saved is None:
        words, answers = f"They will be saved as a new party, {name}.", ["Keep it"]
    elif saved != before:
        words = (
            f"{saved.name} has changed since this game began. "
            "If you replace it, that version is kept under File ▸ Recover a copy…"
        )
        answers = ["Replace", "Keep as a copy"]
    else:
        words, answers = (
            f"This changes your saved party, {saved.name}.",
            ["Keep as a copy", "Keep it"],
        )
    news = "\n".join([*goals_reckoned(table), *home.news, *_remembered(adventure)])
    text, details = (words, news) if len(news) > _BRIEF else (f"{news}\n\n{words}", "")
    answer = messages.ask(parent, "Keep this result?", text, "Cancel", *answers, details=details)
    if answer not in answers:
        return None
    # Another window may have saved something while the question was open.
    as_asked = saved and parties.named(saved.rules, saved.name) == saved
    replaced = saved if as_asked and answer != "Keep as a copy" else None
    name = replaced.name if replaced else parties.unused_name(before.rules, wanted)
    party = chronicled(home.party.but(name=name), table, adventure)
    party = with_own_entries(party, game, OwnLibrary().entries)
    try:
        parties.keep(party, replaced, copy=answer == "Replace")
    except Refusal as refusal:
        messages.tell(parent, "The result could not be kept", str(refusal))
        return None
    kept(party)
    visit = Visit(delve.dungeon, parties, party)
    if replaced:
        visit.remember(replaced)
    dialog = InnDialog(parent, visit)
    if saved and not as_asked:
        dialog.say(f"{saved.name} has just changed in another window, so this is saved as {name}.")
    else:
        dialog.say(home.news[-1])
    _stay(dialog)
    return visit.party if visit.is_saved else None


def _remembered(adventure: Adventure) -> Iterator[str]:
    if adventure.ending != "victory" and not all(each.hero.dead for each in adventure.heroes):
        yield "Another evening, they can go back to the dungeon as they left it."
    if adventure.minutes:
        offer = " Balance now offers that as “Our own pace”." * bool(adventure.pace)
        yield f"You played for {duration(adventure.minutes)}.{offer}"


def _stay(dialog: InnDialog) -> bool:
    played = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return played
