"""The time of day, and what happens as time passes."""

from designer.engine.core.state import Table
from designer.engine.rules.awareness import update_sight
from designer.engine.rules.perception import look_about
from designer.engine.rules.wandering import wander

MINUTE, HOUR, DAY = 60, 3_600, 86_400
_SETS_OUT, _DAWN = 9 * HOUR, 6 * HOUR


def day_of(seconds: int) -> int:
    """How many dawns there have been, so many seconds into a delve."""
    return (seconds + _SETS_OUT - _DAWN) // DAY


def time_of(seconds: int) -> str:
    """As in "Day 2, 06:00". A delve begins at nine in the morning."""
    days, rest = divmod(seconds + _SETS_OUT, DAY)
    return f"Day {days + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}"


def until_dawn(seconds: int) -> int:
    return DAY - (seconds + _SETS_OUT - _DAWN) % DAY


def pass_time(table: Table) -> None:
    """Between rounds: let the turns that have gone by take effect."""
    clock, light = table.clock, table.light
    turns, clock.passed_to = clock.turn - clock.passed_to, clock.turn
    tell_the_time(table, turns)
    if table.light != light:
        for hero in table.heroes:
            look_about(table, hero)
        update_sight(table)
    if not table.in_fight and table.heroes:
        wander(table, turns)


def tell_the_time(table: Table, turns: int) -> None:
    """Tell the game's `Timing` of these turns, and of any dawn."""
    timing = table.delve.rules.timing
    timing.time_passes(table, turns)
    while table.clock.days < day_of(table.clock.seconds):
        table.clock.days += 1
        timing.dawn(table)
