"""The courses that a passage might take. Each is a list of squares, from one port to another."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from random import Random

from designer.generation.building.turning import Port, stepped
from designer.model.grid import STEPS, Square


def leaving(port: Port, caves: bool, slack: int, random: Random) -> tuple[list[Square], Square]:
    """A short passage out into the rock, and the way that it is heading at its end."""
    squares, step = [port.outside], port.step
    aside = stepped((0, 0), step[::-1], random.choice((-1, 1)))
    length = random.choice((2, 3, 3, 4) if caves else (1, 1, 1, 2, 2, 3, 3, 4))
    length += random.randint(0, slack)
    for done in range(1, length):
        squares.append(stepped(squares[-1], step))
        if caves and done < length - 1:
            squares.append(stepped(squares[-1], aside))
    if length > 1 and random.random() < 0.3:
        step = aside
        for _ in range(random.randint(1, 3 + slack)):
            squares.append(stepped(squares[-1], step))
    return squares, step


def joining(start: Port, end: Port, caves: bool) -> Iterator[list[Square]]:
    """Straight, or with a bend or two, simplest first. In caves, winding comes first."""
    if start.outside == end.outside:
        yield [start.outside]
        return
    for out, back in ((0, 0), (1, 1), (1, 0), (0, 1), (2, 1), (1, 2), (3, 1), (1, 3)):
        head = [stepped(start.outside, start.step, n) for n in range(out + 1)]
        tail = [stepped(end.outside, end.step, n) for n in range(back, -1, -1)]
        for first in (None, 0, 1) if caves else (0, 1):
            squares = [*head[:-1], *_between(head[-1], tail[0], first), *tail[1:]]
            if not _doubles_back(squares):
                yield squares


def roundabout(
    start: Port, end: Port, is_rock: Callable[[Square], bool], longest: int
) -> list[Square]:
    """By any way there is, with few bends. It is empty if there is none."""
    front, seen, (x, y) = [(0, 0, start.step, [start.outside])], set(), end.outside
    while front:
        _, cost, heading, squares = heappop(front)
        if (at := squares[-1]) == end.outside:
            return squares
        if at not in seen:
            seen.add(at)
            for step in STEPS.values():
                near, further = stepped(at, step), cost + 1 + 2 * (step != heading)
                left = abs(near[0] - x) + abs(near[1] - y)
                if (
                    len(squares) + left < longest
                    and near not in seen
                    and (not left or is_rock(near))
                ):
                    heappush(front, (further + left, further, step, [*squares, near]))
    return []


def _between(start: Square, end: Square, first: int | None) -> list[Square]:
    """Along the `first` axis and then the other, or with none, by whichever has further to go."""
    squares = [start]
    while (at := squares[-1]) != end:
        left = end[0] - at[0], end[1] - at[1]
        axis = int(abs(left[1]) > abs(left[0])) if first is None else first ^ (not left[first])
        sign = 1 if left[axis] > 0 else -1
        squares.append((at[0], at[1] + sign) if axis else (at[0] + sign, at[1]))
    return squares


def _doubles_back(squares: list[Square]) -> bool:
    """Whether it runs over or right beside itself."""
    return len(set(squares)) < len(squares) or any(
        abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in zip(squares, squares[3:], strict=False)
    )
