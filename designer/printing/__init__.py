"""The dungeon on paper."""

from designer.printing.layout.paper import Paper, default_paper
from designer.printing.parts import PARTS, Part
from designer.printing.pdf import Printed, print_dungeon
from designer.printing.settings import DEFAULT_PARTS, Settings

__all__ = [
    "DEFAULT_PARTS",
    "PARTS",
    "Paper",
    "Part",
    "Printed",
    "Settings",
    "default_paper",
    "print_dungeon",
]
