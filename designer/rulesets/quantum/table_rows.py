"""The rows of an old-school monster table, as this game's stats."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import ceil

from pydantic import JsonValue

from designer.engine.columns import Column, Test
from designer.model.errors import Refusal
from designer.rulesets.quantum.conversion import UNARMOURED, convert, convert_damage
from designer.rulesets.quantum.pools import damage_dice

_DICE = re.compile(r"(?<![0-9a-z])[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+(?![0-9d]))?", re.IGNORECASE)
_NUMBER = re.compile(r"([+-]?[0-9]{1,4})(?:\.0+)?(?:$|\s*[(\[/*]|\s+[^\W\d])")
_POINTS = re.compile(
    r"([0-9]{0,3})(?:d([0-9]{1,3})([+-][0-9]{1,2})?|-([0-9]{1,3}))?(?:hps?|hitpoints?|points?)"
)
_BARE, _MOST_POINTS, _WORST_DESCENDING = 10, 4, 12
_ARMOUR = ("AC", "Armor class", "Armor")
_POWERS = {"venomous": "poison|venom", "regenerates": "regenerat", "undead": "undead"}


def _mostly(test: Callable[[int], bool]) -> Test:
    """A slip in one row is that row's fault, and leaves the column's meaning clear."""

    def fits(cells: Sequence[str]) -> bool:
        numbers = [int(found[1]) for cell in cells if (found := _NUMBER.match(_dashed(cell)))]
        sane = [number for number in numbers if abs(number) <= 40]
        return sum(map(test, sane)) >= 0.8 * len(sane)

    return fits


def _are_attacks(cells: Sequence[str]) -> bool:
    """Such as "d8 Bite". Bare dice might be how many appear."""
    attacks = [c for c in cells if _DICE.search(c[:40]) and re.search(r"[^\W\d]{3}", c)]
    return len(attacks) > 0.7 * len(cells)


COLUMNS = (
    Column("hit_dice", "Hit Dice", ("HD", "Hit Die"), vital=True),
    Column("points", "Armor points", (), ("Armor",), _mostly(lambda n: 0 <= n <= _MOST_POINTS)),
    Column(
        "descending",
        "Descending AC",
        ("DAC",),
        _ARMOUR,
        _mostly(lambda n: n <= _BARE),
        "has armor classes both well under and over 10, so lower or higher could be better. "
        "Head it DAC if lower is better, or AAC if higher is.",
    ),
    Column("ascending", "Ascending AC", ("AAC",), _ARMOUR, _mostly(lambda n: n >= _BARE)),
    Column("damage", "Damage", ("Dmg", "Dam", "Damage/Attack"), known_by=_are_attacks, noted=True),
    Column("special", "Special", ("Specials", "Special abilities", "Powers", "Tags"), noted=True),
)


def row_stats(cells: Mapping[str, str], given: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    """`given` holds the stats that the row states in this game's own terms, and they prevail."""
    if points := _hit_points(cells.get("hit_dice", "")):
        given = {"stamina": points, **given}
    stamina, dice = given.get("stamina"), "" if points else _hit_dice(cells.get("hit_dice", ""))
    guessed = min(max(round(stamina / 3.5), 1), 99) if isinstance(stamina, int) else 1
    armour, ascending = _armour_class(cells)
    damage, own_damage = _damage(cells.get("damage", "1d6"))
    numbers = convert(dice or str(guessed), armour, damage, ascending=ascending)
    stats: dict[str, JsonValue] = numbers._asdict()
    if own_damage and (given.keys() & {"combat", "defense"} or own_damage[-1] in "AD"):
        stats["damage"] = own_damage
    if "points" in cells:
        stats["defense"] = UNARMOURED + _within(cells["points"], 0, _MOST_POINTS, "armor points")
    stats |= given
    if dice and all(stats[name] == value for name, value in numbers._asdict().items()):
        stats["classic"] = {
            "hit_dice": dice,
            "armour_class": armour,
            "ascending": ascending,
            "damage": damage,
        }
    return stats | _abilities(cells.get("special", ""), given.get("abilities"))


def _hit_points(cell: str) -> int:
    """The average, for vermin with points in place of dice: 1 hp, 1d4 hp, 1-4 hp. Otherwise 0."""
    text = re.sub(r"\(.*|[\s*.]", "", _dashed(cell)).lower()
    found = _POINTS.fullmatch(text)
    if not found:
        return 0
    number, sides, plus, most = (int(part or 0) for part in found.groups())
    if found[2]:
        return max(ceil((number or 1) * (sides + 1) / 2) + plus, 1)
    return ceil((number + (most or number)) / 2)


def _hit_dice(cell: str) -> str:
    """Also as a spreadsheet or a later edition writes them: 0.5, 3.0, 3d8+3, 2 (9 hp).

    A range, such as 3-7, gives its middle. In 1-1 or 3-2 the second number is taken away.
    """
    text = re.sub(r"\(.*|[\s*]|hd|hit ?dic?e", "", _dashed(cell).lower()).strip("+")
    # What is added is hit points, however it is written: 4+3 hp, 7+1-4, 2+1d4.
    whole, _, added = text.partition("+")
    if points := _hit_points(added) or _hit_points(f"{added}hp"):
        text = f"{whole}+{points}"
    text = re.sub(r"(?<=[0-9])d(?:4|6|8|10|12|20)\b|[.,]0+$", "", text)
    span = re.fullmatch(r"([1-9][0-9]?)(?:-|to|or)([0-9]{1,2})", text)
    if span and int(span[1]) < int(span[2]) and not _DICE.search(cell):
        return str((int(span[1]) + int(span[2])) // 2)
    if re.fullmatch(r"0?[.,][0-9]{1,17}", text):
        return str(Fraction(text.replace(",", ".")).limit_denominator(9))
    if halves := re.fullmatch(r"([1-9][0-9]?)(?:[.,]5|½)", text):
        return f"{halves[1]}+2"
    return {"¼": "1/4", "<1": "1/2"}.get(text, text) or cell


def _armour_class(cells: Mapping[str, str]) -> tuple[int, bool]:
    if "descending" in cells:
        return _within(cells["descending"], -20, _WORST_DESCENDING, "descending armor class"), False
    if "ascending" in cells:
        return _within(cells["ascending"], 1, 40, "ascending armor class"), True
    return 19 - _BARE, False


def _within(cell: str, least: int, most: int, what: str) -> int:
    """The first number, as in 7 [12] or 2 (shield)."""
    found = _NUMBER.match(_dashed(cell))
    if not found or not least <= int(found[1]) <= most:
        raise Refusal(f"“{cell[:40]}” is not {what}, from {least} to {most}")
    return int(found[1])


def _damage(cell: str) -> tuple[str, str]:
    """The first attack's classic damage, and the cell as this game's dice if it can be that."""
    text = _dashed(cell).removeprefix("+")
    try:
        own = str(damage_dice(text))
    except ValueError:
        own = ""
    if dice := _DICE.search(text):
        return dice[0].replace(" ", "").lower(), own
    if text.lower() == "nil":
        return "0", own
    if re.search("weapon|special", text.lower()) or re.fullmatch(r"(?=.*[^\W\d]{3})\D+", text):
        return "1d6", own
    first = re.sub(r"\.0+$", "", re.split(r"\s*[/,;(]|\s+[^\W\d]", text)[0]) or text
    convert_damage(first)
    return first, own


def _abilities(special: str, given: JsonValue) -> dict[str, JsonValue]:
    """Only a power that begins with the word counts: "immune to poison" is not venom."""
    found: list[JsonValue] = list(given) if isinstance(given, list) else []
    for ability, words in _POWERS.items():
        if re.search(rf"(?:^|[,;])\s*(?:{words})(?!\w* ?(?:immun|resist))", special.lower()):
            found += [ability] * (ability not in found)
    return {"abilities": found} if found else {}


def _dashed(cell: str) -> str:
    return cell.replace("–", "-").replace("−", "-")
