"""The Event tool."""

from designer.model.events import Event
from designer.model.things import Thing
from designer.ui.canvas import Pointer
from designer.ui.tools import marks
from designer.ui.tools.placing import PlacingTool
from designer.ui.tools.tool import Variant

_BLANK = Event(id=1, at=(0, 0), check="roll")
_READY_MADE = (
    (
        ("Check", "Pass a roll, or be hurt", "dice-multiple"),
        _BLANK.but(
            name="Loose stones",
            success_text="You keep your footing.",
            failure_text="The stones slide from under you.",
            failure=[{"do": "harm"}],
        ),
    ),
    (
        ("Warning at a door", "A roll to foil an ambush", "ear-hearing"),
        _BLANK.but(
            name="Faint sounds",
            everybody=True,
            success_text="Something is moving up ahead.",
            success=[{"do": "forewarn"}],
        ),
    ),
    (
        ("Thing to examine", "A roll to find secrets", "magnify"),
        _BLANK.but(
            name="carving",
            when="examine",
            success_text="A closer look shows what this room is hiding.",
            success=[{"do": "reveal"}],
            failure_text="You can make nothing of it.",
        ),
    ),
    (
        ("Reward", "For getting this far", "trophy-outline"),
        _BLANK.but(
            name="A deed well done",
            when="entry",
            everybody=True,
            check="none",
            success_text="Few have come this far.",
            success=[{"do": "reward"}],
        ),
    ),
)


class EventTool(PlacingTool):
    name, icon, shortcut, heading = "Event", "mdi6.flash", "G", "Events"
    hint = "Click a square, then say on the right what happens · The players never see it"
    mirrors = False

    def list_variants(self) -> list[Variant]:
        return [
            Variant(name, about, event, marks.drawn(icon))
            for (name, about, icon), event in _READY_MADE
        ]

    def draft(self, at: Pointer) -> Thing:
        event: Event = self.value
        return event.but(at=at.square)
