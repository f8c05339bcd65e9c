"""What can come of a plot, and what would if one thing were otherwise."""

from functools import cached_property

from designer.analysis.check.flood import Hope, flood
from designer.analysis.check.plot import Deed, Need
from designer.analysis.check.plotting import Plotter
from designer.analysis.check.search import Search
from designer.drawing.events.names import Names
from designer.engine.board.features import Feature
from designer.engine.core.state import Table
from designer.model.things import Entrance


class Outlook(Plotter):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.hope = flood(self.plot, self.plot.start)
        self.search = Search(self.plot)
        self.passed = {deed for deed, outcome in self.hope.done if outcome.passed}
        """All that the flood does."""

    def names(self, here: int) -> Names:
        """For a reader who is looking at the thing with this id."""
        found = self.board.dungeon.find(here)
        thing = found[1] if found else Entrance(id=here, at=(0, 0))
        return Names(self.board.dungeon, self.board.catalogue, thing)

    def gets_to(self, thing: Feature) -> bool:
        return not self.hope.places.isdisjoint(self.stage.by(thing))

    def can_leave_with(self, need: Need) -> bool:
        """False only if it is certain that the party cannot."""
        if not self.hope.allows(need):
            return False
        return not self.search.complete or any(need.met(*end[1:]) for end in self.search.ends)

    def given(self, deed: Deed, facts: int = 0) -> Hope:
        """Were a deed done at the start, with all that it sets off at once."""
        plot, landings = self.plot, list[int]()
        state = plot.start._replace(facts=plot.start.facts | facts)
        for each in (deed, *map(plot.events.__getitem__, deed.outcomes[0].then)):
            done = each.outcomes[0]
            purse = plot.paid(state.purse, tuple(gain for gain in done.gains if gain[1] > 0))
            state = state._replace(facts=state.facts | done.sets & ~each.spent, purse=purse)
            landings += [] if done.lands is None else [done.lands]
        return flood(plot, state, landings)

    def opened_by(self, deed: Deed) -> set[int]:
        """The places that a deed leads to without any other lever's help."""
        facts, reached = self.hope.facts | self._further_doors, list(self.hope.places)
        for each in (deed, *map(self.plot.events.__getitem__, deed.outcomes[0].then)):
            facts |= each.outcomes[0].sets
            reached += [] if each.outcomes[0].lands is None else [each.outcomes[0].lands]
        found = set(reached)
        for place in reached:
            fresh = {w.to for w in self.plot.passages[place] if not w.needs & ~facts} - found
            found |= fresh
            reached += fresh
        return found - self.hope.places

    def bars_the_goal(self, what: Deed | int) -> bool:
        """Whether a deed that is never done, or facts that never hold, keep the party from winning.

        The doors further on are taken to be open, so that each is blamed only once it is reached.
        """
        plot, hope = self.plot, self.hope
        if hope.allows(plot.victory):
            return False
        if isinstance(what, Deed):
            more = self.given(what, self._further_doors)
        else:
            facts = plot.start.facts | self._further_doors | what
            more = flood(plot, plot.start._replace(facts=facts))
        return more.allows(plot.victory) or bool(more.facts & plot.victory.facts & ~hope.facts)

    @cached_property
    def _further_doors(self) -> int:
        facts = 0
        for thing in (*self.board.doors.values(), *self.board.locks.values()):
            needs = self.doors.needs(thing.id)
            facts |= needs if needs and not self.gets_to(thing) else 0
        return facts
