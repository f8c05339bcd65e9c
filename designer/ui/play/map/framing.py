"""Where a camera should stand, to show the action and as much as it can of what has been seen."""

from designer.model.grid import Box

Pair = tuple[float, float]
_ELBOW_ROOM = 3
"""The squares to keep between the action and the edge of the view."""


def fits(box: Box, size: Pair) -> bool:
    return box.width <= size[0] and box.height <= size[1]


def framed(size: Pair, seen: Box, wanted: Box, now: Pair | None) -> Pair:
    """The top left corner for a view of this size, in squares. It stays at `now` if it can."""
    seen = seen.grown(1)
    x, y = (
        _along(size[i], (seen[i], seen[i + 2]), (wanted[i], wanted[i + 2]), now[i] if now else None)
        for i in (0, 1)
    )
    return x, y


def _along(length: float, seen: Pair, wanted: Pair, now: float | None) -> float:
    low, high = min(seen[0], wanted[0]), max(seen[1], wanted[1])
    if high - low <= length:
        return (low + high - length) / 2
    spare = max(min(_ELBOW_ROOM, (length - wanted[1] + wanted[0]) / 2), 0)
    if now is None or not now + spare <= wanted[0] <= wanted[1] <= now + length - spare:
        now = (wanted[0] + wanted[1] - length) / 2
    return max(low, min(now, high - length))
