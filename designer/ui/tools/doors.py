"""The Door tool."""

from collections.abc import Sequence
from functools import partial

from designer.content.themes import theme
from designer.drawing.scene import Item
from designer.drawing.symbols import door_symbol
from designer.drawing.things import thing_scene
from designer.editing import edges
from designer.editing.selection import Selection
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Box
from designer.model.things import Door
from designer.ui.canvas import Pointer
from designer.ui.tools import marks
from designer.ui.tools.tool import Tool, Variant

_DOORS: dict[str, tuple[str, dict[str, object]]] = {
    "Door": ("Opens as a hero walks through", {}),
    "Locked door": ("Needs a key, a pick or a kick", {"locked": True}),
    "Secret door": ("Wall, until it is found", {"secret": True}),
    "Double door": ("For a grand entrance", {"style": "double"}),
    "Portcullis": ("Bars that can be seen through", {"style": "portcullis"}),
    "Arch": ("Always open", {"style": "arch"}),
}
_PLAIN = {"style": "plain", "locked": False, "secret": False}


class DoorTool(Tool):
    name, icon, shortcut, heading = "Door", "mdi6.door", "D", "Doors"
    hint = "Click a doorway or a wall · Click a door to change its kind · [ ] change the kind"
    droppable = True

    def list_variants(self) -> list[Variant]:
        sample = Door(id=1, at=(0, 0), side="north")
        return [
            Variant(name, about, fields, partial(door_symbol, sample.but(**fields), theme("ink")))
            for name, (about, fields) in _DOORS.items()
        ]

    def finish(self, start: Pointer, end: Pointer) -> None:
        def hang(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            site = edges.door_site(self.level, end.x, end.y)
            if site is None:
                raise Refusal("A door needs a wall or a passage. Draw a room first.")
            dungeon, door = edges.add_door(dungeon, self.level.id, site, **_PLAIN | self.value)
            return dungeon, Selection(frozenset([door.id]))

        self.desk.edit("Add door", hang)

    def preview(self) -> Sequence[Item]:
        site = edges.door_site(self.level, self.at.x, self.at.y) if self.at else None
        if site is None:
            return ()
        door = Door(id=1, at=site.edge[:2], side=site.edge.side, **self.value)
        dug = [marks.box_path(Box.around(site.rock))] if site.rock else []
        glow = marks.edge_marks([site.edge])
        return [
            *(marks.tinted(p, self.canvas.square) for p in dug),
            glow,
            thing_scene(door, self.desk.look),
        ]
