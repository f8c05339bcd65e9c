"""An event's form, which reads as a sentence: when, only if, check, then and otherwise."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

from designer.content.props import prop_kinds
from designer.drawing.events.sentences import event_words
from designer.editing.events.targets import Aim
from designer.geometry.regions import region_at
from designer.model.entries import Role
from designer.model.events import CHOSEN, WITH_SUBJECT, Event
from designer.model.things import Monster
from designer.text import capitalised
from designer.ui.desk import Desk
from designer.ui.inspector.events.rows import CONDITIONS, VERBS, Rows
from designer.ui.inspector.slots import Section, Slot, remark

_CAUSES = {
    "use": "A hero uses it",
    "examine": "A hero examines it",
    "approach": "A hero comes near",
    "entry": "Its room is entered",
    "search": "Its room is searched",
    "talk": "A hero talks to",
    "open": "A door opens",
    "fall": "A monster falls",
    "hurt": "A foe is badly hurt",
    "take": "Treasure is taken",
    "after": "Some time after",
}
_CHECKS = {"none": "None", "roll": "A roll of the dice", "riddle": "A riddle or password"}
_REPEATS = {"once": "Once", "until-passed": "Until it is passed", "always": "Every time"}
_SUBJECT = Aim("subject")


class EventSections:
    def __init__(
        self, desk: Desk, event: Event, own: Mapping[str, Slot], stats: Mapping[Role, Section]
    ) -> None:
        """`own` are the slots of its titled fields, and `stats` those of its check and harm."""
        self._desk, self._event, self._own, self._stats = desk, event, own, stats
        self._rows = Rows(desk, event)

    def build(self) -> list[Section]:
        desk, event, own = self._desk, self._event, self._own
        sentence = remark(
            "sentence", event_words(desk.dungeon, desk.catalogue, event) + self._doubt
        )
        sentence.editor = "sentence"
        own["name"].blank = event.title
        look = self._choice("prop", "Looks like", _looks, about="What the players see here")
        return [
            Section("", [sentence]),
            Section("", self._when()),
            Section("", self._only_if()),
            Section("", self._check()),
            Section("", self._results("success", "Then")),
            Section("", self._results("failure", "Otherwise") if event.check != "none" else []),
            Section("Harm", self._harm()),
            Section("", [own["name"], look, own["size"], own["notes"]]),
        ]

    def _when(self) -> list[Slot]:
        event = self._event
        slots = [self._choice("when", "When", partial(dict, _CAUSES), heads=True)]
        slots[0].enter = self._set_cause
        if event.when in WITH_SUBJECT:
            slots.append(self._rows.target(_SUBJECT, ""))
            slots[-1].about = "Who or what sets it off"
        if event.when == "after":
            slots.append(self._field("turns", "Turns later", "number"))
        if event.on_approach:
            slots.append(self._own["within"])
            slots[-1].about = "How many squares count as near. With 0, it must be stepped on"
        if event.when in CHOSEN:
            about = "The words on the players’ button"
            blank = "" if event.when == "talk" else f"{event.when.capitalize()} the {event.noun}"
            slots.append(self._field("action", "Button", "text", about=about, blank=blank))
        if event.when in ("examine", "use"):
            about = "The one hero who can do it: a name, or a kind such as Thief"
            slots.append(self._field("hero", "Only for", "text", about=about, blank="Anybody"))
        return slots

    def _only_if(self) -> list[Slot]:
        event, rows = self._event, self._rows
        paired = event.when == "use" and event.partner is not None
        options: dict[Any, str] = dict(CONDITIONS.items())
        if event.when == "use" and not paired:
            options["partner"] = "Something else is used at the same time"

        def add(sort: Any) -> None:
            if sort == "partner":
                rows.pick(Aim("partner"))
            else:
                rows.add_condition(Aim("only_if", len(event.only_if)), sort)

        slots = [_adder("only_if", "Only if", options, add)]
        if paired:
            slots.append(rows.target(Aim("partner"), "This is used at the same time"))
            slots[-1].remove = partial(self._set, "partner", None)
        for row, condition in enumerate(event.only_if):
            slots += rows.condition(Aim("only_if", row), condition)
        if (event.only_if or paired) and event.when in CHOSEN:
            slots.append(self._text("unmet_text", "If not, read out"))
        return slots

    def _check(self) -> list[Slot]:
        event = self._event
        slots = [self._choice("check", "Check", partial(dict, _CHECKS), heads=True)]
        slots += self._stats["check"].slots if "check" in self._stats else []
        return [*slots, *(self._riddle() if event.check == "riddle" else ())]

    def _riddle(self) -> list[Slot]:
        event, riddle, rows = self._event, self._event.riddle, self._rows

        def slot(name: str, title: str, editor: str, about: str = "") -> Slot:
            def enter(value: Any) -> None:
                changed = event.but(riddle=riddle.but(**{name: value}))
                rows.commit("riddle", changed, name if isinstance(value, str) else None)

            return Slot(f"riddle.{name}", title, editor, getattr(riddle, name), enter, about)

        sort = riddle.clue and (riddle.clue.kind, riddle.clue.negated)
        clues = {None: "None"} | CONDITIONS
        odds = "How many parties in 100 solve it{}, when the computer plays"
        slots = [
            slot("question", "Question", "short prose"),
            slot("answer", "Answer", "text"),
            slot("chance", "Chance, %", "number", odds.format("")),
            Slot("clue", "Clue", "wide choice", sort, self._set_clue, options=lambda: clues),
        ]
        if riddle.clue:
            helped = slot("chance_with_clue", "With it, %", "number", odds.format(" with the clue"))
            slots += [rows.clue(riddle.clue), helped]
        return slots

    def _results(self, part: Literal["success", "failure"], title: str) -> list[Slot]:
        event, rows = self._event, self._rows
        results = getattr(event, part)
        slots = [_adder(part, title, VERBS, partial(rows.add_result, Aim(part, len(results))))]
        for row, result in enumerate(results):
            slots += rows.result(Aim(part, row), result)
        slots.append(self._text(f"{part}_text", "Read out"))
        if part == "failure":
            return slots
        unchecked = event.check == "none" and event.repeats != "until-passed"
        repeats = {k: v for k, v in _REPEATS.items() if not (unchecked and k == "until-passed")}
        slots.append(self._choice("repeats", "Happens", lambda: repeats))
        personal = any(r.is_personal or (r.do == "heal" and not r.target) for r in event.results)
        if personal or event.check == "roll" or event.everybody:
            slots.append(self._own["everybody"])
            slots[-1].title = "For every hero"
        return slots

    def _harm(self) -> list[Slot]:
        slots = self._stats["trap"].slots if "trap" in self._stats else []
        return [s for s in slots if s.title not in self._desk.catalogue.rules.trap_handling]

    def _field(self, name: str, title: str, editor: str, **more: Any) -> Slot:
        return Slot(
            name, title, editor, getattr(self._event, name), partial(self._set, name), **more
        )

    def _choice(
        self, name: str, title: str, options: Callable[[], Mapping[str, str]], **more: Any
    ) -> Slot:
        return self._field(name, title, "choice", options=options, **more)

    def _text(self, name: str, title: str) -> Slot:
        return self._field(name, title, "short prose", about="What the players hear")

    def _set(self, name: str, value: Any) -> None:
        typed = name if name == "action" or name.endswith("_text") else None
        self._rows.commit(name.replace("_", " "), self._event.but(**{name: value}), typed)

    def _set_cause(self, when: str) -> None:
        """Its subject stays only if it still fits, and its button's words only for that cause."""
        if when == self._event.when:
            return
        event = self._event.but(when=when, action="")
        want, found = _SUBJECT.want(event), self._desk.dungeon.find(event.subject or 0)
        fits = want and found and want.fits(found[1])
        self._rows.commit("cause", event if fits else event.but(subject=None))
        self._rows.pick_if_needed(_SUBJECT)

    def _set_clue(self, sort: tuple[str, bool] | None) -> None:
        clue = self._event.riddle.clue
        if sort != (clue and (clue.kind, clue.negated)):
            self._rows.add_condition(Aim("clue"), sort)

    @property
    def _doubt(self) -> str:
        event, level = self._event, self._desk.level
        if not any(r.do in ("wake", "attack") and r.is_personal for r in event.results):
            return ""
        room = region_at(level, event.at) or ()
        if any(monster.is_dormant and monster.at in room for monster in level.all(Monster)):
            return ""
        return "\nNo monster sleeps or lies in ambush here yet."


def _adder(key: str, title: str, options: Mapping[Any, str], add: Callable[[Any], None]) -> Slot:
    return Slot(key, title, "rows", None, add, options=lambda: options, heads=True)


def _looks() -> dict[str, str]:
    kinds = {kind: capitalised(kind.replace("-", " ")) for kind in sorted(prop_kinds())}
    return {"": "Nothing that shows", **kinds}
