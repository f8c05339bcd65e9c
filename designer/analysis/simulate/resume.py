"""Playing runs again after an edit, from just before the edited room first matters.

A run leaves a `Trail` of checkpoints, which is plain data that can go to a worker. After an edit,
`edited_rooms` says which rooms differ, `before` cuts the trail short of them, and a `Resumer` of
the edited dungeon plays on from there. The result is that of a full run with the same seed.
"""

import pickle
from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Any, NamedTuple

from designer.analysis.simulate.runs import Witness, collector_spared
from designer.analysis.simulate.tally import Tally
from designer.analysis.simulate.trial import Trial, run_seed
from designer.engine.board.board import Board
from designer.engine.board.grid import Footprint, Tile
from designer.engine.board.lazy import Lazy
from designer.engine.board.sight import View, Views
from designer.engine.core.log import Fell, LogEntry
from designer.engine.core.state import Setup, Table
from designer.engine.delve import lay_table
from designer.engine.game import Game
from designer.geometry.regions import room_at
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.level import Level
from designer.model.things import Chest, Monster, Prop, Room, Thing, Trap

_ROUNDS_APART = 12
"""Between checkpoints while exploring. There is also one after every fight."""
_BLANK = LogEntry()
_MAP = "ground_rules", "door_edges", "tall", "rooms", "portals", "shafts"
_NOT_PLAYED = {
    "endings",
    "title",
    "introduction",
    "dismissed",
    "origin",
    "theme",
    "pictures",
    "next_id",
    "levels",
}
_NOT_PLAYED |= {"author", "cover", "background"}


class Checkpoint(NamedTuple):
    """A run between two rounds."""

    rooms: frozenset[int]
    """The ids of the rooms that have mattered so far: those in view, or reached by an event."""
    posts: dict[int, Footprint]
    """Where each monster in play began. Adding a monster gives those of a crowd other ids."""
    spare_id: int | None
    """The id of the first figure that was added in play, if any was."""
    state: bytes


Trail = tuple[Checkpoint, ...]
"""The checkpoints of one run, oldest first. An empty one stands for the run's start."""


def edited_rooms(old: Dungeon, new: Dungeon) -> frozenset[int] | None:
    """The ids of the rooms whose contents differ. `None` if the edit may matter outside them."""
    if any(getattr(old, name) != value for name, value in new if name not in _NOT_PLAYED):
        return None
    if len(old.levels) != len(new.levels):
        return None
    if any(bool(old.find(link)) != bool(new.find(link)) for link in old.goal_links):
        return None
    rooms, linked = set[int](), {link for _, event in new.all(Event) for link in event.links()}
    linked.update(secret for handout in new.handouts for secret in handout.secrets)
    for was, now in zip(old.levels, new.levels, strict=True):
        if was is now:
            continue
        if _ground(was) != _ground(now):
            return None
        ours, theirs = ({thing.id: thing for thing in level.things()} for level in (was, now))
        for thing_id in ours.keys() | theirs.keys():
            pair = ours.get(thing_id), theirs.get(thing_id)
            if pair[0] is pair[1] or _as_played(pair[0]) == _as_played(pair[1]):
                continue
            if thing_id in linked and _footing(pair[0]) != _footing(pair[1]):
                return None
            for thing in filter(None, pair):
                homes = [room_at(now, square) for square in thing.box.squares()]
                if not (_stays_put(thing) and all(homes)):
                    return None
                rooms.update(home.id for home in homes if home)
    return frozenset(rooms)


def _footing(thing: Thing | None) -> object:
    """What an event can tell of a thing that nobody has seen: whether it is there, and where."""
    return thing and (thing.at, getattr(thing, "headcount", None))


def _rooms_reached(delve: Setup[Any], event_id: int) -> set[int]:
    """Those that an event reaches into when it is played, seen or not."""
    dungeon = delve.dungeon
    things = map(dungeon.find, (event_id, *delve.board.events[event_id].design.links()))
    places = [(level, thing.at) for level, thing in filter(None, things)]
    for result in delve.board.events[event_id].design.results:
        if result.place and result.box and dungeon.has_level(result.place.level):
            places += [(dungeon.level(result.place.level), s) for s in result.box.squares()]
    return {room.id for level, square in places if (room := room_at(level, square))}


def _rooms_mapped(delve: Setup[Any], handout_id: int) -> set[int]:
    """Those whose secrets a piece of map gives away."""
    handout = delve.dungeon.handout(handout_id)
    secrets = filter(None, map(delve.dungeon.find, handout.secrets if handout else ()))
    return {room.id for level, thing in secrets if (room := room_at(level, thing.at))}


def _ground(level: Level) -> object:
    floor = {key: chunk.terrain for key, chunk in level.chunks.items()}
    return level.id, level.lit, floor, dict(level.walls())


def _as_played(thing: Thing | None) -> dict[str, object]:
    """Without its text. One goblin fewer renumbers the others, wherever they are.

    The name of a monster or a trap stays, since a tally gives it as a cause of death.
    """
    text = {"notes", "read_aloud", "picture", "figure", "number", "special_rule"}
    if isinstance(thing, Room):
        text.add("name")
    return {name: value for name, value in thing or () if name not in text}


def _stays_put(thing: Thing) -> bool:
    """Whether it can do nothing until somebody sees into its room."""
    match thing:
        case Monster():
            return thing.stance != "wander"
        case Trap():
            return thing.leads_to is None
        case Prop():
            return not thing.conceals
    return isinstance(thing, Chest)


def before(trail: Trail, rooms: Set[int] | None) -> Trail:
    """The part of a trail that still holds after an edit of these rooms, or of anything."""
    return () if rooms is None else tuple(c for c in trail if c.rooms.isdisjoint(rooms))


class Resumer:
    """One trial, compiled, whose runs leave trails and can start from them."""

    def __init__(self, trial: Trial, like: "Resumer | None" = None) -> None:
        """It shares the caches of `like`, if the map is the same. That saves some 20 runs' time."""
        assert trial.position is None
        self.delve = trial.delve()
        self._views = self.delve.views = _NotedViews(self.delve.board)
        self.choices = 0
        """How many its runs have made, as a measure of work that is the same on any machine."""
        if like and _same_map(like.delve.board, self.delve.board):
            self.delve.board.share_caches(like.delve.board)
            self._views.share_caches(like._views)
            self.delve.lighting = like.delve.lighting
            self.delve.route_cache = like.delve.route_cache

    def play(
        self, seed: int, run: int, tally: Tally, trail: Trail = (), *, keep: bool = True
    ) -> Trail:
        """Add a run to the tally, playing on from the last checkpoint that fits.

        The trail must be of this seed and run, and cut by `before`. Gives the trail for this
        dungeon. Unless `keep`, no checkpoint is added to it, which is quicker.
        """
        while trail and not self._fits(trail[-1]):
            trail = trail[:-1]
        with collector_spared():
            self._views.start(trail[-1].rooms if trail else frozenset())
            if trail:
                table, witness = self._thawed(trail[-1])
            else:
                table, witness = lay_table(self.delve, run_seed(seed, run)), Witness()
            keeper = _Keeper(self._views, witness, trail)
            game = Game(table, keeper.look if keep else witness.look)
            keeper.choices = game.choices
            game.finish()
            witness.report(game, run, tally)
        self.choices += len(game.choices)
        return tuple(keeper.trail)

    def _fits(self, checkpoint: Checkpoint) -> bool:
        placed = self.delve.board.monsters
        return checkpoint.spare_id in (None, self.delve.spare_id) and all(
            monster in placed and placed[monster].tiles == tiles
            for monster, tiles in checkpoint.posts.items()
        )

    def _thawed(self, checkpoint: Checkpoint) -> tuple[Table, Witness]:
        table, witness = pickle.loads(checkpoint.state)
        delve, known = self.delve, table.known
        table.delve, table.board, table.settings = delve, delve.board, delve.settings
        known.locks = {lock: delve.board.locks[lock] for lock in known.locks}
        known.traps = {trap: delve.board.traps[trap] for trap in known.traps}
        known.sightings.append(frozenset(known.seen))
        return table, witness


_latest: tuple[bytes, Resumer] | None = None


def resumer_for(pickled_trial: bytes) -> Resumer:
    """The process keeps its latest, and the next one shares its caches. For one thread only."""
    global _latest
    if not _latest or _latest[0] != pickled_trial:
        like = _latest[1] if _latest else None
        _latest = pickled_trial, Resumer(pickle.loads(pickled_trial), like)
    return _latest[1]


def _same_map(one: Board, other: Board) -> bool:
    return (
        [_ground(level) for level in one.dungeon.levels]
        == [_ground(level) for level in other.dungeon.levels]
    ) and all(getattr(one, name) == getattr(other, name) for name in _MAP)


class _NotedViews(Views):
    """Views that note the rooms which they show, lit or not."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.rooms: set[int] = set()
        self._asked: set[View] = set()
        self._rooms_in: Lazy[View, set[int]] = Lazy(self._find_rooms, limit=8_192)

    def seen_from(self, tile: Tile, door_states: Sequence[int]) -> View:
        self._asked.add(view := Views.seen_from(self, tile, door_states))
        return view

    def rooms_so_far(self) -> frozenset[int]:
        self.rooms.update(*map(self._rooms_in.__getitem__, self._asked))
        self._asked.clear()
        return frozenset(self.rooms)

    def start(self, rooms: Set[int]) -> None:
        self.rooms = set(rooms)
        self._asked.clear()

    def _find_rooms(self, view: View) -> set[int]:
        return {area.room.id for area in map(self._board.areas.__getitem__, view) if area.room}


class _Keeper:
    """Takes the checkpoints of one run."""

    def __init__(self, views: _NotedViews, witness: Witness, trail: Trail) -> None:
        self._views, self._witness, self.trail = views, witness, list(trail)
        self._wait = _ROUNDS_APART
        self.choices: Sequence[object] = ()
        """The game's own list."""

    def look(self, table: Table) -> None:
        self._wait = 0 if table.in_fight else self._wait - 1
        if self._wait < 0 and self._can_resume(table):
            self._wait = _ROUNDS_APART
            self._take(table)
        self._witness.look(table)

    def _can_resume(self, table: Table) -> bool:
        """Not on a board that play has changed, nor while a monster may stroll into any room."""
        roaming = any(table.figures[spawn.id].tiles for spawn in table.board.roamers)
        return table.delve.views is self._views and not roaming

    def _take(self, table: Table) -> None:
        board, seen = table.board, table.known.seen
        # A game may have its own ways to see, such as through a shut door.
        self._views.rooms.update(
            room.id
            for room in board.rooms.values()
            if room.id not in self._views.rooms
            and not seen.isdisjoint(board.areas[room.tiles[0]].tiles)
        )
        self._views.rooms.update(
            *(table.delve.recall(_rooms_reached, event) for event in table.story.times),
            *(table.delve.recall(_rooms_mapped, handout) for handout in table.story.handouts),
        )
        rooms, placed = self._views.rooms_so_far(), board.monsters
        posts = {figure: placed[figure].tiles for figure in table.figures if figure in placed}
        spare_id = table.delve.spare_id if table.newcomers else None
        state = _frozen(table, self._witness.copy(len(self.choices)))
        if self.trail and self.trail[-1].rooms == rooms:
            self.trail.pop()
        self.trail.append(Checkpoint(rooms, posts, spare_id, state))


def _frozen(table: Table, witness: Witness) -> bytes:
    """Without the dungeon and the caches. Lines of the log that no tally reads are blank."""
    ids: Any = dict.fromkeys
    known = table.known
    known = replace(
        known, locks=ids(known.locks), traps=ids(known.traps), sightings=[], charted=0, masks={}
    )
    nothing: Any = None
    log = [event if type(event) is Fell else _BLANK for event in table.log]
    bare = replace(table, delve=nothing, board=nothing, settings=nothing, known=known, log=log)
    return pickle.dumps((bare, witness), pickle.HIGHEST_PROTOCOL)
