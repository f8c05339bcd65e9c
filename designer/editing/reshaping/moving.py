"""Moving, turning and flipping rooms with their corridors, and dragging a corridor sideways."""

from itertools import groupby

from designer.editing import arranging
from designer.editing.clip import Motion
from designer.editing.reshaping.courses import Course, Survey
from designer.editing.reshaping.laying import Cargo
from designer.editing.reshaping.ports import End
from designer.editing.reshaping.rejoining import Change, annexes, cells, relinked
from designer.editing.reshaping.routing import Wishes, doubles_back, route
from designer.editing.selection import Selection
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box, Square
from designer.model.level import Level

_MOST_SEARCHED = 500


def move_rooms(
    dungeon: Dungeon, level_id: int, selection: Selection, motion: Motion, *, joined: bool = True
) -> tuple[Dungeon, Selection]:
    """If `joined`, every corridor still leads where it did, through the same doors."""
    if not selection.squares:
        return arranging.move(dungeon, level_id, selection, motion)
    level, own = dungeon.level(level_id), selection.squares
    moved = Selection(selection.ids, frozenset(map(motion.square, own)))

    def carry(end: End) -> End:
        return end.moved(motion)

    def move(old: frozenset[Square]) -> Dungeon:
        new = frozenset(map(motion.square, old))
        arranging.stay_on_the_map(Box.around(new))

        def change(lifted: Dungeon) -> Dungeon:
            return arranging.move(lifted, level_id, Selection(selection.ids, old), motion)[0]

        return Change(level_id, old, new, change, carry).made(dungeon, joined=joined)

    if not (carried := annexes(level, own) if joined else cells(level, own)):
        return move(own), moved
    try:
        return move(own.union(*carried)), moved
    except Refusal as refusal:
        try:
            return move(own), moved
        except Refusal:
            raise refusal from None


def longest_leg(level: Level, selection: Selection, step: Square) -> Square | None:
    """The middle of the selected passage's longest leg that lies across a step."""
    legs, left = [], set(selection.squares if len(selection.squares) < _MOST_SEARCHED else ())
    while left:
        left.remove(square := min(left))
        if course := corridor_at(level, selection, square):
            left -= course.squares
            legs += [list(leg) for _, leg in groupby(course.slices, key=lambda each: each.way)]
    across = (leg for leg in legs if bool(leg[0].way[0]) != bool(step[0]))
    leg = max(across, key=len, default=None)
    return leg[(len(leg) - 1) // 2].first if leg else None


def corridor_at(level: Level, selection: Selection, square: Square) -> Course | None:
    """The stretch of corridor at a square, if only its passage is selected and it leads on."""
    survey = Survey(level)
    if selection.ids or square not in selection.squares or not survey.is_passage(square):
        return None
    if len(survey.region(square) or ()) != len(selection.squares):
        return None
    course = survey.through(square)
    return None if course and (course.start.fixed or course.end.fixed) else course


def shifted_leg(course: Course, square: Square, step: Square) -> list[Square]:
    """Where the straight leg at a square would be."""
    _, first, last, shift = _leg(course, square, step)
    slices = course.slices[max(0, first - course.width) : last]
    return [shift.square(s) for each in slices for s in each.squares]


def shift_corridor(
    dungeon: Dungeon, level_id: int, course: Course, square: Square, step: Square
) -> tuple[Dungeon, Selection]:
    """Move the straight leg at a square. Its doors slide along their walls, or it gains bends."""
    before, bends = dungeon.level(level_id), course.legs()
    index, first, last, shift = _leg(course, square, step)
    if not any(shift.shift):
        raise Refusal("Drag a corridor across its length, not along it.")
    leg = [each.moved(shift) for each in course.slices[first:last]]
    via = leg[min(index - first, len(leg) - 1 - course.width * (last in bends))]
    cargo = Cargo(before, course)
    level = cargo.lifted(before)
    others = (*course.slices[:first], *course.slices[last:])
    liked = {s for each in (*others, *leg) for s in each.squares}
    start, end, still = course.start, course.end, Motion()
    pulls = (shift if first == 0 else still, still if last in bends else shift)
    for through in dict.fromkeys((via, leg[len(leg) // 2])):
        wishes = Wishes(liked, shortest=cargo.shortest, via=through, pulls=pulls)
        way = route(level, start, end, wishes)
        tidy = way and not doubles_back(way.slices)
        if way and tidy and (laid := cargo.laid(dungeon, level, start, end, way)):
            dungeon = relinked(dungeon.with_level(laid), before, [course])
            return dungeon, Selection.region(laid, through.first)
    raise Refusal("There is no space for the corridor there.")


def _leg(course: Course, square: Square, step: Square) -> tuple[int, int, int, Motion]:
    """The slice at a square, the bounds of its leg, and the part of a step that lies across it.

    A bend belongs to whichever of its legs lies across the step.
    """
    bends = course.legs()
    index = next(n for n, each in enumerate(course.slices) if square in each.squares)
    way = course.slices[index].way
    along = abs(step[0]) > abs(step[1]) if way[0] else abs(step[1]) > abs(step[0])
    bend = next((n for n in bends if n - course.width <= index < n), None)
    index = bend if bend and along else index
    first = max((n for n in bends if n <= index), default=0)
    last = min((n for n in bends if n > index), default=len(course.slices))
    shift = (0, step[1]) if course.slices[index].way[0] else (step[0], 0)
    return index, first, last, Motion(shift=shift)
