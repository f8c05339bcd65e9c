"""What things were in the game that a dungeon was made for.

A change of game matches from there, or each change would make a copy of a copy.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from designer.editing.counterparts import match
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Role
from designer.model.errors import Refusal
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import catalogue, rulebook


class Originals:
    def __init__(self, dungeon: Dungeon, bound_for: str) -> None:
        self._now = self._then = catalogue(dungeon)
        self._stand_ins: dict[tuple[Role, str], Entry | None] = {}
        self.game = ""
        """Nothing, for a dungeon that is in its first game or on its way back there."""
        for game, kept in dungeon.kept.items():
            if kept.first and game != bound_for:
                with suppress(Refusal):
                    self._then, self.game = Catalogue(rulebook(game), dungeon), game

    def of(
        self, role: Role, now: Sequence[str], then: Iterable[str], most: int | None = None
    ) -> list[Entry]:
        """The kinds that they were `then`, unless the user has since made them something else."""
        originals = _entries(self._then, role, then)
        stand_ins = [entry.id for entry in map(self._stand_in, originals) if entry]
        untouched = originals and stand_ins[:most] == list(now)
        return originals if untouched else _entries(self._now, role, now)

    def _stand_in(self, original: Entry) -> Entry | None:
        kind = original.role, original.id
        if kind not in self._stand_ins:
            self._stand_ins[kind] = match(original, self._now.library.of(original.role)).entry
        return self._stand_ins[kind]


def _entries(game: Catalogue, role: Role, kinds: Iterable[str]) -> list[Entry]:
    return [entry for kind in kinds if (entry := game.library.get(role, kind))]
