"""Importing a sketch: a dungeon typed as text. `docs/designing/importing.md` has its symbols."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from itertools import count

from designer.content.library import Library
from designer.formats.importers.common import printable
from designer.formats.importers.rooms import clumps, openings, room_floors
from designer.formats.importers.sketch.cells import SEPARATORS
from designer.formats.importers.sketch.ground import ground_for, laid
from designer.formats.importers.sketch.legend import DRAWING_MARKS, SYMBOL_NAMES, symbol_for
from designer.formats.importers.sketch.numbers import RoomNumbers, is_number
from designer.formats.importers.sketch.spaces import DOORS, spaces_inside
from designer.formats.importers.sketch.text import SYMBOLS, Line, Sheet, SketchText
from designer.formats.native.validate import check_size
from designer.formats.reading import Opened
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile, Role
from designer.model.errors import BadFile
from designer.model.grid import STEPS, Box, Compass, Edge, Square, beside, reading_order
from designer.model.level import Level
from designer.model.limits import MAX_PARTY
from designer.model.placed import Place
from designer.model.terrain import Terrain
from designer.model.things import Chest, Door, Entrance, Monster, Stairs, Thing, Trap
from designer.rulebook.rulebook import Rulebook
from designer.rulesets import GAMES, LOADED, rulebook, rulebooks

Marks = Mapping[Square, str]
_SCENERY = "\0"
"""Stands for a mark that becomes floor, but does not show that floor is drawn with full stops."""
_BETWEEN_HEROES = re.compile(rf"[{SEPARATORS}&]|\band\b", re.IGNORECASE)


def read_sketch(text: str, file: str = "sketch", own: Sequence[Entry] = ()) -> Dungeon:
    """Raises `BadFile`, with the line and column, for a sketch that cannot be understood."""
    return import_sketch(text, file, own).dungeon


def import_sketch(text: str, file: str, own: Sequence[Entry]) -> Opened:
    lines = SketchText(text, file)
    dungeon = _Sketch(lines, own).dungeon()
    return Opened(dungeon, report=tuple(map(printable, lines.remarks)))


class _Sketch:
    def __init__(self, text: SketchText, own: Sequence[Entry]) -> None:
        self.text, self.own = text, own
        self.rules = self._rules()
        self.library = Library([*self.rules.library, *(e for e in own if e.rules == self.rules.id)])
        self.kinds: dict[str, Entry] = {}
        self.symbols = dict(DRAWING_MARKS)
        """Our own symbol, for each other mark that stands for one."""
        self.grounds: dict[str, Terrain] = {}
        self._read_legend()
        self._refuse_too_much()
        self.marks = [self._floor_marks(sheet) for sheet in text.sheets]
        self.ids = count(len(text.sheets) + 1)
        self.room_numbers = RoomNumbers(text, self.marks)
        self.met: Counter[str] = Counter()
        self.entrance = ""

    def dungeon(self) -> Dungeon:
        party = self._party()
        footprints = [self._footprints(index) for index in range(len(self.marks))]
        totals = Counter(kind.id for level in footprints for kind, _ in level.values())
        levels = tuple(self._level(i, monsters, totals) for i, monsters in enumerate(footprints))
        if not any(self.marks):
            raise BadFile(self.text.file, "the map is all rock. Draw its floor with full stops.")
        next_id = next(self.ids)
        check_size(next_id - 1 - len(levels), 0, self.text.file)
        title = self.text.heading["title"].text if "title" in self.text.heading else ""
        return Dungeon(
            title=title,
            introduction="\n".join(self.text.above),
            rules=self.rules.id,
            party=tuple(hero.id for hero in party),
            entries=tuple(e for e in self.own if e in (*party, *self.kinds.values())),
            levels=levels,
            next_id=next_id,
        )

    def _read_legend(self) -> None:
        drawn = set().union(*(row.text for sheet in self.text.sheets for row in sheet.rows))
        for mark, line in self.text.legend.items():
            is_monster = self.library.named("monster", line.text[:100]) is not None
            if is_monster and not mark.isalpha():
                raise self.text.fault(line.number, "only a letter can stand for a monster")
            if is_number(mark):
                continue  # It names a room.
            if not is_monster and (ground := ground_for(line.text)):
                self.grounds[mark] = ground
                self.symbols[mark] = "." if mark == "." else _SCENERY
            elif not is_monster and (symbol := symbol_for(line.text)):
                self.symbols[mark] = symbol
            elif mark.isalpha() and (
                mark not in self.text.under_heading or self._is_like_a_monster(line)
            ):
                self.kinds[mark] = self._entry("monster", line)
            elif mark in drawn:
                self.symbols[mark] = mark if mark in SYMBOLS else _SCENERY
                self.text.remarks.add(
                    f"The legend calls {mark} “{line.text[:60]}”. "
                    f"It came in as {SYMBOL_NAMES.get(mark, 'floor')}"
                )

    def _is_like_a_monster(self, line: Line) -> bool:
        names = [name for e in self.library.of("monster") for name in (e.name.casefold(), e.id)]
        return bool(difflib.get_close_matches(line.text[:100].casefold(), names, cutoff=0.8))

    def _floor_marks(self, sheet: Sheet) -> dict[Square, str]:
        """Every square that is not rock, in reading order and in our own symbols."""
        drawn = {at: self.symbols.get(mark, mark) for at, mark in sheet.marks().items()}
        marks = {at: mark for at, mark in drawn.items() if mark != "#"}
        walls = drawn.keys() - marks.keys()
        is_dotted = "." in marks.values()
        marks = {at: "." if mark == _SCENERY else mark for at, mark in marks.items()}
        if not is_dotted:
            floor = dict.fromkeys(spaces_inside(walls, marks), ".") | marks
            return {at: floor[at] for at in sorted(floor, key=reading_order)}
        alone = [at for at in marks if not any(near in marks for near in beside(at))]
        inside = spaces_inside(walls, marks) if alone else set()
        for at in alone:
            if not inside.isdisjoint(beside(at)):
                cause = (
                    "this square is cut off by spaces, which are rock in a map with full stops. "
                    "Draw all of the floor with full stops, or none of it."
                )
                raise self._fault(sheet, at, cause)
        return marks

    def _refuse_too_much(self) -> None:
        """Counted on the text, before anything is built from it."""
        levels = [
            sheet.filled().translate(str.maketrans(self.symbols)) for sheet in self.text.sheets
        ]
        drawn = "".join(level if "." in level else level.replace(" ", ".") for level in levels)
        things = sum(map(drawn.count, "+*?^$><"))
        things += sum(drawn.count(m) // (k.size[0] * k.size[1]) for m, k in self.kinds.items())
        check_size(things, len(drawn) - drawn.count("#") - drawn.count(" "), self.text.file)

    def _rules(self) -> Rulebook:
        line = self.text.heading.get("rules")
        if line is None or not line.text:
            return rulebook(Dungeon().rules)
        if (wanted := line.text.casefold()) in GAMES or wanted in LOADED:
            return rulebook(wanted)
        for rules in rulebooks():
            if wanted == rules.name.casefold():
                return rules
        close = difflib.get_close_matches(wanted, GAMES, n=1)
        advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(GAMES)}."
        raise self.text.fault(line.number, f"there is no game called “{line.text}”. {advice}")

    def _entry(self, role: Role, line: Line) -> Entry:
        name = line.text[:100]
        if entry := self.library.named(role, name):
            return entry
        cause = self.library.unknown(role, name)
        if mine := Library(e for e in self.own if e.rules in GAMES).named(role, name):
            game = rulebook(mine.rules).name
            cause = f"your {mine.name} is for {game}. Begin the sketch with “rules: {mine.rules}”."
        raise self.text.fault(line.number, cause)

    def _party(self) -> tuple[Entry, ...]:
        line = self.text.heading.get("party", Line(0, ""))
        names = [name for name in _BETWEEN_HEROES.split(line.text) if name.strip()]
        if len(names) > MAX_PARTY:
            raise self.text.fault(line.number, f"a party has at most {MAX_PARTY} heroes")
        return tuple(self._entry("hero", Line(line.number, name)) for name in names)

    def _fault(self, sheet: Sheet, square: Square, cause: str) -> BadFile:
        return BadFile(self.text.file, cause, sheet.place(square))

    def _footprints(self, index: int) -> dict[Square, tuple[Entry, Box]]:
        """A level's monsters, by their north-west squares."""
        sheet = self.text.sheets[index]
        written: defaultdict[str, list[Square]] = defaultdict(list)
        for square, mark in self.marks[index].items():
            if mark in self.kinds:
                written[mark].append(square)
            elif mark not in SYMBOLS and not is_number(mark):
                raise self._fault(sheet, square, _unknown_mark(mark, self.kinds))
        found = {}
        for letter, squares in written.items():
            kind = self.kinds[letter]
            for clump in clumps(squares):
                boxes, left = _tile(clump, kind.size)
                if left:
                    boxes, left = _tile(clump, kind.size[::-1])
                if left:
                    size = "×".join(map(str, kind.size))
                    cause = f"{kind.name} covers {size} squares: write “{letter}” on each of them"
                    raise self._fault(sheet, min(left, key=reading_order), cause)
                found.update({(box.left, box.top): (kind, box) for box in boxes})
        return found

    def _level(
        self, index: int, monsters: Mapping[Square, tuple[Entry, Box]], totals: Counter[str]
    ) -> Level:
        sheet, marks = self.text.sheets[index], self.marks[index]
        links = self._links(index, ">", "<", +1) | self._links(index, "<", ">", -1)
        things: list[Thing] = []
        for at, mark in marks.items():
            if at in monsters:
                things.append(self._monster(*monsters[at], totals))
            elif mark in DOORS:
                things.append(self._door(sheet, marks, at))
            elif mark == "@":
                things.append(self._entrance(sheet, at))
            elif mark == "^":
                things.append(Trap(id=next(self.ids), at=at))
            elif mark == "$":
                things.append(Chest(id=next(self.ids), at=at))
            elif mark in "><":
                things.append(self._stairs(marks, at, links.get(at)))
        recesses = {square for square, mark in marks.items() if mark in DOORS}
        level = Level(id=index + 1, name=sheet.name, lit=True).changed(
            terrain=self._terrain(sheet, marks),
            walls=openings(room_floors(marks.keys(), recesses), marks.keys()),
            put=things,
        )
        return level.changed(put=list(self.room_numbers.rooms(index, level, self.ids)))

    def _terrain(self, sheet: Sheet, marks: Marks) -> dict[Square, Terrain]:
        plain = {s: Terrain.WATER if m == "~" else Terrain.FLOOR for s, m in marks.items()}
        if not self.grounds:
            return plain
        named = {s: self.grounds[m] for s, m in sheet.marks().items() if m in self.grounds}
        covered = {s for s, mark in marks.items() if mark not in (".", "~", *DOORS)}
        return laid({s: named.get(s, plain[s]) for s in plain if s not in covered}, covered)

    def _monster(self, kind: Entry, box: Box, totals: Counter[str]) -> Monster:
        self.met[kind.id] += 1
        return Monster(
            id=next(self.ids),
            at=(box.left, box.top),
            size=(box.width, box.height),
            number=self.met[kind.id] if totals[kind.id] > 1 else 0,
            profiles={self.rules.id: {"monster": Profile(entry=kind.id)}},
        )

    def _entrance(self, sheet: Sheet, at: Square) -> Entrance:
        if self.entrance:
            raise self._fault(sheet, at, f"there is an entrance already, at {self.entrance}")
        self.entrance = sheet.place(at)
        return Entrance(id=next(self.ids), at=at)

    def _door(self, sheet: Sheet, marks: Marks, at: Square) -> Door:
        edge, mark = _door_edge(marks, at), marks[at]
        if edge is None:
            cause = "a door goes across a passage: give it floor on two sides and rock on two"
            raise self._fault(sheet, at, cause)
        return Door(
            id=next(self.ids),
            at=(edge.x, edge.y),
            side=edge.side,
            recess=at,
            locked=mark == "*",
            secret=mark == "?",
        )

    def _links(self, index: int, mark: str, partner: str, step: int) -> dict[Square, Place]:
        other = index + step
        if not 0 <= other < len(self.marks):
            return {}
        here = (square for square, found in self.marks[index].items() if found == mark)
        there = (square for square, found in self.marks[other].items() if found == partner)
        return {a: Place(level=other + 1, at=b) for a, b in zip(here, there, strict=False)}

    def _stairs(self, marks: Marks, at: Square, leads_to: Place | None) -> Stairs:
        def fit(facing: Compass) -> tuple[bool, bool]:
            """One comes to stairs over floor, and at best they go off into the rock."""
            (x, y), (dx, dy) = at, STEPS[facing]
            return (x - dx, y - dy) in marks, (x + dx, y + dy) not in marks

        return Stairs(
            id=next(self.ids),
            at=at,
            way="down" if marks[at] == ">" else "up",
            facing=max(STEPS, key=fit),
            leads_to=leads_to,
        )


def _door_edge(marks: Marks, at: Square) -> Edge | None:
    """North or west, unless only rock is there. `None` where it is anybody's guess."""
    north, east, south, west = around = beside(at)
    # A neighbouring door counts for less, so that `#+++#` is a row of doors in one wall.
    n, e, s, w = (0 if near not in marks else 1 if marks[near] in DOORS else 2 for near in around)
    along, across = (bool(n and s), n + s), (bool(w and e), w + e)
    if along == across and (along[0] or not along[1]):
        return None
    if along > across or (along == across and (n or not w)):
        return Edge.between(at, north if n else south)
    return Edge.between(at, west if w else east)


def _tile(squares: Set[Square], size: tuple[int, int]) -> tuple[list[Box], set[Square]]:
    """Cover the squares with boxes of a size, turned where they must be. Also what is left over."""
    boxes, left = [], set(squares)
    for corner in sorted(squares, key=reading_order):
        if corner in left:
            for box in (Box.at(corner, size), Box.at(corner, size[::-1])):
                if left.issuperset(box.squares()):
                    left.difference_update(box.squares())
                    boxes.append(box)
                    break
    return boxes, left


def _unknown_mark(mark: str, kinds: Mapping[str, Entry]) -> str:
    if mark == "\t":
        return "a tab could be any number of squares: use spaces or #, or a tab after every square"
    if mark in SEPARATORS:
        return (
            f"“{mark}” is not a map symbol. It may part the squares, but only if it parts them "
            "all, with no more than one symbol in any cell."
        )
    if mark.swapcase() in kinds:
        return f"“{mark}” stands for no monster. Did you mean “{mark.swapcase()}”?"
    if mark.isalpha():
        return f"“{mark}” stands for no monster. Add a line such as “{mark} = Goblin”."
    shown = f"“{mark}”" if mark.isprintable() else f"U+{ord(mark):04X}"
    return f"{shown} is not a map symbol. Use {' '.join(SYMBOLS)} or a monster's letter."
