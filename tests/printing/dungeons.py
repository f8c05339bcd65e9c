"""Dungeons for printing, and ways to alter them."""

from designer.formats.importers.sketch.reader import read_sketch
from designer.model.entries import Entry, Profile
from designer.model.things import Monster

CELLAR = """
title: Cellar
g = Goblin
O = Ogre
###################
#....#######.....##
#.@g.+.^...*..OO.?..
#.g..#######..OO.#.$
######################
"""


def cellar():
    return read_sketch(CELLAR)


def altered(dungeon, kind, index=0, **changes):
    level, thing = list(dungeon.all(kind))[index]
    return dungeon.with_level(level.changed(remove=[thing], put=[thing.but(**changes)]))


def with_thing(dungeon, kind, /, **fields):
    level = dungeon.levels[0].changed(put=[kind(id=dungeon.next_id, **fields)])
    return dungeon.with_level(level).but(next_id=dungeon.next_id + 1)


def monster_profile(entry, **overrides):
    return {"dungeoneer": {"monster": Profile(entry=entry, overrides=overrides)}}


def warren(across, down, monster="g"):
    """Rooms in rows, each with a door east and a door south."""
    cell = [
        "......####",
        f"..{monster}...+...",
        "......####",
        "......####",
        "##+#######",
        "##.#######",
    ]
    rows = [row * across for _ in range(down) for row in cell]
    return read_sketch("title: Warren\ng = Goblin\n" + "\n".join(rows))


def menagerie(kinds, about=""):
    dungeon = read_sketch("\n".join(["." * 20] * 20))
    for n in range(kinds):
        entry = Entry(
            rules="dungeoneer",
            role="monster",
            id=f"beast-{n}",
            name=f"Beast{n:02}",
            icon="mdi6.paw",
            about=f"{about} End{n:02}.",
            stats={"toughness": 1 + n % 25, "abilities": ["undead", "sneak"][: n % 3]},
        )
        dungeon = dungeon.but(entries=(*dungeon.entries, entry))
        at = (1 + n % 18, 2 + n // 18)
        dungeon = with_thing(dungeon, Monster, at=at, profiles=monster_profile(entry.id))
    return dungeon
