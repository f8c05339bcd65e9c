"""Playing out an event: its check, what is read out, and whether it can happen again."""

from designer.engine.board.compile import zone_of
from designer.engine.board.features import Event
from designer.engine.core.choices import Play, played
from designer.engine.core.figure import HEROES, F
from designer.engine.core.state import Table
from designer.engine.core.words import Span, Written
from designer.engine.rules.awareness import disturb, update_sight
from designer.engine.rules.causes import events_on
from designer.engine.rules.characters.parley import close_deal
from designer.engine.rules.characters.speech import speak
from designer.engine.rules.perception import look_about
from designer.engine.rules.results import carry_out
from designer.engine.rules.riddles import ask_riddle
from designer.engine.rules.rulings.log import in_sight, privately
from designer.model.events import CHOSEN, WITH_SUBJECT
from designer.model.limits import MAX_EVENT_TIMES

_LASTING = ("approach", "entry", "fall", "hurt", "take")
"""Causes that go on for a while. An event that repeats waits for its cause to be over."""


def run_events(table: Table[F]) -> Play[None]:
    """A round of its own, for the events that were set off in the last."""
    triggered = list(table.triggered)
    for event_id, hero_id in triggered:
        event, hero = table.board.events[event_id], table.figures[hero_id]
        if event.design.when in WITH_SUBJECT and (hero.down or not hero.tiles):
            hero = next((other for other in table.heroes if not other.down), hero)
        yield from _play(table, event, hero)
    # Whatever lurks has held still until now.
    del table.triggered[: len(triggered)]
    for hero in list(table.heroes):
        look_about(table, hero)
    for event_id, hero_id in triggered:
        hero = table.figures[hero_id]
        if table.board.events[event_id].design.when == "search" and hero.tiles:
            disturb(table, hero.tile, ["approach", "entry", "search"])
    update_sight(table)


def _play(table: Table[F], event: Event, first: F) -> Play[None]:
    design, story = event.design, table.story
    times = story.times[event.id] = story.times.get(event.id, 0) + 1
    name, ruled = Span(event.name, stressed=True), event.id in story.ruled
    story.ruled.discard(event.id)
    if times > MAX_EVENT_TIMES:
        words = f"has happened {MAX_EVENT_TIMES} times, which is the limit. It now stops"
        table.say("The event", name, words, tone="notable", private=True)
        return
    if not ruled:
        _announce(table, event, first)
    # What the Overfiend sets off out of the party's sight asks nothing of it, and tells it nothing.
    afar = ruled and design.when not in WITH_SUBJECT and not in_sight(table, event.tiles)
    outcomes = ([first], []) if afar else (yield from _check(table, event, first))
    if outcomes is None:
        story.times[event.id] -= 1
        _allow_again(table, event)
        return
    passed, failed = outcomes
    if passed:
        story.happened.add(event.id)
        later = events_on(table, event.id, "after")
        story.timers += [(table.clock.turn + one.design.turns, one.id) for one in later]
    for heroes, text, results in (
        (passed, design.success_text, design.success),
        (failed, design.failure_text, design.failure),
    ):
        if heroes:
            with privately(table, afar):
                read_out(table, event, heroes, text)
            yield from carry_out(table, event, heroes, results)
            if design.repeats == "always" and any(r.do in ("harm", "teleport") for r in results):
                story.hazards.update(zone_of(table.board, event))
    if passed and design.when == "talk":
        close_deal(table, design.subject or 0)
    if design.repeats == "always" or (design.repeats == "until-passed" and not passed):
        _allow_again(table, event)


def _allow_again(table: Table, event: Event) -> None:
    if event.design.when in _LASTING:
        table.story.resting.add(event.id)
    else:
        table.story.spent.remove(event.id)


def _announce(table: Table[F], event: Event, hero: F) -> None:
    design, name = event.design, Span(event.name, stressed=True)
    if design.when in CHOSEN and design.action.strip():
        table.say(hero, "chooses", Span(f"“{design.action.strip()}”", stressed=True))
    elif design.when in ("examine", "use"):
        table.say(hero, f"{design.when}s the {event.name}")
    elif not (design.name.strip() or design.prop):
        words = (
            ("An event happens",) if design.when in WITH_SUBJECT else (hero, "sets off an event")
        )
        table.say(*words, tone="quiet", private=True)
    elif design.when in WITH_SUBJECT:
        table.say("An event happens:", name, tone="quiet", private=True)
    else:
        table.say(hero, "sets off", name, tone="quiet", private=True)


def _check(table: Table[F], event: Event, first: F) -> Play[tuple[list[F], list[F]] | None]:
    """Who passes and who fails. `None` if the party leaves a riddle unanswered."""
    passed, failed, solved = list[F](), list[F](), True
    if event.design.check == "riddle" and first.tiles and not first.helpless:
        if (answer := (yield from ask_riddle(table, event, first))) is None:
            return None
        solved = answer
    for hero in table.group_of(first) if event.design.everybody else [first]:
        if hero.tiles and not hero.helpless:
            if event.check is not None:
                solved = yield from played(
                    table.delve.rules.obstacles.check(table, hero, event.check)
                )
            (passed if solved else failed).append(hero)
    return passed, failed


def read_out(table: Table[F], event: Event, heroes: list[F], text: str) -> None:
    """To the heroes by name, unless it is what the whole party sees or hears."""
    if not (words := Written(text)):
        return
    seen_by_all = event.design.when == "examine" and event.design.check != "roll"
    if event.design.when == "talk" and event.design.subject in table.figures:
        speak(table, table.figures[event.design.subject], text)
    elif seen_by_all or event.design.when in (*WITH_SUBJECT, "use"):
        table.say(words, tone="notable")
    else:
        names = Span(", ".join(hero.name for hero in heroes), HEROES)
        table.say("To", names, ":", words, tone="notable")
