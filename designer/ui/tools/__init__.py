"""The design tools. Each previews while the button is down, and commits once."""

from designer.ui.canvas import Canvas
from designer.ui.desk import Desk
from designer.ui.tools.brush import BrushTool
from designer.ui.tools.characters import CharacterTool
from designer.ui.tools.corridors import CorridorTool
from designer.ui.tools.doors import DoorTool
from designer.ui.tools.erase import EraseTool
from designer.ui.tools.events import EventTool
from designer.ui.tools.placing import (
    ChestTool,
    EntranceTool,
    LabelTool,
    MonsterTool,
    TrapTool,
)
from designer.ui.tools.props import PropTool
from designer.ui.tools.rooms import RoomTool
from designer.ui.tools.select import SelectTool
from designer.ui.tools.stairs import StairsTool
from designer.ui.tools.tool import Tool
from designer.ui.tools.walls import WallTool

_RAIL: tuple[tuple[type[Tool], ...], ...] = (
    (SelectTool,),
    (RoomTool, CorridorTool, BrushTool, WallTool, DoorTool, StairsTool, EntranceTool),
    (MonsterTool, CharacterTool, TrapTool, ChestTool, PropTool, EventTool, LabelTool),
    (EraseTool,),
)


def make_tools(desk: Desk, canvas: Canvas) -> list[list[Tool]]:
    """In the groups of the rail."""
    return [[kind(desk, canvas) for kind in group] for group in _RAIL]
