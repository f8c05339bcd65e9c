"""The parts of figures, their colours, and the pictures of items and spells."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from pydantic import Field, field_validator

from designer.content.art import Part
from designer.content.folders import data_folder
from designer.model.base import Frozen
from designer.model.recipe import DYES, SLOTS, Dye, Recipe, Slot

SLOT_NAMES: dict[Slot, str] = {slot: slot for slot in SLOTS} | {
    "clothes": "outfit",
    "right": "thing to hold",
    "left": "thing to hold",
    "back": "cape or wings",
}
_FOLLOWS: dict[Slot, Slot] = {"face": "head", "hair": "head", "beard": "head", "hat": "head"}
_FOLLOWS |= {"back": "clothes", "tail": "clothes"}


class Piece(Frozen):
    """What fills one slot of a recipe, in layers. `docs/figures/drawing.md` explains each field."""

    name: str = ""
    like: str = ""
    behind: tuple[Part, ...] = ()
    parts: tuple[Part, ...] = ()
    front: tuple[Part, ...] = ()
    rear: tuple[Part, ...] = ()
    over: tuple[Part, ...] = ()
    hides: tuple[str, ...] = ()
    colours: Mapping[Dye, str] = Field(default_factory=dict)

    anchors: Mapping[Slot, tuple[float, ...]] = Field(default_factory=dict)
    build: tuple[float, float] = (1, 1)
    portrait: tuple[float, float, float] | None = None

    @field_validator("behind", "parts", "front", "rear", "over", mode="before")
    @classmethod
    def _with_common(cls, shapes: list[Any]) -> list[Any]:
        """A name among its shapes, at any depth, stands for one of the `common` tables."""
        found = (_written()["common"][each] if isinstance(each, str) else each for each in shapes)
        return [shape | {"parts": cls._with_common(shape.get("parts", []))} for shape in found]

    def anchor(self, slot: Slot) -> tuple[float, ...] | None:
        """Where a body wears a slot, if it can: x, y, and perhaps a scale and a turn."""
        if slot == "body":
            return (0, 0)
        return self.anchors.get(slot) or self.anchors.get(_FOLLOWS.get(slot, slot))


def tables_in(folder: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The top tables of each TOML file in a folder of `resources/`."""
    for file in sorted((data_folder("resources") / folder).glob("*.toml")):
        yield from tomllib.loads(file.read_text(encoding="utf-8")).items()


@cache
def _written() -> dict[str, dict[str, Any]]:
    shelves: dict[str, dict[str, Any]] = {}
    for shelf, tables in tables_in("figures/parts"):
        shelves.setdefault(shelf, {}).update(tables)
    return shelves


@cache
def pieces(slot: Slot) -> dict[str, Piece]:
    """All that can fill a slot, by id. Either hand can take whatever is `held`."""
    written = _written().get("held" if slot in ("right", "left") else slot, {})

    def whole(fields: dict[str, Any]) -> dict[str, Any]:
        return whole(written[fields["like"]]) | fields if "like" in fields else fields

    return {
        key: Piece(**whole(fields) | {"name": fields.get("name", spoken(key))})
        for key, fields in written.items()
    }


def spoken(key: str) -> str:
    return key.replace("-", " ").capitalize()


def slots_of(recipe: Recipe) -> list[Slot]:
    """Those that its body has a place for. A beast may have only a body and a hat."""
    body = pieces("body").get(recipe.body) or pieces("body")[Recipe().body]
    return [slot for slot in SLOTS if body.anchor(slot)]


@cache
def swatches() -> dict[str, dict[str, str]]:
    """The named colours, in groups: `skin`, `hide`, `locks`, `cloth` and `stuff`."""
    return dict(tables_in("figures"))


@cache
def _named() -> dict[str, str]:
    return {name: colour for group in swatches().values() for name, colour in group.items()}


def colour_called(name: str) -> str | None:
    """As `#RRGGBB`, which is also a name for itself."""
    return name if re.fullmatch(r"#[0-9A-Fa-f]{6}", name) else _named().get(name)


def faults(recipe: Recipe) -> list[str]:
    """What it names that cannot be drawn, each as in “there is no hat called “fez””."""
    parts = ((slot, getattr(recipe, slot)) for slot in SLOTS)
    unknown = [(SLOT_NAMES[slot], key) for slot, key in parts if key and key not in pieces(slot)]
    colours = (getattr(recipe, dye) for dye in DYES)
    unknown += [("colour", name) for name in colours if name and not colour_called(name)]
    return [f"there is no {what} called “{name}”" for what, name in dict.fromkeys(unknown)]
