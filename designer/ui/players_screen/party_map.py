"""The map under fog, and the camera that follows the action on it."""

import math
import time
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEasingCurve, QPoint, QRectF, Qt, QTimer, QVariantAnimation
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from designer.drawing.look import Look
from designer.drawing.scene import Item, Shape, disc, faded, polygons
from designer.engine.board.grid import NOWHERE, distance, level_of, square_at
from designer.engine.core.figure import AT_PEACE, Figure
from designer.engine.core.state import Table
from designer.engine.witness import knows_of_fight
from designer.model.grid import Box, Square
from designer.model.level import Level
from designer.text import counted, listed
from designer.ui.canvas import Canvas, Handler
from designer.ui.canvas.sheet import Sheet
from designer.ui.play.map.framing import fits, framed
from designer.ui.play.map.map_view import MapView
from designer.ui.players_screen import ink

_MUCH = 20
_PULSE, _PULSES = 0.9, 3
"""The seconds that a ring takes to close on a square that is pointed at, and how often it does."""


class PartyMap(Canvas):
    """It has only copies of the table, so it stands still for as long as it is given no other."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent)
        self.map_view = MapView(self)
        self.map_view.for_party = True
        self.shows_scale, self.handler = False, _Layers(self)
        self.tokens = True
        self._tiles.patching = False
        self._at_once = True
        """Whether the next frame must be whole, however long that takes."""
        self.actor: Figure | None = None
        self.pointed_at: Square | None = None
        self.slid: Square = (0, 0)
        """How many squares the flat map has just moved by, for the miniatures to follow."""
        self._pixels, self._flat, self._whole = 72, False, False
        self._pointed_since = 0.0
        self._found: Square | None = None
        """The middle of what has just come into view, if that is much."""
        self._laid: tuple[float, float] | None = None
        """The corner square that the miniatures were set out by. It outlasts an unplugging."""
        self._zoom_bar.hide()
        self.setMinimumSize(1, 1)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._glide = QVariantAnimation(self, duration=420)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.valueChanged.connect(self._look_from)
        self._pulse = QTimer(self, interval=30)
        self._pulse.timeout.connect(self._pulsed)

    def set_scale(self, pixels: int, flat: bool, whole: bool) -> None:
        """Real pixels to a square. `whole` shrinks them until all that has been seen fits."""
        if (pixels, flat, whole) != (self._pixels, self._flat, self._whole):
            self._pixels, self._flat, self._whole = pixels, flat, whole
            self.slid = 0, 0
            self._frame(afresh=True)

    def show_game(self, table: Table, actor: Figure | None, look: Look, pace: int) -> None:
        view, before = self.map_view, self._places()
        followed = actor or next(iter(table.heroes or table.party), None)
        level_index = view.level_index
        if followed and followed.tile != NOWHERE:
            level_index = level_of(followed.tile)
        afresh = view.table is None or level_index != view.level_index
        view.level_index, self.actor = level_index, actor
        found = table.known.seen - view.table.known.seen if view.table and not afresh else ()
        self._found = _middle([square_at(t) for t in found if level_of(t) == level_index])
        fog = view.fog
        view.show_game(table, look, pace)
        self._at_once |= not pace or (view.shown_fog is view.fog and view.fog is not fog)
        self._laid = None if afresh else self._laid
        if afresh or self._places() != before:
            self.pointed_at, self.slid = None, (0, 0)
            self._frame(afresh, glide=bool(pace))
        self._note_corner()

    def show_level(
        self, level: Level, look: Look, *, ghost: Level | None = None, guides: bool = False
    ) -> None:
        self._at_once |= not self._tiles.show(Sheet(level, look))
        self.update()

    def forget(self) -> None:
        self.map_view.forget()
        self.actor = self.pointed_at = None

    def point_at(self, square: Square | None) -> None:
        self.pointed_at, self._pointed_since = square, time.monotonic()
        self._pulse.start()
        self._frame(glide=True)

    def slide(self, step: Square) -> None:
        """Move the view by whole squares."""
        pixels = round(self.camera.pixels)
        self._glide.stop()
        self._at_once = True
        self._look_from(self._corner + QPoint(*step) * pixels)
        self._note_corner()

    def pointer_marks(self) -> Iterator[Item]:
        if self.pointed_at is None:
            return
        x, y = (along + 0.5 for along in self.pointed_at)
        if (pulses := (time.monotonic() - self._pointed_since) / _PULSE) < _PULSES:
            part = pulses % 1
            yield Shape(disc(x, y, 0.62 + 2.4 * (1 - part) ** 2), None, faded(ink.GOLD, part), 0.16)
        yield Shape(disc(x, y, 0.62), None, ink.INK, 0.2)
        yield Shape(disc(x, y, 0.62), None, "#FFC94D", 0.12)
        arrow = (0, 0.8), (0.42, 1.3), (0.16, 1.3), (0.16, 1.75)
        ring = [(x + sign * dx, y - dy) for sign in (1, -1) for dx, dy in arrow[::sign]]
        yield Shape(polygons([ring]), "#FFC94D", ink.INK, 0.05, "round")

    def _measure(self) -> None:
        super()._measure()
        self._frame(afresh=True)

    def _draw_tiles(self) -> None:
        """New ground is slow to draw this large, so the fog lifts once it is ready underneath."""
        if self._at_once:
            self._tiles.work(math.inf)
            self.map_view.shown_fog, self._at_once = self.map_view.fog, False
        self._idle.start()

    def _draw_ahead(self) -> None:
        ready = self.is_drawn
        if self.isVisible() and self._tiles.work(0, ahead=True):
            self._idle.start()
            if self.is_drawn and not ready:
                self.update()

    @property
    def _corner(self) -> QPoint:
        return QPoint(self.camera.left, self.camera.top)

    def _note_corner(self) -> None:
        if self._flat:
            self._laid = self.camera.to_map(0, 0)

    def _places(self) -> object:
        """The camera stays where it is until this changes."""
        table = self.map_view.table
        figures = (*table.heroes, *table.monsters) if table else ()
        shown = {figure.tile for figure in figures if self.map_view.shows(figure)}
        return shown, self.actor and self.actor.tile, table and len(table.known.seen)

    def _frame(self, afresh: bool = False, glide: bool = False) -> None:
        table, camera = self.map_view.table, self.camera
        if table is None or not (seen := self.map_view.seen_area):
            return
        pixels = self._pixels
        if self._whole:
            room = min(camera.width / (seen.width + 2), camera.height / (seen.height + 2))
            pixels = max(min(pixels, int(room)), 1)
        afresh |= pixels != camera.pixels
        camera.pixels = pixels
        size = camera.width / pixels, camera.height / pixels
        wanted = self._wanted(table, size) or seen
        now = None if afresh else (camera.left / pixels, camera.top / pixels)
        corner, laid = framed(size, seen, wanted, now), now or self._laid
        if (
            self._flat
            and laid
            and _holds(laid, size, (self._wanted(table, (0, 0)) or seen).grown(1))
        ):
            corner = laid  # There are miniatures standing on it.
        goal = QPoint(*(round(v) * pixels if self._flat else round(v * pixels) for v in corner))
        self._glide.stop()
        self._at_once |= afresh or (goal != self._corner and (self._flat or not glide))
        if self._flat and now:
            self.slid = round(now[0] - goal.x() / pixels), round(now[1] - goal.y() / pixels)
        if glide and not (afresh or self._flat) and goal != self._corner:
            self._glide.blockSignals(True)
            self._glide.setStartValue(self._corner)
            self._glide.setEndValue(goal)
            self._glide.blockSignals(False)
            self._glide.start()
        else:
            self._look_from(goal)

    def _wanted(self, table: Table, size: tuple[float, float]) -> Box | None:
        """As far as they fit: whoever acts, the nearest foe, what was just found, and the rest."""
        if self.pointed_at:
            return Box.at(self.pointed_at, (1, 1))
        view, actor = self.map_view, self.actor
        heroes = table.present if table.apart and not knows_of_fight(table) else table.heroes
        figures = (f for f in (*heroes, *table.monsters) if view.shows(f))
        if not (here := [f for f in figures if level_of(f.tile) == view.level_index]):
            return None
        first = actor if actor in here and actor else here[0]
        here.sort(key=lambda f: (distance(first.tile, f.tile), f.tile))
        foes = [f for f in here if f.shown_side not in (first.shown_side, AT_PEACE)]
        wanted, ahead = _box_of(first), [_box_of(foe) for foe in foes[:1]]
        if not self._flat:
            ahead += [Box.at(self._found, (1, 1))] if self._found else []
            # What is too far off to be shown still turns the view its way.
            halves = (((b.left + wanted.left) // 2, (b.top + wanted.top) // 2) for b in ahead[:1])
            ahead += [Box.at(square, (1, 1)) for square in halves]
        for box in (*ahead, *map(_box_of, here)):
            both = wanted.joined(box)
            wanted = both if fits(both.grown(1), size) else wanted
        return wanted

    def _look_from(self, corner: QPoint) -> None:
        self.camera.left, self.camera.top = corner.x(), corner.y()
        self.update()

    def _pulsed(self) -> None:
        self.update()
        if time.monotonic() - self._pointed_since > _PULSE * _PULSES:
            self._pulse.stop()


class _Layers(Handler):
    def __init__(self, party_map: PartyMap) -> None:
        self._map = party_map

    def shading(self) -> object:
        return self._map.map_view.shown_fog

    def shade(self, painter: QPainter) -> None:
        self._map.map_view.shade(painter)

    def overlay(self) -> Sequence[Item]:
        party_map, view = self._map, self._map.map_view
        figures = view.figures(party_map.actor) if party_map.tokens else ()
        return [*view.remains, *figures, *party_map.pointer_marks()]

    def paint(self, painter: QPainter) -> None:
        ways = zip(self._map.slid, (("left", "right"), ("up", "down")), strict=True)
        if moves := [f"{counted(abs(by), 'square')} {way[by > 0]}" for by, way in ways if by]:
            unit = self._map.height() / 1000
            box = QRectF(self._map.width() / 2 - 380 * unit, 12 * unit, 760 * unit, 52 * unit)
            ink.plate(painter, box, ink.GOLD, 26 * unit)
            words = f"Move the figures {listed(moves)}"
            ink.say(painter, box, words, ink.sans(max(26 * unit, 8)), ink.INK, "centre")


def _box_of(figure: Figure) -> Box:
    return Box.at(square_at(figure.tile), figure.size)


def _middle(squares: list[Square]) -> Square | None:
    if len(squares) < _MUCH:
        return None
    return sum(x for x, _ in squares) // len(squares), sum(y for _, y in squares) // len(squares)


def _holds(corner: tuple[float, float], size: tuple[float, float], box: Box) -> bool:
    return all(corner[i] <= box[i] and box[i + 2] <= corner[i] + size[i] for i in (0, 1))
