"""The Door tool."""

from collections.abc import Sequence
from functools import partial

from designer.content.themes import theme
from designer.drawing.scene import Item, Shape, lines, polygons
from designer.drawing.symbols import door_symbol
from designer.drawing.things import thing_scene
from designer.editing import edges, slanted, things
from designer.editing.reshaping.slanted_doors import drag_door
from designer.editing.selection import Selection
from designer.geometry.seams import is_cut
from designer.geometry.slants import Doorway, doorway_near, seam_near
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.grid import Edge
from designer.model.things import Door
from designer.ui.canvas import Pointer
from designer.ui.tools import marks
from designer.ui.tools.tool import Tool, Variant
from designer.ui.tools.walls import slanted_drag

_DOORS: dict[str, tuple[str, dict[str, object]]] = {
    "Door": ("Opens as a hero walks through", {}),
    "Locked door": ("Needs a key, a pick or a kick", {"locked": True}),
    "Secret door": ("Wall, until it is found", {"secret": True}),
    "Double door": ("For a grand entrance", {"style": "double"}),
    "Portcullis": ("A gate of bars that lifts", {"style": "portcullis"}),
    "Arch": ("Always open", {"style": "arch"}),
    "One-way door": ("Leads to the side you click", {"one_way": True}),
    "Curtain": ("Blocks the view, not the way", {"style": "curtain"}),
}
_DRAG = 0.6
"""Squares that the pointer must travel before a press is no click."""
_PLAIN = {"style": "plain", "locked": False, "secret": False, "one_way": False}


class DoorTool(Tool):
    name, icon, shortcut, heading = "Door", "mdi6.door", "D", "Doors"
    hint = "Click a doorway or a wall · Drag for a wide door · Click a door to change its kind"
    droppable = drags = True

    def resizes(self) -> tuple[type, ...]:
        return (Door,)

    def list_variants(self) -> list[Variant]:
        sample = Door(id=1, at=(0, 0), side="north")
        return [
            Variant(name, about, fields, partial(door_symbol, sample.but(**fields), theme("ink")))
            for name, (about, fields) in _DOORS.items()
        ]

    def finish(self, start: Pointer, end: Pointer) -> None:
        def hang(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            site, level_id = self._site(start, end), self.level.id
            fields = _PLAIN | self.value | {"reversed": self._draft(site, end).reversed}
            if isinstance(site, Doorway):
                kind = _PLAIN | self.value
                if line := slanted_drag(start, end):
                    dungeon, door = drag_door(dungeon, level_id, line, **kind)
                else:
                    dungeon, door = slanted.hang_door(dungeon, level_id, site, **kind)
                door = door.pointing((end.x - door.middle[0], end.y - door.middle[1]))
                dungeon = things.revise(dungeon, level_id, [door])
            else:
                dungeon, door = edges.add_door(dungeon, level_id, site, **fields)
            return dungeon, Selection(frozenset([door.id]))

        self.desk.edit("Add door", hang)

    def preview(self) -> Sequence[Item]:
        if not self.at:
            return ()
        try:
            site = self._site(self.start or self.at, self.at)
        except Refusal:
            return [marks.edge_marks(self._run(self.start or self.at, self.at), marks.REFUSED)]
        door = self._draft(site, self.at)
        if isinstance(site, Doorway):
            hole = polygons(site.hole.rings if site.hole else ())
        else:
            hole = marks.outline(site.rock)
        glow = Shape(lines([door.ends]), None, marks.ACCENT, 0.2, "round")
        return [marks.tinted(hole, self.canvas.square), glow, thing_scene(door, self.desk.look)]

    def readout(self) -> str:
        run = self._run(self.start, self.at) if self.start and self.at else []
        return f"{len(run)} wide" if run else ""

    def _site(self, start: Pointer, end: Pointer) -> edges.DoorSite | Doorway:
        if line := slanted_drag(start, end):
            return Doorway((line,))
        if run := self._run(start, end):
            if any(is_cut(self.level, edge) for edge in run):
                return Doorway(((run[0].ends[0], run[-1].ends[1]),))
            return edges.site_on(self.level, run)
        level, at = self.level, (end.x, end.y)
        if (near := seam_near(level, at, 0.4)) and isinstance(door := near[0].barrier, Door):
            return edges.DoorSite(door.edge, width=door.width)
        site = edges.door_site(level, *at)
        off_grid = site is not None and any(map(level.cut, site.edge.squares))
        if site and isinstance(level.barrier(site.edge), Door):
            return site
        if doorway := doorway_near(level, at, 1 if off_grid or not site else 0.4):
            return doorway
        if site is None:
            raise Refusal("A door needs a wall or a passage. Draw a room first.")
        return (
            Doorway(((site.edges[0].ends[0], site.edges[-1].ends[1]),))
            if is_cut(level, site.edge)
            else site
        )

    def _run(self, start: Pointer, end: Pointer) -> list[Edge]:
        """The edges that a drag covers. A click has none."""
        if max(abs(end.x - start.x), abs(end.y - start.y)) < _DRAG:
            return []
        return edges.edges_dragged(self.level, (start.x, start.y), (end.x, end.y))

    def _draft(self, site: edges.DoorSite | Doorway, at: Pointer) -> Door:
        """The arrow of a one-way door points to the side that the pointer is on."""
        if isinstance(site, Doorway):
            sample = Door(id=1, at=(0, 0), side="north", **self.value)
            door = sample.but(slant={"ends": site.ends, "edges": sample.edges})
        else:
            door = Door(id=1, at=site.edge[:2], side=site.edge.side, width=site.width, **self.value)
            if isinstance(old := self.level.barrier(site.edge), Door) and old.slant:
                door = door.over(old.edges, old.ends)
        x, y = door.middle
        return door.pointing((at.x - x, at.y - y))
