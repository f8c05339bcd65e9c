"""The Overfiend's rulings, as menus. Each is a choice, so it is recorded like any other."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QWidget

from designer.drawing.tokens import Token, token_symbol
from designer.engine import rulings
from designer.engine.board.features import LOCKED, OPEN, SECRET, Door
from designer.engine.board.grid import Tile, square_at, tile_at
from designer.engine.core.choices import Choice
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.rules.rulings.conditions import MOST_LETTERS, conditions_for
from designer.engine.rules.rulings.figures import as_it_stands
from designer.engine.rules.rulings.sides import Stand, stands_for
from designer.engine.rules.rulings.things import can_hide, is_movable, noun_of, secret_of
from designer.engine.rules.rulings.treasure import carriers
from designer.geometry.known import squares_of
from designer.model.entries import Role
from designer.model.events import Event
from designer.model.grid import Box, Edge, Square
from designer.model.things import Thing
from designer.ui.canvas import Canvas, Pointer
from designer.ui.play.live_game import LiveGame
from designer.ui.play.map.pointer import MapPointer
from designer.ui.play.rulings.dialogs import ask_numbers, ask_words
from designer.ui.play.rulings.general import GeneralRulings
from designer.ui.play.rulings.placing import Placing
from designer.ui.widgets import as_caption, symbol_pixmap

_MOST_LISTED = 12
_STANDS: dict[Stand, str] = {
    "surrender": "Surrender",
    "flee": "Flee",
    "neutral": "Keep the peace",
    "party": "Join the party",
    "hostile": "Turn hostile",
}


class RulingMenus:
    """In the players' view they name no secret, and so offer neither to hide nor to reveal."""

    def __init__(self, canvas: Canvas, live_game: LiveGame, map_pointer: MapPointer) -> None:
        self._canvas, self._live_game, self._map_pointer = canvas, live_game, map_pointer
        self._map_view = map_pointer.map_view
        self.general = GeneralRulings(canvas, live_game, self._map_view)
        self._add = self.general.offer
        self._placing = Placing(canvas, map_pointer)
        live_game.changed.connect(self._placing.end)

    def for_square(self, menu: QMenu, table: Table, at: Pointer) -> None:
        tile, map_view = tile_at(self._map_view.level_index, at.square), self._map_view
        if map_view.for_party and tile not in table.known.seen:
            return
        if figure := self._map_pointer.figure_at(at):
            self._for_figure(menu, table, figure)
        elif table.board.can_stand(tile):
            _title(menu, "Rulings")
            self._for_floor(menu, table, tile)
        menu.addSeparator()
        self._for_doors(menu, table, tile)
        self._for_things(menu, table, at.square)
        self._more(menu)

    def for_card(self, menu: QMenu, table: Table, figure: Figure) -> None:
        self._for_figure(menu, table, figure)
        self._more(menu)

    def _more(self, menu: QMenu) -> None:
        menu.addSeparator()
        self.general.fill(menu.addMenu("More rulings"))

    def _for_figure(self, menu: QMenu, table: Table, figure: Figure) -> None:
        _title(menu, self._map_view.worded(figure.name))
        if figure.tiles:
            by_hand, map_pointer = self._live_game.by_hand(figure), self._map_pointer
            hand_over = partial(self._live_game.run_figure, figure, not by_hand)
            menu.addAction("Let the computer play it" if by_hand else "Play it by hand", hand_over)
            watched = map_pointer.watcher == figure.id
            sight = partial(self._watch, None if watched else figure.id)
            menu.addAction(f"{'Hide' if watched else 'Show'} line of sight", sight)
        if _health(table) and (figure.tiles or figure.fallen):
            caption = "Revive" if figure.fallen else f"Set {_health(table)}"
            self._offer_health(menu, caption, table, figure)
        if figure.tiles or figure.id in table.carried:
            self._list_conditions(menu.addMenu("Conditions"), table, figure)
        if figure in carriers(table):
            self.general.list_gifts(menu.addMenu("Give"), figure)
            self.general.list_takings(menu.addMenu("Take away"), figure)
        if stands := stands_for(table, figure):
            sides = menu.addMenu("Change its side")
            for stand in stands:
                self._add(sides, _STANDS[stand], rulings.change_side(figure.id, stand))
        if not figure.tiles:
            return
        view, now = as_it_stands(table, figure.id)
        if now in view.monsters and not self._map_view.for_party:
            caption, deed = ("Reveal", rulings.reveal) if now.hidden else ("Hide", rulings.hide)
            self._add(menu, f"{caption} it" + " in ambush" * (not now.hidden), deed(figure.id))
        menu.addAction("Move to any square…", partial(self._map_pointer.carry, figure))
        self._add(menu, "Remove from the game", rulings.remove(figure.id))

    def _list_conditions(self, menu: QMenu, table: Table, figure: Figure) -> None:
        for name, has in conditions_for(table, figure.id).items():
            switch = partial(self._live_game.rule, rulings.set_condition(figure.id, name, not has))
            action = menu.addAction(as_caption(name), switch)
            action.setCheckable(True)
            action.setChecked(has)
        menu.addAction("In your own words…", partial(self._mark, figure))

    def _mark(self, figure: Figure) -> None:
        text = "Such as “Cursed”. It shows on the card and the token, and you apply it yourself."
        if name := ask_words(
            self._parent, self._map_view.worded(f"{figure.name} is…"), text, MOST_LETTERS
        ):
            self._live_game.rule(rulings.set_condition(figure.id, name))

    def _for_doors(self, menu: QMenu, table: Table, tile: Tile) -> None:
        for door in table.board.doors_at.get(tile, {}).values():
            for_party, side = self._map_view.for_party, _side(tile, door)
            state = table.door_states[door.index]
            if for_party and door.id in table.known.unwitnessed:
                state = table.as_last_seen(door)
            if state == SECRET and for_party:
                continue
            if state == SECRET:
                self._add(menu, f"Reveal the secret door ({side})", rulings.reveal(door.id))
            if state != OPEN:
                deed = door.opening if door.is_prop else f"Throw the {door.name} open"
                self._add(menu, f"{deed} ({side})", rulings.open_door(door.id))
            if state == OPEN and door.found != OPEN and not door.is_prop:
                self._add(menu, f"Shut the {door.name} ({side})", rulings.shut_door(door.id))
            if state < LOCKED and door.id in table.board.locks:
                self._add(menu, f"Lock the {door.name} ({side})", rulings.shut_door(door.id, True))

    def _for_things(self, menu: QMenu, table: Table, square: Square) -> None:
        index, for_party = self._map_view.level_index, self._map_view.for_party
        shown = self._canvas.level if for_party else table.board.dungeon.levels[index]
        near = shown.things_in(Box.at(square, (1, 1)).grown(1))
        hideable = []
        for thing in (each for each in near if square in squares_of(each)):
            noun = noun_of(thing)
            if is_movable(thing) and self._canvas.level.thing(thing.id):
                menu.addAction(as_caption(f"Move the {noun}…"), partial(self._carry, thing))
            if for_party:
                continue
            if (secret := secret_of(table, thing)) not in ("", "secret door"):
                self._add(menu, f"Reveal the {secret}", rulings.reveal(thing.id))
            if thing.id in table.board.events:
                name = thing.title if isinstance(thing, Event) else noun
                self._add(menu, f"Set off: {name}", rulings.fire_event(thing.id))
            hideable += [thing] * can_hide(table, thing)
        hiding = menu.addMenu("Hide from the party") if hideable else menu
        for thing in hideable:
            edges = table.board.doors_at.get(tile_at(index, square), {}).values()
            sides = (f" ({_side(tile_at(index, square), e)})" for e in edges if e.id == thing.id)
            self._add(hiding, f"The {noun_of(thing)}{next(sides, '')}", rulings.hide(thing.id))

    def _carry(self, thing: Thing) -> None:
        def put(square: Square) -> None:
            tile = tile_at(self._map_view.level_index, square)
            self._live_game.rule(rulings.move_prop(thing.id, tile))

        self._placing.begin(noun_of(thing), (thing.box.width, thing.box.height), put)

    @property
    def _parent(self) -> QWidget:
        return self._canvas.window()

    def _for_floor(self, menu: QMenu, table: Table, tile: Tile) -> None:
        everybody = (*table.heroes, *table.monsters, *table.bystanders)
        standing = list(filter(self._map_view.shows, everybody))
        movers = menu.addMenu("Move here")
        for figure in standing[: 2 * _MOST_LISTED]:
            self._add(movers, self._map_view.worded(figure.name), rulings.move(figure.id, tile))
        self._kinds(menu.addMenu("Add a monster"), table, "monster", tile, rulings.add)
        if not table.delve.rules.book.lone:
            self._kinds(menu.addMenu("Add a hero"), table, "hero", tile, rulings.add_hero)
        bodies = [
            f
            for f in filter(self._map_view.shows, table.figures.values())
            if f.fallen and not f.dismissed and f.tile == tile
        ]
        for body in bodies[:_MOST_LISTED] if _health(table) else ():
            self._offer_health(menu, self._map_view.worded(f"Revive {body.name}"), table, body)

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
        card = self._map_view.card(figure)
        title = self._map_view.worded(f"{_health(table)} of {figure.name}")
        text = "At 0 a figure falls. Any more brings a fallen one back."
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
        table, figure = as_it_stands(table, figure.id)
    return table.delve.rules.card(table, figure).states


def _health(table: Table) -> str:
    return table.delve.rules.book.harm_name


def _side(tile: Tile, door: Door) -> str:
    edge = Edge.between(*map(square_at, door.tiles))
    own = edge[:2] == square_at(tile)
    return edge.side if own else {"north": "south", "west": "east"}[edge.side]
