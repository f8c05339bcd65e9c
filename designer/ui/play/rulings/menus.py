"""The Overfiend's rulings, as menus. Each is a choice, so it is recorded like any other."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QWidget

from designer.drawing.tokens import Token, token_symbol
from designer.engine import rulings
from designer.engine.board.features import OPEN, SECRET, Door
from designer.engine.board.grid import Tile, square_at, tile_at
from designer.engine.core.choices import Choice
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.rules.awareness import bring_into_play
from designer.model.entries import Role
from designer.model.grid import Edge
from designer.ui.canvas import Canvas, Pointer
from designer.ui.play.live_game import LiveGame
from designer.ui.play.map.pointer import MapPointer
from designer.ui.play.rulings.dialogs import ask_numbers
from designer.ui.widgets import as_caption, symbol_pixmap

_MOST_LISTED = 12
_MOST_FACES = 20


class RulingMenus:
    def __init__(self, canvas: Canvas, live_game: LiveGame, map_pointer: MapPointer) -> None:
        self._canvas, self._live_game, self._map_pointer = canvas, live_game, map_pointer
        self._map_view = map_pointer.map_view

    def for_square(self, menu: QMenu, table: Table, at: Pointer) -> None:
        tile, map_view = tile_at(self._map_view.level_index, at.square), self._map_view
        if map_view.for_party and tile not in table.known.seen:
            return
        if figure := self._map_pointer.figure_at(at):
            self.for_figure(menu, table, figure)
        elif table.board.can_stand(tile):
            _title(menu, "Rulings")
            self._for_floor(menu, table, tile)
        for door in self._doors(table, tile):
            side = _side(tile, door)
            if table.door_states[door.index] == SECRET:
                self._add(menu, f"Reveal the secret door ({side})", rulings.reveal(door.id))
            deed = door.opening if door.is_prop else f"Throw the {door.name} open"
            self._add(menu, f"{deed} ({side})", rulings.open_door(door.id))
        menu.addSeparator()
        menu.addAction("Type in the next dice…", self.load_dice)

    def for_figure(self, menu: QMenu, table: Table, figure: Figure) -> None:
        _title(menu, figure.name)
        if figure.tiles:
            by_hand, map_pointer = self._live_game.by_hand(figure), self._map_pointer
            hand_over = partial(self._live_game.run_figure, figure, not by_hand)
            menu.addAction("Hand to the tactics" if by_hand else "Run by hand", hand_over)
            watched = map_pointer.watcher == figure.id
            sight = partial(self._watch, None if watched else figure.id)
            menu.addAction(f"{'Hide' if watched else 'Show'} line of sight", sight)
        if _health(table) and (figure.tiles or figure.fallen):
            self._offer_health(menu, f"Set {_health(table)}", table, figure)
        if figure.tiles:
            carry = partial(self._map_pointer.carry, figure)
            menu.addAction("Move to any square…", carry)
            self._add(menu, "Remove from the game", rulings.remove(figure.id))

    def load_dice(self) -> None:
        self._live_game.stop()
        text = (
            "Type the faces of real dice, such as 6 1 4. The next rolls use them, in order. "
            "A number too high for its die counts as its highest face. "
            "A Fudge die’s minus, blank and plus are 1, 2 and 3."
        )
        faces = ask_numbers(self._parent, "The next dice", text, range(1, 101), _MOST_FACES)
        self._live_game.rule(*map(rulings.next_die, faces))

    @property
    def _parent(self) -> QWidget:
        return self._canvas.window()

    def _for_floor(self, menu: QMenu, table: Table, tile: Tile) -> None:
        everybody = (*table.heroes, *table.monsters, *table.bystanders)
        standing = list(filter(self._map_view.shows, everybody))
        movers = menu.addMenu("Move here")
        for figure in standing[: 2 * _MOST_LISTED]:
            self._add(movers, figure.name, rulings.move(figure.id, tile))
        self._kinds(menu.addMenu("Add a monster"), table, "monster", tile, rulings.add)
        if not table.delve.rules.book.lone:
            self._kinds(menu.addMenu("Add a hero"), table, "hero", tile, rulings.add_hero)
        bodies = [
            f
            for f in filter(self._map_view.shows, table.figures.values())
            if f.fallen and not f.dismissed and f.tile == tile
        ]
        for body in bodies[:_MOST_LISTED] if _health(table) else ():
            self._offer_health(menu, f"Revive {body.name}", table, body)

    def _kinds(
        self,
        menu: QMenu,
        table: Table,
        role: Role,
        tile: Tile,
        add: Callable[[str, Tile], Choice],
    ) -> None:
        look = self._canvas.look
        for entry in sorted(look.catalogue.library.of(role), key=lambda entry: entry.name):
            token = token_symbol(Token.of(entry.but(size=(1, 1)), look.pictures), look.theme)
            act = partial(self._live_game.rule, add(entry.id, tile))
            menu.addAction(QIcon(symbol_pixmap(token, 18)), as_caption(entry.name), act)

    def _doors(self, table: Table, tile: Tile) -> Iterator[Door]:
        for gate in table.board.doors_at.get(tile, {}).values():
            state = table.door_states[gate.index]
            if state != OPEN and not (state == SECRET and self._map_view.for_party):
                yield gate

    def _add(self, menu: QMenu, caption: str, choice: Choice) -> None:
        menu.addAction(as_caption(caption), partial(self._live_game.rule, choice))

    def _offer_health(self, menu: QMenu, caption: str, table: Table, figure: Figure) -> None:
        """Wounds are picked by name, and points are typed."""
        states = _states(table, figure)
        if not states:
            menu.addAction(as_caption(f"{caption}…"), partial(self._set, table, figure))
            return
        wounds = menu.addMenu(as_caption(caption))
        for left in reversed(range(int(figure.fallen), len(states))):
            self._add(wounds, states[left], rulings.set_health(figure.id, left))

    def _set(self, table: Table, figure: Figure) -> None:
        card, title = self._map_view.card(figure), f"{_health(table)} of {figure.name}"
        text = "0 fells a figure, and more revives a fallen one."
        start = str(card.left or card.full or "")
        for health in ask_numbers(self._parent, title, text, range(1000), start=start):
            self._live_game.rule(rulings.set_health(figure.id, health))

    def _watch(self, figure_id: int | None) -> None:
        self._map_pointer.watcher = figure_id
        self._map_pointer.offer(self._map_pointer.offers)


def _title(menu: QMenu, text: str) -> None:
    menu.addAction(as_caption(text)).setEnabled(False)


def _states(table: Table, figure: Figure) -> tuple[str, ...]:
    """One still at its post has no card, so it is brought into a copy of the game."""
    if figure.id not in table.figures:
        table = table.copy()
        figure = bring_into_play(table, table.board.monsters[figure.id])
    return table.delve.rules.card(table, figure).states


def _health(table: Table) -> str:
    return table.delve.rules.book.harm_name


def _side(tile: Tile, door: Door) -> str:
    edge = Edge.between(*map(square_at, door.tiles))
    own = edge[:2] == square_at(tile)
    return edge.side if own else {"north": "south", "west": "east"}[edge.side]
