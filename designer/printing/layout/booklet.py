"""The pages of one printing, as scenes measured in points from each page's top left corner."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from designer.content.themes import theme
from designer.drawing.direction import isolated
from designer.drawing.events.causes import Causes
from designer.drawing.events.names import Names
from designer.drawing.look import Look
from designer.drawing.scene import Item
from designer.engine.delve import party_spawns
from designer.formats.exporters.players_copy import with_backdrop_cut
from designer.geometry.known import PlayersMap
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.party import Party
from designer.model.placed import Placed
from designer.printing.key.hosts import Hosts
from designer.printing.key.survey import Survey
from designer.printing.layout.paper import REACH, SIZES
from designer.printing.layout.typesetting import (
    ASIDE,
    INK,
    Strip,
    Style,
    capitals,
    paragraph,
    rule,
    squeezed,
    stacked,
    write,
)
from designer.printing.selection import Selection
from designer.printing.settings import Progress, Settings
from designer.rulebook.catalogue import Catalogue
from designer.rulebook.handouts import Handouts
from designer.rulebook.inn import party_of
from designer.text import listed

_FOOTER = Style(7.5, 10, "italic", ASIDE.colour)
_NOTE = replace(ASIDE, size=9.5)
_NOTE_WIDTH = 160


class Bookmark(NamedTuple):
    title: str
    depth: int
    y: float


@dataclass
class Page:
    size: tuple[float, float]
    items: list[Item] = field(default_factory=list)
    bookmarks: list[Bookmark] = field(default_factory=list)
    runs_on: bool = False
    is_cover: bool = False
    later: Callable[[], Sequence[Item]] = tuple
    """What lies under `items`. It is slow to draw, so it waits until the page is wanted."""


class Booklet:
    """Parts fill it from the top down. `y` is where the free space on the last page begins."""

    def __init__(
        self, dungeon: Dungeon, settings: Settings, progress: Progress | None = None
    ) -> None:
        self.dungeon, self.settings, self._progress = dungeon, settings, progress
        self.parts, self.margin = settings.parts, settings.margin_points
        self._top, self._foot = self.margin - 4, max(self.margin - 12, REACH + 2)
        self.selection = Selection(dungeon, settings.levels, settings.rooms)
        self.look = _look(dungeon, settings)
        self.catalogue = self.look.catalogue
        self.rules = self.catalogue.rules
        self._use_paper(SIZES[settings.paper])
        self.pages: list[Page] = []
        self.warnings: list[str] = []
        self.sheets: dict[int, str] = {}
        """By room id, the sheet that shows it, on the levels that need several."""
        self._surveys: dict[int, Survey] = {}

    def _use_paper(self, size: tuple[float, float]) -> None:
        self.size, self.left, self.right = size, self.margin, size[0] - self.margin
        self.width = self.right - self.left
        self.bottom = size[1] - self._foot - 20
        self.y = self.bottom

    @property
    def free(self) -> float:
        return self.bottom - self.y

    @cached_property
    def party(self) -> Party:
        """The living members of the one chosen, or else of the dungeon's own."""
        if (party := self.settings.party) is None:
            return party_of(self.catalogue, self.dungeon.party or self.rules.usual_party)
        return party.but(members=tuple(each.member for each in party_spawns(self.catalogue, party)))

    @property
    def levels(self) -> list[Level]:
        """Those that have anything on them."""
        return [level for level in self.dungeon.levels if level.bounds()]

    @property
    def handouts(self) -> Handouts:
        return self.rules.handouts(self.catalogue, self.dungeon.house_rules)

    @cached_property
    def players_map(self) -> PlayersMap:
        return PlayersMap(self.dungeon)

    def for_players(self) -> "Booklet":
        """A view that adds to the same pages, with what the players may know of the selection."""
        if advice := self.players_map.advice():
            self.warn(advice)
        known, view = self.players_map.dungeon, copy(self)
        self._warn_of_unknown()
        known = known.but(levels=tuple(map(self.selection.cropped, known.levels)))
        for level in known.levels:
            # A PDF holds the whole of a picture, however little of it shows.
            if level.backdrop and level.backdrop.despite_secrets:
                known = with_backdrop_cut(known, level)
        view.dungeon, view.parts, view.sheets, view._surveys = known, (), {}, {}
        view.look = replace(self.look, pictures=known.pictures)
        return view

    def _warn_of_unknown(self) -> None:
        """Choosing a secret room or level does not put it on the players' maps."""
        selection, seen = self.selection, self.players_map.seen
        levels = () if selection.is_everything else selection.whole
        places = [f"level {self.dungeon.level_number(n)}" for n in levels if not seen[n]]
        for level_id, rooms in selection.rooms.items():
            places += [f"room {room.number}" for room in rooms if room.at not in seen[level_id]]
        if places:
            self.warn(
                f"The players do not know of {listed(places, 'or')}, which their maps leave out. "
                "Room tiles include what is secret."
            )

    def sideways(self) -> "Booklet":
        """A view that adds to the same pages, with the paper turned."""
        view = copy(self)
        view._use_paper(self.size[::-1])
        return view

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def survey(self, level: Level) -> Survey:
        if level.id not in self._surveys:
            self._surveys[level.id] = Survey(level)
        return self._surveys[level.id]

    @cached_property
    def causes(self) -> Causes:
        return Causes(self.dungeon)

    @cached_property
    def hosts(self) -> Hosts:
        return Hosts(self.dungeon)

    def names(self, here: Placed | None = None) -> Names:
        return Names(self.dungeon, self.catalogue, here)

    def report(self) -> None:
        """Long work calls this now and then, so that it can be cancelled."""
        if self._progress:
            self._progress(len(self.pages), 0)

    def free_under(self, head: Strip) -> float:
        """On a new page."""
        return self.bottom - self._top - head.height

    def new_page(self, head: Strip) -> None:
        self.report()
        self.pages.append(Page(self.size))
        self.y = self._top
        self.put(head)

    def loose_page(self, *, landscape: bool = False) -> Page:
        """A bare one, which its part fills as it likes. Nothing else will be put on it."""
        self.report()
        self.pages.append(Page(self.size[::-1] if landscape else self.size))
        self.y = self.bottom
        return self.pages[-1]

    def draw(self, *items: Item) -> None:
        self.pages[-1].items += items

    def put(self, strip: Strip) -> None:
        self.draw(strip.at(self.left, self.y))
        self.y += strip.height

    def bookmark(self, title: str, depth: int = 0, y: float = 0) -> None:
        self.pages[-1].bookmarks.append(Bookmark(" ".join(title.split()), depth, y))

    def masthead(self, title: str, label: str, note: str) -> Strip:
        """A title that shrinks before it wraps, over a double rule."""
        across = self.width - _NOTE_WIDTH - 12
        size = max(17, min(27, (across - 28) / max(1, Style(1, 1, "bold").width(title))))
        name = stacked(paragraph(title, across, Style(size, size * 1.15, "bold")))
        notes = stacked(paragraph(note, _NOTE_WIDTH, _NOTE, align=1))
        y = max(name.height, notes.height + 12, 31)
        items: list[Item] = [
            name.at(0, y - name.height + (size - 17) * 0.2),
            capitals(label, self.width, y - notes.height - 5, align=1),
            notes.at(self.width - _NOTE_WIDTH, y - notes.height - 1),
            rule(0, self.width, y + 7, 1.3, INK),
            rule(0, self.width, y + 10, 0.4, INK),
        ]
        return Strip(y + 20, items)

    def running_head(self, title: str, label: str) -> Strip:
        """For a page that carries on from the one before."""
        style = Style(14, 17, "bold")
        items: list[Item] = [
            squeezed(title, 0, 14, self.width - 150, style),
            capitals(label, self.width, 14, align=1),
            rule(0, self.width, 22, 0.9, INK),
        ]
        return Strip(33, items)

    def open_level(self, level: Level, subject: str) -> None:
        self.new_page(self.level_masthead(level, subject))
        self.bookmark(self.dungeon.level_title(level.id))

    def level_masthead(self, level: Level, subject: str) -> Strip:
        """The first page of all carries the dungeon's own title."""
        dungeon, name = self.dungeon, level.name.strip()
        if any(not page.is_cover for page in self.pages):
            title, note = name or dungeon.level_title(level.id), dungeon.shown_title
        else:
            title, note = dungeon.shown_title, self.byline(level)
        return self.masthead(title, self.level_label(level, subject), note)

    def byline(self, level: Level) -> str:
        """What goes beside the dungeon's title."""
        note, author = level.name.strip() or f"A dungeon for {self.rules.name}", self.dungeon.author
        return f"{note} · written by {isolated(author.strip())}" if author.strip() else note

    def level_label(self, level: Level, subject: str) -> str:
        return f"Level {self.dungeon.level_number(level.id)} · {subject}"

    def level_head(self, level: Level, subject: str) -> Strip:
        title = level.name.strip() or self.dungeon.shown_title
        return self.running_head(title, self.level_label(level, subject))

    def footer(self, number: int) -> list[Item]:
        if self.pages[number - 1].is_cover:
            return []
        credit = f" · for {self.rules.name} by {self.rules.author}"
        folio = f"Page {number} of {len(self.pages)}"
        folio += " · continues overleaf" if self.pages[number - 1].runs_on else ""
        width, height = self.pages[number - 1].size
        spare, y = self.width - _FOOTER.width(folio) - 20, height - self._foot
        return [
            squeezed(isolated(self.dungeon.shown_title) + credit, self.left, y, spare, _FOOTER),
            write(folio, width - self.margin, y, replace(_FOOTER, face="regular"), align=1),
        ]


def _look(dungeon: Dungeon, settings: Settings) -> Look:
    look = Look.of(dungeon, printed=True)
    if settings.ink_saver:
        look = replace(look, theme=theme("saver").for_print())
    if settings.party and settings.party.entries:
        carried = Catalogue(look.catalogue.rules, dungeon, settings.party.entries)
        look = replace(look, catalogue=carried)
    if settings.party:
        look = replace(look, pictures={**settings.party.pictures, **look.pictures})
    return look
