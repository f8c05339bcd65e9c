"""The form for the selected things. Whatever is entered applies to all of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from designer.content.props import prop_kinds
from designer.editing import links
from designer.editing.entries import embed, update_entry, version_in
from designer.editing.things import revise, with_field
from designer.editing.writing.illustrating import with_picture
from designer.model.dungeon import Dungeon
from designer.model.entries import Entry, Profile, Role
from designer.model.events import Event
from designer.model.placed import Place, Ruled
from designer.model.things import Monster, Prop, Stairs, Thing, Trap
from designer.text import capitalised
from designer.ui.desk import Desk
from designer.ui.figures.editor import figure_slot
from designer.ui.figures.outfit import Outfit, Sitter
from designer.ui.inspector.events.sections import EventSections
from designer.ui.inspector.fields import shown_fields, slot_for
from designer.ui.inspector.monster_sections import headcount_section
from designer.ui.inspector.outdated import outdated_note
from designer.ui.inspector.pictures import illustrate, picture_from
from designer.ui.inspector.slots import Section, Slot, common, remark, resolved
from designer.ui.inspector.stat_slots import stat_slots
from designer.ui.inspector.treasure_section import Hoard, TreasureSection
from designer.ui.naming import name_of, whereabouts, whose

MONSTER_TABS = ("Basics", "Talk", "Stats", "Treasure", "More")
_TAB_OF = {"treasure": "Treasure", "headcount": "More", "size": "More"}
_TAB_OF["special_rule"] = "More"
_TAB_OF |= dict.fromkeys(("attitude", "want", "says", "morale"), "Talk")
_ROLE_TITLES = {
    "door": "Door",
    "lock": "Lock",
    "trap": "Trap",
    "check": "Check",
}
_HABITS = {
    "attitude": {
        "hostile": "Hostile",
        "parley": "Talks before fighting",
        "neutral": "Neutral",
        "friendly": "Friendly",
        "captive": "Captive",
    },
    "want": {},
    "says": {},
    "morale": {"fights": "Fights on", "surrenders": "Surrenders", "flees": "Runs away"},
    "stance": {
        "guard": "Stands guard",
        "wander": "Wanders about",
        "sleep": "Sleeps",
        "ambush": "Lies in ambush",
        "reserve": "Waits for an event",
    },
    "wakes": {
        "approach": "A hero coming near",
        "entry": "A hero coming in",
        "search": "A search of its room",
    },
    "wakes_within": {},
}
_USES = {"link": "To another place", "exit": "A way out", "scenery": "Only scenery"}


def _prop_caption(kind: str) -> str:
    return capitalised(kind.replace("-", " "))


def _prop_captions() -> dict[str, str]:
    return {kind: _prop_caption(kind) for kind in sorted(prop_kinds())}


class ThingSections:
    def __init__(
        self,
        desk: Desk,
        things: Sequence[Thing],
        pick_end: Callable[[int], None],
        new_item: Callable[[], None],
    ) -> None:
        self._desk, self._things, self._pick_end = desk, things, pick_end
        self._rules, self._new_item = desk.dungeon.rules, new_item

    def build(self, tab: str) -> list[Section]:
        """Monsters have too many fields for one page, so they get those of one tab."""
        own, treasure, prose, token = Section("", []), [], Section("", []), Section("Token", [])
        habits, figure, crowd = list[Slot](), list[Slot](), Section("", [])
        monsters = all(isinstance(thing, Monster) for thing in self._things)
        ruled = [thing for thing in self._things if isinstance(thing, Ruled)]
        if monsters and tab == "Stats":
            return [Section("", self._numbers(ruled, "monster"))]
        for name, info in shown_fields(self._things):
            if monsters and _TAB_OF.get(name, "Basics") != tab:
                continue
            slot = slot_for(name, info, self._things, partial(self._set_field, name))
            if slot.editor == "treasure":
                holders = [thing for thing in self._things if isinstance(thing, Hoard)]
                treasure.append(
                    TreasureSection(self._desk, holders, self._change, self._new_item).build()
                )
            elif slot.editor == "headcount":
                counts = [t.headcount for t in self._things if isinstance(t, Monster)]
                crowd = headcount_section(self._desk, counts, partial(self._set_field, name))
            elif name in _HABITS:
                slot.options = partial(dict, _HABITS[name])
                if name == "stance":
                    self._narrow_stances(slot)
                habits.append(slot)
            elif slot.editor == "place":
                self._add_link(own, slot)
            elif slot.editor in ("prose", "illustration"):
                prose.slots.append(slot)
            elif slot.editor == "figure":
                figure.append(self._figure())
            elif monsters and slot.editor == "size":
                token.slots.append(slot)
            elif name != "number" or len(self._things) == 1:
                own.slots.append(slot)
            if slot.editor == "picture":
                slot.enter = self._set_picture
            elif slot.editor == "illustration":
                slot.enter = partial(illustrate, self._desk, [thing.id for thing in self._things])
            elif name == "kind" and isinstance(self._things[0], Prop):
                slot.name_of, slot.options = _prop_caption, _prop_captions
            elif name == "use":
                slot.options = partial(dict, _USES)
        own.slots.sort(key=lambda slot: (slot.key != "name", slot.key != "kind"))
        roles = ruled[0].roles if len(ruled) == len(self._things) else ()
        if monsters and tab == "Basics":
            kind = self._kind(ruled, "monster")
            return [replace(kind, slots=[*own.slots, *kind.slots, *figure, *habits, *prose.slots])]
        if monsters and tab == "Talk":
            return [Section("", habits)]
        if monsters:
            return [*treasure, prose, crowd, token]
        stats = {r: self._stats(ruled, r) for r in roles if all(r in t.roles for t in ruled)}
        if len(self._things) == 1 and isinstance(event := self._things[0], Event):
            slots = {slot.key: slot for slot in (*own.slots, *prose.slots)}
            return EventSections(self._desk, event, slots, stats).build()
        return [own, *stats.values(), *treasure, prose]

    def _narrow_stances(self, slot: Slot) -> None:
        """Only a hostile monster sleeps, lurks or roams."""
        figures = [thing for thing in self._things if isinstance(thing, Monster)]
        if all(figure.attitude != "hostile" for figure in figures):
            stances = {"guard": "Is here at the start", "reserve": "Waits for an event"}
            slot.options, slot.value = partial(dict, stances), common([f.habit for f in figures])

    def _change(
        self,
        what: str,
        change: Callable[[Any], Thing],
        *,
        entries: Iterable[Entry] = (),
        run: bool = False,
    ) -> None:
        """The models are asked first, so that their refusal names no more than the field."""
        desk = self._desk
        changed = [change(thing) for thing in self._things]
        edit = partial(revise, level_id=desk.level.id, things=changed)
        desk.commit(
            f"Change {what}", lambda d: edit(desk.using(d, *entries)), what if run else None
        )

    def _set_field(self, name: str, value: Any, entries: Iterable[Entry] = ()) -> None:
        typed = (
            isinstance(value, str) and type(self._things[0]).model_fields[name].annotation is str
        )
        self._change(
            name.replace("_", " "),
            lambda t: with_field(t, name, resolved(value, getattr(t, name))),
            entries=entries,
            run=typed and name != "kind",
        )

    def _set_picture(self, path: Path | None) -> None:
        desk, (name, pictures) = self._desk, picture_from(path)
        things = [with_field(thing, "picture", name) for thing in self._things]
        desk.commit(
            "Change picture",
            lambda d: revise(embed(d, (), pictures, things), desk.level.id, things),
        )

    def _figure(self) -> Slot:
        """Of several, it shows the first."""
        desk, first = self._desk, self._things[0]
        assert isinstance(first, Monster)
        entry = desk.catalogue.entry(first, "monster")
        return figure_slot(Sitter.of(entry, desk.dungeon.pictures, first), self._dress)

    def _dress(self, outfit: Outfit) -> None:
        desk, fields = self._desk, outfit.fields
        things = [thing.but(**fields) for thing in self._things]

        def dress(dungeon: Dungeon) -> Dungeon:
            dungeon = revise(dungeon, desk.level.id, things)
            for name, png in outfit.pictures.items():
                dungeon = with_picture(dungeon, name, png)
            return dungeon

        desk.commit("Change figure", dress)

    def _stats(self, things: Sequence[Ruled], role: Role) -> Section:
        if role not in self._desk.catalogue.rules.stat_models:
            return Section("", [])
        kind, numbers = self._kind(things, role), self._numbers(things, role)
        return replace(kind, title=_ROLE_TITLES[role], slots=[*kind.slots, *numbers])

    def _kind(self, things: Sequence[Ruled], role: Role) -> Section:
        desk = self._desk
        entries = [desk.catalogue.entry(thing, role) for thing in things]
        kinds = {entry.id: entry.name for entry in desk.library.of(role)}
        kind, set_kind = common([e.id for e in entries]), partial(self._set_kind, role)
        slot = Slot(f"{role}.kind", "Kind", "choice", kind, set_kind, options=lambda: kinds)
        section = Section("", [slot])
        if kind == entries[0].id:
            self._offer_update(section, entries[0])
        return section

    def _numbers(self, things: Sequence[Ruled], role: Role) -> list[Slot]:
        catalogue = self._desk.catalogue
        entries = {e.id: e for e in (catalogue.entry(thing, role) for thing in things)}.values()
        ours, *others = {whose(entry, catalogue) for entry in entries}
        slots = [remark(f"{role}.ours", f"{ours}.")] if ours and not others else []
        stats = [catalogue.stats(thing, role) for thing in things]
        usual = [catalogue.entry_stats(entry) for entry in entries]
        changed = {name for thing in things for name in thing.profile(self._rules, role).overrides}
        enter = partial(self._override, role)
        return slots + stat_slots(catalogue.rules, role, stats, enter, usual, changed)

    def _offer_update(self, section: Section, copy: Entry) -> None:
        desk = self._desk
        entry = version_in(desk.shelf.entries, copy)
        if entry and (note := outdated_note(desk.dungeon, entry)):
            update = partial(update_entry, entry=entry, pictures=desk.shelf.pictures)
            section.note = note
            section.actions["Update from library"] = partial(
                desk.edit, f"Update {entry.role}", update
            )

    def _set_kind(self, role: Role, entry_id: str) -> None:
        entry = self._desk.library.get(role, entry_id)
        assert entry

        def become(thing: Any) -> Thing:
            if self._desk.catalogue.entry(thing, role).id == entry_id:
                return thing  # type: ignore[no-any-return]
            if isinstance(thing, Monster):
                thing = thing.but(size=entry.size, number=0)
            return thing.with_profile(self._rules, role, Profile(entry=entry_id))  # type: ignore[no-any-return]

        self._change("kind", become, entries=[entry])

    def _override(self, role: Role, name: str, *value: Any) -> None:
        """With no value, or the library's own, the stat goes back to following the library."""
        catalogue = self._desk.catalogue

        def change(thing: Any) -> Any:
            profile = thing.profile(self._rules, role)
            overrides = {key: held for key, held in profile.overrides.items() if key != name}
            usual = catalogue.entry_stats(catalogue.entry(thing, role))
            now, plain = catalogue.stats(thing, role), getattr(usual, name)
            # Among the thing's other stats, since a game may forbid some pairs of values.
            wanted = now.but(**{name: resolved(value[0], getattr(now, name)) if value else plain})
            if getattr(wanted, name) != plain:
                overrides[name] = wanted.model_dump(mode="json")[name]
            return thing.with_profile(self._rules, role, profile.but(overrides=overrides))

        self._change(name, change, run=bool(value) and isinstance(value[0], str))

    def _continue(self, stairs: Stairs) -> None:
        """Go to the far end too, or the user would draw the new level over this one."""
        desk = self._desk
        if desk.edit("Add stairs", lambda d: links.add_far_end(d, desk.level.id, stairs)):
            linked = desk.level.thing(stairs.id)
            if isinstance(linked, Stairs) and (end := linked.leads_to):
                desk.show_level(end.level)
                desk.sought.emit(stairs.box)
                desk.remarked.emit(f"You are now on {desk.dungeon.level_title(end.level)}")

    def _add_link(self, section: Section, slot: Slot) -> None:
        desk, way = self._desk, self._things[0]
        if len(self._things) > 1 or not isinstance(way, Stairs | Trap):
            return

        def caption(place: Place | None) -> str:
            return whereabouts(desk.dungeon, place) if place else "Nowhere yet"

        def options() -> dict[Place | None, str]:
            ends = {
                Place(level=on.id, at=s.at): s
                for on, s in desk.dungeon.all(Stairs)
                if s.id != way.id
            }
            named: dict[Place | None, str] = {
                at: f"{caption(at)}: {name_of(s, desk.catalogue).lower()}" for at, s in ends.items()
            }
            return {None: caption(None), **named}

        def link(dungeon: Dungeon, to: Place | None) -> Dungeon:
            return links.link(dungeon, desk.level.id, way, to)

        slot.editor, slot.options, slot.name_of = "choice", options, caption
        slot.enter = lambda to: desk.commit("Link", partial(link, to=to))
        section.slots.append(slot)
        section.actions["Pick on the map"] = partial(self._pick_end, way.id)
        if isinstance(way, Stairs) and way.climbs and way.leads_to is None:
            where = "below" if way.way == "down" else "above"
            section.actions[f"Continue {where}"] = partial(self._continue, way)
