"""One visit to the inn: the party in hand, and every change to it, saved as it is made."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPixmap

from designer.content.themes import theme
from designer.drawing.tokens import Token, token_symbol
from designer.editing.entries import key_of
from designer.editing.merging import merged_party
from designer.engine.as_played import PlayedStats
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry
from designer.model.errors import Refusal, first_fault
from designer.model.limits import MAX_NAME
from designer.model.party import Member, Party
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.dice import Dice
from designer.rulebook.inn import Inn, with_member
from designer.rulesets import rulebook, ruleset
from designer.ui.dialogs.changed_on_disk import KEEP_BOTH, OVERWRITE
from designer.ui.figures.outfit import Outfit
from designer.ui.inn.parties import Parties
from designer.ui.user_library import UserLibrary
from designer.ui.widgets import symbol_pixmap

FIRST_NAME = "The Bold Company"


@dataclass
class _Step:
    before: Party
    chosen: int | None
    after: Party | None
    """As the change left it saved, or `None` if it was deleted."""
    run: object = None
    added: bool = False
    """Whether the change made a new saved party, which undoing it takes away."""


class Visit(QObject):
    changed = Signal()
    said = Signal(str, bool)
    """A sentence for the user, and whether it is a refusal."""

    party: Party
    inn: Inn
    chosen: int | None
    """The member being looked at, or `None` while newcomers are."""

    def __init__(self, dungeon: Dungeon, parties: Parties, party: Party | None = None) -> None:
        super().__init__()
        self.dungeon, self.parties, self._shelf = dungeon, parties, UserLibrary()
        self.dice = Dice(secrets.token_hex(8))
        self.ask_about_change: Callable[[str], str] = lambda _: KEEP_BOTH
        """Gets the name of a party in which another window has changed the very same thing."""
        self._free = False
        self._past: list[_Step] = []
        if party and party.rules == dungeon.rules:
            name = party.name or parties.unused_name(party.rules, FIRST_NAME)
            self.open(parties.named(party.rules, name) or party.but(name=name))
        else:
            self._open_any()

    @property
    def member(self) -> Member | None:
        return None if self.chosen is None else self.party.members[self.chosen]

    @property
    def is_saved(self) -> bool:
        return self._saved(self.party) is not None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def pictures(self) -> dict[str, bytes]:
        return {**self._shelf.pictures, **self.dungeon.pictures, **self.party.pictures}

    def face(self, entry: Entry, side: int, member: Member | None = None) -> QPixmap:
        token = Token.of(entry, self.pictures, member).as_of_its_kind()
        return symbol_pixmap(token_symbol(token, theme("ink")), side, 0.96)

    def open(self, party: Party, chosen: int | None = 0) -> None:
        """A change in the user's library reaches the party, unless the dungeon has its own copy."""
        game = Catalogue(
            rulebook(party.rules), self.dungeon, (*party.entries, *self._shelf.entries)
        )
        self.inn = game.rules.inn(game, self.dungeon.house_rules, free=self._free)
        self.played_stats = PlayedStats(ruleset(party.rules), self.dungeon, game)
        self.party = party
        self.choose(chosen)

    def choose(self, index: int | None) -> None:
        last = len(self.party.members) - 1
        self.chosen = None if index is None or last < 0 else min(index, last)
        self.changed.emit()

    def set_free(self, free: bool) -> None:
        self._free = free
        self.open(self.party, self.chosen)

    def attempt(self, action: Callable[[], object]) -> None:
        """For a button, which has no field to show a refusal under."""
        try:
            action()
        except ValidationError as error:
            place, cause = first_fault(error)
            self.said.emit(f"That cannot be done: {place} {cause}.", True)
        except Refusal as refusal:
            self.said.emit(str(refusal), True)

    def catch_up(self) -> None:
        """Show what another window has saved of this party."""
        if (saved := self._saved(self.party)) and saved != self.party:
            self.open(saved, self.chosen)
            self.said.emit(
                f"{saved.name} was changed in another window. This is how it is now.", False
            )

    def change(self, party: Party, news: str = "", run: object = None) -> None:
        """Changes with the same `run`, such as the letters of a name, are undone together."""
        party = with_own_entries(party, self.inn.catalogue, self._shelf.entries)
        party = party.with_pictures(self.pictures)
        if party != self.party:
            step = self._save(self.party, party)
            if step is None:
                self.catch_up()
                return
            assert step.after
            step.run, last = run, self._past[-1] if self._past else None
            if run is not None and last and (last.run, last.after) == (run, step.before):
                last.after = step.after
            else:
                self._past.append(step)
            if step.after != party:
                news = _news_of_meeting(party, step.after)
                self.open(step.after, self.chosen)
            self.party = step.after
        self.choose(self.chosen)
        self.said.emit(news, False)

    def remember(self, before: Party) -> None:
        """Let Undo go back to how the party was before this visit."""
        self._past.append(_Step(before, 0, self.party))
        self.changed.emit()

    def undo(self) -> None:
        if not self._past:
            return
        step, parties = self._past[-1], self.parties
        party = step.before
        if step.after is None:
            party = party.but(name=parties.unused_name(party.rules, party.name))
            parties.keep(party)
        elif step.added:
            if self._saved(step.after) not in (step.after, None):
                raise Refusal(f"{step.after.name} has been changed in another window, so it stays.")
            parties.discard(step.after)
            party = self._saved(party) or party
        elif (undone := self._save(step.after, party)) and undone.after:
            party = undone.after
        else:
            return
        self._past.pop()
        self.open(party, step.chosen)
        self.said.emit("Undone.", False)

    def amend(self, member: Member, run: object = None) -> None:
        assert self.chosen is not None
        self.change(with_member(self.party, self.chosen, member), run=run and (self.chosen, run))

    def dress(self, outfit: Outfit) -> None:
        assert self.member
        assert self.chosen is not None
        party = with_member(self.party, self.chosen, self.member.but(**outfit.fields))
        self.change(party.with_pictures(outfit.pictures))

    def march(self, places: int) -> None:
        """Move the chosen member towards the back, or the front."""
        members = list(self.party.members)
        if self.chosen is not None and 0 <= (to := self.chosen + places) < len(members):
            members.insert(to, members.pop(self.chosen))
            self.change(self.party.but(members=members))
            self.choose(to)

    def dismiss(self) -> None:
        if member := self.member:
            others = [m for i, m in enumerate(self.party.members) if i != self.chosen]
            news = f"{member.name} has left the party. Undo brings them back."
            self.change(self.party.but(members=others), news)

    def check_name(self, name: str, *, renaming: bool = False) -> None:
        if not name:
            raise Refusal("A party needs a name.")
        if len(name) > MAX_NAME:
            raise Refusal(f"A name has at most {MAX_NAME} characters.")
        other = self.parties.named(self.party.rules, name)
        if other and not (renaming and other.name == self.party.name):
            raise Refusal(f"There is a party called {other.name} already.")

    def rename(self, name: str) -> None:
        self.check_name(name, renaming=True)
        self.change(self.party.but(name=name))

    def found(self, name: str) -> None:
        self.check_name(name)
        self.add(Party(name=name, rules=self.dungeon.rules))

    def add(self, party: Party) -> None:
        """Beside the others, and never in place of one."""
        party = party.but(name=self.parties.unused_name(party.rules, party.name))
        self.parties.keep(party)
        self._past.append(_Step(self.party, self.chosen, party, added=True))
        self.open(party)

    def delete(self) -> None:
        gone = self._saved(self.party) or self.party
        self.parties.discard(gone)
        self._past.append(_Step(gone, self.chosen, None))
        self._open_any()
        self.said.emit(f"{gone.name} is deleted. Undo brings it back.", False)

    def _saved(self, party: Party) -> Party | None:
        return self.parties.named(party.rules, party.name)

    def _save(self, before: Party, after: Party) -> _Step | None:
        """Make the change to the party as it is on disk now. None if the user would rather not."""
        parties, saved = self.parties, self._saved(before)
        if saved and (merged := merged_party(before, after, saved)):
            parties.keep(merged, saved)
            return _Step(saved, self.chosen, merged)
        answer = self.ask_about_change(saved.name) if saved else KEEP_BOTH
        if saved and answer == OVERWRITE:
            saved = self._saved(before) or saved
            parties.keep(after, saved, copy=True)
            return _Step(saved, self.chosen, after)
        if answer != KEEP_BOTH:
            return None
        after = after.but(name=parties.unused_name(after.rules, after.name))
        parties.keep(after)
        return _Step(before, self.chosen, after, added=True)

    def _open_any(self) -> None:
        saved = self.parties.of(self.dungeon.rules)
        self.open(saved[0] if saved else Party(name=FIRST_NAME, rules=self.dungeon.rules))


def _news_of_meeting(wanted: Party, saved: Party) -> str:
    if saved.but(name=wanted.name) == wanted:
        return f"Yours is saved as {saved.name}. The other window’s is as it was."
    return f"{saved.name} was also changed in another window. It has both changes."


def with_own_entries(party: Party, game: Catalogue, library: Iterable[Entry]) -> Party:
    """The user's own kinds and items go with the party, so that it plays in any dungeon.

    The user's `library` has the last word on each. A dungeon's copy never replaces the party's.
    """
    used: set[tuple[str, str]] = {(member.role, member.entry) for member in party.members}
    used |= {("item", item) for member in party.members for item in member.items}
    used |= {(t.hero.role, t.hero.entry) for delve in party.chronicle for t in delve.heroes}
    own = (entry for entry in game.library if not game.rules.library.get(entry.role, entry.id))
    newest = {key_of(entry): entry for entry in (*party.entries, *library)}
    return party.but(entries=[newest.get(key_of(e), e) for e in own if (e.role, e.id) in used])
