"""The pictures of items and spells in `resources/pictures/`, and which one a name suggests."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple
from zlib import crc32

from designer.content.art import Part
from designer.content.figures.kinds import words_of
from designer.content.figures.pieces import colour_called, swatches, tables_in

UNKNOWN = "gift"
_LONGEST_PHRASE = 5
_JOINING = ("of", "to", "for", "from", "with")
"""What follows one of these only describes the thing."""
_COLOURS = {"golden": "gold", "brass": "mustard", "copper": "rust", "rusty": "rust"}
_LIKE_GOLD = ("yellow", "cream")
"""A name never gets these by chance, since so many pictures are gold already."""


class Layer(Part):
    """A shape, or another picture in its own colours or these."""

    use: str = ""
    main: str = ""
    trim: str = ""


class Illustration(Layer):
    """`docs/figures/drawing.md` explains each field."""

    parts: tuple[Layer, ...] = ()
    words: str = ""
    sign: bool = False
    bears: tuple[float, float, float] | None = None


class Depiction(NamedTuple):
    key: str
    emblem: str = ""
    """A second picture, which the first bears."""
    main: str = ""


@cache
def illustrations() -> dict[str, Illustration]:
    return {key: Illustration(**fields) for key, fields in tables_in("pictures")}


def is_drawn(name: str) -> bool:
    """Whether it has a picture of its very own."""
    return words_of(name) in _phrases()


@lru_cache(maxsize=1024)
def depiction_for(name: str, like: tuple[str, ...] = ()) -> Depiction:
    """The thing that a name ends with, bearing whatever else it speaks of: a Ring of Fire."""
    drawn, words = illustrations(), words_of(name)
    if key := _phrases().get(words):
        return Depiction(key)
    found = list(_found(words))
    head = _found(tuple(takewhile(lambda word: word not in _JOINING, words)))
    alike = (key for each in like for _, key in _found(words_of(each)))
    wanted = [*(key for _, key in (*reversed([*head]), *found)), *alike]
    key = min(wanted, key=lambda key: drawn[key].sign, default=UNKNOWN)
    others = (k for word, k in found if k != key and (drawn[k].sign or not colour_called(word)))
    emblem = max(others, key=lambda key: drawn[key].sign, default="")
    signs = {word for word, k in found if drawn[k].sign and drawn[key].bears}
    colours = (_COLOURS.get(word, word) for word in words if word not in signs)
    if main := next(filter(colour_called, colours), ""):
        return Depiction(key, emblem, main)
    if emblem and drawn[key].bears and drawn[emblem].main:
        return Depiction(key, emblem, f"{drawn[emblem].main}-light")
    cloth = [name for name in swatches()["cloth"] if name not in _LIKE_GOLD]
    return Depiction(key, emblem, cloth[crc32(" ".join(words).encode()) % len(cloth)])


def _found(words: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The longest phrase at each word, with its picture."""
    while words:
        length = next((n for n in range(_LONGEST_PHRASE, 1, -1) if words[:n] in _phrases()), 1)
        if key := _phrases().get(words[:length]):
            yield " ".join(words[:length]), key
        words = words[length:]


@cache
def _phrases() -> dict[tuple[str, ...], str]:
    """A picture's own id outranks another's word, and either outranks a plural."""
    drawn = illustrations()
    said = {words_of(word): key for key in drawn for word in drawn[key].words.split(",")}
    said |= {words_of(key): key for key in drawn}
    said.pop((), None)
    return {(*words[:-1], words[-1] + "s"): key for words, key in said.items()} | said
