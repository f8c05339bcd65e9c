"""A round out of trouble: the party chooses one thing to do, marches there and does it."""

from collections.abc import Collection, Iterator

from designer.engine.decisions import AGAIN, Choice, Decision, Option, Play
from designer.engine.deeds import GiveUp, Leave, turn_back
from designer.engine.errands import MARCH, next_errand, reason_to_leave
from designer.engine.lines import Phrase, begin, phrase
from designer.engine.marching import march
from designer.engine.survey import Routes
from designer.engine.table import EXPLORING, F, Table
from designer.engine.tiles import Tile
from designer.model.limits import MAX_PARTY


class Explore(Decision[F]):
    __slots__ = ("_planned", "routes")
    between_actions = True

    def __init__(self, table: Table[F]) -> None:
        super().__init__(table, table.heroes[0])
        self.routes = Routes(table, self.figure.tile)
        self._planned: dict[Choice, list[Tile] | None] = {}

    def prompt(self) -> Phrase:
        ending = " go?" if self.table.delve.rules.lone else " lead the party?"
        return phrase("All is quiet. Where does ", self.figure, ending)

    def options(self) -> Iterator[Option]:
        """The nearest deeds come first."""
        depths = {
            tile: depth for depth, layer in enumerate(self.routes.bold.layers()) for tile in layer
        }
        offered = []
        for deed in self.table.delve.deeds.values():
            for target in deed.targets(self.table):
                steps = [depths[tile] for tile in deed.spots(self.table, target) if tile in depths]
                if steps:
                    offered.append((min(steps), deed.option(self.table, target)))
        yield from (option for _, option in sorted(offered, key=lambda pair: pair[0]))
        for tile in sorted(depths):
            if tile != self.figure.tile:
                label = "Go here" if tile in self.table.seen else "Explore further"
                yield Option(Choice(MARCH, tile), label, "square", (tile,))

    def advice(self) -> Choice:
        return next_errand(self.table, self.routes)

    def allows(self, choice: Choice) -> bool:
        return self._plan(choice) is not None

    def why_not(self, choice: Choice) -> str:
        if choice.verb == MARCH:
            return self.pointing_at(choice.target)
        if self._spots(choice):
            return f"{self.table.the_party} knows no way there."
        return f"{self.table.the_party} cannot do that now."

    def pointing_at(self, tile: Tile) -> str:
        if tile == self.figure.tile:
            return f"{self.table.the_party} is already there."
        if tile not in self.table.seen:
            return (
                f"{self.table.the_party} has not seen that square. Walk towards it, or open a door."
            )
        if not self.table.board.can_stand(tile):
            return "Nobody can stand there."
        return f"{self.table.the_party} knows no way there."

    def path(self, choice: Choice) -> list[Tile]:
        return self._plan(choice) or []

    def _plan(self, choice: Choice) -> list[Tile] | None:
        if choice not in self._planned:
            self._planned[choice] = self.routes.path(self._spots(choice))
        return self._planned[choice]

    def _spots(self, choice: Choice) -> Collection[Tile]:
        if choice.amount:
            return ()
        if choice.verb == MARCH:
            return () if choice.target == self.figure.tile else (choice.target,)
        deed = self.table.delve.deeds.get(choice.verb)
        if deed and choice.target in deed.targets(self.table):
            return deed.spots(self.table, choice.target)
        return ()


def form_up(table: Table[F]) -> None:
    """A saved party keeps its own order, but neither a follower nor the helpless can lead."""
    if table.delve.chosen:
        table.heroes.sort(key=lambda hero: abs(hero.id) if hero.id < 0 else hero.id + MAX_PARTY)
    else:
        table.delve.rules.form_up(table)
    if table.heroes[0].follower or table.heroes[0].helpless:
        leader = next(hero for hero in table.heroes if not (hero.follower or hero.helpless))
        table.heroes.sort(key=lambda hero: hero is not leader)


def explore(table: Table[F]) -> Play[None]:
    if table.phase != EXPLORING:
        begin(table, EXPLORING)
    form_up(table)
    decision = Explore(table)
    choice = yield decision
    if choice is AGAIN:
        return
    attempt = choice.verb, choice.target
    table.tries[attempt] = table.tries.get(attempt, 0) + 1
    # Even a deed that takes no steps takes time, so that every game comes to an end.
    table.paces += 1
    path, deed = decision.path(choice), table.delve.deeds.get(choice.verb)
    if choice.verb in (Leave.verb, GiveUp.verb) and not table.retreating:
        why, table.driven_off, table.feared = reason_to_leave(table, decision.routes)
        if choice.verb == Leave.verb:
            turn_back(table, why)
    elif not deed:
        table.retreating = False
    began = table.turn
    arrived = yield from march(table, path)
    if deed and arrived and choice.target in deed.targets(table):
        yield from deed.do(table, choice.target)
    table.seconds += (table.turn - began) * table.delve.rules.turn_seconds
