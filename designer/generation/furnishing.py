"""Furniture to match what a room is called. It never blocks the way."""

from collections.abc import Iterable, Iterator
from random import Random

from designer.editing.props import new_prop
from designer.generation.chambers import Chamber, stepped
from designer.model.grid import COMPASS, Box, Square, beside, flood
from designer.model.things import Prop

_BY_NAME: dict[str, tuple[str, ...]] = {
    "Tomb": ("coffin", "brazier"),
    "Chapel": ("altar", "chair", "chair"),
    "Ossuary": ("bookcase", "rubble"),
    "Embalming": ("table", "barrel"),
    "Archive": ("bookcase", "bookcase", "table"),
    "Shrine": ("statue",),
    "Gallery": ("statue", "statue"),
    "Kitchen": ("brazier", "table", "barrel"),
    "Den": ("bed", "bed", "bed"),
    "Store": ("crate", "barrel", "crate", "barrel"),
    "Workshop": ("table", "crate"),
    "Guardroom": ("barrel", "chair", "chair"),
    "Feasting": ("table", "table", "chair", "barrel"),
    "Camp": ("brazier", "crate"),
    "Teeth": ("pillar", "pillar", "pillar"),
    "Grotto": ("pillar", "rubble"),
    "Cavern": ("pillar", "rubble", "rubble"),
}
_SQUARES_A_PIECE = 7
_PILLARED_FROM = 60


def furniture(chamber: Chamber, name: str, keep: Iterable[Square], random: Random) -> list[Prop]:
    """Drafts. Nothing stands on the squares to `keep`."""
    free, walkable = set(chamber.squares.difference(keep)), set(chamber.squares)
    props: list[Prop] = []

    def place(prop: Prop) -> bool:
        squares = set(prop.box.squares())
        left = walkable - squares
        if not squares <= free or flood(min(left), left) != left:
            return False
        props.append(prop)
        free.difference_update(squares)
        walkable.difference_update(squares)
        return True

    for square in _colonnade(chamber):
        place(new_prop("pillar", square))
    kinds = next((_BY_NAME[word] for word in name.split() if word in _BY_NAME), ("rubble",))
    for kind in kinds[: len(chamber.squares) // _SQUARES_A_PIECE]:
        spots = list(_along_walls(chamber, kind))
        random.shuffle(spots)
        any(place(prop) for prop in spots)
    return props


def _colonnade(chamber: Chamber) -> list[Square]:
    if chamber.shape == "cave" or len(chamber.squares) < _PILLARED_FROM:
        return []
    left, top, right, bottom = chamber.box.grown(-2 if chamber.shape == "round" else -1)
    if chamber.shape == "round":
        return [(x, y) for x in (left, right - 1) for y in (top, bottom - 1)]
    if right - left >= bottom - top:
        return [(x, y) for x in range(left + 1, right, 2) for y in (top, bottom - 1)]
    return [(x, y) for x in (left, right - 1) for y in range(top + 1, bottom, 2)]


def _along_walls(chamber: Chamber, kind: str) -> Iterator[Prop]:
    """With its back to a wall. A curved wall cuts into the squares on it, so those are left."""
    floor = chamber.squares
    if chamber.shape in ("round", "cave"):
        floor = frozenset(s for s in floor if chamber.squares.issuperset(beside(s)))
    for square in sorted(floor):
        for step, facing in COMPASS.items():
            if stepped(square, step, -1) not in floor:
                prop = new_prop(kind, square, facing)
                if floor.issuperset(Box.at(square, prop.size).squares()):
                    yield prop
