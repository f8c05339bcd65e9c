"""Which move to make next, and in which room. Each style leads to a different suggestion."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from designer.analysis.advice.aims import Gauge
from designer.analysis.advice.moves import Edited, Limits, Moves, home_of
from designer.analysis.simulate.tally import PASSAGES, Tally
from designer.model.dungeon import Dungeon
from designer.model.level import Level
from designer.model.things import Entrance, Monster, Room

Move = Callable[[Moves], Edited]
Style = Sequence[Sequence[Move]]
"""Tiers of moves. A later tier is used only when no room has a move left in an earlier one."""

_GENTLE = Moves.thin_out, Moves.weaken, Moves.fewer, Moves.demote, Moves.soften_trap
_DRASTIC = (
    (Moves.fewer_wanderers, Moves.potion, Moves.remove_trap),
    (Moves.demote_anybody, Moves.clear_out),
)
_EASIER: list[Style] = [
    (_GENTLE, *_DRASTIC),
    ((Moves.weaken, Moves.demote, *_GENTLE), *_DRASTIC),
    ((Moves.potion, Moves.soften_trap, Moves.demote, *_GENTLE), *_DRASTIC),
]
_HARDER: list[Style] = [
    ((Moves.add_brute, Moves.strengthen, Moves.reinforce), (Moves.promote,)),
    ((Moves.strengthen, Moves.reinforce), (Moves.promote,)),
    ((Moves.reinforce, Moves.promote, Moves.strengthen),),
]
_SHORTER: list[Style] = [
    (
        (Moves.fewer, Moves.fewer_wanderers),
        (Moves.remove_nameless, Moves.remove_trap, Moves.weaken),
        (Moves.clear_out,),
    )
]
_LONGER: list[Style] = [((Moves.reinforce, Moves.lock_chest), (Moves.trap_chest,))]
_TELLING = 0.15
"""A room is eased only if it matters this much beside the worst, until those have no moves."""
_DECAY = 0.7
"""What is left of a room's weight after each move in it."""


def styles_for(gauge: Gauge, way: int) -> list[Style]:
    """To raise danger or minutes, or with a negative `way` to lower them."""
    if gauge.topic == "minutes":
        return _LONGER if way > 0 else _SHORTER
    return _HARDER if way > 0 else _EASIER


def moves_for_a_hero(limits: Limits) -> list[Move]:
    """Each gives some kind of hero more to do. Only playing them shows which."""
    moves: list[Move] = [Moves.lock_chest, Moves.trap_chest, Moves.reinforce, Moves.potion]
    moves += (partial(Moves.strengthen, stat=stat) for stat in limits.game.rules.fighting_stats)
    items = limits.game.library.of("item")
    for word in ("undead", "beast"):
        kinds = [kind for kind in limits.extras if word in kind.like]
        moves += (partial(Moves.add, kind=kind) for kind in kinds[:1])
    for word in ("bow", "weapon"):
        gifts = [item for item in items if word in (item.id, *item.like)]
        moves += (partial(Moves.gift, item=item) for item in gifts[:1])
    return moves


def room_weights(dungeon: Dungeon, tally: Tally, gauge: Gauge, way: int) -> dict[int, float]:
    """How much good a move in each room is likely to do, by its id."""

    def share(counts: Counter[int], room: int) -> float:
        return counts[room] / max(counts.total(), 1)

    def homes(pairs: Iterable[tuple[Level, Monster | Entrance]]) -> set[int]:
        return {room.id for pair in pairs if (room := home_of(*pair))}

    lairs = homes(pair for pair in dungeon.all(Monster) if not pair[1].is_character)
    first, weights = homes(dungeon.all(Entrance)), {}
    for room in (*(room.id for _, room in dungeon.all(Room)), PASSAGES):
        reached = tally.visits[room] / tally.runs
        danger = tally.room_dangerous[room] / (tally.dangerous + 3) + share(tally.harm, room) / 2
        if way < 0:
            weights[room] = danger if gauge.topic == "danger" else share(tally.fight_turns, room)
        elif gauge.topic == "danger":
            weights[room] = (danger + 0.1) * reached * (1 if room in lairs else 0.3)
        else:
            weights[room] = reached * (1 - share(tally.harm, room))
        if way > 0 and room in first - lairs:
            weights[room] /= 100
    return weights


def next_moves(
    limits: Limits, dungeon: Dungeon, style: Style, weights: dict[int, float], made: Counter[int]
) -> Iterator[tuple[int, Dungeon]]:
    """The room of each move that could come next, and the dungeon after it. The best is first.

    `made` counts the moves so far in each room, so that they spread out.
    """
    rooms = sorted(weights, key=lambda room: -weights[room] * _DECAY ** made[room])
    bar = _TELLING * max(weights.values())
    for some in ([r for r in rooms if weights[r] >= bar], [r for r in rooms if weights[r] < bar]):
        for tier in style:
            for room in some:
                moves = Moves(limits, dungeon, room)
                yield from ((room, edited) for move in tier for edited in move(moves))
