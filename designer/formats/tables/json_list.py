"""The monsters in a JSON file, each flattened to headings and cells."""

import re
from collections.abc import Iterator
from typing import Any

from designer.formats.native.envelope import MARK
from designer.formats.reading import Json, looks_like_json, parse_json
from designer.formats.tables.cells import Record
from designer.formats.tables.stat_columns import NAME, folded, is_heading, is_vital
from designer.model.errors import Refusal

_DEEPEST = 8
_NAMES = {folded(name) for name in NAME.names} - {"kind", "monsters"}
_VALUES = ("average", "max", "maximum", "value", "total", "ac", "flat", "base", "default", "score")
_TEXTS = ("desc", "description", "text", "entries", "effect", "content")
_WRAPPERS = ("stats", "statblock", "system", "data", "fields", "attributes", "properties")
# These hold Str, Will or Attack too, but not the monster's own.
_SIDE_TABLES = re.compile("sav|skill|sense|speed|move|resist|immun|vulner|mod|bonus|spell|token")
_ATTACKS = re.compile("attack|action|melee|weapon|damage|trait|special")
_ARMOR = re.compile("[ad]?ac|armor(?:class)?")
_OBJECT_A_LINE = re.compile(r"\s*\{[^\n]*\}[ \t]*\n\s*\{")
_TITLED_LIST = re.compile(r'(?:[^\n{}\[\]"]*\n){1,10}?(?=\s*\[\s*\{\s*")')


def is_json(text: str) -> bool:
    # A Markdown table, or a stat block, may begin with a link.
    return not re.match(r"\s*\[[^\]\n\"]+\]\(", text) and bool(
        looks_like_json(text) or _TITLED_LIST.match(text[:2000])
    )


def read_json(text: str, file: object) -> object:
    """Also takes JSON Lines, and a title above a list. Faults keep their line numbers."""
    if title := _TITLED_LIST.match(text[:2000]):
        text = "\n" * title[0].count("\n") + text[title.end() :]
    elif _OBJECT_A_LINE.match(text):
        text = "[" + re.sub(r"\}(?=[ \t]*\n\s*\{)", "},", text) + "]"
    return parse_json(text, file)


def records(data: object) -> list[Record]:
    if isinstance(data, dict) and MARK in data:
        raise Refusal("it is one of Overfiend’s own files. Open it, or import it in My library.")
    found = list(_monsters(data, "", 0)) or _longest_list(data)
    if not found:
        raise Refusal("it is JSON, but holds no list of monsters")
    return [_record(monster) for monster in found]


def _monsters(value: object, key: str, depth: int) -> Iterator[Json]:
    """However they are wrapped or grouped. One with no name takes its key."""
    if depth > _DEEPEST:
        return
    if _is_monster(value):
        assert isinstance(value, dict)
        yield value if _name(value) or not key else {"name": key, **value}
    elif isinstance(value, list):
        among_monsters = any(map(_is_monster, value))
        for item in value:
            if found := list(_monsters(item, "", depth + 1)):
                yield from found
            elif among_monsters and item is not None:  # It is to be reported as skipped.
                yield item if isinstance(item, dict) else {"name": item}
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _monsters(item, name, depth + 1)


def _is_monster(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    if _name(value):
        return any(is_vital(heading) for heading, _ in _fields(value, 0))
    wrapped = (v for k, v in value.items() if folded(k) in _WRAPPERS and isinstance(v, dict))
    return any(is_vital(key) for each in (value, *wrapped) for key in each)


def _name(value: Json) -> str:
    return next((v for k, v in value.items() if isinstance(v, str) and folded(k) in _NAMES), "")


def _longest_list(data: object) -> list[Json]:
    """For keys that no game knows, which the user can still match by hand."""
    lists = data.values() if isinstance(data, dict) else [data]
    objects = ([i for i in each if isinstance(i, dict)] for each in lists if isinstance(each, list))
    return max(objects, key=len, default=[])


def _record(monster: Json) -> Record:
    record: Record = {}
    seen = set[str]()
    for heading, value in _fields(monster, 0):
        if folded(heading) not in seen:
            seen.add(folded(heading))
            record[heading] = _cell(folded(heading), value)
    return record


def _fields(group: Json, depth: int) -> Iterator[tuple[str, Any]]:
    """Its own fields, and then the stats within groups such as "stats" or "defenses"."""
    inner = {key: value for key, value in group.items() if _is_group(key, value)}
    yield from ((key, value) for key, value in group.items() if key not in inner)
    for key, value in inner.items():
        fields = _fields(value, depth + 1) if depth < _DEEPEST else ()
        for heading, each in fields:
            if is_heading(f"{key} {heading}"):
                yield f"{key} {heading}", each
            elif is_heading(heading) or folded(key) in _WRAPPERS:
                yield heading, each
            else:
                yield f"{key} {heading}", each


def _is_group(key: str, value: object) -> bool:
    if not isinstance(value, dict):
        return False
    key = folded(key)
    if key in _WRAPPERS:
        return True
    if _name(value) or _SIDE_TABLES.search(key) or _ATTACKS.search(key):
        return False
    if is_heading(key) and key not in ("defense", "combat") and _number(value):
        return False
    # Monsters by name are no group of stats.
    return not all(isinstance(v, dict) and any(map(is_vital, v)) for v in value.values()) and any(
        is_heading(k) or is_heading(f"{key} {k}") or isinstance(v, dict) for k, v in value.items()
    )


def _cell(key: str, value: object) -> str:
    if isinstance(value, list) and value and _ARMOR.fullmatch(key):
        if len(value) == 2 and all(isinstance(each, int | float) for each in value):
            return "{} [{}]".format(*map(as_text, value))
        value = value[0]  # The others hold while it is prone, or under a spell.
    if isinstance(value, dict) and not _ATTACKS.search(key) and (number := _number(value)):
        return number
    if isinstance(value, dict) and key == "type":
        value = value.get("type") or value
    return as_text(value)


def _number(value: Json) -> str:
    """Of {"value": 15}, {"average": 9, "formula": "2d8"} or {"count": 2, "sides": 8}."""
    number = as_text(_get(value, *_VALUES))
    dice = _dice(value) or as_text(_get(value, "formula", "roll", "dice", "hitdice", "hd"))
    return f"{number} ({dice})" if number and "d" in dice.lower() else number or dice


def _dice(value: Json) -> str:
    count = _get(value, "count", "number", "num", "dicecount", "numdice", "quantity", "dice")
    sides = _get(value, "sides", "faces", "die", "size", "diesize", "dicevalue", "denomination")
    dice = f"{as_text(count)}d{as_text(sides).lstrip('dD')}"
    if not re.fullmatch("[0-9]+d[0-9]+", dice):
        return ""
    return f"{dice}{_plus(_get(value, 'bonus', 'modifier', 'mod'))}"


def _plus(bonus: object) -> str:
    text = as_text(bonus)
    return f"{int(text):+d}" if re.fullmatch("[+-]?[1-9][0-9]{0,2}", text) else ""


def _get(value: Json, *keys: str) -> Any:
    by_key = {folded(key): each for key, each in value.items() if each not in (None, "", [], {})}
    return next((by_key[key] for key in keys if key in by_key), None)


def as_text(value: object, depth: int = 0) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case float() if value.is_integer():
            return str(int(value))
        case str() | int() | float():
            return str(value)
        case list() if depth < _DEEPEST:
            parts = [text for item in value if (text := as_text(item, depth + 1))]
            short = all(len(part) < 30 and ":" not in part for part in parts)
            return (", " if short else "\n").join(parts)
        case dict() if depth < _DEEPEST:
            return _described(value, depth + 1)
    return ""


def _described(value: Json, depth: int) -> str:
    """An attack or a trait as a book prints it: Bite (1d6+2): what it does."""
    name, words = _name(value), as_text(_get(value, *_TEXTS), depth)
    damage = "" if "Hit:" in words else _damage(value, depth)
    if name or words:
        return ": ".join(filter(None, (f"{name} ({damage})" if damage else name, words)))
    if dice := _dice(value):
        return dice
    if damage or (damage := _number(value)):
        return damage
    pairs = ((k, "" if v is True else as_text(v, depth)) for k, v in value.items() if v)
    return ", ".join(f"{key} ({text})" if text else key for key, text in pairs)


def _damage(attack: Json, depth: int) -> str:
    if isinstance(inner := _get(attack, "system", "data"), dict):
        attack = inner
    damage = as_text(_get(attack, "damagedice", "damageroll", "damage", "dmg", "dice"), depth)
    return damage and damage + _plus(_get(attack, "damagebonus"))
