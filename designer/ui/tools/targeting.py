"""Picking an event's targets on the map."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from designer.drawing.scene import Item, Path, Point, Shape, lines
from designer.drawing.things import thing_scene
from designer.editing import things
from designer.editing.events.aiming import Click, area_under, gate_site
from designer.editing.events.targets import Want
from designer.editing.selection import Selection
from designer.geometry.slants import Doorway
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.level import Level
from designer.model.things import Door, Monster, Thing
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.tools.picking import things_under
from designer.ui.tools.tool import Tool

_FITTING = "#3D9BFF"


@dataclass(frozen=True)
class Targeting:
    """Clicks that are wanted, and the one edit that they make between them."""

    name: str
    event: Event
    """As it stands, or as it will be placed."""
    level: int
    wants: Sequence[Want]
    edit: Callable[[Dungeon, Sequence[Click]], tuple[Dungeon, Event]]
    is_new: bool = False


def remark_on(desk: Desk, before: Dungeon, event: Event) -> None:
    """Say what aiming an event has done to its targets."""
    for _, now in filter(None, map(desk.dungeon.find, event.links())):
        _, was = before.find(now.id) or (None, None)
        if isinstance(now, Door) and now.sealed and not getattr(was, "sealed", False):
            desk.remarked.emit("It is now sealed, so that only an event opens it.")
        elif isinstance(now, Monster) and isinstance(was, Monster) and now.stance != was.stance:
            desk.remarked.emit("It now waits off the map until the event brings it in.")


class TargetTool(Tool):
    """It is taken up for a few clicks, on any level. Then it goes back to the event."""

    def __init__(
        self, desk: Desk, canvas: Canvas, job: Targeting, done: Callable[[], None]
    ) -> None:
        super().__init__(desk, canvas)
        self._job, self._done, self._clicks = job, done, list[Click]()
        self._lit: tuple[tuple[Level, Want], Path] | None = None
        self.name, self.drags = job.name, job.wants[-1].ground == "area"
        prompts = ", then ".join(want.prompt for want in job.wants)
        levels = " · PgUp and PgDn change level" * (len(desk.dungeon.levels) > 1)
        self.hint = f"Click {prompts}{levels} · Esc cancels"

    def finish(self, start: Pointer, end: Pointer) -> None:
        desk, job, before, made = self.desk, self._job, self.desk.dungeon, list[Event]()
        clicks = [*self._clicks, self._click(start, end)]
        if len(clicks) < len(job.wants):
            if self._is_free(clicks[-1]):
                self._clicks = clicks
            return

        def edit(dungeon: Dungeon) -> Dungeon:
            dungeon, event = job.edit(dungeon, clicks)
            made.append(event)
            return dungeon

        if desk.edit(f"Add {job.name.lower()}" if job.is_new else "Pick target", edit):
            self._done()
            self._go_to(made[0])
            remark_on(desk, before, made[0])

    def put_down(self) -> bool:
        if not self._job.is_new:
            self._go_to(self._job.event)
        return True

    def menu(self, at: Pointer) -> None:
        """A right click gives up."""
        self._done()
        self.put_down()

    def preview(self) -> Sequence[Item]:
        job, pixels, here = self._job, self.canvas.square, self.level.id
        items: list[Item] = [marks.tinted(self._fitting(), pixels, _FITTING, 0.3)]
        drafts = [job.event] if job.level == here else []
        drafts += [job.event.but(at=c.box[:2]) for c in self._clicks if c.level == here]
        items += [thing_scene(draft, self.desk.look) for draft in drafts if job.is_new]
        if self.at:
            path, end = self._under_pointer(self.at)
            rays = lines([(draft.box.centre, end) for draft in drafts])
            items += [Shape(rays, None, marks.ACCENT, 0.07, dash=(0.2, 0.15))]
            items += [marks.tinted(path, pixels, strength=0.4)]
        return items

    def readout(self) -> str:
        return f"Click {self._want.prompt}"

    @property
    def _want(self) -> Want:
        return self._job.wants[len(self._clicks)]

    def _is_free(self, click: Click) -> bool:
        """For one more event."""
        job, square = self._job, click.box[:2]
        why = things.misfit(self.level, job.event.but(at=square))
        if (click.level, square) == (job.level, job.event.at):
            why = "The first one is there. Pick another square."
        if why:
            self.desk.refused.emit(why)
        return not why

    def _thing_at(self, at: Pointer) -> Thing | None:
        return next(filter(self._want.fits, things_under(self.level, at)), None)

    def _click(self, start: Pointer, end: Pointer) -> Click:
        thing, dragged = self._thing_at(end), self._want.ground == "area"
        box = Box.around([start.square if dragged else end.square, end.square])
        return Click(self.level.id, (end.x, end.y), box, thing.id if thing else None)

    def _fitting(self) -> Path:
        state = self.level, self._want
        if not self._lit or self._lit[0] != state:
            frames = map(marks.frame_path, filter(self._want.fits, self.level.things()))
            self._lit = state, Path([contour for frame in frames for contour in frame.contours])
        return self._lit[1]

    def _under_pointer(self, at: Pointer) -> tuple[Path, Point]:
        """What a click would pick, and its middle."""
        ground, thing = self._want.ground, self._thing_at(at)
        site = gate_site(self.level, (at.x, at.y)) if ground in ("gate", "door") else None
        if site and not thing:
            thing = Door(id=1, at=(0, 0), side="north")
            if isinstance(site, Doorway):
                thing = thing.but(slant={"ends": site.ends, "edges": thing.edges})
            else:
                thing = thing.over(site.edges)
        if thing:
            return marks.frame_path(thing), marks.frame_of(thing)[:2]
        if ground not in ("square", "area"):
            return Path([]), (at.x, at.y)
        box = self._click(self.start or at, at).box
        box = area_under(self.level, box) if ground == "area" else box
        return marks.box_path(box), box.centre

    def _go_to(self, event: Event) -> None:
        if not (found := self.desk.dungeon.find(event.id)):
            return
        if found[0].id == self.level.id:
            self.desk.select(Selection.of(*found))
        else:
            self.desk.go_to(found[0].id, found[1])
