"""Hit Dice in a monster table: which column counts them, and the ways they are written."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil

from designer.model.errors import Refusal
from designer.rulebook.monster_columns import Column, Sample
from designer.rulesets.quantum.book.monster_tables.conversion import tidied

HIT_DICE = ("hd", "hitdice", "hitdie")
HIT_POINTS = ("hp", "hitpoints", "hits", "health", "maxhp", "stamina")
LEVELS = ("level", "lvl", "lv")
_DIE_SIZE = re.compile(r"[dD]?(?:4|6|8|10|12|20)(?:\.0+)?")
_POINTS = re.compile(
    r"([0-9]{0,3})(?:d([0-9]{1,3})([+-][0-9]{1,2})?|-([0-9]{1,3}))?(?:hps?|hitpoints?|points?)"
)
_POOL = r"([0-9]{1,2})d[0-9]{1,2}((?:[+-][0-9]{1,3}(?![0-9d]))*)"
_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅓": "1/3", "⅛": "1/8", "¾": "3/4", "<1": "1/2", "0": "1/2"}


def leading_numbers(cells: Sequence[str]) -> list[int | None]:
    found = (re.match(r"[0-9]{1,4}", cell) for cell in cells)
    return [int(each[0]) if each else None for each in found]


def _explains_hit_points(counts: Sequence[str], sample: Sample, least: int = 2) -> bool | None:
    """Whether so many dice could give the table's hit points. None if it has none."""
    pairs = zip(leading_numbers(counts), leading_numbers(sample.beside(*HIT_POINTS)), strict=True)
    each = [points / count for count, points in pairs if count and points]
    return sum(least <= share <= 16 for share in each) > 0.8 * len(each) if each else None


def _may_be_die_sizes(sample: Sample) -> bool:
    """A table made for a computer game often has a level, and the size of the die under `hd`."""
    if not sample.filled or not all(map(_DIE_SIZE.fullmatch, sample.filled)):
        return False
    levels = leading_numbers(sample.beside(*LEVELS))
    return (
        all(cell[0] in "dD" for cell in sample.filled)
        or (any(levels) and levels != leading_numbers(sample.cells))
        or _explains_hit_points(sample.cells, sample) is False
    )


def _fits(sample: Sample) -> bool:
    if not sample.heading.startswith(LEVELS):
        return not _may_be_die_sizes(sample)
    if all(level is None for level in leading_numbers(sample.cells)):
        return False
    # A level counts Hit Dice in some games, but may be the level of the dungeon.
    explains, dice = _explains_hit_points(sample.cells, sample, 1), sample.beside(*HIT_DICE)
    rivals = (die for die, level in zip(dice, sample.cells, strict=True) if die and level)
    if all(die[0] in "dD" for die in rivals):
        return explains is not False
    return bool(explains) and _explains_hit_points(dice, sample) is False


def _doubt(sample: Sample) -> str:
    if sample.heading.startswith(LEVELS):
        return ""
    if any(sample.beside(*HIT_POINTS)) and all(cell[0] in "dD" for cell in sample.filled):
        return ""  # Plainly the size, and the hit points tell how many.
    return "could be the number of Hit Dice, or the size of each die. If the size, leave it out."


COLUMN = Column(
    "hit_dice",
    "Hit Dice",
    ("HD", "Hit Die", "HDs", "Number of Hit Dice", "HP Dice", "Hit Points Roll", "HP Formula"),
    ("Level", "Lvl", "LV"),
    fits=_fits,
    doubt=_doubt,
    vital=True,
)


def read(cells: Mapping[str, str], notes: list[str]) -> tuple[str, int]:
    """Hit Dice as `convert` takes them, or else the hit points that stand in their place."""
    if "hit_dice" not in cells:
        rolled = re.search(rf"(?:^|\()({_POOL}[^()]*)", tidied(cells.get("stamina", "")[:100]))
        return _pools(rolled[1].partition(";")[0]) if rolled else "", 0
    cell = cells["hit_dice"]
    text = re.sub(r"[(\[].*|[*†]|\.$", "", tidied(cell[:100]).strip("()"))
    if points := _hit_points(text.replace(".", "")):
        return "", points
    return _hit_dice(text, notes) or cell, 0


def _hit_points(text: str) -> int:
    """The average, for vermin with points in place of dice: 1 hp, 1d4 hp, 1-4 hp. Otherwise 0."""
    found = _POINTS.fullmatch(text)
    if not found:
        return 0
    number, sides, plus, most = (int(part or 0) for part in found.groups())
    if found[2]:
        return max(ceil((number or 1) * (sides + 1) / 2) + plus, 1)
    return ceil((number + (most or number)) / 2)


def _pools(text: str) -> str:
    """As later editions write them: 3d8+3, or with class levels 2d8+2 plus 3d10."""
    if not re.fullmatch(rf"{_POOL}(?:\+{_POOL})*", text):
        return ""
    pools = re.findall(_POOL, text)
    plus = sum(int(each) for _, added in pools for each in re.findall(r"[+-][0-9]+", added))
    return f"{sum(int(count) for count, _ in pools)}{f'{plus:+d}' if plus else ''}"


def _hit_dice(text: str, notes: list[str]) -> str:
    """A range, such as 3-7, gives its middle. In 1-1 or 3-2 the second number is taken away."""
    text = re.sub(r"hd|hitdic?e", "", text).strip("+")
    if pools := _pools(text):
        return _FRACTIONS.get(pools, pools)
    # What is added is hit points, however it is written: 4+3 hp, 7+1-4, 2+1d4.
    whole, _, added = text.partition("+")
    if points := _hit_points(added) or _hit_points(f"{added}hp"):
        text = f"{whole}+{points}"
    text = re.sub(r"^d(?=[0-9])", "1d", text)
    rolled = re.search("d[0-9]", text)
    text = re.sub(r"(?<=.)d(?:4|6|8|10|12|20)\b|[.,]0+$|(?<=[0-9])hp$", "", text)
    span = re.fullmatch(r"([1-9][0-9]?)(?:-|to|or)([0-9]{1,2})", text)
    if span and int(span[1]) < int(span[2]) and not rolled:
        notes.append("A range of Hit Dice, such as 3-7, was read as its middle")
        return str((int(span[1]) + int(span[2])) // 2)
    if re.fullmatch(r"0?[.,][0-9]{1,17}", text):
        return str(Fraction(text.replace(",", ".")).limit_denominator(9))
    if halves := re.fullmatch(r"([1-9][0-9]?)(?:[.,]5|½|1/2)", text):
        return f"{halves[1]}+2"
    if re.fullmatch(r"(?!1/|2/3|3/4)[0-9]+/[0-9]+", text):
        raise Refusal(f"Hit Dice “{text}” could be either number. Keep only one of them")
    return _FRACTIONS.get(text, text)
