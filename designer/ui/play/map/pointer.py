"""The mouse on the map in Play: what is highlighted, and what a click or a drag does."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu

from designer.drawing.scene import Item, faded
from designer.engine import rulings
from designer.engine.board.grid import Footprint, Tile, level_of, square_at, tile_at
from designer.engine.core.choices import Option
from designer.engine.core.figure import Figure
from designer.model.grid import Edge, Square
from designer.model.things import Door
from designer.ui.canvas import Canvas, Handler, Pointer
from designer.ui.lettering import stat_rows
from designer.ui.play.confirming import confirm_and_choose
from designer.ui.play.live_game import LiveGame
from designer.ui.play.map import marks
from designer.ui.play.map.map_view import MapView
from designer.ui.play.map.notes import noted_things, notes_on, title_of
from designer.ui.play.map.tip import Tip, paint_legend
from designer.ui.play.offers import Offers, caption_of
from designer.ui.widgets import as_caption

_NEAR_EDGE = 0.36
_ON_DOOR = 0.25
_DRAG = 0.6
"""Squares that the pointer must travel before a press is no click."""
_FIRST = ("edge", "figure", "thing", "square", "none", "amount")
"""What a click means, where more than one kind of thing is under it."""

_TIP_STATS = 230
"""The width of a row of stats on a figure's tip."""


class MapPointer(Handler):
    def __init__(
        self,
        canvas: Canvas,
        live_game: LiveGame,
        keyed: Callable[[QKeyEvent], bool],
        fill_menu: Callable[[QMenu, Pointer], None],
    ) -> None:
        self._canvas, self._live_game, self._keyed = canvas, live_game, keyed
        self._fill_menu = fill_menu
        self.map_view = MapView(canvas)
        self.offers: Offers | None = None
        self.pointed: list[Option] = []
        """What a click would choose among."""
        self.watcher: int | None = None
        """The id of the figure whose line of sight is outlined."""
        self._by_tile: dict[Tile, list[Option]] = {}
        self._under: list[Item] = []
        self._marks: list[Item] = []
        self._start: Pointer | None = None
        self._held: Figure | None = None
        self._dragging = False
        self._has_more = False
        """Whether a click strikes a blow, though there are other things to do to that enemy."""

    def offer(self, offers: Offers | None) -> None:
        table, level_index = self.map_view.table, self.map_view.level_index
        self.offers, self._by_tile, self._under, self._marks = offers, {}, [], []
        if table and offers:
            here = [o for o in offers.on_map if o.tiles and level_of(o.tiles[0]) == level_index]
            for option in here:
                for tile in option.tiles:
                    self._by_tile.setdefault(tile, []).append(option)
            squares = {square_at(option.tiles[0]) for option in here if option.target == "square"}
            if offers.aim:
                self._under = marks.tint(squares, 0.26, marks.AIMED)
            elif table.in_fight:
                self._under = marks.tint(squares, 0.22)
            # During a move nearly every figure can be clicked, and marking all would say nothing.
            marked = ("edge", "thing") if squares else ("edge", "thing", "figure")
            targets = {(o.tiles, self._doorways(o)) for o in here if o.target in marked}
            self._marks = [marks.brackets(*target, marks.ACTIVE, 0.06) for target in targets]
        self._under += self._line_of_sight()
        self.hover(self._canvas.pointer)
        self._canvas.update()

    def preview(self, option: Option | None) -> None:
        """Show what a button would do."""
        self.pointed, self._has_more = [option] if option else [], False
        self._canvas.update()

    def figure_at(self, at: Pointer | None) -> Figure | None:
        return self.map_view.figure_on(self._tile(at.square)) if at else None

    def carry(self, figure: Figure) -> None:
        """Pick a figure up, to be put down by the next click."""
        x, y = square_at(figure.tile)
        self._start, self._held, self._dragging = Pointer(x + 0.5, y + 0.5), figure, True
        self._canvas.setFocus()

    def hover(self, at: Pointer | None) -> None:
        under = self._among(self._by_tile.get(self._tile(at.square), ()), at) if at else []
        first = [o for o in under if o.target != "amount"][:1]
        self.pointed = [o for o in under if first and o.target == first[0].target]
        # Lesser amounts of the same deed come with it. Other such options need a right click.
        verbs = {option.choice.verb for option in self.pointed}
        self.pointed += [o for o in under if o.target == "amount" and o.choice.verb in verbs]
        blow = self.offers.plain_blow(self.pointed) if self.offers and self.pointed[1:] else None
        self._has_more = bool(blow)
        self.pointed = [blow] if blow else self.pointed
        hand = Qt.CursorShape.PointingHandCursor
        self._canvas.setCursor(hand if self.pointed else Qt.CursorShape.ArrowCursor)

    def press(self, at: Pointer) -> None:
        self.hover(at)
        if not (self._held and self._dragging):
            self._start, self._held, self._dragging = at, self.figure_at(at), False

    def double_click(self, at: Pointer) -> None:
        """The first click has chosen, and the second must not answer the next question too."""
        self.press(at)
        if not self.pointed or self.pointed[0].target == "square":
            self._start = None

    def drag(self, at: Pointer) -> None:
        """A figure is carried. Anywhere else, the map is."""
        if start := self._start:
            self._dragging |= math.dist((start.x, start.y), (at.x, at.y)) > _DRAG
            if self._dragging and not self._held:
                square = self._canvas.square
                self._canvas.pan_by((at.x - start.x) * square, (at.y - start.y) * square)

    def release(self, at: Pointer) -> None:
        start, held, dragged = self._start, self._held, self._dragging
        landing = self._landing(at)
        self.cancel()
        if start and not dragged:
            self._click(start)
        elif held and landing and landing != held.tile:
            self._drop(held, landing)

    def cancel(self) -> None:
        self._start, self._held, self._dragging = None, None, False

    def menu(self, at: Pointer) -> None:
        self.cancel()
        if self._live_game.running:
            self._live_game.stop()
        options = self.offers.at(self._tile(at.square)) if self.offers else []
        menu = self._menu(self._among(options, at))
        menu.addSeparator()
        self._fill_menu(menu, at)
        self._pop_up(menu, at)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self._held:
            self.cancel()
            return True
        return self._keyed(event)

    def readout(self) -> str:
        if self._held and self._dragging and (at := self._canvas.pointer):
            legal = self._legal_move(self._held, self._landing(at))
            return (
                legal.label
                if legal
                else self.map_view.worded(f"Ruling: put {self._held.name} here")
            )
        return ""

    def shading(self) -> object:
        return self.map_view.shown_fog

    def shade(self, painter: QPainter) -> None:
        self.map_view.shade(painter)

    def overlay(self) -> Sequence[Item]:
        map_view, game, at = self.map_view, self._live_game.game, self._canvas.pointer
        if game is None or map_view.table is None:
            return ()
        theme, option = self._canvas.look.theme, self._option
        items = [*self._under, *map_view.remains]
        if option and self.offers and (path := self._path(option)):
            start, counted = self.offers.decision.figure.tile, game.table.in_fight
            items += marks.trail(start, path, map_view.level_index, theme, counted)
        items += [*map_view.figures(self._live_game.actor), *self._marks]
        if option and self._has_tip(option):
            ink = faded(theme.ink, 0.9)
            items.append(marks.brackets(option.tiles, self._doorways(option), ink, 0.08))
        if self._held and at and (landing := self._landing(at)):
            items.append(map_view.piece(self._held, square_at(landing), True))
        return items

    def paint(self, painter: QPainter) -> None:
        if self._live_game.game and self._live_game.game.decision and self.map_view.fog:
            paint_legend(painter, self.map_view.fog.legend)
        if shown := self.tip():
            shown[0].paint(painter, *shown[1:])

    def tip(self) -> tuple[Tip, QRectF, QRectF] | None:
        """The card for what is under the pointer, its frame, and the frame of what it is about."""
        option, figure = self._option, self.figure_at(self._canvas.pointer)
        noted = [] if self._dragging else noted_things(self.map_view, self._canvas.pointer, figure)
        clear: list[Footprint] = []
        if option and self.offers and self._has_tip(option):
            others = [caption_of(other) for other in self.pointed[1:]]
            details = option.odds.details if option.odds else ()
            details += ("Right-click for other ways to fight it",) * self._has_more
            tip, tiles = Tip(option.label, option.odds, details, others), option.tiles
            clear = [self.offers.decision.figure.tiles, *((tile,) for tile in self._path(option))]
        elif figure and not self._dragging:
            card = self.map_view.card(figure)
            rows = stat_rows(card.stats, _TIP_STATS)
            stats = ["  ".join(f"{stat.short} {stat.value}" for stat in some) for some in rows]
            harm = f" · {card.harm}" if card.full else ""
            lines = [text for text in (*stats, ", ".join(card.conditions)) if text]
            tip, tiles = Tip(self.map_view.worded(figure.name) + harm, details=lines), figure.tiles
        elif noted and (at := self._canvas.pointer):
            tip, tiles = Tip(title_of(self.map_view, noted[0])), (self._tile(at.square),)
        else:
            return None
        tip = tip._replace(notes=notes_on(self.map_view, noted, tip.title))
        table = self.map_view.table
        clear = clear or [tiles]
        clear += (
            [f.tiles for f in (*table.heroes, *table.monsters) if self.map_view.shows(f)]
            if table
            else []
        )
        within, target = QRectF(self._canvas.rect()).adjusted(8, 8, -8, -52), self.frame_of(tiles)
        return tip, tip.frame(target, [self.frame_of(t) for t in clear if t], within), target

    def frame_of(self, tiles: Footprint) -> QRectF:
        box, camera = marks.box_of(tiles), self._canvas.camera
        return QRectF(*(QPointF(*camera.to_widget(*corner)) for corner in (box[:2], box[2:])))

    @property
    def _option(self) -> Option | None:
        return None if self._dragging else next(iter(self.pointed), None)

    def _tile(self, square: Square) -> Tile:
        return tile_at(self.map_view.level_index, square)

    def _path(self, option: Option) -> Sequence[Tile]:
        return self.offers.decision.path(option.choice) if self.offers else ()

    def _has_tip(self, option: Option) -> bool:
        plain_move = option.target == "square" and not option.odds and self._path(option)
        here = option.tiles and level_of(option.tiles[0]) == self.map_view.level_index
        return bool(here and not plain_move)

    def _line_of_sight(self) -> list[Item]:
        table, map_view = self.map_view.table, self.map_view
        figures = (*table.figures.values(), *map_view.posted) if table and self.watcher else ()
        figure = next((each for each in figures if each.id == self.watcher), None)
        if not (table and figure and figure.tiles and map_view.shows(figure)):
            return []
        tiles = table.view(figure.tile) if figure.is_monster else table.sight(figure)
        shown = (t for t in tiles if t in table.known.seen or not map_view.for_party)
        squares = {square_at(t) for t in shown if level_of(t) == map_view.level_index}
        return marks.tint(squares, 0.16, "#E2703F" if figure.is_monster else marks.ACTIVE)

    def _among(self, options: Sequence[Option], at: Pointer) -> list[Option]:
        """Those that the pointer is on, with the advice first of its kind."""

        def under(option: Option) -> bool:
            if option.target != "edge":
                return True
            near = any(at.distance_to(edge) < _NEAR_EDGE for edge in self._doorways(option))
            return near or self._on_drawn_door(option, at)

        advice = self.offers.advice if self.offers else None
        return sorted(
            filter(under, options), key=lambda o: (_FIRST.index(o.target), o.choice != advice)
        )

    def _on_drawn_door(self, option: Option, at: Pointer) -> bool:
        """A slanted door, or the middle of a wide one, is far from the middle of any edge."""
        table = self.map_view.table
        found = table and table.board.dungeon.find(option.choice.target)
        if not (found and isinstance(door := found[1], Door)):
            return False
        (x0, y0), (x1, y1) = door.ends
        along = complex(at.x - x0, at.y - y0) / complex(x1 - x0, y1 - y0)
        return 0 <= along.real <= 1 and abs(along.imag) * math.dist(*door.ends) < _ON_DOOR

    def _doorways(self, option: Option) -> tuple[Edge, ...]:
        game = self._live_game.game
        if game is None or option.target != "edge":
            return ()
        return tuple(game.table.board.doorways(option.tiles))

    def _click(self, at: Pointer) -> None:
        self.hover(at)
        if len(self.pointed) > 1:
            self._pop_up(self._menu(self.pointed), at)
        elif self.pointed:
            confirm_and_choose(self._canvas, self._live_game, self.pointed[0])
        elif self.offers:
            self._live_game.refused.emit(self._why_not(self.offers, at))

    def _why_not(self, offers: Offers, at: Pointer) -> str:
        table, tile = offers.decision.table, self._tile(at.square)
        if self.map_view.for_party and tile not in table.known.seen:
            return "The party has not seen that square. Walk towards it, or open a door."
        if tile in table.occupant and not self.figure_at(at):
            return "Nothing can be done there now."
        if offers.aim and offers.aiming:
            return f"{offers.aim_caption(offers.aim)} needs one of the purple squares."
        return offers.decision.pointing_at(tile)

    def _landing(self, at: Pointer) -> Tile:
        """Where the carried figure's first tile would be put down. 0 if none is carried."""
        if not (self._held and self._start and self._dragging):
            return 0
        return self._held.tile + self._tile(at.square) - self._tile(self._start.square)

    def _legal_move(self, figure: Figure, tile: Tile) -> Option | None:
        moves = self.offers.moves if self.offers and self.offers.decision.figure is figure else ()
        return next((option for option in moves if option.tiles[0] == tile), None)

    def _drop(self, figure: Figure, tile: Tile) -> None:
        if option := self._legal_move(figure, tile):
            self._live_game.choose(option.choice)
        else:
            self._live_game.rule(rulings.move(figure.id, tile))

    def _menu(self, options: Sequence[Option]) -> QMenu:
        menu = QMenu(self._canvas)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for option in sorted(options, key=lambda o: bool(self.offers and self.offers.is_risky(o))):
            choose = partial(confirm_and_choose, self._canvas, self._live_game, option)
            menu.addAction(as_caption(caption_of(option)), choose)
        return menu

    def _pop_up(self, menu: QMenu, at: Pointer) -> None:
        if all(action.isSeparator() for action in menu.actions()):
            menu.deleteLater()
        else:
            menu.popup(self._canvas.mapToGlobal(self._canvas.point_of(at.x, at.y)))
