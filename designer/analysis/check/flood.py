"""All that the party could hope for, if nothing were ever shut, taken or forced on it.

Whatever a flood does not reach cannot be had. What it does reach may still be out of the question.
"""

from collections.abc import Iterable
from typing import NamedTuple

from designer.analysis.check.plot import Deed, Need, Outcome, Passage, Plot, Purse, State


class Hope(NamedTuple):
    places: set[int]
    facts: int
    purse: Purse
    lasting: int
    """The facts that were so at the start, and that nothing undoes."""
    done: list[tuple[Deed, Outcome]]
    """In an order in which they could be done."""
    work: int

    def allows(self, need: Need) -> bool:
        return _allows(need, self.facts, self.lasting, self.purse)


def _allows(need: Need, facts: int, lasting: int, purse: Purse) -> bool:
    if need.facts & ~facts or need.forbids & lasting:
        return False
    return not need.has or all(purse[token] >= least for token, least in need.has)


def flood(plot: Plot, start: State, also: Iterable[int] = (), without: Deed | None = None) -> Hope:
    """It may start from other places `also`, and be `without` the passing of one deed."""
    facts, purse, lasting = start.facts, start.purse, start.facts & ~plot.passing
    places, front, work = set[int](), [start.place, *also], 0
    met: set[Deed] = set()
    anywhere = (deed for deed in plot.deeds_at.get(None, ()) if not deed.spent & lasting)
    waiting = [(deed, outcome) for deed in anywhere for outcome in deed.outcomes]
    barred: list[Passage] = []
    done: list[tuple[Deed, Outcome]] = []
    while True:
        for place in front:
            if place in places:
                continue
            places.add(place)
            for passage in plot.passages[place]:
                if passage.needs & ~facts:
                    barred.append(passage)
                else:
                    front.append(passage.to)
            for deed in plot.deeds_at.get(place, ()):
                if deed not in met and not deed.spent & lasting:
                    met.add(deed)
                    waiting += [(deed, outcome) for outcome in deed.outcomes]
        work += len(front) + len(waiting) + len(barred)
        front, later = [], []
        for pair in waiting:
            deed, outcome = pair
            if (
                not deed.need.facts & ~facts
                and not (deed is without and outcome.passed)
                and _allows(deed.need, facts, lasting, purse)
                and _allows(outcome.need, facts, lasting, purse)
                and (deed.partner_places is None or not places.isdisjoint(deed.partner_places))
            ):
                facts |= outcome.sets
                if outcome.gains:
                    purse = plot.paid(purse, tuple(g for g in outcome.gains if g[1] > 0))
                if outcome.lands is not None:
                    front.append(outcome.lands)
                done.append(pair)
            else:
                later.append(pair)
        if len(later) == len(waiting):
            return Hope(places, facts, purse, lasting, done, work)
        front += [passage.to for passage in barred if not passage.needs & ~facts]
        waiting, barred = later, [p for p in barred if p.needs & ~facts and p.to not in places]
