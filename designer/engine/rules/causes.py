"""Whether an event is set off: its cause, and its conditions."""

from collections.abc import Iterable

from designer.engine.board.features import Event, Spawn
from designer.engine.core.figure import F, Figure
from designer.engine.core.state import Table
from designer.engine.rules.characters.standing import is_beaten
from designer.model.events import Condition


def set_off(table: Table, hero: Figure, events: Iterable[Event]) -> bool:
    """Queue those that are ready. True if anything is about to happen."""
    for event in events:
        if event.id not in table.story.spent and conditions_met(table, event):
            table.story.spent.add(event.id)
            table.triggered.append((event.id, hero.id))
    return bool(table.triggered)


def events_on(table: Table, subject: int, when: str) -> list[Event]:
    return [event for event in table.board.events_on.get(subject, ()) if event.design.when == when]


def conditions_met(table: Table, event: Event) -> bool:
    return all(holds(table, condition) for condition in event.design.only_if)


def holds(table: Table, condition: Condition) -> bool:
    match condition.kind:
        case "gold":
            true = table.gold >= condition.gold
        case "item":
            true = holder_of(table, condition.item) is not None
        case "key":
            true = key_called(table, condition.key) is not None
        case "handout":
            true = condition.handout in table.story.handouts
        case "happened":
            true = condition.target in table.story.happened
        case "alive":
            true = not all(has_fallen(table, s) for s in spawns_of(table, condition.target))
    return true != condition.negated


def heroes_for(table: Table, event: Event) -> list[int]:
    """The ids of those whom it is only for. If there are none, any of a like kind will do."""
    wanted, party = event.design.only_for.casefold(), table.delve.party
    named = [h.id for h in party if wanted in (h.name.casefold(), h.entry.name.casefold())]
    return named or [hero.id for hero in party if wanted in hero.entry.like]


def holder_of(table: Table[F], item: str) -> F | None:
    belongings = table.delve.rules.treasure.belongings
    company = (*table.present, *map(table.figures.__getitem__, table.carried))
    return next((hero for hero in company if item in belongings(table, hero)), None)


def key_called(table: Table, name: str) -> str | None:
    """The party's key of that name, in any letter case."""
    wanted = name.strip().casefold()
    return next((key for key in table.keys if wanted and key.strip().casefold() == wanted), None)


def spawns_of(table: Table, token: int | None) -> list[Spawn]:
    """The monsters that a placed token stands for. None, if it is not in this game."""
    board = table.delve.original.board
    if token not in board.monsters:
        return []
    return [board.monsters[monster] for monster in board.crowds.get(token, (token,))]


def has_fallen(table: Table, spawn: Spawn) -> bool:
    """Or has surrendered or fled, so that nothing waits for a death that will never come."""
    return spawn.id in table.figures and is_beaten(table.figures[spawn.id])


def is_badly_hurt(table: Table, figure: Figure) -> bool:
    """It has half of its health or less, and has not fallen."""
    card = table.delve.rules.card(table, figure)
    return not figure.fallen and 0 < 2 * card.left <= card.full


def watch(table: Table) -> None:
    """Between rounds: ready the events whose cause is over, and set off those that are due."""
    story, leader = table.story, table.heroes[0]
    for event_id in [e for e in story.resting if not _caused(table, table.board.events[e])]:
        story.resting.remove(event_id)
        story.spent.remove(event_id)
    for event in table.board.watched:
        if event.id not in story.spent and _caused(table, event):
            set_off(table, leader, [event])
            if event.id not in story.spent:
                # Its moment has passed. It does not wait for its conditions.
                story.spent.add(event.id)
                story.resting.add(event.id)
    if due := [timer for timer in story.timers if timer[0] <= table.clock.turn]:
        story.timers = [timer for timer in story.timers if timer not in due]
        set_off(table, leader, (table.board.events[event] for _, event in due))


def _caused(table: Table, event: Event) -> bool:
    """Whether a lasting cause is there now."""
    subject = event.design.subject
    match event.design.when:
        case "fall":
            spawns = spawns_of(table, subject)
            return bool(spawns) and all(has_fallen(table, spawn) for spawn in spawns)
        case "hurt":
            figures = (table.figures.get(spawn.id) for spawn in spawns_of(table, subject))
            return any(is_badly_hurt(table, figure) for figure in figures if figure)
        case "take":
            return subject in table.looted
    return any(event in table.board.events_over.get(hero.tile, ()) for hero in table.heroes)


def progress(table: Table) -> int:
    """A count that grows whenever something that was tried in vain might now work."""
    fallen = sum(map(is_beaten, table.figures.values()))
    return fallen + len(table.story.happened) + len(table.looted) + len(table.known.visited)
