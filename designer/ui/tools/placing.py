"""The tools that put one thing on the floor with each click."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from designer.content.themes import theme
from designer.drawing import symbols
from designer.drawing.look import Look
from designer.drawing.scene import Item
from designer.drawing.things import thing_scene
from designer.editing import things
from designer.editing.selection import Selection
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile
from designer.model.grid import Square
from designer.model.level import WORLD
from designer.model.things import NO_TREASURE, Chest, Entrance, Label, Monster, Thing, Trap
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.tools.picking import things_under
from designer.ui.tools.select import SelectTool
from designer.ui.tools.tool import Tool, Variant


class PlacingTool(Tool):
    """A press on a thing of the kind that it places selects and moves that thing instead."""

    droppable = True

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self._mover = SelectTool(desk, canvas)

    def draft(self, at: Pointer) -> Thing:
        raise NotImplementedError

    def is_like(self, thing: Thing, draft: Thing) -> bool:
        """Whether a press on the thing takes hold of it."""
        return type(thing) is type(draft)

    def carrying(self, dungeon: Dungeon) -> Dungeon:
        """The dungeon, with the library entry that the draft needs."""
        return self.desk.using(dungeon, self.entry) if self.entry else dungeon

    def place(self, dungeon: Dungeon, draft: Thing) -> tuple[Dungeon, Thing]:
        return things.add(self.carrying(dungeon), self.level.id, draft)

    def press(self, at: Pointer) -> None:
        if not self.is_image and (own := self._own_kind(at)):
            self.desk.select(Selection.of(self.level, own))
            self._mover.grab(at)
        else:
            super().press(at)

    def drag(self, at: Pointer) -> None:
        super().drag(at)
        self._mover.drag(at)

    def release(self, at: Pointer) -> None:
        self._mover.release(at)
        super().release(at)

    def cancel(self) -> None:
        self._mover.cancel()
        super().cancel()

    def finish(self, start: Pointer, end: Pointer) -> None:
        def add(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            dungeon, thing = self.place(dungeon, self.draft(end))
            return dungeon, Selection(frozenset([thing.id]))

        self.desk.edit(f"Add {self.name.lower()}", add)

    def preview(self) -> Sequence[Item]:
        if self._mover.start:
            return self._mover.preview()
        if not self.at or (not self.start and self._own_kind(self.at)):
            return ()
        draft, carrying = self.draft(self.at), self.carrying(self.desk.dungeon)
        look = self.desk.look if carrying is self.desk.dungeon else Look.of(carrying)
        colour = marks.REFUSED if things.misfit(self.level, draft) else marks.ACCENT
        frame = marks.tinted(marks.box_path(draft.box), self.canvas.square, colour, 0.25)
        return [thing_scene(draft, look, self.level), frame]

    def readout(self) -> str:
        return self._mover.readout()

    def _own_kind(self, at: Pointer) -> Thing | None:
        if not (under := things_under(self.level, at)):
            return None
        draft = self.draft(at)
        return next((thing for thing in under if self.is_like(thing, draft)), None)


def footprint(size: tuple[int, int]) -> str:
    return "" if size == (1, 1) else "{}×{}".format(*size)


def centred(at: Pointer, size: tuple[int, int]) -> Square:
    """The north-west square of a footprint that has the pointer in its middle."""
    x, y = (
        int((along - side / 2 + 0.5) // 1) for along, side in zip((at.x, at.y), size, strict=True)
    )
    return max(x, WORLD.left), max(y, WORLD.top)


class MonsterTool(PlacingTool):
    name, icon, shortcut, heading, role = "Monster", "mdi6.skull", "M", "Monsters", "monster"
    hint = "Click to place · Drag a token to move it · [ ] previous or next monster · Esc to Select"

    def list_variants(self) -> list[Variant]:
        """The harmless come last, since they are mostly placed as characters."""
        entries = sorted(self.desk.library.of("monster"), key=lambda entry: entry.harmless)
        return [Variant.of(entry, self.desk, footprint(entry.size)) for entry in entries]

    def draft(self, at: Pointer) -> Thing:
        """A long one turns, if that is the only way it fits."""
        entry: Entry = self.value
        drafts = [
            Monster(id=1, at=centred(at, size), size=size)
            for size in (entry.size, entry.size[::-1])
        ]
        monster = next((d for d in drafts if not things.misfit(self.level, d)), drafts[0])
        if entry.harmless:
            monster = monster.but(attitude="neutral", treasure=NO_TREASURE)
        return monster.with_profile(entry.rules, "monster", Profile(entry=entry.id))


class TrapTool(PlacingTool):
    name, icon, shortcut, heading, role = "Trap", "mdi6.close-box-outline", "T", "Traps", "trap"
    hint = "Click a floor square · To trap a door or a chest, select it and tick Trapped"

    def list_variants(self) -> list[Variant]:
        floor, pit = (
            partial(symbols.trap_symbol, is_pit, None, theme("ink")) for is_pit in (False, True)
        )
        entries = self.desk.library.of("trap")
        traps = [replace(Variant.of(e, self.desk), symbol=floor, on_paper=True) for e in entries]
        first = entries[0]
        return [*traps, Variant("Pit", "May drop to a lower level", first, pit, entry=first)]

    def draft(self, at: Pointer) -> Thing:
        trap = Trap(id=1, at=at.square, pit=self.variant is self.variants[-1])
        return trap.with_profile(self.value.rules, "trap", Profile(entry=self.value.id))


class ChestTool(PlacingTool):
    name, icon, shortcut, heading = "Chest", "mdi6.treasure-chest", "H", "Chests"
    hint = "Click to place · Its treasure is rolled in play unless you set it on the right"

    def list_variants(self) -> list[Variant]:
        kinds = {
            "Chest": ("Anybody can open it", False, False),
            "Locked chest": ("Needs a key or a pick", True, False),
            "Trapped chest": ("Attacks whoever opens it", False, True),
            "Locked and trapped": ("For the best treasure", True, True),
        }
        return [
            Variant(name, about, flags, partial(symbols.chest_symbol, *flags, theme("ink")))
            for name, (about, *flags) in kinds.items()
        ]

    def draft(self, at: Pointer) -> Thing:
        return Chest(id=1, at=at.square, locked=self.value[0], trapped=self.value[1])


class EntranceTool(PlacingTool):
    name, icon, shortcut, heading = "Entrance", "mdi6.flag-variant", "N", "Entrance"
    hint = "Click the square where the party starts, and by which it leaves"
    mirrors = False

    def list_variants(self) -> list[Variant]:
        symbol = partial(symbols.entrance_symbol, theme("ink"))
        return [Variant("Entrance", "A dungeon has just one", None, symbol)]

    def draft(self, at: Pointer) -> Thing:
        return Entrance(id=1, at=at.square)


class LabelTool(PlacingTool):
    name, icon, shortcut, heading = "Label", "mdi6.format-text", "L", "Labels"
    hint = "Click anywhere, and type"
    mirrors = False

    def list_variants(self) -> list[Variant]:
        kinds = {"medium": "For a place", "small": "For a detail", "large": "For a region"}
        letters = marks.drawn("format-text")
        return [Variant(size.capitalize(), about, size, letters) for size, about in kinds.items()]

    def draft(self, at: Pointer) -> Thing:
        return Label(id=1, at=at.square, text="Label", height=self.value)

    def finish(self, start: Pointer, end: Pointer) -> None:
        super().finish(start, end)
        self.desk.typing_wanted.emit()
