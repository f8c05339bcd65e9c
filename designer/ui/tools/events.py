"""The Event tool."""

from collections.abc import Sequence

from designer.drawing.scene import Item
from designer.editing.events.aiming import Click
from designer.editing.events.ready_made import READY_MADE, Made, ReadyMade
from designer.editing.selection import Selection
from designer.editing.things import misfit
from designer.model.dungeon import Dungeon
from designer.model.events import Event
from designer.model.grid import Box
from designer.model.things import Thing
from designer.ui.canvas import Pointer
from designer.ui.tools import marks
from designer.ui.tools.placing import PlacingTool
from designer.ui.tools.targeting import Targeting
from designer.ui.tools.tool import Variant


class EventTool(PlacingTool):
    name, icon, shortcut, heading = "Event", "mdi6.flash", "G", "Events"
    hint = "Click where it happens, then what it acts on · Change the rest on the right"
    mirrors = False

    def list_variants(self) -> list[Variant]:
        return [Variant(each.name, each.about, each, marks.drawn(each.icon)) for each in READY_MADE]

    def draft(self, at: Pointer) -> Event:
        event: Event = self.value.event
        return event.but(at=at.square)

    def is_like(self, thing: Thing, draft: Thing) -> bool:
        """An offer goes where its maker goes."""
        return isinstance(thing, Event) and thing.when != "talk"

    def finish(self, start: Pointer, end: Pointer) -> None:
        ready: ReadyMade = self.value
        first, draft = Click.on(self.level.id, end.square), self.draft(end)

        def make(dungeon: Dungeon, more: Sequence[Click]) -> Made:
            return ready.make(dungeon, [first, *more])

        def add(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            dungeon, event = make(dungeon, [])
            return dungeon, Selection(frozenset([event.id]))

        if not ready.then:
            self.desk.edit("Add event", add)
        elif why := misfit(self.level, draft):
            self.desk.refused.emit(why)
        else:
            self.desk.select(Selection())
            job = Targeting(ready.name, draft, self.level.id, ready.then, make, is_new=True)
            self.desk.targets_wanted.emit(job)

    def preview(self) -> Sequence[Item]:
        return () if self._is_on_target() else super().preview()

    def readout(self) -> str:
        if self._mover.start or not self.at or self._own_kind(self.at) or self._is_on_target():
            return super().readout()
        return f"Click {self.value.first}"

    def _is_on_target(self) -> bool:
        """Just after the last click, when a new event under the pointer would hide what it did."""
        links = {link for e in self.desk.things if isinstance(e, Event) for link in e.links()}
        near = self.level.things_in(Box.at(self.at.square, (1, 1)).grown(1)) if self.at else ()
        return not self.start and not self._mover.start and any(t.id in links for t in near)
