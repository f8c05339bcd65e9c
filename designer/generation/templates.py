"""The sentences of a theme, and the blanks in them.

| Blank | Is filled with |
|---|---|
| `{big|small}` | One of those, which may hold blanks of their own |
| `{smell}`, `{a smell}` | Something from the list of that name, with "a" or "an" if asked |
| `{is/are}` | The first for one thing, and the second for several |
"""

import re
from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

from designer.text import a, capitalised

_NAMED = re.compile(r"([Aa]n? )?([^\W\d]\w*)")
_BY_NUMBER = re.compile(r"([^{}/]*)/([^{}/]*)")
_BEFORE_A_SENTENCE = re.compile(r"(\A“?|[.!?] “?|\n“?|: “)\Z")
_DEEPEST = 10


class Named(NamedTuple):
    name: str
    with_article: bool


class ByNumber(NamedTuple):
    one: str
    several: str


class OneOf(NamedTuple):
    options: tuple[str, ...]


Piece = str | Named | ByNumber | OneOf


@cache
def pieces(template: str) -> tuple[Piece, ...]:
    """Raises `ValueError` if it is badly written."""
    found: list[Piece] = []
    depth, start, bars = 0, 0, list[int]()
    for mark in re.finditer(r"[{}|]", template):
        depth += {"{": 1, "}": -1, "|": 0}[mark[0]]
        if depth < 0:
            raise ValueError("has a } with no { before it")
        if depth > _DEEPEST:
            raise ValueError(f"has blanks more than {_DEEPEST} deep")
        if (mark[0], depth) == ("{", 1):
            found.append(template[start : mark.start()])
            bars = [mark.start()]
        elif (mark[0], depth) == ("|", 1):
            bars.append(mark.start())
        elif (mark[0], depth) == ("}", 0):
            ends = zip(bars, [*bars[1:], mark.start()], strict=True)
            found.append(_blank([template[left + 1 : right] for left, right in ends]))
            start = mark.end()
    if depth:
        raise ValueError("has a { with no } after it")
    return (*found, template[start:])


def _blank(options: list[str]) -> Piece:
    if len(options) > 1:
        return OneOf(tuple(options))
    if named := _NAMED.fullmatch(options[0].strip()):
        return Named(named[2].casefold(), bool(named[1]))
    if by_number := _BY_NUMBER.fullmatch(options[0]):
        return ByNumber(*by_number.groups())
    raise ValueError(f"has the blank {{{options[0]}}}, which is neither a name nor a choice")


@cache
def names_in(template: str) -> tuple[str, ...]:
    names = []
    for piece in pieces(template):
        if isinstance(piece, Named):
            names.append(piece.name)
        elif isinstance(piece, OneOf):
            names += (name for option in piece.options for name in names_in(option))
    return tuple(names)


def filled(
    template: str, look_up: Callable[[str], str], random: Random, several: bool, prose: bool
) -> str:
    """In `prose`, a blank that begins a sentence gets a capital letter."""
    text, left = "", list(reversed(pieces(template)))
    while left:
        match piece := left.pop():
            case OneOf(options):
                left += reversed(pieces(random.choice(options)))
                continue
            case Named(name, with_article):
                words = a(look_up(name)) if with_article else look_up(name)
            case ByNumber():
                words = piece[several]
            case _:
                words = piece
        text += capitalised(words) if prose and _BEFORE_A_SENTENCE.search(text) else words
    return text
