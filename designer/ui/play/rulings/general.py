"""The rulings that need no square: treasure, events, free rolls and lines for the log."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from designer.engine import rulings
from designer.engine.core.choices import Choice
from designer.engine.core.figure import Figure
from designer.engine.core.state import Table
from designer.engine.rules.rulings import free_rolls, log, treasure
from designer.model.limits import MAX_NAME
from designer.text import capitalised
from designer.ui.play.live_game import LiveGame
from designer.ui.play.map.map_view import MapView
from designer.ui.play.rulings.dialogs import (
    ItemGift,
    Typed,
    ask_numbers,
    ask_openly_or_secretly,
    ask_words,
)
from designer.ui.widgets import as_caption

_MOST_FACES = 20
_MOST_UNGROUPED = 16


class GeneralRulings:
    def __init__(self, over: QWidget, live_game: LiveGame, map_view: MapView) -> None:
        self._over, self._live_game, self._map_view = over, live_game, map_view
        self._last_roll = Typed("", False)

    def offer(self, menu: QMenu, caption: str, choice: Choice) -> None:
        menu.addAction(as_caption(caption), partial(self._live_game.rule, choice))

    def fill(self, menu: QMenu) -> None:
        self.list_gifts(menu.addMenu("Give"))
        self.list_takings(menu.addMenu("Take away"))
        if self.has_events:
            self.list_events(menu.addMenu("Set off an event"))
        menu.addAction("Roll any dice…", self.roll)
        menu.addAction("Write in the log…", self.write_line)
        menu.addAction("Type in the next dice…", self.load_dice)

    @property
    def has_events(self) -> bool:
        """The players must not learn their names."""
        game = self._live_game.game
        return bool(game and game.table.board.events and not self._map_view.for_party)

    def list_gifts(self, menu: QMenu, hero: Figure | None = None) -> None:
        table = self._table
        menu.addAction("Gold…", partial(self._change_gold, 1))
        menu.addAction("An item…", partial(self._give_item, hero.id if hero else 0))
        menu.addAction("A key…", self._give_key)
        unfound = [h for h in table.delve.dungeon.handouts if h.id not in table.story.handouts]
        if unfound and not self._map_view.for_party:
            handouts = menu.addMenu("A handout")
            for handout in unfound:
                self.offer(handouts, capitalised(handout.name), rulings.give_handout(handout.id))

    def list_takings(self, menu: QMenu, hero: Figure | None = None) -> None:
        table = self._table
        menu.addAction("Gold…", partial(self._change_gold, -1)).setEnabled(table.gold > 0)
        for key in dict.fromkeys(table.keys):
            self.offer(menu, capitalised(table.board.key_name(key)), rulings.take_key(key))
        for each in [hero] if hero else treasure.carriers(table):
            held = Counter(table.delve.rules.treasure.belongings(table, each))
            own = menu.addMenu(as_caption(f"From {each.name}")) if held and not hero else menu
            for item, count in held.items():
                caption = table.item_name(item) + (f" (one of {count})" if count > 1 else "")
                self.offer(own, caption, rulings.take_item(each.id, item))

    def list_events(self, menu: QMenu) -> None:
        """Room by room. Many are grouped, so that no menu is long."""
        table, rooms = self._table, dict[str, QMenu]()
        board = table.board
        placed = [(board.areas[event.tiles[0]].room, event) for event in board.events.values()]
        for room, event in sorted(placed, key=lambda pair: pair[0].number if pair[0] else 0):
            where = f"Room {room.number}" if room else "Elsewhere"
            caption = event.design.action.strip() or event.design.title
            caption += " (again)" * (event.id in table.story.times)
            if len(placed) <= _MOST_UNGROUPED:
                self.offer(menu, f"{caption}\t{where}", rulings.fire_event(event.id))
                continue
            if where not in rooms:
                rooms[where] = menu.addMenu(where)
            self.offer(rooms[where], caption, rulings.fire_event(event.id))

    def roll(self) -> None:
        text = (
            "Such as d20, 2d6+1 (two six-sided dice, plus 1) or 4dF (four Fudge dice). "
            "You can add what it is for: “d6 to jump the gap”."
        )
        ask = partial(ask_openly_or_secretly, self._halted(), "Roll any dice", text, "Roll")
        if typed := ask(free_rolls.read_dice, self._last_roll):
            self._last_roll = typed
            self._live_game.rule(rulings.free_roll(*typed))

    def write_line(self) -> None:
        text = "Whatever happened at the table that the log should keep."
        ask = partial(ask_openly_or_secretly, self._halted(), "Write in the log", text, "Write it")
        if typed := ask(log.tidied, Typed("", False)):
            self._live_game.rule(rulings.log_line(*typed))

    def load_dice(self) -> None:
        text = (
            "Type the numbers on real dice, such as 6 1 4. The next rolls use them, in order. "
            "A number too high for its die counts as its highest. "
            "A Fudge die’s minus, blank and plus are 1, 2 and 3."
        )
        faces = ask_numbers(self._halted(), "The next dice", text, range(1, 101), _MOST_FACES)
        self._live_game.rule(*map(rulings.next_die, faces))

    @property
    def _table(self) -> Table:
        assert self._live_game.game
        return self._live_game.game.table

    def _halted(self) -> QWidget:
        """The parent for a dialog. Play must not run on behind it."""
        if self._live_game.running:
            self._live_game.stop()
        return self._over.window()

    def _change_gold(self, sign: int) -> None:
        parent, table = self._halted(), self._table
        title, most = ("Give gold", treasure.MOST_GOLD) if sign > 0 else ("Take gold", table.gold)
        text = f"{table.the_party} has {table.gold:,} gold."
        for gold in ask_numbers(parent, title, text, range(1, max(most, 1) + 1)):
            self._live_game.rule(rulings.gold(sign * gold))

    def _give_item(self, hero: int) -> None:
        def give(hero: int, item: str) -> None:
            treasure.check_gift(self._table, hero, item)
            self._live_game.rule(rulings.give_item(hero, item))

        dialog = ItemGift(self._halted(), self._table, hero, give)
        dialog.exec()
        dialog.deleteLater()

    def _give_key(self) -> None:
        parent, text = self._halted(), "It opens every lock that names it."
        keys = sorted({lock.key for lock in self._table.board.locks.values() if lock.key})
        if keys and not self._map_view.for_party:
            text += f" This dungeon’s locks name: {', '.join(keys)}."
        if name := ask_words(parent, "Give a key", text, MAX_NAME):
            self._live_game.rule(rulings.give_key(name))
