"""Waiting, for a game in which time heals or wears things off."""

from collections.abc import Collection

from designer.engine.core.action import Action
from designer.engine.core.choices import Choice, MayAsk, Option
from designer.engine.explore.turn import ExploreTurn
from designer.engine.rules.time import HOUR, MINUTE, time_of, until_dawn

_WAIT = "wait"
TEN_MINUTES, AN_HOUR, UNTIL_DAWN = Choice(_WAIT, 10 * MINUTE), Choice(_WAIT, HOUR), Choice(_WAIT)
_SPANS = {TEN_MINUTES.target: "ten minutes", AN_HOUR.target: "an hour", 0: "until dawn"}
_MOST_ROLLS = 3
"""For wandering monsters, in one wait. A party that waits all night has found a quiet corner."""


class Wait(Action[ExploreTurn]):
    """It only moves the clock on. The game's `Timing` does the rest."""

    verb = _WAIT

    def targets(self, turn: ExploreTurn) -> Collection[int]:
        return _SPANS

    def option(self, turn: ExploreTurn, choice: Choice) -> Option:
        return Option(choice, f"Wait {_SPANS[choice.target]}")

    def do(self, turn: ExploreTurn, choice: Choice) -> MayAsk:
        table, clock = turn.table, turn.table.clock
        a_turn = table.delve.rules.timing.turn_seconds
        span = choice.target or until_dawn(clock.seconds)
        words = f"{table.the_party} waits {_SPANS[choice.target]}"
        table.say(words, note=time_of(clock.seconds + span))
        # However long, it counts as one turn, whose own seconds the round will add.
        clock.spend(1, span - a_turn)
        most = _MOST_ROLLS * table.delve.dungeon.wanderers.every
        clock.quiet += min(max(span // a_turn - 1, 0), most - 1)
        return None
