"""The kinds and stats that a dungeon can use under one game."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from pydantic import ValidationError

from designer.content.library import Library
from designer.model.base import Frozen
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Role
from designer.model.errors import Refusal, first_fault
from designer.model.party import Member
from designer.model.placed import Ruled
from designer.model.things import Door, Monster
from designer.rulebook.rulebook import Rulebook, Summary

S = TypeVar("S", bound=Frozen)


class Catalogue:
    """What a dungeon's things are under one game: its library, plus the dungeon's own entries."""

    def __init__(self, rules: Rulebook, dungeon: Dungeon, more: Iterable[Entry] = ()) -> None:
        self.rules, self._changed = rules, dungeon.tables.get(rules.id, {})
        own = (entry for entry in (*more, *dungeon.entries) if entry.rules == rules.id)
        self.library = Library([*rules.library, *own])
        self._plain: dict[tuple[Role, str], Frozen] = {}

    @cached_property
    def settings(self) -> Frozen:
        try:
            numbers = {**self.rules.usual_settings, **self._changed}
            return self.rules.settings_model.model_validate(numbers)
        except ValidationError as error:
            place, cause = first_fault(error)
            raise Refusal(f"{place} {cause}") from None

    def entry(self, thing: Ruled, role: Role) -> Entry:
        return self.entry_called(role, self.entry_id(thing, role))

    def entry_id(self, thing: Ruled, role: Role) -> str:
        """Empty for the most ordinary kind. A portcullis is of the kind that is `like` one."""
        named = thing.profile(self.rules.id, role).entry
        if not named and role == "door" and isinstance(thing, Door) and thing.style == "portcullis":
            return next((e.id for e in self.library.of(role) if thing.style in e.like), "")
        return named

    def entry_called(self, role: Role, wanted: str) -> Entry:
        entry = self.library.get(role, wanted)
        if entry is None:
            raise Refusal(self.library.unknown(role, wanted))
        return entry

    def stats(self, thing: Ruled, role: Role) -> Frozen:
        """The entry's stats under the thing's overrides."""
        entry, overrides = self.entry(thing, role), thing.profile(self.rules.id, role).overrides
        if overrides:
            return self.entry_stats(entry.but(stats={**entry.stats, **overrides}))
        if (role, entry.id) not in self._plain:
            self._plain[role, entry.id] = self.entry_stats(entry)
        return self._plain[role, entry.id]

    def party_kinds(self, party: Sequence[str]) -> list[Sequence[str]]:
        """What each of these heroes, or of the usual ones, counts as in a monster's headcount."""
        kinds = party or self.rules.usual_party
        entries = ((kind, self.library.get("hero", kind)) for kind in kinds)
        return [
            self.rules.kinds_of(entry.id, self.entry_stats(entry)) if entry else (kind,)
            for kind, entry in entries
        ]

    def member_stats(self, member: Member) -> Frozen:
        entry = self.entry_called(member.role, member.entry)
        stats = {**entry.stats, **member.overrides}
        return self.entry_stats(entry.but(name=member.name, stats=stats))

    def our_stats(self, entry: Entry) -> list[str]:
        """The titles of its `ours_in`."""
        fields = type(self.entry_stats(entry)).model_fields
        return [fields[name].title or name for name in entry.ours_in if name in fields]

    def entry_stats(self, entry: Entry) -> Frozen:
        try:
            return self.rules.stat_models.get(entry.role, Frozen).model_validate(entry.stats)
        except ValidationError as error:
            place, cause = first_fault(error)
            raise Refusal(f"{entry.name}: {place} {cause}") from None

    def items(self, ids: Iterable[str], model: type[S]) -> Iterator[tuple[Entry, S]]:
        """Those that the library knows, each with its stats, which are of the game's `model`."""
        for item in ids:
            if entry := self.library.get("item", item):
                stats = self.entry_stats(entry)
                assert isinstance(stats, model)
                yield entry, stats

    def item_name(self, item: str) -> str:
        entry = self.library.get("item", item)
        return entry.name if entry else item

    def summary(self, thing: Ruled, role: Role) -> Summary:
        return self.rules.summary(self.stats(thing, role))

    def name(self, monster: Monster) -> str:
        """Grukk the Cook, Goblin 2 or Ogre."""
        kind = self.entry(monster, "monster").name
        return monster.name.strip() or (f"{kind} {monster.number}" if monster.number else kind)
