"""The question of a figure's go: where it moves, what it does on the way, and how it acts."""

from collections.abc import Iterable, Iterator, Sequence

from designer.engine.bearing import liftable
from designer.engine.decisions import Choice, Decision, Odds, Option
from designer.engine.deeds import option_on
from designer.engine.entrance import exits
from designer.engine.features import LOCKED, SHUT, Gate
from designer.engine.lines import Phrase, Span, counted, phrase
from designer.engine.locks import has_key
from designer.engine.reach import Reach, dangers, ground_for
from designer.engine.table import F, Table
from designer.engine.tiles import NOWHERE, Tile, footprint
from designer.engine.trouble import PATIENCE

MOVE, SWAP, OPEN, UNLOCK, LIFT = "move", "swap", "open", "unlock", "lift"
STAY = Choice("stay")
WAIT = Choice("wait")
"""Let the others of its side go first."""
STAIRS = Choice("stairs")
LEAVE = Choice("leave")
RETREAT = Choice("retreat")
GIVE_UP = Choice("give-up")

FOOTWORK = frozenset(
    (MOVE, SWAP, OPEN, UNLOCK, LIFT, STAIRS.verb, LEAVE.verb, RETREAT.verb, GIVE_UP.verb)
)
"""The verbs that `legwork.carry_out` knows."""


def known_foes(table: Table[F], figure: F) -> list[F]:
    """The monsters that the party can see, or the heroes that a monster can."""
    if not figure.side:
        return [monster for monster in table.monsters if monster.in_sight]
    view = table.view(figure.tile)
    if len(figure.tiles) > 1:
        view = view.union(*map(table.view, figure.tiles[1:]))
    return [h for h in table.heroes if h.tile in view and (figure.keen or not h.hidden)]


class Go(Decision[F]):
    """A game adds its `actions` and its `advice`. `allowance` is the squares left to move."""

    __slots__ = ("_reach", "allowance", "may_wait")
    between_actions = True
    stay_label = "End the turn"

    def __init__(self, table: Table[F], figure: F, allowance: int, may_wait: bool = False) -> None:
        self.table, self.figure, self.allowance, self.may_wait = table, figure, allowance, may_wait
        self._reach: Reach | None = None

    @property
    def reach(self) -> Reach:
        if self._reach is None:
            self._reach = self.flood()
        return self._reach

    def flood(self) -> Reach:
        """Every figure is in the way, but a hero may plan a path through one it has not seen."""
        table, figure = self.table, self.figure
        ground = ground_for(table, figure, self.allowance)
        body, (blocked, hazards) = ground.patch.body, dangers(table, ground, figure)
        for hero in table.heroes:
            blocked |= body[hero.tiles]
        for monster in table.monsters:
            if figure.side or monster.in_sight:
                blocked |= body[monster.tiles]
        # A hero may step into the unseen, but must look before going on.
        halts = 0 if figure.side else ~ground.patch.seen(table.sightings)
        return Reach(ground, figure, self.allowance, blocked & ~body[figure.tiles], halts, hazards)

    @property
    def hemmed_in(self) -> bool:
        return not self.reach.tiles()

    def prompt(self) -> Phrase:
        if not self.allowance:
            return phrase(self.figure, " can walk no further this turn.")
        if self.hemmed_in:
            return phrase(self.figure, " has no room to move.")
        squares = Span(counted(self.allowance, "square"), stressed=True)
        return phrase(self.figure, " can move up to ", squares, ".")

    def actions(self) -> Iterable[Option]:
        return ()

    def options(self) -> Iterator[Option]:
        yield from self.actions()
        yield from self.approaches(known_foes(self.table, self.figure))
        yield from self.at_hand()
        yield Option(STAY, self.stay_label)
        yield from self.asides()
        for tile in self.reach.tiles():
            yield Option(Choice(MOVE, tile), "Move here", "square", (tile,))

    def approaches(self, foes: list[F]) -> Iterator[Option]:
        table, figure = self.table, self.figure
        engaged = table.foes_beside(figure)
        for foe in foes:
            if foe not in engaged:
                tile = self.reach.toward(self.reach.ground.ring[foe.tiles])
                if tile not in (NOWHERE, figure.tile):
                    ring = table.board.ring(foe.tiles, table.gates)
                    there = not ring.isdisjoint(footprint(tile, figure.size))
                    label = f"Move {'beside' if there else 'towards'} {foe.name}"
                    odds = self.odds_on(foe) if there else None
                    yield Option(Choice(MOVE, tile), label, "figure", foe.tiles, odds)

    def odds_on(self, foe: F) -> Odds | None:
        """Of the blow that it could strike, once it stood beside a foe."""
        return None

    def at_hand(self) -> Iterator[Option]:
        """What there is to do with the doors and stairs where it stands."""
        table, figure, board = self.table, self.figure, self.table.board
        for door in (g for tile in figure.tiles for g in board.gates_at.get(tile, {}).values()):
            state = table.gates[door.index]
            if state == SHUT:
                yield option_on(table, OPEN, door, door.opening)
            elif state == LOCKED and not figure.side and door.id in table.locks:
                yield from self.at_lock(door)
        if figure.side:
            return
        stairs = board.stairway_at.get(figure.tile)
        if stairs and stairs.leads_to and stairs.id in table.stairways and self.takes_stairs:
            yield Option(STAIRS, f"Take the {stairs.name}")
        if figure.tile in exits(table):
            yield Option(LEAVE, "Leave the dungeon")

    @property
    def takes_stairs(self) -> bool:
        """They use up the rest of a move, so with none left a blocked landing ends the go."""
        return bool(self.allowance)

    def at_lock(self, door: Gate) -> Iterator[Option]:
        if has_key(self.table, door.id):
            yield option_on(self.table, UNLOCK, door, f"Unlock the {door.name}")

    def can_swap_with(self, friend: F) -> bool:
        small = len(self.figure.tiles) + len(friend.tiles) == 2
        return bool(self.allowance) and small and not friend.dormant

    def asides(self) -> Iterator[Option]:
        table, figure = self.table, self.figure
        for friend in table.friends_beside(figure):
            if self.allowance and liftable(table, figure, friend):
                label = f"Pick up {friend.name}"
                yield Option(Choice(LIFT, friend.id), label, "figure", friend.tiles)
            if self.can_swap_with(friend):
                label = f"Change places with {friend.name}"
                yield Option(Choice(SWAP, friend.id), label, "figure", friend.tiles)
        if not figure.side and not figure.follower and not table.retreating:
            yield Option(RETREAT, "Call a retreat")
        if not figure.side and table.turn - table.progressed >= 2 * PATIENCE:
            yield Option(GIVE_UP, "Give up")

    def allows(self, choice: Choice) -> bool:
        if choice.verb == MOVE:
            return not choice.amount and bool(self.reach.path(choice.target))
        if choice == STAY:
            return True
        if choice.verb in FOOTWORK:
            return any(choice == option.choice for option in (*self.at_hand(), *self.asides()))
        return self.allows_action(choice)

    def allows_action(self, choice: Choice) -> bool:
        """Worth overriding for the common actions, as this works out every option's odds."""
        return any(choice == option.choice for option in self.actions())

    def why_not(self, choice: Choice) -> str:
        return self.pointing_at(choice.target) if choice.verb == MOVE else super().why_not(choice)

    def pointing_at(self, tile: Tile) -> str:
        table, figure, name = self.table, self.figure, self.figure.name
        if tile not in table.seen and not figure.side:
            return f"{table.the_party} has not seen that square, so {name} must go nearer first."
        other = table.occupant.get(tile)
        if other and (figure.side or not other.side or other.in_sight):
            return f"{other.name} is standing there."
        if tile not in self.reach.ground.patch.index or not table.board.can_stand(tile):
            return "Nobody can stand there." if tile in table.seen else f"{name} cannot get there."
        if not self.allowance:
            return f"{name} can move no further this turn."
        if Reach(self.reach.ground, figure, self.allowance).path(tile):
            return f"Something is in the way of {name}."
        return f"That is more than {counted(self.allowance, 'step')} away for {name}."

    def path(self, choice: Choice) -> Sequence[Tile]:
        return self.reach.path(choice.target) if choice.verb == MOVE else ()
