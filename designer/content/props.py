"""The kinds of prop: a TOML file for each group of them in `resources/props/`."""

import tomllib
from functools import cache

from designer.content.art import Part
from designer.content.folders import data_folder
from designer.model.base import Side
from designer.model.things import Prop, Thing


class PropKind(Part):
    """What a prop is like when it is first put down, and its drawing, which faces south."""

    group: str = ""
    words: str = ""
    """What else a user might search for."""
    size: tuple[Side, Side] = (1, 1)
    tall: bool = False
    flammable: bool = False
    alight: bool = False
    """It has a flame, which a Foundry scene makes a light. The rules take no notice."""
    flat: bool = False
    """Other props can stand on it."""
    floats: bool = False
    """It can be put on deep water."""
    upright: bool = False
    """It is drawn from the side, as that is how it is known, so it stays the right way up."""
    uncounted: bool = False
    """Like rubble or bones, it takes no number and no plural."""
    gap: int = 0
    """The squares left between those in a row."""
    lengthwise: bool = False
    """It turns to run along its row."""


_UNKNOWN = PropKind(
    parts=(
        Part(box="0, 0, w, h, .1", fill="stone"),
        Part(path="M-.13-.1C-.13-.29 .13-.29 .13-.11C.13 0 0-.02 0 .08M0 .21v.01", width=0.06),
    )
)


@cache
def prop_kinds() -> dict[str, PropKind]:
    """By id, which is also the name, with hyphens for spaces. The files' names set the order."""
    return {
        kind: PropKind(group=file.stem.partition("-")[2], **fields)
        for file in sorted((data_folder("resources") / "props").glob("*.toml"))
        for kind, fields in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


def prop_kind(kind: str) -> PropKind:
    """An unknown kind is no reason to refuse a dungeon, so it is drawn as a question mark."""
    return prop_kinds().get(kind, _UNKNOWN)


def is_underfoot(thing: Thing) -> bool:
    """Whether it is a prop on which others can stand, such as a rug."""
    return isinstance(thing, Prop) and prop_kind(thing.kind).flat
