"""A problem that the checker has found."""

from dataclasses import dataclass
from typing import Literal

from designer.engine.board.grid import Tile, level_of, square_at

Severity = Literal["error", "warning"]
"""An error keeps the party from starting or from winning, or is plainly a slip of the mouse."""


@dataclass(frozen=True)
class Finding:
    kind: str
    severity: Severity
    message: str
    level: int
    """Counting from 1."""
    x: int
    y: int
    thing: int = 0
    """The id of the thing at fault, if one is."""

    @staticmethod
    def at(tile: Tile, kind: str, severity: Severity, message: str, thing: int = 0) -> "Finding":
        return Finding(kind, severity, message, level_of(tile) + 1, *square_at(tile), thing)

    @property
    def key(self) -> str:
        """What `Dungeon.dismissed` knows it by. One about a thing stays dismissed as that moves."""
        return f"{self.kind} {self.thing or f'{self.level},{self.x},{self.y}'}"
