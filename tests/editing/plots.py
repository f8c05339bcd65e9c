"""Small dungeons to edit, and ways to look at them."""

from designer.editing import floor, things
from designer.model.dungeon import Dungeon
from designer.model.entries import Profile
from designer.model.grid import Box
from designer.model.terrain import Terrain
from designer.model.things import Monster, Room

LEVEL = 1


def rooms(*boxes):
    dungeon = Dungeon()
    for box in boxes:
        dungeon = floor.draw_room(dungeon, LEVEL, Box(*box))
    return dungeon


def top(dungeon):
    return dungeon.levels[0]


def keyed(dungeon):
    return sorted((room for _, room in dungeon.all(Room)), key=lambda room: room.number)


def written(dungeon, number, /, **texts):
    return things.revise(dungeon, LEVEL, [keyed(dungeon)[number - 1].but(**texts)])


def monster(kind, at, size=(1, 1), **fields):
    draft = Monster(id=1, at=at, size=size, **fields)
    return draft.with_profile("dungeoneer", "monster", Profile(entry=kind))


def stocked(dungeon, *drafts):
    for draft in drafts:
        dungeon, _ = things.add(dungeon, LEVEL, draft)
    return dungeon


def brushed(dungeon, terrain, *box):
    return floor.paint(dungeon, LEVEL, list(Box(*box).squares()), terrain, roomy=True)


def meadow(*box):
    return brushed(Dungeon(), Terrain.GRASS, *box)
