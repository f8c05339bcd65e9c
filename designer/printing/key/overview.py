"""How the keys, levers and clues fit together: a line for each step, in an order that works."""

from collections.abc import Iterator

from designer.analysis.check.steps import Opening, Step, steps_of
from designer.analysis.simulate.trial import Trial
from designer.drawing.events.causes import cause_name
from designer.drawing.events.names import Names
from designer.model.dungeon import Dungeon
from designer.model.errors import Refusal
from designer.model.events import WITH_SUBJECT, Event
from designer.model.markup import plain
from designer.model.things import Chest, Door, Monster, Room
from designer.printing.key.wording import handout_names, number_ranges
from designer.printing.layout.booklet import Booklet
from designer.printing.layout.columns import Block, titled
from designer.printing.layout.typesetting import (
    ASIDE,
    BODY,
    Strip,
    marked,
    paragraph,
    stacked,
    write,
)
from designer.text import listed, sentence

_INDENT = 16
_DOING = {"take": "taking the treasure from ", "defeat": "defeating ", "join": "bringing along "}
_OPENING = ("open", "reveal", "teleport", "terrain", "goal")
"""An event with one of these results does more than the things that it gives."""


def overview_block(booklet: Booklet, width: float) -> Block | None:
    """None, if there is no more to it than the goal, or a generated background tells it all."""
    steps, dungeon = _steps(booklet), booklet.dungeon
    if all(opening.kind == "goal" for step in steps for opening in step.opens):
        return None
    if dungeon.origin.theme and all(_is_in_background(dungeon, step) for step in steps):
        return None
    advice = "One way through, for the Overfiend only."
    body = [stacked(paragraph(advice, width, ASIDE), clings=True)]
    names = booklet.names()
    for number, step in enumerate(steps, 1):
        text = paragraph([sentence(_words(names, step))], width, BODY, _INDENT)
        label = write(f"{number}." if len(steps) > 1 else "•", _INDENT - 4, 9.3, BODY, align=1)
        body += [Strip(2.5), *marked(text, label)]
    return titled("How it fits together", width, body, loose=True)


def _steps(booklet: Booklet) -> list[Step]:
    dungeon = booklet.dungeon
    locks = (*dungeon.all(Door), *dungeon.all(Chest))
    if not (any(dungeon.all(Event)) or any(lock.locked and lock.key for _, lock in locks)):
        return []
    try:
        steps = steps_of(Trial(dungeon))
    except Refusal:
        return []
    pared = (
        step._replace(opens=tuple(o for o in step.opens if not _follows(dungeon, step, o)))
        for step in steps
    )
    # A key may be got from one monster in more ways than one, and that is still one step.
    once: dict[object, Step] = {}
    for step in (step for step in pared if step.opens):
        once.setdefault((step.thing, step.keys, step.items, step.handouts), step)
    return list(once.values())


def _is_in_background(dungeon: Dungeon, step: Step) -> bool:
    """By the keys that it gives, or else by name. A deal or a handout speaks for itself."""
    _, thing = dungeon.find(step.thing) or (None, None)
    is_feature = isinstance(thing, Event) and not (thing.subject or step.handouts)
    names = step.keys or ([thing.noun] if isinstance(thing, Event) and is_feature else [])
    return all(name.casefold() in plain(dungeon.background).casefold() for name in names)


def _follows(dungeon: Dungeon, step: Step, opening: Opening) -> bool:
    """Whether it is an event that the step simply sets off. If it matters, it is a step too."""
    _, event = dungeon.find(opening.id) or (None, None)
    if not (opening.kind == "event" and isinstance(event, Event)):
        return False
    return event.when in WITH_SUBJECT and event.when != "talk" and event.subject == step.thing


def _words(names: Names, step: Step) -> str:
    _, thing = names.dungeon.find(step.thing) or (None, None)
    subject = cause_name(names, thing) if isinstance(thing, Event) else names.thing(step.thing)
    got = [
        *map(names.key, step.keys),
        *map(names.item, step.items),
        *handout_names(names.dungeon, step.handouts),
    ]
    effects = listed(_effects(names, step))
    if not got:
        return f"{_DOING.get(step.kind, '')}{subject} {effects}"
    verb = "gives the party" if step.kind == "event" else "has"
    if isinstance(thing, Event) and any(result.do in _OPENING for result in thing.results):
        return f"{subject} {verb} {listed(got)}, and {effects}"
    return f"{subject} {verb} {listed(got)}. {'That' if got[1:] else 'It'} {effects}"


def _effects(names: Names, step: Step) -> Iterator[str]:
    """Those of one kind share their verb."""
    by_verb: dict[str, list[str]] = {}
    for opening in step.opens:
        verb, what = _effect(names, opening)
        by_verb.setdefault(verb, []).append(what)
    return (f"{verb} {listed(dict.fromkeys(whats))}" for verb, whats in by_verb.items())


def _effect(names: Names, opening: Opening) -> tuple[str, str]:
    _, thing = names.dungeon.find(opening.id) or (None, None)
    match opening.kind:
        case "goal":
            return "is needed for", names.goal(opening.id)
        case "door" | "way" if opening.rooms:
            return "opens", f"the way to {_rooms(names, opening.rooms)}"
        case "door" | "chest":
            return "opens", names.thing(opening.id)
        case "figure" if isinstance(thing, Monster) and names.is_captive(thing.id):
            return "frees", names.catalogue.name(thing)
        case "figure":
            return "wins over", names.thing(opening.id)
        case "clue" if isinstance(thing, Event):
            return "is the clue for", cause_name(names, thing)
    return "is needed for", cause_name(names, thing) if isinstance(thing, Event) else ""


def _rooms(names: Names, ids: tuple[int, ...]) -> str:
    found = (names.dungeon.find(room) for room in ids)
    numbers = [pair[1].number for pair in found if pair and isinstance(pair[1], Room)]
    said = listed(map(str, numbers) if len(numbers) < 4 else number_ranges(numbers).split(", "))
    return f"room{'s' * (len(numbers) > 1)}\xa0{said}"
