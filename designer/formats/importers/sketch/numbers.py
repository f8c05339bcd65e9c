"""Numbering a sketch's rooms: as written on the map, and the rest in reading order."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from designer.formats.importers.rooms import pin_square
from designer.formats.importers.sketch.text import Sheet, SketchText
from designer.geometry.regions import all_regions
from designer.model.errors import BadFile
from designer.model.grid import Square
from designer.model.level import Level
from designer.model.things import Door, Room

_HIGHEST = 999
_LONGEST_NAME = 60


def is_number(mark: str) -> bool:
    return mark.isascii() and mark.isdigit()


class RoomNumbers:
    def __init__(self, text: SketchText, marks: Sequence[Mapping[Square, str]]) -> None:
        self._text, self._marks = text, marks
        self._written = [dict(self._read(*pair)) for pair in zip(text.sheets, marks, strict=True)]
        reserved = {number for level in self._written for number in level.values()}
        self._spare = (number for number in count(1) if number not in reserved)
        self._used: set[int] = set()

    def rooms(self, index: int, level: Level, ids: Iterator[int]) -> Iterator[Room]:
        """One for each region that is room-sized or has a number in it."""
        written, remarks = self._written[index], self._text.remarks
        taken = {square for square, mark in self._marks[index].items() if mark not in ".~"}
        taken.update(square for door in level.all(Door) for square in door.squares)
        for region in all_regions(level):
            labels = sorted((written[at], at) for at in region if at in written)
            if not labels:
                if region.first_block():
                    yield Room(id=next(ids), at=pin_square(region, taken), number=next(self._spare))
                continue
            (label, at), *others = labels
            for _, square in others:
                remarks.add("A second number in one room was left out", square)
            number = next(self._spare) if label in self._used else label
            if number != label:
                remarks.add(f"A second room {label} became room {number}", at)
            self._used.add(number)
            words = line.text if (line := self._text.legend.get(str(label))) else ""
            name, notes = (words, "") if len(words) <= _LONGEST_NAME else ("", words)
            yield Room(id=next(ids), at=at, number=number, name=name, notes=notes)

    def _read(self, sheet: Sheet, marks: Mapping[Square, str]) -> Iterator[tuple[Square, int]]:
        """Digits side by side are one number, which stands on the first of them."""
        digits = {square: mark for square, mark in marks.items() if is_number(mark)}
        for x, y in digits:
            if (x - 1, y) not in digits:
                number, end = "", x
                while (end, y) in digits:
                    number, end = number + digits[end, y], end + 1
                if not 0 < int(number) <= _HIGHEST or (x, y + 1) in digits:
                    cause = (
                        f"a number on the map is a room’s, from 1 to {_HIGHEST}, written once. "
                        "Draw rock as # and floor as full stops."
                    )
                    raise BadFile(self._text.file, cause, sheet.place((x, y)))
                yield (x, y), int(number)
