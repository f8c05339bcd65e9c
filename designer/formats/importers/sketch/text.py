"""The lines of a sketch, sorted into its heading, its legend and each level's rows."""

import difflib
import re
from collections.abc import Set
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from designer.formats.importers.common import Remarks, first_few
from designer.formats.importers.sketch.cells import (
    SEPARATORS,
    all_spaced,
    first_unspaced_row,
    split_cells,
    trimmed,
)
from designer.formats.importers.sketch.legend import (
    DRAWING_MARKS,
    HEADING,
    SYMBOL_NAMES,
    entries,
    symbol_for,
)
from designer.formats.importers.sketch.typed_walls import has_typed_walls, with_box_lines
from designer.model.errors import BadFile
from designer.model.grid import Square
from designer.model.limits import MAX_COORDINATE, MAX_LEVELS, MAX_NAME

SYMBOLS = "".join(SYMBOL_NAMES)
_KEYS = ("title", "rules", "party", "level")
_KEY = re.compile(r"([^\W\d][\w ]{0,30}):(.*)")
_LEGEND = re.compile(r"(\S)\s*=(.*)")
_EXPLAINED = re.compile(rf"(\S) {{0,9}}=|^ {{0,9}}(\w)[{SEPARATORS} :-]{{1,9}}\w\w", re.MULTILINE)
_TITLE = re.compile(r"(?:[^#~@+*^$<>.?]|[.?](?= |$))+")
_WORD = re.compile(r"[^\W\d_]{3}")
_WHOLE_WORD = re.compile(r"(?<!\S)[^\W\d_]{3,}[,:]?(?!\S)")
_EXCEL_HINT = re.compile(r'"?sep=."?')
_UNDERLINE = re.compile(r"[-=_]{3,}")
_MOST_ABOVE, _LONGEST_ABOVE = 20, 400
_MOST_LINES = 3 * MAX_LEVELS * MAX_COORDINATE
_PADDING = SEPARATORS + " "
_ROW = re.compile(rf"(?:[{re.escape(SYMBOLS)} ]|[^\W_])+")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
# Word processors and web pages put these in for what was typed.
_AS_TYPED = str.maketrans({"\u00a0": " ", "\u2026": "...", "\ufeff": None, "\u200b": None})


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Sheet:
    """One level, as it was typed."""

    name: str = ""
    line: int = 0
    rows: list[Line] = field(default_factory=list)
    margin: int = 0
    step: int = 1
    """Two, if there is a space between every square and the next."""

    long_cells: dict[tuple[int, int], str] = field(default_factory=dict)
    """A spreadsheet's numbers of several digits, by column and row. The row has only the first."""

    def marks(self) -> dict[Square, str]:
        """Everything but the spaces, in reading order."""
        return {
            (x, y): self.long_cells.get((x + self.margin, y), mark)
            for y, row in enumerate(self.rows)
            for x, mark in enumerate(row.text[self.margin :: self.step])
            if mark != " "
        }

    def filled(self) -> str:
        """Its rows end to end, each filled out with spaces to the longest."""
        width = max(len(row.text) for row in self.rows)
        return "".join(row.text.ljust(width)[self.margin :: self.step] for row in self.rows)

    def place(self, square: Square) -> str:
        column = square[0] * self.step + self.margin + 1
        return f"line {self.rows[square[1]].number}, column {column}"


class SketchText:
    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.heading: dict[str, Line] = {}
        self.legend: dict[str, Line] = {}
        self.under_heading: set[str] = set()
        """The marks explained under “Legend:”. Any other letter must be for a monster."""
        self.sheets: list[Sheet] = []
        self.above: list[str] = []
        """The words before anything else, less those that became the title."""
        self.remarks = Remarks()
        self._in_legend = False
        self._left_out: list[int] = []
        self._empty: dict[int, str] = {}
        """The lines that hold only spaces or empty cells."""
        if text.count("\n") > _MOST_LINES:
            raise BadFile(file, f"a sketch has at most {_MOST_LINES:,} lines")
        text = with_box_lines(text.translate(_AS_TYPED))
        letters = {"".join(mark) for mark in _EXPLAINED.findall(text)}
        for number, found in enumerate(_LINE.finditer(text), 1):
            typed = found[1]
            line = trimmed(typed)
            if not line or (number == 1 and _EXCEL_HINT.fullmatch(typed)):
                self._empty[number] = typed
            elif not (
                self._take_legend(Line(number, _words(line)), letters)
                or self._take_above(_words(line), letters)
            ):
                self._take(Line(number, line))
        if self._left_out:
            lines = first_few([str(number) for number in self._left_out])
            self.remarks.add(
                f"Words in the legend that explain no mark were left out: line {lines}"
            )
        self._lift_title()
        for sheet in self.sheets:
            self._join_cells(sheet)
        self._measure()

    def fault(self, line: int, cause: str) -> BadFile:
        return BadFile(self.file, cause, f"line {line}")

    def _take_above(self, words: str, letters: Set[str]) -> bool:
        if self.heading or self.legend or self.sheets or len(self.above) == _MOST_ABOVE:
            return False
        if len(words) <= _LONGEST_ABOVE and (prose := _prose(words, letters)):
            self.above.append(prose)
            return True
        return bool(_UNDERLINE.fullmatch(words))

    def _take_legend(self, line: Line, letters: Set[str]) -> bool:
        """A block under a heading such as “Legend:” runs until the next row or `level:`."""
        words = line.text
        if heading := HEADING.fullmatch(words):
            self._in_legend, words = True, _words(heading[1] or "")
        elif not (self._in_legend or self.sheets or self.heading or _LEGEND.fullmatch(words)):
            return False
        found = entries(words, self._in_legend)
        # “# ggg” is a row with three goblins in it.
        if "=" not in words and all(set(m) <= {*letters, *SYMBOLS, " "} for _, m in found):
            found = []
        for mark, meaning in found:
            self._keep(self.legend, mark, Line(line.number, meaning))
            if self._in_legend:
                self.under_heading.add(mark)
        if found or not words or (self._in_legend and _UNDERLINE.fullmatch(words)):
            return True
        key = _KEY.fullmatch(words)
        is_key = key and key[1].strip().casefold() in _KEYS
        is_words = heading or _prose(words.replace(":", " "), {*letters, *self.legend})
        self._in_legend = bool(self._in_legend and is_words and not is_key)
        if self._in_legend:
            self._left_out.append(line.number)
        return self._in_legend

    def _take(self, line: Line) -> None:
        if key := _KEY.fullmatch(_words(line.text)):
            self._take_key(key[1].strip().casefold(), Line(line.number, _words(key[2])))
            return
        if not self.sheets:
            self.sheets.append(Sheet())
        self._add_row(self.sheets[-1].rows, line)

    def _add_row(self, rows: list[Line], row: Line) -> None:
        if len(rows) > MAX_COORDINATE:
            raise self.fault(row.number, f"a level has at most {MAX_COORDINATE + 1:,} rows")
        rows.append(row)

    def _take_key(self, key: str, value: Line) -> None:
        if key not in _KEYS:
            close = difflib.get_close_matches(key, _KEYS, n=1)
            advice = f"Did you mean “{close[0]}:”?" if close else f"Use {', '.join(_KEYS)}."
            raise self.fault(value.number, f"a sketch has no “{key}:” line. {advice}")
        if key != "party" and len(value.text) > MAX_NAME:
            raise self.fault(value.number, f"a name has at most {MAX_NAME} characters")
        if key != "level":
            self._keep(self.heading, key, value)
        elif len(self.sheets) == MAX_LEVELS:
            raise self.fault(value.number, f"a dungeon has at most {MAX_LEVELS} levels")
        else:
            self.sheets.append(Sheet(value.text, value.number))

    def _keep(self, given: dict[str, Line], key: str, value: Line) -> None:
        first = given.setdefault(key, value)
        if first.text.casefold() != value.text.casefold():
            raise self.fault(value.number, f"“{key}” was given already, on line {first.number}")

    def _lift_title(self) -> None:
        """With no “title:”, the first words serve. They may also stand just over the map."""
        first = self.sheets[0] if self.sheets and not self.sheets[0].line else None
        if first and (prose := _prose(_words(first.rows[0].text), self.legend.keys())):
            self._take_key("title", Line(first.rows.pop(0).number, prose))
            if not first.rows:
                del self.sheets[0]
        if self.above and len(self.above[0]) <= MAX_NAME:
            title = self.heading.setdefault("title", Line(0, self.above[0]))
            if title.text == self.above[0]:
                del self.above[0]

    def _join_cells(self, sheet: Sheet) -> None:
        is_table = split_cells([row.text for row in sheet.rows]) is not None
        sheet.rows = self._with_empty_rows(sheet.rows, is_table)
        for y, cells in enumerate(split_cells([row.text for row in sheet.rows]) or ()):
            sheet.rows[y] = Line(sheet.rows[y].number, "".join(cell[0] for cell in cells))
            sheet.long_cells |= {(x, y): cell for x, cell in enumerate(cells) if len(cell) > 1}

    def _with_empty_rows(self, rows: list[Line], is_table: bool) -> list[Line]:
        """A spreadsheet's empty rows are rock. Blank lines of text, and double spacing, are not."""
        gaps = [range(above.number + 1, below.number) for above, below in pairwise(rows)]
        gaps = [gap if all(n in self._empty for n in gap) else range(0) for gap in gaps]
        double_spaced = all(gaps) and not any(self._empty[gap[0]].strip(" ") for gap in gaps)
        kept = rows[:1]
        for gap, row in zip(gaps, rows[1:], strict=True):
            walled = any(set(each.text) <= {"#", " "} for each in (kept[-1], row))
            for number in gap:
                typed = self._empty[number]
                if typed.strip(" ") or (is_table and not typed and not double_spaced):
                    self._add_row(kept, Line(number, ""))
                elif not (double_spaced or walled):
                    self.remarks.add("A blank line inside the map was skipped. For rock, write #")
            self._add_row(kept, row)
        return kept

    def _step(self, rows: list[Line], margin: int) -> int:
        texts = [row.text[margin:] for row in rows]
        if (odd := first_unspaced_row(texts)) is not None:
            raise self.fault(
                rows[odd].number,
                "most rows have a space between their squares and this one does not, so a space "
                "could be a gap or rock. Space every row alike, or write rock as #.",
            )
        return 2 if all_spaced(texts) else 1

    def _measure(self) -> None:
        """All levels lose the same indent, since they share their coordinates."""
        if not self.sheets:
            raise BadFile(self.file, "there is no map in it. Draw one in rows of # and .")
        rows = [row for sheet in self.sheets for row in sheet.rows if row.text]
        margin = min((len(row.text) - len(row.text.lstrip()) for row in rows), default=0)
        step = self._step(rows, margin)
        for sheet in self.sheets:
            if not sheet.rows:
                raise self.fault(sheet.line, "this level has no map under it")
            sheet.margin, sheet.step = margin, step
        for row in rows:
            if len(row.text[margin::step]) > MAX_COORDINATE + 1:
                raise self.fault(row.number, f"a row has at most {MAX_COORDINATE + 1:,} squares")


def _prose(words: str, letters: Set[str]) -> str:
    """Tidied, or empty if they could be meant for the heading, or for a row with these monsters."""
    if key := _KEY.fullmatch(words):
        name = key[1].strip().casefold()
        if " " not in name or difflib.get_close_matches(name, _KEYS):
            return ""
    strange = {letter for letter in words if letter.isalpha() and letter not in letters}
    if len(strange) < 2 or not _WORD.search(words) or _LEGEND.fullmatch(words):
        return ""
    words = " ".join(re.sub("^#+ ", "", words).split())
    few_symbols = 4 * sum(map(words.count, SYMBOLS)) < len(words)
    return words if _TITLE.fullmatch(words) or (few_symbols and _WHOLE_WORD.search(words)) else ""


def _words(text: str) -> str:
    """In a spreadsheet, they may stand in any column."""
    return trimmed(text.strip().lstrip(_PADDING))


def looks_like_sketch(text: str) -> bool:
    """Whether it is worth pointing out this text's mistakes, or it is something else altogether."""
    text = text[:20_000].translate(_AS_TYPED)
    if has_typed_walls(text):
        return True
    for line in text.splitlines():
        line = _words(line)
        if "·" in line or "@" in line:  # Box lines alone may be the frame of a table.
            line = line.translate(str.maketrans(DRAWING_MARKS))
        line = "".join((split_cells([line]) or [[line]])[0])
        key, legend = _KEY.fullmatch(line), _LEGEND.fullmatch(line)
        if (key and key[1].strip().casefold() in _KEYS) or (legend and legend[1].isalpha()):
            return True
        if any(symbol_for(meaning) == "#" for _, meaning in entries(line, under_heading=True)):
            return True
        if _ROW.fullmatch(line) and 2 * sum(map(line.count, SYMBOLS)) >= len(line.replace(" ", "")):
            return True
    return False
