"""The game as the canvas shows it to one audience: the known map, the fog and the figures."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter

from designer.drawing.ground import DETAILED_FROM
from designer.drawing.look import Look
from designer.drawing.scene import Item, Point, placed
from designer.drawing.tokens import Token
from designer.engine.board.grid import Tile, level_of, square_at
from designer.engine.core.figure import MONSTERS, Card, Figure
from designer.engine.core.state import Table
from designer.engine.core.words import Phrase
from designer.engine.unnumbered import unnumbered, unnumbered_words
from designer.engine.witness import masked, perceived, perceived_ids
from designer.geometry.cuts import fit
from designer.model.grid import Box
from designer.model.level import Level
from designer.ui.canvas import Canvas
from designer.ui.play.map import pieces
from designer.ui.play.map.fog import Fog, Lighting
from designer.ui.play.map.known_map import KnownMap
from designer.ui.play.map.motion import Motion


class MapView:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self.table: Table | None = None
        self.level_index, self.for_party = 0, False
        self.motion = Motion()
        self.fog: Fog | None = None
        self.shown_fog: Fog | None = None
        """It lags a little behind `fog` while tokens move, so that they can set off at once."""
        self.cards: dict[int, Card] = {}
        self.remains: list[Item] = []
        self.posted: list[Figure] = []
        """Stand-ins for the monsters of this level that have not yet come into play."""
        self._known_map: KnownMap | None = None
        self._tokens: dict[tuple[object, ...], Token] = {}
        self._frames = QTimer(canvas, interval=16)
        self._frames.timeout.connect(self._next_frame)

    def show_design(self, level: Level, look: Look) -> None:
        """Before a delve, when the party has seen nothing."""
        self.table, self.remains = None, []
        level = Level(id=level.id) if self.for_party else level
        self.fog = self.shown_fog = Fog(Lighting(), level, True) if self.for_party else None
        self._canvas.show_level(level, look)

    def show_game(self, table: Table, look: Look, pace: int) -> None:
        if not (self.table and self.table.delve is table.delve):
            self._tokens, pace = {}, pace if self.table else 0
        self.table = table
        if not (self._known_map and self._known_map.suits(table, self.level_index, self.for_party)):
            self._known_map = KnownMap(table, self.level_index, self.for_party)
        level, lighting = self._known_map.catch_up(table), Lighting.of(table, self.level_index)
        fog = self.fog
        if not (fog and fog.level is level and fog.lighting == lighting):
            fog = self.fog = Fog(lighting, level, self.for_party)
        if not (pace and self.shown_fog and self.shown_fog.hides_as_much_as(fog)):
            self.shown_fog = self.fog
        self.cards = {f.id: table.card(f) for f in table.figures.values()}
        self.posted = [] if self.for_party else list(self._posted(table))
        self.remains = list(pieces.remains(table, self.level_index, look.theme, self.for_party))
        self.motion.catch_up(table, self.cards, pace, self.for_party)
        self._canvas.show_level(level, look)
        self._frames.start()

    @property
    def seen_area(self) -> Box | None:
        return self._known_map.area if self._known_map else None

    def forget(self) -> None:
        self.table = self.fog = self.shown_fog = self._known_map = None
        self.motion, self.remains = Motion(), []

    def shows(self, figure: Figure) -> bool:
        return bool(self.table and (not self.for_party or perceived(self.table, figure)))

    def masked(self, words: Phrase) -> Phrase:
        """For the players, without the name of any figure that they do not see."""
        if not (self.table and self.for_party):
            return words
        return unnumbered_words(self.table, masked(words, perceived_ids(self.table)))

    def worded(self, text: str) -> str:
        """For the players, without the number of any monster or room."""
        return unnumbered(self.table, text) if self.table and self.for_party else text

    def card(self, figure: Figure) -> Card:
        assert self.table
        if figure.id in self.cards:
            return self.cards[figure.id]
        return Card(
            tuple(self.table.delve.rules.book.summary(self.table.spawn(figure.id).stats).stats)
        )

    def figure_on(self, tile: Tile) -> Figure | None:
        others = (*self.posted, *(self.table.bystanders if self.table else ()))
        posted = (figure for figure in others if tile in figure.tiles)
        figure = self.table.occupant.get(tile) or next(posted, None) if self.table else None
        return figure if figure and self.shows(figure) else None

    def shade(self, painter: QPainter) -> None:
        if self.shown_fog:
            self.shown_fog.paint(painter, self._canvas.camera)

    def figures(self, active: Figure | None) -> Iterator[Item]:
        table, canvas = self.table, self._canvas
        if table is None:
            return
        view = canvas.camera.view.grown(2)
        dying = [f for f in table.figures.values() if f.fallen and self.motion.lingers(f)]
        standing = (*table.bystanders, *table.monsters, *table.heroes)
        for figure in filter(self.shows, (*self.posted, *dying, *standing)):
            tile, corner = self.motion.place(figure)
            if level_of(tile) != self.level_index:
                continue
            if Box.at(square_at(tile), figure.size).meets(view):
                yield self.piece(figure, corner, figure is active)
        for body, sign in pieces.underfoot(table, self.level_index, canvas.look.theme):
            if self.shows(body) and self.figure_on(body.tile):
                yield sign
        for flash in self.motion.flashes:
            if self.shows(flash.figure) and level_of(flash.figure.tile) == self.level_index:
                yield from self.motion.drawn(flash)

    def token(self, figure: Figure) -> Token:
        table = self.table
        assert table
        kind = table.spawn(figure.id).entry.id
        stands = figure.id in table.figures, figure.side, figure.peace
        key = figure.id, figure.name, kind, stands, self.for_party
        if key not in self._tokens:
            self._tokens[key] = pieces.token_of(table, figure, numbered=not self.for_party)
        return self._tokens[key]

    def piece(self, figure: Figure, corner: Point, active: bool) -> Item:
        table, theme, (width, height) = self.table, self._canvas.look.theme, figure.size
        assert table
        items = [pieces.halo(figure.size)] if active else []
        card = self.cards.get(figure.id, Card())
        veils = figure.helpless, not perceived(table, figure)
        items.append(pieces.stamped_piece(self.token(figure), card, theme, self._detailed, *veils))
        for friend in (table.figures[f] for f, by in table.carried.items() if by == figure.id):
            items.append(pieces.carried_token(pieces.token_of(table, friend, portrait=True), theme))
        if table.light and figure is table.light_bearer and self._detailed:
            flame = pieces.badge("mdi6.fire", "#E5AC45", "#5A2A00")
            items.append(placed(flame, (width / 2 - 0.16, 0.16 - height / 2)))
        under = Box.at((round(corner[0]), round(corner[1])), figure.size)
        (dx, dy), scale = fit(self._canvas.level, under)
        return placed(items, (corner[0] + width / 2 + dx, corner[1] + height / 2 + dy), scale)

    @property
    def _detailed(self) -> bool:
        return self._canvas.camera.pixels >= DETAILED_FROM

    def _posted(self, table: Table) -> Iterator[Figure]:
        for post in table.board.posts():
            if post.id not in table.figures and level_of(post.tiles[0]) == self.level_index:
                yield Figure(post.id, post.name, MONSTERS, post.size, post.tiles[0], post.tiles)

    def _next_frame(self) -> None:
        if self._canvas.is_drawn or not self._canvas.isVisible():
            self.shown_fog = self.fog
        self._canvas.update()
        if not self.motion.busy and self.shown_fog is self.fog:
            self._frames.stop()
