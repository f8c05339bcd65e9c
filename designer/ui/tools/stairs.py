"""The Stairs tool."""

from collections.abc import Sequence
from functools import partial

from designer.content.themes import theme
from designer.drawing.scene import Item, Shape, lines
from designer.drawing.symbols import stairs_symbol
from designer.editing import links
from designer.model.dungeon import Dungeon
from designer.model.grid import COMPASS, STEPS, Box, Compass
from designer.model.level import WORLD
from designer.model.limits import MAX_FOOTPRINT
from designer.model.placed import Place
from designer.model.things import Stairs, Thing
from designer.ui.canvas import Pointer
from designer.ui.naming import whereabouts
from designer.ui.tools import marks
from designer.ui.tools.placing import PlacingTool
from designer.ui.tools.tool import Variant

_KINDS: dict[str, tuple[str, dict[str, str]]] = {
    "Stairs down": ("To the next level", {"way": "down"}),
    "Stairs up": ("To the level above", {"way": "up"}),
    "Spiral stairs down": ("Drag to make them bigger", {"style": "spiral"}),
    "Spiral stairs up": ("To the level above", {"style": "spiral", "way": "up"}),
    "Ladder down": ("To the next level", {"style": "ladder"}),
    "Ladder up": ("To the level above", {"style": "ladder", "way": "up"}),
    "Trapdoor": ("With a ladder under it", {"style": "trapdoor"}),
    "Teleport circle": ("Place two, and they link up", {"style": "teleport"}),
    "Way out": ("Leaves the dungeon", {"way": "up", "use": "exit"}),
    "Steps": ("Only scenery", {"use": "scenery"}),
}


class StairsTool(PlacingTool):
    name, icon, shortcut, heading = "Stairs", "mdi6.stairs", "S", "Stairs"
    hint = (
        "Click to place, or drag the way they lead for a longer flight · They dig their own floor"
    )
    drags = True

    def resizes(self) -> tuple[type, ...]:
        return (Stairs,)

    def list_variants(self) -> list[Variant]:
        sample = Stairs(id=1, at=(0, 0))
        return [
            Variant(name, about, fields, partial(stairs_symbol, sample.but(**fields), theme("ink")))
            for name, (about, fields) in _KINDS.items()
        ]

    def draft(self, at: Pointer) -> Thing:
        first = (self.start or at).square
        box = Box.around([first, at.square]).cropped(Box.at(first, (1, 1)).grown(MAX_FOOTPRINT - 1))
        dx, dy = at.square[0] - first[0], at.square[1] - first[1]
        if dx or dy:
            facing = COMPASS[(dx // abs(dx), 0) if abs(dx) > abs(dy) else (0, dy // abs(dy))]
        else:
            facing = max(reversed(STEPS), key=partial(self._leads_away, at))
        if self.value.get("style") in ("spiral", "teleport"):
            side = max(box.width, box.height)
            corner = first[0] - (side - 1) * (dx < 0), first[1] - (side - 1) * (dy < 0)
            box = Box.at(corner, (side, side)).cropped(WORLD)
        return Stairs(id=1, at=box[:2], size=(box.width, box.height), facing=facing, **self.value)

    def preview(self) -> Sequence[Item]:
        """A line runs to the teleport circle with which a new one would be paired."""
        items, waiting = super().preview(), self._waiting()
        if not (items and self.at and waiting and waiting.level == self.level.id):
            return items
        ends = Box.at(waiting.at, (1, 1)).centre, self.draft(self.at).box.centre
        return [Shape(lines([ends]), None, marks.ACCENT, 0.07, dash=(0.2, 0.15)), *items]

    def readout(self) -> str:
        waiting = self._waiting()
        return f"Links to {whereabouts(self.desk.dungeon, waiting).lower()}" if waiting else ""

    def _waiting(self) -> Place | None:
        circles = self.value.get("style") == "teleport"
        return links.waiting_circle(self.desk.dungeon) if circles else None

    def place(self, dungeon: Dungeon, draft: Thing) -> tuple[Dungeon, Thing]:
        dungeon, stairs = super().place(dungeon, draft)
        assert isinstance(stairs, Stairs)
        return links.link_to_nearest(dungeon, self.level.id, stairs), stairs

    def _leads_away(self, at: Pointer, way: Compass) -> tuple[bool, bool]:
        """Stairs are best entered from floor, and best lead into rock."""
        (x, y), (dx, dy) = at.square, STEPS[way]
        return self.level.is_floor((x - dx, y - dy)), not self.level.is_floor((x + dx, y + dy))
