"""A party in a hurry, which does only what it must before it takes a risk."""

from designer.analysis.check.plot import Deed, Passage, Plot, State


class Trail:
    """The harmless deeds that are done from one state on, and the way to each place."""

    def __init__(self, plot: Plot, start: State) -> None:
        self._plot, self._start = plot, start
        self._done: list[tuple[Deed, int]] = []
        self._tolls = {start.place: 0}
        """For each place, the facts that the first way to it needs."""

    def reach(self, around: set[int], facts: int) -> None:
        front = list(self._tolls)
        for place in front:
            for way in self._plot.passages[place]:
                if way.to in around and way.to not in self._tolls and not way.needs & ~facts:
                    self._tolls[way.to] = self._tolls[place] | way.needs
                    front.append(way.to)

    def note(self, deed: Deed, place: int) -> None:
        self._done.append((deed, place))

    def least_for(self, what: Deed | Passage, place: int) -> State:
        """The state in which nothing has been done but what this needs."""
        wanted, tokens, kept = 0, set[int](), list[Deed]()

        def want(deed: Deed, place: int) -> None:
            nonlocal wanted
            others = [self._tolls[p] for p in deed.partner_places or () if p in self._tolls]
            need = deed.need.plus(deed.outcomes[0].need)
            wanted |= need.facts | self._tolls[place] | min(others, default=0)
            tokens.update(token for token, _ in need.has)

        if isinstance(what, Passage):
            wanted = what.needs | self._tolls[place]
        for deed in what.triggers if isinstance(what, Passage) else (what,):
            want(deed, place)
        for deed, where in reversed(self._done):
            outcome = deed.outcomes[0]
            if outcome.sets & wanted or tokens.intersection(dict(outcome.gains)):
                kept.append(deed)
                want(deed, where)
            elif deed.forced:
                # The party may not be able to miss it.
                kept.append(deed)
        _, facts, purse = self._start
        for deed in reversed(kept):
            if deed.is_ready(State(place, facts, purse)):
                facts = facts & ~deed.outcomes[0].clears | deed.outcomes[0].sets
                purse = self._plot.paid(purse, deed.outcomes[0].gains)
        return State(place, facts, purse)
