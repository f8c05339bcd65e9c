"""Comparing an edited design with a game of it: what can be taken in, and what is left out."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from designer.engine.board.grid import Tile, tile_at
from designer.engine.core.state import ID_RISE, Table
from designer.engine.redesign.edits import Edit, ground_edits, renumbered, thing_edits
from designer.engine.redesign.fixed import Fixed
from designer.engine.redesign.revision import LevelChange, Revision
from designer.engine.rules.rulings.things import noun_of
from designer.model.base import Frozen
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.level import Level
from designer.model.text_edits import differs_in_play
from designer.model.things import Monster, Room

_Part = TypeVar("_Part", bound=Frozen)


class Comparison(NamedTuple):
    revision: Revision | None
    """`None` if there is nothing to take in."""
    left_out: list[str]
    """Each in a few words, which may give away a secret."""


def is_same_dungeon(played: Dungeon, design: Dungeon) -> bool:
    """Whether one looks like an edit of the other, and not like another dungeon altogether."""
    if played.rules != design.rules or not design.has_level(played.levels[0].id):
        return False
    before, after = (
        {(t.id, t.type, t.at) for level in dungeon.levels for t in level.things()}
        for dungeon in (played, design)
    )
    return 2 * len(before & after) >= len(before)


def compare(table: Table, first: Dungeon, design: Dungeon) -> Comparison:
    """`first` is the dungeon that the game began in."""
    played, fixed = table.delve.dungeon, Fixed(table)
    if table.delve.room or not is_same_dungeon(first, design):
        raise Refusal("The design that is open is not the one that this game is played in.")
    design = renumbered(design, played, first.next_id, ID_RISE)
    # A tile holds its level's place in the list, so levels keep their places, even if deleted.
    olds = [*played.levels, *(Level(id=x.id) for x in design.levels if not played.has_level(x.id))]
    news = [design.level(x.id) if design.has_level(x.id) else x.but(chunks={}) for x in olds]
    edits = [*thing_edits(olds, news), *ground_edits(olds, news)]
    refused = _refused(edits, fixed)
    taken = [edit for edit in edits if edit not in refused]
    left_out = [_in_words(table, edit) for edit in edits if edit in refused]
    outline = _Outline(played, design, fixed, left_out).dungeon(olds, news)
    fresh = {name: png for name, png in design.pictures.items() if name not in played.pictures}
    bare = tuple(level.but(chunks={}) for level in played.levels)
    unchanged = played.but(levels=bare, pictures={}, next_id=outline.next_id) == outline
    revision = Revision(
        outline=outline,
        levels=tuple(_level_change(taken, index) for index in range(len(olds))),
        pictures={name: b64encode(png).decode() for name, png in fresh.items()},
    )
    return Comparison(None if unchanged and not taken else revision, [*dict.fromkeys(left_out)])


def _refused(edits: list[Edit], fixed: Fixed) -> set[Edit]:
    """Changed ground and the changed things on it stand or fall together."""
    on_tile: dict[Tile, list[Edit]] = {}
    for edit in edits:
        for tile in edit.tiles if edit.matters else ():
            on_tile.setdefault(tile, []).append(edit)
    refused = {edit for edit in edits if edit.matters and fixed.forbids(edit)}
    queue = list(refused)
    for edit in queue:
        fresh = {other for tile in edit.tiles for other in on_tile[tile]} - refused
        refused |= fresh
        queue += fresh
    return refused


def _level_change(edits: Iterable[Edit], index: int) -> LevelChange:
    edits = list(edits)
    ground = [edit for edit in edits if edit.level == index]
    return LevelChange(
        terrain=tuple((*at, kind) for edit in ground for at, kind in edit.terrain.items()),
        walls=tuple((*edge, wall) for edit in ground for edge, wall in edit.walls.items()),
        cuts=tuple((*at, cut) for edit in ground for at, cut in edit.cuts.items()),
        remove=tuple(edit.old[1].id for edit in edits if edit.old and edit.old[0] == index),
        put=tuple(edit.new[1] for edit in edits if edit.new and edit.new[0] == index),
    )


def _in_words(table: Table, edit: Edit) -> str:
    board, name, tiles = table.board, "the floor and walls", sorted(edit.tiles)
    if placed := edit.old or edit.new:
        thing, tiles = placed[1], [tile_at(placed[0], placed[1].at), *tiles]
        if isinstance(thing, Room):
            return f"room {thing.number}"
        kind = board.monsters[thing.id].name if thing.id in board.monsters else ""
        name = f"the {'' if edit.old else 'new '}{noun_of(thing)}"
        name = (thing.name or kind or name) if isinstance(thing, Monster) else name
    rooms = (board.areas[tile].room for tile in tiles if tile in table.known.seen)
    room = next(filter(None, rooms), None)
    return f"{name} in room {room.number}" if room else name


@dataclass
class _Outline:
    """All but the maps."""

    played: Dungeon
    design: Dungeon
    fixed: Fixed
    left_out: list[str]

    def dungeon(self, olds: list[Level], news: list[Level]) -> Dungeon:
        played, design = self.played, self.design
        goals = design.goals
        if len(goals) != len(played.goals) or any(map(differs_in_play, played.goals, goals)):
            goals = played.goals
            self.left_out.append("the goals")
        if (played.house_rules, played.tables) != (design.house_rules, design.tables):
            self.left_out.append("the house rules")
        entries = {(e.rules, e.role, e.id): e for e in design.entries}
        for old in played.entries:
            new = entries.setdefault(key := (old.rules, old.role, old.id), old)
            entries[key] = self._either(old, new, old.id in self.fixed.entries, old.name)
        handouts = {handout.id: handout for handout in design.handouts}
        for held in (h for h in played.handouts if h.id in self.fixed.handouts):
            handouts[held.id] = self._either(held, handouts.get(held.id), True, held.name)
        return design.but(
            goals=goals,
            house_rules=played.house_rules,
            tables=played.tables,
            entries=tuple(entries.values()),
            handouts=tuple(handouts.values()),
            levels=tuple(self._levels(olds, news)),
            pictures={},
            # The members of new groups take ids from here, clear of any later thing's.
            next_id=max(design.next_id + ID_RISE, played.next_id) + ID_RISE,
        )

    def _levels(self, olds: list[Level], news: list[Level]) -> Iterator[Level]:
        for index, (old, new) in enumerate(zip(olds, news, strict=True)):
            seen = old.lit != new.lit and index in self.fixed.levels
            self.left_out += [f"the light on level {index + 1}"] * seen
            yield new.but(chunks={}, lit=old.lit if seen else new.lit)

    def _either(self, old: _Part, new: _Part | None, in_play: bool, name: str) -> _Part:
        if new is None or (in_play and differs_in_play(old, new)):
            self.left_out.append(name)
            return old
        return new
