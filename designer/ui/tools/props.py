"""The Prop tool: a click puts one down, and a drag lays a row."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Self

from designer.content.props import PropKind, is_underfoot, prop_kind, prop_kinds
from designer.content.themes import theme
from designer.drawing.props import prop_symbol
from designer.drawing.scene import Item, placed
from designer.drawing.things import thing_scene
from designer.editing import things
from designer.editing.clip import Motion
from designer.editing.props import heading, new_prop, row_of
from designer.editing.selection import Selection
from designer.model.dungeon import Dungeon
from designer.model.grid import STEPS, Box, Compass, Edge
from designer.model.terrain import SOLID
from designer.model.things import Prop, Thing
from designer.text import counted
from designer.ui.canvas import Canvas, Pointer
from designer.ui.desk import Desk
from designer.ui.tools import marks
from designer.ui.tools.picking import things_under
from designer.ui.tools.placing import PlacingTool, centred, footprint
from designer.ui.tools.tool import Variant

_WAYS: tuple[Compass, ...] = ("south", "east", "west", "north")
_SLIP = 0.6
"""A click may slip this many squares, and still be no row."""


class PropTool(PlacingTool):
    name, icon, shortcut, heading = "Prop", "mdi6.pillar", "P", "Props"
    hint = "Click to place: it backs on to a wall · Drag for a row · Ctrl+R turns it"
    sizes, sizing = (0, 1, 2, 3, 4), "Gap in a row"

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        super().__init__(desk, canvas)
        self._facing: Compass | None = None
        """Once the user has turned it. Until then it faces away from the nearest wall."""
        self._gaps: dict[str, int] = {}
        """Those that the user has chosen, by kind."""

    def choose(self, index: int) -> None:
        super().choose(index)
        self.size = self._gaps.get(self.value, prop_kind(self.value).gap)

    def choose_size(self, size: int) -> None:
        self.size = self._gaps[self.value] = size

    def imitate(self, tool: Self, mirror: Motion) -> None:
        super().imitate(tool, mirror)
        self._facing = tool._facing and mirror.compass(tool._facing)

    def turn(self, motion: Motion) -> None:
        facing = self.draft(self.at).facing if self.at else self._facing or "south"
        self._facing = motion.compass(facing)
        self.canvas.update()

    def is_over_selection(self) -> bool:
        if self.at is None:
            return bool(self.desk.selection)
        return any(t.id in self.desk.selection.ids for t in things_under(self.level, self.at))

    def put_down(self) -> bool:
        self._facing = None
        return False

    def resizes(self) -> tuple[type, ...]:
        return (Prop,)

    def list_variants(self) -> list[Variant]:
        return [_variant(new_prop(name, (0, 0)), kind) for name, kind in prop_kinds().items()]

    def draft(self, at: Pointer) -> Prop:
        return self._row(at, at)[0]

    def is_like(self, thing: Thing, draft: Thing) -> bool:
        return super().is_like(thing, draft) and is_underfoot(thing) == is_underfoot(draft)

    def finish(self, start: Pointer, end: Pointer) -> None:
        row = self._row(start, end)

        def add(dungeon: Dungeon) -> tuple[Dungeon, Selection]:
            # If none fits, the first is tried for the sake of its refusal.
            dungeon, added = things.add_all(dungeon, self.level.id, self._fitting(row) or row[:1])
            return dungeon, Selection(frozenset(prop.id for prop in added))

        self.desk.edit("Add row of props" if row[1:] else "Add prop", add)

    def preview(self) -> Sequence[Item]:
        if not (self.start and self.at):
            return super().preview()
        items: list[Item] = []
        for prop in self._row(self.start, self.at):
            fits = not things.misfit(self.level, prop)
            colour = marks.ACCENT if fits else marks.REFUSED
            items += [thing_scene(prop, self.desk.look, self.level)] if fits else []
            items.append(marks.tinted(marks.box_path(prop.box), self.canvas.square, colour, 0.25))
        return items

    def readout(self) -> str:
        row = self._row(self.start, self.at) if self.start and self.at else []
        if len(row) < 2:
            return ""
        skipped = len(row) - (fitting := len(self._fitting(row)))
        return counted(fitting, "prop") + f", {skipped} skipped" * bool(skipped)

    def _fitting(self, row: list[Prop]) -> list[Prop]:
        return [prop for prop in row if not things.misfit(self.level, prop)]

    def _row(self, start: Pointer, end: Pointer) -> list[Prop]:
        """All face one way: that in which most of them fit, and then have a wall behind them."""
        drag = end.x - start.x, end.y - start.y
        dragged, ways = math.hypot(*drag) >= _SLIP, _WAYS
        if dragged and prop_kind(self.value).lengthwise:
            ways = ("south",) if heading(*drag)[0] else ("east",)

        def facing(way: Compass) -> tuple[tuple[float, float, float], list[Prop]]:
            size, (dx, dy) = new_prop(self.value, (0, 0), way).size, STEPS[way]
            (x, y), (far_x, far_y) = centred(start, size), centred(end if dragged else start, size)
            first = new_prop(self.value, (x, y), way)
            row = row_of(first, (far_x - x, far_y - y), self.size)
            fitting, backed = len(self._fitting(row)), sum(map(self._is_backed, row))
            leaning = (start.x - first.box.centre[0]) * dx + (start.y - first.box.centre[1]) * dy
            along_wall = backed / len(row) if 2 * backed > len(row) else 0
            return (2 * fitting <= len(row), -along_wall, leaning * bool(along_wall)), row

        return min(map(facing, [self._facing] if self._facing else ways), key=lambda s: s[0])[1]

    def _is_backed(self, prop: Prop) -> bool:
        (x, y), (dx, dy), box = prop.at, STEPS[prop.facing], prop.box
        behind = Box.at((x - dx, y - dy), prop.size).squares()
        return all(
            not self.level.is_floor((i, j))
            or self.level.barrier(Edge.between((i, j), (i + dx, j + dy))) in SOLID
            for i, j in behind
            if not box.holds((i, j))
        )


def _variant(prop: Prop, kind: PropKind) -> Variant:
    height = "Tall" if kind.tall else "Underfoot" if kind.flat else "Low"
    return Variant(
        prop.title,
        height + ", flammable" * kind.flammable,
        prop.kind,
        partial(_symbol, prop),
        aside=footprint(kind.size),
        words=f"{kind.words} {kind.group}",
    )


def _symbol(prop: Prop) -> list[Item]:
    return [placed(prop_symbol(prop, theme("ink"), {}), (0, 0), 1.15 / max(prop.size))]
