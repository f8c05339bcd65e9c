"""The rows of an event's form that name a target, a condition or a result."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from designer.drawing.events.names import Names
from designer.editing.events.aiming import Click, aim_at, aim_by_click, find_event, revise_event
from designer.editing.events.keys import key_names
from designer.editing.events.targets import Aim, Want
from designer.editing.quests.handouts import add_handout
from designer.model.dungeon import Dungeon
from designer.model.events import Condition, Event, Result, Verb
from designer.model.placed import Place
from designer.model.things import Room
from designer.text import capitalised
from designer.ui.desk import Desk
from designer.ui.inspector.events.editors import PICK
from designer.ui.inspector.item_signs import item_signs
from designer.ui.inspector.slots import Slot
from designer.ui.tools.targeting import Targeting, remark_on

CONDITIONS = {
    ("gold", False): "The party has gold",
    ("item", False): "The party has an item",
    ("key", False): "The party has a key",
    ("handout", False): "The party has a handout",
    ("happened", False): "An event has happened",
    ("alive", False): "A monster lives",
    ("gold", True): "The party is short of gold",
    ("item", True): "The party lacks an item",
    ("key", True): "The party lacks a key",
    ("handout", True): "The party lacks a handout",
    ("happened", True): "An event has not happened",
    ("alive", True): "A monster has fallen",
}
VERBS: dict[Verb, str] = {
    "open": "Open",
    "shut": "Shut",
    "lock": "Shut and lock",
    "reveal": "Reveal",
    "disarm": "Disarm",
    "teleport": "Teleport the party",
    "terrain": "Change the ground",
    "harm": "Hurt",
    "heal": "Heal",
    "give": "Give the party",
    "take": "Take from the party",
    "handout": "Show a handout",
    "bring": "Bring in a monster",
    "wake": "Rouse a monster",
    "attack": "Let a monster strike first",
    "side": "Change somebody’s side",
    "goal": "Meet a goal",
    "forewarn": "Warn of an ambush",
    "reward": "Reward a deed",
}
_SIDES = {
    "hostile": "Fights the party",
    "neutral": "Leaves them be",
    "party": "Joins the party",
    "gone": "Goes away",
}
_GROUNDS = {
    "chasm": "A chasm",
    "bridge": "A bridge",
    "floor": "Solid floor",
    "water": "Shallow water",
    "deep-water": "Deep water",
    "lava": "Lava",
}
_FIRST_GOLD = 10
_NEW = -1


class Rows:
    def __init__(self, desk: Desk, event: Event) -> None:
        self._desk, self._event = desk, event

    def commit(self, what: str, event: Event, run: object = None) -> None:
        """A run of typing in one field is one undo step."""
        desk = self._desk
        items = filter(None, (desk.library.get("item", item) for item in event.items))
        desk.commit(f"Change {what}", lambda d: revise_event(desk.using(d, *items), event), run)

    def add_condition(self, aim: Aim, sort: tuple[str, bool] | None) -> None:
        """Or, for the clue, replace it."""
        gold = _FIRST_GOLD if sort and sort[0] == "gold" else 0
        rows = [Condition.model_validate({"kind": sort[0], "negated": sort[1]})] if sort else []
        self._add(aim, "condition", *(row.but(gold=gold) for row in rows))

    def add_result(self, aim: Aim, verb: Verb) -> None:
        self._add(aim, "result", Result(do=verb, gold=_FIRST_GOLD * (verb in ("give", "take"))))

    def pick_if_needed(self, aim: Aim) -> None:
        """A part that is nothing without a target goes straight on to picking one."""
        _, event = find_event(self._desk.dungeon, self._event.id)
        if (want := aim.want(event)) and not want.otherwise and not aim.target(event):
            self.pick(aim)

    def condition(self, aim: Aim, condition: Condition) -> list[Slot]:
        title = CONDITIONS[condition.kind, condition.negated]
        if not condition.is_carried:
            return self._removable(aim, self.target(aim, title))
        detail = self._detail(aim, condition, condition.kind)
        if condition.kind in ("gold", "key"):
            return self._removable(aim, _caption(aim, title), detail)
        return self._removable(aim, _heading(aim, detail, title))

    def result(self, aim: Aim, result: Result) -> list[Slot]:
        title, detail = VERBS[result.do], partial(self._detail, aim, result)
        match result.do:
            case "give" | "take":
                slots = [_caption(aim, title), *map(detail, ("gold", "item", "key"))]
            case "handout" | "goal":
                slots = [_heading(aim, detail(result.do), title)]
            case "forewarn" | "reward":
                slots = [_caption(aim, title)]
            case "side":
                slots = [self.target(aim, title), detail("side")]
            case "terrain":
                slots = [self.target(aim, title), detail("size"), detail("ground")]
            case _:
                slots = [self.target(aim, title)]
        if aim.row:
            slots[0].move_up = lambda: self.commit("order", aim.moved_up(self._event))
        return self._removable(aim, *slots)

    def clue(self, condition: Condition) -> Slot:
        """What the kind of clue leaves to be said."""
        if condition.is_carried:
            return self._detail(Aim("clue"), condition, condition.kind)
        slot = self.target(Aim("clue"), "")
        slot.key = "clue.target"
        return slot

    def target(self, aim: Aim, title: str) -> Slot:
        """A thing or a place, from the map or from a list."""
        event, want, row = self._event, aim.want(self._event), aim.of(self._event)
        assert want
        value: Any = aim.target(event)
        enter: Callable[[Any], None] = partial(self._aim, aim)
        options: Callable[[], Mapping[Any, str]] = partial(self._things, want)
        name: Callable[[Any], str] = partial(self._thing_name, want)
        if isinstance(row, Result) and want.ground in ("square", "area"):
            value, enter, options = row.place, partial(self._set, aim, "place"), self._rooms
            name = self._place_name
        slot = Slot(_key(aim), title, "target", value, enter, "", options, name, name(value))
        slot.actions = {PICK: partial(self.pick, aim)}
        return slot

    @cached_property
    def _names(self) -> Names:
        return Names(self._desk.dungeon, self._desk.catalogue, self._event)

    def _add(self, aim: Aim, what: str, *rows: Condition | Result) -> None:
        self.commit(what, aim.replaced(self._event, *rows))
        self.pick_if_needed(aim)

    def _removable(self, aim: Aim, *slots: Slot) -> list[Slot]:
        slots[0].remove = lambda: self.commit("event", aim.replaced(self._event))
        return list(slots)

    def _detail(self, aim: Aim, row: Condition | Result, field: str) -> Slot:
        dungeon, names = self._desk.dungeon, self._names
        key, enter = f"{_key(aim)}.{field}", partial(self._set, aim, field)
        slot = Slot(key, field.capitalize(), "choice", getattr(row, field), enter, nested=True)

        def choice(values: Sequence[Any], name: Callable[[Any], str], nothing: str) -> None:
            slot.name_of = lambda value: _tidy(name(value)) if value else nothing
            slot.options = lambda: {value: slot.caption(value) for value in values}
            slot.blank = slot.caption(slot.value)

        match field:
            case "gold" | "size":
                slot.editor = "number" if field == "gold" else "size"
                slot.title = "Gold" if field == "gold" else "Squares"
            case "key":
                slot.editor, slot.blank = "name", "None"
                slot.options = lambda: {name: name for name in key_names(dungeon)}
                slot.about = "A key, or any other token that the story needs, such as “Silver bell”"
            case "item":
                items = {entry.id: entry.name for entry in self._desk.library.of("item")}
                choice(["", *items], lambda item: items.get(item) or names.item(item), "None")
                slot.sign = item_signs(self._desk.library, self._desk.pictures)
            case "handout":
                labels = {handout.id: handout.label for handout in dungeon.handouts}
                labels[_NEW] = "New handout…"
                choice([*labels], lambda n: labels.get(n) or names.handout(n), "Choose one")
                slot.enter = lambda n: self._new_handout(aim) if n == _NEW else enter(n)
            case "goal":
                choice([goal.id for goal in dungeon.goals], names.goal, "Choose one")
            case "side":
                slot.title, slot.options = "Now", partial(dict, _SIDES)
            case "ground":
                slot.title, slot.options = "Into", partial(dict, _GROUNDS)
        return slot

    def _set(self, aim: Aim, field: str, value: Any) -> None:
        typed = (aim, field) if field == "key" else None
        event, row = aim.changed(self._event, **{field: value}), aim.of(self._event)
        if field == "gold" and row and row in (price := self._event.price_parts):
            event = event.with_parts(lambda part: part.but(gold=value) if part in price else part)
        self.commit(field, event, typed)

    def _new_handout(self, aim: Aim) -> None:
        desk, fresh = self._desk, self._desk.dungeon.next_id
        event = aim.changed(self._event, handout=fresh)
        desk.commit("Add handout", lambda d: revise_event(add_handout(d, "letter"), event))
        desk.handout_wanted.emit(fresh)

    def _aim(self, aim: Aim, target: int | None) -> None:
        desk, before, event_id = self._desk, self._desk.dungeon, self._event.id
        desk.commit("Pick target", lambda dungeon: aim_at(dungeon, event_id, aim, target))
        remark_on(desk, before, find_event(desk.dungeon, event_id)[1])

    def pick(self, aim: Aim) -> None:
        level, event = find_event(self._desk.dungeon, self._event.id)

        def edit(dungeon: Dungeon, clicks: Sequence[Click]) -> tuple[Dungeon, Event]:
            dungeon = aim_by_click(dungeon, event.id, aim, clicks[0])
            return dungeon, find_event(dungeon, event.id)[1]

        if want := aim.want(event):
            self._desk.targets_wanted.emit(Targeting(event.title, event, level.id, [want], edit))

    def _thing_name(self, want: Want, target: int | None) -> str:
        if target is None:
            return want.otherwise or "Not yet chosen"
        return _tidy(self._names.thing(target, want.noun))

    def _place_name(self, place: Place | None) -> str:
        return _tidy(self._names.place(place)) if place else "Not yet chosen"

    def _things(self, want: Want) -> dict[int | None, str]:
        """Those on the event's own level come first, the nearest at the top."""
        desk, (x, y) = self._desk, self._event.at
        options: dict[int | None, str] = {None: want.otherwise} if want.otherwise else {}
        for level in sorted(desk.dungeon.levels, key=lambda level: level is not desk.level):
            things = filter(want.fits, level.things())
            for thing in sorted(things, key=lambda t: (abs(t.at[0] - x) + abs(t.at[1] - y), t.id)):
                options[thing.id] = _tidy(self._names.of(level, thing))
        return options

    def _rooms(self) -> dict[Place, str]:
        rooms = sorted(self._desk.dungeon.all(Room), key=lambda pair: pair[1].number)
        places = (Place(level=level.id, at=room.at) for level, room in rooms)
        return {place: self._place_name(place) for place in places}


def _key(aim: Aim) -> str:
    return aim.part if aim.part in ("subject", "partner", "clue") else f"{aim.part}.{aim.row}"


def _caption(aim: Aim, title: str) -> Slot:
    return Slot(_key(aim), title, "group", None, lambda _: None)


def _heading(aim: Aim, detail: Slot, title: str) -> Slot:
    """A row's only detail, as the row itself."""
    detail.key, detail.title, detail.editor, detail.nested = _key(aim), title, "wide choice", False
    return detail


def _tidy(name: str) -> str:
    """For a list, where a name stands alone."""
    return capitalised(name.removeprefix("the ").strip("[]"))
