"""Knowing a dungeon again by its things, whatever its file or its title is now called."""

from collections import Counter

from designer.engine.board.board import Board
from designer.engine.board.grid import Tile
from designer.model.campaign import LeftDungeon, Patch
from designer.model.dungeon import Dungeon
from designer.model.party import Party
from designer.model.placed import Place
from designer.model.things import Monster, Thing
from designer.text import counted

_ENOUGH = 5
"""So many things in their old places tell a dungeon under another title."""


def landmark(dungeon: Dungeon, thing: Thing) -> tuple[str, int, int]:
    """A monster that is changed for another kind is another monster."""
    if isinstance(thing, Monster):
        return f"monster {thing.profile(dungeon.rules, 'monster').entry}"[:200], *thing.at
    return thing.type, *thing.at


def still_there(left: LeftDungeon, dungeon: Dungeon) -> dict[int, bool]:
    """The things that are still of their kind, by id, and whether each is on its old square."""
    found = ((each[1], was) for key, was in left.things.items() if (each := dungeon.find(key)))
    marks = ((thing.id, landmark(dungeon, thing), was) for thing, was in found)
    return {thing: now == was for thing, now, was in marks if now[0] == was[0]}


def likeness(left: LeftDungeon, dungeon: Dungeon) -> float:
    """0 if it is another dungeon. Ids alone prove nothing, as every dungeon counts from 1."""
    there, total = still_there(left, dungeon), max(len(left.things), 1)
    unmoved = sum(there.values())
    if left.title != dungeon.title.strip():
        return unmoved / total if unmoved >= max(_ENOUGH, total * 2 / 3) else 0
    shifted = left.title and len(there) >= max(_ENOUGH, total * 0.9)
    return 1 + unmoved / total if shifted or unmoved >= total * (0.25 if left.title else 0.6) else 0


def left_by(party: Party, dungeon: Dungeon) -> LeftDungeon | None:
    """How the party left this dungeon, if it has been there."""
    best = max(reversed(party.dungeons), key=lambda left: likeness(left, dungeon), default=None)
    return best if best and likeness(best, dungeon) else None


def namesake(party: Party, dungeon: Dungeon) -> bool:
    """Whether it has been in a dungeon of this title, be it this one or not."""
    return any(left.title and left.title == dungeon.title.strip() for left in party.dungeons)


def tiles_of(patch: Patch, board: Board) -> list[Tile]:
    """Those that are still floor of the same room, so that no new room is given away."""
    if not board.dungeon.has_level(patch.level):
        return []
    tiles: list[Tile] = []
    for y, first, last in patch.rows:
        start = board.corner_of(Place(level=patch.level, at=(first, y)))
        tiles += filter(board.terrain, range(start, start + last - first + 1))
    return [t for t in tiles if ((room := board.areas[t].room) and room.id) == patch.room]


def unmatched(left: LeftDungeon, board: Board) -> list[str]:
    """What the party remembers and the dungeon no longer has, as in "2 doors"."""
    dungeon = board.dungeon
    there = still_there(left, dungeon)
    kinds = Counter(
        kind.split(" ")[0] for key, (kind, _, _) in left.things.items() if key not in there
    )
    kinds["staircase"] = kinds.pop("stairs", 0)
    kinds["handout"] = sum(not dungeon.handout(handout) for handout in left.handouts)
    kinds["goal"] = sum(not dungeon.goal(goal) for goal in left.goals)
    seen = sum(last - first + 1 for patch in left.seen for _, first, last in patch.rows)
    lost = seen - sum(len(tiles_of(patch, board)) for patch in left.seen)
    words = [counted(number, kind) for kind, number in sorted(kinds.items()) if number]
    return words + [f"{counted(lost, 'square')} of the map"] * (lost > 0)
