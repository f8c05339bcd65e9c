"""The contents of donjon's rooms and corridors, imported as things and notes."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set

from designer.content.library import Library
from designer.formats.importers.common import Remarks, first_few
from designer.formats.importers.donjon import text as words
from designer.formats.importers.donjon.file import Chamber, Feature
from designer.formats.importers.rooms import pin_square
from designer.model.entries import Entry, Profile
from designer.model.events import Event
from designer.model.grid import Box, Square, reading_order
from designer.model.limits import MAX_NAME
from designer.model.numbers import Wanderer, Wanderers
from designer.model.things import Chest, Monster, Room, Thing, Trap
from designer.rulebook.rulebook import Rulebook

_MOST_WANDERERS = 20
_MOST_NAMED = 8
_DETAILS_TO_READ = "room_features"


class Stock:
    def __init__(
        self, rules: Rulebook, own: Sequence[Entry], ids: Iterator[int], remarks: Remarks
    ) -> None:
        self._rules, self._ids, self._remarks = rules, ids, remarks
        self._own = [entry for entry in own if entry.rules == rules.id]
        self._library = Library([*rules.library, *self._own])
        self._kinds: dict[str, Entry | None] = {}
        self._things: list[Thing] = []
        self.taken: set[Square] = set()
        self.cut: set[Square] = set()
        """Squares that a slanted or curved wall runs through."""

    def furnish(self, chamber: Chamber, floor: Set[Square], more_notes: str = "") -> None:
        """The notes keep every word, whether or not it also became a thing."""
        contents = chamber.contents
        detail = {key.lower(): lines for key, lines in sorted(contents.detail.items())}
        whole = floor - self.cut
        pin = pin_square(whole if len(whole) > len(floor) / 3 else floor, self.taken)
        self.taken.add(pin)
        notes = [words.headed(k, lines) for k, lines in detail.items() if k != _DETAILS_TO_READ]
        room = Room(
            id=next(self._ids),
            at=pin,
            number=chamber.id,
            read_aloud=words.paragraphs(map(words.tidy, detail.get(_DETAILS_TO_READ, ()))),
            notes=words.paragraphs(
                [*(notes if detail else [contents.inhabited or contents.summary]), more_notes]
            ),
        )
        self._things.append(room)
        middle = Box.around(floor).centre
        spots = sorted(floor, key=lambda s: (math.dist((s[0] + 0.5, s[1] + 0.5), middle), s))
        for band in words.room_monsters(
            contents.inhabited, detail.get("monster", ()), self._library
        ):
            self._place_monsters(band, spots, floor)
        for _ in detail.get("trap", ()):
            if box := self._free(spots, floor):
                self._things.append(Trap(id=next(self._ids), at=box[:2]))
        if (hoard := detail.get("hidden_treasure")) and (box := self._free(spots[::-1], floor)):
            locked, trapped = (words.says(word, hoard[0]) for word in ("locked", "trapped"))
            self._things.append(
                Chest(id=next(self._ids), at=box[:2], hidden=True, locked=locked, trapped=trapped)
            )

    def mark(self, feature: Feature, floor: Set[Square]) -> None:
        """A corridor's trap, or else words that are read out to whoever comes by."""
        text = words.tidy(" ".join(feature.detail) or feature.summary)
        for at in sorted(((mark.col, mark.row) for mark in feature.marks), key=reading_order):
            if at not in floor:
                self._remarks.add(f"A feature in solid rock was left out: “{text[:200]}”", at)
            elif words.is_trap(text):
                self._things.append(Trap(id=next(self._ids), at=at, notes=text))
            else:
                name = words.tidy(feature.summary)[:MAX_NAME]
                self._things.append(Event(id=next(self._ids), at=at, name=name, success_text=text))
            self.taken.add(at)

    def wanderers(self, table: Iterable[list[str]]) -> Wanderers:
        met = (band for lines in table for band in words.monster_groups("".join(lines[:1])))
        rows = [
            Wanderer(
                entries={self._rules.id: kind.id},
                fewest=min(band.fewest, _MOST_WANDERERS),
                most=min(band.most, _MOST_WANDERERS),
            )
            for band in met
            if (kind := self._kind(band.name)) and band.fewest
        ]
        return Wanderers(rows=tuple(rows[:_MOST_WANDERERS]))

    def things(self) -> list[Thing]:
        """With monsters numbered, unless they are alone of their kind."""
        monsters = [thing for thing in self._things if isinstance(thing, Monster)]
        kinds = [monster.profile(self._rules.id, "monster").entry for monster in monsters]
        totals, met, numbered = Counter(kinds), Counter[str](), {}
        for monster, kind in zip(monsters, kinds, strict=True):
            met[kind] += 1
            numbered[monster.id] = monster.but(number=met[kind] if totals[kind] > 1 else 0)
        return [numbered.get(thing.id, thing) for thing in self._things]

    def entries(self) -> tuple[Entry, ...]:
        """The user's own that were used."""
        return tuple(entry for entry in self._own if entry in self._kinds.values())

    def remark(self) -> None:
        if unknown := [name[:60] for name, kind in self._kinds.items() if kind is None]:
            names = first_few(unknown, most=_MOST_NAMED)
            game = self._rules.name
            self._remarks.add(f"Not in the library for {game}, so only in the notes: {names}")

    def _kind(self, name: str) -> Entry | None:
        if name not in self._kinds:
            self._kinds[name] = words.entry_for(name, self._library)
        return self._kinds[name]

    def _place_monsters(
        self, band: words.MonsterGroup, spots: Sequence[Square], floor: Set[Square]
    ) -> None:
        kind = self._kind(band.name)
        if kind is None:
            return
        for _ in range((band.fewest + band.most) // 2):
            box = self._free(spots, floor, kind.size)
            if box is None:
                return
            profiles = {self._rules.id: {"monster": Profile(entry=kind.id)}}
            monster = Monster(id=next(self._ids), at=box[:2], size=kind.size)
            self._things.append(monster.but(profiles=profiles))

    def _free(
        self, spots: Sequence[Square], floor: Set[Square], size: tuple[int, int] = (1, 1)
    ) -> Box | None:
        for box in (Box.at(spot, size) for spot in spots if spot not in self.taken):
            if all(s in floor and s not in self.taken for s in box.squares()):
                self.taken.update(box.squares())
                return box
        self._remarks.add("What a room had no space for is only in its notes", spots[0])
        return None
