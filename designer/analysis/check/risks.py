"""Which of a plot's deeds matter at all, and which could be regretted."""

from designer.analysis.check.plot import Deed, Need, Passage, Plot


def _needs(deed: Deed) -> list[Need]:
    return [deed.need, deed.clue, *(outcome.need for outcome in deed.outcomes)]


def what_matters(deeds: list[Deed], passages: list[list[Passage]], read: int) -> list[Deed]:
    """Every event, and the other deeds that something waits for. `read` are facts asked about."""
    for passage in (passage for some in passages for passage in some):
        read |= passage.needs
    kept = set[Deed]()
    while fresh := [
        deed
        for deed in deeds
        if deed not in kept
        and (deed.kind == "event" or any(o.sets & read or o.gains or o.then for o in deed.outcomes))
    ]:
        kept.update(fresh)
        for need in (need for deed in fresh for need in _needs(deed)):
            read |= need.facts
    for outcome in (outcome for deed in kept for outcome in deed.outcomes):
        outcome.clears &= read
    return [deed for deed in deeds if deed in kept]


def mark_risks(plot: Plot) -> None:
    """A deed is risky if it undoes or moves something, or if its timing can matter."""
    undone, feared, shunned = 0, 0, set(plot.counted)
    for need in (aim.need for aim in plot.aims):
        feared |= need.forbids
    for deed in plot.deeds:
        paid = {token for token, _ in deed.need.has}
        for need in _needs(deed):
            feared |= need.forbids
        for outcome in deed.outcomes:
            undone |= outcome.clears & ~deed.cue
            lost = {token for token, amount in outcome.gains if amount < 0}
            deed.costs = tuple(sorted({*deed.costs, *lost}))
            shunned |= lost - paid
    calm = list(plot.deeds)
    while fresh := [deed for deed in calm if _is_risky(plot, deed, undone, feared, shunned)]:
        for deed in fresh:
            deed.risky = True
            if deed.forced:
                # To bring about what it waits for is to bring it on.
                feared |= deed.need.facts & ~deed.cue
                shunned.update(token for token, _ in deed.need.has)
        calm = [deed for deed in calm if not deed.risky]


def _is_risky(plot: Plot, deed: Deed, undone: int, feared: int, shunned: set[int]) -> bool:
    once = bool(deed.spent or deed.cue)
    for outcome in deed.outcomes:
        then = [plot.events[event] for event in outcome.then]
        if (
            outcome.lands is not None
            or outcome.clears & ~deed.cue
            or outcome.sets & (feared | undone if once else feared)
            or any(token in shunned for token, _ in outcome.gains)
            or any(other.risky or other.costs for other in then)
            or (outcome.fleeting and any(other.need != Need(other.cue) for other in then))
        ):
            return True
        # Failing may be the only way to something.
        if not outcome.passed and (outcome.sets & ~deed.spent or outcome.gains):
            return True
    return False
