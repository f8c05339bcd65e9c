"""The columns that a game can use, and how a cell becomes one of its stats."""

import re
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from unicodedata import normalize

from pydantic import JsonValue

from designer.engine.columns import Column
from designer.engine.rulebook import Rulebook
from designer.model.base import Frozen
from designer.model.errors import Refusal

Reader = Callable[[str], JsonValue]

NAME = Column("name", "Name", ("Monster name", "Monster", "Creature", "Monsters", "Kind"))
ABOUT = Column("about", "About", ("Description", "Desc", "Notes", "Note", "Info", "Text"))
_HARM = ("HP", "Hit points", "Hits", "Health")
_OTHER_NAMES = {
    "attack": ("Atk", "Att"),
    "defense": ("Def",),
    "magic": ("Mag",),
    "move": ("Movement",),
    "toughness": ("Tough",),
    "abilities": ("Ability", "Special abilities", "Special", "Specials", "Traits"),
    "weapon": ("Weapons", "Gear"),
    "will": ("Wil",),
    **{name: (name[:3],) for name in ("strength", "intelligence", "wisdom", "dexterity")},
    **{name: (name[:3],) for name in ("constitution", "charisma")},
}
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0")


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
    for key in readers_of(rules):
        title = model.model_fields[key].title or key
        harm = title == rules.harm_name
        others = (key, shorts.get(title, key), *_OTHER_NAMES.get(folded(key), ()), *_HARM * harm)
        headings = tuple(heading for heading in others if folded(heading) not in taken)
        stats.append(Column(key, title, headings, vital=title in vital))
    return NAME, *rules.table_columns, *stats, ABOUT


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
    if not (found := re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]00?)?(?: ?\(.*\))?", text)):
        raise Refusal("is not a whole number")
    return int(found[1])


def _yes(cell: str) -> bool:
    if folded(cell) not in _YES + _NO:
        raise Refusal("is neither yes nor no")
    return folded(cell) in _YES


def _choice(cell: str, choices: tuple[str, ...]) -> str:
    for choice in choices:
        if folded(choice) == folded(cell):
            return choice
    raise Refusal(f"is not one of {', '.join(choices)}")
