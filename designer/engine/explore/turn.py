"""The party's choice between fights: where to go, and what to do there."""

from collections.abc import Collection, Iterator

from designer.engine.board.grid import Tile
from designer.engine.core.action import Turn
from designer.engine.core.choices import Choice, Option
from designer.engine.core.figure import HEROES, F
from designer.engine.core.state import T_co
from designer.engine.core.words import Phrase, Span, phrase
from designer.engine.rules.characters.parley import challengers
from designer.engine.rules.routes import Routes
from designer.text import listed

MARCH = "march"
GO_BACK, CALL_UP = Choice("go-back"), Choice("call-up")
"""The two ways in which a party that is split joins up again."""
_MOST_TRIES = 3


class ExploreTurn(Turn[F, T_co]):
    """Its figure is the leader. An action is offered only if the party can get to its `spots`."""

    __slots__ = ("_planned", "actions", "routes")

    def __init__(self, table: T_co) -> None:
        super().__init__(table, table.heroes[0])
        self.actions = table.delve.actions
        self.routes = Routes(table, self.figure.tile)
        self._planned: dict[Choice, list[Tile] | None] = {}

    def prompt(self) -> Phrase:
        for speaker in challengers(self.table):
            if speaker.in_sight:
                return phrase(speaker, " bars the way. What does ", self.figure, " do?")
        if self.table.apart:
            return self._prompt_when_split()
        ending = " go?" if self.table.delve.rules.book.lone else " lead the party?"
        return phrase("All is quiet. Where does ", self.figure, ending)

    def options(self) -> Iterator[Option]:
        """The nearest come first."""
        depths = {
            tile: depth for depth, layer in enumerate(self.routes.bold.layers()) for tile in layer
        }
        offered = []
        for action in self.actions.values():
            for choice in () if action.on_card else action.choices(self):
                if self._is_out_of_reach(choice):
                    continue
                if steps := [depths[tile] for tile in action.spots(self, choice) if tile in depths]:
                    offered.append((min(steps), action.option(self, choice)))
        yield from (option for _, option in sorted(offered, key=lambda pair: pair[0]))
        for tile in sorted(depths):
            if tile != self.figure.tile:
                label = "Go here" if tile in self.table.known.seen else "Explore further"
                yield Option(Choice(MARCH, tile), label, "square", (tile,))

    def advice(self) -> Choice:
        """A party that is split first joins up, so no game's tactics ever see one."""
        if self.table.apart:
            tries = self.table.known.tries.get((GO_BACK.verb, 0), 0)
            return GO_BACK if tries < _MOST_TRIES and self.allows(GO_BACK) else CALL_UP
        return self.table.delve.rules.tactics.explore(self)

    def allows(self, choice: Choice) -> bool:
        return self._plan(choice) is not None

    def why_not(self, choice: Choice) -> str:
        if choice.verb == MARCH:
            return self.pointing_at(choice.target)
        if self._is_possible(choice) and self.spots(choice):
            return f"{self.table.the_party} knows no way there."
        return f"{self.table.the_party} cannot do that now."

    def pointing_at(self, tile: Tile) -> str:
        party = self.table.the_party
        if tile == self.figure.tile:
            return f"{party} is already there."
        if tile not in self.table.known.seen:
            return f"{party} has not seen that square. Walk towards it, or open a door."
        if not self.table.board.can_stand(tile):
            return "Nobody can stand there."
        return f"{party} knows no way there."

    def path(self, choice: Choice) -> list[Tile]:
        return self._plan(choice) or []

    def spots(self, choice: Choice) -> Collection[Tile]:
        """Where the party would march to."""
        if choice.verb == MARCH:
            return (choice.target,)
        return self.actions[choice.verb].spots(self, choice)

    def _is_possible(self, choice: Choice) -> bool:
        """If the party could get there."""
        if choice.verb == MARCH:
            return not choice.amount and choice.target != self.figure.tile
        return super().allows(choice) and not (self.table.apart and self._is_out_of_reach(choice))

    def _is_out_of_reach(self, choice: Choice) -> bool:
        """Those who wait take no part in what the others do, though the helpless can be fetched."""
        if choice.target not in self.table.apart or self.table.figures[choice.target].helpless:
            return False
        return not self.actions[choice.verb].on_card

    def _prompt_when_split(self) -> Phrase:
        table, leader = self.table, self.figure
        waiting = [table.figures[one].name for one in sorted(table.apart, reverse=True)]
        wait = " waits. " if len(waiting) == 1 else " wait. "
        how = " lead the rest?" if table.present[1:] else " sneak?" if leader.hidden else " go?"
        return phrase(Span(listed(waiting), HEROES), wait, "Where does ", leader, how)

    def _plan(self, choice: Choice) -> list[Tile] | None:
        if choice not in self._planned:
            possible = self._is_possible(choice)
            self._planned[choice] = self.routes.path(self.spots(choice)) if possible else None
        return self._planned[choice]
