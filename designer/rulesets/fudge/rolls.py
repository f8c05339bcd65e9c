"""Rolling 4dF: on a trait, for the situation, and for how long something lasts."""

from designer.engine.decisions import Odds
from designer.engine.lines import FUDGE, Roll, capitalised
from designer.engine.table import MONSTERS
from designer.rulesets.fudge.events import Counted, Tried
from designer.rulesets.fudge.figures import ROUND, Crawler, CrawlTable
from designer.rulesets.fudge.folk import CRAFTS
from designer.rulesets.fudge.ladder import DICE, GREAT, chance, word
from designer.rulesets.fudge.wounds import penalty

LUCK = "luck"
"""In place of a trait: a situational roll, to which nothing is added (FU-R1)."""
_USUAL_ROUNDS = 6
_NAMES: dict[str, str] = {str(craft): name for craft, name in CRAFTS.items()}


def roll(
    table: CrawlTable, who: Crawler | None, why: str, bonus: int = 0, ignored: int = 0
) -> Roll:
    """An ignored minus counts as a blank (FU-R3). With nobody to roll, the Overfiend does."""
    faces = [table.dice.roll(FUDGE, who, why) - 2 for _ in range(DICE)]
    dropped = min(faces.count(-1), ignored)
    for _ in range(dropped):
        faces[faces.index(-1)] = 0
    return Roll(tuple(faces), bonus, who.side if who else MONSTERS, FUDGE, (-1,) * dropped)


def rung(table: CrawlTable, figure: Crawler, trait: str) -> int:
    """As it stands for a roll, wounds and all."""
    return 0 if trait == LUCK else figure.traits[trait] - penalty(table, figure)


def odds(table: CrawlTable, figure: Crawler, trait: str, needed: int, of: str) -> Odds:
    now = rung(table, figure, trait)
    rolls = "4dF" if trait == LUCK else f"{word(now)} {_name(trait)}"
    detail = f"{figure.name} rolls {rolls}, and needs {word(needed)}"
    return Odds(chance(now, needed, figure.minuses.get(trait, 0)), of, (detail,))


def check(
    table: CrawlTable, figure: Crawler, trait: str, needed: int, aim: str, secret: bool = False
) -> bool:
    """`aim` reads as in "to pick the lock". A secret failure is kept from the party."""
    rolled = roll(table, figure, aim, rung(table, figure, trait), figure.minuses.get(trait, 0))
    passed = rolled.total >= needed
    private = figure.unseen or (secret and not passed)
    table.tell(Tried(figure.id, deed_of(trait, aim), rolled, needed, private))
    return passed


def deed_of(trait: str, aim: str) -> str:
    return " ".join(filter(None, ("rolls", "" if trait == LUCK else _name(trait), aim)))


def resists(table: CrawlTable, figure: Crawler, what: str) -> bool:
    """Poison or magic, by right of race (FU-06, FU-12)."""
    gifted = f"resists-{what}" in figure.gifts
    return gifted and check(table, figure, LUCK, GREAT, f"to shrug off the {what}")


def lasting(table: CrawlTable, figure: Crawler, what: str) -> int:
    """The second at which it ends: 6 + 4dF rounds after this one (FU-24)."""
    rolled = roll(table, figure, f"for how long {what} lasts", _USUAL_ROUNDS)
    table.tell(Counted(f"{capitalised(what)} lasts", rolled, "round", figure.unseen))
    return table.seconds + ROUND * (rolled.total + 1)


def _name(trait: str) -> str:
    return _NAMES.get(trait) or trait.title()
