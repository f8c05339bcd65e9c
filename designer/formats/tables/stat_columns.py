"""The columns that a game can use, and how a cell becomes one of its stats."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import ceil
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from unicodedata import normalize

from pydantic import JsonValue

from designer.model.base import Frozen
from designer.model.errors import Refusal
from designer.rulebook.monster_columns import Column, Sample
from designer.rulebook.rulebook import Rulebook
from designer.rulesets import rulebooks

Reader = Callable[[str], JsonValue]

NAME = Column(
    "name",
    "Name",
    ("Monster name", "Creature name", "Monster", "Creature", "Enemy", "Monsters", "Kind"),
)
ABOUT = Column(
    "about", "About", ("Description", "Desc", "Notes", "Note", "Info", "Text"), many=True
)
_HARM = ("HP", "Hit points", "Hits", "Health", "Max HP", "Average HP", "Avg HP")
_OTHER_NAMES = {
    "attack": ("Atk", "Att"),
    "defense": ("Def",),
    "magic": ("Mag",),
    "move": ("Movement",),
    "toughness": ("Tough",),
    "abilities": ("Ability", "Special abilities", "Special", "Specials", "Traits"),
    "weapon": ("Weapons", "Gear"),
    "will": ("Wil",),
    "level": ("Lvl",),
    **{name: (name[:3],) for name in ("strength", "intelligence", "wisdom", "dexterity")},
    **{name: (name[:3],) for name in ("constitution", "charisma")},
}
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")


@lru_cache(4096)
def folded(words: str) -> str:
    """Without what people vary: letter case, spaces, punctuation, and British spelling."""
    letters = re.sub(r"[\W_]", "", normalize("NFKC", words).casefold())
    return letters.replace("armour", "armor").replace("defence", "defense")


@cache
def columns_of(rules: Rulebook) -> tuple[Column, ...]:
    model = rules.stat_models["monster"]
    shorts = {stat.name: stat.short for stat in rules.summary(model()).stats}
    taken = {folded(h) for column in rules.table_columns for h in column.headings}
    titles = [field.title for field in model.model_fields.values()]
    vital = [rules.harm_name] if rules.harm_name in titles else shorts
    stats = []
    for key, reader in readers_of(rules).items():
        title = model.model_fields[key].title or key
        harm = title == rules.harm_name
        others = (key, shorts.get(title, key), *_OTHER_NAMES.get(folded(key), ()), *_HARM * harm)
        headings = tuple(heading for heading in others if folded(heading) not in taken)
        fits = None if harm else partial(_is_readable, reader)
        many = get_origin(model.model_fields[key].annotation) is tuple
        stats.append(Column(key, title, headings, fits=fits, vital=title in vital, many=many))
    return NAME, *rules.table_columns, *stats, ABOUT


def _is_readable(reader: Reader, sample: Sample) -> bool:
    """Another game's Speed or Strength is left out, rather than spoiling every row."""
    cells, faults = sample.filled, 0
    for cell in cells:
        try:
            reader(cell)
        except Refusal:
            faults += 1
    return faults <= 0.75 * len(cells)


@lru_cache(4096)
def rank(heading: str, column: Column) -> int | None:
    """How well a heading names a column: lower is likelier. A remark in brackets counts little."""
    names = [folded(name) for name in column.names]
    for penalty, words in enumerate((folded(heading), bare(heading))):
        if words in names:
            return names.index(words) + 100 * penalty
        if words and re.fullmatch(column.pattern, words):
            return len(names) + 100 * penalty
    return None


def bare(heading: str) -> str:
    """Folded, and without the remark in "Move (squares)" or "AC [AAC]"."""
    return folded(re.split(r"[(\[]", heading[:100])[0])


@lru_cache(4096)
def is_heading(words: str) -> bool:
    """Whether any game has a column of this name."""
    columns = (column for rules in rulebooks() for column in columns_of(rules))
    return any(rank(words[:100], column) is not None for column in columns)


@lru_cache(4096)
def is_vital(heading: str) -> bool:
    """Whether it names a stat that some game cannot do without."""
    vital = (column for rules in rulebooks() for column in columns_of(rules) if column.vital)
    return any(bare(heading) in map(folded, (c.title, *c.headings)) for c in vital)


@cache
def readers_of(rules: Rulebook) -> dict[str, Reader]:
    """For each stat that a cell can hold, and that the game does not read itself."""
    own = {column.key for column in rules.table_columns}
    return {
        key: reader
        for key, field in rules.stat_models["monster"].model_fields.items()
        if field.title and key not in own and (reader := _reader(field.annotation))
    }


def _reader(kind: Any) -> Reader | None:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Annotated, Union, UnionType):
        return _reader(next(part for part in parts if part is not NoneType))
    if origin is Literal:
        return lambda cell: _choice(cell, parts)
    if origin is tuple and get_origin(parts[0]) is Literal:
        return lambda cell: list(dict.fromkeys(filter(None, re.split(r"\s*[,;|/\n]\s*", cell))))
    if isinstance(kind, type) and issubclass(kind, Frozen) and "name" in kind.model_fields:
        return lambda cell: {"name": cell}
    plain: dict[object, Reader] = {int: _whole, bool: _yes, str: str}
    return plain.get(kind)


def sorted_out(rules: Rulebook, key: str, words: list[JsonValue]) -> tuple[JsonValue, list[str]]:
    """The items of a list that the game knows, by their ids, and those that it does not."""
    kind = get_args(rules.stat_models["monster"].model_fields[key].annotation)[0]
    ids = {folded(each): each for each in get_args(kind)}
    known = dict.fromkeys(ids[folded(str(w))] for w in words if folded(str(w)) in ids)
    return list(known), [str(word) for word in words if folded(str(word)) not in ids]


def _whole(cell: str) -> int:
    text = re.sub(r"(?<=^[+-]) ", "", cell.replace("−", "-").replace("–", "-"))
    text = re.sub(r"(?i)(?<=[0-9]) ?(?:hp|hit points|each)$", "", text)
    if not (found := re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]00?)?\*?(?: ?\(.*\))?", text)):
        raise Refusal("is not a whole number")
    return int(found[1])


def average(cell: str) -> int | None:
    """Of hit points given as dice, a range or one number a monster: 2d8+1, 3-18 or 4, 5, 7."""
    text = re.sub("[−–]", "-", cell.lower())
    if dice := re.fullmatch(r"([0-9]{0,3})d([0-9]{1,3})([+-][0-9]{1,3})?", text.replace(" ", "")):
        return max(ceil(int(dice[1] or 1) * (int(dice[2]) + 1) / 2) + int(dice[3] or 0), 1)
    if re.fullmatch(r"[0-9]{1,3}(?:-[0-9]{1,3}|(?:, [0-9]{1,3})+|(?:,[0-9]{1,2}){2,})", text):
        numbers = [int(number) for number in re.findall("[0-9]+", text)]
        return ceil(sum(numbers) / len(numbers))
    return None


def _yes(cell: str) -> bool:
    if folded(cell) not in _YES + _NO:
        raise Refusal("is neither yes nor no")
    return folded(cell) in _YES


def _choice(cell: str, choices: tuple[str, ...]) -> str:
    for choice in choices:
        if folded(choice) == folded(cell):
            return choice
    raise Refusal(f"is not one of {', '.join(choices)}")
