"""A scene's hidden tokens, which stand for all that is left off its picture."""

from collections.abc import Iterator

from designer.engine.board.board import Board
from designer.engine.board.grid import level_of, square_at
from designer.formats.exporters.foundry.frame import Document, Frame, inert
from designer.model.grid import Box
from designer.model.things import Chest, Prop, Stairs, Trap
from designer.text import capitalised

_HOSTILE, _NEUTRAL, _FRIENDLY = -1, 0, 1
_DISPOSITIONS = {"hostile": _HOSTILE, "parley": _HOSTILE, "friendly": _FRIENDLY}
_NAMED_TO_ITS_OWNER = 40


def scene_tokens(board: Board, index: int, frame: Frame) -> list[Document]:
    """`index` is the level's place in the dungeon. The icons are among those that Foundry has."""
    return [
        {
            "name": inert(name),
            **frame.place((box.left, box.top)),
            "width": box.width,
            "height": box.height,
            "hidden": True,
            "disposition": disposition,
            "displayName": _NAMED_TO_ITS_OWNER,
            "texture": {"src": f"icons/svg/{icon}.svg"},
            "actorId": None,
            "actorLink": False,
        }
        for name, box, icon, disposition in _hidden(board, index)
    ]


def _hidden(board: Board, index: int) -> Iterator[tuple[str, Box, str, int]]:
    for thing in sorted(board.dungeon.levels[index].things(), key=lambda thing: thing.id):
        match thing:
            case Trap():
                name = board.catalogue.entry(thing, "trap").name
                yield name, thing.box, "trap", _NEUTRAL
            case Chest(hidden=True):
                yield "Chest", thing.box, "chest", _NEUTRAL
            case Stairs(hidden=True):
                yield capitalised(thing.noun), thing.box, thing.way, _NEUTRAL
            case Prop(hidden=True):
                yield thing.title, thing.box, "item-bag", _NEUTRAL
    for monster in board.monsters.values():
        if level_of(monster.tiles[0]) == index:
            box = Box.around(map(square_at, monster.tiles))
            name = monster.name + " (in reserve)" * (monster.stance == "reserve")
            yield name, box, "mystery-man", _DISPOSITIONS.get(monster.attitude, _NEUTRAL)
