"""What every design tool has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from designer.content.themes import theme
from designer.drawing.events.lines import event_lines
from designer.drawing.figures.appearance import Appearance, appearance
from designer.drawing.icons import UNKNOWN
from designer.drawing.scene import Item
from designer.drawing.tokens import Token, token_symbol
from designer.editing.clip import Motion
from designer.model.entries import Entry, Role
from designer.model.grid import Square
from designer.model.level import Level
from designer.model.recipe import Recipe
from designer.rulebook.rulebook import Summary
from designer.ui.canvas import Canvas, Handler, Pointer
from designer.ui.desk import Desk
from designer.ui.inspector.item_signs import item_sign
from designer.ui.tools import marks
from designer.ui.tools.picking import pick


@dataclass(frozen=True)
class Variant:
    """One row of a tool's palette."""

    name: str
    about: str
    value: Any
    symbol: Callable[[], Sequence[Item]]
    summary: Summary | None = None
    aside: str = ""
    entry: Entry | None = None
    """The library entry that it places."""
    on_paper: bool = True
    """Whether its symbol needs a scrap of floor behind it."""
    words: str = ""
    """What else it is found by, from the start of a word."""

    @staticmethod
    def of(entry: Entry, desk: Desk, aside: str = "") -> "Variant":
        looks = Appearance(Recipe(), icon=entry.icon or UNKNOWN)
        looks = appearance(entry, desk.pictures) if entry.is_figure else looks
        token = Token(looks, hero=entry.role not in ("monster", "trap"))
        summary = desk.catalogue.rules.summary(desk.catalogue.entry_stats(entry))
        token = replace(token, peace="neutral" * entry.harmless)
        symbol = partial(token_symbol, token, theme("ink"))
        if entry.role == "item":
            symbol = partial(item_sign, entry, desk.pictures)
        aside = " · ".join(filter(None, (aside, "Ours" * entry.ours)))
        return Variant(
            entry.name, entry.about, entry, symbol, summary, aside, entry, on_paper=False
        )

    def matches(self, search: str) -> bool:
        traits = (trait.name for trait in self.summary.traits) if self.summary else ()
        words = " ".join((self.name, self.about, *traits)).casefold()
        related = f" {self.words}"
        return all(word in words or f" {word}" in related for word in search.casefold().split())


class Tool(Handler):
    name: str
    icon: str
    shortcut: str
    hint: str
    heading = ""
    """Of its palette."""
    sizes: tuple[int, ...] = ()
    sizing = "Size"
    """The heading of its `sizes`."""
    role: Role | None = None
    """The library entries that its palette lists."""
    droppable = False
    """Whether a row of its palette can be dragged on to the map."""
    mirrors = True
    """Whether mirror drawing applies to it."""
    _mirror = Motion()
    """Where it is not the tool in hand, what makes it that one's image."""

    def __init__(self, desk: Desk, canvas: Canvas) -> None:
        self.desk, self.canvas = desk, canvas
        self.size = self.sizes[0] if self.sizes else 1
        self.chosen = 0
        self._variants: list[Variant] | None = None
        self._marks_for: tuple[object, ...] = ()
        self._marks: Sequence[Item] = ()
        self.at: Pointer | None = None
        self.start: Pointer | None = None
        """Where the button went down, while it is down."""

    @property
    def level(self) -> Level:
        return self.desk.level

    @property
    def variants(self) -> list[Variant]:
        if self._variants is None:
            self._variants = self.list_variants()
        return self._variants

    @property
    def variant(self) -> Variant:
        return self.variants[min(self.chosen, len(self.variants) - 1)]

    @property
    def value(self) -> Any:
        return self.variant.value

    @property
    def entry(self) -> Entry | None:
        return self.variant.entry

    @property
    def is_image(self) -> bool:
        return self._mirror != Motion()

    def set_back(self, square: Square, by: int) -> Square:
        """For what hangs east and south of the pointer. An image's must hang the other way."""
        (x, y), (across, down, _) = square, self._mirror
        return x - by * (across[0] < 0), y - by * (down[1] < 0)

    def resizes(self) -> tuple[type, ...]:
        """The kinds of thing that have handles while it is in hand."""
        return ()

    def imitate(self, tool: Self, mirror: Motion) -> None:
        """Take on the settings of the tool in hand, as seen in a mirror."""
        self._mirror = mirror
        self.chosen, self.size, self._variants = tool.chosen, tool.size, tool.variants

    def choose(self, index: int) -> None:
        self.chosen = index

    def choose_size(self, size: int) -> None:
        self.size = size

    def size_caption(self, size: int) -> str:
        return str(size)

    def choose_entry(self, entry: Entry) -> None:
        ids = [variant.entry and variant.entry.id for variant in self.variants]
        self.chosen = ids.index(entry.id) if entry.id in ids else self.chosen

    def list_variants(self) -> list[Variant]:
        return []

    def forget_variants(self) -> None:
        """The library has changed."""
        self._variants = None

    def hover(self, at: Pointer | None) -> None:
        self.at = at

    def press(self, at: Pointer) -> None:
        self.start = self.at = at

    def drag(self, at: Pointer) -> None:
        self.at = at

    def release(self, at: Pointer) -> None:
        start, self.at = self.start, at
        if start:
            try:
                self.finish(start, at)
            finally:
                self.start = None

    def finish(self, start: Pointer, end: Pointer) -> None:
        """The button came up: commit."""

    def cancel(self) -> None:
        self.start = None

    def put_down(self) -> bool:
        """Forget any half-made gesture, and say whether there was one."""
        return False

    def preview(self) -> Sequence[Item]:
        return ()

    def overlay(self) -> Sequence[Item]:
        return [*self.marked(), *self.preview()]

    def menu(self, at: Pointer) -> None:
        under = pick(self.level, at)
        if not self.desk.selection.covers(under) or not under:
            self.desk.select(under)
        self.canvas.menu_wanted.emit(self.canvas.point_of(at.x, at.y))

    def marked(self) -> Sequence[Item]:
        """The selection's marks and the events' lines, made again only after a change."""
        desk, pixels = self.desk, self.canvas.square
        state = (desk.selection, self.level, desk.dungeon, pixels)
        if state != self._marks_for:
            lines = event_lines(desk.dungeon, self.level.id, desk.look.theme, desk.selection.ids)
            self._marks = [*lines, *marks.selection(desk.selection, self.level, pixels)]
            self._marks_for = state
        return self._marks

    def show_draft(self, level: Level | None) -> None:
        """Show the level as it would be, or with `None`, as it is."""
        self.canvas.show_edited(level or self.level)
