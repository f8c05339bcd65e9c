"""Losing Luck, getting it back, and dying."""

from designer.engine.core.choices import Play
from designer.engine.core.clock import EXPLORING
from designer.engine.rules.awareness import start_fight
from designer.engine.rules.figures import company, die, harm, is_spared
from designer.rulebook.dice import Roll
from designer.rulesets.d8.rules.luck import add_luck
from designer.rulesets.d8.rules.rolls import roll_d8
from designer.rulesets.d8.rules.state import D8Table, Fighter
from designer.text import counted


def hurt(
    table: D8Table, figure: Fighter, roll: Roll, cause: int, note: str = "", crit: bool = False
) -> None:
    """Take damage. Exactly 0 Luck is still standing (D8-28). A crit kills outright (D8-30)."""
    figure.luck -= max(roll.total, 0)
    left = f"{figure.luck} Luck left" if figure.luck >= 0 else "Out of Luck"
    table.rolled(figure, "takes damage", roll=roll, verdict=left, note=note)
    harm(table, figure)
    if figure.luck >= 0:
        return
    if figure.is_monster or crit:
        _kill(table, figure, cause)
    elif not figure.helpless:
        _start_dying(table, figure)


def _start_dying(table: D8Table, hero: Fighter) -> None:
    spared = is_spared(table, hero)
    state, span = ("is down", "awake") if spared else ("is dying", "to live")
    roll = roll_d8(table, hero, f"for rounds {span}")
    rounds = (roll.total + 1) // 2
    # Out of a fight, the next round is this very turn.
    hero.dies_after = table.clock.turn + rounds - (table.clock.phase == EXPLORING)
    hero.helpless = True
    hero.points = hero.watching = 0
    verdict, note = f"Halved, {counted(rounds, 'more round')} {span}", "Only magic can help"
    table.rolled(hero, state, roll=roll, verdict=verdict, note=note, tone="notable")
    # Every round now counts, even if it was a trap that did it.
    start_fight(table)


def _kill(table: D8Table, figure: Fighter, cause: int) -> None:
    figure.helpless = False
    die(table, figure, cause)


def heal(
    table: D8Table, healer: Fighter, patient: Fighter, words: str, bonus: int, note: str = ""
) -> Play[None]:
    """A Mend or a draught. The healer may add Luck of their own to a friend's roll."""
    table.credit(healer, "heal")
    roll = roll_d8(table, patient, "for Luck", bonus=bonus)
    if healer is not patient:
        most = patient.full_luck - patient.luck - roll.total
        if spent := (yield from add_luck(table, healer, roll, f"to heal {patient.name}", most)):
            roll = roll._replace(bonus=bonus + spent)
            table.say(healer, f"adds {spent} Luck")
    _regain_luck(table, patient, words, roll, note)


def take_breather(table: D8Table, figure: Fighter, words: str) -> None:
    _regain_luck(table, figure, words, roll_d8(table, figure, "for Luck"))


def _regain_luck(table: D8Table, figure: Fighter, words: str, roll: Roll, note: str = "") -> None:
    """Give back Luck, up to full (D8-R9). It lifts the dying to at least 0 (D8-R19)."""
    if figure.luck < 0:
        owed = f"It first makes good {-figure.luck} damage beyond the last of their Luck"
        note = f"{note}. {owed}" if note else owed
    figure.luck = min(max(figure.luck + roll.total, 0), figure.full_luck)
    table.rolled(figure, words, roll=roll, verdict=f"Now on {figure.luck} Luck", note=note)
    if figure.helpless:
        figure.helpless = False
        table.say(figure, "is out of danger", tone="notable")


def dying(table: D8Table) -> list[Fighter]:
    return [hero for hero in company(table) if hero.helpless]


def die_if_time_is_up(table: D8Table) -> None:
    """At the end of a round, the dying whose time is up die."""
    for hero in dying(table):
        if table.clock.turn >= hero.dies_after:
            table.say(hero, "has run out of time")
            _kill(table, hero, 0)
