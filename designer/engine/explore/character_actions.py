"""Dealing with those at peace: talking, taking up offers, freeing, taking along and attacking."""

from collections.abc import Collection, Iterator

from designer.engine.board.features import Event
from designer.engine.board.grid import Tile
from designer.engine.core.action import Action, figure_option
from designer.engine.core.choices import Choice, Option
from designer.engine.core.figure import F, Figure
from designer.engine.core.simple_actions import FigureAction, spots_beside
from designer.engine.core.state import Table
from designer.engine.explore.event_actions import is_offered, refuse
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.causes import conditions_met, events_on, set_off
from designer.engine.rules.characters import sides
from designer.engine.rules.characters.speech import talk
from designer.engine.rules.characters.standing import companions
from designer.text import capitalised


def _met(table: Table, leader: Figure) -> list[Figure]:
    return [one for one in table.bystanders if one.met and one.peace != "escort"]


def speakers(table: Table, leader: Figure) -> list[Figure]:
    """All who can be talked to. The rank and file of a band leave that to its speaker."""

    def speaks(figure: Figure) -> bool:
        spawn = table.spawn(figure.id)
        offers = events_on(table, figure.id, "talk")
        return bool(spawn.attitude != "hostile" or spawn.says or spawn.want or offers)

    return [one for one in (*_met(table, leader), *companions(table)) if speaks(one)]


def within_earshot(table: Table, figure: Figure) -> Collection[Tile]:
    """Beside it. A companion is always at hand, and a challenger is answered from afar."""
    here = table.heroes[0].tile
    if figure.peace == "escort" or not figure.is_monster:
        return (here,)
    ring = spots_beside(table, figure).union(figure.tiles)
    if figure.peace == "parley" and figure.id in table.story.halted_at:
        return ring | {here if figure.in_sight else table.story.halted_at[figure.id]}
    return ring


def _talk(table: Table, leader: Figure, figure: Figure) -> None:
    table.say(leader, "talks to", figure)
    talk(table, figure)
    if figure.peace == "friendly":
        sides.hand_over_keys(table, figure)


def offers_of(table: Table, figure: Figure) -> Iterator[Event]:
    """Once it has spoken. An offer of a side that it has taken already is no longer made."""
    taken = {"neutral": ["neutral"], "surrendered": ["neutral", "gone"], "escort": ["party"]}
    moot = taken.get(figure.peace, []) if figure.is_monster else ["party"]
    if table.spawn(figure.id).attitude == "neutral" and figure.peace == "neutral":
        moot = []
    for event in events_on(table, figure.id, "talk") if figure.id in table.story.talks else ():
        settled = any(
            result.do == "side" and result.target == figure.id and result.side in moot
            for result in event.design.success
        )
        if not settled and is_offered(table, event):
            yield event


class TakeOffer(Action[ExploreTurn]):
    """Its target is an event whose subject is talked to."""

    verb = "take-offer"

    def targets(self, turn: ExploreTurn) -> list[int]:
        table = turn.table
        return [e.id for one in speakers(table, turn.figure) for e in offers_of(table, one)]

    def spots(self, turn: ExploreTurn, choice: Choice) -> Collection[Tile]:
        return within_earshot(turn.table, self._speaker(turn, choice))

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        design, speaker = turn.table.board.events[choice.target].design, self._speaker(turn, choice)
        label = design.action.strip() or capitalised(design.name.strip())
        label = label or f"Hear {speaker.name}’s offer"
        asked = max((c.gold for c in design.only_if if c.kind == "gold"), default=0)
        is_price = any(result.do == "take" and result.gold == asked for result in design.success)
        if asked and is_price and str(asked) not in label.replace(",", ""):
            label += f" ({asked:,} gold)"
        return figure_option(choice, speaker, label)

    def do(self, turn: ExploreTurn, choice: Choice) -> None:
        table, event = turn.table, turn.table.board.events[choice.target]
        if conditions_met(table, event):
            set_off(table, turn.figure, [event])
        else:
            refuse(table, event, turn.figure, "That will not do.")

    def _speaker(self, turn: ExploreTurn, choice: Choice) -> Figure:
        subject = turn.table.board.events[choice.target].design.subject
        speaker: Figure = turn.table.figures[subject or 0]
        return speaker


def _left_to_events(table: Table, figure: Figure) -> bool:
    """Whether the design has its own way to free this figure, or to win its company."""
    wanted = ("party", "neutral") if figure.peace == "captive" else ("party",)
    return figure.id not in table.story.joined and any(
        result.do == "side" and result.side in wanted
        for event in table.board.events.values()
        for result in event.design.results
        if figure.id in table.board.crowds.get(result.target or 0, (result.target,))
    )


def _captives(table: Table, leader: Figure) -> list[Figure]:
    return [
        f for f in _met(table, leader) if f.peace == "captive" and not _left_to_events(table, f)
    ]


def _friends(table: Table, leader: Figure) -> list[Figure]:
    met = _met(table, leader)
    return [f for f in met if f.peace == "friendly" and not _left_to_events(table, f)]


def _free(table: Table[F], leader: F, captive: F) -> None:
    table.say(leader, "frees", captive)
    table.credit(leader, "help")
    table.credited_to[captive.id] = leader.id
    sides.join(table, captive)


def _leave_behind(table: Table[F], leader: F, friend: F) -> None:
    sides.set_peace(table, friend, "friendly")
    table.say(friend, "waits here")


def _leavable(table: Table, leader: Figure) -> list[Figure]:
    """Not one who is only under a spell, nor one who cannot stand."""
    return [one for one in companions(table) if one.id in table.story.joined and not one.helpless]


def _attack(table: Table[F], leader: F, figure: F) -> None:
    table.say(leader, "goes for", figure)
    if table.spawn(figure.id).entry.harmless:
        sides.give_in(table, figure, flees=True)
    else:
        sides.provoke(table, figure)


TALK: FigureAction = FigureAction("talk", "Talk to {}", speakers, _talk, stand_at=within_earshot)
TAKE_OFFER = TakeOffer()
FREE: FigureAction = FigureAction("free", "Free {}", _captives, _free, stand_at=within_earshot)
INVITE: FigureAction = FigureAction(
    "invite",
    "Ask {} to come along",
    _friends,
    lambda table, _, friend: sides.join(table, friend),
    stand_at=within_earshot,
)
LEAVE_BEHIND: FigureAction = FigureAction(
    "leave-behind", "Ask {} to wait here", _leavable, _leave_behind
)
ATTACK: FigureAction = FigureAction(
    "provoke",
    "Attack {}",
    lambda table, leader: [one for one in _met(table, leader) if one.peace != "captive"],
    _attack,
    stand_at=within_earshot,
)
CHARACTER_ACTIONS = TALK, TAKE_OFFER, FREE, INVITE, LEAVE_BEHIND, ATTACK
