"""The dungeon's goals, and the text for each ending."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from designer.editing.events.keys import key_names
from designer.editing.quests.goals import add_goal, remove_goal, revise_goal
from designer.model.events import Event
from designer.model.goals import Goal, GoalKind
from designer.model.placed import Place
from designer.model.things import NO_TREASURE, Chest, Monster, Prop, Room, Thing
from designer.ui.desk import Desk
from designer.ui.inspector.fields import shown_fields, slot_for
from designer.ui.inspector.slots import Section, Slot, remark
from designer.ui.naming import name_of, whereabouts

_KINDS: dict[GoalKind, str] = {
    "clear": "Clear the dungeon",
    "slay": "Slay a monster",
    "fetch": "Fetch a treasure",
    "reach": "Reach a room",
    "rescue": "Rescue somebody",
    "escort": "Escort somebody",
    "bring": "Bring a thing back",
    "event": "Met by an event",
}
_TITLES = {"fetch": "Held by", "rescue": "Who", "escort": "Who", "bring": "What"}
_TYPED = ("key", "words", "met_text", "missed_text")


def goal_sections(desk: Desk) -> list[Section]:
    forms = _forms(desk)
    sections = [Section(form.title, list(form.slots())) for form in forms]
    for form, section in zip(forms, sections, strict=True):
        if len(forms) > 1:
            section.actions["Remove"] = form.remove
    sections[-1].actions["Add a goal"] = partial(desk.edit, "Add goal", add_goal)
    return sections


def endings_section(desk: Desk) -> Section:
    def enter(name: str, text: Any) -> None:
        endings = desk.dungeon.endings.but(**{name: text})
        desk.commit("Change ending", lambda dungeon: dungeon.but(endings=endings), ("ending", name))

    endings, slots = desk.dungeon.endings, []
    for name, info in shown_fields([endings]):
        slots.append(slot_for(name, info, [endings], partial(enter, name)))
        slots[-1].key = f"endings.{name}"
    for form in _forms(desk):
        for name, state in (("met_text", "met"), ("missed_text", "missed")):
            slots.append(form.field(name))
            slots[-1].title = f"{form.title}, if {state}"
    return Section("Endings", slots)


def _forms(desk: Desk) -> list["_GoalForm"]:
    return [_GoalForm(desk, goal, number) for number, goal in enumerate(desk.dungeon.goals, 1)]


class _GoalForm:
    def __init__(self, desk: Desk, goal: Goal, number: int) -> None:
        self._desk, self._goal, self._is_main = desk, goal, number == 1
        self._key = "goal" if self._is_main else f"goal{number}"
        self.title = "Main goal" if self._is_main else f"Goal {number}"

    def slots(self) -> Iterator[Slot]:
        desk, goal = self._desk, self._goal
        yield Slot(self._key, "Aim", "choice", goal.kind, self._set_kind, options=_KINDS.copy)
        if goal.kind not in ("clear", "event"):
            value = goal.target or (goal.key if goal.kind == "bring" else None)
            title = _TITLES.get(goal.kind, "Which")
            yield self._choice("target", title, value, self._set_target, self._targets)
        if goal.kind == "bring" and not goal.target:
            rename, blank = partial(self._set, "key"), "As in Supper Bell"
            yield Slot(f"{self._key}.key", "Called", "text", goal.key, rename, blank=blank)
        if goal.kind in ("escort", "bring"):
            to = goal.to if goal.to and desk.dungeon.find(goal.to) else 0
            yield self._choice("to", "To", to, self._set_destination, self._destinations)
        words = self.field("words")
        words.title, words.blank = "Wording", "Your own, if you like"
        yield words
        if not self._is_main:
            yield self.field("optional")
        if advice := self._advice():
            yield remark(f"{self._key}.advice", advice)

    def remove(self) -> None:
        self._desk.edit("Remove goal", partial(remove_goal, goal_id=self._goal.id))

    def field(self, name: str) -> Slot:
        slot = slot_for(name, Goal.model_fields[name], [self._goal], partial(self._set, name))
        slot.key = f"{self._key}.{name}"
        return slot

    def _choice(
        self,
        name: str,
        title: str,
        value: object,
        enter: Callable[[Any], None],
        options: Callable[[], dict[Any, str]],
    ) -> Slot:
        slot = Slot(f"{self._key}.{name}", title, "choice", value, enter, options=options)
        # A row is shown afresh only if this has changed, and a name may change under the same id.
        slot.name_of, slot.blank = self._caption, self._caption(value)
        return slot

    def _set(self, name: str, value: Any) -> None:
        self._revise(self._goal.but(**{name: value}), name if name in _TYPED else "")

    def _revise(self, goal: Goal, typed: str = "") -> None:
        run = (goal.id, typed) if typed else None
        self._desk.commit("Change goal", partial(revise_goal, goal=goal), run)

    def _set_kind(self, kind: Any) -> None:
        """It keeps its target, if that suits the new kind too. Else the only captive is meant."""
        goal = self._goal
        if kind != goal.kind:
            found = self._desk.dungeon.find(goal.target or 0)
            target = goal.target if found and _suits(found[1], kind) else None
            monsters = self._desk.dungeon.all(Monster)
            captives = [each.id for _, each in monsters if each.attitude == "captive"]
            if target is None and kind == "rescue" and len(captives) == 1:
                target = captives[0]
            self._revise(goal.but(kind=kind, target=target, key="", to=None))

    def _set_target(self, target: Any) -> None:
        is_key = isinstance(target, str)
        self._revise(
            self._goal.but(target=None if is_key else target, key=target if is_key else "")
        )

    def _set_destination(self, to: Any) -> None:
        self._set("to", to or None)

    def _things(self) -> Iterator[Thing]:
        return (thing for level in self._desk.dungeon.levels for thing in level.things())

    def _listed(self, things: Iterator[Thing]) -> dict[Any, str]:
        """Characters come first where somebody is wanted, and rooms go by their numbers."""

        def order(thing: Thing) -> tuple[bool, int, int]:
            friend = isinstance(thing, Monster) and thing.is_character
            wanted = self._goal.kind in ("rescue", "escort", "bring")
            return friend != wanted, thing.number if isinstance(thing, Room) else 0, thing.id

        return {thing.id: self._caption(thing.id) for thing in sorted(things, key=order)}

    def _targets(self) -> dict[Any, str]:
        kind = self._goal.kind
        keys = ["", *key_names(self._desk.dungeon)] if kind == "bring" else []
        named = {key: self._caption(key) for key in keys}
        return named | self._listed(thing for thing in self._things() if _suits(thing, kind))

    def _destinations(self) -> dict[Any, str]:
        def suits(thing: Thing) -> bool:
            somebody = isinstance(thing, Monster) and thing.attitude != "hostile"
            return isinstance(thing, Room) or (somebody and self._goal.kind == "bring")

        return {0: self._caption(0)} | self._listed(filter(suits, self._things()))

    def _caption(self, value: Any) -> str:
        """Of a thing's id, of a key's name, or of 0 for the way out."""
        desk = self._desk
        if isinstance(value, str):
            return f"The key “{value}”" if value else "Something with a name"
        if not (found := value and desk.dungeon.find(value)):
            return "The way out" if value == 0 else "Choose…"
        level, thing = found
        name = name_of(thing, desk.catalogue)
        where = whereabouts(desk.dungeon, Place(level=level.id, at=thing.at))
        return name if isinstance(thing, Room) else f"{name} · {where}"

    def _advice(self) -> str:
        goal, dungeon = self._goal, self._desk.dungeon
        meanwhile = "the party is to clear the dungeon" if self._is_main else "it is not played"
        if goal.kind == "event":
            events = (event for _, event in dungeon.all(Event))
            meeting = [
                e for e in events if any(r.do == "goal" and r.goal == goal.id for r in e.results)
            ]
            if meeting:
                return f"Met by: {self._caption(meeting[0].id)}."
            return f"Give an event the result of meeting this goal. Until then {meanwhile}."
        if goal.kind == "clear":
            return ""
        if goal.kind == "bring" and not goal.target and (key := goal.key.strip().casefold()):
            placed = any(
                key == each.strip().casefold() for t in self._things() for each in _keys(t)
            )
            return (
                "" if placed else "Now add it to the Keys of a treasure, or let an event give it."
            )
        if not (found := dungeon.find(goal.target or 0)):
            fault = "What it was about is gone" if goal.target else "Nothing is chosen"
            return f"{fault}, so {meanwhile}."
        hostile = isinstance(found[1], Monster) and found[1].attitude == "hostile"
        if hostile and goal.kind in ("rescue", "escort"):
            return (
                "This is an enemy. Select it and change its attitude, or let an event win it over."
            )
        return ""


def _keys(thing: Thing) -> tuple[str, ...]:
    """Those that it holds or gives."""
    if isinstance(thing, Event):
        return tuple(result.key for result in thing.results if result.do == "give")
    return thing.treasure.keys if isinstance(thing, Monster | Chest | Prop) else ()


def _suits(thing: Thing, kind: str) -> bool:
    """A prop is no goal unless it holds something."""
    if kind in ("fetch", "bring"):
        filled = isinstance(thing, Prop) and thing.treasure != NO_TREASURE
        return filled or isinstance(thing, Chest | Monster)
    if kind in ("slay", "rescue", "escort"):
        return isinstance(thing, Monster)
    return kind == "reach" and isinstance(thing, Room)
