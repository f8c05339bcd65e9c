"""What the players may know of a map. This is the one place that decides it.

Knowledge is two sets: the squares that are `seen`, and the ids of the secrets that are `found`.
`known_level` builds up from solid rock just what those show, so nothing can leak through the
hatching, the shadows or the crop. Play mode passes it what the party has seen, a room tile passes
its own squares, and `PlayersMap` passes all that can be reached from the entrance.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import pairwise

from designer.geometry.ledges import heights_differ
from designer.geometry.region_graph import Area, RegionGraph
from designer.geometry.regions import rooms_in
from designer.geometry.square_set import SquareSet
from designer.model.backdrop import Backdrop
from designer.model.chunk import EMPTY, keys_over
from designer.model.cuts import Cut
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import STEPS, Box, Edge, Square, beside, edges_of, rim
from designer.model.handouts import Handout
from designer.model.level import Level
from designer.model.markup import without_references
from designer.model.terrain import SEE_THROUGH, Terrain, Wall
from designer.model.things import Chest, Door, Entrance, Label, Prop, Room, Stairs, Thing, Trap

_LABEL_NEAR = 6
"""How far round a label to look for floor, before looking over the whole level."""
_NO_ENTRANCE = (
    "With no entrance, there is no telling which side of a secret the players are on. "
    "Add an entrance (@ in a sketch) to give them a map."
)


def known_level(
    whole: Level,
    seen: Set[Square],
    found: Set[int] = frozenset(),
    glimpsed: Mapping[Square, Terrain] | None = None,
    onto: Level | None = None,
) -> Level:
    """The floor of `known_floor`, with whatever shows of the things on the `seen` squares."""
    level = known_floor(whole, seen, found, glimpsed, onto)
    near = whole.things_in(SquareSet(seen).reach) if seen else ()
    views = (as_seen(thing, found) for thing in near if not seen.isdisjoint(squares_of(thing)))
    return level.changed(put=filter(None, views))


def known_floor(
    whole: Level,
    seen: Set[Square],
    found: Set[int] = frozenset(),
    glimpsed: Mapping[Square, Terrain] | None = None,
    onto: Level | None = None,
) -> Level:
    """The `seen` squares of a level, with their walls, windows and curves but no things.

    `glimpsed` is bare floor beyond them: see `glimpses`. To add to an earlier result, pass it as
    `onto` with only the squares that are newly seen, or that lie beside a newly found secret.
    """
    level = onto or whole.unexplored()
    beyond = {at: kind for at, kind in (glimpsed or {}).items() if not level.is_floor(at)}
    if not (seen or beyond):
        return level
    level = SquareSet(seen).copy_terrain(whole, level.changed(terrain=dict(sorted(beyond.items()))))
    box = Box.over(SquareSet(squares).reach for squares in (seen, beyond) if squares)
    level = level.changed(cuts=_known_cuts(whole.cuts_in(box), seen, beyond))
    disguised = _disguised(whole, box, found)
    chunks = (each.chunks.get(key, EMPTY) for key in keys_over(box) for each in (whole, level))
    walls: dict[Edge, Wall | None] = {}
    for edge in sorted(disguised.union(*(chunk.barriers for chunk in chunks))):
        in_view, inner = not seen.isdisjoint(edge.squares), all(map(level.is_floor, edge.squares))
        touched = in_view or not beyond.keys().isdisjoint(edge.squares)
        if not touched or isinstance(level.barrier(edge), Door):
            continue
        barrier = Wall.THIN if edge in disguised else whole.barrier(edge)
        if isinstance(barrier, Wall) and barrier in SEE_THROUGH and (in_view or inner):
            walls[edge] = barrier
        elif barrier is Wall.OPENING and inner and heights_differ(level, *edge.squares):
            walls[edge] = barrier  # Without it, a drop would be drawn across the way.
        else:
            # A door between two glimpsed squares has not been seen yet.
            shut = barrier is Wall.THIN or (isinstance(barrier, Door) and not in_view)
            outer = in_view and not inner and _faces_outdoors(whole, level, edge)
            walls[edge] = Wall.THIN if shut and (inner or outer) else None
    return level.changed(walls=walls)


def _known_cuts(
    cuts: Mapping[Square, Cut], seen: Set[Square], glimpsed: Iterable[Square]
) -> dict[Square, Cut]:
    """A glimpsed square is drawn whole, unless it must meet a cut one that is seen."""
    known = {square: cut for square, cut in cuts.items() if square in seen}
    return known | {
        square: cuts[square]
        for square in glimpsed
        if square in cuts and not known.keys().isdisjoint(Box.at(square, (1, 1)).grown(1).squares())
    }


def glimpses(whole: Level, seen: Set[Square], found: Set[int]) -> dict[Square, Terrain]:
    """The floor one step on from these squares, so that a way out is drawn as a gap in the wall.

    Behind a door it is plain, whatever is really there. So it is behind the wall of a building
    that is seen from outdoors, since the edge of the grass draws no wall of its own.
    """
    disguised = _disguised(whole, Box.around(seen).grown(1), found) if seen else set()
    beyond: dict[Square, Terrain] = {}
    for square in seen:
        for near, edge in zip(beside(square), edges_of(square), strict=True):
            if near in seen or not whole.is_floor(near):
                continue
            barrier = Wall.THIN if edge in disguised else whole.barrier(edge)
            facade = barrier is Wall.THIN and whole.terrain(square).wild and _in_a_wall(whole, edge)
            if facade or isinstance(barrier, Door):
                roofless = whole.is_open_sky(square, near)
                beyond.setdefault(near, Terrain.FLOOR.unroofed() if roofless else Terrain.FLOOR)
            elif barrier is not Wall.THIN:
                beyond[near] = whole.terrain(near)
    return beyond


def _faces_outdoors(whole: Level, known: Level, edge: Edge) -> bool:
    return any(known.terrain(square).wild for square in edge.squares) and _in_a_wall(whole, edge)


def _in_a_wall(level: Level, edge: Edge) -> bool:
    """Whether it meets more wall. A secret door alone in a hillside must not show as a wall."""
    met = {
        other
        for x, y in edge.ends
        for other in (
            Edge(x, y, "north"),
            Edge(x - 1, y, "north"),
            Edge(x, y, "west"),
            Edge(x, y - 1, "west"),
        )
    }
    return any(level.barrier(other) is Wall.THIN for other in met - {edge})


def as_seen(thing: Thing, found: Set[int]) -> Thing | None:
    """Built anew from what shows, so that a field added later stays private unless named here.

    A trap counts as found once it is known of, and a room once it has been entered.
    """
    out = thing.id in found

    def only(*names: str) -> Thing:
        return type(thing)(**{name: getattr(thing, name) for name in ("id", "at", *names)})

    match thing:
        case Door() if out or not thing.secret:
            return only("side", "width", "slant", "style", "secret", "one_way", "reversed")
        case Chest() if out or not thing.hidden:
            return only()
        case Stairs() if out or not thing.hidden:
            return only("size", "style", "way", "facing", "use")
        case Prop() if out or not thing.hidden:
            return only("size", "kind", "picture", "facing", "nudge", "tall")
        case Event() if thing.prop:
            return Prop.of(thing)
        case Label() if out or not thing.hidden:
            return only("text", "height")
        case Trap() if out:
            return only("pit", "ledge")
        case Room() if out:
            return only("number")
        case Entrance():
            return only()
    return None


def squares_of(thing: Thing) -> Iterable[Square]:
    """Seeing any of these shows it."""
    return thing.squares if isinstance(thing, Door) else thing.box.squares()


def _disguised(whole: Level, box: Box, found: Set[int]) -> set[Edge]:
    """The edges that pass for wall: secret doors, their recesses, and concealing props' backs."""
    doors: set[Edge] = set()
    gaps: list[Edge] = []
    for thing in whole.things_in(box.grown(1)):
        match thing:
            case Door(secret=True) if thing.id not in found:
                doors.update(thing.edges)
                gaps += rim(thing.recesses)
            case Prop(conceals=True) if thing.id not in found:
                gaps += _back_of(thing, whole)
    return doors.union(edge for edge in gaps if whole.barrier(edge) in (None, Wall.OPENING))


def _back_of(prop: Prop, level: Level) -> list[Edge]:
    """Empty if one can walk round it, for then it plainly stands against no wall."""
    (dx, dy), box, back = STEPS[prop.facing], prop.box, []
    for x, y in (at for at in box.squares() if not box.holds((at[0] - dx, at[1] - dy))):
        back.append(Edge.between((x, y), (x - dx, y - dy)))
        for side in ((x + dy, y + dx), (x - dy, y - dx)):
            way = (x, y), side, (side[0] - dx, side[1] - dy), (x - dx, y - dy)
            barred = any(level.barrier(Edge.between(*step)) for step in pairwise(way))
            if not (box.holds(side) or barred) and all(map(level.is_floor, way)):
                return []
    return back


def as_known(dungeon: Dungeon, found: Set[int] = frozenset()) -> Dungeon:
    """A copy that really lacks the secrets. `found` holds the ids of those that are out."""
    return PlayersMap(dungeon, found).dungeon


class PlayersMap:
    """What the players may have before play: all that they can reach from the entrance."""

    def __init__(self, whole: Dungeon, found: Set[int] = frozenset()) -> None:
        self._whole, self._found = whole, found
        self._graph = graph = RegionGraph(whole, found)
        entrance = whole.entrance
        self._starts = graph.areas(entrance.level, [entrance.at]) if entrance else []
        if not (self._starts or graph.has_secrets):
            self._starts = list(graph.regions)
        self._open = graph.reached(self._starts)
        self._secret = graph.reached(self._starts, secrets=True) - self._open
        self.seen = {level.id: self._squares(level, self._open) for level in whole.levels}
        """By level id. It leaves out what is only glimpsed through a window."""
        levels = [self._level(level) for level in whole.levels if self.seen[level.id]]
        shown = {level.backdrop.picture for level in levels if level.backdrop}
        shown.update(prop.picture for level in levels for prop in level.all(Prop))
        self.dungeon = Dungeon(
            title=whole.title,
            author=whole.author,
            introduction=without_references(whole.introduction),
            rules=whole.rules,
            house_rules=whole.house_rules,
            theme=whole.theme,
            grid=whole.grid,
            levels=tuple(levels) or (Level(id=whole.levels[0].id),),
            pictures={name: png for name, png in whole.pictures.items() if name in shown},
            next_id=whole.next_id,
        )
        """With only the fields named here, and without the levels of which nothing is known."""

    def advice(self) -> str:
        """For the Overfiend: what to add, if something is left off that may not be a secret."""
        if not self._starts:
            return _NO_ENTRANCE if self._graph.regions else ""
        whole, graph = self._whole, self._graph
        joined = graph.reached(self._starts, secrets=True, windows=True) | graph.hidden
        for level_id, index in (area for area in graph.regions if area not in joined):
            region, place = graph.regions[level_id, index], f"level {whole.level_number(level_id)}"
            if rooms := rooms_in(whole.level(level_id), region):
                place = f"room {rooms[0].number} on {place}"
            if rooms or not any(area[0] == level_id for area in joined):
                return (
                    f"Nothing leads from the entrance to {place}, so it is left off the players’ "
                    "map. To show it, add a door, a passage or stairs that lead there."
                )
        return ""

    def backdrop(self, level_id: int) -> Backdrop | None:
        """A level's backdrop as they may see it, if they may."""
        whole = self._whole.level(level_id)
        known = whole.unexplored().backdrop
        safe = known and (known.despite_secrets or not self._picture_has_secrets(whole))
        return known if safe else None

    def _picture_has_secrets(self, level: Level) -> bool:
        """Whether its backdrop may show a secret: a secret way, or a room that is not known."""
        if level.backdrop is None:
            return False
        box = level.backdrop.box
        known = self._squares(level, self._open)
        return any(map(box.holds, self._squares(level, self._secret))) or any(
            _is_secret_way(thing) and thing.id not in self._found
            if not known.isdisjoint(squares_of(thing))
            # An imported map has doors and pillars outside its walls too.
            else not isinstance(thing, Door | Prop | Label)
            for thing in level.things_in(box)
        )

    def _squares(self, level: Level, areas: Iterable[Area]) -> Set[Square]:
        return SquareSet(regions=(self._graph.regions[a] for a in areas if a[0] == level.id))

    def _level(self, whole: Level) -> Level:
        seen, backdrop = self.seen[whole.id], self.backdrop(whole.id)
        if backdrop and not self._picture_has_secrets(whole):
            # The picture shows what is walled off too, such as the ground round a house.
            seen = self.seen[whole.id] = seen | set(filter(backdrop.box.holds, whole.floor()))
        level = known_level(whole, seen, self._found, self._through_windows(whole, seen))
        on_rock = (label for label in whole.all(Label) if not whole.is_floor(label.at))
        labels = (as_seen(each, self._found) for each in on_rock if _belongs(each, whole, seen))
        return level.changed(put=filter(None, labels)).but(
            name=whole.name, lit=whole.lit, backdrop=backdrop
        )

    def _through_windows(self, whole: Level, seen: Set[Square]) -> dict[Square, Terrain]:
        """Just the square behind each one: more would take drawing walls where there are none."""
        windows = (edge.squares for edge, wall in whole.walls() if wall in SEE_THROUGH)
        return {
            square: whole.terrain(square)
            for sides in windows
            for square in sides
            if not seen.isdisjoint(sides)
            and self._graph.hidden.isdisjoint(self._graph.areas(whole.id, [square]))
        }


def secrets_within(dungeon: Dungeon, handout: Handout) -> list[Thing]:
    """All that a piece of map could give away."""
    place, box = handout.place, handout.box
    if not (place and box and dungeon.has_level(place.level)):
        return []
    near = dungeon.level(place.level).things_in(box.grown(1))
    inside = (thing for thing in near if any(map(box.holds, squares_of(thing))))
    return sorted(filter(_is_drawn_secret, inside), key=lambda thing: thing.id)


def secrets_shown(dungeon: Dungeon, handout: Handout) -> list[int]:
    """The ids of those that were chosen for it, and still lie within it."""
    return [thing.id for thing in secrets_within(dungeon, handout) if thing.id in handout.secrets]


def torn_level(dungeon: Dungeon, handout: Handout) -> Level | None:
    """A piece of map: its area, without whatever lies behind a secret that it does not show.

    A piece that is wholly behind some secret shows what is open from its largest region.
    """
    place, box = handout.place, handout.box
    if not (place and box and dungeon.has_level(place.level)):
        return None
    whole, entrance = dungeon.level(place.level), dungeon.entrance
    shown = [thing for thing in secrets_within(dungeon, handout) if thing.id in handout.secrets]
    found = {thing.id for thing in shown}
    graph = RegionGraph(dungeon, found)
    inside = {at: area for at in box.squares() for area in graph.areas(whole.id, [at])}
    starts = graph.areas(whole.id, (at for thing in shown for at in squares_of(thing)))
    reached = graph.reached(
        starts + (graph.areas(entrance.level, [entrance.at]) if entrance else [])
    )
    if reached.isdisjoint(inside.values()):
        sizes = Counter(area for area in inside.values() if area not in graph.hidden)
        reached = graph.reached(area for area, _ in sizes.most_common(1))
    if not (seen := {at for at, area in inside.items() if area in reached}):
        return None
    level = known_level(whole, seen, found, glimpses(whole, seen, found))
    return level.changed(remove=list(level.all(Room))).but(backdrop=None)


def _is_drawn_secret(thing: Thing) -> bool:
    if _is_secret_way(thing):
        return True
    drawn = isinstance(thing, Door | Chest | Stairs | Prop | Label | Trap)
    return drawn and as_seen(thing, frozenset()) is None


def _is_secret_way(thing: Thing) -> bool:
    match thing:
        case Door():
            return thing.secret
        case Prop():
            return thing.conceals
        case Stairs() | Room():
            return thing.hidden
    return False


def _belongs(label: Label, whole: Level, seen: Set[Square]) -> bool:
    """A label on the rock goes with the nearest floor. In a tie, the secret is kept."""
    near = list(filter(whole.is_floor, label.box.grown(_LABEL_NEAR).squares())) or whole.floor()
    return min((math.dist(square, label.at), square in seen) for square in near)[1]
