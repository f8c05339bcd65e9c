"""The party that the user has chosen. Play, Balance and the live odds share one."""

from collections.abc import Sequence
from itertools import chain, cycle, islice

from PySide6.QtCore import QObject, Signal

from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import rulebook
from designer.ui.desk import Desk
from designer.ui.inn.parties import Parties


def meant_party(dungeon: Dungeon, size: int | None = None) -> tuple[str, ...]:
    """The heroes that it is meant for, cut short or made up from the game's usual party."""
    usual = rulebook(dungeon.rules).usual_party
    meant = dungeon.party or usual
    others = chain((kind for kind in usual if kind not in meant), cycle(usual))
    return tuple(islice(chain(meant, others), size or len(meant)))


class ChosenParty(QObject):
    """A saved party, or else ordinary heroes: at first, those that the dungeon is meant for."""

    changed = Signal()

    def __init__(self, parties: Parties) -> None:
        super().__init__()
        self.parties, self._dungeon = parties, Dungeon()
        self.saved: Party | None = None
        self.kinds = meant_party(self._dungeon)
        """Library ids. There are none while the user is between one party and the next."""
        parties.changed.connect(self._reread)

    @property
    def party(self) -> Party | tuple[str, ...]:
        return self.saved or self.kinds or meant_party(self._dungeon)

    @property
    def title(self) -> str:
        party = self.party
        return party.name if isinstance(party, Party) else f"Party of {len(party)}"

    def choose(self, party: Party | Sequence[str] | None) -> None:
        """`None` goes back from a saved party to the ordinary heroes."""
        if party is None or isinstance(party, Party):
            self._set(party, self.kinds)
        else:
            self._set(None, tuple(party))

    def follow(self, dungeon: Dungeon, *, afresh: bool = False) -> None:
        """The choice lasts while it suits the dungeon. `afresh` keeps only a saved party."""
        before, self._dungeon, kinds = self._dungeon, dungeon, self.kinds
        if afresh or (before.rules, before.party) != (dungeon.rules, dungeon.party):
            kinds = meant_party(dungeon)
        elif before.entries == dungeon.entries:
            return
        library = Catalogue(rulebook(dungeon.rules), dungeon).library
        known = tuple(entry.id for kind in kinds if (entry := library.named("hero", kind)))
        self._set(self.saved if self.saved and self.saved.rules == dungeon.rules else None, known)

    def follow_desk(self, desk: Desk) -> None:
        """Call it before making the views, so that the party suits the dungeon when they look."""
        self._desk = desk
        desk.changed.connect(self._edited)
        desk.opened.connect(self._opened)

    def _edited(self) -> None:
        self.follow(self._desk.dungeon)

    def _opened(self) -> None:
        self.follow(self._desk.dungeon, afresh=True)

    def _reread(self) -> None:
        """A saved party follows any change made to it at the inn."""
        if self.saved:
            self.choose(self.parties.named(self.saved.rules, self.saved.name))

    def _set(self, saved: Party | None, kinds: tuple[str, ...]) -> None:
        if (saved, kinds) != (self.saved, self.kinds):
            self.saved, self.kinds = saved, kinds
            self.changed.emit()
