"""Rolling 4dF: on a trait, for the situation, and for how long something lasts."""

from functools import lru_cache

from designer.engine.core.choices import Odds
from designer.engine.core.figure import MONSTERS
from designer.rulebook.dice import Roll
from designer.rulesets.fudge.book.lists import THIEF_SKILLS
from designer.rulesets.fudge.book.odds import DICE, GREAT, RUNG, SIDES, chance, ladder_word
from designer.rulesets.fudge.rules.harm import wound_penalty
from designer.rulesets.fudge.rules.state import ROUND, FudgeFigure, FudgeTable
from designer.text import capitalised, counted

LUCK = "luck"
"""In place of a trait: a situational roll, to which nothing is added (FU-R1)."""
_USUAL_ROUNDS = 6
_NAMES: dict[str, str] = {str(skill): name for skill, name in THIEF_SKILLS.items()}


def roll(
    table: FudgeTable,
    who: FudgeFigure | None,
    why: str,
    bonus: int = 0,
    ignored: int = 0,
    secret: bool = False,
) -> Roll:
    """4dF. An ignored minus counts as a blank (FU-R3). With nobody to roll, the Overfiend does."""
    side, by_total = who.side if who else MONSTERS, table.dice.holds_total(who, secret)
    faces = [n - 2 for n in table.dice.rolls(DICE, SIDES, who, why, True, secret, not ignored)]
    dropped = min(faces.count(-1), ignored)
    for _ in range(dropped):
        faces[faces.index(-1)] = 0
    return Roll(tuple(faces), bonus, side, SIDES, (-1,) * dropped, True, by_total)


def rung(table: FudgeTable, figure: FudgeFigure, trait: str) -> int:
    """A trait's place on the ladder, less the penalty for wounds."""
    return 0 if trait == LUCK else figure.traits[trait] - wound_penalty(table, figure)


def check_odds(table: FudgeTable, figure: FudgeFigure, trait: str, needed: int, of: str) -> Odds:
    now, ignored = rung(table, figure, trait), figure.minuses.get(trait, 0)
    return _odds(figure.name, trait, now, needed, ignored, of)


@lru_cache(maxsize=1024)
def _odds(name: str, trait: str, now: int, needed: int, ignored: int, of: str) -> Odds:
    """Cached, because the tactics ask for the same odds on every turn."""
    rolls = "4dF" if trait == LUCK else f"{ladder_word(now)} {_name(trait)}"
    detail = f"{name} rolls {rolls}, and needs {ladder_word(needed)}"
    return Odds(chance(now, needed, ignored), of, (detail,))


def check(
    table: FudgeTable, figure: FudgeFigure, trait: str, needed: int, aim: str, secret: bool = False
) -> bool:
    """`aim` reads as in "to pick the lock". A secret failure is kept from the party."""
    ignored, why = figure.minuses.get(trait, 0), aim or f"for {_name(trait)}"
    rolled = roll(table, figure, why, rung(table, figure, trait), ignored, secret)
    passed = rolled.total >= needed
    private = figure.unseen or (secret and not passed)
    log_check(table, figure, trait, aim, rolled, needed, private)
    return passed


def log_check(
    table: FudgeTable,
    figure: FudgeFigure,
    trait: str,
    aim: str,
    rolled: Roll,
    needed: int,
    private: bool,
) -> None:
    failed = rolled.total < needed
    table.rolled(
        *(figure, "rolls", "" if trait == LUCK else _name(trait), aim),
        roll=rolled,
        verdict=f"{'Fails' if failed else 'Passes'} with {ladder_word(rolled.total)}",
        note=joined_notes(f"Needs {ladder_word(needed)}", minuses_note(len(rolled.dropped))),
        failed=failed,
        private=private,
    )


def log_count(
    table: FudgeTable, words: str, rolled: Roll, unit: str, private: bool = False
) -> None:
    """Log a roll for a number of rounds or of creatures."""
    verdict = counted(rolled.total, unit)
    table.rolled(words, roll=rolled, verdict=verdict, tone="quiet", private=private)


def stealth_odds(table: FudgeTable, thief: FudgeFigure, skill: str, of: str) -> Odds:
    return check_odds(table, thief, skill, RUNG[table.settings.stealth], of)


def stealth_check(table: FudgeTable, thief: FudgeFigure, skill: str, aim: str = "") -> bool:
    return check(table, thief, skill, RUNG[table.settings.stealth], aim)


def minuses_note(ignored: int) -> str:
    return f"{ignored} minus{'es' * (ignored > 1)} ignored" if ignored else ""


def joined_notes(*notes: str) -> str:
    return ". ".join(filter(None, notes))


def resists(table: FudgeTable, figure: FudgeFigure, what: str) -> bool:
    """Whether its race lets it shrug off poison or magic this time (FU-06, FU-12)."""
    gifted = f"resists-{what}" in figure.abilities
    return gifted and check(table, figure, LUCK, GREAT, f"to shrug off the {what}")


def roll_duration(table: FudgeTable, figure: FudgeFigure, what: str) -> int:
    """The second at which it ends: 6 + 4dF rounds after this one (FU-24)."""
    rolled = roll(table, figure, f"for how long {what} lasts", _USUAL_ROUNDS)
    log_count(table, f"{capitalised(what)} lasts", rolled, "round", figure.unseen)
    return table.clock.seconds + ROUND * (rolled.total + 1)


def _name(trait: str) -> str:
    return _NAMES.get(trait) or trait.title()
