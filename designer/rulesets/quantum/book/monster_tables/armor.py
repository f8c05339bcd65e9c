"""Armor in a monster table: points, or a class that runs down or up."""

import re
from collections.abc import Callable, Mapping

from designer.model.errors import Refusal
from designer.rulebook.monster_columns import BLANKS, Column, Sample
from designer.rulesets.quantum.book.monster_tables import hit_dice
from designer.rulesets.quantum.book.monster_tables.conversion import UNARMOURED

_BARE, _MOST_POINTS, _WORST_DESCENDING = 10, 4, 12
_NUMBER = re.compile(
    r"(?:ac ?)?([+-]?[0-9]{1,4})(?:[.,]0+)?(?:$|\s*[(\[/*†;]|,\s|\s+(?:\+ )?[^\W\d])"
)
_PAIR = re.compile(r"(-?[0-9]{1,2}) ?[(\[/] ?(-?[0-9]{1,2})(?: ?[)\]]|$)")
_WORN = {"plate": 16, "chain": 14, "mail": 14, "leather": 12, "unarmo": 10, "no armo": 10}
_WAY = "(?:asc|desc)(?:ending)?"
_HEADING = rf"(?:{_WAY}|base)?(?:[ad]?ac|armor(?:class)?)(?:{_WAY}|[ad]?ac|value|total|base)*"
_MODERN = ("cr", "challenge", "challengerating")
_CLASSIC = ("thac0", "morale", "ml", "saveas")


def _plain(cell: str) -> str:
    return re.sub(r"^([+-]) ", r"\1", re.sub("[–−—]", "-", cell[:100].lower()))


def _number(cell: str) -> int | None:
    """The first, as in 2 (shield)."""
    found = _NUMBER.match(_plain(cell))
    return int(found[1]) if found else None


def _pair(cell: str) -> tuple[int, int] | None:
    """One class written both ways, as in 7 [12]."""
    found = _PAIR.match(_plain(cell))
    pair = (int(found[1]), int(found[2])) if found else (0, 0)
    return pair if sum(pair) in (19, 20) else None


def _worn(cell: str) -> int | None:
    """The ascending class of “as chain” or “leather and shield”."""
    text = _plain(cell)
    if re.search("[0-9]", text):
        return None
    found = (ac for word, ac in _WORN.items() if word in text)
    return next((ac + ("shield" in text) for ac in found), None)


def _kind(sample: Sample) -> str:
    """The key of the column that it is, "?" if that cannot be told, or "" if it is no armor."""
    heading, filled = sample.heading, sample.filled
    numbers = [n for n in map(_number, filled) if n is not None and abs(n) <= 40]
    if heading.startswith("def"):  # This game's own stat, unless no hero could hit it.
        return "ascending" if sum(n > 12 for n in numbers) > 0.5 * len(filled) else ""
    if 2 * len(numbers) < len(filled) or not filled:
        worn = sum(_worn(cell) is not None for cell in filled)
        return "ascending" if 2 * (worn + len(numbers)) > len(filled) else ""
    if heading == "armorpoints":
        return "points"
    if 2 * len(pairs := [pair for pair in map(_pair, filled) if pair]) > len(filled):
        return "descending" if 2 * sum(a < b for a, b in pairs) >= len(pairs) else "ascending"
    up, down = re.search("asc|^aac|higher", heading), re.search("desc|^dac|lower", heading)
    if bool(up) != bool(down):
        return "ascending" if up else "descending"
    may_be_points = heading.startswith("armor") and "class" not in heading
    if may_be_points and (kind := _points(sample, numbers)):
        return kind
    under, over = sum(n < _BARE for n in numbers), sum(n > _BARE for n in numbers)
    if _is_modern(sample) and min(numbers) > 2:
        return "ascending"
    if any(sample.beside("thac0")) and max(numbers) <= _BARE:
        return "descending"
    # A slip in one row is that row's fault, and leaves the column's meaning clear.
    if under != over and min(under, over) <= 0.2 * len(numbers):
        return "descending" if under > over else "ascending"
    spelled_out = heading == "armorclass" and any(sample.beside("hitpoints"))
    return "ascending" if spelled_out and min(numbers) > 2 and not _is_classic(sample) else "?"


def _is_classic(sample: Sample) -> bool:
    """Of an edition with THAC0 or morale, or whose hit dice are a bare count."""
    counts = (cell and "d" not in cell.lower() for cell in sample.beside(*hit_dice.HIT_DICE))
    return any(any(sample.beside(heading)) for heading in _CLASSIC) or any(counts)


def _is_modern(sample: Sample) -> bool:
    """Of an edition with challenge ratings, ability scores, or hit points such as 22 (3d8+9)."""
    rolled = (re.match(r"[0-9]+ ?\([0-9]+d", cell) for cell in sample.beside(*hit_dice.HIT_POINTS))
    scores = any(sample.beside("charisma", "cha")) and not _is_classic(sample)
    return any(sample.beside(*_MODERN)) or any(rolled) or scores


def _points(sample: Sample, numbers: list[int]) -> str:
    """Weak monsters have few points, but never a descending class as good as 0 or 1."""
    dice = hit_dice.leading_numbers(sample.beside(*hit_dice.HIT_DICE, *hit_dice.LEVELS))
    points = hit_dice.leading_numbers(sample.beside(*hit_dice.HIT_POINTS))
    weak_and_low = any(
        count <= 2 and (_number(cell) or 0) <= 1
        if count is not None
        else hp is not None and hp <= 10 and (_number(cell) or 0) <= 2
        for cell, count, hp in zip(sample.cells, dice, points, strict=True)
    )
    if sum(0 <= n <= _MOST_POINTS for n in numbers) >= 0.8 * len(numbers):
        return "points" if weak_and_low else "?"
    return "?" if weak_and_low and max(numbers) < _BARE else ""


def _doubt(sample: Sample) -> str:
    if _kind(sample) != "?" or any(sample.beside("defense", "dv")):
        return ""
    numbers = [n for n in map(_number, sample.filled) if n is not None]
    if max(numbers) < _BARE:
        return "could be points, where higher is better, or a descending class, where lower is."
    span = "only 10" if set(numbers) == {_BARE} else f"from {min(numbers)} to {max(numbers)}"
    return f"holds {span}, so lower or higher could be better."


def _is(key: str) -> Callable[[Sample], bool]:
    return lambda sample: _kind(sample) == key


_SHARED = ("AC", "Armor class", "Armor")
COLUMNS = (
    Column("points", "Armor points", (), ("Armor",), fits=_is("points"), reads_none=True),
    Column("descending", "Descending AC", ("DAC",), _SHARED, _HEADING, _is("descending"), _doubt),
    Column(
        "ascending", "Ascending AC", ("AAC",), (*_SHARED, "Defense"), _HEADING, _is("ascending")
    ),
)


def read(cells: Mapping[str, str], notes: list[str]) -> tuple[int, bool] | None:
    """The row's armor class, and whether it is ascending."""
    ascending = "descending" not in cells
    if not (cell := cells.get("ascending" if ascending else "descending")):
        return None
    if worn := _worn(cell):
        return worn, True
    if re.fullmatch(r"[^\W\d][^\d]*", cell):  # Such as “varies”.
        return None
    if (pair := _pair(cell)) and (ascending or sum(pair) == 20 or pair[0] > _WORST_DESCENDING):
        return max(pair), True
    if not ascending:
        return _within(cell, -20, _WORST_DESCENDING, "a descending armor class"), False
    if (number := _within(cell, 1, 99, "an ascending armor class")) < _BARE:
        notes.append("An ascending armor class under 10 is worse than no armor")
    elif number > 40:
        notes.append("An armor class over 40 counts as 40")
    return min(number, 40), True


def defense_of_points(cell: str) -> int:
    bare = cell.casefold() in BLANKS
    return UNARMOURED + (0 if bare else _within(cell, 0, _MOST_POINTS, "armor points"))


def _within(cell: str, least: int, most: int, what: str) -> int:
    number = _number(cell)
    if number is None or not least <= number <= most:
        raise Refusal(f"“{cell[:40]}” is not {what}, from {least} to {most}")
    return number
