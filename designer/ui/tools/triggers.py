"""The Trigger tool."""

from designer.model.things import Thing, Trigger
from designer.ui.canvas import Pointer
from designer.ui.tools import marks
from designer.ui.tools.placing import PlacingTool
from designer.ui.tools.tool import Variant

_BLANK = Trigger(id=1, at=(0, 0))
_READY_MADE = (
    (
        ("Check", "Pass a roll, or be hurt", "dice-multiple"),
        _BLANK.but(
            name="Loose stones",
            success_text="You keep your footing.",
            failure_text="The stones slide from under you.",
            failure="harm",
        ),
    ),
    (
        ("Warning at a door", "A roll to foil an ambush", "ear-hearing"),
        _BLANK.but(
            name="Faint sounds",
            everybody=True,
            success_text="Something is moving up ahead.",
            success="forewarn",
        ),
    ),
    (
        ("Thing to examine", "A roll to find secrets", "magnify"),
        _BLANK.but(
            name="carving",
            when="examine",
            success_text="A closer look shows what this room is hiding.",
            success="reveal",
            failure_text="You can make nothing of it.",
        ),
    ),
    (
        ("Reward", "For getting this far", "trophy-outline"),
        _BLANK.but(
            name="A deed well done",
            when="entry",
            everybody=True,
            checked=False,
            success_text="Few have come this far.",
            success="reward",
        ),
    ),
)


class TriggerTool(PlacingTool):
    name, icon, shortcut, heading = "Trigger", "mdi6.flash", "G", "Triggers"
    hint = "Click a square, then say on the right what happens · The players never see it"
    mirrors = False

    def list_variants(self) -> list[Variant]:
        return [
            Variant(name, about, trigger, marks.drawn(icon))
            for (name, about, icon), trigger in _READY_MADE
        ]

    def draft(self, at: Pointer) -> Thing:
        trigger: Trigger = self.value
        return trigger.but(at=at.square)
