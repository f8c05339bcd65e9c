"""Changing a dungeon's game.

Whatever names a library entry belongs to one game. Stats are held for each game side by side. The
rest is put by in `kept` as the dungeon leaves a game, and taken out again when it comes back.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from designer.editing.counterparts import Match, match
from designer.editing.entries import embed
from designer.editing.numbers import number_monsters
from designer.editing.originals import Originals
from designer.editing.things import misfit
from designer.editing.writing.references import items_of, redirected, refreshed, with_item
from designer.model.dungeon import Dungeon, KeptRules
from designer.model.entries import Entry, Kept, Profile, Role
from designer.model.errors import Refusal
from designer.model.events import Event
from designer.model.level import Level
from designer.model.markup import Reference
from designer.model.numbers import Wanderer
from designer.model.placed import Ruled
from designer.model.things import Chest, Monster, Prop, Thing
from designer.rulebook.catalogue import Catalogue
from designer.rulesets import catalogue, rulebook

Kind = tuple[Role, str]


class Switch:
    """A change of game, planned. Its `matches` may be altered before it is `done`."""

    def __init__(
        self, dungeon: Dungeon, game: str, own: Iterable[Entry] = (), *, afresh: bool = False
    ) -> None:
        """`own` are more kinds to choose from. `afresh` ignores what things were in that game."""
        self.dungeon, self.game, self._afresh = dungeon, game, afresh
        self._old, self.new = catalogue(dungeon), Catalogue(rulebook(game), dungeon, own)
        self._originals = Originals(dungeon, game)
        self.matches: dict[Kind, Match] = {}
        self.uses: Counter[Kind] = Counter()
        self.remembered = 0
        """How many things will be again what they were in that game."""

    def plan(self) -> dict[Kind, Match]:
        """A rehearsal, which meets every kind that needs a counterpart."""
        self.done()
        return self.matches

    def done(self) -> Dungeon:
        dungeon, game = self.dungeon, self.game
        self.uses, self.remembered = Counter(), 0
        if game == dungeon.rules:
            return dungeon
        self.new.settings  # noqa: B018
        back = dungeon.kept.get(game, KeptRules())
        party = self._recalled("hero", back.party) or self._party()
        kept = {name: held for name, held in dungeon.kept.items() if name != game}
        first = not any(held.first for held in dungeon.kept.values())
        kept[dungeon.rules] = KeptRules(
            party=dungeon.party, house_rules=dungeon.house_rules, first=first
        )
        after = dungeon.but(
            rules=game,
            party=party,
            house_rules=back.house_rules,
            kept=kept,
            wanderers=dungeon.wanderers.but(rows=[*map(self._row, dungeon.wanderers.rows)]),
            levels=[*map(self._level, dungeon.levels)],
        )
        after = redirected(after, self._reference)
        after = embed(after, self.own_entries(), {})
        return refreshed(number_monsters(after, [monster for _, monster in after.all(Monster)]))

    def own_entries(self) -> Iterator[Entry]:
        """The counterparts that do not come with the game, for the dungeon to carry."""
        printed = self.new.rules.library
        entries = (each.entry for each in self.matches.values())
        return (entry for entry in entries if entry and not printed.get(entry.role, entry.id))

    def thing(self, thing: Thing) -> Thing:
        """As it is in the new game, but with the footprint that it has now."""
        if isinstance(thing, Monster | Chest | Prop):
            thing = self._holder(thing)
        elif isinstance(thing, Event) and (thing.items or thing.kept):
            thing = self._event(thing)
        for role in thing.roles if isinstance(thing, Ruled) else ():
            assert isinstance(thing, Ruled)
            was = thing.profile(self.dungeon.rules, role)
            old = self._old.library.get(role, self._old.entry_id(thing, role))
            if old and not was.entry:
                # Or it would be taken for a newcomer on its return.
                thing = thing.with_profile(old.rules, role, was.but(entry=old.id))
            if self._knows(thing, role):
                self.remembered += 1
            elif old and (new := self._entry(self._original(thing, old))):
                thing = thing.with_profile(self.game, role, Profile(entry=new.id))
        return redirected(thing, self._reference)

    def kind_of(self, old: Entry) -> Kind:
        """Its key in `matches`. Two games may use one id."""
        return old.role, old.id if old.rules == self.dungeon.rules else f"{old.rules}/{old.id}"

    def _original(self, thing: Ruled, old: Entry) -> Entry:
        then = thing.profiles.get(self._originals.game, {}).get(old.role)
        return self._originals.of(old.role, [old.id], [then.entry] if then else [])[0]

    def _reference(self, reference: Reference) -> Reference:
        """One to an item gains that item's counterpart."""
        items = items_of(reference)
        now, back, then = map(items.get, (self.dungeon.rules, self.game, self._originals.game))
        if back and not self._afresh and self.new.library.get("item", back):
            return reference
        new = self._kinds("item", [now] if now else [], [then] if then else [])
        return with_item(reference, self.game, new[0]) if new else reference

    def _party(self) -> tuple[str, ...]:
        then = self.dungeon.kept.get(self._originals.game, KeptRules()).party
        heroes = self._originals.of(
            "hero", self.dungeon.party, then, self._old.rules.party_sizes[-1]
        )
        return self._ids(heroes)[: self.new.rules.party_sizes[-1]]

    def _knows(self, thing: Ruled, role: Role) -> bool:
        if self._afresh or role not in thing.profiles.get(self.game, {}):
            return False
        try:
            self.new.stats(thing, role)
        except Refusal:
            return False
        return True

    def _entry(self, old: Entry) -> Entry | None:
        kind = self.kind_of(old)
        if kind not in self.matches:
            self.matches[kind] = match(old, self.new.library.of(old.role))
        self.uses[kind] += 1
        return self.matches[kind].entry

    def _ids(self, olds: Iterable[Entry]) -> tuple[str, ...]:
        return tuple(entry.id for old in olds if (entry := self._entry(old)))

    def _kinds(self, role: Role, kinds: Sequence[str], then: Iterable[str] = ()) -> tuple[str, ...]:
        return self._ids(self._originals.of(role, kinds, then))

    def _recalled(self, role: Role, kinds: Iterable[str]) -> tuple[str, ...]:
        known = () if self._afresh else tuple(k for k in kinds if self.new.library.get(role, k))
        self.remembered += bool(known)
        return known

    def _row(self, row: Wanderer) -> Wanderer:
        kind, back = row.entries.get(self.dungeon.rules), row.entries.get(self.game)
        if back and self._recalled("monster", [back]):
            return row
        then = row.entries.get(self._originals.game)
        new = self._kinds("monster", [kind], [then] if then else []) if kind else ()
        return row.but(entries={**row.entries, self.game: new[0]}) if new else row

    def _holder(self, thing: Monster | Chest | Prop) -> Monster | Chest | Prop:
        back, items = thing.kept.get(self.game, Kept()), thing.treasure.items
        now, changes = Kept(items=items or ()), dict[str, object]()
        then = thing.kept.get(self._originals.game, Kept()).items
        if items or back.items or then:
            recalled = self._recalled("item", back.items)
            items = recalled or (None if items is None else self._kinds("item", items, then))
            changes["treasure"] = thing.treasure.but(items=items)
        if isinstance(thing, Monster):
            counts = thing.headcount.per_kind
            now = now.but(per_kind=counts, size=thing.size, number=thing.number)
            per_kind = {kind: back.per_kind[kind] for kind in self._recalled("hero", back.per_kind)}
            for kind, number in () if per_kind else counts.items():
                for new in self._kinds("hero", [kind]):
                    per_kind[new] = max(number, per_kind.get(new, 0))
            changes["headcount"] = thing.headcount.but(per_kind=per_kind)
            if back.size and not thing.name.strip():
                changes["number"] = back.number
        kept = {game: held for game, held in thing.kept.items() if game != self.game}
        kept |= {self.dungeon.rules: now} if now != Kept() else {}
        return thing.but(kept=kept, **changes) if changes else thing

    def _event(self, event: Event) -> Event:
        """An item with no counterpart stays, and is shown as missing."""
        items = event.items
        back, then = (event.kept.get(g, Kept()).items for g in (self.game, self._originals.game))
        new = list(self._recalled("item", back))
        if len(new) != len(items):
            thens = [[item] for item in then] if len(then) == len(items) else [[]] * len(items)
            pairs = zip(items, thens, strict=True)
            new = [(*self._kinds("item", [now], was), now)[0] for now, was in pairs]
        kept = {game: held for game, held in event.kept.items() if game != self.game}
        kept |= {self.dungeon.rules: Kept(items=items)} if items else {}
        event = event.with_parts(lambda part: part.but(item=new.pop(0)) if part.item else part)
        return event.but(kept=kept)

    def _level(self, level: Level) -> Level:
        before = sorted(level.things(), key=lambda thing: thing.id)
        after = [self.thing(thing) for thing in before]
        wanted = [
            (new, size)
            for old, new in zip(before, after, strict=True)
            if isinstance(old, Monster)
            and isinstance(new, Monster)
            and (size := self._size(old)) != old.size
            and not misfit(level, old)
        ]
        changed = [new for old, new in zip(before, after, strict=True) if new is not old]
        return _resized(level.changed(put=changed), wanted)

    def _size(self, monster: Monster) -> tuple[int, int]:
        """A footprint that the user chose stays. One that came with its kind follows its kind."""
        if self._knows(monster, "monster"):
            return monster.kept.get(self.game, Kept()).size or monster.size
        old = self._old.entry(monster, "monster")
        new = self.matches[self.kind_of(self._original(monster, old))].entry
        usual = new and sorted(monster.size) == sorted(old.size) != sorted(new.size)
        return new.size if new and usual else monster.size


def _resized(level: Level, wanted: Sequence[tuple[Monster, tuple[int, int]]]) -> Level:
    """All shrink before any grows, so that none is kept small by a neighbour about to shrink."""
    level = level.changed(put=[monster.but(size=(1, 1)) for monster, _ in wanted])
    for monster, size in wanted:
        drafts = (monster.but(size=each) for each in (size, size[::-1], monster.size))
        level = level.changed(put=[d for d in drafts if not misfit(level, d)][:1])
    return level
