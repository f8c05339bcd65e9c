"""How the party deals with those at peace. It hears everybody out, and harms none needlessly."""

from collections.abc import Iterator

from designer.engine.board.features import Event
from designer.engine.core.choices import Choice
from designer.engine.core.figure import Figure
from designer.engine.core.players import scrambled
from designer.engine.core.state import Table
from designer.engine.explore.character_actions import (
    ATTACK,
    FREE,
    INVITE,
    TAKE_OFFER,
    TALK,
    offers_of,
)
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.causes import holds
from designer.engine.rules.characters.parley import challengers
from designer.engine.tactics.events import is_last_resort, is_tempting


def dealings(turn: ExploreTurn) -> Iterator[Choice]:
    """What is worth doing with the figures that it has met, the most pressing first."""
    table = turn.table
    offers = [c for c in _affordable(turn) if is_tempting(table, table.board.events[c.target])]
    spoiling = table.players.temper == "reckless" and table.tie_break % 2
    for foe in challengers(table):
        own = [c for c in offers if table.board.events[c.target].design.subject == foe.id]
        quarry = _is_named(table, foe.id, "slay", "fetch")
        if (spoiling or quarry or not own) and table.delve.rules.tactics.will_fight(table, foe):
            yield Choice(ATTACK.verb, foe.id)
        yield from own
    yield from (talk for talk in TALK.choices(turn) if talk.target not in table.story.talks)
    yield from offers
    yield from FREE.choices(turn)
    yield from (c for c in INVITE.choices(turn) if _is_named(table, c.target, "rescue", "escort"))


def too_dear(turn: ExploreTurn) -> Iterator[Figure]:
    """The challengers who have made offers, of which the party can afford none."""
    table = turn.table
    if table.players.temper == "reckless":
        return
    for foe in challengers(table):
        offers = list(offers_of(table, foe))
        wanting = offers and not any(_can_pay(table, offer) for offer in offers)
        if wanting and not _is_named(table, foe.id, "slay", "fetch"):
            yield foe


def last_resorts(turn: ExploreTurn) -> Iterator[Choice]:
    """For a party that can get no further: offers again, and then whoever a goal is after."""
    table = turn.table
    yield from (c for c in _affordable(turn) if is_last_resort(table, table.board.events[c.target]))
    for attack in ATTACK.choices(turn):
        figure = table.figures[attack.target]
        needed = _is_named(table, figure.id, "rescue", "escort") or any(
            goal.to == figure.id for goal in table.delve.goals
        )
        locked_out = figure.peace == "neutral" and not needed and _may_hold_a_key(table, figure)
        wanted = locked_out or _is_named(table, figure.id, "slay", "fetch", "bring")
        spared = figure.peace == "surrendered"
        if wanted and not spared and table.delve.rules.tactics.will_fight(table, figure):
            yield attack


def _may_hold_a_key(table: Table, figure: Figure) -> bool:
    """A locked door is in the way, and this is an armed stranger with whom no deal was made."""
    spawn = table.spawn(figure.id)
    stranger = spawn.is_character and not spawn.entry.harmless
    return stranger and any(lock.door is not None for lock in table.known.locks.values())


def _affordable(turn: ExploreTurn) -> list[Choice]:
    """In an order of the moment, so that tables differ between offers that rule each other out."""
    table = turn.table
    offers = (c for c in TAKE_OFFER.choices(turn) if _can_pay(table, table.board.events[c.target]))
    return sorted(offers, key=lambda choice: scrambled(table.tie_break, choice.target))


def _can_pay(table: Table, offer: Event) -> bool:
    return all(holds(table, each) for each in offer.design.only_if if each.is_carried)


def _is_named(table: Table, figure: int, *kinds: str) -> bool:
    """Whether an unmet goal of one of these kinds is about a figure. The party knows its goals."""
    return any(
        goal.kind in kinds and figure in table.board.crowds.get(goal.target or 0, (goal.target,))
        for goal in table.delve.dungeon.goals
        if goal.id not in table.story.goals
    )
