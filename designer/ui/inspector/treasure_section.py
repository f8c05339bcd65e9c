"""The gold, items, keys and handouts of the selected monsters, chests and props."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from PySide6.QtWidgets import QApplication, QLineEdit

from designer.editing.events.keys import wanted_keys
from designer.editing.quests.handouts import add_handout
from designer.editing.things import revise
from designer.model.base import Frozen
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.limits import MAX_NAME
from designer.model.things import Chest, Monster, Prop
from designer.ui.desk import Desk
from designer.ui.dialogs.one_line import OneLine
from designer.ui.inspector.item_signs import item_signs, key_sign
from designer.ui.inspector.slots import Section, Slot, common, resolved

Hoard = Monster | Chest | Prop


class TreasureSection:
    def __init__(
        self,
        desk: Desk,
        things: Sequence[Hoard],
        change: Callable[..., None],
        new_item: Callable[[], None],
    ) -> None:
        """`change` names an edit, and makes it to each of the things."""
        self._desk, self._things, self._change = desk, things, change
        self._actions = {"New item…": new_item}

    def build(self) -> Section:
        desk, things = self._desk, self._things
        hoards = [thing.treasure for thing in things]
        rules, items = desk.catalogue.rules, {e.id: e for e in desk.library.of("item")}
        usual = {
            rules.usual_treasure(desk.catalogue.settings, self._owner(thing)) for thing in things
        }
        gold, magic = usual.pop() if len(usual) == 1 else ("", "")

        def slot(name: str, title: str, editor: str, **more: Any) -> Slot:
            def enter(value: Any) -> None:
                def filled(thing: Hoard) -> Hoard:
                    new = resolved(value, getattr(thing.treasure, name))
                    return thing.but(treasure=thing.treasure.but(**{name: new}))

                held = {item for thing in things for item in filled(thing).treasure.items or ()}
                self._change(name, filled, entries=[e for i, e in items.items() if i in held])

            value = common([getattr(hoard, name) for hoard in hoards])
            return Slot(f"treasure.{name}", title, editor, value, enter, **more)

        names = {item_id: entry.name for item_id, entry in items.items()}
        about = f"If left empty, the game rolls it: {gold}" if gold else ""
        rolled = f"Rolled in play: {magic}" if magic else "The game rolls for them"
        slots = [
            slot("gold", "Gold", "number", blank=gold if gold.isdigit() else "Rolled", about=about),
            slot(
                "items",
                "Items",
                "bag",
                options=lambda: names,
                blank=rolled,
                actions=self._actions,
                sign=item_signs(desk.library, desk.pictures),
            ),
            slot(
                "keys",
                "Keys",
                "chips",
                options=self._keys,
                name_of=self._key_caption,
                sign=key_sign,
                actions={"New key…": self._new_key},
            ),
            slot(
                "handouts",
                "Handouts",
                "chips",
                options=self._handouts,
                # A chip takes what follows a colon for an explanation.
                name_of=lambda held: self._handouts().get(held, "Gone").replace(": ", " "),
                # It is never shown. Chips are drawn afresh when it changes, as a title may.
                blank="\n".join(self._handouts().values()),
                actions={"New handout…": self._new_handout},
            ),
        ]
        pending = any(hoard.gold is None or hoard.items is None for hoard in hoards)
        action = {"Roll now": self._roll} if pending else {"Leave to be rolled": self._unroll}
        return Section("Treasure", slots, dict(action))

    def _owner(self, thing: Hoard) -> Frozen | None:
        return self._desk.catalogue.stats(thing, "monster") if isinstance(thing, Monster) else None

    def _roll(self) -> None:
        game, random = self._desk.catalogue, Random()
        roll = partial(game.rules.roll_treasure, game.settings)
        self._change("treasure", lambda t: t.but(treasure=roll(self._owner(t), t.treasure, random)))

    def _unroll(self) -> None:
        self._change("treasure", lambda t: t.but(treasure=t.treasure.but(gold=None, items=None)))

    def _handouts(self) -> dict[int, str]:
        return {handout.id: handout.label for handout in self._desk.dungeon.handouts}

    def _new_handout(self) -> None:
        desk, fresh = self._desk, self._desk.dungeon.next_id
        hoards = [(thing, (*thing.treasure.handouts, fresh)) for thing in self._things]

        def add(dungeon: Dungeon) -> Dungeon:
            filled = [t.but(treasure=t.treasure.but(handouts=held)) for t, held in hoards]
            return revise(add_handout(dungeon, "letter"), desk.level.id, filled)

        if desk.edit("Add handout", add):
            desk.handout_wanted.emit(fresh)

    def _new_key(self) -> None:
        def add(name: str) -> None:
            if not name:
                raise Refusal("Give it a name, as in Brass key.")

            def holding(thing: Hoard) -> Hoard:
                keys = [key for key in thing.treasure.keys if key.casefold() != name.casefold()]
                return thing.but(treasure=thing.treasure.but(keys=[*keys, name]))

            self._change("keys", holding)

        about = "A lock, an event or a goal can then ask for it. It may be a bell or a crown too."
        field = QLineEdit(maxLength=MAX_NAME)
        OneLine(QApplication.activeWindow(), "What is it called?", field, add, about, "Add").ask()

    def _keys(self) -> dict[str, str]:
        return {name: name for name in wanted_keys(self._desk.dungeon)}

    def _key_caption(self, name: str) -> str:
        fits = name.strip().casefold() in map(str.casefold, self._keys())
        return name if fits else f"{name}: nothing asks for it yet"
